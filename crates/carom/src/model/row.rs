//! A row is one linear condition on two bodies. Every constraint is solved as rows, and the solvers know nothing else.

use glam::DVec2;

use super::rigid_body::RigidBody;
use super::twist::Twist;

/// The ways in which a contact acts. The contact has a row and a multiplier for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Normal,
    /// Coulomb friction, which acts at the rims, along the normal turned anticlockwise.
    Friction,
    /// The floor's resistance, which acts in the direction of friction but through the ball's centre.
    Resistance,
    /// A torque against rolling, divided by the radius.
    Rolling,
}

/// The condition `rate(x) + compliance × multiplier = target`, kept by a multiplier within `range`.
///
/// `x` holds each body's velocity, acceleration or shift, and the *rate* is the relative value along `direction`. The
/// condition may be unmet once the multiplier is at a bound, so a rigid row with range [0, ∞) means `rate(x) ≥ target`.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The indices of the two bodies in the solver's list. A positive multiplier pushes the second along `direction`,
    /// and the first against it. If a body is free along one axis only, `direction` must be along or across that axis.
    pub bodies: [usize; 2],
    pub direction: DVec2,
    /// What is added to `direction` for the second body. It is zero except for a string that pulleys lead round a corner.
    pub bend: DVec2,
    /// Each body's lever arm in radii: 0 through the centre, and 1 at the rim. A welded body can have any value.
    pub levers: [f64; 2],
    pub target: f64,
    /// How far the rate gives way for each unit of the multiplier, as a spring does. Zero makes the row rigid.
    pub compliance: f64,
    pub range: [f64; 2],
    /// Whether `range` is a multiple of a load, as Coulomb's bound is. The load is the multiplier of the nearest
    /// earlier row that does not have this flag.
    pub follows_load: bool,
    /// The force, impulse or shift that keeps the condition. A solver takes it as a first guess, and replaces it.
    pub multiplier: f64,
    /// The index of the contact that made this row, and which of that contact's rows it is.
    pub source: (usize, Part),
}

impl Row {
    /// A rigid row through the centres of two bodies, which can only push them apart along `direction`.
    #[inline(always)]
    pub fn pushing(bodies: [usize; 2], direction: DVec2) -> Self {
        Self {
            bodies,
            direction,
            bend: DVec2::ZERO,
            levers: [0.0; 2],
            target: 0.0,
            compliance: 0.0,
            range: [0.0, f64::INFINITY],
            follows_load: false,
            multiplier: 0.0,
            source: (0, Part::Normal),
        }
    }

    /// Returns a copy of this row that can also pull, with a multiplier down to −`limit`.
    pub fn pulling_up_to(self, limit: f64) -> Self {
        Self { range: [self.range[0].min(-limit), self.range[1]], ..self }
    }
    /// Each body, with the impulse that it gets from a unit multiplier.
    #[inline(always)]
    pub fn pushes(&self) -> [(usize, Twist); 2] {
        let push = |side: usize, linear| (self.bodies[side], Twist { linear, rim: -self.levers[side] });
        [push(0, -self.direction), push(1, self.direction + self.bend)]
    }

    /// The target minus the rate, when the row's two bodies have the velocities, accelerations or shifts `a` and `b`.
    #[inline(always)]
    pub fn shortfall_at(&self, [a, b]: [Twist; 2]) -> f64 {
        self.target - (self.direction.dot(b.linear - a.linear) + self.bend.dot(b.linear))
            + (self.levers[0] * a.rim + self.levers[1] * b.rim)
    }

    #[inline(always)]
    pub fn shortfall(&self, x: &[Twist]) -> f64 {
        self.shortfall_at([x[self.bodies[0]], x[self.bodies[1]]])
    }

    /// The change in the rate that a unit multiplier makes.
    #[inline]
    pub fn inverse_mass(&self, bodies: &[RigidBody]) -> f64 {
        self.pushes().iter().map(|&(body, push)| bodies[body].response(push).dot(push)).sum()
    }

    /// Applies a multiplier of `amount` to the entries in `x` of the row's two bodies.
    #[inline]
    pub fn apply(&self, amount: f64, bodies: &[RigidBody], x: &mut [Twist]) {
        for (body, push) in self.pushes() {
            x[body] += bodies[body].response(push * amount);
        }
    }

    /// The bounds of the multiplier: `range`, multiplied by `load` if the row has `follows_load` set.
    #[inline]
    pub fn bounds(&self, load: f64) -> [f64; 2] {
        if self.follows_load { self.range.map(|bound| bound * load) } else { self.range }
    }

    /// Returns a copy of this row whose multiplier has the fixed bounds −`limit` and `limit`.
    pub fn limited_to(self, limit: f64) -> Self {
        Self { range: [-limit, limit], follows_load: false, ..self }
    }
}

/// A row with up to three bodies, each of which is pushed in a direction of its own.
#[derive(Clone, Copy, Debug)]
pub struct WideRow {
    /// Holds the target, the compliance, the bounds and the multiplier. Its direction is not used.
    pub row: Row,
    /// Each body, with the impulse that it gets from a unit multiplier.
    pub pushes: [(usize, Twist); 3],
}

impl WideRow {
    /// A row without bounds, which belongs to no contact.
    pub fn equality(pushes: [(usize, Twist); 3], target: f64) -> Self {
        let row = Row { target, ..Row::pushing([pushes[0].0; 2], DVec2::ZERO) }.pulling_up_to(f64::INFINITY);
        Self { row, pushes }
    }

    pub fn rate(&self, x: &[Twist]) -> f64 {
        self.pushes.iter().map(|&(body, push)| push.dot(x[body])).sum()
    }
}

impl From<Row> for WideRow {
    fn from(row: Row) -> Self {
        let [first, second] = row.pushes();
        Self { row, pushes: [first, second, (first.0, Twist::ZERO)] }
    }
}
