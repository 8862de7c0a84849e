import { create, enable } from "../../dom";
import type { Desk, Panel } from "../desk";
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
  readonly #desk: Desk;
  readonly #parts: HTMLSelectElement;
  readonly #delete: HTMLButtonElement;
  readonly #hint = hint("build.hint");
  readonly #railTools: HTMLElement;
  readonly #partForm: Form;
  readonly #worldForm: Form;
  readonly #onLine: HTMLInputElement;
  #listed: string | undefined;

  constructor(desk: Desk) {
    this.#desk = desk;
    const { lab } = desk;
    const add = (kind: string): void => {
      if (desk.attempt(() => lab.add(kind))) desk.announce(this.#parts.selectedOptions[0]?.text ?? "");
    };
    const adders = KINDS.map((kind) => button(`build.add.${kind}`, () => add(kind), "", kind));
    this.#parts = select([], (id) => desk.change(() => lab.select(id)));
    this.#parts.ariaLabel = say("build.selected");
    this.#delete = iconButton("delete", "build.delete", () => {
      if (desk.attempt(() => lab.remove())) desk.announce(say("build.deleted"));
    });
    this.#railTools = row(
      button("build.longer", () => desk.attempt(() => lab.resizeRail(true))),
      button("build.shorter", () => desk.attempt(() => lab.resizeRail(false))),
    );
    [this.#partForm, this.#worldForm] = [new Form(desk), new Form(desk)];
    const [snap, snapBox] = checkbox(say("build.snap"), (snaps) => lab.snap(snaps));
    const [line, lineBox] = checkbox(say("build.line"), (isOn) => desk.attempt(() => lab.keepOnLine(isOn)));
    snapBox.checked = true;
    this.#onLine = lineBox;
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
    const { parts, part, world }: Forms = JSON.parse(this.#desk.lab.forms());
    const selected = this.#desk.lab.selected() ?? "";
    if (this.#listed !== parts.join())
      this.#parts.replaceChildren(...options([["", say("build.nothing")], ...parts]));
    this.#listed = parts.join();
    if (this.#parts.value !== selected) this.#parts.value = selected;
    enable(this.#delete, selected !== "");
    this.#hint.hidden = selected !== "";
    this.#railTools.hidden = !selected.startsWith("rail");
    this.#onLine.checked = this.#desk.status.isOnLine;
    this.#partForm.show(part);
    this.#worldForm.show(world);
  }
}
