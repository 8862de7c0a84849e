import type { Card } from "bindings/page";
import { create } from "../../dom";
import { deferred } from "../../play-loop";
import type { LabContext, Panel } from "../context";
import type { Opener } from "../opener";
import { pictureCanvas } from "../picture-canvas";
import { button, group, select, stack } from "../widgets";
import { say } from "../words";
import { recentScenes } from "./recent";

/** The reader's own recent scenes, and the gallery. */
export function scenesPanel(context: LabContext, opener: Opener, onChosen: () => void): Panel {
  const tiles = (JSON.parse(context.lab.work.cards()) as Card[]).map((card) => {
    const [name, canvas] = [card.name ?? "", pictureCanvas(context, "thumbnail")];
    const element = button(undefined, () => opener.openCard(name) && onChosen(), "card");
    element.append(canvas.element, create("strong", {}, card.title), create("span", {}, card.question));
    return { name, topic: card.topic ?? "", element, canvas, paintedFor: "" };
  });
  const recent = recentScenes(context, (work) => {
    opener.takeUp(work);
    onChosen();
  });
  const topics = [...new Set(tiles.map((tile) => tile.topic))].map((topic) => {
    const own = tiles.filter((tile) => tile.topic === topic).map((tile) => tile.element);
    return group(topic, create("div", { class: "gallery" }, ...own));
  });
  const index = topics.map((topic): [string, string] => [topic.id, topic.firstChild?.textContent ?? ""]);
  const goToTopic = (id: string): void => topics.find((topic) => topic.id === id)?.scrollIntoView();
  const jump = select([["", say("topic.choose")], ...index], goToTopic);
  jump.ariaLabel = say("topic.choose");
  const element = stack(jump, recent.element, ...topics);

  // Each thumbnail has to create a world, so yield to the event loop between thumbnails.
  const paintNext = deferred(context.signal, () => {
    const conditions = `${element.clientWidth} ${devicePixelRatio} ${context.colors("paper")}`;
    const tile = tiles.find((tile) => tile.paintedFor !== conditions);
    if (!tile || element.hidden) return;
    tile.paintedFor = conditions;
    paintNext();
    tile.canvas.paint((width, height) => context.lab.work.drawCard(tile.name, width, height));
  });

  function enter(): void {
    opener.saveNow();
    recent.refresh();
  }

  function show(): void {
    recent.show();
    for (const tile of tiles) tile.element.ariaCurrent = String(tile.name === context.status.card.name);
    paintNext();
  }
  return { element, enter, show };
}
