import type { LabContext } from "../context";
import { download } from "../files";
import { LinkField } from "../link-field";
import { button, hint, row, stack } from "../widgets";
import { say } from "../words";

/** Saves all of a person's work, with their trials and answers, as a file or a link. */
export class OwnWork {
  readonly element: HTMLElement;
  readonly link = new LinkField("work.link", "work.link.local");

  constructor(context: LabContext, student: () => string = () => "") {
    const { work } = context.lab;
    const view = (): string => JSON.stringify(context.sharedView);
    const saveFile = (): void =>
      download(
        `${context.status.card.title} ${student() || say("work.file_name")}`,
        "toml",
        work.file(view()),
      );
    const buttons = row(
      button("work.save_file", () => context.attempt(saveFile)),
      button("work.copy_link", () => this.link.makeAndCopy(context, () => work.link(view(), true))),
    );
    this.element = stack(hint("work.may_be_erased"), buttons, this.link.element);
  }
}
