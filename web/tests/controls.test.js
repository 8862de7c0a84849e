// Live controls, by mouse, finger and keyboard, in the figure and in the lab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertNear, inBrowsers, inline, pixel, state, text } from "./browser.js";
import { PHONE, rows, scratch, TEXT, withVisitors } from "./lab.js";

const CYLINDER = `title = "Cylinder"
view = [[0, 0], [4, 3]]
box = { left = 0, right = 3.5, floor = 0, ceiling = 3 }
side = { left = { temperature = 2 }, right = { mass = 1000 } }
rail = [{ points = [[1, 0], [1, 1]], solid = false }]
fill = [{ count = 40, radius = 0.03, speed = 2, arrangement = "random", grabbable = false }]`;

const names = () =>
  [...scene.shadowRoot.querySelectorAll(".live input")].map((each) => each.type + (each.ariaLabel ?? ""));
const right = ({ sides }) => sides.right.position;

inBrowsers(["chromium", "firefox"], (open) => {
  test("an author chooses a figure's controls and colours", async (t) => {
    const page = await open(t, inline(CYLINDER, 'paused renderer="svg"'));
    assert.deepEqual(await page.evaluate(names), [
      "rangeLeft wall: kT",
      "rangeRight wall: position",
      "checkbox",
    ]);
    const set = (name, value) => page.evaluate((name, value) => scene.setAttribute(name, value), name, value);
    await set("controls", "gravity");
    assert.deepEqual(await page.evaluate(names), ["rangeGravity"]);
    await set("color-by", "speed");
    assert.match(await text(page, "svg"), /\d m\/s/);
    await set("color-by", "stress");
    assert.match(await text(page, "svg"), /\d N\/m/);
    const count = await page.evaluate(() => scene.state.balls.length);
    await set("color-by", Array(count).fill(731).join());
    assert.match(await text(page, "svg"), /731/);
    await set("controls", "levers");
    assert.match(await text(page, ".problem"), /no control "levers"/);
    await set("run", "{");
    await page.evaluate(() => scene.ready);
    assert.match(await text(page, ".problem"), /run is cut off/);
  });

  test("a mouse drags a piston and shuts a door, and going back replays both", async (t) => {
    const page = await open(t, inline(CYLINDER, "paused"));
    await page.mouse.click(...(await pixel(page, 1, 0.5)));
    await page.mouse.move(...(await pixel(page, 3.5, 1)));
    await page.mouse.down();
    await page.mouse.move(...(await pixel(page, 2.5, 1.2)), { steps: 5 });
    await page.waitForFunction(() => inside(".slider:nth-child(2)").textContent.endsWith("2.5 m"));
    await page.mouse.up();
    await page.evaluate(() => scene.seek(scene.state.time + 0.5));
    const end = await state(page);
    assertNear(right(end), 2.5, 0.05);
    assert.ok(end.energy.work > 0);
    assert.equal(await page.evaluate(() => inside(".live [type=checkbox]").checked), false);
    await page.evaluate((time) => scene.seek(0).then(() => scene.seek(time)), end.time);
    assert.equal((await state(page)).digest, end.digest);
  });
});

async function openCylinder(visitor) {
  await visitor.press("Text");
  await visitor.type(TEXT, CYLINDER);
  await visitor.press("Text");
}

withVisitors(["chromium"], (arrive) => {
  test("the keyboard works every control, and a link and an exported figure replay it to the bit", async (t) => {
    const visitor = await arrive(t);
    assert.equal(await visitor.text(".live"), "", "the first screen has none");
    await openCylinder(visitor);
    await visitor.press("Options", "Controls for gravity, forces and doors");
    const keys = [
      ["Right wall: position", "PageDown"],
      ["Left wall: kT", "End"],
      ["Gravity", "PageUp"],
      ["Open the door", "Space"],
    ];
    for (const [label, key] of keys) await (await visitor.control(label, "input")).press(key);
    await visitor.until(() => lab.state.time > 1);
    await visitor.press("Pause", "Share");
    assert.match(await visitor.text(".live"), /kT5 J.*Gravity2 m\/s²/);
    const end = await visitor.state();
    assert.ok(right(end) < 3.4 && end.energy.work > 0 && end.energy.heat !== 0);

    const figure = pathToFileURL(scratch("driven.html", await visitor.exported("Figure (HTML)"))).href;
    const linked = await arrive(t, { address: await visitor.value("Link") });
    await linked.until((time) => lab.state.time === time, end.time);
    const reader = await arrive(t, { address: figure });
    await reader.press("Reset");
    await reader.page.evaluate((time) => lab.seek(time), end.time);
    for (const other of [linked, reader]) assert.equal((await other.state()).digest, end.digest);
  });

  test("a finger drags a piston, and the graph has the work", async (t) => {
    const visitor = await arrive(t, { viewport: PHONE });
    await openCylinder(visitor);
    await visitor.page.evaluate(() => scrollTo(0, 0));
    await visitor.drag(await visitor.pixel([3.5, 2]), await visitor.pixel([2, 2]));
    await visitor.until(() => lab.state.time > 1);
    await visitor.press("Pause", "Measure");
    await visitor.choose("Quantity", "Work and heat (J)");
    const [, change, work, heat] = rows(await visitor.exported("Export CSV"))
      .at(-1)
      .map(Number);
    assertNear(right(await visitor.state()), 2, 0.2);
    assert.ok(work > 0);
    assertNear(change, work + heat, 1e-9 * work);
  });

  test("a side is clicked under Build and made hot, and its impact is not asked for", async (t) => {
    const visitor = await arrive(t);
    await visitor.press("Scenes", "An empty room", "Build", "Ball");
    await visitor.page.mouse.click(...(await visitor.pixel([3, 0])));
    await visitor.type("Temperature kT (J)", "4");
    await visitor.press("Predict", "Go to the next impact");
    await visitor.untilText(".conditions", "cannot be predicted: the floor has a temperature");
    await visitor.press("Show the working", "Next step");
    await visitor.untilText(".explanation", "√(kT/m) = √(4/1) = 2 m/s");
  });
});
