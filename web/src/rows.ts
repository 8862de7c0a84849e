/** The element of one item in a list, and the function that shows the item's latest values in it. */
export type Row<Item> = [element: HTMLElement, update: (item: Item) => void];

/** Keeps one row in an element for each item of a list. The rows stay, and keep the focus, while only values change. */
export class Rows<Item> {
  readonly #parent: Element;
  readonly #identify: (item: Item) => unknown;
  readonly #create: (item: Item, index: number) => Row<Item>;
  #rows: Row<Item>[] = [];
  #layout = "";

  /** All rows are made again when their number changes, or when `identify` gives another answer for any item. */
  constructor(
    parent: Element,
    create: (item: Item, index: number) => Row<Item>,
    identify = (_: Item): unknown => null,
  ) {
    [this.#parent, this.#create, this.#identify] = [parent, create, identify];
  }

  show(items: Item[]): void {
    const layout = JSON.stringify(items.map(this.#identify));
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#rows = items.map(this.#create);
      this.#parent.replaceChildren(...this.#rows.map(([element]) => element));
    }
    for (const [index, item] of items.entries()) this.#rows[index]?.[1](item);
  }
}
