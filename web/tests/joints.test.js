import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertNear,
  inBrowsers,
  inline,
  passFrames,
  pixel,
  press,
  RENDERERS,
  state,
  text,
  untilText,
} from "./browser.js";

const PHONE = { width: 360, height: 640, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
const PENDULUM = `gravity = [0, -10]
view = [[0, 0], [4, 3]]
ball = [{ name = "A", position = [2, 1], radius = 0.15 }]
string = [{ ball = "A", to = [2, 2.5] }]`;
const WELDED = `sticky = true
view = [[0, 0], [4, 3]]
ball = [
  { name = "A", position = [1, 1], radius = 0.25 },
  { name = "B", position = [1.5, 1], radius = 0.25 },
  { name = "C", position = [3.5, 0.5], radius = 0.25 },
]`;

const positions = async (page) => (await state(page)).balls.flatMap((ball) => ball.position);

inBrowsers(["chromium"], (open) => {
  for (const renderer of RENDERERS) {
    test(`${renderer}: the mouse pulls a pendulum aside along its arc, and it swings with that energy`, async (t) => {
      const page = await open(t, inline(PENDULUM, `renderer="${renderer}" show="forces trails"`));
      assert.match(await text(page, ".readout"), /Tension of string 010 N/);
      await page.mouse.move(...(await pixel(page, 2, 1)));
      await page.mouse.down();
      await page.mouse.move(...(await pixel(page, 3.6, 1.3)), { steps: 6 });
      // The pointer is 2 m from the anchor, along (0.8, −0.6).
      assertNear(await positions(page), [3.2, 1.6], 0.02);
      const height = (await positions(page))[1];
      await page.mouse.up();
      await page.evaluate(() => scene.seek(0.6));
      const { position, velocity } = (await state(page)).balls[0];
      assertNear(Math.hypot(position[0] - 2, position[1] - 2.5), 1.5, 1e-4);
      assertNear(Math.hypot(...velocity) ** 2, 20 * (height - position[1]), 1e-2);
      await page.evaluate(() => scene.seek(2).then(() => scene.seek(0.6)));
      assert.deepEqual((await state(page)).balls[0].position, position);
    });
  }

  test("the arrow keys keep a pendulum on its arc", async (t) => {
    const page = await open(t, inline(PENDULUM));
    for (const key of ["Tab", " ", ...Array(10).fill("ArrowRight")]) await page.keyboard.press(key);
    const [x, y] = await positions(page);
    assertNear(Math.hypot(x - 2, y - 2.5), 1.5, 1e-6);
    assert.ok(x > 2.4);
  });

  test("the keyboard carries a welded body by any of its balls, and N gets past it", async (t) => {
    const page = await open(t, inline(WELDED));
    for (const key of ["Tab", " ", "n", "ArrowUp"]) await page.keyboard.press(key);
    assertNear(await positions(page), [1, 1.05, 1.5, 1.05, 3.5, 0.5], 1e-9);
    await untilText(page, ".unseen[role=status]", "Holding B at x = 1.5 m, y = 1.05 m.");
    await page.keyboard.press("n");
    await untilText(page, ".unseen[role=status]", "Holding C");
  });

  test("a finger carries a welded body", async (t) => {
    const page = await open(t, inline(WELDED), { viewport: PHONE });
    const session = await page.createCDPSession();
    for (const [type, ...point] of [
      ["touchStart", 1.5, 1],
      ["touchMove", 2, 1.5],
      ["touchMove", 2.5, 2],
    ]) {
      const [x, y] = await pixel(page, ...point);
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
      await passFrames(page, 2);
    }
    assertNear(await positions(page), [2, 2, 2.5, 2, 3.5, 0.5], 0.03);
  });

  test("a burst is stopped at and explained", async (t) => {
    const page = await open(t, '<carom-scene scene="recoil" paused></carom-scene>');
    await press(page, "Next impact");
    await untilText(page, ".unseen[role=status]", "Burst at t = 1 s");
    await press(page, "Explain");
    await untilText(page, ".explanation", "adds E = 30 J");
  });
});
