//! What lies at a place, and where there is room for a ball.

use glam::DVec2;

use crate::engine::Engine;
use crate::model::state::BallState;

pub fn ball_at(engine: &Engine, point: DVec2) -> Option<usize> {
    engine
        .ball_states()
        .position(|ball| engine.rules().space.offset(point, ball.position.into()).length() <= ball.radius)
}

/// Whether a ball of this radius would overlap nothing at `position`, but for the `ignored` ball.
pub fn is_free(engine: &Engine, position: DVec2, radius: f64, ignored: Option<usize>) -> bool {
    let rules = engine.rules();
    let rounding = rules.scale.limits_between(position, position).slack();
    let is_clear = |(index, other): (usize, BallState)| {
        let distance = rules.space.offset(position, other.position.into()).length();
        Some(index) == ignored || distance >= radius + other.radius - rounding
    };
    !rules.surfaces.overlaps(position, radius) && engine.ball_states().enumerate().all(is_clear)
}
