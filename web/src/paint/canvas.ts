import type { Label } from "bindings/page";
import { fontFamily } from "../engine";
import { DiscRaster } from "./disc-raster";
import { type Colors, eachDisc, eachPoint, type Painter, type Picture, type Shape } from "./picture";

/** The number of filled discs from which writing their pixels directly is faster than drawing paths. */
const RASTERIZED = 1000;

export class CanvasPainter implements Painter {
  readonly element = document.createElement("canvas");
  readonly #context = this.element.getContext("2d") as CanvasRenderingContext2D;
  readonly #font = fontFamily();
  #raster: DiscRaster | undefined;

  paint(picture: Picture, colors: Colors, magnification: number): void {
    const [canvas, context, density] = [this.element, this.#context, devicePixelRatio * magnification];
    const [width, height] = [Math.round(picture.width * density), Math.round(picture.height * density)];
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    canvas.style.width = `${picture.width * magnification}px`;
    canvas.style.height = `${picture.height * magnification}px`;
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.scale(density, density);
    context.lineCap = context.lineJoin = "round";
    for (const run of inRuns(picture.shapes)) this.#shapes(run, colors);
    context.globalAlpha = 1;
    context.setLineDash([]);
    for (const label of picture.labels) this.#label(label, colors);
  }

  #shapes(run: Shape[], colors: Colors): void {
    const discs = run.reduce((sum, shape) => sum + (isFilledDiscs(shape) ? shape.numbers.length / 3 : 0), 0);
    if (discs < RASTERIZED) {
      for (const shape of run) this.#shape(shape, colors(shape.pen.ink));
      return;
    }
    this.#raster ??= new DiscRaster();
    this.#context.globalAlpha = run[0]?.pen.opacity ?? 1;
    this.#raster.fill(
      this.#context,
      run.map(({ numbers, pen }) => [numbers, colors(pen.ink)]),
    );
  }

  #shape(shape: Shape, color: string): void {
    const [context, { pen, numbers }] = [this.#context, shape];
    context.globalAlpha = pen.opacity;
    context.beginPath();
    if (shape.form === "discs") {
      eachDisc(numbers, (x, y, radius) => {
        context.moveTo(x + radius, y);
        context.arc(x, y, radius, 0, 2 * Math.PI);
      });
    } else {
      eachPoint(shape, (x, y, isFirst) => (isFirst ? context.moveTo(x, y) : context.lineTo(x, y)));
    }
    context.fillStyle = context.strokeStyle = color;
    if (pen.width === 0) {
      context.fill();
    } else {
      context.lineWidth = pen.width;
      context.setLineDash(pen.dash > 0 ? [pen.dash] : []);
      context.stroke();
    }
  }

  #label(label: Label, colors: Colors): void {
    const context = this.#context;
    context.font = `${label.bold ? "bold " : ""}${label.size}px ${this.#font}`;
    context.textAlign = label.centred ? "center" : "left";
    if (label.halo > 0) {
      context.lineWidth = label.halo;
      context.strokeStyle = colors("paper");
      context.strokeText(label.text, ...label.at);
    }
    context.fillStyle = colors(label.ink);
    context.fillText(label.text, ...label.at);
  }
}

function isFilledDiscs({ form, pen }: Shape): boolean {
  return form === "discs" && pen.width === 0;
}

/** Groups the filled discs of one opacity that follow each other, such as a gas in many colours. Other shapes stay single. */
function inRuns(shapes: Shape[]): Shape[][] {
  const runs: Shape[][] = [];
  for (const shape of shapes) {
    const [run, previous] = [runs.at(-1), runs.at(-1)?.at(-1)];
    const isAlike =
      previous &&
      isFilledDiscs(previous) &&
      isFilledDiscs(shape) &&
      previous.pen.opacity === shape.pen.opacity;
    if (run && isAlike) run.push(shape);
    else runs.push([shape]);
  }
  return runs;
}
