// The lab never loses work.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./browser.js";
import { DATA, scratch, servedLab, setUpPair, storageWith, TEXT, withVisitors } from "./lab.js";

const address = await servedLab();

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
    await second.until(() => visible(".recent .other").length === 2);
    await second.page.evaluate(() => visible(".recent .other")[1].click());
    assert.deepEqual(await masses(second), [5, 1]);
    await second.press("Undo");
    assert.deepEqual(await masses(second), [2, 1]);
  });

  test("what the first release stored or linked to opens whole", async (t) => {
    const visitor = await arrive(t, { address, prepare: storageWith(FORMAT_1) });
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

  test("an edit that is undone before it is stored stays within reach", async (t) => {
    const visitor = await arrive(t, { address });
    await visitor.press("Build");
    await visitor.page.evaluate(() => {
      for (const label of ["Peg", "Undo"])
        visible("button")
          .find((each) => (each.ariaLabel ?? each.textContent) === label)
          .click();
    });
    await visitor.press("Scenes");
    assert.match(await visitor.text(".recent .present"), /Two balls/);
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
    await visitor.press("Title, question and looks");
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

  test("scenes that were only looked at or tried give way, and one that was built or named never does", async (t) => {
    const visitor = await arrive(t);
    await setUpPair(visitor);
    await visitor.press("Peg", "Scenes", "Recoil");
    await visitor.page.evaluate(() => {
      window.nudge = () => {
        const [slider] = visible(".sliders input");
        slider.stepUp();
        slider.dispatchEvent(new Event("input"));
      };
      nudge();
    });
    await visitor.press("Scenes", "Scenes", "Name and keep Recoil");
    await visitor.type("A name to keep it under", "<b>Week 3");
    await visitor.page.evaluate(() => {
      for (let round = 0; round < 30; round++) {
        visible(".card")[round % 2].click();
        if (round % 5 > 0) nudge();
      }
    });
    await visitor.reload();
    assert.equal(await visitor.page.evaluate(() => localStorage.length), 22);
    const listed = async () => (await visitor.text(".recent .other")).split("\n");
    const [named, built] = await listed();
    assert.match(named, /^<b>Week 3 .* · Recoil · /);
    assert.match(built, /^Head on .* · Mass of A: 2 kg · .*Obstacles: 1$/);
    await visitor.press("Remove Head on");
    assert.ok(!(await listed()).includes(built));
    await visitor.page.evaluate(() => visible(".notice .buttons button")[0].click());
    assert.ok((await listed()).includes(built));
  });

  test("the hand's run, the ruler and the data come back together, by every way", async (t) => {
    const visitor = await arrive(t);
    await visitor.press("Share");
    const plain = await visitor.value("Link");
    await visitor.press("Measure", "Ruler", "Data");
    await visitor.type(DATA, "t,x\n0,1\n1,2");
    await visitor.press("Show the data");
    await visitor.page.evaluate(() => scrollTo(0, 0));
    await visitor.drag(await visitor.pixel([1.82, 2.2]), await visitor.pixel([2.2, 1.5]));
    const look = async (each) => {
      await each.page.bringToFront();
      if (!(await each.text(".segments"))) await each.press("Measure");
      await each.press("Data");
      await each.goTo(30);
      return [(await each.state()).digest, await each.text(".side summary, .side p[role=status]")];
    };
    const before = await look(visitor);
    assert.match(before[1], /Length: 2 m/);
    const followLink = async () => {
      await visitor.page.goto(plain);
      await visitor.untilText(".notice", "Your earlier scene is kept");
    };
    const ways = [
      () => followLink().then(() => visitor.press("Back to Two balls")),
      async () => {
        await visitor.press("Build");
        await visitor.type("Restitution e", "0.3");
        await visitor.reload();
        await visitor.press("Undo");
      },
      () => visitor.press("Reset", "Undo"),
      async () => {
        await visitor.openScene("Head on");
        await visitor.page.evaluate(() => visible(".recent .other")[0].click());
      },
    ];
    for (const goAndComeBack of ways) {
      await goAndComeBack();
      assert.deepEqual(await look(visitor), before, String(goAndComeBack));
    }
    await visitor.press("Share");
    const file = scratch("work.toml", await visitor.exported("Save my work as a file"));
    const [byLink, byFile] = [await arrive(t, { address: await visitor.value("Link") }), await arrive(t)];
    await byFile.press("Share");
    await byFile.upload(".side > :not([hidden])", file);
    await byFile.until(() => visible(".segments").length > 0);
    for (const other of [byLink, byFile]) assert.deepEqual(await look(other), before);
  });

  test("Ctrl+Z in the text steps back through typing and dragging alike", async (t) => {
    const visitor = await arrive(t);
    await visitor.press("Text");
    const first = await visitor.value(TEXT);
    const pasted = first.replace("0.65", "0.25");
    await visitor.type(TEXT, pasted);
    await visitor.drag(await visitor.pixel([2, 0.2]), await visitor.pixel([3, 0.2]));
    assert.notEqual(await visitor.value(TEXT), pasted);
    await (await visitor.control(TEXT, "textarea")).focus();
    await visitor.page.keyboard.down("Control");
    for (const [key, text] of [
      ["z", pasted],
      ["z", first],
      ["y", pasted],
    ]) {
      await visitor.page.keyboard.press(key);
      assert.equal(await visitor.value(TEXT), text);
    }
  });

  test("inside another site's page, the lab says to save the work", async (t) => {
    const visitor = await arrive(t);
    await visitor.page.evaluate((address) => {
      document.body.replaceChildren(
        Object.assign(document.createElement("iframe"), { src: address, width: 1200, height: 800 }),
      );
    }, address);
    const frame = await visitor.page.waitForFrame(address);
    await (await frame.waitForSelector("carom-lab >>> .sliders input")).press("End");
    const advises = () =>
      /may forget your work|will not keep your work/.test(
        document.querySelector("carom-lab").shadowRoot.textContent,
      );
    await frame.waitForFunction(advises, { polling: 30 });
  });
});
