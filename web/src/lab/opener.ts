import { causeOf } from "../words";
import type { Autosave } from "./autosave";
import type { LabContext } from "./context";
import type { Notice } from "./notice";
import { Lab } from "./player";
import type { Store, View, Work } from "./store";
import { say } from "./words";

interface Parts {
  store: Store;
  autosave: Autosave;
  notice: Notice;
  useView(view: View): void;
  /** Called when a scene with a lesson has been opened. */
  onLesson(): void;
}

/** Puts another scene in place of the present one, which is stored first. */
export class Opener {
  readonly #context: LabContext;
  readonly #parts: Parts;

  constructor(context: LabContext, parts: Parts) {
    [this.#context, this.#parts] = [context, parts];
    addEventListener("hashchange", () => this.#openAddress(), { signal: context.signal });
  }

  /** Takes up the work that the browser has kept, and then any link in the address. */
  resume(): void {
    const [context, { store, autosave, useView }] = [this.#context, this.#parts];
    const [work, given] = [store.first, context.lab.text()];
    if (work) context.attempt(() => context.lab.restore(JSON.stringify(work.saved)));
    context.change(() => useView(work?.view ?? {}));
    if (context.lab.text() !== given) context.notify(say("work.restored"));
    autosave.save();
    this.#openAddress();
  }

  /** Runs `action`, which gives the lab a scene from outside, as the start of a new work. Returns whether it did. */
  open(action: () => void, isFromLink = false): boolean {
    const [context, { lab }, { store, autosave, notice }] = [this.#context, this.#context, this.#parts];
    context.change(() => lab.handInFields());
    const [before, text] = [context.status.card.title, lab.text()];
    autosave.save();
    const cause = context.change(action);
    if (cause !== undefined) {
      this.refuse(cause);
      return false;
    }
    context.change(() => store.beginAnother(isFromLink));
    autosave.save();
    if (context.status.hasLesson) this.#parts.onLesson();
    const { title } = context.status.card;
    if (lab.isFromGallery(text) || text === lab.text()) {
      context.announce(say("work.opened", { title }));
    } else {
      const undo = (): void => void context.attempt(() => lab.undo(false));
      notice.inform(say("work.replaced", { title }), [[say("work.back", { title: before }), undo]]);
    }
    return true;
  }

  openLink(address: string): boolean {
    let view: View | null = null;
    const isOpened = this.open(() => {
      view = JSON.parse(this.#context.lab.openLink(address));
    }, true);
    this.#context.change(() => view && this.#parts.useView(view));
    return isOpened;
  }

  /** Goes on with a stored work, and its history. */
  takeUp(work: Work): void {
    const [context, { store, autosave }] = [this.#context, this.#parts];
    autosave.save();
    const isTaken = context.attempt(() => {
      context.lab.restore(JSON.stringify(work.saved));
      store.takeUp(work);
    });
    autosave.save();
    if (isTaken && context.status.hasLesson) this.#parts.onLesson();
    if (isTaken) context.announce(say("work.opened", { title: context.status.card.title }));
  }

  /** Tells why a scene from outside was not opened. */
  refuse(error: unknown): void {
    this.#parts.notice.warn(say("work.kept", { cause: causeOf(error) }));
  }

  /** The link then leaves the address, or a reload would undo later changes. */
  #openAddress(): void {
    if (!location.hash.startsWith(Lab.linkMark())) return;
    this.openLink(location.hash);
    if (this.#parts.autosave.save())
      history.replaceState(history.state, "", location.pathname + location.search);
  }
}
