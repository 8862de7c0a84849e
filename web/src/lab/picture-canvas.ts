import { create } from "../dom";
import { CanvasPainter } from "../paint/canvas";
import { type Picture, toPicture } from "../paint/picture";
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

  /** Paints what `draw` returns for the element's size. A hidden element is left as it is. */
  paint(draw: (width: number, height: number) => Picture): void {
    const { clientWidth, clientHeight } = this.element;
    if (clientWidth === 0) return;
    const picture = toPicture(draw(clientWidth, clientHeight));
    this.#painter.paint(picture, this.#context.colors);
    this.element.ariaLabel = picture.description ?? null;
  }
}
