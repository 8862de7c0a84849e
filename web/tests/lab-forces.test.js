// Blocks, forces, springs and pulleys, built with a mouse and a finger, and measured.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "./browser.js";
import { PHONE, rows, withVisitors } from "./lab.js";

const G = 9.81;

withVisitors(["chromium"], (arrive) => {
  test("a block on a slope is tied over a pulley, and its acceleration is graphed after the run", async (t) => {
    const visitor = await arrive(t);
    await visitor.press("Scenes", "An empty room", "Build", "Ramp");
    await visitor.type("Point 1 x (m)", "1");
    await visitor.type("Point 2 x (m)", "3.5");
    await visitor.type("Angle of the slope (°)", "30");
    await visitor.press("Block", "Ball");
    await visitor.type("Position x (m)", "0.5");
    await visitor.type("Position y (m)", "1.2");
    await visitor.press("Pulley", "Measure");
    await visitor.goTo(0.25);
    await visitor.choose("Quantity", "Acceleration y (m/s²)");
    await visitor.until(() => lab.state.time === 0.25);
    // Two equal masses: a = g (1 − sin 30°) / 2.
    const samples = rows(await visitor.exported("Export CSV"));
    assert.equal(samples.length, 16);
    for (const [, block, weight] of samples)
      assertNear([Number(block), Number(weight)], [G / 8, -G / 4], 1e-6);
  });

  test("a finger pulls a force out of a block, and a result gives the period on a spring", async (t) => {
    const visitor = await arrive(t, { viewport: PHONE });
    await visitor.press("Scenes", "An empty room", "Build", "Block");
    await visitor.type("Position x (m)", "2");
    await visitor.page.evaluate(() => scrollTo(0, 0));
    const [rim, level] = await visitor.pixel([1.8, 0.2]);
    await visitor.drag([rim - 22, level], [rim - 45, level]);
    assert.ok(Number(await visitor.value("Force x (N)")) < 0);
    await visitor.press("Spring");
    await visitor.type("Stiffness k (N/m)", "100");
    await visitor.press("Sliders and results", "Add a result");
    await visitor.choose("Result 1", "Period of A");
    await visitor.press("Measure");
    await visitor.goTo(2);
    await visitor.press("Measure");
    await visitor.untilText(".results dd", "0.6283 s");
  });
});
