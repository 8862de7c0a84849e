import { create, setText } from "../../../dom";
import { copy } from "../../clipboard";
import type { LabContext } from "../../context";
import { download, ownScript } from "../../files";
import { Form, type Section } from "../../form";
import { button, hint, labelled, localHint, row } from "../../widgets";
import { say } from "../../words";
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
  readonly #link = create("input", { type: "text", readonly: "" });
  readonly #linkField = create(
    "div",
    {},
    labelled(say("teach.handout.link"), this.#link),
    localHint("teach.handout.local"),
  );
  /** The scene that the link was made for. */
  #linked: string | undefined;
  #stage = 0;

  constructor(context: LabContext, tryAsStudent: () => void) {
    this.#context = context;
    [this.#form, this.#marks] = [new Form(context), new Marks(context)];
    this.#choosers = STAGES.map((stage, index) =>
      button(`teach.${stage}`, () => context.change(() => (this.#stage = index))),
    );
    const write = create(
      "div",
      { class: "stack" },
      row(button("teach.try", tryAsStudent)),
      hint("teach.hint"),
      this.#form.element,
    );
    this.#stages = [write, this.#handOut(), this.#marks.element];
    const choosers = create(
      "div",
      { class: "segments", role: "group", "aria-label": say("lesson.teach") },
      ...this.#choosers,
    );
    this.element = create("div", { class: "stack" }, choosers, this.#mistake, ...this.#stages);
  }

  show(): void {
    const { lab } = this.#context;
    const { form, mistake }: { form: Section[]; mistake: string | null } = JSON.parse(lab.teacherPage());
    setText(this.#mistake, mistake ?? "");
    for (const [index, chooser] of this.#choosers.entries())
      chooser.ariaPressed = String(index === this.#stage);
    for (const [index, stage] of this.#stages.entries()) stage.hidden = index !== this.#stage;
    this.#linkField.hidden = this.#linked !== lab.text();
    this.#form.show(form);
    this.#marks.show();
  }

  #handOut(): HTMLElement {
    const [context, { lab }] = [this.#context, this.#context];
    const savePage = (): void => download(context.status.card.title, "html", lab.handoutPage(ownScript()));
    const makeLink = (): void => {
      this.#link.value = new URL(lab.handoutLink(), location.href).href;
      this.#linked = lab.text();
    };
    return create(
      "div",
      { class: "stack" },
      button("teach.handout.page", () => context.attempt(savePage), "primary"),
      button("teach.handout.copy", () => context.attempt(makeLink) && copy(context, this.#link)),
      this.#linkField,
      button("teach.handout.own", () => download(context.status.card.title, "toml", lab.text())),
      hint("teach.handout.note"),
    );
  }
}
