import { create } from "../dom";
import { inks } from "../engine";

type Channels = [red: number, green: number, blue: number, opacity: number];

/** Shades for the style sheets. Each is a fraction of an ink, mixed with the background or else translucent. */
const SHADES: Record<string, [ink: string, share: number, isOnPaper: boolean]> = {
  line: ["muted", 0.26, false],
  edge: ["muted", 0.55, false],
  fault: ["force", 0.16, false],
  wash: ["muted", 0.07, true],
  hover: ["muted", 0.16, true],
  chosen: ["component", 0.11, true],
};

/**
 * The inks as the page has them now: light or dark, and overridden by any `--carom-…` variable.
 *
 * Sites go dark by a class as often as by `color-scheme`, but all of them lighten their text. So the inherited text
 * colour selects the theme, unless the page sets the figure's own paper or text. Each colour has a probe element with a
 * short CSS transition, whose end signals any change of that colour. Colours are mixed here, since older browsers lack
 * `light-dark()` and `color-mix()`.
 */
export class Palette {
  /** A probe that inherits the page's text colour. */
  readonly element = create("div", { class: "probes" }, create("i"));
  readonly #frame: HTMLElement;
  readonly #inks: { name: string; light: string; dark: string; probe: HTMLElement }[];
  readonly #colors = new Map<string, string>();

  /** Sets `--ink-…` on `frame`. `element` must stand outside it, to inherit the page's own colour. */
  constructor(frame: HTMLElement, onChange: () => void, signal: AbortSignal) {
    this.#frame = frame;
    this.#inks = (JSON.parse(inks()) as [string, string, string][]).map(([name, light, dark]) => {
      const probe = frame.appendChild(create("div", { class: "probes" }, create("i")));
      probe.style.color = `var(--ink-${name})`;
      return { name, light, dark, probe };
    });
    const update = (): void => {
      if (signal.aborted) return;
      this.refresh();
      onChange();
    };
    for (const probe of [this.element, ...this.#inks.map(({ probe }) => probe)]) {
      probe.addEventListener("transitionend", update);
    }
    // Hidden elements run no transitions, so read the colours again when the frame becomes visible.
    const visibility = new IntersectionObserver(update);
    visibility.observe(frame);
    signal.addEventListener("abort", () => visibility.disconnect());
    document.addEventListener("visibilitychange", update, { signal });
  }

  refresh(): void {
    const [{ style, classList }, page] = [this.#frame, getComputedStyle(this.element)];
    const read = (): void => {
      for (const { name, probe } of this.#inks) this.#colors.set(name, getComputedStyle(probe).color);
    };
    const useScheme = (isDark: boolean): void => {
      style.colorScheme = isDark ? "dark" : "light";
      for (const { name, light, dark } of this.#inks) {
        style.setProperty(`--ink-${name}`, `var(--carom-${name}, ${isDark ? dark : light})`);
      }
      read();
    };
    const ink = (name: string): Channels => channels(this.color(name));
    const isSet = (name: string): boolean =>
      page.getPropertyValue(`--carom-${name}`) !== "" && ink(name)[3] > 127;

    const isPageDark = isLight(channels(page.color));
    // The inks that the page sets are the same in either scheme.
    style.colorScheme ? read() : useScheme(isPageDark);
    const isDark = isSet("paper")
      ? !isLight(ink("paper"))
      : isSet("text")
        ? isLight(ink("text"))
        : isPageDark;
    useScheme(isDark);
    // If the figure's theme differs from the page's, the text around the picture needs the figure's background.
    classList.toggle("on-paper", isDark !== isPageDark);
    style.setProperty("--on-component", isLight(ink("component")) ? "#1a1e25" : "#fff");
    for (const [shade, [name, share, isOnPaper]] of Object.entries(SHADES)) {
      const [top, paper] = [ink(name), ink("paper")];
      const isOpaque = isOnPaper && paper[3] === 255;
      const mixed = top
        .slice(0, 3)
        .map((value, at) => (isOpaque ? value * share + (paper[at] ?? 0) * (1 - share) : value));
      style.setProperty(`--${shade}`, `rgb(${mixed.map(Math.round).join(" ")} / ${isOpaque ? 1 : share})`);
    }
  }

  readonly color = (ink: string): string => this.#colors.get(ink) ?? ink;
}

const parsed = new Map<string, Channels>();

/** Parses a colour in any CSS notation into channels from 0 to 255, by painting it on a canvas. */
export function channels(color: string): Channels {
  const known = parsed.get(color);
  if (known) return known;
  const context = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, opacity = 0] = context.getImageData(0, 0, 1, 1).data;
  parsed.set(color, [red, green, blue, opacity]);
  return [red, green, blue, opacity];
}

/** Whether black text reads better than white on this colour, judged by its ITU-R BT.601 luma. */
function isLight([red, green, blue]: Channels): boolean {
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140;
}
