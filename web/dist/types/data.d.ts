// Generated from Rust by `cargo xtask web`. Do not edit.

export type Data =
  | ActingSide
  | ActingSides
  | Arc
  | Arrangement
  | Attractor
  | AttractorLook
  | Backdrop
  | Ball
  | BallSummary
  | Bath
  | Burst
  | Change
  | ColorBy
  | Columns
  | Comparison
  | ContactSummary
  | Dissipated
  | Distribution
  | Energies
  | Energy
  | Fill
  | Force
  | ForceKind
  | FreeBody
  | Gate
  | GateState
  | Impact
  | ImpactBall
  | ImpactContact
  | ImpactCounts
  | ImpactKind
  | ImpactLaw
  | ImpactSide
  | Joint
  | JointKind
  | Lesson
  | LessonStep
  | LessonValue
  | Look
  | MeasureName
  | Obstacle
  | Packing
  | Pair
  | Passage
  | PassageKind
  | Peg
  | Question
  | Rail
  | Ring
  | RodJoint
  | Scene
  | SceneLabel
  | SceneResult
  | Setting
  | Side
  | SideName
  | SidePressures
  | SideSummaries
  | Sides
  | Sink
  | SinkState
  | Slider
  | Source
  | SourceRadius
  | SourceState
  | SpeciesSummary
  | SpringJoint
  | State
  | StringJoint
  | Text
  | Value
  | When;
/**
 * The pattern of a [`Fill`].
 */
export type Arrangement = "lattice" | "random" | "rack";
/**
 * What an attractor is drawn as.
 */
export type AttractorLook = "plain" | "planet" | "sun";
/**
 * What is drawn behind the balls.
 */
export type Backdrop = "plain" | "cloth" | "roads" | "track";
/**
 * What a ball is drawn as, inside its true outline.
 */
export type Look = "plain" | "car" | "cart" | "planet" | "moon" | "pool";
/**
 * What stands at a key of a change: its value, or the rest of a dotted key.
 */
export type Setting =
  | Value
  | {
      [k: string]: Setting;
    };
/**
 * The value of a key that can change in a run. `false` takes away a number that is optional.
 */
export type Value = number | boolean | Readonly<[number, number]>;
/**
 * What the colours of a scene's balls show.
 */
export type ColorBy = "speed" | "species" | "psi6" | "stress" | "mass";
/**
 * How a quantity is set against its value at the start.
 */
export type Comparison = "change" | "percent";
/**
 * How a [`Fill`] draws its velocities.
 */
export type Distribution = "maxwell" | "equal";
/**
 * What a [`Force`] is.
 */
export type ForceKind =
  | "weight"
  | "attraction"
  | "applied"
  | "normal"
  | "friction"
  | "tension"
  | "spring"
  | "drag"
  | "resistance"
  | "weld"
  | "hand";
/**
 * What a ball hit.
 */
export type ImpactKind = "pair" | "floor" | "wall" | "obstacle" | "joint" | "burst";
/**
 * A side of the box.
 */
export type SideName = "left" | "right" | "floor" | "ceiling";
/**
 * How an impact spreads through balls that touch.
 */
export type ImpactLaw = "wave" | "shared";
/**
 * What a [`Joint`] is.
 */
export type JointKind = "string" | "rod" | "weld" | "spring";
/**
 * Words for students.
 */
export type Text =
  | string
  | {
      [k: string]: string;
    };
/**
 * A moment of a run.
 */
export type When = number | string;
export type MeasureName =
  | "thermo"
  | "psi6"
  | "speeds"
  | "rdf"
  | "pair-correlation"
  | "msd"
  | "vacf"
  | "profile-x"
  | "profile-y"
  | "packing"
  | "g6"
  | "structure-factor";
/**
 * What a [`Passage`] is.
 */
export type PassageKind = "source" | "forward" | "backward" | "sink";
/**
 * What a source's `radius` may be.
 */
export type SourceRadius = number | Readonly<[number, number]>;

/**
 * What a side of the box does. Its axis is x for a wall and y otherwise, and signs follow that axis.
 */
export interface ActingSide {
  /**
   * The side shakes: its position is the box's value + amplitude × (1 − cos 2π frequency t).
   */
  amplitude?: number;
  /**
   * A constant force on a piston, along its axis.
   */
  force?: number;
  /**
   * How often the side shakes, in hertz.
   */
  frequency?: number;
  /**
   * Its own coefficient of friction.
   */
  friction?: number;
  /**
   * A side with a mass is a piston, which moves along its axis under impacts, contacts, gravity and `force`.
   */
  mass?: number;
  /**
   * Its own restitution.
   */
  restitution?: number;
  /**
   * Its own coefficient of rolling resistance.
   */
  rolling_resistance?: number;
  /**
   * The velocity of its surface along itself, as a belt has. It acts through friction, and a side with a temperature adds it to its draws.
   */
  slide?: number;
  /**
   * kT in joules. A ball leaves the side with a fresh velocity, as from a gas at that temperature.
   */
  temperature?: number;
  /**
   * The side moves along its axis at this velocity. For a piston, this is only how it starts.
   */
  velocity?: number;
}
/**
 * The `[side.left]`, `[side.right]`, `[side.floor]` and `[side.ceiling]`, for sides that the box has.
 */
export interface ActingSides {
  /**
   * The ceiling.
   */
  ceiling?: ActingSide;
  /**
   * The floor.
   */
  floor?: ActingSide;
  /**
   * The left wall.
   */
  left?: ActingSide;
  /**
   * The right wall.
   */
  right?: ActingSide;
}
/**
 * Part of a ring, with ends like a rail's.
 */
export interface Arc {
  /**
   * Where it starts and where it ends, anticlockwise: 0 is to the right of its centre, and 90 above it.
   *
   * @minItems 2
   * @maxItems 2
   */
  degrees: Readonly<[number, number]>;
  /**
   * Its own coefficient of friction.
   */
  friction?: number;
  /**
   * Whether results list the impulse that it has given, as they do for an obstacle that moves.
   */
  measure?: boolean;
  /**
   * The point that it turns about, which moves with it. The default is its centre, or a rail's first point.
   *
   * @minItems 2
   * @maxItems 2
   */
  pivot?: Readonly<[number, number]>;
  /**
   * Its centre.
   *
   * @minItems 2
   * @maxItems 2
   */
  position: Readonly<[number, number]>;
  /**
   * Its radius.
   */
  radius: number;
  /**
   * Its own restitution.
   */
  restitution?: number;
  /**
   * Its own coefficient of rolling resistance.
   */
  rolling_resistance?: number;
  /**
   * Whether balls meet it. A change can open and close it, as a door.
   */
  solid?: boolean;
  /**
   * The rate at which it turns about its pivot, in rad/s anticlockwise.
   */
  spin?: number;
  /**
   * The velocity of its pivot.
   *
   * @minItems 2
   * @maxItems 2
   */
  velocity?: Readonly<[number, number]>;
}
/**
 * A fixed point that pulls every ball, as a planet or a sun does. It has no surface: put a peg there for one.
 */
export interface Attractor {
  /**
   * What it is drawn as.
   */
  look?: AttractorLook;
  /**
   * Where it is.
   *
   * @minItems 2
   * @maxItems 2
   */
  position: Readonly<[number, number]>;
  /**
   * G M, in m³/s². A ball at the distance r gets the acceleration `strength` / r².
   */
  strength: number;
}
/**
 * One ball, as it starts.
 */
export interface Ball {
  /**
   * A CSS colour.
   */
  color?: string;
  /**
   * Whether a reader strikes it with a cue, in place of dragging it.
   */
  cue?: boolean;
  /**
   * Its own linear drag, in N s/m. The default is the scene's `drag`.
   */
  drag?: number;
  /**
   * A constant force on it in newtons, through its centre.
   *
   * @minItems 2
   * @maxItems 2
   */
  force?: Readonly<[number, number]>;
  /**
   * Its own coefficient of friction. A contact takes the smaller of those that its bodies state.
   */
  friction?: number;
  /**
   * Whether the hand may take it.
   */
  grabbable?: boolean;
  /**
   * Whether it starts in the hand.
   */
  held?: boolean;
  /**
   * Its moment of inertia over m R²: 0.4 for a solid sphere, 0.5 for a disc, 1 for a hoop.
   */
  inertia?: number;
  /**
   * What it is drawn as.
   */
  look?: Look;
  /**
   * Its mass.
   */
  mass?: number;
  /**
   * Its name. A ball without one goes by its index.
   */
  name?: string;
  /**
   * Its centre.
   *
   * @minItems 2
   * @maxItems 2
   */
  position: Readonly<[number, number]>;
  /**
   * Its own quadratic drag, in kg/m. The default is the scene's `quadratic_drag`.
   */
  quadratic_drag?: number;
  /**
   * Its radius.
   */
  radius: number;
  /**
   * Its own restitution. A contact takes the smaller of those that its bodies state.
   */
  restitution?: number;
  /**
   * Its own coefficient of rolling resistance. A contact takes the smaller of those that its bodies state.
   */
  rolling_resistance?: number;
  /**
   * The group that results count it in. The default is "balls".
   */
  species?: string;
  /**
   * Its turning rate in rad/s, anticlockwise.
   */
  spin?: number;
  /**
   * Whether it is welded to the balls that it meets. The default is the scene's `sticky`.
   */
  sticky?: boolean;
  /**
   * Whether it can spin. With `false` it is a block, which friction holds or slows, and which never rolls.
   */
  turns?: boolean;
  /**
   * Its velocity.
   *
   * @minItems 2
   * @maxItems 2
   */
  velocity?: Readonly<[number, number]>;
}
/**
 * A ball in a [`Summary`].
 */
export interface BallSummary {
  /**
   * In a periodic box, how often it has left to the right and by the top, less how often the other way.
   *
   * @minItems 2
   * @maxItems 2
   */
  image?: [number, number];
  /**
   * Its mass.
   */
  mass: number;
  /**
   * Its name, or its id if it has none.
   */
  name: string;
  /**
   * Its centre.
   *
   * @minItems 2
   * @maxItems 2
   */
  position: [number, number];
  /**
   * Its radius.
   */
  radius: number;
  /**
   * The name of its species.
   */
  species: string;
  /**
   * Its turning rate, anticlockwise.
   */
  spin: number;
  /**
   * Its velocity.
   *
   * @minItems 2
   * @maxItems 2
   */
  velocity: [number, number];
}
/**
 * Andersen's heat bath: each ball gets a fresh Maxwell velocity at random times.
 */
export interface Bath {
  /**
   * How many times a second each ball gets a fresh velocity, on average.
   */
  rate: number;
  /**
   * kT in joules.
   */
  temperature: number;
}
/**
 * An explosion. The welds and rods among its balls go, and they fly apart from their centre of mass.
 */
export interface Burst {
  /**
   * Two or more: each ball's name, or its index if it has none.
   *
   * Items: A ball's name, or its index if it has none.
   */
  balls: (string | number)[];
  /**
   * The kinetic energy that it adds, in joules.
   */
  energy: number;
  /**
   * When it happens, in seconds.
   */
  time: number;
}
/**
 * New values for some of a scene's keys, from a given time on.
 */
export interface Change {
  /**
   * The keys and their new values, such as { "side.right.velocity" = 0, "rail.0.solid" = false }.
   */
  set: {
    [k: string]: Setting;
  };
  /**
   * When it happens, in seconds.
   */
  time: number;
}
/**
 * Balls as a table: one list for each property, all of one length. An optional list may be empty.
 */
export interface Columns {
  /**
   * Each mass. If the list is left out, all have the fill's.
   */
  mass?: ArrayLike<number>;
  /**
   * Each name. The list is optional, and a ball whose name is empty goes by its index.
   */
  name?: string[];
  /**
   * Each radius. In a scene file, the fill's `radius` may give them instead.
   */
  radius?: ArrayLike<number>;
  /**
   * Each species. The list is optional, and a ball whose species is empty has the fill's.
   */
  species?: string[];
  /**
   * Each turning rate. If the list is left out, all are 0.
   */
  spin?: ArrayLike<number>;
  /**
   * The x of each velocity. If the list is left out, all are 0.
   */
  vx?: ArrayLike<number>;
  /**
   * The y of each velocity. If the list is left out, all are 0.
   */
  vy?: ArrayLike<number>;
  /**
   * The x of each centre.
   */
  x: ArrayLike<number>;
  /**
   * The y of each centre.
   */
  y: ArrayLike<number>;
}
/**
 * A contact in a [`Summary`].
 */
export interface ContactSummary {
  /**
   * The names of its two bodies.
   *
   * @minItems 2
   * @maxItems 2
   */
  between: [string, string];
  /**
   * Its normal force.
   */
  force: number;
  /**
   * Its force of friction on the second body, along the normal turned anticlockwise.
   */
  traction?: number;
}
/**
 * The energy that has gone into heat, in joules, by its cause.
 */
export interface Dissipated {
  /**
   * The energy lost to friction, in impacts and in sliding.
   */
  friction: number;
  /**
   * The energy lost along the normal: in impacts, in jerks of strings and rods, and when balls stick together.
   */
  impacts: number;
  /**
   * The energy lost to floor, table, rolling and spin resistance, to drag and to dampers.
   */
  resistance: number;
}
/**
 * The energy of the balls and the pistons by its form, in joules. The four add up to [`World::energy`](crate::World::energy).
 */
export interface Energies {
  /**
   * The potential energy in gravity and near attractors.
   */
  gravitational: number;
  /**
   * The energy of the motion of the centres.
   */
  kinetic: number;
  /**
   * The energy of the spins.
   */
  rotational: number;
  /**
   * The potential energy in springs.
   */
  spring: number;
}
/**
 * The energy in a [`Summary`].
 */
export interface Energy {
  /**
   * What impacts, friction and resistance have taken of `lost`.
   */
  dissipated: Dissipated;
  /**
   * The rest of `lost`, which is the method's error.
   */
  error: number;
  /**
   * The energy now.
   */
  final: number;
  /**
   * The energy now, by its forms.
   */
  forms: Energies;
  /**
   * What thermal sides and the bath have put in.
   */
  heat: number;
  /**
   * The energy at the start of the run.
   */
  initial: number;
  /**
   * What is gone: `initial` + `work` + `heat` − `final`.
   */
  lost: number;
  /**
   * What sides, forces, bursts, changes, the hand, pushes, and added or removed balls have put in.
   */
  work: number;
}
/**
 * Many balls: a `count` of them, placed without overlap after those that come before, or the rows of a table.
 */
export interface Fill {
  /**
   * The pattern in which the balls are placed.
   */
  arrangement?: Arrangement;
  /**
   * Whether the scene takes its box from that frame.
   */
  box_from_file?: boolean;
  /**
   * A CSS colour for all the balls.
   */
  color?: string;
  /**
   * The balls themselves, in place of a count and a radius.
   */
  columns?: Columns;
  /**
   * The number of balls.
   */
  count?: number;
  /**
   * How the balls' velocities are drawn. The mean is zero.
   */
  distribution?: Distribution;
  /**
   * The balls' own linear drag, in N s/m. The default is the scene's `drag`.
   */
  drag?: number;
  /**
   * The name of a table, an extended XYZ or GSD file, or a LAMMPS dump or data file. Its rows are read into `columns`.
   */
  file?: string;
  /**
   * A constant force on each in newtons, through its centre.
   *
   * @minItems 2
   * @maxItems 2
   */
  force?: Readonly<[number, number]>;
  /**
   * Which frame of an XYZ, GSD or LAMMPS file to read: 0 is the first, and -1, the default, is the last.
   */
  frame?: number;
  /**
   * The balls' own coefficient of friction.
   */
  friction?: number;
  /**
   * Whether the hand may take the balls.
   */
  grabbable?: boolean;
  /**
   * The moment of inertia of each ball, over m R².
   */
  inertia?: number;
  /**
   * The temperature in kelvin that the balls start with, in place of a `speed`. The page then shows temperatures in kelvin.
   */
  kelvin?: number;
  /**
   * What the balls are drawn as.
   */
  look?: Look;
  /**
   * The mass of each ball. For the rows of a table, a scene file may give one for each species.
   */
  mass?:
    | number
    | {
        [k: string]: number;
      };
  /**
   * The balls' own quadratic drag, in kg/m. The default is the scene's `quadratic_drag`.
   */
  quadratic_drag?: number;
  /**
   * The smallest and largest radius, drawn evenly. A scene file may give one number, or for the rows of a
   * table one for each species, as in `{ small = 0.5, large = 0.7 }`.
   */
  radius?:
    | number
    | Readonly<[number, number]>
    | {
        [k: string]: number;
      };
  /**
   * The lower left and upper right corners of where the balls go. The default is the box if it is closed, or else
   * the first ring.
   *
   * @minItems 2
   * @maxItems 2
   */
  region?: [Readonly<[number, number]>, Readonly<[number, number]>];
  /**
   * The balls' own restitution.
   */
  restitution?: number;
  /**
   * The balls' own coefficient of rolling resistance.
   */
  rolling_resistance?: number;
  /**
   * The same seed gives the same balls everywhere.
   */
  seed?: number;
  /**
   * The columns of the file to leave unread, by name.
   */
  skip?: string[];
  /**
   * The group that results count the balls in. The default is "fill 0" for the first fill, and so on.
   */
  species?: string;
  /**
   * The standard deviation of each velocity component, or with `distribution = "equal"` each ball's speed.
   */
  speed?: number;
  /**
   * Whether each ball is welded to the balls that it meets. The default is the scene's `sticky`.
   */
  sticky?: boolean;
  /**
   * Whether the balls can spin. With `false` they are blocks.
   */
  turns?: boolean;
}
/**
 * A [`Force`](crate::Force), by name.
 */
export interface Force {
  /**
   * What sort of force it is.
   */
  kind: ForceKind;
  /**
   * The name of the ball, side, obstacle, joint or attractor that exerts it, if there is one.
   */
  source: string | null;
  /**
   * The force in newtons.
   *
   * @minItems 2
   * @maxItems 2
   */
  vector: [number, number];
}
/**
 * A [`FreeBody`](crate::FreeBody) with names in place of indices.
 */
export interface FreeBody {
  /**
   * The acceleration of its centre.
   *
   * @minItems 2
   * @maxItems 2
   */
  acceleration: [number, number];
  /**
   * The forces on it, which add up to its mass times its acceleration.
   */
  forces: Force[];
  /**
   * The ball's mass.
   */
  mass: number;
  /**
   * The ball's name, or its index if it has none.
   */
  name: string;
}
/**
 * A line that counts the centres that cross it, and touches nothing.
 */
export interface Gate {
  /**
   * The points that it runs through: two or more. A crossing is forward from its left to its right, as one looks along it.
   */
  points: Readonly<[number, number]>[];
}
/**
 * What a gate has counted.
 */
export interface GateState {
  /**
   * The crossings the other way.
   */
  backward: number;
  /**
   * The crossings from its left to its right, as one looks along it.
   */
  forward: number;
}
/**
 * An [`Impact`](crate::Impact) with names in place of indices, as `carom run --events` writes it.
 */
export interface Impact {
  /**
   * Its movable balls.
   */
  balls: ImpactBall[];
  /**
   * Its contacts.
   */
  contacts: ImpactContact[];
  /**
   * The restitution applied.
   */
  restitution: number;
  /**
   * The sides in it that move, slide or give heat.
   */
  sides?: ImpactSide[];
  /**
   * When it happened.
   */
  time: number;
}
/**
 * An [`ImpactBall`](crate::ImpactBall), by name.
 */
export interface ImpactBall {
  /**
   * @minItems 2
   * @maxItems 2
   */
  after: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  before: [number, number];
  name: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  position: [number, number];
  species: string;
  spin_after: number;
  spin_before: number;
}
/**
 * An [`ImpactContact`](crate::ImpactContact), by name.
 */
export interface ImpactContact {
  approaching: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  between: [string, string];
  impulse: number;
  joint: string | null;
  kind: ImpactKind;
  /**
   * @minItems 2
   * @maxItems 2
   */
  normal: [number, number];
  normal_speed: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  point: [number, number];
  slip: number;
  sticks: boolean;
  tangential_impulse: number;
  welds: boolean;
  work?: number;
}
/**
 * The part in an [`Impact`] of a side that acts. Velocities are along its axis.
 */
export interface ImpactSide {
  /**
   * The side's velocity just after the impact. It differs from `before` only for a piston.
   */
  after: number;
  /**
   * The side's velocity just before the impact.
   */
  before: number;
  /**
   * The heat that the side gave to the balls in the impact.
   */
  heat: number;
  /**
   * The side's mass, if it is a piston.
   */
  mass: number | null;
  /**
   * The side that this describes.
   */
  side: SideName;
  /**
   * The velocity at which the side's surface slides, like a conveyor belt.
   */
  slide: number;
  /**
   * The side's temperature as kT, if it is thermal.
   */
  temperature: number | null;
  /**
   * The work that the side's drive or belt did in the impact.
   */
  work: number;
}
/**
 * How many contacts were approaching when their impact began, since the start or the last grab.
 */
export interface ImpactCounts {
  /**
   * The number of impacts on the floor.
   */
  floor: number;
  /**
   * The number of jerks of strings and rods.
   */
  joint: number;
  /**
   * The number of impacts on obstacles.
   */
  obstacle: number;
  /**
   * The number of impacts between two balls.
   */
  pair: number;
  /**
   * The number of impacts on the left wall, the right wall or the ceiling.
   */
  wall: number;
}
/**
 * A joint in a [`Summary`].
 */
export interface Joint {
  /**
   * The names of its two balls. A fixed end goes by the joint's own name, such as `string 0`.
   *
   * @minItems 2
   * @maxItems 2
   */
  between: [string, string];
  /**
   * Whether it is a string, a rod, a spring or a weld.
   */
  kind: JointKind;
  /**
   * The force with which it pulls its ends together; negative where it pushes.
   */
  tension: number;
}
/**
 * What makes a scene a task.
 */
export interface Lesson {
  /**
   * Whether this is the students' copy, which the lab will not edit or mark.
   */
  handout?: boolean;
  /**
   * Each `[[lesson.step]]`.
   */
  step?: LessonStep[];
  /**
   * How often a number or a vector may be answered. The default is twice.
   */
  tries?: number;
  /**
   * Each `[[lesson.value]]`.
   */
  value?: LessonValue[];
}
/**
 * One page of a lesson.
 */
export interface LessonStep {
  /**
   * Whether the run waits until the questions are answered.
   */
  predict?: boolean;
  /**
   * Each `[[lesson.step.question]]`.
   */
  question?: Question[];
  /**
   * Values that the scene has in this step alone, such as { restitution = 0 }.
   */
  set?: {
    [k: string]: Setting;
  };
  /**
   * The instructions.
   */
  text?: Text;
}
/**
 * A question for a number, a vector or a choice. It is worth one mark.
 */
export interface Question {
  /**
   * How it is compared with its value at the start.
   */
  as?: Comparison;
  /**
   * In rising order, the values of the quantity at which the next choice becomes the right one.
   */
  bounds?: ArrayLike<number>;
  /**
   * The answers to choose from.
   */
  choices?: Text[];
  /**
   * The quantity that is the right answer, or that decides the right choice.
   */
  of?: string;
  /**
   * The number of the right choice, from 1, where no quantity decides it.
   */
  right?: number;
  /**
   * What is asked. The default is the quantity's usual label.
   */
  text?: Text;
  /**
   * By how many percent an answer may miss. The default is 2.
   */
  tolerance?: number;
  /**
   * The moment of the run. The default is the start.
   */
  when?: When;
  /**
   * A miss that is always allowed, in the answer's unit.
   */
  within?: number;
  /**
   * The worked solution, which the student reads after answering.
   */
  working?: Text;
}
/**
 * A value of the scene that students are given, or are to find.
 */
export interface LessonValue {
  /**
   * Whether students are kept from seeing it.
   */
  hidden?: boolean;
  /**
   * The value, named as for a slider.
   */
  key: string;
  /**
   * The least and the greatest value to draw for a student. Without a range, all students get the scene's value.
   *
   * @minItems 2
   * @maxItems 2
   */
  range?: Readonly<[number, number]>;
  /**
   * The distance between two values that can be drawn. Without it there are up to a hundred.
   */
  step?: number;
}
/**
 * An obstacle in a [`Summary`]. Its fields are explained under [`ObstacleState`].
 */
export interface Obstacle {
  angle: number;
  angular_impulse: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  impulse: [number, number];
  name: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  position: [number, number];
  spin: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  velocity: [number, number];
  work: number;
}
/**
 * How the balls touch at one instant. Bodies count as touching if they are within a gap of each other.
 */
export interface Packing {
  /**
   * The mean number of balls, sides and obstacles that a ball touches, if there is a ball.
   */
  contact_number: number | null;
  /**
   * The same mean once the rattlers are taken away, if any ball is left.
   */
  contact_number_without_rattlers: number | null;
  /**
   * The mean of nᵢ nⱼ over the normals n between balls, if any touch. Its trace is 1.
   *
   * @minItems 2
   * @maxItems 2
   */
  fabric: [[number, number], [number, number]] | null;
  /**
   * The number of balls that too few others hold in place.
   */
  rattlers: number;
}
/**
 * Values for the contacts between two kinds of body. They come before those of the bodies and of the scene.
 */
export interface Pair {
  /**
   * A species, and then a species, a side such as "floor", or an obstacle such as "rail 0".
   *
   * @minItems 2
   * @maxItems 2
   */
  between: [string, string];
  /**
   * The coefficient of friction of their contacts.
   */
  friction?: number;
  /**
   * The restitution of their contacts.
   */
  restitution?: number;
  /**
   * The coefficient of rolling resistance of their contacts.
   */
  rolling_resistance?: number;
  /**
   * With an obstacle, false lets the species pass through it.
   */
  solid?: boolean;
}
/**
 * One ball at a source, a gate or a sink.
 */
export interface Passage {
  /**
   * The name of the source, the gate or the sink, such as `gate 0`.
   */
  at: string;
  /**
   * The ball's id, which it keeps for as long as it lives.
   */
  id: number;
  /**
   * What happened.
   */
  kind: PassageKind;
  /**
   * The ball's name, or its id if it has none.
   */
  name: string;
  /**
   * The ball's centre.
   *
   * @minItems 2
   * @maxItems 2
   */
  position: [number, number];
  /**
   * The ball's species.
   */
  species: string;
  /**
   * When it happened.
   */
  time: number;
  /**
   * The ball's velocity.
   *
   * @minItems 2
   * @maxItems 2
   */
  velocity: [number, number];
}
/**
 * A disc.
 */
export interface Peg {
  /**
   * Its own coefficient of friction.
   */
  friction?: number;
  /**
   * Whether results list the impulse that it has given, as they do for an obstacle that moves.
   */
  measure?: boolean;
  /**
   * The point that it turns about, which moves with it. The default is its centre, or a rail's first point.
   *
   * @minItems 2
   * @maxItems 2
   */
  pivot?: Readonly<[number, number]>;
  /**
   * Its centre.
   *
   * @minItems 2
   * @maxItems 2
   */
  position: Readonly<[number, number]>;
  /**
   * Its radius.
   */
  radius: number;
  /**
   * Its own restitution.
   */
  restitution?: number;
  /**
   * Its own coefficient of rolling resistance.
   */
  rolling_resistance?: number;
  /**
   * Whether balls meet it. A change can open and close it, as a door.
   */
  solid?: boolean;
  /**
   * The rate at which it turns about its pivot, in rad/s anticlockwise.
   */
  spin?: number;
  /**
   * The velocity of its pivot.
   *
   * @minItems 2
   * @maxItems 2
   */
  velocity?: Readonly<[number, number]>;
}
/**
 * A two-sided polyline without thickness.
 */
export interface Rail {
  /**
   * Its own coefficient of friction.
   */
  friction?: number;
  /**
   * Whether results list the impulse that it has given, as they do for an obstacle that moves.
   */
  measure?: boolean;
  /**
   * The point that it turns about, which moves with it. The default is its centre, or a rail's first point.
   *
   * @minItems 2
   * @maxItems 2
   */
  pivot?: Readonly<[number, number]>;
  /**
   * The points that it runs through: two or more.
   */
  points: Readonly<[number, number]>[];
  /**
   * Its own restitution.
   */
  restitution?: number;
  /**
   * Its own coefficient of rolling resistance.
   */
  rolling_resistance?: number;
  /**
   * Whether balls meet it. A change can open and close it, as a door.
   */
  solid?: boolean;
  /**
   * The rate at which it turns about its pivot, in rad/s anticlockwise.
   */
  spin?: number;
  /**
   * The velocity of its pivot.
   *
   * @minItems 2
   * @maxItems 2
   */
  velocity?: Readonly<[number, number]>;
}
/**
 * A circle without thickness. Balls inside it stay inside, and others bounce off it.
 */
export interface Ring {
  /**
   * Its own coefficient of friction.
   */
  friction?: number;
  /**
   * Whether results list the impulse that it has given, as they do for an obstacle that moves.
   */
  measure?: boolean;
  /**
   * The point that it turns about, which moves with it. The default is its centre, or a rail's first point.
   *
   * @minItems 2
   * @maxItems 2
   */
  pivot?: Readonly<[number, number]>;
  /**
   * Its centre.
   *
   * @minItems 2
   * @maxItems 2
   */
  position: Readonly<[number, number]>;
  /**
   * Its radius.
   */
  radius: number;
  /**
   * Its own restitution.
   */
  restitution?: number;
  /**
   * Its own coefficient of rolling resistance.
   */
  rolling_resistance?: number;
  /**
   * Whether balls meet it. A change can open and close it, as a door.
   */
  solid?: boolean;
  /**
   * The rate at which it turns about its pivot, in rad/s anticlockwise.
   */
  spin?: number;
  /**
   * The velocity of its pivot.
   *
   * @minItems 2
   * @maxItems 2
   */
  velocity?: Readonly<[number, number]>;
}
/**
 * A rod without mass, hinged at both ends. It keeps its length.
 */
export interface RodJoint {
  /**
   * The name of the ball at one end, or its index if it has none.
   */
  ball: string | number;
  /**
   * Its length, from centre to centre or to the point. The default is the distance at the start.
   */
  length?: number;
  /**
   * The other end: a fixed point, or another ball.
   */
  to: Readonly<[number, number]> | (string | number);
}
/**
 * Balls, their box and the constants of their physics.
 */
export interface Scene {
  /**
   * Each `[[arc]]`.
   */
  arc?: Arc[];
  /**
   * Each `[[attractor]]`.
   */
  attractor?: Attractor[];
  /**
   * What is drawn behind the balls.
   */
  backdrop?: Backdrop;
  /**
   * Each `[[ball]]`.
   */
  ball?: Ball[];
  /**
   * The `[bath]`.
   */
  bath?: Bath;
  /**
   * The `[box]`.
   */
  box?: Sides;
  /**
   * Each `[[burst]]`.
   */
  burst?: Burst[];
  /**
   * Each `[[change]]`.
   */
  change?: Change[];
  /**
   * What the balls' colours show, in place of their own.
   */
  color_by?: ColorBy;
  /**
   * The deepest overlap in a crowd, in radii.
   */
  crowd_overlap?: number;
  /**
   * A sentence on what there is to see.
   */
  description?: string;
  /**
   * The force against a ball's motion for each m/s of its speed, in N s/m, on every ball that states none.
   */
  drag?: number;
  /**
   * Each `[[fill]]`.
   */
  fill?: Fill[];
  /**
   * The rate, in m/s², at which the floor slows a ball that it supports.
   */
  floor_resistance?: number;
  /**
   * The name of a ball that the view keeps in sight, or "all".
   */
  follow?: string;
  /**
   * The version of the file format.
   */
  format?: number;
  /**
   * Coulomb's coefficient, for every contact whose bodies state none.
   */
  friction?: number;
  /**
   * Each `[[gate]]`.
   */
  gate?: Gate[];
  /**
   * The acceleration of free flight.
   *
   * @minItems 2
   * @maxItems 2
   */
  gravity?: Readonly<[number, number]>;
  /**
   * The rate at which the balls grow, per second: each radius is its first × (1 + `growth` t).
   */
  growth?: number;
  /**
   * How simultaneous impacts are solved.
   */
  impact_law?: ImpactLaw;
  /**
   * Whether a body that states no restitution, friction or rolling resistance counts as stating the scene's.
   */
  inherit_materials?: boolean;
  /**
   * Each `[[label]]`.
   */
  label?: SceneLabel[];
  /**
   * The `[lesson]`.
   */
  lesson?: Lesson;
  /**
   * The simulated seconds that pass in each second on the screen. A run without an end time waits ten times this for rest.
   */
  pace?: number;
  /**
   * Each `[[pair]]`.
   */
  pair?: Pair[];
  /**
   * Each `[[peg]]`.
   */
  peg?: Peg[];
  /**
   * The force against a ball's motion for each m²/s² of its squared speed, in kg/m, on every ball that states none.
   */
  quadratic_drag?: number;
  /**
   * Each `[[rail]]`.
   */
  rail?: Rail[];
  /**
   * An impact at this speed or less does not bounce.
   */
  rest_speed?: number;
  /**
   * The restitution, from 0 to 1, of every contact whose bodies state none.
   */
  restitution?: number;
  /**
   * Each `[[result]]`.
   */
  result?: SceneResult[];
  /**
   * Each `[[ring]]`.
   */
  ring?: Ring[];
  /**
   * Each `[[rod]]`.
   */
  rod?: RodJoint[];
  /**
   * The coefficient of rolling resistance, for every contact whose bodies state none.
   */
  rolling_resistance?: number;
  /**
   * The same seed gives the same draws on thermal sides and in the bath.
   */
  seed?: number;
  /**
   * The rate of shear in a periodic box, per second: its copy above moves along x at this times its height.
   */
  shear?: number;
  /**
   * What the box's sides do: `[side.left]`, `[side.right]`, `[side.floor]` and `[side.ceiling]`.
   */
  side?: ActingSides;
  /**
   * Each `[[sink]]`.
   */
  sink?: Sink[];
  /**
   * Each `[[slider]]`.
   */
  slider?: Slider[];
  /**
   * Each `[[source]]`.
   */
  source?: Source[];
  /**
   * The rate, in rad/s², at which a table seen from above slows every spin.
   */
  spin_resistance?: number;
  /**
   * Each `[[spring]]`.
   */
  spring?: SpringJoint[];
  /**
   * Whether every ball that does not say otherwise is welded to the balls that it meets.
   */
  sticky?: boolean;
  /**
   * Each `[[string]]`.
   */
  string?: StringJoint[];
  /**
   * The rate, in m/s², at which a table seen from above slows every moving ball.
   */
  table_resistance?: number;
  /**
   * Whether a ball leaves the hand at the hand's velocity. Otherwise letting go drops it.
   */
  throwable?: boolean;
  /**
   * The scene's heading.
   */
  title?: string;
  /**
   * The lower left and upper right corners of what is shown, and of where the hand may go.
   *
   * @minItems 2
   * @maxItems 2
   */
  view?: [Readonly<[number, number]>, Readonly<[number, number]>];
}
/**
 * Where the box's sides are. Each is optional.
 */
export interface Sides {
  /**
   * The y of the ceiling.
   */
  ceiling?: number;
  /**
   * The y of the floor.
   */
  floor?: number;
  /**
   * The x of the left wall.
   */
  left?: number;
  /**
   * Whether what leaves by one side comes in by the opposite one. It needs all four.
   */
  periodic?: boolean;
  /**
   * Whether the box wraps between its left and right sides alone.
   */
  periodic_x?: boolean;
  /**
   * Whether the box wraps between its floor and its ceiling alone.
   */
  periodic_y?: boolean;
  /**
   * The x of the right wall.
   */
  right?: number;
}
/**
 * Words in the picture, at a fixed place or beside a ball.
 */
export interface SceneLabel {
  /**
   * The name of the ball that the text stays beside.
   */
  ball?: string;
  /**
   * The middle of the text.
   *
   * @minItems 2
   * @maxItems 2
   */
  position?: Readonly<[number, number]>;
  /**
   * One line of text. A quantity in braces, such as {A.speed}, stands for its present value.
   */
  text: Text;
}
/**
 * A number that answers the scene's question.
 */
export interface SceneResult {
  /**
   * How it is compared with its value at the start.
   */
  as?: Comparison;
  /**
   * What it is called, in place of the usual words.
   */
  label?: string;
  /**
   * The quantity, such as "B.velocity.x" or "kinetic".
   */
  of: string;
  /**
   * The moment of the run. The default is the present.
   */
  when?: When;
}
/**
 * A place that takes each ball at the moment that its centre enters.
 */
export interface Sink {
  /**
   * In place of a region: the centre of a round sink, such as a pocket.
   *
   * @minItems 2
   * @maxItems 2
   */
  position?: Readonly<[number, number]>;
  /**
   * The radius of a round sink.
   */
  radius?: number;
  /**
   * Its lower left and upper right corners.
   *
   * @minItems 2
   * @maxItems 2
   */
  region?: [Readonly<[number, number]>, Readonly<[number, number]>];
}
/**
 * A value of the scene's start that the lab and a figure let the reader change. It has no effect on a run.
 */
export interface Slider {
  /**
   * The value, such as "A.mass" or "restitution".
   */
  key: string;
  /**
   * The slider's label, in place of the key's usual one.
   */
  label?: string;
  /**
   * Its least and its greatest setting.
   *
   * @minItems 2
   * @maxItems 2
   */
  range: Readonly<[number, number]>;
  /**
   * The distance between two settings. Without it there are up to a hundred.
   */
  step?: number;
}
/**
 * A place where balls appear at a steady rate.
 */
export interface Source {
  /**
   * A CSS colour for all the balls.
   */
  color?: string;
  /**
   * How many balls it gives. The default is no end.
   */
  count?: number;
  /**
   * The balls' own linear drag, in N s/m. The default is the scene's `drag`.
   */
  drag?: number;
  /**
   * A constant force on each in newtons, through its centre.
   *
   * @minItems 2
   * @maxItems 2
   */
  force?: Readonly<[number, number]>;
  /**
   * The balls' own coefficient of friction.
   */
  friction?: number;
  /**
   * Whether the hand may take the balls.
   */
  grabbable?: boolean;
  /**
   * The moment of inertia of each ball, over m R².
   */
  inertia?: number;
  /**
   * The mass of each ball.
   */
  mass?: number;
  /**
   * Where each ball's centre appears.
   *
   * @minItems 2
   * @maxItems 2
   */
  position?: Readonly<[number, number]>;
  /**
   * The balls' own quadratic drag, in kg/m. The default is the scene's `quadratic_drag`.
   */
  quadratic_drag?: number;
  /**
   * The smallest and largest radius, drawn evenly. A scene file may give one number. Every source needs it.
   */
  radius?: SourceRadius;
  /**
   * The balls in a second. Ball k is due at `start` + k / `rate`, from k = 0, and waits until there is room.
   */
  rate: number;
  /**
   * In place of a position: the lower left and upper right corners of a region in which balls appear at random places.
   *
   * @minItems 2
   * @maxItems 2
   */
  region?: [Readonly<[number, number]>, Readonly<[number, number]>];
  /**
   * The balls' own restitution.
   */
  restitution?: number;
  /**
   * The balls' own coefficient of rolling resistance.
   */
  rolling_resistance?: number;
  /**
   * The same seed gives the same radii and velocities everywhere.
   */
  seed?: number;
  /**
   * The group that results count the balls in. The default is "source 0" for the first source, and so on.
   */
  species?: string;
  /**
   * The standard deviation of each velocity component about that mean.
   */
  speed?: number;
  /**
   * When its first ball is due.
   */
  start?: number;
  /**
   * Whether each ball is welded to the balls that it meets. The default is the scene's `sticky`.
   */
  sticky?: boolean;
  /**
   * Whether the balls can spin. With `false` they are blocks.
   */
  turns?: boolean;
  /**
   * The mean velocity of its balls.
   *
   * @minItems 2
   * @maxItems 2
   */
  velocity?: Readonly<[number, number]>;
}
/**
 * A spring without mass, with a damper beside it. It pulls when it is stretched, and pushes when it is squeezed.
 */
export interface SpringJoint {
  /**
   * The name of the ball at one end, or its index if it has none.
   */
  ball: string | number;
  /**
   * Its damper's force for each m/s at which its length changes, in N s/m.
   */
  damping?: number;
  /**
   * The length at which it has no tension. The default is the distance at the start.
   */
  length?: number;
  /**
   * Its force for each metre that it is stretched, in N/m.
   */
  stiffness: number;
  /**
   * The other end: a fixed point, or another ball.
   */
  to: Readonly<[number, number]> | (string | number);
}
/**
 * A string without mass. It only pulls, and may go slack.
 */
export interface StringJoint {
  /**
   * The name of the ball at one end, or its index if it has none.
   */
  ball: string | number;
  /**
   * Its length, from centre to centre or to the point, over any pulleys. The default is that distance at the start.
   */
  length?: number;
  /**
   * The fixed, smooth pulleys that it runs over on its way from `ball` to `to`.
   */
  over?: Readonly<[number, number]>[];
  /**
   * The restitution of the jerk when the string comes taut.
   */
  restitution?: number;
  /**
   * The other end: a fixed point, or another ball.
   */
  to: Readonly<[number, number]> | (string | number);
}
/**
 * A side in a [`Summary`]. Its fields are explained under [`SideState`].
 */
export interface Side {
  heat: number;
  impulse: number;
  position: number;
  tangential_impulse: number;
  velocity: number;
  work: number;
}
/**
 * The normal force on each side over its length, in N/m. A side needs both its ends to have a length.
 */
export interface SidePressures {
  ceiling: number | null;
  floor: number | null;
  left: number | null;
  right: number | null;
}
/**
 * The sides in a [`Summary`]. One that the box lacks, or at which it wraps, is left out.
 */
export interface SideSummaries {
  ceiling?: Side;
  floor?: Side;
  left?: Side;
  right?: Side;
}
/**
 * What a sink has taken.
 */
export interface SinkState {
  /**
   * The number of balls.
   */
  count: number;
  /**
   * Their mass.
   */
  mass: number;
}
/**
 * What a source has given.
 */
export interface SourceState {
  /**
   * The number of its balls.
   */
  count: number;
  /**
   * Their mass.
   */
  mass: number;
  /**
   * Whether its next ball is due, and has found no room.
   */
  waiting: boolean;
}
/**
 * A species in a [`Summary`].
 */
export interface SpeciesSummary {
  /**
   * Its name.
   */
  name: string;
  /**
   * kT of its balls alone, in joules, if it has any.
   */
  temperature: number | null;
}
/**
 * A whole world, in the shape that `carom run --json` prints.
 */
export interface State {
  /**
   * Total angular momentum, as [`World::angular_momentum`] has it.
   */
  angular_momentum: number;
  /**
   * The share of the box's area that the balls cover, if it has four sides.
   */
  area_fraction: number | null;
  /**
   * Whether nothing moves, or is about to.
   */
  at_rest: boolean;
  /**
   * The balls, in the order of their indices.
   */
  balls: BallSummary[];
  /**
   * Z over the run, as [`Averages::compressibility`] has it.
   */
  compressibility: number | null;
  /**
   * The mean number of bodies within `crowd_overlap` radii of a ball, for up to 100,000 balls.
   */
  contact_number: number | null;
  /**
   * The same mean once the rattlers are taken away.
   */
  contact_number_without_rattlers: number | null;
  /**
   * The contacts that carry a normal force.
   */
  contacts: ContactSummary[];
  /**
   * A hash of every ball's position, velocity and spin, the same on every platform.
   */
  digest: string;
  /**
   * Kinetic plus potential energy.
   */
  energy: Energy;
  /**
   * The mean of nᵢ nⱼ over the normals n between those balls.
   *
   * @minItems 2
   * @maxItems 2
   */
  fabric: [[number, number], [number, number]] | null;
  /**
   * What each gate has counted.
   */
  gates?: GateState[];
  /**
   * Impacts since the start or the last grab.
   */
  impacts: ImpactCounts;
  /**
   * The strings, the rods, the springs and then the welds.
   */
  joints: Joint[];
  /**
   * Total momentum.
   *
   * @minItems 2
   * @maxItems 2
   */
  momentum: [number, number];
  /**
   * The obstacles that move, have moved or are measured.
   */
  obstacles?: Obstacle[];
  /**
   * The mean pressure over the run, for a periodic box.
   */
  pressure: number | null;
  /**
   * The mean pressure on each side over the run.
   */
  side_pressures: SidePressures;
  /**
   * Where each side is, and what it has given.
   */
  sides: SideSummaries;
  /**
   * What each sink has taken.
   */
  sinks?: SinkState[];
  /**
   * What each source has given.
   */
  sources?: SourceState[];
  /**
   * The species, in the order of their first balls.
   */
  species: SpeciesSummary[];
  /**
   * The share of ball-seconds that were stepped and not followed event by event.
   */
  stepped: number;
  /**
   * The mean stress tensor over the run, as [`Averages::stress`] has it.
   *
   * @minItems 2
   * @maxItems 2
   */
  stress: [[number, number], [number, number]] | null;
  /**
   * kT in joules: the mean kinetic energy of a ball, without that of its spin.
   */
  temperature: number;
  /**
   * The world's clock.
   */
  time: number;
}
