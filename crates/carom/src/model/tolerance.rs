//! Every tolerance of the engine, with its unit and reason.

use glam::DVec2;

/// Speeds under this share of a contact set's top speed are rounding, not approach.
pub const SPEED_ROUNDING: f64 = 1e-12;

/// A supported set whose top speed is under this, in m/s, stands still. That ends a series of ever slower motions
/// before their squares and their times underflow.
pub const LEAST_SPEED: f64 = 1e-100;

/// An acceleration under this, in m/s², is none. Its product with a distance could underflow, and stall the clock.
pub const LEAST_ACCELERATION: f64 = LEAST_SPEED * LEAST_SPEED;

/// A ball is in balance when the net force on it is under this share of the forces that act on it.
/// Wider than `SPEED_ROUNDING`, because a shallow wedge magnifies the solver's residual.
pub const BALANCE: f64 = 1e-10;

/// The exact solver activates a row that is violated by more than this share of its bodies' vectors.
pub const VIOLATION: f64 = 1e-14;

/// The relative residual that the exact solver aims for in its active rows. It is smaller than `REGULARISATION`, whose
/// bias would otherwise add up from one impact to the next.
pub const RESIDUAL_GOAL: f64 = 1e-15;

/// A residual under this counts as zero, since its square would underflow. It is needed where every input of a solve is
/// zero, as for a weightless ball pinned by two rods, since no relative residual is then small enough.
pub const LEAST_RESIDUAL: f64 = 1e-150;

/// The relative residual accepted from a solve that has stopped improving, before and after allowing
/// for a light ball whose forces nearly cancel.
pub const RESIDUAL_ACCEPTED: [f64; 2] = [1e-12, 1e-9];

/// The share of its diagonal added to the solver's matrix, so that redundant contacts leave it definite.
pub const REGULARISATION: f64 = 1e-14;

/// The passes that an iteration gets before it reports failure.
pub const MOST_PASSES: usize = 160;

/// The longest interval of constant acceleration on a contact that turns, as a share of √(L/g), where L is the radius
/// of the turn. A pendulum of any size takes about a thousand intervals for one period.
pub const LONGEST_INTERVAL: f64 = 1.0 / 150.0;

/// The most a loaded contact's normal turns in one interval, in radians.
pub const WIDEST_TURN: f64 = 1.0 / 80.0;

/// The most that a welded body which touches nothing turns in one interval, in radians. Its motion is in closed
/// form, and the intervals only serve to find its impacts.
pub const WIDEST_FREE_TURN: f64 = 0.25;

/// A force of over this many times a set's weight and inertia comes from contacts that are almost in line, as in a
/// toggle mechanism. Its rounding error would do work.
pub const TOGGLE_FORCE: f64 = 1e5;

/// A crowd's step starts from the last step's forces only if none is over this many times the crowd's weight and
/// inertia. Balls in an exact fit would keep such a force for ever, and be squeezed out by it.
pub const CARRIED_FORCE: f64 = 300.0;

/// Removing overlaps may lift a set by this many times their sum, or by this share of the touching gap. More than
/// that comes from a wedge or a toggle.
pub const MOST_LIFT: [f64; 2] = [4.0, 0.2];

/// The rounding error of a short sum, such as a gap, as a share of its largest term.
pub const SUM_ROUNDING: f64 = 16.0 * f64::EPSILON;

/// The share by which a joint's length may differ from the distance between its ends, since both are typed as decimals.
pub const LENGTH_MISMATCH: f64 = 1e-3;

/// Parts of rails and sides whose normals differ by no more than this touch a ball at one point.
pub const SAME_NORMAL: f64 = 1e-7;

/// A ball that slides from one part of a rail to the next makes no impact if the normal turns by less.
pub const SMOOTH_JOINT: f64 = 1e-5;

/// A ball in an arc of under this many of its radii is near both ends at once.
pub const TIGHT_ARC: f64 = 1.05;

/// The share of a slip that may be left at the end of the interval that was to stop it.
pub const SLIP_LEFT: f64 = 1e-9;

/// The share of a radius by which the search for surfaces errs on the safe side.
pub const SURFACE_MARGIN: f64 = 1e-5;

/// The share of a coordinate, a speed or a squared distance by which a quick estimate of a meeting errs on the safe
/// side.
pub const LOOK_AHEAD_ROUNDING: f64 = 1e-12;

/// The parabolas in one period of a shake. They stray from the cosine by (2π/48)³/125, or 1.8e-5, of its amplitude.
pub const SHAKE_PIECES: u32 = 48;

/// A driven side stops where the balls leave it less room than this, in radii.
pub const LEAST_ROOM: f64 = 1e-3;

/// A driven side stops where one step of a crowd would take this many times the impulse that gives all of its balls
/// their top speed.
pub const WEDGING_IMPULSE: f64 = 300.0;

/// A ball counts as leaning on a side within this many radii of it, plus the distance that its path can stray.
pub const LEANING_GAP: f64 = 1e-2;

/// A run stops where a side or the bath gives a ball more than this speed, in m/s: the most that a scene may give.
pub const FASTEST: f64 = 1e20;

/// A crowd's steps in the time √(R/g), and how far its fastest ball goes in one, in mean radii.
pub const STEPS_IN_A_FALL: f64 = 8.0;
pub const LONGEST_STRIDE: f64 = 0.5;
/// The fewest steps in the mean time between two of a ball's draws from the bath, since a draw waits for a step to end.
pub const STEPS_IN_A_BATH_TURN: f64 = 8.0;

/// A heap rests once each ball has been slower than this share of √(gR) for this many times √(R/g).
pub const QUIET_SPEED: f64 = 1e-3;
pub const QUIET_TIME: f64 = 3.5;

/// √(R/g), which is the unit of a heap's times. Nothing is put to rest without a pull, and it is then zero.
pub fn fall_time(pull: f64, radius: f64) -> f64 {
    if pull > 0.0 { (radius / pull).sqrt() } else { 0.0 }
}

/// Whether a speed, given by its square, is slow enough for a heap to be put to rest.
pub fn is_quiet(pull: f64, square: f64, radius: f64) -> bool {
    square < QUIET_SPEED * QUIET_SPEED * pull * radius
}

/// The share of a resting heap's weight, and of any one ball's, that its supports may leave unbalanced.
pub const IMBALANCE: [f64; 2] = [5e-7, 1e-4];

/// Once a heap has been quiet for this many times √(R/g), only the limit for each ball applies. A ball wedged in an
/// exact fit bears forces so large that their rounding unbalances the heap.
pub const LONG_QUIET_TIME: f64 = 28.0;

/// The imbalance allowed for a ball that has been quiet for `quiet_time` times √(R/g). A true imbalance would have
/// moved it by then, so what remains is ever more likely to be the solver's error.
pub fn most_imbalance(quiet_time: f64) -> f64 {
    IMBALANCE[1] * (quiet_time / LONG_QUIET_TIME).clamp(1.0, 10.0)
}

/// The deepest overlap in a heap at rest, in radii.
pub const RESTING_OVERLAP: f64 = 1e-6;

/// How closely a crowd's step is solved. With a fixed tolerance a heap would tremble for ever, so each falls
/// with the heap's speed.
pub mod step_tolerance {
    /// A rebound is solved to this share of the fastest approach.
    pub const REBOUND: f64 = 0.002;

    /// The height by which a heap of this many balls may rise before its steps are solved further, as a share of
    /// the deepest overlap. Errors add up in a large heap, and solving it further costs more.
    pub fn usual_lift(balls: usize) -> f64 {
        (balls as f64 / 500.0).max(0.7)
    }

    /// The step rate at which a point that circles a centre `arm` away, at `speed`, strays from its chords by a third
    /// of the `deepest` overlap, in metres.
    pub fn rate_for_turning(speed: f64, arm: f64, deepest: f64) -> f64 {
        speed / (3.0 * deepest * arm).sqrt()
    }

    /// A step is solved again if its turning would stretch a joint by this share of the deepest overlap.
    pub const STRETCH: f64 = 0.05;

    /// A step in which a joint turns so far that it sags by this many times the deepest overlap is too long.
    pub const DEEPEST_SAG: f64 = 8.0;

    /// Sticky balls in a crowd are welded within this many times the deepest overlap. Two that a step has brought
    /// together at a slant are left that far apart.
    pub const WELDING_GAP: f64 = 2.0;

    /// The longest step, in seconds, over which a side with this `acceleration` strays from its chord by half the
    /// `deepest` overlap, in metres.
    pub fn length_for_sag(acceleration: f64, deepest: f64) -> f64 {
        (4.0 * deepest / acceleration).sqrt()
    }

    /// A step that is to end with a piece of a shake is longer by this share, so that rounding leaves no sliver.
    pub const OVERSHOOT: f64 = 1e-13;

    /// A heap is settling while its kinetic energy would lift it by less than this, in radii.
    pub const SETTLING_ENERGY: f64 = 1e-3;

    /// A force under this share of a ball's weight, or of the table's resistance, is rounding and no push.
    pub const LEAST_PUSH: f64 = 1e-6;

    /// The error in m/s that keeps the overlap of a step of `length` seconds within `deepest` metres.
    pub fn for_overlap(deepest: f64, length: f64) -> f64 {
        0.7 * deepest / length
    }

    /// The error in m/s that lets a heap of this typical `speed` settle. Errors add up from layer to layer, so the
    /// result falls with the heap's depth. Its floor is a share of `fall`, the speed that a free ball gains in a step.
    pub fn for_rest(speed: f64, balls: usize, fall: f64) -> f64 {
        (speed * (1.6 / (balls as f64).sqrt()).min(0.06)).max(1e-7 * fall)
    }

    /// The share of the deepest overlap that a heap may keep, if its centre of mass is `layers` balls up. In a tall
    /// column, overlaps add up to a height by which the column would later have to be lifted.
    pub fn slender_share(balls: usize, layers: f64) -> f64 {
        let share = balls as f64 / (layers * layers);
        // Without gravity, `layers` is not a number.
        if share < 1.0 { share.max(0.01) } else { 1.0 }
    }

    /// The overlap that may be left after a step in which a typical ball moves by `stride`. It and the scene's `limit`
    /// are in radii.
    pub fn overlap_left(stride: f64, limit: f64) -> f64 {
        0.9 * (0.1 * stride).min(limit).max(0.8 * super::RESTING_OVERLAP)
    }
}

/// The energy that an interval may gain by rounding, in joules. `magnitude` is the cluster's
/// Σ(kinetic energy + m |g| (|p| + R)), which takes over far from everyday masses and distances.
pub fn energy_allowance(energy: f64, magnitude: f64) -> f64 {
    (1e-10 * energy.max(1.0)).clamp(1e-13 * magnitude, 1e-10 * magnitude)
}

/// The widest gap that counts as a touch, in metres. It is a little over a round number, so that rounding does not
/// decide whether a gap of that number is one.
const TOUCH: f64 = 1.01e-9;

/// The larger of two numbers in one instruction. `f64::max` takes four, to allow for NaN.
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// The scene's length scale: 1 while its smallest radius is between a centimetre and a metre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(f64);

impl Scale {
    pub fn of(smallest_radius: f64) -> Self {
        Self(if smallest_radius.is_finite() {
            smallest_radius / smallest_radius.clamp(0.01, 1.0)
        } else {
            1.0
        })
    }

    /// The limits for a gap computed from coordinates as large as `magnitude`.
    pub fn limits(self, magnitude: f64) -> GapLimits {
        let overlap = larger(1e-11 * self.0, 32.0 * f64::EPSILON * magnitude);
        GapLimits { touch: larger(TOUCH * self.0, 8.0 * overlap), overlap }
    }

    #[inline(always)]
    pub fn limits_between(self, a: DVec2, b: DVec2) -> GapLimits {
        self.limits(a.abs().max(b.abs()).max_element())
    }

    /// How far a ball's path may stray from its true motion inside an interval, in metres.
    pub fn stray(self) -> f64 {
        1e-7 * self.0
    }
}

/// The lengths, in metres, that give a gap its meaning.
#[derive(Clone, Copy, Debug)]
pub struct GapLimits {
    /// A gap up to this counts as touching.
    pub touch: f64,
    /// No overlap stays deeper than this.
    pub overlap: f64,
}

impl GapLimits {
    /// How far a closed gap must sink before it is an event. Every event then costs real motion, so
    /// rounding can never stall the clock.
    pub fn slack(self) -> f64 {
        self.overlap / 4.0
    }

    /// An event removes any overlap deeper than this, which leaves room for the gap to sink by one more `slack`.
    pub fn removal_depth(self) -> f64 {
        self.overlap / 2.0
    }

    /// Bodies that pass each other with no more overlap than this do not collide. It is just under the limit, to allow
    /// for rounding.
    pub fn graze(self) -> f64 {
        0.99 * self.overlap
    }

    /// How far one interval may move a closed gap.
    pub fn drift(self) -> f64 {
        self.overlap / 100.0
    }
}
