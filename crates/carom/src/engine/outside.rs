//! What an edit asks of the engine.

use glam::DVec2;

use super::Engine;
use crate::flight::Flight;
use crate::model::balls::Balls;
use crate::model::body::Body;
use crate::model::material::PairedSpecies;
use crate::model::rules::Rules;

impl Engine {
    /// Whether a ball of this radius and species would overlap nothing at `position`, but for the `ignored` balls, which are in order.
    pub fn has_room(
        &self,
        position: DVec2,
        radius: f64,
        species: Option<PairedSpecies>,
        ignored: &[usize],
    ) -> bool {
        let rounding = self.rules.scale.limits_between(position, position).slack();
        let is_clear = |(other, distance)| {
            ignored.binary_search(&other).is_ok()
                || distance >= radius + self.balls().radius(other) - rounding
        };
        !self.bodies().surfaces().overlaps((position, radius, species))
            && self.flight.near(position, radius, self.now).all(is_clear)
    }

    /// `None` if no ball overlaps an open door. Otherwise an estimate of the seconds until the last has left it.
    pub fn time_to_clear(&self, door: Body) -> Option<f64> {
        self.flight.time_to_clear(door, &self.rules.fixtures, self.now)
    }

    /// The energy of these balls, less the work of their applied forces, which counts by itself.
    pub(super) fn energy_of(&self, balls: impl IntoIterator<Item = usize>) -> f64 {
        let states = balls.into_iter().map(|ball| (ball, self.ball_state(ball, None)));
        states.map(|(ball, state)| self.rules.energy(&state) - self.work_of_applied_force(ball, &state)).sum()
    }

    pub(super) fn rebuild_flight(&mut self, change: impl FnOnce(&mut Balls, &Rules)) {
        let mut balls = self.flight.take_balls();
        change(&mut balls, &self.rules);
        self.flight = Flight::new(balls, &self.rules, self.now);
    }

    pub(super) fn is_clear_to_fly(&mut self, ball: usize) -> bool {
        let mut touching = Vec::new();
        self.flight.touching(ball, self.now, &mut touching);
        touching.is_empty() && self.may_fly(ball)
    }

    /// Whether a ball that touches nothing can be in free flight.
    pub(super) fn may_fly(&self, ball: usize) -> bool {
        let (balls, is_spinning) = (self.balls(), self.balls().rotation(ball).spin != 0.0);
        !balls.joints.has_any(ball)
            && self.rules.forces.may_fly(&balls.body(ball, self.now), true, is_spinning)
    }
}
