/* tslint:disable */
/* eslint-disable */

/**
 * Most methods are those of [`Bench`], its editor, and [`Record`]. What they refuse, they throw in words.
 */
export class Lab {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The name and the title of each curve that a graph can have across, as JSON.
     */
    abscissas(player: Player): string;
    add(kind: string): void;
    assignTracks(first_ball: number): void;
    /**
     * Returns true if the student goes on with earlier answers.
     */
    beginLesson(name: string): boolean;
    /**
     * The text of a built-in lesson.
     */
    static builtInLesson(name: string): string | undefined;
    canTake(player: Player, x: number, y: number, reach: number): boolean;
    cards(): string;
    chartSvg(player: Player, subject: string): string;
    checkAnswer(question: number): void;
    /**
     * Throws unless `typed` is a contact time.
     */
    checkContactTime(player: Player, typed: string): void;
    /**
     * Throws if a file of this many bytes is too large, before anyone reads it.
     */
    checkFileSize(bytes: number): void;
    /**
     * Throws if a table of this many bytes is too large, before anyone reads it.
     */
    checkTableSize(bytes: number): void;
    /**
     * What each column of the class's file is called, and the indices of those with the names, as JSON.
     */
    classColumns(): string;
    /**
     * A chart's numbers. They end at the present, or if `is_whole`, at the latest time that the run has reached.
     */
    csv(player: Player, subject: string, is_whole: boolean): string;
    /**
     * Call this when the hand has acted, or the run was reset.
     */
    cut(player: Player): void;
    decodeTable(bytes: Uint8Array | number[]): string;
    /**
     * Without a `row`, it deletes all of the page.
     */
    deleteTrial(page: number, row?: number | null): void;
    /**
     * The chart last drawn, in words.
     */
    description(): string;
    digest(player: Player): string;
    drag(player: Player, x: number, y: number): void;
    drawCard(player: Player, name: string, width: number, height: number): string;
    drawChart(player: Player, subject: string, width: number, height: number): string;
    drawTimeline(player: Player, span: number, width: number, height: number): string;
    drawView(player: Player): string;
    dropMistake(): void;
    /**
     * The latest time that the run has reached.
     */
    end(): number;
    exchangeJoint(): void;
    figurePage(player: Player, script: string): string;
    /**
     * Looks further ahead for the results that are pending.
     */
    finishResults(): void;
    /**
     * Gives the scene the restitution and the start that fit the data best. Returns the result in words.
     */
    fitRestitution(): string;
    /**
     * Shows the whole scene, with every ball and side where it is now.
     */
    fit(player: Player): void;
    followAdvice(path: string): void;
    /**
     * Starts the record anew, for this ball. The player then has the run to do again.
     */
    follow(player: Player, name: string): void;
    /**
     * The parts to choose from and the fields to fill in, as JSON.
     */
    forms(): string;
    /**
     * Frames the player's stage for a picture of this size.
     */
    frame(player: Player, width: number, height: number): void;
    /**
     * Rows of a heading and a value, as JSON.
     */
    gasReadout(player: Player): string;
    /**
     * Call this before the hand acts, so that the record misses nothing on the way to where it can.
     */
    getReadyToAct(player: Player): void;
    /**
     * The prediction tells why a guess is refused, if it is.
     */
    guess(index: number, axis: number, typed: string): void;
    handInFields(): void;
    /**
     * The fragment of a link to the students' copy.
     */
    handoutLink(): string;
    /**
     * The students' copy as one page, which speaks each reader's language.
     */
    handoutPage(script: string): string;
    hasInstrumentAt(player: Player, x: number, y: number, reach: number): boolean;
    /**
     * Whether a prediction that is not shown still waits for its answer.
     */
    hasOpenPrediction(): boolean;
    /**
     * Each instrument's reading and fields, as JSON.
     */
    instruments(player: Player): string;
    /**
     * Whether a prediction waits for its answer, shown or not. Results and measurements would give that away.
     */
    isAsking(): boolean;
    isAtStart(player: Player): boolean;
    isMoved(): boolean;
    /**
     * Whether that is more than a scene of the gallery with its sliders moved.
     */
    isOwn(work: string): boolean;
    keepOnLine(is_on_line: boolean): void;
    labPage(script: string): string;
    layInstrument(instrument: number, is_wanted: boolean): void;
    leaveLesson(): void;
    letGo(): void;
    static linkMark(): string;
    /**
     * The fragment of a link to the run as it stands. `view` is a JSON object, which opening the link returns.
     */
    link(player: Player, view: string): string;
    loudness(): number;
    /**
     * Returns false if no row was left.
     */
    markNext(): boolean;
    /**
     * How many rows are marked and how many there are. It is empty while no class is being marked.
     */
    markingProgress(): Uint32Array;
    marksCsv(): string;
    /**
     * The rows that are marked, as JSON.
     */
    marks(): string;
    /**
     * Takes in the JSON of [`Lab::save_answers`], for any student and lesson.
     */
    mergeAnswers(saved: string): void;
    /**
     * Adds the trials of [`Lab::save_notebook`] that the present notebook lacks.
     */
    mergeNotebook(saved: string): void;
    constructor(player: Player, scene: string);
    /**
     * The index and the title of each page, and the page with this index or else that of the scene, as JSON.
     */
    notebookPage(index?: number | null): string;
    nudge(player: Player, x: number, y: number, is_fine: boolean): void;
    openCard(name: string): void;
    /**
     * Like [`Lab::open_link`], for a scene file or a file of saved work.
     */
    openFile(file: string, keeps_lesson: boolean): string;
    /**
     * Returns the link's view. If `keeps_lesson`, it refuses any scene but the present one.
     */
    openLink(address: string, keeps_lesson: boolean): string;
    pan(x: number, y: number): void;
    /**
     * Starts a prediction of the impact that `player` stands on.
     */
    predict(player: Player): void;
    /**
     * The conditions and guesses of the prediction that is shown, or null, as JSON.
     */
    prediction(player: Player): string;
    readTime(typed: string): number;
    /**
     * As much of [`Player::readout`] as a lesson shows.
     */
    readout(player: Player): string;
    recordTrial(player: Player): void;
    remove(): void;
    resetSliders(): void;
    resizeRail(is_longer: boolean): void;
    /**
     * Takes up [`Lab::save_notebook`], in place of the present notebook.
     */
    restoreNotebook(saved: string): void;
    /**
     * Takes up [`Lab::save`].
     */
    restore(saved: string): void;
    resultsRevision(): number;
    /**
     * The scene's results, as JSON.
     */
    results(player: Player): string;
    /**
     * The status tells what is wrong with the text, if anything is.
     */
    retype(text: string): void;
    reveal(): void;
    reverseAxis(axis: number, is_reversed: boolean): void;
    /**
     * Takes the review of the lesson one student further. Returns false if none was left.
     */
    reviewNext(): boolean;
    /**
     * Whether that review is over, and then its fault and its warnings, as JSON.
     */
    reviewPage(): string;
    /**
     * The key and the JSON of the answers of the student at work, or nothing.
     */
    saveAnswers(): string[];
    saveNotebook(): string;
    /**
     * The work with its history, as JSON.
     */
    save(): string;
    static sceneWithoutFormat(text: string): string;
    seekPrediction(player: Player): void;
    seekRow(player: Player, row: number): void;
    select(id: string): void;
    selected(): string | undefined;
    setColumnRole(column: number, role: string): void;
    setColumnUnit(column: number, unit: string): void;
    setInstrument(instrument: number, field: number, typed: string): void;
    /**
     * The view shows the prediction while the run stands on its impact: an open one under any panel, and an
     * answered one only if `is_predicting`.
     */
    setMode(player: Player, is_building: boolean, is_predicting: boolean, follows_centre: boolean): void;
    setNameColumns(columns: Uint32Array | number[]): void;
    /**
     * `plot` is the JSON that a page's text has under that key.
     */
    setPlot(page: number, plot: string): void;
    /**
     * Takes measured data in place of any that are there. Without a `table`, it only removes those.
     */
    setTracks(table?: string | null): void;
    setWords(player: Player, keys: string[], wordings: string[]): void;
    set(path: string, typed: string): void;
    /**
     * Whether a lesson lets this quantity have a graph.
     */
    showsGraph(quantity: string): boolean;
    /**
     * Moves one of the scene's sliders.
     */
    slide(slider: number, value: number): void;
    snap(snaps: boolean): void;
    snippet(player: Player): string;
    span(player: Player): number;
    /**
     * A code may be from a version of the lesson that Undo leads to, or from one of the `stored` texts.
     */
    startMarking(table: string, stored: string[]): void;
    /**
     * The scene's heading, what is wrong with its text, and the editor's switches, as JSON.
     */
    status(): string;
    step(player: Player): Progress;
    static storageName(text: string): string;
    /**
     * What a student sees, or the lesson's mistake, as JSON.
     */
    studentPage(): string;
    /**
     * The title and the details of what [`Lab::save`] has under `present`, as JSON.
     */
    summary(work: string): string;
    /**
     * Gives `player` the scene, if that has changed. Returns whether it has. The player may then have a way
     * to go, to where the run of a link stood.
     */
    sync(player: Player): boolean;
    /**
     * A page of the table of impacts, or that of the latest impact, as JSON.
     */
    table(player: Player, page?: number | null): string;
    /**
     * If `is_building`, it takes a part even while the view shows a run.
     */
    take(player: Player, x: number, y: number, reach: number, is_building: boolean): boolean;
    /**
     * Shows the lesson as its author has it, or as a student does.
     */
    teach(is_teaching: boolean): void;
    /**
     * The lesson's fields and its mistake, if it has one, as JSON.
     */
    teacherPage(): string;
    /**
     * As typed, valid or not.
     */
    text(): string;
    /**
     * The measured data in words, the index of their first ball, the balls to choose from, the quantity of their
     * graph and how their table is read, or null, as JSON.
     */
    tracks(): string;
    turnStep(is_forward: boolean): void;
    typeAnswer(question: number, field: number, typed: string): void;
    typeIn(path: string, typed: string): void;
    undoDeletion(): void;
    /**
     * Redoes instead if `is_forward`.
     */
    undo(is_forward: boolean): void;
    /**
     * What an earlier release stored, as [`Lab::save`] would have it.
     */
    upgraded(saved: string): string;
    viewSvg(player: Player): string;
    /**
     * The text of a file with what [`Lab::work_link`] holds.
     */
    workFile(player: Player, view: string): string;
    /**
     * The same with the person's own trials and answers, for them to go on elsewhere.
     */
    workLink(player: Player, view: string): string;
    zoom(factor: number, x: number, y: number): void;
}

/**
 * One scene as a page shows it. Most methods are those of [`Playback`] and [`Stage`].
 */
export class Player {
    free(): void;
    [Symbol.dispose](): void;
    ballAt(x: number, y: number, reach: number): number | undefined;
    ballCount(): number;
    colorBy(name: string): void;
    /**
     * The index of the control that is drawn here, and for a side its axis. It is empty if there is none.
     */
    controlAt(x: number, y: number, reach: number): Uint32Array;
    /**
     * The live controls as they stand, as JSON.
     */
    controls(): string;
    /**
     * Returns whether the ball has moved.
     */
    dragHeld(ball: number, x: number, y: number): boolean;
    /**
     * Draws the world, or a step of the explanation. Returns the picture as JSON.
     */
    draw(step?: number | null): string;
    /**
     * Explains the latest impact, as JSON.
     */
    explain(): string;
    freeSide(): void;
    grab(ball: number): void;
    /**
     * The first grabbable ball from this index on, going round.
     */
    grabbableFrom(first: number): number | undefined;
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
    /**
     * Chooses the kinds of live control, or with none named those of the scene.
     */
    offerControls(kinds?: string | null): void;
    overview(): string;
    playTo(time: number, stop_at_impact: boolean): void;
    point(x: number, y: number): Float64Array;
    position(ball: number): Float64Array;
    previousImpact(): void;
    readout(): string;
    release(): void;
    /**
     * What did not go as the scene or the hand asked, in words.
     */
    remarks(): string[];
    /**
     * Takes the actions of a run that the lab has exported, and starts again with them.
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
    /**
     * Starts again, with a slider's value changed and without the hand's actions.
     */
    slide(slider: number, value: number): void;
    /**
     * The scene's own sliders as they stand, as JSON.
     */
    sliders(): string;
    state(): string;
    step(): Progress;
    /**
     * The impacts since the last call, as JSON if they are `wanted`.
     */
    takeImpacts(wanted: boolean): string;
    /**
     * The numbers of all the shapes last drawn, one after another.
     */
    takeNumbers(): Float32Array;
    time(): number;
    turn(control: number, value: number): void;
    /**
     * The warnings about the scene's start.
     */
    warnings(): string[];
    watchImpacts(is_listened_to: boolean): void;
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
    readonly __wbg_lab_free: (a: number, b: number) => void;
    readonly __wbg_player_free: (a: number, b: number) => void;
    readonly builtInNames: () => [number, number];
    readonly builtInScene: (a: number, b: number) => [number, number];
    readonly fontFamily: () => [number, number];
    readonly inks: () => [number, number];
    readonly lab_abscissas: (a: number, b: number) => [number, number];
    readonly lab_add: (a: number, b: number, c: number) => [number, number];
    readonly lab_assignTracks: (a: number, b: number) => void;
    readonly lab_beginLesson: (a: number, b: number, c: number) => [number, number, number];
    readonly lab_builtInLesson: (a: number, b: number) => [number, number];
    readonly lab_canTake: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly lab_cards: (a: number) => [number, number];
    readonly lab_chartSvg: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly lab_checkAnswer: (a: number, b: number) => void;
    readonly lab_checkContactTime: (a: number, b: number, c: number, d: number) => [number, number];
    readonly lab_checkFileSize: (a: number, b: number) => [number, number];
    readonly lab_checkTableSize: (a: number, b: number) => [number, number];
    readonly lab_classColumns: (a: number) => [number, number];
    readonly lab_csv: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly lab_cut: (a: number, b: number) => void;
    readonly lab_decodeTable: (a: number, b: number, c: number) => [number, number, number, number];
    readonly lab_deleteTrial: (a: number, b: number, c: number) => void;
    readonly lab_description: (a: number) => [number, number];
    readonly lab_digest: (a: number, b: number) => [number, number];
    readonly lab_drag: (a: number, b: number, c: number, d: number) => [number, number];
    readonly lab_drawCard: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly lab_drawChart: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly lab_drawTimeline: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly lab_drawView: (a: number, b: number) => [number, number];
    readonly lab_dropMistake: (a: number) => void;
    readonly lab_end: (a: number) => number;
    readonly lab_exchangeJoint: (a: number) => [number, number];
    readonly lab_figurePage: (a: number, b: number, c: number, d: number) => [number, number];
    readonly lab_finishResults: (a: number) => void;
    readonly lab_fit: (a: number, b: number) => void;
    readonly lab_fitRestitution: (a: number) => [number, number, number, number];
    readonly lab_follow: (a: number, b: number, c: number, d: number) => [number, number];
    readonly lab_followAdvice: (a: number, b: number, c: number) => [number, number];
    readonly lab_forms: (a: number) => [number, number];
    readonly lab_frame: (a: number, b: number, c: number, d: number) => void;
    readonly lab_gasReadout: (a: number, b: number) => [number, number];
    readonly lab_getReadyToAct: (a: number, b: number) => [number, number];
    readonly lab_guess: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly lab_handInFields: (a: number) => void;
    readonly lab_handoutLink: (a: number) => [number, number, number, number];
    readonly lab_handoutPage: (a: number, b: number, c: number) => [number, number, number, number];
    readonly lab_hasInstrumentAt: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly lab_hasOpenPrediction: (a: number) => number;
    readonly lab_instruments: (a: number, b: number) => [number, number];
    readonly lab_isAsking: (a: number) => number;
    readonly lab_isAtStart: (a: number, b: number) => number;
    readonly lab_isMoved: (a: number) => number;
    readonly lab_isOwn: (a: number, b: number, c: number) => [number, number, number];
    readonly lab_keepOnLine: (a: number, b: number) => [number, number];
    readonly lab_labPage: (a: number, b: number, c: number) => [number, number];
    readonly lab_layInstrument: (a: number, b: number, c: number) => void;
    readonly lab_leaveLesson: (a: number) => void;
    readonly lab_letGo: (a: number) => void;
    readonly lab_link: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly lab_linkMark: () => [number, number];
    readonly lab_loudness: (a: number) => number;
    readonly lab_markNext: (a: number) => number;
    readonly lab_markingProgress: (a: number) => [number, number];
    readonly lab_marks: (a: number) => [number, number];
    readonly lab_marksCsv: (a: number) => [number, number];
    readonly lab_mergeAnswers: (a: number, b: number, c: number) => [number, number];
    readonly lab_mergeNotebook: (a: number, b: number, c: number) => [number, number];
    readonly lab_new: (a: number, b: number, c: number) => [number, number, number];
    readonly lab_notebookPage: (a: number, b: number) => [number, number];
    readonly lab_nudge: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly lab_openCard: (a: number, b: number, c: number) => [number, number];
    readonly lab_openFile: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly lab_openLink: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly lab_pan: (a: number, b: number, c: number) => void;
    readonly lab_predict: (a: number, b: number) => void;
    readonly lab_prediction: (a: number, b: number) => [number, number];
    readonly lab_readTime: (a: number, b: number, c: number) => [number, number, number];
    readonly lab_readout: (a: number, b: number) => [number, number];
    readonly lab_recordTrial: (a: number, b: number) => [number, number];
    readonly lab_remove: (a: number) => [number, number];
    readonly lab_resetSliders: (a: number) => [number, number];
    readonly lab_resizeRail: (a: number, b: number) => [number, number];
    readonly lab_restore: (a: number, b: number, c: number) => [number, number];
    readonly lab_restoreNotebook: (a: number, b: number, c: number) => [number, number];
    readonly lab_results: (a: number, b: number) => [number, number];
    readonly lab_resultsRevision: (a: number) => number;
    readonly lab_retype: (a: number, b: number, c: number) => void;
    readonly lab_reveal: (a: number) => void;
    readonly lab_reverseAxis: (a: number, b: number, c: number) => void;
    readonly lab_reviewNext: (a: number) => number;
    readonly lab_reviewPage: (a: number) => [number, number];
    readonly lab_save: (a: number) => [number, number];
    readonly lab_saveAnswers: (a: number) => [number, number];
    readonly lab_saveNotebook: (a: number) => [number, number];
    readonly lab_sceneWithoutFormat: (a: number, b: number) => [number, number];
    readonly lab_seekPrediction: (a: number, b: number) => void;
    readonly lab_seekRow: (a: number, b: number, c: number) => void;
    readonly lab_select: (a: number, b: number, c: number) => void;
    readonly lab_selected: (a: number) => [number, number];
    readonly lab_set: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly lab_setColumnRole: (a: number, b: number, c: number, d: number) => [number, number];
    readonly lab_setColumnUnit: (a: number, b: number, c: number, d: number) => [number, number];
    readonly lab_setInstrument: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly lab_setMode: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly lab_setNameColumns: (a: number, b: number, c: number) => void;
    readonly lab_setPlot: (a: number, b: number, c: number, d: number) => [number, number];
    readonly lab_setTracks: (a: number, b: number, c: number) => [number, number];
    readonly lab_setWords: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly lab_showsGraph: (a: number, b: number, c: number) => number;
    readonly lab_slide: (a: number, b: number, c: number) => [number, number];
    readonly lab_snap: (a: number, b: number) => void;
    readonly lab_snippet: (a: number, b: number) => [number, number];
    readonly lab_span: (a: number, b: number) => number;
    readonly lab_startMarking: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly lab_status: (a: number) => [number, number];
    readonly lab_step: (a: number, b: number) => [number, number, number];
    readonly lab_storageName: (a: number, b: number) => [number, number];
    readonly lab_studentPage: (a: number) => [number, number];
    readonly lab_summary: (a: number, b: number, c: number) => [number, number, number, number];
    readonly lab_sync: (a: number, b: number) => number;
    readonly lab_table: (a: number, b: number, c: number) => [number, number];
    readonly lab_take: (a: number, b: number, c: number, d: number, e: number, f: number) => number;
    readonly lab_teach: (a: number, b: number) => void;
    readonly lab_teacherPage: (a: number) => [number, number];
    readonly lab_text: (a: number) => [number, number];
    readonly lab_tracks: (a: number) => [number, number];
    readonly lab_turnStep: (a: number, b: number) => [number, number];
    readonly lab_typeAnswer: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly lab_typeIn: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly lab_undo: (a: number, b: number) => [number, number];
    readonly lab_undoDeletion: (a: number) => void;
    readonly lab_upgraded: (a: number, b: number, c: number) => [number, number, number, number];
    readonly lab_viewSvg: (a: number, b: number) => [number, number];
    readonly lab_workFile: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly lab_workLink: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly lab_zoom: (a: number, b: number, c: number, d: number) => void;
    readonly player_ballAt: (a: number, b: number, c: number, d: number) => number;
    readonly player_ballCount: (a: number) => number;
    readonly player_colorBy: (a: number, b: number, c: number) => [number, number];
    readonly player_controlAt: (a: number, b: number, c: number, d: number) => [number, number];
    readonly player_controls: (a: number) => [number, number];
    readonly player_dragHeld: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly player_draw: (a: number, b: number) => [number, number];
    readonly player_explain: (a: number) => [number, number];
    readonly player_freeSide: (a: number) => [number, number];
    readonly player_grab: (a: number, b: number) => [number, number];
    readonly player_grabbableFrom: (a: number, b: number) => number;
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
    readonly player_takeImpacts: (a: number, b: number) => [number, number];
    readonly player_takeNumbers: (a: number) => [number, number];
    readonly player_time: (a: number) => number;
    readonly player_turn: (a: number, b: number, c: number) => [number, number];
    readonly player_warnings: (a: number) => [number, number];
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
