//! Finds the forces on closed contacts, and the resulting accelerations.

use std::collections::BTreeMap;

use glam::DVec2;

use super::impact_law::apply_impulses;
use crate::model::tolerance::{BALANCE, MOST_PASSES, SLIP_LEFT, SPEED_ROUNDING};
use crate::model::{Contact, ContactSet, Leg, Row, Rules, Twist};
use crate::solve::{Solved, Solver};

/// Closes the contacts that have no normal speed, and finds their forces. Also closes each contact whose rebound is too
/// small to open the touching gap, which ends the endless bounces of a ball with e < 1. Returns whether any such
/// rebound was turned into rest.
pub fn settle(set: &mut ContactSet, rules: &Rules, solver: &mut Solver) -> Solved<bool> {
    // Only a pull, a joint, a side that accelerates, or a ball that goes round a ring can keep a contact loaded.
    let circles =
        |contact: &Contact| contact.curvature < 0.0 && contact.relative(&set.velocities) != DVec2::ZERO;
    let least_pull = BALANCE * set.pull(rules);
    if set.pull(rules) == 0.0
        && !rules.forces.has_resistance()
        && set.varying.is_none()
        && !set.has_accelerating_side()
        && !set.contacts.iter().any(circles)
        && (set.contacts.is_empty() || !set.has_joints())
    {
        return Ok(false);
    }
    let mut tried = vec![false; set.contacts.len()];
    let mut absorbed = false;
    loop {
        let rounding = set.speed_rounding();
        for contact in &mut set.contacts {
            contact.is_closed = contact.normal_speed(&set.velocities) <= rounding || contact.is_rod();
        }
        balance(set, rules, solver)?;
        let mut longest_hop = 0.0f64;
        for (contact, tried) in set.contacts.iter_mut().zip(&mut tried) {
            // The second derivative of the gap is (aB − aA)·n + vt²/L.
            let u = contact.normal_speed(&set.velocities);
            let pull =
                -(contact.opening_by(&set.accelerations) + contact.opening_by_turning(&set.velocities));
            let returns = !contact.is_closed && pull > least_pull;
            if returns && !*tried && contact.gap + u * u / (2.0 * pull) <= contact.limits.touch {
                (contact.is_closed, *tried) = (true, true);
                longest_hop = longest_hop.max(2.0 * u / pull);
            }
        }
        if longest_hop == 0.0 {
            return Ok(absorbed);
        }
        balance(set, rules, solver)?;
        absorb(set, longest_hop, None, solver)?;
        absorbed = true;
    }
}

/// Finds the forces at this instant, and which balls the floor supports and so resists.
fn balance(set: &mut ContactSet, rules: &Rules, solver: &mut Solver) -> Solved<()> {
    for contact in &mut set.contacts {
        contact.is_resisted = contact.is_closed && rules.resists(set.bodies[contact.b].id);
    }
    set.renew_fields(0.0);
    loop {
        solve_forces(set, rules, 0.0, solver)?;
        let (mut changed, least_lift) = (false, BALANCE * set.gravity(rules));
        for contact in set.contacts.iter_mut().filter(|contact| contact.is_resisted) {
            let is_lifted = contact.opening_by(&set.accelerations) > least_lift;
            if contact.force.normal == 0.0 && (is_lifted || set.bodies[contact.a].field.y >= 0.0) {
                (contact.is_resisted, changed) = (false, true);
            }
        }
        if !changed {
            return Ok(());
        }
    }
}

/// Finds constant forces for the next `span` seconds; with `span` zero, those at this instant. The bodies' fields must be
/// [those of that span](ContactSet::renew_fields).
///
/// Each force acts along its contact's normal at the middle of the span, as predicted from the current accelerations.
/// With d0 and d1 the lines of centres at the start and the end, |d1|² − |d0|² = (d1 + d0)·(d1 − d0). So a force along
/// d1 + d0 that leaves the gap unchanged does no work, whether or not the prediction was good.
pub fn solve_forces(set: &mut ContactSet, rules: &Rules, span: f64, solver: &mut Solver) -> Solved<()> {
    solve_rows(set, rules, span, solver)?;
    if release_tied_contacts(set) {
        solve_rows(set, rules, span, solver)?;
        release_tied_contacts(set);
    }
    Ok(())
}

/// Subtracts the force that a taut string and the contact between its two balls exert only against each other. That
/// force has no effect except to cause friction. Returns whether any was subtracted at a rough contact.
fn release_tied_contacts(set: &mut ContactSet) -> bool {
    let mut strings = BTreeMap::new();
    for (index, contact) in set.contacts.iter().enumerate() {
        if contact.is_straight_joint() && !contact.is_rod() && contact.is_loaded() && contact.b < set.len() {
            strings.insert(contact.ends(), index);
        }
    }
    if strings.is_empty() {
        return false;
    }
    let mut has_rubbed = false;
    for index in 0..set.contacts.len() {
        let Some(&string) = strings.get(&set.contacts[index].ends()) else { continue };
        let contact @ Contact { joint: None, .. } = set.contacts[index] else { continue };
        let common = contact.force.normal.min(set.contacts[string].force.normal);
        [index, string].into_iter().for_each(|index| set.contacts[index].force.normal -= common);
        has_rubbed |= common > 0.0 && contact.material.is_rough();
    }
    has_rubbed
}

fn solve_rows(set: &mut ContactSet, rules: &Rules, span: f64, solver: &mut Solver) -> Solved<()> {
    let mut rows = Vec::with_capacity(2 * set.contacts.len());
    for (index, contact) in set.contacts.iter().enumerate().filter(|(_, contact)| contact.is_closed) {
        let mut target = -0.0;
        let turned =
            contact.with_legs([&set.velocities, &set.accelerations], |leg, [velocity, acceleration]| {
                let mean_velocity = velocity + acceleration * (0.5 * span);
                if contact.has_pulleys() {
                    // The legs change their lengths, and only the sum of those changes is zero.
                    let along = leg.mean_direction(mean_velocity * span);
                    let across = mean_velocity - leg.normal * along.dot(mean_velocity);
                    let stretch = 1.0 + leg.curvature * span * along.dot(mean_velocity);
                    target -= 2.0 * leg.curvature * across.dot(velocity) / (1.0 + stretch);
                    return Leg { normal: along, ..leg };
                }
                let middle = leg.normal + mean_velocity * (0.5 * span * leg.curvature);
                target += -leg.curvature * mean_velocity.dot(velocity) / middle.length();
                Leg { normal: middle / middle.length(), ..leg }
            });
        let (across, force) = (contact.normal.perp_dot(contact.relative(&set.velocities)), contact.force);
        rows.push(Row { target, multiplier: force.normal, ..turned.normal_row(index) });
        if contact.material.friction > 0.0 {
            // Aim for zero mean slip along the tangent at mid-span, so that a rolling contact does no work.
            let (sine, cosine) = (contact.normal.perp_dot(turned.normal), contact.normal.dot(turned.normal));
            let target = if span > 0.0 { 2.0 * across * sine * sine / ((1.0 + cosine) * span) } else { 0.0 };
            let row = Row { target, multiplier: force.friction, ..turned.friction_row(index) };
            rows.push(opposing(contact.slip(&set.velocities), set.is_sliding(contact), row));
        }
        if let Some(row) = set.rolling_row(index, contact) {
            let roll = -row.shortfall(&set.velocities);
            rows.push(opposing(
                roll,
                roll.abs() > set.speed_rounding(),
                Row { multiplier: force.rolling, ..row },
            ));
        }
        if contact.is_resisted {
            let row = set.resistance_row(index, contact, rules, 1.0);
            rows.push(opposing(across, set.is_dragged(contact), Row { multiplier: force.resistance, ..row }));
        }
    }
    let mut mean_compounds = None;
    if !set.compounds.is_empty() {
        let (mean, inward) = set.compounds.over(span, &set.velocities, &set.accelerations);
        rows.iter_mut().for_each(|row| row.target = row.shortfall(&inward));
        mean_compounds = Some(mean);
    }
    let compounds = mean_compounds.as_ref().unwrap_or(&set.compounds);
    let mut solve = |accelerations: &mut [Twist]| {
        solver.solve_rigid(&mut rows, (&set.bodies, compounds), accelerations, 0.0)
    };
    if set.may_swerve(rules) {
        set.accelerations = solve_with_table(set, rules, span, solve)?;
    } else {
        for place in 0..set.balls.len() {
            set.accelerations[place] = rules.forces.acceleration(&set.bodies[place], set.velocities[place]);
        }
        solve(&mut set.accelerations)?;
    }
    set.compounds.follow_arcs(span, &set.velocities, &mut set.accelerations);
    set.set_forces(&rows, 1.0);
    Ok(())
}

/// Returns the accelerations of a set that forces push over a table. `solve` adds the effect of the contact forces.
///
/// The table opposes each ball's mean velocity over the `span`. On a ball at rest it opposes the acceleration, which in
/// turn depends on the contacts. So the two are found together by iteration, with a projected gradient method.
fn solve_with_table(
    set: &ContactSet,
    rules: &Rules,
    span: f64,
    mut solve: impl FnMut(&mut [Twist]) -> Solved<()>,
) -> Solved<Vec<Twist>> {
    let (forces, mut accelerations) = (&rules.forces, set.accelerations.clone());
    let is_still = |place: usize| set.bodies[place].is_ball() && set.velocities[place].linear == DVec2::ZERO;
    let first_resistance = |place: usize| {
        let velocity = set.velocities[place];
        let mean = velocity.linear + set.accelerations[place].linear * (0.5 * span);
        let resistance = forces.resistance(&set.bodies[place], Twist { linear: mean, ..velocity });
        if is_still(place) { Twist { linear: DVec2::ZERO, ..resistance } } else { resistance }
    };
    let mut resistances: Vec<Twist> = (0..set.len()).map(first_resistance).collect();
    for _ in 0..MOST_PASSES {
        for (place, &resistance) in resistances.iter().enumerate() {
            accelerations[place] = Twist::linear(set.bodies[place].field) + resistance;
        }
        solve(&mut accelerations)?;
        let mut change = 0.0f64;
        for place in (0..set.len()).filter(|&place| is_still(place)) {
            let hold = forces.table_hold(accelerations[place].linear - resistances[place].linear);
            change = change.max(hold.distance(resistances[place].linear));
            resistances[place].linear = hold;
        }
        if change <= SPEED_ROUNDING * set.pull(rules) {
            break;
        }
    }
    Ok(accelerations)
}

/// Fixes a row of friction or resistance at the bound that opposes `speed`, if the contact `is_moving`.
fn opposing(speed: f64, is_moving: bool, row: Row) -> Row {
    if is_moving && speed != 0.0 {
        Row { range: [row.range[usize::from(speed < 0.0)]; 2], ..row }
    } else {
        row
    }
}

/// Applies impulses that remove the normal speed left on loaded contacts, and stop any touching contact approaching. A
/// rolling contact gains no slip. With `resisting`, floor resistance also holds the balls that stand on the floor.
///
/// A contact may pull with no more impulse than its force gives in `duration`. Its net impulse is then still a push, so
/// a nearly redundant contact cannot bring a moving cluster to a halt.
pub fn absorb(
    set: &mut ContactSet,
    duration: f64,
    resisting: Option<&Rules>,
    solver: &mut Solver,
) -> Solved<()> {
    let mut rows = Vec::with_capacity(2 * set.contacts.len());
    for (index, contact) in set.contacts.iter().enumerate() {
        let load = contact.force.normal * duration;
        if contact.is_loaded() || contact.gap <= contact.limits.touch {
            rows.push(contact.normal_row(index).pulling_up_to(load));
        }
        if let Some(rules) = resisting
            && contact.is_resisted
            && set.velocities[contact.a].linear.x == 0.0
        {
            rows.push(set.resistance_row(index, contact, rules, duration));
        }
        let [_, limit] = contact.friction_row(index).bounds(load);
        if limit > 0.0 && (contact.sticks || !set.is_sliding(contact)) {
            rows.push(contact.friction_row(index).limited_to(limit));
        }
        if let Some(row) = set.rolling_row(index, contact)
            && load > 0.0
            && row.shortfall(&set.velocities).abs() <= SLIP_LEFT * set.top_speed
        {
            rows.push(row.limited_to(row.bounds(load)[1]));
        }
    }
    apply_impulses(set, &mut rows, solver)?;
    set.drop_rounding_speeds();
    Ok(())
}
