//! The table of keys.
//!
//! To add a key, give its struct a field, with its default and its doc comment, and add a row here. The rows of a
//! kind stand in the order of the lab's form.

use super::field::{Entries, Field, Keyed};
use super::spec::Group::{Heat, Losses, More, Wording};
use super::spec::{Group, KeySpec, Range, Shape};
use crate::scene::ranges::{LARGEST, MOST_BALLS, MOST_DETECTORS, MOST_JOINTS, MOST_OBSTACLES};
use crate::scene::{
    ActingSide, Arc, Attractor, Ball, Bath, Burst, Change, Fill, Gate, Pair, Peg, Rail, Ring, RodJoint,
    Scene, Sides, Sink, Source, SpringJoint, StringJoint,
};

/// The material keys. A contact takes each from a `[[pair]]`, or else from its bodies, or else from the scene.
pub const MATERIALS: [&str; 3] = ["restitution", "friction", "rolling_resistance"];

/// The keys of drag. A ball that does not state one takes the scene's.
pub const DRAGS: [&str; 2] = ["drag", "quadratic_drag"];

const fn signed(unit: &'static str) -> Range {
    Range::new(unit, -LARGEST, LARGEST)
}

const fn not_negative(unit: &'static str) -> Range {
    Range::new(unit, 0.0, LARGEST)
}

/// The range of a constant in a law of force.
const fn constant(unit: &'static str) -> Range {
    Range::new(unit, 0.0, 1e40)
}

/// The range of a number that has no limits of its own.
pub const SIGNED: Range = signed("");
pub const NOT_NEGATIVE: Range = not_negative("");
const LENGTH: Range = Range::new("m", 1.0 / LARGEST, LARGEST);
const MASS: Range = Range::new("kg", 1.0 / 1e40, 1e40);
const FORCE: Range = Range::new("N", -LARGEST * MASS.most, LARGEST * MASS.most);
const TIME: Range = Range::new("s", 0.0, 1e15);
const ENERGY: Range = Range::new("J", 0.0, 1e40);
const TEMPERATURE: Range = ENERGY.with_hint("it is kT in joules, counted from absolute zero");
const FREQUENCY: Range = Range::new("Hz", 0.0, 1e12);
const RATE: Range = Range::new("1/s", -1e12, 1e12);
const INERTIA: Range = Range::new("", 1e-3, 1e3).with_hint("a solid sphere has 0.4, a disc 0.5 and a hoop 1");

const fn number(range: Range) -> KeySpec {
    KeySpec::new(Shape::Number, range)
}

const fn vector(range: Range) -> KeySpec {
    KeySpec::new(Shape::Vector, range)
}

const fn without_numbers(shape: Shape) -> KeySpec {
    KeySpec::new(shape, SIGNED)
}

const RESTITUTION: KeySpec = number(Range::new("", 0.0, 1.0));
/// A coefficient of friction or of rolling resistance.
const FRICTION: KeySpec = number(Range::new("", 0.0, 100.0));
const DRAG: KeySpec = number(constant("N s/m")).changes();
const QUADRATIC_DRAG: KeySpec = number(constant("kg/m")).changes();
const POSITION: KeySpec = vector(signed("m"));
const POINTS: KeySpec = KeySpec::new(Shape::Points, signed("m"));
const SEED: KeySpec = KeySpec::new(Shape::Whole, Range::new("", 0.0, u64::MAX as f64));
const FLAG: KeySpec = without_numbers(Shape::Flag);
const LABEL: KeySpec = without_numbers(Shape::Label);
const PROSE: KeySpec = without_numbers(Shape::Prose);
const COLOR: KeySpec = without_numbers(Shape::Color);
const LOOK: KeySpec = choice(&["plain", "car", "cart", "planet", "moon", "pool"]);
const NAMES: KeySpec = without_numbers(Shape::Names);
const FILE_ONLY: KeySpec = without_numbers(Shape::FileOnly);

const fn choice(words: &'static [&'static str]) -> KeySpec {
    without_numbers(Shape::Choice(words))
}

/// Defines [`Kind`] from blocks of the form
/// `Kind("its key in a file", at most N): its struct = where the scene keeps it { field: row, … }`.
macro_rules! kinds {
    (|$scene:ident| $(
        $kind:ident($key:literal, at most $most:expr): $struct:ty = ($place:expr) { $($field:ident: $spec:expr,)* }
    )*) => {
        /// The kinds of table that describe a scene's physical contents, such as `[[ball]]` and `[box]`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[allow(missing_docs)]
        pub enum Kind { $($kind),* }

        impl Kind {
            /// Every kind, in the order of the table.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The kind's key in a scene file. It is empty for the scene itself.
            pub fn key(self) -> &'static str {
                match self { $(Self::$kind => $key),* }
            }

            /// The most parts of this kind that a scene may have.
            pub fn most(self) -> usize {
                match self { $(Self::$kind => $most),* }
            }

            /// The name of the kind's struct, which is also its name in the JSON Schema.
            pub fn type_name(self) -> &'static str {
                match self { $(Self::$kind => stringify!($struct)),* }
            }

            /// The kind's rows in the table of keys.
            pub fn specs(self) -> &'static [KeySpec] {
                match self { $(Self::$kind => const { &[$(KeySpec { name: stringify!($field), ..$spec }),*] }),* }
            }

            pub(super) fn entries(self, $scene: &Scene) -> &dyn Entries {
                match self { $(Self::$kind => &$place),* }
            }

            pub(super) fn entries_mut(self, $scene: &mut Scene) -> &mut dyn Entries {
                match self { $(Self::$kind => &mut $place),* }
            }
        }

        $(impl Keyed for $struct {
            fn specs(&self) -> &'static [KeySpec] {
                Kind::$kind.specs()
            }

            fn fields(&self) -> Vec<&dyn Field> {
                vec![$(&self.$field),*]
            }

            fn fields_mut(&mut self) -> Vec<&mut dyn Field> {
                vec![$(&mut self.$field),*]
            }

            fn field(&self, name: &str) -> Option<&dyn Field> {
                match name { $(stringify!($field) => Some(&self.$field),)* _ => None }
            }
        })*
    };
}

kinds! { |scene|
    Scene("", at most 1): Scene = (*scene) {
        restitution: RESTITUTION.changes(),
        friction: FRICTION.changes(),
        gravity: vector(signed("m/s²")).changes(),
        impact_law: choice(&["wave", "shared"]),
        sticky: FLAG,
        rest_speed: number(not_negative("m/s")).changes().under(Losses),
        rolling_resistance: FRICTION.changes().under(Losses),
        floor_resistance: number(not_negative("m/s²")).changes().under(Losses),
        table_resistance: number(not_negative("m/s²")).changes().under(Losses),
        spin_resistance: number(not_negative("rad/s²")).changes().under(Losses),
        drag: DRAG.under(Losses),
        quadratic_drag: QUADRATIC_DRAG.under(Losses),
        seed: SEED.under(Heat),
        shear: number(RATE).changes().under(More),
        growth: number(RATE).changes().under(More),
        title: PROSE.under(Wording),
        description: PROSE.under(Wording),
        color_by: choice(&["speed", "species", "psi6", "stress", "mass"]).under(Wording),
        backdrop: choice(&["plain", "cloth", "roads", "track"]).under(Wording),
        follow: LABEL.under(Wording),
        throwable: FLAG.under(More),
        pace: number(Range::new("", 1e-15, 1e12)).under(More),
        inherit_materials: FLAG.under(More),
        crowd_overlap: number(Range::new("", 1e-6, 0.1)).under(More),
        view: POINTS.under(More),
        format: FILE_ONLY,
    }
    Box("box", at most 1): Sides = (scene.sides) {
        left: number(signed("m")).under(Group::Box),
        right: number(signed("m")).under(Group::Box),
        floor: number(signed("m")).under(Group::Box),
        ceiling: number(signed("m")).under(Group::Box),
        periodic: FLAG.under(Group::Box),
        periodic_x: FLAG.under(Group::Box),
        periodic_y: FLAG.under(Group::Box),
    }
    Side("side", at most 4): ActingSide = (scene.side) {
        temperature: number(TEMPERATURE).changes(),
        velocity: number(signed("m/s")).changes(),
        slide: number(signed("m/s")).changes(),
        mass: number(MASS).changes(),
        force: number(FORCE).changes(),
        amplitude: number(signed("m")).changes(),
        frequency: number(FREQUENCY).changes(),
        restitution: RESTITUTION.changes().under(More),
        friction: FRICTION.changes().under(More),
        rolling_resistance: FRICTION.changes().under(More),
    }
    Bath("bath", at most 1): Bath = (scene.bath) {
        temperature: number(TEMPERATURE).changes().under(Heat),
        rate: number(FREQUENCY).changes().under(Heat),
    }
    Ball("ball", at most MOST_BALLS): Ball = (scene.balls) {
        mass: number(MASS),
        radius: number(LENGTH),
        velocity: KeySpec::new(Shape::Velocity, signed("m/s")),
        position: POSITION,
        force: vector(FORCE).changes(),
        turns: FLAG,
        held: FLAG,
        sticky: FLAG,
        name: LABEL.under(More),
        color: COLOR.under(More),
        look: LOOK.under(More),
        spin: number(signed("rad/s")).under(More),
        inertia: number(INERTIA).under(More),
        drag: DRAG.under(More),
        quadratic_drag: QUADRATIC_DRAG.under(More),
        restitution: RESTITUTION.under(More),
        friction: FRICTION.under(More),
        rolling_resistance: FRICTION.under(More),
        species: LABEL.under(More),
        grabbable: FLAG.under(More),
        cue: FLAG.under(More),
    }
    Fill("fill", at most MOST_BALLS): Fill = (scene.fills) {
        count: KeySpec::new(Shape::Whole, Range::new("", 0.0, MOST_BALLS as f64)),
        mass: number(MASS),
        radius: KeySpec::new(Shape::Interval, LENGTH),
        speed: number(not_negative("m/s")),
        distribution: choice(&["maxwell", "equal"]),
        arrangement: choice(&["random", "lattice", "rack"]),
        sticky: FLAG,
        kelvin: number(Range::new("K", 0.0, 1e12)).under(More),
        seed: SEED.under(More),
        color: COLOR.under(More),
        look: LOOK.under(More),
        inertia: number(INERTIA).under(More),
        turns: FLAG.under(More),
        force: vector(FORCE).changes().under(More),
        drag: DRAG.under(More),
        quadratic_drag: QUADRATIC_DRAG.under(More),
        restitution: RESTITUTION.under(More),
        friction: FRICTION.under(More),
        rolling_resistance: FRICTION.under(More),
        species: LABEL.under(More),
        grabbable: FLAG.under(More),
        region: POINTS.under(More),
        file: FILE_ONLY,
        skip: FILE_ONLY,
        frame: FILE_ONLY,
        box_from_file: FILE_ONLY,
        columns: FILE_ONLY,
    }
    Peg("peg", at most MOST_OBSTACLES): Peg = (scene.pegs) {
        position: POSITION,
        radius: number(LENGTH),
        spin: number(signed("rad/s")).changes(),
        velocity: vector(signed("m/s")).changes(),
        pivot: POSITION.under(More),
        measure: FLAG.under(More),
        solid: FLAG.changes().under(More),
        restitution: RESTITUTION.changes().under(More),
        friction: FRICTION.changes().under(More),
        rolling_resistance: FRICTION.changes().under(More),
    }
    Rail("rail", at most MOST_OBSTACLES): Rail = (scene.rails) {
        points: POINTS,
        spin: number(signed("rad/s")).changes(),
        velocity: vector(signed("m/s")).changes(),
        pivot: POSITION.under(More),
        measure: FLAG.under(More),
        solid: FLAG.changes().under(More),
        restitution: RESTITUTION.changes().under(More),
        friction: FRICTION.changes().under(More),
        rolling_resistance: FRICTION.changes().under(More),
    }
    Ring("ring", at most MOST_OBSTACLES): Ring = (scene.rings) {
        position: POSITION,
        radius: number(LENGTH),
        spin: number(signed("rad/s")).changes(),
        velocity: vector(signed("m/s")).changes(),
        pivot: POSITION.under(More),
        measure: FLAG.under(More),
        solid: FLAG.changes().under(More),
        restitution: RESTITUTION.changes().under(More),
        friction: FRICTION.changes().under(More),
        rolling_resistance: FRICTION.changes().under(More),
    }
    Arc("arc", at most MOST_OBSTACLES): Arc = (scene.arcs) {
        position: POSITION,
        degrees: KeySpec::new(Shape::Ends, Range::new("°", -720.0, 720.0)),
        radius: number(LENGTH),
        spin: number(signed("rad/s")).changes(),
        velocity: vector(signed("m/s")).changes(),
        pivot: POSITION.under(More),
        measure: FLAG.under(More),
        solid: FLAG.changes().under(More),
        restitution: RESTITUTION.changes().under(More),
        friction: FRICTION.changes().under(More),
        rolling_resistance: FRICTION.changes().under(More),
    }
    Pair("pair", at most 10_000): Pair = (scene.pairs) {
        between: NAMES,
        restitution: RESTITUTION.changes(),
        friction: FRICTION.changes(),
        rolling_resistance: FRICTION.changes(),
        solid: FLAG,
    }
    String("string", at most MOST_JOINTS): StringJoint = (scene.strings) {
        ball: NAMES,
        to: KeySpec::new(Shape::PointOrBall, signed("m")),
        over: POINTS,
        length: number(LENGTH),
        restitution: RESTITUTION,
    }
    Rod("rod", at most MOST_JOINTS): RodJoint = (scene.rods) {
        ball: NAMES,
        to: KeySpec::new(Shape::PointOrBall, signed("m")),
        length: number(LENGTH),
    }
    Spring("spring", at most MOST_JOINTS): SpringJoint = (scene.springs) {
        ball: NAMES,
        to: KeySpec::new(Shape::PointOrBall, signed("m")),
        stiffness: number(constant("N/m")).changes(),
        length: number(not_negative("m")).changes(),
        damping: number(constant("N s/m")).changes(),
    }
    Attractor("attractor", at most 1000): Attractor = (scene.attractors) {
        position: POSITION.changes(),
        strength: number(constant("m³/s²")).changes(),
        look: choice(&["plain", "planet", "sun"]).under(More),
    }
    Source("source", at most MOST_DETECTORS): Source = (scene.sources) {
        rate: number(Range::new("1/s", 0.0, 1e12)).changes(),
        count: KeySpec::new(Shape::Whole, Range::new("", 0.0, u64::MAX as f64)),
        radius: KeySpec::new(Shape::Interval, LENGTH),
        mass: number(MASS),
        velocity: vector(signed("m/s")).changes(),
        position: POSITION,
        region: POINTS,
        start: number(TIME).under(More),
        speed: number(not_negative("m/s")).changes().under(More),
        seed: SEED.under(More),
        color: COLOR.under(More),
        sticky: FLAG.under(More),
        inertia: number(INERTIA).under(More),
        turns: FLAG.under(More),
        force: vector(FORCE).under(More),
        drag: number(DRAG.range).under(More),
        quadratic_drag: number(QUADRATIC_DRAG.range).under(More),
        restitution: RESTITUTION.under(More),
        friction: FRICTION.under(More),
        rolling_resistance: FRICTION.under(More),
        species: LABEL.under(More),
        grabbable: FLAG.under(More),
    }
    Sink("sink", at most MOST_DETECTORS): Sink = (scene.sinks) {
        region: POINTS,
        position: POSITION,
        radius: number(LENGTH),
    }
    Gate("gate", at most MOST_DETECTORS): Gate = (scene.gates) {
        points: POINTS,
    }
    Burst("burst", at most 100_000): Burst = (scene.bursts) {
        time: number(TIME),
        energy: number(ENERGY),
        balls: NAMES,
    }
    Change("change", at most 100_000): Change = (scene.changes) {
        time: number(TIME),
        set: without_numbers(Shape::Settings),
    }
}
