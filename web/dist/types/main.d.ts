import { SceneElement } from "./scene-element.js";
declare global {
    interface HTMLElementTagNameMap {
        "carom-scene": SceneElement;
    }
}
