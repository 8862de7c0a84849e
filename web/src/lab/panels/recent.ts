import type { WorkSummary } from "bindings/page";
import { create } from "../../dom";
import type { LabContext } from "../context";
import { type Entry, isKept } from "../storage/entry";
import { button, fold, iconButton, joined, oncePerDoubleClick, section } from "../widgets";
import { say } from "../words";

/** How many recent scenes are visible. The others are in a collapsed section. */
const SHOWN = 5;
const LONGEST_NAME = 80;
const TIME_STYLE = { dateStyle: "short", timeStyle: "short" } as const;

/** The scenes that someone has made or been sent, in this tab or another. */
export function recentScenes(context: LabContext, onChosen: (entry: Entry) => void) {
  const { store } = context;
  const [first, rest] = [create("div", { class: "stack recent" }), create("div", { class: "stack recent" })];
  const more = fold("work.recent.more", rest);
  const element = section("work.recent", first, more);
  /** The id of this tab's work when the list was made. */
  let listedFor: string | undefined;
  const isWatched = (): boolean => element.parentElement?.hidden === false && !element.querySelector("input");
  addEventListener("storage", () => isWatched() && refresh(), { signal: context.signal });

  function refresh(): void {
    listedFor = store.presentId;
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
    const rows = entries.sort((a, b) => rank(a) - rank(b)).map(createRow);
    first.replaceChildren(...rows.slice(0, SHOWN));
    rest.replaceChildren(...rows.slice(SHOWN));
    [element.hidden, more.hidden] = [rows.length === 0, rows.length <= SHOWN];
  }

  function createRow(entry: Entry): HTMLElement {
    const summary: WorkSummary = JSON.parse(context.lab.work.summary(JSON.stringify(entry.saved.present)));
    const [title, isOpen] = [entry.name || summary.title, entry.id === store.presentId];
    const time =
      entry.changed > 0 && new Date(entry.changed).toLocaleString(say("language.code"), TIME_STYLE);
    const notes = [
      isOpen ? say("work.is_open") : time,
      entry.isHandedOut && say("work.handed_out"),
      entry.name && summary.title,
      summary.details,
    ];
    const open = button(undefined, () => isOpen || onChosen(entry), isOpen ? "present" : "other");
    open.ariaCurrent = String(isOpen);
    const details = create("span", { class: "muted" }, notes.filter(Boolean).join(" · "));
    open.append(create("span", {}, title), " ", details);
    const renamer = iconButton("build", "work.rename", () => rename(entry, open), "quiet");
    const remover = oncePerDoubleClick(iconButton("delete", "work.remove", () => remove(entry), "quiet"));
    renamer.title = renamer.ariaLabel = say("work.rename", { title });
    remover.title = remover.ariaLabel = say("work.remove", { title });
    remover.style.visibility = isOpen ? "hidden" : "";
    const row = joined(open, renamer, remover);
    row.dataset.id = entry.id;
    return row;
  }

  /** Puts a field for the name in place of the button `open`, until the field is left. */
  function rename(entry: Entry, open: HTMLElement): void {
    const field = create("input", { type: "text", maxlength: String(LONGEST_NAME) });
    field.value = entry.name ?? "";
    field.placeholder = field.ariaLabel = say("work.name");
    field.addEventListener("input", () => store.rename(entry, field.value.trim()));
    // Do not rebuild the list here: the click that caused this blur may be about to land on one of its rows.
    field.addEventListener("blur", () => {
      entry.name = field.value.trim();
      open.replaceChildren(...(createRow(entry).firstElementChild as HTMLElement).childNodes);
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

  function remove(entry: Entry): void {
    const undo = (): void => {
      store.put(entry);
      refresh();
    };
    store.remove(entry);
    refresh();
    element.parentElement?.querySelector<HTMLElement>("button, select")?.focus({ preventScroll: true });
    context.notice.inform(say("build.deleted"), [[say("work.undo"), undo]]);
  }
  return { element, refresh, show: () => listedFor === store.presentId || refresh() };
}
