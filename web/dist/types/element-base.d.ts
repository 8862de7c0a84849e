/** `HTMLElement`, or a stand-in on a server, where a framework may import the elements without using them. */
export declare const ElementBase: typeof HTMLElement;
