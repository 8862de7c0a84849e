import { create } from "../dom";
import type { LabContext } from "./context";
import { PictureCanvas } from "./picture-canvas";
import { Entry } from "./widgets";
import { decimal, say } from "./words";

/** The slider's steps from one end to the other, and those of one press of an arrow key. */
const STEPS = 1000;
const KEY_STEPS = 10;

/** Scrubs the run, or goes to a time that is typed. */
export class Timeline {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #canvas: PictureCanvas;
  readonly #slider = create("input", {
    type: "range",
    max: String(STEPS),
    "aria-label": say("timeline.slider"),
  });
  readonly #time: Entry;
  /** The time at the right end while the slider is held, when it must not change under the pointer. */
  #heldSpan: number | undefined;

  constructor(context: LabContext) {
    this.#context = context;
    const { lab } = context;
    const slider = this.#slider;
    const scrub = (): void => context.run.seek((slider.valueAsNumber * this.#span) / STEPS);
    slider.addEventListener("input", scrub);
    slider.addEventListener("keydown", (event) => {
      const sign = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (sign === undefined || event.shiftKey) return;
      event.preventDefault();
      slider.valueAsNumber += sign * KEY_STEPS;
      scrub();
    });
    for (const type of ["pointerdown", "pointerup", "pointercancel", "blur"]) {
      slider.addEventListener(type, () => {
        this.#heldSpan = type === "pointerdown" ? lab.recorder.span() : undefined;
      });
    }
    const submit = (typed: string): void =>
      void context.attempt(() => context.run.seek(lab.recorder.readTime(typed)));
    this.#time = new Entry(say("timeline.time"), { submit });
    this.#time.input.inputMode = "decimal";
    this.#time.input.addEventListener("click", () => this.#time.input.select());
    this.#canvas = new PictureCanvas(context, "track");
    this.#canvas.element.append(slider);
    this.element = create("div", { class: "timeline" }, this.#canvas.element, this.#time.element);
  }

  get #span(): number {
    return this.#heldSpan ?? this.#context.lab.recorder.span();
  }

  paint(): void {
    const { lab } = this.#context;
    this.#canvas.paint((width, height) => lab.recorder.drawTimeline(this.#span, width, height));
    if (this.#heldSpan === undefined)
      this.#slider.valueAsNumber = (STEPS * lab.player.time()) / lab.recorder.span();
  }

  show(): void {
    const time = decimal(Number(this.#context.lab.player.time().toPrecision(5)));
    this.#slider.ariaValueText = say("timeline.mark", { time });
    // While the run goes on, typing should still replace the whole time.
    const { input } = this.#time;
    const isSelected = input.matches(":focus") && input.selectionEnd !== input.selectionStart;
    const before = input.value;
    this.#time.show(time);
    if (isSelected && input.value !== before) input.select();
  }
}
