import { Announcer } from "../announcer";
import type { Impact, State } from "../data";
import { create, setText } from "../dom";
import type { Progress } from "../engine";
import { Hand } from "../hand";
import { Palette } from "../paint/palette";
import type { Colors } from "../paint/picture";
import { Readout } from "../readout";
import { Screen } from "../screen";
import { causeOf } from "../words";
import { Autosave } from "./autosave";
import type { LabContext, Panel, Status } from "./context";
import { Header, TABS, type Tab } from "./header";
import { Notice } from "./notice";
import { BuildPanel } from "./panels/build";
import { MeasurePanel } from "./panels/measure";
import { PredictPanel } from "./panels/predict";
import { ScenesPanel } from "./panels/scenes";
import { SharePanel } from "./panels/share";
import { TextPanel } from "./panels/text";
import type { Lab, LabPlayer } from "./player";
import { Pointer, ZOOM_STEP } from "./pointer";
import { Run } from "./run";
import { RunControls } from "./run-controls";
import { Sound } from "./sound";
import type { Store } from "./store";
import { Timeline } from "./timeline";
import { hint, iconButton } from "./widgets";
import { say } from "./words";

/** Numbers that change more often than this, in milliseconds, cannot be read. */
const READOUT_INTERVAL = 100;
/** How much of a panel below the view is brought into sight when it opens, in pixels. */
const PANEL_PREVIEW = 220;

export interface Host {
  isPage: boolean;
  /** Whether it follows a workbench in another language. */
  isResumed: boolean;
  restart(): void;
  onImpact(impact: Impact): void;
}

/** The lab with its tools. It ties the parts together, and owns the player's memory. */
export class Workbench implements LabContext {
  readonly player: LabPlayer;
  readonly lab: Lab;
  readonly colors: Colors;
  status: Status;
  readonly #life = new AbortController();
  readonly signal = this.#life.signal;
  readonly #autosave: Autosave;
  readonly #frame = create("div", { class: "frame lab", lang: say("language.code") });
  readonly #side = create("div", { class: "side", role: "group" });
  readonly #warnings = create("p", { class: "muted" });
  readonly #announcer = new Announcer();
  readonly #notice = new Notice();
  readonly #readout = new Readout();
  readonly #sound = new Sound();
  readonly #screen: Screen;
  readonly #run: Run;
  readonly #hand: Hand;
  readonly #header: Header;
  readonly #controls: RunControls;
  readonly #timeline: Timeline;
  readonly #panels: Record<Tab, Panel> & { text: TextPanel; predict: PredictPanel };
  #tab: Tab | undefined;
  #nextReadout = 0;

  constructor(player: LabPlayer, store: Store, root: ShadowRoot, host: Host) {
    [this.player, this.lab] = [player, player.lab];
    this.status = JSON.parse(this.lab.status());
    const { signal } = this;
    const show = (): void => this.#show();
    const announce = (message: string): void => this.announce(message);
    const palette = new Palette(this.#frame, show);
    this.colors = palette.color;
    this.#screen = new Screen(player, this.colors, show, signal);
    this.#screen.useRenderer("canvas");
    this.#screen.element.setAttribute("aria-describedby", "keys");
    player.view = this.#screen.element;

    const observer = {
      onChange: (isRunning: boolean) =>
        isRunning && performance.now() < this.#nextReadout ? this.#paint() : show(),
      onPlayed: () => this.#click(),
      onImpact: host.onImpact,
      notify: (message: string, isProblem: boolean) => this.#notice.show(message, isProblem),
      announce,
    };
    const run = new Run(player, this.#screen.element, observer, signal);
    this.#run = run;
    const showsWorld = (): boolean =>
      !run.isExplaining && !this.#isBuilding && !this.#panels.predict.isActive;
    const hand = {
      showsWorld,
      change: (action: () => void) => run.act(action),
      release: () => this.play(),
      announce,
    };
    this.#hand = new Hand(player, this.#screen, hand, signal);
    this.#timeline = new Timeline(this, (time) => run.seek(time));
    this.#controls = this.#newControls();
    this.#header = new Header(this, host.isPage, {
      toggle: (tab) => this.#openTab(tab === this.#tab ? undefined : tab),
      undo: (isForward) => this.attempt(() => this.lab.undo(isForward)),
      setLanguage: (language) => {
        store.save({ language });
        host.restart();
      },
    });
    this.#panels = {
      scenes: new ScenesPanel(this, () => this.#showScene()),
      build: new BuildPanel(this),
      text: new TextPanel(this),
      measure: new MeasurePanel(this),
      predict: new PredictPanel(this),
      share: new SharePanel(this),
    };
    const setting = () => ({
      typed: this.#panels.text.unfinished,
      panel: this.#tab,
      options: this.#controls.ticked,
    });
    this.#autosave = new Autosave(this, store, setting);

    this.#layOut();
    root.replaceChildren(palette.element, this.#frame);
    palette.refresh();
    this.#resume(host.isResumed);
    this.#frame.addEventListener("keydown", (event) => this.#undoKey(event));
    addEventListener("resize", show, { signal });
  }

  get state(): State {
    return JSON.parse(this.player.state());
  }

  play(): void {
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
      this.reset();
    } else {
      this.#show();
    }
    this.#autosave.saveSoon();
    return undefined;
  }

  attempt(action: () => void): boolean {
    const problem = this.change(action);
    if (problem !== undefined) this.#notice.show(problem, true);
    return problem === undefined;
  }

  open(action: () => void): boolean {
    const cause = this.change(action);
    if (cause === undefined) {
      this.#notice.clear();
      this.reset();
      this.announce(say("work.opened", { title: this.status.card.title }));
    } else {
      this.refuse(cause);
    }
    return cause === undefined;
  }

  refuse(error: unknown): void {
    this.#notice.show(say("work.kept", { cause: causeOf(error) }), true);
  }

  notify(message: string): void {
    this.#notice.show(message, false);
  }

  announce(message: string): void {
    this.#announcer.announce(message);
  }

  jump(aim: () => void): Promise<Progress> {
    return this.#run.jump(aim);
  }

  nextImpact(): Promise<Progress> {
    this.#run.explainer.close();
    return this.#run.nextImpact(false);
  }

  explain(): void {
    this.#run.explain();
  }

  dispose(): void {
    this.#autosave.save();
    this.#life.abort();
    this.#sound.close();
    this.player.free();
  }

  get #isBuilding(): boolean {
    return this.#tab === "build" || this.#tab === "text";
  }

  #newControls(): RunControls {
    const run = this.#run;
    const commands = {
      togglePlaying: () =>
        run.isRunning && this.player.heldBall() === undefined ? this.pause() : this.play(),
      reset: () => {
        this.reset();
        this.announce(say("page.was_reset"));
      },
      previousImpact: () => run.jump(() => this.player.previousImpact(), true),
      nextImpact: () => run.nextImpact(true),
      explain: () => this.explain(),
      applyOptions: () => this.change(() => {}),
    };
    return new RunControls(commands);
  }

  #layOut(): void {
    const rewind = (): boolean => {
      const isAway = !this.#run.isAtStart;
      if (isAway) this.reset();
      return isAway;
    };
    const owner = { isBuilding: () => this.#isBuilding, isHandBusy: () => this.#hand.isDragging, rewind };
    const pointer = new Pointer(this, this.#screen, owner);
    const zooms = create(
      "div",
      { class: "zooms" },
      iconButton("plus", "view.zoom_in", () => pointer.zoom(ZOOM_STEP), "quiet"),
      iconButton("minus", "view.zoom_out", () => pointer.zoom(1 / ZOOM_STEP), "quiet"),
      iconButton("fit", "view.fit", () => this.change(() => this.lab.fit()), "quiet"),
    );
    this.#header.heading.append(zooms);
    const stage = create(
      "div",
      { class: "stage" },
      this.#header.heading,
      this.#autosave.warning,
      this.#screen.element,
      this.#timeline.element,
      this.#controls.element,
    );
    const figures = create("div", { class: "figures" }, this.#warnings, this.#readout.element);
    if (say("language.code") !== "en") figures.append(hint("language.note"));
    this.#side.append(this.#run.explainer.element, ...TABS.map((tab) => this.#panels[tab].element));
    const body = create("div", { class: "body" }, stage, this.#side, figures);
    this.#frame.append(this.#header.bar, body, this.#notice.element, this.#announcer.element);
  }

  #resume(isAfterSwitch: boolean): void {
    const { typed, panel, options } = this.#autosave.resume(!isAfterSwitch);
    this.#tab = TABS.find((tab) => tab === panel);
    this.#controls.adaptTo(this.player.ballCount());
    if (options) this.#controls.ticked = options;
    if (typed !== undefined) this.#panels.text.type(typed);
    this.#show();
    if (isAfterSwitch) this.#header.language.focus();
    this.#autosave.openAddress();
  }

  #openTab(tab: Tab | undefined): void {
    const wasBuilding = this.#isBuilding;
    this.#tab = tab;
    this.#run.explainer.close();
    if (this.#isBuilding && !wasBuilding) this.reset();
    this.change(() => this.lab.endPrediction());
    this.#side.scrollTo(0, 0);
    if (!tab || !this.#isSideBelow()) return;
    const [view, side] = [this.#screen.element.getBoundingClientRect(), this.#side.getBoundingClientRect()];
    scrollBy(0, Math.max(0, Math.min(side.top + PANEL_PREVIEW - innerHeight, view.top)));
  }

  /** On a phone the gallery covers the way to the scene that was chosen from it. */
  #showScene(): void {
    if (!this.#isSideBelow()) return;
    this.#openTab(undefined);
    this.#header.focus("scenes");
  }

  #isSideBelow(): boolean {
    return this.#side.getBoundingClientRect().top > this.#screen.element.getBoundingClientRect().bottom;
  }

  #undoKey(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    const isTyping = (event.target as Element).matches("textarea, input[type=text]");
    if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    this.attempt(() => this.lab.undo(key === "y" || event.shiftKey));
  }

  #click(): void {
    const loudness = this.lab.loudness();
    if (loudness > 0 && this.#controls.has("sound")) this.#sound.click(loudness);
  }

  /** What moves in every frame. */
  #paint(): void {
    this.#screen.paint(this.#run.explainer.step);
    this.#timeline.paint();
    if (this.#tab && !this.#run.isExplaining) this.#panels[this.#tab].paint?.();
  }

  /** Brings everything up to date with the player and the options. */
  #show(): void {
    if (this.signal.aborted) return;
    const [run, controls, player] = [this.#run, this.#controls, this.player];
    this.status = JSON.parse(this.lab.status());
    run.loop.speed = controls.speed;
    run.loop.pausesAtImpacts = controls.has("pause");
    player.show([...controls.layers, run.isAtImpact ? "impacts" : ""].join(" "));
    this.lab.setMode(this.#isBuilding && run.isAtStart, controls.has("frame"));

    const tab = run.isExplaining ? undefined : this.#tab;
    for (const each of TABS) this.#panels[each].element.hidden = each !== tab;
    this.#side.hidden = !tab && !run.isExplaining;
    this.#side.ariaLabel = say(tab ? `tab.${tab}` : "page.explain");
    this.#frame.classList.toggle("explaining", run.isExplaining);
    this.#header.show(this.#tab);
    if (tab) this.#panels[tab].show();
    // The readout would give a prediction's answer away.
    this.#readout.element.hidden = this.#panels.predict.isActive;
    this.#readout.show(player);
    setText(this.#warnings, player.warnings().join("; "));
    controls.show(player, run.isRunning, run.isAtImpact);
    this.#timeline.show();
    this.#paint();
    this.#nextReadout = performance.now() + READOUT_INTERVAL;
  }
}
