// What the browser tests share: real browsers, pages opened from file://, and the native binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, describe } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const DIST = join(ROOT, "web/dist");
/** The folder of the scripts under test. `cargo xtask test web` names that of a quick build. */
export const SCRIPTS = process.env.CAROM_SCRIPTS ?? DIST;
/** The folder that has those scripts in `web/dist`, with `index.html` and the npm package's manifest. */
export const PACKAGE = resolve(SCRIPTS, "../..");
export const SCRIPT = join(SCRIPTS, "carom.js");
export const LAB_SCRIPT = join(SCRIPTS, "carom-lab.js");
export const CAROM = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/carom");
export const RENDERERS = ["canvas", "svg"];

export const folder = mkdtempSync(join(tmpdir(), "carom-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
let pages = 0;

export function carom(...words) {
  return execFileSync(CAROM, words, { encoding: "utf8", maxBuffer: 1 << 28 });
}

/** The code blocks in this language on a page of the manual. */
export function examples(page, language) {
  const blocks = readFileSync(join(ROOT, page), "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms);
  return [...blocks].filter((block) => block[1] === language).map((block) => block[2]);
}

export function launch(name) {
  const executablePath = process.env[name.toUpperCase()];
  assert.ok(executablePath, `set ${name.toUpperCase()} to the browser's path, or run \`cargo xtask test\``);
  if (name === "firefox") return puppeteer.launch({ browser: "firefox", executablePath });
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  // A quick build's module is over the 8 MB that Chromium compiles at once. That of `web/dist` must stay under it.
  if (SCRIPTS !== DIST) args.push("--enable-features=WebAssemblyUnlimitedSyncCompilation");
  // Chromium refuses to run as root with its sandbox.
  return puppeteer.launch({
    executablePath,
    headless: executablePath.includes("headless-shell") ? "shell" : true,
    args: process.getuid?.() === 0 ? [...args, "--no-sandbox"] : args,
  });
}

/** Those of `names` that this run tests in: all, unless `CAROM_BROWSER` chooses one. */
export function chosenBrowsers(names) {
  return names.filter((name) => name === (process.env.CAROM_BROWSER ?? name));
}

/** Declares `tests` once for each browser, and gives them a way to open pages. */
export function inBrowsers(names, tests) {
  for (const name of chosenBrowsers(names)) {
    describe(name, { timeout: 600_000 }, () => {
      let browser;
      before(async () => {
        browser = await launch(name);
      });
      after(() => browser?.close());
      tests((test, body, options) => open(browser, test, body, options), name);
    });
  }
}

export function inline(text, attributes = "") {
  return `<carom-scene ${attributes}><script type="application/toml">${text}</script></carom-scene>`;
}

/** Opens a page with `body`, or the one at `address`. An uncaught error in it fails the test, unless `expected`. */
async function open(
  browser,
  test,
  body,
  { viewport, prepare, address, head = "", script = SCRIPT, expected } = {},
) {
  const file = join(folder, `${pages++}.html`);
  writeFileSync(
    file,
    `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title>${head}
     <meta name="viewport" content="width=device-width"><script src="${pathToFileURL(script)}"></script>
     <main><h1>Test</h1>${body}</main>`,
  );
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => expected?.test(error.message) || errors.push(error.message));
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  page.setDefaultTimeout(60_000);
  await page.setViewport({ width: 720, height: 1000, ...viewport });
  await prepare?.(page);
  await page.goto(address ?? pathToFileURL(file).href);
  await page.evaluate(async () => {
    window.scenes = [...document.querySelectorAll("carom-scene")];
    window.scene = scenes[0];
    window.inside = (selector, element = scene) => element.shadowRoot.querySelector(selector);
    window.passFrames = async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    };
    await Promise.all(scenes.map((each) => each.ready));
  });
  assert.deepEqual(errors, []);
  return page;
}

export const state = (page) => page.evaluate(() => scene.state);
export const text = (page, selector) => page.evaluate((selector) => inside(selector).textContent, selector);
export const passFrames = (page, count) => page.evaluate((count) => passFrames(count), count);

/** Clicks the button, checkbox or summary with this label. */
export async function press(page, label) {
  const control = await page.evaluateHandle(
    (label) =>
      [...scene.shadowRoot.querySelectorAll("button, label, summary")].find(
        (each) => each.textContent === label,
      ),
    label,
  );
  await control.click();
}

export function untilText(page, selector, wanted) {
  return page.waitForFunction(
    (selector, wanted) => inside(selector).textContent.includes(wanted),
    {},
    selector,
    wanted,
  );
}

export async function untilRest(page) {
  await page.waitForFunction(() => scene.state.time > 0 && scene.state.at_rest);
  return state(page);
}

/** Where a point of a view 4 m by 3 m is in the window, by the margins that the metre marks take. */
export async function pixel(page, x, y) {
  const box = await page.evaluate(() => inside("canvas, svg").getBoundingClientRect().toJSON());
  const scale = (box.width - 62) / 4;
  return [box.left + 44 + x * scale, box.bottom - 28 - y * scale];
}

export function assertNear(actual, expected, tolerance) {
  const wanted = [expected].flat();
  const isNear = [actual].flat().every((value, index) => Math.abs(value - wanted[index]) <= tolerance);
  assert.equal([actual].flat().length, wanted.length);
  assert.ok(isNear, `${actual} is not within ${tolerance} of ${expected}`);
}
