/** `HTMLElement`, or a stand-in on a server, where a framework may import the elements without using them. */
export const ElementBase: typeof HTMLElement = globalThis.HTMLElement ?? class {};
