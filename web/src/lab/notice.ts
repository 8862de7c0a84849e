import { create, plainButton } from "../dom";
import { iconButton, row } from "./widgets";

/** Plain information goes away after this many milliseconds. A problem or an offer stays until it is dealt with. */
const INFO_DURATION = 6000;

/** A button's label, and what it does. */
export type Offer = [label: string, action: () => void];

/** Shows one message at a time, which stays in sight while the page scrolls. */
export class Notice {
  readonly #text = create("p", { role: "alert" });
  readonly #close = iconButton("close", "page.close", () => this.clear(), "quiet");
  readonly #offers = row();
  readonly element = create(
    "div",
    { class: "notices" },
    create("div", { class: "notice" }, this.#text, this.#close, this.#offers),
  );
  #timer: number | undefined;

  constructor() {
    this.clear();
  }

  warn(message: string): void {
    this.#set(message, "problem", []);
  }

  inform(message: string, offers: Offer[] = []): void {
    this.#set(message, "info", offers);
    if (offers.length === 0) this.#timer = setTimeout(() => this.clear(), INFO_DURATION);
  }

  clear(): void {
    this.#set("", "none", []);
  }

  #set(message: string, kind: string, offers: Offer[]): void {
    clearTimeout(this.#timer);
    this.#text.textContent = message;
    this.#close.hidden = message === "";
    this.element.dataset.kind = kind;
    const buttons = offers.map(([label, action]) =>
      plainButton(() => {
        this.clear();
        action();
      }, label),
    );
    this.#offers.replaceChildren(...buttons);
  }
}
