import type { Subject } from "bindings/page";

/** One of the choices under Measure. */
export interface Tool {
  /** The elements to show above and below the chart. */
  readonly above?: HTMLElement;
  readonly below?: HTMLElement;
  /** What its chart shows. It is undefined while there is nothing to draw or to export. */
  subject(): Subject | undefined;
  show?(): void;
}
