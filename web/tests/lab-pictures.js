// Makes the pictures of docs/teachers.md, by doing what that guide says.

import { fileURLToPath } from "node:url";
import { launch } from "./browser.js";
import { setUpPair, setUpRamp, Visitor } from "./lab.js";

const browser = await launch("chromium");

async function picture(name, prepare) {
  const visitor = await Visitor.arrive(browser, { viewport: { width: 1200, height: 800 } });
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
