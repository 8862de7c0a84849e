import { create, setText } from "../../../dom";
import { Readout } from "../../../readout";
import type { LabContext, Panel } from "../../context";
import { download } from "../../files";
import { PictureCanvas } from "../../picture-canvas";
import { button, row, segments, stack } from "../../widgets";
import { decimal, say } from "../../words";
import { DataTool } from "./data";
import { ForceTool } from "./force";
import { GraphTool } from "./graph";
import { ImpactTable } from "./impacts";
import { Instruments } from "./instruments";
import { NotebookTool } from "./notebook";
import type { Tool } from "./tool";

const VIEWS = ["graph", "momenta", "speeds", "impacts", "force", "gas", "notebook", "data"] as const;
type View = (typeof VIEWS)[number];

/** Charts, tables and instruments. It shows one tool at a time, with its chart and its exports. */
export class MeasurePanel implements Panel {
  readonly element: HTMLElement;
  readonly #context: LabContext;
  readonly #choosers: HTMLButtonElement[];
  readonly #canvas: PictureCanvas;
  readonly #tools: Record<View, Tool> & { graph: GraphTool };
  readonly #instruments: Instruments;
  readonly #above = create("div");
  readonly #below = create("div");
  readonly #csv: HTMLElement;
  readonly #wholeCsv: HTMLElement;
  readonly #svg: HTMLElement;
  #view: View = "graph";

  constructor(context: LabContext) {
    this.#context = context;
    const { lab } = context;
    const choose = (view: View): void => void context.change(() => (this.#view = view));
    this.#choosers = VIEWS.map((view) => button(`measure.${view}`, () => choose(view)));
    this.#canvas = new PictureCanvas(context, "chart");
    this.#canvas.element.role = "img";
    const [table, gas] = [new ImpactTable(context), new Readout("gas")];
    this.#tools = {
      graph: new GraphTool(context),
      momenta: { subject: { kind: "momenta" } },
      speeds: { subject: { kind: "speeds" } },
      impacts: { subject: { kind: "impacts" }, above: table.element, show: () => table.show() },
      force: new ForceTool(context),
      gas: {
        subject: { kind: "gas" },
        above: gas.element,
        show: () => gas.show(JSON.parse(lab.recorder.gas())),
      },
      notebook: new NotebookTool(context),
      data: new DataTool(context),
    };
    this.#instruments = new Instruments(context);
    const name = (): string => `${context.status.card.title} ${this.#topic}`;
    const saveCsv = (isWhole: boolean): void =>
      download(name(), "csv", lab.charts.csv(this.#subject, isWhole));
    this.#csv = button("measure.csv", () => saveCsv(false));
    this.#wholeCsv = button(undefined, () => saveCsv(true));
    this.#svg = button("measure.svg", () => download(name(), "svg", lab.charts.svg(this.#subject)));
    this.element = stack(
      segments("measure.what", this.#choosers),
      this.#above,
      this.#canvas.element,
      this.#below,
      row(this.#csv, this.#svg, this.#wholeCsv),
      this.#instruments.element,
    );
  }

  get choices(): string[] {
    return [this.#view, ...this.#tools.graph.choices];
  }

  set choices([view, ...ofGraph]: string[]) {
    this.#view = VIEWS.find((each) => each === view) ?? "graph";
    this.#tools.graph.choices = ofGraph;
  }

  show(): void {
    const { lab } = this.#context;
    if (!this.#offers(this.#view)) this.#view = "graph";
    const [view, tool] = [this.#view, this.#tool];
    for (const [index, chooser] of this.#choosers.entries()) {
      chooser.ariaPressed = String(VIEWS[index] === view);
      chooser.hidden = !this.#offers(VIEWS[index] as View);
    }
    place(this.#above, tool.above);
    place(this.#below, tool.below);
    tool.show?.();
    this.#instruments.show();
    this.#canvas.element.hidden = this.#svg.hidden = !tool.subject || view === "impacts";
    this.#csv.hidden = !tool.subject || ["momenta", "speeds", "data"].includes(view);
    // After going back, the export ends at the present, and this one has the rest too.
    this.#wholeCsv.hidden = !["graph", "impacts"].includes(view) || lab.recorder.end() <= lab.player.time();
    setText(
      this.#wholeCsv,
      say("measure.whole_csv", { time: decimal(Number(lab.recorder.end().toPrecision(4))) }),
    );
  }

  paint(): void {
    const { lab } = this.#context;
    this.#canvas.paint((width, height) => lab.charts.draw(this.#subject, width, height));
  }

  /** A fit would change a student's scene, and most tools could show a hidden value. */
  #offers(view: View): boolean {
    const { isStudent, showsDynamics } = this.#context.status;
    return view === "data" ? !isStudent : showsDynamics || view === "graph" || view === "notebook";
  }

  get #tool(): Tool {
    return this.#tools[this.#view];
  }

  /** What an exported file is called, after the scene's title. */
  get #topic(): string {
    const { subject } = this.#tool;
    return subject?.kind === "graph" ? subject.quantity : this.#view;
  }

  get #subject(): string {
    return JSON.stringify(this.#tool.subject);
  }
}

/** Makes `content` the only child of `slot`. If it is that already, it stays in place and keeps the focus. */
function place(slot: HTMLElement, content: HTMLElement | undefined): void {
  if (slot.firstChild !== (content ?? null)) slot.replaceChildren(...(content ? [content] : []));
  slot.hidden = !content;
}
