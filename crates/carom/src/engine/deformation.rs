//! Keeps growth and shear going: renews the grid for the larger balls, counts the slide anew, and detects a jam.

use super::agenda::Task;

use super::readout;
use super::state::State;
use crate::geometry::Time;
use crate::model::tolerance::WIDEST_IN_PERIOD;
use crate::model::{Balls, GrowthLaw, Shear, ShearLaw, Squeeze};

/// The impacts between two checks for a jam: so many for each ball, and so many more.
const IMPACTS_BETWEEN_CHECKS: [u64; 2] = [16, 256];
/// Balls have jammed once Z = P A / N kT is this high. Their gaps are then about a two hundredth of their size.
const JAMMED_COMPRESSIBILITY: f64 = 200.0;
/// Growth goes on past that for as long as a ball has fewer impacts than this in the time that its radius needs to grow by
/// itself. Each halving of the gaps would make four times as many.
const MOST_IMPACTS_IN_GROWTH: f64 = 1e6;
/// The largest radius that growth may reach in any box, in metres.
const LARGEST_RADIUS: f64 = 1e20;

/// The radius at which growth ends.
pub fn widest_radius(space: &crate::geometry::Space) -> f64 {
    (WIDEST_IN_PERIOD * space.shortest_period()).min(LARGEST_RADIUS)
}

/// Puts the end of the present stage of growth, and the next lap of the shear, on the agenda.
pub(super) fn book(state: &mut State) {
    let State { flight, agenda, .. } = state;
    flight.balls().growth.iter().for_each(|growth| agenda.book(growth.stage_end, Task::NextStage));
    flight.balls().shear.iter().for_each(|shear| agenda.book(shear.next_lap(), Task::NextLap));
}

fn cancel(state: &mut State) {
    let State { flight, agenda, .. } = state;
    flight.balls().growth.iter().for_each(|growth| agenda.cancel(growth.stage_end, Task::NextStage));
    flight.balls().shear.iter().for_each(|shear| agenda.cancel(shear.next_lap(), Task::NextLap));
}

pub(super) fn begin_stage(state: &mut State) {
    cancel(state);
    let now = state.now;
    state.rebuild_flight(|balls, rules| balls.begin_stage(widest_radius(&rules.space), now));
    book(state);
}

pub(super) fn begin_lap(state: &mut State) {
    let now = state.now;
    let balls = state.flight.balls_mut();
    let rate = balls.shear.map_or(0.0, |shear| shear.law.rate);
    restart_shear(balls, rate, now);
    state.flight.predict_again(now);
    state.set_clock(now);
    book(state);
}

/// Counts the slide anew. The widths that it drops go to the balls' counts of periods, which keeps their unwrapped places.
fn restart_shear(balls: &mut Balls, rate: f64, now: Time) {
    let Some(shear) = &mut balls.shear else { return };
    let widths = shear.restart(rate, now);
    balls.images.values_mut().for_each(|image| image.x += image.y * widths);
}

/// Sets the rates of growth and of shear. Every path must start now.
pub(super) fn set_rates(state: &mut State, growth: f64, shear: f64) {
    cancel(state);
    let (now, work) = (state.now, state.account.ledger.deformation_work);
    state.rebuild_flight(|balls, rules| {
        if growth != 0.0 || balls.growth.is_some() {
            let law = GrowthLaw::new(growth, now, balls.growth_factor(now), work);
            balls.set_growth(law, widest_radius(&rules.space), now);
        }
        if shear != 0.0 || balls.shear.is_some() {
            balls.shear.get_or_insert(Shear::new(ShearLaw::default(), rules.space));
            restart_shear(balls, shear, now);
        }
    });
    book(state);
}

/// Whether there have been enough impacts under growth for the next check whether the balls have jammed.
#[inline]
pub(super) fn is_check_due(state: &State) -> bool {
    let due = IMPACTS_BETWEEN_CHECKS[0] * state.balls().count() as u64 + IMPACTS_BETWEEN_CHECKS[1];
    state.balls().growth.as_ref().is_some_and(|growth| growth.law.squeeze.impacts >= due)
}

pub(super) fn count_impacts(state: &mut State, impacts: u64) {
    if let Some(growth) = state.flight.balls_mut().growth.as_mut().filter(|growth| growth.law.rate > 0.0) {
        growth.law.squeeze.impacts += impacts;
    }
}

/// Whether the impacts since the last check show that the balls have jammed. Growth does the work P dA, and the area of the
/// balls grows twice as fast as their radii, so its work gives the pressure.
pub(super) fn has_jammed(state: &mut State) -> bool {
    let (count, work) = (state.balls().count() as f64, state.account.ledger.deformation_work);
    let heat: f64 = readout::ball_states(state).map(|ball| ball.thermal_energy()).sum();
    let Some(growth) = &mut state.flight.balls_mut().growth else { return false };
    let factor = growth.present;
    let last = std::mem::replace(&mut growth.law.squeeze, Squeeze { impacts: 0, factor, work });
    let grown = (factor - last.factor) / factor;
    2.0 * last.impacts as f64 >= MOST_IMPACTS_IN_GROWTH * count * grown
        && work - last.work >= JAMMED_COMPRESSIBILITY * 2.0 * heat * grown
}
