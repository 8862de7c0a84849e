//! The sides as callers get them.

use super::World;
use crate::engine::drive::{SideStop, StopCause};
use crate::model::body::Side;
use crate::model::state::SideState;
use crate::scene::Sides;

impl World {
    /// The box, with each side where it is now.
    pub fn box_now(&self) -> Sides {
        let mut sides = self.settings.sides;
        for acting in &self.engine.balls().sides.all {
            sides.place(acting.side, self.engine.side_motion(acting).0[acting.side.axis()] + 0.0);
        }
        sides
    }

    /// Each side that balls meet, in the order left, right, floor and ceiling.
    pub fn sides(&self) -> Vec<SideState> {
        let (engine, impulses, work) = (&self.engine, self.engine.virials().sides, self.engine.side_work());
        let state = |(side, position): (Side, f64)| {
            let (acting, keys) = (engine.acting_side(side), self.settings.keys_of_side(side));
            let shake = acting.and_then(|acting| acting.shake);
            SideState {
                side,
                position,
                velocity: acting.map_or(0.0, |acting| engine.side_motion(&acting).1[side.axis()] + 0.0),
                slide: keys.slide,
                mass: keys.mass,
                force: keys.force,
                temperature: keys.temperature,
                amplitude: shake.map_or(0.0, |shake| shake.amplitude),
                frequency: shake.map_or(0.0, |shake| shake.frequency),
                impulse: impulses[side as usize],
                work: work[side as usize] + 0.0,
                heat: engine.account.side_heat.total()[side as usize],
            }
        };
        self.box_now().solid_sides().map(state).collect()
    }

    /// With w and h what the box's width and height have gained since the start: ∫ w dt, ∫ h dt and ∫ w h dt.
    pub(crate) fn box_growth(&self) -> [f64; 3] {
        self.engine.box_growth().into()
    }

    /// Whether any ball has a `force` of its own.
    pub(crate) fn has_applied_forces(&self) -> bool {
        !self.engine.balls().applied.is_empty()
    }

    /// Whether a bath has ever acted, or is going to.
    pub(crate) fn has_bath(&self) -> bool {
        self.engine.rules.bath_rate > 0.0 || self.engine.account.bath_heat != 0.0
    }
}

impl SideStop {
    pub(super) fn describe(self) -> String {
        let cause = match self.cause {
            StopCause::NoRoom => "it would crush the balls",
            StopCause::Wedged => "the balls are wedged, and it would crush them",
            StopCause::OppositeSide => "it has met the opposite side",
        };
        format!("side.{} stopped at t = {} s: {cause}", self.side.name(), self.time)
    }
}
