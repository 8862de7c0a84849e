import { create, setText } from "../../../dom";
import type { LabContext } from "../../context";
import { download } from "../../files";
import { tableInput } from "../../table-input";
import { button, row, wideTable } from "../../widgets";
import { say } from "../../words";

/** The longest that marking keeps the page waiting, in milliseconds, unless one student takes longer. */
const WORK_SLICE = 40;

/** The crate carom-lab makes these. Its `lesson/marks.rs` explains each key. */
interface MarkRow {
  line: number;
  listed: string;
  id: string;
  name: string;
  marks: [number, number] | null;
  questions: (boolean | null)[];
  note: string;
}

/** From a class's codes to a table of marks. */
export class Marks {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #progress = create("p", { role: "status" });
  readonly #result = create("div", { class: "stack" });
  #timer: number | undefined;

  constructor(context: LabContext) {
    this.#context = context;
    const start = (table: string): void => {
      context.lab.startMarking(table);
      this.#result.replaceChildren();
    };
    const input = tableInput(context, "marks.paste", "marks.start", start);
    this.element = create("div", { class: "stack" }, input, this.#progress, this.#result);
  }

  show(): void {
    const [done = 0, all = 0] = this.#context.lab.markingProgress();
    setText(this.#progress, all > 0 ? say("marks.progress", { done, all }) : "");
    this.#progress.ariaBusy = String(done < all);
    if (done < all) this.#timer ??= setTimeout(() => this.#work());
    if (all === 0) this.#result.replaceChildren();
    else if (done === all && !this.#result.hasChildNodes()) this.#list();
  }

  #work(): void {
    const [{ lab, signal }, deadline] = [this.#context, performance.now() + WORK_SLICE];
    this.#timer = undefined;
    if (signal.aborted) return;
    while (lab.markNext() && performance.now() < deadline);
    this.show();
  }

  #list(): void {
    const [context, { lab }] = [this.#context, this.#context];
    const rows: MarkRow[] = JSON.parse(lab.marks());
    const cells = rows.map(({ line, listed, id, name, marks, questions, note }) => {
      const names = new Set([listed || id, name].filter(Boolean));
      const ticks = questions.map((isRight) => (isRight === null ? "–" : isRight ? "✓" : "✗")).join("");
      return [
        String(line),
        [...names].join("\n"),
        marks ? `${marks.join("\u00a0/\u00a0")}\n${ticks}` : "",
        note,
      ];
    });
    const headings = (["line", "listed", "marks", "note"] as const).map((key) => say(`marks.${key}`));
    const save = (): void =>
      download(`${context.status.card.title} ${say("marks.marks")}`, "csv", lab.marksCsv());
    this.#result.append(row(button("measure.csv", save)), wideTable(say("marks.marks"), headings, cells));
  }
}
