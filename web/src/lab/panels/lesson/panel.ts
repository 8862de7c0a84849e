import { create, setChild } from "../../../dom";
import type { LabContext, Panel } from "../../context";
import type { Opener } from "../../opener";
import { studentView } from "./student";
import { teacherView } from "./teacher";

/** The scene's lesson, for a student or for its author. */
export function lessonPanel(context: LabContext, opener: Opener): Panel {
  const element = create("div", { class: "lesson" });
  const student = studentView(context, opener, () => teach(true));
  const teacher = teacherView(context, () => teach(false));

  function teach(isTeaching: boolean): void {
    context.change(() => {
      context.lab.editor.handInFields();
      context.lab.teacher.teach(isTeaching);
    });
    const controls = [...element.querySelectorAll<HTMLElement>("input, [tabindex], button")];
    controls.find((each) => each.offsetParent)?.focus();
  }

  function show(): void {
    // The teacher's fields hold hidden values, so they must leave the page, not only be hidden.
    const view = context.status.isStudent ? student : teacher;
    setChild(element, view.element);
    view.show();
  }
  return { element, show };
}
