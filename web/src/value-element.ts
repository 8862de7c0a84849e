import { adoptEarlyProperties, create, setText } from "./dom";
import { FollowerElement } from "./follower-element.js";
import { figureOf } from "./followers";

const DIGITS = 4;

/** `<carom-value>`: a number in a sentence that follows a figure's run. It takes the keys of a `[[result]]`. */
export class ValueElement extends FollowerElement {
  static readonly observedAttributes = ["for", "of", "when", "as", "label", "digits"];

  readonly #text = create("span", { class: "value", part: "value" });

  override connectedCallback(): Promise<void> {
    adoptEarlyProperties(this, ["when"]);
    return super.connectedCallback();
  }

  /** The attribute `when`. Chrome gives every element a method of this name, so React and Vue set the property instead. */
  get when(): string | null {
    return this.getAttribute("when");
  }

  set when(moment: string | number | null | undefined) {
    if (moment === null || moment === undefined) this.removeAttribute("when");
    else this.setAttribute("when", String(moment));
  }

  protected render(): HTMLElement {
    const [when, as, label] = ["when", "as", "label"].map((name) => this.getAttribute(name) ?? undefined);
    const digits = Number.parseInt(this.getAttribute("digits") ?? "", 10) || DIGITS;
    const figure = figureOf(this);
    const outcome = figure?.outcome({ of: this.required("of"), when, as, label }, digits);
    if (!figure || !outcome) return this.#text;
    const { style } = this.#text;
    // A value that changes with every frame keeps the room that it has needed, so that the sentence stands still.
    const isLive = when === undefined && figure.run.loop.isPlaying;
    style.minWidth = isLive ? `${this.#text.getBoundingClientRect().width}px` : "";
    setText(this.#text, outcome.text);
    this.#text.title = outcome.label;
    // A screen reader is told of a value that follows the reader's changes, but not of one that follows the clock.
    this.#text.role = when === undefined ? null : "status";
    this.#text.ariaBusy = String(outcome.is_pending);
    return this.#text;
  }
}
