import type { LabStatus } from "./context";

export const TABS = ["scenes", "build", "text", "measure", "predict", "lesson", "share"] as const;
export type Tab = (typeof TABS)[number];

/** Whether `tab` is available. A student cannot edit or share the scene, and Lesson needs a scene that has one. */
export function isOffered(tab: Tab, { hasLesson, isStudent, isConfined }: LabStatus): boolean {
  if (tab === "lesson") return hasLesson;
  return !isStudent || tab === "measure" || (tab === "scenes" && !isConfined);
}

/** Whether the tab's panel edits the scene. */
export function isForBuilding(tab: Tab | undefined): boolean {
  return tab === "build" || tab === "text";
}
