import { type AimOwner, aiming, isAiming, Swing } from "./aim";
import type { Player } from "./engine";
import { type ControlOwner, freeSide, listControls } from "./live-controls";
import type { Screen } from "./screen";
import { speaker } from "./words";

/** The least radius, in pixels, within which a finger picks a ball. */
export const FINGER_REACH = 22;
/** The least radius, in pixels, within which a mouse picks a ball. */
const MOUSE_REACH = 8;
/** How far an arrow key moves a held ball, as a fraction of the distance between two axis marks. */
const STEP = 0.05;
/** How far an arrow key moves a held ball while Shift is down, in the same unit. */
const FINE_STEP = 0.005;
/** A press that moves more than this many pixels is no click. */
const CLICK_SLACK = 8;
/** The direction of each arrow key, with y up. */
export const ARROWS = new Map<string, [number, number]>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);

export interface HandOwner extends ControlOwner, AimOwner {
  /** Whether the screen shows the world, and not an explanation. */
  showsWorld(): boolean;
  release(): void;
  /** Called when a press has given another ball the free-body diagram. */
  onChoice(): void;
  /** The simulated seconds that pass in each second on the screen. */
  rate(): number;
}

/** The drag of a ball, a cue or a side. */
interface Drag {
  pointer: number;
  isBall: boolean;
  /** Moves the thing to a point of the world. `time` is in milliseconds. */
  follow(point: Point, time: number): void;
  /** Lets go. A drag that the browser has cancelled is not `isMeant`, and throws nothing. */
  end(isMeant: boolean, time: number): void;
}

export interface Hand {
  isDragging(): boolean;
  /** Cancels the drag of a ball that has been released by other means, such as a reset. */
  forget(): void;
}

/** Grabs, moves, throws and strikes balls by mouse, touch and keyboard. A pointer also drags sides and opens doors. */
export function attachHand(player: Player, screen: Screen, owner: HandOwner, signal: AbortSignal): Hand {
  const { element } = screen;
  const [say, aim] = [speaker(player.language()), aiming(player, owner)];
  let drag: Drag | undefined;
  /** The door that was last pressed, and where. It is toggled only on a click, so that scrolling does not open it. */
  let door: { control: number; x: number; y: number } | undefined;
  let lastBall = 0;
  const pointOf = (event: PointerEvent): Point => toPoint(player.point(...screen.pixel(event)));
  const settingOf = (control: number): number => listControls(player)[control]?.value ?? 0;

  element.addEventListener("pointerdown", press, { signal });
  element.addEventListener("pointermove", move, { signal });
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const)
    element.addEventListener(type, lift, { signal });
  // `touchstart` comes after `pointerdown`. A touch that took a ball or a side must not scroll the page.
  element.addEventListener("touchstart", (event) => drag && event.preventDefault(), {
    passive: false,
    signal,
  });
  element.addEventListener("click", click, { signal });
  element.addEventListener("keydown", onKey, { signal });
  element.addEventListener("blur", () => drag || aim.cancel(), { signal });

  /** The ball under the pointer, and the control there. A side's control comes with its axis. */
  function under(event: PointerEvent): [ball?: number, control?: number, axis?: number] {
    if (!owner.showsWorld()) return [];
    const [[x, y], reach] = [screen.pixel(event), reachOf(event)];
    const [control, axis] = player.controlAt(x, y, reach);
    return [player.ballAt(x, y, reach), control, axis];
  }

  function press(event: PointerEvent): void {
    door = undefined;
    if (event.button !== 0 || drag) return;
    // The first press on a ball only chooses it, so that its forces can be seen without disturbing it.
    if (owner.showsWorld() && player.chooseBallAt(...screen.pixel(event), reachOf(event))) {
      owner.onChoice();
      return;
    }
    const [[ball, control, axis], start] = [under(event), pointOf(event)];
    if (ball !== undefined && player.hasCue(ball)) {
      const end = (isMeant: boolean): void => (isMeant ? aim.shoot() : aim.cancel());
      drag = { pointer: event.pointerId, isBall: true, follow: (point) => aim.pull(ball, point), end };
      element.setPointerCapture(event.pointerId);
      aim.pull(ball, toPoint(player.position(ball)));
    } else if (ball !== undefined) {
      drag = dragOfBall(event.pointerId, ball, start);
      element.setPointerCapture(event.pointerId);
      element.style.cursor = "grabbing";
      grab(ball);
    } else if (control !== undefined && (axis === 0 || axis === 1)) {
      const position = settingOf(control);
      const offset = position - start[axis];
      const follow = (point: Point): void => owner.drive(() => player.turn(control, point[axis] + offset));
      drag = { pointer: event.pointerId, isBall: false, follow, end: () => freeSide(player, owner) };
      element.setPointerCapture(event.pointerId);
      owner.drive(() => player.turn(control, position));
    } else if (control !== undefined) {
      door = { control, x: event.clientX, y: event.clientY };
    }
  }

  /** The drag of a ball that the pointer has taken at the point `start`. */
  function dragOfBall(pointer: number, ball: number, start: Point): Drag {
    const [x, y] = toPoint(player.position(ball));
    const [dx, dy, swing] = [x - start[0], y - start[1], new Swing()];
    const follow = (point: Point, time: number): void =>
      owner.change(() => {
        // A side that moves may have knocked the ball out of the hand.
        if (player.heldBall() === undefined) player.grab(ball);
        player.dragHeld(ball, point[0] + dx, point[1] + dy);
        swing.note(time, player.position(ball));
      });
    const end = (isMeant: boolean, time: number): void => {
      const velocity = isMeant && player.isThrowable() && player.heldBall() === ball && swing.velocity(time);
      if (velocity)
        owner.drive(() => player.throwBall(ball, velocity[0] / owner.rate(), velocity[1] / owner.rate()));
      else owner.release();
    };
    return { pointer, isBall: true, follow, end };
  }

  function click({ clientX, clientY }: MouseEvent): void {
    if (!door || Math.hypot(clientX - door.x, clientY - door.y) > CLICK_SLACK) return;
    const { control } = door;
    owner.change(() => player.turn(control, 1 - settingOf(control)));
  }

  function move(event: PointerEvent): void {
    if (drag?.pointer === event.pointerId) drag.follow(pointOf(event), event.timeStamp);
    if (drag) return;
    const [ball, control, axis] = under(event);
    const ofControl = control === undefined ? "" : (["ew-resize", "ns-resize"][axis ?? 2] ?? "pointer");
    element.style.cursor = ball === undefined ? ofControl : "grab";
  }

  function lift(event: PointerEvent): void {
    if (drag?.pointer !== event.pointerId) return;
    const { end } = drag;
    drag = undefined;
    element.style.cursor = "";
    end(event.type === "pointerup", event.timeStamp);
  }

  function onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || !owner.showsWorld()) return;
    const [held, arrow] = [player.heldBall(), ARROWS.get(event.key)];
    if (isAiming(player)) {
      if (!aim.onKey(event)) return;
    } else if (event.key.toLowerCase() === "a") {
      beginAim();
    } else if (event.key === " " && held === undefined) {
      if (!event.repeat) grab(player.grabbableFrom(lastBall));
    } else if ((event.key === " " || event.key === "Escape") && held !== undefined) {
      if (!event.repeat) owner.release();
    } else if (event.key.toLowerCase() === "n") {
      if (held !== undefined) owner.release();
      grab(player.grabbableFrom((held ?? lastBall) + 1));
    } else if (arrow && held !== undefined) {
      nudge(held, arrow, player.markSpacing() * (event.shiftKey ? FINE_STEP : STEP));
    } else {
      return;
    }
    event.preventDefault();
  }

  /** Aims the ball in the hand if it can be thrown, or else the cue ball, or else a ball that the hand can take. */
  function beginAim(): void {
    if (player.isThrowable() && player.heldBall() === undefined && player.cueBall() === undefined)
      grab(player.grabbableFrom(lastBall));
    const ball = (player.isThrowable() ? player.heldBall() : undefined) ?? player.cueBall();
    if (ball !== undefined) aim.begin(ball);
  }

  function grab(ball: number | undefined): void {
    if (ball === undefined) return;
    lastBall = ball;
    owner.change(() => player.grab(ball));
    announcePosition(ball);
  }

  function nudge(ball: number, [right, up]: Point, step: number): void {
    const [x, y] = toPoint(player.position(ball));
    owner.change(() => {
      player.dragHeld(ball, x + right * step, y + up * step);
      if (player.position(ball).join() === [x, y].join()) owner.announce(say("page.blocked"));
      else announcePosition(ball);
    });
  }

  function announcePosition(ball: number): void {
    const [x, y] = toPoint(player.position(ball).map((length) => Number(length.toPrecision(4))));
    owner.announce(say("page.grabbed", { name: player.name(ball), x, y }));
  }

  function forget(): void {
    if (drag?.isBall) drag = undefined;
  }
  return { isDragging: () => drag !== undefined, forget };
}

function reachOf(event: PointerEvent): number {
  return event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
}

type Point = [number, number];

function toPoint([x = 0, y = 0]: Float64Array): Point {
  return [x, y];
}
