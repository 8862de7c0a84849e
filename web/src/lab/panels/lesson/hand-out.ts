import type { TeacherPage } from "bindings/page";
import { create, enable, setText } from "../../../dom";
import { workForSlice } from "../../../play-loop";
import type { LabContext } from "../../context";
import { download, ownScript } from "../../files";
import { LinkField } from "../../link-field";
import type { Store } from "../../storage/store";
import { button, hint, stack } from "../../widgets";
import { say } from "../../words";

/** Tries the lesson on a made-up class, and then makes the students' copy. */
export class HandOut {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #verdict = create("p", { class: "review", role: "status" });
  readonly #warnings = stack();
  readonly #buttons: HTMLButtonElement[];
  readonly #link = new LinkField("teach.handout.link", "teach.handout.local");
  /** The scene that the link was made for. */
  #linked: string | undefined;
  #timer: number | undefined;

  constructor(context: LabContext, store: Store) {
    this.#context = context;
    const { lab } = context;
    const savePage = (): void => {
      download(context.status.card.title, "html", lab.teacher.handoutPage(ownScript()));
      store.keepHandedOut();
    };
    const makeLink = (): string => {
      const fragment = lab.teacher.handoutLink();
      this.#linked = lab.editor.text();
      store.keepHandedOut();
      return fragment;
    };
    this.#buttons = [
      button("teach.handout.page", () => context.attempt(savePage), "primary"),
      button("teach.handout.copy", () => this.#link.makeAndCopy(context, makeLink)),
    ];
    this.element = stack(
      this.#verdict,
      this.#warnings,
      ...this.#buttons,
      this.#link.element,
      button("teach.handout.own", () => download(context.status.card.title, "toml", lab.editor.text())),
      hint("teach.handout.note"),
    );
  }

  /** A lesson with a mistake cannot be reviewed. */
  show({ mistake, verdict }: TeacherPage): void {
    const [context, hasMistake, isOver] = [this.#context, mistake !== null, verdict !== null];
    const { fault = null, warnings = [] } = verdict ?? {};
    const summary = !isOver ? "review.running" : warnings.length > 0 ? "review.weak" : "review.sound";
    setText(this.#verdict, hasMistake ? "" : (fault ?? say(summary)));
    this.#verdict.classList.toggle("problem", fault !== null);
    this.#verdict.ariaBusy = String(!isOver && !hasMistake);
    const shown = fault === null ? warnings : [];
    if (this.#warnings.textContent !== shown.join(""))
      this.#warnings.replaceChildren(...shown.map((warning) => create("p", { class: "advice" }, warning)));
    for (const each of this.#buttons) enable(each, isOver && fault === null);
    if (this.#linked !== context.lab.editor.text()) this.#link.clear();
    if (!isOver && !hasMistake) this.#timer ??= setTimeout(() => this.#work());
  }

  #work(): void {
    this.#timer = undefined;
    this.#context.change(() => workForSlice(() => this.#context.lab.teacher.reviewNext()));
  }
}
