import { create, setText } from "../../../dom";
import type { LabContext } from "../../context";
import { download } from "../../files";
import type { Store } from "../../storage/store";
import { tableInput } from "../../table-input";
import { button, labelled, row, select, wideTable } from "../../widgets";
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

  constructor(context: LabContext, store: Store) {
    this.#context = context;
    const start = (table: string): void => {
      context.lab.startMarking(
        table,
        store.entries().map(({ saved }) => saved.present.lastValid ?? saved.present.text),
      );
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
    const save = (): void =>
      download(`${context.status.card.title} ${say("marks.marks")}`, "csv", lab.marksCsv());
    const table = create("div", {}, this.#table());
    const [columns, taken]: [string[], number[]] = JSON.parse(lab.classColumns());
    // A first name and a surname are taken together.
    const sets = [taken, ...columns.map((_, at) => [at]).filter((one) => one.join() !== taken.join())];
    const label = (set: number[]): string =>
      set.map((at) => columns[at]).join(" + ") || say("marks.no_column");
    const names = select(
      sets.map((set) => [JSON.stringify(set), label(set)]),
      (set) => {
        lab.setNameColumns(JSON.parse(set));
        table.replaceChildren(this.#table());
      },
    );
    const field = labelled(say("marks.names"), names);
    field.hidden = columns.length < 2;
    this.#result.append(field, row(button("measure.csv", save)), table);
  }

  #table(): HTMLElement {
    const rows: MarkRow[] = JSON.parse(this.#context.lab.marks());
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
    return wideTable(say("marks.marks"), headings, cells);
  }
}
