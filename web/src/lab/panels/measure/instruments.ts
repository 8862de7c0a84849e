import { create, setText } from "../../../dom";
import type { LabContext } from "../../context";
import { checkbox, Entry, hint, section } from "../../widgets";
import { say } from "../../words";

/** The crate carom-lab makes these. Its `instruments.rs` explains each key. */
interface Instrument {
  name: "ruler" | "protractor" | "region";
  reading: string;
  fields: [label: string, value: string][];
}

/** Lays a ruler, a protractor or a counter on the view. Their points have fields, for the keyboard. */
export class Instruments {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #updates: ((instrument: Instrument) => void)[];

  constructor(context: LabContext) {
    this.#context = context;
    const ticks = create("div", { class: "ticks" });
    this.element = section("tool.all", ticks);
    this.#updates = this.#list.map(({ name }, index) => {
      const lay = (isWanted: boolean): void =>
        void context.change(() => context.lab.layInstrument(index, isWanted));
      const [tick, box] = checkbox(say(`tool.${name}`), lay);
      const [summary, grid] = [create("summary"), create("div", { class: "fields" })];
      const fold = create("details", { class: "fold" }, summary, hint("tool.hint"), grid);
      const entries: Entry[] = [];
      ticks.append(tick);
      this.element.append(fold);
      return ({ reading, fields }) => {
        [box.checked, fold.hidden] = [reading !== "", reading === ""];
        setText(summary, reading);
        for (const [field, [label, value]] of fields.entries()) {
          const submit = (typed: string): void =>
            void context.attempt(() => context.lab.setInstrument(index, field, typed));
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

  get #list(): Instrument[] {
    return JSON.parse(this.#context.lab.instruments(this.#context.player));
  }
}
