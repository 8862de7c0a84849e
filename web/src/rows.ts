/** The element of one item in a list, and the function that shows the item's latest values in it. */
export type Row<Item> = [element: Node, update: (item: Item) => void];

/** Keeps one row in an element for each item of a list. The rows stay, and keep the focus, while only values change. */
export class Rows<Item> {
  readonly #parent: Element;
  readonly #identify: (item: Item) => unknown;
  readonly #create: (item: Item, index: number) => Row<Item>;
  #rows: Row<Item>[] = [];
  #layout = "";

  /** All rows are made again when `identify` gives another answer for any item. */
  constructor(
    parent: Element,
    identify: (item: Item) => unknown,
    create: (item: Item, index: number) => Row<Item>,
  ) {
    [this.#parent, this.#identify, this.#create] = [parent, identify, create];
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
