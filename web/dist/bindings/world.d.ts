/* tslint:disable */
/* eslint-disable */

export class Engine {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Returns false if it stopped early, because it had handled about `max_events`.
     */
    advance(time: number, stops_at_rest: boolean, max_events: number): boolean;
    array(name: string): Float64Array;
    ball_at(x: number, y: number): number | undefined;
    ball_count(): number;
    balls(): any;
    contacts(gap?: number | null): any;
    copy(): Engine;
    edit(name: string, json: string): string;
    edit_ball(name: string, ball: number, x: number, y: number): string;
    impacts(until: number): any;
    /**
     * Opens a scene or a snapshot. Its fills may read the files with these `names`. `contents` has their
     * bytes one after another, and `ends` says where each of them ends.
     *
     * An error names its line only if `is_users_text`. A line of JSON that the package made from an object would mean
     * nothing to the user.
     */
    constructor(text: string, is_users_text: boolean, names: string[], contents: Uint8Array | number[], ends: Uint32Array | number[]);
    next_impact(until: number): string;
    next_passage(until: number, at?: string | null): string;
    packing(gap?: number | null): string;
    passages(until: number): any;
    push_at(ball: number, jx: number, jy: number, x: number, y: number): void;
    read(name: string, argument: string): string;
    set_masses(masses: Float64Array | number[]): void;
    set_positions(positions: Float64Array | number[]): void;
    set_spins(spins: Float64Array | number[]): void;
    set_velocities(velocities: Float64Array | number[]): void;
    snapshot(): string;
    take_warnings(): string[];
    time(): number;
}

export class Recorder {
    free(): void;
    [Symbol.dispose](): void;
    constructor(name: string, engine: Engine, bins?: number | null, reach?: number | null, lags?: number | null, gap?: number | null, wavenumber?: number | null);
    sample(engine: Engine): void;
    table(): any;
}

export function builtInNames(): string[];

export function builtInScene(name: string): string | undefined;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_engine_free: (a: number, b: number) => void;
    readonly __wbg_recorder_free: (a: number, b: number) => void;
    readonly builtInNames: () => [number, number];
    readonly builtInScene: (a: number, b: number) => [number, number];
    readonly engine_advance: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly engine_array: (a: number, b: number, c: number) => [number, number, number, number];
    readonly engine_ball_at: (a: number, b: number, c: number) => number;
    readonly engine_ball_count: (a: number) => number;
    readonly engine_balls: (a: number) => any;
    readonly engine_contacts: (a: number, b: number, c: number) => [number, number, number];
    readonly engine_copy: (a: number) => number;
    readonly engine_edit: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly engine_edit_ball: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly engine_impacts: (a: number, b: number) => [number, number, number];
    readonly engine_new: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => [number, number, number];
    readonly engine_next_impact: (a: number, b: number) => [number, number, number, number];
    readonly engine_next_passage: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly engine_packing: (a: number, b: number, c: number) => [number, number, number, number];
    readonly engine_passages: (a: number, b: number) => [number, number, number];
    readonly engine_push_at: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number];
    readonly engine_read: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly engine_set_masses: (a: number, b: number, c: number) => [number, number];
    readonly engine_set_positions: (a: number, b: number, c: number) => [number, number];
    readonly engine_set_spins: (a: number, b: number, c: number) => [number, number];
    readonly engine_set_velocities: (a: number, b: number, c: number) => [number, number];
    readonly engine_snapshot: (a: number) => [number, number];
    readonly engine_take_warnings: (a: number) => [number, number];
    readonly engine_time: (a: number) => number;
    readonly recorder_new: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number, k: number, l: number, m: number) => [number, number, number];
    readonly recorder_sample: (a: number, b: number) => [number, number];
    readonly recorder_table: (a: number) => any;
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
