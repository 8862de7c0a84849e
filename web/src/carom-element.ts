import { adoptStyle, create } from "./dom";
import { ElementBase } from "./element-base.js";
import type { Emit, FigureEvents } from "./events.js";
import { causeOf } from "./words";

/** The base of `<carom-scene>` and `<carom-lab>`. It runs while in a page, and shows an error if it cannot start. */
export abstract class CaromElement extends ElementBase {
  protected readonly root: ShadowRoot = this.attachShadow({ mode: "open" });
  /** The latest start, while the element is in a page. Its result is whether it succeeded. */
  #starting: Promise<boolean> | undefined;
  /** Counts the starts, so that one can tell that a later one has replaced it. */
  #starts = 0;

  constructor(style: string) {
    super();
    adoptStyle(this.root, style);
    this.#showChildren();
  }

  connectedCallback(): void {
    if (!this.#starting) this.#restart();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is connected again before this microtask, and keeps running.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.stop();
      this.#starts++;
      this.#starting = undefined;
      this.#showChildren();
    });
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before !== after && this.#starting && !this.adaptTo(name)) this.#restart();
  }

  override addEventListener<Type extends keyof FigureEvents>(
    type: Type,
    listener: (event: FigureEvents[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener<Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(...parameters: Parameters<EventTarget["addEventListener"]>): void;
  override addEventListener(...parameters: unknown[]): void {
    if (parameters[0] === "impact") this.onListening?.();
    Reflect.apply(EventTarget.prototype.addEventListener, this, parameters);
  }

  override removeEventListener<Type extends keyof FigureEvents>(
    type: Type,
    listener: (event: FigureEvents[Type]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
  override removeEventListener<Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
  override removeEventListener(...parameters: Parameters<EventTarget["removeEventListener"]>): void;
  override removeEventListener(...parameters: unknown[]): void {
    Reflect.apply(EventTarget.prototype.removeEventListener, this, parameters);
  }

  /** Whether the element has started, once that is known. */
  get ready(): Promise<boolean> {
    this.catchUp?.();
    return this.#starting ?? Promise.resolve(false);
  }

  /** Loads the scene and shows it, unless `isOvertaken` says that a later start has replaced this one. */
  protected abstract start(isOvertaken: () => boolean): Promise<void>;
  protected abstract stop(): void;
  /** Applies a changed attribute. Returns false if the element has to start again for that. */
  protected abstract adaptTo(attribute: string): boolean;
  /** Called when someone begins to listen for impacts. */
  protected onListening?(): void;
  /** Takes up any change that the element has not been told of yet. */
  protected catchUp?(): void;

  protected readonly emit: Emit = (type, detail) =>
    void this.dispatchEvent(new CustomEvent(type, { detail }));

  /** Starts again, if the element is in a page. */
  protected startAgain(): void {
    if (this.#starting) this.#restart();
  }

  /** Shows the element's children, which stand in for it until it has started. */
  #showChildren(): void {
    this.root.replaceChildren(create("slot"));
  }

  #restart(): void {
    const start = ++this.#starts;
    const isOvertaken = (): boolean => this.#starts !== start;
    const fail = (error: unknown): boolean => {
      const problem = create("p", { class: "problem", part: "problem", role: "alert" }, causeOf(error));
      if (!isOvertaken()) this.root.replaceChildren(problem, create("slot"));
      return false;
    };
    this.stop();
    const starting = this.start(isOvertaken).then(() => !isOvertaken(), fail);
    // A listener for the first frame may have started the element once more.
    if (!isOvertaken()) this.#starting = starting;
  }
}
