import { create } from "../../dom";
import { copy } from "../clipboard";
import type { LabContext } from "../context";
import { download } from "../files";
import { button, hint, labelled, localHint, row } from "../widgets";
import { say } from "../words";

/** Saves all of a person's work, with their trials and answers, as a file or a link. */
export class OwnWork {
  readonly element: HTMLElement;
  readonly #link = create("input", { type: "text", readonly: "" });
  readonly #linkField = create(
    "div",
    { hidden: "" },
    labelled(say("work.link"), this.#link),
    localHint("work.link.local"),
  );

  constructor(context: LabContext, student: () => string = () => "") {
    const { lab, player } = context;
    const view = (): string => JSON.stringify(context.sharedView);
    const saveFile = (): void => {
      const name = `${context.status.card.title} ${student() || say("work.file_name")}`;
      download(name, "toml", lab.workFile(player, view()));
    };
    const makeLink = (): void => {
      this.#link.value = new URL(lab.workLink(player, view()), location.href).href;
      this.#linkField.hidden = false;
    };
    const buttons = row(
      button("work.save_file", () => context.attempt(saveFile)),
      button("work.copy_link", () => context.attempt(makeLink) && copy(context, this.#link)),
    );
    this.element = create("div", { class: "stack" }, hint("work.may_be_erased"), buttons, this.#linkField);
  }

  /** Call this when the link is out of date, or is another person's. */
  forgetLink(): void {
    [this.#link.value, this.#linkField.hidden] = ["", true];
  }
}
