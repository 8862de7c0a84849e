import type { TablePage } from "bindings/page";
import { create, enable, setText } from "../../../dom";
import { Progress } from "../../../engine";
import type { LabContext } from "../../context";
import { button, iconButton, joined, tableHead } from "../../widgets";
import { say } from "../../words";
import type { Tool } from "./tool";

/** The table of impacts, a page at a time. */
export function impactsTool(context: LabContext): Tool {
  const { player, recorder } = context.lab;
  const head = tableHead((["impact", "body", "before", "after"] as const).map((key) => say(`table.${key}`)));
  const [table, note] = [create("table", {}, head), create("p", { class: "muted" })];
  const earlier = iconButton("left", "table.earlier", () => turn(-1));
  const later = iconButton("right", "table.later", () => turn(1));
  /** The element of each listed impact, by its JSON. An element is reused, so that it keeps the focus. */
  const bodies = new Map<string, HTMLElement>();
  let index = 0;
  /** The run's time when someone turned the page. At any other time, the table shows the latest impact. */
  let turnedAt: number | undefined;

  function turn(pages: number): void {
    // Pause first: a playing run would at once return the table to the latest impact.
    context.run.pause();
    [index, turnedAt] = [index + pages, player.time()];
    show();
  }

  function show(): void {
    if (turnedAt !== player.time()) turnedAt = undefined;
    const page: TablePage = JSON.parse(recorder.impacts(turnedAt === undefined ? undefined : index));
    index = page.index;
    setText(note, page.note);
    enable(earlier, index > 0);
    enable(later, index + 1 < page.count);
    earlier.hidden = later.hidden = page.count < 2;
    table.hidden = page.count === 0;
    const wanted = new Map(page.rows.map((row) => [JSON.stringify({ ...row, tense: undefined }), row]));
    for (const [key, body] of bodies) if (!wanted.has(key) && bodies.delete(key)) body.remove();
    let last = head;
    for (const [key, row] of wanted) {
      const body = bodies.get(key) ?? impactBody(context, row);
      if (!bodies.has(key)) last.after(body);
      body.className = row.tense;
      body.ariaCurrent = String(row.tense === "latest");
      (body.querySelector("small") as HTMLElement).hidden = row.tense !== "future";
      bodies.set(key, body);
      last = body;
    }
  }
  return {
    above: create("div", {}, joined(note, earlier, later), table),
    subject: () => ({ kind: "impacts" }),
    show,
  };
}

/** One impact: a button that explains it, and a line for each of its bodies. */
function impactBody({ run, lab }: LabContext, impact: TablePage["rows"][number]): HTMLElement {
  const { row, number, time, event, bodies } = impact;
  const explain = async (): Promise<void> => {
    if ((await run.jump(() => lab.recorder.seekRow(row))) === Progress.AtImpact) run.explain();
  };
  const opener = button(undefined, explain, "quiet");
  opener.append(
    create("strong", {}, String(number)),
    " ",
    create("span", {}, say("timeline.mark", { time })),
  );
  if (event !== null) opener.append(" ", create("em", {}, event));
  opener.append(create("small", {}, say("table.future")));
  opener.title = say("table.explain", { number, time });
  const lines = bodies.map(([name, ...velocities]) => {
    const isFixed = velocities[0] === "";
    const cells = isFixed ? [] : velocities.map((velocity) => create("td", {}, velocity));
    return create("tr", {}, create("td", { colspan: isFixed ? "3" : "1" }, name), ...cells);
  });
  lines[0]?.prepend(create("th", { scope: "rowgroup", rowspan: "2" }, opener));
  return create("tbody", {}, ...lines);
}
