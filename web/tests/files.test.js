// What `carom render` writes, seen in a browser.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertNear, carom, folder, inBrowsers, passFrames, press, text, untilRest } from "./browser.js";

function rendered(scene, name, ...options) {
  carom("render", scene, "--out", join(folder, name), ...options);
  return pathToFileURL(join(folder, name)).href;
}

/** The share of the inked pixels of two screenshots that plainly differ. */
async function difference(shots) {
  const [a, b] = await Promise.all(
    shots.map(async (shot) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${shot}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, image.width, image.height).data;
    }),
  );
  return (
    a.filter((value, at) => Math.abs(value - b[at]) > 110).length / a.filter((value) => value < 145).length
  );
}

inBrowsers(["chromium", "firefox"], (open) => {
  test("an animated SVG follows the true paths", async (t) => {
    const address = rendered("two-balls", "moving.svg", "--until", "4", "--width", "462");
    const page = await open(t, "", { address });
    for (const time of [0.3, 0.7, 1.234, 3.5]) {
      const shown = await page.evaluate(async (time) => {
        document.documentElement.pauseAnimations();
        document.documentElement.setCurrentTime(time);
        await passFrames(2);
        const centres = [...document.querySelectorAll("g[transform] > g:first-child > circle")].map(
          (circle) =>
            new DOMPoint(circle.cx.baseVal.value, circle.cy.baseVal.value).matrixTransform(circle.getCTM()),
        );
        // A metre is 100 pixels, inside margins of 44 and 14.
        return centres.flatMap(({ x, y }) => [(x - 44) / 100, 3 - (y - 14) / 100]);
      }, time);
      const { balls } = JSON.parse(carom("run", "two-balls", "--json", "--until", String(time)));
      assertNear(
        shown,
        balls.flatMap(({ position }) => position),
        0.005,
      );
    }
  });

  test("a rendered page runs alone, asks the network for nothing, and keeps markup as text", async (t) => {
    const [file, markup] = [join(folder, "markup.toml"), "</script><b>"];
    writeFileSync(file, carom("scenes", "one-ball").replace(/"A"|"One ball"/g, `"${markup}"`));
    const requests = [];
    const prepare = (page) => page.on("request", (request) => requests.push(request.url()));
    const page = await open(t, "", { address: rendered(file, "alone.html"), prepare });
    await press(page, "Release");
    await untilRest(page);
    assert.ok((await text(page, ".readout")).includes(markup));
    assert.equal(await page.$eval("h1", (heading) => heading.textContent), markup);
    assert.deepEqual(
      requests.filter((url) => !/alone\.html$|^(data|blob):/.test(url)),
      [],
    );
  });

  test("Canvas, live SVG and an SVG file show the same picture", async (t) => {
    const layers = "velocities trails forces centre impacts";
    const address = rendered("two-balls", "still.svg", "--at", "0.9", "--show", layers);
    const figure = (renderer) =>
      `<carom-scene style="width: 642px" scene="two-balls" renderer="${renderer}" show="${layers}"></carom-scene>`;
    const shots = [];
    for (const body of [`<img src="${address}" alt="">`, figure("canvas"), figure("svg")]) {
      const page = await open(t, body, { head: "<style>h1 { display: none }</style>" });
      const picture = await page.evaluateHandle(async () => {
        scene?.release();
        await scene?.seek(0.9);
        return scene ? inside("canvas, svg") : document.images[0];
      });
      shots.push(await picture.screenshot({ encoding: "base64" }));
      if (shots.length === 1) continue;
      const share = await page.evaluate(difference, [shots[0], shots.at(-1)]);
      assert.ok(share < 0.02, `${share} of the ink differs`);
    }
  });
});
