import { create, setText } from "../dom";
import type { LabContext, Panel } from "./context";
import { pictureCanvas } from "./picture-canvas";
import { Entry } from "./widgets";
import { decimal, say } from "./words";

/** The number of slider steps from one end to the other. */
const STEPS = 1000;
/** The number of slider steps for one press of an arrow key. */
const KEY_STEPS = 10;

/** Scrubs the run, or goes to a time that is typed. */
export function timeline(context: LabContext): Required<Omit<Panel, "enter">> {
  const { player, recorder } = context.lab;
  /** The time at the slider's right end, frozen while the slider is held so that its scale does not change. */
  let heldSpan: number | undefined;
  const span = (): number => heldSpan ?? recorder.span();
  const slider = create("input", { type: "range", max: String(STEPS), "aria-label": say("timeline.slider") });
  const scrub = (): void => context.run.seek((slider.valueAsNumber * span()) / STEPS);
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
      heldSpan = type === "pointerdown" ? recorder.span() : undefined;
    });
  }
  const canvas = pictureCanvas(context, "track");
  canvas.element.append(slider);
  const submit = (typed: string) => context.attempt(() => context.run.seek(recorder.readTime(typed)));
  const entry = new Entry("", { submit });
  const { input } = entry;
  input.inputMode = "decimal";
  input.addEventListener("click", () => input.select());

  function paint(): void {
    canvas.paint((width, height) => recorder.drawTimeline(span(), width, height));
    if (heldSpan === undefined) slider.valueAsNumber = (STEPS * player.time()) / span();
  }

  function show(): void {
    const [unit, size]: [string, number] = JSON.parse(recorder.timeUnit());
    const time = decimal(Number((player.time() / size).toPrecision(5)));
    for (const label of entry.element.querySelectorAll("label"))
      setText(label, say("timeline.time", { unit }));
    slider.ariaValueText = `${time} ${unit}`;
    // While the run goes on, typing should still replace the whole time.
    const isSelected = input.matches(":focus") && input.selectionEnd !== input.selectionStart;
    const before = input.value;
    entry.show(time);
    if (isSelected && input.value !== before) input.select();
  }
  return { element: create("div", { class: "timeline" }, canvas.element, entry.element), paint, show };
}
