// The examples of the manual that are pages, served as an author's site would serve them.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { carom, examples, folder, inBrowsers, SCRIPT } from "./browser.js";

const pages = ["docs/embedding.md", "docs/prose.md", "docs/first-steps.md"].flatMap((page) =>
  examples(page, "html"),
);
carom("render", "two-balls", "--out", join(folder, "figure.html"));
const site = new Map([
  ["/carom.js", readFileSync(SCRIPT)],
  ["/mine.toml", carom("scenes", "cradle")],
  ["/figure.html", readFileSync(join(folder, "figure.html"))],
  ...pages.map((page, index) => [`/${index}`, `<!doctype html><meta charset="utf-8">${page}`]),
]);
const server = createServer(({ url }, response) => response.end(site.get(url))).listen(0, "127.0.0.1");
await once(server, "listening");
server.unref();

inBrowsers(["chromium"], (open) => {
  for (const index of pages.keys()) {
    test(`example ${index + 1} starts all its figures, with their styles`, async (t) => {
      const page = await open(t, "", { address: `http://127.0.0.1:${server.address().port}/${index}` });
      const frame = page.frames().at(-1);
      const borders = await frame.$$eval("carom-scene", async (figures) => {
        await Promise.all(figures.map((figure) => figure.ready));
        return figures.map(
          ({ shadowRoot }) => getComputedStyle(shadowRoot.querySelector(".screen")).borderWidth,
        );
      });
      assert.deepEqual(new Set(borders), new Set(["1px"]));
    });
  }
});
