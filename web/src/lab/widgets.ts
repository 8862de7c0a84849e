import { create, setText } from "../dom";
import { type Icon, icon } from "./icons";
import { type Key, say } from "./words";

let nextId = 0;

/** Ids need to differ only within a lab's shadow root. */
export function newId(): string {
  return `lab-${nextId++}`;
}

export function button(
  label: Key | undefined,
  action: () => void,
  className = "",
  picture?: Icon,
): HTMLButtonElement {
  const element = create("button", { type: "button", class: className });
  if (picture) element.append(icon(picture));
  if (label) element.append(create("span", {}, say(label)));
  element.addEventListener("click", () => element.getAttribute("aria-disabled") !== "true" && action());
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

/** Each choice is a value and its label. */
export function select(choices: [string, string][], onChange: (value: string) => void): HTMLSelectElement {
  const element = create("select", {}, ...options(choices));
  element.addEventListener("change", () => onChange(element.value));
  return element;
}

export function options(choices: [string, string][]): HTMLOptionElement[] {
  return choices.map(([value, label]) => new Option(label, value));
}

export function labelled(label: string, control: HTMLElement, className = ""): HTMLElement {
  control.id = newId();
  return create("div", { class: `field ${className}` }, create("label", { for: control.id }, label), control);
}

export function row(...children: Node[]): HTMLElement {
  return create("div", { class: "buttons" }, ...children);
}

export function hint(key: Key): HTMLElement {
  return create("p", { class: "muted" }, say(key));
}

/** Somewhere to type a value, with any refusal shown beneath it. */
export class Entry {
  readonly element: HTMLElement;
  readonly input: HTMLInputElement | HTMLTextAreaElement;
  readonly #problem = create("p", { class: "refusal", role: "alert", id: newId() });
  #shown: string | undefined;
  #isEdited = false;

  /** `submit` returns why it refuses what was typed, if it does. */
  constructor(
    label: string,
    submit: (typed: string) => string | undefined,
    input: HTMLInputElement | HTMLTextAreaElement = create("input", { type: "text" }),
  ) {
    this.input = input;
    this.element = labelled(label, input);
    this.element.append(this.#problem);
    input.setAttribute("aria-describedby", this.#problem.id);
    input.autocomplete = "off";
    input.addEventListener("input", () => {
      this.#isEdited = true;
    });
    input.addEventListener("change", () => {
      this.#isEdited = false;
      this.refuse(submit(input.value));
    });
    input.addEventListener("blur", () => {
      this.#isEdited = false;
    });
  }

  /** What someone is typing, or has had refused, stays until the value changes in another way. */
  show(value: string): void {
    if (value === this.#shown || this.#isEdited) return;
    this.input.value = this.#shown = value;
    this.refuse(undefined);
  }

  refuse(problem: string | undefined): void {
    setText(this.#problem, problem ?? "");
    this.input.setAttribute("aria-invalid", String(problem !== undefined));
  }
}

export function section(heading: Key, ...children: Node[]): HTMLElement {
  const title = create("p", { class: "caption", id: newId() }, say(heading));
  return create("div", { class: "section", role: "group", "aria-labelledby": title.id }, title, ...children);
}
