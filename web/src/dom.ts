import { type Key, say } from "./words";

/** Creates an element. Strings among `children` become text, never markup. */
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

export function createSvg(tag: string): SVGElement {
  return document.createElementNS("http://www.w3.org/2000/svg", tag);
}

/** A button that does nothing while `enable` has switched it off. */
export function plainButton(action: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  const element = create("button", { type: "button" }, ...children);
  element.addEventListener("click", () => element.getAttribute("aria-disabled") !== "true" && action());
  return element;
}

export function button(label: Key, action: () => void): HTMLButtonElement {
  return plainButton(action, say(label));
}

/** Enables or disables a button by `aria-disabled`, which, unlike `disabled`, keeps the keyboard's focus. */
export function enable(element: HTMLButtonElement, isEnabled: boolean): void {
  element.setAttribute("aria-disabled", String(!isEnabled));
}

/** Writes `text` only if it differs, so that a reader's selection of it survives. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Makes `child` the only child of `parent`, or hides `parent` if there is none. An unchanged child keeps the focus. */
export function setChild(parent: HTMLElement, child: HTMLElement | undefined): void {
  if (parent.firstChild !== (child ?? null)) parent.replaceChildren(...(child ? [child] : []));
  parent.hidden = !child;
}
