import type { Card } from "bindings/page";
import { create } from "../../dom";
import type { LabContext, Panel } from "../context";
import type { Opener } from "../opener";
import { PictureCanvas } from "../picture-canvas";
import type { Store } from "../storage/store";
import { button, group, select, stack } from "../widgets";
import { say } from "../words";
import { RecentScenes } from "./recent";

interface Tile {
  name: string;
  topic: string;
  element: HTMLElement;
  canvas: PictureCanvas;
  /** The width, pixel density and background that its picture was painted for. */
  paintedFor?: string;
}

/** One's own recent scenes, and the gallery. */
export class ScenesPanel implements Panel {
  readonly element: HTMLElement;
  readonly #recent: RecentScenes;
  readonly #context: LabContext;
  readonly #opener: Opener;
  readonly #tiles: Tile[];
  #timer: number | undefined;

  constructor(context: LabContext, store: Store, opener: Opener, onChosen: () => void) {
    [this.#context, this.#opener] = [context, opener];
    this.#tiles = (JSON.parse(context.lab.work.cards()) as Card[]).map((card) => {
      const [name, canvas] = [card.name ?? "", new PictureCanvas(context, "thumbnail")];
      const element = button(undefined, () => opener.openCard(name) && onChosen(), "card");
      element.append(canvas.element, create("strong", {}, card.title), create("span", {}, card.question));
      return { name, topic: card.topic ?? "", element, canvas };
    });
    this.#recent = new RecentScenes(context, store, (work) => {
      opener.takeUp(work);
      onChosen();
    });
    const topics = [...new Set(this.#tiles.map((tile) => tile.topic))].map((topic) => {
      const tiles = this.#tiles.filter((tile) => tile.topic === topic).map((tile) => tile.element);
      return group(topic, create("div", { class: "gallery" }, ...tiles));
    });
    const index = topics.map((topic): [string, string] => [topic.id, topic.firstChild?.textContent ?? ""]);
    const jump = select([["", say("topic.choose")], ...index], (id) =>
      topics.find((topic) => topic.id === id)?.scrollIntoView(),
    );
    jump.ariaLabel = say("topic.choose");
    this.element = stack(jump, this.#recent.element, ...topics);
  }

  enter(): void {
    this.#opener.saveNow();
    this.#recent.refresh();
  }

  show(): void {
    this.#recent.show();
    for (const { name, element } of this.#tiles)
      element.ariaCurrent = String(name === this.#context.status.card.name);
    this.#timer ??= setTimeout(() => this.#paintNext());
  }

  /** Paints one tile and then yields to the page, since each picture has to start a world. */
  #paintNext(): void {
    this.#timer = undefined;
    const { lab, colors, signal } = this.#context;
    const paintedFor = `${this.element.clientWidth} ${devicePixelRatio} ${colors("paper")}`;
    const tile = this.#tiles.find((tile) => tile.paintedFor !== paintedFor);
    if (!tile || signal.aborted || this.element.hidden) return;
    tile.paintedFor = paintedFor;
    this.#timer = setTimeout(() => this.#paintNext());
    tile.canvas.paint((width, height) => lab.work.drawCard(tile.name, width, height));
  }
}
