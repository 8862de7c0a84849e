import type { WorkSummary } from "bindings/page";
import { create } from "../../dom";
import type { LabContext } from "../context";
import { type Entry, isKept } from "../storage/entry";
import type { Store } from "../storage/store";
import { button, fold, iconButton, oncePerDoubleClick, section } from "../widgets";
import { say } from "../words";

/** How many scenes are in sight. The others are folded away. */
const SHOWN = 5;
const LONGEST_NAME = 80;

/** The scenes that someone has made or been sent, in this tab or another. */
export class RecentScenes {
  readonly #first = create("div", { class: "stack recent" });
  readonly #rest = create("div", { class: "stack recent" });
  readonly #fold = fold("work.recent.more", this.#rest);
  readonly element = section("work.recent", this.#first, this.#fold);
  readonly #context: LabContext;
  readonly #store: Store;
  readonly #onChosen: (entry: Entry) => void;
  /** The id of this tab's work when the list was made. */
  #listedFor: string | undefined;

  constructor(context: LabContext, store: Store, onChosen: (entry: Entry) => void) {
    [this.#context, this.#store, this.#onChosen] = [context, store, onChosen];
    const isWatched = (): boolean =>
      this.element.parentElement?.hidden === false && !this.element.querySelector("input");
    addEventListener("storage", () => isWatched() && this.refresh(), { signal: context.signal });
  }

  show(): void {
    if (this.#listedFor !== this.#store.presentId) this.refresh();
  }

  refresh(): void {
    const store = this.#store;
    this.#listedFor = store.presentId;
    const seen = new Set<string>();
    const entries = store.entries().filter((entry) => {
      if (entry.id !== store.presentId && store.isPresent(entry)) return false;
      const work = JSON.stringify(entry.saved.present);
      const isNew = entry.isOwn && !seen.has(work);
      seen.add(work);
      // A scene that was edited has a history of its own, even if it ends like another.
      return isNew || entry.isEdited || isKept(entry);
    });
    const rank = (entry: Entry): number => (entry.name ? 0 : isKept(entry) ? 1 : 2);
    const rows = entries.sort((a, b) => rank(a) - rank(b)).map((entry) => this.#row(entry));
    this.#first.replaceChildren(...rows.slice(0, SHOWN));
    this.#rest.replaceChildren(...rows.slice(SHOWN));
    [this.element.hidden, this.#fold.hidden] = [rows.length === 0, rows.length <= SHOWN];
  }

  #row(entry: Entry): HTMLElement {
    const summary: WorkSummary = JSON.parse(
      this.#context.lab.work.summary(JSON.stringify(entry.saved.present)),
    );
    const [title, isOpen] = [entry.name || summary.title, entry.id === this.#store.presentId];
    const time = new Date(entry.changed).toLocaleString(say("language.code"), {
      dateStyle: "short",
      timeStyle: "short",
    });
    const notes = [
      isOpen ? say("work.is_open") : entry.changed > 0 && time,
      entry.isHandedOut && say("work.handed_out"),
      entry.name && summary.title,
      summary.details,
    ];
    const open = button(undefined, () => isOpen || this.#onChosen(entry), isOpen ? "present" : "other");
    open.ariaCurrent = String(isOpen);
    open.append(
      create("span", {}, title),
      " ",
      create("span", { class: "muted" }, notes.filter(Boolean).join(" · ")),
    );
    const rename = iconButton("build", "work.rename", () => this.#rename(entry, open), "quiet");
    const remove = oncePerDoubleClick(
      iconButton("delete", "work.remove", () => this.#remove(entry), "quiet"),
    );
    rename.title = rename.ariaLabel = say("work.rename", { title });
    remove.title = remove.ariaLabel = say("work.remove", { title });
    remove.style.visibility = isOpen ? "hidden" : "";
    return create("div", { class: "joined", "data-id": entry.id }, open, rename, remove);
  }

  /** Puts a field for the name in place of `open`, until it is left. */
  #rename(entry: Entry, open: HTMLElement): void {
    const field = create("input", {
      type: "text",
      "aria-label": say("work.name"),
      maxlength: String(LONGEST_NAME),
    });
    [field.value, field.placeholder] = [entry.name ?? "", say("work.name")];
    field.addEventListener("input", () => this.#store.rename(entry, field.value.trim()));
    // The list is not made anew here, since the click that ends the naming may be on its way to a row.
    field.addEventListener("blur", () => {
      entry.name = field.value.trim();
      const renamed = this.#row(entry).firstElementChild as HTMLElement;
      open.replaceChildren(...renamed.childNodes);
      field.replaceWith(open);
    });
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      field.blur();
      open.focus();
    });
    open.replaceWith(field);
    field.focus();
  }

  #remove(entry: Entry): void {
    const undo = (): void => {
      this.#store.put(entry);
      this.refresh();
    };
    this.#store.remove(entry);
    this.refresh();
    this.element.parentElement?.querySelector<HTMLElement>("button, select")?.focus({ preventScroll: true });
    this.#context.notice.inform(say("build.deleted"), [[say("work.undo"), undo]]);
  }
}
