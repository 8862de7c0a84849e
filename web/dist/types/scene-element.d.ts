import type { Impact, State } from "./data.js";
/** `<carom-scene>`: a figure to play with. docs/embedding.md describes it. */
export declare class SceneElement extends HTMLElement {
    #private;
    static readonly observedAttributes: string[];
    constructor();
    connectedCallback(): void;
    disconnectedCallback(): void;
    attributeChangedCallback(name: string, before: string | null, after: string | null): void;
    /** Writing down every impact slows a large gas, so it waits until someone listens. */
    addEventListener(type: "impact", listener: (event: CustomEvent<Impact>) => void, options?: boolean | AddEventListenerOptions): void;
    addEventListener(...parameters: Parameters<EventTarget["addEventListener"]>): void;
    /** Whether the scene has started, once that is known. */
    get ready(): Promise<boolean>;
    /** What `carom run --json` prints, or null until the scene has started. */
    get state(): State | null;
    play(): void;
    pause(): void;
    reset(): void;
    release(): void;
    seek(time: number): Promise<boolean>;
    nextImpact(): Promise<boolean>;
    previousImpact(): Promise<boolean>;
}
