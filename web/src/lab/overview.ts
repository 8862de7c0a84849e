import type { Outcome } from "bindings/page";
import { create, setText } from "../dom";
import { sceneSliders } from "../live-controls";
import { Readout } from "../readout";
import type { LabContext } from "./context";
import { hint } from "./widgets";
import { say } from "./words";

/** A result that takes long to find is looked for once nothing has changed for this many milliseconds. */
const RESULT_DELAY = 150;

/** Creates the panel beside the view, with the scene's sliders, its results, and the readout. */
export function overview(context: LabContext) {
  const { player, recorder, editor, prediction } = context.lab;
  const outcomes = (): Outcome[] => (context.status.isWaiting ? [] : JSON.parse(recorder.results()));
  const warnings = create("p", { class: "muted" });
  const sliders = sceneSliders(player, (action) => context.attempt(action));
  sliders.element.addEventListener("change", () => {
    editor.endGesture();
    if (!results.element.hidden)
      context.announce(
        outcomes()
          .map(({ label, text }) => `${label}: ${text}`)
          .join("; "),
      );
  });
  const [results, readout] = [new Readout("results"), new Readout()];
  const summary = create("summary", {}, say("view.more_numbers"));
  const more = create("details", { class: "more" }, summary, readout.element);
  const note = hint("view.two_dimensions");
  const element = create("div", { class: "figures" }, warnings, sliders.element, results.element, more, note);
  let hadResults: boolean | undefined;
  /** The timer of the next slice of the search for pending results. */
  let timer: number | undefined;
  /** The revision of the results that were last looked for. */
  let searched: number | undefined;

  /** Searches on soon. The first slice for a new run waits, so that it does not slow a slider that is being dragged. */
  function searchSoon(revision: number): void {
    if (revision === searched && timer !== undefined) return;
    clearTimeout(timer);
    timer = setTimeout(searchFurther, revision === searched ? 0 : RESULT_DELAY);
    searched = revision;
  }

  function searchFurther(): void {
    timer = undefined;
    if (context.signal.aborted) return;
    recorder.searchFurther();
    if (outcomes().some((outcome) => outcome.is_pending)) searchSoon(recorder.revision());
    else context.change();
  }

  /** Updates the panel. Results and numbers are hidden during a prediction, since they would reveal the answer. */
  function show(isPredicting: boolean): void {
    const [{ status }, list] = [context, outcomes()];
    if (list.some((outcome) => outcome.is_pending)) searchSoon(recorder.revision());
    setText(warnings, status.hasOverlap ? say("work.overlap") : "");
    sliders.show(!status.isWaiting);
    note.hidden = !status.isInKelvin;
    const hasResults = list.length > 0;
    results.show(list.map(({ label, text }) => [label, text]));
    results.element.hidden = !hasResults || isPredicting || prediction.isAsking();
    readout.show(JSON.parse(player.readout()));
    more.hidden = prediction.isShown() || status.isWaiting;
    // A scene's own results are the numbers that matter, so the rest is then folded away.
    if (hasResults !== hadResults) more.open = summary.hidden = !hasResults;
    hadResults = hasResults;
    element.classList.toggle("asking", hasResults || !sliders.element.hidden);
  }
  return { element, show };
}
