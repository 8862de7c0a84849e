import { create, setChild, setText } from "../../../dom";
import { Readout } from "../../../readout";
import type { LabContext } from "../../context";
import { download } from "../../files";
import { pictureCanvas } from "../../picture-canvas";
import { button, row, segments, stack } from "../../widgets";
import { decimal, say } from "../../words";
import { dataTool } from "./data";
import { forceTool } from "./force";
import { graphTool } from "./graph";
import { impactsTool } from "./impacts";
import { instrumentList } from "./instruments";
import { notebookTool } from "./notebook";
import type { Tool } from "./tool";

const TOOLS = ["graph", "momenta", "speeds", "impacts", "force", "gas", "notebook", "data"] as const;
type ToolName = (typeof TOOLS)[number];

/** Charts, tables and instruments. It shows one tool at a time, with its chart and its exports. */
export function measurePanel(context: LabContext) {
  const { charts, recorder, player } = context.lab;
  const [graph, gas] = [graphTool(context), new Readout("gas")];
  const tools: Record<ToolName, Tool> = {
    graph,
    momenta: { subject: () => ({ kind: "momenta" }) },
    speeds: { subject: () => ({ kind: "speeds" }) },
    impacts: impactsTool(context),
    force: forceTool(context),
    gas: {
      subject: () => ({ kind: "gas" }),
      above: gas.element,
      show: () => gas.show(JSON.parse(recorder.gas())),
    },
    notebook: notebookTool(context),
    data: dataTool(context),
  };
  let chosen: ToolName = "graph";
  const subject = (): string => JSON.stringify(tools[chosen].subject());
  const labels = TOOLS.map((name) => `measure.${name}` as const);
  const choosers = segments("measure.what", labels, (index) =>
    context.change(() => (chosen = TOOLS[index] ?? chosen)),
  );
  const [above, canvas, below] = [create("div"), pictureCanvas(context, "chart"), create("div")];
  canvas.element.role = "img";
  const csv = button("measure.csv", () => save("csv", charts.csv(subject(), false)));
  const wholeCsv = button(undefined, () => save("csv", charts.csv(subject(), true)));
  const svg = button("measure.svg", () => save("svg", charts.svg(subject())));
  const instruments = instrumentList(context);

  function save(extension: "csv" | "svg", text: string): void {
    const shown = tools[chosen].subject();
    download(
      `${context.status.card.title} ${shown?.kind === "graph" ? shown.quantity : chosen}`,
      extension,
      text,
    );
  }

  /** Whether a tool is offered. Fitting data would edit a student's scene, and most tools show hidden values. */
  function isOffered(name: ToolName): boolean {
    const { isStudent, showsDynamics } = context.status;
    return name === "data" ? !isStudent : showsDynamics || name === "graph" || name === "notebook";
  }

  function show(): void {
    if (!isOffered(chosen)) chosen = "graph";
    const tool = tools[chosen];
    choosers.show(TOOLS.indexOf(chosen), TOOLS.map(isOffered));
    setChild(above, tool.above);
    setChild(below, tool.below);
    tool.show?.();
    instruments.show();
    canvas.element.hidden = svg.hidden = !tool.subject() || chosen === "impacts";
    csv.hidden = !tool.subject() || ["momenta", "speeds", "data"].includes(chosen);
    // After a rewind, the usual export ends at the present time. This export includes the rest of the recorded run.
    wholeCsv.hidden = !["graph", "impacts"].includes(chosen) || recorder.end() <= player.time();
    setText(wholeCsv, say("measure.whole_csv", { time: decimal(Number(recorder.end().toPrecision(4))) }));
  }
  return {
    element: stack(
      choosers.element,
      above,
      canvas.element,
      below,
      row(csv, svg, wholeCsv),
      instruments.element,
    ),
    show,
    paint: () => canvas.paint((width, height) => charts.draw(subject(), width, height)),
    /** The tool and the graph's settings, as links and storage hold them. */
    choices: (): string[] => [chosen, ...graph.choices()],
    choose([name, ...ofGraph]: string[]): void {
      chosen = TOOLS.find((each) => each === name) ?? "graph";
      graph.choose(ofGraph);
    },
  };
}
