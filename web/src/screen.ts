import { create } from "./dom";
import type { Player } from "./engine";
import { CanvasPainter } from "./paint/canvas";
import { type Colors, type Painter, toPicture } from "./paint/picture";
import { SvgPainter } from "./paint/svg";

/** The lowest that the picture's height limit gets in a short window, in pixels. */
const LEAST_HEIGHT = 240;
/** The height reserved for the buttons and the readout, in pixels. */
const CONTROLS_HEIGHT = 240;
/** The height reserved for a row of sliders, in pixels. */
const SLIDERS_HEIGHT = 64;

/** The part of a figure that shows pictures, at the width and density that it has now. */
export class Screen {
  readonly element: HTMLElement;
  /** Whether the picture leaves room for sliders. */
  hasSliders = false;
  /** Whether a style sheet gives the element its size, which the picture then takes. */
  fillsElement = false;
  /** Measures the width. It has no height, so that a new picture does not count as a resize. */
  readonly #ruler = create("div", { class: "ruler" });
  readonly #player: Player;
  readonly #colors: Colors;
  #painter: Painter = new CanvasPainter();
  #size = [0, 0];
  /** The width of the ruler at the last paint. */
  #width = 0;

  constructor(player: Player, colors: Colors, onResize: () => void, signal: AbortSignal) {
    [this.#player, this.#colors] = [player, colors];
    const role = {
      class: "screen",
      part: "screen",
      role: "application",
      tabindex: "0",
      "aria-describedby": "keys",
    };
    this.element = create("div", { ...role, "aria-label": player.overview() }, this.#ruler);
    const observer = new ResizeObserver(() => this.#ruler.clientWidth !== this.#width && onResize());
    addEventListener("resize", onResize, { signal });
    observer.observe(this.#ruler);
    signal.addEventListener("abort", () => observer.disconnect());
    const watchDensity = (): void => {
      const onChange = (): void => {
        watchDensity();
        onResize();
      };
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, {
        once: true,
        signal,
      });
    };
    watchDensity();
  }

  useRenderer(name: string | null): void {
    this.#painter = name?.toLowerCase() === "svg" ? new SvgPainter() : new CanvasPainter();
    this.#painter.element.setAttribute("aria-hidden", "true");
    this.element.replaceChildren(this.#ruler, this.#painter.element);
  }

  /** Paints the world, or a step of its explanation. */
  paint(step: number | undefined): void {
    const size: [number, number] = this.fillsElement
      ? [this.element.clientWidth, this.element.clientHeight]
      : [this.#ruler.clientWidth, this.#mostHeight()];
    this.#width = this.#ruler.clientWidth;
    if (size.join() !== this.#size.join()) {
      this.#size = size;
      this.#player.resize(...size);
    }
    this.#painter.paint(toPicture(this.#player.draw(step)), this.#colors);
  }

  #mostHeight(): number {
    // An iframe may take its height from the figure, so inside one use the screen's height instead.
    const available =
      parent === window ? Number.parseFloat(getComputedStyle(this.#ruler).maxHeight) : screen.availHeight;
    return Math.max(
      LEAST_HEIGHT,
      (available || 0) - CONTROLS_HEIGHT - (this.hasSliders ? SLIDERS_HEIGHT : 0),
    );
  }

  /** Where a pointer is in the picture, even if a slide show has scaled the page. */
  pixel({ clientX, clientY }: { clientX: number; clientY: number }): [number, number] {
    const { left, top, width } = this.#ruler.getBoundingClientRect();
    const scale = this.#ruler.clientWidth / width;
    return [(clientX - left) * scale, (clientY - top) * scale];
  }
}
