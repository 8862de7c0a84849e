import "../main.js";
import { LabElement } from "./lab-element.js";

declare global {
  interface HTMLElementTagNameMap {
    "carom-lab": LabElement;
  }
}

if (globalThis.customElements && !customElements.get("carom-lab"))
  customElements.define("carom-lab", LabElement);
