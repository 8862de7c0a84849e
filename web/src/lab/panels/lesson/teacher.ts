import type { TeacherPage } from "bindings/page";
import { create, setText } from "../../../dom";
import type { LabContext, Panel } from "../../context";
import { form } from "../../form";
import { button, hint, row, segments, stack } from "../../widgets";
import { handOut } from "./hand-out";
import { classMarks } from "./marks";

const STAGES = ["teach.write", "teach.hand_out", "teach.mark"] as const;

/** Creates the teacher's view, for writing a lesson, handing it out and marking it. */
export function teacherView(context: LabContext, tryAsStudent: () => void): Panel {
  let chosen = 0;
  const choosers = segments("lesson.teach", STAGES, (index) => context.change(() => (chosen = index)));
  const mistake = create("p", { class: "problem", role: "status" });
  const [fields, copies, marks] = [form(context), handOut(context), classMarks(context)];
  const write = stack(row(button("teach.try", tryAsStudent)), hint("teach.hint"), fields.element);
  const stages = [write, copies.element, marks.element];

  function show(): void {
    const page: TeacherPage = JSON.parse(context.lab.teacher.page());
    setText(mistake, page.mistake ?? "");
    choosers.show(chosen);
    for (const [index, stage] of stages.entries()) stage.hidden = index !== chosen;
    if (!copies.element.hidden) copies.show(page);
    fields.show(page.form);
    marks.show();
  }
  return { element: stack(choosers.element, mistake, ...stages), show };
}
