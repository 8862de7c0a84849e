// Connects the sliders and numbers in a page's prose to the figures that they name.

import type { Figure } from "./figure";

export interface Follower {
  /** The element that it names, if that is in the page. */
  readonly target: Element | null;
  update(): void;
}

/** The followers that are in a page. */
export const followers = new Set<Follower>();
/** The running figure of each `<carom-scene>` that has one. */
export const figures = new WeakMap<Element, Figure>();

/** Brings the followers of a figure's `element` up to date. */
export function updateFollowers(element: Element): void {
  for (const follower of followers) if (follower.target === element) follower.update();
}

/** The running figure that `follower` names. */
export function figureOf({ target }: Follower): Figure | undefined {
  return target ? figures.get(target) : undefined;
}
