import { create, setText } from "../../dom";
import type { LabContext } from "../context";
import { say } from "../words";
import type { View } from "./entry";
import { isInForeignFrame } from "./items";
import type { Store } from "./store";

/** Work is stored this many milliseconds after the last change, and when the page is hidden or left. */
const SAVE_DELAY = 400;

/** Stores the work as it changes. */
export class Autosave {
  /** Warns for as long as there is work that the browser will not keep. */
  readonly warning = create("p", { class: "problem", role: "status" });
  /** Advises saving, once there is work that the browser may seem to keep and then lose. */
  readonly advice = create("p", { class: "muted" });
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

  /** Returns whether the browser has kept the work. */
  save(): boolean {
    clearTimeout(this.#timer);
    const { canUndo, isStudent } = this.#context.status;
    const [isStored, hasWork] = [this.#store.save(this.#view()), canUndo && !isStudent];
    setText(this.warning, hasWork && !isStored ? say("work.not_stored") : "");
    setText(this.advice, hasWork && isStored && isInForeignFrame() ? say("work.in_frame") : "");
    return isStored;
  }
}
