// Students who share a computer or change to another, and what their page lets them reach.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { carom } from "./browser.js";
import { CODES, NAME, offlineLab, PHONE, scratch, withVisitors } from "./lab.js";

const MYSTERY = "Lesson: a mystery mass";
const ANSWER = "Answer (m/s)";

/** Opens a lesson in the teacher's view, and returns the text of its students' page and its students' link. */
async function handOut(teacher, title) {
  await teacher.openScene(title);
  await teacher.press("Teacher's view");
  await teacher.review();
  const page = await teacher.exported("Page for students (HTML)");
  await teacher.press("Copy a link for students");
  return { page, link: await teacher.value("Link for students") };
}

const addressOf = (name, page) => pathToFileURL(scratch(name, page)).href;

withVisitors(["chromium"], (arrive) => {
  test("a lesson asks who is there in a new tab, after a reload, when it is opened again and after a pause", async (t) => {
    const first = await arrive(t);
    await first.openScene(MYSTERY);
    await first.type(NAME, "Student 1");
    await first.type(ANSWER, "77");
    const second = await first.newTab();
    const pause = () => {
      const later = Date.now() + 21 * 60_000;
      Date.now = () => later;
      dispatchEvent(new Event("pointerdown"));
    };
    const ways = [
      () => {},
      () => second.reload(),
      () => second.openScene(MYSTERY),
      () => second.page.evaluate(pause),
    ];
    for (const comeBack of ways) {
      await comeBack();
      assert.equal(await second.text(".question, .givens, textarea"), "");
      await second.type(NAME, "Student 2");
      assert.equal((await second.text(".verdict")).trim(), "");
    }
    await second.reload();
    await second.press("I am Student 2", "Change student");
    assert.doesNotMatch(await second.text("button"), /I am/);
    await second.type(NAME, "student 1");
    assert.deepEqual(
      [await second.value(ANSWER), (await second.text(".verdict")).trim()],
      ["77", "Not yet. Tries left: 1."],
    );
  });

  test("answers follow a student to another address, and by a file or a link to another browser", async (t) => {
    const { page, link } = await handOut(await arrive(t), MYSTERY);
    const student = await arrive(t, { address: addressOf("lesson.html", page) });
    await student.type(NAME, "Student 1");
    await student.type(ANSWER, "77");
    await student.press("Measure", "Notebook", "Record this trial", "Lesson", "Go on later or elsewhere");
    const file = scratch("my-work.toml", await student.exported("Save my work as a file"));
    await student.press("Copy a link to my work");

    const byLink = await arrive(t, { address: await student.value("Link to your work") });
    const byFile = await arrive(t, { address: addressOf("lesson.html", page) });
    await byFile.upload(".lesson", scratch("other.toml", carom("scenes", "lesson-gas")));
    await byFile.untilText(".notice", "That is not work on this lesson");
    await byFile.upload(".lesson", file);
    await byFile.untilText(".lesson .caption", "Student 1");
    const elsewhere = [await student.newTab(addressOf("lesson (1).html", page)), await student.newTab(link)];
    for (const each of [byLink, byFile, ...elsewhere]) {
      await each.page.bringToFront();
      if (elsewhere.includes(each)) await each.type(NAME, "Student 1");
      assert.deepEqual(
        [await each.value(ANSWER), (await each.text(".verdict")).trim()],
        ["77", "Not yet. Tries left: 1."],
      );
      await each.press("Measure", "Notebook");
      assert.equal(await each.page.evaluate(() => visible("tbody tr").length), 1);
      // Neither the page nor the link leads on to the gallery, whose lessons have a teacher's view.
      assert.equal(await each.text(".tabs button"), "Measure\nLesson");
    }
  });

  test("the students' page opens its lesson and nothing else", async (t) => {
    const teacher = await arrive(t);
    const { page } = await handOut(teacher, MYSTERY);
    await teacher.press("Share");
    const { hash } = new URL(await teacher.value("Link"));
    await teacher.openScene("Head on");
    await teacher.press("Share");
    const address = addressOf("only.html", page);
    for (const fragment of [new URL(await teacher.value("Link")).hash, hash, ""]) {
      const student = await teacher.newTab(address + fragment);
      assert.equal(await student.text(".title, .tabs button"), `Measure\nLesson\n${MYSTERY}`);
      assert.doesNotMatch(await student.text("button"), /Teacher|Back to/);
      await student.closeTab();
    }
  });

  test("codes are marked by what was handed out, whatever the teacher has changed since", async (t) => {
    const teacher = await arrive(t);
    await teacher.openScene(MYSTERY);
    await teacher.press("Teacher's view");
    await teacher.slide("Velocity x of A", 3);
    await teacher.review();
    const student = await arrive(t, {
      address: addressOf("changed.html", await teacher.exported("Page for students (HTML)")),
    });
    await student.type(NAME, "Student 1");
    await student.press("Hand in what you have so far");
    const table = `When;Who;Code\n9:00;Student A;${await student.value("Your answer code")}`;

    // Another tab has none of the first one's history.
    await teacher.openScene("Head on");
    await teacher.press("Scenes");
    await teacher.page.evaluate(() => {
      for (const [key, item] of Object.entries(localStorage))
        if (!item.includes('"isHandedOut":true')) localStorage.removeItem(key);
    });
    const later = await teacher.newTab(offlineLab());
    await later.openScene(MYSTERY);
    await later.press("Teacher's view", "Mark");
    await later.type(CODES, table);
    await later.press("Mark them");
    await later.untilText("td", "marked by that version");
    assert.match(await later.text("tbody tr"), /^2Student A\nStudent 10\s\/\s4/);
    await later.choose("Names are taken from", "When");
    assert.match(await later.text("tbody tr"), /^29:00\n/);
  });

  test("on a phone, Begin brings the first question of every lesson into sight, and cuts no view in two", async (t) => {
    const visitor = await arrive(t, { viewport: PHONE });
    await visitor.press("Scenes");
    const lessons = (await visitor.text(".card strong")).match(/^Lesson: .*/gm);
    await visitor.press("Scenes");
    for (const title of lessons) {
      await visitor.openScene(title);
      await visitor.typeOnly(NAME, "17");
      await visitor.press("Begin");
      const [heading, question, view] = await visitor.page.evaluate(() =>
        [".lesson .caption", ".question .prose", ".screen"].map((selector) =>
          visible(selector)[0].getBoundingClientRect().toJSON(),
        ),
      );
      assert.ok(
        heading.top >= -1 && question.bottom <= PHONE.height,
        `${title}: ${heading.top} to ${question.bottom}`,
      );
      assert.ok(
        view.top >= -1 || view.bottom <= 1,
        `${title}: the view is from ${view.top} to ${view.bottom}`,
      );
    }
  });
});
