import { create } from "./dom";
import type { Player } from "./engine";
import { CanvasPainter } from "./paint/canvas";
import type { Colors, Painter } from "./paint/picture";
import { drawn } from "./paint/picture";
import { SvgPainter } from "./paint/svg";

/** The part of a figure that shows pictures, at the width and density that it has now. */
export class Screen {
  readonly element: HTMLElement;
  /** Has the width but no height, so that a new picture does not set off its observer again. */
  readonly #ruler = create("div");
  readonly #player: Player;
  readonly #colors: Colors;
  #painter: Painter = new CanvasPainter();
  #width = 0;

  constructor(player: Player, colors: Colors, onResize: () => void, signal: AbortSignal) {
    [this.#player, this.#colors] = [player, colors];
    const role = { class: "screen", part: "screen", role: "application", tabindex: "0" };
    this.element = create("div", { ...role, "aria-label": player.overview() }, this.#ruler);
    const observer = new ResizeObserver(() => this.#ruler.clientWidth !== this.#width && onResize());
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
    if (this.#width !== this.#ruler.clientWidth) {
      this.#width = this.#ruler.clientWidth;
      this.#player.resize(this.#width);
    }
    this.#painter.paint(drawn(this.#player, step), this.#colors);
  }

  /** Where a pointer is in the picture, even if a slide show has scaled the page. */
  pixel({ clientX, clientY }: { clientX: number; clientY: number }): [number, number] {
    const { left, top, width } = this.#ruler.getBoundingClientRect();
    const scale = this.#ruler.clientWidth / width;
    return [(clientX - left) * scale, (clientY - top) * scale];
  }
}
