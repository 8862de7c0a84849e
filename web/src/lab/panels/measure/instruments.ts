import type { InstrumentText } from "bindings/page";
import { create, setText } from "../../../dom";
import { Rows } from "../../../rows";
import type { LabContext, Panel } from "../../context";
import { checkbox, Entry, fields, fold, hint, section } from "../../widgets";
import { type Key, say } from "../../words";

/** Creates the checkboxes that put instruments on the view. Their points also have fields, for keyboard users. */
export function instrumentList(context: LabContext): Panel {
  const { instruments } = context.lab;
  const list = (): InstrumentText[] => JSON.parse(instruments.list());
  const ticks = create("div", { class: "ticks" });
  const element = section("tool.all", ticks);
  const updates = list().map(({ name }, index) => {
    const lay = (isWanted: boolean) => context.change(() => instruments.lay(index, isWanted));
    const [tick, box] = checkbox(say(`tool.${name}` as Key), lay);
    const [summary, grid] = [create("summary"), fields()];
    const details = fold(summary, hint("tool.hint"), grid);
    const rows = new Rows<[label: string, value: string]>(grid, ([label], field) => {
      const submit = (typed: string) => context.attempt(() => instruments.set(index, field, typed));
      const entry = new Entry(label, { submit });
      return [entry.element, ([, value]) => entry.show(value)];
    });
    ticks.append(tick);
    element.append(details);
    return (text: InstrumentText): void => {
      [box.checked, details.hidden] = [text.reading !== "", text.reading === ""];
      setText(summary, text.reading);
      rows.show(text.fields);
    };
  });

  function show(): void {
    for (const [index, text] of list().entries()) updates[index]?.(text);
  }
  return { element, show };
}
