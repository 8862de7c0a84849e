import type { Impact } from "./data.js";
import { create } from "./dom";
import { causeOf } from "./words";

/** The base of `<carom-scene>` and `<carom-lab>`. It runs while in a page, and shows an error if it cannot start. */
export abstract class CaromElement extends HTMLElement {
  protected readonly root: ShadowRoot = this.attachShadow({ mode: "open" });
  /** The latest start, while the element is in a page. Its result is whether it succeeded. */
  #starting: Promise<boolean> | undefined;

  /** Adopts `sheet`, since a strict content security policy allows adopted sheets but no `<style>` elements. */
  constructor(sheet: CSSStyleSheet) {
    super();
    this.root.adoptedStyleSheets = [sheet];
  }

  connectedCallback(): void {
    if (!this.#starting) this.#restart();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is connected again before this microtask, and keeps running.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.stop();
      this.#starting = undefined;
      this.root.replaceChildren();
    });
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before !== after && this.#starting && !this.adaptTo(name)) this.#restart();
  }

  override addEventListener(
    type: "impact",
    listener: (event: CustomEvent<Impact>) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(...parameters: Parameters<EventTarget["addEventListener"]>): void;
  override addEventListener(...parameters: unknown[]): void {
    if (parameters[0] === "impact") this.onListening?.();
    Reflect.apply(EventTarget.prototype.addEventListener, this, parameters);
  }

  /** Whether the element has started, once that is known. */
  get ready(): Promise<boolean> {
    return this.#starting ?? Promise.resolve(false);
  }

  /** Loads the scene and shows it, unless `isOvertaken` says that a later start has replaced this one. */
  protected abstract start(isOvertaken: () => boolean): Promise<void>;
  protected abstract stop(): void;
  /** Applies a changed attribute. Returns false if the element has to start again for that. */
  protected abstract adaptTo(attribute: string): boolean;
  /** Called when someone begins to listen for impacts. */
  protected onListening?(): void;

  protected readonly onImpact = (detail: Impact): void =>
    void this.dispatchEvent(new CustomEvent("impact", { detail }));

  #restart(): void {
    const isOvertaken = (): boolean => this.#starting !== starting;
    const fail = (error: unknown): boolean => {
      const problem = create("p", { class: "problem", part: "problem", role: "alert" }, causeOf(error));
      if (!isOvertaken()) this.root.replaceChildren(problem, create("slot"));
      return false;
    };
    this.stop();
    const starting: Promise<boolean> = this.start(isOvertaken).then(() => !isOvertaken(), fail);
    this.#starting = starting;
  }
}
