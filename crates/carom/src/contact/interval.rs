//! Finds how long a supported set's accelerations may be held constant, and checks that this interval gains no energy.

use glam::DVec2;

use super::support::solve_forces;
use crate::geometry::descent_time;
use crate::model::tolerance::{
    BALANCE, LEAST_ACCELERATION, LONGEST_INTERVAL, SPEED_ROUNDING, WIDEST_FREE_TURN, WIDEST_TURN,
    energy_allowance,
};
use crate::model::{BodyId, Contact, ContactSet, ForceScales, Leg, Rules};
use crate::solve::{Solved, Solver, SolverError};

/// The passes in which a new interval's normals must converge. If they need more, the interval is too long.
const PLANNING_PASSES: usize = 6;
/// The passes after which a welded body's lever arms are taken to have converged to the interval's own motion.
const SETTLED_ARMS: usize = 3;
/// The most tries at planning an interval. Each is shorter than the one before.
const MOST_TRIES: usize = 24;
/// The safety factor on the new length of an interval whose paths strayed too far, so that the next try passes.
const SHRINKING_MARGIN: f64 = 0.9;
/// The mean of springs and attractors over an interval has converged once it changes by less than this share of them.
/// The energy is off by that share of their work, in each of the million intervals of a thousand periods.
const FIELD_TOLERANCE: f64 = 1e-14;
/// A change of a mean field counts as rounding up to this many times the rounding of one sum of forces.
const NOISE_MARGIN: f64 = 8.0;
/// A time beyond the end of any run, in seconds.
const LATEST_TIME: f64 = 1e18;
/// A force has vanished within an interval if its mean is under this fraction of its first value. A steady fall to zero
/// gives a mean of under a half, and this value leaves a margin.
const FADED_FORCE: f64 = 0.49;

/// Returns the length of the longest interval that is accurate and gains no energy. Leaves its forces in `set`.
pub fn plan_interval(set: &mut ContactSet, rules: &Rules, solver: &mut Solver) -> Solved<f64> {
    let (first_accelerations, first_contacts) = (set.accelerations.clone(), set.contacts.clone());
    let (mut shortest_arm, mut length) = (f64::INFINITY, time_to_first_change(set, rules));
    for contact in set.contacts.iter().filter(|contact| contact.curvature != 0.0) {
        for ((leg, velocity), (_, acceleration)) in
            contact.legs(&set.velocities).zip(contact.legs(&set.accelerations))
        {
            shortest_arm = shortest_arm.min(1.0 / leg.curvature.abs());
            let way = WIDEST_TURN / leg.curvature.abs();
            length = length.min(descent_time(way, -velocity.length(), -acceleration.length()));
        }
    }
    shortest_arm = set.compounds.list.iter().map(|compound| compound.reach).fold(shortest_arm, f64::min);
    length = length.min(LONGEST_INTERVAL * (shortest_arm / set.pull(rules)).sqrt());
    length = length.min(time_to_turn(set)).min(time_to_swerve(set, rules));
    length = length.min(time_for_forces_to_change(set));
    let mut last_error = SolverError::NotConverged;
    for _ in 0..MOST_TRIES {
        if let Err(error) = solve_interval(set, length, PLANNING_PASSES, rules, solver) {
            if error.is_final() {
                return Err(error);
            }
            (last_error, length) = (error, length / 2.0);
            set.accelerations.clone_from(&first_accelerations);
            set.contacts.clone_from(&first_contacts);
            continue;
        }
        // If the acceleration changes steadily by Δa, paths over a time h stray from the true ones by (4/27) Δa h².
        let changes =
            set.accelerations.iter().zip(&first_accelerations).map(|(a, b)| a.linear.distance(b.linear));
        let excess = 0.25 * changes.fold(0.0, f64::max) * length * length / rules.scale.stray();
        let stop = time_to_first_change(set, rules).min(time_to_unload(set, &first_contacts, length));
        if excess > 1.0 {
            length *= SHRINKING_MARGIN / libm::cbrt(excess);
        } else if stop < length * (1.0 - SPEED_ROUNDING.sqrt()) {
            length = stop;
        } else {
            return Ok(length);
        }
    }
    Err(last_error)
}

/// The longest interval for balls whose resistance changes direction as they turn, or infinity if none turns. A ball
/// may turn by at most [`WIDEST_FREE_TURN`], and resistance may change its velocity by at most that fraction. Otherwise
/// the estimate of its mean direction would not converge.
pub fn time_to_swerve(set: &ContactSet, rules: &Rules) -> f64 {
    let mut soonest = f64::INFINITY;
    if set.may_swerve(rules) {
        let rounding = BALANCE * set.pull(rules);
        for (velocity, acceleration) in set.velocities[..set.len()].iter().zip(&set.accelerations) {
            let across = velocity.linear.normalize_or_zero().perp_dot(acceleration.linear).abs();
            if across > rounding {
                let turning = across.max(rules.forces.table_resistance);
                soonest = soonest.min(WIDEST_FREE_TURN * velocity.linear.length() / turning);
            }
        }
    }
    soonest
}

/// The longest interval over which the varying forces may be taken as constant, or infinity if there are none.
fn time_for_forces_to_change(set: &ContactSet) -> f64 {
    let ForceScales { rate, turning, .. } = set.force_scales();
    if rate > 0.0 || set.varying.is_none() {
        return (LONGEST_INTERVAL / rate).min(WIDEST_TURN / turning);
    }
    // Quadratic drag has no rate on a ball at rest that a side is about to push.
    let own = set.bodies.iter().zip(&set.accelerations).take(set.len());
    let fall_times = own.map(|(body, acceleration)| (body.radius / acceleration.size()).sqrt());
    LONGEST_INTERVAL * fall_times.fold(LATEST_TIME, f64::min)
}

/// The shortest time in which any welded body can turn by [`WIDEST_TURN`].
fn time_to_turn(set: &ContactSet) -> f64 {
    set.compounds.list.iter().fold(f64::INFINITY, |soonest, compound| {
        let [spin, rate] = [&set.velocities, &set.accelerations]
            .map(|x| (x[compound.first].rim / set.bodies[compound.first].radius).abs());
        soonest.min(descent_time(WIDEST_TURN, -spin, -rate))
    })
}

/// The shortest time in which a contact's two bodies can move by `distance` relative to each other. A string may run
/// over its pulleys freely, so there only the motion across its legs counts.
pub fn time_to_move(set: &ContactSet, contact: &Contact, distance: f64) -> f64 {
    let [speed, pull] = [&set.velocities, &set.accelerations].map(|x| {
        if contact.has_pulleys() { contact.fastest_across(x) } else { contact.relative(x).length() }
    });
    descent_time(distance, -speed, -pull)
}

/// Estimates when the force on a sliding contact first falls to zero, from its `first` value and its mean over `span`.
/// An interval that went on past that time would have less total friction than its own first part.
fn time_to_unload(set: &ContactSet, first: &[Contact], span: f64) -> f64 {
    let allowance = energy_allowance(set.kinetic_energy(), set.kinetic_energy());
    let fading = first.iter().zip(&set.contacts).filter(|(first, mean)| {
        mean.force.normal < FADED_FORCE * first.force.normal
            && (first.force.friction * first.slip(&set.velocities)).abs() * span > allowance
    });
    let times = fading
        .map(|(first, mean)| 0.5 * span * first.force.normal / (first.force.normal - mean.force.normal));
    times.fold(f64::INFINITY, f64::min)
}

/// Repeats `solve_forces` until the normals and the fields that it assumed agree with its result, and then checks the energy.
pub fn solve_interval(
    set: &mut ContactSet,
    span: f64,
    passes: usize,
    rules: &Rules,
    solver: &mut Solver,
) -> Solved<()> {
    set.renew_fields(span);
    let scales = set.force_scales();
    let strongest = scales.varying_pull + scales.rate * scales.rate * set.top_speed * span;
    let [most_conservative, most_damping] =
        [FIELD_TOLERANCE, BALANCE].map(|share| share * strongest + NOISE_MARGIN * scales.noise());
    for pass in 0..passes {
        solve_forces(set, rules, span, solver)?;
        let [conservative, damping] = set.renew_fields(span);
        if conservative > most_conservative || damping > most_damping {
            continue;
        }
        let keeps_gaps = set.contacts.iter().all(|contact| {
            let of_leg = |((leg, velocity), (_, acceleration)): ((Leg, DVec2), (Leg, DVec2))| {
                let mean_velocity = velocity + acceleration * (0.5 * span);
                if !contact.has_pulleys() {
                    let opening =
                        leg.normal.dot(acceleration) + leg.curvature * mean_velocity.length_squared();
                    return 0.5 * span * span * opening;
                }
                // Each leg's length changes, so its whole change counts, less that from the first speed along it.
                let way = mean_velocity * span;
                leg.mean_direction(way).dot(way) - leg.normal.dot(velocity) * span
            };
            let opening: f64 =
                contact.legs(&set.velocities).zip(contact.legs(&set.accelerations)).map(of_leg).sum();
            opening >= -contact.limits.drift() && (!contact.is_loaded() || opening <= contact.limits.drift())
        });
        // A table's resistance is predicted from the previous pass, so the first pass may have used another span's forces.
        if keeps_gaps && (pass > 0 || !set.may_swerve(rules)) {
            drop_rounding_accelerations(set, rules);
            let verdict = check_energy(set, span, rules);
            // A welded body's lever arms also come from the previous pass, so allow a few more passes before failing.
            if verdict.is_ok() || set.compounds.is_empty() || pass >= SETTLED_ARMS {
                return verdict;
            }
        }
    }
    Err(SolverError::NotConverged)
}

/// The energy guard: fails if the contacts' work in the next `span` seconds exceeds the sides' by more than rounding.
fn check_energy(set: &ContactSet, span: f64, rules: &Rules) -> Solved<()> {
    let (mut work, mut energy, mut magnitude) = (0.0, 0.0, 0.0);
    let [velocities, accelerations] =
        [&set.velocities, &set.accelerations].map(|x| set.compounds.centres_and_spins(x));
    for ((compound, v), a) in set.compounds.list.iter().zip(velocities).zip(accelerations) {
        work += compound.body.dot(a, v + a * (0.5 * span)) * span;
    }
    for (place, (body, &v)) in set.bodies[..set.len()].iter().zip(&set.velocities).enumerate() {
        let a = set.accelerations[place];
        if set.compounds.member(place).is_none() {
            work += body.dot(a, v + a * (0.5 * span)) * span;
        }
        work -= body.mass * body.field.dot(v.linear + a.linear * (0.5 * span)) * span;
        energy += body.mass
            * (0.5 * v.linear.length_squared() + rules.forces.potential(body.position, body.radius));
        magnitude += rules.energy_magnitude(body, v);
    }
    let driven = set.work_of_forces(rules, span).iter().sum::<f64>()
        + set.work_of_machines(|contact| contact.force * span, 0.5 * span);
    let allowance = energy_allowance(energy, magnitude + driven.abs());
    if work - driven <= allowance { Ok(()) } else { Err(SolverError::EnergyGain) }
}

/// Sets to exactly zero each component of acceleration that a wall, the floor's resistance or symmetry holds at zero.
pub fn drop_rounding_accelerations(set: &mut ContactSet, rules: &Rules) {
    // A soft spring can be far weaker than the weight that the floor takes.
    let scale = if set.has_springs() { set.force_scales().varying_pull } else { set.pull(rules) };
    let rounding = (SPEED_ROUNDING * scale).max(LEAST_ACCELERATION);
    set.accelerations[..set.balls.len()].iter_mut().for_each(|a| *a = a.without_rounding(rounding));
    // A welded body must stay rigid, so a correction to one of its balls is applied to all of them.
    let mut dropped = vec![DVec2::ZERO; set.compounds.list.len()];
    for contact in set.contacts.iter().filter(|contact| contact.curvature == 0.0) {
        let compound = set.compounds.member(contact.a).map(|member| member.compound);
        let first = set.accelerations[contact.a].linear;
        let mut acceleration = compound.map_or(first, |compound| first - dropped[compound]);
        if contact.force.normal > 0.0 {
            acceleration = acceleration.reject_from_normalized(contact.normal);
            if set.accelerations[contact.b].linear != DVec2::ZERO {
                acceleration += set.accelerations[contact.b].linear;
            }
        }
        if contact.is_resisted
            && contact.force.resistance.abs() < set.resistance_row(0, contact, rules, 1.0).range[1]
        {
            acceleration.x = 0.0;
        }
        match compound {
            Some(compound) => dropped[compound] = first - acceleration,
            None => set.accelerations[contact.a].linear = acceleration,
        }
    }
    set.compounds
        .members()
        .for_each(|(place, member)| set.accelerations[place].linear -= dropped[member.compound]);
}

/// The time until a force changes: resistance stops a ball or a spin, a slip or a roll ends, or a ball leaves its part
/// of a rail.
pub fn time_to_first_change(set: &ContactSet, rules: &Rules) -> f64 {
    let mut first = f64::INFINITY;
    let mut consider = |time: f64| first = if time > 0.0 { first.min(time) } else { first };
    for contact in &set.contacts {
        let (velocity, acceleration) =
            (set.velocities[contact.a].linear, set.accelerations[contact.a].linear);
        if contact.is_resisted && set.is_dragged(contact) {
            consider(-velocity.x / acceleration.x);
        }
        if contact.force.friction != 0.0 && set.is_sliding(contact) {
            consider(-contact.slip(&set.velocities) / contact.slip(&set.accelerations));
        }
        if let Some(row) = set.rolling_row(0, contact)
            && contact.force.rolling != 0.0
            && row.shortfall(&set.velocities).abs() > set.speed_rounding()
        {
            consider(-row.shortfall(&set.velocities) / row.shortfall(&set.accelerations));
        }
        if let BodyId::Surface(surface) = set.other(contact) {
            let surfaces = &rules.fixtures.surfaces;
            let (mut position, mut velocity, mut acceleration) =
                (set.bodies[contact.a].position, velocity, acceleration);
            if let Some(mover) = surfaces.mover_of(surface) {
                // A mover that carries a cluster does not turn, so its pose at any time will do once its way is taken off.
                let frame = surfaces.frame_of(surface, mover.travel.since);
                let way = set.bodies[contact.b].position - DVec2::from(mover.travel.pivot);
                position = frame.point_near(surface, position - way);
                [velocity, acceleration] =
                    [-contact.relative(&set.velocities), acceleration].map(|it| frame.vector_in_frame(it));
            } else {
                position = surfaces.image_near(surface, position);
            }
            consider(surfaces[surface].shape.time_to_leave(
                position,
                velocity,
                acceleration,
                contact.limits.touch,
            ));
        }
    }
    for place in (0..set.len()).filter(|&place| rules.forces.has_resistance() && set.bodies[place].is_ball())
    {
        consider(rules.forces.parabola_lifetime(set.velocities[place], set.accelerations[place]));
    }
    first
}
