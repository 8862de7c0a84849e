//! The way out for a small crowd whose sweeps do not converge, as under a ball a million times as heavy.

use glam::DVec2;

use crate::contact::Fault;
use crate::solve::active_set::{self as nearest, Solver};
use crate::solve::gauss_seidel::{Row, Sweeper};

/// Solves the `rows` of `sweeper` with the solver of contact sets, and returns a sweeper that holds the
/// answer. Resistance, and the bounds of friction, stay as the sweeps have left them.
pub fn solve_directly(sweeper: &Sweeper, rows: &[Row], free: &Sweeper) -> Result<Sweeper, Fault> {
    let impulses = sweeper.impulses(rows.iter().map(|row| row.id + 1).max().unwrap_or(0));
    let mut solved = Sweeper::new(free.x.clone(), free.rims.clone());
    sweeper.drags().for_each(|&drag| solved.add_drag(drag));

    let slots = solved.x.len();
    let mut x: Vec<DVec2> =
        solved.x.iter().copied().chain(solved.rims.iter().map(|&rim| DVec2::X * rim)).collect();
    let (mut weights, mut conditions) = (vec![1.0; 2 * slots], Vec::new());
    let has_grip = |row: &Row| row.friction * impulses[row.id][0] > 0.0;
    for row in rows {
        for (slot, weight) in row.slots.into_iter().zip(row.weights).filter(|&(slot, _)| slot != 0) {
            (weights[slot], weights[slots + slot]) = weight.into();
        }
        let [multiplier, tangential] = impulses[row.id];
        let ([a, b], normal) =
            if row.slots[0] == 0 { ([row.slots[1], 0], -row.normal) } else { (row.slots, row.normal) };
        let (target, range) = (row.target, [0.0, f64::INFINITY]);
        let push =
            nearest::Row { a, b: (b != 0).then_some(b), normal, target, range, multiplier, rims: None };
        let range = [-1.0, 1.0].map(|sign| sign * row.friction * multiplier);
        let grip = nearest::Row {
            normal: normal.perp(),
            target: 0.0,
            range,
            multiplier: tangential,
            rims: Some(slots),
            ..push
        };
        conditions.push(push);
        conditions.extend(has_grip(row).then_some(grip));
    }
    Solver::default().solve(&mut conditions, &weights, &mut x, 0.0)?;

    let mut multipliers = conditions.iter().map(|condition| condition.multiplier);
    let mut next_if = |is_there: bool| if is_there { multipliers.next().unwrap_or(0.0) } else { 0.0 };
    solved.add(
        &rows
            .iter()
            .map(|row| Row { impulses: [next_if(true), next_if(has_grip(row))], ..*row })
            .collect::<Vec<Row>>(),
    );
    solved.work = sweeper.work;
    Ok(solved)
}
