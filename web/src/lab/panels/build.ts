import type { Section } from "bindings/page";
import { create, enable, setText } from "../../dom";
import type { LabContext, Panel } from "../context";
import { form } from "../form";
import { button, checkbox, hint, iconButton, joined, row, section, select, setOptions } from "../widgets";
import { type Key, say } from "../words";

/** The kinds of part that can be added. Each list is a row of buttons. */
const KINDS = [
  ["ball", "block", "fill", "burst"],
  ["rail", "peg", "ring", "arc", "attractor"],
  ["string", "rod", "spring", "pulley"],
  ["source", "sink", "gate"],
] as const;
/** The hint under the list of parts, by the kind of the selected part. */
const HINTS = new Map<string, Key>([
  ["", "build.hint"],
  ["ball", "build.hint.ball"],
  ["string", "build.hint.joint"],
  ["rod", "build.hint.joint"],
  ["spring", "build.hint.spring"],
  ["attractor", "build.hint.attractor"],
  ["rail", "build.hint.rail"],
  ["burst", "build.hint.burst"],
  ["arc", "build.hint.arc"],
  ["source", "build.hint.source"],
  ["sink", "build.hint.sink"],
  ["gate", "build.hint.gate"],
  ["ring", "build.hint.ring"],
  ["side", "build.hint.side"],
]);

/** Creates the Build panel: buttons that add parts, and forms for the selected part and the world. */
export function buildPanel(context: LabContext, openLesson: () => void): Panel {
  const { editor } = context.lab;
  const adders = KINDS.map((kinds) => {
    const buttons = kinds.map((kind) =>
      button(`build.add.${kind}`, () => make(() => editor.add(kind)), "", kind),
    );
    return create("div", { class: "adders" }, ...buttons);
  });
  const [snap, snapBox] = checkbox(say("build.snap"), (snaps) => context.change(() => editor.snap(snaps)));
  const [line, lineBox] = checkbox(say("build.line"), (isOn) =>
    context.attempt(() => editor.keepOnLine(isOn)),
  );
  const parts = select([], (id) => context.change(() => editor.select(id)));
  parts.ariaLabel = say("build.selected");
  const remove = iconButton("delete", "build.delete", () => {
    if (context.attempt(() => editor.remove())) context.announce(say("build.deleted"));
  });
  const partHint = hint("build.hint");
  const railTools = row(
    button("build.longer", () => context.attempt(() => editor.resizeRail(true))),
    button("build.shorter", () => context.attempt(() => editor.resizeRail(false))),
  );
  const exchange = button(undefined, () => make(() => editor.exchangeJoint()));
  const jointTools = row(exchange);
  const [partForm, worldForm] = [form(context), form(context)];
  const lessonTools = row(button("build.lesson", makeLesson, "", "lesson"));
  const element = create(
    "div",
    {},
    section("build.add", ...adders, create("div", { class: "ticks" }, snap, line)),
    section("build.selected", joined(parts, remove), partHint, railTools, partForm.element, jointTools),
    section("build.world", worldForm.element, lessonTools),
  );

  /** Runs an edit that makes a part, and tells a screen reader that part's name. */
  function make(action: () => void): void {
    if (context.attempt(action)) context.announce(parts.selectedOptions[0]?.text ?? "");
  }

  function makeLesson(): void {
    if (!context.attempt(() => editor.set("/lesson/+", ""))) return;
    editor.endGesture();
    openLesson();
  }

  function show(): void {
    const selected = editor.selected() ?? "";
    setOptions(parts, [["", say("build.nothing")], ...JSON.parse(editor.parts())], selected);
    enable(remove, selected !== "");
    const [kind = ""] = selected.split("/");
    partHint.hidden = !HINTS.has(kind);
    setText(partHint, say(HINTS.get(kind) ?? "build.hint"));
    railTools.hidden = kind !== "rail" && kind !== "gate";
    jointTools.hidden = kind !== "string" && kind !== "rod";
    setText(exchange, say(kind === "rod" ? "build.to_string" : "build.to_rod"));
    snapBox.checked = context.status.snaps;
    lineBox.checked = context.status.isOnLine;
    lessonTools.hidden = context.status.hasLesson;
    const [part, world]: [Section[], Section[]] = JSON.parse(editor.forms());
    partForm.show(part);
    worldForm.show(world);
  }
  return { element, show };
}
