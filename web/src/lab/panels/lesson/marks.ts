import type { MarksPage } from "bindings/page";
import { create, setText } from "../../../dom";
import { workForSlice } from "../../../play-loop";
import type { LabContext } from "../../context";
import { download } from "../../files";
import type { Store } from "../../storage/store";
import { tableInput } from "../../table-input";
import { button, labelled, row, select, stack, wideTable } from "../../widgets";
import { say } from "../../words";

/** Turns the answer codes of a class into a table of marks. */
export class Marks {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #progress = create("p", { role: "status" });
  readonly #result = stack();
  #timer: number | undefined;

  constructor(context: LabContext, store: Store) {
    this.#context = context;
    const start = (table: string): void => {
      context.lab.teacher.startMarking(
        table,
        store.entries().map(({ saved }) => saved.present.lastValid ?? saved.present.text),
      );
      this.#result.replaceChildren();
    };
    const input = tableInput(context, "marks.paste", "marks.start", start);
    this.element = stack(input, this.#progress, this.#result);
  }

  show(): void {
    const [done = 0, all = 0] = this.#context.lab.teacher.progress();
    setText(this.#progress, all > 0 ? say("marks.progress", { done, all }) : "");
    this.#progress.ariaBusy = String(done < all);
    if (done < all) this.#timer ??= setTimeout(() => this.#work());
    if (all === 0) this.#result.replaceChildren();
    else if (done === all && !this.#result.hasChildNodes()) this.#list();
  }

  #work(): void {
    const { lab, signal } = this.#context;
    this.#timer = undefined;
    if (signal.aborted) return;
    workForSlice(() => lab.teacher.markNext());
    this.show();
  }

  #list(): void {
    const [context, { lab }] = [this.#context, this.#context];
    const save = (): void =>
      download(`${context.status.card.title} ${say("marks.marks")}`, "csv", lab.teacher.csv());
    const table = create("div", {}, this.#table());
    const { columns, nameColumns: taken }: MarksPage = JSON.parse(lab.teacher.marks());
    // A first name and a surname are taken together.
    const sets = [taken, ...columns.map((_, at) => [at]).filter((one) => one.join() !== taken.join())];
    const label = (set: number[]): string =>
      set.map((at) => columns[at]).join(" + ") || say("marks.no_column");
    const names = select(
      sets.map((set) => [JSON.stringify(set), label(set)]),
      (set) => {
        lab.teacher.setNameColumns(JSON.parse(set));
        table.replaceChildren(this.#table());
      },
    );
    const field = labelled(say("marks.names"), names);
    field.hidden = columns.length < 2;
    this.#result.append(field, row(button("measure.csv", save)), table);
  }

  #table(): HTMLElement {
    const { rows }: MarksPage = JSON.parse(this.#context.lab.teacher.marks());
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
