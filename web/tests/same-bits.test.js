import assert from "node:assert/strict";
import { test } from "node:test";
import { carom, inBrowsers } from "./browser.js";

/** Nothing happens in the scenes without balls. */
const NAMES = carom("scenes")
  .trim()
  .split("\n")
  .map((line) => line.split(" ")[0])
  .filter((name) => !name.startsWith("empty-"));
const natives = new Map();

/** The native run of a scene. More balls get less time, which keeps the work about equal. */
function native(name) {
  const run = (until) => JSON.parse(carom("run", name, "--json", "--until", String(until)));
  if (!natives.has(name)) {
    const pace = Number(carom("scenes", name).match(/^pace = (\S+)/m)?.[1] ?? 1);
    natives.set(name, run(pace * Math.min(10, Math.max(1, 2000 / run(0).balls.length))));
  }
  return natives.get(name);
}

inBrowsers(["chromium", "firefox"], (open) => {
  test("every built-in scene has the native digest", async (t) => {
    const page = await open(t, '<carom-scene scene="two-balls" paused></carom-scene>');
    const runInPage = async (name, time) => {
      scene.setAttribute("scene", name);
      scene.release();
      await scene.seek(time);
      return JSON.stringify(scene.state);
    };
    for (const name of NAMES) {
      await t.test(name, async () => {
        const expected = native(name);
        const state = await page.evaluate(runInPage, name, expected.time);
        const { impacts, contacts, joints, energy } = expected;
        const losses = Object.values(energy.dissipated);
        const activity = [...Object.values(impacts), contacts.length, joints.length, energy.work, ...losses];
        const isInOrbit = energy.forms.gravitational < 0 && energy.forms.kinetic > 0;
        assert.ok(activity.some((amount) => amount > 0) || isInOrbit);
        assert.equal(JSON.parse(state).digest, expected.digest);
        assert.equal(state, JSON.stringify(expected));
      });
    }
  });
});
