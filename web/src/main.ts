import { SceneElement } from "./scene-element.js";

declare global {
  interface HTMLElementTagNameMap {
    "carom-scene": SceneElement;
  }
}

// A page may include the script once for each figure.
if (!customElements.get("carom-scene")) customElements.define("carom-scene", SceneElement);
