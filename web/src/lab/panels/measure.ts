import { create, setText } from "../../dom";
import type { LabContext, Panel } from "../context";
import { download } from "../files";
import { PictureCanvas } from "../picture-canvas";
import { button, Entry, labelled, row, select } from "../widgets";
import { decimal, say } from "../words";
import { ImpactTable } from "./table";

const VIEWS = ["graph", "momenta", "speeds", "impacts"] as const;
const TOTALS = ["energy", "work", "temperature", "momentum", "angular_momentum"] as const;
const OF_BALLS = ["x", "y", "vx", "vy", "speed", "tension"] as const;
/** The spans of time that a graph can keep to, in seconds. */
const WINDOWS = [1, 5, 20];

/** Graphs, the momentum diagram, the histogram of speeds and the table of impacts. */
export class MeasurePanel implements Panel {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #choosers: HTMLButtonElement[];
  readonly #canvas: PictureCanvas;
  readonly #table: ImpactTable;
  readonly #quantity: HTMLSelectElement;
  readonly #window: HTMLSelectElement;
  readonly #ball: Entry;
  readonly #settings: HTMLElement;
  readonly #csv: HTMLElement;
  readonly #wholeCsv: HTMLElement;
  readonly #svg: HTMLElement;
  /** A name that no ball of that scene has. */
  #refused: { typed: string; cause: string; scene: string } | undefined;
  #view: (typeof VIEWS)[number] = "graph";

  constructor(context: LabContext) {
    this.#context = context;
    const { lab, player } = context;
    const choose = (view = this.#view): void => void context.change(() => (this.#view = view));
    this.#choosers = VIEWS.map((view) => button(`measure.${view}`, () => choose(view)));
    this.#canvas = new PictureCanvas(context, "chart");
    this.#canvas.element.role = "img";
    this.#table = new ImpactTable(context);
    this.#quantity = select(
      [...TOTALS, ...OF_BALLS].map((name) => [name, say(`graph.${name}`)]),
      () => choose(),
    );
    const windows = WINDOWS.map((time): [string, string] => [String(time), say("timeline.mark", { time })]);
    this.#window = select([["", say("measure.whole")], ...windows], () => choose());
    const follow = (typed: string): void => {
      if (typed === context.status.followed && !this.#refused) return;
      const cause = context.change(() => lab.follow(player, typed));
      this.#refused = cause === undefined ? undefined : { typed, cause, scene: lab.text() };
      cause === undefined ? context.jump(() => {}) : this.show();
    };
    this.#ball = new Entry(say("measure.ball"), { submit: follow });
    this.#ball.input.placeholder = say("measure.first_balls");
    this.#settings = create(
      "div",
      { class: "fields" },
      labelled(say("measure.quantity"), this.#quantity, "wide"),
      labelled(say("measure.window"), this.#window),
      this.#ball.element,
    );
    const name = (): string => `${context.status.card.title} ${this.#subject}`;
    const saveCsv = (isWhole: boolean): void =>
      download(name(), "csv", lab.csv(player, this.#subject, isWhole));
    this.#csv = button("measure.csv", () => saveCsv(false));
    this.#wholeCsv = button(undefined, () => saveCsv(true));
    this.#svg = button("measure.svg", () =>
      download(name(), "svg", lab.chartSvg(player, this.#subject, this.#span)),
    );
    const choosers = create(
      "div",
      { class: "segments", role: "group", "aria-label": say("measure.what") },
      ...this.#choosers,
    );
    const parts = [
      choosers,
      this.#canvas.element,
      this.#table.element,
      this.#settings,
      row(this.#csv, this.#svg, this.#wholeCsv),
    ];
    this.element = create("div", { class: "stack" }, ...parts);
  }

  get choices(): string[] {
    return [this.#view, this.#quantity.value, this.#window.value];
  }

  set choices([view, quantity = "", span = ""]: string[]) {
    this.#view = VIEWS.find((each) => each === view) ?? "graph";
    [this.#quantity.value, this.#window.value] = [quantity, span];
    for (const list of [this.#quantity, this.#window]) list.selectedIndex = Math.max(list.selectedIndex, 0);
  }

  show(): void {
    const [view, { lab, player, status }] = [this.#view, this.#context];
    if (this.#refused && this.#refused.scene !== lab.text()) this.#refused = undefined;
    this.#ball.show(this.#refused?.typed ?? status.followed, this.#refused?.cause);
    for (const [index, chooser] of this.#choosers.entries())
      chooser.ariaPressed = String(VIEWS[index] === view);
    this.#canvas.element.hidden = this.#svg.hidden = view === "impacts";
    this.#table.element.hidden = view !== "impacts";
    this.#settings.hidden = view !== "graph";
    this.#csv.hidden = view !== "graph" && view !== "impacts";
    // After going back, the export ends at the present, and this one has the rest too.
    this.#wholeCsv.hidden = this.#csv.hidden || lab.end() <= player.time();
    setText(this.#wholeCsv, say("measure.whole_csv", { time: decimal(Number(lab.end().toPrecision(4))) }));
    this.#ball.element.hidden = !OF_BALLS.some((name) => name === this.#quantity.value);
    if (view === "impacts") this.#table.show();
  }

  paint(): void {
    const { lab, player } = this.#context;
    this.#canvas.paint((width, height) => lab.drawChart(player, this.#subject, this.#span, width, height));
    this.#canvas.element.ariaLabel = lab.description();
  }

  get #subject(): string {
    return this.#view === "graph" ? this.#quantity.value : this.#view;
  }

  get #span(): number | undefined {
    return Number(this.#window.value) || undefined;
  }
}
