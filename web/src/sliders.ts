import { create, setText } from "./dom";
import type { Player } from "./engine";
import { say } from "./words";

/** The crate carom-draw makes these. Its `sliders.rs` explains each key. */
interface Setting {
  index: number;
  label: string;
  value: number;
  text: string;
  range: [least: number, most: number, step: number] | null;
}

/** The sliders that a scene names, which change how it starts. */
export class Sliders {
  readonly element = create("div", { class: "sliders", part: "sliders", role: "group" });
  readonly #player: Player;
  readonly #change: (action: () => void) => void;
  #updates: ((setting: Setting) => void)[] = [];
  /** The labels and ranges of the sliders that are in place. */
  #layout: string | undefined;

  /** `change` runs a change to the scene, and shows the result or the failure. */
  constructor(player: Player, change: (action: () => void) => void) {
    [this.#player, this.#change] = [player, change];
    this.element.ariaLabel = say("page.sliders");
  }

  show(isWanted = true): void {
    const settings: Setting[] = JSON.parse(this.#player.sliders());
    const layout = settings.map(({ label, range }) => [label, range]).join();
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.element.replaceChildren();
      this.#updates = settings.map((setting) => this.#add(setting));
    }
    this.element.hidden = !isWanted || settings.length === 0;
    for (const setting of settings) this.#updates[setting.index]?.(setting);
  }

  #add({ index, label, range }: Setting): (setting: Setting) => void {
    if (!range) {
      this.element.append(create("p", { class: "problem" }, label));
      return () => {};
    }
    const [min, max, step] = range;
    const [slider, reading] = [create("input", { type: "range", "aria-label": label }), create("span")];
    Object.assign(slider, { min, max, step });
    slider.addEventListener("input", () => {
      const value = slider.valueAsNumber;
      this.#change(() => this.#player.slide(index, value));
    });
    this.element.append(create("label", { class: "slider" }, create("span", {}, label), reading, slider));
    return ({ value, text }) => {
      Object.assign(slider, { value, ariaValueText: text });
      setText(reading, text);
    };
  }
}
