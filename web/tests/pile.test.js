import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, inBrowsers, inline, pixel, state, text } from "./browser.js";

const PILE = `gravity = [0, -9.81]
restitution = 0.3
floor_resistance = 0.1
view = [[0, 0], [4, 3]]
box = { left = 0, right = 4, floor = 0 }
fill = [{ count = 500, radius = 0.05, region = [[0, 0], [4, 2.5]], speed = 0.1 }]`;

inBrowsers(["chromium"], (open) => {
  test("a ball can be dragged out of a pile of 500", async (t) => {
    const page = await open(t, inline(PILE, 'show="forces"'));
    await page.evaluate(() => scene.seek(2));
    assert.match(await text(page, ".readout"), /Stepped in crowds/);
    const { balls } = await state(page);
    const buried = balls.findIndex(({ position: [x, y] }) => Math.hypot(x - 2, y - 0.4) < 0.1);
    await page.mouse.move(...(await pixel(page, ...balls[buried].position)));
    await page.mouse.down();
    await page.mouse.move(...(await pixel(page, 2, 2.6)), { steps: 8 });
    await page.evaluate(() => scene.play());
    await page.waitForFunction(() => scene.state.time > 2.2);
    assertNear((await state(page)).balls[buried].position, [2, 2.6], 0.02);
    await page.mouse.up();
    await page.waitForFunction((ball) => scene.state.balls[ball].position[1] < 2, {}, buried);
  });
});
