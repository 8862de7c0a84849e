use glam::DVec2;

use crate::roster::Roster;
use crate::space::Space;
use crate::state::BallState;

/// Where the hand puts `ball` when asked for `wanted`: the nearest place wholly inside the box and the
/// view, unless another ball is in the way there.
pub fn reachable(roster: &Roster, balls: &[BallState], ball: usize, wanted: DVec2) -> Option<DVec2> {
    let radius = balls[ball].radius;
    let ([view_low, view_high], [box_low, box_high]) =
        (roster.view.map(DVec2::from), roster.scene.sides.corners());
    let (low, high) = (view_low.max(box_low) + radius, view_high.min(box_high) - radius);
    let target = wanted.max(low).min(high);
    let space = Space::of(&roster.scene.sides);
    let is_clear = |(index, other): (usize, &BallState)| {
        index == ball || space.offset(target, other.position.into()).length() >= radius + other.radius
    };
    (low.cmple(high).all() && balls.iter().enumerate().all(is_clear)).then_some(target)
}
