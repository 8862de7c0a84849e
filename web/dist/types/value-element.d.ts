import { FollowerElement } from "./follower-element.js";
/** `<carom-value>`: a number in a sentence that follows a figure's run. It takes the keys of a `[[result]]`. */
export declare class ValueElement extends FollowerElement {
    #private;
    static readonly observedAttributes: string[];
    connectedCallback(): Promise<void>;
    /** The attribute `when`. Chrome gives every element a method of this name, so React and Vue set the property instead. */
    get when(): string | null;
    set when(moment: string | number | null | undefined);
    protected render(): HTMLElement;
}
