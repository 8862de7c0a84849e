// Delays layout changes until a click is over. Pressing a button takes the focus from a field, which may then show an
// error message and so move the button away before it is released.

let isPressed = false;
const waiting = new Map<Element, () => void>();

function release(): void {
  isPressed = false;
  // The click follows the release.
  setTimeout(() => {
    for (const update of waiting.values()) update();
    waiting.clear();
  });
}

/** Tracks mouse presses in `frame`. A list or a dialog may swallow the release, so other events end a press too. */
export function watchPresses(frame: HTMLElement, signal: AbortSignal): void {
  const options = { capture: true, signal };
  const press = (): void => {
    isPressed = true;
  };
  frame.addEventListener("mousedown", press, options);
  for (const type of ["mouseup", "keydown", "dragend", "blur"])
    addEventListener(
      type,
      (event) => isPressed && (type !== "blur" || event.target === window) && release(),
      options,
    );
  addEventListener("mousemove", (event) => isPressed && event.buttons === 0 && release(), options);
}

/** Runs `update` now, or after the press that is under way. Only the latest update of an `element` is kept. */
export function afterPress(element: Element, update: () => void): void {
  waiting.delete(element);
  if (isPressed) waiting.set(element, update);
  else update();
}
