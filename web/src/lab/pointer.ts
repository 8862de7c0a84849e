import { create } from "../dom";
import { ARROWS, FINGER_REACH } from "../hand";
import type { Screen } from "../screen";
import type { LabContext } from "./context";
import { iconButton } from "./widgets";
import { say } from "./words";

/** How near, in pixels, a mouse must come to a handle to take it. */
const MOUSE_REACH = 10;
/** A press that moves less than this many pixels is a click, and changes nothing. */
const CLICK_SLACK = 4;
/** How far an arrow key pans, in pixels. */
const PAN_STEP = 40;
const ZOOM_STEP = 1.4;
/** A turn of the wheel by this many pixels zooms by one step. */
const WHEEL_STEP = 40;
const ZOOMS = new Map([
  ["+", ZOOM_STEP],
  ["=", ZOOM_STEP],
  ["-", 1 / ZOOM_STEP],
]);

export interface PointerOwner {
  /** Whether a panel for editing is open. */
  isBuilding(): boolean;
  isHandBusy(): boolean;
}

/** Edits, guesses, pans and zooms in the view. The hand has priority except at an instrument, so create it first. */
export class Pointer {
  readonly zoomButtons = create(
    "div",
    { class: "zooms" },
    iconButton("plus", "view.zoom_in", () => this.#zoom(ZOOM_STEP), "quiet"),
    iconButton("minus", "view.zoom_out", () => this.#zoom(1 / ZOOM_STEP), "quiet"),
    iconButton("fit", "view.fit", () => this.#context.change(() => this.#context.lab.view.fit()), "quiet"),
  );
  readonly #context: LabContext;
  readonly #screen: Screen;
  readonly #owner: PointerOwner;
  /** The position of each pressed pointer when it last moved the view or a part. */
  readonly #pressed = new Map<number, [number, number]>();
  #isHolding = false;
  #hasMoved = false;

  constructor(context: LabContext, screen: Screen, owner: PointerOwner) {
    [this.#context, this.#screen, this.#owner] = [context, screen, owner];
    const [{ element }, { signal }] = [screen, context];
    const isOnInstrument = (event: PointerEvent): boolean =>
      context.lab.view.hasInstrumentAt(...screen.pixel(event), reach(event));
    element.addEventListener("pointerdown", (event) => isOnInstrument(event) && this.#press(event), {
      capture: true,
      signal,
    });
    element.addEventListener("pointerdown", (event) => this.#press(event), { signal });
    element.addEventListener("pointermove", (event) => this.#move(event), { signal });
    for (const type of ["pointerup", "pointercancel"] as const) {
      element.addEventListener(type, (event) => this.#lift(event), { signal });
    }
    // Until the view is zoomed, one finger that takes nothing scrolls the page.
    const keepsTouch = (): boolean => this.#isHolding || this.#pressed.size > 1 || context.lab.view.isMoved();
    const active = { passive: false, signal };
    element.addEventListener("touchstart", (event) => keepsTouch() && event.preventDefault(), active);
    element.addEventListener("wheel", (event) => this.#wheel(event), active);
    element.addEventListener("keydown", (event) => this.#key(event), { signal });
    element.addEventListener("blur", () => context.lab.editor.endGesture(), { signal });
  }

  get isHolding(): boolean {
    return this.#isHolding;
  }

  /** Magnifies about the middle. */
  #zoom(factor: number): void {
    const { clientWidth, clientHeight } = this.#screen.element;
    this.#context.change(() => this.#context.lab.view.zoom(factor, clientWidth / 2, clientHeight / 2));
  }

  #press(event: PointerEvent): void {
    const [{ element }, { lab }] = [this.#screen, this.#context];
    if (event.button !== 0 || this.#isHolding || this.#owner.isHandBusy()) return;
    // Leaving a field hands in what was typed there, for the part that is still selected.
    element.focus({ preventScroll: true });
    element.setPointerCapture(event.pointerId);
    this.#pressed.set(event.pointerId, this.#screen.pixel(event));
    this.#hasMoved = this.#pressed.size > 1;
    const isBuilding = this.#owner.isBuilding();
    this.#context.change(() => {
      this.#isHolding =
        !this.#hasMoved && lab.view.take(...this.#screen.pixel(event), reach(event), isBuilding);
    });
    if (this.#isHolding && isBuilding) this.#context.run.rewind();
  }

  #move(event: PointerEvent): void {
    const { lab } = this.#context;
    const [last, [x, y]] = [this.#pressed.get(event.pointerId), this.#screen.pixel(event)];
    if (!last) {
      if (lab.view.canTake(x, y, reach(event))) this.#screen.element.style.cursor = "move";
      return;
    }
    this.#hasMoved ||= Math.hypot(x - last[0], y - last[1]) > CLICK_SLACK;
    const scrolls = event.pointerType === "touch" && this.#pressed.size === 1 && !lab.view.isMoved();
    if (!this.#hasMoved || (scrolls && !this.#isHolding)) return;
    this.#pressed.set(event.pointerId, [x, y]);
    const [, other] = [...this.#pressed].find(([pointer]) => pointer !== event.pointerId) ?? [];
    const spread = (from: [number, number]): number =>
      Math.hypot(from[0] - (other?.[0] ?? 0), from[1] - (other?.[1] ?? 0));
    this.#context.attempt(() => {
      if (this.#isHolding) return lab.view.drag(x, y);
      lab.view.pan((x - last[0]) / this.#pressed.size, (y - last[1]) / this.#pressed.size);
      if (other)
        lab.view.zoom(spread([x, y]) / Math.max(spread(last), 1), (x + other[0]) / 2, (y + other[1]) / 2);
    });
  }

  #lift(event: PointerEvent): void {
    if (!this.#pressed.delete(event.pointerId)) return;
    const isClickOnNothing = event.type === "pointerup" && !this.#isHolding && !this.#hasMoved;
    this.#isHolding = false;
    this.#context.change(() =>
      isClickOnNothing ? this.#context.lab.editor.select("") : this.#context.lab.editor.endGesture(),
    );
  }

  /** A pinch on a touchpad arrives with Ctrl. The wheel alone scrolls the page. */
  #wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const factor = ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / WHEEL_STEP));
    this.#context.change(() => this.#context.lab.view.zoom(factor, ...this.#screen.pixel(event)));
  }

  #key(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const [context, arrow, zoom] = [this.#context, ARROWS.get(event.key), ZOOMS.get(event.key)];
    if (zoom) {
      this.#zoom(zoom);
    } else if (event.key === "0") {
      context.change(() => context.lab.view.fit());
    } else if (!(this.#owner.isBuilding() && this.#edit(event, arrow))) {
      if (!arrow) return;
      context.change(() => context.lab.view.pan(-arrow[0] * PAN_STEP, arrow[1] * PAN_STEP));
    }
    event.preventDefault();
  }

  /** Returns whether the key meant something. */
  #edit({ key, shiftKey }: KeyboardEvent, arrow: [number, number] | undefined): boolean {
    const [context, selected] = [this.#context, this.#context.lab.editor.selected()];
    if (key.toLowerCase() === "n") {
      const parts: [string, string][] = JSON.parse(context.lab.editor.parts());
      const [id = "", name = say("build.nothing")] =
        parts[parts.findIndex(([id]) => id === selected) + 1] ?? [];
      context.run.rewind();
      context.change(() => context.lab.editor.select(id));
      context.announce(name);
    } else if (selected && arrow) {
      context.attempt(() => context.lab.view.nudge(...arrow, shiftKey));
    } else if (selected && (key === "Delete" || key === "Backspace")) {
      if (context.attempt(() => context.lab.editor.remove())) context.announce(say("build.deleted"));
    } else if (selected && key === "Escape") {
      context.change(() => context.lab.editor.select(""));
    } else {
      return false;
    }
    return true;
  }
}

function reach(event: PointerEvent): number {
  return event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
}
