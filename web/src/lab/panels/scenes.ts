import { create } from "../../dom";
import type { Card, Desk, Panel } from "../desk";
import { Plate } from "../plate";
import { button } from "../widgets";

interface Tile {
  name: string;
  element: HTMLElement;
  plate: Plate;
  /** The width and paper that its picture was painted for. */
  look?: string;
}

/** The gallery. */
export class ScenesPanel implements Panel {
  readonly element = create("div", { class: "gallery" });
  readonly #desk: Desk;
  readonly #tiles: Tile[];
  #timer: number | undefined;

  constructor(desk: Desk, onChosen: () => void) {
    this.#desk = desk;
    this.#tiles = (JSON.parse(desk.lab.cards()) as Card[]).map((card) => {
      const [name, plate] = [card.name ?? "", new Plate(desk, "thumbnail")];
      const element = button(undefined, () => desk.open(() => desk.lab.openCard(name)) && onChosen(), "card");
      element.append(plate.element, create("strong", {}, card.title), create("span", {}, card.question));
      return { name, element, plate };
    });
    this.element.append(...this.#tiles.map((tile) => tile.element));
  }

  show(): void {
    for (const { name, element } of this.#tiles)
      element.ariaCurrent = String(name === this.#desk.status.card.name);
    this.#timer ??= setTimeout(() => this.#paintNext());
  }

  /** One at a time, since each starts a world. */
  #paintNext(): void {
    this.#timer = undefined;
    const { lab, player, colors, signal } = this.#desk;
    const look = `${this.element.clientWidth} ${devicePixelRatio} ${colors("paper")}`;
    const tile = this.#tiles.find((tile) => tile.look !== look);
    if (!tile || signal.aborted || this.element.hidden) return;
    tile.look = look;
    this.#timer = setTimeout(() => this.#paintNext());
    tile.plate.paint((width, height) => lab.drawCard(player, tile.name, width, height));
  }
}
