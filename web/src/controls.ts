import { ballChooser } from "./ball-chooser";
import { button, create, enable, setText } from "./dom";
import type { Player } from "./engine";
import { LAYERS } from "./layers";
import type { Run } from "./run";
import { type Key, speaker } from "./words";

const SLOW_MOTION = 0.1;

/** The figure's own commands, which scripts can give too. */
export type Commands = Record<"release" | "reset" | "previousImpact" | "nextImpact", () => void>;

/** A figure's buttons and checkboxes. `onChange` is called when a checkbox has changed. */
export function figureControls(player: Player, run: Run, commands: Commands, onChange: () => void) {
  const say = speaker(player.language());
  const release = button(say("page.release"), () => commands.release());
  release.className = "primary";
  release.hidden = player.grabbableFrom(0) === undefined && player.heldBall() === undefined;
  const reset = button(say(player.ballCount() === 2 ? "page.reset_both" : "page.reset"), () =>
    commands.reset(),
  );
  const play = button(say("page.pause"), () => (run.loop.isPlaying ? run.pause() : run.play()));
  play.className = "steady";
  const previous = button(say("page.previous_impact"), () =>
    run.unlessInCrowd(() => commands.previousImpact()),
  );
  const next = button(say("page.next_impact"), () => run.unlessInCrowd(() => commands.nextImpact()));
  const explain = button(say("page.explain"), () => run.explain());
  const buttons = create("div", { class: "buttons apart", part: "buttons" });
  buttons.append(create("div", { class: "buttons" }, release, reset, play));
  buttons.append(create("div", { class: "buttons" }, previous, next, explain));

  const boxes = create("div", { class: "boxes" });
  boxes.addEventListener("change", onChange);
  const addBox = (label: Key): HTMLInputElement => {
    const box = create("input", { type: "checkbox" });
    boxes.append(create("label", {}, box, say(label)));
    return box;
  };
  const [slowMotion, pauseAtImpacts] = [addBox("page.slow_motion"), addBox("page.pause_at_impacts")];
  const layers = LAYERS.map((name) => ({ name, box: addBox(`page.layer.${name}`) }));
  const chooser = ballChooser(player, () => {
    run.explainAgain();
    onChange();
  });
  boxes.append(chooser.element);
  const canAim = player.isThrowable() || player.cueBall() !== undefined;
  const help = [say("page.keys"), ...(canAim ? [say("page.keys.aim")] : []), say("page.keys.run")];
  const keys = create("p", { id: "keys", class: "muted" }, help.join(" "));
  const options = create(
    "details",
    { part: "options" },
    create("summary", {}, say("page.options")),
    boxes,
    keys,
  );
  const tickedLayers = (): string[] => layers.filter(({ box }) => box.checked).map(({ name }) => name);

  function tickLayers(names: string[]): void {
    for (const { name, box } of layers) box.checked = names.includes(name);
  }

  /** Passes the chosen options to the run, and updates the buttons. */
  function show(): void {
    run.applyOptions(slowMotion.checked ? SLOW_MOTION : 1, pauseAtImpacts.checked, tickedLayers());
    enable(release, player.heldBall() !== undefined);
    enable(previous, player.hasPreviousImpact());
    enable(explain, player.ballCount() > 0 || player.hasPreviousImpact());
    chooser.show(true);
    setText(play, say(run.loop.isPlaying ? "page.pause" : "page.play"));
  }
  return { buttons, options, tickedLayers, tickLayers, show };
}
