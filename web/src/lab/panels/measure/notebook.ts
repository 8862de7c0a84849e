import { create } from "../../../dom";
import type { LabContext } from "../../context";
import type { Store } from "../../store";
import {
  button,
  checkbox,
  hint,
  iconButton,
  labelled,
  row,
  select,
  setOptions,
  wideTable,
} from "../../widgets";
import { say } from "../../words";
import type { Subject, Tool } from "./tool";

const TRANSFORMS = ["itself", "square", "root", "inverse"] as const;

interface Page {
  /** The index and the title of each page that has trials. */
  titles: [number, string][];
  /** The index of the present scene's page, and that of this one. */
  own: number | null;
  index: number | null;
  /** The crate carom-lab explains these keys, in `notebook/mod.rs`. */
  text: { columns: [key: string, heading: string][]; rows: string[][]; suggested: [string, string] };
}

/** The trials that have been recorded, and a plot of two of their columns. All tabs share one notebook. */
export class NotebookTool implements Tool {
  readonly above: HTMLElement;
  readonly below = create("div", { class: "stack" });
  readonly #context: LabContext;
  readonly #store: Store;
  readonly #record = button("notebook.record", () => this.#recordTrial(), "primary");
  readonly #hint = hint("notebook.hint");
  readonly #table = create("div");
  readonly #pages: HTMLSelectElement;
  readonly #pagesField: HTMLElement;
  readonly #axes: { column: HTMLSelectElement; transform: HTMLSelectElement; wanted?: string }[];
  readonly #fits: HTMLInputElement;
  /** The index of the page that was chosen, if it is not the scene's own. */
  #chosen: number | undefined;
  #page: Page | undefined;
  #listed = "";

  constructor(context: LabContext, store: Store) {
    [this.#context, this.#store] = [context, store];
    const redraw = (): void => void context.change(() => {});
    this.#pages = select([], (index) =>
      context.change(() => (this.#chosen = index ? Number(index) : undefined)),
    );
    this.#pagesField = labelled(say("notebook.page"), this.#pages, "inline");
    const fields = create("div", { class: "fields" });
    this.#axes = (["y", "x"] as const).map((name, index) => {
      const column = select([], (wanted) =>
        context.change(() => Object.assign(this.#axes[index] ?? {}, { wanted })),
      );
      const transforms = TRANSFORMS.map((each): [string, string] => [each, say(`notebook.as.${each}`)]);
      const transform = select(transforms, redraw);
      fields.append(
        labelled(say(`notebook.${name}`), column),
        labelled(say(`notebook.${name}.as`), transform),
      );
      return { column, transform };
    });
    const [tick, box] = checkbox(say("notebook.fit"), redraw);
    this.#fits = box;
    const clear = button("notebook.clear", () => this.#delete(undefined), "quiet last");
    this.below.append(fields, row(tick, clear));
    this.above = create(
      "div",
      { class: "stack" },
      row(this.#record),
      this.#hint,
      this.#pagesField,
      this.#table,
    );
    this.#load();
    addEventListener("storage", () => this.#load() && redraw(), { signal: context.signal });
  }

  get subject(): Subject | undefined {
    const axes = this.#axes.map(({ column, transform }) => ({
      column: column.value,
      transform: transform.value,
    }));
    const subject: Subject = {
      kind: "notebook",
      page: this.#page?.index,
      axes: axes.reverse(),
      fits: this.#fits.checked,
    };
    return this.#page?.text.rows.length ? subject : undefined;
  }

  show(): void {
    const json = this.#context.lab.notebookPage(this.#chosen);
    const page: Page = JSON.parse(json);
    const { titles, own, text } = page;
    this.#page = page;
    const others = titles
      .filter(([index]) => index !== own)
      .map(([index, title]): [string, string] => [String(index), title]);
    setOptions(this.#pages, [["", this.#context.status.card.title], ...others], String(this.#chosen ?? ""));
    this.#pagesField.hidden = others.length === 0;
    [this.#hint.hidden, this.below.hidden] = [text.rows.length > 0, text.rows.length === 0];
    for (const [index, { column, wanted }] of this.#axes.entries()) {
      const isOffered = text.columns.some(([key]) => key === wanted);
      setOptions(column, text.columns, (isOffered ? wanted : text.suggested[1 - index]) ?? "");
    }
    if (json !== this.#listed) this.#list(page);
    this.#listed = json;
  }

  #list({ text: { columns, rows } }: Page): void {
    const headings = [say("notebook.trial"), ...columns.map(([, heading]) => heading)];
    const cells = rows.map((values, index) => {
      const remove = iconButton("delete", "build.delete", () => this.#delete(index), "quiet");
      remove.title = remove.ariaLabel = say("notebook.delete", { number: index + 1 });
      return [create("div", { class: "joined" }, String(index + 1), remove), ...values];
    });
    const table = wideTable(say("notebook.trials"), headings, cells);
    this.#table.replaceChildren(...(rows.length > 0 ? [table] : []));
    table.scrollTop = table.scrollHeight;
  }

  #recordTrial(): void {
    const { lab, player } = this.#context;
    this.#chosen = undefined;
    if (this.#edit(() => lab.recordTrial(player)))
      this.#context.announce(say("notebook.recorded", { number: this.#page?.text.rows.length ?? 0 }));
  }

  /** Without a `row`, all of the page goes. */
  #delete(row: number | undefined): void {
    const [context, { lab }, page] = [this.#context, this.#context, this.#page?.index ?? 0];
    const before = lab.saveNotebook();
    if (row === undefined) this.#chosen = undefined;
    this.#edit(() => lab.deleteTrial(page, row));
    this.#record.focus({ preventScroll: true });
    const undo = (): void => void this.#edit(() => lab.restoreNotebook(before));
    context.notify(say("build.deleted"), [[say("work.undo"), undo]]);
  }

  /** Another tab may have written since. */
  #edit(action: () => void): boolean {
    this.#load();
    if (!this.#context.attempt(action)) return false;
    if (!this.#store.share("notebook", this.#context.lab.saveNotebook()))
      this.#context.notify(say("work.not_stored_either"));
    return true;
  }

  /** Returns whether the storage had something new. */
  #load(): boolean {
    return this.#store.takeShared("notebook", (stored) => this.#context.lab.restoreNotebook(stored));
  }
}
