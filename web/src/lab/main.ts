import "../main.js";
import { LabElement } from "./lab-element.js";
import { setLanguage } from "./words";

declare global {
  interface HTMLElementTagNameMap {
    "carom-lab": LabElement;
  }
}

// Figures on a page with this script speak its language too.
setLanguage(document.documentElement.lang);
if (!customElements.get("carom-lab")) customElements.define("carom-lab", LabElement);
