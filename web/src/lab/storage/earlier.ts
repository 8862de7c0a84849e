// Finds what earlier releases stored. Their keys held the page's path, and pages at other paths may still use them.

import type { Lab } from "../parts";
import type { Entry, View } from "./entry";
import { attempt, keys, read, type StorageName } from "./items";

/** Format 1 had a single item, which every tab overwrote. */
interface Format1 extends View {
  /** The last few versions of the scene's text, with the latest last. */
  versions?: string[];
  /** Text that was being typed, and was not yet a valid scene. */
  typed?: string;
  language?: string;
}

/** Format 2 had an item for each work. `lab.work.upgraded` reads its `saved`. */
interface Format2 {
  changed: number;
  isEdited: boolean;
  isFromLink?: boolean;
  saved: unknown;
  view: View;
}

export interface EarlierWork {
  key: string;
  /** Whether this same page stored the work. If so, no page with the earlier release needs the item any more. */
  isOfThisPage: boolean;
  read(): Omit<Entry, "id"> | undefined;
}

/** The works of the labs with this `id`. In `sessionStorage` that is the work of this tab. */
export function earlierWorks(storage: StorageName, id: string, lab: Lab): EarlierWork[] {
  return keys(storage).flatMap((key) => {
    const [, format, path, itsId, start] =
      key.match(/^carom-lab ([12]) (.*?)#(.*) (-?\d+)(?: work \S+| tab)?$/) ?? [];
    if (itsId !== id) return [];
    const upgrade = (): Omit<Entry, "id"> | undefined => {
      const item = format === "1" ? fromFormat1(read(storage, key) ?? {}) : read<Format2>(storage, key);
      if (!item) return undefined;
      const { changed, isEdited, isFromLink, view } = item;
      const saved = JSON.parse(lab.work.upgraded(JSON.stringify(item.saved)));
      const isOwn = isEdited || lab.work.isOwn(JSON.stringify(saved.present));
      return { start: Number(start), changed, isEdited, isOwn, isFromLink, saved, view };
    };
    return [{ key, isOfThisPage: path === location.pathname, read: () => attempt(upgrade) }];
  });
}

function fromFormat1({ versions, typed, panel, options }: Format1): Format2 | undefined {
  const earlier = (versions ?? []).map((text) => ({ text }));
  const last = earlier.at(-1);
  if (!last) return undefined;
  const present = typed === undefined ? earlier.pop() : { text: typed, lastValid: last.text };
  return { changed: 0, isEdited: true, saved: { editor: { present, earlier } }, view: { panel, options } };
}

export function earlierLanguage(id: string, start: number): string | undefined {
  const page = `${location.pathname}#${id} ${start}`;
  return (
    read<string>("localStorage", `carom-lab 2 ${page} language`) ??
    read<Format1>("localStorage", `carom-lab 1 ${page}`)?.language
  );
}

/** The keys of the notebooks of the labs with this `id`. */
export function earlierNotebookKeys(id: string): string[] {
  return keys("localStorage").filter(
    (key) => key.startsWith("carom-lab shared ") && key.endsWith(`#${id} notebook`),
  );
}

/** The JSON of each student's answers to each lesson, from any page. */
export function earlierAnswers(): string[] {
  const lists = keys("localStorage").filter((key) => /^carom-lab shared .* attempts$/.test(key));
  const answersIn = (key: string): string[] =>
    JSON.parse(read("localStorage", key) ?? "").attempts.map((each: unknown) => JSON.stringify(each));
  return lists.flatMap((key) => attempt(() => answersIn(key)) ?? []);
}
