import { Announcer } from "./announcer";
import { figureControls } from "./controls";
import type { State } from "./data.js";
import { button, create } from "./dom";
import { type Player, Progress } from "./engine";
import { attachHand, type Hand } from "./hand";
import { type ControlGroup, liveControls, sceneSliders } from "./live-controls";
import { Palette } from "./paint/palette";
import { Readout } from "./readout";
import { Run, type RunOwner } from "./run";
import { Screen } from "./screen";
import { causeOf, say } from "./words";

export type Host = Pick<RunOwner, "isListening" | "onImpact">;

/** A running scene with its controls. It ties the parts together, and owns the player's memory. */
export class Figure {
  readonly run: Run;
  readonly #player: Player;
  readonly #host: Host;
  readonly #life = new AbortController();
  readonly #announcer = new Announcer();
  readonly #readout = new Readout();
  readonly #alert = create("p", { class: "problem", part: "problem", role: "alert" });
  readonly #note = create("p", { class: "muted note" });
  readonly #screen: Screen;
  readonly #controls: ReturnType<typeof figureControls>;
  readonly #groups: ControlGroup[];
  readonly #hand: Hand;
  /** Whether to announce when everything comes to rest. It is set when the user releases a ball. */
  #awaitsRest = false;

  constructor(player: Player, root: ShadowRoot, host: Host) {
    [this.#player, this.#host] = [player, host];
    const { signal } = this.#life;
    const frame = create("div", { class: "frame" });
    const show = (): void => this.#show();
    const { announce } = this.#announcer;
    const release = (): void => this.release();
    const showWarnings = (): void => this.#note.replaceChildren(player.warnings.join("; "));

    const palette = new Palette(frame, show, signal);
    this.#screen = new Screen(player, palette.color, show, signal);
    const owner: RunOwner = {
      ...host,
      show,
      paint: () => this.#screen.paint(undefined),
      announce,
      onProgress: (progress) => this.#onProgress(progress),
      onLeaveImpact: showWarnings,
      onProblem: (message) => this.#alert.replaceChildren(message),
      onNoImpact: () => this.#tell(say("page.no_impact")),
      onCrowd: (search) => this.#tellOfCrowd(search),
      mayExplain: () => true,
    };
    const run = new Run(player, this.#screen.element, this.#screen.element, owner, signal);
    this.run = run;
    const showsWorld = (): boolean => !run.isExplaining;
    const change = (action: () => void): void => this.#change(action, run.loop.isPlaying);
    const drive = (action: () => void): void => this.#change(action, true);
    const hand = { showsWorld, change, drive, release, announce, onChoice: show };
    this.#hand = attachHand(player, this.#screen, hand, signal);
    const slide = (action: () => void): void => {
      this.#hand.forget();
      change(action);
    };
    this.#groups = [sceneSliders(player, slide), liveControls(player, { change, drive })];
    this.#controls = figureControls(player, run, this, show);
    showWarnings();

    const { buttons, options } = this.#controls;
    frame.append(this.#screen.element, this.#alert, ...this.#groups.map((group) => group.element));
    frame.append(buttons, run.explainer.element, run.remarks, this.#note);
    frame.append(this.#readout.element, options, this.#announcer.element);
    root.replaceChildren(palette.element, frame);
    palette.refresh();
  }

  /** Applies the element's `renderer`, `show`, `ball`, `color-by` and `controls`. */
  configure(element: Element): void {
    const attribute = (name: string): string | null => element.getAttribute(name);
    this.#screen.useRenderer(attribute("renderer"));
    const [layers, ball] = [attribute("show") ?? this.#player.suggestedLayers().join(" "), attribute("ball")];
    this.#attempt(() => this.#controls.tickLayers(this.#player.show(layers)));
    this.#attempt(() => this.#player.chooseBall(ball === null ? undefined : this.#player.findBall(ball)));
    this.#attempt(() => this.#player.colorBy(attribute("color-by") ?? ""));
    this.#attempt(() => this.#player.offerControls(attribute("controls")));
    this.#screen.hasSliders = JSON.parse(this.#player.sliders()).length > 0;
    this.#show();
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
    this.#announcer.announce(say("page.was_reset"));
  }

  /** Lets go of any held ball, and plays. */
  release(): void {
    this.#hand.forget();
    if (this.#player.heldBall() === undefined) {
      this.run.play();
    } else {
      this.#awaitsRest = true;
      this.#change(() => this.#player.release(), true);
      this.#announcer.announce(say("page.released"));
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
    const showForces = button("page.show_forces", () => {
      this.#controls.tickLayers([...this.#controls.tickedLayers(), "forces"]);
      this.#show();
    });
    const offers = search ? [showForces, button("page.look_outside_crowd", search)] : [showForces];
    this.#tell(say("page.in_crowd"), create("br"), ...offers);
  }

  #jump(aim: () => void): Promise<Progress> {
    this.#hand.forget();
    this.#alert.replaceChildren();
    return this.run.jump(aim, true);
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
      this.#announcer.announce(say("page.at_rest"));
    }
  }

  /** Updates every part of the figure from the player and the checkboxes. */
  #show(): void {
    const { explainer, isExplaining } = this.run;
    this.#controls.show();
    this.watchImpacts();
    this.#screen.paint(explainer.step());
    this.#readout.show(JSON.parse(this.#player.readout()));
    for (const group of this.#groups) group.show(!isExplaining);
    this.run.showRemarks();
  }
}
