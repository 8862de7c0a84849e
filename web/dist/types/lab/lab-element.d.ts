import type { Impact, State } from "../data.js";
/** `<carom-lab>`: the whole workbench. docs/lab.md describes it. */
export declare class LabElement extends HTMLElement {
    #private;
    static readonly observedAttributes: string[];
    constructor();
    connectedCallback(): void;
    disconnectedCallback(): void;
    attributeChangedCallback(name: string, before: string | null, after: string | null): void;
    addEventListener(type: "impact", listener: (event: CustomEvent<Impact>) => void, options?: boolean | AddEventListenerOptions): void;
    addEventListener(...parameters: Parameters<EventTarget["addEventListener"]>): void;
    /** Whether the lab has started, once that is known. */
    get ready(): Promise<boolean>;
    /** What `carom run --json` prints, or null until the lab has started and while a lesson hides a value. */
    get state(): State | null;
    play(): void;
    pause(): void;
    reset(): void;
}
