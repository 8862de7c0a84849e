import "../main";
import { LabElement } from "./lab-element";
import { speak } from "./words";

// Figures on a page with this script speak its language too.
speak(document.documentElement.lang);
if (!customElements.get("carom-lab")) customElements.define("carom-lab", LabElement);
