import { create, setText } from "../../dom";
import type { LabContext, Panel } from "../context";
import { hint, newId } from "../widgets";
import { say } from "../words";

/** The scene's text, in step with the view both ways. */
export class TextPanel implements Panel {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #problem = create("p", { class: "problem", role: "status", id: newId() });
  readonly #numbers = create("div", { class: "numbers", "aria-hidden": "true" });
  readonly #area = create("textarea", {
    "data-undo": "",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": say("text.label"),
    "aria-describedby": this.#problem.id,
  });
  #lines = 0;

  constructor(context: LabContext) {
    this.#context = context;
    const area = this.#area;
    area.addEventListener("input", () => context.change(() => context.lab.editor.retype(area.value)));
    area.addEventListener("blur", () => context.lab.editor.endGesture());
    area.addEventListener("scroll", () => this.#numbers.scrollTo(0, area.scrollTop));
    const editor = create("div", { class: "editor" }, this.#numbers, area);
    this.element = create("div", { class: "writing" }, hint("text.hint"), editor, this.#problem);
  }

  show(): void {
    const [text, problem] = [this.#context.lab.editor.text(), this.#context.status.mistake];
    if (this.#area.value !== text) this.#replaceText(text);
    const lines = this.#area.value.split("\n").length;
    if (lines !== this.#lines)
      this.#numbers.textContent = Array.from({ length: lines }, (_, at) => at + 1).join("\n");
    this.#lines = lines;
    setText(this.#problem, problem?.message ?? "");
    this.#area.ariaInvalid = String(problem !== null);
    this.element.style.setProperty("--faulty-line", String(problem?.line ?? -1));
  }

  /** Leaves the caret at the end of what has changed, so that typing can go on after an Undo. */
  #replaceText(text: string): void {
    const before = this.#area.value;
    let same = 0;
    while (same < Math.min(text.length, before.length) && text.at(-1 - same) === before.at(-1 - same)) same++;
    this.#area.value = text;
    if (this.#area.matches(":focus")) this.#area.setSelectionRange(text.length - same, text.length - same);
  }
}
