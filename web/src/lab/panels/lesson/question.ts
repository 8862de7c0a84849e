import type { QuestionPage } from "bindings/page";
import { create, setText } from "../../../dom";
import { button, fields, labelled, newId, row } from "../../widgets";

export interface QuestionOwner {
  type(field: number, typed: string): void;
  check(): void;
  explain(impact: number): void;
}

/** One question: its fields or choices, and then the verdict and the worked solution. */
export class QuestionCard {
  readonly element: HTMLElement;
  readonly #text = create("p", { class: "prose", id: newId() });
  readonly #refusal = create("p", { class: "refusal", role: "alert", id: newId() });
  readonly #verdict = create("p", { class: "verdict", role: "status", tabindex: "-1" });
  readonly #working = create("p", { class: "prose working" });
  readonly #inputs: HTMLInputElement[];
  readonly #check: HTMLButtonElement;
  readonly #explain: HTMLButtonElement;
  #impact: number | null = null;

  constructor({ fields: labels, choices }: QuestionPage, owner: QuestionOwner) {
    const check = (): void => {
      owner.check();
      // The button has gone, if that closed the question.
      if (this.#check.hidden) this.#verdict.focus({ preventScroll: true });
    };
    const [grid, name] = [fields(), newId()];
    const texts: HTMLInputElement[] = labels.map((label, field) => {
      const input = create("input", {
        type: "text",
        autocomplete: "off",
        "aria-describedby": this.#refusal.id,
      });
      input.addEventListener("input", () => owner.type(field, input.value));
      input.addEventListener("keydown", ({ key }) => {
        const next = texts[field + 1];
        if (key !== "Enter") return;
        if (next?.value === "") next.focus();
        else check();
      });
      grid.append(labelled(label, input));
      return input;
    });
    const radios = choices.map((label, choice) => {
      const input = create("input", { type: "radio", name });
      input.addEventListener("change", () => owner.type(0, String(choice)));
      grid.append(create("label", { class: "tick" }, input, label));
      return input;
    });
    this.#inputs = [...texts, ...radios];
    this.#check = button("lesson.check", check, "primary");
    this.#explain = button("lesson.impact", () => this.#impact && owner.explain(this.#impact));
    const group = { class: "question", role: "group", "aria-labelledby": this.#text.id };
    const parts = [
      this.#text,
      grid,
      this.#refusal,
      this.#verdict,
      this.#working,
      row(this.#check, this.#explain),
    ];
    this.element = create("div", group, ...parts);
  }

  /** An impact cannot be shown while the run `isWaiting` for another answer. */
  show(
    { index, text, typed, refusal, verdict, isRight, isDone, working, impact }: QuestionPage,
    isWaiting: boolean,
  ): void {
    setText(this.#text, `${index + 1}. ${text}`);
    for (const [at, input] of this.#inputs.entries()) {
      if (input.type === "radio") {
        [input.checked, input.disabled] = [typed[0] === String(at), isDone];
      } else {
        if (input.value !== typed[at]) input.value = typed[at] ?? "";
        [input.readOnly, input.ariaInvalid] = [isDone, String(refusal !== null)];
      }
    }
    setText(this.#refusal, refusal ?? "");
    setText(this.#verdict, verdict);
    setText(this.#working, working);
    this.element.dataset.outcome = !isDone ? "open" : isRight ? "right" : "wrong";
    this.#impact = impact;
    [this.#check.hidden, this.#explain.hidden] = [isDone, impact === null || isWaiting];
  }
}
