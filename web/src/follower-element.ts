import { adoptStyle, create } from "./dom";
import { ElementBase } from "./element-base.js";
import { figures, followers } from "./followers";
import style from "./prose.css";
import { documentParsed } from "./source";
import { causeOf, languageAt, speaker } from "./words";

/** The base of `<carom-slider>` and `<carom-value>`: a number in a sentence, which belongs to a figure. */
export abstract class FollowerElement extends ElementBase {
  readonly #root = this.attachShadow({ mode: "open" });
  /** The element's children, which stand in for the number until the figure has started. */
  readonly #standIn = create("slot");
  readonly #problem = create("span", { class: "problem", part: "problem", role: "alert" });

  constructor() {
    super();
    adoptStyle(this.#root, style);
    this.#root.append(this.#standIn);
  }

  async connectedCallback(): Promise<void> {
    followers.add(this);
    this.update();
    // The figure may come later in the page, so its absence is a mistake only once the page is whole.
    await documentParsed();
    if (!this.isConnected || this.target?.localName === "carom-scene") return;
    const say = speaker(languageAt(this));
    this.#showProblem(say("page.no_figure", { id: this.getAttribute("for") ?? "" }));
  }

  disconnectedCallback(): void {
    followers.delete(this);
  }

  attributeChangedCallback(): void {
    this.update();
  }

  /** The figure that the attribute `for` names, if that is in the page. */
  get target(): Element | null {
    const root = this.getRootNode();
    const hasIds = root instanceof Document || root instanceof ShadowRoot;
    return hasIds ? root.getElementById(this.getAttribute("for") ?? "") : null;
  }

  /** Shows the figure's present value. The figure calls this whenever that may have changed. */
  update(): void {
    const { target } = this;
    if (!target || !figures.has(target)) return;
    try {
      this.#display(this.render());
    } catch (error) {
      this.#showProblem(causeOf(error));
    }
  }

  /** Brings the element's content up to date from its running figure, and returns it. */
  protected abstract render(): HTMLElement;

  /** The value of an attribute that the element cannot do without. It may have several `names`. */
  protected required(...names: string[]): string {
    const value = names.map((name) => this.getAttribute(name)).find((each) => each !== null);
    if (typeof value === "string") return value.trim();
    throw new RangeError(speaker(languageAt(this))("page.no_attribute", { name: names.join(" / ") }));
  }

  #showProblem(cause: string): void {
    const message = `${this.localName}: ${cause}`;
    if (this.#problem.textContent !== message) this.#problem.textContent = message;
    this.#display(this.#problem);
  }

  #display(content: HTMLElement): void {
    if (this.#root.firstChild !== content) this.#root.replaceChildren(content);
  }
}
