import type { Player } from "./engine";
import type { Screen } from "./screen";
import { say } from "./words";

/** The least radius, in pixels, that a ball has for a finger and for a mouse. */
const FINGER_REACH = 22;
const MOUSE_REACH = 8;
/** An arrow key's step, and with Shift, as shares of the distance between two metre marks. */
const STEP = 0.05;
const FINE_STEP = 0.005;
const ARROWS = new Map<string, [number, number]>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);

export interface HandOwner {
  /** Whether the screen shows the world, and not an explanation. */
  showsWorld(): boolean;
  /** Runs a change to the world, and shows the result or the failure. */
  change(action: () => void): void;
  release(): void;
  announce(message: string): void;
}

/** Grabs, moves and releases balls by mouse, touch and keyboard. */
export class Hand {
  readonly #player: Player;
  readonly #screen: Screen;
  readonly #owner: HandOwner;
  /** The pointer that drags, its ball, and the way from the pointer to the ball's centre. */
  #drag: { pointer: number; ball: number; offset: [number, number] } | undefined;
  #lastBall = 0;

  constructor(player: Player, screen: Screen, owner: HandOwner, signal: AbortSignal) {
    [this.#player, this.#screen, this.#owner] = [player, screen, owner];
    const { element } = screen;
    element.addEventListener("pointerdown", (event) => this.#press(event), { signal });
    element.addEventListener("pointermove", (event) => this.#move(event), { signal });
    for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
      element.addEventListener(type, (event) => this.#lift(event), { signal });
    }
    // This follows the touch's `pointerdown`. Any touch that did not take a ball scrolls the page.
    element.addEventListener("touchstart", (event) => this.#drag && event.preventDefault(), {
      passive: false,
      signal,
    });
    element.addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  get isDragging(): boolean {
    return this.#drag !== undefined;
  }

  /** Ends a drag whose ball has left the hand by other means. */
  forget(): void {
    this.#drag = undefined;
  }

  #ballUnder(event: PointerEvent): number | undefined {
    const reach = event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
    return this.#owner.showsWorld() ? this.#player.ballAt(...this.#screen.pixel(event), reach) : undefined;
  }

  #press(event: PointerEvent): void {
    const ball = event.button === 0 && !this.#drag ? this.#ballUnder(event) : undefined;
    if (ball === undefined) return;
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
      this.#owner.change(() => this.#player.dragHeld(ball, x + offset[0], y + offset[1]));
    } else if (!this.#drag) {
      this.#screen.element.style.cursor = this.#ballUnder(event) === undefined ? "" : "grab";
    }
  }

  #lift(event: PointerEvent): void {
    if (this.#drag?.pointer !== event.pointerId) return;
    this.#screen.element.style.cursor = "";
    this.#owner.release();
  }

  #key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || !this.#owner.showsWorld()) return;
    const [held, arrow] = [this.#player.heldBall(), ARROWS.get(event.key)];
    if (event.key === " " || (event.key === "Escape" && held !== undefined)) {
      if (!event.repeat) held === undefined ? this.#grabFrom(this.#lastBall) : this.#owner.release();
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
      const isMoved = this.#player.dragHeld(ball, x + right * step, y + up * step);
      isMoved ? this.#tellWhere(ball) : this.#owner.announce(say("page.blocked"));
    });
  }

  #tellWhere(ball: number): void {
    const [x, y] = pair(this.#player.position(ball).map((length) => Number(length.toPrecision(4))));
    this.#owner.announce(say("page.grabbed", { name: this.#player.name(ball), x, y }));
  }
}

function pair([x = 0, y = 0]: Float64Array): [number, number] {
  return [x, y];
}
