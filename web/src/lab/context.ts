import type { Progress } from "../engine";
import type { Colors } from "../paint/picture";
import type { Offer } from "./notice";
import type { Lab, LabPlayer } from "./player";
import type { View } from "./storage/store";

/** A scene's heading. It has a name if it comes from the gallery. */
export interface Card {
  name: string | null;
  title: string;
  question: string;
  /** The heading that it stands under in the gallery. */
  topic: string | null;
}

export interface Status {
  card: Card;
  /** Why the text as typed is not a valid scene. */
  mistake: { message: string; line: number | null } | null;
  hasOverlap: boolean;
  canUndo: boolean;
  canRedo: boolean;
  isOnLine: boolean;
  snaps: boolean;
  /** The name of the ball that graphs follow, if one is chosen. */
  followed: string;
  hasLesson: boolean;
  /** Whether the lesson is shown as a student has it. */
  isStudent: boolean;
  /** Whether it is the students' copy, and whether the lab then offers nothing else. */
  isHandout: boolean;
  isConfined: boolean;
  hidesValues: boolean;
  /** Whether the run must stay at its start, until the student has begun or has answered. */
  isWaiting: boolean;
  /** While a lesson hides a value or waits for an answer, energies, momenta and forces are not shown, and perhaps no velocities. */
  showsDynamics: boolean;
  showsVelocities: boolean;
}

/** What the workbench offers its parts. */
export interface LabContext {
  readonly lab: Lab;
  readonly player: LabPlayer;
  readonly colors: Colors;
  readonly signal: AbortSignal;
  readonly status: Status;
  readonly isRunning: boolean;
  /** The controls as a link is to show them. */
  readonly sharedView: View;
  /** Runs a change to the scene or the view, and shows the result. Returns why it was refused, if it was. */
  change(action: () => void): string | undefined;
  /** Like `change`, with any refusal shown as a notice. Returns whether it was done. */
  attempt(action: () => void): boolean;
  /** Like `attempt`, for a change to the notebook or a student's answers. It is stored at once, on top of other tabs'. */
  log(action: () => void): boolean;
  notify(message: string, offers?: Offer[]): void;
  announce(message: string): void;
  pause(): void;
  jump(aim: () => void): Promise<Progress>;
  /** Goes to the next impact, and calls `then` if it gets there. */
  nextImpact(then: () => void): void;
  /** Opens the explanation of the impact that the run stands on, or else of the one before. */
  explain(): void;
}

/** A tool beside the view. */
export interface Panel {
  readonly element: HTMLElement;
  /** Brings it up to date. It is called only while it is open, at most ten times a second in a run. */
  show(): void;
  /** Called when its tab is chosen. */
  enter?(): void;
  /** Called for every frame of a run. */
  paint?(): void;
}
