import { create, setText } from "../dom";
import type { LabContext } from "./context";
import type { Store, View } from "./store";
import { say } from "./words";

/** Work is stored this many milliseconds after the last change, and when the page is hidden or left. */
const SAVE_DELAY = 400;

/** Stores the work as it changes. */
export class Autosave {
  /** It has text for as long as there is work that the browser will not keep. */
  readonly warning = create("p", { class: "problem", role: "status" });
  readonly #context: LabContext;
  readonly #store: Store;
  readonly #view: () => View;
  #timer: number | undefined;

  constructor(context: LabContext, store: Store, view: () => View) {
    [this.#context, this.#store, this.#view] = [context, store, view];
    const { signal } = context;
    addEventListener("pagehide", () => this.save(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden && this.save(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  saveSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), SAVE_DELAY);
  }

  /** Returns whether the browser has kept it. */
  save(): boolean {
    clearTimeout(this.#timer);
    const { lab, player, status } = this.#context;
    const isStored = this.#store.save(JSON.parse(lab.save(player)), this.#view());
    setText(this.warning, !isStored && status.canUndo ? say("work.not_stored") : "");
    return isStored;
  }
}
