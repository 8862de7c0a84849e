import type { ClassAttributes, HTMLAttributes } from "react";
import "./elements.js";
import type { Scene } from "./data.js";
import type { FigureEvents } from "./events.js";
import type { SceneElement } from "./scene-element.js";
import type { SliderElement } from "./slider-element.js";
import type { ValueElement } from "./value-element.js";
type Props<Element> = HTMLAttributes<Element> & ClassAttributes<Element>;
/** React listens for an element's own event if the prop is `on` and the event's name, all in lower case. */
type Listeners = {
    [Type in keyof FigureEvents as `on${Type}`]?: (event: FigureEvents[Type]) => void;
};
interface SceneProps extends Props<SceneElement>, Listeners {
    scene?: string | Scene;
    src?: string;
    renderer?: "canvas" | "svg";
    show?: string;
    ball?: string | number;
    "color-by"?: string;
    controls?: string;
    run?: string;
    paused?: boolean;
    bare?: boolean;
}
interface SliderProps extends Props<SliderElement> {
    for: string;
    /** The key that it sets. React keeps the name `key` for itself. */
    of: string;
    range?: string;
    step?: string | number;
    label?: string;
}
interface ValueProps extends Props<ValueElement> {
    for: string;
    of: string;
    when?: string | number;
    as?: "change" | "percent";
    digits?: string | number;
    label?: string;
}
declare module "react" {
    namespace JSX {
        interface IntrinsicElements {
            "carom-scene": SceneProps;
            "carom-slider": SliderProps;
            "carom-value": ValueProps;
        }
    }
}
export {};
