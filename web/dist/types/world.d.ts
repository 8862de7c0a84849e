import type { Ball, Impact, ImpactCounts, Scene, State, Vector } from "./data.js";
export type * from "./data.js";
export interface RunOptions {
    /** In seconds. Without it the run ends at rest, or after 10 more seconds. */
    until?: number;
    /** Stops the run and leaves the world whole, ready to go on. */
    signal?: {
        throwIfAborted(): void;
    };
    /** Called about 20 times a second with the world's clock. */
    onProgress?: (time: number) => void;
}
/** The names of the scenes that ship with Carom. */
export declare function builtInScenes(): string[];
/** A built-in scene as an object to change. */
export declare function loadScene(name: string): Scene;
/**
 * A running scene. A ball is given by its index or its name.
 *
 * Bad input throws a `RangeError` and changes nothing. A run that fails throws an `Error`, and its last good
 * state stays readable.
 */
export declare class World {
    #private;
    /** From a scene, or a built-in scene's name. */
    constructor(scene: Scene | string);
    /** From TOML, JSON or a snapshot. */
    static fromText(text: string): World;
    /** An independent world that goes on to the same bits. */
    clone(): World;
    /** Everything needed to go on bit for bit, for `World.fromText` or `carom run`. */
    snapshot(): string;
    /** Gives its memory back now, without waiting for the garbage collector. It is of no use afterwards. */
    free(): void;
    /** Runs until the clock shows `time`. Returns false if it stopped sooner, after about `maxEvents`. */
    advanceTo(time: number, maxEvents?: number): boolean;
    /** Runs to just after the next impact, or to `until` if there is none by then. */
    nextImpact(until: number): Impact | undefined;
    /** As `carom run`: lets go of held balls, and runs without blocking the event loop. */
    run({ until, signal, onProgress }?: RunOptions): Promise<this>;
    /** The clock, in seconds. */
    get time(): number;
    /** Kinetic plus potential, in joules. */
    get energy(): number;
    get atRest(): boolean;
    get ballCount(): number;
    get impactCounts(): ImpactCounts;
    /** A hash of the state's bits, the same on every platform. */
    get digest(): string;
    /** A new array of x and y for each ball in turn. */
    positions(): Float64Array;
    /** A new array of vx and vy for each ball in turn. */
    velocities(): Float64Array;
    radii(): Float64Array;
    /** In rad/s, anticlockwise. */
    spins(): Float64Array;
    /** What `carom run --json` prints. */
    summary(): State;
    /** What the engine did on its own since the last call, such as removing an overlap. */
    takeWarnings(): string[];
    /** The index of the ball that covers `point`. */
    ballAt([x, y]: Vector): number | undefined;
    /** Adds a ball where it overlaps nothing, and returns its index. */
    addBall(ball: Ball): number;
    /** The index of each later ball falls by 1. */
    removeBall(ball: number | string): void;
    /** Applies an impulse, in N s, through the ball's centre. */
    push(ball: number | string, [x, y]: Vector): void;
    /** Takes a ball in the hand, where nothing moves it. */
    grab(ball: number | string): void;
    /** Returns false, and moves nothing, if something is in the way there. */
    moveHeld(ball: number | string, [x, y]: Vector): boolean;
    /** Lets go of every held ball, with zero velocity. */
    release(): void;
}
