// A picture is a list of shapes and labels, which the crate carom-draw makes.

import type * as Drawn from "bindings/page";

export interface Shape extends Drawn.Shape {
  numbers: Float32Array;
}

export interface Picture extends Drawn.Picture {
  shapes: Shape[];
  /** The coordinates of all its shapes, one after another. */
  numbers: Float32Array;
  /** What a chart shows, in words. */
  description?: string;
}

/** The CSS colour of an ink. */
export type Colors = (ink: string) => string;

export interface Painter {
  readonly element: HTMLElement | SVGElement;
  /** Each pixel of the picture takes `magnification` CSS pixels. */
  paint(picture: Picture, colors: Colors, magnification: number): void;
}

/** The size of the type for which pictures are laid out, in pixels. */
const USUAL_TYPE = 15;

/** By how much a picture in `element` is enlarged, so that its words and lines grow with the type around it. */
export function magnificationIn(element: Element): number {
  return Number.parseFloat(getComputedStyle(element).fontSize) / USUAL_TYPE || 1;
}

/** Gives each shape its slice of the one array of coordinates that the engine sends with a picture. */
export function toPicture(picture: Picture): Picture {
  let start = 0;
  for (const shape of picture.shapes) {
    shape.numbers = picture.numbers.subarray(start, start + shape.count);
    start += shape.count;
  }
  return picture;
}

export function eachDisc(numbers: Float32Array, visit: (x: number, y: number, radius: number) => void): void {
  for (let at = 0; at < numbers.length; at += 3) {
    visit(numbers[at] ?? 0, numbers[at + 1] ?? 0, numbers[at + 2] ?? 0);
  }
}

/** Visits the points of any shape but discs, and tells which of them start a new outline. */
export function eachPoint(shape: Shape, visit: (x: number, y: number, isFirst: boolean) => void): void {
  const { form, numbers } = shape;
  const stride = form === "segments" ? 4 : form === "triangles" ? 6 : numbers.length;
  for (let at = 0; at < numbers.length; at += 2) {
    visit(numbers[at] ?? 0, numbers[at + 1] ?? 0, at % stride === 0);
  }
}
