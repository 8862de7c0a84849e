import { create } from "../dom";

/** The build wraps the whole script in this function, so that it can write itself into a page. */
declare function caromLab(): void;

const TYPES = { toml: "application/toml", csv: "text/csv", svg: "image/svg+xml", html: "text/html" };
/** The browser needs a file's address until its download has started. In milliseconds. */
const ADDRESS_LIFE = 60_000;

export function ownScript(): string {
  return `(${caromLab})();`;
}

/** Saves `text` under a name made from `title`. */
export function download(title: string, extension: keyof typeof TYPES, text: string): void {
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "carom";
  const address = URL.createObjectURL(new Blob([text], { type: TYPES[extension] }));
  create("a", { href: address, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(address), ADDRESS_LIFE);
}
