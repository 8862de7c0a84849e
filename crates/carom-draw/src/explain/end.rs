//! Where a contact acts on a rigid body.

use glam::DVec2;

use super::bodies::{Motion, RigidBody};
use super::participants::{Contact, Participants};

/// One of the one or two bodies that a contact acts on.
pub struct End<'a> {
    /// Its index among the impact's bodies.
    pub index: usize,
    pub body: &'a RigidBody,
    /// Where the impulse acts.
    pub point: DVec2,
    pub arm: f64,
    /// −1 for the body that n points away from, and 1 for the other.
    pub sign: f64,
}

impl<'a> End<'a> {
    pub fn of(participants: &'a Participants, contact: &Contact) -> Vec<Self> {
        let end = |(ball, sign): (usize, f64)| {
            let (index, centre) = (participants.body_of[ball], participants.balls[ball].position);
            let body = &participants.bodies[index];
            let point = if contact.joint.is_some() { centre } else { participants.point(contact) };
            Self { index, body, point, arm: body.lever_arm(centre, contact.normal), sign }
        };
        contact.balls().zip([-1.0, 1.0]).map(end).collect()
    }

    /// One over the effective mass.
    pub fn mobility(&self) -> f64 {
        1.0 / self.body.mass + self.arm * self.arm * self.body.inverse_inertia()
    }

    /// The speed along `normal` of the point where the impulse acts.
    pub fn speed(&self, normal: DVec2, motion: Motion) -> f64 {
        motion.velocity.dot(normal) + motion.spin * self.arm
    }

    /// u, at which the ends of a contact part.
    pub fn normal_speed(ends: &[Self], normal: DVec2, motions: &[Motion]) -> f64 {
        ends.iter().map(|end| end.sign * end.speed(normal, motions[end.index])).sum()
    }

    /// `motion`, after its contact has pushed with `impulse`.
    pub fn pushed(&self, normal: DVec2, motion: Motion, impulse: f64) -> Motion {
        Motion {
            velocity: motion.velocity + normal * (self.sign * impulse / self.body.mass),
            spin: motion.spin + self.sign * impulse * self.arm * self.body.inverse_inertia(),
        }
    }
}
