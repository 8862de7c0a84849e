import { createSvg } from "../dom";

/** Outlines on a square of 24 units. */
const PATHS = {
  scenes: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
  build: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  text: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  measure: "M4 4v16h16M7 15l4-6 4 4 5-7",
  predict: "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.2 .7-1.7 1.4-1.7 3M12 19v.1",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  lesson: "M6 4h12v17H6zM9 3h6v3H9zM9 13.5l2 2 4-4.5",
  play: "M8 5l11 7-11 7z",
  pause: "M9 5v14M15 5v14",
  release: "M12 4v15M6 13l6 6 6-6",
  reset: "M5 4v5h5M5.3 9A7.5 7.5 0 1 1 5 14.5",
  previous: "M6 6v12M18 6l-8 6 8 6z",
  next: "M18 6v12M6 6l8 6-8 6z",
  explain: "M4 5h16v11h-8l-4 4v-4H4zM8 9h8M8 12h5",
  options: "M4 7h8M16 7h4M4 17h4M12 17h8M12 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M8 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-2",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h2",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  fit: "M6 12a6 6 0 1 0 12 0 6 6 0 1 0-12 0M12 3v3M12 18v3M3 12h3M18 12h3M12 12v.1",
  present: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  shrink: "M9 4v5H4M15 4v5h5M20 15h-5v5M4 15h5v5",
  close: "M6 6l12 12M18 6L6 18",
  left: "M14 6l-6 6 6 6",
  right: "M10 6l6 6-6 6",
  delete: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  ball: "M5 12a7 7 0 1 0 14 0 7 7 0 1 0-14 0M8.5 11a3.5 3.5 0 0 1 2.5-2.5",
  fill: "M4 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0M14 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0M9 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  rail: "M3 7l13 11h5",
  peg: "M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0M11 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0",
  ring: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0",
  arc: "M3 8a9 9 0 0 0 18 0",
  string: "M5 3h8M9 3l5 12M12 18a3.2 3.2 0 1 0 6.4 0 3.2 3.2 0 1 0-6.4 0",
  rod: "M3 18a3 3 0 1 0 6 0 3 3 0 1 0-6 0M15 6a3 3 0 1 0 6 0 3 3 0 1 0-6 0M7.3 15.2l7.9-7.9M8.8 16.7l7.9-7.9",
  block: "M6 7h12v11H6zM3 18h18",
  spring: "M2 12h3l2-5 3.3 10 3.4-10 3.3 10 2-5h3",
  pulley: "M8 7a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 7v.1M8 7v9M16 7v6M6 16h4v5H6zM14 13h4v4h-4z",
  attractor:
    "M10 12a2 2 0 1 0 4 0 2 2 0 1 0-4 0M19.8 8A9 7 0 1 0 21 12M18 6.5a1.6 1.6 0 1 0 3.2 0 1.6 1.6 0 1 0-3.2 0",
  source: "M7 3v4l3 3h4l3-3V3M9.5 17a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  sink: "M4 13v7h16v-7M12 4v11M8 11l4 4 4-4",
  gate: "M10 3v3M10 9v6M10 18v3M4 12h16M16 8l4 4-4 4",
  burst: "M12 3v5M12 16v5M3 12h5M16 12h5M6 6l3 3M15 15l3 3M18 6l-3 3M9 15l-3 3",
};

export type Icon = keyof typeof PATHS;

export function icon(name: Icon): SVGElement {
  const [svg, path] = [createSvg("svg"), createSvg("path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
