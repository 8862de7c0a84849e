import { FollowerElement } from "./follower-element.js";
/** `<carom-slider>`: a number in a sentence that one drags or types. It takes the keys of a `[[slider]]`. */
export declare class SliderElement extends FollowerElement {
    #private;
    static readonly observedAttributes: string[];
    constructor();
    protected render(): HTMLElement;
}
