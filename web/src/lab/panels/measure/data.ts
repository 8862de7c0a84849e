import { create, setText } from "../../../dom";
import type { LabContext } from "../../context";
import { tableInput } from "../../table-input";
import { button, labelled, row, select, setOptions } from "../../widgets";
import { say } from "../../words";
import type { Subject, Tool } from "./tool";

interface Tracks {
  summary: string;
  /** The index of the first track's ball among `balls`. */
  ball: number;
  balls: string[];
  quantity: "x" | "y";
}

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
  #tracks: Tracks | null = null;
  /** The last fit in words, and the scene that it left. */
  #fit: { text: string; scene: string } | undefined;

  constructor(context: LabContext) {
    this.#context = context;
    const { lab } = context;
    const take = (table?: string): void => {
      lab.setTracks(table);
      this.#fit = undefined;
    };
    const fit = (): void => {
      this.#fit = { text: lab.fitRestitution(), scene: lab.text() };
    };
    const assign = (index: string): void => {
      lab.assignTracks(Number(index));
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
    this.#actions = create("div", { class: "stack" }, this.#ballField, buttons, this.#result);
    this.above = create("div", { class: "stack" }, this.#summary, this.#actions);
    this.below = tableInput(context, "data.paste", "data.show", take);
  }

  get subject(): Subject | undefined {
    return this.#tracks ? { kind: "graph", quantity: this.#tracks.quantity, against: "" } : undefined;
  }

  show(): void {
    const { lab } = this.#context;
    this.#tracks = JSON.parse(lab.tracks());
    const { summary = "", ball = 0, balls = [] } = this.#tracks ?? {};
    setText(this.#summary, summary);
    setText(this.#result, this.#fit?.scene === lab.text() ? this.#fit.text : "");
    const choices = balls.map((name, index): [string, string] => [String(index), name]);
    setOptions(this.#ball, choices, String(ball));
    this.#ballField.hidden = balls.length < 2;
    this.#actions.hidden = this.#tracks === null;
  }
}
