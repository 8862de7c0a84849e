import { causeOf } from "../words";
import type { LabContext } from "./context";
import { linkMark } from "./parts";
import type { Autosave } from "./storage/autosave";
import type { Entry, View } from "./storage/entry";
import type { Logbook } from "./storage/logbook";
import type { Store } from "./storage/store";
import { say } from "./words";

interface Parts {
  store: Store;
  logbook: Logbook;
  autosave: Autosave;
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
    const [work, given] = [store.first, context.lab.editor.text()];
    if (work) context.attempt(() => context.lab.work.restore(JSON.stringify(work.saved)));
    context.change(() => useView(work?.view ?? {}));
    if (context.status.isStudent) this.#parts.onLesson();
    if (context.lab.editor.text() !== given) context.notice.inform(say("work.restored"));
    autosave.save();
    this.#openAddress();
  }

  /** Stores the present work now, so that the list of recent scenes has it. */
  saveNow(): void {
    this.#parts.autosave.save();
  }

  openCard(name: string): boolean {
    return this.#open(() => this.#context.lab.work.openCard(name), false);
  }

  openLink(address: string): boolean {
    return this.#open(() => this.#context.lab.work.openLink(address, this.#parts.store.isStudentsPage), true);
  }

  /** Opens a scene file, or a file of saved work. */
  async openFile(file: File): Promise<void> {
    const { lab } = this.#context;
    try {
      lab.work.checkFileSize(file.size);
      const text = await file.text();
      this.#open(() => lab.work.openFile(text, this.#context.status.isConfined), false);
    } catch (error) {
      this.#refuse(error);
    }
  }

  /**
   * Runs `action`, which gives the lab a scene from outside, as the start of a new work. Returns whether it did.
   * The action returns the JSON of any view that came with the scene.
   */
  #open(action: () => string, isFromLink: boolean): boolean {
    const [context, { lab, notice }] = [this.#context, this.#context];
    const { store, logbook, autosave, useView } = this.#parts;
    context.change(() => lab.editor.handInFields());
    const work = (): string => JSON.stringify(JSON.parse(lab.work.save()).present);
    const [before, workBefore] = [context.status.card.title, work()];
    autosave.save();
    logbook.load();
    let view: View | null = null;
    const cause = context.change(() => {
      view = JSON.parse(action());
    });
    if (cause !== undefined) {
      this.#refuse(cause);
      return false;
    }
    logbook.save();
    context.change(() => store.beginAnother(isFromLink));
    context.change(() => view && useView(view));
    autosave.save();
    if (context.status.hasLesson) this.#parts.onLesson();
    const { card, isConfined } = context.status;
    if (isConfined || !lab.work.isOwn(workBefore) || workBefore === work()) {
      context.announce(say("work.opened", { title: card.title }));
    } else {
      const undo = (): void => void context.attempt(() => lab.editor.undo(false));
      notice.inform(say("work.replaced", { title: card.title }), [
        [say("work.back", { title: before }), undo],
      ]);
    }
    return true;
  }

  /** Goes on with a stored work, and its history. */
  takeUp(work: Entry): void {
    const [context, { store, autosave }] = [this.#context, this.#parts];
    autosave.save();
    const isTaken = context.attempt(() => {
      context.lab.work.restore(JSON.stringify(work.saved));
      store.takeUp(work);
    });
    autosave.save();
    if (isTaken && context.status.hasLesson) this.#parts.onLesson();
    if (isTaken) context.announce(say("work.opened", { title: context.status.card.title }));
  }

  /** Tells why a scene from outside was not opened. */
  #refuse(error: unknown): void {
    this.#context.notice.warn(say("work.kept", { cause: causeOf(error) }));
  }

  /** Opens any link in the address and then removes it from there, since a reload would otherwise undo later changes. */
  #openAddress(): void {
    if (!location.hash.startsWith(linkMark())) return;
    this.openLink(location.hash);
    if (this.#parts.autosave.save())
      history.replaceState(history.state, "", location.pathname + location.search);
  }
}
