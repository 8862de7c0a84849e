import "../main.js";
import { LabElement } from "./lab-element.js";
declare global {
    interface HTMLElementTagNameMap {
        "carom-lab": LabElement;
    }
}
