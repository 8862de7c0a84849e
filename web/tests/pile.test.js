import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, inBrowsers, inline, pixel, press, state, text, untilText } from "./browser.js";

const PILE = `gravity = [0, -9.81]
restitution = 0.3
floor_resistance = 0.1
view = [[0, 0], [4, 3]]
box = { left = 0, right = 4, floor = 0 }
fill = [{ count = 500, radius = 0.05, region = [[0, 0], [4, 2.5]], speed = 0.1 }]`;

inBrowsers(["chromium"], (open) => {
  test("a ball can be lifted off a pile of 500, but not pulled through it", async (t) => {
    const page = await open(t, inline(PILE, 'show="forces"'));
    await page.evaluate(() => scene.seek(2));
    assert.match(await text(page, ".readout"), /Stepped in crowds/);
    const { balls } = await state(page);
    const buried = balls.findIndex(({ position: [x, y] }) => Math.hypot(x - 2, y - 0.4) < 0.1);
    const top = balls.reduce((top, ball, at) => (ball.position[1] > balls[top].position[1] ? at : top), 0);
    const lift = async (ball) => {
      await page.mouse.move(...(await pixel(page, ...balls[ball].position)));
      await page.mouse.down();
      await page.mouse.move(...(await pixel(page, 2, 2.6)), { steps: 8 });
    };
    await lift(buried);
    assertNear((await state(page)).balls[buried].position, balls[buried].position, 0.1);
    await page.mouse.up();
    await page.evaluate(() => scene.seek(2));
    await lift(top);
    await page.evaluate(() => scene.play());
    await page.waitForFunction(() => scene.state.time > 2.2);
    assertNear((await state(page)).balls[top].position, [2, 2.6], 0.02);
    await page.mouse.up();
    await page.waitForFunction((ball) => scene.state.balls[ball].position[1] < 2, {}, top);

    await press(page, "Next impact");
    await untilText(page, ".note", "not followed one by one");
    await press(page, "Explain");
    await untilText(page, ".explanation", "The forces on");
  });
});
