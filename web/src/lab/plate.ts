import { create } from "../dom";
import { CanvasPainter } from "../paint/canvas";
import { drawn } from "../paint/picture";
import type { Desk } from "./desk";

/** A picture other than the view, of the size that the style sheet gives its element. */
export class Plate {
  readonly element: HTMLElement;
  readonly #desk: Desk;
  readonly #painter = new CanvasPainter();

  constructor(desk: Desk, look: string) {
    this.#desk = desk;
    this.element = create("div", { class: `plate ${look}` }, this.#painter.element);
  }

  /** `draw` does for this picture what `Player.draw` does for the view. */
  paint(draw: (width: number, height: number) => string): void {
    const [{ clientWidth, clientHeight }, { player, colors }] = [this.element, this.#desk];
    if (clientWidth === 0) return;
    const source = { draw: () => draw(clientWidth, clientHeight), takeNumbers: () => player.takeNumbers() };
    this.#painter.paint(drawn(source, undefined), colors);
  }
}
