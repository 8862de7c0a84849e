//! The interface through which the exact solver reads a row, whether the row acts on two bodies or on three.

use crate::model::tolerance::larger;
use crate::model::{RigidBody, Row, Twist, WideRow};

pub trait Condition {
    /// The row that holds the target, the compliance, the bounds and the multiplier.
    fn row(&self) -> &Row;
    fn set_multiplier(&mut self, multiplier: f64);
    /// Each body, with the impulse that it gets from a unit multiplier.
    fn pushes(&self) -> impl Iterator<Item = (usize, Twist)> + Clone;
    /// How far the rate falls short of the target.
    fn shortfall(&self, x: &[Twist]) -> f64;
    /// The size of the row's entries in `x`, which sets the size of its rounding error.
    fn size(&self, x: &[Twist]) -> f64;

    /// How far the row is from being met: the shortfall, minus compliance × multiplier.
    #[inline(always)]
    fn residual(&self, x: &[Twist]) -> f64 {
        self.shortfall(x) - self.row().compliance * self.row().multiplier
    }

    /// How much a unit multiplier lowers the residual.
    #[inline(always)]
    fn diagonal(&self, bodies: &[RigidBody]) -> f64 {
        self.pushes().map(|(body, push)| bodies[body].response(push).dot(push)).sum::<f64>()
            + self.row().compliance
    }

    #[inline(always)]
    fn apply(&self, amount: f64, bodies: &[RigidBody], x: &mut [Twist]) {
        for (body, push) in self.pushes() {
            x[body] += bodies[body].response(push * amount);
        }
    }
}

impl Condition for Row {
    fn row(&self) -> &Row {
        self
    }

    fn set_multiplier(&mut self, multiplier: f64) {
        self.multiplier = multiplier;
    }

    #[inline(always)]
    fn pushes(&self) -> impl Iterator<Item = (usize, Twist)> + Clone {
        Row::pushes(self).into_iter()
    }

    #[inline(always)]
    fn shortfall(&self, x: &[Twist]) -> f64 {
        Row::shortfall(self, x)
    }

    #[inline(always)]
    fn size(&self, x: &[Twist]) -> f64 {
        let (a, b) = (x[self.bodies[0]], x[self.bodies[1]]);
        larger(larger(a.linear.x.abs(), a.linear.y.abs()), larger(b.linear.x.abs(), b.linear.y.abs()))
            + (self.levers[0] * a.rim).abs()
            + (self.levers[1] * b.rim).abs()
    }
}

impl Condition for WideRow {
    fn row(&self) -> &Row {
        &self.row
    }

    fn set_multiplier(&mut self, multiplier: f64) {
        self.row.multiplier = multiplier;
    }

    fn pushes(&self) -> impl Iterator<Item = (usize, Twist)> + Clone {
        self.pushes.into_iter()
    }

    fn shortfall(&self, x: &[Twist]) -> f64 {
        self.row.target - self.rate(x)
    }

    fn size(&self, x: &[Twist]) -> f64 {
        self.pushes().map(|(body, _)| x[body].linear.abs().max_element()).fold(self.row.size(x), f64::max)
    }
}
