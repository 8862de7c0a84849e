// A seeded random walk over the lab's controls, with typos, reloads, links, two tabs and two students.
// `CAROM_SEEDS=0..40` walks for longer.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { assertNear, CAROM } from "./browser.js";
import { DATA, NAME, scratch, TEXT, withVisitors } from "./lab.js";

const [FIRST, END] = (process.env.CAROM_SEEDS ?? "0..1").split("..").map(Number);
const STEPS = 60;
/** A walk that takes more milliseconds than this has hung. */
const LONGEST_WALK = 600_000;
/** Each has a view of 4 m by 3 m. */
const SCENES = ["Two balls", "A glancing blow", "An empty room"];
const QUANTITIES = ["Velocity y (m/s)", "Angular momentum (kg m²/s)", "Tension (N)"];

const TRIES = 10;
const LESSON = `title = "Task"
view = [[0, 0], [4, 3]]
box = { left = 0, right = 4, floor = 0 }
[[ball]]
name = "A"
position = [1, 1.5]
velocity = [1, 0]
radius = 0.2
[[ball]]
name = "B"
position = [2, 1.5]
radius = 0.2
[lesson]
tries = ${TRIES}
value = [{ key = "A.mass", range = [1, 4] }]
step = [{ question = [{ of = "momentum.x" }] }]
`;
const LESSON_LINK = `#scene=3.${deflateSync(`{}\n${LESSON}`).toString("base64url")}`;
const ANSWER = "Answer (kg m/s)";

class Walk {
  /** For each thing that was made, a piece of text that only a saved file with that thing has. */
  made = [];
  /** How many trials the notebook should have, and what each student has done. */
  trials = 0;
  students = ["Student 1", "Student 2"].map((name) => ({ name, typed: "", tries: 0, trials: 0 }));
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
    this.made.push(`word${this.log.length}x`);
    return this.made.at(-1);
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

  async follow(link) {
    await this.tab.page.evaluate((link) => {
      location.href = link;
      return new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    }, link);
  }

  /** A student has few of the tools, so every move starts in the teacher's view. */
  async teach(tab = this.tab) {
    if (/Build/.test(await tab.text(".tabs button"))) return;
    await this.open("Lesson", tab);
    await tab.press("Teacher's view");
  }

  async openNotebook() {
    await this.open("Measure");
    await this.tab.press("Notebook");
  }

  rowCount() {
    return this.tab.page.evaluate(() => visible("tbody tr").length);
  }

  /** The lesson asks who is there, and then has all that this student did and nothing of the other's. */
  async sitDown(student) {
    await this.open("Lesson");
    await this.tab.type(NAME, student.name);
    await this.open("Lesson");
    const verdict = student.tries > 0 ? `Not yet. Tries left: ${TRIES - student.tries}.` : "";
    assert.deepEqual(
      [await this.tab.value(ANSWER), await this.tab.text(".verdict")],
      [student.typed, verdict],
    );
    await this.openNotebook();
    assert.equal(await this.rowCount(), student.trials);
  }

  async study(student) {
    await this.sitDown(student);
    if (this.random() < 0.5) {
      await this.tab.press("Record this trial");
      student.trials++;
    }
    await this.open("Lesson");
    student.typed = `${100 + this.log.length}.${Math.floor(1000 * this.random())}1`;
    const checks = student.tries < TRIES - 1 && this.random() < 0.6;
    await (checks ? this.tab.type(ANSWER, student.typed) : this.tab.typeOnly(ANSWER, student.typed));
    student.tries += Number(checks);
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
      this.made.push(`mass = ${mass}`);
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
    dragInRun: async () => {
      await this.open("Measure");
      await this.dragBall();
      await this.open("Share");
      const [, hand] = (await this.tab.exported("Save my work as a file")).match(/"hand":\[(.*?)\],"at"/);
      if (/move|drag/.test(hand)) this.made.push(hand);
    },
    ruler: async () => {
      await this.open("Measure");
      await this.tab.press("Ruler");
      const summary = (await this.tab.text("summary")).match(/^Length: .*/m);
      if (!summary) return;
      if (!(await this.tab.text("label")).includes("Start x")) await this.tab.press(summary[0]);
      // Below the view, where it lies over no ball.
      this.made.push(`-1.${this.log.length}37`);
      await this.tab.type("Start y (m)", this.made.at(-1));
      await this.tab.type("End y (m)", "-1");
    },
    data: async () => {
      await this.open("Measure");
      await this.tab.press("Data");
      if (this.random() < 0.3 && /Remove the data/.test(await this.tab.text("button")))
        return this.tab.press("Remove the data");
      this.made.push(`9.${this.log.length}73`);
      await this.tab.type(DATA, `t,x,y\n0,${this.made.at(-1)},9\n1,9,9`);
      await this.tab.press("Show the data");
    },
    trial: async () => {
      await this.openNotebook();
      await this.tab.press("Record this trial");
      this.trials++;
    },
    deleteTrial: async () => {
      await this.openNotebook();
      const count = await this.rowCount();
      if (count === 0) return;
      const deletesAll = this.random() < 0.3;
      await this.tab.press(
        deletesAll ? "Delete all trials" : `Delete trial ${Math.ceil(count * this.random())}`,
      );
      if (this.random() < 0.5)
        await this.tab.page.evaluate(() => visible(".notice .buttons button")[0].click());
      else this.trials -= deletesAll ? count : 1;
    },
    lesson: async () => {
      await this.follow(LESSON_LINK);
      await this.study(this.pick(this.students));
      await (this.random() < 0.5 ? this.tab.reload() : this.tab.press("Change student"));
      await this.study(this.pick(this.students));
    },
    file: async () => {
      await this.open("Text");
      await this.open("Share");
      const file = await this.tab.exported("Save my work as a file");
      await this.tab.upload(".side > :not([hidden])", scratch("walk-work.toml", file));
      await this.tab.until(() => !visible("button").some((each) => each.textContent === "Copy the link"));
    },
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
        const recent = visible(".recent .other");
        recent[Math.floor(share * recent.length)]?.click();
      }, this.random());
    },
    link: async () => {
      await this.open("Share");
      this.links.push(await this.tab.value("Link"));
      await this.follow(this.pick(this.links));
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
    // The view widens for a ball that reaches out of it, and `pixel` then no longer finds the balls.
    const hasUsualView = balls.every(({ position: [, y], radius }) => y + radius <= 3);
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
      if (hasUsualView)
        assert.ok(await tab.page.evaluate(isPainted, await tab.pixel(position)), `${name} is not drawn`);
    }
  }

  /** State, graph, table and CSV are those of a stranger who runs the link straight to the same time. */
  async checkRun() {
    const { tab, stranger } = this;
    // A lesson's link opens as a student has it, before any run.
    if (/Lesson/.test(await tab.text(".tabs button"))) return;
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

  /** Whatever was made is in a version that Undo or Redo reaches, in an open tab or a recent scene. */
  async checkNothingIsLost() {
    const collect = () => {
      const files = [];
      const click = (selector, name) =>
        visible(selector)
          .find((each) => each.textContent === name)
          ?.click();
      const show = (panel) => click(".tabs button[aria-expanded=false]", panel);
      const [{ createObjectURL }, anchor] = [URL, HTMLAnchorElement.prototype];
      URL.createObjectURL = (file) => files.push(file) && createObjectURL(file);
      anchor.click = () => {};
      const readHistory = () => {
        click("button", "Teacher's view");
        show("Share");
        for (const label of ["Redo", "Undo"]) {
          for (let button = true; button; button?.click()) {
            click("button", "Save my work as a file");
            [button] = visible(`button[aria-label=${label}][aria-disabled=false]`);
          }
        }
        show("Scenes");
      };
      show("Scenes");
      const rows = (selector) => [...lab.shadowRoot.querySelectorAll(`.recent ${selector}`)];
      const ids = rows("[data-id]").map((row) => row.dataset.id);
      readHistory();
      for (const id of ids) {
        rows(`[data-id="${id}"] .other`)[0]?.click();
        readHistory();
      }
      return Promise.all(files.map((file) => file.text())).then((texts) => [...new Set(texts)]);
    };
    const versions = [];
    for (const tab of this.tabs) {
      await tab.page.bringToFront();
      await this.teach(tab);
      await this.open("Text", tab);
      versions.push(...(await tab.page.evaluate(collect)));
    }
    assert.deepEqual(
      this.made.filter((piece) => !versions.some((text) => text.includes(piece))),
      [],
    );
  }

  /** A new tab finds every trial that was not deleted, and each student's answers. */
  async checkLogbook() {
    this.tab = await this.tab.newTab();
    await this.teach();
    await this.moves.gallery();
    await this.openNotebook();
    let count = await this.rowCount();
    const others = () =>
      [...(visible("select").find((list) => list.labels[0]?.textContent === "Trials of") ?? [])].map(
        (each) => each.text,
      );
    for (const title of (await this.tab.page.evaluate(others)).slice(1)) {
      await this.tab.choose("Trials of", title);
      if (!/Student/.test(title)) count += await this.rowCount();
    }
    assert.equal(count, this.trials);
    for (const student of this.students) {
      await this.follow(LESSON_LINK);
      await this.sitDown(student);
    }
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
          await walk.teach();
        }
        for (const check of ["checkRun", "checkViews", "checkNothingIsLost", "checkLogbook"])
          await walk[check]();
      } catch (error) {
        t.diagnostic(walk.log.join(" "));
        throw error;
      }
    });
  }
}

withVisitors(["chromium"], walks, (END - FIRST) * LONGEST_WALK);
