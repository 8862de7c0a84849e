import type { Impact } from "./data.js";
/** The value of a scene's key. `null` and `false` stand for an optional number that is not set. */
export type KeyValue = number | boolean | string | null | readonly KeyValue[];
/** The events of a figure. None of them bubbles. */
export interface FigureEvents {
    /** The run has passed an impact. Listening slows a large gas. */
    impact: CustomEvent<Impact>;
    /** The picture has been drawn, for a new time, a new value or a new size. */
    frame: CustomEvent<{
        time: number;
    }>;
    play: CustomEvent<{
        time: number;
    }>;
    pause: CustomEvent<{
        time: number;
    }>;
    /** Everything has come to rest, with no ball in the hand. */
    rest: CustomEvent<{
        time: number;
    }>;
    /** A key has a new value, from a script or from the reader. For a ball that the reader has moved, it is its position. */
    change: CustomEvent<{
        key: string;
        value: KeyValue;
    }>;
}
export type Emit = <Type extends keyof FigureEvents>(type: Type, detail: FigureEvents[Type]["detail"]) => void;
