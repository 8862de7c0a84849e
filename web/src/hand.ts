import type { Player } from "./engine";
import { type ControlOwner, freeSide, listControls } from "./live-controls";
import type { Screen } from "./screen";
import { say } from "./words";

/** The least radius, in pixels, that a ball has for a finger and for a mouse. */
export const FINGER_REACH = 22;
const MOUSE_REACH = 8;
/** An arrow key's step, and with Shift, as shares of the distance between two metre marks. */
const STEP = 0.05;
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

export interface HandOwner extends ControlOwner {
  /** Whether the screen shows the world, and not an explanation. */
  showsWorld(): boolean;
  release(): void;
  announce(message: string): void;
}

/** Grabs, moves and releases balls by mouse, touch and keyboard. A pointer also drags sides and opens doors. */
export class Hand {
  readonly #player: Player;
  readonly #screen: Screen;
  readonly #owner: HandOwner;
  /** The pointer that drags, its ball, and the way from the pointer to the ball's centre. */
  #drag: { pointer: number; ball: number; offset: [number, number] } | undefined;
  /** The pointer that drags a side, the side's control, its axis, and its distance from the pointer. */
  #sideDrag: { pointer: number; control: number; axis: number; offset: number } | undefined;
  /** The control of the door that was last pressed, and where. A door opens on a click, not when the page scrolls. */
  #door: { control: number; x: number; y: number } | undefined;
  #lastBall = 0;

  constructor(player: Player, screen: Screen, owner: HandOwner, signal: AbortSignal) {
    [this.#player, this.#screen, this.#owner] = [player, screen, owner];
    const { element } = screen;
    element.addEventListener("pointerdown", (event) => this.#press(event), { signal });
    element.addEventListener("pointermove", (event) => this.#move(event), { signal });
    for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
      element.addEventListener(type, (event) => this.#lift(event), { signal });
    }
    // `touchstart` comes after `pointerdown`. A touch that took a ball or a side must not scroll the page.
    element.addEventListener("touchstart", (event) => this.isDragging && event.preventDefault(), {
      passive: false,
      signal,
    });
    element.addEventListener("click", (event) => this.#click(event), { signal });
    element.addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  get isDragging(): boolean {
    return (this.#drag ?? this.#sideDrag) !== undefined;
  }

  /** Ends a drag whose ball has left the hand by other means. */
  forget(): void {
    this.#drag = undefined;
  }

  #ballUnder(event: PointerEvent): number | undefined {
    return this.#owner.showsWorld()
      ? this.#player.ballAt(...this.#screen.pixel(event), reach(event))
      : undefined;
  }

  #controlUnder(event: PointerEvent): [control?: number, axis?: number] {
    const [control, axis] = this.#player.controlAt(...this.#screen.pixel(event), reach(event));
    return this.#owner.showsWorld() ? [control, axis] : [];
  }

  #along(axis: number, event: PointerEvent): number {
    return this.#player.point(...this.#screen.pixel(event))[axis] ?? 0;
  }

  #press(event: PointerEvent): void {
    this.#door = undefined;
    if (event.button !== 0 || this.isDragging) return;
    const ball = this.#ballUnder(event);
    if (ball === undefined) this.#pressControl(event);
    else this.#pressBall(event, ball);
  }

  #pressControl(event: PointerEvent): void {
    const [control, axis] = this.#controlUnder(event);
    if (control === undefined) return;
    if (axis === undefined) {
      this.#door = { control, x: event.clientX, y: event.clientY };
      return;
    }
    const position = listControls(this.#player)[control]?.value ?? 0;
    this.#sideDrag = { pointer: event.pointerId, control, axis, offset: position - this.#along(axis, event) };
    this.#screen.element.setPointerCapture(event.pointerId);
    this.#owner.drive(() => this.#player.turn(control, position));
  }

  #click({ clientX, clientY }: MouseEvent): void {
    if (!this.#door || Math.hypot(clientX - this.#door.x, clientY - this.#door.y) > CLICK_SLACK) return;
    const { control } = this.#door;
    this.#owner.change(() =>
      this.#player.turn(control, 1 - (listControls(this.#player)[control]?.value ?? 0)),
    );
  }

  #pressBall(event: PointerEvent, ball: number): void {
    const [x, y] = pair(this.#player.position(ball));
    const [pointerX, pointerY] = pair(this.#player.point(...this.#screen.pixel(event)));
    this.#drag = { pointer: event.pointerId, ball, offset: [x - pointerX, y - pointerY] };
    this.#screen.element.setPointerCapture(event.pointerId);
    this.#screen.element.style.cursor = "grabbing";
    this.#grab(ball);
  }

  #move(event: PointerEvent): void {
    if (this.#drag?.pointer === event.pointerId) {
      const { ball, offset } = this.#drag;
      const [x, y] = pair(this.#player.point(...this.#screen.pixel(event)));
      this.#owner.change(() => {
        // A side that moves may have knocked the ball out of the hand.
        if (this.#player.heldBall() === undefined) this.#player.grab(ball);
        this.#player.dragHeld(ball, x + offset[0], y + offset[1]);
      });
    } else if (this.#sideDrag?.pointer === event.pointerId) {
      const { control, axis, offset } = this.#sideDrag;
      this.#owner.drive(() => this.#player.turn(control, this.#along(axis, event) + offset));
    } else if (!this.isDragging) {
      const [control, axis] = this.#controlUnder(event);
      const ofControl = control === undefined ? "" : (["ew-resize", "ns-resize"][axis ?? 2] ?? "pointer");
      this.#screen.element.style.cursor = this.#ballUnder(event) === undefined ? ofControl : "grab";
    }
  }

  #lift(event: PointerEvent): void {
    if (this.#sideDrag?.pointer === event.pointerId) {
      this.#sideDrag = undefined;
      freeSide(this.#player, this.#owner);
    }
    if (this.#drag?.pointer !== event.pointerId) return;
    this.#screen.element.style.cursor = "";
    this.#owner.release();
  }

  #key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || !this.#owner.showsWorld()) return;
    const [held, arrow] = [this.#player.heldBall(), ARROWS.get(event.key)];
    if (event.key === " " || (event.key === "Escape" && held !== undefined)) {
      if (!event.repeat) this.#toggleGrab();
    } else if (event.key.toLowerCase() === "n") {
      if (held !== undefined) this.#owner.release();
      this.#grabFrom((held ?? this.#lastBall) + 1);
    } else if (arrow && held !== undefined) {
      this.#nudge(held, arrow, this.#player.markSpacing() * (event.shiftKey ? FINE_STEP : STEP));
    } else {
      return;
    }
    event.preventDefault();
  }

  #toggleGrab(): void {
    if (this.#player.heldBall() === undefined) this.#grabFrom(this.#lastBall);
    else this.#owner.release();
  }

  #grabFrom(first: number): void {
    const ball = this.#player.grabbableFrom(first);
    if (ball !== undefined) this.#grab(ball);
  }

  #grab(ball: number): void {
    this.#lastBall = ball;
    this.#owner.change(() => this.#player.grab(ball));
    this.#tellWhere(ball);
  }

  #nudge(ball: number, [right, up]: [number, number], step: number): void {
    const [x, y] = pair(this.#player.position(ball));
    this.#owner.change(() => {
      this.#player.dragHeld(ball, x + right * step, y + up * step);
      if (this.#player.position(ball).join() === [x, y].join()) this.#owner.announce(say("page.blocked"));
      else this.#tellWhere(ball);
    });
  }

  #tellWhere(ball: number): void {
    const [x, y] = pair(this.#player.position(ball).map((length) => Number(length.toPrecision(4))));
    this.#owner.announce(say("page.grabbed", { name: this.#player.name(ball), x, y }));
  }
}

function reach(event: PointerEvent): number {
  return event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
}

function pair([x = 0, y = 0]: Float64Array): [number, number] {
  return [x, y];
}
