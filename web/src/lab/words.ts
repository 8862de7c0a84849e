import figureEnglish from "../../../crates/carom-draw/words/en.json";
import german from "../../../crates/carom-lab/words/de.json";
import labEnglish from "../../../crates/carom-lab/words/en.json";
import spanish from "../../../crates/carom-lab/words/es.json";
import { type Key as FigureKey, say as sayInFigure, useCatalogue } from "../words";

const english = { ...figureEnglish, ...labEnglish };
export type Key = keyof typeof english;

export const CATALOGUES: Record<Key, string>[] = [
  english,
  { ...english, ...spanish },
  { ...english, ...german },
];

/** Switches to the language of a tag such as `de-AT`, or else to English. */
export function setLanguage(tag: string): void {
  const [code] = tag.toLowerCase().split("-");
  useCatalogue(CATALOGUES.find((catalogue) => catalogue["language.code"] === code) ?? english);
}

export function say(key: Key, values: Record<string, string | number> = {}): string {
  return sayInFigure(key as FigureKey, values);
}

/** Writes a number with the language's decimal mark. */
export function decimal(digits: string | number): string {
  return String(digits).replace(".", say("number.point"));
}
