// The lab on a projector and on a phone, its table of balls, and its cue.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { assertNear } from "./browser.js";
import { PHONE, withVisitors } from "./lab.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const PROJECTOR = { width: 1920, height: 1080 };

const box = (visitor, selector) =>
  visitor.page.evaluate((selector) => visible(selector)[0].getBoundingClientRect().toJSON(), selector);
const typeSize = (visitor) =>
  visitor.page.evaluate(() => Number.parseFloat(getComputedStyle(visible(".screen")[0]).fontSize));

async function assertInWindow(visitor, ...selectors) {
  const { width, height } = visitor.page.viewport();
  for (const selector of selectors) {
    const { left, top, right, bottom } = await box(visitor, selector);
    assert.ok(
      left >= -1 && top >= -1 && right <= width + 1 && bottom <= height + 1,
      `${selector} is from ${top} to ${bottom}`,
    );
  }
}

async function assertAccessible({ page }) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => [id, nodes[0].html]),
    [],
  );
}

withVisitors(["chromium", "firefox"], (arrive, browserName) => {
  test("the view takes half of a projector, and presenting makes the type nearly twice as large", async (test) => {
    const visitor = await arrive(test, { viewport: PROJECTOR });
    const { width, height } = await box(visitor, ".screen");
    assert.ok(width * height > 0.5 * 1920 * 1080, `${width} × ${height}`);
    await (await visitor.control("Present", "button")).focus();
    await visitor.page.keyboard.press("Enter");
    assert.ok((await typeSize(visitor)) > 1.8 * 15 * (await visitor.page.evaluate(() => innerHeight / 1080)));
    await assertInWindow(visitor, ".screen", ".run-controls", ".results");
    await assertAccessible(visitor);
    await visitor.press("Stop presenting");
    await visitor.until(() => visible(".presenting").length === 0 && document.fullscreenElement === null);
  });

  test("the table of balls sets a mass and a momentum, and shows the result of the impact", async (test) => {
    const visitor = await arrive(test);
    await visitor.openScene("Head on");
    await visitor.press("Options", "Table of balls");
    await visitor.type("Mass (kg) of A", "3");
    await visitor.type("px (kg m/s) of A", "6");
    await visitor.goTo(2);
    assert.deepEqual(
      [await visitor.value("vx (m/s) of A"), await visitor.value("vx (m/s) of B")],
      ["1", "3"],
    );
    assert.equal(await visitor.text(".ball-table tfoot td"), "4\n\n\n6");
    await assertAccessible(visitor);
    await visitor.type("Mass (kg) of B", "-1");
    assert.deepEqual([await visitor.value("Mass (kg) of B"), (await visitor.state()).time], ["1", 0]);
    assert.match(await visitor.text(".notice"), /more than 0/);
  });

  test("the cue sends its ball away from where it is pulled, and the shot outlasts a reload", async (test) => {
    const visitor = await arrive(test);
    await visitor.openScene("The break");
    const at = ([x, y]) => visitor.pixel([x, y + 0.635], [2.54, 1.27]);
    await visitor.drag(await at([0.635, 0]), await at([0.635, -0.028575 - 0.25]));
    await visitor.press("Pause");
    const [vx, vy] = (await visitor.state()).balls[0].velocity;
    assertNear([vx, Math.abs(vy)], [0, 1.5], 0.2);
    await visitor.reload();
    await visitor.goTo(0.1);
    assertNear((await visitor.state()).balls[0].position, [0.635, 0.15], 0.01);
  });

  // Firefox cannot be made to act as a phone.
  if (browserName === "firefox") return;

  test("on a phone a tool that is tapped is in sight, and so are an explanation's picture and formulas", async (test) => {
    const visitor = await arrive(test, { viewport: { ...PHONE, height: 700 } });
    await visitor.openScene("Head on");
    for (const tool of ["Build", "Measure", "Predict", "Share", "Scenes", "Text"]) {
      await visitor.press(tool);
      const { top, bottom } = await box(visitor, ".side");
      assert.ok(top < 700 - 200 || bottom <= 700, tool);
      await visitor.press(tool);
    }
    await visitor.press("Next impact");
    await visitor.until(() => lab.state.impacts.pair === 1);
    await visitor.press("Explain", "Next step");
    await assertInWindow(visitor, ".screen", ".explanation li");
  });

  test("on a phone that is held sideways, the view and Play are on the first screen", async (test) => {
    for (const [width, height] of [
      [844, 340],
      [667, 320],
    ]) {
      const visitor = await arrive(test, { viewport: { ...PHONE, width, height } });
      await assertInWindow(visitor, ".screen", ".run-controls .primary", ".sliders");
      await visitor.press("Measure");
      await assertInWindow(visitor, ".screen", ".run-controls .primary", ".side");
    }
  });
});
