import type { Outcome, Setting } from "bindings/page";
import { Announcer } from "./announcer";
import { figureControls } from "./controls";
import type { State } from "./data.js";
import { button, create, isSwitchedOn } from "./dom";
import { type Player, Progress } from "./engine";
import type { Emit, KeyValue } from "./events.js";
import { FigureValues, type ResultKeys, type SliderKeys } from "./figure-values";
import { attachHand, type Hand } from "./hand";
import { toJson } from "./json";
import { type ControlGroup, liveControls, sceneSliders } from "./live-controls";
import { Palette } from "./paint/palette";
import { Readout } from "./readout";
import { Reporter } from "./reporter";
import { Run, type RunOwner } from "./run";
import { Screen } from "./screen";
import { causeOf, type Say, speaker } from "./words";

/** A figure that takes over the height of a stand-in makes its picture no lower than this share of its usual height. */
const LEAST_PICTURE = 0.6;

export interface Host {
  /** The `<carom-scene>`, whose attributes say what the figure shows. */
  element: HTMLElement;
  /** Whether anyone listens for impacts. */
  isListening(): boolean;
  emit: Emit;
  /** Called when the figure's numbers have been brought up to date. */
  onShown(): void;
}

type Point = readonly [number, number];

/** A running scene with its controls. It ties the parts together, and owns the player's memory. */
export class Figure {
  readonly run: Run;
  readonly #player: Player;
  readonly #host: Host;
  readonly #life = new AbortController();
  readonly #announcer = new Announcer();
  readonly #readout = new Readout();
  readonly #results = new Readout("results");
  readonly #frame = create("div", { class: "frame" });
  readonly #say: Say;
  readonly #values: FigureValues;
  readonly #events: Reporter;
  readonly #alert = create("p", { class: "problem", part: "problem", role: "alert" });
  readonly #note = create("p", { class: "muted note" });
  readonly #screen: Screen;
  readonly #controls: ReturnType<typeof figureControls>;
  readonly #groups: ControlGroup[];
  readonly #hand: Hand;
  /** Whether to announce when everything comes to rest. It is set when the user releases a ball. */
  #awaitsRest = false;

  constructor(player: Player, root: ShadowRoot, host: Host) {
    [this.#player, this.#host, this.#say] = [player, host, speaker(player.language())];
    const [{ signal }, frame] = [this.#life, this.#frame];
    frame.lang = player.language();
    this.#values = new FigureValues(player, () => this.#showResults(), signal);
    this.#events = new Reporter(player, host.emit);
    const show = (): void => this.#show();
    const { announce } = this.#announcer;
    const release = (): void => this.release();
    const showWarnings = (): void => this.#note.replaceChildren(player.warnings.join("; "));

    const palette = new Palette(frame, show, signal);
    this.#screen = new Screen(player, palette.color, show, signal);
    const owner: RunOwner = {
      isListening: host.isListening,
      onImpact: (impact) => host.emit("impact", impact),
      show,
      paint: () => {
        this.#screen.paint(undefined);
        this.#events.afterFrame(run.loop.isPlaying);
      },
      announce,
      onProgress: (progress) => this.#onProgress(progress),
      onLeaveImpact: showWarnings,
      onProblem: (message) => this.#alert.replaceChildren(message),
      onNoImpact: () => this.#tell(this.#say("page.no_impact")),
      onCrowd: (search) => this.#tellOfCrowd(search),
      mayExplain: () => true,
    };
    const run: Run = new Run(player, this.#screen.element, this.#screen.element, owner, signal);
    this.run = run;
    const showsWorld = (): boolean => !run.isExplaining;
    const change = (action: () => void): void => this.#changeByHand(action, run.loop.isPlaying);
    const drive = (action: () => void): void => this.#changeByHand(action, true);
    const [pause, rate] = [() => run.pause(), () => run.loop.rate];
    const hand = { showsWorld, change, drive, release, announce, pause, rate, onChoice: show };
    this.#hand = attachHand(player, this.#screen, hand, signal);
    this.#screen.element.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    const slide = (action: () => void, slider: number): void => {
      this.#hand.forget();
      this.#change(action, run.loop.isPlaying);
      this.#events.keyChanged(player.sliderKey(slider) ?? "");
    };
    this.#groups = [sceneSliders(player, slide), liveControls(player, { change, drive })];
    this.#controls = figureControls(player, run, this, show);
    showWarnings();

    const { buttons, options } = this.#controls;
    frame.append(this.#screen.element, this.#alert, ...this.#groups.map((group) => group.element));

    frame.append(this.#results.element, buttons, run.explainer.element, run.remarks, this.#note);
    frame.append(this.#readout.element, options, this.#announcer.element);
    root.replaceChildren(palette.element, frame);
    palette.refresh();
  }

  /** Applies the element's `renderer`, `show`, `ball`, `color-by`, `controls` and `bare`. */
  configure(): void {
    const { element } = this.#host;
    const isBare = isSwitchedOn(element, "bare");
    this.#frame.classList.toggle("bare", isBare);
    const attribute = (name: string): string | null => element.getAttribute(name);
    this.#screen.useRenderer(attribute("renderer"));
    const [layers, ball] = [attribute("show") ?? this.#player.suggestedLayers().join(" "), attribute("ball")];
    this.#attempt(() => this.#controls.tickLayers(this.#player.show(layers)));
    this.#attempt(() => this.#player.chooseBall(ball === null ? undefined : this.#player.findBall(ball)));
    this.#attempt(() => this.#player.colorBy(attribute("color-by") ?? ""));
    this.#attempt(() => this.#player.offerControls(attribute("controls") ?? (isBare ? "none" : null)));
    const hasSliders = JSON.parse(this.#player.sliders()).length > 0;
    this.#screen.below = isBare ? "nothing" : hasSliders ? "sliders" : "controls";
    this.#show();
  }

  /** Makes the figure exactly `height` pixels high, as its stand-in was, so that the page does not move. */
  keepHeight(height: number): void {
    const [{ style, offsetHeight, offsetWidth }, screen] = [this.#frame, this.#screen];
    const [excess, picture] = [offsetHeight + 1 - height, screen.element.clientHeight];
    if (excess > 0) screen.heightLimit = Math.max(Math.floor(picture - excess), LEAST_PICTURE * picture);
    style.minHeight = `${height}px`;
    this.#show();
    // At another width the controls wrap in another way, and the figure takes the height that it needs.
    const release = (): void =>
      void (this.#frame.offsetWidth !== offsetWidth && style.removeProperty("min-height"));
    addEventListener("resize", release, { signal: this.#life.signal });
  }

  get(key: string): KeyValue {
    return JSON.parse(this.#player.value(String(key)));
  }

  /** Sets a key for a script. A refusal is thrown. */
  set(key: string, value: KeyValue): void {
    if (this.#player.setValue(String(key), toJson(value))) this.#showNewValue(key);
  }

  /** Starts the run again with a new number for a key, as a slider does. A refusal is thrown. */
  slide(key: string, value: number): void {
    if (value === this.get(key)) return;
    this.#player.slideKey(key, value);
    this.#showNewValue(key);
  }

  read(result: ResultKeys): number | Point | null {
    return JSON.parse(this.#player.read(toJson(result)));
  }

  outcome(result: ResultKeys, digits: number): Outcome {
    return this.#values.outcome(result, digits);
  }

  setting(slider: SliderKeys): Setting {
    return this.#values.setting(slider);
  }

  /** The number that a reader has `typed` for a key. */
  readTyped(key: string, typed: string): number {
    return this.#player.readTyped(key, typed);
  }

  toPixels([x, y]: Point): [number, number] {
    const [{ left, top, scale }, [across = 0, down = 0]] = [
      this.#screen.placeIn(this.#host.element),
      this.#player.pixel(x, y),
    ];
    return [left + across * scale, top + down * scale];
  }

  toMetres([across, down]: Point): [number, number] {
    const { left, top, scale } = this.#screen.placeIn(this.#host.element);
    const [x = 0, y = 0] = this.#player.point((across - left) / scale, (down - top) / scale);
    return [x, y];
  }

  setPaused(isPaused: boolean): void {
    if (isPaused === this.run.loop.isPlaying) isPaused ? this.run.pause() : this.run.play();
  }

  /** Starts again with the actions of the element's `run`. */
  replay(run: string): void {
    this.#attempt(() => this.#player.replay(run));
    this.#show();
  }

  get state(): State {
    return JSON.parse(this.#player.state());
  }

  reset(): void {
    this.#hand.forget();
    this.#awaitsRest = false;
    this.#change(() => this.#player.reset(), this.run.loop.isPlaying);
    this.#announcer.announce(this.#say("page.was_reset"));
  }

  /** Lets go of any held ball, and plays. */
  release(): void {
    this.#hand.forget();
    if (this.#player.heldBall() === undefined) {
      this.run.play();
    } else {
      this.#awaitsRest = true;
      this.#changeByHand(() => this.#player.release(), true);
      this.#announcer.announce(this.#say("page.released"));
    }
  }

  async seek(time: number): Promise<boolean> {
    return (await this.#jump(() => this.#player.seek(time))) === Progress.Arrived;
  }

  async nextImpact(): Promise<boolean> {
    // With a ball in the hand and all else still, no impact would ever come.
    if (this.#player.isIdle() && this.#player.heldBall() !== undefined) this.release();
    return (await this.#jump(() => this.#player.nextImpact())) === Progress.AtImpact;
  }

  async previousImpact(): Promise<boolean> {
    return (await this.#jump(() => this.#player.previousImpact())) === Progress.AtImpact;
  }

  /** Call this when `Host.isListening` has changed. */
  watchImpacts(): void {
    this.#player.watchImpacts(this.#host.isListening());
  }

  dispose(): void {
    this.#life.abort();
    this.#player.free();
  }

  #tell(message: string, ...more: Node[]): void {
    this.#note.replaceChildren(message, ...more);
    this.#announcer.announce(message);
  }

  #tellOfCrowd(search?: () => void): void {
    const showForces = button(this.#say("page.show_forces"), () => {
      this.#controls.tickLayers([...this.#controls.tickedLayers(), "forces"]);
      this.#show();
    });
    const offers = search ? [showForces, button(this.#say("page.look_outside_crowd"), search)] : [showForces];
    this.#tell(this.#say("page.in_crowd"), create("br"), ...offers);
  }

  #jump(aim: () => void): Promise<Progress> {
    this.#hand.forget();
    this.#alert.replaceChildren();
    return this.run.jump(aim, true);
  }

  #onKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === "p") this.setPaused(this.run.loop.isPlaying);
    else if (key === "r") this.reset();
  }

  #showNewValue(key: string): void {
    if (this.#player.heldBall() === undefined || this.#player.time() === 0) this.#hand.forget();
    this.#change(() => {}, this.run.loop.isPlaying);
    this.#events.keyChanged(key);
  }

  /** Like `#change`, for an action on a ball or a live control. It tells of the keys that the action has changed. */
  #changeByHand(action: () => void, isPlaying: boolean): void {
    const tell = this.#events.watchHand();
    this.#change(action, isPlaying);
    tell();
  }

  /** Runs a change to the world, after which the run goes on if `isPlaying`. */
  #change(action: () => void, isPlaying: boolean): void {
    this.#alert.replaceChildren();
    this.#attempt(action);
    this.run.setPlaying(isPlaying);
  }

  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#alert.replaceChildren(causeOf(error));
    }
  }

  #onProgress(progress: Progress): void {
    if (progress === Progress.AtImpact) {
      this.#hand.forget();
      this.#note.replaceChildren();
    } else if (this.#awaitsRest && progress === Progress.Arrived && this.#player.isIdle()) {
      this.#awaitsRest = false;
      this.#announcer.announce(this.#say("page.at_rest"));
    }
  }

  /** Updates every part of the figure from the player and the checkboxes. */
  #show(): void {
    const { explainer, isExplaining } = this.run;
    this.#controls.show();
    this.watchImpacts();
    this.#screen.paint(explainer.step());
    if (!this.#frame.classList.contains("bare")) this.#readout.show(JSON.parse(this.#player.readout()));
    for (const group of this.#groups) group.show(!isExplaining);
    this.run.showRemarks();
    this.#showResults();
    this.#events.afterFrame(this.run.loop.isPlaying);
  }

  /** Updates the results in the figure, and the numbers in the page's prose. */
  #showResults(): void {
    const outcomes = this.#values.outcomes();
    this.#results.show(outcomes.map(({ label, text }) => [label, text]));
    this.#results.element.hidden = outcomes.length === 0 || this.run.isExplaining;
    this.#host.onShown();
  }
}
