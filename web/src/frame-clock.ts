/** Time is played in whole ticks of this many seconds. */
const TICK = 1 / 120;
/** The most real time, in seconds, that one frame accounts for, however late it comes. */
const LONGEST_FRAME = 0.1;
/** The most ticks that one frame plays. */
const MOST_TICKS = 16;

/** Turns the times of frames into whole ticks. */
export class FrameClock {
  #lastFrame: number | undefined;
  #unplayed = 0;

  /** The seconds to play in the frame at `now` milliseconds. */
  take(now: number): number {
    this.#unplayed += Math.min((now - (this.#lastFrame ?? now)) / 1000, LONGEST_FRAME);
    this.#lastFrame = now;
    const seconds = Math.min(Math.floor(this.#unplayed / TICK), MOST_TICKS) * TICK;
    this.#unplayed -= seconds;
    return seconds;
  }

  /** Drops the time that has not been played yet, when frames stop for a while. */
  reset(): void {
    [this.#lastFrame, this.#unplayed] = [undefined, 0];
  }
}
