//! The sides as callers get them.

use super::World;
use crate::engine::readout;
use crate::model::body::Side;
use crate::model::state::SideState;
use crate::scene::Sides;

impl World {
    /// The box, with each side where it is now.
    pub fn box_now(&self) -> Sides {
        let mut sides = self.settings.sides;
        for acting in &self.state().balls().sides.all {
            sides.place(
                acting.side,
                readout::side_motion(self.state(), acting.handle).0[acting.side.axis()] + 0.0,
            );
        }
        sides
    }

    /// Each side that balls meet, in the order left, right, floor and ceiling.
    pub fn sides(&self) -> Vec<SideState> {
        let state = self.state();
        let (impulses, work) = (readout::virials(state).sides, readout::side_work(state));
        let read = |(side, position): (Side, f64)| {
            let (acting, keys) = (state.acting_side(side), self.settings.keys_of_side(side));
            let shake = acting.and_then(|acting| acting.shake);
            SideState {
                side,
                position,
                velocity: acting
                    .map_or(0.0, |acting| readout::side_motion(state, acting.handle).1[side.axis()] + 0.0),
                slide: keys.slide,
                mass: keys.mass,
                force: keys.force,
                temperature: keys.temperature,
                amplitude: shake.map_or(0.0, |shake| shake.amplitude),
                frequency: shake.map_or(0.0, |shake| shake.frequency),
                impulse: impulses[side as usize],
                work: work[side as usize] + 0.0,
                heat: state.account.side_heat.total()[side as usize],
            }
        };
        self.box_now().solid_sides().map(read).collect()
    }

    /// With w and h what the box's width and height have gained since the start: ∫ w dt, ∫ h dt and ∫ w h dt.
    pub(crate) fn box_growth(&self) -> [f64; 3] {
        let balls = self.state().balls();
        balls.sides.growth_at(self.state().now, |side| balls.path(side)).into()
    }

    /// Whether any ball has a `force` of its own.
    pub(crate) fn has_applied_forces(&self) -> bool {
        !self.state().balls().applied.is_empty()
    }

    /// Whether a bath has ever acted, or is going to.
    pub(crate) fn has_bath(&self) -> bool {
        self.state().rules.bath_rate > 0.0 || self.state().account.bath_heat != 0.0
    }
}
