import type { Setting } from "bindings/page";
import { create, setText } from "./dom";
import { FollowerElement } from "./follower-element.js";
import { figureOf } from "./followers";
import { causeOf, languageAt, speaker } from "./words";

/** A drag of this many pixels goes through the whole range. */
const DRAG_LENGTH = 240;
/** A press that moves less than this many pixels is a click, which begins typing. */
const CLICK_SLACK = 4;
/** The steps by which each key moves the value. */
const KEY_STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };

/** `<carom-slider>`: a number in a sentence that one drags or types. It takes the keys of a `[[slider]]`. */
export class SliderElement extends FollowerElement {
  static readonly observedAttributes = ["for", "key", "of", "range", "step", "label"];

  readonly #input = create("input", { type: "text", role: "spinbutton", autocomplete: "off", size: "1" });
  /** A hidden copy of the input's text, which gives the input its width. */
  readonly #sizer = create("span", { class: "sizer", "aria-hidden": "true" });
  readonly #unit = create("span", { "aria-hidden": "true" });
  readonly #box = create("span", { class: "slider", part: "slider" });
  #setting: Setting | undefined;
  /** Whether the input holds something that the reader has typed and not handed in. */
  #isEdited = false;
  /** Where a pointer was pressed, the value then, and whether it has moved since. */
  #drag: { x: number; value: number; hasMoved: boolean } | undefined;

  constructor() {
    super();
    const [input, box] = [this.#input, this.#box];
    box.append(create("span", { class: "field" }, this.#sizer, input), this.#unit);
    input.addEventListener("input", () => this.#noteTyping());
    input.addEventListener("keydown", (event) => this.#onKey(event));
    input.addEventListener("blur", () => this.#handIn() || this.#revert());
    box.addEventListener("pointerdown", (event) => this.#press(event));
    box.addEventListener("pointermove", (event) => this.#move(event));
    box.addEventListener("pointerup", () => this.#lift(true));
    box.addEventListener("pointercancel", () => this.#lift(false));
    // A press that may become a drag must not select text, or open a phone's keyboard.
    box.addEventListener("mousedown", (event) => this.#isEdited || event.preventDefault());
  }

  /** React and Vue keep the attribute `key` for themselves, so `of` means the same. */
  get #key(): string {
    return this.required("key", "of");
  }

  protected render(): HTMLElement {
    const [range, step, label] = ["range", "step", "label"].map(
      (name) => this.getAttribute(name) ?? undefined,
    );
    const setting = figureOf(this)?.setting({ key: this.#key, range, step, label });
    this.#setting = setting;
    if (!setting) return this.#box;
    const [input, [least = 0, most = 0]] = [this.#input, setting.range ?? []];
    if (!this.#isEdited && input.value !== setting.number) input.value = setting.number;
    setText(this.#sizer, input.value);
    setText(this.#unit, ["", "°"].includes(setting.unit) ? setting.unit : `\u00a0${setting.unit}`);
    [input.ariaLabel, input.ariaValueText] = [setting.label, setting.text];
    [input.ariaValueMin, input.ariaValueMax, input.ariaValueNow] = [
      `${least}`,
      `${most}`,
      `${setting.value}`,
    ];
    // A phone's keypad for decimals has no minus sign.
    input.inputMode = least < 0 ? "text" : "decimal";
    this.#box.title = speaker(languageAt(this))("page.slider_hint", { label: setting.label });
    return this.#box;
  }

  /** Moves to the step of the range that is nearest to `value`. */
  #slideTo(value: number): void {
    const [least = 0, most = 0, step = 1] = this.#setting?.range ?? [];
    // Without a stated step the settings are round numbers, wherever the range begins.
    const origin = this.hasAttribute("step") ? least : 0;
    const nearest = Number((origin + Math.round((value - origin) / step) * step).toPrecision(12));
    this.#attempt(() => figureOf(this)?.slide(this.#key, Math.min(Math.max(nearest, least), most)));
  }

  /** Runs `action`, and shows any refusal at the input. Returns whether it was done. */
  #attempt(action: () => void): boolean {
    this.#input.setCustomValidity("");
    try {
      action();
      return true;
    } catch (error) {
      this.#input.setCustomValidity(causeOf(error));
      // Reporting takes the focus, which a reader who is leaving the field must keep.
      if (this.#drag || this.#input.matches(":focus")) this.#input.reportValidity();
      return false;
    }
  }

  #noteTyping(): void {
    this.#isEdited = true;
    this.#input.setCustomValidity("");
    setText(this.#sizer, this.#input.value);
  }

  /** Takes what was typed, if anything was. Returns false if it is refused. */
  #handIn(): boolean {
    const figure = figureOf(this);
    if (!this.#isEdited || !figure) return true;
    const isTaken = this.#attempt(() => {
      const [value, [least = 0, most = 0]] = [
        figure.readTyped(this.#key, this.#input.value),
        this.#setting?.range ?? [],
      ];
      if (value < least || value > most) {
        const [say, point] = [speaker(languageAt(this)), speaker(languageAt(this))("number.point")];
        const inWords = (number: number): string => String(number).replace(".", point);
        throw new RangeError(say("page.outside_range", { least: inWords(least), most: inWords(most) }));
      }
      figure.slide(this.#key, value);
    });
    if (isTaken) this.#revert();
    return isTaken;
  }

  /** Shows the figure's value in place of anything typed. */
  #revert(): void {
    this.#isEdited = false;
    this.#input.setCustomValidity("");
    this.update();
  }

  #onKey(event: KeyboardEvent): void {
    const steps = KEY_STEPS[event.key];
    if (event.key === "Enter") this.#handIn();
    else if (event.key === "Escape" && this.#isEdited) this.#revert();
    else if (steps && this.#handIn())
      this.#slideTo((this.#setting?.value ?? 0) + steps * (this.#setting?.range?.[2] ?? 1));
    else return;
    event.preventDefault();
  }

  #press(event: PointerEvent): void {
    if (event.button !== 0 || this.#isEdited || !this.#setting) return;
    this.#drag = { x: event.clientX, value: this.#setting.value, hasMoved: false };
    this.#box.setPointerCapture(event.pointerId);
  }

  #move({ clientX }: PointerEvent): void {
    const [drag, [least = 0, most = 0]] = [this.#drag, this.#setting?.range ?? []];
    if (!drag) return;
    drag.hasMoved ||= Math.abs(clientX - drag.x) > CLICK_SLACK;
    if (drag.hasMoved) this.#slideTo(drag.value + ((clientX - drag.x) * (most - least)) / DRAG_LENGTH);
  }

  #lift(mayBeClick: boolean): void {
    const isClick = mayBeClick && this.#drag?.hasMoved === false;
    this.#drag = undefined;
    if (!isClick) return;
    this.#input.focus();
    this.#input.select();
  }
}
