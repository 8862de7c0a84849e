import type { BallRow, BallTable } from "bindings/page";
import { create, setText } from "../dom";
import { type Row, Rows } from "../rows";
import type { LabContext } from "./context";
import { hint, tableHead } from "./widgets";
import { say } from "./words";

/** The table of each ball's mass, position, velocity and momentum. Typing in it changes how the scene starts. */
export function ballTable(context: LabContext) {
  const { editor, recorder } = context.lab;
  const [body, foot, table] = [create("tbody"), create("tfoot"), create("table")];
  const empty = hint("controls.table.empty");
  const role = {
    class: "wide-table ball-table",
    role: "group",
    tabindex: "0",
    "aria-label": say("controls.table"),
  };
  const element = create("div", role, table, empty);
  let headings: string[] = [];
  const rows = new Rows(body, createRow, ({ id, name }) => [id, name, headings, context.status.isStudent]);

  function createRow({ id, name }: BallRow): Row<BallRow> {
    const swatch = create("span", { class: "swatch" });
    const cells = headings.map((heading, column) =>
      createCell(id, column, say("controls.table.cell", { heading, name })),
    );
    const update = ({ ink, cells: texts }: BallRow): void => {
      swatch.style.background = context.colors(ink);
      for (const [column, [, show]] of cells.entries()) show(texts[column] ?? "");
    };
    return [
      create("tr", {}, create("th", { scope: "row" }, swatch, name), ...cells.map(([cell]) => cell)),
      update,
    ];
  }

  function createCell(ball: number, column: number, label: string): Row<string> {
    // A student's values are fixed.
    if (context.status.isStudent) {
      const cell = create("td");
      return [cell, (text) => setText(cell, text)];
    }
    const input = create("input", { type: "text", autocomplete: "off", size: "1", "aria-label": label });
    let isEdited = false;
    const handIn = (): void => {
      if (!isEdited) return;
      const typed = input.value;
      isEdited = false;
      context.attempt(() => editor.setInTable(ball, column, typed));
    };
    // What is typed is a starting value, so the other cells must show the start too.
    input.addEventListener("input", () => {
      isEdited = true;
      if (!recorder.isAtStart() || context.run.isRunning) context.run.rewind();
    });
    input.addEventListener("focus", () => context.run.isRunning && context.run.pause());
    input.addEventListener("click", () => isEdited || input.select());
    input.addEventListener("blur", handIn);
    input.addEventListener("keydown", ({ key }) => key === "Enter" && handIn());
    const show = (text: string): void => {
      if (!isEdited && input.value !== text) input.value = text;
    };
    return [create("td", {}, input), show];
  }

  function show(isWanted: boolean): void {
    element.hidden = !isWanted;
    const present: BallTable = isWanted
      ? JSON.parse(editor.ballTable())
      : { headings: [], rows: [], totals: [] };
    if (present.headings.join() !== headings.join()) {
      headings = present.headings;
      const sums = headings.map(() => create("td"));
      foot.replaceChildren(
        create("tr", {}, create("th", { scope: "row" }, say("controls.table.total")), ...sums),
      );
      table.replaceChildren(tableHead([say("controls.table.ball"), ...headings]), body, foot);
    }
    rows.show(present.rows);
    for (const [column, cell] of [...foot.querySelectorAll("td")].entries())
      setText(cell, present.totals[column] ?? "");
    empty.hidden = present.rows.length > 0;
  }
  return { element, show };
}
