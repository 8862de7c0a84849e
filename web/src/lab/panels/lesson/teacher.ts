import type { TeacherPage } from "bindings/page";
import { create, setText } from "../../../dom";
import type { LabContext } from "../../context";
import { Form } from "../../form";
import type { Store } from "../../storage/store";
import { button, hint, row, segments, stack } from "../../widgets";
import { HandOut } from "./hand-out";
import { Marks } from "./marks";

const STAGES = ["write", "hand_out", "mark"] as const;

/** Writes a lesson, hands it out, and marks it. */
export class TeacherView {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #mistake = create("p", { class: "problem", role: "status" });
  readonly #form: Form;
  readonly #marks: Marks;
  readonly #choosers: HTMLButtonElement[];
  readonly #stages: HTMLElement[];
  readonly #handOut: HandOut;
  #stage = 0;

  constructor(context: LabContext, store: Store, tryAsStudent: () => void) {
    this.#context = context;
    [this.#form, this.#marks] = [new Form(context), new Marks(context, store)];
    this.#handOut = new HandOut(context, store);
    this.#choosers = STAGES.map((stage, index) =>
      button(`teach.${stage}`, () => context.change(() => (this.#stage = index))),
    );
    const write = stack(row(button("teach.try", tryAsStudent)), hint("teach.hint"), this.#form.element);
    this.#stages = [write, this.#handOut.element, this.#marks.element];
    this.element = stack(segments("lesson.teach", this.#choosers), this.#mistake, ...this.#stages);
  }

  show(): void {
    const page: TeacherPage = JSON.parse(this.#context.lab.teacher.page());
    setText(this.#mistake, page.mistake ?? "");
    for (const [index, chooser] of this.#choosers.entries())
      chooser.ariaPressed = String(index === this.#stage);
    for (const [index, stage] of this.#stages.entries()) stage.hidden = index !== this.#stage;
    if (!this.#handOut.element.hidden) this.#handOut.show(page);
    this.#form.show(page.form);
    this.#marks.show();
  }
}
