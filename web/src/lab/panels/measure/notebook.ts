import type { NotebookPage, Subject } from "bindings/page";
import { create } from "../../../dom";
import type { LabContext } from "../../context";
import {
  button,
  checkbox,
  fields,
  hint,
  iconButton,
  labelled,
  oncePerDoubleClick,
  row,
  select,
  setOptions,
  stack,
  wideTable,
} from "../../widgets";
import { say } from "../../words";
import type { Tool } from "./tool";

const TRANSFORMS = ["itself", "square", "root", "inverse"] as const;

/** The trials that have been recorded, and a plot of two of their columns. All tabs share one notebook. */
export class NotebookTool implements Tool {
  readonly above: HTMLElement;
  readonly below = stack();
  readonly #context: LabContext;
  readonly #record = oncePerDoubleClick(button("notebook.record", () => this.#recordTrial(), "primary"));
  readonly #hint = hint("notebook.hint");
  readonly #table = create("div");
  readonly #pages: HTMLSelectElement;
  readonly #pagesField: HTMLElement;
  readonly #axes: { column: HTMLSelectElement; transform: HTMLSelectElement }[];
  readonly #fits: HTMLInputElement;
  /** The index of the page that was chosen, if it is not the scene's own. */
  #chosen: number | undefined;
  #page: NotebookPage | undefined;
  #listed = "";

  constructor(context: LabContext) {
    this.#context = context;
    const replot = (): void => this.#replot();
    this.#pages = select([], (index) =>
      context.change(() => (this.#chosen = index ? Number(index) : undefined)),
    );
    this.#pagesField = labelled(say("notebook.page"), this.#pages, "inline");
    const grid = fields();
    this.#axes = (["y", "x"] as const).map((name) => {
      const column = select([], replot);
      const transforms = TRANSFORMS.map((each): [string, string] => [each, say(`notebook.as.${each}`)]);
      const transform = select(transforms, replot);
      grid.append(labelled(say(`notebook.${name}`), column), labelled(say(`notebook.${name}.as`), transform));
      return { column, transform };
    });
    const [tick, box] = checkbox(say("notebook.fit"), replot);
    this.#fits = box;
    const clear = button("notebook.clear", () => this.#delete(undefined), "quiet last");
    this.below.append(grid, row(tick, clear));
    this.above = stack(row(this.#record), this.#hint, this.#pagesField, this.#table);
  }

  get subject(): Subject | undefined {
    return this.#page?.text.rows.length ? { kind: "notebook", page: this.#page.index } : undefined;
  }

  show(): void {
    const json = this.#context.lab.notebook.page(this.#chosen);
    const page: NotebookPage = JSON.parse(json);
    const { titles, own, text } = page;
    this.#page = page;
    const others = titles
      .filter(([index]) => index !== own)
      .map(([index, title]): [string, string] => [String(index), title]);
    setOptions(this.#pages, [["", this.#context.status.card.title], ...others], String(this.#chosen ?? ""));
    this.#pagesField.hidden = others.length === 0;
    [this.#hint.hidden, this.below.hidden] = [text.rows.length > 0, text.rows.length === 0];
    for (const [index, { column, transform }] of this.#axes.entries()) {
      const axis = text.plot.axes[1 - index];
      setOptions(column, text.columns, axis?.column ?? "");
      transform.value = axis?.transform || "itself";
    }
    this.#fits.checked = text.plot.fits;
    if (json !== this.#listed) this.#list(page);
    this.#listed = json;
  }

  #list({ text: { columns, rows } }: NotebookPage): void {
    const headings = [say("notebook.trial"), ...columns.map(([, heading]) => heading)];
    const cells = rows.map((values, index) => {
      const remove = oncePerDoubleClick(
        iconButton("delete", "build.delete", () => this.#delete(index), "quiet"),
      );
      remove.title = remove.ariaLabel = say("notebook.delete", { number: index + 1 });
      return [create("div", { class: "joined" }, String(index + 1), remove), ...values];
    });
    const table = wideTable(say("notebook.trials"), headings, cells);
    this.#table.replaceChildren(...(rows.length > 0 ? [table] : []));
    table.scrollTop = table.scrollHeight;
  }

  #recordTrial(): void {
    const { lab } = this.#context;
    this.#chosen = undefined;
    if (this.#context.log(() => lab.notebook.record()))
      this.#context.announce(say("notebook.recorded", { number: this.#page?.text.rows.length ?? 0 }));
  }

  /** Without a `row`, all of the page goes. */
  #delete(row: number | undefined): void {
    const [context, { lab }, page] = [this.#context, this.#context, this.#page?.index ?? 0];
    if (row === undefined) this.#chosen = undefined;
    context.log(() => lab.notebook.delete(page, row));
    this.#record.focus({ preventScroll: true });
    context.notice.inform(say("build.deleted"), [
      [say("work.undo"), () => context.log(() => lab.notebook.undoDeletion())],
    ]);
  }

  #replot(): void {
    const axes = this.#axes.map(({ column, transform }) => ({
      column: column.value,
      transform: transform.value,
    }));
    const plot = { axes: axes.reverse(), fits: this.#fits.checked };
    this.#context.log(() => this.#context.lab.notebook.setPlot(this.#page?.index ?? 0, JSON.stringify(plot)));
  }
}
