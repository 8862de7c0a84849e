import { create } from "../../dom";
import type { LabContext } from "../context";
import type { Store, Work } from "../store";
import { button, section } from "../widgets";
import { say } from "../words";

/** The scenes that someone has made or been sent, in this tab or another. */
export class RecentScenes {
  readonly #list = create("div", { class: "stack recent" });
  readonly element = section("work.recent", this.#list);
  readonly #context: LabContext;
  readonly #store: Store;
  readonly #onChosen: (work: Work) => void;
  /** The id of this tab's work when the list was made. */
  #listedFor: string | undefined;

  constructor(context: LabContext, store: Store, onChosen: (work: Work) => void) {
    [this.#context, this.#store, this.#onChosen] = [context, store, onChosen];
    addEventListener("storage", () => this.element.clientWidth > 0 && this.refresh(), {
      signal: context.signal,
    });
  }

  show(): void {
    if (this.#listedFor !== this.#store.presentId) this.refresh();
  }

  refresh(): void {
    const { lab } = this.#context;
    this.#listedFor = this.#store.presentId;
    const seen = new Set([lab.text()]);
    const buttons = this.#store.works().flatMap((work) => {
      const { text, lastValid } = work.saved.editor.present;
      const isNew = !seen.has(text) && !lab.isFromGallery(text);
      // A scene that was edited has a history of its own, even if it ends like another.
      if (this.#store.isPresent(work) || !(isNew || (work.isEdited && work.changed > 0))) return [];
      seen.add(text);
      return [this.#button(lab.titleOf(lastValid ?? text), work)];
    });
    this.#list.replaceChildren(...buttons);
    this.element.hidden = buttons.length === 0;
  }

  #button(title: string, work: Work): HTMLElement {
    const element = button(undefined, () => this.#onChosen(work));
    const time = new Date(work.changed).toLocaleString(say("language.code"), {
      dateStyle: "short",
      timeStyle: "short",
    });
    element.append(
      create("span", {}, title),
      " ",
      create("span", { class: "muted" }, work.changed > 0 ? time : ""),
    );
    return element;
  }
}
