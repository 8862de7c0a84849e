import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertNear, CAROM, carom, examples, launch, SCRIPT } from "./browser.js";
import {
  DESKTOP,
  offlineLab,
  PHONE,
  rows,
  scratch,
  setUpPair,
  setUpRamp,
  TEXT,
  tour,
  Visitor,
  withVisitors,
} from "./lab.js";

async function openFile(visitor, path) {
  const [chooser] = await Promise.all([
    visitor.page.waitForFileChooser(),
    visitor.press("Open a scene or saved work"),
  ]);
  await chooser.accept([path]);
}

withVisitors(["chromium", "firefox"], (arrive, browser) => {
  test("`carom lab` opens on the two-ball experiment, whose drop ends where it should", async (t) => {
    const server = spawn(CAROM, ["lab", "--port", "0", "--no-open"]);
    t.after(() => server.kill());
    const visitor = await arrive(t, { address: String(await once(server.stdout, "data")).trim() });
    await visitor.page.evaluate(() => {
      window.impacts = [];
      lab.addEventListener("impact", ({ detail }) => impacts.push(detail.contacts[0].between));
    });
    assert.equal(await visitor.text(".title, .side"), "Two balls");
    await visitor.drag(await visitor.pixel([1.82, 2.2]), await visitor.pixel([3, 1]));
    await visitor.until(() => lab.state.impacts.floor > 0);
    assertNear((await visitor.state()).balls[0].position[0], 3, 0.01);
    assert.deepEqual(await visitor.page.evaluate(() => impacts[0]), ["A", "floor"]);
    await visitor.press("Reset", "Release", "Pause");
    await visitor.goTo(10);
    assertNear(
      (await visitor.state()).balls.map((ball) => ball.position[0]),
      [2.04457, 3.768435],
      1e-6,
    );
  });

  test("2 kg at 3 m/s against 1 kg with e = 0.5 reads 1.5 and 3 m/s, and the table is exported", async (t) => {
    const visitor = await arrive(t);
    await setUpPair(visitor);
    await visitor.press("Measure", "Impacts", "Play");
    await visitor.untilText("table", "0.5 s");
    assert.equal(await visitor.text("td"), "A\n(3, 0)\n(1.5, 0)\nB\n(0, 0)\n(3, 0)");
    await visitor.press("More numbers");
    await visitor.untilText(".readout", "Velocity of A(1.5, 0) m/s\n1.5 m/s at 0°Velocity of B(3, 0) m/s");
    const text = await visitor.exported("Export CSV");
    assert.deepEqual(rows(text), ["1,A,B,0.5,3,0.5,2,3,0,1.5,0,1,0,0,3,0".split(",")]);
    await visitor.press("1");
    await visitor.untilText(".explanation", "Impact of A and B at t = 0.5 s");
  });

  test("a ball rolls down a ramp that was built, and its energy is graphed", async (t) => {
    const visitor = await arrive(t);
    await setUpRamp(visitor);
    await visitor.press("Measure", "Play");
    await visitor.until(() => lab.state.time > 0.9);
    await visitor.press("Pause");
    assert.match(
      await visitor.page.evaluate(() => visible(".chart")[0].ariaLabel),
      /Total.*Kinetic.*Potential.*Rotational/,
    );
    const samples = rows(await visitor.exported("Export CSV")).map((row) => row.map(Number));
    const onRamp = samples.filter(([time]) => time < 0.9);
    assert.ok(onRamp.length > 50);
    // A sphere that rolls down a slope θ gains 5/7 g sin θ of speed each second.
    const gain = (5 / 7) * 9.81 * Math.sin(Math.atan2(1.5, 2.4));
    for (const [time, total, kinetic, , rotational] of onRamp) {
      assertNear([total, kinetic, rotational], [samples[0][1], (gain * time) ** 2 / 2, 0.4 * kinetic], 1e-9);
    }
    assert.match(await visitor.exported("Export SVG"), /^<svg.*Rotational/s);
  });

  test("scrubbing back across a hundred inelastic impacts replays to the same digest", async (t) => {
    const visitor = await arrive(t);
    await visitor.press("Scenes", "Cooling", "Share");
    await visitor.goTo(1);
    const [end, digest] = [await visitor.state(), await visitor.text("code")];
    const track = await (await visitor.control("Timeline", "input")).boundingBox();
    const at = (time) => [track.x + 10 + ((track.width - 20) * time) / 5, track.y + 16];
    await visitor.drag(at(1), at(0.3));
    await visitor.until(() => Math.abs(lab.state.time - 0.3) < 0.02);
    const earlier = await visitor.state();
    assert.ok(end.impacts.pair - earlier.impacts.pair > 100 && earlier.energy.final > end.energy.final);
    await visitor.press("Play");
    await visitor.until(() => lab.state.time > 0.6);
    await visitor.goTo(1);
    await visitor.untilText("code", digest);

    // A jump that would take days can be paused.
    await visitor.press("Scenes", "Gas");
    await visitor.type("Time (s)", "1e9");
    await visitor.untilText(".run-controls .primary", "Pause");
    await visitor.press("Pause");
    await visitor.untilText(".run-controls .primary", "Play");
  });

  test("text and view keep in step, and a reload loses neither the scene, its past nor a half-typed line", async (t) => {
    const visitor = await arrive(t);
    await visitor.press("Text");
    const first = await visitor.value(TEXT);
    await visitor.drag(await visitor.pixel([1.82, 2.2]), await visitor.pixel([3, 1]));
    const dragged = first.replace("[1.82, 2.2]", "[3, 1]");
    assert.equal(await visitor.value(TEXT), dragged);
    await visitor.type(TEXT, dragged.replace("[3, 1]", "[1, 2]"));
    await visitor.page.keyboard.type("mas");
    await visitor.reload();
    assert.deepEqual((await visitor.state()).balls[0].position, [1, 2]);
    assert.match(await visitor.value(TEXT), /\nmas$/);
    assert.ok((await visitor.text(".side .problem")).startsWith(`Line ${dragged.split("\n").length}: `));
    await visitor.press("Undo");
    assert.equal(await visitor.value(TEXT), dragged);
    await visitor.press("Undo", "Redo", "Undo");
    assert.equal(await visitor.value(TEXT), first);
  });

  test("a scene is built and run with the keyboard alone", async (t) => {
    const visitor = await arrive(t);
    const keys = async (...names) => {
      for (const name of names) await visitor.page.keyboard.press(name);
    };
    const tabTo = async (label, selector = "button") => {
      const control = await visitor.control(label, selector);
      for (let presses = 0; !(await control.evaluate((each) => each.matches(":focus"))); presses++) {
        assert.ok(presses < 60, `Tab does not reach ${label}`);
        await keys("Tab");
      }
    };
    await tabTo("Build");
    await keys("Enter");
    await tabTo(await visitor.page.evaluate(() => visible(".screen")[0].ariaLabel), ".screen");
    await keys("n", "ArrowUp", "ArrowUp", "n", "Delete");
    assert.deepEqual(
      (await visitor.state()).balls.map((ball) => ball.position),
      [[1.82, 2.4]],
    );
    await tabTo("Timeline", "input");
    await keys("ArrowRight", "ArrowRight");
    await visitor.until(() => lab.state.time === 0.1);
    await tabTo("Ball");
    await keys("Enter");
    assert.equal((await visitor.state()).balls.length, 2);
  });

  test("the language follows `lang` or the reader's choice, in explanations too, and sound is off at first", async (t) => {
    const german = readFileSync(new URL(offlineLab()), "utf8").replace("<html>", '<html lang="de-AT">');
    const visitor = await arrive(t, { address: pathToFileURL(scratch("german.html", german)).href });
    await visitor.page.evaluate(() => {
      window.clicks = 0;
      OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => clicks++;
    });
    await visitor.press("Optionen", "Bei Stößen anhalten", "Loslassen");
    await visitor.untilText(".explanation", "Stoß mit 2 Kontakten bei t = 0,57872 s");
    assert.equal(await visitor.page.evaluate(() => clicks), 0);
    await visitor.press("Stoßgeräusch", "Fortsetzen");
    await visitor.until(() => clicks > 0);
    await visitor.choose("Sprache", "Español");
    await visitor.reload();
    assert.match(await visitor.text(".lab"), /Dos bolas.*modelo de lenguaje/s);
  });

  test("the guide's example runs, and says so where the browser will keep nothing", async (t) => {
    scratch("carom-lab.js", readFileSync(join(SCRIPT, "../carom-lab.js")));
    const refusal = "<script>Storage.prototype.setItem = () => { throw new Error('full'); };</script>";
    const page = `<!doctype html><meta charset="utf-8">${refusal}${examples("docs/lab.md", "html")}`;
    const visitor = await arrive(t, { address: pathToFileURL(scratch("guide.html", page)).href });
    assert.equal(await visitor.text("h2"), "Kugelstoßpendel");
    await visitor.press("Bauen", "Kugel");
    await visitor.untilText(".problem", "beim Neuladen nicht");
  });

  // Puppeteer can emulate a phone, choose files and save them only in Chromium.
  if (browser !== "chromium") return;

  test("a changed scene's link has the same digest in a fresh browser, and in the command line", async (t) => {
    const visitor = await arrive(t, { savesFiles: true });
    await visitor.press("Scenes", "The break", "Build");
    await visitor.choose("Selected", "Ball cue");
    await visitor.type("Position y (m)", "0.0123");
    await visitor.press("Share");
    await visitor.goTo(5);
    const [address, digest] = [await visitor.value("Link"), await visitor.text("code")];
    const native = (scene) => JSON.parse(carom("run", scene, "--json", "--until", "5")).digest;
    assert.equal(native((await visitor.download("Scene file")).path), digest);
    assert.notEqual(native("break"), digest);

    const firefox = await launch("firefox");
    t.after(() => firefox.close());
    const other = await Visitor.arrive(firefox, { address });
    await other.press("Share");
    await other.untilText("code", digest);
    await other.leave();
  });

  test("a bad link or file gives its cause and keeps the scene", async (t) => {
    const visitor = await arrive(t);
    await setUpPair(visitor);
    await visitor.press("Share");
    const link = await visitor.value("Link");
    const refusals = [
      [() => visitor.type("Paste a link", link.slice(0, -9)), "cut off"],
      [() => visitor.type("Paste a link", link + "A".repeat(100_000)), "at most 100000 characters"],
      [() => visitor.page.goto(link.replace(/=\d+\./, "=99.")), "newer version"],
      [() => openFile(visitor, scratch("cut.toml", "[[ball]]\nposition = [0,")), "Line 2"],
      [() => openFile(visitor, scratch("large.toml", "#".repeat(3e6))), "limit of 2 MB"],
    ];
    for (const [attempt, cause] of refusals) {
      await attempt();
      await visitor.untilText(".notice", cause);
      assert.equal(await visitor.value("Link"), link);
    }
  });

  test("names stay text in the page, in CSV and in the pages that the lab writes", async (t) => {
    const visitor = await arrive(t, { savesFiles: true });
    const markup = "</script><img src=x onerror=fail()>";
    const scene = `title = '${markup}'\nbox.left = 0\n[[ball]]\nname = '=1+1<img>'\nposition = [2, 0]\nvelocity = [-1, 0]\nradius = 1`;
    await visitor.press("Share");
    await openFile(visitor, scratch("names.toml", scene));
    await visitor.untilText(".title", markup);
    await visitor.press("Embed in a page");
    // The snippet is written once its fold reports that it is open.
    await visitor.until(() => visible("textarea.code")[0]?.value);
    const snippet = await visitor.value("Paste this into a page that has carom.js beside it");
    scratch("carom.js", await visitor.exported("Save carom.js"));
    const pages = [scratch("embedded.html", snippet)];
    for (const label of ["Figure (HTML)", "Whole lab (HTML)"])
      pages.push((await visitor.download(label)).path);
    assert.match((await visitor.download("Picture (SVG)")).text, /=1\+1&lt;img/);
    await visitor.goTo(2);
    await visitor.press("Measure", "Impacts");
    assert.match(await visitor.text("tbody"), /=1\+1<img>/);
    assert.equal(rows((await visitor.download("Export CSV")).text)[0][1], "'=1+1<img>");
    for (const path of pages) {
      await visitor.page.goto(pathToFileURL(path).href);
      await visitor.started();
      assert.equal((await visitor.state()).balls[0].name, "=1+1<img>");
      assert.equal(await visitor.page.evaluate(() => document.images.length + visible("img").length), 0);
    }
  });

  test("on a phone a finger moves a ball, draws a prediction and pinches", async (t) => {
    const visitor = await arrive(t, { viewport: PHONE });
    await visitor.press("Scenes", "A glancing blow", "Build");
    await visitor.drag(await visitor.pixel([2.2, 1.4]), await visitor.pixel([2.4, 1.6]));
    assert.deepEqual((await visitor.state()).balls[1].position, [2.4, 1.6]);
    await visitor.press("Predict", "Go to the next impact");
    await visitor.untilText(".guess", "Ball B");
    assert.equal(await visitor.text(".results, .more, .verdict"), "\n");
    // The view has the two balls in its middle.
    const [x, y] = await visitor.pixel([2, 1.5]);
    await visitor.drag([x + 14, y], [x + 70, y]);
    assert.ok((await visitor.value("Velocity x (m/s)", 1)) > 0.5);
    await visitor.press("Show the answer");
    assert.match(
      await visitor.text(".verdict"),
      /leaves with \(0, 0\) m\/s.*\n.*leaves with \(1\.5, 0\) m\/s/,
    );

    await visitor.press("Build");
    const [ballX, ballY] = await visitor.pixel([2.4, 1.6]);
    const fingers = [];
    for (const side of [-1, 1])
      fingers.push(await visitor.page.touchscreen.touchStart(ballX, ballY + 40 * side));
    for (const [index, finger] of fingers.entries()) await finger.move(ballX, ballY + 80 * (2 * index - 1));
    for (const finger of fingers) await finger.end();
    // At twice the size, the way that was a metre is half of one.
    await visitor.drag([ballX, ballY], await visitor.pixel([3.4, 1.6]));
    assertNear((await visitor.state()).balls[1].position, [2.9, 1.6], 0.11);
  });

  for (const [viewport, scheme] of [
    [DESKTOP, "light"],
    [PHONE, "dark"],
  ]) {
    test(`axe-core finds nothing in any panel, ${viewport.width} pixels wide and ${scheme}`, async (t) => {
      const visitor = await arrive(t, { viewport });
      await visitor.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
      await visitor.page.addScriptTag({
        path: createRequire(import.meta.url).resolve("axe-core/axe.min.js"),
      });
      await tour(visitor, async (panel) => {
        const { violations } = await visitor.page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${panel}: ${id} in ${nodes[0].html}`),
          [],
        );
        assert.ok(
          await visitor.page.evaluate(
            (width) => document.documentElement.scrollWidth <= width,
            viewport.width,
          ),
          panel,
        );
      });
    });
  }
});
