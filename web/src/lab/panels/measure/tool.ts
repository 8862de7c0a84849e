import type { Subject } from "bindings/page";

/** One of the choices under Measure. */
export interface Tool {
  /** What stands over the chart, and what stands under it. */
  readonly above?: HTMLElement;
  readonly below?: HTMLElement;
  /** What its chart shows. It is undefined while there is nothing to draw or to export. */
  subject(): Subject | undefined;
  show?(): void;
}
