import { storageName } from "../parts";
import { earlierLanguage } from "./earlier";
import { read, write } from "./items";

/** Makes the keys under which a lab stores its things. They leave out the page's address, since a page can have many. */
export class Namespace {
  readonly id: string;
  readonly start: number;

  /** Creates the namespace of the lab with this `id`, whose starting scene is `scene`. */
  constructor(id: string, scene: string) {
    const letters = [...storageName(scene)];
    this.id = id;
    this.start = letters.reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0);
  }

  key(name: string): string {
    return `carom-lab 3 #${this.id} ${name}`;
  }

  /** The key of an item that only the pages with this starting scene share. */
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
