import { create, setText } from "../../dom";
import type { LabContext } from "../context";
import { say } from "../words";
import type { View } from "./entry";
import { isInForeignFrame } from "./items";

/** Work is stored this many milliseconds after the last change, and when the page is hidden or left. */
const SAVE_DELAY = 400;

/** Stores the work as it changes. Its `warning` and `advice` say when the browser will not keep it, or may lose it. */
export function autosave(context: LabContext, view: () => View) {
  const [warning, advice] = [
    create("p", { class: "problem", role: "status" }),
    create("p", { class: "muted" }),
  ];
  const { signal } = context;
  let timer: number | undefined;
  addEventListener("pagehide", saveNow, { signal });
  document.addEventListener("visibilitychange", () => document.hidden && saveNow(), { signal });

  function saveSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || saveNow(), SAVE_DELAY);
  }

  /** Returns whether the browser has kept the work. */
  function saveNow(): boolean {
    clearTimeout(timer);
    const [isStored, hasWork] = [
      context.store.save(view()),
      context.status.canUndo && !context.status.isStudent,
    ];
    setText(warning, hasWork && !isStored ? say("work.not_stored") : "");
    setText(advice, hasWork && isStored && isInForeignFrame() ? say("work.in_frame") : "");
    return isStored;
  }
  return { warning, advice, saveSoon, saveNow };
}
