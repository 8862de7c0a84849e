import type { Guess, PredictionPage } from "bindings/page";
import { create, setText } from "../../dom";
import { type Row, Rows } from "../../rows";
import type { LabContext, Panel } from "../context";
import { button, Entry, fields, newId, row, stack } from "../widgets";
import { say } from "../words";

/** Stops at an impact, takes the student's guess, and then gives the answer. */
export function predictPanel(context: LabContext): Panel {
  const [{ prediction }, { run }] = [context.lab, context];
  const page = (): Partial<PredictionPage> => JSON.parse(prediction.page()) ?? {};
  const task = create("p", { tabindex: "-1" });
  const conditions = create("p", { class: "conditions" });
  const balls = stack();
  const rows = new Rows<Guess>(balls, (_, index) => guessRow(context, index));
  const start = button("predict.start", () => run.nextImpact(ask), "primary");
  const reveal = button("predict.reveal", answer, "primary");
  const solution = button("predict.working", () => run.explain());
  const buttons = row(start, reveal, solution);

  // Ignore the second click of a double click, which would land on the button that the first has revealed.
  let hasTyped = false;
  balls.addEventListener("input", () => {
    hasTyped = true;
  });
  const ignoreRepeat = (event: MouseEvent): void => {
    if (event.detail > 1 && !hasTyped && !solution.contains(event.target as Node)) event.stopPropagation();
    hasTyped = false;
  };
  buttons.addEventListener("click", ignoreRepeat, { capture: true });

  function ask(): void {
    context.change(() => prediction.ask());
    // A random outcome is shown at once.
    const isAsked = !task.hidden;
    context.announce(`${isAsked ? say("predict.task") : ""} ${conditions.textContent}`);
    (isAsked ? task : start).focus({ preventScroll: true });
  }

  function answer(): void {
    context.change(() => prediction.reveal());
    const { guesses = [], isRevealed } = page();
    if (isRevealed) {
      context.announce(guesses.map(({ name, verdict }) => `${name}: ${verdict}`).join(" "));
      solution.focus({ preventScroll: true });
    } else {
      balls.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
    }
  }

  /** Returns the run to the open question, when the user comes back from another panel. */
  function enter(): void {
    if (prediction.isAsking() && !prediction.isShown()) run.jump(() => prediction.seek());
  }

  function show(): void {
    const { conditions: text = "", guesses = [], isRevealed = false } = page();
    const isOpen = guesses.length > 0 && !isRevealed;
    rows.show(guesses);
    setText(task, say(isOpen ? "predict.task" : "predict.intro"));
    setText(conditions, text);
    [balls.hidden, conditions.hidden] = [guesses.length === 0, !prediction.isShown()];
    [start.hidden, reveal.hidden] = [isOpen, !isOpen];
    [task.hidden, solution.hidden] = [isRevealed, !isRevealed];
  }
  return { element: stack(task, conditions, balls, buttons), enter, show };
}

/** The fields for the velocity of the ball with this index in the prediction. */
function guessRow(context: LabContext, index: number): Row<Guess> {
  const title = create("strong", { id: newId() });
  const [given, verdict] = [create("p", { class: "muted" }), create("p", { class: "verdict" })];
  const entries = ([0, 1] as const).map((axis) => {
    const submit = (typed: string) => context.change(() => context.lab.prediction.guess(index, axis, typed));
    return new Entry(`${say("key.velocity")} ${"xy"[axis]} (m/s)`, { submit });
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
