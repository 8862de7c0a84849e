import { create } from "../dom";
import { CanvasPainter } from "../paint/canvas";
import { drawn } from "../paint/picture";
import type { LabContext } from "./context";

/** A picture other than the view, of the size that the style sheet gives its element. */
export class PictureCanvas {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #painter = new CanvasPainter();

  constructor(context: LabContext, className: string) {
    this.#context = context;
    this.element = create("div", { class: `picture ${className}` }, this.#painter.element);
  }

  /** `draw` does for this picture what `Player.draw` does for the view. */
  paint(draw: (width: number, height: number) => string): void {
    const [{ clientWidth, clientHeight }, { player, colors }] = [this.element, this.#context];
    if (clientWidth === 0) return;
    const source = { draw: () => draw(clientWidth, clientHeight), takeNumbers: () => player.takeNumbers() };
    this.#painter.paint(drawn(source, undefined), colors);
  }
}
