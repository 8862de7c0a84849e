import { create, enable, setText } from "../../dom";
import { causeOf } from "../../words";
import type { LabContext, Panel } from "../context";
import { download, ownScript } from "../files";
import { copy } from "../link-field";
import type { Opener } from "../opener";
import { button, fields, fileButton, fold, hint, labelled, localHint, row, section } from "../widgets";
import { decimal, say } from "../words";
import { OwnWork } from "./own-work";

/** In a run, the link follows only this often, in milliseconds, since packing a large scene is slow. */
const REFRESH_INTERVAL = 1000;

/** Links, files and snippets. */
export class SharePanel implements Panel {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #link = create("input", { type: "text", readonly: "", "aria-label": say("share.link") });
  readonly #copyLink = button("share.copy_link", () => this.#copy(this.#link), "primary");
  readonly #linkProblem = create("p", { class: "problem" });
  readonly #digestTime = create("span");
  readonly #digest = create("code");
  readonly #snippet = create("textarea", { rows: "6", readonly: "", wrap: "off", class: "code" });
  readonly #ownWork: OwnWork;
  #nextRefresh = 0;

  constructor(context: LabContext, opener: Opener) {
    this.#context = context;
    this.#ownWork = new OwnWork(context);
    const { lab } = context;
    const save = (extension: "toml" | "svg" | "html", text: string, suffix = ""): void =>
      download(`${context.status.card.title} ${suffix}`, extension, text);
    const files = fields(
      button("share.scene", () => save("toml", lab.editor.text())),
      button("share.picture", () => save("svg", lab.work.svg())),
      button("share.figure", () => save("html", lab.work.figurePage(ownScript()))),
      button("share.lab", () => save("html", lab.work.labPage(ownScript()), "lab")),
    );
    const digest = create("p", { class: "muted" }, this.#digestTime, " ", this.#digest);
    const link = create("div", { class: "joined" }, this.#link, this.#copyLink);
    const embed = fold(
      "share.embed",
      labelled(say("share.snippet"), this.#snippet),
      row(
        button("share.copy_snippet", () => this.#copy(this.#snippet)),
        button("share.script", () => download("carom", "js", ownScript())),
      ),
    );
    this.element = create(
      "div",
      {},
      section(
        "share.link",
        link,
        this.#linkProblem,
        hint("share.link.note"),
        localHint("share.link.local"),
        digest,
      ),
      section("share.save", files, hint("share.save.note"), embed),
      section("work.own", this.#ownWork.element),
      section(
        "share.open",
        this.#linkOpener(opener),
        row(...fileButton("share.open_file", (file) => opener.openFile(file))),
      ),
    );
  }

  enter(): void {
    this.#ownWork.link.clear();
    this.#refresh();
  }

  show(): void {
    if (!this.#context.run.isRunning || performance.now() >= this.#nextRefresh) this.#refresh();
  }

  #refresh(): void {
    const { lab, sharedView } = this.#context;
    this.#nextRefresh = performance.now() + REFRESH_INTERVAL;
    setText(this.#digestTime, say("share.digest", { time: decimal(lab.player.time()) }));
    setText(this.#digest, lab.recorder.digest());
    setText(this.#snippet, lab.work.snippet());
    try {
      const address = new URL(lab.work.link(JSON.stringify(sharedView), false), location.href).href;
      if (this.#link.value !== address) this.#link.value = address;
      this.#linkProblem.replaceChildren();
    } catch (error) {
      this.#link.value = "";
      this.#linkProblem.replaceChildren(causeOf(error));
    }
    enable(this.#copyLink, this.#link.value !== "");
  }

  #copy(source: HTMLInputElement | HTMLTextAreaElement): void {
    this.#refresh();
    copy(this.#context, source);
  }

  #linkOpener(opener: Opener): HTMLElement {
    const label = say("share.paste");
    const pasted = create("input", {
      type: "text",
      placeholder: label,
      "aria-label": label,
      autocomplete: "off",
    });
    const open = (): void => {
      if (opener.openLink(pasted.value)) pasted.value = "";
    };
    pasted.addEventListener("keydown", (event) => event.key === "Enter" && open());
    return create("div", { class: "joined" }, pasted, button("share.open_link", open));
  }
}
