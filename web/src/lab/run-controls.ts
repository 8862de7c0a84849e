import { ballChooser } from "../ball-chooser";
import { create, enable } from "../dom";
import { LAYERS, type Layer } from "../layers";
import type { LabContext } from "./context";
import { icon } from "./icons";
import type { LabRun } from "./run";
import type { View } from "./storage/entry";
import { button, checkbox, fold, hint, iconButton, labelled, newId, row, select } from "./widgets";
import { decimal, type Key, say } from "./words";

const SWITCHES = {
  table: "controls.table",
  frame: "controls.centre_frame",
  pause: "page.pause_at_impacts",
  sound: "controls.sound",
  controls: "controls.all",
} as const;
const SPEEDS = [1e5, 1000, 100, 10, 2, 1, 0.5, 0.25, 0.1, 0.01];
const COLORINGS = ["", "own", "speed", "species", "psi6", "stress", "mass"] as const;
/** With more balls than this, arrows and masses start switched off. */
const MOST_ARROWS = 12;
/** In a window of fewer pixels than this the energy bars would cover the scene, so they start switched off. */
const NARROWEST_WITH_BARS = 520;

/** The options that show forces, momenta or energies, or that depend on the masses. */
const OF_DYNAMICS = [
  "accelerations",
  "momenta",
  "free-body",
  "forces",
  "energy",
  "centre",
  "impacts",
  "frame",
  "table",
];

type Option = Layer | keyof typeof SWITCHES;

/** The buttons that drive a run, and its options. */
export function runControls(context: LabContext, run: LabRun) {
  const { player } = context.lab;
  const refresh = (): void => void context.change();
  const option = (name: string, label: Key) => [name as Option, checkbox(say(label), refresh)] as const;
  const ticks = new Map([
    ...LAYERS.map((name) => option(name, `page.layer.${name}`)),
    ...Object.entries(SWITCHES).map(([name, label]) => option(name, label)),
  ]);
  const has = (name: Option): boolean => ticks.get(name)?.[1].checked ?? false;
  const tick = (name: Option, checked: boolean) => Object.assign(ticks.get(name)?.[1] ?? {}, { checked });
  const speeds = SPEEDS.map((speed): [string, string] => [String(speed), `${decimal(speed)}×`]);
  const colorings = COLORINGS.map((name): [string, string] => [name, say(`choice.${name || "scene"}`)]);
  const [speed, coloring] = [select(speeds, refresh), select(colorings, refresh)];
  speed.value = "1";
  const coloringField = labelled(say("controls.coloring"), coloring, "inline coloring");
  const options = create("div", { class: "options", id: newId(), hidden: "" });
  for (const [element] of ticks.values()) options.append(element);
  const chooser = ballChooser(player, () => void context.change(() => run.explainAgain()));
  options.append(chooser.element, labelled(say("controls.speed"), speed, "inline"), coloringField);
  options.append(
    fold(
      "controls.keys",
      create("div", { id: "keys" }, hint("page.keys"), hint("page.keys.aim"), hint("view.keys")),
    ),
  );

  const play = button(
    undefined,
    () => (run.isRunning && !run.holdsBall ? run.pause() : run.play()),
    "primary steady",
  );
  const reset = button("page.reset", resetRun, "shrinking", "reset");
  const previous = iconButton("previous", "page.previous_impact", () => run.previousImpact());
  const next = iconButton("next", "page.next_impact", () => run.nextImpact());
  const explain = button("page.explain", () => run.explain(), "shrinking", "explain");
  const toggle = button("controls.options", toggleOptions, "quiet shrinking last", "options");
  toggle.ariaExpanded = "false";
  toggle.setAttribute("aria-controls", options.id);
  const element = create("div", { class: "run-controls" }, row(play, reset, previous, next, explain, toggle));
  let wasCrowded: boolean | undefined;
  let wereSuggested: string[] = [];

  function resetRun(): void {
    run.reset();
    context.announce(say("page.was_reset"));
  }

  function toggleOptions(): void {
    options.hidden = !options.hidden;
    toggle.ariaExpanded = String(!options.hidden);
    options.scrollIntoView({ block: "nearest" });
  }

  /**
   * Turns arrows and masses off when the scene changes to many balls, and on when it changes to few. Any other layer
   * is switched when it begins or ceases to suit the scene, so the user's choice lasts through edits.
   */
  function adaptToScene(): void {
    const isCrowded = player.ballCount() > MOST_ARROWS;
    if (isCrowded !== wasCrowded)
      for (const name of ["velocities", "masses"] as const) tick(name, !isCrowded);
    wasCrowded = isCrowded;
    const hasRoomForBars = innerWidth >= NARROWEST_WITH_BARS;
    const suggested = player.suggestedLayers().filter((name) => name !== "energy" || hasRoomForBars);
    for (const name of LAYERS)
      if (suggested.includes(name) !== wereSuggested.includes(name)) tick(name, suggested.includes(name));
    wereSuggested = suggested;
  }

  /** The options as links and storage hold them. */
  function view() {
    const [options, ball] = [[...ticks.keys()].filter(has), player.chosenBall()];
    return { options, speed: Number(speed.value), coloring: coloring.value, ball };
  }

  /** Applies the `stored` options. They come from a link or from storage, so anything may be missing or wrong. */
  function useView(stored: View): void {
    adaptToScene();
    if (Array.isArray(stored.options))
      for (const name of ticks.keys()) tick(name, stored.options.includes(name));
    player.chooseBall(Number.isInteger(stored.ball) ? stored.ball : undefined);
    speed.value = String(SPEEDS.find((each) => each === stored.speed) ?? 1);
    coloring.value = COLORINGS.find((each) => each === stored.coloring) ?? "";
  }

  function applyOptions(): void {
    run.applyOptions(Number(speed.value), has("pause"), LAYERS.filter(has));
    const { showsDynamics, showsVelocities } = context.status;
    const isShown = showsVelocities && (showsDynamics || coloring.value !== "stress");
    player.colorBy(isShown ? coloring.value : "own");
  }

  function show(): void {
    const { isStudent, isWaiting, showsDynamics, showsVelocities } = context.status;
    // A lesson takes away the options that could give an answer away.
    const barred = [
      ...(isStudent ? ["controls"] : []),
      ...(showsDynamics ? [] : OF_DYNAMICS),
      ...(showsVelocities ? [] : ["velocities", "angles"]),
    ];
    for (const [name, [label]] of ticks) label.hidden = barred.includes(name);
    [element.hidden, explain.hidden, coloringField.hidden] = [isWaiting, !showsDynamics, !showsVelocities];
    options.hidden = isWaiting || toggle.ariaExpanded !== "true";
    const action = run.holdsBall ? "release" : run.isRunning ? "pause" : "play";
    if (play.textContent !== say(`page.${action}`)) play.replaceChildren(icon(action), say(`page.${action}`));
    enable(previous, player.hasPreviousImpact());
    enable(explain, player.ballCount() > 0 || player.hasPreviousImpact());
    chooser.show(showsDynamics);
  }
  return { element, options, has, tick, adaptToScene, view, useView, applyOptions, show };
}
