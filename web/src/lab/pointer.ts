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
const ZOOM_KEYS: Record<string, number> = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

/** Handles editing, guessing, panning and zooming. Call `attachHand` first: it has priority, except on instruments. */
export function attachPointer(
  context: LabContext,
  screen: Screen,
  isBuilding: () => boolean,
  isHandBusy: () => boolean,
) {
  const [{ view, editor }, { signal }, { element }] = [context.lab, context, screen];
  /** The position of each pressed pointer when it last moved the view or a part. */
  const pressed = new Map<number, [number, number]>();
  let [isHolding, hasMoved] = [false, false];
  const aim = (event: PointerEvent) =>
    [...screen.pixel(event), event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH] as const;
  const zoom = (factor: number) => context.change(() => view.zoom(factor, ...screen.middle));
  const fit = () => context.change(() => view.fit());
  const zoomButtons = create(
    "div",
    { class: "zooms" },
    iconButton("plus", "view.zoom_in", () => zoom(ZOOM_STEP), "quiet"),
    iconButton("minus", "view.zoom_out", () => zoom(1 / ZOOM_STEP), "quiet"),
    iconButton("fit", "view.fit", fit, "quiet"),
  );

  const pressInstrument = (event: PointerEvent) => view.hasInstrumentAt(...aim(event)) && press(event);
  element.addEventListener("pointerdown", pressInstrument, { capture: true, signal });
  element.addEventListener("pointerdown", press, { signal });
  element.addEventListener("pointermove", move, { signal });
  for (const type of ["pointerup", "pointercancel"] as const)
    element.addEventListener(type, lift, { signal });
  // Until the view is panned or zoomed, a single finger on empty space scrolls the page.
  const keepTouch = (event: Event) =>
    (isHolding || pressed.size > 1 || view.isMoved()) && event.preventDefault();
  element.addEventListener("touchstart", keepTouch, { passive: false, signal });
  element.addEventListener("wheel", onWheel, { passive: false, signal });
  element.addEventListener("keydown", onKey, { signal });
  element.addEventListener("blur", () => editor.endGesture(), { signal });

  function press(event: PointerEvent): void {
    if (event.button !== 0 || isHolding || isHandBusy()) return;
    // Move the focus first, so that a field submits its text while its part is still selected.
    element.focus({ preventScroll: true });
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, screen.pixel(event));
    hasMoved = pressed.size > 1;
    context.change(() => {
      isHolding = !hasMoved && view.take(...aim(event), isBuilding());
    });
    if (isHolding && isBuilding()) context.run.rewind();
  }

  function move(event: PointerEvent): void {
    const [last, [x, y]] = [pressed.get(event.pointerId), screen.pixel(event)];
    if (!last) {
      if (view.canTake(...aim(event))) element.style.cursor = "move";
      return;
    }
    hasMoved ||= Math.hypot(x - last[0], y - last[1]) > CLICK_SLACK;
    const scrolls = event.pointerType === "touch" && pressed.size === 1 && !view.isMoved();
    if (!hasMoved || (scrolls && !isHolding)) return;
    pressed.set(event.pointerId, [x, y]);
    const [, other] = [...pressed].find(([pointer]) => pointer !== event.pointerId) ?? [];
    context.attempt(() => {
      if (isHolding) return view.drag(x, y);
      view.pan((x - last[0]) / pressed.size, (y - last[1]) / pressed.size);
      if (!other) return;
      const spread = (x: number, y: number): number => Math.hypot(x - other[0], y - other[1]);
      view.zoom(spread(x, y) / Math.max(spread(...last), 1), (x + other[0]) / 2, (y + other[1]) / 2);
    });
  }

  function lift(event: PointerEvent): void {
    if (!pressed.delete(event.pointerId)) return;
    const isClickOnNothing = event.type === "pointerup" && !isHolding && !hasMoved;
    isHolding = false;
    context.change(() => (isClickOnNothing ? editor.select("") : editor.endGesture()));
  }

  /** Zooms on Ctrl+wheel, which is also how a touchpad pinch arrives. The wheel alone scrolls the page. */
  function onWheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const factor = ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / WHEEL_STEP));
    context.change(() => view.zoom(factor, ...screen.pixel(event)));
  }

  function onKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const [{ key }, arrow, factor] = [event, ARROWS.get(event.key), ZOOM_KEYS[event.key]];
    const canEdit = isBuilding() && editor.selected() !== undefined;
    if (factor) zoom(factor);
    else if (key === "0") fit();
    else if (isBuilding() && key.toLowerCase() === "n") selectNext();
    else if (canEdit && arrow) context.attempt(() => view.nudge(...arrow, event.shiftKey));
    else if (canEdit && (key === "Delete" || key === "Backspace")) remove();
    else if (canEdit && key === "Escape") context.change(() => editor.select(""));
    else if (arrow) context.change(() => view.pan(-arrow[0] * PAN_STEP, arrow[1] * PAN_STEP));
    else return;
    event.preventDefault();
  }

  function selectNext(): void {
    const parts: [id: string, name: string][] = JSON.parse(editor.parts());
    const [id = "", name = say("build.nothing")] =
      parts[parts.findIndex(([id]) => id === editor.selected()) + 1] ?? [];
    context.run.rewind();
    context.change(() => editor.select(id));
    context.announce(name);
  }

  function remove(): void {
    if (context.attempt(() => editor.remove())) context.announce(say("build.deleted"));
  }
  return { zoomButtons, isHolding: () => isHolding };
}
