import type { MarkRow, MarksPage } from "bindings/page";
import { create, setText } from "../../../dom";
import { deferred, workForSlice } from "../../../play-loop";
import type { LabContext, Panel } from "../../context";
import { download } from "../../files";
import { tableInput } from "../../table-input";
import { button, labelled, row, select, stack, wideTable } from "../../widgets";
import { say } from "../../words";

/** Turns the answer codes of a class into a table of marks. */
export function classMarks(context: LabContext): Panel {
  const { teacher } = context.lab;
  const page = (): MarksPage => JSON.parse(teacher.marks());
  const [progress, result] = [create("p", { role: "status" }), stack()];
  const input = tableInput(context, "marks.paste", "marks.start", (table) => {
    const stored = context.store.entries().map(({ saved }) => saved.present.lastValid ?? saved.present.text);
    teacher.startMarking(table, stored);
    result.replaceChildren();
  });
  const markMore = deferred(context.signal, () => {
    workForSlice(() => teacher.markNext());
    show();
  });

  function show(): void {
    const [done = 0, all = 0] = teacher.progress();
    setText(progress, all > 0 ? say("marks.progress", { done, all }) : "");
    progress.ariaBusy = String(done < all);
    if (all === 0) result.replaceChildren();
    else if (done < all) markMore();
    else if (!result.hasChildNodes()) list(page());
  }

  function list({ columns, nameColumns, rows }: MarksPage): void {
    const save = (): void =>
      download(`${context.status.card.title} ${say("marks.marks")}`, "csv", teacher.csv());
    const table = create("div", {}, marksTable(rows));
    // The guess for the name may consist of two columns: a first name and a surname.
    const others = columns.map((_, at) => [at]).filter((one) => one.join() !== nameColumns.join());
    const label = (set: number[]): string =>
      set.map((at) => columns[at]).join(" + ") || say("marks.no_column");
    const choices = [nameColumns, ...others].map((set): [string, string] => [
      JSON.stringify(set),
      label(set),
    ]);
    const names = select(choices, (set) => {
      teacher.setNameColumns(JSON.parse(set));
      table.replaceChildren(marksTable(page().rows));
    });
    const field = labelled(say("marks.names"), names);
    field.hidden = columns.length < 2;
    result.append(field, row(button("measure.csv", save)), table);
  }
  return { element: stack(input, progress, result), show };
}

function marksTable(rows: MarkRow[]): HTMLElement {
  const cells = rows.map(({ line, listed, id, name, marks, questions, note }) => {
    const names = [...new Set([listed || id, name].filter(Boolean))].join("\n");
    const ticks = questions.map((isRight) => (isRight === null ? "–" : isRight ? "✓" : "✗")).join("");
    return [String(line), names, marks ? `${marks.join("\u00a0/\u00a0")}\n${ticks}` : "", note];
  });
  const headings = (["line", "listed", "marks", "note"] as const).map((key) => say(`marks.${key}`));
  return wideTable(say("marks.marks"), headings, cells);
}
