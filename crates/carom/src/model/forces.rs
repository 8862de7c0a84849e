//! The forces on a ball other than those of its contacts.
//!
//! A body's [*field*](RigidBody::field) is the acceleration that gravity and an applied force give it. *Resistance*
//! is a table's. Flight, contact sets and crowds all take both from here. Springs, attractors and drag are
//! [varying forces](super::varying), which a contact set adds to its bodies' fields.

use std::sync::Arc;

use glam::DVec2;

use super::attractor::Attractor;
use super::drag::Drag;
use super::rigid_body::RigidBody;
use super::twist::Twist;

#[derive(Clone, Debug)]
pub struct Forces {
    pub gravity: DVec2,
    /// The part of `gravity` along axes that wrap. It has no potential energy, and does work.
    pub endless_gravity: DVec2,
    /// The height of the floor at the start, from which potential energy is measured.
    pub floor: Option<f64>,
    /// The largest force per kilogram with which the floor resists a ball's motion along it.
    pub floor_resistance: f64,
    /// The largest force per kilogram with which a table, seen from above, resists a ball's motion.
    pub table_resistance: f64,
    /// The rate at which a table slows a spin, in rad/s².
    pub spin_resistance: f64,
    /// The largest acceleration that any piston gets from its force.
    pub piston_pull: f64,
    /// The drag on each ball that states none of its own.
    pub drag: Drag,
    pub attractors: Arc<[Attractor]>,
}

impl Forces {
    /// The acceleration of a body that touches nothing.
    #[inline]
    pub fn acceleration(&self, body: &RigidBody, velocity: Twist) -> Twist {
        Twist::linear(body.field) + self.resistance(body, velocity)
    }

    /// The acceleration from a table's resistance. On a ball at rest, it opposes the field up to its limit.
    #[inline]
    pub fn resistance(&self, body: &RigidBody, velocity: Twist) -> Twist {
        let mut resistance = Twist::ZERO;
        if self.table_resistance > 0.0 && body.is_ball() {
            resistance.linear = match velocity.linear.try_normalize() {
                Some(direction) => direction * -self.table_resistance,
                None => self.table_hold(body.field),
            };
        }
        if self.spin_resistance > 0.0 && velocity.rim != 0.0 && body.is_ball() {
            resistance.rim = -(self.spin_resistance * body.radius).copysign(velocity.rim);
        }
        resistance
    }

    /// The acceleration with which a table opposes a `push` on a still ball.
    pub fn table_hold(&self, push: DVec2) -> DVec2 {
        -push.clamp_length_max(self.table_resistance)
    }

    /// The velocity of a body that touches nothing, `span` seconds later. A table stops a ball, and never reverses it.
    /// The table also opposes `pushed`, the velocity that contacts are expected to add meanwhile.
    pub fn velocity_after(&self, body: &RigidBody, velocity: Twist, pushed: DVec2, span: f64) -> Twist {
        let Twist { mut linear, mut rim } = velocity;
        linear += body.field * span;
        if self.has_resistance() && body.is_ball() {
            let (unresisted, most) = (linear + pushed, self.table_resistance * span);
            if unresisted.length_squared() < most * most {
                linear -= unresisted;
            } else {
                linear += unresisted.normalize_or_zero() * -self.table_resistance * span;
            }
            rim = (rim.abs() - self.spin_resistance * body.radius * span).max(0.0).copysign(rim);
        }
        Twist { linear, rim }
    }

    /// Whether a body that touches nothing is in free flight: gravity alone acts on it, so its path needs no planning.
    #[inline]
    pub fn may_fly(&self, body: &RigidBody, is_moving: bool, is_spinning: bool) -> bool {
        let is_slowed =
            (is_moving && self.table_resistance > 0.0) || (is_spinning && self.spin_resistance > 0.0);
        !is_slowed && (body.field == self.gravity || !body.is_ball())
    }

    /// Whether a force can turn a ball on a table. The resistance then turns with the ball, so its path must be followed
    /// in short intervals.
    #[inline]
    pub fn may_swerve(&self, body: &RigidBody) -> bool {
        self.table_resistance > 0.0 && body.field != DVec2::ZERO && body.is_ball()
    }

    /// The time until a table stops a ball or its spin, after which a path with this constant acceleration is wrong.
    #[inline]
    pub fn parabola_lifetime(&self, velocity: Twist, acceleration: Twist) -> f64 {
        let Twist { linear, rim } = velocity;
        let stop =
            |resistance: f64, time: f64| if resistance > 0.0 && time > 0.0 { time } else { f64::INFINITY };
        stop(self.table_resistance, -linear.length_squared() / linear.dot(acceleration.linear))
            .min(stop(self.spin_resistance, -rim / acceleration.rim))
    }

    /// Makes `velocity` exactly zero where a table has slowed it from `before` to within `rounding`, or past zero.
    pub fn finish_stop(&self, velocity: &mut Twist, before: Twist, rounding: f64) {
        if self.table_resistance > 0.0
            && before.linear != DVec2::ZERO
            && velocity.linear.dot(before.linear.normalize_or_zero()) <= rounding
        {
            velocity.linear = DVec2::ZERO;
        }
        if self.spin_resistance > 0.0 && before.rim != 0.0 && velocity.rim * before.rim.signum() <= rounding {
            velocity.rim = 0.0;
        }
    }

    /// The energy lost to resistance in `span` seconds. `first` is the body's initial velocity, and `mean` its mean.
    pub fn dissipation(&self, body: &RigidBody, first: Twist, mean: Twist, span: f64) -> f64 {
        let is_turned = first.linear == DVec2::ZERO || self.may_swerve(body);
        let opposed = if is_turned { Twist { linear: mean.linear, ..first } } else { first };
        -body.dot(self.resistance(body, opposed), mean) * span
    }

    /// The potential energy per kilogram. Gravity's is measured from the height at which a ball of this radius touches
    /// the floor, and an attractor's from far away. An applied force has none: its effect is counted as work.
    #[inline(always)]
    pub fn potential(&self, position: DVec2, radius: f64) -> f64 {
        if self.gravity == DVec2::ZERO && self.attractors.is_empty() {
            return 0.0;
        }
        let lowest = self.floor.map_or(0.0, |floor| floor + radius);
        let in_gravity = -(self.gravity - self.endless_gravity).dot(position - DVec2::new(0.0, lowest));
        self.attractors.iter().fold(in_gravity, |sum, attractor| sum + attractor.potential(position, radius))
    }

    /// Returns the *pull* on a group of balls: a bound on the acceleration that they or a piston can have without
    /// contacts. The pull replaces g in tolerances and in the length of a step.
    pub fn pull(&self, strongest_field: f64) -> f64 {
        self.gravity.length().max(strongest_field) + self.table_resistance + self.piston_pull
    }

    /// Whether a table slows a ball or its spin.
    pub fn has_resistance(&self) -> bool {
        self.table_resistance > 0.0 || self.spin_resistance > 0.0
    }
}
