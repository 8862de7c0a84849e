import type { Impact } from "../data.js";
import { create, setText } from "../dom";
import { Progress } from "../engine";
import { attachHand, type Hand } from "../hand";
import { type ControlGroup, liveControls } from "../live-controls";
import { Screen } from "../screen";
import { ballTable } from "./ball-table";
import type { LabContext } from "./context";
import type { Offer } from "./notice";
import { attachPointer } from "./pointer";
import { LabRun, type LabRunOwner } from "./run";
import { runControls } from "./run-controls";
import { Sound } from "./sound";
import { isForBuilding, type Tab } from "./tabs";
import { timeline } from "./timeline";
import { button } from "./widgets";
import { say } from "./words";

const ALL_CONTROLS = "sides temperature gravity doors forces springs drag attractors machines sliders";

export interface StageOwner {
  /** The run plays while some of this element is on screen. */
  frame: HTMLElement;
  openTab(): Tab | undefined;
  show(): void;
  paint(): void;
  saveSoon(): void;
  onImpact(impact: Impact): void;
}

/** The view of the world, with everything that drives its run: the hand, the timeline and the controls. */
export class Stage {
  /** The elements that share the window's height, from top to bottom. */
  readonly elements: HTMLElement[];
  /** The elements below those, which come and go without changing the size of the view. */
  readonly extras: HTMLElement[];
  readonly screen: Screen;
  readonly run: LabRun;
  readonly controls: ReturnType<typeof runControls>;
  readonly pointer: ReturnType<typeof attachPointer>;
  readonly #context: LabContext;
  readonly #owner: StageOwner;
  readonly #hand: Hand;
  readonly #live: ControlGroup;
  readonly #timeline: ReturnType<typeof timeline>;
  readonly #sound: Sound;
  readonly #table: ReturnType<typeof ballTable>;
  readonly #waiting = create("p", { class: "muted waiting" }, say("problem.lesson_waits"));
  readonly #mistakeCause = create("p");
  readonly #mistake = create("div", { class: "problem mistake", role: "status" }, this.#mistakeCause);
  /** The kinds of live control that the player was last asked for. */
  #offered: string | undefined | null = null;

  constructor(context: LabContext, owner: StageOwner) {
    [this.#context, this.#owner] = [context, owner];
    const { lab, signal, announce } = context;
    this.#sound = new Sound(signal);
    this.screen = new Screen(lab.player, context.colors, owner.show, signal, true);
    this.screen.useRenderer("canvas");
    const run = new LabRun(lab.player, owner.frame, this.screen.element, this.#runOwner(), signal);
    this.run = run;

    const act = (action: () => void): void => run.act(action);
    const showsWorld = (): boolean => this.#isOpenToHand && !this.pointer.isHolding();
    const onChoice = (): void => void context.change();
    // A sink may have taken the last ball out of the hand. Playing would then start the run again.
    const release = (): void => (run.isOver ? run.pause() : run.play());
    const [pause, rate] = [() => run.pause(), () => run.loop.rate];
    const hand = { showsWorld, change: act, drive: act, release, announce, pause, rate, onChoice };
    this.#live = liveControls(lab.player, hand);
    this.#hand = attachHand(lab.player, this.screen, hand, signal);
    const isBuilding = (): boolean => isForBuilding(owner.openTab());
    this.pointer = attachPointer(context, this.screen, isBuilding, this.#hand.isDragging);
    this.#timeline = timeline(context);
    this.controls = runControls(context, run);
    this.#mistake.append(button("work.drop_mistake", () => context.change(() => lab.editor.dropMistake())));
    this.#table = ballTable(context);
    const transport = create("div", { class: "transport" }, this.#timeline.element, this.controls.element);
    this.elements = [
      this.#mistake,
      this.screen.element,
      this.#waiting,
      transport,
      this.#live.element,
      this.#table.element,
    ];
    this.extras = [run.remarks, this.controls.options];
  }

  /** Call this when the player has been given another scene. */
  restart(): void {
    this.controls.adaptToScene();
    this.screen.element.ariaLabel = this.#context.lab.player.overview();
    this.#hand.forget();
    this.run.explainer.close();
    // Go to the player's target: the start, or the position saved in a link.
    this.run.jump();
  }

  /** Passes the options to the player and the view. Other parts can then read what the view shows. */
  applyOptions(): void {
    const [{ run, controls }, { lab, status }, tab] = [this, this.#context, this.#owner.openTab()];
    controls.applyOptions();
    const kinds = status.isStudent ? "sliders" : controls.has("controls") ? ALL_CONTROLS : undefined;
    if (kinds !== this.#offered) lab.player.offerControls(kinds);
    this.#offered = kinds;
    const isAtStart = lab.recorder.isAtStart() && !run.isRunning;
    lab.view.setMode(isForBuilding(tab) && isAtStart, tab === "predict", controls.has("frame"));
  }

  /** Updates the stage. A mistake in the scene's text is shown here unless the Text panel, which shows it, is open. */
  show(isTextInSight: boolean): void {
    const { status } = this.#context;
    this.#mistake.hidden = status.mistake === null || isTextInSight;
    setText(this.#mistakeCause, say("work.mistake", { cause: status.mistake?.message ?? "" }));
    [this.#waiting.hidden, this.#timeline.element.hidden] = [!status.isWaiting, status.isWaiting];
    this.controls.show();
    this.#live.show(this.#isOpenToHand);
    this.#table.show(
      this.controls.has("table") && status.showsDynamics && !this.#context.lab.prediction.isShown(),
    );
    this.run.showRemarks();
    this.#timeline.show();
  }

  paint(): void {
    this.screen.paint(this.run.explainer.step());
    this.#timeline.paint();
  }

  /** Whether the hand and the live controls can act. They never can for a student, whose values are fixed. */
  get #isOpenToHand(): boolean {
    const { lab, status } = this.#context;
    const isBusy = this.run.isExplaining || isForBuilding(this.#owner.openTab()) || lab.prediction.isShown();
    return !isBusy && !status.isStudent;
  }

  #runOwner(): LabRunOwner {
    const [context, { show, paint, saveSoon, onImpact }] = [this.#context, this.#owner];
    return {
      show: (isRunning) => {
        show();
        if (!isRunning) saveSoon();
      },
      paint,
      onImpact,
      announce: context.announce,
      onProgress: (progress, isRunning, wasPlayed) => {
        const loudness = context.lab.recorder.takeLoudness();
        if (wasPlayed && loudness > 0 && this.controls.has("sound")) this.#sound.click(loudness);
        const hasEnded = progress === Progress.Arrived && !isRunning && this.run.loop.isPlaying;
        if (hasEnded && this.run.isOver) context.announce(say("page.at_rest"));
      },
      onProblem: (message) => context.notice.warn(message),
      onNoImpact: () => this.#tellOfNoImpact(),
      onCrowd: (search) => this.#tellOfCrowd(search),
      isListening: () => context.status.showsDynamics,
      mayExplain: () => context.status.showsDynamics,
      mayPlay: () => !context.status.isWaiting,
      endDrag: () => this.#hand.forget(),
    };
  }

  #tellOfNoImpact(): void {
    const { lab, notice } = this.#context;
    if (this.#owner.openTab() === "predict" && (this.run.isAtImpact || lab.player.hasPreviousImpact())) {
      notice.inform(say("predict.no_more"), [[say("page.reset"), () => this.run.reset()]]);
    } else {
      notice.inform(say("page.no_impact"));
    }
  }

  #tellOfCrowd(search?: () => void): void {
    const showForces = (): void => {
      this.controls.tick("forces", true);
      this.#context.change();
    };
    const offers: Offer[] = [[say("page.show_forces"), showForces]];
    if (search) offers.push([say("page.look_outside_crowd"), search]);
    this.#context.notice.inform(say("page.in_crowd"), offers);
  }
}
