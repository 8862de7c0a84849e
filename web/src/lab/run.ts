import type { Impact } from "../data";
import { Progress } from "../engine";
import { Explainer } from "../explainer";
import { PlayLoop } from "../play-loop";
import { causeOf } from "../words";
import type { LabPlayer } from "./player";
import { say } from "./words";

/** A jump that takes longer than this many milliseconds shows how far it has come, and can be paused. */
const REPORT_INTERVAL = 300;

export interface Observer {
  /** Something has changed, and will again in the next frame if `isRunning`. */
  onChange(isRunning: boolean): void;
  onPlayed(): void;
  onImpact(impact: Impact): void;
  onProblem(message: string): void;
  onNoImpact(): void;
  /** The impacts here are a crowd's. `search` looks for one outside it, which may be slow. */
  onCrowd(search?: () => void): void;
  announce(message: string): void;
  /** An explanation has every mass and velocity, which a lesson may hide. */
  mayExplain(): boolean;
}

/** Plays, scrubs and steps the scene's run, and opens the explanations of its impacts. */
export class Run {
  readonly loop: PlayLoop;
  readonly explainer: Explainer;
  isAtImpact = false;
  readonly #player: LabPlayer;
  readonly #observer: Observer;
  /** Whether an impact that the run stops at should open its explanation. */
  #explains = false;
  #isOnLongJump = false;

  /** It plays while any of `frame` is on screen. `view` is the picture of the world. */
  constructor(player: LabPlayer, frame: Element, view: HTMLElement, observer: Observer, signal: AbortSignal) {
    [this.#player, this.#observer] = [player, observer];
    const listener = { onProgress: this.#onProgress.bind(this), onFailure: this.#onFailure.bind(this) };
    this.loop = new PlayLoop(player, frame, listener, signal);
    const onStepChange = (): void => {
      // The explanation's buttons are about to vanish.
      if (!this.isExplaining && this.explainer.element.matches(":focus-within"))
        view.focus({ preventScroll: true });
      observer.onChange(false);
    };
    this.explainer = new Explainer({
      onStepChange,
      onContinue: () => this.play(),
      announce: observer.announce,
    });
  }

  get isRunning(): boolean {
    return this.#isOnLongJump || (this.loop.isPlaying && !this.#player.isIdle());
  }

  get isJumping(): boolean {
    return this.#isOnLongJump;
  }

  get isExplaining(): boolean {
    return this.explainer.step !== undefined;
  }

  /** Whether the world is still as the scene describes it. */
  get isAtStart(): boolean {
    return this.#player.lab.isAtStart(this.#player) && !this.isRunning;
  }

  /** Lets go of any held ball, and plays. A run that has come to rest is played again, with the hand's moves. */
  play(): void {
    const player = this.#player;
    if (player.isIdle() && player.heldBall() === undefined) player.rewind();
    this.#release();
    this.#explains = true;
    this.#setPlaying(true);
  }

  pause(): void {
    this.loop.setPlaying(false);
    this.#observer.onChange(false);
  }

  reset(): void {
    this.#player.reset();
    this.#setPlaying(false);
  }

  /** Goes back to the start, with the hand's moves still to be replayed. */
  rewind(): void {
    this.#player.rewind();
    this.#setPlaying(false);
  }

  /** Runs an action of the hand, after which the world goes on. */
  act(action: () => void): void {
    try {
      action();
      this.#explains = true;
      this.#setPlaying(true);
    } catch (error) {
      this.#onFailure(error);
    }
  }

  seek(time: number): Promise<Progress> {
    if (time > this.#player.time()) this.#release();
    return this.jump(() => (time === 0 ? this.#player.rewind() : this.#player.seek(time)));
  }

  /** If `explains`, and the run pauses at impacts, the explanation opens there. */
  nextImpact(explains: boolean, then?: () => void): void {
    this.#unlessInCrowd(async () => {
      this.#release();
      if ((await this.jump(() => this.#player.nextImpact(), explains)) === Progress.AtImpact) then?.();
    });
  }

  previousImpact(): void {
    this.#unlessInCrowd(() => this.jump(() => this.#player.previousImpact(), true));
  }

  async jump(aim: () => void, explains = false): Promise<Progress> {
    this.#explains = explains;
    const reporter = setInterval(() => {
      this.#isOnLongJump = true;
      this.#observer.onChange(false);
    }, REPORT_INTERVAL);
    const progress = await this.loop.jump(aim);
    clearInterval(reporter);
    if (this.#isOnLongJump) {
      this.#isOnLongJump = false;
      this.#observer.onChange(false);
    }
    return progress;
  }

  explain(): void {
    if (!this.#observer.mayExplain()) return;
    this.#unlessInCrowd(async () => {
      if (this.isAtImpact || (await this.jump(() => this.#player.previousImpact())) === Progress.AtImpact) {
        this.explainer.open(this.#player);
        this.explainer.focus();
      }
    });
  }

  #unlessInCrowd(search: () => void): void {
    if (this.isAtImpact || !this.#player.isInCrowd()) {
      search();
    } else {
      this.pause();
      this.#observer.onCrowd(search);
    }
  }

  /** Lets go of a held ball, unless the hand's own moves are still to be replayed. */
  #release(): void {
    if (this.#player.heldBall() === undefined || this.#player.isReplaying()) return;
    this.#player.release();
    this.#observer.announce(say("page.released"));
  }

  #setPlaying(isPlaying: boolean): void {
    this.loop.setPlaying(isPlaying);
    this.#leaveImpact();
    this.#observer.onChange(false);
  }

  #leaveImpact(): void {
    this.isAtImpact = false;
    this.explainer.close();
  }

  #onProgress(progress: Progress, isRunning: boolean): void {
    const wasPlayed = this.loop.isPlaying || this.#explains;
    wasPlayed ? this.#observer.onPlayed() : this.#player.lab.loudness();
    if (progress === Progress.AtImpact) {
      this.isAtImpact = true;
      const isWanted = this.isExplaining || (this.#explains && this.loop.pausesAtImpacts);
      if (isWanted && this.#observer.mayExplain()) {
        this.explainer.open(this.#player);
      } else {
        this.#observer.announce(JSON.parse(this.#player.explain()).title);
      }
    } else if (progress === Progress.NoImpact) {
      this.#player.isInCrowd() ? this.#observer.onCrowd() : this.#observer.onNoImpact();
    } else if (!isRunning) {
      this.#leaveImpact();
      const isOver = this.#player.isIdle() && this.#player.heldBall() === undefined;
      if (this.loop.isPlaying && isOver) this.#observer.announce(say("page.at_rest"));
    }
    this.#observer.onChange(isRunning);
    for (const impact of JSON.parse(this.#player.takeImpacts(true))) this.#observer.onImpact(impact);
  }

  #onFailure(error: unknown): void {
    this.#observer.onProblem(causeOf(error));
    this.#setPlaying(false);
  }
}
