import english from "../../crates/carom-draw/words/en.json";

export type Key = keyof typeof english;

/** The page's language as the engine takes it: its keys, and their wordings. */
export const catalogue: [string[], string[]] = [Object.keys(english), Object.values(english)];

let current: Record<Key, string> = english;

/** Switches the page to another language. Players that are already running keep theirs. */
export function useCatalogue(words: Record<Key, string>): void {
  current = words;
  catalogue.splice(0, 2, Object.keys(words), Object.values(words));
}

export function say(key: Key, values: Record<string, string | number> = {}): string {
  return current[key].replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
