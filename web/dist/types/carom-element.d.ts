import { ElementBase } from "./element-base.js";
import type { Emit, FigureEvents } from "./events.js";
/** The base of `<carom-scene>` and `<carom-lab>`. It runs while in a page, and shows an error if it cannot start. */
export declare abstract class CaromElement extends ElementBase {
    #private;
    protected readonly root: ShadowRoot;
    constructor(style: string);
    connectedCallback(): void;
    disconnectedCallback(): void;
    attributeChangedCallback(name: string, before: string | null, after: string | null): void;
    addEventListener<Type extends keyof FigureEvents>(type: Type, listener: (event: FigureEvents[Type]) => void, options?: boolean | AddEventListenerOptions): void;
    addEventListener<Type extends keyof HTMLElementEventMap>(type: Type, listener: (event: HTMLElementEventMap[Type]) => void, options?: boolean | AddEventListenerOptions): void;
    addEventListener(...parameters: Parameters<EventTarget["addEventListener"]>): void;
    removeEventListener<Type extends keyof FigureEvents>(type: Type, listener: (event: FigureEvents[Type]) => void, options?: boolean | EventListenerOptions): void;
    removeEventListener<Type extends keyof HTMLElementEventMap>(type: Type, listener: (event: HTMLElementEventMap[Type]) => void, options?: boolean | EventListenerOptions): void;
    removeEventListener(...parameters: Parameters<EventTarget["removeEventListener"]>): void;
    /** Whether the element has started, once that is known. */
    get ready(): Promise<boolean>;
    /** Loads the scene and shows it, unless `isOvertaken` says that a later start has replaced this one. */
    protected abstract start(isOvertaken: () => boolean): Promise<void>;
    protected abstract stop(): void;
    /** Applies a changed attribute. Returns false if the element has to start again for that. */
    protected abstract adaptTo(attribute: string): boolean;
    /** Called when someone begins to listen for impacts. */
    protected onListening?(): void;
    /** Takes up any change that the element has not been told of yet. */
    protected catchUp?(): void;
    protected readonly emit: Emit;
    /** Starts again, if the element is in a page. */
    protected startAgain(): void;
}
