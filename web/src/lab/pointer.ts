import type { Screen } from "../screen";
import type { LabContext } from "./context";
import { say } from "./words";

/** How near, in pixels, a finger and a mouse must come to what they take. */
const FINGER_REACH = 22;
const MOUSE_REACH = 10;
/** A press that moves less than this many pixels is a click, and changes nothing. */
const CLICK_SLACK = 4;
const PAN_STEP = 40;
export const ZOOM_STEP = 1.4;
const ARROWS = new Map<string, [number, number]>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);
const ZOOMS = new Map([
  ["+", ZOOM_STEP],
  ["=", ZOOM_STEP],
  ["-", 1 / ZOOM_STEP],
]);

export interface PointerOwner {
  /** Whether a panel for editing is open. */
  isBuilding(): boolean;
  isHandBusy(): boolean;
  /** Brings the run back to its start, where parts are edited. */
  rewind(): void;
}

/** Edits, guesses, pans and zooms in the view. Except at an instrument, it yields to the hand, which must be made first. */
export class Pointer {
  readonly #context: LabContext;
  readonly #screen: Screen;
  readonly #owner: PointerOwner;
  /** Where each pressed pointer last counted. */
  readonly #pressed = new Map<number, [number, number]>();
  #isHolding = false;
  #hasMoved = false;

  constructor(context: LabContext, screen: Screen, owner: PointerOwner) {
    [this.#context, this.#screen, this.#owner] = [context, screen, owner];
    const [{ element }, { signal }] = [screen, context];
    const isOnInstrument = (event: PointerEvent): boolean =>
      context.lab.hasInstrumentAt(context.player, ...screen.pixel(event), reach(event));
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
    const keepsTouch = (): boolean => this.#isHolding || this.#pressed.size > 1 || context.lab.isMoved();
    const active = { passive: false, signal };
    element.addEventListener("touchstart", (event) => keepsTouch() && event.preventDefault(), active);
    element.addEventListener("wheel", (event) => this.#wheel(event), active);
    element.addEventListener("keydown", (event) => this.#key(event), { signal });
    element.addEventListener("blur", () => context.lab.letGo(), { signal });
  }

  get isHolding(): boolean {
    return this.#isHolding;
  }

  /** Magnifies about the middle. */
  zoom(factor: number): void {
    const { clientWidth, clientHeight } = this.#screen.element;
    this.#context.change(() => this.#context.lab.zoom(factor, clientWidth / 2, clientHeight / 2));
  }

  #press(event: PointerEvent): void {
    const [{ element }, { lab, player }] = [this.#screen, this.#context];
    if (event.button !== 0 || this.#isHolding || this.#owner.isHandBusy()) return;
    // Leaving a field hands in what was typed there, for the part that is still selected.
    element.focus({ preventScroll: true });
    element.setPointerCapture(event.pointerId);
    this.#pressed.set(event.pointerId, this.#screen.pixel(event));
    this.#hasMoved = this.#pressed.size > 1;
    const isBuilding = this.#owner.isBuilding();
    this.#context.change(() => {
      this.#isHolding =
        !this.#hasMoved && lab.take(player, ...this.#screen.pixel(event), reach(event), isBuilding);
    });
    if (this.#isHolding && isBuilding) this.#owner.rewind();
  }

  #move(event: PointerEvent): void {
    const { lab, player } = this.#context;
    const [last, [x, y]] = [this.#pressed.get(event.pointerId), this.#screen.pixel(event)];
    if (!last) {
      if (lab.canTake(player, x, y, reach(event))) this.#screen.element.style.cursor = "move";
      return;
    }
    this.#hasMoved ||= Math.hypot(x - last[0], y - last[1]) > CLICK_SLACK;
    const scrolls = event.pointerType === "touch" && this.#pressed.size === 1 && !lab.isMoved();
    if (!this.#hasMoved || (scrolls && !this.#isHolding)) return;
    this.#pressed.set(event.pointerId, [x, y]);
    const [, other] = [...this.#pressed].find(([pointer]) => pointer !== event.pointerId) ?? [];
    const spread = (from: [number, number]): number =>
      Math.hypot(from[0] - (other?.[0] ?? 0), from[1] - (other?.[1] ?? 0));
    this.#context.attempt(() => {
      if (this.#isHolding) return lab.drag(player, x, y);
      lab.pan((x - last[0]) / this.#pressed.size, (y - last[1]) / this.#pressed.size);
      if (other) lab.zoom(spread([x, y]) / Math.max(spread(last), 1), (x + other[0]) / 2, (y + other[1]) / 2);
    });
  }

  #lift(event: PointerEvent): void {
    if (!this.#pressed.delete(event.pointerId)) return;
    const isClickOnNothing = event.type === "pointerup" && !this.#isHolding && !this.#hasMoved;
    this.#isHolding = false;
    this.#context.change(() => (isClickOnNothing ? this.#context.lab.select("") : this.#context.lab.letGo()));
  }

  /** A pinch on a touchpad arrives with Ctrl. The wheel alone scrolls the page. */
  #wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const factor = ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 40));
    this.#context.change(() => this.#context.lab.zoom(factor, ...this.#screen.pixel(event)));
  }

  #key(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const [context, arrow, zoom] = [this.#context, ARROWS.get(event.key), ZOOMS.get(event.key)];
    if (zoom) {
      this.zoom(zoom);
    } else if (event.key === "0") {
      context.change(() => context.lab.fit(context.player));
    } else if (!(this.#owner.isBuilding() && this.#edit(event, arrow))) {
      if (!arrow) return;
      context.change(() => context.lab.pan(-arrow[0] * PAN_STEP, arrow[1] * PAN_STEP));
    }
    event.preventDefault();
  }

  /** Returns whether the key meant something. */
  #edit({ key, shiftKey }: KeyboardEvent, arrow: [number, number] | undefined): boolean {
    const [context, selected] = [this.#context, this.#context.lab.selected()];
    if (key.toLowerCase() === "n") {
      const parts: [string, string][] = JSON.parse(context.lab.forms()).parts;
      const [id = "", name = say("build.nothing")] =
        parts[parts.findIndex(([id]) => id === selected) + 1] ?? [];
      this.#owner.rewind();
      context.change(() => context.lab.select(id));
      context.announce(name);
    } else if (selected && arrow) {
      context.attempt(() => context.lab.nudge(context.player, ...arrow, shiftKey));
    } else if (selected && (key === "Delete" || key === "Backspace")) {
      if (context.attempt(() => context.lab.remove())) context.announce(say("build.deleted"));
    } else if (selected && key === "Escape") {
      context.change(() => context.lab.select(""));
    } else {
      return false;
    }
    return true;
  }
}

function reach(event: PointerEvent): number {
  return event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
}
