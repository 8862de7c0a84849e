import type { Subject } from "bindings/page";
import type { LabContext } from "../../context";
import { button, Entry, fields, hint, stack } from "../../widgets";
import { say } from "../../words";
import type { Tool } from "./tool";

/** Force against time in the latest impact, for a contact time that the reader chooses. */
export class ForceTool implements Tool {
  readonly below: HTMLElement;
  readonly #time: Entry;
  /** The contact time in milliseconds, as last typed without a mistake. */
  #accepted = "10";
  #refused: { typed: string; cause: string } | undefined;

  constructor(context: LabContext) {
    const submit = (typed: string): void => {
      const cause = context.change(() => {
        context.lab.charts.checkContactTime(typed);
        this.#accepted = typed;
      });
      this.#refused = cause === undefined ? undefined : { typed, cause };
      this.show();
    };
    this.#time = new Entry(say("force.contact_time"), { submit });
    this.#time.input.inputMode = "decimal";
    const next = button("predict.start", () => context.run.nextImpact(() => {}), "beside-field");
    this.below = stack(fields(this.#time.element, next), hint("force.note"));
  }

  get subject(): Subject {
    return { kind: "force", time: this.#accepted };
  }

  show(): void {
    this.#time.show(this.#refused?.typed ?? this.#accepted, this.#refused?.cause);
  }
}
