//! The tolerances that several parts of the engine share, each with its unit and its reason.

use glam::DVec2;

/// A relative speed under this fraction of a contact set's top speed counts as rounding error, not as approach.
pub const SPEED_ROUNDING: f64 = 1e-12;

/// The top speed, in m/s, under which a supported set is stopped. This ends a series of ever slower motions before the
/// squares of their speeds, and their durations, underflow.
pub const LEAST_SPEED: f64 = 1e-100;

/// An acceleration under this, in m/s², counts as zero. Times a distance, it could underflow and stall the clock.
pub const LEAST_ACCELERATION: f64 = LEAST_SPEED * LEAST_SPEED;

/// A ball is in balance when the net force on it is under this share of the forces that act on it.
/// Wider than `SPEED_ROUNDING`, because a shallow wedge magnifies the solver's residual.
pub const BALANCE: f64 = 1e-10;

/// The exact solver activates a row whose violation exceeds this fraction of the size of the vectors being solved for.
pub const VIOLATION: f64 = 1e-14;

/// The relative residual that the exact solver aims for in its active rows. It is smaller than `REGULARISATION`, whose
/// bias would otherwise add up from one impact to the next.
pub const RESIDUAL_GOAL: f64 = 1e-15;

/// A residual under this counts as zero, since its square would underflow. It is needed where every input of a solve is
/// zero, as for a weightless ball pinned by two rods, since no relative residual is then small enough.
pub const LEAST_RESIDUAL: f64 = 1e-150;

/// The relative residuals accepted from a solve that has stopped improving. The first is the usual limit. The second is
/// the most that the limit is widened to, for a light ball whose forces nearly cancel.
pub const RESIDUAL_ACCEPTED: [f64; 2] = [1e-12, 1e-9];

/// The fraction by which the solver's matrix has its diagonal raised, so that redundant contacts leave it definite.
pub const REGULARISATION: f64 = 1e-14;

/// The most passes that an iteration may take before it gives up.
pub const MOST_PASSES: usize = 160;

/// The longest interval of constant acceleration on a contact that turns, as a share of √(L/g), where L is the radius
/// of the turn, or of 1/ω on a spring. An oscillator of any size takes about a thousand intervals for one period.
pub const LONGEST_INTERVAL: f64 = 1.0 / 150.0;

/// How far a ball that is clear of everything may stray from its path, in radii. Near another body it may stray only by
/// [`Scale::stray`], which takes many more paths.
pub const PADDING: f64 = 0.01;

/// A ball is clear of everything if its gaps are wider than this, in radii. Once the padded ball has met something, its
/// true gap is under twice the padding, and so under this.
pub const CLEAR_GAP: f64 = 2.5 * PADDING;

/// The most a loaded contact's normal turns in one interval, in radians.
pub const WIDEST_TURN: f64 = 1.0 / 80.0;

/// The most that a welded body turns in a crowd's step, or that a ball swerves on a table in one interval, in radians.
pub const WIDEST_FREE_TURN: f64 = 0.25;

/// A force over this many times a set's weight plus centripetal force is a sign of contacts that are almost in line, as
/// in a toggle mechanism. The rounding error of such a force would do work.
pub const TOGGLE_FORCE: f64 = 1e5;

/// A crowd's step starts from the last step's forces only if none exceeds this many times the crowd's weight plus
/// centripetal force. Balls that fit their space exactly would keep a larger force for ever, and be squeezed out by it.
pub const CARRIED_FORCE: f64 = 300.0;

/// How far removing overlaps may lift a set: the first number times the sum of the overlaps, or the second times the
/// touching gap, whichever is more. A larger lift comes from a wedge or a toggle mechanism.
pub const MOST_LIFT: [f64; 2] = [4.0, 0.2];

/// The rounding error of a short sum, such as a gap, as a share of its largest term.
pub const SUM_ROUNDING: f64 = 16.0 * f64::EPSILON;

/// The share by which a joint's length may differ from the distance between its ends, since both are typed as decimals.
pub const LENGTH_MISMATCH: f64 = 1e-3;

/// Two surfaces of rails or sides touch a ball at the same point if their unit normals differ by no more than this.
pub const SAME_NORMAL: f64 = 1e-7;

/// A ball slides from one part of a rail to the next without an impact if the normal turns by less than this angle.
pub const SMOOTH_JOINT: f64 = 1e-5;

/// An arc is tight if its radius is under this many ball radii. A ball inside it is then near both ends at once.
pub const TIGHT_ARC: f64 = 1.05;

/// The fraction of a contact's slip that may remain, and count as zero, after an interval planned to stop that slip.
pub const SLIP_LEFT: f64 = 1e-9;

/// The safety margin of the search for surfaces, as a fraction of the ball's radius.
pub const SURFACE_MARGIN: f64 = 1e-5;

/// The safety margin of a quick estimate of when two bodies meet, as a fraction of a coordinate, a speed or a squared
/// distance.
pub const LOOK_AHEAD_ROUNDING: f64 = 1e-12;

/// The number of parabolas in one period of a shake. Their error is (2π/48)³/125, or 1.8e-5, of the amplitude.
pub const SHAKE_PIECES: u32 = 48;

/// A driven side stops where the balls leave it less room than this, in radii.
pub const LEAST_ROOM: f64 = 1e-3;

/// The room in radii that hot elastic balls keep. Half the room would mean twice the speed and four times the impacts.
pub const RATTLING_ROOM: f64 = 0.01;

/// A ball is hot if it is more than this many times as fast as what squeezes it.
pub const HOT: f64 = 2.0;

/// At this restitution or above, impacts do not dissipate the energy that squeezing the balls adds.
pub const ELASTIC: f64 = 0.99;

/// The largest radius in a periodic box, as a fraction of its shortest period. No ball may touch two copies of another.
pub const WIDEST_IN_PERIOD: f64 = 0.24;

/// A driven side stops if one step of a crowd needs this many times the impulse that would bring all of the crowd's
/// balls to their top speed. Such an impulse means that the balls are wedged.
pub const WEDGING_IMPULSE: f64 = 300.0;

/// A ball counts as leaning on a side within this many radii of it, plus the distance that its path can stray.
pub const LEANING_GAP: f64 = 1e-2;

/// The highest speed that a scene may set, in m/s. A run stops if a side or the bath gives a ball more.
pub const FASTEST: f64 = 1e20;

/// The fewest members of a large crowd. A smaller one is cheap to solve closely, which a ball in a sharp wedge needs.
pub const LARGE_CROWD: f64 = 300.0;
/// The fewest steps that a crowd takes in the time √(R/g).
pub const STEPS_IN_A_FALL: f64 = 8.0;
/// The furthest that a crowd's fastest ball moves in one step, in mean radii.
pub const LONGEST_STRIDE: f64 = 0.5;
/// The fewest steps that a crowd takes in a radian of its fastest spring or orbit, or in its shortest time of relaxation.
pub const STEPS_IN_A_RADIAN: f64 = 4.0;
/// The fewest steps of a crowd per mean time between a ball's draws from the bath. A draw waits for a step to end.
pub const STEPS_IN_A_BATH_TURN: f64 = 8.0;

/// The speed under which a ball in a heap counts as quiet, as a fraction of √(gR).
pub const QUIET_SPEED: f64 = 1e-3;
/// How long every ball of a heap must be quiet before the heap is put to rest, in units of √(R/g).
pub const QUIET_TIME: f64 = 3.5;

/// Returns √(R/g), the unit of time for a heap. Returns zero without a pull, since nothing is then put to rest.
pub fn fall_time(pull: f64, radius: f64) -> f64 {
    if pull > 0.0 { (radius / pull).sqrt() } else { 0.0 }
}

/// Whether a speed, given by its square, is slow enough for a heap to be put to rest.
pub fn is_quiet(pull: f64, square: f64, radius: f64) -> bool {
    square < QUIET_SPEED * QUIET_SPEED * pull * radius
}

/// The unbalanced force allowed in a resting heap, as fractions of the whole heap's weight and of one ball's weight.
pub const IMBALANCE: [f64; 2] = [5e-7, 1e-4];

/// The quiet time, in units of √(R/g), after which only each ball's limit in [`IMBALANCE`] applies. A tightly wedged
/// ball bears forces so large that their rounding errors unbalance the heap as a whole.
pub const LONG_QUIET_TIME: f64 = 28.0;

/// The imbalance allowed for a ball that has been quiet for `quiet_time` times √(R/g). A true imbalance would have
/// moved it by then, so what remains is ever more likely to be the solver's error.
pub fn most_imbalance(quiet_time: f64) -> f64 {
    IMBALANCE[1] * (quiet_time / LONG_QUIET_TIME).clamp(1.0, 10.0)
}

/// The deepest overlap in a heap at rest, in radii.
pub const RESTING_OVERLAP: f64 = 1e-6;

/// How accurately a crowd's step is solved. With a fixed tolerance a heap would tremble for ever, so the tolerances
/// fall with the heap's speed.
pub mod step_tolerance {
    /// The tolerance of a rebound's solve, as a fraction of the fastest speed of approach.
    pub const REBOUND: f64 = 0.002;

    /// The height by which a heap of this many balls may rise before its steps are solved further, as a share of
    /// the deepest overlap. Errors add up in a large heap, and solving it further costs more.
    pub fn usual_lift(balls: usize) -> f64 {
        (balls as f64 / 500.0).max(0.7)
    }

    /// The steps per second that keep a circling point's chords within about a third of the `deepest` overlap of its
    /// arc. The point has this `speed`, and circles at the radius `arm`. Lengths are in metres.
    pub fn rate_for_turning(speed: f64, arm: f64, deepest: f64) -> f64 {
        speed / (3.0 * deepest * arm).sqrt()
    }

    /// A step is solved again if its turning would stretch a joint by this share of the deepest overlap.
    pub const STRETCH: f64 = 0.05;

    /// A step in which a joint turns so far that it sags by this many times the deepest overlap is too long.
    pub const DEEPEST_SAG: f64 = 8.0;

    /// The gap within which sticky balls in a crowd are welded, in multiples of the deepest overlap. A step that brings
    /// two balls together at a slant can leave them that far apart.
    pub const WELDING_GAP: f64 = 2.0;

    /// The longest step, in seconds, over which a side with this `acceleration` strays from its chord by half the
    /// `deepest` overlap, in metres.
    pub fn length_for_sag(acceleration: f64, deepest: f64) -> f64 {
        (4.0 * deepest / acceleration).sqrt()
    }

    /// A step that should end with a piece of a shake is lengthened by this fraction, lest rounding leave a tiny step.
    pub const OVERSHOOT: f64 = 1e-13;

    /// A heap is settling while its kinetic energy would lift it by less than this, in radii.
    pub const SETTLING_ENERGY: f64 = 1e-3;

    /// A force under this fraction of a ball's weight, or of the table's resistance, counts as rounding error.
    pub const LEAST_PUSH: f64 = 1e-6;

    /// The velocity tolerance, in m/s, that keeps the overlap after a step of `length` seconds within `deepest` metres.
    pub fn for_overlap(deepest: f64, length: f64) -> f64 {
        0.7 * deepest / length
    }

    /// The velocity tolerance, in m/s, that lets a heap of this typical `speed` settle. It falls with the heap's depth,
    /// as errors add up over layers. Its minimum is a fraction of `fall`, the speed that a free ball gains in a step.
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

    /// The overlap that may be left after a step in which a typical ball moves by `stride`. The result, `stride` and
    /// the scene's overlap `limit` are all in radii.
    pub fn overlap_left(stride: f64, limit: f64) -> f64 {
        0.9 * (0.1 * stride).min(limit).max(0.8 * super::RESTING_OVERLAP)
    }
}

/// The energy that an interval may gain by rounding, in joules. `magnitude` is the cluster's Σ(kinetic energy + m |g|
/// (|p| + R)). It decides the result when masses or distances are far from everyday sizes.
pub fn energy_allowance(energy: f64, magnitude: f64) -> f64 {
    (1e-10 * energy.max(1.0)).clamp(1e-13 * magnitude, 1e-10 * magnitude)
}

/// The widest gap that counts as touching, in metres. It is a little over 1e-9, so that rounding does not decide
/// whether bodies placed 1e-9 apart touch.
const TOUCH: f64 = 1.01e-9;

/// The larger of two numbers in one instruction. `f64::max` takes four, to allow for NaN.
#[inline(always)]
pub fn larger(a: f64, b: f64) -> f64 {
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

/// The tolerances, in metres, that decide whether a gap counts as open, touching or overlapping.
#[derive(Clone, Copy, Debug)]
pub struct GapLimits {
    /// A gap up to this counts as touching.
    pub touch: f64,
    /// No overlap stays deeper than this.
    pub overlap: f64,
}

impl GapLimits {
    /// How far a closed contact must sink further in before it causes an event. Every event then needs real motion, so
    /// rounding can never stall the clock.
    pub fn slack(self) -> f64 {
        self.overlap / 4.0
    }

    /// An event removes any overlap deeper than this, which leaves room for the gap to sink by one more `slack`.
    pub fn removal_depth(self) -> f64 {
        self.overlap / 2.0
    }

    /// The overlap up to which bodies may pass each other without colliding. It is just under `overlap`, to allow for
    /// rounding.
    pub fn graze(self) -> f64 {
        0.99 * self.overlap
    }

    /// The most that the gap of a closed contact may change in one interval.
    pub fn drift(self) -> f64 {
        self.overlap / 100.0
    }
}
