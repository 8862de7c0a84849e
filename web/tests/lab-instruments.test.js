// The first screen's sliders and results, and the instruments under Measure.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertNear, carom, inBrowsers, PACKAGE, state } from "./browser.js";
import { DATA, DESKTOP, PHONE, rows, TEXT, withVisitors } from "./lab.js";

const INDEX = pathToFileURL(join(PACKAGE, "index.html")).href;

withVisitors(["chromium"], (arrive) => {
  for (const viewport of [DESKTOP, PHONE]) {
    test(`index.html has a mass and its result on the first screen, ${viewport.width} pixels wide`, async (t) => {
      const visitor = await arrive(t, { address: INDEX, viewport });
      await visitor.openScene("Head on");
      if (!viewport.hasTouch) await visitor.press("Scenes");
      const bottom = await visitor.page.evaluate(
        () => visible(".results dd").at(-1).getBoundingClientRect().bottom + scrollY,
      );
      assert.ok(bottom <= viewport.height, `the results end at ${bottom}`);
      assert.equal(await visitor.text(".side, .readout"), "");

      await visitor.goTo(2);
      const slider = await visitor.control("Mass of A", "input");
      await (viewport.hasTouch ? slider.tap() : slider.press("End"));
      const [{ mass }] = (await visitor.state()).balls;
      assert.ok(mass > 2);
      assertNear(
        Object.values(await visitor.numbers(".results")),
        [(mass - 1) / (mass + 1), (2 * mass) / (mass + 1)],
        1e-3,
      );
      await visitor.press("Undo");
      assert.equal(await visitor.text(".results dd"), "0 m/s\n1 m/s");
    });

    test(`a ruler is dragged over a ball that the hand could take, ${viewport.width} pixels wide`, async (t) => {
      const visitor = await arrive(t, { viewport });
      await visitor.press("Measure", "Ruler", "Length: 2 m");
      await visitor.type("Start x (m)", "1.82");
      await visitor.type("Start y (m)", "2.2");
      await visitor.type("End x (m)", "2");
      await visitor.type("End y (m)", "1.2");
      await visitor.page.evaluate(() => scrollTo(0, 0));
      const before = (await visitor.state()).balls;
      await visitor.drag(await visitor.pixel([1.82, 2.2]), await visitor.pixel(before[1].position));
      assert.deepEqual((await visitor.state()).balls, before);
      await visitor.reload();
      assert.match(await visitor.text("summary"), /Length: 1 m/);
    });
  }

  test("the results follow the hand", async (t) => {
    const visitor = await arrive(t);
    await visitor.goTo(60);
    await visitor.goTo(0);
    await visitor.drag(await visitor.pixel([1.82, 2.2]), await visitor.pixel([2.2, 1.5]));
    const foretold = await visitor.numbers(".results");
    await visitor.goTo(60);
    const [a, b] = (await visitor.state()).balls;
    assert.ok(b.position[0] < 2);
    assertNear(Object.values(foretold), [b.position[0], a.position[0]], 1e-3);
  });

  test("the notebook fits a line, and is kept over a reload and across tabs", async (t) => {
    const visitor = await arrive(t);
    await visitor.openScene("Head on");
    await visitor.press("Measure", "Notebook");
    for (const mass of [0.5, 3]) {
      await visitor.slide("Mass of B", mass);
      await visitor.press("Record this trial");
    }
    await visitor.reload();
    const second = await visitor.newTab();
    await second.slide("Mass of B", 4);
    await second.press("Record this trial");
    await visitor.page.bringToFront();
    await visitor.until(() => visible("tbody tr").length === 3);
    await visitor.choose("Up", "Velocity x of B after impact 1 (m/s)");
    await visitor.choose("Up, as", "1 over it");
    await visitor.press("Fit a line");
    // 1 / vB = ½ + ½ mB.
    assert.match(
      await visitor.page.evaluate(() => visible(".chart")[0].ariaLabel),
      /Slope: 0.5 ± 0; Intercept: 0.5 ± 0/,
    );
    await visitor.reload();
    assert.match(await visitor.page.evaluate(() => visible(".chart")[0].ariaLabel), /Slope: 0.5 ± 0/);
    const masses = async () => rows(await visitor.exported("Export CSV")).map((row) => row[2]);
    await visitor.press("Delete trial 2");
    assert.deepEqual(await masses(), ["0.5", "4"]);
    await second.page.bringToFront();
    await second.until(() => visible("tbody tr").length === 2);
    await second.slide("Mass of B", 2);
    await (await second.control("Record this trial", "button")).click({ count: 2 });
    await visitor.page.bringToFront();
    await visitor.until(() => visible("tbody tr").length === 3);
    await visitor.page.evaluate(() => visible(".notice .buttons button")[0].click());
    assert.deepEqual(await masses(), ["0.5", "3", "4", "2"]);
    await visitor.choose("Language", "Deutsch");
    assert.match(await visitor.text("th"), /^Versuch\nMasse von A/);
  });

  test("pasted data give their restitution, and outlast a mistake and a reload", async (t) => {
    const height = (frame) => {
      let speed = Math.sqrt(2 * 9.81);
      let time = frame / 30 + speed / 9.81;
      for (; time > (2 * speed) / 9.81; speed *= 0.8) time -= (2 * speed) / 9.81;
      return speed * time - 4.905 * time ** 2;
    };
    const lines = Array.from({ length: 45 }, (_, frame) => `${frame / 30}\t0.5\t${height(frame).toFixed(3)}`);
    const visitor = await arrive(t);
    await visitor.openScene("One ball");
    await visitor.press("Measure", "Data");
    await visitor.type(DATA, ["mass A", "t\tx\ty", ...lines].join("\n").replaceAll(".", ","));
    await visitor.press("Show the data");
    await visitor.type(DATA, "t,x\n0,1\n1,far");
    await visitor.press("Show the data");
    assert.equal(await visitor.text(".side .refusal"), 'Line 3: "far" is not a number.');
    await visitor.reload();
    await visitor.press("Fit the restitution");
    assertNear(Number((await visitor.text(".verdict")).match(/e = ([\d.]+) ±/)[1]), 0.8, 1e-3);
    assert.match(await visitor.exported("Export SVG"), /A, measured/);
  });

  test("work that was stored before a scene had sliders is found", async (t) => {
    const [released] = carom("scenes", "two-balls").split("\n[[slider]]");
    const hash = [...released].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0);
    for (const text of [released.replace("0.65", "0.33"), released]) {
      const store = (hash, text) =>
        localStorage.setItem(
          `carom-lab 1 ${location.pathname}# ${hash}`,
          JSON.stringify({ versions: [text] }),
        );
      const visitor = await arrive(t, { prepare: (page) => page.evaluateOnNewDocument(store, hash, text) });
      await visitor.press("Text");
      assert.equal(await visitor.value(TEXT), text === released ? carom("scenes", "two-balls") : text);
    }
  });
});

inBrowsers(["chromium", "firefox"], (open) => {
  test("a figure shows its scene's sliders, unless its controls are none", async (t) => {
    const page = await open(
      t,
      '<carom-scene scene="coupling" paused></carom-scene><carom-scene scene="coupling" controls="none"></carom-scene>',
    );
    await (await page.evaluateHandle(() => inside(".sliders input"))).press("End");
    await page.evaluate(() => scene.nextImpact());
    const [a, b] = (await state(page)).balls;
    const start = JSON.parse(carom("run", "coupling", "--until", "0", "--json")).balls;
    assert.ok(a.mass > start[0].mass);
    assertNear(b.velocity[0], (a.mass * start[0].velocity[0]) / (a.mass + b.mass), 1e-9);
    assert.equal(await page.evaluate(() => inside(".sliders", scenes[1]).checkVisibility()), false);
  });
});
