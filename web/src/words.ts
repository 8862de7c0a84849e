import german from "../../crates/carom-draw/words/de.json";
import english from "../../crates/carom-draw/words/en.json";
import spanish from "../../crates/carom-draw/words/es.json";

export type Key = keyof typeof english;
export type Values = Record<string, string | number>;
/** Gives the wording for a key in one language, with `values` filled in. */
export type Say = (key: Key, values?: Values) => string;

/** A figure's own words in each language. English is the first. */
export const CATALOGUES = { en: english, es: spanish, de: german } satisfies Record<
  string,
  Record<Key, string>
>;
export type Language = keyof typeof CATALOGUES;

/** The language of a tag such as `de-AT`, or else English. */
export function languageOf(tag: string): Language {
  const [code] = tag.toLowerCase().split("-");
  return (Object.keys(CATALOGUES) as Language[]).find((language) => language === code) ?? "en";
}

/** The language that the `lang` of an element or of its nearest ancestor asks for. */
export function languageAt(element: Element): Language {
  const [tagged, root] = [element.closest("[lang]"), element.getRootNode()];
  if (!tagged && root instanceof ShadowRoot) return languageAt(root.host);
  return languageOf(tagged?.getAttribute("lang") ?? "");
}

export function speaker(language: string): Say {
  const catalogue = CATALOGUES[languageOf(language)];
  return (key, values) => fill(catalogue[key], values);
}

export function fill(wording: string, values: Values = {}): string {
  return wording.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}

/** A catalogue as the engine takes it: its keys, and their wordings. */
export function forEngine(catalogue: Record<string, string>): [string[], string[]] {
  return [Object.keys(catalogue), Object.values(catalogue)];
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
