// The list of shapes and labels that the crate carom-draw makes. Its `picture.rs` explains each field.

import type { Player } from "../engine";

export interface Pen {
  ink: string;
  width: number;
  dash: number;
  opacity: number;
}

export interface Shape {
  form: "discs" | "segments" | "triangles" | "curve";
  pen: Pen;
  count: number;
  numbers: Float32Array;
}

export interface Label {
  text: string;
  at: [number, number];
  size: number;
  ink: string;
  centred: boolean;
  bold: boolean;
  halo: number;
}

export interface Picture {
  width: number;
  height: number;
  shapes: Shape[];
  labels: Label[];
}

/** The CSS colour of an ink. */
export type Colors = (ink: string) => string;

export interface Painter {
  readonly element: HTMLElement | SVGElement;
  paint(picture: Picture, colors: Colors): void;
}

/** The world, or a step of its open explanation. */
export function drawn(player: Pick<Player, "draw" | "takeNumbers">, step: number | undefined): Picture {
  const picture: Picture = JSON.parse(player.draw(step));
  const numbers = player.takeNumbers();
  let start = 0;
  for (const shape of picture.shapes) {
    shape.numbers = numbers.subarray(start, start + shape.count);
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
