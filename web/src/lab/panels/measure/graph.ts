import type { Subject } from "bindings/page";
import type { LabContext } from "../../context";
import { Entry, fields, labelled, select, setOptions } from "../../widgets";
import { say } from "../../words";

/** The time windows that a graph can be limited to, in seconds. */
const SPANS = [1, 5, 20];

/** Creates the tool that plots a quantity against time, or against another quantity. */
export function graphTool(context: LabContext) {
  const { charts, recorder, editor } = context.lab;
  /** The quantities that the user chose. The present scene or lesson may not offer them. */
  let wanted = { quantity: "energy", against: "" };
  /** A name that was typed, but that no ball of that scene has. */
  let refused: { typed: string; cause: string; scene: string } | undefined;
  const quantity = select([], (name) => context.change(() => (wanted.quantity = name)));
  const against = select([], (name) => context.change(() => (wanted.against = name)));
  const spans = SPANS.map((time): [string, string] => [String(time), say("timeline.mark", { time })]);
  const span = select([["", say("measure.whole")], ...spans], () => context.change());
  const ball = new Entry(say("measure.ball"), { submit: follow });
  ball.input.placeholder = say("measure.first_balls");
  const below = fields(
    labelled(say("measure.quantity"), quantity, "wide"),
    labelled(say("measure.against"), against, "wide"),
    labelled(say("measure.window"), span),
    ball.element,
  );

  function follow(typed: string): void {
    if (typed === context.status.followed && !refused) return;
    const cause = context.change(() => recorder.follow(typed));
    refused = cause === undefined ? undefined : { typed, cause, scene: editor.text() };
    if (refused) show();
    else context.run.jump();
  }

  function subject(): Subject {
    return {
      kind: "graph",
      quantity: quantity.value,
      against: against.value,
      window: Number(span.value) || null,
    };
  }

  function choose([quantity = "", seconds = "", against = ""]: string[]): void {
    [wanted, span.value] = [{ quantity, against }, seconds];
    span.selectedIndex = Math.max(span.selectedIndex, 0);
  }

  function show(): void {
    const graphs: [name: string, title: string, followsBall: boolean][] = JSON.parse(charts.graphs());
    const quantities = graphs.map(([name, title]): [string, string] => [name, title]);
    setOptions(quantity, quantities, wanted.quantity);
    setOptions(against, [["", say("graph.time")], ...JSON.parse(charts.abscissas())], wanted.against);
    // The jump shows the lab again, so it waits until this showing is over.
    if (recorder.prepare(quantity.value, against.value)) queueMicrotask(() => context.run.jump());
    if (refused && refused.scene !== editor.text()) refused = undefined;
    ball.show(refused?.typed ?? context.status.followed, refused?.cause);
    const isOfBall = graphs.some(([name, , followsBall]) => followsBall && name === quantity.value);
    ball.element.hidden = !isOfBall && !against.value;
  }
  return { below, subject, show, choose, choices: () => [wanted.quantity, span.value, wanted.against] };
}
