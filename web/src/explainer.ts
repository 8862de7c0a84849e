import type { Explanation } from "bindings/page";
import { button, create, enable } from "./dom";
import type { Say } from "./words";

export interface ExplainerOwner {
  /** Called when another step is shown, or the explanation has closed. */
  onStepChange(): void;
  onContinue(): void;
  /** The explanation that suits this moment of the run, as JSON. */
  explain(): string;
  announce(message: string): void;
}

/** The words of an explanation, and the buttons that step through it. */
export function explainer(owner: ExplainerOwner, say: Say) {
  let explanation: Explanation | undefined;
  let index = 0;
  const back = button(say("page.back"), () => showStep(index - 1));
  const forward = button(say("page.forward"), () => showStep(index + 1));
  forward.className = "primary";
  const exits = [button(say("page.continue"), owner.onContinue), button(say("page.close"), close)];
  const [buttons, words] = [create("div", { class: "buttons" }, back, forward, ...exits), create("div")];
  const element = create("div", { class: "explanation", part: "explanation", role: "group" }, buttons, words);
  element.hidden = true;

  /** Opens the explanation of this moment, at this step. */
  function open(step = 0): void {
    explanation = JSON.parse(owner.explain()) ?? undefined;
    showStep(step);
  }

  function close(): void {
    if (!explanation) return;
    explanation = undefined;
    owner.onStepChange();
    element.hidden = true;
    words.replaceChildren();
  }

  function showStep(wanted: number): void {
    const step = explanation?.steps[wanted];
    if (!explanation || !step) return;
    index = wanted;
    const { title, steps } = explanation;
    const heading = say("page.step", { step: index + 1, count: steps.length, heading: step.heading });
    element.hidden = false;
    element.setAttribute("aria-label", title);
    words.replaceChildren(
      create("p", { class: "muted" }, title),
      create("p", {}, create("strong", {}, heading)),
      create("p", {}, step.caption),
      create("ul", {}, ...step.lines.map((line) => create("li", {}, line))),
    );
    enable(back, index > 0);
    enable(forward, index + 1 < steps.length);
    owner.announce(`${index === 0 ? `${title}. ` : ""}${heading}. ${step.caption} ${step.lines.join("; ")}`);
    owner.onStepChange();
  }

  /** The index of the step that is shown, if the explanation is open. */
  const step = (): number | undefined => explanation && index;
  return { element, open, close, step, focus: () => forward.focus({ preventScroll: true }) };
}
