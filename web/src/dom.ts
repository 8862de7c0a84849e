const sheets = new Map<string, CSSStyleSheet>();

/** Gives `root` this style. A strict content security policy allows adopted sheets, but no `<style>` elements. */
export function adoptStyle(root: ShadowRoot, style: string): void {
  const sheet = sheets.get(style) ?? new CSSStyleSheet();
  if (!sheets.has(style)) sheet.replaceSync(style);
  sheets.set(style, sheet);
  root.adoptedStyleSheets = [sheet];
}

/** Whether an element has an attribute such as `bare`. Some frameworks write `bare="false"` for one that is off. */
export function isSwitchedOn(element: Element, attribute: string): boolean {
  return ![null, "false"].includes(element.getAttribute(attribute));
}

/** Hands properties that were set before the script had loaded to the element's setters, which they would hide. */
export function adoptEarlyProperties(element: Element, names: string[]): void {
  for (const name of names) {
    const early = Object.getOwnPropertyDescriptor(element, name);
    if (early && Reflect.deleteProperty(element, name)) Reflect.set(element, name, early.value);
  }
}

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

export function button(label: string, action: () => void): HTMLButtonElement {
  return plainButton(action, label);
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
