import { CaromElement } from "./carom-element.js";
import type { State } from "./data.js";
import { Player } from "./engine";
import { Figure } from "./figure";
import { readyToStart, sceneText } from "./source";
import style from "./style.css";
import { catalogue, causeOf, say } from "./words";

const sheet = new CSSStyleSheet();
sheet.replaceSync(style);

/** `<carom-scene>`: a figure to play with. docs/embedding.md describes it. */
export class SceneElement extends CaromElement {
  static readonly observedAttributes = [
    "scene",
    "src",
    "run",
    "renderer",
    "show",
    "ball",
    "color-by",
    "controls",
  ];

  #figure: Figure | undefined;
  #isListening = false;

  constructor() {
    super(sheet);
  }

  /** What `carom run --json` prints, or null until the scene has started. */
  get state(): State | null {
    return this.#figure?.state ?? null;
  }

  play(): void {
    this.#command((figure) => figure.run.play());
  }

  pause(): void {
    this.#command((figure) => figure.run.pause());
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
    if (!this.#figure && !(await this.ready)) return undefined;
    return this.#figure && action(this.#figure);
  }

  protected async start(isOvertaken: () => boolean): Promise<void> {
    await readyToStart();
    let player: Player;
    try {
      const text = await sceneText(this);
      if (isOvertaken()) return;
      player = new Player(text, ...catalogue);
    } catch (error) {
      throw new Error(say("page.bad_scene", { cause: causeOf(error) }));
    }
    this.#figure = new Figure(player, this.root, {
      isListening: () => this.#isListening,
      onImpact: this.onImpact,
    });
    this.#figure.configure(this);
    const run = this.getAttribute("run");
    if (run !== null) this.#figure.replay(run);
    const holdsStill = this.hasAttribute("paused") || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!holdsStill) this.#figure.run.play();
  }

  protected stop(): void {
    const figure = this.#figure;
    this.#figure = undefined;
    // Dispose later: this call may come from one of the figure's own events, while the figure is still in use.
    queueMicrotask(() => figure?.dispose());
  }

  protected adaptTo(attribute: string): boolean {
    if (["scene", "src", "run"].includes(attribute)) return false;
    this.#figure?.configure(this);
    return true;
  }

  /** Starts recording impacts. That slows a large gas, so it waits until there is a listener. */
  protected override onListening(): void {
    this.#isListening = true;
    this.#figure?.watchImpacts();
  }
}
