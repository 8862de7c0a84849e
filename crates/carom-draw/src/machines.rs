//! Which machines a scene has: obstacles that move, sources, sinks, shear and growth.

use carom::scene::keys::Kind;
use carom::{Body, Scene, World};
use glam::DVec2;

use crate::contents::varied_keys;
use crate::obstacle::Obstacle;

/// The velocity and the spin that `scene` gives an obstacle, and whether it asks for the obstacle to be measured.
fn motion(scene: &Scene, obstacle: Body) -> ([f64; 2], f64, bool) {
    macro_rules! of {
        ($it:expr) => {
            ($it.velocity, $it.spin, $it.measure)
        };
    }
    match obstacle {
        Body::Peg(index) => of!(scene.pegs[index]),
        Body::Rail(index) => of!(scene.rails[index]),
        Body::Ring(index) => of!(scene.rings[index]),
        Body::Arc(index) => of!(scene.arcs[index]),
        _ => Default::default(),
    }
}

/// The obstacles that move or are measured from the start, or that a slider or a change can set going.
pub fn movers(scene: &Scene) -> impl Iterator<Item = Body> {
    let is_motion = |name: &str| matches!(name, "velocity" | "spin");
    let varied: Vec<Body> =
        varied_keys(scene).filter(|key| is_motion(key.name())).filter_map(|key| key.part.body()).collect();
    Obstacle::bodies(scene)
        .filter(move |&body| motion(scene, body) != Default::default() || varied.contains(&body))
}

/// Whether the scene has shear or growth, or a slider or a change can give it some.
pub fn deforms(scene: &Scene) -> bool {
    let mut varied = varied_keys(scene).filter(|key| key.part.kind == Kind::Scene);
    [scene.shear, scene.growth] != [0.0; 2] || varied.any(|key| matches!(key.name(), "shear" | "growth"))
}

/// Whether a machine can do work on the balls. Gravity along an axis that wraps counts as one.
pub fn has_machines(scene: &Scene) -> bool {
    let is_chute = (0..2).any(|axis| scene.sides.wraps()[axis] && scene.gravity[axis] != 0.0);
    is_chute || has_flows(scene) || deforms(scene) || movers(scene).next().is_some()
}

/// Whether balls can come or go.
pub fn has_flows(scene: &Scene) -> bool {
    !(scene.sources.is_empty() && scene.sinks.is_empty())
}

/// The most balls that `world` can have from now on. A picture that goes by this keeps its style while balls arrive.
pub fn most_balls(world: &World) -> usize {
    let sources = world.scene().sources.iter().zip(world.sources());
    let to_come = sources.map(|(source, given)| source.count.unwrap_or(u64::MAX).saturating_sub(given.count));
    to_come.fold(world.ball_count(), |sum, count| sum.saturating_add(count.try_into().unwrap_or(usize::MAX)))
}

/// The highest speed of any point of an obstacle at the start, or of the flow under shear.
pub fn machine_speed(world: &World) -> f64 {
    let (scene, sides) = (world.scene(), world.scene().sides);
    let flow = 0.5 * scene.shear.abs() * (sides.ceiling.unwrap_or(0.0) - sides.floor.unwrap_or(0.0));
    let speeds = world.obstacles().into_iter().filter_map(|state| {
        let reach = Obstacle::of(scene, state.obstacle)?.farthest_from(state.first_position.into());
        Some(DVec2::from(state.velocity).length() + state.spin.abs() * reach)
    });
    speeds.fold(flow.max(0.0), f64::max)
}

/// A speed that few of the sources' balls exceed as they appear.
pub fn source_speed(scene: &Scene) -> f64 {
    let speeds =
        scene.sources.iter().map(|source| DVec2::from(source.velocity).length() + 2.0 * source.speed);
    speeds.fold(0.0, f64::max)
}
