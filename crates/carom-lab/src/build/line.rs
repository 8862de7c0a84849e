//! Keeps balls on one horizontal line. No constraint is needed: head-on impacts have exactly no sideways part.

use carom::scene::keys::{Kind, Part};
use carom_draw::Problem;
use carom_draw::numbers::{pair, round_step, rounded};
use glam::DVec2;
use serde_json::{Value, json};

use crate::draft::{Change, Draft, End, Joint};

/// Whether the balls of `draft` stay on one level line.
pub fn holds(draft: &Draft) -> bool {
    let scene = draft.world().scene();
    let is_level = |ball: &carom::scene::Ball| {
        ball.position[1] == scene.balls[0].position[1] && [ball.velocity[1], ball.force[1]] == [0.0; 2]
    };
    scene.gravity[1] == 0.0 && has_only_balls(draft) && scene.balls.iter().all(is_level)
}

/// Whether a scene looks one-dimensional: it has several balls, and they stay on one line.
pub fn suits(draft: &Draft) -> bool {
    holds(draft) && draft.world().ball_count() > 1
}

/// Whether nothing can turn a ball off the line. Bursts, and joints between balls, act along it and are allowed.
fn has_only_balls(draft: &Draft) -> bool {
    let is_straight = |joint: Joint| matches!(joint.to, End::Ball(_)) && draft.pulleys(joint.part).is_empty();
    draft.parts().all(|part| part.kind == Kind::Ball || !part.kind.is_solid())
        && draft.count(Kind::Attractor) + draft.count(Kind::Source) == 0
        && draft.joints().all(is_straight)
}

/// Puts the balls on a line across `view`. If they would overlap there, they are spread out in their order.
pub fn changes(draft: &Draft, view: [DVec2; 2]) -> Result<Vec<Change>, Problem> {
    if !has_only_balls(draft) {
        return Err(Problem::new("line_needs_balls"));
    }
    let [box_low, box_high] = draft.box_corners();
    let (low, high) = (view[0].max(box_low), view[1].min(box_high));
    let step = round_step((high - low).abs().min_element() / 40.0);
    let mut balls: Vec<_> = draft.world().scene().balls.iter().enumerate().collect();
    balls.sort_by(|a, b| a.1.position[0].total_cmp(&b.1.position[0]));
    let overlaps = balls.windows(2).any(|two| {
        let [left, right] = [two[0].1, two[1].1];
        right.position[0] - left.position[0] < left.radius + right.radius
    });
    let taken: f64 = balls.iter().map(|(_, ball)| 2.0 * ball.radius).sum();
    let gap = (high.x - low.x - taken) / (balls.len() + 1) as f64;
    if overlaps && gap < step {
        return Err(Problem::new("no_room"));
    }
    let (height, mut edge) = (rounded(low.y.midpoint(high.y), step), low.x);
    let mut changes = vec![Change::Set("/gravity".to_owned(), Value::Null)];
    for (index, ball) in balls {
        edge += gap + 2.0 * ball.radius;
        let x = if overlaps { rounded(edge - ball.radius, step) } else { ball.position[0] };
        let part = Part::ball(index);
        changes.extend([
            Change::Set(part.path("position"), pair(DVec2::new(x, height))),
            Change::Set(part.path("velocity"), json!([ball.velocity[0], 0])),
            // Without gravity, a ball that is let go would only stand there.
            Change::Set(part.path("held"), Value::Null),
        ]);
        if ball.force[1] != 0.0 {
            changes.push(Change::Set(part.path("force"), json!([ball.force[0], 0])));
        }
    }
    Ok(changes)
}
