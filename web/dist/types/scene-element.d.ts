import { CaromElement } from "./carom-element.js";
import type { Scene, State } from "./data.js";
import type { KeyValue } from "./events.js";
type Point = readonly [x: number, y: number];
/** `<carom-scene>`: a figure to play with. docs/embedding.md describes it. */
export declare class SceneElement extends CaromElement {
    #private;
    static readonly observedAttributes: string[];
    constructor();
    connectedCallback(): void;
    /** The scene: a built-in one's name, a scene's text, or an object. A new value starts the figure again. */
    get scene(): string | Scene | null;
    set scene(scene: string | Scene | null | undefined);
    /** Whether the figure waits for Play. Setting it plays or pauses the figure, and makes it start so. */
    get paused(): boolean;
    set paused(isPaused: boolean);
    /** Whether the figure is the picture alone. */
    get bare(): boolean;
    set bare(isBare: boolean);
    /** What `carom run --json` prints, or null until the scene has started. */
    get state(): State | null;
    /**
     * Sets any key of a slider or a change, such as "A.mass". One that cannot change in a run starts it again. A key or a
     * value that is refused throws a `RangeError`, and changes nothing.
     */
    set(key: string, value: KeyValue): void;
    /** The value of a key, or null until the scene has started. */
    get(key: string): KeyValue;
    /**
     * Any quantity of a `[[result]]`, such as "B.speed": now, or at a moment such as "after 1". A vector is a pair. It is
     * null if the quantity has no value, if the moment never comes, and until the scene has started.
     */
    read(of: string, when?: string | number, as?: "change" | "percent"): number | Point | null;
    /** Where a point of the scene is in the element's box, in CSS pixels. It is null until the scene has started. */
    toPixels(point: Point): [x: number, y: number] | null;
    /** The reverse of `toPixels`. */
    toMetres(pixel: Point): [x: number, y: number] | null;
    play(): void;
    pause(): void;
    reset(): void;
    release(): void;
    seek(time: number): Promise<boolean>;
    nextImpact(): Promise<boolean>;
    previousImpact(): Promise<boolean>;
    protected catchUp(): void;
    protected start(isOvertaken: () => boolean): Promise<void>;
    protected stop(): void;
    protected adaptTo(attribute: string): boolean;
    /** Starts recording impacts. That slows a large gas, so it waits until there is a listener. */
    protected onListening(): void;
}
export {};
