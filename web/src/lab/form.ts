import type { Field, Section } from "bindings/page";
import { create, setText } from "../dom";
import type { LabContext } from "./context";
import { afterPress } from "./press";
import { button, checkbox, Entry, fields, fold, labelled, select } from "./widgets";
import { decimal } from "./words";

/** The colour that a picker shows when the ball's colour is not written as `#rrggbb`, the only form it accepts. */
const PLAIN_COLOR = "#62748e";

/** Creates a form for a scene's values. While only values change, its controls are reused and keep the focus. */
export function form(context: LabContext) {
  const { editor } = context.lab;
  const element = create("div");
  const updates = new Map<string, (field: Field) => void>();
  const unfolded = new Set<string>();
  /** The drop-down lists, checkboxes and buttons, by their paths. Each can change which fields the form has. */
  const switches = new Map<string, HTMLElement>();
  let headings = new Set<string | null>();
  /** The paths, labels and choices of the controls that are in place. */
  let shownLayout = "";

  function show(sections: Section[]): void {
    const all = sections.flatMap((section) => section.fields);
    const layout = JSON.stringify(all.map(({ path, label, choices }) => [path, label, choices]));
    if (layout !== shownLayout) {
      const [focused] = [...switches].find(([, control]) => control.matches(":focus")) ?? [];
      // A section that a button has just added starts unfolded.
      const added = sections.filter(({ heading }) => focused?.endsWith("+") && !headings.has(heading));
      for (const { heading } of added) unfolded.add(heading ?? "");
      [shownLayout, headings] = [layout, new Set(sections.map(({ heading }) => heading))];
      updates.clear();
      switches.clear();
      element.replaceChildren(...sections.map(createSection));
      // The keyboard's focus must not be lost with the old controls.
      if (focused) (switches.get(focused) ?? element.querySelector("summary"))?.focus();
    }
    for (const field of all) updates.get(field.path)?.(field);
  }

  function createSection({ heading, fields: all }: Section): HTMLElement {
    const grid = fields(...all.flatMap(createField));
    if (heading === null) return grid;
    const details = fold(create("summary", {}, heading), grid);
    details.open = unfolded.has(heading);
    details.addEventListener("toggle", () =>
      details.open ? unfolded.add(heading) : unfolded.delete(heading),
    );
    return details;
  }

  function createField(field: Field): HTMLElement | HTMLElement[] {
    const { path, label, control } = field;
    const set = (typed: string): void => void context.attempt(() => submit(path, typed));
    if (control === "note") {
      const note = create("p", { class: "muted wide" });
      updates.set(path, ({ value }) => setText(note, value));
      return note;
    }
    if (control === "button") {
      const element = button(undefined, () => set(""), path.endsWith("-") ? "quiet removing" : "");
      element.append(label);
      switches.set(path, element);
      return element;
    }
    if (control === "flag") {
      const [element, box] = checkbox(label, (isTicked) => set(String(isTicked)));
      switches.set(path, box);
      updates.set(path, ({ value }) => Object.assign(box, { checked: value === "true" }));
      return element;
    }
    if (control === "choice") {
      const list = select(field.choices, set);
      switches.set(path, list);
      updates.set(path, ({ value }) => Object.assign(list, { value }));
      return labelled(label, list, /(arrangement|ball|to)$/.test(path) ? "" : "wide");
    }
    if (control === "color") {
      const picker = create("input", { type: "color" });
      picker.addEventListener("change", () => set(picker.value));
      updates.set(path, ({ value }) => {
        picker.value = /^#[0-9a-f]{6}$/i.test(value) ? value : PLAIN_COLOR;
      });
      return labelled(label, picker);
    }
    return createEntry(field);
  }

  function createEntry({ path, label, control }: Field): HTMLElement[] {
    const input = control === "prose" ? create("textarea", { rows: "3" }) : create("input", { type: "text" });
    const owner = {
      type: (typed: string) => context.change(() => editor.typeIn(path, typed)),
      submit: () => context.change(() => editor.handInFields()),
    };
    const entry = new Entry(label, owner, input);
    const cause = create("p");
    const remedy = button(undefined, () => context.attempt(() => editor.followAdvice(path)));
    const adviceBox = create("div", { class: "advice", role: "status" }, cause, remedy);
    // A phone's keypad for decimals has no minus sign.
    if (control === "number" || control === "slider") input.inputMode = "decimal";
    if (control === "prose" || /(^\/title|\/choices\/\d+)$/.test(path)) entry.element.classList.add("wide");
    const slider = control === "slider" ? createSlider(path, label) : undefined;
    if (slider) {
      entry.element.classList.add("wide", "sliding");
      input.before(slider);
    }
    updates.set(path, ({ value, placeholder, is_locked, refusal, advice }) => {
      input.placeholder = placeholder;
      entry.show(value, refusal);
      afterPress(adviceBox, () => {
        adviceBox.hidden = advice === null;
        setText(cause, advice?.[0] ?? "");
        setText(remedy, advice?.[1] ?? "");
      });
      input.disabled = is_locked;
      const number = Number.parseFloat(value.replace(",", "."));
      if (slider && refusal === null && Number.isFinite(number)) slider.valueAsNumber = number;
    });
    return [entry.element, adviceBox];
  }

  function createSlider(path: string, label: string): HTMLInputElement {
    const slider = create("input", { type: "range", min: "0", max: "1", step: "0.01", "aria-label": label });
    slider.addEventListener("input", () => context.attempt(() => editor.set(path, decimal(slider.value))));
    slider.addEventListener("change", () => editor.endGesture());
    return slider;
  }

  function submit(path: string, typed: string): void {
    editor.set(path, typed);
    editor.endGesture();
  }
  return { element, show };
}
