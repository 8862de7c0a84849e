import { create, enable } from "../../dom";
import type { LabContext, Panel } from "../context";
import { Form, type Section } from "../form";
import { button, checkbox, hint, iconButton, options, row, section, select } from "../widgets";
import { say } from "../words";

const KINDS = ["ball", "fill", "rail", "peg", "ring"] as const;

interface Forms {
  parts: [string, string][];
  part: Section[];
  world: Section[];
}

/** Adds parts, and holds the fields of the selected one and of the world. */
export class BuildPanel implements Panel {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #parts: HTMLSelectElement;
  readonly #delete: HTMLButtonElement;
  readonly #hint = hint("build.hint");
  readonly #railTools: HTMLElement;
  readonly #partForm: Form;
  readonly #worldForm: Form;
  readonly #snaps: HTMLInputElement;
  readonly #onLine: HTMLInputElement;
  #listed: string | undefined;

  constructor(context: LabContext) {
    this.#context = context;
    const { lab } = context;
    const add = (kind: string): void => {
      if (context.attempt(() => lab.add(kind))) context.announce(this.#parts.selectedOptions[0]?.text ?? "");
    };
    const adders = KINDS.map((kind) => button(`build.add.${kind}`, () => add(kind), "", kind));
    this.#parts = select([], (id) => context.change(() => lab.select(id)));
    this.#parts.ariaLabel = say("build.selected");
    this.#delete = iconButton("delete", "build.delete", () => {
      if (context.attempt(() => lab.remove())) context.announce(say("build.deleted"));
    });
    this.#railTools = row(
      button("build.longer", () => context.attempt(() => lab.resizeRail(true))),
      button("build.shorter", () => context.attempt(() => lab.resizeRail(false))),
    );
    [this.#partForm, this.#worldForm] = [new Form(context), new Form(context)];
    const [snap, snapBox] = checkbox(say("build.snap"), (snaps) => context.change(() => lab.snap(snaps)));
    const [line, lineBox] = checkbox(say("build.line"), (isOn) =>
      context.attempt(() => lab.keepOnLine(isOn)),
    );
    [this.#snaps, this.#onLine] = [snapBox, lineBox];
    const chooser = create("div", { class: "joined" }, this.#parts, this.#delete);
    this.element = create(
      "div",
      {},
      section(
        "build.add",
        create("div", { class: "adders" }, ...adders),
        create("div", { class: "ticks" }, snap, line),
      ),
      section("build.selected", chooser, this.#hint, this.#railTools, this.#partForm.element),
      section("build.world", this.#worldForm.element),
    );
  }

  show(): void {
    const { parts, part, world }: Forms = JSON.parse(this.#context.lab.forms());
    const selected = this.#context.lab.selected() ?? "";
    if (this.#listed !== parts.join())
      this.#parts.replaceChildren(...options([["", say("build.nothing")], ...parts]));
    this.#listed = parts.join();
    if (this.#parts.value !== selected) this.#parts.value = selected;
    enable(this.#delete, selected !== "");
    this.#hint.hidden = selected !== "";
    this.#railTools.hidden = !selected.startsWith("rail");
    this.#snaps.checked = this.#context.status.snaps;
    this.#onLine.checked = this.#context.status.isOnLine;
    this.#partForm.show(part);
    this.#worldForm.show(world);
  }
}
