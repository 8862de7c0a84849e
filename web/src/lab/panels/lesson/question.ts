import type { QuestionPage } from "bindings/page";
import { create, setText } from "../../../dom";
import type { Row } from "../../../rows";
import { button, fields, labelled, newId, row } from "../../widgets";

export interface QuestionOwner {
  type(field: number, typed: string): void;
  check(): void;
  explain(impact: number): void;
  /** Whether the run is waiting for another answer. No impact can be shown until then. */
  isWaiting(): boolean;
}

/** One question: its fields or choices, and then the verdict and the worked solution. */
export function questionCard(question: QuestionPage, owner: QuestionOwner): Row<QuestionPage> {
  const text = create("p", { class: "prose", id: newId() });
  const refusal = create("p", { class: "refusal", role: "alert", id: newId() });
  const verdict = create("p", { class: "verdict", role: "status", tabindex: "-1" });
  const solution = create("p", { class: "prose working" });
  const [grid, name] = [fields(), newId()];
  const inputs: HTMLInputElement[] = question.fields.map((label, field) => {
    const input = create("input", { type: "text", autocomplete: "off", "aria-describedby": refusal.id });
    input.addEventListener("input", () => owner.type(field, input.value));
    input.addEventListener("keydown", ({ key }) => {
      if (key !== "Enter") return;
      if (inputs[field + 1]?.value === "") inputs[field + 1]?.focus();
      else check();
    });
    grid.append(labelled(label, input));
    return input;
  });
  const radios = question.choices.map((label, choice) => {
    const input = create("input", { type: "radio", name });
    input.addEventListener("change", () => owner.type(0, String(choice)));
    grid.append(create("label", { class: "tick" }, input, label));
    return input;
  });
  let impact: number | null = null;
  const checker = button("lesson.check", check, "primary");
  const explainer = button("lesson.impact", () => impact && owner.explain(impact));
  const group = { class: "question", role: "group", "aria-labelledby": text.id };
  const element = create("div", group, text, grid, refusal, verdict, solution, row(checker, explainer));

  function check(): void {
    owner.check();
    // If the check closed the question, its button is now hidden, so move the focus to the verdict.
    if (checker.hidden) verdict.focus({ preventScroll: true });
  }

  function update(page: QuestionPage): void {
    const { typed, isDone } = page;
    setText(text, `${page.index + 1}. ${page.text}`);
    for (const [at, radio] of radios.entries())
      [radio.checked, radio.disabled] = [typed[0] === String(at), isDone];
    for (const [at, input] of inputs.entries()) {
      if (input.value !== typed[at]) input.value = typed[at] ?? "";
      [input.readOnly, input.ariaInvalid] = [isDone, String(page.refusal !== null)];
    }
    setText(refusal, page.refusal ?? "");
    setText(verdict, page.verdict);
    setText(solution, page.working);
    element.dataset.outcome = !isDone ? "open" : page.isRight ? "right" : "wrong";
    impact = page.impact;
    [checker.hidden, explainer.hidden] = [isDone, impact === null || owner.isWaiting()];
  }
  return [element, update];
}
