import type { LessonPage, QuestionPage } from "bindings/page";
import { create, enable, setText } from "../../../dom";
import { Progress } from "../../../engine";
import { Readout } from "../../../readout";
import { type Row, Rows } from "../../../rows";
import type { LabContext, Panel } from "../../context";
import { copy } from "../../link-field";
import type { Opener } from "../../opener";
import { isInForeignFrame } from "../../storage/items";
import { button, fold, labelled, oncePerDoubleClick, row, stack } from "../../widgets";
import { say } from "../../words";
import { ownWork } from "../own-work";
import { entrance, leaveAfterPause } from "./entrance";
import { questionCard } from "./question";

/** Creates the student's view of a lesson: their name, each step, and the code to hand in. */
export function studentView(context: LabContext, opener: Opener, teach: () => void): Panel {
  const { student, player } = context.lab;
  let name = "";
  /** The student and the step that are shown. */
  let position = "";
  const mistake = create("p", { class: "problem" });
  const door = entrance(opener, begin);
  const heading = create("p", { class: "caption", tabindex: "-1" });
  const [text, givens, questions] = [create("p", { class: "prose" }), new Readout("givens"), stack()];
  const cards = new Rows(questions, createCard, ({ index, fields, choices }) => [
    position,
    index,
    fields,
    choices,
  ]);
  const unslide = button("lesson.unslide", () => {
    act(() => student.resetSliders());
    heading.focus({ preventScroll: true });
  });
  const slid = create("div", { class: "advice" }, create("p", {}, say("lesson.slid")), unslide);
  const back = oncePerDoubleClick(button("lesson.back", () => turn(false)));
  const next = oncePerDoubleClick(button(undefined, () => turn(true), "primary"));
  const code = create("textarea", { rows: "3", readonly: "", class: "code" });
  const copyCode = button("lesson.copy", () => copy(context, code), "primary");
  const early = create("summary", {}, say("lesson.early"));
  const handIn = fold(early, labelled(say("lesson.code"), code), row(copyCode));
  const own = ownWork(context, () => name);
  const later = fold("lesson.later", own.element);
  later.open = isInForeignFrame();
  const work = stack(heading, text, givens.element, slid, questions, row(back, next), handIn, later);
  const [leaver, teacher] = [button("lesson.leave", leave, "quiet"), button("lesson.teach", teach, "quiet")];
  const element = stack(
    mistake,
    door.element,
    work,
    create("div", { class: "buttons exits" }, leaver, teacher),
  );
  leaveAfterPause(context);

  /** Runs and stores a change to the student's answers. Returns whether it was done. */
  function act(action: () => void): boolean {
    own.forgetLink();
    return context.log(action);
  }

  function begin(typed: string): void {
    let goesOn = false;
    if (!act(() => (goesOn = student.begin(typed)))) return;
    if (goesOn) context.notice.inform(say("lesson.goes_on", { name }));
    goToStep();
  }

  function leave(): void {
    door.remember("");
    if (act(() => student.leave())) door.focus();
  }

  function turn(isForward: boolean): void {
    if (act(() => student.turn(isForward))) goToStep();
  }

  /** Focuses the step, and scrolls its heading and first question into view. On a phone they are below the scene. */
  function goToStep(): void {
    heading.focus({ preventScroll: true });
    questions.firstElementChild?.scrollIntoView({ block: "nearest" });
    heading.scrollIntoView({ block: "nearest" });
    // Avoid showing half the scene: show all of it if the first question still fits, and otherwise none.
    const view = context.screen.getBoundingClientRect();
    const question = questions.querySelector(".prose")?.getBoundingClientRect();
    const isCut = view.top < 0 && view.bottom > 0 && heading.getBoundingClientRect().top >= view.bottom;
    if (question && isCut) scrollBy(0, question.bottom - view.top <= innerHeight ? view.top : view.bottom);
  }

  /** Opens the explanation of the impact with this number, in the run that the question is about. */
  async function explain(impact: number): Promise<void> {
    act(() => student.resetSliders());
    await context.run.jump(() => player.heldBall() !== undefined && player.release());
    for (let passed = 0; passed < impact; passed++)
      if ((await context.run.jump(() => player.nextImpact())) !== Progress.AtImpact) return;
    context.run.explain();
  }

  function createCard(question: QuestionPage): Row<QuestionPage> {
    return questionCard(question, {
      type: (field, typed) => act(() => student.answer(question.index, field, typed)),
      check: () => act(() => student.check(question.index)),
      explain,
      isWaiting: () => context.status.isWaiting,
    });
  }

  function show(): void {
    const [page, cause]: [LessonPage | null, string | undefined] = [
      JSON.parse(student.page()),
      student.mistake(),
    ];
    setText(mistake, cause === undefined ? "" : say("lesson.mistake", { cause }));
    [mistake.hidden, teacher.hidden] = [cause === undefined, context.status.isHandout];
    name = page?.name ?? "";
    door.element.hidden = page?.name !== "";
    door.show(name);
    work.hidden = leaver.hidden = name === "";
    if (page) showStep(page);
  }

  function showStep(page: LessonPage): void {
    const [{ step, steps }, isOver] = [page, page.step === page.steps];
    const present = JSON.stringify([name, step, isOver]);
    if (position !== present) {
      position = present;
      own.forgetLink();
      handIn.open = early.hidden = isOver;
    }
    cards.show(page.questions);
    const progress = isOver ? say("lesson.finished") : say("lesson.progress", { step: step + 1, steps });
    setText(heading, `${progress} · ${name}`);
    setText(text, page.text);
    givens.show(page.givens);
    setText(code, page.code);
    setText(next, say(step + 1 === steps ? "lesson.finish" : "lesson.next"));
    enable(next, page.isDone);
    [back.hidden, next.hidden, slid.hidden] = [step === 0, isOver, !page.isSlid];
    [givens.element.hidden, questions.hidden] = [page.givens.length === 0, page.questions.length === 0];
  }
  return { element, show };
}
