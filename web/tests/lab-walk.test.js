// A seeded random walk over the lab's controls, with typos, reloads, links and two tabs.
// `CAROM_SEEDS=0..40` walks for longer.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { assertNear, CAROM } from "./browser.js";
import { scratch, TEXT, withVisitors } from "./lab.js";

const [FIRST, END] = (process.env.CAROM_SEEDS ?? "0..1").split("..").map(Number);
const STEPS = 50;
/** A walk that takes more milliseconds than this has hung. */
const LONGEST_WALK = 600_000;
/** Each has a view of 4 m by 3 m. */
const SCENES = ["Two balls", "A glancing blow", "An empty room"];
const QUANTITIES = ["Velocity y (m/s)", "Angular momentum (kg m²/s)", "Tension (N)"];

class Walk {
  /** Something found only in that piece of typing, for each one. */
  typed = [];
  links = [];
  log = [];

  constructor(seed, tab, stranger) {
    Object.assign(this, { seed: seed * 7919 + 1, tabs: [tab], tab, stranger });
  }

  /** From 0 to 1, by the Park–Miller generator. */
  random() {
    for (const _ of [0, 1]) this.seed = (this.seed * 48271) % 2147483647;
    return this.seed / 2147483647;
  }

  pick(choices) {
    return choices[Math.floor(this.random() * choices.length)];
  }

  point() {
    return [0.3 + 3.4 * this.random(), 0.3 + 2.4 * this.random()];
  }

  token() {
    this.typed.push(`word${this.log.length}x`);
    return this.typed.at(-1);
  }

  has(selector, tab = this.tab) {
    return tab.page.evaluate((selector) => visible(selector).length > 0, selector);
  }

  /** Opens a panel, past any explanation or notice that is in the way. */
  async open(panel, tab = this.tab) {
    await tab.page.evaluate((panel) => {
      for (const button of visible(".notice > button, .explanation button:last-child")) button.click();
      visible(".tabs button[aria-expanded=false]")
        .find((tab) => tab.textContent === panel)
        ?.click();
    }, panel);
  }

  async pause() {
    await this.tab.page.evaluate(() => lab.pause() ?? lab.ready);
  }

  async dragBall() {
    await this.pause();
    await this.tab.press("Show the whole scene");
    const ball = this.pick((await this.tab.state()).balls);
    const to = this.point();
    if (!ball || ball.position[1] > 2.9) return;
    await this.tab.drag(await this.tab.pixel(ball.position), await this.tab.pixel(to));
  }

  /** Selects a ball under Build, and returns it, unless there is none or the text has a mistake. */
  async selectBall() {
    await this.open("Build");
    if ((await this.has(".mistake")) && this.random() < 0.6)
      await this.tab.press("Go back to the last valid text");
    const ball = this.pick((await this.tab.state()).balls);
    if (!ball || (await this.has(".mistake"))) return undefined;
    await this.tab.choose("Selected", `Ball ${ball.name}`);
    return ball;
  }

  async addToText(line) {
    await this.open("Text");
    await this.tab.type(TEXT, `${await this.tab.value(TEXT)}\n${line}`);
  }

  moves = {
    comment: () => this.addToText(`# ${this.token()}`),
    typo: () => this.addToText(`${this.token()} = 1`),
    slide: async () => {
      const slider = await this.tab.page.evaluateHandle(() => visible(".sliders input")[0]);
      await slider.asElement()?.press(this.pick(["ArrowLeft", "ArrowRight"]));
    },
    typeOver: async () => {
      await this.open("Text");
      await this.tab.type(TEXT, (await this.tab.value(TEXT)).replace(/^(# )?word.*$/gm, ""));
    },
    mass: async () => {
      if (!(await this.selectBall())) return;
      const mass = `2.${this.log.length}1`;
      this.typed.push(`mass = ${mass}`);
      await this.tab.typeOnly("Mass (kg)", mass);
      await (this.random() < 0.5 ? this.tab.reload() : this.tab.page.keyboard.press("Enter"));
    },
    refusedValue: async () => {
      if (await this.selectBall())
        await this.tab.type(this.pick(["Radius (m)", "Position x (m)"]), this.pick(["1,125", "90", "x"]));
    },
    radius: async () => {
      if (await this.selectBall()) await this.tab.type("Radius (m)", this.pick(["0.15", "1/4"]));
    },
    tool: async () => {
      await this.selectBall();
      await this.tab.press(
        this.pick(["Ball", "Ball", "Ramp", "Peg", "Ring", "Delete", "Keep balls on a line"]),
      );
    },
    join: async () => {
      await this.selectBall();
      await this.tab.press(this.pick(["String", "Rod", "Burst"]));
    },
    tie: async () => {
      const ball = await this.selectBall();
      if (!ball || ball.position[1] > 2.6) return;
      await this.tab.press("Show the whole scene");
      const to = this.pick([this.point(), this.pick((await this.tab.state()).balls).position]);
      await this.tab.drag(await this.tab.looseEnd(ball.position, ball.radius), await this.tab.pixel(to));
    },
    editJoint: async () => {
      await this.selectBall();
      const parts = await this.tab.page.evaluate(() =>
        [...visible("[aria-label=Selected]")[0]].map((each) => each.text),
      );
      const part = this.pick(parts.filter((name) => /^(String|Rod|Burst)/.test(name)));
      if (!part) return;
      await this.tab.choose("Selected", part);
      const isBurst = part.startsWith("Burst");
      if (this.random() < 0.7) {
        const label = isBurst ? this.pick(["Goes off at (s)", "Energy (J)"]) : "Length (m)";
        await this.tab.type(label, this.pick(["0.5", "5/4", "-1", "90", ""]));
      } else {
        const other = isBurst ? "Delete" : `Make it a ${part.startsWith("Rod") ? "string" : "rod"}`;
        await this.tab.press(this.pick(["Delete", other]));
      }
    },
    sticky: async () => {
      if (await this.selectBall())
        await this.tab.press(this.pick(["Sticks to other balls", "Balls stick together"]));
    },
    rename: async () => {
      if (!(await this.selectBall())) return;
      if (await this.has(".section:has([aria-label=Selected]) details:not([open])"))
        await this.tab.press("More");
      await this.tab.type("Name", this.pick(["", "A", `N${this.log.length}`]));
    },
    dragInBuild: () => this.open("Build").then(() => this.dragBall()),
    dragInRun: () => this.open("Measure").then(() => this.dragBall()),
    history: async () => {
      if (await this.has("button[aria-label=Undo]"))
        await this.tab.press(this.pick(["Undo", "Undo", "Redo"]));
    },
    transport: async () => {
      await this.open("Measure");
      await this.tab.press(this.pick(["Next impact", "Next impact", "Previous impact", "Explain", "Reset"]));
    },
    play: () => this.tab.page.evaluate(() => lab.play()),
    goTo: () => this.tab.goTo(this.pick([0, 0.25, 1, 1.5, 2.345, 6])),
    language: async () => {
      await this.tab.choose("Language", "Deutsch");
      await this.tab.choose("Sprache", "English");
    },
    gallery: async () => {
      await this.open("Scenes");
      await this.tab.press(this.pick(SCENES));
    },
    recent: async () => {
      await this.open("Scenes");
      await this.tab.page.evaluate((share) => {
        const recent = visible(".recent button");
        recent[Math.floor(share * recent.length)]?.click();
      }, this.random());
    },
    link: async () => {
      await this.open("Share");
      this.links.push(await this.tab.value("Link"));
      await this.tab.page.evaluate((link) => {
        location.href = link;
        return new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
      }, this.pick(this.links));
    },
    reload: () => this.tab.reload(),
    otherTab: async () => {
      const other =
        this.tabs.find((tab) => tab !== this.tab) ??
        (await this.tab.newTab(this.pick([undefined, ...this.links])));
      this.tabs = [other, this.tab];
      if (this.random() < 0.3) await this.tabs.pop().closeTab();
      this.tab = other;
      await other.page.bringToFront();
    },
    checkViews: () => this.checkViews(),
    checkRun: () => this.checkRun(),
  };

  /** Fields, text and picture agree. The command line says what the text means. */
  async checkViews() {
    const { tab } = this;
    for (const panel of ["Share", "Text"]) await this.open(panel);
    const file = scratch("walk.toml", await tab.value(TEXT));
    const run = () =>
      JSON.parse(execFileSync(CAROM, ["run", file, "--json", "--until", "0"], { stdio: "pipe" }));
    if (await tab.text(".side .problem")) return assert.throws(run);
    await this.open("Build");
    await tab.press("Show the whole scene");
    const shape = ({ name, mass, radius, position }) => ({ name, mass, radius, position });
    const balls = run().balls.map(shape);
    assert.deepEqual((await tab.state()).balls.map(shape), balls);
    await tab.choose("Selected", "Nothing selected");
    for (const { name, mass, radius, position } of balls) {
      await tab.choose("Selected", `Ball ${name}`);
      const fields = [];
      for (const label of ["Mass (kg)", "Radius (m)", "Position x (m)", "Position y (m)"])
        fields.push(Number(await tab.value(label)));
      assertNear(fields, [mass, radius, ...position], 1e-9);
      const isPainted = ([x, y]) => {
        const [canvas] = visible(".screen canvas");
        const { left, top } = canvas.getBoundingClientRect();
        const { data } = canvas.getContext("2d").getImageData(x - left - 4, y - top - 4, 8, 8);
        return data.every((value, at) => at % 4 !== 3 || value === 255);
      };
      if (position[1] < 2.9)
        assert.ok(await tab.page.evaluate(isPainted, await tab.pixel(position)), `${name} is not drawn`);
    }
  }

  /** State, graph, table and CSV are those of a stranger who runs the link straight to the same time. */
  async checkRun() {
    const { tab, stranger } = this;
    await this.pause();
    await this.open("Share");
    const [link, state] = [await tab.value("Link"), await tab.state()];
    await stranger.page.bringToFront();
    await this.open("Share", stranger);
    await stranger.type("Paste a link", link);
    await stranger.until((digest) => lab.state.digest === digest, state.digest);
    const [outputs, quantity] = [[], this.pick(QUANTITIES)];
    for (const each of [stranger, tab]) {
      await each.page.bringToFront();
      await this.open("Measure", each);
      await each.press("Graph");
      await each.choose("Quantity", quantity);
      const graph = [await each.exported("Export CSV"), await each.exported("Export SVG")];
      await each.press("Impacts");
      outputs.push([
        await each.state(),
        ...graph,
        await each.exported("Export CSV"),
        await each.text("tbody:not(.future) td"),
      ]);
    }
    assert.deepEqual(outputs[1], outputs[0]);
  }

  /** Whatever was typed is in a version that Undo or Redo reaches, in an open tab or a recent scene. */
  async checkNothingIsLost() {
    const versions = [];
    const collect = () => {
      const texts = [];
      const click = (selector, name) =>
        visible(selector)
          .find((each) => each.textContent === name)
          ?.click();
      const show = (panel) => click(".tabs button[aria-expanded=false]", panel);
      const readHistory = () => {
        show("Text");
        for (const label of ["Redo", "Undo"]) {
          for (let button = true; button; button?.click()) {
            texts.push(visible("textarea")[0].value);
            [button] = visible(`button[aria-label=${label}][aria-disabled=false]`);
          }
        }
        show("Scenes");
      };
      readHistory();
      // Undoing makes a scene the latest, so the last in the list is always one that has not been read.
      // The list hides a link that has the present text, and so may grow. It never has more than is stored.
      for (let left = localStorage.length; left > 0; left--) {
        visible(".recent button").at(-1)?.click();
        readHistory();
      }
      return texts;
    };
    for (const tab of this.tabs) {
      await tab.page.bringToFront();
      await this.open("Text", tab);
      versions.push(...(await tab.page.evaluate(collect)));
    }
    assert.deepEqual(
      this.typed.filter((token) => !versions.some((text) => text.includes(token))),
      [],
    );
  }
}

function walks(arrive) {
  for (let seed = FIRST; seed < END; seed++) {
    test(`walk ${seed} loses nothing, and shows one document and one run`, async (t) => {
      const stranger = await arrive(t);
      const walk = new Walk(seed, await arrive(t), stranger);
      try {
        for (let step = 0; step < STEPS; step++) {
          walk.log.push(walk.pick(Object.keys(walk.moves)));
          await walk.moves[walk.log.at(-1)]();
        }
        for (const check of ["checkRun", "checkViews", "checkNothingIsLost"]) await walk[check]();
      } catch (error) {
        t.diagnostic(walk.log.join(" "));
        throw error;
      }
    });
  }
}

withVisitors(["chromium"], walks, (END - FIRST) * LONGEST_WALK);
