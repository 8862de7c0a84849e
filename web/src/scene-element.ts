import type { Impact, State } from "./data.js";
import { create } from "./dom";
import { loadEngine, Player } from "./engine";
import { Figure } from "./figure";
import { documentParsed, sceneText } from "./source";
import style from "./style.css";
import { catalogue, causeOf, say } from "./words";

/** A strict content security policy allows an adopted sheet, but no `<style>`. */
const sheet = new CSSStyleSheet();
sheet.replaceSync(style);

/** `<carom-scene>`: a figure to play with. docs/embedding.md describes it. */
export class SceneElement extends HTMLElement {
  static readonly observedAttributes = ["scene", "src", "run", "renderer", "show", "color-by", "controls"];

  readonly #root = this.attachShadow({ mode: "open" });
  #figure: Figure | undefined;
  /** The latest start, while the element is in a page. Its result is `undefined` if it failed. */
  #starting: Promise<Figure | undefined> | undefined;
  #isListening = false;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
  }

  connectedCallback(): void {
    if (!this.#starting) this.#restart();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back by then, and runs on.
    queueMicrotask(() => this.isConnected || this.#stop());
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after || !this.#starting) return;
    ["scene", "src", "run"].includes(name) ? this.#restart() : this.#configure();
  }

  /** Writing down every impact slows a large gas, so that starts only when someone listens. */
  override addEventListener(
    type: "impact",
    listener: (event: CustomEvent<Impact>) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(...parameters: Parameters<EventTarget["addEventListener"]>): void;
  override addEventListener(...parameters: unknown[]): void {
    this.#isListening ||= parameters[0] === "impact";
    this.#figure?.watchImpacts();
    Reflect.apply(EventTarget.prototype.addEventListener, this, parameters);
  }

  /** Whether the scene has started, once that is known. */
  get ready(): Promise<boolean> {
    return Promise.resolve(this.#starting).then((figure) => figure !== undefined);
  }

  /** What `carom run --json` prints, or null until the scene has started. */
  get state(): State | null {
    return this.#figure?.state ?? null;
  }

  play(): void {
    this.#command((figure) => figure.play());
  }

  pause(): void {
    this.#command((figure) => figure.pause());
  }

  reset(): void {
    this.#command((figure) => figure.reset());
  }

  release(): void {
    this.#command((figure) => figure.release());
  }

  async seek(time: number): Promise<boolean> {
    if (!(Number.isFinite(time) && time >= 0)) throw new RangeError(say("page.bad_time", { time }));
    return (await this.#command((figure) => figure.seek(time))) ?? false;
  }

  async nextImpact(): Promise<boolean> {
    return (await this.#command((figure) => figure.nextImpact())) ?? false;
  }

  async previousImpact(): Promise<boolean> {
    return (await this.#command((figure) => figure.previousImpact())) ?? false;
  }

  /** Runs `action` at once if the scene has started, and otherwise when it has. */
  async #command<Result>(action: (figure: Figure) => Result): Promise<Result | undefined> {
    const figure = this.#figure ?? (await this.#starting);
    return figure && figure === this.#figure ? action(figure) : undefined;
  }

  #restart(): void {
    const [figure, isCurrent] = [this.#figure, (): boolean => this.#starting === starting];
    this.#figure = undefined;
    // One of the figure's own events may have led here, in which case the figure is still at work.
    queueMicrotask(() => figure?.dispose());
    const starting: Promise<Figure | undefined> = this.#start(isCurrent);
    this.#starting = starting;
  }

  async #start(isCurrent: () => boolean): Promise<Figure | undefined> {
    const fail = (message: string): undefined => {
      const problem = create("p", { class: "problem", part: "problem", role: "alert" }, message);
      if (isCurrent()) this.#root.replaceChildren(problem, create("slot"));
    };
    try {
      await Promise.all([loadEngine(), documentParsed()]);
    } catch {
      return fail(say("page.cannot_start"));
    }
    let player: Player;
    try {
      const text = await sceneText(this);
      if (!isCurrent()) return undefined;
      player = new Player(text, ...catalogue);
    } catch (error) {
      return fail(say("page.bad_scene", { cause: causeOf(error) }));
    }
    this.#figure = new Figure(player, this.#root, {
      isListening: () => this.#isListening,
      onImpact: (detail) => this.dispatchEvent(new CustomEvent("impact", { detail })),
    });
    this.#configure();
    const run = this.getAttribute("run");
    if (run !== null) this.#figure.replay(run);
    const holdsStill = this.hasAttribute("paused") || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!holdsStill) this.#figure.play();
    return this.#figure;
  }

  #configure(): void {
    this.#figure?.configure((name) => this.getAttribute(name));
  }

  #stop(): void {
    this.#figure?.dispose();
    this.#figure = this.#starting = undefined;
    this.#root.replaceChildren();
  }
}
