//! The part of the world that a picture starts with.

use carom::scene::FOLLOW_ALL;
use carom::{BallState, World};
use glam::DVec2;

use crate::ball_style::FEW;
use crate::contents::has_wells;
use crate::names::named_ball;

/// The number of points at which a flight is sampled.
const FLIGHT_POINTS: u32 = 32;
/// The room that a view keeps ahead of a ball that it follows, as a share of its size.
const LEAD: f64 = 0.3;

/// The corners of [`World::view`], enlarged to hold each thrown ball's flight until it has fallen back. The view is not
/// enlarged if the scene gives its own, or has obstacles, joints or attractors, which could deflect a ball.
pub fn framing(world: &World) -> [DVec2; 2] {
    let (scene, view) = (world.scene(), world.view().map(DVec2::from));
    let gravity = DVec2::from(scene.gravity);
    let is_tied = !scene.strings.is_empty() || !scene.rods.is_empty() || has_wells(scene);
    let is_open = scene.obstacles().next().is_none() && !is_tied;
    if scene.view.is_some() || gravity == DVec2::ZERO || !is_open || world.ball_count() > FEW {
        return view;
    }
    let [box_low, box_high] = box_corners(world);
    let (down, pull) = (gravity.normalize(), gravity.length());
    let bottom = (view[0] * down).max(view[1] * down).element_sum();
    let [mut low, mut high] = view;
    for ball in world.iter_balls() {
        let (start, velocity) = (DVec2::from(ball.position), DVec2::from(ball.velocity));
        let (drop, falling) = ((bottom - start.dot(down) - ball.radius).max(0.0), velocity.dot(down));
        // The root of drop = falling t + pull t² / 2.
        let duration = ((falling * falling + 2.0 * pull * drop).sqrt() - falling) / pull;
        let (mut path_low, mut path_high) = (start, start);
        for point in 1..=FLIGHT_POINTS {
            let time = duration * f64::from(point) / f64::from(FLIGHT_POINTS);
            let position = start + velocity * time + 0.5 * gravity * time * time;
            (path_low, path_high) = (path_low.min(position), path_high.max(position));
        }
        let wanted = with_room(view, [path_low - ball.radius, path_high + ball.radius]);
        (low, high) = (low.min(wanted[0].max(box_low)), high.max(wanted[1].min(box_high)));
    }
    [low, high]
}

/// The view that keeps in sight what the scene's `follow` names. It moves with one ball, and grows for all of them.
pub fn followed(view: [DVec2; 2], world: &World) -> [DVec2; 2] {
    let Some(name) = world.scene().follow.as_deref() else { return view };
    let bounds =
        |ball: BallState| [-ball.radius, ball.radius].map(|reach| DVec2::from(ball.position) + reach);
    if name == FOLLOW_ALL {
        let all = world.iter_balls().map(bounds).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        return all.map_or(view, |all| with_room(view, all));
    }
    let Some([low, high]) = named_ball(world, name).and_then(|ball| world.iter_balls().nth(ball)).map(bounds)
    else {
        return view;
    };
    // The ball draws the view along once it reaches the edge, and then gains a lead on that edge.
    let most_lead = LEAD * (view[1] - view[0]);
    let drawn = |excess: DVec2| excess.max(DVec2::ZERO) + excess.clamp(DVec2::ZERO, most_lead);
    let shift = drawn(high - view[1]) - drawn(view[0] - low);
    view.map(|corner| corner + shift)
}

/// Grows a view to hold `subject`. Wherever the subject reaches out of the view, some room is left beyond it.
pub fn with_room([low, high]: [DVec2; 2], subject: [DVec2; 2]) -> [DVec2; 2] {
    let most_room = DVec2::splat(0.1 * (high.max(subject[1]) - low.min(subject[0])).max_element());
    // The margin grows from zero, so a view that follows a ball does not jump. An excess due to rounding is ignored.
    let growth = |excess: DVec2| {
        let excess = DVec2::select(excess.cmpgt(1e-6 * most_room), excess, DVec2::ZERO);
        excess + excess.min(most_room)
    };
    [low - growth(low - subject[0]), high + growth(subject[1] - high)]
}

/// The box's present least and greatest corner. A coordinate is infinite where the box has no side.
pub fn box_corners(world: &World) -> [DVec2; 2] {
    let sides = world.box_now();
    let low = [sides.left, sides.floor].map(|side| side.unwrap_or(f64::NEG_INFINITY));
    [low.into(), [sides.right, sides.ceiling].map(|side| side.unwrap_or(f64::INFINITY)).into()]
}
