import { Announcer } from "../announcer";
import type { Impact } from "../data.js";
import { create } from "../dom";
import { Palette } from "../paint/palette";
import type { Colors } from "../paint/picture";
import { causeOf } from "../words";
import type { LabContext, LabStatus } from "./context";
import { header } from "./header";
import { noticeBoard } from "./notice";
import { sceneOpener } from "./opener";
import { overview } from "./overview";
import type { Lab } from "./parts";
import { presentButton } from "./presenting";
import { watchPresses } from "./press";
import type { LabRun } from "./run";
import { Side } from "./side";
import { Stage } from "./stage";
import { autosave } from "./storage/autosave";
import type { View } from "./storage/entry";
import type { Logbook } from "./storage/logbook";
import type { Store } from "./storage/store";
import { handleUndoKeys } from "./undo-keys";
import { hint } from "./widgets";
import { say } from "./words";

/** The state that survives a change of language, which rebuilds the workbench. */
export type Session = Pick<LabContext, "lab" | "store" | "logbook">;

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

/** Lays out the lab's parts, and brings all of them up to date after each change. */
export class Workbench implements LabContext {
  readonly lab: Lab;
  readonly store: Store;
  readonly logbook: Logbook;
  readonly run: LabRun;
  readonly colors: Colors;
  readonly screen: HTMLElement;
  readonly notice = noticeBoard();
  status: LabStatus;
  readonly #life = new AbortController();
  readonly signal = this.#life.signal;
  readonly #announcer = new Announcer();
  readonly announce = this.#announcer.announce;
  readonly #autosave: ReturnType<typeof autosave>;
  readonly #frame = create("div", { class: "frame lab", lang: say("language.code") });
  readonly #header: ReturnType<typeof header>;
  readonly #stage: Stage;
  readonly #overview: ReturnType<typeof overview>;
  readonly #side: Side;

  constructor({ lab, store, logbook }: Session, root: ShadowRoot, host: Host, handover?: Handover) {
    [this.lab, this.store, this.logbook] = [lab, store, logbook];
    const { signal } = this;
    this.status = this.#readStatus();
    const palette = new Palette(this.#frame, () => this.#show(), signal);
    this.colors = palette.color;
    this.#stage = new Stage(this, {
      frame: this.#frame,
      openTab: () => this.#side.tab,
      show: () => this.#show(),
      saveSoon: () => this.#autosave.saveSoon(),
      paint: () => this.#paint(),
      onImpact: host.onImpact,
    });
    [this.run, this.screen] = [this.#stage.run, this.#stage.screen.element];
    this.#overview = overview(this);
    const undo = (isForward: boolean): boolean => this.attempt(() => lab.editor.undo(isForward));
    this.#header = header(
      this,
      host.isPage,
      {
        toggle: (tab) => this.#side.open(tab === this.#side.uncoveredTab ? undefined : tab),
        undo,
        chooseLanguage: host.chooseLanguage,
      },
      presentButton(this.#frame, () => this.#show(), signal),
    );
    this.#autosave = autosave(this, () => this.#withOpenQuestion(this.#view));
    const useView = (view: View): void => this.#useView(view);
    const onLesson = (): void => this.#side.open("lesson");
    const opener = sceneOpener(this, { saveNow: this.#autosave.saveNow, useView, onLesson });
    this.#side = new Side(this, opener, (tab) => this.#header.focus(tab));

    this.#layOut();
    watchPresses(this.#frame, signal);
    root.replaceChildren(palette.element, this.#frame);
    palette.refresh();
    if (handover) this.#takeOver(handover);
    else opener.resume();
    handleUndoKeys(this.#frame, (isForward) => this.status.isStudent || undo(isForward));
    // Another tab may have added trials or answers.
    addEventListener("storage", () => logbook.load() && this.change(), { signal });
  }

  get sharedView(): View {
    const options = this.#view.options?.filter((option) => option !== "sound");
    return this.#withOpenQuestion({ ...this.#view, panel: this.#side.sharedTab, options });
  }

  change(action?: () => void): string | undefined {
    if (this.signal.aborted) return undefined;
    try {
      action?.();
    } catch (error) {
      this.#show();
      return causeOf(error);
    }
    if (this.lab.work.sync()) {
      this.notice.clear();
      this.#stage.restart();
    }
    this.#show();
    this.#autosave.saveSoon();
    return undefined;
  }

  attempt(action: () => void): boolean {
    this.notice.clear();
    const problem = this.change(action);
    if (problem !== undefined) this.notice.warn(problem);
    return problem === undefined;
  }

  log(action: () => void): boolean {
    const isDone = this.attempt(() => {
      this.logbook.load();
      action();
    });
    if (!this.logbook.save() && isDone) this.notice.inform(say("work.not_stored_either"));
    return isDone;
  }

  /** Takes the controls out of the page. The scene and its run stay as they are. */
  dispose(): Handover {
    const { loop, isJumping, isAtImpact, explainer } = this.run;
    const hasFocus = this.#header.language.matches(":focus");
    this.change(() => this.lab.editor.handInFields());
    this.#autosave.saveNow();
    const [view, isPlaying, explainedStep] = [this.#view, loop.isPlaying, explainer.step()];
    this.#life.abort();
    // Remove the frame now: a focused field gets a blur event, whose handler may still need the lab.
    this.#frame.remove();
    return { view, isPlaying, isJumping, isAtImpact, explainedStep, hasFocus };
  }

  #takeOver({ view, isPlaying, isJumping, isAtImpact, explainedStep, hasFocus }: Handover): void {
    const { run } = this;
    this.#useView(view);
    run.isAtImpact = isAtImpact;
    if (isJumping) run.jump();
    else run.loop.setPlaying(isPlaying);
    if (explainedStep !== undefined) run.explainer.open(explainedStep);
    this.#show();
    if (hasFocus) this.#header.language.focus();
  }

  /** Reads the status. A handed-out page or link keeps students from the gallery, whose lessons show answers. */
  #readStatus(): LabStatus {
    const status = JSON.parse(this.lab.work.status());
    return {
      ...status,
      isConfined: status.isHandout && (this.store.isStudentsPage || this.store.cameByLink),
    };
  }

  get #view(): View {
    return { panel: this.#side.tab, ...this.#stage.controls.view(), measure: this.#side.measure.choices() };
  }

  /** Applies `view` to the controls. It comes from a link or from storage, so anything may be missing. */
  #useView(view: View): void {
    this.#stage.controls.useView(view);
    this.#side.restore(view.panel, this.#readStatus().isStudent);
    if (Array.isArray(view.measure)) this.#side.measure.choose(view.measure);
  }

  /** Sets the view's panel to Predict during an open question, so a link or reload does not reveal the answer. */
  #withOpenQuestion(view: View): View {
    const { prediction } = this.lab;
    return prediction.isAsking() && prediction.isShown() ? { ...view, panel: "predict" } : view;
  }

  #layOut(): void {
    const [{ heading, bar }, { warning, advice }] = [this.#header, this.#autosave];
    heading.append(this.#stage.pointer.zoomButtons);
    const theatre = create("div", { class: "theatre" }, heading, warning, ...this.#stage.elements);
    const stage = create("div", { class: "stage" }, theatre, ...this.#stage.extras);
    this.#overview.element.append(advice);
    if (say("language.code") !== "en") this.#overview.element.append(hint("language.note"));
    const body = create("div", { class: "body" }, stage, this.#overview.element, this.#side.element);
    this.#frame.append(bar, body, this.notice.element, this.#announcer.element);
  }

  #paint(): void {
    this.#stage.paint();
    this.#side.paint();
  }

  #show(): void {
    if (this.signal.aborted) return;
    const side = this.#side;
    this.status = this.#readStatus();
    side.leaveBarredTab();
    this.#stage.applyOptions();
    this.#frame.classList.toggle("explaining", this.run.isExplaining);
    this.#header.show(side.uncoveredTab);
    side.show();
    this.#overview.show(side.tab === "predict");
    this.#stage.show(side.uncoveredTab === "text");
    this.#paint();
  }
}
