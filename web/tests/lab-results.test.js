// The lab shows what is true, when it should, and says so where a run or a fit does not go as asked.

import assert from "node:assert/strict";
import { it } from "node:test";
import { DATA, PHONE, TEXT, withVisitors } from "./lab.js";

/** A ball that is dropped from 1 m with e = 0.78, filmed with y pointing down. */
function filmedDrop() {
  const height = (time) => {
    let speed = Math.sqrt(2 * 9.81);
    let since = time + speed / 9.81;
    for (; since > (2 * speed) / 9.81; speed *= 0.78) since -= (2 * speed) / 9.81;
    return speed * since - 4.905 * since ** 2;
  };
  const row = (_, frame) => `${frame / 30}, 40, ${(150 - 100 * height(frame / 30)).toFixed(1)}`;
  return ["t_s, x_cm, y_cm", ...Array.from({ length: 60 }, row)].join("\n");
}

async function openText(visitor, scene) {
  await visitor.press("Text");
  await visitor.type(TEXT, scene);
  await visitor.press("Text");
}

withVisitors(["chromium"], (arrive) => {
  it("keeps results back until the run, and under Predict", async (test) => {
    const visitor = await arrive(test);
    await visitor.openScene("Head on");
    assert.equal(await visitor.text(".results dd"), "play to see\nplay to see");
    await visitor.goTo(2);
    await visitor.slide("Mass of A", 3);
    assert.equal(await visitor.text(".results dd"), "0.5 m/s\n1.5 m/s");
    await visitor.press("Predict");
    assert.equal(await visitor.text(".results dd"), "");
    // The bottom of a swing is too far ahead for the first, quick look.
    await visitor.openScene("Pendulum");
    await visitor.goTo(2);
    await visitor.untilText(".results dd", "19.62 N");
  });

  it("opens a link that was made during a question on that question, and says when none is left", async (test) => {
    const visitor = await arrive(test);
    await visitor.openScene("Head on");
    await visitor.press("Predict", "Go to the next impact");
    await visitor.untilText(".guess", "Ball B");
    await visitor.press("Share");
    const other = await arrive(test, { address: await visitor.value("Link") });
    await other.untilText(".guess", "Ball B");
    assert.equal(await other.text(".results dd, .readout dd"), "");
    await other.press("Show the answer", "Go to the next impact");
    await other.untilText(".notice", "Reset the run");
  });

  it("keeps an open question's answer out of Measure, and out of a link that is made from there", async (test) => {
    const visitor = await arrive(test);
    await visitor.openScene("Head on");
    await visitor.press("Measure", "Impacts", "Predict", "Go to the next impact");
    await visitor.untilText(".guess", "Ball B");
    await visitor.press("Measure");
    assert.match(await visitor.text(".withheld"), /would give away the answer/);
    assert.equal(await visitor.text(".results dd, .readout dd, td"), "");
    await visitor.press("Share");
    const other = await arrive(test, { address: await visitor.value("Link") });
    await other.untilText(".guess", "Ball B");
    assert.equal(await other.text(".results dd, .readout dd, td"), "");
    // Playing on past the impact ends the question.
    await visitor.press("Measure");
    await visitor.goTo(2);
    await visitor.goTo(1);
    assert.equal(await visitor.text(".results dd, .withheld"), "0 m/s\n1 m/s");
  });

  it("opens Scenes with one click while an explanation is open", async (test) => {
    const visitor = await arrive(test);
    await visitor.openScene("Head on");
    await visitor.goTo(2);
    await visitor.press("Explain");
    await visitor.untilText(".explanation", "The approach");
    await visitor.press("Scenes", "Recoil");
    assert.equal(await visitor.text(".title"), "Recoil");
  });

  it("takes the click that makes a field show its refusal", async (test) => {
    const visitor = await arrive(test);
    await visitor.press("Build");
    await visitor.choose("Selected", "Ball A");
    await visitor.typeOnly("Mass (kg)", "1,500");
    await (await visitor.control("Sticks to other balls", "input[type=checkbox]")).click({ delay: 50 });
    await visitor.press("Text");
    assert.match(await visitor.value(TEXT), /sticky = true/);
  });

  it("cuts no label of a control off, on a phone", async (test) => {
    const visitor = await arrive(test, { viewport: PHONE });
    for (const title of ["Heat engine", "Mixing"]) {
      await visitor.openScene(title);
      const isCut = () => visible(".slider > span").some((each) => each.scrollWidth > each.clientWidth);
      assert.equal(await visitor.page.evaluate(isCut), false, title);
    }
  });

  it("says that a side has stopped, and that a run crawls", async (test) => {
    const visitor = await arrive(test);
    const box = "box = { left = 0, right = 2, floor = 0, ceiling = 1 }";
    const ball = "ball = [{ position = [0.5, 0.5], radius = 0.4";
    await openText(visitor, `${box}\nrestitution = 0\nside.right.velocity = -1\n${ball} }]`);
    await visitor.goTo(2);
    assert.match(await visitor.text(".remarks"), /^Right wall: it has stopped/);
    await openText(visitor, `${box}\n${ball}, velocity = [1e9, 0] }]`);
    await visitor.press("Play");
    await visitor.untilText(".remarks", "running very slowly");
  });

  it("shows how a table was read, and refuses a fit until that is right", async (test) => {
    const visitor = await arrive(test);
    await visitor.openScene("One ball");
    await visitor.press("Measure", "Data");
    await visitor.type(DATA, filmedDrop());
    await visitor.press("Show the data", "Fit the restitution");
    const chosen = await visitor.page.evaluate(() => visible(".column select").map((list) => list.value));
    assert.deepEqual(chosen, ["time", "s", "x", "cm", "y", "cm"]);
    assert.match(await visitor.text(".side .problem"), /only if their y points down/);
    assert.match(await visitor.text(".sliders"), /Restitution e0\.65/);
    await visitor.press("y points down", "Fit the restitution");
    assert.match(await visitor.text(".verdict"), /^e = 0\.7(8|79)/);
  });
});
