// Every member of the figure's interface, from plain HTML, and from bundled React and Vue pages.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import {
  assertNear,
  carom,
  folder,
  inBrowsers,
  inline,
  PACKAGE,
  passFrames,
  ROOT,
  SCRIPT,
} from "./browser.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const PROSE = `<p>A ball of <carom-slider id="mass" for="fig" key="A.mass" range="0.1 5" step="0.1">1 kg</carom-slider> sends B off at
  <carom-value id="sent" for="fig" of="B.speed" when="after 1">…</carom-value>.</p>
  <carom-scene id="fig" scene="head-on" bare paused></carom-scene>`;
const DROP = "gravity = [0, -10]\nrestitution = 0\nbox.floor = 0\nview = [[0, 0], [4, 3]]\n";
const drop = (mass) => `${DROP}ball = [{ name = "A", position = [2, 0.3], radius = 0.2, mass = ${mass} }]`;

const shown = (page, id) => page.$eval(`#${id}`, (it) => it.shadowRoot.textContent.replaceAll("\u00a0", " "));
const middleOf = (page, id) =>
  page.$eval(`#${id}`, (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
  });
/** Where a point of the figure's scene is in the window. */
const inWindow = (page, point) =>
  page.evaluate((point) => {
    const [{ left, top }, [x, y]] = [scene.getBoundingClientRect(), scene.toPixels(point)];
    return [left + x, top + y];
  }, point);

async function assertAccessible(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => [id, nodes[0].html]),
    [],
  );
}

/** Bundles a page's source with the package as npm would install it, and returns the script's path. */
function bundled(name, source) {
  const project = join(folder, name);
  mkdirSync(join(project, "node_modules"), { recursive: true });
  symlinkSync(PACKAGE, join(project, "node_modules/carom"));
  writeFileSync(join(project, "main.jsx"), source);
  const outfile = join(project, "bundle.js");
  const define = { "process.env.NODE_ENV": '"development"', __VUE_OPTIONS_API__: "true" };
  const nodePaths = [join(ROOT, "web/node_modules")];
  buildSync({
    entryPoints: [join(project, "main.jsx")],
    bundle: true,
    jsx: "automatic",
    outfile,
    nodePaths,
    define,
  });
  return outfile;
}

const REACT_PAGE = `
  import "carom/react";
  import { World } from "carom";
  import { StrictMode, useState } from "react";
  import { createRoot } from "react-dom/client";

  function Page() {
    const [mass, setMass] = useState(1);
    const [isPaused, setPaused] = useState(true);
    const [heard, setHeard] = useState([]);
    const hear = ({ type }) => setHeard((all) => (all.includes(type) ? all : [...all, type]));
    Object.assign(window, { setMass, setPaused, heard, World });
    const ball = [
      { name: "A", position: [1, 1.5], velocity: [2, 0], radius: 0.5, mass },
      { name: "B", position: [2.5, 1.5], radius: 0.5 },
    ];
    const scene = { view: [[0, 0], [6, 3]], table_resistance: 0.001, follow: "B", throwable: true, ball,
      label: [{ ball: "A", text: "{A.mass}" }], result: [{ of: "A.mass" }] };
    return <>
      <carom-slider id="other" for="fig" of="B.mass" range="1 5" step={1} />
      <carom-value id="sent" for="fig" of="B.speed" when="after 1" digits={2} />
      <carom-scene id="fig" scene={scene} bare paused={isPaused} controls="results" lang="de" renderer="svg"
        onframe={hear} onplay={hear} onpause={hear} onchange={hear} onrest={hear} onimpact={hear} />
      <carom-scene id="inline" paused><script type="application/toml">{\`ball = [{ position = [0, 0], radius = 1, mass = \${mass} }]\`}</script></carom-scene>
    </>;
  }
  addEventListener("DOMContentLoaded", () => createRoot(document.getElementById("app")).render(<StrictMode><Page /></StrictMode>));`;

const VUE_PAGE = `
  import "carom/elements";
  import { createApp, ref } from "vue/dist/vue.esm-bundler.js";

  window.sceneName = ref("head-on");
  const app = createApp({
    setup: () => ({ name: window.sceneName, note: ({ detail }) => (window.changed = detail) }),
    template: \`<carom-slider id="mass" for="fig" of="A.mass" /> <carom-scene id="fig" :scene="name" bare paused @change="note" />\`,
  });
  app.config.compilerOptions.isCustomElement = (tag) => tag.startsWith("carom-");
  addEventListener("DOMContentLoaded", () => app.mount("#app"));`;

/** Counts the WebAssembly modules that a page starts. */
const countEngines = (page) =>
  page.evaluateOnNewDocument(() => {
    window.engines = 0;
    const counting = (kind) => (target, first, second) => {
      engines++;
      return kind === "apply" ? Reflect.apply(target, first, second) : Reflect.construct(target, first);
    };
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct: counting("construct") });
    for (const name of ["instantiate", "instantiateStreaming"])
      WebAssembly[name] = new Proxy(WebAssembly[name], { apply: counting("apply") });
  });

test("the elements can be imported on a server, where they do nothing", async () => {
  await import(pathToFileURL(join(PACKAGE, "web/dist/elements.js")));
  assert.equal(globalThis.customElements, undefined);
});

inBrowsers(["chromium", "firefox"], (open, browserName) => {
  test("a number in a sentence is typed, stepped and dragged, and another follows it", async (test) => {
    const page = await open(test, PROSE);
    assert.deepEqual([await shown(page, "mass"), await shown(page, "sent")], ["1 kg", "1 m/s"]);
    assert.equal(await page.evaluate(() => scene.offsetHeight - inside(".screen").offsetHeight), 0);
    await page.mouse.click(...(await middleOf(page, "mass")));
    await page.keyboard.type("3000 g\n");
    assert.deepEqual([await shown(page, "mass"), await shown(page, "sent")], ["3 kg", "1.5 m/s"]);
    await page.keyboard.press("PageUp");
    assert.equal(await shown(page, "sent"), "1.6 m/s");
    await page.keyboard.type("00\n");
    assert.match(await page.evaluate(() => inside("input", mass).validationMessage), /from 0.1 to 5/);
    await page.keyboard.press("Escape");
    // The whole range of 4.9 kg takes 240 pixels.
    const [x, y] = await middleOf(page, "mass");
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 49, y, { steps: 3 });
    await page.mouse.up();
    assert.deepEqual(
      [await page.evaluate(() => scene.get("A.mass")), await shown(page, "sent")],
      [3, "1.5 m/s"],
    );
    await assertAccessible(page);
  });

  test("a mistake in a slider or a value is shown in its place, as text", async (test) => {
    const page = await open(
      test,
      `<carom-value id="a" for="nobody" of="time"></carom-value> <carom-value id="b" for="fig" of="<i>x</i>"></carom-value>
       <carom-slider id="c" for="fig" key="A.mas" range="1 2"></carom-slider> <carom-slider id="d" for="fig" key="A.radius"></carom-slider>
       ${PROSE}`,
    );
    for (const [id, cause] of Object.entries({
      a: /"nobody"/,
      b: /"<i>x<\/i>"/,
      c: /did you mean `mass`/,
      d: /needs a range/,
    }))
      assert.match(await shown(page, id), cause);
  });

  test("set, get and read answer at once, and the events tell what has happened", async (test) => {
    const page = await open(test, inline(drop(1), 'id="fig" paused'));
    const seen = await page.evaluate(async () => {
      const events = [];
      for (const type of ["play", "pause", "rest", "change"])
        scene.addEventListener(type, ({ detail }) => events.push([type, detail.key ?? ""].join(" ").trim()));
      scene.set("A.mass", 3);
      scene.set("A.mass", 3);
      const first = [
        scene.get("A.mass"),
        scene.state.energy.final,
        scene.read("A.velocity", "before 1"),
        scene.read("A.angle"),
      ];
      const refusals = [
        () => scene.set("A.mass", -1),
        () => scene.get("A.mas"),
        () => scene.read("A.speed", "soon"),
      ];
      const errors = refusals.map((call) => {
        try {
          return call();
        } catch (error) {
          return error.name;
        }
      });
      scene.play();
      await new Promise((resolve) => scene.addEventListener("rest", resolve));
      scene.pause();
      const time = scene.state.time;
      scene.set("gravity", [0, -5]);
      return {
        events,
        first,
        errors,
        goesOn: scene.state.time >= time,
        later: scene.read("time", "before 1"),
      };
    });
    assert.deepEqual(seen.events, ["change A.mass", "play", "rest", "pause", "change gravity"]);
    assertNear(seen.first.slice(0, 3).flat(), [3, 3 * 10 * 0.1, 0, -Math.SQRT2], 1e-9);
    assert.deepEqual([seen.first[3], seen.errors, seen.goesOn], [null, Array(3).fill("RangeError"), true]);
    assertNear(seen.later, Math.sqrt(0.2 / 5), 1e-9);
  });

  test("a new scene replaces the old at once, by the property or by the inline script", async (test) => {
    const page = await open(test, inline(drop(1), "paused"));
    const masses = await page.evaluate(async (texts) => {
      const masses = [];
      const note = () => masses.push(scene.state.balls[0].mass);
      scene.querySelector("script").textContent = texts[0];
      note();
      scene.querySelector("script").firstChild.data = texts[1];
      await passFrames(1);
      masses.push(inside(".readout").textContent.includes("3 J"));
      for (const value of ["recoil", texts[2], { ball: [{ position: [0, 0], radius: 1, mass: 5 }] }, null]) {
        scene.scene = value;
        note();
      }
      scene.scene = "no-such-scene";
      return [...masses, await scene.ready, inside(".problem").textContent.includes("no-such-scene")];
    }, [2, 3, 4].map(drop));
    assert.deepEqual(masses, [2, true, 40, 4, 5, 3, false, true]);
  });

  test("toPixels gives where a ball is drawn, at any size and scale, and frame tells of a new size", async (test) => {
    const page = await open(
      test,
      inline(drop(1), 'renderer="svg" paused style="padding: 13px; --carom-scale: 1.5"'),
    );
    for (const width of [500, 320]) {
      await page.evaluate(async (width) => {
        const drawn = new Promise((resolve) => scene.addEventListener("frame", resolve));
        scene.style.width = `${width}px`;
        await drawn;
      }, width);
      const drawn = await page.evaluate(() => {
        const boxes = [...scene.shadowRoot.querySelectorAll("path")].filter((it) =>
          it.getAttribute("d").includes("a"),
        );
        const { left, top, width, height } = boxes[0].getBoundingClientRect();
        return [left + width / 2, top + height / 2];
      });
      assertNear(await inWindow(page, [2, 0.3]), drawn, 0.6);
      assertNear(await page.evaluate(() => scene.toMetres(scene.toPixels([1, 2]))), [1, 2], 1e-9);
    }
  });

  test("each figure has its own language, and shows its results when asked", async (test) => {
    const page = await open(
      test,
      `<carom-scene scene="head-on" lang="de" controls="results" paused></carom-scene>
       <div lang="es-MX"><carom-scene scene="head-on" paused></carom-scene></div>`,
    );
    await page.evaluate(() => scene.set("A.mass", 3));
    const texts = await page.evaluate(() => scenes.map((each) => inside(".frame", each).textContent));
    assert.match(texts[0], /0,5 m\/s.*1,5 m\/s.*Start/);
    assert.match(texts[1], /Iniciar/);
    assert.equal(await page.evaluate(() => inside(".results", scenes[1]).hidden), true);
    await assertAccessible(page);
  });

  test("a ball is thrown only where the scene allows it, by pointer or by keys", async (test) => {
    const free =
      'view = [[0, 0], [4, 3]]\nfollow = "A"\nball = [{ name = "A", position = [1, 1], radius = 0.2 }]';
    const page = await open(test, inline(free, "bare"));
    // Events that are made in the page are as quick as a hand, however busy the machine is.
    const fling = async () => {
      const [x, y] = await inWindow(page, [1, 1]);
      await page.mouse.move(x, y);
      await page.evaluate(() =>
        inside(".screen").addEventListener("pointerdown", (it) => (window.id = it.pointerId)),
      );
      await page.mouse.down();
      const [right] = await inWindow(page, [2, 1]);
      return page.evaluate(
        (x, y, metre) => {
          for (const [type, step] of [
            ["pointermove", 0],
            ["pointermove", 1],
            ["pointermove", 2],
            ["pointerup", 2],
          ]) {
            const event = new PointerEvent(type, {
              pointerId: id,
              clientX: x + 0.1 * metre * step,
              clientY: y,
            });
            inside(".screen").dispatchEvent(
              Object.defineProperty(event, "timeStamp", { value: 1000 + 20 * step }),
            );
          }
          return scene.read("A.velocity");
        },
        x,
        y,
        right - x,
      );
    };
    assert.deepEqual(await fling(), [0, 0]);
    await page.mouse.up();
    await page.evaluate((text) => (scene.scene = text), `throwable = true\n${free}`);
    assertNear(await fling(), [5, 0], 0.2);
    await page.mouse.up();
    await page.evaluate(() => scene.seek(100));
    const [x] = await page.evaluate(() => scene.toPixels(scene.read("A.position")));
    assert.ok(x > 0 && x < 704, `the followed ball is at ${x}`);

    await page.evaluate(() => inside(".screen").focus());
    for (const key of ["r", "a", "ArrowLeft", "ArrowLeft", "ArrowUp", " "]) await page.keyboard.press(key);
    assertNear(await page.evaluate(() => [scene.read("A.speed"), scene.read("A.angle")]), [2.1, 2], 1e-9);
  });

  test("the script's World shares the figures' engine, and draws itself", async (test) => {
    const page = await open(test, PROSE, { prepare: countEngines });
    const [svg, engines] = await page.evaluate(async () => {
      const { World } = await Carom.load();
      return [new World("head-on").svg({ show: "masses", width: 400 }), window.engines];
    });
    carom("render", "head-on", "--show", "masses", "--width", "400", "--out", join(folder, "drawn.svg"));
    assert.deepEqual([svg, engines], [readFileSync(join(folder, "drawn.svg"), "utf8"), 1]);
  });

  test("a React page drives the figure by props, with one engine for it and for World", async (test) => {
    const script = bundled(`react-${browserName}`, REACT_PAGE);
    const page = await open(test, '<div id="app"></div>', { script, prepare: countEngines });
    await page.waitForFunction(() => window.fig?.state && window.inline?.state);
    assert.equal(await shown(page, "sent"), "2 m/s");
    await page.evaluate(() => setMass(3));
    await page.waitForFunction(() => fig.get("A.mass") === 3 && inline.state.balls[0].mass === 3);
    assert.equal(await shown(page, "sent"), "3 m/s");
    assert.match(await page.evaluate(() => inside("svg", fig).textContent), /3\skg/);
    assert.match(await page.evaluate(() => inside(".results", fig).textContent), /Masse von A3 kg/);
    await page.evaluate(() => inside("input", other).focus());
    await page.keyboard.press("ArrowUp");
    await page.evaluate(() => setPaused(false));
    await page.waitForFunction(() => heard.includes("impact"));
    await page.evaluate(() => setPaused(true));
    await page.waitForFunction(() => fig.paused);
    await page.evaluate(() => fig.seek(1e4));
    await page.waitForFunction(() => heard.length === 6);
    // The page has rendered many times since, and the reader's value has stayed.
    const [mass, speed, back] = await page.evaluate(() => {
      const mass = fig.get("B.mass");
      fig.set("table_resistance", 0);
      return [mass, fig.read("B.speed", "after 1"), fig.toMetres(fig.toPixels(fig.read("B.position")))[1]];
    });
    assertNear([mass, speed, back], [2, (2 * 3 * 2) / 5, 1.5], 1e-9);
    assert.deepEqual(await page.evaluate(() => [new World("pi").ballCount, engines]), [2, 1]);
  });

  test("a Vue page binds the scene, and hears of a change", async (test) => {
    const page = await open(test, '<div id="app"></div>', {
      script: bundled(`vue-${browserName}`, VUE_PAGE),
    });
    await page.waitForFunction(() => window.fig?.state && inside("input", mass));
    await page.evaluate(() => inside("input", mass).focus());
    await page.keyboard.press("ArrowUp");
    assert.deepEqual(await page.evaluate(() => [changed, fig.paused, fig.bare]), [
      { key: "A.mass", value: 1.1 },
      true,
      true,
    ]);
    await page.evaluate(() => (sceneName.value = "recoil"));
    await page.waitForFunction(() => inside("input", mass).value === "40");
  });

  test("the figure takes the place of a snippet's picture, and nothing below it moves", async (test) => {
    for (const [name, width] of [
      ["two-balls", 720],
      ["head-on", 360],
      ["piston", 1200],
      ["atwood", 500],
    ]) {
      const file = join(folder, "snippet.html");
      carom("render", name, "--out", join(folder, "alone.html"), "--snippet", file);
      const snippet = readFileSync(file, "utf8").replace(/^<script.*\n/, "");
      const page = await open(test, `${snippet}<p id="below">More</p>`, {
        script: join(folder, "none.js"),
        viewport: { width },
      });
      const before = await page.evaluate(() => [below.offsetTop, document.querySelector("svg").clientWidth]);
      assert.equal(before[1], await page.evaluate(() => document.body.clientWidth));
      await page.addScriptTag({ url: pathToFileURL(SCRIPT).href });
      await page.evaluate(async () => (await scene.ready) && scene.pause());
      await passFrames(page, 3);
      assert.equal(await page.evaluate(() => below.offsetTop), before[0], name);
      assert.ok(await page.evaluate(() => inside("canvas").clientHeight > 100));
    }
  });

  test("the chapter's numbers are those of its formulas", async (test) => {
    const page = await open(test, "", { address: pathToFileURL(join(PACKAGE, "docs/chapter.html")).href });
    const values = (id) =>
      page.$$eval(`carom-value[for=${id}]`, (all) => all.map((it) => it.shadowRoot.textContent));
    // A touches B with its centre 0.18 m to the side of B's, and 0.4 m from it.
    const height = 0.2 + Math.sqrt(0.4 ** 2 - 0.18 ** 2);
    assert.equal((await values("drop"))[0], `${Math.sqrt(2 * 9.81 * (2.2 - height)).toFixed(2)} m/s`);
    assert.equal(
      await page.$eval("#lean", (it) => it.value),
      `${((Math.asin(0.45) * 180) / Math.PI).toFixed(1)}°`,
    );
    await page.evaluate(() => line.set("restitution", 0.5));
    assert.deepEqual(await values("line"), ["1.5 kg m/s", "1.5 kg m/s", "1.125 m/s", "0.375 m/s", "62.5 %"]);
    assert.deepEqual(
      [...(await values("glance")), await page.$eval("#fork", (it) => it.value)],
      ["−30°", "60°", "90.0°"],
    );
    await assertAccessible(page);
  });
});
