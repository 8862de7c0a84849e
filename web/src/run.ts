import type { Impact } from "./data.js";
import { create, setText } from "./dom";
import { type Player, Progress } from "./engine";
import { explainer } from "./explainer";
import { PlayLoop } from "./play-loop";
import { causeOf, speaker } from "./words";

/** The least time between updates of the numbers during a run, in ms. Faster changes could not be read. */
const READOUT_INTERVAL = 100;
/** The pause is also at least this many times as long as the last update took, which matters among very many balls. */
const READOUT_PAUSE = 10;

export interface RunOwner {
  /** Brings everything up to date. Another frame follows at once if `isRunning`. */
  show(isRunning: boolean): void;
  /** Redraws only what moves in every frame. */
  paint(): void;
  announce(message: string): void;
  /** Called after the run has advanced. `wasPlayed` is false if it only skipped to another time. */
  onProgress(progress: Progress, isRunning: boolean, wasPlayed: boolean): void;
  onLeaveImpact?(): void;
  onProblem(message: string): void;
  onNoImpact(): void;
  /** Called when the impacts are a crowd's, and cannot be shown. `search` looks for another, which may be slow. */
  onCrowd(search?: () => void): void;
  /** Whether anyone wants `onImpact` to be called. */
  isListening(): boolean;
  onImpact(impact: Impact): void;
  /** Whether explanations are allowed. They show every mass and velocity, which a lesson may hide. */
  mayExplain(): boolean;
}

/** Plays a scene's run, jumps within it, and opens the explanations of its impacts and forces. */
export class Run {
  readonly loop: PlayLoop;
  readonly explainer: ReturnType<typeof explainer>;
  /** Says why a side has stopped, a door is still open, or the clock hardly moves. */
  readonly remarks = create("p", { class: "remarks", part: "remarks", role: "status" });
  isAtImpact = false;
  readonly #player: Player;
  readonly #owner: RunOwner;
  /** Whether the run counts as being played, so that an impact at which it pauses opens its explanation. */
  #explains = false;
  #nextReadout = 0;

  /** The run plays only while some of `frame` is on screen. `view` is the picture of the world. */
  constructor(player: Player, frame: Element, view: HTMLElement, owner: RunOwner, signal: AbortSignal) {
    [this.#player, this.#owner] = [player, owner];
    const observer = { onProgress: this.#onProgress.bind(this), onFailure: this.fail.bind(this) };
    this.loop = new PlayLoop(player, frame, observer, signal);
    const onStepChange = (): void => {
      // The explanation's buttons are about to be hidden, so move the focus to the view.
      if (!this.isExplaining && this.explainer.element.matches(":focus-within"))
        view.focus({ preventScroll: true });
      owner.show(false);
    };
    this.explainer = explainer(
      {
        onStepChange,
        onContinue: () => this.play(),
        explain: () => (this.isAtImpact ? player.explain() : player.explainForces()),
        announce: owner.announce,
      },
      speaker(player.language()),
    );
  }

  get isExplaining(): boolean {
    return this.explainer.step() !== undefined;
  }

  applyOptions(speed: number, pausesAtImpacts: boolean, layers: string[]): void {
    Object.assign(this.loop, { speed, pausesAtImpacts });
    this.#player.show([...layers, this.isAtImpact ? "impacts" : ""].join(" "));
  }

  showRemarks(): void {
    const crawling = this.loop.isCrawling ? [speaker(this.#player.language())("run.crawls")] : [];
    setText(this.remarks, [...this.#player.remarks(), ...crawling].join("\n"));
  }

  play(): void {
    this.setPlaying(true);
  }

  /** Pauses the run. Unlike `setPlaying(false)`, this stays at an impact and leaves its explanation open. */
  pause(): void {
    this.loop.setPlaying(false);
    this.#owner.show(false);
  }

  setPlaying(isPlaying: boolean): void {
    this.#explains ||= isPlaying;
    this.loop.setPlaying(isPlaying);
    this.#leaveImpact();
    this.#owner.show(false);
  }

  /** Calls `aim` to set a target, and advances to it. If `explains`, an impact there may open its explanation. */
  jump(aim: () => void, explains = false): Promise<Progress> {
    this.#explains = explains;
    return this.loop.jump(aim);
  }

  /**
   * Opens the explanation of the impact at which the run has stopped, or else of the forces on the chosen ball. If no
   * force acts on it, an earlier impact has more to explain, and the run goes back to that.
   */
  async explain(): Promise<void> {
    const player = this.#player;
    if (!this.#owner.mayExplain()) return;
    if (!this.isAtImpact && !player.hasForces() && player.hasPreviousImpact() && !player.isInCrowd()) {
      if ((await this.jump(() => player.previousImpact())) !== Progress.AtImpact) return;
    } else {
      this.loop.setPlaying(false);
    }
    this.explainer.open();
    this.explainer.focus();
  }

  /** Renews an open explanation of forces. Call this when another ball has been chosen. */
  explainAgain(): void {
    if (this.isExplaining && !this.isAtImpact) this.explainer.open();
  }

  /** Runs `search` for an impact. In a crowd, which has none to stop at, it is slow and so is only offered. */
  unlessInCrowd(search: () => void): void {
    if (this.isAtImpact || !this.#player.isInCrowd()) {
      search();
    } else {
      this.pause();
      this.#owner.onCrowd(search);
    }
  }

  /** Stops, and reports `error`. */
  fail(error: unknown): void {
    this.#owner.onProblem(causeOf(error));
    this.setPlaying(false);
  }

  #leaveImpact(): void {
    this.isAtImpact = false;
    this.#owner.onLeaveImpact?.();
    this.explainer.close();
  }

  #onProgress(progress: Progress, isRunning: boolean): void {
    const [player, owner] = [this.#player, this.#owner];
    owner.onProgress(progress, isRunning, this.loop.isPlaying || this.#explains);
    if (progress === Progress.AtImpact) {
      this.isAtImpact = true;
      const isWanted = this.isExplaining || (this.#explains && this.loop.pausesAtImpacts);
      if (isWanted && owner.mayExplain()) this.explainer.open();
      else owner.announce(JSON.parse(player.explain()).title);
    } else if (progress === Progress.NoImpact) {
      if (player.isInCrowd()) owner.onCrowd();
      else owner.onNoImpact();
    } else if (!isRunning) {
      this.#leaveImpact();
    }
    if (isRunning && performance.now() < this.#nextReadout) {
      owner.paint();
    } else {
      const start = performance.now();
      owner.show(isRunning);
      const end = performance.now();
      this.#nextReadout = end + Math.max(READOUT_INTERVAL, READOUT_PAUSE * (end - start));
    }
    for (const impact of JSON.parse(player.takeImpacts(owner.isListening()))) owner.onImpact(impact);
  }
}
