import type { TeacherPage } from "bindings/page";
import { create, enable, setText } from "../../../dom";
import { deferred, workForSlice } from "../../../play-loop";
import type { LabContext } from "../../context";
import { download, ownScript } from "../../files";
import { linkField } from "../../link-field";
import { button, hint, stack } from "../../widgets";
import { say } from "../../words";

/** Creates the hand-out page, which checks the lesson on a simulated class and then makes the students' copy. */
export function handOut(context: LabContext) {
  const { teacher, editor } = context.lab;
  const [summary, advice] = [create("p", { class: "review", role: "status" }), stack()];
  const link = linkField(context, "teach.handout.link", "teach.handout.local");
  const buttons = [
    button("teach.handout.page", () => context.attempt(savePage), "primary"),
    button("teach.handout.copy", () => link.makeAndCopy(makeLink)),
  ];
  const saveOwn = button("teach.handout.own", () =>
    download(context.status.card.title, "toml", editor.text()),
  );
  const reviewMore = deferred(context.signal, () =>
    context.change(() => workForSlice(() => teacher.reviewNext())),
  );
  /** The scene's text that the link was made for. */
  let linked: string | undefined;

  function savePage(): void {
    download(context.status.card.title, "html", teacher.handoutPage(ownScript()));
    context.store.keepHandedOut();
  }

  function makeLink(): string {
    const fragment = teacher.handoutLink();
    linked = editor.text();
    context.store.keepHandedOut();
    return fragment;
  }

  /** Shows the result of the review, or continues it. A lesson with a mistake cannot be reviewed. */
  function show({ mistake, verdict }: TeacherPage): void {
    const { fault = null, warnings = [] } = verdict ?? {};
    const isRunning = verdict === null && mistake === null;
    const state = isRunning ? "review.running" : warnings.length > 0 ? "review.weak" : "review.sound";
    setText(summary, mistake === null ? (fault ?? say(state)) : "");
    summary.classList.toggle("problem", fault !== null);
    summary.ariaBusy = String(isRunning);
    const shown = fault === null ? warnings : [];
    if (advice.textContent !== shown.join(""))
      advice.replaceChildren(...shown.map((warning) => create("p", { class: "advice" }, warning)));
    for (const each of buttons) enable(each, verdict !== null && fault === null);
    if (linked !== editor.text()) link.clear();
    if (isRunning) reviewMore();
  }
  return {
    element: stack(summary, advice, ...buttons, link.element, saveOwn, hint("teach.handout.note")),
    show,
  };
}
