import { create, setText } from "./dom";
import type { Player } from "./engine";

/** The numbers under a figure. It is no live region, as they change all the time. */
export class Readout {
  readonly element = create("dl", { class: "readout", part: "readout" });
  readonly #cells: [HTMLElement, HTMLElement][] = [];

  show(player: Player): void {
    for (const [index, [heading, value]] of (JSON.parse(player.readout()) as [string, string][]).entries()) {
      const [term, detail] = this.#cells[index] ?? this.#addRow();
      setText(term, heading);
      setText(detail, value);
    }
  }

  #addRow(): [HTMLElement, HTMLElement] {
    const cells: [HTMLElement, HTMLElement] = [create("dt"), create("dd")];
    this.#cells.push(cells);
    this.element.append(create("div", {}, ...cells));
    return cells;
  }
}
