// The lab as someone at a browser meets it: controls are found by what they say.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { carom, chosenBrowsers, folder, launch } from "./browser.js";

export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 360, height: 740, isMobile: true, hasTouch: true };

export const TEXT = "The scene's text";
export const DATA = "Paste t, x and y from Tracker or a spreadsheet";
export const NAME = "Your name or number";
export const CODES = "Paste the codes, or a course platform's export";

export function scratch(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** The cells of a CSV file, without its headings. */
export const rows = (csv) =>
  csv
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));

/** Declares `tests` once for each browser, and gives them a way to arrive at the lab. */
export function withVisitors(names, tests, timeout = 600_000) {
  for (const name of chosenBrowsers(names)) {
    describe(name, { timeout }, () => {
      let browser;
      before(async () => {
        browser = await launch(name);
      });
      after(() => browser?.close());
      tests(async (test, options) => {
        const visitor = await Visitor.arrive(browser, options);
        test.after(() => visitor.leave());
        return visitor;
      }, name);
    });
  }
}

/** The address of the offline file that `carom lab` writes. */
export function offlineLab() {
  const file = join(folder, "lab.html");
  if (!existsSync(file)) carom("lab", "--out", file);
  return pathToFileURL(file).href;
}

/** Serves that file at a fixed path, since the storage keys of earlier releases held the page's path. */
export async function servedLab() {
  const page = readFileSync(new URL(offlineLab()));
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(page));
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();
  return `http://127.0.0.1:${server.address().port}/lab.html`;
}

/** A `prepare` for a visitor, which fills an empty storage with `items` before the lab reads it. */
export function storageWith(items) {
  const fill = (items) => localStorage.length === 0 && Object.assign(localStorage, items);
  return (page) => page.evaluateOnNewDocument(fill, items);
}

/** Someone with a browser profile of their own. */
export class Visitor {
  errors = [];
  downloads = mkdtempSync(join(folder, "downloads-"));

  static async arrive(
    browser,
    { address = offlineLab(), viewport = DESKTOP, savesFiles = false, prepare } = {},
  ) {
    const visitor = new Visitor();
    const downloadBehavior = { policy: "allow", downloadPath: visitor.downloads };
    visitor.context = await browser.createBrowserContext(savesFiles ? { downloadBehavior } : {});
    await visitor.#open(address, viewport, prepare);
    return visitor;
  }

  /** The same person in another tab. */
  async newTab(address = offlineLab()) {
    const tab = Object.assign(new Visitor(), { context: this.context, errors: this.errors });
    await tab.#open(address, DESKTOP);
    return tab;
  }

  async #open(address, viewport, prepare) {
    this.page = await this.context.newPage();
    this.page.on("pageerror", (error) => this.errors.push(error.message));
    this.page.setDefaultTimeout(60_000);
    await this.page.setViewport(viewport);
    await prepare?.(this.page);
    await this.page.goto(address);
    await this.started();
  }

  /** Leaving the page first makes sure that it is told, as it is when a person closes a tab. */
  async closeTab() {
    await this.page.goto("about:blank");
    await this.page.close();
  }

  /** An uncaught error in the page fails the test. */
  async leave() {
    await this.context.close();
    assert.deepEqual(this.errors, []);
  }

  async started() {
    const isReady = await this.page.evaluate(() => {
      window.lab = document.querySelector("carom-lab, carom-scene");
      window.visible = (selector) =>
        [...lab.shadowRoot.querySelectorAll(selector)].filter((each) => each.checkVisibility());
      return lab.ready;
    });
    assert.ok(isReady, `it did not start: ${this.errors}`);
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /** The visible control with this label, or the one at `index` of several. */
  async control(label, selector, index = 0) {
    const find = (label, selector, index) => {
      const name = (each) =>
        each.ariaLabel ?? (each.labels?.[0] ?? each.querySelector("strong") ?? each).textContent;
      return visible(selector).filter((each) => name(each) === label)[index];
    };
    const control = (await this.page.evaluateHandle(find, label, selector, index)).asElement();
    assert.ok(control, `nothing says "${label}"`);
    return control;
  }

  async press(...labels) {
    for (const label of labels) {
      const control = await this.control(label, "button, summary, input[type=checkbox], input[type=radio]");
      await (this.page.viewport().hasTouch ? control.tap() : control.click());
    }
  }

  /** Replaces a field's text, and hands it in. */
  async type(label, text, index = 0) {
    const field = await this.typeOnly(label, text, index);
    if (await field.evaluate((field) => field.matches("input"))) await this.page.keyboard.press("Enter");
  }

  async typeOnly(label, text, index = 0) {
    const field = await this.control(label, "input[type=text], textarea", index);
    await field.focus();
    await field.evaluate((field) => field.select());
    // A long text is pasted.
    const paste = (text) => document.execCommand("insertText", false, text);
    await (text.length > 12 ? this.page.evaluate(paste, text) : this.page.keyboard.type(text));
    return field;
  }

  /** Sets a slider as a drag does. */
  async slide(label, value) {
    const move = (slider, value) => {
      slider.value = value;
      for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type, { bubbles: true }));
    };
    await (await this.control(label, "input[type=range]")).evaluate(move, value);
  }

  /** The headings and values of a list such as `.results`, with the values as numbers. */
  async numbers(selector) {
    const terms = await this.text(`${selector} dt`);
    const values = await this.page.evaluate(
      (selector) => visible(`${selector} dd`).map((each) => each.textContent),
      selector,
    );
    return Object.fromEntries(
      terms
        .split("\n")
        .map((term, at) => [term, Number.parseFloat(values[at]?.replace("−", "-").replace("(", ""))]),
    );
  }

  /** Gives a file to the chooser inside `selector`. */
  async upload(selector, path) {
    const find = (selector) => lab.shadowRoot.querySelector(`${selector} input[type=file]`);
    await (await this.page.evaluateHandle(find, selector)).uploadFile(path);
  }

  /** In the teacher's view, opens Hand out and waits until the lesson has been tried. */
  async review() {
    await this.press("Hand out");
    await this.until(() => visible(".review[aria-busy=false]").length > 0);
  }

  /** Opens a scene of the gallery, and closes any notice that could cover a button. */
  async openScene(title) {
    await this.press("Scenes", title);
    await this.page.evaluate(() => visible(".notice button")[0]?.click());
  }

  async choose(label, choice) {
    const list = await this.control(label, "select");
    await list.select(
      await list.evaluate((list, choice) => [...list].find((each) => each.text === choice).value, choice),
    );
  }

  async value(label, index = 0) {
    return (await this.control(label, "input[type=text], textarea", index)).evaluate((field) => field.value);
  }

  /** One line for each visible element. */
  text(selector) {
    return this.page.evaluate(
      (selector) =>
        visible(selector)
          .map((each) => each.textContent)
          .join("\n"),
      selector,
    );
  }

  state() {
    return this.page.evaluate(() => lab.state);
  }

  until(condition, ...values) {
    return this.page.waitForFunction(condition, { polling: 30 }, ...values);
  }

  untilText(selector, wanted) {
    const has = (selector, wanted) => visible(selector).some((each) => each.textContent.includes(wanted));
    return this.until(has, selector, wanted);
  }

  async goTo(time) {
    await this.type("Time (s)", String(time));
    await this.until((time) => lab.state.time === time, time);
  }

  /** Presses a button that saves a file. Returns the file's path and text. */
  async download(label) {
    const earlier = readdirSync(this.downloads);
    await this.press(label);
    for (let tries = 0; tries < 1000; tries++) {
      const name = readdirSync(this.downloads).find(
        (name) => !earlier.includes(name) && /\.(csv|svg|toml|html)$/.test(name),
      );
      const text = name && readFileSync(join(this.downloads, name), "utf8");
      if (text) return { path: join(this.downloads, name), text };
      await sleep(30);
    }
    assert.fail(`"${label}" saved nothing`);
  }

  /** The text that a button would save, without the browser's download. */
  async exported(label) {
    const button = await this.control(label, "button");
    return button.evaluate((button) => {
      const [{ createObjectURL }, { click }] = [URL, HTMLAnchorElement.prototype];
      let file;
      URL.createObjectURL = (blob) => {
        file = blob;
        return createObjectURL(blob);
      };
      HTMLAnchorElement.prototype.click = () => {};
      button.click();
      [URL.createObjectURL, HTMLAnchorElement.prototype.click] = [createObjectURL, click];
      return file.text();
    });
  }

  /** Where a point of a view from (0, 0) to `extent` is in the window, by the margins of the metre marks. */
  async pixel([x, y], [width, height] = [4, 3]) {
    const box = await this.page.evaluate(() => visible(".screen canvas")[0].getBoundingClientRect().toJSON());
    const scale = Math.min((box.width - 62) / width, (box.height - 42) / height);
    const middle = [box.left + box.width / 2 + 13, box.top + box.height / 2 - 7];
    return [middle[0] + (x - width / 2) * scale, middle[1] - (y - height / 2) * scale];
  }

  /** Where the loose end of the selected ball is in the window, if its arrow does not point that way. */
  async looseEnd([x, y], radius = 0.2) {
    const [left, top] = await this.pixel([x + radius * Math.SQRT1_2, y + radius * Math.SQRT1_2]);
    return [left + 24, top - 24];
  }

  /** With a finger on a phone, and otherwise with the mouse. */
  async drag(from, to) {
    const { mouse, touchscreen } = this.page;
    if (this.page.viewport().hasTouch) {
      await touchscreen.touchStart(...from);
      await touchscreen.touchMove((from[0] + to[0]) / 2, (from[1] + to[1]) / 2);
      await touchscreen.touchMove(...to);
      await touchscreen.touchEnd();
    } else {
      await mouse.move(...from);
      await mouse.down();
      await mouse.move(...to, { steps: 4 });
      await mouse.up();
    }
  }
}

/** 2 kg at 3 m/s against 1 kg at rest, with e = 0.5. */
export async function setUpPair(visitor) {
  await visitor.press("Scenes", "Head on", "Build");
  await visitor.choose("Selected", "Ball A");
  await visitor.type("Mass (kg)", "2");
  await visitor.type("Velocity x (m/s)", "3");
  await visitor.type("Restitution e", "0.5");
}

/** A ball of 0.2 m on a ramp from (0.2, 1.5) to (2.6, 0), with friction. */
export async function setUpRamp(visitor) {
  await visitor.press("Scenes", "An empty room", "Build", "Ramp", "Ball");
  const [from] = (await visitor.state()).balls;
  await visitor.drag(await visitor.pixel(from.position), await visitor.pixel([0.4, 1.5]));
  await visitor.type("Friction μ", "0.5");
}

/** Opens each panel, with something in it, and calls `look` with its name. */
export async function tour(visitor, look) {
  await look("start");
  await visitor.press("Scenes");
  await visitor.until(() => visible(".thumbnail canvas").every((canvas) => canvas.style.width));
  await look("scenes");
  await visitor.press("A glancing blow", "Build");
  await visitor.choose("Selected", "Ball A");
  await visitor.type("Mass (kg)", "2");
  await visitor.type("Radius (m)", "-1");
  await visitor.press("More", "Box");
  await look("build");
  await visitor.press("String");
  await look("string");
  await visitor.press("Delete");
  await visitor.press("Text");
  await visitor.type("The scene's text", (await visitor.value("The scene's text")).replace("floor", "flor"));
  await look("text");
  await visitor.press("Predict", "Go to the next impact");
  await visitor.untilText(".guess", "Ball B");
  await visitor.type("Velocity x (m/s)", "1.2", 1);
  await visitor.type("Velocity y (m/s)", "-0.4", 1);
  await look("guess");
  await visitor.press("Show the answer");
  await look("answer");
  await visitor.press("Show the working", "Next step", "Next step", "Next step");
  await look("working");
  await visitor.press("Close", "Measure");
  await visitor.goTo(4);
  await visitor.choose("Quantity", "Velocity x (m/s)");
  await look("graph");
  await visitor.press("Momenta", "Options");
  await look("momenta");
  await visitor.press("Impacts", "Options");
  await look("impacts");
  await visitor.press("Share", "Embed in a page");
  await visitor.type("Paste a link", "#scene=1.eNo");
  await look("share");
  await visitor.press("Scenes", "Gas", "Measure", "Speeds");
  await visitor.goTo(1);
  await look("speeds");
  await visitor.press("Gas", "Counter");
  await look("gas");
  await visitor.press("Notebook", "Record this trial");
  await look("notebook");
  await visitor.press("Force");
  await look("force");
  await visitor.press("Data");
  await visitor.type(DATA, "t,x\n0,1\n1,2");
  await visitor.press("Show the data");
  await look("data");
  await visitor.openScene("Lesson: momentum on a line");
  await look("entrance");
  await visitor.type("Your name or number", "Student 1");
  await visitor.type("Answer (kg m/s)", "100");
  await visitor.type("Answer (kg m/s)", "200");
  await visitor.press("Hand in what you have so far");
  await look("step");
  const code = await visitor.value("Your answer code");
  await visitor.press("Teacher's view", "Given and hidden values", "Step 1 · Question 2");
  await look("writing");
  await visitor.review();
  await look("review");
  await visitor.press("Mark");
  await visitor.type(CODES, code);
  await visitor.press("Mark them");
  await visitor.untilText("td", "0\u00a0/\u00a04");
  await look("marks");
}
