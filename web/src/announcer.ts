import { create } from "./dom";

/** The delay before a message is announced, in ms. A later one replaces it, so a held key is read out only once. */
const DELAY = 250;

/** Announces messages to screen readers, through an invisible live region. */
export class Announcer {
  readonly element = create("div", { class: "unseen", role: "status" });
  #timer: number | undefined;

  readonly announce = (message: string): void => {
    clearTimeout(this.#timer);
    this.element.textContent = "";
    this.#timer = setTimeout(() => this.element.append(message), DELAY);
  };
}
