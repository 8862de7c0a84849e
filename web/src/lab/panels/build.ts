import type { Section } from "bindings/page";
import { create, enable, setText } from "../../dom";
import type { LabContext, Panel } from "../context";
import { Form } from "../form";
import { button, checkbox, hint, iconButton, row, section, select, setOptions } from "../widgets";
import { type Key, say } from "../words";

/** The kinds of part that can be added. Each list is a row of buttons. */
const KINDS = [
  ["ball", "fill", "rail", "peg", "ring"],
  ["arc", "string", "rod", "burst"],
] as const;
/** What is said under the list, by the kind of the selected part. */
const HINTS = new Map<string, Key>([
  ["", "build.hint"],
  ["ball", "build.hint.ball"],
  ["string", "build.hint.joint"],
  ["rod", "build.hint.joint"],
  ["burst", "build.hint.burst"],
  ["arc", "build.hint.arc"],
  ["side", "build.hint.side"],
]);

/** Adds parts, and holds the fields of the selected one and of the world. */
export class BuildPanel implements Panel {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #parts: HTMLSelectElement;
  readonly #delete: HTMLButtonElement;
  readonly #hint = hint("build.hint");
  readonly #railTools: HTMLElement;
  readonly #exchange: HTMLButtonElement;
  readonly #jointTools: HTMLElement;
  readonly #partForm: Form;
  readonly #worldForm: Form;
  readonly #makeLesson: HTMLElement;
  readonly #snaps: HTMLInputElement;
  readonly #onLine: HTMLInputElement;

  constructor(context: LabContext, openLesson: () => void) {
    this.#context = context;
    const { lab } = context;
    const make = (action: () => void): void => {
      if (context.attempt(action)) context.announce(this.#parts.selectedOptions[0]?.text ?? "");
    };
    const add = (kind: string): void => make(() => lab.editor.add(kind));
    this.#exchange = button(undefined, () => make(() => lab.editor.exchangeJoint()));
    const adders = KINDS.map((kinds) => {
      const buttons = kinds.map((kind) => button(`build.add.${kind}`, () => add(kind), "", kind));
      return create("div", { class: "adders" }, ...buttons);
    });
    this.#parts = select([], (id) => context.change(() => lab.editor.select(id)));
    this.#parts.ariaLabel = say("build.selected");
    this.#delete = iconButton("delete", "build.delete", () => {
      if (context.attempt(() => lab.editor.remove())) context.announce(say("build.deleted"));
    });
    this.#railTools = row(
      button("build.longer", () => context.attempt(() => lab.editor.resizeRail(true))),
      button("build.shorter", () => context.attempt(() => lab.editor.resizeRail(false))),
    );
    this.#jointTools = row(this.#exchange);
    [this.#partForm, this.#worldForm] = [new Form(context), new Form(context)];
    const [snap, snapBox] = checkbox(say("build.snap"), (snaps) =>
      context.change(() => lab.editor.snap(snaps)),
    );
    const [line, lineBox] = checkbox(say("build.line"), (isOn) =>
      context.attempt(() => lab.editor.keepOnLine(isOn)),
    );
    [this.#snaps, this.#onLine] = [snapBox, lineBox];
    const makeLesson = (): void => {
      if (!context.attempt(() => lab.editor.set("/lesson/+", ""))) return;
      lab.editor.endGesture();
      openLesson();
    };
    this.#makeLesson = row(button("build.lesson", makeLesson, "", "lesson"));
    const chooser = create("div", { class: "joined" }, this.#parts, this.#delete);
    this.element = create(
      "div",
      {},
      section("build.add", ...adders, create("div", { class: "ticks" }, snap, line)),
      section(
        "build.selected",
        chooser,
        this.#hint,
        this.#railTools,
        this.#partForm.element,
        this.#jointTools,
      ),
      section("build.world", this.#worldForm.element, this.#makeLesson),
    );
  }

  show(): void {
    const { editor } = this.#context.lab;
    const [part, world]: [Section[], Section[]] = JSON.parse(editor.forms());
    const selected = editor.selected() ?? "";
    setOptions(this.#parts, [["", say("build.nothing")], ...JSON.parse(editor.parts())], selected);
    enable(this.#delete, selected !== "");
    const [kind = ""] = selected.split("/");
    this.#hint.hidden = !HINTS.has(kind);
    setText(this.#hint, say(HINTS.get(kind) ?? "build.hint"));
    this.#railTools.hidden = kind !== "rail";
    this.#jointTools.hidden = kind !== "string" && kind !== "rod";
    setText(this.#exchange, say(kind === "rod" ? "build.to_string" : "build.to_rod"));
    this.#snaps.checked = this.#context.status.snaps;
    this.#onLine.checked = this.#context.status.isOnLine;
    this.#makeLesson.hidden = this.#context.status.hasLesson;
    this.#partForm.show(part);
    this.#worldForm.show(world);
  }
}
