// Makes the pictures of the lab's pages in docs, by doing what those pages say.

import { fileURLToPath } from "node:url";
import { launch } from "./browser.js";
import { CODES, setUpPair, setUpRamp, Visitor } from "./lab.js";

const browser = await launch("chromium");

async function picture(name, prepare, height = 800) {
  const visitor = await Visitor.arrive(browser, { viewport: { width: 1200, height } });
  await prepare(visitor);
  await visitor.page.mouse.move(0, 0);
  await visitor.page.evaluate(() => {
    lab.shadowRoot.activeElement?.blur();
    for (const scrolled of [document.documentElement, ...visible(".side")]) scrolled.scrollTo(0, 0);
  });
  await visitor.page.screenshot({
    path: fileURLToPath(new URL(`../../docs/lab-${name}.png`, import.meta.url)),
  });
  await visitor.leave();
}

await picture("explore", async (visitor) => {
  await visitor.press("Scenes", "Head on", "Scenes");
  await visitor.slide("Mass of A", 3);
});
await picture(
  "notebook",
  async (visitor) => {
    await visitor.press("Scenes", "Head on", "Measure", "Notebook");
    await visitor.slide("Mass of A", 3);
    for (const restitution of [0.2, 0.5, 0.7, 1]) {
      await visitor.slide("Restitution e", restitution);
      await visitor.press("Record this trial");
    }
    await visitor.choose("Up", "Velocity x of B after impact 1 (m/s)");
    await visitor.press("Fit a line");
  },
  960,
);
await picture("lesson", async (visitor) => {
  await visitor.openScene("Lesson: a mystery mass");
  await visitor.type("Your name or number", "Student 1");
  await visitor.type("Time (s)", "2");
  await visitor.until(() => visible(".timeline input[type=range]")[0].ariaValueText === "2 s");
  await visitor.type("Answer (m/s)", String((await visitor.numbers(".readout"))["Velocity of A"]));
});
await picture("marks", async (visitor) => {
  await visitor.openScene("Lesson: momentum on a line");
  let table = "Name,Response\n";
  for (const number of [1, 2, 3]) {
    await visitor.type("Your name or number", `Student ${number}`);
    const given = await visitor.numbers(".givens");
    await visitor.type("Answer (kg m/s)", (given["Mass of A"] * given["Velocity x of A"]).toFixed(2));
    await visitor.press(number === 1 ? "It leaves it as it was" : "It makes it smaller", "Check");
    await visitor.press("Hand in what you have so far");
    table += `Student ${number},${(await visitor.value("Your answer code")).slice(0, number === 3 ? 30 : undefined)}\n`;
    await visitor.press("Change student");
  }
  await visitor.press("Teacher's view", "Mark");
  await visitor.type(CODES, table);
  await visitor.press("Mark them");
  await visitor.untilText("td", "damaged");
});
await picture("build", setUpPair);
await picture("tie", async (visitor) => {
  await visitor.press("Scenes", "Double pendulum", "Build");
  await visitor.choose("Selected", "Ball B");
  await visitor.type("Position y (m)", "-1");
  await visitor.choose("Selected", "Rod 0");
});
await picture("drive", async (visitor) => {
  await visitor.press("Scenes", "Piston", "Measure");
  await visitor.goTo(8);
});
await picture("measure", async (visitor) => {
  await setUpRamp(visitor);
  await visitor.press("Measure");
  await visitor.goTo(2);
  await visitor.goTo(0.85);
});
await picture("predict", async (visitor) => {
  await visitor.press("Scenes", "A glancing blow", "Predict", "Go to the next impact");
  await visitor.untilText(".guess", "Ball B");
  for (const [ball, [x, y]] of [
    ["0.4", "0.6"],
    ["1.1", "-0.2"],
  ].entries()) {
    await visitor.type("Velocity x (m/s)", x, ball);
    await visitor.type("Velocity y (m/s)", y, ball);
  }
  await visitor.press("Show the answer");
});
await browser.close();
