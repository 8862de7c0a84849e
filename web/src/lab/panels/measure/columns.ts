import { create } from "../../../dom";
import type { LabContext } from "../../context";
import { checkbox, labelled, section, select, setOptions } from "../../widgets";
import { say } from "../../words";

const ROLES = ["time", "x", "y", "unused"] as const;
const AXES = [0, 1] as const;

/** The crate carom-lab makes these. Its `tracks/columns.rs` explains each key. */
export interface Column {
  name: string;
  role: string;
  unit: string;
  units: string[];
}

/** Shows what each column of measured data was taken for, and lets that be changed. */
export class ColumnChoices {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #change: (action: () => void) => void;
  readonly #list = create("div", { class: "columns" });
  readonly #reversals: HTMLInputElement[] = [];
  #updates: ((column: Column) => void)[] = [];
  /** The names of the columns that are in place. */
  #layout = "";

  /** `change` runs a change to the data, and shows the result or the refusal. */
  constructor(context: LabContext, change: (action: () => void) => void) {
    [this.#context, this.#change] = [context, change];
    const ticks = create("div", { class: "ticks" });
    for (const axis of AXES) {
      const reverse = (isTicked: boolean): void => change(() => context.lab.reverseAxis(axis, isTicked));
      const [element, box] = checkbox(say(`data.reversed.${axis}`), reverse);
      ticks.append(element);
      this.#reversals.push(box);
    }
    this.element = section("data.columns", this.#list, ticks);
  }

  show(columns: Column[], reversed: boolean[]): void {
    const layout = JSON.stringify(columns.map(({ name }) => name));
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#list.replaceChildren();
      this.#updates = columns.map(({ name }, index) => this.#add(name, index));
    }
    for (const [index, column] of columns.entries()) this.#updates[index]?.(column);
    for (const [axis, box] of this.#reversals.entries()) box.checked = reversed[axis] ?? false;
  }

  #add(name: string, index: number): (column: Column) => void {
    const { lab } = this.#context;
    const roles = select(
      ROLES.map((role) => [role, say(`data.role.${role}`)]),
      (role) => this.#change(() => lab.setColumnRole(index, role)),
    );
    const units = select([], (unit) => this.#change(() => lab.setColumnUnit(index, unit)));
    units.ariaLabel = say("data.unit", { name });
    this.#list.append(create("div", { class: "column" }, labelled(name, roles), units));
    return (column) => {
      roles.value = column.role;
      setOptions(
        units,
        column.units.map((unit) => [unit, unit]),
        column.unit,
      );
      units.hidden = column.units.length === 0;
    };
  }
}
