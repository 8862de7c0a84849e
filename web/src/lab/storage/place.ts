import { storageName } from "../parts";
import { earlierLanguage } from "./earlier";
import { read, write } from "./items";

/** Where a lab stores its things. The page's address is no part of it, since one page can have many. */
export class Place {
  readonly id: string;
  readonly start: number;

  /** For the lab with this `id`, which starts on `scene`. */
  constructor(id: string, scene: string) {
    const letters = [...storageName(scene)];
    this.id = id;
    this.start = letters.reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0);
  }

  key(name: string): string {
    return `carom-lab 3 #${this.id} ${name}`;
  }

  /** For what belongs to the pages with this starting scene. */
  pageKey(name: string): string {
    return this.key(`${this.start} ${name}`);
  }

  get language(): string | undefined {
    const key = this.pageKey("language");
    return read("sessionStorage", key) ?? read("localStorage", key) ?? earlierLanguage(this.id, this.start);
  }

  set language(code: string) {
    write("sessionStorage", this.pageKey("language"), code);
    write("localStorage", this.pageKey("language"), code);
  }
}
