// A piece of work as the browser stores it.

/** The state of the controls. Links and the browser's storage hold it, so keys are only ever added. */
export interface View {
  panel?: string;
  /** The options that are ticked. */
  options?: string[];
  speed?: number;
  /** The index of the ball that has the free-body diagram, if one was chosen. */
  ball?: number;
  /** What the balls' colours show, if not what the scene says. */
  coloring?: string;
  /** The Measure panel's choices: the tool, the graph's quantity, its time window, and its x axis. */
  measure?: string[];
}

/** What `lab.work.save` gives. The crate carom-lab explains the keys, in its module `work`. */
export interface Saved {
  present: { text: string; lastValid?: string };
  earlier: unknown[];
  later: unknown[];
  entries: [string, string][];
}

/** One piece of work as it is stored. Every later version must still read it, so keys are only ever added. */
export interface Entry {
  id: string;
  /** A hash of the starting scene of the page that the work was last open on. */
  start?: number;
  /** When the work last changed, in milliseconds since 1970, or 0. */
  changed: number;
  /** Whether anyone has changed the work since it was opened. */
  isEdited: boolean;
  /** Whether the work has ever been more than a scene of the gallery with its sliders moved. */
  isOwn: boolean;
  isFromLink?: boolean;
  /** Whether the work is a lesson as handed out. That copy never changes, so answer codes can be marked with it. */
  isHandedOut?: boolean;
  /** What the person has called the work. */
  name?: string;
  saved: Saved;
  view: View;
}

/** Whether the entry stays until the person removes it. */
export function isKept({ isEdited, isOwn, isHandedOut, name }: Entry): boolean {
  return Boolean((isEdited && isOwn) || isHandedOut || name);
}

export function withoutHistory(entry: Entry): Entry {
  return { ...entry, saved: { ...entry.saved, earlier: [], later: [] } };
}

export function isEntry(item: Partial<Entry> | undefined): item is Entry {
  return typeof item?.saved?.present?.text === "string";
}
