import type { Status } from "bindings/page";
import type { Colors } from "../paint/picture";
import type { Notice } from "./notice";
import type { Lab } from "./parts";
import type { LabRun } from "./run";
import type { View } from "./storage/entry";
import type { Logbook } from "./storage/logbook";
import type { Store } from "./storage/store";

export interface LabStatus extends Status {
  /** Whether the scene is a students' copy, and the lab offers nothing else. */
  isConfined: boolean;
}

/** What the workbench offers its parts. */
export interface LabContext {
  readonly lab: Lab;
  readonly store: Store;
  readonly logbook: Logbook;
  readonly run: LabRun;
  readonly notice: Notice;
  readonly colors: Colors;
  readonly signal: AbortSignal;
  readonly status: LabStatus;
  /** The element that shows the world. */
  readonly screen: HTMLElement;
  /** The state of the controls, as a link is to show them. */
  readonly sharedView: View;
  /** Runs any change to the scene or the view, and shows the result. Returns why it was refused, if it was. */
  change(action?: () => void): string | undefined;
  /** Like `change`, with any refusal shown as a notice. Returns whether it was done. */
  attempt(action: () => void): boolean;
  /** Like `attempt`, for a change to the notebook or a student's answers, which is merged into storage at once. */
  log(action: () => void): boolean;
  /** Announces `message` to screen readers. */
  announce(message: string): void;
}

/** A part of the page, such as a tool beside the view. Each is made by a function whose closure holds its state. */
export interface Panel {
  readonly element: HTMLElement;
  /** Brings the panel up to date. It is called only while the panel is open, at most ten times a second in a run. */
  show(): void;
  /** Called when its tab is chosen. */
  enter?(): void;
  /** Called for every frame of a run. */
  paint?(): void;
}
