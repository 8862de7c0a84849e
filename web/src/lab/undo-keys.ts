type Field = HTMLInputElement | HTMLTextAreaElement;

const FIELDS = "textarea, input[type=text]";

/**
 * Makes Ctrl+Z and Ctrl+Y in `frame` call `undo`.
 *
 * A field keeps the browser's own undo only while all its changes were typed. Once the lab has written into it, the
 * browser would replay old typing on to the new text. The field marked `data-undo` always uses the lab's undo.
 */
export function handleUndoKeys(frame: HTMLElement, undo: (isForward: boolean) => void): void {
  /** What each field held after the last typing in it. */
  const typed = new WeakMap<Field, string>();
  const overwritten = new WeakSet<Field>();
  const hasOwnUndo = (target: EventTarget | null): boolean => {
    const field = target as Field;
    if (!field.matches(FIELDS) || field.matches("[data-undo]")) return false;
    if ((typed.get(field) ?? field.value) !== field.value) overwritten.add(field);
    return !overwritten.has(field);
  };
  frame.addEventListener("input", ({ target }) => typed.set(target as Field, (target as Field).value), {
    capture: true,
  });
  frame.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || hasOwnUndo(event.target)) return;
    event.preventDefault();
    undo(key === "y" || event.shiftKey);
  });
  // Undo and Redo from the browser's menu arrive as `beforeinput` events.
  frame.addEventListener("beforeinput", (event) => {
    if (hasOwnUndo(event.target) || !event.inputType.startsWith("history")) return;
    event.preventDefault();
    if ((event.target as Field).matches(":focus")) undo(event.inputType === "historyRedo");
  });
}
