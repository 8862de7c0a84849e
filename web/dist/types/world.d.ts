import type { Ball, Energies, FreeBody, GateState, Impact, ImpactCounts, Joint, MeasureName, Obstacle, Packing, Passage, Scene, Setting, SinkState, SourceState, State, Value } from "./data.js";
export type * from "./data.js";
export type Vector = readonly [x: number, y: number];
/** New values for keys that can change in a run, such as "side.right.velocity". */
export type Settings = Record<string, Setting>;
/** Columns of one length, by name. A flag is 0 or 1, and a number that cannot be computed is NaN. */
export type Table = Record<string, Float64Array | string[]>;
export interface OpenOptions {
    /** The text or the bytes of each file that a fill names. */
    files?: Record<string, string | Uint8Array>;
}
export interface RunOptions {
    /** The time to run to, in seconds. Without it the run ends at rest, or after 10 more seconds. */
    until?: number;
    /** Stops the run and leaves the world ready to go on. */
    signal?: {
        throwIfAborted(): void;
    };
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
export declare function builtInScenes(): string[];
/** Returns a built-in scene as an object that can be changed. */
export declare function loadScene(name: string): Scene;
/**
 * Creates a scene with one ball for each x and y of `positions`. `velocities` is laid out alike. `radius` and `mass`
 * have a value for each ball, or one for all. `keys` are the scene's other keys, such as `box` and `gravity`.
 */
export declare function sceneFromArrays(positions: ArrayLike<number>, radius: number | ArrayLike<number>, keys?: Scene & {
    velocities?: ArrayLike<number>;
    mass?: number | ArrayLike<number>;
}): Scene;
/**
 * A running scene. A ball is given by its index or its name.
 *
 * Bad input throws a `RangeError` and changes nothing. A run that fails throws an `Error`, and its last good
 * state stays readable.
 */
export declare class World {
    #private;
    /** Starts from a scene, or a built-in scene's name. */
    constructor(scene: Scene | string, options?: OpenOptions);
    /** Starts from TOML, JSON or a snapshot. */
    static fromText(text: string, options?: OpenOptions): World;
    /** An independent copy, which continues with the same bits as this world. */
    clone(): World;
    /** The whole state as text, from which `World.fromText` or `carom run` continues bit for bit. */
    snapshot(): string;
    /** The world as it is now, as the text of an SVG file. */
    svg({ show, width, theme, colorBy }?: SvgOptions): string;
    /** Frees the world's memory without waiting for the garbage collector. The world cannot be used afterwards. */
    free(): void;
    /** Runs until the clock shows `time`. Returns false if it stopped sooner, after about `maxEvents`. */
    advanceTo(time: number, maxEvents?: number): boolean;
    /** Runs to just after the next impact, or to `until` if there is none by then. */
    nextImpact(until: number): Impact | undefined;
    /** Runs to `until`, and gives a row for each contact of each impact, as `carom run --events` does. */
    impacts(until: number): Table;
    /**
     * Runs to just after a ball next comes, goes or crosses a gate, or to `until` if none does by then. With `at`, such as
     * "sink", "gate" or "gate 1", it stops only for a passage there.
     */
    nextPassage(until: number, at?: string): Passage | undefined;
    /** Runs to `until`, and gives a row for each ball at a source, a gate or a sink, as `carom run --passages` does. */
    passages(until: number): Table;
    /** As `carom run`: lets go of held balls, and runs without blocking the event loop. */
    run({ until, signal, onProgress }?: RunOptions): Promise<this>;
    /** The clock, in seconds. */
    get time(): number;
    /** The kinetic plus the potential energy, in joules. */
    get energy(): number;
    /** The `energy` by its forms: kinetic, rotational, gravitational and spring. */
    get energies(): Energies;
    /** The anticlockwise angular momentum about the origin, including the spins, in kg m²/s. */
    get angularMomentum(): number;
    /** The joules that sides, machines, forces, changes, bursts, the hand, and new states or balls have put in. */
    get work(): number;
    /** The joules that thermal sides and the bath have put in. */
    get heat(): number;
    /** kT in joules: the mean kinetic energy of a ball, without that of its spin. */
    get temperature(): number;
    /** A copy of the scene that the world started from. */
    get scene(): Scene;
    /** Under shear, how far along x the periodic copy above the box has slid. */
    get slide(): number;
    get atRest(): boolean;
    get ballCount(): number;
    get impactCounts(): ImpactCounts;
    /** A hash of the state's bits, the same on every platform. */
    get digest(): string;
    /** A new array of x and y for each ball in turn. */
    positions(): Float64Array;
    /** Like `positions`, but a ball that leaves a periodic box is not wrapped back into it. */
    unwrappedPositions(): Float64Array;
    /** A new array of vx and vy for each ball in turn. */
    velocities(): Float64Array;
    /** A new array of ax and ay for each ball in turn. */
    accelerations(): Float64Array;
    /** Each ball's id, which it keeps while others come and go. */
    ids(): Float64Array;
    masses(): Float64Array;
    radii(): Float64Array;
    /** Each ball's spin, in rad/s anticlockwise. */
    spins(): Float64Array;
    /** A row for each ball as it is now, as `carom run --trajectory` writes it. */
    balls(): Table;
    /**
     * A row for each contact that carries a force, as `carom run --contacts` writes it. With a `gap`, there is also a row
     * for all other bodies within that many radii of each other. `b` is -1 for a side or an obstacle.
     */
    contacts(gap?: number): Table;
    /** The contact number and the fabric tensor, for bodies within `gap` radii, or else the scene's `crowd_overlap`. */
    packing(gap?: number): Packing;
    /** The stress from contact forces in N/m, as xx, xy, yx and yy for each ball in turn. Compression is positive. */
    stresses(): Float64Array;
    /** The strings, the rods, the springs and then the welds, as they are now. */
    joints(): Joint[];
    /** A ball's acceleration now, and the forces on it, which add up to its mass times that. */
    freeBody(ball: number | string): FreeBody;
    /** Each solid side's position and velocity, and the impulse, work and heat that it has given so far. */
    sides(): State["sides"];
    /** Each obstacle that moves, has moved or is measured: its place, and the impulse and work that it has given. */
    obstacles(): Obstacle[];
    /** The count and the mass that each source has given. */
    sources(): SourceState[];
    /** The count and the mass that each sink has taken. */
    sinks(): SinkState[];
    /** The crossings that each gate has counted, forward and backward. */
    gates(): GateState[];
    /** The real and imaginary part of ψ6 for each ball in turn. */
    hexaticOrder(): Float64Array;
    /** Starts an empty measure. It gives the table that the option of `carom run` with this name writes. */
    measure(name: MeasureName, { bins, reach, lags, gap, wavenumber }?: MeasureOptions): Measure;
    /** What `carom run --json` prints. */
    summary(): State;
    /** What the engine did on its own since the last call, such as removing an overlap. */
    takeWarnings(): string[];
    /** The index of the ball that covers `point`. */
    ballAt([x, y]: Vector): number | undefined;
    /** Changes a key now, as a scene's `change` does, or the keys of an object together. */
    set(key: string, value: Setting): void;
    set(settings: Settings): void;
    /** The present value of a key that can change in a run. An optional number that is not set is `false`. */
    get(key: string): Value;
    /** Moves the balls, given x and y for each in turn. As at the start, an overlap is removed with a warning. */
    setPositions(positions: ArrayLike<number>): void;
    /** Sets the velocities, given vx and vy for each ball in turn. Spins stay as they are. */
    setVelocities(velocities: ArrayLike<number>): void;
    /** Gives each ball its spin. One that is held, welded or a block must keep the spin that it has. */
    setSpins(spins: ArrayLike<number>): void;
    /** Gives each ball its mass. Velocities and spins stay as they are. */
    setMasses(masses: ArrayLike<number>): void;
    /** Adds a ball where it overlaps nothing, and returns its index. */
    addBall(ball: Ball): number;
    /** Removes a ball. The index of each later ball falls by 1. */
    removeBall(ball: number | string): void;
    /** Applies an impulse, in N s, through the ball's centre, or `at` a point on or in the ball. */
    push(ball: number | string, impulse: Vector, at?: Vector): void;
    /** Grabs a ball, which holds it in place. */
    grab(ball: number | string): void;
    /** Moves a held ball to a point. Returns false, and moves nothing, if something is in the way there. */
    moveHeld(ball: number | string, point: Vector): boolean;
    /** Drags a held ball towards a point, sliding along what is in the way. Returns its new position. */
    dragHeld(ball: number | string, point: Vector): Vector;
    /** Lets go of every held ball, with zero velocity. */
    release(): void;
}
