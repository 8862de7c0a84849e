import type { Player } from "./engine";
import type { Emit } from "./events.js";
import { listControls } from "./live-controls";

/** Tells a page what its figure does, by the events of `events.ts`. */
export class Reporter {
  readonly #player: Player;
  readonly #emit: Emit;
  #wasPlaying = false;
  #wasAtRest: boolean;

  constructor(player: Player, emit: Emit) {
    [this.#player, this.#emit] = [player, emit];
    this.#wasAtRest = this.#player.isOver();
  }

  /** Call this whenever the picture has been drawn. */
  afterFrame(isPlaying: boolean): void {
    const [time, isAtRest] = [this.#player.time(), this.#player.isOver()];
    const [hasSwitched, hasStopped] = [isPlaying !== this.#wasPlaying, isAtRest && !this.#wasAtRest];
    // A listener may change the figure, and so call this again.
    [this.#wasPlaying, this.#wasAtRest] = [isPlaying, isAtRest];
    if (hasSwitched) this.#emit(isPlaying ? "play" : "pause", { time });
    this.#emit("frame", { time });
    if (hasStopped) this.#emit("rest", { time });
  }

  keyChanged(key: string): void {
    this.#emit("change", { key, value: JSON.parse(this.#player.value(key)) });
  }

  /**
   * Call this before an action of the hand, and what it returns after that action. It tells of the live controls that
   * have changed, and of a ball that has been let go.
   */
  watchHand(): () => void {
    const player = this.#player;
    const [controls, held] = [listControls(player), player.heldBall()];
    const [name, position] = held === undefined ? [] : [player.name(held), [...player.position(held)]];
    return () => {
      for (const [index, { key, value }] of listControls(player).entries())
        if (value !== controls[index]?.value) this.keyChanged(key);
      if (!position || player.heldBall() !== undefined) return;
      this.#emit("change", {
        key: `${name === String(held) ? "ball." : ""}${name}.position`,
        value: position,
      });
    };
  }
}
