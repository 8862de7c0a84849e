import { type Key, say } from "./words";

/** Strings among `children` become text, never markup. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function button(label: Key, action: () => void): HTMLButtonElement {
  const element = create("button", { type: "button" }, say(label));
  element.addEventListener("click", () => element.getAttribute("aria-disabled") !== "true" && action());
  return element;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function enable(element: HTMLButtonElement, isEnabled: boolean): void {
  element.setAttribute("aria-disabled", String(!isEnabled));
}

/** Leaves unchanged text alone, and with it a reader's selection. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
