/** The state of the controls. Links and the browser's storage hold it, so keys are only ever added. */
export interface View {
  panel?: string;
  /** The options that are ticked. */
  options?: string[];
  speed?: number;
  /** What the balls' colours show, if not what the scene says. */
  coloring?: string;
  /** Under Measure: what is shown, the graph's quantity, its span of time, and what it is set against. */
  measure?: string[];
}

/** A version of the scene's text. The crate carom-lab explains the keys, in `history.rs` and `saved.rs`. */
interface Version {
  text: string;
  lastValid?: string;
}

/** What `Lab.save` gives. */
export interface Saved {
  editor: { present: Version; earlier?: Version[]; later?: Version[]; entries?: [string, string][] };
  run?: { hand: [number, unknown][] };
  /** Measured data. */
  tracks?: unknown;
}

/** The work on one scene. Every later version must still read it, so keys are only ever added. */
export interface Work {
  id: string;
  /** When its text last changed, in milliseconds since 1970, or 0. */
  changed: number;
  /** Whether anyone has changed it since it was opened. */
  isEdited: boolean;
  isFromLink?: boolean;
  saved: Saved;
  view: View;
}

/** Format 1 had a single item, which every tab overwrote. It is read, and left as it is. */
interface Format1 extends View {
  /** The scene's text, after the few versions before it. */
  versions?: string[];
  /** Text that was being typed, and was not yet a valid scene. */
  typed?: string;
  language?: string;
}

type StorageName = "sessionStorage" | "localStorage";

/** What belongs to no one scene: the notebook of trials, and students' answers. */
type Shared = "notebook" | "attempts";

const MOST_WORKS = 20;

/**
 * The work done on one page, from one starting scene, in all tabs.
 *
 * Each work is an item of its own in `localStorage`, and a new tab takes up the one that changed last. A tab sees
 * another's writes only after a delay, so it never writes to another's item: it goes on in a copy, and removes the
 * original if that is still the same. It also has its work in `sessionStorage`, from which it reloads.
 */
export class Store {
  readonly #prefix: string;
  readonly #format1Key: string;
  readonly #sharedPrefix: string;
  /** Each shared item as this tab last read or wrote it. */
  readonly #seen = new Map<Shared, string>();
  #work: Omit<Work, "saved" | "view"> = { id: newId(), changed: 0, isEdited: false };
  /** The text when the work was taken up, or last stored. */
  #text: string | undefined;
  /** The text and fields when they were last stored, which tells an edit from a mere look. */
  #document: string | undefined;
  /** What this tab is to start with. */
  readonly first: Work | undefined;

  constructor(id: string, scene: string) {
    const hash = [...scene].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0);
    this.#prefix = `carom-lab 2 ${location.pathname}#${id} ${hash} `;
    this.#format1Key = `carom-lab 1 ${location.pathname}#${id} ${hash}`;
    this.#sharedPrefix = `carom-lab shared ${location.pathname}#${id} `;
    const own = read<Work>("sessionStorage", `${this.#prefix}tab`);
    // A link that was only looked at does not take the place of one's own work.
    const latest = (): Work | undefined => this.works().find((work) => work.isEdited || !work.isFromLink);
    this.first = (isWork(own) ? own : this.#format1("sessionStorage")) ?? latest();
    if (this.first) this.takeUp(this.first);
  }

  get language(): string | undefined {
    const of = (storage: StorageName): string | undefined =>
      read<string>(storage, `${this.#prefix}language`) ?? read<Format1>(storage, this.#format1Key)?.language;
    return of("sessionStorage") ?? of("localStorage");
  }

  set language(code: string) {
    write("sessionStorage", `${this.#prefix}language`, code);
    write("localStorage", `${this.#prefix}language`, code);
  }

  /** Hands `take` an item that all tabs share, if it is new to this one. Returns whether it was taken. */
  takeShared(name: Shared, take: (stored: string) => void): boolean {
    const stored = read<string>("localStorage", this.#sharedPrefix + name);
    if (stored === undefined || stored === this.#seen.get(name)) return false;
    this.#seen.set(name, stored);
    const isTaken = attempt(() => {
      take(stored);
      return true;
    });
    return isTaken ?? false;
  }

  /** Stores such an item. Returns false if the browser would not keep it. */
  share(name: Shared, text: string): boolean {
    const isStored = write("localStorage", this.#sharedPrefix + name, text);
    if (isStored) this.#seen.set(name, text);
    return isStored;
  }

  /** All that are stored, from the latest change to the earliest. */
  works(): Work[] {
    const works = [...this.#items(), this.#format1("localStorage")];
    return works.filter(isWork).sort((a, b) => b.changed - a.changed);
  }

  /** Leaves the present work as it is stored. What is saved next is another. */
  beginAnother(isFromLink: boolean): void {
    this.#work = { id: newId(), changed: this.#now(), isEdited: false, isFromLink };
    this.#document = this.#text = undefined;
  }

  /** What is saved next goes on with `work`. */
  takeUp({ changed, isEdited, isFromLink, saved }: Work): void {
    this.#work = { id: newId(), changed, isEdited, isFromLink };
    [this.#document, this.#text] = [undefined, saved.editor.present.text];
  }

  get presentId(): string {
    return this.#work.id;
  }

  /** Whether `work` is the one in this tab, or a copy that has not changed since. */
  isPresent(work: Work): boolean {
    return work.changed === this.#work.changed && work.saved.editor.present.text === this.#text;
  }

  /** Returns false if the browser would not keep it. */
  save(saved: Saved, view: View): boolean {
    const document = JSON.stringify([saved.editor.present, saved.editor.entries, saved.tracks]);
    const isNew = attempt(() => localStorage.getItem(this.#key(this.#work))) === null;
    const others = isNew ? this.#items() : [];
    const originals = others.filter((other) => this.isPresent(other));
    if (document !== (this.#document ?? document))
      this.#work = { ...this.#work, changed: this.#now(), isEdited: true };
    [this.#document, this.#text] = [document, saved.editor.present.text];
    const work: Work = { ...this.#work, saved, view };
    write("sessionStorage", `${this.#prefix}tab`, work);
    const isStored = write("localStorage", this.#key(work), work) || this.#writeWithoutHistories(work);
    const dropped = [...originals, ...surplus(others.filter((other) => !originals.includes(other)))];
    for (const other of isStored ? dropped : []) localStorage.removeItem(this.#key(other));
    return isStored;
  }

  /** No two changes in a tab have the same time. */
  #now(): number {
    return Math.max(Date.now(), this.#work.changed + 1);
  }

  #key({ id }: Pick<Work, "id">): string {
    return `${this.#prefix}work ${id}`;
  }

  #items(): Work[] {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const own = keys.filter((key) => key.startsWith(this.#key({ id: "" })));
    return own.map((key) => read<Work>("localStorage", key)).filter(isWork);
  }

  /** When the storage is full, the other scenes give up their earlier versions. */
  #writeWithoutHistories(work: Work): boolean {
    for (const other of this.#items()) write("localStorage", this.#key(other), withoutHistory(other));
    return [work, withoutHistory(work)].some((each) => write("localStorage", this.#key(work), each));
  }

  #format1(storage: StorageName): Work | undefined {
    const { versions, typed, panel, options } = read<Format1>(storage, this.#format1Key) ?? {};
    const earlier = (Array.isArray(versions) ? versions : []).map((text): Version => ({ text }));
    const last = earlier.at(-1);
    if (!last) return undefined;
    const present = typed === undefined ? (earlier.pop() as Version) : { text: typed, lastValid: last.text };
    return {
      id: newId(),
      changed: 0,
      isEdited: true,
      saved: { editor: { present, earlier } },
      view: { panel, options },
    };
  }
}

/** Those for which there is no place beside one more. Scenes that were only looked at go first, then the oldest. */
function surplus(works: Work[]): Work[] {
  return works
    .sort((a, b) => Number(b.isEdited) - Number(a.isEdited) || b.changed - a.changed)
    .slice(MOST_WORKS - 1);
}

function withoutHistory(work: Work): Work {
  return { ...work, saved: { ...work.saved, editor: { ...work.saved.editor, earlier: [], later: [] } } };
}

function isWork(item: Work | undefined): item is Work {
  return typeof item?.saved?.editor?.present?.text === "string";
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** A sandboxed frame has no storage, and any storage may be full. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function read<Item>(storage: StorageName, key: string): Item | undefined {
  return attempt(() => JSON.parse(window[storage].getItem(key) ?? "null")) ?? undefined;
}

function write(storage: StorageName, key: string, item: unknown): boolean {
  const written = attempt(() => {
    window[storage].setItem(key, JSON.stringify(item));
    return true;
  });
  return written ?? false;
}
