//! Draws new random velocities for balls, from a thermal side or from the heat bath.
//!
//! Each draw replaces the velocity along one row, with the thermal spread of the row's effective mass. For a lone ball,
//! that is the ball's mass. For a welded body or a ball on a rod, the draw is a step of Gibbs sampling, which leads to
//! the same equilibrium.

use glam::DVec2;

use super::impact_law::{join, rod_rows};
use crate::geometry::Time;
use crate::model::tolerance::{BALANCE, FASTEST};
use crate::model::{BodyId, BodyMaterial, Contact, ContactSet, Random, RigidBody, Row, Rules, Twist};
use crate::solve::{Solved, Solver, SolverError};

/// Returns the temperature of the side in `contact`, if the ball must leave it with a new random velocity. At absolute
/// zero, only a ball that is approaching the side gets one.
pub fn heats(set: &ContactSet, contact: &Contact, rules: &Rules) -> Option<f64> {
    let temperature = rules.law_of(set.other(contact)).temperature?;
    let stays = contact.normal_speed(&set.velocities) <= set.speed_rounding();
    (set.is_approaching(contact) || (stays && temperature > 0.0)).then_some(temperature)
}

/// Draws a velocity for each ball that a side [`heats`]. Returns each side's heat, or `None` if there is no such ball.
pub fn leave_thermal_sides(
    set: &mut ContactSet,
    rules: &Rules,
    now: Time,
    solver: &mut Solver,
) -> Solved<Option<[f64; 4]>> {
    let mut heat = None;
    for index in 0..set.contacts.len() {
        if let Some(temperature) = heats(set, &set.contacts[index], rules) {
            let given = leave(set, index, temperature, rules, now, solver)?;
            let side = rules.acting_side(set.other(&set.contacts[index])).map_or(0, |side| side as usize);
            heat.get_or_insert([0.0; 4])[side] += given;
        }
    }
    Ok(heat)
}

/// Draws a fresh velocity for the ball of the contact with this index: Gaussian across the normal and from Rayleigh's
/// distribution along it, in the frame of the side's surface. Returns the heat.
pub fn leave(
    set: &mut ContactSet,
    index: usize,
    temperature: f64,
    rules: &Rules,
    now: Time,
    solver: &mut Solver,
) -> Solved<f64> {
    let (contact, mut heat) = (set.contacts[index], 0.0);
    let mut random = draws_for(set, contact.a, rules, now);
    // This row includes the speed of the side's belt, but not the ball's spin.
    let across = Row { levers: [0.0, 1.0], follows_load: false, ..contact.friction_row(index) };
    for (row, draw) in [(across, random.normal()), (contact.normal_row(index), random.rayleigh())] {
        let (rows, gain) = resample(set, row, draw * temperature.sqrt(), solver)?;
        heat += gain;
        set.add_impulses(&rows, 1.0);
    }
    Ok(heat)
}

/// Gives the ball with the index `place` a velocity from Maxwell's distribution. Its mean is `flow`. Returns the heat added.
pub fn bathe(
    set: &mut ContactSet,
    place: usize,
    flow: DVec2,
    rules: &Rules,
    now: Time,
    solver: &mut Solver,
) -> Solved<f64> {
    let (mut random, mut heat) = (draws_for(set, place, rules, now), 0.0);
    let still = RigidBody::fixed(BodyId::Ball(set.balls[place]), DVec2::ZERO, BodyMaterial::NONE);
    let bodies = [set.add_body(still, Twist::linear(flow), Twist::ZERO), place];
    let before = set.velocities[place].linear;
    // Skip the stream's first number, which has already been used for the wait until the ball's next draw.
    random.exponential();
    for direction in DVec2::AXES {
        let row = Row::pushing(bodies, direction);
        heat += resample(set, row, random.normal() * rules.bath_temperature.sqrt(), solver)?.1;
    }
    Ok(heat + set.bodies[place].mass * flow.dot(set.velocities[place].linear - before))
}

fn draws_for(set: &ContactSet, place: usize, rules: &Rules, now: Time) -> Random {
    Random::for_ball(rules.seed, now, set.bodies[place].position, set.velocities[place].linear)
}

/// Sets the rate along `row` to `draw` / √(the row's effective mass). Returns the solved rows (`row` first, then the
/// rods') and the heat added. If the joints allow no motion along the row, returns no rows and no heat.
fn resample(set: &mut ContactSet, row: Row, draw: f64, solver: &mut Solver) -> Solved<(Vec<Row>, f64)> {
    let (mut rods, mut inverse_mass) = (rod_rows(set), row.inverse_mass(&set.bodies));
    if set.has_joints() {
        // A crowd's velocities stretch the joints slightly. Remove that first, or the rods' impulses would do work.
        join(set, solver)?;
        let (mut response, unjoined) = (vec![Twist::ZERO; set.bodies.len()], inverse_mass);
        row.apply(1.0, &set.bodies, &mut response);
        solver.solve_rigid(&mut rods.clone(), (&set.bodies, &set.compounds), &mut response, 0.0)?;
        inverse_mass = -row.shortfall(&response);
        if inverse_mass <= BALANCE.sqrt() * unjoined.min(1.0 / set.mass()) {
            return Ok((Vec::new(), 0.0));
        }
    }
    let (before, target) = (-row.shortfall(&set.velocities), draw * inverse_mass.sqrt());
    if target.abs() > FASTEST {
        return Err(SolverError::TooFast);
    }

    rods.insert(0, Row { target: row.target + target, range: [f64::NEG_INFINITY, f64::INFINITY], ..row });
    solver.solve_rigid(&mut rods, (&set.bodies, &set.compounds), &mut set.velocities, 0.0)?;
    set.top_speed = set.top_speed.max(target.abs());
    // Any other energy that the impulse adds is the work of a driven side or of its belt.
    let gain = rods[0].multiplier * 0.5 * (before + target);
    Ok((rods, gain))
}
