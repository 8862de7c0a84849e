import "../main";
import { LabElement } from "./lab-element";
import { setLanguage } from "./words";

// Figures on a page with this script speak its language too.
setLanguage(document.documentElement.lang);
if (!customElements.get("carom-lab")) customElements.define("carom-lab", LabElement);
