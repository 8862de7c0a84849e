// Defines `<carom-scene>`, `<carom-slider>` and `<carom-value>`. On a server, which has no elements, it does nothing.

import { SceneElement } from "./scene-element.js";
import { SliderElement } from "./slider-element.js";
import { ValueElement } from "./value-element.js";

export type { FigureEvents, KeyValue } from "./events.js";
export type { SceneElement, SliderElement, ValueElement };

declare global {
  interface HTMLElementTagNameMap {
    "carom-scene": SceneElement;
    "carom-slider": SliderElement;
    "carom-value": ValueElement;
  }
}

// A page may include the script once for each figure.
if (globalThis.customElements && !customElements.get("carom-scene")) {
  customElements.define("carom-scene", SceneElement);
  customElements.define("carom-slider", SliderElement);
  customElements.define("carom-value", ValueElement);
}
