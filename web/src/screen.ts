import { create } from "./dom";
import type { Player } from "./engine";
import { CanvasPainter } from "./paint/canvas";
import { type Colors, magnificationIn, type Painter, toPicture } from "./paint/picture";
import { SvgPainter } from "./paint/svg";

/** The lowest that the picture's height limit gets in a short window, in pixels. */
const LEAST_HEIGHT = 240;
/** The height that the picture leaves in the window for what is below it, in pixels. Sliders come with the controls. */
const ROOM_BELOW = { nothing: 40, controls: 240, sliders: 304 };

/** The part of a figure that shows pictures, at the width and density that it has now. */
export class Screen {
  readonly element: HTMLElement;
  /** What stands under the picture, for which it leaves room in the window. */
  below: "nothing" | "controls" | "sliders" = "controls";
  /** A further limit on the picture's height, in CSS pixels. It is lifted when the width changes. */
  heightLimit = Number.POSITIVE_INFINITY;
  /** Whether a style sheet gives the element its size, which the picture then takes. */
  readonly fillsElement: boolean;
  /** Measures the width. It has no height, so that a new picture does not count as a resize. */
  readonly #ruler = create("div", { class: "ruler" });
  readonly #player: Player;
  readonly #colors: Colors;
  #painter: Painter = new CanvasPainter();
  #size = [0, 0];
  /** The width of the ruler at the last paint. */
  #width = 0;
  /** The CSS pixels for each pixel of the picture. */
  #magnification = 1;

  constructor(
    player: Player,
    colors: Colors,
    onResize: () => void,
    signal: AbortSignal,
    fillsElement = false,
  ) {
    [this.#player, this.#colors, this.fillsElement] = [player, colors, fillsElement];
    const role = {
      class: "screen",
      part: "screen",
      role: "application",
      tabindex: "0",
      "aria-describedby": "keys",
    };
    this.element = create("div", { ...role, "aria-label": player.overview() }, this.#ruler);
    const observer = new ResizeObserver(() => {
      const isOtherHeight =
        this.fillsElement && this.element.clientHeight / this.#magnification !== this.#size[1];
      if (isOtherHeight || this.#ruler.clientWidth !== this.#width) onResize();
    });
    addEventListener("resize", onResize, { signal });
    observer.observe(this.#ruler);
    if (fillsElement) observer.observe(this.element);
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
    const [width, scale] = [this.#ruler.clientWidth, magnificationIn(this.element)];
    if (width !== this.#width) this.heightLimit = Number.POSITIVE_INFINITY;
    [this.#width, this.#magnification] = [width, scale];
    const height = this.fillsElement
      ? this.element.clientHeight
      : Math.min(this.#mostHeight(), this.heightLimit);
    const size: [number, number] = [width / scale, height / scale];
    if (size.join() !== this.#size.join()) {
      this.#size = size;
      this.#player.resize(...size);
    }
    this.#painter.paint(toPicture(this.#player.draw(step)), this.#colors, scale);
  }

  #mostHeight(): number {
    // An iframe may take its height from the figure, so inside one use the screen's height instead.
    const available =
      parent === window ? Number.parseFloat(getComputedStyle(this.#ruler).maxHeight) : screen.availHeight;
    return Math.max(LEAST_HEIGHT, (available || 0) - ROOM_BELOW[this.below] * this.#magnification);
  }

  /** Where a pointer is in the picture, even if a slide show has scaled the page. */
  pixel({ clientX, clientY }: { clientX: number; clientY: number }): [number, number] {
    const { left, top, width } = this.#ruler.getBoundingClientRect();
    const scale = this.#ruler.clientWidth / width / this.#magnification;
    return [(clientX - left) * scale, (clientY - top) * scale];
  }

  /** The middle of the picture, in its own pixels. */
  get middle(): [number, number] {
    return [
      this.element.clientWidth / 2 / this.#magnification,
      this.element.clientHeight / 2 / this.#magnification,
    ];
  }

  /** Where the picture's upper left corner is in the box of `host`, and the CSS pixels for each of the picture's. */
  placeIn(host: HTMLElement): { left: number; top: number; scale: number } {
    const [outer, inner] = [host.getBoundingClientRect(), this.#ruler.getBoundingClientRect()];
    // A slide show may have scaled the page. Less than a pixel's difference is only rounding.
    const zoom = Math.abs(outer.width - host.offsetWidth) < 1 ? 1 : outer.width / host.offsetWidth;
    return {
      left: (inner.left - outer.left) / zoom,
      top: (inner.top - outer.top) / zoom,
      scale: this.#magnification,
    };
  }
}
