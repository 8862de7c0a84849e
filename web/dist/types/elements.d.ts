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
