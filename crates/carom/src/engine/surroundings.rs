//! Finds what balls would touch or overlap if they were at other positions.

use glam::DVec2;

use super::state::State;
use crate::flight::taut_time;
use crate::geometry::{Path, visit_overlaps};
use crate::model::{Body, BodyId, ContactSet, PairedSpecies, RigidBody, Twist};

/// Whether a ball of this radius and species would overlap nothing at `position`, but for the sorted `ignored` balls.
pub fn has_room(
    state: &State,
    position: DVec2,
    radius: f64,
    species: Option<PairedSpecies>,
    ignored: &[usize],
) -> bool {
    let (State { rules, flight, now, .. }, balls) = (state, state.balls());
    let rounding = rules.scale.limits_between(position, position).slack();
    let is_clear = |(other, distance)| {
        ignored.binary_search(&other).is_ok() || distance >= radius + balls.padded_radius(other) - rounding
    };
    !state.bodies().surfaces().overlaps((position, radius, species))
        && flight.near(position, radius, *now).all(is_clear)
}

/// Estimates the seconds until the last ball has left an open door. Returns `None` if no ball overlaps the door.
pub fn time_to_clear(state: &State, door: Body) -> Option<f64> {
    state.flight.time_to_clear(door, &state.rules.fixtures, state.now)
}

/// The time in seconds at which the last ball that overlaps a disc has left it, on its present path. Returns `None` if no
/// ball overlaps it.
pub fn time_to_leave(state: &State, centre: DVec2, radius: f64) -> Option<f64> {
    let (State { rules, flight, now, .. }, balls) = (state, state.balls());
    let leaves = |(ball, distance): (usize, f64)| {
        // The new ball keeps clear of the other, so that the two do not start in contact.
        let reach =
            radius + balls.padded_radius(ball) + 2.0 * rules.scale.limits_between(centre, centre).touch;
        let (path, (position, velocity)) = (balls.path(ball), balls.path(ball).at(*now));
        let from_now = Path::endless(*now, rules.space.offset(centre, position), velocity, path.acceleration);
        let time = || taut_time(&from_now, &Path::still(*now, DVec2::ZERO), DVec2::ZERO, reach, rules.scale);
        (distance < reach).then(|| time().seconds())
    };
    flight.near(centre, radius, *now).filter_map(leaves).reduce(f64::max)
}

/// Whether the joints of a held `body` would hold if it were moved by `shift` and nothing else were.
pub fn joints_allow(state: &State, body: &[usize], shift: DVec2) -> bool {
    let mut set = state.set_of(body);
    set.bodies.iter_mut().for_each(|ball| ball.position += shift);
    set.add_joints(state.balls(), &state.rules, state.now, |_| true, |_| true);
    set.contacts.iter().all(|joint| joint.violation(joint.gap) <= joint.limits.touch)
}

/// A copy of `moved` with its joints, and with every contact whose gap is under `margin`. All other bodies are fixed.
pub(super) fn with_surroundings(state: &State, moved: &ContactSet, margin: f64) -> ContactSet {
    let (State { rules, flight, now, .. }, balls, mut set) = (state, state.balls(), moved.clone());
    let (centres, reaches): (Vec<DVec2>, Vec<f64>) =
        set.bodies.iter().map(|body| (body.position, body.radius + 0.5 * margin)).unzip();
    visit_overlaps(&centres, &reaches, &rules.space, |a, b| {
        if !set.compounds.has_both(a, b) {
            set.connect([a, b], balls, rules, *now);
        }
    });
    for (a, &RigidBody { position, radius, material, .. }) in moved.bodies.iter().enumerate() {
        for (other, distance) in flight.near(position, radius + margin, *now) {
            if distance < radius + margin + balls.radius(other) && set.balls.binary_search(&other).is_err() {
                set.link((a, None, BodyId::Ball(other)), balls, rules, *now);
            }
        }
        let disc = (position, radius, material.species);
        state.bodies().surfaces().half_planes(disc, margin, &mut |surface, plane| {
            if let Some(contact) = set.link((a, None, BodyId::Surface(surface)), balls, rules, *now) {
                (contact.normal, contact.gap) = (plane.normal, plane.gap);
            }
        });
    }
    set.add_joints(balls, rules, *now, |_| true, |_| true);
    set.bodies[moved.len()..].iter_mut().for_each(|body| body.inverse_mass = Twist::ZERO);
    set
}
