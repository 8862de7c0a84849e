import { create, enable, setText } from "../../../dom";
import { Progress } from "../../../engine";
import { Readout } from "../../../readout";
import { copy } from "../../clipboard";
import type { LabContext } from "../../context";
import type { Store } from "../../store";
import { button, hint, labelled, row } from "../../widgets";
import { say } from "../../words";
import { type Question, QuestionCard } from "./question";

/** The crate carom-lab makes these. Its `lesson/session.rs` explains each key. */
interface Page {
  name: string;
  step: number;
  steps: number;
  text: string;
  givens: [string, string][];
  questions: Question[];
  isDone: boolean;
  isSlid: boolean;
  code: string;
}

/** A student's way through a lesson: their name, each step, and the code to hand in. */
export class StudentView {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #store: Store;
  readonly #mistake = create("p", { class: "problem" });
  readonly #name = create("input", { type: "text", autocomplete: "off" });
  readonly #entrance: HTMLElement;
  readonly #work: HTMLElement;
  readonly #heading = create("p", { class: "caption", tabindex: "-1" });
  readonly #text = create("p", { class: "prose" });
  readonly #givens = new Readout("givens");
  readonly #slid: HTMLElement;
  readonly #questions = create("div", { class: "stack" });
  readonly #back = button("lesson.back", () => this.#turn(false));
  readonly #next = button(undefined, () => this.#turn(true), "primary");
  readonly #code = create("textarea", { rows: "3", readonly: "", class: "code" });
  readonly #early = create("summary", {}, say("lesson.early"));
  readonly #handIn: HTMLDetailsElement;
  readonly #leave: HTMLElement;
  readonly #teach: HTMLElement;
  #cards: QuestionCard[] = [];
  /** The step and the questions that the cards were made for. */
  #layout = "";

  constructor(context: LabContext, store: Store, teach: () => void) {
    [this.#context, this.#store] = [context, store];
    const { lab } = context;
    const begin = (): void => {
      if (this.#act(() => lab.beginLesson(this.#name.value))) this.#heading.focus({ preventScroll: true });
    };
    this.#name.addEventListener("keydown", ({ key }) => key === "Enter" && begin());
    const entrance = [
      labelled(say("lesson.name"), this.#name),
      hint("lesson.intro"),
      row(button("lesson.begin", begin, "primary")),
    ];
    this.#entrance = create("div", { class: "stack" }, ...entrance);
    const resetSliders = (): void => {
      this.#act(() => lab.resetSliders());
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
    this.#handIn = create("details", { class: "fold" }, this.#early, ...code);
    const work = [this.#heading, this.#text, this.#givens.element, this.#slid, this.#questions];
    this.#work = create("div", { class: "stack" }, ...work, row(this.#back, this.#next), this.#handIn);
    const leave = (): void => {
      this.#name.value = "";
      if (this.#act(() => lab.leaveLesson())) this.#name.focus();
    };
    [this.#leave, this.#teach] = [
      button("lesson.leave", leave, "quiet"),
      button("lesson.teach", teach, "quiet"),
    ];
    const exits = create("div", { class: "buttons exits" }, this.#leave, this.#teach);
    this.element = create("div", { class: "stack" }, this.#mistake, this.#entrance, this.#work, exits);
    this.#load();
  }

  show(): void {
    const shown: { page: Page | null; mistake: string | null; isHandout: boolean } = JSON.parse(
      this.#context.lab.studentPage(),
    );
    const { page, mistake, isHandout } = shown;
    setText(this.#mistake, mistake === null ? "" : say("lesson.mistake", { cause: mistake }));
    [this.#mistake.hidden, this.#teach.hidden] = [mistake === null, isHandout];
    this.#entrance.hidden = page?.name !== "";
    this.#work.hidden = this.#leave.hidden = !page?.name;
    if (page) this.#showStep(page);
  }

  #showStep({ name, step, steps, text, givens, questions, isDone, isSlid, code }: Page): void {
    const isOver = step === steps;
    const layout = JSON.stringify([
      name,
      step,
      isOver,
      questions.map(({ index, fields, choices }) => [index, fields, choices]),
    ]);
    if (layout !== this.#layout) {
      this.#layout = layout;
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

  #card(question: Question): QuestionCard {
    const [{ lab }, { index }] = [this.#context, question];
    return new QuestionCard(question, {
      type: (field, typed) => this.#act(() => lab.typeAnswer(index, field, typed)),
      check: () => this.#act(() => lab.checkAnswer(index)),
      explain: (impact) => this.#explain(impact),
    });
  }

  #turn(isForward: boolean): void {
    if (this.#act(() => this.#context.lab.turnStep(isForward))) this.#heading.focus();
  }

  /** Opens the explanation of the impact with this number, in the run that the question is about. */
  async #explain(impact: number): Promise<void> {
    const [context, { lab, player }] = [this.#context, this.#context];
    this.#act(() => lab.resetSliders());
    await context.jump(() => player.heldBall() !== undefined && player.release());
    for (let passed = 0; passed < impact; passed++)
      if ((await context.jump(() => player.nextImpact())) !== Progress.AtImpact) return;
    context.explain();
  }

  /** Every action is stored at once, on top of what other tabs have stored. Returns whether it was done. */
  #act(action: () => void): boolean {
    const context = this.#context;
    const isDone = context.attempt(() => {
      this.#load();
      action();
    });
    if (!this.#store.share("attempts", context.lab.saveAttempts()) && isDone)
      context.notify(say("work.not_stored_either"));
    return isDone;
  }

  #load(): void {
    this.#store.takeShared("attempts", (stored) => this.#context.lab.mergeAttempts(stored));
  }
}
