import { button, create, enable, setText } from "./dom";
import type { Player } from "./engine";
import { type Key, say } from "./words";

const LAYERS = ["velocities", "trails", "forces", "centre", "impacts", "masses", "angles"] as const;

export interface Commands {
  release(): void;
  reset(): void;
  togglePlaying(): void;
  previousImpact(): void;
  nextImpact(): void;
  explain(): void;
  /** A checkbox has changed. */
  applyOptions(): void;
}

/** A figure's buttons and checkboxes. */
export class Controls {
  readonly buttons: HTMLElement;
  readonly options: HTMLElement;
  readonly slowMotion = checkbox();
  readonly pauseAtImpacts = checkbox();
  readonly #layers = LAYERS.map((name) => ({ name, box: checkbox() }));
  readonly #release: HTMLButtonElement;
  readonly #play: HTMLButtonElement;
  readonly #previous: HTMLButtonElement;
  readonly #explain: HTMLButtonElement;

  constructor(player: Player, commands: Commands) {
    this.#release = button("page.release", commands.release);
    this.#release.className = "primary";
    this.#release.hidden = player.grabbableFrom(0) === undefined && player.heldBall() === undefined;
    this.#play = button("page.pause", commands.togglePlaying);
    this.#play.className = "steady";
    this.#previous = button("page.previous_impact", commands.previousImpact);
    this.#explain = button("page.explain", commands.explain);
    const reset = button(player.ballCount() === 2 ? "page.reset_both" : "page.reset", commands.reset);
    const next = button("page.next_impact", commands.nextImpact);
    const run = create("div", { class: "buttons" }, this.#release, reset, this.#play);
    const impacts = create("div", { class: "buttons" }, this.#previous, next, this.#explain);
    this.buttons = create("div", { class: "buttons apart", part: "buttons" }, run, impacts);

    const labelled = (box: HTMLElement, key: Key): HTMLElement => create("label", {}, box, say(key));
    const boxes = create(
      "div",
      { class: "boxes" },
      labelled(this.slowMotion, "page.slow_motion"),
      labelled(this.pauseAtImpacts, "page.pause_at_impacts"),
      ...this.#layers.map(({ name, box }) => labelled(box, `page.layer.${name}`)),
    );
    boxes.addEventListener("change", commands.applyOptions);
    const keys = create("p", { id: "keys", class: "muted" }, say("page.keys"));
    this.options = create(
      "details",
      { part: "options" },
      create("summary", {}, say("page.options")),
      boxes,
      keys,
    );
  }

  /** The names of the layers that are ticked. */
  get layers(): string[] {
    return this.#layers.filter(({ box }) => box.checked).map(({ name }) => name);
  }

  set layers(names: string[]) {
    for (const { name, box } of this.#layers) box.checked = names.includes(name);
  }

  show(player: Player, isPlaying: boolean, isAtImpact: boolean): void {
    enable(this.#release, player.heldBall() !== undefined);
    enable(this.#previous, player.hasPreviousImpact());
    enable(this.#explain, isAtImpact || player.hasPreviousImpact());
    setText(this.#play, say(isPlaying ? "page.pause" : "page.play"));
  }
}

function checkbox(): HTMLInputElement {
  return create("input", { type: "checkbox" });
}
