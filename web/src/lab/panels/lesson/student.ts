import type { LessonPage, QuestionPage } from "bindings/page";
import { create, enable, setText } from "../../../dom";
import { Progress } from "../../../engine";
import { Readout } from "../../../readout";
import type { LabContext } from "../../context";
import { copy } from "../../link-field";
import type { Opener } from "../../opener";
import { isInForeignFrame } from "../../storage/items";
import { button, fold, labelled, oncePerDoubleClick, row, stack } from "../../widgets";
import { say } from "../../words";
import { OwnWork } from "../own-work";
import { Entrance } from "./entrance";
import { QuestionCard } from "./question";

/** After this many milliseconds without a key or a touch, someone else may be there. */
const LONGEST_PAUSE = 20 * 60_000;
const PAUSE_CHECK = 5000;

/** A student's way through a lesson: their name, each step, and the code to hand in. */
export class StudentView {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #mistake = create("p", { class: "problem" });
  readonly #entrance: Entrance;
  readonly #ownWork: OwnWork;
  readonly #work: HTMLElement;
  readonly #heading = create("p", { class: "caption", tabindex: "-1" });
  readonly #text = create("p", { class: "prose" });
  readonly #givens = new Readout("givens");
  readonly #slid: HTMLElement;
  readonly #questions = stack();
  readonly #back = oncePerDoubleClick(button("lesson.back", () => this.#turn(false)));
  readonly #next = oncePerDoubleClick(button(undefined, () => this.#turn(true), "primary"));
  readonly #code = create("textarea", { rows: "3", readonly: "", class: "code" });
  readonly #early = create("summary", {}, say("lesson.early"));
  readonly #handIn: HTMLDetailsElement;
  readonly #leave: HTMLElement;
  readonly #teach: HTMLElement;
  #cards: QuestionCard[] = [];
  /** The step and the questions that the cards were made for. */
  #layout = "";
  #student = "";

  constructor(context: LabContext, opener: Opener, teach: () => void) {
    this.#context = context;
    const { lab } = context;
    this.#ownWork = new OwnWork(context, () => this.#student);
    this.#entrance = new Entrance(opener, (name) => {
      let goesOn = false;
      if (!this.#act(() => (goesOn = lab.student.begin(name)))) return;
      if (goesOn) context.notice.inform(say("lesson.goes_on", { name: this.#student }));
      this.#goToStep();
    });
    const resetSliders = (): void => {
      this.#act(() => lab.student.resetSliders());
      this.#heading.focus({ preventScroll: true });
    };
    this.#slid = create(
      "div",
      { class: "advice" },
      create("p", {}, say("lesson.slid")),
      button("lesson.unslide", resetSliders),
    );
    const code = [
      labelled(say("lesson.code"), this.#code),
      row(button("lesson.copy", () => copy(context, this.#code), "primary")),
    ];
    this.#handIn = fold(this.#early, ...code);
    const later = fold("lesson.later", this.#ownWork.element);
    later.open = isInForeignFrame();
    const work = [this.#heading, this.#text, this.#givens.element, this.#slid, this.#questions];
    this.#work = stack(...work, row(this.#back, this.#next), this.#handIn, later);
    const leave = (): void => {
      this.#entrance.remember("");
      if (this.#act(() => lab.student.leave())) this.#entrance.focus();
    };
    [this.#leave, this.#teach] = [
      button("lesson.leave", leave, "quiet"),
      button("lesson.teach", teach, "quiet"),
    ];
    const exits = create("div", { class: "buttons exits" }, this.#leave, this.#teach);
    this.element = stack(this.#mistake, this.#entrance.element, this.#work, exits);
    this.#watchForPause();
  }

  show(): void {
    const { student } = this.#context.lab;
    const [page, mistake]: [LessonPage | null, string | null] = [
      JSON.parse(student.page()),
      student.mistake() ?? null,
    ];
    setText(this.#mistake, mistake === null ? "" : say("lesson.mistake", { cause: mistake }));
    [this.#mistake.hidden, this.#teach.hidden] = [mistake === null, this.#context.status.isHandout];
    this.#student = page?.name ?? "";
    this.#entrance.element.hidden = page?.name !== "";
    this.#entrance.show(this.#student);
    this.#work.hidden = this.#leave.hidden = !page?.name;
    if (page) this.#showStep(page);
  }

  #showStep({ name, step, steps, text, givens, questions, isDone, isSlid, code }: LessonPage): void {
    const isOver = step === steps;
    const layout = JSON.stringify([
      name,
      step,
      isOver,
      questions.map(({ index, fields, choices }) => [index, fields, choices]),
    ]);
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#ownWork.link.clear();
      this.#cards = questions.map((question) => this.#card(question));
      this.#questions.replaceChildren(...this.#cards.map((card) => card.element));
      this.#handIn.open = this.#early.hidden = isOver;
    }
    for (const [index, question] of questions.entries())
      this.#cards[index]?.show(question, this.#context.status.isWaiting);
    setText(
      this.#heading,
      `${isOver ? say("lesson.finished") : say("lesson.progress", { step: step + 1, steps })} · ${name}`,
    );
    setText(this.#text, text);
    this.#givens.show(givens);
    setText(this.#code, code);
    setText(this.#next, say(step + 1 === steps ? "lesson.finish" : "lesson.next"));
    enable(this.#next, isDone);
    [this.#back.hidden, this.#next.hidden, this.#slid.hidden] = [step === 0, isOver, !isSlid];
    [this.#givens.element.hidden, this.#questions.hidden] = [givens.length === 0, questions.length === 0];
  }

  #card(question: QuestionPage): QuestionCard {
    const [{ lab }, { index }] = [this.#context, question];
    return new QuestionCard(question, {
      type: (field, typed) => this.#act(() => lab.student.answer(index, field, typed)),
      check: () => this.#act(() => lab.student.check(index)),
      explain: (impact) => this.#explain(impact),
    });
  }

  #turn(isForward: boolean): void {
    if (this.#act(() => this.#context.lab.student.turn(isForward))) this.#goToStep();
  }

  /** On a phone the step stands under the view, and is brought into sight down to its first question. */
  #goToStep(): void {
    this.#heading.focus({ preventScroll: true });
    this.#cards[0]?.element.scrollIntoView({ block: "nearest" });
    this.#heading.scrollIntoView({ block: "nearest" });
    this.#avoidHalfView();
  }

  /** Shows the whole view if that leaves the first question in sight, and otherwise none of it. */
  #avoidHalfView(): void {
    const view = this.#context.screen.getBoundingClientRect();
    const question = this.#cards[0]?.element.querySelector(".prose")?.getBoundingClientRect();
    if (!question || view.top >= 0 || view.bottom <= 0) return;
    if (this.#heading.getBoundingClientRect().top < view.bottom) return;
    const fitsBoth = question.bottom - view.top <= innerHeight;
    scrollBy(0, fitsBoth ? view.top : view.bottom);
  }

  /** A lesson that has been left alone asks again who is there. This reads the clock, since timers stop in sleep. */
  #watchForPause(): void {
    const [context, { lab, signal }] = [this.#context, this.#context];
    let lastUse = Date.now();
    const check = (): void => {
      if (Date.now() - lastUse < LONGEST_PAUSE || lab.student.save().length === 0) return;
      context.change(() => lab.student.leave());
    };
    const use = (): void => {
      check();
      lastUse = Date.now();
    };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, use, { capture: true, signal });
    const timer = setInterval(check, PAUSE_CHECK);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** Opens the explanation of the impact with this number, in the run that the question is about. */
  async #explain(impact: number): Promise<void> {
    const [context, { lab }] = [this.#context, this.#context];
    this.#act(() => lab.student.resetSliders());
    await context.run.jump(() => lab.player.heldBall() !== undefined && lab.player.release());
    for (let passed = 0; passed < impact; passed++)
      if ((await context.run.jump(() => lab.player.nextImpact())) !== Progress.AtImpact) return;
    context.run.explain();
  }

  /** Runs and stores a change to the student's answers. Returns whether it was done. */
  #act(action: () => void): boolean {
    this.#ownWork.link.clear();
    return this.#context.log(action);
  }
}
