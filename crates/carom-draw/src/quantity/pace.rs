//! How fast things can happen in a world. Searches choose their steps by this, and arrows their lengths.

use std::collections::BTreeSet;

use carom::scene::{Burst, Value};
use carom::{BallState, Body, Joint, Scene, World};
use glam::DVec2;

use crate::ball_style::FEW;
use crate::drives::driven_speed;
use crate::ids::ball_with_id;
use crate::machines::source_speed;

/// The time scale of a spring, in radians of its oscillation.
const SPRING_RADIANS: f64 = 8.0;

/// About the time in which gravity, or a ball's acceleration if that is greater, would carry it across the view, or to
/// an attractor. A stiff spring makes it shorter. In a twentieth of it, a ball does not turn round twice.
pub fn time_scale(world: &World, id: usize) -> f64 {
    let Some(state) = ball_with_id(world, id) else { return f64::INFINITY };
    let [low, high] = world.view().map(DVec2::from);
    let (view, gravity) = ((high - low).min_element(), DVec2::from(world.settings().gravity).length());
    let room = match attractor_distance(world, &state).map(|distance| distance.max(state.radius)) {
        None => view,
        Some(distance) if gravity > 0.0 => distance.min(view),
        Some(distance) => distance,
    };
    let fall = (room / DVec2::from(state.acceleration).length().max(gravity)).sqrt();
    fall.min(SPRING_RADIANS / highest_frequency(world))
}

/// Whether `scene` has a spring or an attractor, which can keep a ball moving for ever without an impact.
pub fn swings(scene: &Scene) -> bool {
    !scene.springs.is_empty() || !scene.attractors.is_empty()
}

/// The distance from a ball's centre to the nearest attractor, if there is one.
pub fn attractor_distance(world: &World, ball: &BallState) -> Option<f64> {
    let attractors = world.settings().attractors.iter();
    attractors.map(|it| DVec2::from(it.position).distance(ball.position.into())).reduce(f64::min)
}

/// The highest angular frequency that one of the scene's springs would give its balls, on its own.
fn highest_frequency(world: &World) -> f64 {
    springs(world).iter().map(|spring| spring.frequency).fold(0.0, f64::max)
}

/// The greatest speed to expect from the springs, the attractors and the applied forces of `world`.
pub fn speed_from_forces(world: &World) -> f64 {
    let [low, high] = world.view().map(DVec2::from);
    let mut squared: f64 = 0.0;
    for ball in world.scene().balls.iter().take(FEW) {
        squared = squared.max(DVec2::from(ball.force).abs().dot(high - low) / ball.mass);
        for attractor in &world.scene().attractors {
            let distance = DVec2::from(attractor.position).distance(ball.position.into());
            squared = squared.max(attractor.strength / distance.max(ball.radius));
        }
    }
    let of_springs = springs(world).into_iter().map(|spring| spring.frequency * spring.extension.abs());
    of_springs.fold(squared.sqrt(), f64::max)
}

struct Spring {
    /// In rad/s.
    frequency: f64,
    extension: f64,
}

fn springs(world: &World) -> Vec<Spring> {
    // Listing the joints is expensive.
    if world.scene().springs.is_empty() {
        return Vec::new();
    }
    let (balls, mut springs) = (world.balls(), Vec::new());
    for joint in &world.joints() {
        let Some(Body::Spring(index)) = joint.id else { continue };
        let far_lightness = if let Body::Ball(far) = joint.other { 1.0 / balls[far].mass } else { 0.0 };
        let frequency = (stiffness(world, index) * (1.0 / balls[joint.ball].mass + far_lightness)).sqrt();
        springs.push(Spring { frequency, extension: extension(joint) });
    }
    springs
}

/// The present stiffness of the spring with this index, which a change may have set.
pub fn stiffness(world: &World, spring: usize) -> f64 {
    match world.get(&format!("spring.{spring}.stiffness")) {
        Some(Value::Number(stiffness)) => stiffness,
        _ => 0.0,
    }
}

/// By how much a spring is longer than its relaxed length.
pub fn extension(spring: &Joint) -> f64 {
    DVec2::from(spring.ends[0]).distance(spring.ends[1].into()) - spring.length
}

/// The speed that the lightest ball of `burst` would gain if it took all the energy.
pub fn burst_speed(world: &World, burst: &Burst) -> f64 {
    let names: BTreeSet<&str> = burst.balls.iter().map(String::as_str).collect();
    let is_in_it =
        |ball: usize| names.contains(&*world.name(Body::Ball(ball))) || names.contains(&*ball.to_string());
    let masses =
        world.iter_balls().enumerate().filter(|&(ball, _)| is_in_it(ball)).map(|(_, ball)| ball.mass);
    (2.0 * burst.energy / masses.fold(f64::INFINITY, f64::min)).sqrt()
}

/// The greatest speed to expect: of a ball now, of a fall across the view, or from a burst, a driven side, a machine or a
/// force. In a scene where nothing can move, it is the speed that crosses the view in 2 s.
pub fn typical_speed(world: &World) -> f64 {
    let extent = DVec2::from(world.view()[1]) - DVec2::from(world.view()[0]);
    let fall = DVec2::from(world.scene().gravity).abs().dot(extent).sqrt();
    let of_bursts = world.scene().bursts.iter().take(FEW).map(|burst| burst_speed(world, burst));
    let of_balls = world.iter_balls().map(|ball| DVec2::from(ball.velocity).length());
    let speed = of_bursts.chain(of_balls).fold(
        fall.max(driven_speed(world)).max(source_speed(world.scene())).max(speed_from_forces(world)),
        f64::max,
    );
    if speed > 0.0 { speed } else { 0.5 * extent.max_element() / world.scene().pace }
}
