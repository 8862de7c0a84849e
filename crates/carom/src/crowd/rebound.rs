//! The last stage of a step: the contacts that have closed in it rebound, each island as one set.

use super::context::StepContext;
use super::islands::Islands;
use crate::geometry::roots::descent_time;
use crate::model::contact::Contact;
use crate::model::row::Row;
use crate::model::rules::Rules;
use crate::model::tolerance::step_tolerance;
use crate::model::twist::Twist;
use crate::solve::{Effort, GaussSeidel, SolverError};

/// Enough for a few balls. In a deep heap, the next step absorbs what is left of the rebound.
const MOST_SWEEPS: usize = 8;
/// On a resting base nothing may be left over: the sweeps then, and their tolerance as a share of the fastest approach.
const CLOSE_SOLVE: (usize, f64) = (400, 1e-6);

/// With u the normal speed before the step, every loaded contact of an island is to end with at least −e u:
/// Moreau's form of the `shared` law. Returns those rows, with the impulses that were added to `velocities`.
///
/// Converged or not, a rebound takes no more than `spare_energy`, which the step has lost. Approaches within
/// `noise` are the solver's own.
pub fn rebound(
    context: &StepContext,
    velocities: &mut [Twist],
    [spare_energy, noise]: [f64; 2],
    rules: &Rules,
    effort: &mut Effort,
) -> Result<Vec<Row>, SolverError> {
    let (set, h) = (&context.set, context.length);
    // Two balls meet at the step's end, and so along their line of centres there.
    let at_end = |index: usize| {
        let contact = &set.contacts[index];
        let turn = if contact.b < set.len() {
            contact.relative(velocities) * (h * contact.curvature)
        } else {
            Default::default()
        };
        Contact { normal: (contact.normal + turn).normalize_or(contact.normal), ..*contact }
    };
    let loaded = || (0..set.contacts.len()).filter(|&index| context.has_pushed(&set.contacts[index]));
    // A slower rebound would be over within the next step.
    let driven = set.accelerations[set.len()..].iter().take_while(|_| !context.sides.is_empty());
    let pull =
        set.gravity(rules) + driven.map(|side| side.linear.length()).fold(rules.forces.piston_pull, f64::max);
    let slowest = (2.0 * pull * h).max(4.0 * noise);
    let is_fast = |&index: &usize| {
        set.contacts[index].relative(&set.velocities).length_squared() > slowest * slowest
            && !set.contacts[index].is_rod()
    };
    let impacts = loaded().filter(is_fast).map(|index| (index, at_end(index).normal_speed(&set.velocities)));
    let mut impacts: Vec<(usize, f64)> = impacts.filter(|&(_, u)| u < -slowest).collect();
    if spare_energy <= 0.0 || impacts.is_empty() {
        return Ok(Vec::new());
    }
    let mut islands = Islands::new(set.len());
    let ends = |index: usize| [set.contacts[index].a, set.contacts[index].b];
    loaded()
        .map(ends)
        .filter(|ends| ends.iter().all(|&place| context.is_stepped(place)))
        .for_each(|[a, b]| islands.link(a, b));
    set.compounds
        .members()
        .for_each(|(place, member)| islands.link(place, set.compounds.list[member.compound].first));
    let roots = islands.roots();
    let island = |index: usize| roots[ends(index)[usize::from(!context.is_stepped(ends(index)[0]))]];
    impacts.sort_by_cached_key(|&(index, _)| island(index));
    let mut restitutions = vec![0.0; set.len()];
    for impacts in impacts.chunk_by(|a, b| island(a.0) == island(b.0)) {
        let leading = rules.leading_impact(
            impacts.iter().map(|&(index, u)| (u, set.contacts[index].material.restitution)),
            0.0,
        );
        restitutions[island(impacts[0].0)] = leading.map_or(0.0, |(_, e)| e);
    }
    let mut rows = Vec::new();
    for (index, contact) in
        loaded().filter(|&index| restitutions[island(index)] > 0.0).map(|index| (index, at_end(index)))
    {
        let e = if contact.is_rod() { 0.0 } else { restitutions[island(index)] };
        rows.push(Row { target: -e * contact.normal_speed(&set.velocities), ..contact.normal_row(index) });
        rows.extend((contact.material.friction > 0.0).then(|| contact.friction_row(index)));
    }
    let mut sweeps = GaussSeidel::with_rows(velocities, &rows, (&set.bodies, &set.compounds));
    let fastest = impacts.iter().map(|&(_, u)| -u).fold(0.0, f64::max);
    let (most, share) =
        if context.has_resting_base { CLOSE_SOLVE } else { (MOST_SWEEPS, step_tolerance::REBOUND) };
    sweeps.relax(most, share * fastest, effort)?;

    // A share φ of the change adds slope φ + curvature φ²/2 to the kinetic energy, of which the sides' work pays a part.
    let (mut slope, mut curvature) = (0.0, 0.0);
    for place in context.stepped() {
        let (body, change) = (&set.bodies[place], sweeps.get(place) - velocities[place]);
        (slope, curvature) =
            (slope + body.dot(change, velocities[place]), curvature + body.dot(change, change));
    }
    sweeps.read_multipliers(&mut rows);
    let share = descent_time(spare_energy, set.work_of_rows(&rows, rules) - slope, -curvature).min(1.0);
    context.stepped().for_each(|place| velocities[place] += (sweeps.get(place) - velocities[place]) * share);
    rows.iter_mut().for_each(|row| row.multiplier *= share);
    Ok(rows)
}
