import { ElementBase } from "./element-base.js";
/** The base of `<carom-slider>` and `<carom-value>`: a number in a sentence, which belongs to a figure. */
export declare abstract class FollowerElement extends ElementBase {
    #private;
    constructor();
    connectedCallback(): Promise<void>;
    disconnectedCallback(): void;
    attributeChangedCallback(): void;
    /** The figure that the attribute `for` names, if that is in the page. */
    get target(): Element | null;
    /** Shows the figure's present value. The figure calls this whenever that may have changed. */
    update(): void;
    /** Brings the element's content up to date from its running figure, and returns it. */
    protected abstract render(): HTMLElement;
    /** The value of an attribute that the element cannot do without. It may have several `names`. */
    protected required(...names: string[]): string;
}
