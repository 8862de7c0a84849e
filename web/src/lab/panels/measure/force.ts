import type { LabContext } from "../../context";
import { button, Entry, fields, hint, stack } from "../../widgets";
import { say } from "../../words";
import type { Tool } from "./tool";

/** Force against time in the latest impact, for a contact time that the reader chooses. */
export function forceTool(context: LabContext): Tool {
  /** The contact time in milliseconds, as last typed without a mistake. */
  let time = "10";
  let refused: { typed: string; cause: string } | undefined;
  const entry = new Entry(say("force.contact_time"), { submit });
  entry.input.inputMode = "decimal";
  const show = (): void => entry.show(refused?.typed ?? time, refused?.cause);
  const next = button("predict.start", () => context.run.nextImpact(() => {}), "beside-field");

  function submit(typed: string): void {
    const cause = context.change(() => {
      context.lab.charts.checkContactTime(typed);
      time = typed;
    });
    refused = cause === undefined ? undefined : { typed, cause };
    show();
  }
  return {
    below: stack(fields(entry.element, next), hint("force.note")),
    subject: () => ({ kind: "force", time }),
    show,
  };
}
