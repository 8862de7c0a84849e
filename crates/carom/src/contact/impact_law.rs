//! The impact laws: what a contact set's velocities become when some of its contacts approach.

use crate::model::{ContactSet, ImpactLaw, Row, StageKind, Twist, impulse};
use crate::solve::{Solved, Solver, SolverError};

/// The most reflections in one impact, after which the run fails rather than seem to hang. A set counts as jammed long
/// before that, unless its mass ratio is beyond about 1e12.
const MOST_REFLECTIONS: u64 = 50_000_000;

/// A set is jammed after a + b √(N M / m) reflections, where a and b are these two numbers, M is the mass of its N
/// balls, and m is the lightest mass. A light ball between heavy ones needs about that many.
const JAM_REFLECTIONS: [f64; 2] = [1000.0, 10.0];

/// The most contacts for which an elastic wave computes the compression P(v). The wave does not depend on P(v), which
/// only explains the impact. With more contacts it would cost far more than the wave itself.
const MOST_CONTACTS_COMPRESSED: usize = 256;

/// A callback that sees the set after each stage of an impact.
pub type Observer<'a> = &'a mut dyn FnMut(StageKind, &ContactSet);

/// Applies the scene's law with restitution `e`, and then friction. Returns whether the set jammed.
pub fn collide(
    set: &mut ContactSet,
    e: f64,
    law: ImpactLaw,
    solver: &mut Solver,
    observe: Observer,
) -> Solved<bool> {
    let mut jammed = false;
    if set.contacts.len() == 1 && !set.compounds.is_empty() {
        let before = set.clone();
        project(set, solver)?;
        blend(set, &before, -e);
    } else if let [contact] = &mut set.contacts[..] {
        let row = contact.normal_row(0);
        let impulse = impulse(contact.normal_speed(&set.velocities), e, row.inverse_mass(&set.bodies));
        contact.impulse.normal += impulse;
        row.apply(impulse, &set.bodies, &mut set.velocities);
    } else if e == 1.0 && law == ImpactLaw::Wave && set.contacts.len() > MOST_CONTACTS_COMPRESSED {
        jammed = reflect(set, solver, observe)?;
    } else {
        let mut before = set.clone();
        project(set, solver)?;
        observe(StageKind::Compression, set);
        if e > 0.0 && law == ImpactLaw::Shared {
            blend(set, &before, -e);
            observe(StageKind::Rebound, set);
            project_again(set, solver, observe)?;
        } else if e > 0.0 {
            jammed = reflect(&mut before, solver, observe)?;
            blend(set, &before, e);
            observe(StageKind::Blend, set);
        }
    }
    if apply_friction(set, solver)? {
        observe(StageKind::Friction, set);
        project_again(set, solver, observe)?;
    }
    set.drop_rounding_speeds();
    Ok(jammed)
}

/// Applies the projection P: gives the set the nearest velocities at which no contact approaches.
pub fn project(set: &mut ContactSet, solver: &mut Solver) -> Solved<()> {
    apply_impulses(set, &mut Vec::from_iter(set.normal_rows()), solver)
}

/// Gives the set the nearest velocities that its welds and rods allow.
pub fn join(set: &mut ContactSet, solver: &mut Solver) -> Solved<()> {
    apply_impulses(set, &mut rod_rows(set), solver)
}

pub fn rod_rows(set: &ContactSet) -> Vec<Row> {
    set.normal_rows().filter(|row| set.contacts[row.source.0].is_rod()).collect()
}

pub fn apply_impulses(set: &mut ContactSet, rows: &mut [Row], solver: &mut Solver) -> Solved<()> {
    solver.solve_rigid(rows, (&set.bodies, &set.compounds), &mut set.velocities, 0.0)?;
    set.add_impulses(rows, 1.0);
    Ok(())
}

fn project_again(set: &mut ContactSet, solver: &mut Solver, observe: Observer) -> Solved<()> {
    if set.has_approach() {
        project(set, solver)?;
        observe(StageKind::Projection, set);
    }
    Ok(())
}

/// Applies the tangential impulses, each within μJ, that leave the least kinetic energy. Returns whether any contact
/// could give one.
fn apply_friction(set: &mut ContactSet, solver: &mut Solver) -> Solved<bool> {
    let rows = set.contacts.iter().enumerate().map(|(index, contact)| {
        let row = contact.friction_row(index);
        row.limited_to(row.bounds(contact.impulse.normal)[1])
    });
    let mut rows: Vec<Row> = rows.filter(|row| row.range[1] > 0.0).collect();
    let slips: Vec<f64> = rows.iter().map(|row| -row.shortfall(&set.velocities)).collect();
    apply_impulses(set, &mut rows, solver)?;
    for (row, slip) in rows.iter().zip(slips) {
        set.dissipated.friction -= row.multiplier * 0.5 * (slip - row.shortfall(&set.velocities));
        set.contacts[row.source.0].sticks = row.multiplier.abs() < row.range[1];
    }
    Ok(!rows.is_empty())
}

/// Interpolates the set's velocities and normal impulses a fraction `share` of the way to those of `other`.
fn blend(set: &mut ContactSet, other: &ContactSet, share: f64) {
    for (velocity, other) in set.velocities.iter_mut().zip(&other.velocities[..other.len()]) {
        velocity.linear = velocity.linear * (1.0 - share) + other.linear * share;
    }
    for (place, _) in set.compounds.members() {
        set.velocities[place].rim =
            set.velocities[place].rim * (1.0 - share) + other.velocities[place].rim * share;
    }
    for (contact, other) in set.contacts.iter_mut().zip(&other.contacts) {
        contact.impulse.normal = contact.impulse.normal * (1.0 - share) + other.impulse.normal * share;
    }
    set.top_speed = set.top_speed.max(other.top_speed);
}

/// Applies the `wave` law: repeats the reflection r ← 2 Q(r) − r until no contact approaches. Q projects the velocities
/// r over the approaching contacts and the rods. Returns whether the set jammed first.
fn reflect(set: &mut ContactSet, solver: &mut Solver, observe: Observer) -> Solved<bool> {
    let masses = || set.bodies[..set.len()].iter().map(|body| body.mass);
    let usual = (set.len() as f64 * masses().sum::<f64>() / masses().fold(f64::INFINITY, f64::min)).sqrt();
    let jam_limit = JAM_REFLECTIONS[0] + JAM_REFLECTIONS[1] * usual;
    let (contacts_by_ball, rods) = (set.contacts_by_ball(), rod_rows(set));
    // A contact can begin to approach only if the last reflection changed the velocity of one of its balls.
    let mut candidates: Vec<usize> = (0..set.contacts.len()).collect();
    let (mut rows, mut changed): (Vec<Row>, Vec<(usize, Twist)>) = Default::default();
    for count in 1..=MOST_REFLECTIONS {
        candidates.retain(|&index| !set.contacts[index].is_rod() && set.is_approaching(&set.contacts[index]));
        if candidates.is_empty() {
            return Ok(false);
        }
        if count as f64 > jam_limit {
            project(set, solver)?;
            observe(StageKind::Jam, set);
            return Ok(true);
        }
        candidates.extend(rods.iter().map(|rod| rod.source.0));
        candidates.sort_unstable();
        candidates.dedup();
        rows.clear();
        rows.extend(candidates.drain(..).map(|index| set.contacts[index].normal_row(index)));
        let members = rows.iter().flat_map(|row| set.members(&set.contacts[row.source.0]));
        let members = members.chain(set.compounds.members().map(|(place, _)| place));
        changed.extend(members.map(|place| (place, set.velocities[place])));
        changed.sort_unstable_by_key(|&(place, _)| place);
        changed.dedup_by_key(|&mut (place, _)| place);

        solver.effort.spend(8 * rows.len())?;
        solver.solve_rigid(&mut rows, (&set.bodies, &set.compounds), &mut set.velocities, 0.0)?;
        set.add_impulses(&rows, 2.0);
        for (place, before) in changed.drain(..) {
            let velocity = &mut set.velocities[place];
            *velocity += *velocity - before;
            set.top_speed = set.top_speed.max(velocity.linear.length());
            candidates.extend(&contacts_by_ball[place]);
        }
        observe(StageKind::Reflection { count }, set);
    }
    Err(SolverError::EndlessWave)
}
