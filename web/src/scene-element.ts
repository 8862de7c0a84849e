import { CaromElement } from "./carom-element.js";
import type { Scene, State } from "./data.js";
import { adoptEarlyProperties, isSwitchedOn } from "./dom";
import { Player } from "./engine";
import type { KeyValue } from "./events.js";
import { Figure } from "./figure";
import { figures, updateFollowers } from "./followers";
import { toJson } from "./json";
import { inlineText, namedOrWritten, readyToStart, sceneText } from "./source";
import style from "./style.css";
import { CATALOGUES, causeOf, forEngine, languageAt, type Say, speaker } from "./words";

type Point = readonly [x: number, y: number];

/** `<carom-scene>`: a figure to play with. docs/embedding.md describes it. */
export class SceneElement extends CaromElement {
  static readonly observedAttributes = [
    "scene",
    "src",
    "run",
    "lang",
    "renderer",
    "show",
    "ball",
    "color-by",
    "controls",
    "bare",
    "paused",
  ];

  #running: Figure | undefined;
  #isListening = false;
  /** Whether the engine is known to run, so that a new scene can start at once. */
  #hasEngine = false;
  /** The value of the property `scene`, with its text. It counts in place of the attributes and the child script. */
  #given: { scene: string | Scene; text: string } | undefined;
  /** The text of the child script when the element last started. */
  #inlineText: string | undefined;
  readonly #children = new MutationObserver(() => this.#takeUpInlineScene());

  constructor() {
    super(style);
    this.#children.observe(this, { childList: true, characterData: true, subtree: true });
  }

  override connectedCallback(): void {
    adoptEarlyProperties(this, ["scene", "paused", "bare"]);
    super.connectedCallback();
  }

  /** The scene: a built-in one's name, a scene's text, or an object. A new value starts the figure again. */
  get scene(): string | Scene | null {
    return this.#given?.scene ?? this.getAttribute("scene") ?? inlineText(this) ?? null;
  }

  set scene(scene: string | Scene | null | undefined) {
    const before = this.#given?.text;
    const isNone = scene === null || scene === undefined;
    this.#given = isNone ? undefined : { scene, text: typeof scene === "string" ? scene : toJson(scene) };
    // React makes a new object each time that it renders, which must not restart an unchanged scene.
    if (this.#given?.text !== before) this.startAgain();
  }

  /** Whether the figure waits for Play. Setting it plays or pauses the figure, and makes it start so. */
  get paused(): boolean {
    return this.#figure ? !this.#figure.run.loop.isPlaying : isSwitchedOn(this, "paused");
  }

  set paused(isPaused: boolean) {
    this.toggleAttribute("paused", Boolean(isPaused));
    this.#figure?.setPaused(Boolean(isPaused));
  }

  /** Whether the figure is the picture alone. */
  get bare(): boolean {
    return isSwitchedOn(this, "bare");
  }

  set bare(isBare: boolean) {
    this.toggleAttribute("bare", Boolean(isBare));
  }

  /** What `carom run --json` prints, or null until the scene has started. */
  get state(): State | null {
    return this.#figure?.state ?? null;
  }

  /**
   * Sets any key of a slider or a change, such as "A.mass". One that cannot change in a run starts it again. A key or a
   * value that is refused throws a `RangeError`, and changes nothing.
   */
  set(key: string, value: KeyValue): void {
    const figure = this.#figure;
    if (figure) figure.set(key, value);
    else this.#command((started) => started.set(key, value));
  }

  /** The value of a key, or null until the scene has started. */
  get(key: string): KeyValue {
    return this.#figure?.get(key) ?? null;
  }

  /**
   * Any quantity of a `[[result]]`, such as "B.speed": now, or at a moment such as "after 1". A vector is a pair. It is
   * null if the quantity has no value, if the moment never comes, and until the scene has started.
   */
  read(of: string, when?: string | number, as?: "change" | "percent"): number | Point | null {
    return this.#figure?.read({ of, when, as }) ?? null;
  }

  /** Where a point of the scene is in the element's box, in CSS pixels. It is null until the scene has started. */
  toPixels(point: Point): [x: number, y: number] | null {
    return this.#figure?.toPixels(point) ?? null;
  }

  /** The reverse of `toPixels`. */
  toMetres(pixel: Point): [x: number, y: number] | null {
    return this.#figure?.toMetres(pixel) ?? null;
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
    if (!(Number.isFinite(time) && time >= 0)) throw new RangeError(this.#say("page.bad_time", { time }));
    return (await this.#command((figure) => figure.seek(time))) ?? false;
  }

  async nextImpact(): Promise<boolean> {
    return (await this.#command((figure) => figure.nextImpact())) ?? false;
  }

  async previousImpact(): Promise<boolean> {
    return (await this.#command((figure) => figure.previousImpact())) ?? false;
  }

  get #say(): Say {
    return speaker(languageAt(this));
  }

  /** The running figure, for the scene as it is written at this moment. */
  get #figure(): Figure | undefined {
    this.catchUp();
    return this.#running;
  }

  /** Runs `action` at once if the scene has started, and otherwise when it has. */
  async #command<Result>(action: (figure: Figure) => Result): Promise<Result | undefined> {
    let waitedFor: Promise<boolean> | undefined;
    while (!this.#figure && waitedFor !== this.ready) {
      waitedFor = this.ready;
      if (!(await waitedFor) && !this.isConnected) break;
    }
    return this.#figure && action(this.#figure);
  }

  protected override catchUp(): void {
    if (this.#children.takeRecords().length > 0) this.#takeUpInlineScene();
  }

  #takeUpInlineScene(): void {
    const isInline = !this.#given && !this.matches("[scene], [src]");
    if (this.#hasEngine && isInline && inlineText(this) !== this.#inlineText) this.startAgain();
  }

  protected async start(isOvertaken: () => boolean): Promise<void> {
    if (!this.#hasEngine) await readyToStart(this.#say);
    this.#hasEngine = true;
    if (isOvertaken()) return;
    let player: Player;
    try {
      this.#inlineText = inlineText(this);
      const source = this.#given ? namedOrWritten(this.#given.text, this.#say) : sceneText(this, this.#say);
      // Only a download is waited for. Otherwise one scene replaces another at once, and `state` is never null.
      const text = typeof source === "string" ? source : await source;
      if (isOvertaken()) return;
      player = new Player(text, ...forEngine(CATALOGUES[languageAt(this)]));
    } catch (error) {
      throw new Error(this.#say("page.bad_scene", { cause: causeOf(error) }));
    }
    this.#show(player);
  }

  #show(player: Player): void {
    // The picture that stood in for the figure has a height only until the figure replaces it.
    const standIn = this.querySelector(":scope > [data-picture]");
    const height = standIn ? Number.parseFloat(getComputedStyle(standIn).height) : 0;
    const figure: Figure = new Figure(player, this.root, {
      element: this,
      isListening: () => this.#isListening,
      emit: (type, detail) => this.#running === figure && this.emit(type, detail),
      onShown: () => updateFollowers(this),
    });
    this.#running = figure;
    figures.set(this, figure);
    figure.configure();
    if (height > 0) figure.keepHeight(height);
    const run = this.getAttribute("run");
    if (run !== null) figure.replay(run);
    const holdsStill = isSwitchedOn(this, "paused") || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!holdsStill) figure.run.play();
  }

  protected stop(): void {
    const figure = this.#running;
    this.#running = undefined;
    figures.delete(this);
    // Dispose later: this call may come from one of the figure's own events, while the figure is still in use.
    queueMicrotask(() => figure?.dispose());
  }

  protected adaptTo(attribute: string): boolean {
    if (attribute === "scene" || attribute === "src") this.#given = undefined;
    if (["scene", "src", "run", "lang"].includes(attribute)) return false;
    if (attribute === "paused") this.#running?.setPaused(isSwitchedOn(this, "paused"));
    else this.#running?.configure();
    return true;
  }

  /** Starts recording impacts. That slows a large gas, so it waits until there is a listener. */
  protected override onListening(): void {
    this.#isListening = true;
    this.#running?.watchImpacts();
  }
}
