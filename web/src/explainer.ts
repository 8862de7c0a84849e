import type { Explanation } from "bindings/page";
import { button, create, enable } from "./dom";
import type { Player } from "./engine";
import { say } from "./words";

export interface ExplainerOwner {
  /** Called when another step is shown, or the explanation has closed. */
  onStepChange(): void;
  onContinue(): void;
  announce(message: string): void;
}

/** The words of an explanation, and the buttons that step through it. */
export class Explainer {
  readonly element: HTMLElement;
  readonly #owner: ExplainerOwner;
  readonly #words = create("div");
  readonly #back = button("page.back", () => this.#showStep(this.#index - 1));
  readonly #forward = button("page.forward", () => this.#showStep(this.#index + 1));
  #explanation: Explanation | undefined;
  #index = 0;

  constructor(owner: ExplainerOwner) {
    this.#owner = owner;
    const exits = [
      button("page.continue", () => owner.onContinue()),
      button("page.close", () => this.close()),
    ];
    this.#forward.className = "primary";
    const buttons = create("div", { class: "buttons" }, this.#back, this.#forward, ...exits);
    const attributes = { class: "explanation", part: "explanation", role: "group", hidden: "" };
    this.element = create("div", attributes, buttons, this.#words);
  }

  /** The index of the step that is shown, if the explanation is open. */
  get step(): number | undefined {
    return this.#explanation && this.#index;
  }

  /** Explains the impact that `player` stands on. */
  open(player: Player, step = 0): void {
    this.#explanation = JSON.parse(player.explain()) ?? undefined;
    this.#showStep(step);
  }

  focus(): void {
    this.#forward.focus({ preventScroll: true });
  }

  close(): void {
    if (!this.#explanation) return;
    this.#explanation = undefined;
    this.#owner.onStepChange();
    this.element.hidden = true;
    this.#words.replaceChildren();
  }

  #showStep(index: number): void {
    const step = this.#explanation?.steps[index];
    if (!this.#explanation || !step) return;
    const { title, steps } = this.#explanation;
    const heading = say("page.step", { step: index + 1, count: steps.length, heading: step.heading });
    this.#index = index;
    this.element.hidden = false;
    this.element.setAttribute("aria-label", title);
    this.#words.replaceChildren(
      create("p", { class: "muted" }, title),
      create("p", {}, create("strong", {}, heading)),
      create("p", {}, step.caption),
      create("ul", {}, ...step.lines.map((line) => create("li", {}, line))),
    );
    enable(this.#back, index > 0);
    enable(this.#forward, index + 1 < steps.length);
    const spoken = [
      ...(index === 0 ? [`${title}.`] : []),
      `${heading}.`,
      step.caption,
      step.lines.join("; "),
    ];
    this.#owner.announce(spoken.join(" "));
    this.#owner.onStepChange();
  }
}
