import type { Setting } from "bindings/page";
import { create, labelledSlider } from "./dom";
import type { Player } from "./engine";
import { type Row, Rows } from "./rows";
import { say } from "./words";

/** The sliders that a scene names, which change how it starts. */
export class Sliders {
  readonly element = create("div", { class: "sliders", part: "sliders", role: "group" });
  readonly #player: Player;
  readonly #rows: Rows<Setting>;

  /** `change` runs a change to the scene, and shows the result or the failure. */
  constructor(player: Player, change: (action: () => void) => void) {
    this.#player = player;
    this.element.ariaLabel = say("page.sliders");
    const createRow = ({ index, label, range }: Setting): Row<Setting> => {
      if (!range) return [create("p", { class: "problem" }, label), () => {}];
      const [min, max, step] = range;
      const { element, input, setReading } = labelledSlider(label, (value) =>
        change(() => player.slide(index, value)),
      );
      Object.assign(input, { min, max, step });
      const update = ({ value, text }: Setting): void => {
        input.value = String(value);
        setReading(text);
      };
      return [element, update];
    };
    this.#rows = new Rows(this.element, createRow, ({ label, range }) => [label, range]);
  }

  show(isWanted: boolean): void {
    const settings: Setting[] = JSON.parse(this.#player.sliders());
    this.#rows.show(settings);
    this.element.hidden = !isWanted || settings.length === 0;
  }
}
