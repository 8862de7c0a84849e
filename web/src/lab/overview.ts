import type { Outcome } from "bindings/page";
import { create, setText } from "../dom";
import { Readout } from "../readout";
import { Sliders } from "../sliders";
import type { LabContext } from "./context";
import { say } from "./words";

/** A result that takes long to find waits until nothing has changed for this many milliseconds. */
const RESULT_DELAY = 300;

/** What stands beside the view: the scene's sliders, its results, and the readout. */
export class Overview {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #sliders: Sliders;
  readonly #results = new Readout("results");
  readonly #readout = new Readout();
  readonly #warnings = create("p", { class: "muted" });
  readonly #summary = create("summary", {}, say("view.more_numbers"));
  readonly #more = create("details", { class: "more" }, this.#summary, this.#readout.element);
  #hasResults: boolean | undefined;
  /** The timer that will finish the pending results, and the revision of those results. */
  #wait: { timer: number; revision: number } | undefined;

  constructor(context: LabContext) {
    this.#context = context;
    this.#sliders = new Sliders(context.lab.player, (action) => context.attempt(action));
    this.#sliders.element.addEventListener("change", () => {
      context.lab.editor.endGesture();
      if (this.#results.element.hidden) return;
      context.announce(this.#list.map(({ label, text }) => `${label}: ${text}`).join("; "));
    });
    const parts = [this.#warnings, this.#sliders.element, this.#results.element, this.#more];
    this.element = create("div", { class: "figures" }, ...parts);
  }

  /** Results would give an answer away while someone `isPredicting`, and so would any number beside a prediction. */
  show(isPredicting: boolean): void {
    const { lab, status } = this.#context;
    const results = this.#list;
    if (results.some((result) => result.is_pending)) this.#finishSoon();
    setText(this.#warnings, status.hasOverlap ? say("work.overlap") : "");
    this.#sliders.show(!status.isWaiting);
    this.#results.show(results.map(({ label, text }) => [label, text]));
    this.#results.element.hidden = results.length === 0 || isPredicting || lab.prediction.isAsking();
    this.#readout.show(JSON.parse(lab.player.readout()));
    this.#more.hidden = lab.prediction.isShown() || status.isWaiting;
    // A scene's own results are the numbers that matter, so the rest is then folded away.
    const hasResults = results.length > 0;
    if (hasResults !== this.#hasResults) [this.#more.open, this.#summary.hidden] = [!hasResults, !hasResults];
    this.#hasResults = hasResults;
    this.element.classList.toggle("asking", hasResults || !this.#sliders.element.hidden);
  }

  #finishSoon(): void {
    const [context, revision] = [this.#context, this.#context.lab.recorder.revision()];
    if (revision === this.#wait?.revision) return;
    clearTimeout(this.#wait?.timer);
    this.#wait = {
      timer: setTimeout(() => context.change(() => context.lab.recorder.finishResults()), RESULT_DELAY),
      revision,
    };
  }

  get #list(): Outcome[] {
    const { lab, status } = this.#context;
    return status.isWaiting ? [] : JSON.parse(lab.recorder.results());
  }
}
