import { create, enable, setText } from "../dom";
import type { LabContext } from "./context";
import { isOffered, TABS, type Tab } from "./tabs";
import { button, iconButton, row, select } from "./widgets";
import { CATALOGUES, say } from "./words";

export interface Commands {
  toggle(tab: Tab): void;
  undo(isForward: boolean): void;
  chooseLanguage(code: string): void;
}

/** The bar of tools, and the scene's heading. If the lab `isPage`, it also sets the page's title and language.
 * `present` is the button that makes the lab fill the screen. */
export function header(context: LabContext, isPage: boolean, commands: Commands, present: HTMLElement) {
  const buttons = new Map(
    TABS.map((tab) => [tab, button(`tab.${tab}`, () => commands.toggle(tab), "quiet", tab)]),
  );
  const tabs = create(
    "div",
    { class: "tabs", role: "group", "aria-label": say("tab.all") },
    ...buttons.values(),
  );
  const languages = CATALOGUES.map((words): [string, string] => [
    words["language.code"],
    words["language.name"],
  ]);
  const language = select(languages, commands.chooseLanguage);
  [language.value, language.ariaLabel] = [say("language.code"), say("language.choose")];
  if (isPage) document.documentElement.lang = language.value;
  const undo = iconButton("undo", "work.undo", () => commands.undo(false), "quiet");
  const redo = iconButton("redo", "work.redo", () => commands.undo(true), "quiet");
  const history = row(undo, redo);
  const end = create("div", { class: "joined end" }, history, language, present);
  const bar = create("div", { class: "bar" }, create("strong", { class: "brand" }, "Carom"), tabs, end);
  const [title, question] = [create(isPage ? "h1" : "h2", { class: "title" }), create("p")];
  const heading = create("div", { class: "heading" }, title, question);

  function show(open: Tab | undefined): void {
    const { card, canUndo, canRedo, isStudent } = context.status;
    for (const [tab, element] of buttons) {
      element.ariaExpanded = String(tab === open);
      element.hidden = !isOffered(tab, context.status);
    }
    setText(title, card.title);
    setText(question, card.question);
    enable(undo, canUndo);
    enable(redo, canRedo);
    history.hidden = isStudent || !(canUndo || canRedo);
    const pageTitle = `${card.title} · Carom`;
    if (isPage && document.title !== pageTitle) document.title = pageTitle;
  }
  return { bar, heading, language, show, focus: (tab: Tab) => buttons.get(tab)?.focus() };
}
