import type { Guess, PredictionPage } from "bindings/page";
import { create, setText } from "../../dom";
import { type Row, Rows } from "../../rows";
import type { LabContext, Panel } from "../context";
import { button, Entry, fields, newId, row, stack } from "../widgets";
import { say } from "../words";

/** Stops at an impact, takes the student's guess, and then gives the answer. */
export class PredictPanel implements Panel {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #task = create("p", { tabindex: "-1" });
  readonly #conditions = create("p", { class: "conditions" });
  readonly #balls = stack();
  readonly #start = button("predict.start", () => this.#begin(), "primary");
  readonly #reveal = button("predict.reveal", () => this.#answer(), "primary");
  readonly #working: HTMLButtonElement;
  readonly #rows = new Rows<Guess>(
    this.#balls,
    () => null,
    (_, index) => this.#createRow(index),
  );

  constructor(context: LabContext) {
    this.#context = context;
    this.#working = button("predict.working", () => context.run.explain());
    const buttons = row(this.#start, this.#reveal, this.#working);
    this.element = stack(this.#task, this.#conditions, this.#balls, buttons);
    // The second click of a double click would land on the button that the first has brought up.
    let hasTyped = false;
    this.#balls.addEventListener("input", () => {
      hasTyped = true;
    });
    const ignoreRepeat = (event: MouseEvent): void => {
      if (event.detail > 1 && !hasTyped && !this.#working.contains(event.target as Node))
        event.stopPropagation();
      hasTyped = false;
    };
    buttons.addEventListener("click", ignoreRepeat, { capture: true });
  }

  /** Someone who has looked something up in another panel comes back to the same question. */
  enter(): void {
    const { lab, run } = this.#context;
    if (lab.prediction.isAsking() && !lab.prediction.isShown()) run.jump(() => lab.prediction.seek());
  }

  show(): void {
    const { conditions = "", guesses = [], isRevealed = false } = this.#prediction ?? {};
    const isOpen = guesses.length > 0 && !isRevealed;
    this.#rows.show(guesses);
    setText(this.#task, say(isOpen ? "predict.task" : "predict.intro"));
    setText(this.#conditions, conditions);
    [this.#balls.hidden, this.#conditions.hidden] = [guesses.length === 0, this.#prediction === null];
    [this.#start.hidden, this.#reveal.hidden] = [isOpen, !isOpen];
    [this.#task.hidden, this.#working.hidden] = [isRevealed, !isRevealed];
  }

  get #prediction(): PredictionPage | null {
    return JSON.parse(this.#context.lab.prediction.page());
  }

  #begin(): void {
    const context = this.#context;
    context.run.nextImpact(() => {
      context.change(() => context.lab.prediction.ask());
      // A random outcome is shown at once.
      const isAsked = !this.#task.hidden;
      context.announce(`${isAsked ? say("predict.task") : ""} ${this.#conditions.textContent}`);
      (isAsked ? this.#task : this.#start).focus({ preventScroll: true });
    });
  }

  #answer(): void {
    this.#context.change(() => this.#context.lab.prediction.reveal());
    const { guesses = [], isRevealed } = this.#prediction ?? {};
    if (isRevealed) {
      this.#context.announce(guesses.map(({ name, verdict }) => `${name}: ${verdict}`).join(" "));
      this.#working.focus({ preventScroll: true });
    } else {
      this.#balls.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
    }
  }

  #createRow(index: number): Row<Guess> {
    const context = this.#context;
    const title = create("strong", { id: newId() });
    const [given, verdict] = [create("p", { class: "muted" }), create("p", { class: "verdict" })];
    const entries = ([0, 1] as const).map((axis) => {
      const submit = (typed: string): void =>
        void context.change(() => context.lab.prediction.guess(index, axis, typed));
      return new Entry(say(`field.velocity.${axis}`), { submit });
    });
    const grid = fields(...entries.map((entry) => entry.element));
    const group = { class: "guess", role: "group", "aria-labelledby": title.id };
    const update = (guess: Guess): void => {
      setText(title, say("part.ball", { name: guess.name }));
      setText(given, guess.given);
      setText(verdict, guess.verdict ?? "");
      for (const [axis, entry] of entries.entries()) {
        entry.show(guess.velocity[axis] ?? "", guess.refusals[axis]);
        entry.input.readOnly = guess.verdict !== null;
      }
    };
    return [create("div", group, title, given, grid, verdict), update];
  }
}
