import { create } from "../../../dom";
import type { LabContext } from "../../context";
import { button, Entry, hint } from "../../widgets";
import { say } from "../../words";
import type { Subject, Tool } from "./tool";

/** Force against time in the latest impact, for a contact time that the reader chooses. */
export class ForceTool implements Tool {
  readonly below: HTMLElement;
  readonly #time: Entry;
  /** In milliseconds, as last typed without a mistake. */
  #accepted = "10";
  #refused: { typed: string; cause: string } | undefined;

  constructor(context: LabContext) {
    const submit = (typed: string): void => {
      const cause = context.change(() => {
        context.lab.checkContactTime(context.player, typed);
        this.#accepted = typed;
      });
      this.#refused = cause === undefined ? undefined : { typed, cause };
      this.show();
    };
    this.#time = new Entry(say("force.contact_time"), { submit });
    this.#time.input.inputMode = "decimal";
    const next = button("predict.start", () => context.nextImpact(() => {}), "beside-field");
    const fields = create("div", { class: "fields" }, this.#time.element, next);
    this.below = create("div", { class: "stack" }, fields, hint("force.note"));
  }

  get subject(): Subject {
    return { kind: "force", time: this.#accepted };
  }

  show(): void {
    this.#time.show(this.#refused?.typed ?? this.#accepted, this.#refused?.cause);
  }
}
