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
  notify(message: string, isProblem: boolean): void;
  announce(message: string): void;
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

  constructor(player: LabPlayer, view: HTMLElement, observer: Observer, signal: AbortSignal) {
    [this.#player, this.#observer] = [player, observer];
    const listener = { onProgress: this.#onProgress.bind(this), onFailure: this.#onFailure.bind(this) };
    this.loop = new PlayLoop(player, view, listener, signal);
    const onTurn = (): void => {
      // The explanation's buttons are about to vanish.
      if (!this.isExplaining && this.explainer.element.matches(":focus-within"))
        view.focus({ preventScroll: true });
      observer.onChange(false);
    };
    this.explainer = new Explainer({ onTurn, onContinue: () => this.play(), announce: observer.announce });
  }

  get isRunning(): boolean {
    return this.#isOnLongJump || (this.loop.isPlaying && !this.#player.isIdle());
  }

  get isExplaining(): boolean {
    return this.explainer.step !== undefined;
  }

  /** Whether the world is still as the scene describes it. */
  get isAtStart(): boolean {
    return this.#player.time() === 0 && !this.isRunning && !this.isAtImpact;
  }

  /** Lets go of any held ball, and plays. A run that has come to rest starts again. */
  play(): void {
    const player = this.#player;
    if (player.isIdle() && player.heldBall() === undefined) player.reset();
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
    if (time > this.#player.time()) this.#releaseIfStuck();
    return this.jump(() => this.#player.seek(time));
  }

  nextImpact(explains: boolean): Promise<Progress> {
    this.#releaseIfStuck();
    return this.jump(() => this.#player.nextImpact(), explains);
  }

  async jump(aim: () => void, explains = false): Promise<Progress> {
    this.#explains = explains;
    this.#player.lab.endPrediction();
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

  async explain(): Promise<void> {
    if (this.isAtImpact || (await this.jump(() => this.#player.previousImpact())) === Progress.AtImpact) {
      this.explainer.open(this.#player);
      this.explainer.focus();
    }
  }

  /** With a ball in the hand and no release to replay, nothing would come of going on. */
  #releaseIfStuck(): void {
    if (!this.#player.isReplaying()) this.#release();
  }

  #release(): void {
    if (this.#player.heldBall() === undefined) return;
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
    this.#player.lab.endPrediction();
    this.explainer.close();
  }

  #onProgress(progress: Progress, isRunning: boolean): void {
    const wasPlayed = this.loop.isPlaying || this.#explains;
    wasPlayed ? this.#observer.onPlayed() : this.#player.lab.loudness();
    if (progress === Progress.AtImpact) {
      this.isAtImpact = true;
      if (this.isExplaining || (this.#explains && this.loop.pausesAtImpacts)) {
        this.explainer.open(this.#player);
      } else {
        this.#observer.announce(JSON.parse(this.#player.explain()).title);
      }
    } else if (progress === Progress.NoImpact) {
      this.#observer.notify(say("page.no_impact"), false);
    } else if (!isRunning) {
      this.#leaveImpact();
      const isOver = this.#player.isIdle() && this.#player.heldBall() === undefined;
      if (this.loop.isPlaying && isOver) this.#observer.announce(say("page.at_rest"));
    }
    this.#observer.onChange(isRunning);
    for (const impact of JSON.parse(this.#player.takeImpacts(true))) this.#observer.onImpact(impact);
  }

  #onFailure(error: unknown): void {
    this.#observer.notify(causeOf(error), true);
    this.#setPlaying(false);
  }
}
