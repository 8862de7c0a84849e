import { type Player, Progress } from "../engine";
import { Run, type RunOwner } from "../run";
import { say } from "./words";

/** A jump that takes longer than this many milliseconds shows how far it has come, and can be paused. */
const REPORT_INTERVAL = 300;

export interface LabRunOwner extends RunOwner {
  /** Whether the run may play. A lesson keeps it at its start until the student has answered. */
  mayPlay(): boolean;
  /** Ends any drag of the held ball, which is about to be released. */
  endDrag(): void;
}

/** The lab's run. Unlike a figure's, it can be scrubbed, and it replays the hand's moves from the start. */
export class LabRun extends Run {
  /** Whether a jump is taking long enough to show its progress. */
  isJumping = false;
  readonly #player: Player;
  readonly #owner: LabRunOwner;

  constructor(player: Player, frame: Element, view: HTMLElement, owner: LabRunOwner, signal: AbortSignal) {
    super(player, frame, view, owner, signal);
    [this.#player, this.#owner] = [player, owner];
  }

  get isRunning(): boolean {
    return this.isJumping || (this.loop.isPlaying && !this.#player.isIdle());
  }

  get isOver(): boolean {
    return this.#player.isOver();
  }

  /** Whether the user is holding a ball now, as opposed to a replay holding it. */
  get holdsBall(): boolean {
    return this.#player.heldBall() !== undefined && !this.#player.isReplaying();
  }

  /** Lets go of any held ball, and plays. A run that is over is played again, with the hand's moves. */
  override play(): void {
    if (!this.#owner.mayPlay()) return;
    this.#owner.endDrag();
    if (this.isOver) this.#player.rewind();
    this.#release();
    this.setPlaying(true);
  }

  reset(): void {
    this.#owner.endDrag();
    this.#player.reset();
    this.setPlaying(false);
  }

  /** Goes back to the start, with the hand's moves still to be replayed. */
  rewind(): void {
    this.#owner.endDrag();
    this.#player.rewind();
    this.setPlaying(false);
  }

  /** Runs an action of the hand, after which the world goes on. */
  act(action: () => void): void {
    try {
      action();
      this.setPlaying(true);
    } catch (error) {
      this.fail(error);
    }
  }

  seek(time: number): void {
    if (time > this.#player.time()) this.#release();
    this.jump(() => (time === 0 ? this.#player.rewind() : this.#player.seek(time)));
  }

  /** Goes to the next impact. If `then` is given, it is called there instead of opening an explanation. */
  nextImpact(then?: () => void): void {
    if (!this.#owner.mayPlay()) return;
    if (then) this.explainer.close();
    this.unlessInCrowd(async () => {
      this.#release();
      if ((await this.jump(() => this.#player.nextImpact(), !then)) === Progress.AtImpact) then?.();
    });
  }

  previousImpact(): void {
    this.unlessInCrowd(() => this.jump(() => this.#player.previousImpact(), true));
  }

  /** Jumps as `Run.jump` does, and shows its progress. Without an `aim`, it keeps the player's present target. */
  override async jump(aim: () => void = () => {}, explains = false): Promise<Progress> {
    const report = (isJumping: boolean): void => {
      this.isJumping = isJumping;
      this.#owner.show(false);
    };
    const reporter = setInterval(() => report(true), REPORT_INTERVAL);
    const progress = await super.jump(aim, explains);
    clearInterval(reporter);
    if (this.isJumping) report(false);
    return progress;
  }

  #release(): void {
    if (!this.holdsBall) return;
    this.#player.release();
    this.#owner.announce(say("page.released"));
  }
}
