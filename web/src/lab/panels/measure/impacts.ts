import type { TablePage } from "bindings/page";
import { create, enable, setText } from "../../../dom";
import { Progress } from "../../../engine";
import type { LabContext } from "../../context";
import { button, iconButton } from "../../widgets";
import { say } from "../../words";

/** The table of impacts, a page at a time. */
export class ImpactTable {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #head: HTMLElement;
  readonly #table = create("table");
  readonly #note = create("p", { class: "muted" });
  readonly #earlier = iconButton("left", "table.earlier", () => this.#turn(-1));
  readonly #later = iconButton("right", "table.later", () => this.#turn(1));
  /** The rows on the page, by their JSON, so that one that stays keeps the focus. */
  #bodies = new Map<string, HTMLElement>();
  #page = 0;
  /** The time at which someone turned the page. At any other, the table shows the latest impact. */
  #turnedAt: number | undefined;

  constructor(context: LabContext) {
    this.#context = context;
    const headings = (["impact", "body", "before", "after"] as const).map((key) => say(`table.${key}`));
    this.#head = create(
      "thead",
      {},
      create("tr", {}, ...headings.map((text) => create("th", { scope: "col" }, text))),
    );
    this.#table.append(this.#head);
    const pager = create("div", { class: "joined" }, this.#note, this.#earlier, this.#later);
    this.element = create("div", {}, pager, this.#table);
  }

  show(): void {
    const { lab } = this.#context;
    if (this.#turnedAt !== lab.player.time()) this.#turnedAt = undefined;
    const page = this.#turnedAt === undefined ? undefined : this.#page;
    const { index, count, note, rows }: TablePage = JSON.parse(lab.recorder.impacts(page));
    this.#page = index;
    setText(this.#note, note);
    enable(this.#earlier, index > 0);
    enable(this.#later, index + 1 < count);
    this.#earlier.hidden = this.#later.hidden = count < 2;
    this.#table.hidden = count === 0;
    const wanted = new Map(rows.map((row) => [JSON.stringify({ ...row, tense: undefined }), row]));
    for (const [key, body] of this.#bodies) if (!wanted.has(key) && this.#bodies.delete(key)) body.remove();
    let last = this.#head;
    for (const [key, row] of wanted) {
      const body = this.#bodies.get(key) ?? this.#body(row);
      if (!this.#bodies.has(key)) last.after(body);
      body.className = row.tense;
      body.ariaCurrent = String(row.tense === "latest");
      (body.querySelector("small") as HTMLElement).hidden = row.tense !== "future";
      this.#bodies.set(key, body);
      last = body;
    }
  }

  #turn(pages: number): void {
    // Pages that are turned in a run would be turned back at once.
    this.#context.run.pause();
    [this.#page, this.#turnedAt] = [this.#page + pages, this.#context.lab.player.time()];
    this.show();
  }

  #body({ row, number, time, event, bodies }: TablePage["rows"][number]): HTMLElement {
    const context = this.#context;
    const explain = async (): Promise<void> => {
      if ((await context.run.jump(() => context.lab.recorder.seekRow(row))) === Progress.AtImpact)
        context.run.explain();
    };
    const opener = button(undefined, explain, "quiet");
    opener.append(
      create("strong", {}, String(number)),
      " ",
      create("span", {}, say("timeline.mark", { time })),
      ...(event === null ? [] : [" ", create("em", {}, event)]),
      create("small", {}, say("table.future")),
    );
    opener.title = say("table.explain", { number, time });
    const lines = bodies.map(([name, ...velocities]) => {
      const isFixed = velocities[0] === "";
      const cells = isFixed ? [] : velocities.map((velocity) => create("td", {}, velocity));
      return create("tr", {}, create("td", { colspan: isFixed ? "3" : "1" }, name), ...cells);
    });
    lines[0]?.prepend(create("th", { scope: "rowgroup", rowspan: "2" }, opener));
    return create("tbody", {}, ...lines);
  }
}
