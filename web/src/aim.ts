import type { Player } from "./engine";
import { speaker } from "./words";

/** What each arrow key does to a shot: degrees anticlockwise, and steps of speed. */
const NUDGES: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** The share of a degree by which a key turns a shot while Shift is down. */
const FINE_TURN = 0.1;
/** A throw has the ball's mean velocity over this many milliseconds before it is let go. */
const THROW_TIME = 80;

export interface AimOwner {
  /** Runs a change after which the world goes on. */
  drive(action: () => void): void;
  /** Pauses the run, and draws the picture again. */
  pause(): void;
  announce(message: string): void;
}

export function isAiming(player: Player): boolean {
  return player.aim().length > 0;
}

/** Aims a shot, with a cue that a pointer pulls back or from the keyboard. The run is paused meanwhile. */
export function aiming(player: Player, owner: AimOwner) {
  const say = speaker(player.language());

  function adjust(change: () => void): void {
    change();
    owner.pause();
    const [speed = 0, angle = 0] = player.aim();
    if (isAiming(player)) owner.announce(say("page.aiming", { speed, angle }));
  }

  /** Makes the shot, unless it has no speed. */
  function shoot(): void {
    if (!player.aim()[0]) {
      cancel();
      return;
    }
    owner.drive(() => player.shoot());
    owner.announce(say("page.thrown"));
  }

  function cancel(): void {
    if (isAiming(player)) adjust(() => player.cancelAim());
  }

  /** Handles a key while a shot is being aimed. Returns whether the key meant anything. */
  function onKey({ key, shiftKey }: KeyboardEvent): boolean {
    const nudge = NUDGES[key];
    if (nudge) adjust(() => player.nudgeAim(nudge[0] * (shiftKey ? FINE_TURN : 1), nudge[1]));
    else if (key === " " || key === "Enter") shoot();
    else if (key === "Escape") cancel();
    else return false;
    return true;
  }
  return {
    begin: (ball: number) => adjust(() => player.beginAim(ball)),
    pull: (ball: number, [x, y]: [number, number]) => adjust(() => player.pullCue(ball, x, y)),
    shoot,
    cancel,
    onKey,
  };
}

/** Follows a dragged ball, to tell how fast it moves when it is let go. Times are in milliseconds. */
export class Swing {
  #places: { time: number; x: number; y: number }[] = [];

  note(time: number, [x = 0, y = 0]: Float64Array): void {
    // One place from before the stretch that counts is kept, since a slow page may have no other.
    const recent = this.#places.filter((place) => place.time >= time - THROW_TIME);
    this.#places = [...(recent.length > 0 ? recent : this.#places.slice(-1)), { time, x, y }];
  }

  /** The velocity in metres for each second on the screen. It is undefined if the ball has been held still. */
  velocity(now: number): [number, number] | undefined {
    const [first, last] = [this.#places[0], this.#places.at(-1)];
    if (!first || !last || now - last.time > THROW_TIME || last.time <= first.time) return undefined;
    const seconds = (last.time - first.time) / 1000;
    const velocity: [number, number] = [(last.x - first.x) / seconds, (last.y - first.y) / seconds];
    return velocity.some((part) => part !== 0) ? velocity : undefined;
  }
}
