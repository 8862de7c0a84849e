export type Vector = readonly [x: number, y: number];
/** The lower left and upper right corners. */
export type Rectangle = readonly [Vector, Vector];
export interface Scene {
    format?: number;
    title?: string;
    description?: string;
    gravity?: Vector;
    restitution?: number;
    rest_speed?: number;
    impact_law?: "wave" | "shared";
    friction?: number;
    floor_resistance?: number;
    table_resistance?: number;
    rolling_resistance?: number;
    spin_resistance?: number;
    inherit_materials?: boolean;
    seed?: number;
    color_by?: "speed" | "species";
    sticky?: boolean;
    crowd_overlap?: number;
    view?: Rectangle;
    box?: {
        [side in SideName]?: number;
    } & {
        periodic?: boolean;
        periodic_x?: boolean;
        periodic_y?: boolean;
    };
    side?: {
        [side in SideName]?: ActingSide;
    };
    bath?: {
        temperature: number;
        rate: number;
    };
    ball?: Ball[];
    fill?: Fill[];
    peg?: (Circle & Door)[];
    rail?: Rail[];
    ring?: (Circle & Door)[];
    arc?: Arc[];
    string?: StringJoint[];
    rod?: RodJoint[];
    burst?: Burst[];
    pair?: (Surface & {
        between: readonly [string, string];
        solid?: boolean;
    })[];
    change?: {
        time: number;
        set: Settings;
    }[];
    slider?: {
        key: string;
        range: Vector;
        step?: number;
        label?: string;
    }[];
    result?: (Reading & {
        of: string;
        label?: string;
    })[];
    lesson?: Lesson;
}
/** A quantity at a moment of a run. */
interface Reading {
    of?: string;
    when?: number | string;
    as?: "change" | "percent";
}
/** The same in every language, or by the languages' codes. */
type LessonText = string | Record<string, string>;
interface Question extends Reading {
    text?: LessonText;
    tolerance?: number;
    within?: number;
    choices?: LessonText[];
    bounds?: number[];
    right?: number;
    working?: LessonText;
}
interface Lesson {
    handout?: boolean;
    tries?: number;
    value?: {
        key: string;
        range?: Vector;
        step?: number;
        hidden?: boolean;
    }[];
    step?: {
        text?: LessonText;
        set?: Record<string, number>;
        predict?: boolean;
        question?: Question[];
    }[];
}
export type SideName = "left" | "right" | "floor" | "ceiling";
/** Its axis is x for a wall and y otherwise, and signs follow that axis. */
export interface ActingSide extends Surface {
    velocity?: number;
    amplitude?: number;
    frequency?: number;
    slide?: number;
    /** With a mass it is a piston. */
    mass?: number;
    force?: number;
    /** kT in joules. */
    temperature?: number;
}
/** The value of a key that can change in a run. `false` takes away a number that is optional. */
export type Setting = number | boolean | Vector;
/** By keys such as "side.right.velocity". */
export type Settings = Record<string, Setting>;
export interface Door {
    solid?: boolean;
}
export interface Arc extends Circle, Door {
    /** Anticlockwise, from the right of its centre. */
    degrees: readonly [from: number, to: number];
}
/** A side's place and velocity along its axis, and the impulse, work and heat that it has given. */
export interface Side {
    position: number;
    velocity: number;
    impulse: number;
    work: number;
    heat: number;
}
/** A ball's name, or its index if it has none. */
export type BallName = string | number;
export interface RodJoint {
    ball: BallName;
    /** A fixed point, or another ball. */
    to: Vector | BallName;
    /** Without it, the distance at the start. */
    length?: number;
}
export interface StringJoint extends RodJoint {
    /** Of the jerk when it comes taut. */
    restitution?: number;
}
export interface Burst {
    time: number;
    balls: BallName[];
    energy: number;
}
export interface Surface {
    restitution?: number;
    friction?: number;
    rolling_resistance?: number;
}
export interface Circle extends Surface {
    position: Vector;
    radius: number;
}
export interface Rail extends Surface, Door {
    points: Vector[];
}
export interface Ball extends Circle {
    name?: string;
    species?: string;
    velocity?: Vector;
    spin?: number;
    mass?: number;
    inertia?: number;
    color?: string;
    sticky?: boolean;
    held?: boolean;
    grabbable?: boolean;
}
/** A value for each species among the rows of a fill's `file` or `columns`. */
export type BySpecies = Readonly<Record<string, number>>;
export interface Fill extends Surface {
    count?: number;
    radius?: number | readonly [smallest: number, largest: number] | BySpecies;
    region?: Rectangle;
    arrangement?: "lattice" | "random" | "rack";
    speed?: number;
    distribution?: "maxwell" | "equal";
    seed?: number;
    file?: string;
    skip?: string[];
    frame?: number;
    box_from_file?: boolean;
    columns?: BallColumns;
    species?: string;
    mass?: number | BySpecies;
    inertia?: number;
    color?: string;
    sticky?: boolean;
    grabbable?: boolean;
}
/** Balls as lists of one length. */
export interface BallColumns {
    x: ArrayLike<number>;
    y: ArrayLike<number>;
    /** Without it, the fill's `radius` gives them. */
    radius?: ArrayLike<number>;
    vx?: ArrayLike<number>;
    vy?: ArrayLike<number>;
    mass?: ArrayLike<number>;
    spin?: ArrayLike<number>;
    name?: string[];
    species?: string[];
}
/** Columns of one length, by name. A flag is 0 or 1, and a number that cannot be given is NaN. */
export type Table = Record<string, Float64Array | string[]>;
export interface ImpactCounts {
    pair: number;
    floor: number;
    wall: number;
    obstacle: number;
    joint: number;
}
export interface Joint {
    kind: "string" | "rod" | "weld";
    between: [string, string];
    /** In newtons, and negative where it pushes. */
    tension: number;
}
/** What `carom run --json` prints. */
export interface State {
    time: number;
    balls: {
        name: string;
        position: Vector;
        velocity: Vector;
        spin: number;
        radius: number;
        mass: number;
        species: string;
        /** In a periodic box. */
        image?: Vector;
    }[];
    energy: {
        initial: number;
        final: number;
        work: number;
        heat: number;
        lost: number;
        dissipated: {
            impacts: number;
            friction: number;
            resistance: number;
        };
        error: number;
    };
    momentum: Vector;
    angular_momentum: number;
    temperature: number;
    impacts: ImpactCounts;
    contacts: {
        between: [string, string];
        force: number;
        traction?: number;
    }[];
    joints: Joint[];
    at_rest: boolean;
    stepped: number;
    pressure: number | null;
    compressibility: number | null;
    stress: [Vector, Vector] | null;
    side_pressures: Record<SideName, number | null>;
    sides: {
        [side in SideName]?: Side;
    };
    species: {
        name: string;
        temperature: number | null;
    }[];
    digest: string;
}
/** A line of `carom run --events FILE.jsonl`. */
export interface Impact {
    time: number;
    restitution: number;
    balls: {
        name: string;
        position: Vector;
        before: Vector;
        after: Vector;
        spin_before: number;
        spin_after: number;
        species: string;
    }[];
    contacts: {
        between: [string, string];
        kind: keyof ImpactCounts | "burst";
        point: Vector;
        normal: Vector;
        normal_speed: number;
        impulse: number;
        slip: number;
        tangential_impulse: number;
        sticks: boolean;
        approaching: boolean;
        /** Whether the two balls were welded here. */
        welds: boolean;
        /** The string or rod that acts, such as "string 0". */
        joint: string | null;
    }[];
    /** Its sides that act, if it has any. */
    sides?: {
        side: SideName;
        before: number;
        after: number;
        slide: number;
        mass: number | null;
        temperature: number | null;
        work: number;
        heat: number;
    }[];
}
export {};
