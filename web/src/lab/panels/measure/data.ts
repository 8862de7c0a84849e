import type { DataPage, Subject } from "bindings/page";
import { create, setText } from "../../../dom";
import { causeOf } from "../../../words";
import type { LabContext } from "../../context";
import { tableInput } from "../../table-input";
import { button, labelled, row, select, setOptions, stack } from "../../widgets";
import { say } from "../../words";
import { ColumnChoices } from "./columns";
import type { Tool } from "./tool";

/** Positions from a real experiment, over the run and its graph. */
export class DataTool implements Tool {
  readonly above: HTMLElement;
  readonly below: HTMLElement;
  readonly #context: LabContext;
  readonly #summary = create("p", { role: "status" });
  readonly #result = create("p", { class: "verdict", role: "status" });
  readonly #ball: HTMLSelectElement;
  readonly #ballField: HTMLElement;
  readonly #actions: HTMLElement;
  readonly #columns: ColumnChoices;
  #tracks: DataPage | null = null;
  /** The last fit or its refusal in words, and the scene's text after it. */
  #fit: { text: string; scene: string; isRefused: boolean } | undefined;

  constructor(context: LabContext) {
    this.#context = context;
    const { lab } = context;
    const take = (table?: string): void => {
      lab.data.replace(table);
      this.#fit = undefined;
    };
    const fit = (): void => {
      try {
        this.#fit = { text: lab.data.fit(), scene: lab.editor.text(), isRefused: false };
      } catch (error) {
        this.#fit = { text: causeOf(error), scene: lab.editor.text(), isRefused: true };
      }
    };
    this.#columns = new ColumnChoices(context, (action) => {
      this.#fit = undefined;
      context.attempt(action);
    });
    const assign = (index: string): void => {
      lab.data.assign(Number(index));
      this.#fit = undefined;
    };
    this.#ball = select([], (index) => context.change(() => assign(index)));
    this.#ballField = labelled(say("data.ball"), this.#ball, "inline");
    const remove = (): void => {
      context.change(() => take());
      this.below.querySelector("textarea")?.focus();
    };
    const buttons = row(
      button("data.fit", () => context.attempt(fit), "primary"),
      button("data.remove", remove),
    );
    this.#actions = stack(this.#ballField, buttons, this.#result);
    this.above = stack(this.#summary, this.#actions);
    const input = tableInput(context, "data.paste", "data.show", take);
    this.below = stack(this.#columns.element, input);
  }

  get subject(): Subject | undefined {
    return this.#tracks
      ? { kind: "graph", quantity: this.#tracks.quantity, against: "", window: null }
      : undefined;
  }

  show(): void {
    const { lab } = this.#context;
    this.#tracks = JSON.parse(lab.data.page());
    const { summary = "", ball = 0, balls = [], columns = [], reversed = [] } = this.#tracks ?? {};
    setText(this.#summary, summary);
    setText(this.#result, this.#fit?.scene === lab.editor.text() ? this.#fit.text : "");
    this.#result.className = this.#fit?.isRefused ? "problem" : "verdict";
    this.#columns.show(columns, reversed);
    const choices = balls.map((name, index): [string, string] => [String(index), name]);
    setOptions(this.#ball, choices, String(ball));
    this.#ballField.hidden = balls.length < 2;
    this.#actions.hidden = this.#columns.element.hidden = this.#tracks === null;
  }
}
