//! What *machines* have given to the balls: obstacles that move or are measured, shear and growth.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::body::{Body, BodyId};
use super::contact::{Contact, Load, SurfaceMotion};
use super::contact_set::ContactSet;
use super::rules::Rules;
use super::twist::Twist;

/// What one obstacle has given. The angular impulse is about its pivot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Given {
    pub impulse: [f64; 2],
    pub angular_impulse: f64,
    pub work: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// The work that shear and growth have done at contacts.
    pub deformation_work: f64,
    /// Sorted by obstacle.
    pub obstacles: Vec<(Body, Given)>,
}

impl Ledger {
    pub fn work(&self) -> f64 {
        self.obstacles.iter().fold(self.deformation_work, |sum, (_, given)| sum + given.work)
    }

    pub fn given_by(&self, obstacle: Body) -> Given {
        let found = self.obstacles.binary_search_by_key(&obstacle, |&(body, _)| body);
        found.map_or_else(|_| Given::default(), |entry| self.obstacles[entry].1)
    }

    /// Adds the contacts' impulses, which took no time.
    pub fn add_impulses(&mut self, set: &ContactSet, rules: &Rules) {
        for contact in &set.contacts {
            self.add_contact(set, contact, contact.impulse, 0.0, rules);
        }
    }

    /// Adds the contacts' forces over the last `elapsed` seconds, and then their impulses. `set` is the state at the end.
    pub fn add_interval(&mut self, set: &ContactSet, elapsed: f64, rules: &Rules) {
        for contact in &set.contacts {
            self.add_contact(set, contact, contact.force * elapsed, -0.5 * elapsed, rules);
        }
        self.add_impulses(set, rules);
    }

    /// `lead` is the time from the state of `set` to the middle of the span in which the `impulse` acts.
    #[inline]
    fn add_contact(&mut self, set: &ContactSet, contact: &Contact, impulse: Load, lead: f64, rules: &Rules) {
        self.deformation_work += contact.work_of_deformation(impulse);
        let BodyId::Surface(surface) = set.other(contact) else { return };
        let fixture = rules.fixtures.owner(surface);
        let Some(first_pivot) = fixture.pivot else { return };
        let (ball, surface) = (&set.bodies[contact.a], &set.bodies[contact.b]);
        let pivot = if contact.surface == SurfaceMotion::Still { first_pivot } else { surface.position };
        // The mean of a parabola over the span, as seen from the obstacle.
        let way = contact.relative(&set.velocities) * lead
            + contact.relative(&set.accelerations) * (lead * lead * 2.0 / 3.0);
        let turned = set.turned(contact, lead);
        let arm = contact.arm_from(pivot, ball, rules) - way + turned.normal * ball.radius;
        let push = -turned.vector(impulse);
        let angular_impulse = arm.perp_dot(push) - impulse.rolling * ball.radius;
        let work = set.work_of_obstacle(contact, impulse, lead);
        self.add_given(fixture.name, Given { impulse: push.into(), angular_impulse, work }, 1.0);
    }

    fn add_given(&mut self, obstacle: Body, given: Given, share: f64) {
        let entry =
            self.obstacles.binary_search_by_key(&obstacle, |&(body, _)| body).unwrap_or_else(|entry| {
                self.obstacles.insert(entry, (obstacle, Given::default()));
                entry
            });
        let sum = &mut self.obstacles[entry].1;
        sum.impulse = (DVec2::from(sum.impulse) + DVec2::from(given.impulse) * share).into();
        sum.angular_impulse += given.angular_impulse * share;
        sum.work += given.work * share;
    }

    pub fn add_share(&mut self, other: &Self, share: f64) {
        self.deformation_work += other.deformation_work * share;
        other.obstacles.iter().for_each(|&(obstacle, given)| self.add_given(obstacle, given, share));
    }
}

impl ContactSet {
    /// The work that moving obstacles, shear and growth do through each contact's `impulse`. `lead` is the time until the
    /// middle of the span in which those act.
    pub fn work_of_machines(&self, impulse: impl Fn(&Contact) -> Load, lead: f64) -> f64 {
        let contacts = if self.has_machines { &self.contacts[..] } else { &[] };
        contacts
            .iter()
            .fold(0.0, |sum, contact| sum + self.work_of_machines_at(contact, impulse(contact), lead))
    }

    pub fn work_of_machines_at(&self, contact: &Contact, impulse: Load, lead: f64) -> f64 {
        contact.work_of_deformation(impulse) + self.work_of_obstacle(contact, impulse, lead)
    }

    fn work_of_obstacle(&self, contact: &Contact, impulse: Load, lead: f64) -> f64 {
        if contact.surface == SurfaceMotion::Still {
            return 0.0;
        }
        let velocity @ Twist { rim, .. } = self.velocities[contact.b];
        self.turned(contact, lead).work(impulse, &self.bodies[contact.b], velocity)
            + impulse.rolling * self.rolling_lever_of_surface(contact) * rim
    }

    /// `contact` with the normal that it has in the middle of a span. That middle is `lead` seconds away.
    fn turned(&self, contact: &Contact, lead: f64) -> Contact {
        if lead == 0.0 || contact.curvature == 0.0 {
            return *contact;
        }
        let mean = contact.relative(&self.velocities) + contact.relative(&self.accelerations) * lead;
        Contact { normal: (contact.normal + mean * (lead * contact.curvature)).normalize(), ..*contact }
    }

    /// The lever that turns a surface's rim speed into its spin times the radius of the ball, negated. A side's belt has a
    /// rim speed and no spin.
    pub(super) fn rolling_lever_of_surface(&self, contact: &Contact) -> f64 {
        let radius = self.bodies[contact.a].radius;
        match contact.surface {
            SurfaceMotion::Swept => 1.0,
            SurfaceMotion::Steady if self.velocities[contact.b].rim != 0.0 => {
                radius / (radius - 1.0 / contact.curvature)
            }
            _ => 0.0,
        }
    }
}
