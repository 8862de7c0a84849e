import type { Control, Setting } from "bindings/page";
import { create, setText } from "./dom";
import type { Player } from "./engine";
import { type Row, Rows } from "./rows";
import { speaker } from "./words";

export interface ControlOwner {
  /** Runs a change to the world, and shows the result or the failure. */
  change(action: () => void): void;
  /** Runs a change that takes time, such as moving a side, and so also plays the run. */
  drive(action: () => void): void;
}

export interface ControlGroup {
  element: HTMLElement;
  /** Updates the group. It is hidden unless it `isWanted` and has any controls. */
  show(isWanted: boolean): void;
}

export function listControls(player: Player): Control[] {
  return JSON.parse(player.controls());
}

/** Lets go of a side, unless it is one that a replay holds. */
export function freeSide(player: Player, owner: ControlOwner): void {
  if (player.holdsSide() && !player.isReplaying()) owner.change(() => player.freeSide());
}

/** The sliders that a scene names, which change how it starts. `change` runs such a change, and shows the result. */
export function sceneSliders(
  player: Player,
  change: (action: () => void, index: number) => void,
): ControlGroup {
  const createRow = ({ index, label, range }: Setting): Row<Setting> =>
    range
      ? slider(label, (value) => change(() => player.slide(index, value), index))
      : [create("p", { class: "problem" }, label), () => {}];
  return group(player, "sliders", "sliders", () => JSON.parse(player.sliders()), createRow);
}

/** The sliders and switches that act on a world while it runs. */
export function liveControls(player: Player, owner: ControlOwner): ControlGroup {
  function createRow({ label, range, is_side }: Control, index: number): Row<Control> {
    if (is_side) return sideSlider(label, index);
    const turn = (value: number): void => owner.change(() => player.turn(index, value));
    return range ? slider(label, turn) : toggle(label, turn);
  }

  /** Creates a side's slider. Its thumb stays where the user put it while the side is still moving there. */
  function sideSlider(label: string, index: number): Row<Control> {
    let isSteering = false;
    const steer = (value: number): void => {
      isSteering = true;
      owner.drive(() => player.turn(index, value));
    };
    const letGo = (): void => {
      if (isSteering) freeSide(player, owner);
      isSteering = false;
    };
    const [element, update] = slider(label, steer, () => (isSteering &&= player.holdsSide()));
    for (const type of ["pointerup", "pointercancel", "focusout"]) element.addEventListener(type, letGo);
    element.addEventListener("keydown", ({ key }) => ["Escape", "Enter"].includes(key) && letGo());
    return [element, update];
  }
  return group(player, "live", "controls", () => listControls(player), createRow);
}

function group<Item extends Control | Setting>(
  player: Player,
  className: string,
  part: "sliders" | "controls",
  list: () => Item[],
  createRow: (item: Item, index: number) => Row<Item>,
): ControlGroup {
  const say = speaker(player.language());
  const element = create("div", { class: className, part, role: "group", "aria-label": say(`page.${part}`) });
  const rows = new Rows(element, createRow, ({ label, range }) => [label, range === null]);
  const show = (isWanted: boolean): void => {
    rows.show(list());
    element.hidden = !isWanted || !element.hasChildNodes();
  };
  return { element, show };
}

/** A slider with its label and its value in words. Its thumb stays where the reader put it while it `isHeld`. */
function slider(
  label: string,
  onInput: (value: number) => void,
  isHeld = () => false,
): Row<Control | Setting> {
  const [input, reading] = [create("input", { type: "range", "aria-label": label }), create("span")];
  input.addEventListener("input", () => onInput(input.valueAsNumber));
  const update = ({ value, text, range }: Control | Setting): void => {
    const [min, max, step] = range?.map((number) => Number(number.toPrecision(12))) ?? [];
    if (!isHeld()) Object.assign(input, { min, max, step, value });
    input.ariaValueText = text;
    setText(reading, text);
  };
  return [create("label", { class: "slider" }, create("span", {}, label), reading, input), update];
}

function toggle(label: string, onChange: (value: number) => void): Row<Control> {
  const [box, state] = [create("input", { type: "checkbox" }), create("span", { class: "muted" })];
  box.addEventListener("change", () => onChange(Number(box.checked)));
  const update = ({ value, text }: Control): void => {
    box.checked = value === 1;
    setText(state, text);
  };
  return [create("label", {}, box, label, state), update];
}
