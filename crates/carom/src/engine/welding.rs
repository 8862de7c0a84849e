//! Sticking: which balls of a contact set are welded when they meet, and which contacts count as impacts.

use super::state::State;
use crate::contact::heats;
use crate::model::{Contact, ContactSet};

/// Whether the two balls of `contact` touch, do not part, and are to be welded. A body that meets itself across a
/// periodic box is welded there, sticky or not.
pub fn is_due(state: &State, set: &ContactSet, contact: &Contact) -> bool {
    contact.joint.is_none()
        && contact.b < set.len()
        && set.bodies[contact.b].is_ball()
        && (state.balls().joints.stick(set.balls[contact.a], set.balls[contact.b])
            || set.compounds.has_both(contact.a, contact.b))
        && contact.normal_speed(&set.velocities) <= set.speed_rounding()
}

/// Whether a contact of a gathered set counts as an impact: it approaches, is heated, or slides as it is welded.
pub fn collides(state: &State, set: &ContactSet, contact: &Contact) -> bool {
    set.is_approaching(contact)
        || heats(set, contact, &state.rules).is_some()
        || (is_due(state, set, contact) && set.collides_in_weld(contact, state.balls(), state.now))
}

/// Like [`has_impact`], without the heat of a side. A solve ends every blow, but a ball that is wedged against a thermal
/// side would be heated again by the next.
pub fn has_blow(state: &State, set: &ContactSet) -> bool {
    let welds_hard = |c: &Contact| is_due(state, set, c) && set.collides_in_weld(c, state.balls(), state.now);
    set.has_approach() || set.bends_a_bar() || set.contacts.iter().any(welds_hard)
}

pub fn has_impact(state: &State, set: &ContactSet) -> bool {
    set.contacts.iter().any(|contact| collides(state, set, contact)) || set.bends_a_bar()
}

/// Makes the welds that are due in `set`, and returns their contacts. Every contact within one body leaves the set.
/// The velocities are not yet those of rigid bodies.
pub fn weld(state: &mut State, set: &mut ContactSet) -> Vec<Contact> {
    if state.balls().joints.is_empty() {
        return Vec::new();
    }
    let welded: Vec<Contact> = set.contacts.iter().filter(|c| is_due(state, set, c)).copied().collect();
    if !welded.is_empty() {
        state.flight.set_welds(&pairs(set, &welded), true, state.now);
        set.form_compounds(state.balls(), &state.rules);
    }
    set.contacts.retain(|contact| contact.has_pulleys() || !set.compounds.has_both(contact.a, contact.b));
    welded
}

/// Undoes a [`weld`] whose solve has failed.
pub fn unweld(state: &mut State, set: &ContactSet, welded: &[Contact]) {
    state.flight.set_welds(&pairs(set, welded), false, state.now);
}

fn pairs(set: &ContactSet, contacts: &[Contact]) -> Vec<[usize; 2]> {
    contacts.iter().map(|contact| [set.balls[contact.a], set.balls[contact.b]]).collect()
}
