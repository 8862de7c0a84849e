import type { Lab } from "../parts";
import { earlierAnswers, earlierNotebookKeys } from "./earlier";
import { attempt, keys, read } from "./items";
import type { Store } from "./store";

/** Each student's answers to each lesson are an item, which every page finds. */
const ANSWERS = "carom-lab 3 answers ";

/** Stores the notebook of trials and the students' answers. All tabs add to them, so they are merged, not replaced. */
export class Logbook {
  readonly #lab: Lab;
  readonly #store: Store;
  readonly #notebookKey: string;
  /** Each item as this tab last read or wrote it. */
  readonly #seen = new Map<string, string>();

  constructor(lab: Lab, store: Store) {
    [this.#lab, this.#store, this.#notebookKey] = [lab, store, store.place.key("notebook")];
    this.#seen.set(this.#notebookKey, lab.notebook.save());
    this.load();
    for (const answers of earlierAnswers()) attempt(() => lab.student.merge(answers));
    if (read("localStorage", this.#notebookKey) !== undefined) return;
    for (const key of earlierNotebookKeys(store.place.id))
      attempt(() => lab.notebook.merge(read("localStorage", key) ?? ""));
    this.save();
  }

  /** Takes in what other tabs have stored. Returns whether anything was new. */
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
