// The lab never loses work.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT } from "./browser.js";
import { offlineLab, setUpPair, TEXT, withVisitors } from "./lab.js";

// The keys of a browser's storage hold the page's path, so the lab needs a fixed one.
const page = readFileSync(new URL(offlineLab()));
const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(page));
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close());
const address = `http://127.0.0.1:${server.address().port}/lab.html`;

/** What the first release stored. Users have such storage, so the file is never changed. */
const FORMAT_1 = JSON.parse(readFileSync(new URL("storage-format-1.json", import.meta.url), "utf8"));

const masses = async (visitor) => (await visitor.state()).balls.map((ball) => ball.mass);

withVisitors(["chromium", "firefox"], (arrive, browser) => {
  test("an idle tab or a link's overwrites nothing, and two busy tabs keep a scene each", async (t) => {
    const idle = await arrive(t, { address });
    const busy = await idle.newTab(address);
    await setUpPair(busy);
    await busy.closeTab();
    await idle.page.bringToFront();
    await idle.press("Release", "Share");
    await idle.page.goto(await idle.value("Link"));
    await idle.until(() => location.hash === "");
    await idle.closeTab();
    const [first, second] = [await idle.newTab(address), await idle.newTab(address)];
    assert.deepEqual(await masses(first), [2, 1]);

    for (const [tab, mass] of [
      [first, "5"],
      [second, "6"],
    ]) {
      await tab.page.bringToFront();
      await tab.type("Mass (kg)", mass);
      await tab.reload();
    }
    await second.press("Scenes", "Head on");
    assert.deepEqual(await masses(second), [1, 1]);
    await second.press("Undo");
    assert.deepEqual(await masses(second), [6, 1]);
    await first.closeTab();
    // The list has this tab's scene from before Head on was chosen, and then the other tab's.
    await second.until(() => visible(".recent button").length === 2);
    await second.page.evaluate(() => visible(".recent button")[1].click());
    assert.deepEqual(await masses(second), [5, 1]);
    await second.press("Undo");
    assert.deepEqual(await masses(second), [2, 1]);
  });

  test("what the first release stored or linked to opens whole", async (t) => {
    const visitor = await arrive(t, { address });
    await visitor.page.goto(address.replace("lab.html", "other.html"));
    await visitor.page.evaluate((items) => {
      for (const storage of [localStorage, sessionStorage]) storage.clear();
      Object.assign(localStorage, items);
    }, FORMAT_1);
    await visitor.page.goto(address);
    await visitor.started();
    const [{ versions, typed }] = Object.values(FORMAT_1).map((item) => JSON.parse(item));
    assert.equal(await visitor.value("Der Text der Szene"), typed);
    assert.deepEqual(await masses(visitor), [2, 1]);
    await visitor.press("Optionen");
    assert.ok(await (await visitor.control("Spuren", "input")).evaluate((box) => box.checked));
    for (const version of versions.toReversed()) {
      await visitor.press("Rückgängig");
      assert.equal(await visitor.value("Der Text der Szene"), version);
    }
    const link = readFileSync(join(ROOT, "crates/carom-lab/tests/lab/format-1.link"), "utf8");
    await visitor.page.goto(address + new URL(link).hash);
    await visitor.until(() => visible("textarea")[0].value.startsWith("# Stoß, 衝突"));
  });

  if (browser !== "chromium") return;

  test("a text with a mistake outlasts the tools and a link, which shows the way back", async (t) => {
    const visitor = await arrive(t);
    await visitor.press("Share");
    const link = await visitor.value("Link");
    await visitor.press("Scenes", "Head on", "Text");
    const typed = `${await visitor.value(TEXT)}\n[[ball]]\nradus = 0.25\n`;
    await visitor.type(TEXT, typed);
    await visitor.drag(await visitor.pixel([3, 1.5], [6, 3]), await visitor.pixel([4, 1.5], [6, 3]));
    await visitor.untilText(".notice", "The text has a mistake");
    await visitor.press("Build", "Peg");
    await visitor.untilText(".mistake", `Line ${typed.split("\n").length - 1}`);
    await visitor.page.goto(link);
    await visitor.untilText(".notice", "Opened Two balls. Your earlier scene is kept");
    await visitor.press("Back to Head on", "Text");
    assert.equal(await visitor.value(TEXT), typed);
  });

  test("a reload keeps a field that was not left, Redo, and a box that was unticked", async (t) => {
    const visitor = await arrive(t);
    await setUpPair(visitor);
    await visitor.press("Keep balls on a line", "Peg", "Undo");
    await visitor.choose("Selected", "Ball B");
    await visitor.typeOnly("Mass (kg)", "7");
    await visitor.reload();
    assert.deepEqual([await visitor.value("Mass (kg)"), await masses(visitor)], ["7", [2, 7]]);
    assert.ok(await (await visitor.control("Keep balls on a line", "input")).evaluate((box) => !box.checked));
    await visitor.press("Redo");
    assert.match(await visitor.text("select"), /Peg 0/);
    await visitor.press("Title and question");
    await visitor.typeOnly("Question or description", "Why so?");
    await visitor.reload();
    assert.equal(await visitor.text(".heading p"), "Why so?");
  });

  test("a refused value is taken once there is room, and does not follow into another scene", async (t) => {
    const visitor = await arrive(t);
    await visitor.press("Scenes", "An empty table", "Build", "Many balls");
    await visitor.type("Number of balls", "2000");
    await visitor.untilText(".refusal", "Many balls 0: That many balls do not fit.");
    await visitor.type("Radius (m)", "0.01");
    await visitor.type("Number of balls", "2000");
    assert.deepEqual([(await masses(visitor)).length, (await visitor.text(".refusal")).trim()], [2000, ""]);
    await visitor.type("Restitution e", "7");
    await visitor.press("Scenes", "Head on", "Build");
    assert.deepEqual(
      [await visitor.value("Restitution e"), (await visitor.text(".refusal")).trim()],
      ["1", ""],
    );
  });

  test("only the newest scenes stay, and those that were only looked at go first", async (t) => {
    const visitor = await arrive(t);
    await setUpPair(visitor);
    await visitor.press("Scenes");
    await visitor.page.evaluate(() => {
      for (let round = 0; round < 25; round++) visible(".card")[round % 3].click();
    });
    assert.equal(await visitor.page.evaluate(() => localStorage.length), 20);
    assert.match(await visitor.text(".recent button"), /^Head on [^\n]*$/);
  });
});
