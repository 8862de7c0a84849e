//! Saves and restores the movers, shear, growth, and what the gates, the sinks and the obstacles have counted.

use super::checks::{bounded, is_size, require, time};
use super::format::SavedMachines;
use crate::engine::{State, widest_radius};
use crate::geometry::Time;
use crate::model::{Balls, OrderFreeSum, Rules, Shear, Travel};

/// Returns `None` if there is nothing to save. The sources are left to the caller.
pub fn save(state: &State) -> Option<SavedMachines> {
    let (balls, account, in_step) = (state.balls(), &state.account, &state.crowd.statistics);
    let counted = balls.tallies.counted_until.iter().map(|(&ball, time)| (balls.rank(ball), time.parts()));
    let saved = SavedMachines {
        travels: state.rules.fixtures.travels(),
        growth: balls.growth.as_ref().map(|growth| growth.law),
        shear: balls.shear.map(|shear| shear.law),
        ledgers: [account.ledger.clone(), in_step.ledger.clone()],
        gates: balls.tallies.gates.clone().into_iter().collect(),
        sinks: balls.tallies.sinks.clone().into_iter().collect(),
        counted_until: counted.collect(),
        sides_along: (super::save::sum(&account.virials.sides_along), in_step.virials.sides_along),
        taps: Vec::new(),
    };
    (saved != SavedMachines::default()).then_some(saved)
}

/// Whether a mover's saved motion is one that a run can have reached by `now`.
pub fn is_sound(travel: &Travel, now: Time) -> bool {
    let Travel { since, pivot: [x, y], angle, velocity: [vx, vy], spin } = *travel;
    time(since.parts()).is_some_and(|since| since <= now) && bounded([x, y, angle, vx, vy, spin]).is_some()
}

/// Gives `balls`, which have their first radii, their growth, their shear and their tallies.
pub fn restore_balls(saved: &SavedMachines, balls: &mut Balls, rules: &mut Rules, now: Time) -> Option<()> {
    if let Some(law) = saved.growth {
        bounded([law.rate, law.squeeze.factor, law.squeeze.work])?;
        require(time(law.since.parts())? <= now && is_size(law.factor) && is_size(law.factor_at(now)))?;
        require(law.squeeze.impacts < u64::MAX / 2)?;
        balls.set_growth(law, widest_radius(&rules.space), now);
    }
    if let Some(law) = saved.shear {
        bounded([law.rate, law.slide, law.work])?;
        let shear = Shear::new(law, rules.space);
        require(rules.space.wraps().all() && time(law.since.parts())? <= now && shear.next_lap() >= now)?;
        (balls.shear, rules.space) = (Some(shear), shear.space_at(now));
    }
    let counts = saved
        .gates
        .iter()
        .flat_map(|(_, counts)| counts)
        .chain(saved.sinks.iter().map(|(_, (count, _))| count));
    require(counts.into_iter().all(|&count| count < u64::MAX / 2))?;
    balls.tallies.gates = saved.gates.iter().copied().collect();
    balls.tallies.sinks = saved.sinks.iter().copied().collect();
    for &(ball, until) in &saved.counted_until {
        balls.tallies.counted_until.insert(ball, time(until).filter(|&until| until <= now)?);
    }
    Some(())
}

pub fn restore_account(saved: &SavedMachines, state: &mut State) {
    [state.account.ledger, state.crowd.statistics.ledger] = saved.ledgers.clone();
    let sum: OrderFreeSum = super::restore::sum(&saved.sides_along.0);
    (state.account.virials.sides_along, state.crowd.statistics.virials.sides_along) =
        (sum, saved.sides_along.1);
}
