/* tslint:disable */
/* eslint-disable */

/**
 * Rows, gathered into columns.
 */
export class Columns {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    names(): string[];
    /**
     * A `Float64Array`, or an array of strings.
     */
    values(column: number): any;
}

export class Engine {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Reads the ball as part of a scene, whose reader names the key at fault.
     */
    addBall(ball: string): number;
    /**
     * Returns false if the events ran out first.
     */
    advance(time: number, stops_at_rest: boolean, events: number): boolean;
    angularMomentum(): number;
    ballAt(x: number, y: number): number | undefined;
    ballCount(): number;
    balls(): Columns;
    copy(): Engine;
    digest(): string;
    dragHeld(ball: number, x: number, y: number): Float64Array;
    energy(): number;
    find(name: string): number | undefined;
    get(key: string): string;
    grab(ball: number): void;
    heat(): number;
    hexaticOrder(): Float64Array;
    impactCounts(): string;
    impacts(until: number): Columns;
    isAtRest(): boolean;
    joints(): string;
    moveHeld(ball: number, x: number, y: number): boolean;
    /**
     * `files` and `contents` are the names and texts of what its fills may read. The lines of a text that
     * the package wrote itself would mean nothing to the user.
     */
    constructor(text: string, names_lines: boolean, files: string[], contents: string[]);
    nextImpact(until: number): string;
    positions(): Float64Array;
    push(ball: number, x: number, y: number): void;
    radii(): Float64Array;
    release(): void;
    removeBall(ball: number): void;
    scene(): string;
    setPositions(positions: Float64Array | number[]): void;
    setVelocities(velocities: Float64Array | number[]): void;
    /**
     * `set` is JSON, and is read as that of a scene's change is.
     */
    set(set: string): void;
    sides(): string;
    snapshot(): string;
    spins(): Float64Array;
    summary(): string;
    takeWarnings(): string[];
    temperature(): number;
    time(): number;
    unwrappedPositions(): Float64Array;
    velocities(): Float64Array;
    work(): number;
}

export class Recorder {
    free(): void;
    [Symbol.dispose](): void;
    constructor(name: string, engine: Engine, bins?: number | null, reach?: number | null, lags?: number | null);
    sample(engine: Engine): void;
    table(): Columns;
}

export function builtInNames(): string[];

export function builtInScene(name: string): string | undefined;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_columns_free: (a: number, b: number) => void;
    readonly __wbg_engine_free: (a: number, b: number) => void;
    readonly __wbg_recorder_free: (a: number, b: number) => void;
    readonly builtInNames: () => [number, number];
    readonly builtInScene: (a: number, b: number) => [number, number];
    readonly columns_names: (a: number) => [number, number];
    readonly columns_values: (a: number, b: number) => any;
    readonly engine_addBall: (a: number, b: number, c: number) => [number, number, number];
    readonly engine_advance: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly engine_angularMomentum: (a: number) => number;
    readonly engine_ballAt: (a: number, b: number, c: number) => number;
    readonly engine_ballCount: (a: number) => number;
    readonly engine_balls: (a: number) => number;
    readonly engine_copy: (a: number) => number;
    readonly engine_digest: (a: number) => [number, number];
    readonly engine_dragHeld: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly engine_energy: (a: number) => number;
    readonly engine_find: (a: number, b: number, c: number) => number;
    readonly engine_get: (a: number, b: number, c: number) => [number, number];
    readonly engine_grab: (a: number, b: number) => [number, number];
    readonly engine_heat: (a: number) => number;
    readonly engine_hexaticOrder: (a: number) => [number, number, number, number];
    readonly engine_impactCounts: (a: number) => [number, number];
    readonly engine_impacts: (a: number, b: number) => [number, number, number];
    readonly engine_isAtRest: (a: number) => number;
    readonly engine_joints: (a: number) => [number, number];
    readonly engine_moveHeld: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly engine_new: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly engine_nextImpact: (a: number, b: number) => [number, number, number, number];
    readonly engine_positions: (a: number) => [number, number];
    readonly engine_push: (a: number, b: number, c: number, d: number) => [number, number];
    readonly engine_radii: (a: number) => [number, number];
    readonly engine_release: (a: number) => [number, number];
    readonly engine_removeBall: (a: number, b: number) => [number, number];
    readonly engine_scene: (a: number) => [number, number];
    readonly engine_set: (a: number, b: number, c: number) => [number, number];
    readonly engine_setPositions: (a: number, b: number, c: number) => [number, number];
    readonly engine_setVelocities: (a: number, b: number, c: number) => [number, number];
    readonly engine_sides: (a: number) => [number, number];
    readonly engine_snapshot: (a: number) => [number, number];
    readonly engine_spins: (a: number) => [number, number];
    readonly engine_summary: (a: number) => [number, number];
    readonly engine_takeWarnings: (a: number) => [number, number];
    readonly engine_temperature: (a: number) => number;
    readonly engine_time: (a: number) => number;
    readonly engine_unwrappedPositions: (a: number) => [number, number];
    readonly engine_velocities: (a: number) => [number, number];
    readonly engine_work: (a: number) => number;
    readonly recorder_new: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => [number, number, number];
    readonly recorder_sample: (a: number, b: number) => [number, number];
    readonly recorder_table: (a: number) => number;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
