import { createSvg, setText } from "../dom";
import { fontFamily } from "../engine";
import { type Colors, eachDisc, eachPoint, type Painter, type Picture, type Shape } from "./picture";

/** Keeps one element for each shape and label, and changes only the attributes that differ. */
export class SvgPainter implements Painter {
  readonly element = createSvg("svg");
  readonly #shapes = this.element.appendChild(createSvg("g"));
  readonly #labels = this.element.appendChild(createSvg("g"));

  constructor() {
    update(this.element, {
      "font-family": fontFamily(),
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
      "paint-order": "stroke",
    });
  }

  paint({ width, height, shapes, labels }: Picture, colors: Colors, magnification: number): void {
    update(this.element, {
      width: width * magnification,
      height: height * magnification,
      viewBox: `0 0 ${width} ${height}`,
    });
    match(this.#shapes, "path", shapes, (path, shape) => {
      const { ink, width, dash, opacity } = shape.pen;
      const [fill, stroke] = width === 0 ? [colors(ink), "none"] : ["none", colors(ink)];
      update(path, {
        d: outline(shape),
        fill,
        stroke,
        opacity,
        "stroke-width": width,
        "stroke-dasharray": dash,
      });
    });
    match(this.#labels, "text", labels, (text, label) => {
      setText(text, label.text);
      update(text, {
        x: label.at[0],
        y: label.at[1],
        fill: colors(label.ink),
        stroke: colors("paper"),
        "stroke-width": label.halo,
        "font-size": label.size,
        "font-weight": label.bold ? "bold" : "normal",
        "text-anchor": label.centred ? "middle" : "start",
      });
    });
  }
}

function update(element: Element, attributes: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/** Gives `group` one child for each item. */
function match<Item>(
  group: Element,
  tag: string,
  items: Item[],
  fill: (child: Element, item: Item) => void,
): void {
  while (group.childElementCount > items.length) group.lastElementChild?.remove();
  for (const [index, item] of items.entries()) {
    fill(group.children[index] ?? group.appendChild(createSvg(tag)), item);
  }
}

function outline(shape: Shape): string {
  const round = (length: number): number => Math.round(100 * length) / 100;
  let path = "";
  if (shape.form === "discs") {
    eachDisc(shape.numbers, (x, y, radius) => {
      const r = round(radius);
      path += `M${round(x + r)} ${round(y)}a${r} ${r} 0 0 1 ${-2 * r} 0a${r} ${r} 0 0 1 ${2 * r} 0`;
    });
  } else {
    eachPoint(shape, (x, y, isFirst) => {
      path += `${isFirst ? "M" : "L"}${round(x)} ${round(y)}`;
    });
  }
  return path;
}
