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

/** The bar of tools, and the scene's heading. */
export class Header {
  readonly bar: HTMLElement;
  readonly heading: HTMLElement;
  readonly language: HTMLSelectElement;
  readonly #context: LabContext;
  readonly #isPage: boolean;
  readonly #tabs: HTMLButtonElement[];
  readonly #title: HTMLElement;
  readonly #question = create("p");
  readonly #undo: HTMLButtonElement;
  readonly #redo: HTMLButtonElement;
  readonly #history: HTMLElement;

  /** If the lab `isPage`, it also sets the page's title and language, and has its first heading. */
  constructor(context: LabContext, isPage: boolean, commands: Commands) {
    [this.#context, this.#isPage] = [context, isPage];
    this.#tabs = TABS.map((tab) => button(`tab.${tab}`, () => commands.toggle(tab), "quiet", tab));
    const languages = CATALOGUES.map((words): [string, string] => [
      words["language.code"],
      words["language.name"],
    ]);
    this.language = select(languages, commands.chooseLanguage);
    this.language.value = say("language.code");
    this.language.ariaLabel = say("language.choose");
    if (isPage) document.documentElement.lang = say("language.code");
    const tabs = create("div", { class: "tabs", role: "group", "aria-label": say("tab.all") }, ...this.#tabs);

    this.#title = create(isPage ? "h1" : "h2", { class: "title" });
    this.#undo = iconButton("undo", "work.undo", () => commands.undo(false), "quiet");
    this.#redo = iconButton("redo", "work.redo", () => commands.undo(true), "quiet");
    this.#history = row(this.#undo, this.#redo);
    const end = create("div", { class: "joined end" }, this.#history, this.language);
    this.bar = create("div", { class: "bar" }, create("strong", { class: "brand" }, "Carom"), tabs, end);
    this.heading = create("div", { class: "heading" }, this.#title, this.#question);
  }

  focus(tab: Tab): void {
    this.#tabs[TABS.indexOf(tab)]?.focus();
  }

  show(open: Tab | undefined): void {
    const { card, canUndo, canRedo, isStudent } = this.#context.status;
    for (const [index, tab] of this.#tabs.entries()) {
      tab.ariaExpanded = String(TABS[index] === open);
      tab.hidden = !isOffered(TABS[index] as Tab, this.#context.status);
    }
    setText(this.#title, card.title);
    setText(this.#question, card.question);
    enable(this.#undo, canUndo);
    enable(this.#redo, canRedo);
    this.#history.hidden = isStudent || !(canUndo || canRedo);
    const title = `${card.title} · Carom`;
    if (this.#isPage && document.title !== title) document.title = title;
  }
}
