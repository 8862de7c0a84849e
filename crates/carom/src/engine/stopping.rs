//! Stops movers, growth and shear where they cannot go on.

use std::collections::BTreeSet;

use glam::DVec2;

use super::deformation::{begin_stage, widest_radius};
use super::edit::Edit;
use super::failure::{Failure, Outcome};
use super::notice::{GrowthEnd, Notice};
use super::state::State;
use crate::model::Body;
use crate::model::tolerance::LEANING_GAP;
use crate::solve::SolverError;

/// Stops the movers that press on the balls of a failed solve, or else the growth, or else the shear. Returns whether anything was stopped.
pub fn stop_machines_behind(state: &mut State, failure: &Failure) -> Outcome<bool> {
    if failure.error == SolverError::TooFast {
        return Ok(false);
    }
    let mut pressing = BTreeSet::new();
    for &ball in failure.balls.iter().filter(|&&ball| state.balls().is_ball(ball)) {
        let (position, radius) = (state.position(ball), state.balls().radius(ball));
        for frame in state.rules.fixtures.surfaces.moving_frames(state.now) {
            let Some((mover, _)) = frame.mover.filter(|(mover, _)| mover.top_speed() > 0.0) else { continue };
            frame.near(position, (1.0 + LEANING_GAP) * radius, &mut |surface, _| {
                if frame.contact(surface, position, radius).gap <= LEANING_GAP * radius {
                    pressing.insert(mover.name);
                }
            });
        }
    }
    if !pressing.is_empty() {
        stop_movers(state, pressing.into_iter().collect())?;
    } else if state.balls().relative_growth(state.now) > 0.0 {
        stop_growth(state, GrowthEnd::Jam)?;
    } else if state.balls().shear.is_some_and(|shear| shear.law.rate != 0.0) {
        stop_shear(state)?;
    } else {
        return Ok(false);
    }
    Ok(true)
}

pub fn stop_movers(state: &mut State, movers: Vec<Body>) -> Outcome {
    // Clear the stored forces: wedged balls would keep whatever forces they start from.
    state.crowd.contacts.clear();
    movers.iter().for_each(|&mover| state.note(Notice::MoverStopped(mover)));
    Edit::apply(state, |edit| movers.into_iter().try_for_each(|mover| edit.drive(mover, DVec2::ZERO, 0.0)))
}

/// Begins the next stage of growth, or ends growth if the radii have reached their limit.
pub(super) fn end_stage(state: &mut State) -> Outcome {
    if state.balls().end_of_growth(widest_radius(&state.rules.space)) > state.now {
        begin_stage(state);
        return Ok(());
    }
    let is_shrinking = state.balls().relative_growth(state.now) < 0.0;
    stop_growth(state, if is_shrinking { GrowthEnd::TooSmall } else { GrowthEnd::TooLarge })
}

pub(super) fn stop_growth(state: &mut State, cause: GrowthEnd) -> Outcome {
    state.note(Notice::GrowthStopped(cause));
    let mut shear = state.balls().shear.map_or(0.0, |shear| shear.law.rate);
    if shear != 0.0 && matches!(cause, GrowthEnd::Jam) {
        state.note(Notice::ShearStopped);
        shear = 0.0;
    }
    Edit::apply(state, |edit| edit.set_deformation(0.0, shear))
}

fn stop_shear(state: &mut State) -> Outcome {
    state.note(Notice::ShearStopped);
    // Clear the stored forces: jammed balls would keep whatever forces they start from.
    state.crowd.contacts.clear();
    let growth = state.balls().growth.as_ref().map_or(0.0, |growth| growth.law.rate);
    Edit::apply(state, |edit| edit.set_deformation(growth, 0.0))
}
