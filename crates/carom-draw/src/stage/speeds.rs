//! Estimates the speeds of a run from its start, since arrows and colours keep one scale throughout.

use carom::{BallState, World};
use glam::DVec2;

use crate::ball_style::FEW;
use crate::burst::Burst;
use crate::contents::applied_force;
use crate::drives::driven_speed;
use crate::machines::source_speed;
use crate::spacing::mark_spacing;

/// The highest speed that a ball is likely to reach: at the start, by a fall across `extent`, in a burst, from a
/// side, a machine or the bath, or under a force.
pub fn typical_speed(world: &World, extent: DVec2) -> f64 {
    let (balls, fall) = (world.balls(), (2.0 * DVec2::from(world.scene().gravity).abs().dot(extent)).sqrt());
    let kicks = Burst::among(&Burst::to_come(world), world).into_iter().map(|burst| {
        let lightest = burst.balls.iter().map(|&ball| balls[ball].mass).fold(f64::INFINITY, f64::min);
        (2.0 * burst.energy / (lightest * (burst.balls.len() - 1).max(1) as f64)).sqrt()
    });
    let speeds = balls.iter().map(|ball| DVec2::from(ball.velocity).length());
    let highest = speeds.chain(kicks).fold(fall.max(source_speed(world.scene())), f64::max);
    highest.max(2.0 * driven_speed(world)).max(forced_speed(world, &balls, extent))
}

/// The highest speed that an applied force, the springs or an attractor are likely to give one of the first balls.
fn forced_speed(world: &World, balls: &[BallState], extent: DVec2) -> f64 {
    let (scene, mut squared) = (world.scene(), 0.0f64);
    // Many balls share the springs' energy.
    let sharing = if balls.len() <= FEW { 1.0 } else { balls.len() as f64 };
    let in_springs = if scene.springs.is_empty() { 0.0 } else { world.energies().spring / sharing };
    for (ball, state) in balls.iter().enumerate().take(FEW) {
        let work = applied_force(world, ball).abs().dot(extent);
        squared = squared.max(2.0 * work.max(in_springs) / state.mass);
        for attractor in &scene.attractors {
            let distance = DVec2::from(state.position).distance(attractor.position.into());
            squared = squared.max(2.0 * attractor.strength / distance.max(state.radius));
        }
    }
    squared.sqrt()
}

/// The round speed at which the scale of colours ends. Among many balls it follows their root mean square speed,
/// since the few fastest would leave most of the colours unused.
pub fn top_speed(world: &World, typical_speed: f64) -> f64 {
    let squares = world.iter_balls().map(|ball| DVec2::from(ball.velocity).length_squared()).sum::<f64>();
    let usual = (squares / world.ball_count().max(1) as f64).sqrt().max(driven_speed(world));
    let top = if world.ball_count() > FEW && usual > 0.0 { 1.5 * usual } else { typical_speed };
    let step = mark_spacing(top / 10.0);
    if top > 0.0 { (top / step).ceil() * step } else { 1.0 }
}
