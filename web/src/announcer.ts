import { create } from "./dom";

/** A message waits this many milliseconds for a later one, so that a held key is not read out each time. */
const DELAY = 250;

/** What a screen reader hears. */
export class Announcer {
  readonly element = create("div", { class: "unseen", role: "status" });
  #timer: number | undefined;

  readonly announce = (message: string): void => {
    clearTimeout(this.#timer);
    this.element.textContent = "";
    this.#timer = setTimeout(() => this.element.append(message), DELAY);
  };
}
