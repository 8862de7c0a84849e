import { eachDisc } from "./picture";

/** Fills thousands of small discs pixel by pixel, at a cost that follows their area. */
export class DiscRaster {
  readonly #canvas = document.createElement("canvas");
  readonly #context = this.#canvas.getContext("2d") as CanvasRenderingContext2D;
  #mask = new ImageData(1, 1);

  fill(target: CanvasRenderingContext2D, discs: Float32Array, color: string): void {
    const { width, height } = target.canvas;
    const density = target.getTransform().a;
    if (this.#mask.width !== width || this.#mask.height !== height) {
      [this.#canvas.width, this.#canvas.height, this.#mask] = [width, height, new ImageData(width, height)];
    }
    this.#mask.data.fill(0);
    eachDisc(discs, (x, y, radius) => cover(this.#mask, x * density, y * density, radius * density));
    this.#context.putImageData(this.#mask, 0, 0);
    this.#context.globalCompositeOperation = "source-in";
    this.#context.fillStyle = color;
    this.#context.fillRect(0, 0, width, height);
    target.drawImage(this.#canvas, 0, 0, width / density, height / density);
  }
}

/** Adds a disc to the mask's opacity, with an edge one pixel soft. The array clamps the sums. */
function cover({ data, width, height }: ImageData, x: number, y: number, radius: number): void {
  const reach = radius + 0.5;
  const [left, right] = [Math.max(0, Math.round(x - reach)), Math.min(width, Math.round(x + reach))];
  const bottom = Math.min(height, Math.round(y + reach));
  for (let row = Math.max(0, Math.round(y - reach)); row < bottom; row++) {
    const dy = row + 0.5 - y;
    for (let column = left, at = 4 * (row * width + left) + 3; column < right; column++, at += 4) {
      const dx = column + 0.5 - x;
      data[at] = (data[at] ?? 0) + 255 * Math.max(0, reach - Math.sqrt(dx * dx + dy * dy));
    }
  }
}
