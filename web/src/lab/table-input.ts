import { create, setText } from "../dom";
import type { LabContext } from "./context";
import { button, fileButton, labelled, newId, row, stack } from "./widgets";
import { type Key, say } from "./words";

/** Creates an input for a pasted or opened table. If `take` throws, the error is shown and the pasted text stays. */
export function tableInput(
  context: LabContext,
  label: Key,
  action: Key,
  take: (table: string) => void,
): HTMLElement {
  const problem = create("p", { class: "refusal", role: "alert", id: newId() });
  const area = create("textarea", { rows: "4", wrap: "off", spellcheck: "false", class: "code" });
  area.setAttribute("aria-describedby", problem.id);
  const report = (attempt: () => void): boolean => {
    const cause = context.change(attempt);
    setText(problem, cause ?? "");
    return cause === undefined;
  };
  const open = async (file: File): Promise<void> => {
    if (!report(() => context.lab.work.checkTableSize(file.size))) return;
    const bytes = new Uint8Array(await file.arrayBuffer());
    report(() => take(context.lab.work.decodeTable(bytes)));
  };
  const buttons = row(
    button(action, () => report(() => take(area.value)), "primary"),
    ...fileButton("data.open", open),
  );
  return stack(labelled(say(label), area), buttons, problem);
}
