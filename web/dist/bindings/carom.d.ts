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
    /**
     * The colours show the `values` if there are any, and otherwise what `color_by` names.
     */
    svg(width: number, show: string, theme: string, color_by: string, values?: Float64Array | number[] | null): string;
    take_warnings(): string[];
    time(): number;
}

export class Player {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The speed and the angle of the shot that is being aimed, or an empty list.
     */
    aim(): Float64Array;
    ballAt(x: number, y: number, reach: number): number | undefined;
    ballCount(): number;
    beginAim(ball: number): void;
    cancelAim(): void;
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
    cueBall(): number | undefined;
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
    hasCue(ball: number): boolean;
    hasForces(): boolean;
    hasPreviousImpact(): boolean;
    heldBall(): number | undefined;
    holdsSide(): boolean;
    isIdle(): boolean;
    isInCrowd(): boolean;
    /**
     * Whether everything has come to rest, with no ball in the hand.
     */
    isOver(): boolean;
    isReplaying(): boolean;
    isThrowable(): boolean;
    /**
     * The code of the language that the player speaks, such as `de`.
     */
    language(): string;
    markSpacing(): number;
    name(ball: number): string;
    constructor(scene: string, keys: string[], wordings: string[]);
    nextImpact(): void;
    nudgeAim(degrees: number, speed_steps: number): void;
    offerControls(kinds?: string | null): void;
    /**
     * A result in words, with this many significant digits.
     */
    outcome(result: string, digits: number): string;
    outcomes(): string;
    overview(): string;
    /**
     * The scene's own slider for `key`, or null.
     */
    ownSlider(key: string): string;
    /**
     * The simulated seconds for each second on the screen.
     */
    pace(): number;
    pixel(x: number, y: number): Float64Array;
    playTo(time: number, stop_at_impact: boolean): void;
    point(x: number, y: number): Float64Array;
    /**
     * The ball's centre, or an empty list if it has gone.
     */
    position(ball: number): Float64Array;
    previousImpact(): void;
    /**
     * Aims `ball` with a cue that is pulled back to this point, in metres.
     */
    pullCue(ball: number, x: number, y: number): void;
    readTyped(key: string, typed: string): number;
    /**
     * A result's number, its pair of numbers, or null.
     */
    read(result: string): string;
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
    searchFurther(): void;
    seek(time: number): void;
    /**
     * Returns false if the key has that value already.
     */
    setValue(key: string, value: string): boolean;
    setting(slider: string): string;
    /**
     * Makes the shot that is being aimed.
     */
    shoot(): void;
    /**
     * Switches these layers on and the others off. Returns their usual names.
     */
    show(layers: string): string[];
    slideKey(key: string, number: number): void;
    slide(slider: number, value: number): void;
    /**
     * The key of the scene's slider with this index.
     */
    sliderKey(slider: number): string | undefined;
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
    throwBall(ball: number, x: number, y: number): void;
    time(): number;
    turn(control: number, value: number): void;
    value(key: string): string;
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

export class Sampler {
    free(): void;
    [Symbol.dispose](): void;
    constructor(name: string, engine: Engine, bins?: number | null, reach?: number | null, lags?: number | null, gap?: number | null, wavenumber?: number | null);
    sample(engine: Engine): void;
    table(): any;
}

/**
 * A built-in scene as JSON, with every default filled in.
 */
export function builtInJson(name: string): string | undefined;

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
    readonly __wbg_engine_free: (a: number, b: number) => void;
    readonly __wbg_get_player_warnings: (a: number) => [number, number];
    readonly __wbg_player_free: (a: number, b: number) => void;
    readonly __wbg_sampler_free: (a: number, b: number) => void;
    readonly builtInJson: (a: number, b: number) => [number, number];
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
    readonly engine_svg: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number) => [number, number, number, number];
    readonly engine_take_warnings: (a: number) => [number, number];
    readonly engine_time: (a: number) => number;
    readonly fontFamily: () => [number, number];
    readonly inks: () => [number, number];
    readonly player_aim: (a: number) => [number, number];
    readonly player_ballAt: (a: number, b: number, c: number, d: number) => number;
    readonly player_ballCount: (a: number) => number;
    readonly player_beginAim: (a: number, b: number) => void;
    readonly player_cancelAim: (a: number) => void;
    readonly player_chooseBall: (a: number, b: number) => void;
    readonly player_chooseBallAt: (a: number, b: number, c: number, d: number) => number;
    readonly player_chosenBall: (a: number) => number;
    readonly player_colorBy: (a: number, b: number, c: number) => [number, number];
    readonly player_controlAt: (a: number, b: number, c: number, d: number) => [number, number];
    readonly player_controls: (a: number) => [number, number];
    readonly player_cueBall: (a: number) => number;
    readonly player_dragHeld: (a: number, b: number, c: number, d: number) => [number, number];
    readonly player_draw: (a: number, b: number) => any;
    readonly player_explain: (a: number) => [number, number];
    readonly player_explainForces: (a: number) => [number, number];
    readonly player_findBall: (a: number, b: number, c: number) => [number, number, number];
    readonly player_firstBalls: (a: number, b: number) => [number, number];
    readonly player_freeSide: (a: number) => [number, number];
    readonly player_grab: (a: number, b: number) => [number, number];
    readonly player_grabbableFrom: (a: number, b: number) => number;
    readonly player_hasCue: (a: number, b: number) => number;
    readonly player_hasForces: (a: number) => number;
    readonly player_hasPreviousImpact: (a: number) => number;
    readonly player_heldBall: (a: number) => number;
    readonly player_holdsSide: (a: number) => number;
    readonly player_isIdle: (a: number) => number;
    readonly player_isInCrowd: (a: number) => number;
    readonly player_isOver: (a: number) => number;
    readonly player_isReplaying: (a: number) => number;
    readonly player_isThrowable: (a: number) => number;
    readonly player_language: (a: number) => [number, number];
    readonly player_markSpacing: (a: number) => number;
    readonly player_name: (a: number, b: number) => [number, number];
    readonly player_new: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly player_nextImpact: (a: number) => void;
    readonly player_nudgeAim: (a: number, b: number, c: number) => void;
    readonly player_offerControls: (a: number, b: number, c: number) => [number, number];
    readonly player_outcome: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly player_outcomes: (a: number) => [number, number];
    readonly player_overview: (a: number) => [number, number];
    readonly player_ownSlider: (a: number, b: number, c: number) => [number, number, number, number];
    readonly player_pace: (a: number) => number;
    readonly player_pixel: (a: number, b: number, c: number) => [number, number];
    readonly player_playTo: (a: number, b: number, c: number) => void;
    readonly player_point: (a: number, b: number, c: number) => [number, number];
    readonly player_position: (a: number, b: number) => [number, number];
    readonly player_previousImpact: (a: number) => void;
    readonly player_pullCue: (a: number, b: number, c: number, d: number) => void;
    readonly player_read: (a: number, b: number, c: number) => [number, number, number, number];
    readonly player_readTyped: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly player_readout: (a: number) => [number, number];
    readonly player_release: (a: number) => [number, number];
    readonly player_remarks: (a: number) => [number, number];
    readonly player_replay: (a: number, b: number, c: number) => [number, number];
    readonly player_reset: (a: number) => void;
    readonly player_resize: (a: number, b: number, c: number) => void;
    readonly player_rewind: (a: number) => void;
    readonly player_searchFurther: (a: number) => void;
    readonly player_seek: (a: number, b: number) => void;
    readonly player_setValue: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly player_setting: (a: number, b: number, c: number) => [number, number, number, number];
    readonly player_shoot: (a: number) => [number, number];
    readonly player_show: (a: number, b: number, c: number) => [number, number, number, number];
    readonly player_slide: (a: number, b: number, c: number) => [number, number];
    readonly player_slideKey: (a: number, b: number, c: number, d: number) => [number, number];
    readonly player_sliderKey: (a: number, b: number) => [number, number];
    readonly player_sliders: (a: number) => [number, number];
    readonly player_state: (a: number) => [number, number];
    readonly player_step: (a: number) => [number, number, number];
    readonly player_suggestedLayers: (a: number) => [number, number];
    readonly player_takeImpacts: (a: number, b: number) => [number, number];
    readonly player_throwBall: (a: number, b: number, c: number, d: number) => [number, number];
    readonly player_time: (a: number) => number;
    readonly player_turn: (a: number, b: number, c: number) => [number, number];
    readonly player_value: (a: number, b: number, c: number) => [number, number, number, number];
    readonly player_watchImpacts: (a: number, b: number) => void;
    readonly sampler_new: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number, k: number, l: number, m: number) => [number, number, number];
    readonly sampler_sample: (a: number, b: number) => [number, number];
    readonly sampler_table: (a: number) => any;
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
