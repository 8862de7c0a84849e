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
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": say("text.label"),
    "aria-describedby": this.#problem.id,
  });
  /** The scene's text when the area was last in step with it. */
  #known: string | undefined;
  #lines = 0;

  constructor(context: LabContext) {
    this.#context = context;
    const area = this.#area;
    area.addEventListener("input", () => this.type(area.value));
    area.addEventListener("blur", () => context.lab.letGo());
    area.addEventListener("scroll", () => this.#numbers.scrollTo(0, area.scrollTop));
    const editor = create("div", { class: "editor" }, this.#numbers, area);
    this.element = create("div", { class: "writing" }, hint("text.hint"), editor, this.#problem);
  }

  /** What has been typed, while that is not a valid scene. */
  get unfinished(): string | undefined {
    return this.#area.ariaInvalid === "true" && this.#known === this.#context.lab.text()
      ? this.#area.value
      : undefined;
  }

  type(text: string): void {
    const { lab } = this.#context;
    if (this.#area.value !== text) this.#area.value = text;
    this.#context.change(() => {
      this.#mark(JSON.parse(lab.retype(text)));
      this.#known = lab.text();
    });
  }

  show(): void {
    const text = this.#context.lab.text();
    if (text !== this.#known) {
      this.#area.value = this.#known = text;
      this.#mark(null);
    }
  }

  /** Numbers the lines, and marks the one at fault. */
  #mark(problem: { message: string; line: number | null } | null): void {
    const lines = this.#area.value.split("\n").length;
    if (lines !== this.#lines)
      this.#numbers.textContent = Array.from({ length: lines }, (_, at) => at + 1).join("\n");
    this.#lines = lines;
    setText(this.#problem, problem?.message ?? "");
    this.#area.ariaInvalid = String(problem !== null);
    this.element.style.setProperty("--faulty-line", String(problem?.line ?? -1));
  }
}
