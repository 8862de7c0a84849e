import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertNear,
  carom,
  inBrowsers,
  passFrames,
  pixel,
  press,
  RENDERERS,
  state,
  text,
  untilRest,
  untilText,
} from "./browser.js";

const PHONE = { width: 360, height: 640, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

inBrowsers(["chromium", "firefox"], (open, browser) => {
  for (const renderer of RENDERERS) {
    const twoBalls = `<carom-scene scene="two-balls" renderer="${renderer}"></carom-scene>`;

    test(`${renderer}: the default drop ends where the derivation says, and Reset undoes it`, async (t) => {
      const page = await open(t, twoBalls);
      const start = await state(page);
      await press(page, "Release");
      const { balls, time } = await untilRest(page);
      assert.equal(time, JSON.parse(carom("run", "two-balls", "--json")).time);
      assertNear([balls[0].position[0], balls[1].position[0]], [2.04457, 3.768435], 1e-6);
      const readout = await text(page, ".readout");
      assert.match(readout, /2 pair, 2 wall, 8 floor/);
      assert.match(readout, /Velocity of B\(0, 0\) m\/s/);
      // All of m g h has become thermal.
      assert.match(readout, /Energy19.62 J\s0 J mechanical \+ 19.62 J thermal/);
      // Only A and B push sideways, so their equal masses leave at opposite speeds.
      assert.match(readout, /A −([\d.]+), B \1 m\/s/);
      await untilText(page, ".unseen[role=status]", "Everything is at rest.");
      await press(page, "Reset both balls");
      assert.deepEqual(await state(page), start);
    });

    test(`${renderer}: the mouse drags A but not B, and lets go with no throw`, async (t) => {
      const page = await open(t, twoBalls);
      const drag = async (from, to) => {
        await page.mouse.move(...(await pixel(page, ...from)));
        await page.mouse.down();
        await page.mouse.move(...(await pixel(page, ...to)), { steps: 4 });
      };
      await drag([2, 0.2], [3, 1]);
      await page.mouse.up();
      assert.deepEqual(
        (await state(page)).balls.map((ball) => ball.position),
        [
          [1.82, 2.2],
          [2, 0.2],
        ],
      );

      await drag([1.82, 2.2], [0.7, 0.4]);
      const held = (await state(page)).balls[0].position;
      assertNear(held, [0.7, 0.4], 0.02);
      await page.mouse.up();
      assert.deepEqual((await untilRest(page)).balls[0].position[0], held[0]);

      await drag([held[0], 0.2], [-0.2, 1.5]);
      assertNear((await state(page)).balls[0].position, [0.2, 1.5], 0.02);
      assert.equal((await state(page)).impacts.floor, 0);
      await page.mouse.up();
    });

    test(`${renderer}: a fast drag stops at the ball in its way`, async (t) => {
      const page = await open(t, twoBalls);
      await page.mouse.move(...(await pixel(page, 1.82, 2.2)));
      await page.mouse.down();
      for (const x of [0.5, 3.5]) await page.mouse.move(...(await pixel(page, x, 0)));
      assertNear((await state(page)).balls[0].position, [1.6, 0.2], 1e-9);
    });

    test(`${renderer}: the keyboard moves, releases and catches A`, async (t) => {
      const page = await open(t, twoBalls);
      await page.keyboard.press("Tab");
      for (const key of ["ArrowLeft", "ArrowLeft", "ArrowUp"]) await page.keyboard.press(key);
      await page.keyboard.down("Shift");
      await page.keyboard.press("ArrowRight");
      await page.keyboard.up("Shift");
      assertNear((await state(page)).balls[0].position, [1.725, 2.25], 1e-9);
      await untilText(page, ".unseen[role=status]", "Holding A at x = 1.725 m, y = 2.25 m.");

      await page.keyboard.press(" ");
      await page.waitForFunction(() => scene.state.time > 0 && (scene.pause() ?? true));
      await page.keyboard.press(" ");
      const caught = await state(page);
      assert.deepEqual(caught.balls[0].velocity, [0, 0]);
      await page.keyboard.press("Escape");
      await page.waitForFunction((time) => scene.state.time > time, {}, caught.time);
    });

    // Puppeteer can emulate a phone only in Chromium.
    if (browser !== "chromium") continue;

    test(`${renderer}: a finger drags A, a cancelled touch drops it, and elsewhere scrolls`, async (t) => {
      const page = await open(t, `${twoBalls}<p style="height: 300vh">`, { viewport: PHONE });
      const session = await page.createCDPSession();
      const swipe = async (from, to, end) => {
        const [[x, y], [toX, toY]] = [await pixel(page, ...from), await pixel(page, ...to)];
        for (const share of [0, 0.25, 0.5, 0.75, 1]) {
          const touchPoints = [{ x: x + (toX - x) * share, y: y + (toY - y) * share }];
          await session.send("Input.dispatchTouchEvent", {
            type: share ? "touchMove" : "touchStart",
            touchPoints,
          });
          await passFrames(page, 2);
        }
        await session.send("Input.dispatchTouchEvent", { type: end, touchPoints: [] });
      };
      await swipe([1.82, 2.2], [3.2, 0.4], "touchCancel");
      assertNear((await untilRest(page)).balls[0].position, [3.2, 0.2], 0.03);
      await swipe([3.2, 0.2], [3.2, 2], "touchEnd");
      await page.waitForFunction(() => scene.state.energy.final > 0 && !scene.state.at_rest);
      assert.deepEqual(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth]), [0, 360]);

      await swipe([1, 0.5], [1, 2.5], "touchEnd");
      await page.waitForFunction(() => scrollY > 0);
    });
  }
});
