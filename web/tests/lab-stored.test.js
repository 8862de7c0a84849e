// What release 0.1.0 left in a browser's storage and handed to students. Users have such data, so the files in
// `stored` are never edited or remade.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertNear, carom, LAB_SCRIPT } from "./browser.js";
import { rows, scratch, servedLab, storageWith, withVisitors } from "./lab.js";

const stored = (name) => readFileSync(new URL(`stored/${name}`, import.meta.url), "utf8");

const address = await servedLab();
const fillStorage = storageWith(JSON.parse(stored("storage-format-2.json")));

async function openRecent(visitor, title) {
  await visitor.press("Scenes");
  const find = (title) => visible(".recent button").find((button) => button.textContent.startsWith(title));
  await (await visitor.page.evaluateHandle(find, title)).click();
}

/** The velocity with which a ball leaves a level surface that it met at (3, -1) m/s, slipping throughout. */
const rebound = (e, friction) => [3 - friction * (1 + e), e];

/**
 * The scene "Higher materials" has a restitution of 0.5 and a friction of 0.1, and a rail, the floor and four balls
 * state higher values. In the release, a contact took the smaller value of its two bodies, and a body without a
 * value had the scene's. The last two balls meet each other, with a normal impulse of (1 + 0.5) / 2.
 */
async function assertMaterialsAsReleased(visitor) {
  await visitor.goTo(2);
  const expected = [
    rebound(0.5, 0.1),
    rebound(0.5, 0.1),
    rebound(0.7, 0.2),
    rebound(0.9, 0.3),
    rebound(0.5, 0.1),
    [3 - 0.1 * 0.75, 0.75 - 1],
    [0.1 * 0.75, -0.75],
  ];
  const velocities = (await visitor.state()).balls.flatMap((ball) => ball.velocity);
  assertNear(velocities, expected.flat(), 1e-9);
}

withVisitors(["chromium"], (arrive) => {
  test("stored measured data, a notebook and a scene open whole", async (t) => {
    const visitor = await arrive(t, { address, prepare: fillStorage });
    // The lab comes back as it was left, with the measured data in view.
    await visitor.press("Fit the restitution");
    assertNear(Number((await visitor.text(".verdict")).match(/e = ([\d.]+) ±/)[1]), 0.8, 1e-3);

    await openRecent(visitor, "Head on");
    await visitor.press("Measure", "Notebook");
    // The trial, both masses, the speed of A and e; then both velocities after an elastic impact.
    const trials = rows(await visitor.exported("Export CSV"));
    const expected = [1, 1, 0.5, 1, 1, 1 / 3, 4 / 3, 2, 1, 3, 1, 1, -1 / 2, 1 / 2];
    assertNear(trials.flat().map(Number), expected, 1e-9);

    await openRecent(visitor, "Higher materials");
    await assertMaterialsAsReleased(visitor);
  });

  test("a lesson that was half done goes on with its values, its typing and its tries", async (t) => {
    const visitor = await arrive(t, { address, prepare: fillStorage });
    await visitor.openScene("Lesson: momentum on a line");
    await visitor.type("Your name or number", "Student 1");
    const given = { "Mass of A": 2, "Mass of B": 3.1, "Velocity x of A": 1.5, "Restitution e": 0.5 };
    assert.deepEqual(await visitor.numbers(".givens"), given);
    assert.equal(await visitor.value("Answer (m/s)"), "12");
    // One of two tries was used, so this is the last.
    await visitor.type("Answer (m/s)", "200");
    assert.match(await visitor.text(".verdict"), /^Not right/);
  });

  test("a page for students that is written today has today's rule for materials", async (t) => {
    const [, lesson] = stored("page-for-students.html").match(/toml">(.*?)<\/script>/s);
    const file = scratch("today.html", "");
    carom("lab", scratch("today.toml", lesson), "--out", file);
    const visitor = await arrive(t, { address: pathToFileURL(file).href });
    await visitor.type("Your name or number", "Student 1");
    await visitor.goTo(2);
    assertNear((await visitor.state()).balls[0].velocity, rebound(0.9, 0.3), 1e-9);
  });

  test("a page for students runs on today's script with the right answers that it had", async (t) => {
    // The page's own copy of the script was taken out of its first <script> element.
    const script = `<script src="${pathToFileURL(LAB_SCRIPT)}"></script>`;
    const file = scratch(
      "students.html",
      stored("page-for-students.html").replace("<script></script>", script),
    );
    const visitor = await arrive(t, { address: pathToFileURL(file).href });
    await visitor.type("Your name or number", "Student 1");
    assert.deepEqual(await visitor.numbers(".givens"), { "Velocity x of A": 3 });
    assert.doesNotMatch(await visitor.text("button"), /Teacher/);
    await assertMaterialsAsReleased(visitor);
  });
});
