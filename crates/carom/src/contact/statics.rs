//! Finds forces that hold a heap still, when only the positions of its balls are known.
//!
//! Coulomb's law has many solutions for such a heap, and a crowd that starts from zero forces may find one in which the
//! heap slides. Here each contact pushes along the edges of its friction cone, with no rule for which way it would
//! slip. That problem is convex, and its solution has no acceleration if any forces within the cones can hold the heap.

use crate::model::{ContactSet, Load, Row, Rules, Twist};
use crate::solve::{Effort, GaussSeidel};

/// The sweeps have converged once a sweep changes no acceleration by more than this fraction of gravity.
const TOLERANCE: f64 = 1e-10;
/// The most sweeps, after which the forces are used even if they have not converged.
const MOST_SWEEPS: usize = 50_000;
/// The cap on rows × sweeps. It gives a large heap fewer sweeps, so that they take no more than seconds.
const MOST_ROWS_SWEPT: usize = 500_000_000;

/// Gives the contacts of `set` the forces that come nearest to holding it still.
pub fn find_resting_forces(set: &mut ContactSet, rules: &Rules) {
    let count = set.len();
    set.bodies[count..].iter_mut().for_each(|body| body.inverse_mass = Twist::ZERO);
    let mut falling = vec![Twist::ZERO; set.bodies.len()];
    for (acceleration, body) in falling.iter_mut().zip(&set.bodies[..count]) {
        acceleration.linear = body.field;
    }

    let (mut rows, unit_loads): (Vec<Row>, Vec<Load>) =
        (0..set.contacts.len()).flat_map(|index| ways_to_push(set, index, rules)).unzip();
    let mut sweeps = GaussSeidel::with_rows(&falling, &rows, (&set.bodies, &set.compounds));
    let most = MOST_SWEEPS.min(MOST_ROWS_SWEPT / rows.len().max(1));
    // An effort without a limit never fails, and forces that have not converged are still a good guess.
    let _ = sweeps.relax(most, TOLERANCE * set.gravity(rules), &mut Effort::default());
    sweeps.read_multipliers(&mut rows);
    for (row, load) in rows.iter().zip(unit_loads) {
        let contact = &mut set.contacts[row.source.0];
        contact.force = contact.force + load * row.multiplier;
    }
}

/// A row for each way in which a contact can push, with the load that a unit multiplier stands for.
fn ways_to_push(set: &ContactSet, index: usize, rules: &Rules) -> Vec<(Row, Load)> {
    let (contact, mut ways) = (&set.contacts[index], Vec::new());
    let (ball, other) = (&set.bodies[contact.a], &set.bodies[contact.b]);
    // Skip a contact whose gap is wider than a crowd lets a resting contact carry its load across.
    if contact.gap > rules.crowd_overlap * ball.radius.min(other.radius) {
        return ways;
    }
    let both_ways = |limit: f64| if limit > 0.0 { vec![-limit, limit] } else { vec![0.0] };
    let (sliding, rolling) = (contact.friction_row(index), set.rolling_row(index, contact));
    let (rolling_limit, rolling_levers) = rolling.map_or((0.0, [0.0; 2]), |row| (row.range[1], row.levers));
    for friction in both_ways(sliding.range[1]) {
        for rolling in both_ways(rolling_limit) {
            let direction = contact.normal + friction * sliding.direction;
            let levers = [0, 1].map(|end| friction * sliding.levers[end] + rolling * rolling_levers[end]);
            let load = Load { normal: 1.0, friction, rolling, ..Load::default() };
            ways.push((Row { direction, levers, target: 0.0, ..contact.normal_row(index) }, load));
        }
    }
    if rules.resists(set.other(contact)) {
        let row = set.resistance_row(index, contact, rules, 1.0);
        ways.push((row, Load { resistance: 1.0, ..Load::default() }));
    }
    ways
}
