//! The last stage of a step: the contacts that have closed in it rebound, each island as one set.

use super::context::StepContext;
use super::islands::Islands;
use crate::geometry::descent_time;
use crate::model::tolerance::step_tolerance;
use crate::model::{Contact, Leg, Row, Rules, Twist};
use crate::solve::{Effort, GaussSeidel, Solved};
use glam::DVec2;

/// The most sweeps for a rebound: enough for a few balls. In a deep heap, the next step absorbs any remaining approach.
const MOST_SWEEPS: usize = 8;
/// The most sweeps, and their tolerance as a share of the fastest approach, when part of the crowd is at rest. There
/// the rebound must leave no approach speed.
const CLOSE_SOLVE: (usize, f64) = (400, 1e-6);
/// An approach counts as an impact only if it is this many times the solver's error.
const NOISE_MARGIN: f64 = 4.0;

/// Applies Moreau's form of the `shared` law: every loaded contact of an island must end with a normal speed of at
/// least −e u, where u is its speed before the step. Returns the rows, with the impulses that were added to
/// `velocities`.
///
/// A rebound adds no more than `spare_energy`, which the step has lost. `noise` is the solver's error in the
/// velocities.
pub fn rebound(
    context: &StepContext,
    velocities: &mut [Twist],
    [spare_energy, noise]: [f64; 2],
    rules: &Rules,
    effort: &mut Effort,
) -> Solved<Vec<Row>> {
    let (set, h) = (&context.set, context.length);
    // Two balls meet at the step's end, and so along their line of centres there.
    let at_end = |index: usize| {
        let contact = &set.contacts[index];
        contact.with_legs([velocities], |leg, [velocity]| {
            let curvature = if contact.b < set.len() { leg.curvature } else { 0.0 };
            Leg {
                normal: (leg.normal + (velocity + DVec2::X * contact.drift) * (h * curvature))
                    .normalize_or(leg.normal),
                ..leg
            }
        })
    };
    let loaded = || (0..set.contacts.len()).filter(|&index| context.has_pushed(&set.contacts[index]));
    let driven = if context.sides.is_empty() { &[] } else { &set.accelerations[set.len()..] };
    let of_sides = driven.iter().map(|side| side.linear.length()).fold(rules.forces.piston_pull, f64::max);
    // A slower rebound would be over within the next step.
    let slowest = (2.0 * (set.gravity(rules) + of_sides) * h).max(NOISE_MARGIN * noise);
    let is_fast = |&index: &usize| {
        let contact = &set.contacts[index];
        (contact.relative(&set.velocities).length_squared() > slowest * slowest
            || contact.has_pulleys()
            || set.has_machines)
            && !contact.is_rod()
    };
    let impacts = loaded().filter(is_fast).map(|index| (index, at_end(index).normal_speed(&set.velocities)));
    let impacts: Vec<(usize, f64)> = impacts.filter(|&(_, u)| u < -slowest).collect();
    if spare_energy <= 0.0 || impacts.is_empty() {
        return Ok(Vec::new());
    }
    let mut islands = Islands::new(set);
    for &Contact { a, b, .. } in loaded().map(|index| &set.contacts[index]) {
        if context.is_stepped(a) && context.is_stepped(b) {
            islands.link(a, b);
        }
    }
    let mut island = |index: usize| {
        let Contact { a, b, .. } = set.contacts[index];
        islands.root(if context.is_stepped(a) { a } else { b })
    };
    let mut by_island: Vec<_> = impacts.iter().map(|&(index, u)| (island(index), u, index)).collect();
    by_island.sort_by_key(|&(island, ..)| island);
    let mut restitutions = vec![0.0; set.len()];
    for impacts in by_island.chunk_by(|a, b| a.0 == b.0) {
        let speeds = impacts.iter().map(|&(_, u, index)| (u, set.contacts[index].material.restitution));
        restitutions[impacts[0].0] = rules.leading_impact(speeds, 0.0).map_or(0.0, |(_, e)| e);
    }
    let mut rows = Vec::with_capacity(set.contacts.len());
    for (index, e) in loaded().map(|index| (index, restitutions[island(index)])).filter(|&(_, e)| e > 0.0) {
        let contact = at_end(index);
        let e = if contact.is_rod() { 0.0 } else { e };
        let row = contact.normal_row(index);
        rows.push(Row { target: row.target - e * contact.normal_speed(&set.velocities), ..row });
        if contact.material.friction > 0.0 {
            rows.push(contact.friction_row(index));
        }
    }
    let mut sweeps = GaussSeidel::with_rows(velocities, &rows, (&set.bodies, &set.compounds));
    let fastest = impacts.iter().map(|&(_, u)| -u).fold(0.0, f64::max);
    let (most, share) =
        if context.has_resting_base { CLOSE_SOLVE } else { (MOST_SWEEPS, step_tolerance::REBOUND) };
    sweeps.relax(most, share * fastest, effort)?;

    // A share φ of the change adds slope φ + curvature φ²/2 to the kinetic energy, partly from the sides' work.
    let (mut slope, mut curvature) = (0.0, 0.0);
    for place in context.stepped() {
        let (body, change) = (&set.bodies[place], sweeps.vectors()[place] - velocities[place]);
        (slope, curvature) =
            (slope + body.dot(change, velocities[place]), curvature + body.dot(change, change));
    }
    sweeps.read_multipliers(&mut rows);
    let share = descent_time(spare_energy, set.work_of_rows(&rows, rules) - slope, -curvature).min(1.0);
    context
        .stepped()
        .for_each(|place| velocities[place] += (sweeps.vectors()[place] - velocities[place]) * share);
    rows.iter_mut().for_each(|row| row.multiplier *= share);
    Ok(rows)
}
