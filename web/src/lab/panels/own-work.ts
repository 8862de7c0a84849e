import type { LabContext } from "../context";
import { download } from "../files";
import { linkField } from "../link-field";
import { button, hint, row, stack } from "../widgets";
import { say } from "../words";

/** Saves all of a person's work, with their trials and answers, as a file or a link. */
export function ownWork(context: LabContext, student: () => string = () => "") {
  const [{ work }, link] = [context.lab, linkField(context, "work.link", "work.link.local")];
  const view = (): string => JSON.stringify(context.sharedView);
  const name = (): string => `${context.status.card.title} ${student() || say("work.file_name")}`;
  const buttons = row(
    button("work.save_file", () => context.attempt(() => download(name(), "toml", work.file(view())))),
    button("work.copy_link", () => link.makeAndCopy(() => work.link(view(), true))),
  );
  return { element: stack(hint("work.may_be_erased"), buttons, link.element), forgetLink: link.clear };
}
