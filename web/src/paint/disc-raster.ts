import { channels } from "./palette";

/** From this many discs on, they are drawn at no more than `MOST_PIXELS`, however fine the screen is. */
const CROWDED = 20_000;
const MOST_PIXELS = 1_200_000;

/** Fills thousands of small discs pixel by pixel, at a cost that follows their area. */
export class DiscRaster {
  readonly #canvas = document.createElement("canvas");
  readonly #context = this.#canvas.getContext("2d") as CanvasRenderingContext2D;
  #image = new ImageData(1, 1);

  /** Draws each batch of discs in its colour. The numbers of a batch are the x, the y and the radius of each disc. */
  fill(target: CanvasRenderingContext2D, batches: [discs: Float32Array, color: string][]): void {
    const [full, ofTarget] = [target.canvas, target.getTransform().a];
    const count = batches.reduce((sum, [discs]) => sum + discs.length / 3, 0);
    const share = count < CROWDED ? 1 : Math.min(1, Math.sqrt(MOST_PIXELS / (full.width * full.height)));
    const [width, height] = [Math.ceil(full.width * share), Math.ceil(full.height * share)];
    if (this.#image.width !== width || this.#image.height !== height) {
      [this.#canvas.width, this.#canvas.height, this.#image] = [width, height, new ImageData(width, height)];
    }
    const [pixels, density] = [new Int32Array(this.#image.data.buffer).fill(0), ofTarget * share];
    for (const [discs, color] of batches) cover(pixels, width, height, discs, density, channels(color));
    this.#context.putImageData(this.#image, 0, 0);
    target.drawImage(this.#canvas, 0, 0, width / density, height / density);
  }
}

/** Adds discs to `pixels`, with edges one pixel soft. A pixel takes the colour of the disc that covers most of it. */
function cover(
  pixels: Int32Array,
  width: number,
  height: number,
  discs: Float32Array,
  density: number,
  [red, green, blue, opacity]: number[],
): void {
  // Every browser that runs WebAssembly stores the lowest byte first, so that is red and the highest is the opacity.
  const [color, strength] = [(red ?? 0) | ((green ?? 0) << 8) | ((blue ?? 0) << 16), opacity ?? 0];
  for (let disc = 0; disc < discs.length; disc += 3) {
    const x = (discs[disc] ?? 0) * density;
    const y = (discs[disc + 1] ?? 0) * density;
    const reach = (discs[disc + 2] ?? 0) * density + 0.5;
    const left = Math.max(0, (x - reach + 0.5) | 0);
    const right = Math.min(width, (x + reach + 0.5) | 0);
    const bottom = Math.min(height, (y + reach + 0.5) | 0);
    for (let row = Math.max(0, (y - reach + 0.5) | 0); row < bottom; row++) {
      const dy = row + 0.5 - y;
      for (let column = left, at = row * width + left; column < right; column++, at++) {
        const dx = column + 0.5 - x;
        const depth = reach - Math.sqrt(dx * dx + dy * dy);
        if (depth <= 0) continue;
        const before = pixels[at] ?? 0;
        const added = depth < 1 ? (depth * strength) | 0 : strength;
        const sum = (before >>> 24) + added;
        pixels[at] = (2 * added >= sum ? color : before & 0xffffff) | (Math.min(sum, 255) << 24);
      }
    }
  }
}
