// Times the figure and the lab in Chromium, and prints the figures as JSON. `page.py` calls it with the path of a snippet.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launch, PACKAGE, SCRIPT } from "../web/tests/browser.js";

/** A slow mobile link: 1.6 Mbit/s, with 150 ms for a round trip. */
const SLOW_LINK = { download: 200_000, upload: 90_000, latency: 150 };
const WINDOW = { width: 1280, height: 720 };
const COUNTS = [1000, 10_000, 100_000];
/** The built-in scenes that have the most to compute, in their runs or for their results. */
const HEAVY_SCENES = ["pile", "drum", "jamming", "heat-engine", "brazil-nut"];
/** How long each scene is played, in milliseconds. */
const PLAYING_TIME = 3000;

const page = (body) => `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${body}`;
const files = new Map([
  ["/lab", readFileSync(join(PACKAGE, "index.html"))],
  ["/web/dist/carom-lab.js", readFileSync(join(PACKAGE, "web/dist/carom-lab.js"))],
  ["/carom.js", readFileSync(SCRIPT)],
  [
    "/figure",
    page(
      `<main style="max-width: 40rem">${readFileSync(process.argv[2], "utf8")}<p>The text goes on.</p></main>`,
    ),
  ],
  ["/empty", page('<script src="/web/dist/carom-lab.js"></script>')],
]);
for (const [path, content] of files) files.set(path, gzipSync(content));
const server = createServer(({ url }, response) => {
  const type = url.endsWith(".js") ? "text/javascript" : "text/html";
  response
    .writeHead(files.has(url) ? 200 : 404, { "Content-Type": type, "Content-Encoding": "gzip" })
    .end(files.get(url));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await launch("chromium");

/** Opens `path` in a browser that has never been there, and returns what `measure` gives in the page. */
async function inPage(path, { link, viewport = WINDOW }, measure, ...values) {
  const context = await browser.createBrowserContext();
  const tab = await context.newPage();
  await tab.setViewport(viewport);
  if (link) await tab.emulateNetworkConditions(link);
  await tab.goto(`http://127.0.0.1:${server.address().port}${path}`, { timeout: 0 });
  const result = await tab.evaluate(measure, ...values);
  await context.close();
  return result;
}

/** The times of the first picture and of the first live frame, in ms, and how much the page has shifted by then. */
async function loading() {
  let shift = 0;
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) shift += entry.value;
  }).observe({ type: "layout-shift", buffered: true });
  await document.querySelector("carom-lab, carom-scene").ready;
  await new Promise(requestAnimationFrame);
  const frame = performance.now();
  await new Promise((resolve) => setTimeout(resolve, 1000));
  return { picture: performance.getEntriesByName("first-contentful-paint")[0].startTime, frame, shift };
}

/** Starts an element, and then plays it. Returns the frames in a second and the longest wait between two, in ms. */
async function playing(tag, scene, milliseconds) {
  const element = document.createElement(tag);
  if (tag === "carom-lab") element.setAttribute("page", "");
  if (scene.includes("="))
    element.append(
      Object.assign(document.createElement("script"), { type: "application/toml", text: scene }),
    );
  else element.setAttribute("scene", scene);
  document.body.append(element);
  await element.ready;
  element.play();
  const times = [await new Promise(requestAnimationFrame)];
  await new Promise(requestAnimationFrame);
  times[0] = performance.now();
  while (times.at(-1) - times[0] < milliseconds) {
    await new Promise(requestAnimationFrame);
    times.push(performance.now());
  }
  const waits = times.slice(1).map((time, index) => time - times[index]);
  return { rate: (1000 * waits.length) / (times.at(-1) - times[0]), wait: Math.max(...waits) };
}

/** The median time, in ms, that a paused figure takes to be drawn again, or with `key` to take a new value. */
async function costOfCall(scene, key) {
  const figure = Object.assign(document.createElement("carom-scene"), { scene, paused: true, bare: !key });
  document.body.append(figure);
  await figure.ready;
  const context = figure.shadowRoot.querySelector("canvas").getContext("2d");
  const costs = [];
  for (let round = 0; round < 31; round++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    if (key) figure.set(key, 1.1 + round / 10);
    else dispatchEvent(new Event("resize"));
    // Reading a pixel waits until the canvas has been painted.
    if (!key) context.getImageData(0, 0, 1, 1);
    costs.push(performance.now() - start);
  }
  return costs.sort((a, b) => a - b)[15];
}

/** A gas at an area fraction of 0.3, in a box twice as wide as it is high. */
function gas(count) {
  const height = Math.sqrt((count * Math.PI * 0.05 ** 2) / 0.3 / 2);
  const box = `box = { left = 0, right = ${2 * height}, floor = 0, ceiling = ${height} }`;
  return `color_by = "speed"\n${box}\nfill = [{ count = ${count}, radius = 0.05, speed = 1 }]`;
}

const figures = { loading: {}, gases: [], heavy: {} };
for (const name of ["figure", "lab"])
  figures.loading[name] = await inPage(`/${name}`, { link: SLOW_LINK }, loading);
for (const count of COUNTS) {
  const [drawing, figure, lab] = [
    await inPage("/empty", {}, costOfCall, gas(count)),
    await inPage("/empty", {}, playing, "carom-scene", gas(count), PLAYING_TIME),
    await inPage("/empty", {}, playing, "carom-lab", gas(count), PLAYING_TIME),
  ];
  figures.gases.push({ count, drawing, figure, lab });
}
for (const name of HEAVY_SCENES)
  figures.heavy[name] = await inPage("/empty", {}, playing, "carom-lab", name, PLAYING_TIME);
figures.set = await inPage("/empty", {}, costOfCall, "head-on", "A.mass");
console.log(JSON.stringify(figures));
await browser.close();
server.close();
