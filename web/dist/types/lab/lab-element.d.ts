import { CaromElement } from "../carom-element.js";
import type { State } from "../data.js";
/** `<carom-lab>`: the whole workbench. docs/lab.md describes it. */
export declare class LabElement extends CaromElement {
    #private;
    static readonly observedAttributes: string[];
    constructor();
    /** What `carom run --json` prints, or null until the lab has started and while a lesson hides a value. */
    get state(): State | null;
    play(): void;
    pause(): void;
    reset(): void;
    protected start(isOvertaken: () => boolean): Promise<void>;
    protected stop(): void;
    protected adaptTo(attribute: string): boolean;
}
