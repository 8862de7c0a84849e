import { create, enable, setText } from "../../../dom";
import { copy } from "../../clipboard";
import type { LabContext } from "../../context";
import { download, ownScript } from "../../files";
import type { Store } from "../../storage/store";
import { button, hint, labelled, localHint } from "../../widgets";
import { say } from "../../words";

/** The longest that the review keeps the page waiting, in milliseconds, unless one student takes longer. */
const WORK_SLICE = 40;

interface Review {
  isOver: boolean;
  fault: string | null;
  warnings: string[];
}

/** Tries the lesson on a made-up class, and then makes the students' copy. */
export class HandOut {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #verdict = create("p", { class: "review", role: "status" });
  readonly #warnings = create("div", { class: "stack" });
  readonly #buttons: HTMLButtonElement[];
  readonly #link = create("input", { type: "text", readonly: "" });
  readonly #linkField = create(
    "div",
    {},
    labelled(say("teach.handout.link"), this.#link),
    localHint("teach.handout.local"),
  );
  /** The scene that the link was made for. */
  #linked: string | undefined;
  #timer: number | undefined;

  constructor(context: LabContext, store: Store) {
    this.#context = context;
    const { lab } = context;
    const savePage = (): void => {
      download(context.status.card.title, "html", lab.handoutPage(ownScript()));
      store.keepHandedOut();
    };
    const makeLink = (): void => {
      this.#link.value = new URL(lab.handoutLink(), location.href).href;
      this.#linked = lab.text();
      store.keepHandedOut();
    };
    this.#buttons = [
      button("teach.handout.page", () => context.attempt(savePage), "primary"),
      button("teach.handout.copy", () => context.attempt(makeLink) && copy(context, this.#link)),
    ];
    this.element = create(
      "div",
      { class: "stack" },
      this.#verdict,
      this.#warnings,
      ...this.#buttons,
      this.#linkField,
      button("teach.handout.own", () => download(context.status.card.title, "toml", lab.text())),
      hint("teach.handout.note"),
    );
  }

  /** A lesson that `hasMistake` cannot be reviewed. */
  show(hasMistake: boolean): void {
    const { lab } = this.#context;
    const { isOver, fault, warnings }: Review = JSON.parse(lab.reviewPage());
    const verdict = !isOver ? "review.running" : warnings.length > 0 ? "review.weak" : "review.sound";
    setText(this.#verdict, hasMistake ? "" : (fault ?? say(verdict)));
    this.#verdict.classList.toggle("problem", fault !== null);
    this.#verdict.ariaBusy = String(!isOver && !hasMistake);
    const shown = fault === null ? warnings : [];
    if (this.#warnings.textContent !== shown.join(""))
      this.#warnings.replaceChildren(...shown.map((warning) => create("p", { class: "advice" }, warning)));
    for (const each of this.#buttons) enable(each, isOver && fault === null);
    this.#linkField.hidden = this.#linked !== lab.text();
    if (!isOver && !hasMistake) this.#timer ??= setTimeout(() => this.#work());
  }

  #work(): void {
    const [context, deadline] = [this.#context, performance.now() + WORK_SLICE];
    this.#timer = undefined;
    context.change(() => {
      while (context.lab.reviewNext() && performance.now() < deadline);
    });
  }
}
