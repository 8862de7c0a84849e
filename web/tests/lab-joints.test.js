// Strings, rods, bursts and sticky balls, built with a mouse, a keyboard and a finger.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "./browser.js";
import { PHONE, rows, TEXT, withVisitors } from "./lab.js";

withVisitors(["chromium", "firefox"], (arrive, browser) => {
  test("a ball is tied by dragging, and its string's tension is graphed", async (t) => {
    const visitor = await arrive(t);
    await visitor.press("Scenes", "An empty room", "Build", "Ball");
    await visitor.drag(await visitor.looseEnd([2, 1.5]), await visitor.pixel([3, 1.5]));
    assert.equal(await visitor.value("Fixed point x (m)"), "3");
    await visitor.press("Measure");
    await visitor.choose("Quantity", "Tension (N)");
    await visitor.goTo(1);
    // Let go level with its anchor, a bob pulls with three times its weight at the bottom.
    const tensions = rows(await visitor.exported("Export CSV")).map(([, tension]) => Number(tension));
    assertNear([tensions[0], Math.max(...tensions)], [0, 3 * 9.81], 0.05);
  });

  if (browser !== "chromium") return;

  test("the keyboard ties two balls with a rod and bursts it, and the burst is predicted", async (t) => {
    const visitor = await arrive(t);
    const key = async (label, selector, name) => (await visitor.control(label, selector)).press(name);
    await visitor.press("Scenes", "Head on", "Build");
    await visitor.choose("Selected", "Ball A");
    await visitor.type("Velocity x (m/s)", "0");
    await key("Rod", "button", "Enter");
    await key("To", "select", "ArrowDown");
    assert.equal(
      await visitor.page.evaluate(() => visible("select:focus")[0].selectedOptions[0].text),
      "Ball B",
    );
    await key("Burst", "button", "Enter");
    await visitor.type("Energy (J)", "4");
    await visitor.press("Predict", "Go to the next impact");
    await visitor.untilText(".conditions", "A burst adds 4 J");
    await visitor.type("Velocity x (m/s)", "-2");
    await visitor.type("Velocity x (m/s)", "2", 1);
    await visitor.press("Show the answer");
    assert.match(await visitor.text(".verdict"), /^Right.*\nRight/);
    await visitor.press("Measure", "Impacts");
    assert.equal(await visitor.text("td"), "A\n(0, 0)\n(−2, 0)\nBurst 0\nB\n(0, 0)\n(2, 0)\nBurst 0");
  });

  test("a finger ties two balls and makes one sticky, and the table says that they stuck", async (t) => {
    const visitor = await arrive(t, { viewport: PHONE });
    await visitor.press("Scenes", "A glancing blow", "Build");
    await visitor.choose("Selected", "Ball B");
    await visitor.press("Sticks to other balls");
    await visitor.page.evaluate(() => scrollTo(0, 0));
    await visitor.drag(await visitor.looseEnd([2.2, 1.4]), await visitor.pixel([0.6, 1.6]));
    await visitor.press("Text");
    assert.match(await visitor.value(TEXT), /sticky = true\n.*\[\[string]]\nball = "B"\nto = "A"\n/s);
    await visitor.press("Measure", "Impacts");
    await visitor.goTo(1);
    assert.match(await visitor.text("tbody th"), /^1 .* Stuck/);
  });
});
