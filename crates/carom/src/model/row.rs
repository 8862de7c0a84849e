//! One condition on two bodies. Every constraint is solved as rows, and the solvers know nothing else of it.

use glam::DVec2;

use super::rigid_body::RigidBody;
use super::twist::Twist;

/// The ways in which a contact acts. It has a row, and a multiplier, for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Normal,
    /// Along the normal turned left, at the rims.
    Friction,
    /// The floor's: in the direction of friction, but through the ball's centre.
    Resistance,
    /// A torque against rolling, over the radius.
    Rolling,
}

/// The condition `rate(x) = target`, kept by a multiplier within `range`. At a bound the condition gives way,
/// so with the range [0, ∞) it is `rate(x) ≥ target`.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The places of the two bodies. A positive multiplier pushes the second along `direction`, and the first
    /// against it. Where a body is free along one axis only, `direction` is along or across that axis.
    pub bodies: [usize; 2],
    pub direction: DVec2,
    /// For each body, the lever arm in radii: 0 through the centre, and 1 at the rim. A compound has others.
    pub levers: [f64; 2],
    pub target: f64,
    pub range: [f64; 2],
    /// Whether `range` is in units of the multiplier of the last row before it that follows none, as Coulomb's bound is.
    pub follows_load: bool,
    /// A first guess going in, and the force, impulse or shift coming out.
    pub multiplier: f64,
    /// The index of the constraint that it came from, and which of its rows it is.
    pub source: (usize, Part),
}

impl Row {
    /// Each body, with the impulse that it gets from a unit multiplier.
    #[inline(always)]
    pub fn pushes(&self) -> [(usize, Twist); 2] {
        let push = |side: usize, linear| (self.bodies[side], Twist { linear, rim: -self.levers[side] });
        [push(0, -self.direction), push(1, self.direction)]
    }

    /// How far the rate falls short of the target, where the two bodies have these vectors.
    #[inline(always)]
    pub fn shortfall_at(&self, [a, b]: [Twist; 2]) -> f64 {
        self.target - self.direction.dot(b.linear - a.linear)
            + (self.levers[0] * a.rim + self.levers[1] * b.rim)
    }

    #[inline]
    pub fn shortfall(&self, x: &[Twist]) -> f64 {
        self.shortfall_at(self.bodies.map(|body| x[body]))
    }

    /// The rate that a unit multiplier gives.
    #[inline]
    pub fn inverse_mass(&self, bodies: &[RigidBody]) -> f64 {
        self.pushes().iter().map(|&(body, push)| bodies[body].response(push).dot(push)).sum()
    }

    #[inline]
    pub fn apply(&self, amount: f64, bodies: &[RigidBody], x: &mut [Twist]) {
        for (body, push) in self.pushes() {
            x[body] += bodies[body].response(push * amount);
        }
    }

    /// The bounds of the multiplier, where that of the row that it follows is `load`.
    #[inline]
    pub fn bounds(&self, load: f64) -> [f64; 2] {
        if self.follows_load { self.range.map(|bound| bound * load) } else { self.range }
    }

    /// The same condition, kept by a multiplier no larger than `limit`.
    pub fn limited_to(self, limit: f64) -> Self {
        Self { range: [-limit, limit], follows_load: false, ..self }
    }
}

/// A row whose rate can have a third body in it.
#[derive(Clone, Copy, Debug)]
pub struct WideRow {
    /// For its target, its bounds and its multiplier.
    pub row: Row,
    /// Each body, with the impulse that it gets from a unit multiplier.
    pub pushes: [(usize, Twist); 3],
}

impl WideRow {
    /// A condition that holds with any multiplier, and that belongs to no contact.
    pub fn equality(pushes: [(usize, Twist); 3], target: f64) -> Self {
        let row = Row {
            bodies: [pushes[0].0; 2],
            direction: DVec2::ZERO,
            levers: [0.0; 2],
            target,
            range: [f64::NEG_INFINITY, f64::INFINITY],
            follows_load: false,
            multiplier: 0.0,
            source: (usize::MAX, Part::Normal),
        };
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
