import type { ColumnText } from "bindings/page";
import { create } from "../../../dom";
import { type Row, Rows } from "../../../rows";
import type { Lab } from "../../parts";
import { checkbox, labelled, section, select, setOptions } from "../../widgets";
import { say } from "../../words";

const ROLES = ["time", "x", "y", "unused"] as const;

/** Shows the role and unit of each column of measured data. `change` applies a correction and shows the result. */
export function columnChoices({ data }: Lab, change: (action: () => void) => void) {
  const list = create("div", { class: "columns" });
  const rows = new Rows(list, createRow, ({ name }) => name);
  const reversals = ([0, 1] as const).map((axis) =>
    checkbox(say(`data.reversed.${axis}`), (isTicked) => change(() => data.reverse(axis, isTicked))),
  );
  const ticks = create("div", { class: "ticks" }, ...reversals.map(([tick]) => tick));

  function createRow({ name }: ColumnText, index: number): Row<ColumnText> {
    const choices = ROLES.map((role): [string, string] => [role, say(`data.role.${role}`)]);
    const roles = select(choices, (role) => change(() => data.setRole(index, role)));
    const units = select([], (unit) => change(() => data.setUnit(index, unit)));
    units.ariaLabel = say("data.unit", { name });
    const update = (column: ColumnText): void => {
      const names = column.units.map((unit): [string, string] => [unit, unit]);
      setOptions(units, names, column.unit);
      [roles.value, units.hidden] = [column.role, names.length === 0];
    };
    return [create("div", { class: "column" }, labelled(name, roles), units), update];
  }

  function show(columns: ColumnText[], reversed: boolean[]): void {
    rows.show(columns);
    for (const [axis, [, box]] of reversals.entries()) box.checked = reversed[axis] ?? false;
  }
  return { element: section("data.columns", list, ticks), show };
}
