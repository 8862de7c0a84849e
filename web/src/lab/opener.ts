import { causeOf } from "../words";
import type { LabContext } from "./context";
import { linkMark } from "./parts";
import type { Entry, View } from "./storage/entry";
import { say } from "./words";

interface Owner {
  /** Stores the present work at once. Returns whether the browser has kept it. */
  saveNow(): boolean;
  useView(view: View): void;
  /** Called when a scene with a lesson has been opened. */
  onLesson(): void;
}

export type Opener = ReturnType<typeof sceneOpener>;

/** Opens scenes from the gallery, links, files or storage. The present work is stored before it is replaced. */
export function sceneOpener(context: LabContext, { saveNow, useView, onLesson }: Owner) {
  const [{ work, editor }, { store, logbook, notice }] = [context.lab, context];
  const refuse = (error: unknown): void => notice.warn(say("work.kept", { cause: causeOf(error) }));
  const openCard = (name: string): boolean => open(() => work.openCard(name), false);
  const openLink = (address: string): boolean =>
    open(() => work.openLink(address, store.isStudentsPage), true);
  addEventListener("hashchange", openAddress, { signal: context.signal });

  /** Restores the work that the browser has stored, and then opens any link in the address. */
  function resume(): void {
    const [{ first }, given] = [store, editor.text()];
    if (first) context.attempt(() => work.restore(JSON.stringify(first.saved)));
    context.change(() => useView(first?.view ?? {}));
    if (context.status.isStudent) onLesson();
    if (editor.text() !== given) notice.inform(say("work.restored"));
    saveNow();
    openAddress();
  }

  /** Opens any link in the address and then removes it from there, since a reload would otherwise undo later changes. */
  function openAddress(): void {
    if (!location.hash.startsWith(linkMark())) return;
    openLink(location.hash);
    if (saveNow()) history.replaceState(history.state, "", location.pathname + location.search);
  }

  /** Opens a scene file, or a file of saved work. */
  async function openFile(file: File): Promise<void> {
    try {
      work.checkFileSize(file.size);
      const text = await file.text();
      open(() => work.openFile(text, context.status.isConfined), false);
    } catch (error) {
      refuse(error);
    }
  }

  /**
   * Runs `action`, which gives the lab a scene from outside, as the start of a new work. Returns whether it did.
   * The action returns the JSON of any view that came with the scene.
   */
  function open(action: () => string, isFromLink: boolean): boolean {
    context.change(() => editor.handInFields());
    const present = (): string => JSON.stringify(JSON.parse(work.save()).present);
    const [titleBefore, workBefore] = [context.status.card.title, present()];
    saveNow();
    logbook.load();
    let view: View | null = null;
    const cause = context.change(() => {
      view = JSON.parse(action());
    });
    if (cause !== undefined) {
      refuse(cause);
      return false;
    }
    logbook.save();
    context.change(() => store.beginAnother(isFromLink));
    context.change(() => view && useView(view));
    saveNow();
    if (context.status.hasLesson) onLesson();
    const { card, isConfined } = context.status;
    if (isConfined || !work.isOwn(workBefore) || workBefore === present()) {
      context.announce(say("work.opened", { title: card.title }));
    } else {
      const undo = () => context.attempt(() => editor.undo(false));
      notice.inform(say("work.replaced", { title: card.title }), [
        [say("work.back", { title: titleBefore }), undo],
      ]);
    }
    return true;
  }

  /** Opens a stored work, with its undo history. */
  function takeUp(entry: Entry): void {
    saveNow();
    const isTaken = context.attempt(() => {
      work.restore(JSON.stringify(entry.saved));
      store.takeUp(entry);
    });
    saveNow();
    if (isTaken && context.status.hasLesson) onLesson();
    if (isTaken) context.announce(say("work.opened", { title: context.status.card.title }));
  }
  return { resume, saveNow, openCard, openLink, openFile, takeUp };
}
