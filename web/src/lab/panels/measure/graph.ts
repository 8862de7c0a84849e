import type { Subject } from "bindings/page";
import type { LabContext } from "../../context";
import { Entry, fields, labelled, select, setOptions } from "../../widgets";
import { say } from "../../words";
import type { Tool } from "./tool";

/** The spans of time that a graph can keep to, in seconds. */
const WINDOWS = [1, 5, 20];

/** A quantity against the time, or against another. */
export class GraphTool implements Tool {
  readonly below: HTMLElement;
  readonly #context: LabContext;
  readonly #quantity: HTMLSelectElement;
  readonly #against: HTMLSelectElement;
  readonly #window: HTMLSelectElement;
  readonly #ball: Entry;
  /** What was chosen. A scene or a lesson may not offer it. */
  #wanted = { quantity: "energy", against: "" };
  /** A name that was typed, but that no ball of that scene has. */
  #refused: { typed: string; cause: string; scene: string } | undefined;

  constructor(context: LabContext) {
    this.#context = context;
    const { lab } = context;
    this.#quantity = select([], (name) => context.change(() => (this.#wanted.quantity = name)));
    this.#against = select([], (name) => context.change(() => (this.#wanted.against = name)));
    const windows = WINDOWS.map((time): [string, string] => [String(time), say("timeline.mark", { time })]);
    this.#window = select([["", say("measure.whole")], ...windows], () => context.change());
    const follow = (typed: string): void => {
      if (typed === context.status.followed && !this.#refused) return;
      const cause = context.change(() => lab.recorder.follow(typed));
      this.#refused = cause === undefined ? undefined : { typed, cause, scene: lab.editor.text() };
      if (cause === undefined) context.run.jump();
      else this.show();
    };
    this.#ball = new Entry(say("measure.ball"), { submit: follow });
    this.#ball.input.placeholder = say("measure.first_balls");
    this.below = fields(
      labelled(say("measure.quantity"), this.#quantity, "wide"),
      labelled(say("measure.against"), this.#against, "wide"),
      labelled(say("measure.window"), this.#window),
      this.#ball.element,
    );
  }

  get subject(): Subject {
    const [quantity, against, window] = [this.#quantity.value, this.#against.value, this.#window.value];
    return { kind: "graph", quantity, against, window: Number(window) || null };
  }

  get choices(): string[] {
    return [this.#wanted.quantity, this.#window.value, this.#wanted.against];
  }

  set choices([quantity = "", span = "", against = ""]: string[]) {
    [this.#wanted, this.#window.value] = [{ quantity, against }, span];
    this.#window.selectedIndex = Math.max(this.#window.selectedIndex, 0);
  }

  show(): void {
    const { lab, status } = this.#context;
    const graphs: [name: string, title: string, followsBall: boolean][] = JSON.parse(lab.charts.graphs());
    const quantities = graphs.map(([name, title]): [string, string] => [name, title]);
    setOptions(this.#quantity, quantities, this.#wanted.quantity);
    setOptions(
      this.#against,
      [["", say("graph.time")], ...JSON.parse(lab.charts.abscissas())],
      this.#wanted.against,
    );
    if (this.#refused && this.#refused.scene !== lab.editor.text()) this.#refused = undefined;
    this.#ball.show(this.#refused?.typed ?? status.followed, this.#refused?.cause);
    const isOfBall = graphs.some(([name, , followsBall]) => followsBall && name === this.#quantity.value);
    this.#ball.element.hidden = !isOfBall && !this.#against.value;
  }
}
