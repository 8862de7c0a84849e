import { create } from "../../../dom";
import type { LabContext, Panel } from "../../context";
import type { Opener } from "../../opener";
import type { Store } from "../../storage/store";
import { StudentView } from "./student";
import { TeacherView } from "./teacher";

/** The scene's lesson, for a student or for its author. */
export class LessonPanel implements Panel {
  readonly element = create("div", { class: "lesson" });
  readonly #context: LabContext;
  readonly #student: StudentView;
  readonly #teacher: TeacherView;

  constructor(context: LabContext, store: Store, opener: Opener) {
    this.#context = context;
    const teach = (isTeaching: boolean): void => {
      context.change(() => {
        context.lab.editor.handInFields();
        context.lab.teacher.teach(isTeaching);
      });
      [...this.element.querySelectorAll<HTMLElement>("input, [tabindex], button")]
        .find((each) => each.offsetParent)
        ?.focus();
    };
    this.#student = new StudentView(context, opener, () => teach(true));
    this.#teacher = new TeacherView(context, store, () => teach(false));
  }

  show(): void {
    // The teacher's fields hold hidden values, so they must leave the page, not only be hidden.
    const view = this.#context.status.isStudent ? this.#student : this.#teacher;
    if (this.element.firstChild !== view.element) this.element.replaceChildren(view.element);
    view.show();
  }
}
