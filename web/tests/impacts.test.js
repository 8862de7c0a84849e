import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertNear,
  carom,
  inBrowsers,
  inline,
  press,
  RENDERERS,
  state,
  text,
  untilText,
} from "./browser.js";

const MARKUP = "</svg><script>";

inBrowsers(["chromium", "firefox"], (open) => {
  for (const renderer of RENDERERS) {
    const twoBalls = `<carom-scene scene="two-balls" renderer="${renderer}"></carom-scene>`;

    test(`${renderer}: a pause at an impact opens its explanation, in the command line's words`, async (t) => {
      const page = await open(t, twoBalls);
      for (const label of ["Options and keys", "Pause at impacts", "Release"]) await press(page, label);
      await untilText(page, ".explanation", "Step 1 of");
      assertNear((await state(page)).time, 0.578724, 1e-6);
      const printed = carom("explain", "two-balls").replace(/\s+/g, " ");
      const steps = Number((await text(page, ".explanation")).match(/Step 1 of (\d+)/)[1]);
      for (let step = 1; step <= steps; step++) {
        await untilText(page, ".explanation", `Step ${step} of`);
        const lines = await page.evaluate(() => [...inside("ul").children].map((line) => line.textContent));
        assert.ok(printed.includes(lines.join(" ")), lines.join("\n"));
        await press(page, "Next step");
      }
      await untilText(page, ".unseen[role=status]", "Kinetic energy");
      await press(page, "Continue");
      await untilText(page, ".explanation", "Step 1 of");
      assert.ok((await state(page)).time > 0.579);
    });

    test(`${renderer}: next and previous impact land on the same bits, and tell listeners`, async (t) => {
      const page = await open(t, twoBalls);
      await page.evaluate(() => {
        window.heard = [];
        scene.addEventListener("impact", ({ detail }) => heard.push(detail));
      });
      const states = [];
      for (let impact = 0; impact < 3; impact++) {
        await press(page, "Next impact");
        await page.waitForFunction((count) => heard.length > count, {}, impact);
        states.push(await state(page));
      }
      const heard = await page.evaluate(() => heard);
      assert.deepEqual(
        heard.map(({ time }) => time),
        states.map(({ time }) => time),
      );
      assert.ok(heard[0].contacts.some(({ between }) => between.join() === "A,B"));
      await press(page, "Previous impact");
      await page.waitForFunction((digest) => scene.state.digest === digest, {}, states[1].digest);
      assert.deepEqual(await state(page), states[1]);
    });

    test(`${renderer}: markup in a name stays text`, async (t) => {
      const ball = (x, name) => ({ name, position: [x, 0], velocity: [-x, 0], radius: 0.5 });
      const json = JSON.stringify({ title: MARKUP, ball: [ball(-1, MARKUP), ball(1, "B")] });
      const page = await open(t, inline(json.replaceAll("<", "\\u003c"), `renderer="${renderer}" paused`));
      await press(page, "Next impact");
      await press(page, "Explain");
      await untilText(page, ".explanation", `Impact of ${MARKUP} and B`);
      assert.ok((await text(page, ".readout")).includes(MARKUP));
      assert.equal(await page.evaluate(() => inside("script")), null);
    });
  }
});
