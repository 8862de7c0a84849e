import { create, setText } from "../../dom";
import type { LabContext, Panel } from "../context";
import { hint, newId } from "../widgets";
import { say } from "../words";

/** Creates the editor for the scene's text. Edits here update the view, and edits in the view update the text. */
export function textPanel(context: LabContext): Panel {
  const { editor } = context.lab;
  const problem = create("p", { class: "problem", role: "status", id: newId() });
  const numbers = create("div", { class: "numbers", "aria-hidden": "true" });
  const area = create("textarea", {
    "data-undo": "",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
  });
  area.ariaLabel = say("text.label");
  area.setAttribute("aria-describedby", problem.id);
  area.addEventListener("input", () => context.change(() => editor.retype(area.value)));
  area.addEventListener("blur", () => editor.endGesture());
  area.addEventListener("scroll", () => numbers.scrollTo(0, area.scrollTop));
  const box = create("div", { class: "editor" }, numbers, area);
  const element = create("div", { class: "writing" }, hint("text.hint"), box, problem);

  function show(): void {
    const { mistake } = context.status;
    replaceText(area, editor.text());
    setText(numbers, Array.from(area.value.split("\n"), (_, index) => index + 1).join("\n"));
    setText(problem, mistake?.message ?? "");
    area.ariaInvalid = String(mistake !== null);
    element.style.setProperty("--faulty-line", String(mistake?.line ?? -1));
  }
  return { element, show };
}

/** Sets the text, and puts the caret at the end of what changed, so that typing can go on after an Undo. */
function replaceText(area: HTMLTextAreaElement, text: string): void {
  const before = area.value;
  if (before === text) return;
  let same = 0;
  while (same < Math.min(text.length, before.length) && text.at(-1 - same) === before.at(-1 - same)) same++;
  area.value = text;
  if (area.matches(":focus")) area.setSelectionRange(text.length - same, text.length - same);
}
