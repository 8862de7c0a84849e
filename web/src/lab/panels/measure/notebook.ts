import type { NotebookPage, PageText } from "bindings/page";
import { create } from "../../../dom";
import type { LabContext } from "../../context";
import {
  button,
  checkbox,
  fields,
  hint,
  iconButton,
  joined,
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
export function notebookTool(context: LabContext): Tool {
  const { notebook } = context.lab;
  /** The index of the page that was chosen, if it is not the scene's own. */
  let chosen: number | undefined;
  let page: NotebookPage | undefined;
  const recorder = oncePerDoubleClick(button("notebook.record", record, "primary"));
  const [emptyHint, table, grid] = [hint("notebook.hint"), create("div"), fields()];
  const pages = select([], (index) => context.change(() => (chosen = index ? Number(index) : undefined)));
  const pagesField = labelled(say("notebook.page"), pages, "inline");
  const transforms = TRANSFORMS.map((each): [string, string] => [each, say(`notebook.as.${each}`)]);
  const axes = (["x", "y"] as const).map((name) => {
    const [column, transform] = [select([], replot), select(transforms, replot)];
    grid.prepend(labelled(say(`notebook.${name}`), column), labelled(say(`notebook.${name}.as`), transform));
    return { column, transform };
  });
  const [tick, fits] = checkbox(say("notebook.fit"), replot);
  const clear = button("notebook.clear", () => remove(undefined), "quiet last");
  const below = stack(grid, row(tick, clear));

  function record(): void {
    chosen = undefined;
    if (context.log(() => notebook.record()))
      context.announce(say("notebook.recorded", { number: page?.text.rows.length ?? 0 }));
  }

  /** Deletes the trial with this index, or without one the whole page. */
  function remove(trial: number | undefined): void {
    const index = page?.index ?? 0;
    if (trial === undefined) chosen = undefined;
    context.log(() => notebook.delete(index, trial));
    recorder.focus({ preventScroll: true });
    const undo = () => context.log(() => notebook.undoDeletion());
    context.notice.inform(say("build.deleted"), [[say("work.undo"), undo]]);
  }

  function replot(): void {
    const choices = axes.map(({ column, transform }) => ({
      column: column.value,
      transform: transform.value,
    }));
    const plot = JSON.stringify({ axes: choices, fits: fits.checked });
    context.log(() => notebook.setPlot(page?.index ?? 0, plot));
  }

  function list({ columns, rows }: PageText): void {
    const headings = [say("notebook.trial"), ...columns.map(([, heading]) => heading)];
    const cells = rows.map((values, index) => {
      const remover = oncePerDoubleClick(iconButton("delete", "build.delete", () => remove(index), "quiet"));
      remover.title = remover.ariaLabel = say("notebook.delete", { number: index + 1 });
      return [joined(String(index + 1), remover), ...values];
    });
    const trials = wideTable(say("notebook.trials"), headings, cells);
    table.replaceChildren(...(rows.length > 0 ? [trials] : []));
    trials.scrollTop = trials.scrollHeight;
  }

  function show(): void {
    const before = JSON.stringify(page);
    page = JSON.parse(notebook.page(chosen)) as NotebookPage;
    const { titles, own, text } = page;
    const others = titles.filter(([index]) => index !== own);
    const choices = others.map(([index, title]): [string, string] => [String(index), title]);
    setOptions(pages, [["", context.status.card.title], ...choices], String(chosen ?? ""));
    pagesField.hidden = others.length === 0;
    [emptyHint.hidden, below.hidden] = [text.rows.length > 0, text.rows.length === 0];
    for (const [index, { column, transform }] of axes.entries()) {
      setOptions(column, text.columns, text.plot.axes[index]?.column ?? "");
      transform.value = text.plot.axes[index]?.transform || "itself";
    }
    fits.checked = text.plot.fits;
    if (JSON.stringify(page) !== before) list(text);
  }
  return {
    above: stack(row(recorder), emptyHint, pagesField, table),
    below,
    subject: () => (page?.text.rows.length ? { kind: "notebook", page: page.index } : undefined),
    show,
  };
}
