import { create, plainButton } from "../dom";
import { iconButton, row } from "./widgets";

/** Plain information goes away after this many milliseconds. A problem or an offer stays until it is dealt with. */
const INFO_DURATION = 6000;

/** A button's label, and what it does. */
export type Offer = [label: string, action: () => void];
export type Notice = ReturnType<typeof noticeBoard>;

/** Shows one message at a time, which stays visible while the page scrolls. */
export function noticeBoard() {
  const clear = (): void => show("", "none", []);
  const [text, buttons] = [create("p", { role: "alert" }), row()];
  const close = iconButton("close", "page.close", clear, "quiet");
  const element = create(
    "div",
    { class: "notices" },
    create("div", { class: "notice" }, text, close, buttons),
  );
  let timer: number | undefined;
  clear();

  function show(message: string, kind: "none" | "info" | "problem", offers: Offer[]): void {
    clearTimeout(timer);
    if (kind === "info" && offers.length === 0) timer = setTimeout(clear, INFO_DURATION);
    [text.textContent, close.hidden, element.dataset.kind] = [message, message === "", kind];
    const accept = (action: () => void): void => {
      clear();
      action();
    };
    buttons.replaceChildren(...offers.map(([label, action]) => plainButton(() => accept(action), label)));
  }
  const inform = (message: string, offers: Offer[] = []): void => show(message, "info", offers);
  return { element, clear, inform, warn: (message: string) => show(message, "problem", []) };
}
