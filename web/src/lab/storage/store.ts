import { type Lab, linkMark } from "../parts";
import { earlierWorks } from "./earlier";
import { type Entry, isEntry, isKept, type Saved, type View, withoutHistory } from "./entry";
import { keys, read, remove, write } from "./items";
import type { Namespace } from "./namespace";

/** The most stored works that were only viewed or tried. Works for which `isKept` is true have no limit. */
const MOST_TRIED = 20;

/**
 * A person's pieces of work, in all tabs.
 *
 * Each work is one item in `localStorage`, and a new tab opens the one that changed last. A tab sees another's writes
 * only after a delay, so it never overwrites another's work: it continues in a copy, and removes the original if that
 * is unchanged. A tab also keeps its work in `sessionStorage`, for reloads.
 */
export class Store {
  readonly namespace: Namespace;
  /** The stored work that this tab opens with, if any. */
  readonly first: Entry | undefined;
  /** Whether the page is a lesson for students, and so opens nothing else. */
  readonly isStudentsPage: boolean;
  /** Whether this tab came to the lab by a link. */
  readonly cameByLink: boolean;
  readonly #lab: Lab;
  /** Works of earlier releases for which the storage had no room in today's format. */
  readonly #unmoved: Entry[] = [];
  #entry: Omit<Entry, "saved" | "view"> = { id: newId(), changed: 0, isEdited: false, isOwn: false };
  /** The scene's text when the work was opened, or last stored. */
  #text: string | undefined;
  /** The work, its fields and its number of versions when last stored. A change in these means an edit. */
  #document: string | undefined;
  /** The number of versions in the undo history at the last save. */
  #earlierCount = 0;

  constructor(namespace: Namespace, lab: Lab) {
    [this.namespace, this.#lab] = [namespace, lab];
    this.isStudentsPage = JSON.parse(lab.work.status()).isHandout;
    this.#moveEarlierWorks();
    const ofEarlierTab = earlierWorks("sessionStorage", namespace.id, lab).map((work) => work.read());
    const own = [read<Entry>("sessionStorage", namespace.pageKey("tab")), ...ofEarlierTab].filter(isEntry);
    this.cameByLink =
      read("sessionStorage", namespace.pageKey("link")) ?? location.hash.startsWith(linkMark());
    write("sessionStorage", namespace.pageKey("link"), this.cameByLink);
    // A link that was only looked at does not take the place of one's own work.
    const others = this.entries().filter((entry) => entry.isEdited || !entry.isFromLink);
    this.first = [...own, ...others].find(
      ({ start, saved }) =>
        start === namespace.start && (!this.isStudentsPage || saved.present.text === lab.editor.text()),
    );
    if (this.first) this.takeUp(this.first);
  }

  /** All stored works, from the latest change to the earliest. */
  entries(): Entry[] {
    return [...this.#stored(), ...this.#unmoved].sort((a, b) => b.changed - a.changed);
  }

  /** Leaves the present work as it is stored. The next save starts a new entry. */
  beginAnother(isFromLink: boolean): void {
    this.#entry = { id: newId(), changed: this.#now(), isEdited: false, isOwn: false, isFromLink };
    this.#document = this.#text = undefined;
  }

  /** Makes later saves continue a stored entry, as a copy with a new id. */
  takeUp({ changed, isEdited, isOwn, isFromLink, name, saved }: Entry): void {
    this.#entry = { id: newId(), changed, isEdited, isOwn, isFromLink, name };
    [this.#document, this.#text] = [undefined, saved.present.text];
  }

  get presentId(): string {
    return this.#entry.id;
  }

  /** Whether `entry` is the one in this tab, or a copy that has not changed since. */
  isPresent({ changed, saved, isHandedOut }: Entry): boolean {
    return changed === this.#entry.changed && saved.present.text === this.#text && !isHandedOut;
  }

  /** Stores the present work with its `view`. Returns false if the browser refuses. */
  save(view: View): boolean {
    const saved: Saved = JSON.parse(this.#lab.work.save());
    const stored = read<Entry>("localStorage", this.#key(this.#entry));
    const others = stored ? [] : this.#stored();
    const originals = others.filter((other) => this.isPresent(other));
    this.#noteEdits(saved);
    // The work may have been named in another tab.
    if (stored) this.#entry.name = stored.name;
    const entry: Entry = { ...this.#entry, start: this.namespace.start, saved, view };
    write("sessionStorage", this.namespace.pageKey("tab"), entry);
    const isStored = this.put(entry) || this.put(withoutHistory(entry));
    const tried = others.filter((other) => !isKept(other) && !originals.includes(other));
    const surplus = tried
      .sort((a, b) => Number(b.isEdited) - Number(a.isEdited) || b.changed - a.changed)
      .slice(MOST_TRIED - 1);
    if (isStored) for (const other of [...originals, ...surplus]) this.remove(other);
    return isStored;
  }

  /** Stores a frozen copy of the present lesson, which later edits do not change. */
  keepHandedOut(): void {
    const saved: Saved = JSON.parse(this.#lab.work.save());
    if (this.#stored().some((other) => other.isHandedOut && other.saved.present.text === saved.present.text))
      return;
    const flags = { isEdited: false, isOwn: true, isHandedOut: true };
    this.put(withoutHistory({ id: newId(), changed: Date.now(), ...flags, saved, view: {} }));
  }

  rename(entry: Entry, name: string): void {
    this.put({ ...(read<Entry>("localStorage", this.#key(entry)) ?? entry), name });
  }

  put(entry: Entry): boolean {
    return this.write(this.#key(entry), entry);
  }

  remove(entry: Entry): void {
    remove("localStorage", this.#key(entry));
  }

  /** Writes an item to `localStorage`. If that is full, it drops undo histories: tried works first, then by age. */
  write(key: string, item: unknown): boolean {
    if (write("localStorage", key, item)) return true;
    const others = this.#stored().filter((other) => this.#key(other) !== key);
    others.sort((a, b) => Number(isKept(a)) - Number(isKept(b)) || a.changed - b.changed);
    for (const other of others) {
      write("localStorage", this.#key(other), withoutHistory(other));
      if (write("localStorage", key, item)) return true;
    }
    return false;
  }

  /** Updates the entry's flags and time of change. An edit counts even if it has been undone since the last save. */
  #noteEdits({ present, earlier, later, entries }: Saved): void {
    const document = JSON.stringify([present, entries, earlier.length + later.length]);
    if (document !== this.#document) {
      const isEdit = this.#document !== undefined;
      const versions = isEdit ? [present, ...earlier.slice(this.#earlierCount), ...later] : [present];
      this.#entry.isOwn ||= versions.some((version) => this.#lab.work.isOwn(JSON.stringify(version)));
      if (isEdit) [this.#entry.changed, this.#entry.isEdited] = [this.#now(), true];
    }
    [this.#document, this.#text, this.#earlierCount] = [document, present.text, earlier.length];
  }

  /** Moves this page's works of earlier releases to today's format. The works of other pages are copied, once. */
  #moveEarlierWorks(): void {
    const copiedKey = this.namespace.key("copied");
    const copied = read<string[]>("localStorage", copiedKey) ?? [];
    for (const work of earlierWorks("localStorage", this.namespace.id, this.#lab)) {
      const upgraded = copied.includes(work.key) ? undefined : work.read();
      if (!upgraded) continue;
      const entry = { ...upgraded, id: newId() };
      if (!write("localStorage", this.#key(entry), entry)) this.#unmoved.push(entry);
      else if (work.isOfThisPage) remove("localStorage", work.key);
      else {
        copied.push(work.key);
        write("localStorage", copiedKey, copied);
      }
    }
  }

  /** The time for a change, in ms. It is always later than the entry's last change. */
  #now(): number {
    return Math.max(Date.now(), this.#entry.changed + 1);
  }

  #key({ id }: Pick<Entry, "id">): string {
    return this.namespace.key(`work ${id}`);
  }

  #stored(): Entry[] {
    const own = keys("localStorage").filter((key) => key.startsWith(this.#key({ id: "" })));
    return own.map((key) => read<Entry>("localStorage", key)).filter(isEntry);
  }
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
