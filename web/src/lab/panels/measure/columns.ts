import type { ColumnText } from "bindings/page";
import { create } from "../../../dom";
import { type Row, Rows } from "../../../rows";
import type { LabContext } from "../../context";
import { checkbox, labelled, section, select, setOptions } from "../../widgets";
import { say } from "../../words";

const ROLES = ["time", "x", "y", "unused"] as const;
const AXES = [0, 1] as const;

/** Shows what each column of measured data was taken for, and lets that be changed. */
export class ColumnChoices {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #change: (action: () => void) => void;
  readonly #list = create("div", { class: "columns" });
  readonly #reversals: HTMLInputElement[] = [];
  readonly #rows = new Rows<ColumnText>(
    this.#list,
    ({ name }) => name,
    (column, index) => this.#createRow(column, index),
  );

  /** `change` runs a change to the data, and shows the result or the refusal. */
  constructor(context: LabContext, change: (action: () => void) => void) {
    [this.#context, this.#change] = [context, change];
    const ticks = create("div", { class: "ticks" });
    for (const axis of AXES) {
      const reverse = (isTicked: boolean): void => change(() => context.lab.data.reverse(axis, isTicked));
      const [element, box] = checkbox(say(`data.reversed.${axis}`), reverse);
      ticks.append(element);
      this.#reversals.push(box);
    }
    this.element = section("data.columns", this.#list, ticks);
  }

  show(columns: ColumnText[], reversed: boolean[]): void {
    this.#rows.show(columns);
    for (const [axis, box] of this.#reversals.entries()) box.checked = reversed[axis] ?? false;
  }

  #createRow({ name }: ColumnText, index: number): Row<ColumnText> {
    const { lab } = this.#context;
    const roles = select(
      ROLES.map((role) => [role, say(`data.role.${role}`)]),
      (role) => this.#change(() => lab.data.setRole(index, role)),
    );
    const units = select([], (unit) => this.#change(() => lab.data.setUnit(index, unit)));
    units.ariaLabel = say("data.unit", { name });
    const update = (column: ColumnText): void => {
      roles.value = column.role;
      setOptions(
        units,
        column.units.map((unit) => [unit, unit]),
        column.unit,
      );
      units.hidden = column.units.length === 0;
    };
    return [create("div", { class: "column" }, labelled(name, roles), units), update];
  }
}
