// What someone who puts figures in a page relies on.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inBrowsers, inline, passFrames, press, RENDERERS, state, text, untilText } from "./browser.js";

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");
const GAS = '<carom-scene scene="gas"></carom-scene>';
const DARK = "<style>:root { color: #eee; background: #14171c }</style>";

/** How many frames the figures ask for while ten go by. */
function framesAskedFor(page) {
  return page.evaluate(async () => {
    await passFrames(5);
    const request = requestAnimationFrame;
    let count = 0;
    window.requestAnimationFrame = (callback) => {
      count++;
      return request(callback);
    };
    for (let frame = 0; frame < 10; frame++) await new Promise(request);
    window.requestAnimationFrame = request;
    return count;
  });
}

inBrowsers(["chromium", "firefox"], (open, browser) => {
  for (const [renderer, head] of RENDERERS.flatMap((name) => [
    [name, ""],
    [name, DARK],
  ])) {
    test(`${renderer}, ${head ? "dark" : "light"}: axe-core finds nothing`, async (t) => {
      const figure = `<carom-scene scene="two-balls" renderer="${renderer}"></carom-scene>`;
      const page = await open(t, `${figure}<carom-scene scene="none"></carom-scene>`, { head });
      for (const label of ["Options and keys", "Next impact", "Explain"]) await press(page, label);
      await untilText(page, ".explanation", "Step 1");
      await page.evaluate(AXE);
      const found = await page.evaluate(async () => JSON.stringify((await axe.run()).violations));
      assert.deepEqual(JSON.parse(found), []);
    });
  }

  test("figures are independent, and cost nothing off screen or at rest", async (t) => {
    const still = '<carom-scene scene="two-balls"></carom-scene>';
    const page = await open(t, `${still}<p style="height: 200vh"></p>${GAS}`);
    assert.equal(await framesAskedFor(page), 0);
    await page.evaluate(() => scenes[1].scrollIntoView());
    await page.waitForFunction(() => scenes[1].state.time > 0);
    assert.ok((await framesAskedFor(page)) > 0);
    assert.equal((await state(page)).time, 0);
    await page.evaluate(() => scenes[1].remove());
    assert.equal(await framesAskedFor(page), 0);
  });

  test("a figure follows its page into the dark, and takes a theme", async (t) => {
    const page = await open(t, '<carom-scene scene="two-balls" renderer="svg"></carom-scene>');
    const untilStroke = (color) => page.waitForFunction((color) => inside(`[stroke="${color}"]`), {}, color);
    await untilStroke("rgb(61, 71, 87)");
    await page.evaluate(() => document.body.style.setProperty("color", "white"));
    await untilStroke("rgb(182, 191, 205)");
    await page.evaluate(() => scene.style.setProperty("--carom-wall", "teal"));
    await untilStroke("rgb(0, 128, 128)");
  });

  test("colours that were not set contrast with those that were", async (t) => {
    const figure = (style) => `<carom-scene scene="two-balls" style="${style}"></carom-scene>`;
    for (const [head, styles] of [
      [DARK, ["--carom-paper: ivory", "--carom-text: black"]],
      ["", ["--carom-paper: #123", "--carom-text: white", "--carom-component: gold"]],
    ]) {
      const page = await open(t, styles.map(figure).join(""), { head });
      await page.evaluate(AXE);
      const results = await page.evaluate(async () =>
        JSON.stringify(await axe.run({ runOnly: "color-contrast" })),
      );
      assert.deepEqual(JSON.parse(results).violations, []);
      assert.ok(JSON.parse(results).passes[0].nodes.length > 20);
    }
  });

  test("a figure that was hidden while its page went dark is dark when it is shown", async (t) => {
    const page = await open(
      t,
      '<div id="tab"><carom-scene scene="two-balls" renderer="svg"></carom-scene></div>',
    );
    await page.evaluate(async () => {
      for (const change of [
        () => (tab.hidden = true),
        () => (document.body.style.color = "white"),
        () => (tab.hidden = false),
      ]) {
        await passFrames(3);
        change();
      }
    });
    await page.waitForFunction(() => inside('[stroke="rgb(182, 191, 205)"]'));
  });

  test("a figure as wide as a laptop's window fits in it, with its buttons and numbers", async (t) => {
    const [head, viewport] = ["<style>h1 { display: none }</style>", { width: 1280, height: 800 }];
    const page = await open(t, '<carom-scene scene="two-balls"></carom-scene>', { head, viewport });
    const { bottom } = await page.evaluate(() => scene.getBoundingClientRect().toJSON());
    assert.ok(bottom > 600 && bottom <= 800, `${bottom}`);
  });

  test("a scene that cannot be shown says why, above its fallback", async (t) => {
    const bad = inline("[[ball]]\nposition = [0, 0]\nradius = 1\ncolor = 'red\" onload=\"x'");
    const page = await open(t, `${bad}<carom-scene scene="two-bals"><p id="instead">Text</p></carom-scene>`);
    assert.match(await text(page, "[role=alert]"), /line 4: .*color/);
    assert.match(await page.evaluate(() => inside("[role=alert]", scenes[1]).textContent), /two-balls/);
    assert.ok(await page.evaluate(() => instead.checkVisibility()));
  });

  test("a policy that forbids WebAssembly shows the fallback, and what to allow", async (t) => {
    const head = `<meta http-equiv="Content-Security-Policy" content="script-src file: 'unsafe-inline'">`;
    // Firefox reports the refusal as an error of the page.
    const options = { head, expected: /WebAssembly.*(CSP|script-src)/ };
    const page = await open(t, '<carom-scene scene="gas"><p id="instead">Text</p></carom-scene>', options);
    assert.match(await text(page, "[role=alert]"), /wasm-unsafe-eval/);
    assert.ok(await page.evaluate(() => instead.checkVisibility()));
  });

  test("a scene too heavy for one tick plays slower, and its buttons still work", async (t) => {
    const box = "box = { left = 0, right = 1, floor = 0, ceiling = 1 }";
    const page = await open(t, inline(`${box}\n[[fill]]\ncount = 50\nradius = 0.03\nspeed = 1e9`));
    await page.waitForFunction(() => scene.state.impacts.pair > 0);
    await press(page, "Pause");
    const { time } = await state(page);
    await passFrames(page, 3);
    assert.ok(time < 1 / 120);
    assert.equal((await state(page)).time, time);
  });

  // Puppeteer can emulate a preference, and reach into the heap, only in Chromium.
  if (browser !== "chromium") return;

  test("under reduced motion a figure waits for Play", async (t) => {
    const prepare = (page) =>
      page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
    const page = await open(t, GAS, { prepare });
    assert.equal(await framesAskedFor(page), 0);
    await press(page, "Play");
    await page.waitForFunction(() => scene.state.time > 0);
  });

  test("removed figures give their memory back", async (t) => {
    const page = await open(t, inline("[[fill]]\ncount = 2000\nradius = 0.01\nregion = [[0, 0], [4, 3]]"));
    const memories = await page.queryObjects(await page.evaluateHandle(() => WebAssembly.Memory.prototype));
    const bytesAfter = async (count) => {
      await page.evaluate(async (count) => {
        for (let round = 0; round < count; round++) {
          const copy = document.body.appendChild(scene.cloneNode(true));
          await copy.ready;
          copy.remove();
        }
      }, count);
      return memories.evaluate((list) => list.reduce((sum, memory) => sum + memory.buffer.byteLength, 0));
    };
    const settled = await bytesAfter(5);
    // Each figure takes about a megabyte.
    assert.ok((await bytesAfter(20)) - settled < 1e6);
  });
});
