//! Decides when a contact set is at rest.

use super::support::solve_forces;
use crate::model::tolerance::{BALANCE, SPEED_ROUNDING};
use crate::model::{ContactSet, Rules, Twist};
use crate::solve::{Solved, Solver};

/// Solves a set at rest again, starting from zero forces. A welded body on two supports, or a braced frame, can bear
/// forces that cancel within it. Such forces may be left over from its last motion, and would be reported as real.
pub fn drop_self_stress(set: &mut ContactSet, rules: &Rules, solver: &mut Solver) -> Solved<()> {
    if set.has_joints() {
        let mut unstressed = set.clone();
        unstressed.set_forces(&[], 0.0);
        match solve_forces(&mut unstressed, rules, 0.0, solver) {
            Err(error) if error.is_final() => return Err(error),
            Ok(()) if is_at_rest(&unstressed, set.pull(rules)) => *set = unstressed,
            _ => {}
        }
    }
    Ok(())
}

/// Whether nothing in the set moves, and its forces balance to within rounding.
pub fn is_at_rest(set: &ContactSet, pull: f64) -> bool {
    if set.is_moving()
        || set.has_accelerating_side()
        || set.contacts.iter().any(|c| c.force.friction != 0.0 && set.is_sliding(c))
    {
        return false;
    }
    let mut loads = vec![pull; set.len()];
    for contact in &set.contacts {
        set.members(contact)
            .for_each(|place| loads[place] += contact.force.normal.abs() / set.bodies[place].mass);
    }
    let scales = set.force_scales();
    // An undamped spring swings for ever, however slightly it is out of balance.
    let share = if set.has_springs() && !set.is_damped() { SPEED_ROUNDING } else { BALANCE };
    let unresolved = scales.resolution() * scales.rate * scales.rate;
    set.accelerations
        .iter()
        .zip(loads)
        .all(|(a, load)| a.linear.length() + a.rim.abs() <= share * load + unresolved)
}

/// Stops a set under varying forces whose motion is down to rounding, if its forces then balance. Damping alone would
/// take for ever. Returns whether the set was stopped.
pub fn bring_to_rest(set: &mut ContactSet, rules: &Rules, solver: &mut Solver) -> Solved<bool> {
    if set.varying.is_none() {
        return Ok(false);
    }
    let (scales, own) = (set.force_scales(), set.len());
    let smallest = set.bodies[..own].iter().map(|body| body.radius).fold(f64::INFINITY, f64::min);
    // The speed that the allowed imbalance gives a ball in a radian of its swing, or in the time to fall by its radius.
    let from_imbalance = BALANCE * (scales.pull / scales.rate).min((scales.pull * smallest).sqrt());
    let slowest = from_imbalance + scales.resolution() * scales.rate;
    if !set.velocities[..own].iter().all(|velocity| velocity.linear.length() <= slowest) {
        return Ok(false);
    }
    let mut stopped = set.clone();
    for (place, velocity) in stopped.velocities[..own].iter_mut().enumerate() {
        let keeps_spin = velocity.rim.abs() > 2.0 * slowest && set.compounds.member(place).is_none();
        *velocity = Twist { rim: if keeps_spin { velocity.rim } else { 0.0 }, ..Twist::ZERO };
    }
    stopped.renew_fields(0.0);
    match solve_forces(&mut stopped, rules, 0.0, solver) {
        Err(error) if error.is_final() => Err(error),
        Ok(()) if is_at_rest(&stopped, set.pull(rules)) => {
            *set = stopped;
            Ok(true)
        }
        _ => Ok(false),
    }
}
