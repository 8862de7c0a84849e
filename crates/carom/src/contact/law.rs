//! The impact laws: what a contact set's velocities become when some of its contacts approach.

use glam::DVec2;

use super::Fault;
use super::friction::rub;
use super::set::{Contact, ContactSet};
use crate::model::impact::StageKind;
use crate::model::rules::ImpactLaw;
use crate::model::rules::Rules;
use crate::solve::active_set::{Row, Solver};

/// Past this many reflections the run fails rather than seem to hang. Only a mass ratio beyond about
/// 1e12 puts the model's own limit higher.
const MOST_REFLECTIONS: u64 = 50_000_000;

/// The impulse that turns a closing speed `u` into a parting speed `-e * u`.
pub fn impulse(u: f64, e: f64, inverse_mass_sum: f64) -> f64 {
    -(1.0 + e) * u / inverse_mass_sum
}

/// The restitution in force at normal speed `u`.
pub fn effective_restitution(e: f64, u: f64, rules: &Rules) -> f64 {
    if -u <= rules.rest_speed { 0.0 } else { e }
}

/// The contact that sets the restitution: the fastest to approach, or the least elastic on a tie.
pub fn leading_contact(set: &ContactSet) -> Option<&Contact> {
    let speed = |contact: &Contact| contact.normal_speed(&set.velocities);
    let fastest = set.contacts.iter().map(speed).fold(0.0, f64::min);
    let tied =
        set.contacts.iter().filter(|c| set.is_approaching(c) && speed(c) <= fastest + set.speed_rounding());
    tied.min_by(|a, b| a.restitution.total_cmp(&b.restitution))
}

/// Applies the scene's law with restitution `e` and then friction, and shows the set to `witness` after each stage.
/// Returns whether the set jammed.
pub fn collide(
    set: &mut ContactSet,
    e: f64,
    law: ImpactLaw,
    solver: &mut Solver,
    witness: &mut dyn FnMut(StageKind, &ContactSet),
) -> Result<bool, Fault> {
    let mut jammed = false;
    if let [contact] = &mut set.contacts[..] {
        let inverse_mass_sum = contact.members().map(|place| set.inverse_masses[place]).sum();
        contact.impulse = impulse(contact.normal_speed(&set.velocities), e, inverse_mass_sum);
        contact.row().apply(contact.impulse, &set.inverse_masses, &mut set.velocities);
    } else {
        let before = set.clone();
        project(set, solver)?;
        witness(StageKind::Compression, set);
        if e > 0.0 && law == ImpactLaw::Shared {
            blend(set, &before, -e);
            witness(StageKind::Rebound, set);
            if set.contacts.iter().any(|contact| set.is_approaching(contact)) {
                project(set, solver)?;
                witness(StageKind::Projection, set);
            }
        } else if e > 0.0 {
            let mut reflected = before;
            jammed = reflect(&mut reflected, solver, witness)?;
            blend(set, &reflected, e);
            witness(StageKind::Blend, set);
        }
    }
    if rub(set, solver)? {
        witness(StageKind::Friction, set);
        if set.contacts.iter().any(|contact| set.is_approaching(contact)) {
            project(set, solver)?;
            witness(StageKind::Projection, set);
        }
    }
    set.drop_rounding_speeds();
    Ok(jammed)
}

/// The model's P: the nearest velocities at which no contact approaches.
pub fn project(set: &mut ContactSet, solver: &mut Solver) -> Result<(), Fault> {
    let mut rows: Vec<Row> = set.contacts.iter().map(Contact::row).collect();
    solver.solve(&mut rows, &set.inverse_masses, &mut set.velocities, 0.0)?;
    for (contact, row) in set.contacts.iter_mut().zip(&rows) {
        contact.impulse += row.multiplier;
    }
    Ok(())
}

/// Moves the velocities, and the impulses behind them, `share` of the way to those of `other`.
fn blend(set: &mut ContactSet, other: &ContactSet, share: f64) {
    for (velocity, other) in set.velocities.iter_mut().zip(&other.velocities) {
        *velocity = *velocity * (1.0 - share) + *other * share;
    }
    for (contact, other) in set.contacts.iter_mut().zip(&other.contacts) {
        contact.impulse = contact.impulse * (1.0 - share) + other.impulse * share;
    }
    set.top_speed = set.top_speed.max(other.top_speed);
}

/// The wave: r = 2 Q(r) − r over the approaching contacts, until there are none. Returns whether the
/// set jammed first.
fn reflect(
    set: &mut ContactSet,
    solver: &mut Solver,
    witness: &mut dyn FnMut(StageKind, &ContactSet),
) -> Result<bool, Fault> {
    let total_mass: f64 = set.inverse_masses.iter().map(|w| 1.0 / w).sum();
    let lightest = set.inverse_masses.iter().map(|w| 1.0 / w).fold(f64::INFINITY, f64::min);
    let jam_limit = 1000.0 + 10.0 * (set.len() as f64 * total_mass / lightest).sqrt();
    let contacts_by_ball = set.contacts_by_ball();
    // Only a contact of a ball that the last reflection changed can have begun to approach.
    let mut suspects: Vec<usize> = (0..set.contacts.len()).collect();
    let mut rows = Vec::new();
    let mut changed: Vec<(usize, DVec2)> = Vec::new();
    for count in 1..=MOST_REFLECTIONS {
        suspects.retain(|&index| set.is_approaching(&set.contacts[index]));
        if suspects.is_empty() {
            return Ok(false);
        }
        if count as f64 > jam_limit {
            project(set, solver)?;
            witness(StageKind::Jam, set);
            return Ok(true);
        }
        suspects.sort_unstable();
        suspects.dedup();
        rows.clear();
        rows.extend(suspects.iter().map(|&index| set.contacts[index].row()));
        changed.clear();
        let members = suspects.iter().flat_map(|&index| set.contacts[index].members());
        changed.extend(members.map(|place| (place, set.velocities[place])));
        changed.sort_by_key(|&(place, _)| place);
        changed.dedup_by_key(|&mut (place, _)| place);

        solver.solve(&mut rows, &set.inverse_masses, &mut set.velocities, 0.0)?;
        for (&index, row) in suspects.iter().zip(&rows) {
            set.contacts[index].impulse += 2.0 * row.multiplier;
        }
        suspects.clear();
        for &(place, before) in &changed {
            let velocity = &mut set.velocities[place];
            *velocity += *velocity - before;
            set.top_speed = set.top_speed.max(velocity.length());
            suspects.extend(&contacts_by_ball[place]);
        }
        witness(StageKind::Reflection { count }, set);
    }
    Err(Fault::EndlessWave)
}
