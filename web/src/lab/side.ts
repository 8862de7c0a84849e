import { create } from "../dom";
import type { LabContext, Panel } from "./context";
import type { Opener } from "./opener";
import { buildPanel } from "./panels/build";
import { lessonPanel } from "./panels/lesson/panel";
import { measurePanel } from "./panels/measure/panel";
import { predictPanel } from "./panels/predict";
import { scenesPanel } from "./panels/scenes";
import { sharePanel } from "./panels/share";
import { textPanel } from "./panels/text";
import { isForBuilding, isOffered, TABS, type Tab } from "./tabs";
import { say } from "./words";

/** The tools that are used without a look at the view. */
const WITHOUT_VIEW: (Tab | undefined)[] = ["scenes", "share"];
/** The least part of a panel below the view that is scrolled into sight when it opens, in pixels. */
const PANEL_PREVIEW = 160;

/** The column beside the view, or below it on a phone. It shows the open tab's panel, or an explanation. */
export class Side {
  readonly element = create("div", { class: "side", role: "group" });
  readonly measure: ReturnType<typeof measurePanel>;
  readonly #context: LabContext;
  readonly #focusTab: (tab: Tab) => void;
  readonly #panels: Record<Tab, Panel>;
  readonly #withheld = create("p", { class: "muted withheld" }, say("predict.withheld"));
  #tab: Tab | undefined;
  #sharedTab: Tab | undefined;
  #wasExplaining = false;

  constructor(context: LabContext, opener: Opener, focusTab: (tab: Tab) => void) {
    [this.#context, this.#focusTab] = [context, focusTab];
    this.measure = measurePanel(context);
    this.#panels = {
      scenes: scenesPanel(context, opener, () => this.#revealScene()),
      build: buildPanel(context, () => {
        this.open("lesson");
        focusTab("lesson");
      }),
      text: textPanel(context),
      measure: this.measure,
      predict: predictPanel(context),
      lesson: lessonPanel(context, opener),
      share: sharePanel(context, opener),
    };
    this.element.append(context.run.explainer.element, this.#withheld);
  }

  /** The tab that is chosen, even if an explanation covers its panel. */
  get tab(): Tab | undefined {
    return this.#tab;
  }

  /** The tab that was open before Share, which is the one that a link opens. */
  get sharedTab(): Tab | undefined {
    return this.#sharedTab;
  }

  /** The chosen tab, unless an explanation covers its panel. */
  get uncoveredTab(): Tab | undefined {
    return this.#context.run.isExplaining ? undefined : this.#tab;
  }

  /** Chooses the tab that a link or the storage names, with none of the effects of `open`. */
  restore(name: string | undefined, isStudent: boolean): void {
    this.#tab = TABS.find((tab) => tab === name) ?? (isStudent ? "lesson" : undefined);
    this.#sharedTab = this.#tab === "share" ? undefined : this.#tab;
  }

  open(tab: Tab | undefined): void {
    const [context, wasBuilding] = [this.#context, isForBuilding(this.#tab)];
    this.#tab = tab;
    if (tab !== "share") this.#sharedTab = tab;
    context.run.explainer.close();
    if (isForBuilding(tab) && !wasBuilding) context.run.rewind();
    context.change(() => tab && this.#panels[tab].enter?.());
    this.element.scrollTo(0, 0);
    if (tab) this.#scrollIntoView();
  }

  /** Scrolls a panel that is below the view into sight. The view stays at the top if the panel needs it, and both fit. */
  #scrollIntoView(): void {
    if (!this.#isBelowView) return;
    const [view, side] = [this.#context.screen.getBoundingClientRect(), this.element.getBoundingClientRect()];
    const top = WITHOUT_VIEW.includes(this.uncoveredTab) ? side.top : view.top;
    const wanted = Math.max(Math.min(top, side.bottom - innerHeight), side.top + PANEL_PREVIEW - innerHeight);
    scrollBy(0, Math.max(0, wanted));
  }

  /** Leaves the open tab if the scene or the lesson no longer offers it. */
  leaveBarredTab(): void {
    const { status, screen } = this.#context;
    if (!this.#tab || isOffered(this.#tab, status)) return;
    if (this.element.matches(":focus-within")) screen.focus({ preventScroll: true });
    this.#tab = status.isStudent ? "lesson" : undefined;
  }

  show(): void {
    const [{ status, run }, tab, shown] = [this.#context, this.uncoveredTab, this.#shownTab];
    this.#withheld.hidden = shown === tab;
    for (const each of TABS) {
      const { element } = this.#panels[each];
      element.hidden = each !== shown;
      // For a student, remove closed panels from the DOM: they may hold a hidden value from the teacher's view.
      if (status.isStudent && each !== tab) element.remove();
      else if (!element.parentNode) this.element.append(element);
    }
    this.element.hidden = !tab && !run.isExplaining;
    this.element.ariaLabel = say(tab ? `tab.${tab}` : "page.explain");
    if (shown) this.#panels[shown].show();
    if (run.isExplaining && !this.#wasExplaining) requestAnimationFrame(() => this.#scrollIntoView());
    this.#wasExplaining = run.isExplaining;
  }

  paint(): void {
    const shown = this.#shownTab;
    if (shown) this.#panels[shown].paint?.();
  }

  /** The tab whose panel is visible. Measure is hidden while a prediction is asked for, as it reveals the answer. */
  get #shownTab(): Tab | undefined {
    return this.#tab === "measure" && this.#context.lab.prediction.isAsking() ? undefined : this.uncoveredTab;
  }

  get #isBelowView(): boolean {
    return this.element.getBoundingClientRect().top > this.#context.screen.getBoundingClientRect().bottom;
  }

  /** Runs when a scene is chosen. On a phone it closes the gallery, which has scrolled the view off the screen. */
  #revealScene(): void {
    if (this.#tab === "lesson") {
      this.#focusTab("lesson");
    } else if (this.#isBelowView) {
      this.open(undefined);
      this.#focusTab("scenes");
    }
  }
}
