import { create } from "../dom";
import { iconButton } from "./widgets";

/** Information goes away after this many milliseconds. A problem stays until it is dealt with. */
const INFO_DURATION = 6000;

/** One message at a time, which stays in sight while the page scrolls. */
export class Notice {
  readonly #text = create("p", { role: "alert" });
  readonly #close = iconButton("close", "page.close", () => this.clear(), "quiet");
  readonly element = create(
    "div",
    { class: "notices" },
    create("div", { class: "notice" }, this.#text, this.#close),
  );
  #timer: number | undefined;

  constructor() {
    this.clear();
  }

  show(message: string, isProblem: boolean): void {
    this.#set(message, isProblem ? "problem" : "info");
    if (!isProblem) this.#timer = setTimeout(() => this.clear(), INFO_DURATION);
  }

  clear(): void {
    this.#set("", "none");
  }

  #set(message: string, kind: string): void {
    clearTimeout(this.#timer);
    this.#text.textContent = message;
    this.#close.hidden = message === "";
    this.element.dataset.kind = kind;
  }
}
