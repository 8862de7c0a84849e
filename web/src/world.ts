// The module `carom`: the engine alone, for Node and bundlers. docs/javascript.md describes it.

import { builtInJson, builtInNames, Engine, Sampler } from "bindings/carom";
import type {
  Ball,
  Energies,
  FreeBody,
  GateState,
  Impact,
  ImpactCounts,
  Joint,
  MeasureName,
  Obstacle,
  Packing,
  Passage,
  Scene,
  Setting,
  SinkState,
  SourceState,
  State,
  Value,
} from "./data.js";
import { toJson } from "./json";

// The types of scenes and results are generated from Rust. Their units are SI, with y up.
export type * from "./data.js";

export type Vector = readonly [x: number, y: number];
/** New values for keys that can change in a run, such as "side.right.velocity". */
export type Settings = Record<string, Setting>;
/** Columns of one length, by name. A flag is 0 or 1, and a number that cannot be computed is NaN. */
export type Table = Record<string, Float64Array | string[]>;

/** `run` yields to the event loop after this many milliseconds. */
const TIME_SLICE = 50;
/** `run` checks whether its time slice is over after this many events. */
const EVENTS_PER_CHECK = 2000;

export interface OpenOptions {
  /** The text or the bytes of each file that a fill names. */
  files?: Record<string, string | Uint8Array>;
}

export interface RunOptions {
  /** The time to run to, in seconds. Without it the run ends at rest, or after 10 more seconds. */
  until?: number;
  /** Stops the run and leaves the world ready to go on. */
  signal?: { throwIfAborted(): void };
  /** Called about 20 times a second with the world's clock. */
  onProgress?: (time: number) => void;
}

/** Options for a measure. Each means the same as the option of `carom run` with that name. */
export interface MeasureOptions {
  bins?: number;
  reach?: number;
  lags?: number;
  gap?: number;
  wavenumber?: number;
}

export interface SvgOptions {
  /** The layers that are on, as in "velocities masses". */
  show?: string;
  /** In CSS pixels, from 120 to 2,000. The default is 640. */
  width?: number;
  theme?: "light" | "dark";
  /** "speed", "species", "psi6", "stress", "mass", "own", or a number for each ball. */
  colorBy?: string | ArrayLike<number>;
}

/** A table that is computed from samples of one world. */
export interface Measure {
  /** Takes a sample of the world as it is now. "msd" and "vacf" need evenly spaced times. */
  sample(): void;
  /** The result so far, as `carom run` writes it. */
  table(): Table;
}

/** The names of the scenes that ship with Carom. */
export function builtInScenes(): string[] {
  return builtInNames();
}

/** Returns a built-in scene as an object that can be changed. */
export function loadScene(name: string): Scene {
  const text = builtInJson(name);
  if (text === undefined) {
    const choices = `choose from ${builtInNames().join(", ")}, or use World.fromText`;
    throw new RangeError(`there is no built-in scene ${JSON.stringify(name.slice(0, 40))}; ${choices}`);
  }
  return fromJson(text);
}

/**
 * Creates a scene with one ball for each x and y of `positions`. `velocities` is laid out alike. `radius` and `mass`
 * have a value for each ball, or one for all. `keys` are the scene's other keys, such as `box` and `gravity`.
 */
export function sceneFromArrays(
  positions: ArrayLike<number>,
  radius: number | ArrayLike<number>,
  keys: Scene & { velocities?: ArrayLike<number>; mass?: number | ArrayLike<number> } = {},
): Scene {
  const { velocities, mass = 1, ...scene } = keys;
  const length = Math.floor(positions.length / 2);
  const axes = (name: string, values: ArrayLike<number>): [Float64Array, Float64Array] => {
    const pairs = checkedPairs(name, values, length);
    return [pairs.filter((_, index) => index % 2 === 0), pairs.filter((_, index) => index % 2 === 1)];
  };
  const each = (values: number | ArrayLike<number>) =>
    typeof values === "number" ? new Float64Array(length).fill(values) : Float64Array.from(values);
  const [x, y] = axes("positions", positions);
  const [vx, vy] = axes("velocities", velocities ?? new Float64Array(2 * length));
  const columns = { x, y, vx, vy, radius: each(radius), mass: each(mass) };
  return { ...scene, fill: [{ columns }, ...(scene.fill ?? [])] };
}

/**
 * A running scene. A ball is given by its index or its name.
 *
 * Bad input throws a `RangeError` and changes nothing. A run that fails throws an `Error`, and its last good
 * state stays readable.
 */
export class World {
  readonly #engine: Engine;

  /** Starts from a scene, or a built-in scene's name. */
  constructor(scene: Scene | string, options?: OpenOptions) {
    this.#engine =
      scene instanceof Engine
        ? scene
        : open(toJson(typeof scene === "string" ? loadScene(scene) : scene), false, options);
  }

  /** Starts from TOML, JSON or a snapshot. */
  static fromText(text: string, options?: OpenOptions): World {
    return new World(open(text, true, options) as Scene);
  }

  /** An independent copy, which continues with the same bits as this world. */
  clone(): World {
    return new World(this.#engine.copy() as Scene);
  }

  /** The whole state as text, from which `World.fromText` or `carom run` continues bit for bit. */
  snapshot(): string {
    return this.#engine.snapshot();
  }

  /** The world as it is now, as the text of an SVG file. */
  svg({ show = "", width = 640, theme = "light", colorBy = "" }: SvgOptions = {}): string {
    if (typeof colorBy === "string") return this.#engine.svg(width, show, theme, colorBy);
    return this.#engine.svg(width, show, theme, "", Float64Array.from(colorBy));
  }

  /** Frees the world's memory without waiting for the garbage collector. The world cannot be used afterwards. */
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
    return JSON.parse(this.#engine.next_impact(until)) ?? undefined;
  }

  /** Runs to `until`, and gives a row for each contact of each impact, as `carom run --events` does. */
  impacts(until: number): Table {
    return this.#engine.impacts(until);
  }

  /**
   * Runs to just after a ball next comes, goes or crosses a gate, or to `until` if none does by then. With `at`, such as
   * "sink", "gate" or "gate 1", it stops only for a passage there.
   */
  nextPassage(until: number, at?: string): Passage | undefined {
    return JSON.parse(this.#engine.next_passage(until, at)) ?? undefined;
  }

  /** Runs to `until`, and gives a row for each ball at a source, a gate or a sink, as `carom run --passages` does. */
  passages(until: number): Table {
    return this.#engine.passages(until);
  }

  /** As `carom run`: lets go of held balls, and runs without blocking the event loop. */
  async run({ until, signal, onProgress }: RunOptions = {}): Promise<this> {
    const end = until ?? this.time + this.#read<number>("usual_duration");
    signal?.throwIfAborted();
    this.release();
    let deadline = performance.now() + TIME_SLICE;
    while (!this.#engine.advance(end, until === undefined, EVENTS_PER_CHECK)) {
      if (performance.now() < deadline) continue;
      onProgress?.(this.time);
      await new Promise((resolve) => setTimeout(resolve));
      signal?.throwIfAborted();
      deadline = performance.now() + TIME_SLICE;
    }
    return this;
  }

  /** The clock, in seconds. */
  get time(): number {
    return this.#engine.time();
  }

  /** The kinetic plus the potential energy, in joules. */
  get energy(): number {
    return this.#read("energy");
  }

  /** The `energy` by its forms: kinetic, rotational, gravitational and spring. */
  get energies(): Energies {
    return this.#read("energies");
  }

  /** The anticlockwise angular momentum about the origin, including the spins, in kg m²/s. */
  get angularMomentum(): number {
    return this.#read("angular_momentum");
  }

  /** The joules that sides, machines, forces, changes, bursts, the hand, and new states or balls have put in. */
  get work(): number {
    return this.#read("work");
  }

  /** The joules that thermal sides and the bath have put in. */
  get heat(): number {
    return this.#read("heat");
  }

  /** kT in joules: the mean kinetic energy of a ball, without that of its spin. */
  get temperature(): number {
    return this.#read("temperature");
  }

  /** A copy of the scene that the world started from. */
  get scene(): Scene {
    return fromJson(this.#engine.read("scene", ""));
  }

  /** Under shear, how far along x the periodic copy above the box has slid. */
  get slide(): number {
    return this.#read("slide");
  }

  get atRest(): boolean {
    return this.#read("at_rest");
  }

  get ballCount(): number {
    return this.#engine.ball_count();
  }

  get impactCounts(): ImpactCounts {
    return this.#read("impact_counts");
  }

  /** A hash of the state's bits, the same on every platform. */
  get digest(): string {
    return this.#read("digest");
  }

  /** A new array of x and y for each ball in turn. */
  positions(): Float64Array {
    return this.#engine.array("positions");
  }

  /** Like `positions`, but a ball that leaves a periodic box is not wrapped back into it. */
  unwrappedPositions(): Float64Array {
    return this.#engine.array("unwrapped_positions");
  }

  /** A new array of vx and vy for each ball in turn. */
  velocities(): Float64Array {
    return this.#engine.array("velocities");
  }

  /** A new array of ax and ay for each ball in turn. */
  accelerations(): Float64Array {
    return this.#engine.array("accelerations");
  }

  /** Each ball's id, which it keeps while others come and go. */
  ids(): Float64Array {
    return this.#engine.array("ids");
  }

  masses(): Float64Array {
    return this.#engine.array("masses");
  }

  radii(): Float64Array {
    return this.#engine.array("radii");
  }

  /** Each ball's spin, in rad/s anticlockwise. */
  spins(): Float64Array {
    return this.#engine.array("spins");
  }

  /** A row for each ball as it is now, as `carom run --trajectory` writes it. */
  balls(): Table {
    return this.#engine.balls();
  }

  /**
   * A row for each contact that carries a force, as `carom run --contacts` writes it. With a `gap`, there is also a row
   * for all other bodies within that many radii of each other. `b` is -1 for a side or an obstacle.
   */
  contacts(gap?: number): Table {
    return this.#engine.contacts(gap);
  }

  /** The contact number and the fabric tensor, for bodies within `gap` radii, or else the scene's `crowd_overlap`. */
  packing(gap?: number): Packing {
    return JSON.parse(this.#engine.packing(gap));
  }

  /** The stress from contact forces in N/m, as xx, xy, yx and yy for each ball in turn. Compression is positive. */
  stresses(): Float64Array {
    return this.#engine.array("stresses");
  }

  /** The strings, the rods, the springs and then the welds, as they are now. */
  joints(): Joint[] {
    return this.#read("joints");
  }

  /** A ball's acceleration now, and the forces on it, which add up to its mass times that. */
  freeBody(ball: number | string): FreeBody {
    return this.#read("free_body", String(this.#indexOf(ball)));
  }

  /** Each solid side's position and velocity, and the impulse, work and heat that it has given so far. */
  sides(): State["sides"] {
    return this.#read("sides");
  }

  /** Each obstacle that moves, has moved or is measured: its place, and the impulse and work that it has given. */
  obstacles(): Obstacle[] {
    return this.#read("obstacles");
  }

  /** The count and the mass that each source has given. */
  sources(): SourceState[] {
    return this.#read("sources");
  }

  /** The count and the mass that each sink has taken. */
  sinks(): SinkState[] {
    return this.#read("sinks");
  }

  /** The crossings that each gate has counted, forward and backward. */
  gates(): GateState[] {
    return this.#read("gates");
  }

  /** The real and imaginary part of ψ6 for each ball in turn. */
  hexaticOrder(): Float64Array {
    return this.#engine.array("hexatic_order");
  }

  /** Starts an empty measure. It gives the table that the option of `carom run` with this name writes. */
  measure(name: MeasureName, { bins, reach, lags, gap, wavenumber }: MeasureOptions = {}): Measure {
    const recorder = new Sampler(name, this.#engine, bins, reach, lags, gap, wavenumber);
    return { sample: () => recorder.sample(this.#engine), table: () => recorder.table() };
  }

  /** What `carom run --json` prints. */
  summary(): State {
    return this.#read("summary");
  }

  /** What the engine did on its own since the last call, such as removing an overlap. */
  takeWarnings(): string[] {
    return this.#engine.take_warnings();
  }

  /** The index of the ball that covers `point`. */
  ballAt([x, y]: Vector): number | undefined {
    return this.#engine.ball_at(x, y);
  }

  /** Changes a key now, as a scene's `change` does, or the keys of an object together. */
  set(key: string, value: Setting): void;
  set(settings: Settings): void;
  set(key: string | Settings, value?: Setting): void {
    this.#engine.edit("set", toJson(typeof key === "string" ? { [key]: value ?? null } : key));
  }

  /** The present value of a key that can change in a run. An optional number that is not set is `false`. */
  get(key: string): Value {
    return this.#read("get", key);
  }

  /** Moves the balls, given x and y for each in turn. As at the start, an overlap is removed with a warning. */
  setPositions(positions: ArrayLike<number>): void {
    this.#engine.set_positions(checkedPairs("positions", positions, this.ballCount));
  }

  /** Sets the velocities, given vx and vy for each ball in turn. Spins stay as they are. */
  setVelocities(velocities: ArrayLike<number>): void {
    this.#engine.set_velocities(checkedPairs("velocities", velocities, this.ballCount));
  }

  /** Gives each ball its spin. One that is held, welded or a block must keep the spin that it has. */
  setSpins(spins: ArrayLike<number>): void {
    this.#engine.set_spins(Float64Array.from(spins));
  }

  /** Gives each ball its mass. Velocities and spins stay as they are. */
  setMasses(masses: ArrayLike<number>): void {
    this.#engine.set_masses(Float64Array.from(masses));
  }

  /** Adds a ball where it overlaps nothing, and returns its index. */
  addBall(ball: Ball): number {
    return Number(this.#engine.edit("add_ball", toJson(ball)));
  }

  /** Removes a ball. The index of each later ball falls by 1. */
  removeBall(ball: number | string): void {
    this.#editBall("remove_ball", ball);
  }

  /** Applies an impulse, in N s, through the ball's centre, or `at` a point on or in the ball. */
  push(ball: number | string, impulse: Vector, at?: Vector): void {
    if (at === undefined) this.#editBall("push", ball, impulse);
    else this.#engine.push_at(this.#indexOf(ball), impulse[0], impulse[1], at[0], at[1]);
  }

  /** Grabs a ball, which holds it in place. */
  grab(ball: number | string): void {
    this.#editBall("grab", ball);
  }

  /** Moves a held ball to a point. Returns false, and moves nothing, if something is in the way there. */
  moveHeld(ball: number | string, point: Vector): boolean {
    return this.#editBall("move_held", ball, point);
  }

  /** Drags a held ball towards a point, sliding along what is in the way. Returns its new position. */
  dragHeld(ball: number | string, point: Vector): Vector {
    return this.#editBall("drag_held", ball, point);
  }

  /** Lets go of every held ball, with zero velocity. */
  release(): void {
    this.#engine.edit("release", "");
  }

  #read<T>(name: string, argument = ""): T {
    return JSON.parse(this.#engine.read(name, argument));
  }

  #editBall<T>(method: string, ball: number | string, [x, y]: Vector = [0, 0]): T {
    return JSON.parse(this.#engine.edit_ball(method, this.#indexOf(ball), x, y));
  }

  #indexOf(ball: number | string): number {
    const index = typeof ball === "string" ? this.#read<number | null>("find_ball", ball) : ball;
    // WebAssembly would silently convert a fraction or NaN to some ball's index.
    if (index === null || !Number.isInteger(index) || index < 0 || index >= this.ballCount) {
      throw new RangeError(`there is no ball ${ball}; the world has ${this.ballCount}`);
    }
    return index;
  }
}

function open(text: string, isUsersText: boolean, { files = {} }: OpenOptions = {}): Engine {
  const contents = Object.values(files).map((file) =>
    file instanceof Uint8Array ? file : new TextEncoder().encode(String(file)),
  );
  const bytes = new Uint8Array(contents.reduce((length, file) => length + file.length, 0));
  const ends: number[] = [];
  for (const file of contents) {
    const start = ends.at(-1) ?? 0;
    bytes.set(file, start);
    ends.push(start + file.length);
  }
  return new Engine(text, isUsersText, Object.keys(files), bytes, Uint32Array.from(ends));
}

function checkedPairs(name: string, values: ArrayLike<number>, balls: number): Float64Array {
  if (values.length === 2 * balls) return Float64Array.from(values);
  throw new RangeError(
    `${name} has ${values.length} values; give x and y for each of ${balls} balls in turn`,
  );
}

/** Reads a scene, leaving out the keys that are null. */
function fromJson(text: string): Scene {
  return JSON.parse(text, (_, value) => value ?? undefined);
}
