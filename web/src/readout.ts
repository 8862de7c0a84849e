import { create, setText } from "./dom";

/** Rows of a heading and a value. They change all the time, so a screen reader is not told of each change. */
export class Readout {
  readonly element: HTMLElement;
  readonly #cells: [HTMLElement, HTMLElement][] = [];

  constructor(name = "readout") {
    this.element = create("dl", { class: name, part: name });
  }

  show(rows: [string, string][]): void {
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
