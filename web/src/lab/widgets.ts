import { create, plainButton, setText } from "../dom";
import { type Icon, icon } from "./icons";
import { afterPress } from "./press";
import { type Key, say } from "./words";

let nextId = 0;

/** Returns a new element id. Ids need to be unique only within a lab's shadow root. */
export function newId(): string {
  return `lab-${nextId++}`;
}

/** Makes a double click count as one, on a button whose second press would add or remove another thing. */
export function oncePerDoubleClick(element: HTMLButtonElement): HTMLButtonElement {
  element.addEventListener("click", (event) => event.detail > 1 && event.stopImmediatePropagation(), {
    capture: true,
  });
  return element;
}

export function button(
  label: Key | undefined,
  action: () => void,
  className = "",
  picture?: Icon,
): HTMLButtonElement {
  const element = Object.assign(plainButton(action), { className });
  if (picture) element.append(icon(picture));
  if (label) element.append(create("span", {}, say(label)));
  return element;
}

/** A button that shows only its icon. */
export function iconButton(picture: Icon, label: Key, action: () => void, className = ""): HTMLButtonElement {
  const element = button(undefined, action, `square ${className}`, picture);
  element.title = element.ariaLabel = say(label);
  return element;
}

export function checkbox(
  label: string,
  onChange: (isTicked: boolean) => void,
): [HTMLElement, HTMLInputElement] {
  const box = create("input", { type: "checkbox" });
  box.addEventListener("change", () => onChange(box.checked));
  return [create("label", { class: "tick" }, box, label), box];
}

/** A list to choose from. Each choice is a value and its label. */
export function select(choices: [string, string][], onChange: (value: string) => void): HTMLSelectElement {
  const element = create("select", {}, ...options(choices));
  element.addEventListener("change", () => onChange(element.value));
  return element;
}

function options(choices: [string, string][]): HTMLOptionElement[] {
  return choices.map(([value, label]) => new Option(label, value));
}

/** Gives a list these choices, unless it has them already, and chooses `value` or else the first. */
export function setOptions(list: HTMLSelectElement, choices: [string, string][], value: string): void {
  const present = [...list.options].map((option) => [option.value, option.textContent]);
  if (JSON.stringify(present) !== JSON.stringify(choices)) list.replaceChildren(...options(choices));
  const index = Math.max(0, choices.map(([each]) => each).indexOf(value));
  if (list.selectedIndex !== index) list.selectedIndex = index;
}

/** A button that lets someone choose a file, and the hidden input that it needs beside it. */
export function fileButton(label: Key, open: (file: File) => void): HTMLElement[] {
  const chooser = create("input", { type: "file", hidden: "" });
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    chooser.value = "";
    if (file) open(file);
  });
  return [button(label, () => chooser.click()), chooser];
}

export function tableHead(headings: string[]): HTMLElement {
  return create(
    "thead",
    {},
    create("tr", {}, ...headings.map((text) => create("th", { scope: "col" }, text))),
  );
}

/** A table that scrolls, by the keyboard too, where its panel is too small for it. */
export function wideTable(label: string, headings: string[], rows: (Node | string)[][]): HTMLElement {
  const body = rows.map((cells) => create("tr", {}, ...cells.map((cell) => create("td", {}, cell))));
  const table = create("table", {}, tableHead(headings), create("tbody", {}, ...body));
  return create("div", { class: "wide-table", role: "group", tabindex: "0", "aria-label": label }, table);
}

export function labelled(label: string, control: HTMLElement, className = ""): HTMLElement {
  control.id = newId();
  return create("div", { class: `field ${className}` }, create("label", { for: control.id }, label), control);
}

export function row(...children: Node[]): HTMLElement {
  return create("div", { class: "buttons" }, ...children);
}

export function stack(...children: Node[]): HTMLElement {
  return create("div", { class: "stack" }, ...children);
}

export function fields(...children: Node[]): HTMLElement {
  return create("div", { class: "fields" }, ...children);
}

/** A section that starts folded away under its `summary`. */
export function fold(summary: Key | HTMLElement, ...children: Node[]): HTMLDetailsElement {
  const heading = typeof summary === "string" ? create("summary", {}, say(summary)) : summary;
  return create("details", { class: "fold" }, heading, ...children);
}

/** A row of buttons, of which one is pressed at a time. */
export function segments(label: Key, choices: readonly Key[], choose: (index: number) => void) {
  const buttons = choices.map((choice, index) => button(choice, () => choose(index)));
  const show = (chosen: number, areOffered: boolean[] = []): void => {
    for (const [index, each] of buttons.entries())
      [each.ariaPressed, each.hidden] = [String(index === chosen), areOffered[index] === false];
  };
  return {
    element: create("div", { class: "segments", role: "group", "aria-label": say(label) }, ...buttons),
    show,
  };
}

export function joined(...children: (Node | string)[]): HTMLElement {
  return create("div", { class: "joined" }, ...children);
}

export function hint(key: Key): HTMLElement {
  return create("p", { class: "muted" }, say(key));
}

/** A hint that shows only if a link to this page leads nowhere on another computer. */
export function localHint(key: Key): HTMLElement {
  const isLocal = ["", "127.0.0.1", "localhost"].includes(location.hostname);
  return Object.assign(hint(key), { hidden: !isLocal });
}

export interface EntryOwner {
  /** Called when the user presses Enter, or leaves the field after typing. */
  submit(typed: string): void;
  /** Called for each keystroke. If an owner has this method, `show` may overwrite the field during typing. */
  type?(typed: string): void;
}

/** A field for typing a value, with any refusal shown beneath it. */
export class Entry {
  readonly element: HTMLElement;
  readonly input: HTMLInputElement | HTMLTextAreaElement;
  readonly #owner: EntryOwner;
  readonly #problem = create("p", { class: "refusal", role: "alert", id: newId() });
  #isEdited = false;

  constructor(
    label: string,
    owner: EntryOwner,
    input: HTMLInputElement | HTMLTextAreaElement = create("input", { type: "text" }),
  ) {
    [this.input, this.#owner] = [input, owner];
    this.element = labelled(label, input);
    this.element.append(this.#problem);
    input.setAttribute("aria-describedby", this.#problem.id);
    input.autocomplete = "off";
    const submit = (): void => {
      this.#isEdited = false;
      owner.submit(input.value);
    };
    input.addEventListener("input", () => {
      this.#isEdited = true;
      owner.type?.(input.value);
    });
    // A browser sends no `change` for a value that is typed a second time.
    for (const type of ["change", "blur"]) input.addEventListener(type, () => this.#isEdited && submit());
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target === input && input.type === "text") submit();
    });
  }

  show(value: string, refusal: string | null = null): void {
    if (this.#isEdited && !this.#owner.type) return;
    if (this.input.value !== value) [this.input.value, this.#isEdited] = [value, false];
    afterPress(this.#problem, () => setText(this.#problem, refusal ?? ""));
    this.input.setAttribute("aria-invalid", String(refusal !== null));
  }
}

export function section(heading: Key, ...children: Node[]): HTMLElement {
  return group(say(heading), ...children);
}

export function group(heading: string, ...children: Node[]): HTMLElement {
  const title = create("p", { class: "caption", id: newId() }, heading);
  const attributes = { class: "section", role: "group", id: newId(), "aria-labelledby": title.id };
  return create("div", attributes, title, ...children);
}
