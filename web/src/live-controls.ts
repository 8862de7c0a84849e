import type { Control } from "bindings/page";
import { create, labelledSlider, setText } from "./dom";
import type { Player } from "./engine";
import { type Row, Rows } from "./rows";
import { say } from "./words";

export interface ControlOwner {
  /** Runs a change to the world, and shows the result or the failure. */
  change(action: () => void): void;
  /** Runs a change that takes time, such as moving a side, and so also plays the run. */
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
  readonly #rows = new Rows<Control>(
    this.element,
    (control, index) => (control.range ? this.#slider(control, index) : this.#switch(control, index)),
    ({ label }) => label,
  );

  constructor(player: Player, owner: ControlOwner) {
    [this.#player, this.#owner] = [player, owner];
    this.element.ariaLabel = say("page.controls");
  }

  show(isWanted: boolean): void {
    const controls = listControls(this.#player);
    this.#rows.show(controls);
    this.element.hidden = !isWanted || controls.length === 0;
  }

  #switch({ label }: Control, index: number): Row<Control> {
    const [box, state] = [create("input", { type: "checkbox" }), create("span", { class: "muted" })];
    box.addEventListener("change", () => {
      const value = Number(box.checked);
      this.#owner.change(() => this.#player.turn(index, value));
    });
    const update = ({ value, text }: Control): void => {
      box.checked = value === 1;
      setText(state, text);
    };
    return [create("label", {}, box, label, state), update];
  }

  #slider({ label, is_side }: Control, index: number): Row<Control> {
    const [player, owner] = [this.#player, this.#owner];
    // A side takes time to get where it is sent, and the thumb must not spring back meanwhile.
    let isSteering = false;
    const { element, input, setReading } = labelledSlider(label, (value) => {
      isSteering = is_side;
      owner[is_side ? "drive" : "change"](() => player.turn(index, value));
    });
    const letGo = (): void => {
      if (isSteering) freeSide(player, owner);
      isSteering = false;
    };
    for (const type of ["pointerup", "pointercancel", "blur"]) input.addEventListener(type, letGo);
    input.addEventListener("keydown", ({ key }) => ["Escape", "Enter"].includes(key) && letGo());
    const update = ({ value, text, range }: Control): void => {
      const [min = 0, max = 1, step = 1] = range?.map((number) => Number(number.toPrecision(12))) ?? [];
      isSteering &&= player.holdsSide();
      if (!isSteering) Object.assign(input, { min, max, step, value });
      setReading(text);
    };
    return [element, update];
  }
}
