//! The motion of balls that touch nothing, and spin steadily about their centre of mass as one rigid body. Welded balls
//! do, and so do balls that rods or taut strings hold in shape. The motion is in closed form.
//!
//! Vectors are complex numbers here. If the spin is ω, a ball's velocity relative to the centre of mass is
//! u(t) = u e^iωt, and its arm is u(t)/iω. So the velocities say all that is needed, and no arm is measured.

use glam::{DMat2, DVec2, DVec3};

use crate::geometry::{Path, Time, advance, chord, mean_lead};
use crate::model::tolerance::{BALANCE, PADDING, SUM_ROUNDING};
use crate::model::{Contact, ContactSet, Rules, Twist};

/// The most that a set turns in one interval, in radians. [`mean_lead`] is exact up to here.
const WIDEST_SPIN: f64 = 0.5;

/// A set's steady rotation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spin {
    /// The angular velocity in rad/s. It is never zero.
    pub rate: f64,
}

/// What a spinning set adds to the account over some time.
pub struct SpinSums {
    /// The virial of its welds, rods and strings.
    pub virial: DMat2,
    /// The true kinetic integral, minus the one that its balls' parabolas give.
    pub kinetic_correction: DVec3,
}

impl Spin {
    /// Returns the spin of `set` if it is steady. The set must have the accelerations of this instant.
    pub fn of(set: &ContactSet, rules: &Rules) -> Option<Self> {
        let is_free = set.bodies.len() == set.len()
            && set.contacts.iter().all(Contact::is_straight_joint)
            && set.varying.is_none()
            && !rules.forces.has_resistance()
            && set.bodies.iter().all(|body| body.field == set.bodies[0].field);
        if !is_free {
            return None;
        }
        // Each welded body and each joint has a rate of turning, and a length by which that rate gives a speed.
        let of_welds = set.compounds.list.iter().map(|compound| {
            (set.velocities[compound.first].rim / set.bodies[compound.first].radius, compound.body.radius)
        });
        let of_joints = set.contacts.iter().map(|joint| {
            let across = joint.normal.perp_dot(joint.relative(&set.velocities));
            (across * joint.curvature, 1.0 / joint.curvature.abs())
        });
        let mut parts = of_welds.chain(of_joints);
        let (rate, length) = parts.next()?;
        let turns_as_one = rate.abs() * length > set.speed_rounding()
            && parts.all(|(other, length)| (other - rate).abs() * length <= set.speed_rounding());
        let spin = Self { rate };
        (turns_as_one && (set.contacts.is_empty() || spin.is_kept_by_joints(set))).then_some(spin)
    }

    /// Whether the joints give each ball just its centripetal acceleration. If they do now, they do for ever.
    fn is_kept_by_joints(self, set: &ContactSet) -> bool {
        let (field, drift) = (set.bodies[0].field, drift(set));
        let fastest = set.velocities.iter().map(|v| v.linear.distance(drift)).fold(0.0, f64::max);
        let rounding = SUM_ROUNDING * (field.length() + self.rate.abs() * drift.length());
        let tolerance = BALANCE * self.rate.abs() * fastest + rounding;
        set.velocities.iter().zip(&set.accelerations).all(|(velocity, acceleration)| {
            let centripetal = (velocity.linear - drift).perp() * self.rate;
            acceleration.linear.distance(field + centripetal) <= tolerance
        })
    }

    /// Returns the longest interval over which the balls' parabolas stay close enough to their arcs, and gives the balls
    /// the accelerations of those parabolas.
    ///
    /// At a fraction φ of a turn through θ, a ball with the arm r strays by r θ³ φ² (1 − φ)/6, which is under r θ³/40.
    /// For a ball that is not padded, the search for impacts allows for twice the allowed stray × φ².
    pub fn plan(self, set: &mut ContactSet, is_padded: bool, rules: &Rules) -> f64 {
        let (drift, mut angle_cubed) = (drift(set), f64::INFINITY);
        for (body, velocity) in set.bodies.iter().zip(&set.velocities) {
            let arm = velocity.linear.distance(drift) / self.rate.abs();
            let allowed = if is_padded { 32.0 * PADDING * body.radius } else { 12.0 * rules.scale.stray() };
            angle_cubed = angle_cubed.min(allowed / arm);
        }
        let length = libm::cbrt(angle_cubed).min(WIDEST_SPIN) / self.rate.abs();
        let (field, bend) = (set.bodies[0].field, self.bend(length));
        for (velocity, acceleration) in set.velocities.iter().zip(&mut set.accelerations) {
            *acceleration = Twist::linear(field + bend.rotate(velocity.linear - drift));
        }
        length
    }

    /// Moves `set` on by `elapsed` seconds. The forces in its joints turn with it, and keep their size.
    pub fn advance(self, set: &mut ContactSet, elapsed: f64) {
        let (field, drift) = (set.bodies[0].field, drift(set));
        let (bend, turn) = (self.bend(elapsed), chord(self.rate * elapsed));
        set.top_speed = 0.0;
        for (body, velocity) in set.bodies.iter_mut().zip(&mut set.velocities) {
            let (before, relative) = (*velocity, velocity.linear - drift);
            body.position = advance(body.position, before.linear, field + bend.rotate(relative), elapsed).0;
            velocity.linear += field * elapsed + turn.rotate(relative);
            set.top_speed = set.top_speed.max(before.size()).max(velocity.size());
        }
        for joint in &mut set.contacts {
            joint.normal += turn.rotate(joint.normal);
        }
        set.compounds.measure(&set.bodies);
    }

    /// The sums over the first `elapsed` seconds of the interval that [`Spin::plan`] has given `set`.
    pub fn sums(self, set: &ContactSet, elapsed: f64) -> SpinSums {
        let (field, drift) = (set.bodies[0].field, drift(set));
        let (mut trace, mut squares, mut along_parabolas) = (0.0, DVec2::ZERO, DVec3::ZERO);
        for ((body, velocity), acceleration) in set.bodies.iter().zip(&set.velocities).zip(&set.accelerations)
        {
            let relative = velocity.linear - drift;
            trace += body.mass * relative.length_squared();
            squares += body.mass * relative.rotate(relative);
            let parabola = Path::endless(Time::ZERO, DVec2::ZERO, relative, acceleration.linear - field);
            along_parabolas += body.mass * parabola.velocity_moments(Time::from_seconds(elapsed));
        }
        // In Σ m u⊗u the trace stays, and the rest is Σ m u², which turns at twice the rate.
        let turned = squares.rotate(-chord(2.0 * self.rate * elapsed).perp() / (2.0 * self.rate));
        let [xx, xy, yy] =
            [trace * elapsed + turned.x, turned.y, trace * elapsed - turned.x].map(|it| 0.5 * it);
        SpinSums {
            // The force on a ball is −m ω² times its arm, and the arm is at right angles to u.
            virial: DMat2::from_cols_array(&[-yy, xy, xy, -xx]),
            kinetic_correction: DVec3::new(xx, xy, yy) - along_parabolas,
        }
    }

    /// The factor that turns u into the acceleration of a parabola that is back on the arc after `span` seconds.
    fn bend(self, span: f64) -> DVec2 {
        mean_lead(self.rate * span) * (2.0 * self.rate)
    }
}

/// The velocity of the centre of mass.
fn drift(set: &ContactSet) -> DVec2 {
    let (first, members) = (set.velocities[0].linear, set.bodies.iter().zip(&set.velocities));
    first + members.map(|(body, velocity)| (velocity.linear - first) * body.mass).sum::<DVec2>() / set.mass()
}
