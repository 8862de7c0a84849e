import { create } from "../../dom";
import type { Card, LabContext, Panel } from "../context";
import type { Opener } from "../opener";
import { PictureCanvas } from "../picture-canvas";
import type { Store } from "../store";
import { button } from "../widgets";
import { RecentScenes } from "./recent";

interface Tile {
  name: string;
  element: HTMLElement;
  canvas: PictureCanvas;
  /** The width, density and paper of its picture. */
  paintedFor?: string;
}

/** One's own recent scenes, and the gallery. */
export class ScenesPanel implements Panel {
  readonly element: HTMLElement;
  readonly #recent: RecentScenes;
  readonly #context: LabContext;
  readonly #tiles: Tile[];
  #timer: number | undefined;

  constructor(context: LabContext, store: Store, opener: Opener, onChosen: () => void) {
    this.#context = context;
    this.#tiles = (JSON.parse(context.lab.cards()) as Card[]).map((card) => {
      const [name, canvas] = [card.name ?? "", new PictureCanvas(context, "thumbnail")];
      const element = button(
        undefined,
        () => opener.open(() => context.lab.openCard(name)) && onChosen(),
        "card",
      );
      element.append(canvas.element, create("strong", {}, card.title), create("span", {}, card.question));
      return { name, element, canvas };
    });
    this.#recent = new RecentScenes(context, store, (work) => {
      opener.takeUp(work);
      onChosen();
    });
    const gallery = create("div", { class: "gallery" }, ...this.#tiles.map((tile) => tile.element));
    this.element = create("div", { class: "stack" }, this.#recent.element, gallery);
  }

  enter(): void {
    this.#recent.refresh();
  }

  show(): void {
    this.#recent.show();
    for (const { name, element } of this.#tiles)
      element.ariaCurrent = String(name === this.#context.status.card.name);
    this.#timer ??= setTimeout(() => this.#paintNext());
  }

  /** One at a time, since each starts a world. */
  #paintNext(): void {
    this.#timer = undefined;
    const { lab, player, colors, signal } = this.#context;
    const paintedFor = `${this.element.clientWidth} ${devicePixelRatio} ${colors("paper")}`;
    const tile = this.#tiles.find((tile) => tile.paintedFor !== paintedFor);
    if (!tile || signal.aborted || this.element.hidden) return;
    tile.paintedFor = paintedFor;
    this.#timer = setTimeout(() => this.#paintNext());
    tile.canvas.paint((width, height) => lab.drawCard(player, tile.name, width, height));
  }
}
