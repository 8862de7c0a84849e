import { create, setText } from "../dom";
import type { LabContext } from "./context";
import { Lab } from "./player";
import type { Kept, Store } from "./store";
import { say } from "./words";

/** Work is stored this many milliseconds after the last change, and when the page is left. */
const SAVE_DELAY = 400;

/** The state of the controls, beside the scene. */
export type Setting = Pick<Kept, "typed" | "panel" | "options">;

/** Keeps the work over a reload, and opens a link in the page's address. */
export class Autosave {
  /** It has text for as long as there is work that the browser will not keep. */
  readonly warning = create("p", { class: "problem", role: "status" });
  readonly #context: LabContext;
  readonly #store: Store;
  readonly #setting: () => Setting;
  #timer: number | undefined;
  #isStored = true;

  constructor(context: LabContext, store: Store, setting: () => Setting) {
    [this.#context, this.#store, this.#setting] = [context, store, setting];
    const { signal } = context;
    addEventListener("pagehide", () => this.save(), { signal });
    addEventListener("hashchange", () => this.openAddress(), { signal });
  }

  /** Takes up the scene that was kept, and returns the setting. One that cannot start stays as typed text. */
  resume(tellsSo: boolean): Setting {
    const [context, { versions = [], ...setting }] = [this.#context, this.#store.kept];
    const given = context.lab.text();
    if (!context.attempt(() => context.lab.resume(versions)))
      return { ...setting, panel: "text", typed: versions.at(-1) };
    if (tellsSo && context.lab.text() !== given) context.notify(say("work.restored"));
    return setting;
  }

  /** The link then leaves the address, or a reload would undo later changes. */
  openAddress(): void {
    if (!location.hash.startsWith(Lab.linkMark())) return;
    this.#context.open(() => this.#context.lab.openLink(location.hash));
    this.save();
    if (this.#isStored) history.replaceState(history.state, "", location.pathname + location.search);
  }

  saveSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), SAVE_DELAY);
  }

  save(): void {
    clearTimeout(this.#timer);
    const versions: string[] = JSON.parse(this.#context.lab.versions());
    this.#isStored = this.#store.save({ versions, ...this.#setting() });
    const isAtRisk = !this.#isStored && this.#context.status.canUndo;
    setText(this.warning, isAtRisk ? say("work.not_stored") : "");
  }
}
