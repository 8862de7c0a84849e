import { create } from "../dom";
import { inks } from "../engine";

/**
 * The inks as the page has them now: light or dark, and overridden by any `--carom-…` variable.
 *
 * Sites go dark by a class as often as by `color-scheme`, but all of them lighten their text, so the
 * inherited text colour decides. Each colour has a probe with a short transition, whose end tells of a
 * change whatever caused it.
 */
export class Palette {
  readonly element = create("div", { class: "probes" });
  readonly #frame: HTMLElement;
  readonly #probes = new Map<string, HTMLElement>();
  readonly #colors = new Map<string, string>();

  /** Sets `--ink-…` on `frame`. `element` must stand outside it, to inherit the page's own colour. */
  constructor(frame: HTMLElement, onChange: () => void) {
    this.#frame = frame;
    const probes = frame.appendChild(create("div", { class: "probes" }));
    for (const [name, light, dark] of JSON.parse(inks()) as [string, string, string][]) {
      frame.style.setProperty(`--ink-${name}`, `var(--carom-${name}, light-dark(${light}, ${dark}))`);
      const probe = probes.appendChild(create("i"));
      probe.style.color = `var(--ink-${name})`;
      this.#probes.set(name, probe);
    }
    this.element.append(create("i"));
    for (const group of [this.element, probes]) {
      group.addEventListener("transitionend", () => {
        this.refresh();
        onChange();
      });
    }
  }

  refresh(): void {
    this.#frame.style.colorScheme = isLight(getComputedStyle(this.element).color) ? "dark" : "light";
    for (const [name, probe] of this.#probes) this.#colors.set(name, getComputedStyle(probe).color);
  }

  readonly color = (ink: string): string => this.#colors.get(ink) ?? ink;
}

/** A canvas turns a colour in any CSS notation into red, green and blue. */
function isLight(color: string): boolean {
  const context = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = context.getImageData(0, 0, 1, 1).data;
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140;
}
