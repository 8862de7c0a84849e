import { Parts } from "bindings/carom-lab";
import { catalogue } from "./words";

export { linkMark, sceneWithoutFormat, storageName } from "bindings/carom-lab";

/** A handle for each part of a lab. The parts themselves are in the crate carom-lab, in its module `lab`. */
export type Lab = Readonly<Omit<Parts, "free" | symbol>>;

export function openLab(scene: string): Lab {
  const parts = new Parts(scene, ...catalogue());
  const { player, work, editor, view, prediction, recorder } = parts;
  const { charts, instruments, data, notebook, student, teacher } = parts;
  parts.free();
  return {
    player,
    work,
    editor,
    view,
    prediction,
    recorder,
    charts,
    instruments,
    data,
    notebook,
    student,
    teacher,
  };
}

export function freeLab(lab: Lab): void {
  for (const handle of Object.values(lab)) handle.free();
}
