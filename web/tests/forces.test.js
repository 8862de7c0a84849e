import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, inBrowsers, inline, pixel, press, state, text, untilText } from "./browser.js";

const PUSHED = `gravity = [0, -10]
friction = 0.3
box.floor = 1
view = [[0, 0], [4, 3]]
ball = [{ name = "A", position = [1, 1.25], radius = 0.25, mass = 2, force = [10, 0], turns = false }]`;
const THREE = `gravity = [0, -10]
box.floor = 1
view = [[0, 0], [4, 3]]
ball = [
  { name = "A", position = [1, 1.25], radius = 0.25 },
  { name = "B", position = [2, 1.25], radius = 0.25, mass = 2 },
  { name = "C", position = [3, 1.25], radius = 0.25, mass = 3 },
]`;
const THROW = `gravity = [0, -10]
view = [[0, 0], [4, 3]]
ball = [{ name = "A", position = [0.2, 0.2], velocity = [4, 4], radius = 0.1 }]
slider = [{ key = "A.angle", range = [10, 80], step = 1 }]`;

const slide = (page, selector, value) =>
  page.evaluate(
    (selector, value) => Object.assign(inside(selector), { value }).dispatchEvent(new Event("input")),
    selector,
    value,
  );

inBrowsers(["chromium"], (open) => {
  test("a scene with a force opens on its diagram, and Explain works through it without leaving the moment", async (t) => {
    const page = await open(t, inline(PUSHED, 'renderer="svg" paused'));
    await page.evaluate(() => scene.seek(0.5));
    assert.match(await text(page, "svg"), /A: ΣF = 4 N, m a = 2 kg × 2 m\/s².*friction 6 N/s);
    for (const label of ["Explain", "Next step", "Next step"]) await press(page, label);
    await untilText(page, ".explanation", "10 − 6 = 4 N");
    assert.equal((await state(page)).time, 0.5);
  });

  test("show decides the layers in place of the scene", async (t) => {
    const page = await open(t, inline(PUSHED, 'renderer="svg" show="energy" paused'));
    await page.evaluate(() => scene.seek(1));
    const labels = await text(page, "svg");
    assert.ok(/Kinetic4 J.*Thermal6 J.*Work in10 J/s.test(labels) && !labels.includes("weight"), labels);
  });

  test("a force is a live control", async (t) => {
    const page = await open(t, inline(PUSHED, "paused"));
    await page.evaluate(() => scene.seek(0.5));
    await slide(page, ".live input", 6);
    await page.evaluate(() => scene.seek(1.5));
    assertNear((await state(page)).balls[0].velocity, [1, 0], 1e-9);
  });

  test("the diagram's ball is chosen by an attribute, a press or a list", async (t) => {
    const page = await open(t, inline(THREE, 'renderer="svg" show="free-body" ball="B" paused'));
    await untilText(page, "svg", "weight 20 N");
    const before = await state(page);
    await page.mouse.click(...(await pixel(page, 3, 1.25)));
    await untilText(page, "svg", "weight 30 N");
    assert.deepEqual(await state(page), before);
    await press(page, "Explain");
    await untilText(page, ".explanation", "Forces on C");
    await (await page.evaluateHandle(() => inside("select"))).select("0");
    await untilText(page, ".explanation", "m g = 1 × 10 = 10 N");
    await page.evaluate(() => scene.setAttribute("ball", "Q"));
    await untilText(page, ".problem", 'there is no ball "Q"');
  });

  test("a slider leaves the last run as a ghost with its value", async (t) => {
    const page = await open(t, inline(THROW, 'renderer="svg" paused'));
    await page.evaluate(() => scene.seek(0.8));
    assert.ok(!(await text(page, "svg")).includes("45°"));
    await slide(page, ".sliders input", 30);
    await untilText(page, "svg", "45°");
  });
});
