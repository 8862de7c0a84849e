import type { Lab } from "../parts";
import { earlierAnswers, earlierNotebookKeys } from "./earlier";
import { attempt, keys, read } from "./items";
import type { Store } from "./store";

/** The prefix of the keys for answers. Each student has one item for each lesson, which every page can find. */
const ANSWERS = "carom-lab 3 answers ";

/** Stores the notebook of trials and the students' answers. All tabs add to them, so they are merged, not replaced. */
export class Logbook {
  readonly #lab: Lab;
  readonly #store: Store;
  readonly #notebookKey: string;
  /** The text of each stored item, as this tab last read or wrote it. */
  readonly #seen = new Map<string, string>();

  constructor(lab: Lab, store: Store) {
    [this.#lab, this.#store, this.#notebookKey] = [lab, store, store.namespace.key("notebook")];
    this.#seen.set(this.#notebookKey, lab.notebook.save());
    this.load();
    for (const answers of earlierAnswers()) attempt(() => lab.student.merge(answers));
    if (read("localStorage", this.#notebookKey) !== undefined) return;
    for (const key of earlierNotebookKeys(store.namespace.id))
      attempt(() => lab.notebook.merge(read("localStorage", key) ?? ""));
    this.save();
  }

  /** Loads what other tabs have stored. Returns whether anything was new. */
  load(): boolean {
    let isNew = false;
    for (const key of keys("localStorage")) {
      const stored =
        key === this.#notebookKey || key.startsWith(ANSWERS) ? read<string>("localStorage", key) : undefined;
      if (stored === undefined || stored === this.#seen.get(key)) continue;
      this.#seen.set(key, stored);
      attempt(() =>
        key === this.#notebookKey ? this.#lab.notebook.restore(stored) : this.#lab.student.merge(stored),
      );
      isNew = true;
    }
    return isNew;
  }

  /** Stores what has changed since `load`. Returns false if the browser would not keep it. */
  save(): boolean {
    const [student, answers] = this.#lab.student.save();
    const hasAnswers = answers === undefined || this.#write(ANSWERS + student, answers);
    return this.#write(this.#notebookKey, this.#lab.notebook.save()) && hasAnswers;
  }

  #write(key: string, text: string): boolean {
    if (text !== this.#seen.get(key) && !this.#store.write(key, text)) return false;
    this.#seen.set(key, text);
    return true;
  }
}
