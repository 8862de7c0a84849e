import german from "../../../crates/carom-lab/words/de.json";
import english from "../../../crates/carom-lab/words/en.json";
import spanish from "../../../crates/carom-lab/words/es.json";
import { fill, forEngine, languageOf, CATALOGUES as OF_FIGURE, type Values } from "../words";

const BY_LANGUAGE = {
  en: { ...OF_FIGURE.en, ...english },
  es: { ...OF_FIGURE.es, ...spanish },
  de: { ...OF_FIGURE.de, ...german },
};
export type Key = keyof typeof BY_LANGUAGE.en;

export const CATALOGUES: Record<Key, string>[] = Object.values(BY_LANGUAGE);

/** The language of the page's labs. */
let current: Record<Key, string> = BY_LANGUAGE.en;

/** Switches to the language of a tag such as `de-AT`, or else to English. Labs that are already running keep theirs. */
export function setLanguage(tag: string): void {
  current = BY_LANGUAGE[languageOf(tag)];
}

/** The present language as the engine takes it. */
export function catalogue(): [string[], string[]] {
  return forEngine(current);
}

export function say(key: Key, values?: Values): string {
  return fill(current[key], values);
}

/** Writes a number with the language's decimal mark. */
export function decimal(digits: string | number): string {
  return String(digits).replace(".", say("number.point"));
}
