import type { Outcome, Setting } from "bindings/page";
import type { Player } from "./engine";
import { deferred } from "./play-loop";
import { speaker } from "./words";

/** The keys of a `[[result]]`. */
export interface ResultKeys {
  of: string;
  when?: string | number;
  as?: string;
  label?: string;
}

/** The keys of a `[[slider]]`, as attributes write them. */
export interface SliderKeys {
  key: string;
  range?: string;
  step?: string;
  label?: string;
}

/** Reads a figure's results and sliders. A result that is far ahead is looked for in slices, between other work. */
export class FigureValues {
  readonly #player: Player;
  readonly #searchSoon: () => void;

  /** `onProgress` is called after each slice of a search. */
  constructor(player: Player, onProgress: () => void, signal: AbortSignal) {
    this.#player = player;
    this.#searchSoon = deferred(signal, () => {
      player.searchFurther();
      onProgress();
    });
  }

  outcome(result: ResultKeys, digits: number): Outcome {
    const outcome: Outcome = JSON.parse(this.#player.outcome(JSON.stringify(result), digits));
    if (outcome.is_pending) this.#searchSoon();
    return outcome;
  }

  /** The scene's own results, if the figure is to show them. */
  outcomes(): Outcome[] {
    const outcomes: Outcome[] = JSON.parse(this.#player.outcomes());
    if (outcomes.some((outcome) => outcome.is_pending)) this.#searchSoon();
    return outcomes;
  }

  /** The state of a slider. Without a range of its own, it is like the scene's slider for that key. */
  setting({ key, range, step, label }: SliderKeys): Setting {
    const own = range === undefined ? JSON.parse(this.#player.ownSlider(key)) : null;
    const ends: number[] = own?.range ?? (range?.match(/[^\s,[\]]+/g) ?? []).map(Number);
    const slider = {
      key,
      range: ends,
      step: step === undefined ? own?.step : Number(step),
      label: label ?? own?.label,
    };
    if (ends.length !== 2 || [...ends, slider.step ?? 0].some((number) => !Number.isFinite(number)))
      throw new RangeError(speaker(this.#player.language())("page.bad_range", { key }));
    return JSON.parse(this.#player.setting(JSON.stringify(slider)));
  }
}
