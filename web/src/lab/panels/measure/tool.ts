/** What a chart is of. The crate carom-wasm explains the keys, in `charts.rs`. */
export interface Subject {
  kind: "graph" | "momenta" | "speeds" | "impacts" | "force" | "gas" | "notebook";
  [key: string]: unknown;
}

/** One of the choices under Measure. */
export interface Tool {
  /** What stands over the chart, and what stands under it. */
  readonly above?: HTMLElement;
  readonly below?: HTMLElement;
  /** It has none while there is nothing to draw or to export. */
  readonly subject: Subject | undefined;
  show?(): void;
}
