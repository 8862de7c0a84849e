/* tslint:disable */
/* eslint-disable */

export class Charts {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    abscissas(): string;
    /**
     * Throws unless `typed` is a contact time.
     */
    checkContactTime(typed: string): void;
    csv(subject: string, is_whole: boolean): string;
    draw(subject: string, width: number, height: number): any;
    /**
     * The name and the title of each graph, and whether it follows the chosen ball, as JSON.
     */
    graphs(): string;
    svg(subject: string): string;
}

export class Editor {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Adds a "block", a "pulley", or a part of the kind with this name.
     */
    add(name: string): void;
    ballTable(): string;
    dropMistake(): void;
    /**
     * Ends a drag, or a series of edits that Undo takes back as one.
     */
    endGesture(): void;
    exchangeJoint(): void;
    followAdvice(path: string): void;
    /**
     * The form of the selected part, and that of the world.
     */
    forms(): string;
    handInFields(): void;
    keepOnLine(is_on_line: boolean): void;
    /**
     * The id and the name of each part of the scene.
     */
    parts(): string;
    remove(): void;
    resizeRail(is_longer: boolean): void;
    /**
     * Replaces the scene's text. Any mistake in it is reported by the lab's status, and not thrown.
     */
    retype(text: string): void;
    select(id: string): void;
    selected(): string | undefined;
    setInTable(ball: number, column: number, typed: string): void;
    set(path: string, typed: string): void;
    snap(snaps: boolean): void;
    text(): string;
    typeIn(path: string, typed: string): void;
    /**
     * Undoes the last edit, or redoes one if `is_forward`.
     */
    undo(is_forward: boolean): void;
}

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

export class Instruments {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    lay(instrument: number, is_wanted: boolean): void;
    list(): string;
    set(instrument: number, field: number, typed: string): void;
}

export class MeasuredData {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    assign(first_ball: number): void;
    fit(): string;
    page(): string;
    /**
     * Replaces the measured data with those in `table`. Without a table, it removes the data.
     */
    replace(table?: string | null): void;
    reverse(axis: number, is_reversed: boolean): void;
    setRole(column: number, role: string): void;
    setUnit(column: number, unit: string): void;
}

export class Notebook {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    delete(page: number, row?: number | null): void;
    /**
     * Adds the trials of a saved notebook that the present one lacks.
     */
    merge(saved: string): void;
    page(index?: number | null): string;
    record(): void;
    /**
     * Replaces the notebook with a saved one.
     */
    restore(saved: string): void;
    save(): string;
    /**
     * Sets what a notebook page plots. `plot` is JSON, in the form of the page's `text.plot`.
     */
    setPlot(page: number, plot: string): void;
    undoDeletion(): void;
}

/**
 * The handles of a new lab. Reading a field makes a handle, which the page must free.
 */
export class Parts {
    free(): void;
    [Symbol.dispose](): void;
    constructor(scene: string, keys: string[], wordings: string[]);
    charts: Charts;
    data: MeasuredData;
    editor: Editor;
    instruments: Instruments;
    notebook: Notebook;
    player: Player;
    prediction: Prediction;
    recorder: Recorder;
    student: Student;
    teacher: Teacher;
    view: View;
    work: Work;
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

export class Prediction {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    ask(): void;
    /**
     * Sets one component of a guessed velocity. A refusal is reported by `page`, and not thrown.
     */
    guess(index: number, axis: number, typed: string): void;
    isAsking(): boolean;
    /**
     * Whether the view shows a prediction, answered or not.
     */
    isShown(): boolean;
    page(): string;
    reveal(): void;
    seek(): void;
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

export class Recorder {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    digest(): string;
    drawTimeline(span: number, width: number, height: number): any;
    end(): number;
    follow(ball: string): void;
    gas(): string;
    /**
     * The JSON of one page of the table of impacts. Without `page`, it is the page with the latest impact.
     */
    impacts(page?: number | null): string;
    isAtStart(): boolean;
    /**
     * Makes the record ready for a graph. Returns true if the run must be played again up to where it was.
     */
    prepare(quantity: string, against: string): boolean;
    readTime(typed: string): number;
    results(): string;
    revision(): number;
    searchFurther(): void;
    /**
     * Sets the impact in this `row` of the table of impacts as the run's target.
     */
    seekRow(row: number): void;
    span(): number;
    takeLoudness(): number;
    /**
     * The name of the unit of time and its size in seconds, as JSON.
     */
    timeUnit(): string;
}

export class Sampler {
    free(): void;
    [Symbol.dispose](): void;
    constructor(name: string, engine: Engine, bins?: number | null, reach?: number | null, lags?: number | null, gap?: number | null, wavenumber?: number | null);
    sample(engine: Engine): void;
    table(): any;
}

export class Student {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    answer(question: number, field: number, typed: string): void;
    /**
     * Starts the lesson for the student `name`. Returns true if that student has earlier answers to continue from.
     */
    begin(name: string): boolean;
    check(question: number): void;
    leave(): void;
    /**
     * Merges saved answers, which may be those of any student to any lesson.
     */
    merge(saved: string): void;
    /**
     * Why the lesson cannot be done.
     */
    mistake(): string | undefined;
    page(): string;
    resetSliders(): void;
    /**
     * The storage key and the JSON of the current student's answers. The list is empty if there is no student.
     */
    save(): string[];
    turn(is_forward: boolean): void;
}

export class Teacher {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    csv(): string;
    /**
     * The fragment of a link to the students' copy.
     */
    handoutLink(): string;
    /**
     * The students' copy as one HTML page, which is shown in each reader's language.
     */
    handoutPage(script: string): string;
    /**
     * Marks the next row of the class's table. Returns false if no row was left.
     */
    markNext(): boolean;
    marks(): string;
    page(): string;
    /**
     * How many rows are marked, and how many there are. The list is empty while no class is being marked.
     */
    progress(): Uint32Array;
    reviewNext(): boolean;
    setNameColumns(columns: Uint32Array | number[]): void;
    startMarking(table: string, stored: string[]): void;
    /**
     * Switches between the teacher's view of the lesson and the student's.
     */
    teach(is_teaching: boolean): void;
}

export class View {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    canTake(x: number, y: number, reach: number): boolean;
    drag(x: number, y: number): void;
    /**
     * Shows the whole scene, with every ball and side where it is now.
     */
    fit(): void;
    hasInstrumentAt(x: number, y: number, reach: number): boolean;
    isMoved(): boolean;
    nudge(x: number, y: number, is_fine: boolean): void;
    pan(x: number, y: number): void;
    setMode(is_building: boolean, is_predicting: boolean, follows_centre: boolean): void;
    take(x: number, y: number, reach: number, is_building: boolean): boolean;
    zoom(factor: number, x: number, y: number): void;
}

export class Work {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    cards(): string;
    /**
     * Throws if a file of this many bytes is too large, before anyone reads it.
     */
    checkFileSize(bytes: number): void;
    /**
     * Throws if a table of this many bytes is too large, before anyone reads it.
     */
    checkTableSize(bytes: number): void;
    decodeTable(bytes: Uint8Array | number[]): string;
    drawCard(name: string, width: number, height: number): any;
    figurePage(script: string): string;
    /**
     * The text of a file with all that a personal link holds.
     */
    file(view: string): string;
    /**
     * Whether `version` of a saved work differs from a gallery scene by more than its sliders.
     */
    isOwn(version: string): boolean;
    labPage(script: string): string;
    /**
     * The fragment of a link to the run as it stands. If `is_personal`, it also has the trials and the answers.
     */
    link(view: string, is_personal: boolean): string;
    openCard(name: string): string;
    /**
     * Opens a scene file, or a file of saved work.
     */
    openFile(file: string, keeps_lesson: boolean): string;
    openLink(address: string, keeps_lesson: boolean): string;
    restore(saved: string): void;
    save(): string;
    setWords(keys: string[], wordings: string[]): void;
    /**
     * `alone` is the name under which the figure's own page is saved.
     */
    snippet(alone: string): string;
    status(): string;
    /**
     * The title and the details of one version of a saved work.
     */
    summary(version: string): string;
    /**
     * The view as an SVG file.
     */
    svg(): string;
    sync(): boolean;
    /**
     * Converts work that an earlier release stored to the current format.
     */
    upgraded(saved: string): string;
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

export function linkMark(): string;

export function sceneWithoutFormat(text: string): string;

export function storageName(text: string): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_charts_free: (a: number, b: number) => void;
    readonly __wbg_editor_free: (a: number, b: number) => void;
    readonly __wbg_engine_free: (a: number, b: number) => void;
    readonly __wbg_get_parts_charts: (a: number) => number;
    readonly __wbg_get_parts_data: (a: number) => number;
    readonly __wbg_get_parts_editor: (a: number) => number;
    readonly __wbg_get_parts_instruments: (a: number) => number;
    readonly __wbg_get_parts_notebook: (a: number) => number;
    readonly __wbg_get_parts_player: (a: number) => number;
    readonly __wbg_get_parts_prediction: (a: number) => number;
    readonly __wbg_get_parts_recorder: (a: number) => number;
    readonly __wbg_get_parts_student: (a: number) => number;
    readonly __wbg_get_parts_teacher: (a: number) => number;
    readonly __wbg_get_parts_view: (a: number) => number;
    readonly __wbg_get_parts_work: (a: number) => number;
    readonly __wbg_get_player_warnings: (a: number) => [number, number];
    readonly __wbg_instruments_free: (a: number, b: number) => void;
    readonly __wbg_measureddata_free: (a: number, b: number) => void;
    readonly __wbg_notebook_free: (a: number, b: number) => void;
    readonly __wbg_parts_free: (a: number, b: number) => void;
    readonly __wbg_player_free: (a: number, b: number) => void;
    readonly __wbg_prediction_free: (a: number, b: number) => void;
    readonly __wbg_recorder_free: (a: number, b: number) => void;
    readonly __wbg_sampler_free: (a: number, b: number) => void;
    readonly __wbg_set_parts_charts: (a: number, b: number) => void;
    readonly __wbg_set_parts_data: (a: number, b: number) => void;
    readonly __wbg_set_parts_editor: (a: number, b: number) => void;
    readonly __wbg_set_parts_instruments: (a: number, b: number) => void;
    readonly __wbg_set_parts_notebook: (a: number, b: number) => void;
    readonly __wbg_set_parts_player: (a: number, b: number) => void;
    readonly __wbg_set_parts_prediction: (a: number, b: number) => void;
    readonly __wbg_set_parts_recorder: (a: number, b: number) => void;
    readonly __wbg_set_parts_student: (a: number, b: number) => void;
    readonly __wbg_set_parts_teacher: (a: number, b: number) => void;
    readonly __wbg_set_parts_view: (a: number, b: number) => void;
    readonly __wbg_set_parts_work: (a: number, b: number) => void;
    readonly __wbg_student_free: (a: number, b: number) => void;
    readonly __wbg_teacher_free: (a: number, b: number) => void;
    readonly __wbg_view_free: (a: number, b: number) => void;
    readonly __wbg_work_free: (a: number, b: number) => void;
    readonly builtInJson: (a: number, b: number) => [number, number];
    readonly builtInNames: () => [number, number];
    readonly builtInScene: (a: number, b: number) => [number, number];
    readonly charts_abscissas: (a: number) => [number, number];
    readonly charts_checkContactTime: (a: number, b: number, c: number) => [number, number];
    readonly charts_csv: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly charts_draw: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly charts_graphs: (a: number) => [number, number];
    readonly charts_svg: (a: number, b: number, c: number) => [number, number, number, number];
    readonly editor_add: (a: number, b: number, c: number) => [number, number];
    readonly editor_ballTable: (a: number) => [number, number];
    readonly editor_dropMistake: (a: number) => void;
    readonly editor_endGesture: (a: number) => void;
    readonly editor_exchangeJoint: (a: number) => [number, number];
    readonly editor_followAdvice: (a: number, b: number, c: number) => [number, number];
    readonly editor_forms: (a: number) => [number, number];
    readonly editor_handInFields: (a: number) => void;
    readonly editor_keepOnLine: (a: number, b: number) => [number, number];
    readonly editor_parts: (a: number) => [number, number];
    readonly editor_remove: (a: number) => [number, number];
    readonly editor_resizeRail: (a: number, b: number) => [number, number];
    readonly editor_retype: (a: number, b: number, c: number) => void;
    readonly editor_select: (a: number, b: number, c: number) => void;
    readonly editor_selected: (a: number) => [number, number];
    readonly editor_set: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly editor_setInTable: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly editor_snap: (a: number, b: number) => void;
    readonly editor_text: (a: number) => [number, number];
    readonly editor_typeIn: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly editor_undo: (a: number, b: number) => [number, number];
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
    readonly instruments_lay: (a: number, b: number, c: number) => void;
    readonly instruments_list: (a: number) => [number, number];
    readonly instruments_set: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly linkMark: () => [number, number];
    readonly measureddata_assign: (a: number, b: number) => void;
    readonly measureddata_fit: (a: number) => [number, number, number, number];
    readonly measureddata_page: (a: number) => [number, number];
    readonly measureddata_replace: (a: number, b: number, c: number) => [number, number];
    readonly measureddata_reverse: (a: number, b: number, c: number) => void;
    readonly measureddata_setRole: (a: number, b: number, c: number, d: number) => [number, number];
    readonly measureddata_setUnit: (a: number, b: number, c: number, d: number) => [number, number];
    readonly notebook_delete: (a: number, b: number, c: number) => void;
    readonly notebook_merge: (a: number, b: number, c: number) => [number, number];
    readonly notebook_page: (a: number, b: number) => [number, number];
    readonly notebook_record: (a: number) => [number, number];
    readonly notebook_restore: (a: number, b: number, c: number) => [number, number];
    readonly notebook_save: (a: number) => [number, number];
    readonly notebook_setPlot: (a: number, b: number, c: number, d: number) => [number, number];
    readonly notebook_undoDeletion: (a: number) => void;
    readonly parts_new: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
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
    readonly prediction_ask: (a: number) => void;
    readonly prediction_guess: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly prediction_isAsking: (a: number) => number;
    readonly prediction_isShown: (a: number) => number;
    readonly prediction_page: (a: number) => [number, number];
    readonly prediction_reveal: (a: number) => void;
    readonly prediction_seek: (a: number) => void;
    readonly recorder_digest: (a: number) => [number, number];
    readonly recorder_drawTimeline: (a: number, b: number, c: number, d: number) => any;
    readonly recorder_end: (a: number) => number;
    readonly recorder_follow: (a: number, b: number, c: number) => [number, number];
    readonly recorder_gas: (a: number) => [number, number];
    readonly recorder_impacts: (a: number, b: number) => [number, number];
    readonly recorder_isAtStart: (a: number) => number;
    readonly recorder_prepare: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly recorder_readTime: (a: number, b: number, c: number) => [number, number, number];
    readonly recorder_results: (a: number) => [number, number];
    readonly recorder_revision: (a: number) => number;
    readonly recorder_searchFurther: (a: number) => void;
    readonly recorder_seekRow: (a: number, b: number) => void;
    readonly recorder_span: (a: number) => number;
    readonly recorder_takeLoudness: (a: number) => number;
    readonly recorder_timeUnit: (a: number) => [number, number];
    readonly sampler_new: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number, k: number, l: number, m: number) => [number, number, number];
    readonly sampler_sample: (a: number, b: number) => [number, number];
    readonly sampler_table: (a: number) => any;
    readonly sceneWithoutFormat: (a: number, b: number) => [number, number];
    readonly storageName: (a: number, b: number) => [number, number];
    readonly student_answer: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly student_begin: (a: number, b: number, c: number) => [number, number, number];
    readonly student_check: (a: number, b: number) => void;
    readonly student_leave: (a: number) => void;
    readonly student_merge: (a: number, b: number, c: number) => [number, number];
    readonly student_mistake: (a: number) => [number, number];
    readonly student_page: (a: number) => [number, number];
    readonly student_resetSliders: (a: number) => [number, number];
    readonly student_save: (a: number) => [number, number];
    readonly student_turn: (a: number, b: number) => [number, number];
    readonly teacher_csv: (a: number) => [number, number];
    readonly teacher_handoutLink: (a: number) => [number, number, number, number];
    readonly teacher_handoutPage: (a: number, b: number, c: number) => [number, number, number, number];
    readonly teacher_markNext: (a: number) => number;
    readonly teacher_marks: (a: number) => [number, number];
    readonly teacher_page: (a: number) => [number, number];
    readonly teacher_progress: (a: number) => [number, number];
    readonly teacher_reviewNext: (a: number) => number;
    readonly teacher_setNameColumns: (a: number, b: number, c: number) => void;
    readonly teacher_startMarking: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly teacher_teach: (a: number, b: number) => void;
    readonly view_canTake: (a: number, b: number, c: number, d: number) => number;
    readonly view_drag: (a: number, b: number, c: number) => [number, number];
    readonly view_fit: (a: number) => void;
    readonly view_hasInstrumentAt: (a: number, b: number, c: number, d: number) => number;
    readonly view_isMoved: (a: number) => number;
    readonly view_nudge: (a: number, b: number, c: number, d: number) => [number, number];
    readonly view_pan: (a: number, b: number, c: number) => void;
    readonly view_setMode: (a: number, b: number, c: number, d: number) => void;
    readonly view_take: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly view_zoom: (a: number, b: number, c: number, d: number) => void;
    readonly work_cards: (a: number) => [number, number];
    readonly work_checkFileSize: (a: number, b: number) => [number, number];
    readonly work_checkTableSize: (a: number, b: number) => [number, number];
    readonly work_decodeTable: (a: number, b: number, c: number) => [number, number, number, number];
    readonly work_drawCard: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly work_figurePage: (a: number, b: number, c: number) => [number, number];
    readonly work_file: (a: number, b: number, c: number) => [number, number, number, number];
    readonly work_isOwn: (a: number, b: number, c: number) => [number, number, number];
    readonly work_labPage: (a: number, b: number, c: number) => [number, number];
    readonly work_link: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly work_openCard: (a: number, b: number, c: number) => [number, number, number, number];
    readonly work_openFile: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly work_openLink: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly work_restore: (a: number, b: number, c: number) => [number, number];
    readonly work_save: (a: number) => [number, number];
    readonly work_setWords: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly work_snippet: (a: number, b: number, c: number) => [number, number];
    readonly work_status: (a: number) => [number, number];
    readonly work_summary: (a: number, b: number, c: number) => [number, number, number, number];
    readonly work_svg: (a: number) => [number, number];
    readonly work_sync: (a: number) => number;
    readonly work_upgraded: (a: number, b: number, c: number) => [number, number, number, number];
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
