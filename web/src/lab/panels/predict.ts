import { create, setText } from "../../dom";
import { Progress } from "../../engine";
import type { LabContext, Panel } from "../context";
import { button, Entry, newId, row } from "../widgets";
import { say } from "../words";

interface Guess {
  name: string;
  given: string;
  velocity: [string, string];
  verdict: string | null;
}

/** Stops at an impact, takes the student's guess, and then gives the answer. */
export class PredictPanel implements Panel {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #task = create("p");
  readonly #balls = create("div", { class: "stack" });
  readonly #step: HTMLButtonElement;
  readonly #working: HTMLButtonElement;
  #updates: ((guess: Guess) => void)[] = [];

  constructor(context: LabContext) {
    this.#context = context;
    this.#step = button(undefined, () => (this.#isOpen ? this.#reveal() : this.#start()), "primary");
    this.#working = button("predict.working", () => context.explain());
    this.element = create("div", { class: "stack" }, this.#task, this.#balls, row(this.#step, this.#working));
  }

  /** Whether the view shows a prediction. */
  get isActive(): boolean {
    return this.#guesses.length > 0;
  }

  show(): void {
    const [guesses, isOpen] = [this.#guesses, this.#isOpen];
    if (guesses.length !== this.#updates.length) {
      this.#balls.replaceChildren();
      this.#updates = guesses.map((_, index) => this.#addBall(index));
    }
    for (const [index, guess] of guesses.entries()) this.#updates[index]?.(guess);
    setText(this.#task, say(isOpen ? "predict.task" : "predict.intro"));
    setText(this.#step, say(isOpen ? "predict.reveal" : "predict.start"));
    this.#balls.hidden = guesses.length === 0;
    this.#task.hidden = !isOpen && guesses.length > 0;
    this.#working.hidden = !this.#task.hidden;
  }

  get #guesses(): Guess[] {
    return JSON.parse(this.#context.lab.guesses(this.#context.player)) ?? [];
  }

  /** Whether the answer is still hidden. */
  get #isOpen(): boolean {
    return this.#guesses[0]?.verdict === null;
  }

  async #start(): Promise<void> {
    const context = this.#context;
    if ((await context.nextImpact()) !== Progress.AtImpact) return;
    context.change(() => context.lab.predict(context.player));
    context.announce(say("predict.task"));
  }

  #reveal(): void {
    this.#context.change(() => this.#context.lab.reveal());
    this.#context.announce(this.#guesses.map(({ name, verdict }) => `${name}: ${verdict}`).join(" "));
  }

  #addBall(index: number): (guess: Guess) => void {
    const context = this.#context;
    const [title, given, verdict] = [
      create("strong", { id: newId() }),
      create("p", { class: "muted" }),
      create("p", { class: "verdict" }),
    ];
    const entries = ([0, 1] as const).map(
      (axis) =>
        new Entry(say(`field.velocity.${axis}`), (typed) =>
          context.change(() => context.lab.guess(index, axis, typed)),
        ),
    );
    const fields = create("div", { class: "fields" }, ...entries.map((entry) => entry.element));
    this.#balls.append(
      create(
        "div",
        { class: "guess", role: "group", "aria-labelledby": title.id },
        title,
        given,
        fields,
        verdict,
      ),
    );
    return (guess) => {
      setText(title, say("part.ball", { name: guess.name }));
      setText(given, guess.given);
      setText(verdict, guess.verdict ?? "");
      for (const [axis, entry] of entries.entries()) {
        entry.show(guess.velocity[axis] ?? "");
        entry.input.readOnly = guess.verdict !== null;
      }
    };
  }
}
