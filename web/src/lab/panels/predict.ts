import { create, setText } from "../../dom";
import type { LabContext, Panel } from "../context";
import { button, Entry, newId, row } from "../widgets";
import { say } from "../words";

interface Guess {
  name: string;
  given: string;
  velocity: [string, string];
  refusals: [string | null, string | null];
  verdict: string | null;
}

interface Prediction {
  conditions: string;
  guesses: Guess[];
  isRevealed: boolean;
}

/** Stops at an impact, takes the student's guess, and then gives the answer. */
export class PredictPanel implements Panel {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #task = create("p", { tabindex: "-1" });
  readonly #conditions = create("p", { class: "conditions" });
  readonly #balls = create("div", { class: "stack" });
  readonly #start = button("predict.start", () => this.#begin(), "primary");
  readonly #reveal = button("predict.reveal", () => this.#answer(), "primary");
  readonly #working: HTMLButtonElement;
  #updates: ((guess: Guess) => void)[] = [];

  constructor(context: LabContext) {
    this.#context = context;
    this.#working = button("predict.working", () => context.explain());
    const buttons = row(this.#start, this.#reveal, this.#working);
    this.element = create("div", { class: "stack" }, this.#task, this.#conditions, this.#balls, buttons);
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

  /** Whether the view shows a prediction. */
  get isActive(): boolean {
    return this.#prediction !== null;
  }

  /** Someone who has looked something up in another panel comes back to the same question. */
  enter(): void {
    const { lab, player } = this.#context;
    if (lab.hasOpenPrediction()) this.#context.jump(() => lab.seekPrediction(player));
  }

  show(): void {
    const { conditions = "", guesses = [], isRevealed = false } = this.#prediction ?? {};
    const isOpen = guesses.length > 0 && !isRevealed;
    if (guesses.length !== this.#updates.length) {
      this.#balls.replaceChildren();
      this.#updates = guesses.map((_, index) => this.#addBall(index));
    }
    for (const [index, guess] of guesses.entries()) this.#updates[index]?.(guess);
    setText(this.#task, say(isOpen ? "predict.task" : "predict.intro"));
    setText(this.#conditions, conditions);
    [this.#balls.hidden, this.#conditions.hidden] = [guesses.length === 0, this.#prediction === null];
    [this.#start.hidden, this.#reveal.hidden] = [isOpen, !isOpen];
    [this.#task.hidden, this.#working.hidden] = [isRevealed, !isRevealed];
  }

  get #prediction(): Prediction | null {
    return JSON.parse(this.#context.lab.prediction(this.#context.player));
  }

  #begin(): void {
    const context = this.#context;
    context.nextImpact(() => {
      context.change(() => context.lab.predict(context.player));
      // A random outcome is shown at once.
      const isAsked = !this.#task.hidden;
      context.announce(`${isAsked ? say("predict.task") : ""} ${this.#conditions.textContent}`);
      (isAsked ? this.#task : this.#start).focus({ preventScroll: true });
    });
  }

  #answer(): void {
    this.#context.change(() => this.#context.lab.reveal());
    const { guesses = [], isRevealed } = this.#prediction ?? {};
    if (isRevealed) {
      this.#context.announce(guesses.map(({ name, verdict }) => `${name}: ${verdict}`).join(" "));
      this.#working.focus({ preventScroll: true });
    } else {
      this.#balls.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
    }
  }

  #addBall(index: number): (guess: Guess) => void {
    const context = this.#context;
    const title = create("strong", { id: newId() });
    const [given, verdict] = [create("p", { class: "muted" }), create("p", { class: "verdict" })];
    const entries = ([0, 1] as const).map((axis) => {
      const submit = (typed: string): void =>
        void context.change(() => context.lab.guess(index, axis, typed));
      return new Entry(say(`field.velocity.${axis}`), { submit });
    });
    const fields = create("div", { class: "fields" }, ...entries.map((entry) => entry.element));
    const group = { class: "guess", role: "group", "aria-labelledby": title.id };
    this.#balls.append(create("div", group, title, given, fields, verdict));
    return (guess) => {
      setText(title, say("part.ball", { name: guess.name }));
      setText(given, guess.given);
      setText(verdict, guess.verdict ?? "");
      for (const [axis, entry] of entries.entries()) {
        entry.show(guess.velocity[axis] ?? "", guess.refusals[axis]);
        entry.input.readOnly = guess.verdict !== null;
      }
    };
  }
}
