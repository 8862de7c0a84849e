import { create, enable, setText } from "../../dom";
import { causeOf } from "../../words";
import type { LabContext, Panel } from "../context";
import { download, fileName, ownScript } from "../files";
import { copy } from "../link-field";
import type { Opener } from "../opener";
import {
  button,
  fields,
  fileButton,
  fold,
  hint,
  joined,
  labelled,
  localHint,
  row,
  section,
} from "../widgets";
import { decimal, say } from "../words";
import { ownWork } from "./own-work";

/** The least time between updates of the link during a run, in ms, since encoding a large scene is slow. */
const REFRESH_INTERVAL = 1000;

/** Links, files and snippets. */
export function sharePanel(context: LabContext, opener: Opener): Panel {
  const { work, editor, player, recorder } = context.lab;
  const link = create("input", { type: "text", readonly: "", "aria-label": say("share.link") });
  const copyLink = button("share.copy_link", () => refreshAndCopy(link), "primary");
  const linkProblem = create("p", { class: "problem" });
  const [digestTime, digest] = [create("span"), create("code")];
  const notes = [hint("share.link.note"), localHint("share.link.local")];
  notes.push(create("p", { class: "muted" }, digestTime, " ", digest));
  const save = (extension: "toml" | "svg" | "html", text: string, suffix = ""): void =>
    download(`${context.status.card.title} ${suffix}`, extension, text);
  const saveFigure = (): void => save("html", work.figurePage(ownScript()));
  const files = fields(
    button("share.scene", () => save("toml", editor.text())),
    button("share.picture", () => save("svg", work.svg())),
    button("share.figure", saveFigure),
    button("share.lab", () => save("html", work.labPage(ownScript()), "lab")),
  );
  const snippet = create("textarea", { rows: "6", readonly: "", wrap: "off", class: "code" });
  const embedButtons = row(
    button("share.copy_snippet", () => refreshAndCopy(snippet)),
    button("share.script", () => download("carom", "js", ownScript())),
    button("share.alone", saveFigure),
  );
  const embed = fold("share.embed", labelled(say("share.snippet"), snippet), embedButtons);
  embed.addEventListener("toggle", () => refresh());
  const own = ownWork(context);
  const openFile = row(...fileButton("share.open_file", (file) => opener.openFile(file)));
  const element = create(
    "div",
    {},
    section("share.link", joined(link, copyLink), linkProblem, ...notes),
    section("share.save", files, hint("share.save.note"), embed),
    section("work.own", own.element),
    section("share.open", linkOpener(opener), openFile),
  );
  let nextRefresh = 0;

  function refresh(): void {
    nextRefresh = performance.now() + REFRESH_INTERVAL;
    setText(digestTime, say("share.digest", { time: decimal(player.time()) }));
    setText(digest, recorder.digest());
    // A snippet holds a picture of the scene, which takes a while to draw for many balls.
    if (embed.open) setText(snippet, work.snippet(fileName(context.status.card.title, "html")));
    try {
      const address = new URL(work.link(JSON.stringify(context.sharedView), false), location.href).href;
      if (link.value !== address) link.value = address;
      linkProblem.replaceChildren();
    } catch (error) {
      link.value = "";
      linkProblem.replaceChildren(causeOf(error));
    }
    enable(copyLink, link.value !== "");
  }

  function refreshAndCopy(source: HTMLInputElement | HTMLTextAreaElement): void {
    refresh();
    copy(context, source);
  }

  function enter(): void {
    own.forgetLink();
    refresh();
  }

  function show(): void {
    if (!context.run.isRunning || performance.now() >= nextRefresh) refresh();
  }
  return { element, enter, show };
}

function linkOpener(opener: Opener): HTMLElement {
  const pasted = create("input", { type: "text", autocomplete: "off" });
  pasted.placeholder = pasted.ariaLabel = say("share.paste");
  const open = (): void => {
    if (opener.openLink(pasted.value)) pasted.value = "";
  };
  pasted.addEventListener("keydown", (event) => event.key === "Enter" && open());
  return joined(pasted, button("share.open_link", open));
}
