//! One contact of an impact, and the ends at which it acts on rigid bodies.

use carom::ImpactSide;
use glam::DVec2;

use super::bodies::{BEFORE, Motion, RigidBody};
use crate::ink::Ink;
use crate::obstacle::Obstacle;
use crate::side_style::SideLook;

/// A [`carom::ImpactContact`], oriented so that its first body is movable, and with rounding errors set to zero.
pub struct Contact {
    pub names: [String; 2],
    /// The index of its first body among the impact's balls.
    pub ball: usize,
    pub partner: Partner,
    /// The partner, if that is a side that moves, slides or is thermal.
    pub side: Option<ImpactSide>,
    /// The string or rod that the contact stands for. The impulse is then negative where it pulls.
    pub joint: Option<Link>,
    pub normal: DVec2,
    /// What stands for the normal at the partner. It differs only on a string over pulleys.
    pub far_normal: DVec2,
    pub normal_speed: f64,
    /// The velocity w that a moving obstacle, shear or growth adds to the partner's surface, as the first body sees it.
    pub surface_velocity: DVec2,
    /// The work that those have done here.
    pub work: f64,
    pub impulse: f64,
    pub friction: f64,
    pub slip: f64,
    pub tangential_impulse: f64,
    pub sticks: bool,
    pub is_approaching: bool,
}

/// A string or a rod.
pub struct Link {
    pub name: String,
    pub is_rod: bool,
    /// The other ball's centre, or the nearest point at which the joint is fixed or runs over a pulley.
    pub far_end: DVec2,
    /// The pulleys, in order from the contact's first body.
    pub pulleys: Vec<DVec2>,
}

/// The second body of a contact.
#[derive(Clone)]
pub enum Partner {
    /// Another of the impact's balls, by its index.
    Movable(usize),
    /// A ball that the hand holds.
    Held { radius: f64, ink: Ink },
    /// A side of the box.
    Side(SideLook),
    /// A peg, a rail, a ring or an arc.
    Obstacle(Obstacle),
    /// A pulley that the ball hits, with its position.
    Pulley(DVec2),
    /// The fixed end of a string or a rod.
    Anchor,
    /// A burst, with its centre.
    Burst(DVec2),
}

impl Contact {
    pub fn is_rod(&self) -> bool {
        self.joint.as_ref().is_some_and(|joint| joint.is_rod)
    }

    /// The pulleys that the contact's string runs over.
    pub fn pulleys(&self) -> &[DVec2] {
        self.joint.as_ref().map_or(&[], |joint| &joint.pulleys)
    }

    /// The name of the contact's string or rod. It is empty for bodies that touch.
    pub fn joint_name(&self) -> &str {
        self.joint.as_ref().map_or("", |joint| &joint.name)
    }

    /// How fast the normal speed `u` violates the contact: bodies approach, a string stretches, or a rod does either.
    pub fn closing_speed(&self, u: f64) -> f64 {
        self.joint.as_ref().map_or(-u, |joint| if joint.is_rod { u.abs() } else { u })
    }

    /// The speed along n of the contact's side and of its machines, before or after the impact.
    pub fn side_speed(&self, moment: usize) -> f64 {
        let of_side =
            self.side.map_or(0.0, |side| [side.before, side.after][moment] * self.normal[side.side.axis()]);
        of_side + self.surface_velocity.dot(self.normal) + 0.0
    }

    /// The part of the partner's velocity that no impact changes: that of machines, and of a side that is driven.
    pub fn driven_velocity(&self) -> DVec2 {
        self.surface_velocity
            + if self.piston_mass().is_some() { DVec2::ZERO } else { self.side_velocity(BEFORE) }
    }

    pub fn has_machine(&self) -> bool {
        self.surface_velocity != DVec2::ZERO
    }

    /// The velocity of the surface of the contact's side. A belt's sliding is included only if friction acts.
    pub fn side_velocity(&self, moment: usize) -> DVec2 {
        let Some(side) = self.side else { return DVec2::ZERO };
        let slide = if self.friction > 0.0 && side.temperature.is_none() { side.slide } else { 0.0 };
        let axis = side.side.axis();
        DVec2::AXES[axis] * [side.before, side.after][moment] + DVec2::AXES[1 - axis] * slide
    }

    pub fn piston_mass(&self) -> Option<f64> {
        self.side?.mass
    }

    /// The indices of its one or two movable balls.
    pub fn balls(&self) -> impl Iterator<Item = usize> + use<> {
        let other = if let Partner::Movable(other) = self.partner { Some(other) } else { None };
        [self.ball].into_iter().chain(other)
    }
}

/// A body that a contact acts on. A contact with something fixed has one end, and any other has two.
pub struct End<'a> {
    /// The body's index among the impact's bodies.
    pub index: usize,
    pub body: &'a RigidBody,
    /// Where the impulse acts.
    pub point: DVec2,
    /// The direction n at this end.
    pub normal: DVec2,
    /// The impulse's lever arm about the body's centre of mass.
    pub arm: f64,
    /// −1 for the body that n points away from, and 1 for the other.
    pub sign: f64,
}

impl End<'_> {
    /// The inverse of the body's effective mass at this contact.
    pub fn mobility(&self) -> f64 {
        1.0 / self.body.mass + self.arm * self.arm * self.body.inverse_inertia()
    }

    /// The speed along n of the point where the impulse acts.
    pub fn speed(&self, motion: Motion) -> f64 {
        motion.velocity.dot(self.normal) + motion.spin * self.arm
    }

    /// The speed u at which the ends of a contact separate.
    pub fn normal_speed(ends: &[Self], motions: &[Motion]) -> f64 {
        ends.iter().map(|end| end.sign * end.speed(motions[end.index])).sum()
    }

    /// Returns the body's `motion` after the contact has applied `impulse`.
    pub fn pushed(&self, motion: Motion, impulse: f64) -> Motion {
        Motion {
            velocity: motion.velocity + self.normal * (self.sign * impulse / self.body.mass),
            spin: motion.spin + self.sign * impulse * self.arm * self.body.inverse_inertia(),
        }
    }
}
