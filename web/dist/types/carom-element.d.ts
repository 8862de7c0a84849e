import type { Impact } from "./data.js";
/** The base of `<carom-scene>` and `<carom-lab>`. It runs while in a page, and shows an error if it cannot start. */
export declare abstract class CaromElement extends HTMLElement {
    #private;
    protected readonly root: ShadowRoot;
    /** Adopts `sheet`, since a strict content security policy allows adopted sheets but no `<style>` elements. */
    constructor(sheet: CSSStyleSheet);
    connectedCallback(): void;
    disconnectedCallback(): void;
    attributeChangedCallback(name: string, before: string | null, after: string | null): void;
    addEventListener(type: "impact", listener: (event: CustomEvent<Impact>) => void, options?: boolean | AddEventListenerOptions): void;
    addEventListener(...parameters: Parameters<EventTarget["addEventListener"]>): void;
    /** Whether the element has started, once that is known. */
    get ready(): Promise<boolean>;
    /** Loads the scene and shows it, unless `isOvertaken` says that a later start has replaced this one. */
    protected abstract start(isOvertaken: () => boolean): Promise<void>;
    protected abstract stop(): void;
    /** Applies a changed attribute. Returns false if the element has to start again for that. */
    protected abstract adaptTo(attribute: string): boolean;
    /** Called when someone begins to listen for impacts. */
    protected onListening?(): void;
    protected readonly onImpact: (detail: Impact) => void;
}
