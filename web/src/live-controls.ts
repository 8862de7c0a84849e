import { create, setText } from "./dom";
import type { Player } from "./engine";
import { say } from "./words";

/** The crate carom-draw makes these. Its `controls.rs` explains each key. */
export interface Control {
  label: string;
  value: number;
  text: string;
  is_side: boolean;
  range: [least: number, most: number, step: number] | null;
}

export interface ControlOwner {
  /** Runs a change to the world, and shows the result or the failure. */
  change(action: () => void): void;
  /** The same for one that takes time, and so needs the world to go on. */
  drive(action: () => void): void;
}

export function listControls(player: Player): Control[] {
  return JSON.parse(player.controls());
}

/** Lets go of a side, unless it is one that a replay holds. */
export function freeSide(player: Player, owner: ControlOwner): void {
  if (player.holdsSide() && !player.isReplaying()) owner.change(() => player.freeSide());
}

/** The sliders and switches that act on a world while it runs. */
export class LiveControls {
  readonly element = create("div", { class: "live", part: "controls", role: "group" });
  readonly #player: Player;
  readonly #owner: ControlOwner;
  #updates: ((control: Control) => void)[] = [];
  /** The labels of the controls that are in place. */
  #layout: string | undefined;

  constructor(player: Player, owner: ControlOwner) {
    [this.#player, this.#owner] = [player, owner];
    this.element.ariaLabel = say("page.controls");
  }

  show(isWanted = true): void {
    const controls = listControls(this.#player);
    const layout = controls.map(({ label }) => label).join();
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.element.replaceChildren();
      this.#updates = controls.map((control, index) =>
        control.range ? this.#addSlider(control, index) : this.#addSwitch(control, index),
      );
    }
    this.element.hidden = !isWanted || controls.length === 0;
    for (const [index, control] of controls.entries()) this.#updates[index]?.(control);
  }

  #addSwitch({ label }: Control, index: number): (control: Control) => void {
    const box = create("input", { type: "checkbox" });
    box.addEventListener("change", () => {
      const value = Number(box.checked);
      this.#owner.change(() => this.#player.turn(index, value));
    });
    const state = create("span", { class: "muted" });
    this.element.append(create("label", {}, box, label, state));
    return ({ value, text }) => {
      box.checked = value === 1;
      setText(state, text);
    };
  }

  #addSlider({ label, is_side }: Control, index: number): (control: Control) => void {
    const [player, owner] = [this.#player, this.#owner];
    const [slider, reading] = [create("input", { type: "range", "aria-label": label }), create("span")];
    // A side takes time to get where it is sent, and the thumb must not spring back meanwhile.
    let isSteering = false;
    slider.addEventListener("input", () => {
      const value = slider.valueAsNumber;
      isSteering = is_side;
      owner[is_side ? "drive" : "change"](() => player.turn(index, value));
    });
    const letGo = (): void => {
      if (isSteering) freeSide(player, owner);
      isSteering = false;
    };
    for (const type of ["pointerup", "pointercancel", "blur"]) slider.addEventListener(type, letGo);
    slider.addEventListener("keydown", ({ key }) => ["Escape", "Enter"].includes(key) && letGo());
    this.element.append(create("label", { class: "slider" }, create("span", {}, label), reading, slider));
    return ({ value, text, range }) => {
      const [min = 0, max = 1, step = 1] = range?.map((number) => Number(number.toPrecision(12))) ?? [];
      isSteering &&= player.holdsSide();
      if (!isSteering) Object.assign(slider, { min, max, step, value });
      slider.ariaValueText = text;
      setText(reading, text);
    };
  }
}
