import type { InstrumentText } from "bindings/page";
import { create, setText } from "../../../dom";
import type { LabContext } from "../../context";
import { checkbox, Entry, fields, fold, hint, section } from "../../widgets";
import { type Key, say } from "../../words";

/** Lays a ruler, a protractor or a counter on the view. Their points have fields, for the keyboard. */
export class Instruments {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #updates: ((instrument: InstrumentText) => void)[];

  constructor(context: LabContext) {
    this.#context = context;
    const ticks = create("div", { class: "ticks" });
    this.element = section("tool.all", ticks);
    this.#updates = this.#list.map(({ name }, index) => {
      const lay = (isWanted: boolean): void =>
        void context.change(() => context.lab.instruments.lay(index, isWanted));
      const [tick, box] = checkbox(say(`tool.${name}` as Key), lay);
      const [summary, grid] = [create("summary"), fields()];
      const details = fold(summary, hint("tool.hint"), grid);
      const entries: Entry[] = [];
      ticks.append(tick);
      this.element.append(details);
      return ({ reading, fields: values }) => {
        [box.checked, details.hidden] = [reading !== "", reading === ""];
        setText(summary, reading);
        for (const [field, [label, value]] of values.entries()) {
          const submit = (typed: string): void =>
            void context.attempt(() => context.lab.instruments.set(index, field, typed));
          entries[field] ??= new Entry(label, { submit });
          if (!entries[field].element.parentNode) grid.append(entries[field].element);
          entries[field].show(value);
        }
      };
    });
  }

  show(): void {
    for (const [index, instrument] of this.#list.entries()) this.#updates[index]?.(instrument);
  }

  get #list(): InstrumentText[] {
    return JSON.parse(this.#context.lab.instruments.list());
  }
}
