import { CaromElement } from "./carom-element.js";
import type { State } from "./data.js";
/** `<carom-scene>`: a figure to play with. docs/embedding.md describes it. */
export declare class SceneElement extends CaromElement {
    #private;
    static readonly observedAttributes: string[];
    constructor();
    /** What `carom run --json` prints, or null until the scene has started. */
    get state(): State | null;
    play(): void;
    pause(): void;
    reset(): void;
    release(): void;
    seek(time: number): Promise<boolean>;
    nextImpact(): Promise<boolean>;
    previousImpact(): Promise<boolean>;
    protected start(isOvertaken: () => boolean): Promise<void>;
    protected stop(): void;
    protected adaptTo(attribute: string): boolean;
    /** Starts recording impacts. That slows a large gas, so it waits until there is a listener. */
    protected onListening(): void;
}
