import { create } from "../dom";
import { CanvasPainter } from "../paint/canvas";
import { magnificationIn, type Picture, toPicture } from "../paint/picture";
import type { LabContext } from "./context";

/** A picture other than the view, of the size that the style sheet gives its element. */
export function pictureCanvas(context: LabContext, className: string) {
  const painter = new CanvasPainter();
  const element = create("div", { class: `picture ${className}` }, painter.element);

  /** Paints what `draw` returns for the element's size. A hidden element is left as it is. */
  function paint(draw: (width: number, height: number) => Picture): void {
    if (element.clientWidth === 0) return;
    const scale = magnificationIn(element);
    const picture = toPicture(draw(element.clientWidth / scale, element.clientHeight / scale));
    painter.paint(picture, context.colors, scale);
    element.ariaLabel = picture.description ?? null;
  }
  return { element, paint };
}
