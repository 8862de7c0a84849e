import { Lab, Player, type Progress } from "bindings/carom-lab";
import { catalogue } from "../words";

export { Lab };

/** A player whose run is recorded and whose view is the lab's, so that a figure's parts can drive it. */
export class LabPlayer extends Player {
  readonly lab: Lab;
  /** The element whose size the view has. */
  view: Element | undefined;

  constructor(scene: string) {
    // The lab checks a scene against its limits before any ball is placed.
    super("format = 1", ...catalogue);
    this.lab = new Lab(this, scene);
    this.lab.sync(this);
  }

  override step(): Progress {
    return this.lab.step(this);
  }

  override draw(step?: number | null): string {
    this.lab.frame(this, this.view?.clientWidth ?? 0, this.view?.clientHeight ?? 0);
    return step === undefined ? this.lab.drawView(this) : super.draw(step);
  }

  override slide(slider: number, value: number): void {
    this.lab.slide(slider, value);
  }

  override reset(): void {
    super.reset();
    this.lab.cut(this);
  }

  override grab(ball: number): void {
    this.#act(() => super.grab(ball));
  }

  override dragHeld(ball: number, x: number, y: number): boolean {
    return this.#act(() => super.dragHeld(ball, x, y));
  }

  override release(): void {
    this.#act(() => super.release());
  }

  override turn(control: number, value: number): void {
    this.#act(() => super.turn(control, value));
  }

  override freeSide(): void {
    this.#act(() => super.freeSide());
  }

  /** An action of the hand replaces what came after it in the record. */
  #act<Result>(action: () => Result): Result {
    try {
      this.lab.getReadyToAct(this);
      return action();
    } finally {
      this.lab.cut(this);
    }
  }

  override free(): void {
    this.lab.free();
    super.free();
  }
}
