/* tslint:disable */
/* eslint-disable */

export class Player {
    free(): void;
    [Symbol.dispose](): void;
    ballAt(x: number, y: number, reach: number): number | undefined;
    ballCount(): number;
    chooseBallAt(x: number, y: number, reach: number): boolean;
    chooseBall(ball?: number | null): void;
    /**
     * The id of the ball that has the free-body diagram, if one was chosen.
     */
    chosenBall(): number | undefined;
    colorBy(name: string): void;
    /**
     * `[index]` for a door at this pixel, `[index, axis]` for a side, or an empty list. The index is the control's.
     */
    controlAt(x: number, y: number, reach: number): Uint32Array;
    controls(): string;
    dragHeld(ball: number, x: number, y: number): void;
    draw(step?: number | null): any;
    explainForces(): string;
    explain(): string;
    /**
     * The id of the ball with this name or id.
     */
    findBall(name: string): number;
    /**
     * The ids of the first `count` balls.
     */
    firstBalls(count: number): Uint32Array;
    freeSide(): void;
    grab(ball: number): void;
    /**
     * The first grabbable ball from the id `first` on, wrapping around to the first ball.
     */
    grabbableFrom(first: number): number | undefined;
    hasForces(): boolean;
    hasPreviousImpact(): boolean;
    heldBall(): number | undefined;
    holdsSide(): boolean;
    isIdle(): boolean;
    isInCrowd(): boolean;
    isReplaying(): boolean;
    markSpacing(): number;
    name(ball: number): string;
    constructor(scene: string, keys: string[], wordings: string[]);
    nextImpact(): void;
    offerControls(kinds?: string | null): void;
    overview(): string;
    playTo(time: number, stop_at_impact: boolean): void;
    point(x: number, y: number): Float64Array;
    /**
     * The ball's centre, or an empty list if it has gone.
     */
    position(ball: number): Float64Array;
    previousImpact(): void;
    readout(): string;
    release(): void;
    remarks(): string[];
    /**
     * Restarts with the recorded actions in `run`, which is JSON that the lab has exported.
     */
    replay(run: string): void;
    reset(): void;
    resize(width: number, most_height: number): void;
    rewind(): void;
    seek(time: number): void;
    /**
     * Switches these layers on and the others off. Returns their usual names.
     */
    show(layers: string): string[];
    slide(slider: number, value: number): void;
    sliders(): string;
    state(): string;
    step(): Progress;
    /**
     * The names of the layers that suit the scene.
     */
    suggestedLayers(): string[];
    /**
     * The impacts since the last call. The list is empty unless they are `wanted`.
     */
    takeImpacts(wanted: boolean): string;
    time(): number;
    turn(control: number, value: number): void;
    /**
     * Keeps every impact if the page listens for them, or the layer of impacts is on.
     */
    watchImpacts(is_listened_to: boolean): void;
    /**
     * The warnings about the scene's start.
     */
    readonly warnings: string[];
}

/**
 * See [`carom_draw::Progress`].
 */
export enum Progress {
    Working = 0,
    Arrived = 1,
    AtImpact = 2,
    NoImpact = 3,
}

/**
 * The names of the built-in scenes.
 */
export function builtInNames(): string[];

/**
 * The text of a built-in scene.
 */
export function builtInScene(name: string): string | undefined;

/**
 * The fonts that labels were measured for.
 */
export function fontFamily(): string;

/**
 * Each themed ink's name, light colour and dark colour, as JSON.
 */
export function inks(): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_get_player_warnings: (a: number) => [number, number];
    readonly __wbg_player_free: (a: number, b: number) => void;
    readonly builtInNames: () => [number, number];
    readonly builtInScene: (a: number, b: number) => [number, number];
    readonly fontFamily: () => [number, number];
    readonly inks: () => [number, number];
    readonly player_ballAt: (a: number, b: number, c: number, d: number) => number;
    readonly player_ballCount: (a: number) => number;
    readonly player_chooseBall: (a: number, b: number) => void;
    readonly player_chooseBallAt: (a: number, b: number, c: number, d: number) => number;
    readonly player_chosenBall: (a: number) => number;
    readonly player_colorBy: (a: number, b: number, c: number) => [number, number];
    readonly player_controlAt: (a: number, b: number, c: number, d: number) => [number, number];
    readonly player_controls: (a: number) => [number, number];
    readonly player_dragHeld: (a: number, b: number, c: number, d: number) => [number, number];
    readonly player_draw: (a: number, b: number) => any;
    readonly player_explain: (a: number) => [number, number];
    readonly player_explainForces: (a: number) => [number, number];
    readonly player_findBall: (a: number, b: number, c: number) => [number, number, number];
    readonly player_firstBalls: (a: number, b: number) => [number, number];
    readonly player_freeSide: (a: number) => [number, number];
    readonly player_grab: (a: number, b: number) => [number, number];
    readonly player_grabbableFrom: (a: number, b: number) => number;
    readonly player_hasForces: (a: number) => number;
    readonly player_hasPreviousImpact: (a: number) => number;
    readonly player_heldBall: (a: number) => number;
    readonly player_holdsSide: (a: number) => number;
    readonly player_isIdle: (a: number) => number;
    readonly player_isInCrowd: (a: number) => number;
    readonly player_isReplaying: (a: number) => number;
    readonly player_markSpacing: (a: number) => number;
    readonly player_name: (a: number, b: number) => [number, number];
    readonly player_new: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly player_nextImpact: (a: number) => void;
    readonly player_offerControls: (a: number, b: number, c: number) => [number, number];
    readonly player_overview: (a: number) => [number, number];
    readonly player_playTo: (a: number, b: number, c: number) => void;
    readonly player_point: (a: number, b: number, c: number) => [number, number];
    readonly player_position: (a: number, b: number) => [number, number];
    readonly player_previousImpact: (a: number) => void;
    readonly player_readout: (a: number) => [number, number];
    readonly player_release: (a: number) => [number, number];
    readonly player_remarks: (a: number) => [number, number];
    readonly player_replay: (a: number, b: number, c: number) => [number, number];
    readonly player_reset: (a: number) => void;
    readonly player_resize: (a: number, b: number, c: number) => void;
    readonly player_rewind: (a: number) => void;
    readonly player_seek: (a: number, b: number) => void;
    readonly player_show: (a: number, b: number, c: number) => [number, number, number, number];
    readonly player_slide: (a: number, b: number, c: number) => [number, number];
    readonly player_sliders: (a: number) => [number, number];
    readonly player_state: (a: number) => [number, number];
    readonly player_step: (a: number) => [number, number, number];
    readonly player_suggestedLayers: (a: number) => [number, number];
    readonly player_takeImpacts: (a: number, b: number) => [number, number];
    readonly player_time: (a: number) => number;
    readonly player_turn: (a: number, b: number, c: number) => [number, number];
    readonly player_watchImpacts: (a: number, b: number) => void;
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
