import { create } from "../dom";

/** `xtask/src/web/bundle.rs` gives the script its own code and its WebAssembly as strings, which no bundler rewrites. */
declare const caromCode: string;
declare const caromModule: string;

const TYPES = {
  toml: "application/toml",
  csv: "text/csv",
  svg: "image/svg+xml",
  html: "text/html",
  js: "text/javascript",
};
/** How long a file's address stays valid, in milliseconds. The browser needs it until the download has started. */
const ADDRESS_LIFE = 60_000;

/** Returns the source of this script as it was built, without its first comment. */
export function ownScript(): string {
  const strings = [caromCode, caromModule].map((text) => JSON.stringify(text));
  return `((caromCode,caromModule)=>{${caromCode}})(${strings});`;
}

/** The name of a file that is made from `title`. */
export function fileName(title: string, extension: keyof typeof TYPES): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["carom"];
  return `${words.join("-")}.${extension}`;
}

/** Saves `text` under a name made from `title`. */
export function download(title: string, extension: keyof typeof TYPES, text: string): void {
  const address = URL.createObjectURL(new Blob([text], { type: TYPES[extension] }));
  create("a", { href: address, download: fileName(title, extension) }).click();
  setTimeout(() => URL.revokeObjectURL(address), ADDRESS_LIFE);
}
