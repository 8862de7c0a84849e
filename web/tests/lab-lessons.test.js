// Lessons, as a student does them and as a teacher sets and marks them.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { carom, folder } from "./browser.js";
import { CODES, NAME, PHONE, rows, scratch, withVisitors } from "./lab.js";

/** The velocities after A meets B on a line. */
function afterImpact({
  "Mass of A": ma,
  "Mass of B": mb,
  "Velocity x of A": ua,
  "Velocity x of B": ub = 0,
  "Restitution e": e,
}) {
  const centre = (ma * ua + mb * ub) / (ma + mb);
  return [centre - (mb * e * (ua - ub)) / (ma + mb), centre + (ma * e * (ua - ub)) / (ma + mb)];
}

const G = 9.81;

/** The velocity with which A is thrown. */
function thrown({ "Speed of A": speed, "Direction of A": degrees }) {
  return [Math.cos, Math.sin].map((part) => speed * part((degrees * Math.PI) / 180));
}

/** The energies and the speed of a block of radius 0.2 m that meets the floor, from 3 m up a slope. */
function slid({
  "Mass of A": mass,
  "Ramp 0: Angle of the slope": degrees,
  "Friction μ": mu,
  "Force x on A": push = 0,
}) {
  const angle = (degrees * Math.PI) / 180;
  const [across, down] = [Math.cos, Math.sin].map((part) => (3 - 0.2 * Math.tan(angle / 2)) * part(angle));
  const [work, thermal] = [push * across, mu * mass * G * across];
  const kinetic = mass * G * down + work - thermal;
  return { work, thermal, kinetic, speed: Math.sqrt((2 * kinetic) / mass) };
}

const masses = (given) => [given["Mass of A"], given["Mass of B"]];
const pressure = (given, mass, area) =>
  (given["Number of balls"] * mass * given["RMS speed along each axis"] ** 2) / area;
const rolled = (given, inertia) => Math.sqrt((-2 * given["Gravity y"] * 1.05) / (1 + inertia));

/**
 * For each step of each built-in lesson, its answers: numbers, vectors, and the words of choices. They come from the
 * given values by formulas. Where a value is hidden, they come from what the student measures.
 */
const SOLUTIONS = {
  "Lesson: projectiles": [
    (given) => [thrown(given)[1] / G, thrown(given)[1] ** 2 / (2 * G), "g, downwards"],
    (given) => [(2 * thrown(given)[0] * thrown(given)[1]) / G, "At 60°"],
    ({ "Speed of A": speed }) => [speed * Math.sqrt(6 / G), Math.sqrt(speed ** 2 + 6 * G)],
  ],
  "Lesson: Newton's second law": [
    ({ "Force x on A": push, "Mass of A": mass }) => [push / mass, push / mass / 8],
    ({ "Force x on A": push, "Mass of A": mass, "Friction μ": mu }) => [mu * mass * G, push / mass - mu * G],
    () => ["As large as the push"],
    ({ "Friction μ": mu }) => [9 / (2 * mu * G)],
  ],
  "Lesson: work and energy": [
    (given) => [slid(given).kinetic, slid(given).speed],
    (given) => [slid(given).thermal, slid(given).kinetic, "It stays the same"],
    (given) => [slid(given).work, slid(given).speed],
  ],
  "Lesson: momentum on a line": [
    (given) => [given["Mass of A"] * given["Velocity x of A"], "It leaves it as it was"],
    (given) => [afterImpact(given)[1]],
    (given) => [afterImpact(given)[0]],
  ],
  "Lesson: elastic and inelastic": [
    (given) => {
      const [ma, mb] = masses(given);
      return [["Bounce back", "Stop", "Go on more slowly"][Math.sign(ma - mb) + 1], afterImpact(given)[1]];
    },
    (given) => [(100 * given["Mass of A"]) / (given["Mass of A"] + given["Mass of B"])],
    (given) => [
      afterImpact(given).reduce((sum, speed, ball) => sum + 0.5 * masses(given)[ball] * speed ** 2, 0),
    ],
  ],
  "Lesson: a mystery mass": [
    async (_, visitor, notes) => {
      await visitor.press("Next impact");
      await visitor.until(() => !visible(".readout")[0].textContent.includes("(0, 0)"));
      const readout = await visitor.numbers(".readout");
      notes.after = [readout["Velocity of A"], readout["Velocity of B"]];
      return notes.after;
    },
    (given, _, { after: [va, vb] }) => [(given["Mass of A"] * (2 - va)) / vb, "The same"],
  ],
  "Lesson: a crash at a crossing": [
    (given) => {
      const [ma, mb] = masses(given);
      return [
        [9 * ma, 6 * mb],
        [(9 * ma) / (ma + mb), (6 * mb) / (ma + mb)],
      ];
    },
    (given) => {
      const [ma, mb] = masses(given);
      const kept = (81 * ma ** 2 + 36 * mb ** 2) / (ma + mb) / (81 * ma + 36 * mb);
      return [(Math.atan2(6 * mb, 9 * ma) * 180) / Math.PI, 100 * kept];
    },
  ],
  "Lesson: recoil": [
    () => ["Nowhere: it is zero"],
    (given) => {
      const [ma, mb] = masses(given);
      return [-Math.sqrt((2 * given["Burst's energy"] * mb) / (ma * (ma + mb)))];
    },
    (given) => [(given["Burst's energy"] * given["Mass of B"]) / (given["Mass of A"] + given["Mass of B"])],
  ],
  "Lesson: the ballistic pendulum": [
    async (_, visitor, notes) => {
      await visitor.type("Time (s)", "1");
      await visitor.press("Measure");
      await visitor.choose("Quantity", "Position y (m)");
      await visitor.until(() => visible(".timeline input[type=range]")[0].ariaValueText === "1 s");
      const heights = rows(await visitor.exported("Export CSV")).map((row) => Number(row[2]));
      await visitor.press("Lesson");
      notes.rise = Math.max(...heights) - heights[0];
      return [notes.rise];
    },
    (given, _, { rise }) => {
      const [[ma, mb], speed] = [masses(given), Math.sqrt(2 * 9.81 * rise)];
      return [speed, (speed * (ma + mb)) / ma, "Less than a tenth"];
    },
  ],
  "Lesson: rolling and energy": [
    (given) => [rolled(given, 0)],
    (given) => [rolled(given, 0.4), 0.2 * given["Mass of A"] * rolled(given, 0.4) ** 2],
    (given) => [rolled(given, 1), "Just as fast"],
  ],
  "Lesson: oscillations": [
    async (given, visitor, notes) => {
      await visitor.type("Time (s)", "2");
      await visitor.press("Measure");
      await visitor.choose("Quantity", "Position x (m)");
      await visitor.until(() => visible(".timeline input[type=range]")[0].ariaValueText === "2 s");
      const samples = rows(await visitor.exported("Export CSV")).map((row) => row.map(Number));
      await visitor.press("Lesson");
      // The block first passes the middle after a quarter of its period.
      const after = samples.findIndex(([, x]) => x < 0);
      const [[early, right], [late, left]] = samples.slice(after - 1);
      const period = 4 * (early + ((late - early) * right) / (right - left));
      notes.stiffness = given["Mass of A"] * ((2 * Math.PI) / period) ** 2;
      return [period];
    },
    (_, __, { stiffness }) => [stiffness],
    (given, _, { stiffness }) => {
      const frequency = Math.sqrt(stiffness / given["Mass of A"]);
      return [(2 * Math.PI) / frequency, given["Position x of A"] * frequency];
    },
    (given, _, { stiffness }) => [0.5 * stiffness * given["Position x of A"] ** 2, "It stays the same"],
  ],
  "Lesson: the gas laws": [
    (given) => [pressure(given, 1, 12)],
    (given) => [pressure(given, 1, 6)],
    (given) => [pressure(given, 3, 12)],
    (given) => [
      2 * given["RMS speed along each axis"] ** 2,
      given["Number of balls"] * given["RMS speed along each axis"] ** 2,
    ],
  ],
};

/** Answers the first open question, by the keyboard, and returns the verdict. */
async function answer(visitor, reply) {
  const card = await visitor.page.evaluateHandle(() => visible(".question[data-outcome=open]")[0]);
  if (typeof reply === "string") {
    await visitor.press(reply, "Check");
  } else {
    for (const [at, field] of (await card.$$("input")).entries()) {
      await field.evaluate((field) => field.focus() ?? field.select());
      await visitor.page.keyboard.type([reply].flat()[at].toPrecision(4));
    }
    await visitor.page.keyboard.press("Enter");
  }
  return card.evaluate((card) => card.querySelector(".verdict").textContent);
}

async function finish(visitor, title) {
  const notes = {};
  for (const [step, solve] of SOLUTIONS[title].entries()) {
    for (const reply of await solve(await visitor.numbers(".givens"), visitor, notes))
      assert.match(await answer(visitor, reply), /^Right/, `${title}, step ${step + 1}: ${reply}`);
    // Nobody answers a step this fast: a second tap on the same spot would count as a double tap, and be ignored.
    if (visitor.page.viewport().hasTouch) await sleep(600);
    await visitor.press(step + 1 < SOLUTIONS[title].length ? "Next step" : "Finish");
  }
  return visitor.value("Your answer code");
}

/** B has 7.391 kg and 1 m/s, so its momentum is that number too, and its energy 3.6955 J. */
const SECRET = /(?<!\d)(7[.,]39|3[.,]69[56]|3[.,]7 J)/;
const MYSTERY = `title = "Mystery"
view = [[10, 10], [18, 13]]
[[ball]]
name = "A"
position = [13, 11.5]
radius = 0.3
[[ball]]
name = "B"
position = [11, 11.5]
velocity = [1, 0]
radius = 0.3
mass = 7.391
[[slider]]
key = "A.mass"
range = [1, 2]
[[result]]
of = "B.momentum.x"
when = "start"
[[result]]
of = "B.mass"
[[lesson.value]]
key = "B.mass"
hidden = true
[[lesson.step]]
text = "B has {B.mass}, {B.momentum.x} and {energy}."
[[lesson.step.question]]
of = "B.mass"
working = "It is {B.mass}."
[[lesson.step.question]]
of = "momentum.x"
when = "after 1"
`;

/** Goes through every option, tool, graph and export on offer. Returns all that was shown, drawn, told and saved. */
async function lookEverywhere(visitor) {
  const seen = { shown: [], exported: [] };
  const look = async () => {
    const everything = () => {
      const values = [...lab.shadowRoot.querySelectorAll("input, textarea")].map((each) => each.value);
      return [document.title, lab.shadowRoot.innerHTML, ...values].join("\n");
    };
    seen.shown.push(await visitor.page.evaluate(everything));
    const buttons = (await visitor.text("button")).split("\n");
    for (const label of buttons.filter((label) => label.startsWith("Export")))
      seen.exported.push(await visitor.exported(label));
  };
  await visitor.press("Options");
  await visitor.page.evaluate(() => {
    for (const box of visible(".options input:not(:checked)")) box.click();
  });
  await look();
  await visitor.press("Options", "Next impact", "Measure");
  await visitor.until(() => !visible(".timeline input[type=range]")[0].ariaValueText.startsWith("0 "));
  await look();
  if (await visitor.text(".explanation")) await visitor.press("Close");
  for (const tool of (await visitor.text(".segments button")).split("\n")) {
    await visitor.press(tool, ...(tool === "Notebook" ? ["Record this trial"] : []));
    await look();
    for (const label of tool === "Graph" ? ["Quantity", "Against"] : []) {
      const list = await visitor.control(label, "select");
      for (const value of await list.evaluate((list) => [...list].map((each) => each.value))) {
        await list.select(value);
        await look();
      }
    }
  }
  await visitor.press("Lesson");
  await look();
  const [drawn, told] = await visitor.page.evaluate(() => [drawn, JSON.stringify([lab.state, impacts])]);
  const spoken = JSON.stringify(await visitor.page.accessibility.snapshot({ interestingOnly: false }));
  return {
    shown: seen.shown.join("\n"),
    exported: seen.exported.join("\n"),
    drawn: drawn.join("\n"),
    told,
    spoken,
  };
}

/** Keeps every text that is painted on a canvas, and every impact event. */
function watchPage(page) {
  return page.evaluateOnNewDocument(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    Object.assign(window, { drawn: [], impacts: [] });
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      drawn.push(text);
      fillText.call(this, text, ...place);
    };
    addEventListener("impact", ({ detail }) => impacts.push(detail), { capture: true });
  });
}

function labWith(name, text) {
  carom("lab", scratch(`${name}.toml`, text), "--out", join(folder, `${name}.html`));
  return pathToFileURL(join(folder, `${name}.html`)).href;
}

withVisitors(["chromium"], (arrive) => {
  test("a student finishes every built-in lesson, and carom answers gives full marks", async (t) => {
    const lessons = carom("scenes").match(/^lesson-\S+/gm);
    assert.equal(lessons.length, Object.keys(SOLUTIONS).length);
    const visitor = await arrive(t);
    for (const [index, title] of Object.keys(SOLUTIONS).entries()) {
      await visitor.openScene(title);
      await visitor.type(NAME, `Student ${index}`);
      const codes = scratch("codes.txt", await finish(visitor, title));
      const [[, , , name, marks, outOf]] = rows(carom("answers", lessons[index], codes));
      assert.deepEqual([name, marks], [`Student ${index}`, outOf]);
      assert.ok(Number(marks) >= 3);
    }
  });

  test("a lesson can be finished by touch, 360 pixels wide", async (t) => {
    const visitor = await arrive(t, { viewport: PHONE });
    await visitor.openScene("Lesson: elastic and inelastic");
    await visitor.typeOnly(NAME, "17");
    await visitor.press("Begin");
    assert.match(await finish(visitor, "Lesson: elastic and inelastic"), /^CAROM-[0-9A-Z]{20,50}$/);
  });

  test("a hidden value shows nowhere, though the same search finds it in the teacher's view", async (t) => {
    const address = labWith("mystery", MYSTERY);
    const teacher = await arrive(t, { address, prepare: watchPage });
    await teacher.press("Teacher's view");
    await teacher.press("Step 1 · Question 1");
    for (const [place, text] of Object.entries(await lookEverywhere(teacher)))
      assert.match(text, SECRET, place);

    // The same page, so that nothing of the teacher's view may linger either.
    await teacher.press("Try it as a student");
    await teacher.page.evaluate(() => [drawn, impacts].map((list) => list.splice(0).length));
    await teacher.type(NAME, "Student 1");
    for (const wrong of [1, 2, 1, 2]) await answer(teacher, wrong);
    assert.equal(await teacher.text(".verdict"), "That is not right.\nThat is not right.");
    assert.equal(await teacher.text(".tabs button"), "Scenes\nMeasure\nLesson");
    await teacher.press("Measure", "Graph", "Lesson");
    for (const [place, text] of Object.entries(await lookEverywhere(teacher))) {
      const found = text.search(SECRET);
      assert.equal(found, -1, `${place}: ${text.slice(found - 200, found + 50)}`);
    }
  });

  test("a prediction holds the run, and neither a reload nor a second tab loses or adds a try", async (t) => {
    const visitor = await arrive(t);
    await visitor.openScene("Lesson: rolling and energy");
    await visitor.type(NAME, "Student 1");
    const given = await visitor.numbers(".givens");
    await visitor.page.evaluate(() => lab.play());
    assert.equal(await answer(visitor, 100), "Not yet. Tries left: 1.");
    assert.equal((await visitor.state()).time, 0);
    await visitor.typeOnly("Answer (m/s)", "12");
    await visitor.reload();
    await visitor.press("I am Student 1");
    assert.deepEqual([await visitor.numbers(".givens"), await visitor.value("Answer (m/s)")], [given, "12"]);

    const second = await visitor.newTab();
    await second.type(NAME, "Student 1");
    assert.match(await answer(second, 200), /^Not right/);
    await visitor.page.bringToFront();
    await visitor.untilText(".verdict", "Not right");
    await visitor.type("Answer (m/s)", String(rolled(given, 0)));
    assert.match(await visitor.text(".verdict"), /^Not right/);
    await visitor.press("Work through the impact");
    await visitor.untilText(".explanation", "Impact with 2 contacts");
    await visitor.press("Close", "Change student");
    await visitor.type(NAME, "Student 2");
    assert.notDeepEqual(await visitor.numbers(".givens"), given);
    assert.equal(await visitor.text(".verdict"), "");
  });

  test("a teacher makes a lesson with forms, hands it out and marks it, and names stay text", async (t) => {
    const teacher = await arrive(t);
    await teacher.openScene("Head on");
    await teacher.press("Build", "Make this scene a lesson", "Given and hidden values", "Add a value");
    await teacher.press("Drawn for each student", "Step 1");
    await teacher.type("Instructions", "<b>Mind</b> that A has {A.mass}.");
    await teacher.review();
    const page = scratch("handout.html", await teacher.exported("Page for students (HTML)"));
    await teacher.press("Copy a link for students");
    const addresses = [pathToFileURL(page).href, await teacher.value("Link for students")];

    const names = ["<img src=x>", "=1+1"];
    let table = "Student;Answer\n";
    for (const [index, address] of addresses.entries()) {
      const student = await arrive(t, { address });
      await student.type(NAME, names[index]);
      const mass = (await student.numbers(".givens"))["Mass of A"];
      assert.match(await student.text(".prose"), new RegExp(`^<b>Mind</b> that A has ${mass}\u00a0kg`));
      assert.doesNotMatch(await student.text("button"), /Teacher|Build|Share/);
      for (const reply of index === 0 ? [(2 * mass) / (mass + 1)] : [5, 6]) await answer(student, reply);
      await student.press("Finish");
      table += `${names[index]};${await student.value("Your answer code")}\n`;
    }

    await teacher.page.bringToFront();
    await teacher.press("Mark");
    await teacher.upload(".lesson", scratch("class.csv", table));
    await teacher.untilText("td", "=1+1");
    assert.match(await teacher.text("tbody tr"), /^2<img src=x>1\s\/\s1\n✓\n3=1\+10\s\/\s1\n✗$/);
    assert.match(await teacher.exported("Export CSV"), /\n3,'=1\+1,,'=1\+1,0,1,0,/);
    await teacher.type(CODES, "nothing");
    await teacher.press("Mark them");
    assert.match(await teacher.text(".refusal"), /no answer code/);
  });
});
