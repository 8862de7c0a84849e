import { create, enable } from "../dom";
import type { LabContext } from "./context";
import { icon } from "./icons";
import type { LabRun } from "./run";
import { button, checkbox, fold, hint, iconButton, labelled, newId, row, select } from "./widgets";
import { decimal, type Key, say } from "./words";

const LAYERS = ["velocities", "angles", "masses", "trails", "forces", "centre", "impacts"] as const;
const SWITCHES = {
  frame: "controls.centre_frame",
  pause: "page.pause_at_impacts",
  sound: "controls.sound",
  controls: "controls.all",
} as const;
const SPEEDS = [2, 1, 0.5, 0.25, 0.1, 0.01];
const COLORINGS = ["", "own", "speed", "species"] as const;
/** With more balls than this, arrows and masses start switched off. */
const MOST_ARROWS = 12;
/** The options that have no effect while a lesson hides a value, and those that need velocities to be shown. */
const OF_DYNAMICS = ["forces", "centre", "impacts", "frame"];
const OF_VELOCITIES = ["velocities", "angles"];

type Option = (typeof LAYERS)[number] | keyof typeof SWITCHES;

/** The buttons that drive a run, and its options. */
export class RunControls {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #boxes = new Map<string, HTMLInputElement>();
  readonly #play: HTMLButtonElement;
  readonly #previous: HTMLButtonElement;
  readonly #explain: HTMLButtonElement;
  readonly #speed: HTMLSelectElement;
  readonly #coloring: HTMLSelectElement;
  #isCrowded: boolean | undefined;

  constructor(context: LabContext, run: LabRun) {
    this.#context = context;
    const apply = (): void => void context.change();
    const togglePlaying = (): void => (run.isRunning && !run.holdsBall ? run.pause() : run.play());
    const resetRun = (): void => {
      run.reset();
      context.announce(say("page.was_reset"));
    };
    this.#play = button(undefined, togglePlaying, "primary steady");
    this.#previous = iconButton("previous", "page.previous_impact", () => run.previousImpact());
    this.#explain = button("page.explain", () => run.explain(), "shrinking", "explain");
    this.#speed = select(
      SPEEDS.map((speed) => [String(speed), `${decimal(speed)}×`]),
      apply,
    );
    this.#speed.value = "1";
    this.#coloring = select(
      COLORINGS.map((name) => [name, say(`choice.${name || "scene"}`)]),
      apply,
    );

    const option = (name: string, label: Key): HTMLElement => {
      const [element, box] = checkbox(say(label), apply);
      this.#boxes.set(name, box);
      return element;
    };
    const keys = create("div", { id: "keys" }, hint("page.keys"), hint("view.keys"));
    const options = create(
      "div",
      { class: "options", id: newId(), hidden: "" },
      ...LAYERS.map((name) => option(name, `page.layer.${name}`)),
      ...Object.entries(SWITCHES).map(([name, label]) => option(name, label)),
      labelled(say("controls.speed"), this.#speed, "inline"),
      labelled(say("controls.coloring"), this.#coloring, "inline coloring"),
      fold("controls.keys", keys),
    );
    const toggleOptions = (): void => {
      options.hidden = !options.hidden;
      toggle.ariaExpanded = String(!options.hidden);
      options.scrollIntoView({ block: "nearest" });
    };
    const toggle = button("controls.options", toggleOptions, "quiet shrinking last", "options");
    toggle.ariaExpanded = "false";
    toggle.setAttribute("aria-controls", options.id);
    const reset = button("page.reset", resetRun, "shrinking", "reset");
    const next = iconButton("next", "page.next_impact", () => run.nextImpact());
    const buttons = row(this.#play, reset, this.#previous, next, this.#explain, toggle);
    this.element = create("div", { class: "run-controls" }, buttons, options);
  }

  get speed(): number {
    return Number(this.#speed.value);
  }

  set speed(speed: number) {
    this.#speed.value = String(SPEEDS.includes(speed) ? speed : 1);
  }

  get coloring(): string {
    return this.#coloring.value;
  }

  set coloring(name: string) {
    this.#coloring.value = COLORINGS.find((each) => each === name) ?? "";
  }

  get ticked(): string[] {
    return [...this.#boxes].filter(([, box]) => box.checked).map(([name]) => name);
  }

  set ticked(names: string[]) {
    for (const [name, box] of this.#boxes) box.checked = names.includes(name);
  }

  /** Arrows and masses help with a few balls and clutter a crowd, so they switch when one gives way to the other. */
  adaptTo(ballCount: number): void {
    const isCrowded = ballCount > MOST_ARROWS;
    if (isCrowded === this.#isCrowded) return;
    for (const name of ["velocities", "masses"])
      Object.assign(this.#boxes.get(name) ?? {}, { checked: !isCrowded });
    this.#isCrowded = isCrowded;
  }

  get layers(): string[] {
    return LAYERS.filter((name) => this.has(name));
  }

  has(option: Option): boolean {
    return this.#boxes.get(option)?.checked ?? false;
  }

  /** Hides the controls that a lesson does not allow. */
  #restrict(): void {
    const { isStudent, isWaiting, showsDynamics, showsVelocities } = this.#context.status;
    const barred = [
      ...(isStudent ? ["controls"] : []),
      ...(showsDynamics ? [] : OF_DYNAMICS),
      ...(showsVelocities ? [] : OF_VELOCITIES),
    ];
    for (const [name, box] of this.#boxes) (box.parentElement as HTMLElement).hidden = barred.includes(name);
    (this.#coloring.parentElement as HTMLElement).hidden = !showsVelocities;
    [this.element.hidden, this.#explain.hidden] = [isWaiting, !showsDynamics];
  }

  show(): void {
    const { lab, run } = this.#context;
    this.#restrict();
    const action = run.holdsBall ? "release" : run.isRunning ? "pause" : "play";
    const label = say(`page.${action}`);
    if (this.#play.textContent !== label) this.#play.replaceChildren(icon(action), label);
    enable(this.#previous, lab.player.hasPreviousImpact());
    enable(this.#explain, run.isAtImpact || lab.player.hasPreviousImpact());
  }
}
