import { Announcer } from "./announcer";
import { Controls } from "./controls";
import type { Impact, State } from "./data";
import { button, create } from "./dom";
import { type Player, Progress } from "./engine";
import { Explainer } from "./explainer";
import { Hand } from "./hand";
import { LiveControls } from "./live-controls";
import { Palette } from "./paint/palette";
import { PlayLoop } from "./play-loop";
import { Readout } from "./readout";
import { Remarks } from "./remarks";
import { Screen } from "./screen";
import { Sliders } from "./sliders";
import { causeOf, say } from "./words";

const SLOW_MOTION = 0.1;
/** Numbers that change more often than this, in milliseconds, cannot be read. */
const READOUT_INTERVAL = 100;

export interface Host {
  isListening(): boolean;
  onImpact(impact: Impact): void;
}

/** A running scene with its controls. It ties the parts together, and owns the player's memory. */
export class Figure {
  readonly #player: Player;
  readonly #host: Host;
  readonly #life = new AbortController();
  readonly #announcer = new Announcer();
  readonly #readout = new Readout();
  readonly #remarks = new Remarks();
  readonly #alert = create("p", { class: "problem", part: "problem", role: "alert" });
  readonly #note = create("p", { class: "muted note" });
  readonly #palette: Palette;
  readonly #screen: Screen;
  readonly #loop: PlayLoop;
  readonly #controls: Controls;
  readonly #live: LiveControls;
  readonly #sliders: Sliders;
  readonly #explainer: Explainer;
  readonly #hand: Hand;
  #isAtImpact = false;
  /** Whether someone has released a ball, and would like to hear when all is still. */
  #awaitsRest = false;
  #nextReadout = 0;

  constructor(player: Player, root: ShadowRoot, host: Host) {
    [this.#player, this.#host] = [player, host];
    const { signal } = this.#life;
    const frame = create("div", { class: "frame" });
    const show = (): void => this.#show();
    const announce = (message: string): void => this.#announcer.announce(message);
    const release = (): void => this.release();

    this.#palette = new Palette(frame, show, signal);
    this.#screen = new Screen(player, this.#palette.color, show, signal);
    this.#screen.element.setAttribute("aria-describedby", "keys");
    const observer = { onProgress: this.#onProgress.bind(this), onFailure: this.#onFailure.bind(this) };
    this.#loop = new PlayLoop(player, this.#screen.element, observer, signal);
    this.#explainer = new Explainer({
      onStepChange: () => this.#onStepChange(),
      onContinue: () => this.play(),
      announce,
    });
    const showsWorld = (): boolean => this.#explainer.step === undefined;
    const change = this.#change.bind(this);
    const drive = (action: () => void): void => {
      this.#loop.setPlaying(true);
      change(action);
    };
    this.#hand = new Hand(player, this.#screen, { showsWorld, change, drive, release, announce }, signal);
    this.#live = new LiveControls(player, { change, drive });
    this.#sliders = new Sliders(player, (action) => {
      this.#hand.forget();
      change(action);
    });
    this.#controls = new Controls(player, {
      release,
      reset: () => this.reset(),
      togglePlaying: () => (this.#loop.isPlaying ? this.pause() : this.play()),
      previousImpact: () => this.#unlessInCrowd(() => this.previousImpact()),
      nextImpact: () => this.#unlessInCrowd(() => this.nextImpact()),
      explain: () => this.#unlessInCrowd(() => this.#explain()),
      applyOptions: show,
    });
    this.#note.append(player.warnings().join("; "));

    const { buttons, options } = this.#controls;
    frame.append(this.#screen.element, this.#alert, this.#sliders.element, this.#live.element);
    frame.append(buttons, this.#explainer.element, this.#remarks.element, this.#note);
    frame.append(this.#readout.element, options, this.#announcer.element);
    root.replaceChildren(this.#palette.element, frame);
    this.#palette.refresh();
  }

  /** Applies the element's `renderer`, `show`, `color-by` and `controls`. */
  configure(attribute: (name: string) => string | null): void {
    this.#screen.useRenderer(attribute("renderer"));
    this.#attempt(() => {
      this.#controls.layers = this.#player.show(attribute("show") ?? "");
    });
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

  play(): void {
    this.#leaveImpact();
    this.#loop.setPlaying(true);
    this.#show();
  }

  pause(): void {
    this.#loop.setPlaying(false);
    this.#show();
  }

  reset(): void {
    this.#hand.forget();
    this.#awaitsRest = false;
    this.#change(() => this.#player.reset());
    this.#announcer.announce(say("page.was_reset"));
  }

  /** Lets go of any held ball, and plays. */
  release(): void {
    this.#hand.forget();
    if (this.#player.heldBall() !== undefined) {
      this.#awaitsRest = true;
      this.#change(() => this.#player.release());
      this.#announcer.announce(say("page.released"));
    }
    this.play();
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

  /** A crowd has no impacts to stop at, and the search for one outside it is slow, so that is only offered. */
  #unlessInCrowd(search: () => void): void {
    if (this.#isAtImpact || !this.#player.isInCrowd()) {
      search();
    } else {
      this.pause();
      this.#tellOfCrowd(button("page.look_outside_crowd", search));
    }
  }

  #tellOfCrowd(...offers: HTMLElement[]): void {
    const showForces = button("page.show_forces", () => {
      this.#controls.layers = [...this.#controls.layers, "forces"];
      this.#show();
    });
    this.#note.replaceChildren(say("page.in_crowd"), create("br"), showForces, ...offers);
    this.#announcer.announce(say("page.in_crowd"));
  }

  async #explain(): Promise<void> {
    if (this.#isAtImpact || (await this.previousImpact())) {
      this.#explainer.open(this.#player);
      this.#explainer.focus();
    }
  }

  #jump(aim: () => void): Promise<Progress> {
    this.#hand.forget();
    this.#alert.replaceChildren();
    return this.#loop.jump(aim);
  }

  #change(action: () => void): void {
    this.#leaveImpact();
    this.#alert.replaceChildren();
    this.#attempt(action);
    this.#loop.setPlaying(this.#loop.isPlaying);
    this.#show();
  }

  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#alert.replaceChildren(causeOf(error));
    }
  }

  #leaveImpact(): void {
    this.#isAtImpact = false;
    this.#note.replaceChildren(this.#player.warnings().join("; "));
    this.#explainer.close();
  }

  #onProgress(progress: Progress, isRunning: boolean): void {
    if (progress === Progress.AtImpact) {
      this.#onImpact();
    } else if (progress === Progress.NoImpact && this.#player.isInCrowd()) {
      this.#tellOfCrowd();
    } else if (progress === Progress.NoImpact) {
      this.#note.replaceChildren(say("page.no_impact"));
      this.#announcer.announce(say("page.no_impact"));
    } else if (!isRunning) {
      this.#leaveImpact();
    }
    if (this.#awaitsRest && progress === Progress.Arrived && this.#player.isIdle()) {
      this.#awaitsRest = false;
      this.#announcer.announce(say("page.at_rest"));
    }
    isRunning && performance.now() < this.#nextReadout ? this.#screen.paint(undefined) : this.#show();
    for (const impact of JSON.parse(this.#player.takeImpacts(this.#host.isListening())))
      this.#host.onImpact(impact);
  }

  #onImpact(): void {
    this.#hand.forget();
    this.#isAtImpact = true;
    this.#note.replaceChildren();
    if (this.#loop.pausesAtImpacts || this.#explainer.step !== undefined) {
      this.#explainer.open(this.#player);
    } else {
      this.#announcer.announce(JSON.parse(this.#player.explain()).title);
    }
  }

  #onFailure(error: unknown): void {
    this.#leaveImpact();
    this.#alert.replaceChildren(causeOf(error));
    this.#show();
  }

  #onStepChange(): void {
    // The explanation's buttons are about to vanish.
    if (this.#explainer.step === undefined && this.#explainer.element.matches(":focus-within")) {
      this.#screen.element.focus({ preventScroll: true });
    }
    this.#show();
  }

  /** Brings everything up to date with the player and the checkboxes. */
  #show(): void {
    const controls = this.#controls;
    this.#loop.speed = controls.slowMotion.checked ? SLOW_MOTION : 1;
    this.#loop.pausesAtImpacts = controls.pauseAtImpacts.checked;
    this.#player.show([...controls.layers, this.#isAtImpact ? "impacts" : ""].join(" "));
    this.watchImpacts();
    this.#screen.paint(this.#explainer.step);
    this.#readout.show(JSON.parse(this.#player.readout()));
    this.#sliders.show(this.#explainer.step === undefined);
    this.#live.show(this.#explainer.step === undefined);
    this.#remarks.show(this.#player, this.#loop.isCrawling);
    controls.show(this.#player, this.#loop.isPlaying, this.#isAtImpact);
    this.#nextReadout = performance.now() + READOUT_INTERVAL;
  }
}
