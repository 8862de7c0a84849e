//! Sticking: which balls of a contact set are welded when they meet.

use super::Engine;
use crate::contact::thermal::heats;
use crate::model::body::BodyId;
use crate::model::contact::Contact;
use crate::model::contact_set::ContactSet;

impl Engine {
    /// Whether `other` is a ball that is welded to `ball`, and not that ball's image across a periodic box.
    pub(super) fn is_same_body(&self, ball: usize, other: BodyId) -> bool {
        let (balls, position) = (self.balls(), |ball: usize| self.balls().path(ball).at(self.now).0);
        other.ball().filter(|&other| balls.joints.welds.share_body(ball, other)).is_some_and(|other| {
            balls.joints.welds.move_as_one(
                ball,
                other,
                self.rules.space.count_periods(position(other) - position(ball)),
            )
        })
    }

    /// Whether the two balls of `contact` touch, do not part, and are to be welded. A body that meets itself across a
    /// periodic box is welded there, sticky or not.
    pub(super) fn welds(&self, set: &ContactSet, contact: &Contact) -> bool {
        contact.joint.is_none()
            && contact.b < set.len()
            && set.bodies[contact.b].is_ball()
            && (self.balls().joints.stick(set.balls[contact.a], set.balls[contact.b])
                || set.compounds.has_both(contact.a, contact.b))
            && contact.normal_speed(&set.velocities) <= set.speed_rounding()
    }

    /// Whether a contact of a gathered set counts as an impact: it approaches, slides as it is welded, or is heated.
    pub(super) fn collides(&self, set: &ContactSet, contact: &Contact) -> bool {
        set.is_approaching(contact)
            || heats(set, contact, &self.rules).is_some()
            || (self.welds(set, contact) && set.collides_in_weld(contact, self.balls(), self.now))
    }

    pub(super) fn has_impact(&self, set: &ContactSet) -> bool {
        set.contacts.iter().any(|contact| self.collides(set, contact)) || set.bends_a_bar()
    }

    /// Makes the welds that are due in `set`, and returns their contacts. Those, and all others within one body,
    /// leave the set. The velocities are not yet those of rigid bodies.
    pub(super) fn weld(&mut self, set: &mut ContactSet) -> Vec<Contact> {
        if self.balls().joints.is_empty() {
            return Vec::new();
        }
        let welded: Vec<Contact> =
            set.contacts.iter().filter(|contact| self.welds(set, contact)).copied().collect();
        if !welded.is_empty() {
            self.flight.set_welds(&pairs(set, &welded), true, self.now);
            set.form_compounds(self.balls(), &self.rules);
        }
        set.contacts.retain(|contact| !set.compounds.has_both(contact.a, contact.b));
        welded
    }

    /// Takes back a [`Engine::weld`] whose solve has come to nothing.
    pub(super) fn unweld(&mut self, set: &ContactSet, welded: &[Contact]) {
        self.flight.set_welds(&pairs(set, welded), false, self.now);
    }
}

fn pairs(set: &ContactSet, contacts: &[Contact]) -> Vec<[usize; 2]> {
    contacts.iter().map(|contact| [set.balls[contact.a], set.balls[contact.b]]).collect()
}
