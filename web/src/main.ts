import { SceneElement } from "./scene-element";

// A page may include the script once for each figure.
if (!customElements.get("carom-scene")) customElements.define("carom-scene", SceneElement);
