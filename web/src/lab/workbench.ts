import { Announcer } from "../announcer";
import type { Impact, State } from "../data";
import { create, setText } from "../dom";
import type { Progress } from "../engine";
import { Hand } from "../hand";
import { LiveControls } from "../live-controls";
import { Palette } from "../paint/palette";
import type { Colors } from "../paint/picture";
import { Remarks } from "../remarks";
import { Screen } from "../screen";
import { causeOf } from "../words";
import type { LabContext, Panel, Status } from "./context";
import { Header, isOffered, TABS, type Tab } from "./header";
import { Notice, type Offer } from "./notice";
import { Opener } from "./opener";
import { Overview } from "./overview";
import { BuildPanel } from "./panels/build";
import { LessonPanel } from "./panels/lesson/panel";
import { MeasurePanel } from "./panels/measure/panel";
import { PredictPanel } from "./panels/predict";
import { ScenesPanel } from "./panels/scenes";
import { SharePanel } from "./panels/share";
import { TextPanel } from "./panels/text";
import type { Lab, LabPlayer } from "./player";
import { Pointer, ZOOM_STEP } from "./pointer";
import { watchPresses } from "./press";
import { Run } from "./run";
import { RunControls } from "./run-controls";
import { Sound } from "./sound";
import { Autosave } from "./storage/autosave";
import type { Logbook } from "./storage/logbook";
import type { Store, View } from "./storage/store";
import { Timeline } from "./timeline";
import { handleUndoKeys } from "./undo-keys";
import { button, hint, iconButton } from "./widgets";
import { say } from "./words";

/** Numbers that change more often than this, in milliseconds, cannot be read. */
const READOUT_INTERVAL = 100;
/** How much of a panel below the view is brought into sight when it opens, in pixels. */
const PANEL_PREVIEW = 220;
const ALL_CONTROLS = "sides temperature gravity doors sliders";

/** What outlasts a change of language. */
export interface Session {
  player: LabPlayer;
  store: Store;
  logbook: Logbook;
}

export interface Host {
  isPage: boolean;
  chooseLanguage(code: string): void;
  onImpact(impact: Impact): void;
}

/** What a workbench passes on to the one in another language that takes its place. */
export interface Handover {
  view: View;
  isPlaying: boolean;
  isJumping: boolean;
  isAtImpact: boolean;
  explainedStep: number | undefined;
  hasFocus: boolean;
}

/** The lab with its tools. It ties the parts together. */
export class Workbench implements LabContext {
  readonly player: LabPlayer;
  readonly lab: Lab;
  readonly colors: Colors;
  status: Status;
  readonly #life = new AbortController();
  readonly signal = this.#life.signal;
  readonly #store: Store;
  readonly #logbook: Logbook;
  readonly #autosave: Autosave;
  readonly #frame = create("div", { class: "frame lab", lang: say("language.code") });
  readonly #side = create("div", { class: "side", role: "group" });
  readonly #waiting = create("p", { class: "muted waiting" }, say("lesson.waiting"));
  readonly #withheld = create("p", { class: "muted withheld" }, say("predict.withheld"));
  readonly #mistakeCause = create("p");
  readonly #mistake = create(
    "div",
    { class: "problem mistake", role: "status" },
    this.#mistakeCause,
    button("work.drop_mistake", () => this.change(() => this.lab.dropMistake())),
  );
  readonly #announcer = new Announcer();
  readonly #notice = new Notice();
  readonly #remarks = new Remarks();
  readonly #sound = new Sound();
  readonly #screen: Screen;
  readonly #run: Run;
  readonly #hand: Hand;
  readonly #pointer: Pointer;
  readonly #overview: Overview;
  readonly #header: Header;
  readonly #controls: RunControls;
  readonly #live: LiveControls;
  readonly #timeline: Timeline;
  readonly #panels: Record<Tab, Panel> & { measure: MeasurePanel; predict: PredictPanel };
  #tab: Tab | undefined;
  /** The panel that was open before Share, which is the one that a link opens. */
  #sharedTab: Tab | undefined;
  /** The kinds of live control that the player was last asked for. */
  #offered: string | undefined | null = null;
  #nextReadout = 0;

  constructor({ player, store, logbook }: Session, root: ShadowRoot, host: Host, handover?: Handover) {
    [this.player, this.lab] = [player, player.lab];
    [this.#store, this.#logbook] = [store, logbook];
    this.status = this.#readStatus();
    const { signal } = this;
    const show = (): void => this.#show();
    const announce = (message: string): void => this.announce(message);
    const palette = new Palette(this.#frame, show, signal);
    this.colors = palette.color;
    this.#screen = new Screen(player, this.colors, show, signal);
    this.#screen.useRenderer("canvas");
    this.#screen.element.setAttribute("aria-describedby", "keys");
    player.view = this.#screen.element;

    const observer = {
      onChange: (isRunning: boolean) => {
        isRunning && performance.now() < this.#nextReadout ? this.#paint() : show();
        if (!isRunning && !signal.aborted) this.#autosave.saveSoon();
      },
      onPlayed: () => this.#click(),
      onImpact: (impact: Impact) => this.status.showsDynamics && host.onImpact(impact),
      mayExplain: () => this.status.showsDynamics,
      onProblem: (message: string) => this.#notice.warn(message),
      onNoImpact: () => this.#tellOfNoImpact(),
      onCrowd: (search?: () => void) => this.#tellOfCrowd(search),
      announce,
    };
    const run = new Run(player, this.#frame, this.#screen.element, observer, signal);
    this.#run = run;
    const act = (action: () => void): void => run.act(action);
    const showsWorld = (): boolean => this.#showsWorld && !this.#pointer.isHolding;
    const hand = { showsWorld, change: act, drive: act, release: () => this.play(), announce };
    this.#live = new LiveControls(player, hand);
    this.#hand = new Hand(player, this.#screen, hand, signal);
    this.#pointer = new Pointer(this, this.#screen, {
      isBuilding: () => this.#isBuilding,
      isHandBusy: () => this.#hand.isDragging,
      rewind: () => this.#rewind(),
    });
    this.#overview = new Overview(this);
    this.#timeline = new Timeline(this, (time) => run.seek(time));
    this.#controls = this.#newControls();
    this.#header = new Header(this, host.isPage, {
      toggle: (tab) => this.#openTab(tab === this.#tab && !run.isExplaining ? undefined : tab),
      undo: (isForward) => this.attempt(() => this.lab.undo(isForward)),
      chooseLanguage: host.chooseLanguage,
    });
    this.#autosave = new Autosave(this, store, () => this.#onOpenQuestion(this.#view));
    const useView = (view: View): void => this.#useView(view);
    const onLesson = (): void => this.#openTab("lesson");
    const opener = new Opener(this, {
      store,
      logbook,
      autosave: this.#autosave,
      notice: this.#notice,
      useView,
      onLesson,
    });
    this.#panels = {
      scenes: new ScenesPanel(this, store, opener, () => this.#showScene()),
      build: new BuildPanel(this, () => {
        onLesson();
        this.#header.focus("lesson");
      }),
      text: new TextPanel(this),
      measure: new MeasurePanel(this),
      predict: new PredictPanel(this),
      lesson: new LessonPanel(this, store, opener),
      share: new SharePanel(this, opener),
    };

    this.#layOut();
    watchPresses(this.#frame, signal);
    root.replaceChildren(palette.element, this.#frame);
    palette.refresh();
    handover ? this.#takeOver(handover) : opener.resume();
    handleUndoKeys(
      this.#frame,
      (isForward) => this.status.isStudent || this.attempt(() => this.lab.undo(isForward)),
    );
    const takeInOtherTabs = (): void => void (logbook.load() && this.change(() => {}));
    addEventListener("storage", takeInOtherTabs, { signal });
  }

  get state(): State | null {
    return this.status.hidesValues ? null : JSON.parse(this.player.state());
  }

  get isRunning(): boolean {
    return this.#run.isRunning;
  }

  get sharedView(): View {
    const options = this.#controls.ticked.filter((option) => option !== "sound");
    return this.#onOpenQuestion({ ...this.#view, panel: this.#sharedTab, options });
  }

  play(): void {
    if (this.status.isWaiting) return;
    this.#hand.forget();
    this.#run.play();
  }

  pause(): void {
    this.#run.pause();
  }

  reset(): void {
    this.#hand.forget();
    this.#run.reset();
  }

  change(action: () => void): string | undefined {
    if (this.signal.aborted) return undefined;
    try {
      action();
    } catch (error) {
      this.#show();
      return causeOf(error);
    }
    if (this.lab.sync(this.player)) {
      this.#notice.clear();
      this.#controls.adaptTo(this.player.ballCount());
      this.#screen.element.ariaLabel = this.player.overview();
      this.#hand.forget();
      this.#run.explainer.close();
      // To the start, or to where a link's run stood.
      this.jump(() => {});
    }
    this.#show();
    this.#autosave.saveSoon();
    return undefined;
  }

  attempt(action: () => void): boolean {
    this.#notice.clear();
    const problem = this.change(action);
    if (problem !== undefined) this.#notice.warn(problem);
    return problem === undefined;
  }

  log(action: () => void): boolean {
    const isDone = this.attempt(() => {
      this.#logbook.load();
      action();
    });
    if (!this.#logbook.save() && isDone) this.notify(say("work.not_stored_either"));
    return isDone;
  }

  notify(message: string, offers?: Offer[]): void {
    this.#notice.inform(message, offers);
  }

  announce(message: string): void {
    this.#announcer.announce(message);
  }

  jump(aim: () => void): Promise<Progress> {
    return this.#run.jump(aim);
  }

  nextImpact(then: () => void): void {
    if (this.status.isWaiting) return;
    this.#run.explainer.close();
    this.#run.nextImpact(false, then);
  }

  explain(): void {
    this.#run.explain();
  }

  /** Takes the controls out of the page. The scene and its run stay as they are. */
  dispose(): Handover {
    const { loop, isJumping, isAtImpact, explainer } = this.#run;
    const hasFocus = this.#header.language.matches(":focus");
    this.change(() => this.lab.handInFields());
    this.#autosave.save();
    const handover = {
      view: this.#view,
      isPlaying: loop.isPlaying,
      isJumping,
      isAtImpact,
      explainedStep: explainer.step,
      hasFocus,
    };
    this.#life.abort();
    this.#sound.close();
    // A field that has the focus is told that it loses it, and may still need the player.
    this.#frame.remove();
    return handover;
  }

  /** Students who were given a page or a link have no way from it to the gallery, whose lessons show their answers. */
  #readStatus(): Status {
    const [status, { isStudentsPage, cameByLink }] = [JSON.parse(this.lab.status()), this.#store];
    return { ...status, isConfined: status.isHandout && (isStudentsPage || cameByLink) };
  }

  get #view(): View {
    const { ticked: options, speed, coloring } = this.#controls;
    return { panel: this.#tab, options, speed, coloring, measure: this.#panels.measure.choices };
  }

  /** While the run stands on an open question, a link or a reload comes back to that, and not to its answer. */
  #onOpenQuestion(view: View): View {
    return this.lab.isAsking() && this.#panels.predict.isActive ? { ...view, panel: "predict" } : view;
  }

  /** The panel whose contents are in sight. Measure would give away the answer to an open question. */
  get #shownTab(): Tab | undefined {
    if (this.#run.isExplaining) return undefined;
    return this.#tab === "measure" && this.lab.isAsking() ? undefined : this.#tab;
  }

  /** `view` comes from a link or from storage, so anything may be missing. */
  #useView(view: View): void {
    this.#controls.adaptTo(this.player.ballCount());
    const isStudent = this.#readStatus().isStudent;
    this.#tab = TABS.find((tab) => tab === view.panel) ?? (isStudent ? "lesson" : undefined);
    this.#sharedTab = this.#tab === "share" ? undefined : this.#tab;
    if (Array.isArray(view.options)) this.#controls.ticked = view.options;
    if (Array.isArray(view.measure)) this.#panels.measure.choices = view.measure;
    this.#controls.speed = view.speed ?? 1;
    this.#controls.coloring = view.coloring ?? "";
  }

  get #isBuilding(): boolean {
    return this.#tab === "build" || this.#tab === "text";
  }

  /** Whether the hand and the live controls can act. A student's values are locked against them. */
  get #showsWorld(): boolean {
    const isBusy = this.#run.isExplaining || this.#isBuilding || this.#panels.predict.isActive;
    return !isBusy && !this.status.isStudent;
  }

  #newControls(): RunControls {
    const run = this.#run;
    const commands = {
      togglePlaying: () =>
        run.isRunning && (this.player.heldBall() === undefined || this.player.isReplaying())
          ? this.pause()
          : this.play(),
      reset: () => {
        this.reset();
        this.announce(say("page.was_reset"));
      },
      previousImpact: () => run.previousImpact(),
      nextImpact: () => run.nextImpact(true),
      explain: () => this.explain(),
      applyOptions: () => this.change(() => {}),
    };
    return new RunControls(commands);
  }

  #layOut(): void {
    const pointer = this.#pointer;
    const zooms = create(
      "div",
      { class: "zooms" },
      iconButton("plus", "view.zoom_in", () => pointer.zoom(ZOOM_STEP), "quiet"),
      iconButton("minus", "view.zoom_out", () => pointer.zoom(1 / ZOOM_STEP), "quiet"),
      iconButton("fit", "view.fit", () => this.change(() => this.lab.fit(this.player)), "quiet"),
    );
    this.#header.heading.append(zooms);
    const stage = create(
      "div",
      { class: "stage" },
      this.#header.heading,
      this.#autosave.warning,
      this.#mistake,
      this.#screen.element,
      this.#waiting,
      this.#timeline.element,
      this.#controls.element,
      this.#live.element,
      this.#remarks.element,
    );
    const figures = this.#overview.element;
    figures.append(this.#autosave.advice);
    if (say("language.code") !== "en") figures.append(hint("language.note"));
    this.#side.append(this.#run.explainer.element, this.#withheld);
    const body = create("div", { class: "body" }, stage, figures, this.#side);
    this.#frame.append(this.#header.bar, body, this.#notice.element, this.#announcer.element);
  }

  #takeOver({ view, isPlaying, isJumping, isAtImpact, explainedStep, hasFocus }: Handover): void {
    this.#useView(view);
    this.#run.isAtImpact = isAtImpact;
    isJumping ? this.jump(() => {}) : this.#run.loop.setPlaying(isPlaying);
    if (explainedStep !== undefined) this.#run.explainer.open(this.player, explainedStep);
    this.#show();
    if (hasFocus) this.#header.language.focus();
  }

  #rewind(): void {
    this.#hand.forget();
    this.#run.rewind();
  }

  #tellOfNoImpact(): void {
    if (this.#tab === "predict" && (this.#run.isAtImpact || this.player.hasPreviousImpact())) {
      this.notify(say("predict.no_more"), [[say("page.reset"), () => this.reset()]]);
    } else {
      this.notify(say("page.no_impact"));
    }
  }

  #tellOfCrowd(search?: () => void): void {
    const showForces = (): void => {
      this.#controls.ticked = [...this.#controls.ticked, "forces"];
      this.change(() => {});
    };
    const offers: Offer[] = [[say("page.show_forces"), showForces]];
    if (search) offers.push([say("page.look_outside_crowd"), search]);
    this.#notice.inform(say("page.in_crowd"), offers);
  }

  #openTab(tab: Tab | undefined): void {
    const wasBuilding = this.#isBuilding;
    this.#tab = tab;
    if (tab !== "share") this.#sharedTab = tab;
    this.#run.explainer.close();
    if (this.#isBuilding && !wasBuilding) this.#rewind();
    this.change(() => tab && this.#panels[tab].enter?.());
    this.#side.scrollTo(0, 0);
    if (!tab || !this.#isSideBelow()) return;
    const [view, side] = [this.#screen.element.getBoundingClientRect(), this.#side.getBoundingClientRect()];
    scrollBy(0, Math.max(0, Math.min(side.top + PANEL_PREVIEW - innerHeight, view.top)));
  }

  /** On a phone the gallery covers the way to the scene that was chosen from it. */
  #showScene(): void {
    if (this.#tab === "lesson") {
      this.#header.focus("lesson");
    } else if (this.#isSideBelow()) {
      this.#openTab(undefined);
      this.#header.focus("scenes");
    }
  }

  #isSideBelow(): boolean {
    return this.#side.getBoundingClientRect().top > this.#screen.element.getBoundingClientRect().bottom;
  }

  #click(): void {
    const loudness = this.lab.loudness();
    if (loudness > 0 && this.#controls.has("sound")) this.#sound.click(loudness);
  }

  /** What moves in every frame. */
  #paint(): void {
    this.#screen.paint(this.#run.explainer.step);
    this.#timeline.paint();
    const shown = this.#shownTab;
    if (shown) this.#panels[shown].paint?.();
  }

  /** Brings everything up to date with the player and the options. */
  #show(): void {
    if (this.signal.aborted) return;
    const [run, controls, player] = [this.#run, this.#controls, this.player];
    this.status = this.#readStatus();
    const { status } = this;
    if (this.#tab && !isOffered(this.#tab, status)) {
      if (this.#side.matches(":focus-within")) this.#screen.element.focus({ preventScroll: true });
      this.#tab = status.isStudent ? "lesson" : undefined;
    }
    run.loop.speed = controls.speed;
    run.loop.pausesAtImpacts = controls.has("pause");
    player.show([...controls.layers, run.isAtImpact ? "impacts" : ""].join(" "));
    player.colorBy(status.showsVelocities ? controls.coloring : "own");
    const kinds = status.isStudent ? "sliders" : controls.has("controls") ? ALL_CONTROLS : undefined;
    if (kinds !== this.#offered) player.offerControls(kinds);
    this.#offered = kinds;
    this.lab.setMode(
      player,
      this.#isBuilding && run.isAtStart,
      this.#tab === "predict",
      controls.has("frame"),
    );

    const tab = run.isExplaining ? undefined : this.#tab;
    const shown = this.#shownTab;
    this.#withheld.hidden = shown === tab;
    // For a student, closed panels leave the page: they may still hold a hidden value from the teacher's view.
    for (const each of TABS) {
      const { element } = this.#panels[each];
      element.hidden = each !== shown;
      if (status.isStudent && each !== tab) element.remove();
      else if (!element.parentNode) this.#side.append(element);
    }
    this.#side.hidden = !tab && !run.isExplaining;
    this.#side.ariaLabel = say(tab ? `tab.${tab}` : "page.explain");
    this.#frame.classList.toggle("explaining", run.isExplaining);
    this.#header.show(tab);
    if (shown) this.#panels[shown].show();
    this.#overview.show(this.#tab === "predict" || this.lab.isAsking(), this.#panels.predict.isActive);
    const { mistake } = status;
    this.#mistake.hidden = mistake === null || tab === "text";
    setText(this.#mistakeCause, say("work.mistake", { cause: mistake?.message ?? "" }));
    [this.#waiting.hidden, this.#timeline.element.hidden] = [!status.isWaiting, status.isWaiting];
    controls.restrict(status);
    controls.show(player, run.isRunning, run.isAtImpact);
    this.#live.show(this.#showsWorld);
    this.#remarks.show(player, run.loop.isCrawling);
    this.#timeline.show();
    this.#paint();
    this.#nextReadout = performance.now() + READOUT_INTERVAL;
  }
}
