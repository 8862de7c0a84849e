import { create, setText } from "./dom";
import type { Player } from "./engine";

/** The numbers under a figure. It is no live region, as they change all the time. */
export class Readout {
  readonly element = create("dl", { class: "readout", part: "readout" });
  readonly #cells: [HTMLElement, HTMLElement][] = [];

  show(player: Player): void {
    const rows: [string, string][] = JSON.parse(player.readout());
    for (const [term] of this.#cells.splice(rows.length)) term.parentElement?.remove();
    for (const [index, [heading, value]] of rows.entries()) {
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
