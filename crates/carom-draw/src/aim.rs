//! Aiming a ball: with a cue that is pulled back, or from the keyboard. The shot itself is a throw of the playback.

use carom::scene::keys::{degrees, direction};
use carom::{BallState, World};
use glam::DVec2;

use crate::ids::{ball_with_id, index_of};
use crate::numbers::rounded;
use crate::spacing::mark_spacing;

/// The speed that a cue gives for each metre that it is pulled back, per second on the screen.
const PULL_RATE: f64 = 6.0;
/// The fastest shot crosses the view this many times in a second on the screen.
const FASTEST: f64 = 2.0;
/// A shot's speed goes in at most this many steps up to the fastest.
const SPEED_STEPS: f64 = 120.0;
/// A shot's direction goes in steps of this many degrees.
const ANGLE_STEP: f64 = 0.1;

/// A shot that is being aimed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// The id of the ball.
    pub ball: usize,
    /// In m/s.
    pub speed: f64,
    /// Anticlockwise from the x axis.
    pub degrees: f64,
}

impl Aim {
    /// A gentle shot along the ball's velocity, or else along x.
    pub fn first(world: &World, ball: usize) -> Option<Self> {
        let velocity = DVec2::from(ball_with_id(world, ball)?.velocity);
        Some(Self { ball, speed: fastest(world) / 4.0, degrees: degrees(velocity) }.tidied(world))
    }

    /// The shot of a cue that is pulled back to `point`. It has no speed while the point is on the ball.
    pub fn pulled_to(world: &World, ball: usize, point: DVec2) -> Option<Self> {
        let state = ball_with_id(world, ball)?;
        let pull = DVec2::from(state.position) - point;
        let speed = (pull.length() - state.radius) * PULL_RATE / world.scene().pace;
        Some(Self { ball, speed, degrees: degrees(pull) }.tidied(world))
    }

    /// The shot after a turn by `degrees`, and a change of its speed by a number of `steps`.
    pub fn nudged(self, world: &World, degrees: f64, steps: f64) -> Self {
        let degrees = (self.degrees + degrees + 180.0).rem_euclid(360.0) - 180.0;
        Self { speed: self.speed + steps * speed_step(world), degrees, ..self }.tidied(world)
    }

    /// The velocity that the shot gives.
    pub fn velocity(self) -> DVec2 {
        direction(self.degrees) * self.speed + 0.0
    }

    /// How far back the cue stands, in metres.
    pub(crate) fn pull(self, world: &World) -> f64 {
        self.speed * world.scene().pace / PULL_RATE
    }

    /// How far the ball would go in a straight line before it touches another, if it does.
    pub(crate) fn free_way(self, world: &World, balls: &[BallState]) -> Option<f64> {
        let (own, ahead) = (balls.get(index_of(world, self.ball)?)?, direction(self.degrees));
        let way_to = |other: &BallState| {
            let offset = DVec2::from(other.position) - DVec2::from(own.position);
            let (along, across, reach) =
                (ahead.dot(offset), ahead.perp_dot(offset), own.radius + other.radius);
            (along > 0.0 && across.abs() < reach).then(|| along - (reach * reach - across * across).sqrt())
        };
        balls.iter().filter_map(way_to).reduce(f64::min)
    }

    /// The shot in round numbers, so that a reader can repeat it.
    fn tidied(self, world: &World) -> Self {
        let speed = rounded(self.speed.clamp(0.0, fastest(world)), speed_step(world));
        Self { speed, degrees: rounded(self.degrees, ANGLE_STEP), ..self }
    }
}

fn fastest(world: &World) -> f64 {
    let [low, high] = world.view().map(DVec2::from);
    FASTEST * (high - low).max_element() / world.scene().pace
}

fn speed_step(world: &World) -> f64 {
    mark_spacing(fastest(world) / SPEED_STEPS)
}

/// Whether the ball with this id is struck with a cue.
pub fn has_cue(world: &World, ball: usize) -> bool {
    world.scene().balls.get(ball).is_some_and(|ball| ball.cue) && index_of(world, ball).is_some()
}

/// The id of the first ball that is struck with a cue.
pub fn cue_ball(world: &World) -> Option<usize> {
    (0..world.scene().balls.len()).find(|&ball| has_cue(world, ball))
}
