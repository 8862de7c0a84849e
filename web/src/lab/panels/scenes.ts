import { create } from "../../dom";
import type { Card, LabContext, Panel } from "../context";
import { PictureCanvas } from "../picture-canvas";
import { button } from "../widgets";

interface Tile {
  name: string;
  element: HTMLElement;
  canvas: PictureCanvas;
  /** The width and paper that its picture was painted for. */
  look?: string;
}

/** The gallery. */
export class ScenesPanel implements Panel {
  readonly element = create("div", { class: "gallery" });
  readonly #context: LabContext;
  readonly #tiles: Tile[];
  #timer: number | undefined;

  constructor(context: LabContext, onChosen: () => void) {
    this.#context = context;
    this.#tiles = (JSON.parse(context.lab.cards()) as Card[]).map((card) => {
      const [name, canvas] = [card.name ?? "", new PictureCanvas(context, "thumbnail")];
      const element = button(
        undefined,
        () => context.open(() => context.lab.openCard(name)) && onChosen(),
        "card",
      );
      element.append(canvas.element, create("strong", {}, card.title), create("span", {}, card.question));
      return { name, element, canvas };
    });
    this.element.append(...this.#tiles.map((tile) => tile.element));
  }

  show(): void {
    for (const { name, element } of this.#tiles)
      element.ariaCurrent = String(name === this.#context.status.card.name);
    this.#timer ??= setTimeout(() => this.#paintNext());
  }

  /** One at a time, since each starts a world. */
  #paintNext(): void {
    this.#timer = undefined;
    const { lab, player, colors, signal } = this.#context;
    const look = `${this.element.clientWidth} ${devicePixelRatio} ${colors("paper")}`;
    const tile = this.#tiles.find((tile) => tile.look !== look);
    if (!tile || signal.aborted || this.element.hidden) return;
    tile.look = look;
    this.#timer = setTimeout(() => this.#paintNext());
    tile.canvas.paint((width, height) => lab.drawCard(player, tile.name, width, height));
  }
}
