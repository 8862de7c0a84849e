/** What outlasts a reload. Every later version must still read it, so keys are only ever added. */
export interface Kept {
  /** The scene's text, after the few versions before it. */
  versions?: string[];
  /** Text that is being typed, and is not yet a valid scene. */
  typed?: string;
  panel?: string;
  language?: string;
  /** The options that are ticked. */
  options?: string[];
}

/** A tab has its own copy, so that two do not overwrite each other. A new one takes up the latest. */
const STORAGES = ["sessionStorage", "localStorage"] as const;

/** The work done on one page, from one starting scene. */
export class Store {
  kept: Kept = {};
  readonly #key: string;

  constructor(id: string, scene: string) {
    const hash = [...scene].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0);
    this.#key = `carom-lab 1 ${location.pathname}#${id} ${hash}`;
    try {
      this.kept =
        JSON.parse(sessionStorage.getItem(this.#key) ?? localStorage.getItem(this.#key) ?? "{}") ?? {};
    } catch {
      // A sandboxed frame has no storage. The first save tells of that.
    }
  }

  /** Returns false if the browser would not keep it. */
  save(changes: Kept): boolean {
    const text = JSON.stringify(Object.assign(this.kept, changes));
    try {
      for (const storage of STORAGES) window[storage].setItem(this.#key, text);
      return true;
    } catch {
      return false;
    }
  }
}
