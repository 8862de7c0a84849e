import { type Player, Progress } from "./engine";
import { FrameClock } from "./frame-clock";

/** How long a run must stay slow before it is reported as crawling, in milliseconds. */
const CRAWL_TIME = 1500;
/** A frame is slow if it simulates less than this fraction of the time that it was asked to, or of real time. */
const CRAWL_SHARE = 0.05;

/** The longest that any work keeps the page waiting, in milliseconds. */
const WORK_SLICE = 30;
/** The time for one frame's physics and drawing together, in ms. A run that needs more plays slower, at 30 frames a second. */
const FRAME_BUDGET = 27;
/** The least time that a frame gives to the physics, however long it takes to draw. */
const LEAST_WORK = 6;

/** Repeats `step` until it returns false, or the page has waited long enough. */
export function workForSlice(step: () => boolean, milliseconds = WORK_SLICE): void {
  const deadline = performance.now() + milliseconds;
  while (step() && performance.now() < deadline);
}

export interface Observer {
  /** Called after the world has advanced. It will advance again in the next frame if `isRunning`. */
  onProgress(progress: Progress, isRunning: boolean): void;
  onFailure(error: unknown): void;
}

/** Moves a player through time: frame by frame while it plays, and in slices on a jump. */
export class PlayLoop {
  speed = 1;
  pausesAtImpacts = false;
  readonly #player: Player;
  readonly #observer: Observer;
  readonly #clock = new FrameClock();
  #isPlaying = false;
  #isOnScreen = false;
  #frame: number | undefined;
  /** Counts commands, so that a jump can tell that a later one has taken over. */
  #command = 0;
  /** The time of the first in the present series of slow frames, in milliseconds. */
  #slowSince: number | undefined;
  /** How long it has lately taken to show a frame, in milliseconds. */
  #showingTime = 0;

  /** Creates a loop that plays only while `view` is on screen. */
  constructor(player: Player, view: Element, observer: Observer, signal: AbortSignal) {
    [this.#player, this.#observer] = [player, observer];
    const visibility = new IntersectionObserver((entries) => {
      this.#isOnScreen = entries.at(-1)?.isIntersecting ?? false;
      this.wake();
    });
    visibility.observe(view);
    document.addEventListener("visibilitychange", () => this.#clock.reset(), { signal });
    signal.addEventListener("abort", () => {
      visibility.disconnect();
      this.setPlaying(false);
    });
  }

  /** The simulated seconds that pass in each second on the screen. */
  get rate(): number {
    return this.speed * this.#player.pace();
  }

  get isPlaying(): boolean {
    return this.#isPlaying;
  }

  /** Whether the run is playing, but the engine has so much to do that the clock hardly moves. */
  get isCrawling(): boolean {
    return this.#slowSince !== undefined && performance.now() - this.#slowSince > CRAWL_TIME;
  }

  /** Starts or stops playing, and cancels any jump. */
  setPlaying(isPlaying: boolean): void {
    this.#isPlaying = isPlaying;
    this.#command++;
    this.wake();
  }

  /** Requests an animation frame if the run is playing, visible and not idle. Otherwise cancels any request. */
  wake(): void {
    if (this.#isPlaying && this.#isOnScreen && !this.#player.isIdle()) {
      this.#frame ??= requestAnimationFrame((now) => this.#play(now));
    } else {
      if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
      this.#frame = this.#slowSince = undefined;
      this.#clock.reset();
    }
  }

  /** Pauses, calls `aim` to set a target, and advances to it. Returns `Working` if the jump was cut short. */
  async jump(aim: () => void): Promise<Progress> {
    this.setPlaying(false);
    const command = this.#command;
    aim();
    let progress = this.#work();
    while (progress === Progress.Working && command === this.#command) {
      await new Promise((resolve) => setTimeout(resolve));
      if (command === this.#command) progress = this.#work();
    }
    if (progress !== Progress.Working) this.#observer.onProgress(progress, false);
    return progress;
  }

  #play(now: number): void {
    this.#frame = undefined;
    const [start, seconds] = [this.#player.time(), this.#clock.take(now) * this.rate];
    this.#player.playTo(start + seconds, this.pausesAtImpacts);
    const progress = this.#work(Math.max(FRAME_BUDGET - this.#showingTime, LEAST_WORK));
    const least = (CRAWL_SHARE * seconds) / Math.max(this.speed, 1);
    const isSlow = progress === Progress.Working && this.#player.time() - start < least;
    if (seconds > 0) this.#slowSince = isSlow ? (this.#slowSince ?? now) : undefined;
    if (progress === Progress.AtImpact) this.#isPlaying = false;
    this.wake();
    const before = performance.now();
    this.#observer.onProgress(progress, this.#frame !== undefined);
    this.#showingTime = (this.#showingTime + performance.now() - before) / 2;
  }

  #work(milliseconds = WORK_SLICE): Progress {
    let progress = Progress.Working;
    try {
      workForSlice(() => {
        progress = this.#player.step();
        return progress === Progress.Working;
      }, milliseconds);
      return progress;
    } catch (error) {
      this.setPlaying(false);
      this.#observer.onFailure(error);
      return Progress.Working;
    }
  }
}

/** Returns a function that schedules `work` for the next turn of the event loop. Repeated calls count as one. */
export function deferred(signal: AbortSignal, work: () => void): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      if (!signal.aborted) work();
    });
  };
}
