// What the lab shows and shares is the one run that was made.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { assertNear, folder, PACKAGE, ROOT } from "./browser.js";
import { PHONE, rows, scratch, withVisitors } from "./lab.js";

const untilRest = (visitor) => visitor.until(() => lab.state.time > 0 && lab.state.at_rest);

withVisitors(["chromium", "firefox"], (arrive, browser) => {
  test("a drop from elsewhere is played again, and its link gives that run, time, panel and layers", async (t) => {
    const visitor = await arrive(t);
    await visitor.press("Measure", "Options", "Trails");
    await visitor.choose("Quantity", "Position y (m)");
    await visitor.drag(await visitor.pixel([1.82, 2.2]), await visitor.pixel([3, 0.5]));
    await untilRest(visitor);
    const [rest, csv] = [await visitor.state(), await visitor.exported("Export CSV")];
    assertNear(rest.balls[0].position, [3, 0.2], 0.01);
    await visitor.press("Play");
    await untilRest(visitor);
    assert.deepEqual([await visitor.state(), await visitor.exported("Export CSV")], [rest, csv]);

    await visitor.press("Share");
    const other = await arrive(t, { address: await visitor.value("Link") });
    await untilRest(other);
    assert.deepEqual([await other.state(), await other.exported("Export CSV")], [rest, csv]);
    await other.press("Options");
    assert.ok(await (await other.control("Trails", "input")).evaluate((box) => box.checked));
  });

  test("a prediction takes fractions and units, waits for a refused guess, and outlasts a look at Build", async (t) => {
    const visitor = await arrive(t);
    await visitor.press("Scenes", "Head on", "Predict");
    assert.doesNotMatch(await visitor.text(".heading p"), /stops dead/);
    await (await visitor.control("Go to the next impact", "button")).click({ count: 2 });
    await visitor.untilText(".conditions", "The restitution is e = 1.");
    await visitor.type("Velocity x (m/s)", "0/8");
    await visitor.typeOnly("Velocity x (m/s)", "1,125", 1);
    await visitor.press("Show the answer", "Show the answer", "Build", "Predict");
    await visitor.untilText(".refusal", "could mean two numbers");
    assert.equal((await visitor.text(".verdict, .results, .more")).trim(), "");
    await visitor.type("Velocity x (m/s)", "1 m/s", 1);
    await visitor.press("Show the answer");
    assert.match(await visitor.text(".verdict"), /^Right.*\nRight/);
  });

  if (browser !== "chromium") return;

  test("another language changes only the words, even from inside the text", async (t) => {
    const visitor = await arrive(t);
    await visitor.press("Scenes", "Head on", "Measure");
    await visitor.choose("Quantity", "Velocity x (m/s)");
    await visitor.goTo(3);
    await visitor.press("Explain", "Next step");
    const state = await visitor.state();
    await visitor.choose("Language", "Deutsch");
    await visitor.untilText(".explanation", "Schritt 2 von");
    await visitor.press("Schließen");
    assert.match(await visitor.exported("CSV bis 3 s exportieren"), /\n1,5;1;0\n1,5;0;1\n.*\n3;0;1\n$/s);
    assert.deepEqual(await visitor.state(), state);
    await visitor.press("Text", "Start");
    await visitor.page.evaluate(() => visible("textarea")[0].focus());
    await visitor.choose("Sprache", "English");
    await visitor.untilText(".run-controls .primary", "Pause");
  });

  test("the graph, the table and the notices follow the run", async (t) => {
    const visitor = await arrive(t);
    await visitor.press("Scenes", "Head on", "Measure");
    await visitor.choose("Quantity", "Velocity x (m/s)");
    await visitor.type("Ball (name or number)", "B");
    await visitor.type("Time (s)", "-1");
    await visitor.untilText(".notice", "0 or more");
    await visitor.goTo(3);
    assert.equal(await visitor.text(".notice p"), "");
    const csv = await visitor.exported("Export CSV");
    await visitor.press("Next impact");
    await visitor.untilText(".notice", "no such impact");
    assert.equal(await visitor.exported("Export CSV"), csv);
    assert.deepEqual(
      rows(csv).filter(([time]) => time === "1.5"),
      [
        ["1.5", "0"],
        ["1.5", "1"],
      ],
    );

    await visitor.press("Scenes", "Gas", "Measure");
    assert.equal(await visitor.value("Ball (name or number)"), "");
    await visitor.press("Impacts");
    for (const time of [1.5, 1]) await visitor.goTo(time);
    await visitor.press("Next impact");
    await visitor.until(() => lab.state.time > 1);
    const { pair, wall, floor } = (await visitor.state()).impacts;
    await visitor.untilText("tbody[aria-current=true] strong", String(pair + wall + floor));
    await visitor.goTo(0);
    assert.equal((await visitor.text("tbody small")).split("still to come").length, 9);

    await visitor.press("Scenes", "Pile");
    await visitor.goTo(1.9);
    await visitor.press("Next impact");
    await visitor.untilText(".notice", "not followed one by one");
    await visitor.press("Show the contact forces", "Explain");
    await visitor.untilText(".explanation", "The forces on");
    assert.equal((await visitor.state()).time, 1.9);
  });

  test("under Build, the first drag in a run moves the part", async (t) => {
    const visitor = await arrive(t);
    await visitor.press("Scenes", "A glancing blow", "Build");
    await visitor.goTo(0.6);
    await visitor.drag(await visitor.pixel([1.5, 1.6]), await visitor.pixel([1, 2.5]));
    const { time, balls } = await visitor.state();
    assert.deepEqual([time, balls[0].position], [0, [1, 2.5]]);
  });

  test("on a phone a tool or the numbers follow Play, and the run goes on while only its graph is in view", async (t) => {
    const visitor = await arrive(t, { viewport: { ...PHONE, height: 560 } });
    await visitor.press("Scenes", "A glancing blow", "Build");
    const top = (selector) =>
      visitor.page.evaluate((selector) => visible(selector)[0].getBoundingClientRect().top, selector);
    assert.ok((await top(".side")) - (await top(".run-controls")) < 80);
    await visitor.press("Build");
    assert.ok((await top(".figures")) - (await top(".run-controls")) < 80);
    await visitor.press("Measure", "Play");
    await visitor.page.evaluate(() => visible(".chart")[0].scrollIntoView());
    assert.ok(await visitor.page.evaluate(() => visible(".screen")[0].getBoundingClientRect().bottom < 0));
    await visitor.until((time) => lab.state.time > time + 0.5, (await visitor.state()).time);
  });

  test("Share saves working pages from a lab that a bundler has rewritten", async (t) => {
    // Keeping names and lowering the syntax both put calls to the bundler's own helpers into every function.
    const options = {
      bundle: true,
      minify: true,
      keepNames: true,
      target: "es2019",
      outfile: join(folder, "bundle.js"),
    };
    await build({ ...options, stdin: { contents: 'import "carom/lab";', resolveDir: PACKAGE } });
    const page =
      '<!doctype html><meta charset="utf-8"><script src="bundle.js"></script><carom-lab scene="cradle"></carom-lab>';
    const visitor = await arrive(t, { address: pathToFileURL(scratch("bundled.html", page)).href });
    await visitor.press("Share");
    // The last one is saved by a lab that was itself saved. That lab takes up the same work, with Share open.
    for (const [index, label] of ["Whole lab (HTML)", "Figure (HTML)"].entries()) {
      await visitor.page.goto(
        pathToFileURL(scratch(`saved-${index}.html`, await visitor.exported(label))).href,
      );
      await visitor.started();
      assert.equal((await visitor.state()).balls.length, 5);
    }
  });
});

test("the import of the lab has types", () => {
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(PACKAGE, join(folder, "node_modules/carom"));
  const program = `import "carom/lab";
    const lab = document.createElement("carom-lab");
    lab.addEventListener("impact", ({ detail }) => detail.time.toFixed());
    export const time: number | undefined = lab.state?.time ?? document.createElement("carom-scene").state?.time;
    // @ts-expect-error
    lab.fly();`;
  const options = [
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--lib",
    "es2022,dom",
    scratch("typed.mts", program),
  ];
  assert.equal(
    execFileSync(join(ROOT, "web/node_modules/.bin/tsc"), options, { cwd: folder, encoding: "utf8" }),
    "",
  );
});
