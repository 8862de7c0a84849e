import { icon } from "./icons";
import { button } from "./widgets";
import { say } from "./words";

/** Creates the button that makes the lab fill the screen, with large type. `onChange` is called when it has switched. */
export function presentButton(
  frame: HTMLElement,
  onChange: () => void,
  signal: AbortSignal,
): HTMLButtonElement {
  const isPresenting = (): boolean => frame.classList.contains("presenting");
  const element = button(undefined, () => (isPresenting() ? leave() : enter()), "quiet present");

  function show(isOn: boolean): void {
    const label = say(isOn ? "view.stop_presenting" : "view.present");
    frame.classList.toggle("presenting", isOn);
    element.replaceChildren(icon(isOn ? "shrink" : "present"));
    element.title = element.ariaLabel = label;
  }

  function enter(): void {
    show(true);
    onChange();
    // Where the browser refuses, as an iPhone or a page's iframe may, the lab still fills the window.
    frame.requestFullscreen?.().catch(() => {});
  }

  function leave(): void {
    show(false);
    onChange();
    if (frame.matches(":fullscreen")) document.exitFullscreen();
  }

  frame.addEventListener("fullscreenchange", () => frame.matches(":fullscreen") || leave(), { signal });
  frame.addEventListener(
    "keydown",
    (event) => event.key === "Escape" && !event.defaultPrevented && isPresenting() && leave(),
    {
      signal,
    },
  );
  show(false);
  return element;
}
