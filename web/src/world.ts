// The module `carom`: the engine alone, for Node and bundlers. docs/javascript.md describes it.

import { builtInNames, builtInScene, Engine, initSync } from "bindings/world";
import module from "module.wasm";
import type { Ball, Impact, ImpactCounts, Scene, State, Vector } from "./data.js";

export type * from "./data.js";

/** How long `run` goes on if nothing else is said, as `carom run` does. */
const DEFAULT_SECONDS = 10;
/** `run` lets other work in after this many milliseconds, and looks at the clock after this many events. */
const STINT = 50;
const EVENTS_PER_LOOK = 2000;

initSync({ module });

export interface RunOptions {
  /** In seconds. Without it the run ends at rest, or after 10 more seconds. */
  until?: number;
  /** Stops the run and leaves the world whole, ready to go on. */
  signal?: { throwIfAborted(): void };
  /** Called about 20 times a second with the world's clock. */
  onProgress?: (time: number) => void;
}

/** The names of the scenes that ship with Carom. */
export function builtInScenes(): string[] {
  return builtInNames();
}

/** A built-in scene as an object to change. */
export function loadScene(name: string): Scene {
  const text = builtInScene(name);
  if (text === undefined) {
    const choices = `choose from ${builtInNames().join(", ")}, or use World.fromText`;
    throw new RangeError(`there is no built-in scene ${JSON.stringify(name.slice(0, 40))}; ${choices}`);
  }
  return JSON.parse(text, (_, value) => value ?? undefined);
}

/**
 * A running scene. A ball is given by its index or its name.
 *
 * Bad input throws a `RangeError` and changes nothing. A run that fails throws an `Error`, and its last good
 * state stays readable.
 */
export class World {
  readonly #engine: Engine;

  /** From a scene, or a built-in scene's name. */
  constructor(scene: Scene | string) {
    this.#engine =
      scene instanceof Engine
        ? scene
        : new Engine(toJson(typeof scene === "string" ? loadScene(scene) : scene), false);
  }

  /** From TOML, JSON or a snapshot. */
  static fromText(text: string): World {
    return new World(new Engine(text, true) as Scene);
  }

  /** An independent world that goes on to the same bits. */
  clone(): World {
    return new World(this.#engine.copy() as Scene);
  }

  /** Everything needed to go on bit for bit, for `World.fromText` or `carom run`. */
  snapshot(): string {
    return this.#engine.snapshot();
  }

  /** Gives its memory back now, without waiting for the garbage collector. It is of no use afterwards. */
  free(): void {
    this.#engine.free();
  }

  /** Runs until the clock shows `time`. Returns false if it stopped sooner, after about `maxEvents`. */
  advanceTo(time: number, maxEvents: number = Number.POSITIVE_INFINITY): boolean {
    if (!(maxEvents >= 1)) throw new RangeError(`maxEvents is ${maxEvents}; it must be 1 or more`);
    return this.#engine.advance(time, false, maxEvents);
  }

  /** Runs to just after the next impact, or to `until` if there is none by then. */
  nextImpact(until: number): Impact | undefined {
    return JSON.parse(this.#engine.nextImpact(until)) ?? undefined;
  }

  /** As `carom run`: lets go of held balls, and runs without blocking the event loop. */
  async run({ until, signal, onProgress }: RunOptions = {}): Promise<this> {
    const end = until ?? this.time + DEFAULT_SECONDS;
    signal?.throwIfAborted();
    this.release();
    let deadline = performance.now() + STINT;
    while (!this.#engine.advance(end, until === undefined, EVENTS_PER_LOOK)) {
      if (performance.now() < deadline) continue;
      onProgress?.(this.time);
      await new Promise((resolve) => setTimeout(resolve));
      signal?.throwIfAborted();
      deadline = performance.now() + STINT;
    }
    return this;
  }

  /** The clock, in seconds. */
  get time(): number {
    return this.#engine.time();
  }

  /** Kinetic plus potential, in joules. */
  get energy(): number {
    return this.#engine.energy();
  }

  get atRest(): boolean {
    return this.#engine.isAtRest();
  }

  get ballCount(): number {
    return this.#engine.ballCount();
  }

  get impactCounts(): ImpactCounts {
    return JSON.parse(this.#engine.impactCounts());
  }

  /** A hash of the state's bits, the same on every platform. */
  get digest(): string {
    return this.#engine.digest();
  }

  /** A new array of x and y for each ball in turn. */
  positions(): Float64Array {
    return this.#engine.positions();
  }

  /** A new array of vx and vy for each ball in turn. */
  velocities(): Float64Array {
    return this.#engine.velocities();
  }

  radii(): Float64Array {
    return this.#engine.radii();
  }

  /** In rad/s, anticlockwise. */
  spins(): Float64Array {
    return this.#engine.spins();
  }

  /** What `carom run --json` prints. */
  summary(): State {
    return JSON.parse(this.#engine.summary());
  }

  /** What the engine did on its own since the last call, such as removing an overlap. */
  takeWarnings(): string[] {
    return this.#engine.takeWarnings();
  }

  /** The index of the ball that covers `point`. */
  ballAt([x, y]: Vector): number | undefined {
    return this.#engine.ballAt(x, y);
  }

  /** Adds a ball where it overlaps nothing, and returns its index. */
  addBall(ball: Ball): number {
    return this.#engine.addBall(toJson(ball));
  }

  /** The index of each later ball falls by 1. */
  removeBall(ball: number | string): void {
    this.#engine.removeBall(this.#index(ball));
  }

  /** Applies an impulse, in N s, through the ball's centre. */
  push(ball: number | string, [x, y]: Vector): void {
    this.#engine.push(this.#index(ball), x, y);
  }

  /** Takes a ball in the hand, where nothing moves it. */
  grab(ball: number | string): void {
    this.#engine.grab(this.#index(ball));
  }

  /** Returns false, and moves nothing, if something is in the way there. */
  moveHeld(ball: number | string, [x, y]: Vector): boolean {
    return this.#engine.moveHeld(this.#index(ball), x, y);
  }

  /** Lets go of every held ball, with zero velocity. */
  release(): void {
    this.#engine.release();
  }

  /** WebAssembly would take any number for some ball's index. */
  #index(ball: number | string): number {
    const index = typeof ball === "string" ? this.#engine.find(ball) : ball;
    if (index !== undefined && Number.isInteger(index) && index >= 0 && index < this.ballCount) return index;
    throw new RangeError(`there is no ball ${ball}; the world has ${this.ballCount}`);
  }
}

/** Typed arrays stand for lists. JSON would turn NaN into null, which means that a key is left out. */
function toJson(data: Scene | Ball): string {
  return JSON.stringify(data ?? null, (key, value) => {
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new RangeError(`\`${key}\` is ${value}; a number must be finite`);
    }
    return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
  });
}
