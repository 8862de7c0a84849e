//! Which kinds of force a scene has, and their present values.

use carom::scene::Value;
use carom::scene::keys::{DRAGS, Key, Kind};
use carom::{Body, Scene, World};
use glam::DVec2;

/// The keys that the scene's sliders and timed changes set.
pub fn varied_keys(scene: &Scene) -> impl Iterator<Item = Key> {
    let changed = scene.changes.iter().flat_map(|change| &change.set).map(|(key, _)| key);
    let texts = scene.sliders.iter().map(|slider| &slider.key).chain(changed);
    texts.filter_map(|text| Key::parse(text, scene).ok())
}

/// Whether a ball has a `force`, or a slider or a change can give it one.
pub fn has_applied_force(scene: &Scene) -> bool {
    let forces = scene.balls.iter().map(|ball| ball.force);
    let forces = forces.chain(scene.sources.iter().map(|source| source.force));
    forces.chain(scene.fills.iter().map(|fill| fill.force)).any(|force| force != [0.0; 2])
        || varied_keys(scene).any(|key| key.part.kind.has_balls() && key.name() == "force")
}

/// Whether a ball has drag, or a slider or a change can give it some.
pub fn has_drag(scene: &Scene) -> bool {
    let of_balls = scene.balls.iter().flat_map(|ball| [ball.drag, ball.quadratic_drag]);
    let of_fills = scene.fills.iter().flat_map(|fill| [fill.drag, fill.quadratic_drag]);
    let of_sources = scene.sources.iter().flat_map(|source| [source.drag, source.quadratic_drag]);
    let mut drags =
        of_balls.chain(of_fills).chain(of_sources).flatten().chain([scene.drag, scene.quadratic_drag]);
    drags.any(|drag| drag > 0.0) || varied_keys(scene).any(|key| DRAGS.contains(&key.name()))
}

pub fn has_blocks(scene: &Scene) -> bool {
    scene.balls.iter().any(|ball| !ball.turns)
        || scene.fills.iter().any(|fill| !fill.turns)
        || scene.sources.iter().any(|source| !source.turns)
}

pub fn pulley_count(scene: &Scene) -> usize {
    scene.strings.iter().map(|string| string.over.len()).sum()
}

/// The pulleys that `joint` runs over, in order from its `ball`. Only a string can have any.
pub fn pulleys_of(world: &World, joint: Option<Body>) -> &[[f64; 2]] {
    let Some(Body::String(index)) = joint else { return &[] };
    world.scene().strings.get(index).map_or(&[], |string| &string.over)
}

/// Whether the scene has a spring or an attractor, whose force changes from place to place.
pub fn has_wells(scene: &Scene) -> bool {
    !scene.springs.is_empty() || !scene.attractors.is_empty()
}

/// The present value of a ball's key that can change in a run.
fn value_of_ball(world: &World, ball: usize, key: &str) -> Option<Value> {
    world.get(&format!("{}.{}.{key}", Kind::Ball.key(), world.name(Body::Ball(ball))))
}

/// The ball's present `force`.
pub fn applied_force(world: &World, ball: usize) -> DVec2 {
    match value_of_ball(world, ball, "force") {
        Some(Value::Vector(force)) => force.into(),
        _ => DVec2::ZERO,
    }
}

/// The ball's present `drag` and `quadratic_drag`, which may be those of the scene.
pub fn drags(world: &World, ball: usize) -> [f64; 2] {
    let settings = world.settings();
    [("drag", settings.drag), ("quadratic_drag", settings.quadratic_drag)]
        .map(|(key, of_scene)| number(value_of_ball(world, ball, key)).unwrap_or(of_scene))
}

/// The present `stiffness` or `damping` of the spring with this index.
pub fn value_of_spring(world: &World, spring: usize, key: &str) -> f64 {
    number(world.get(&format!("{}.{spring}.{key}", Kind::Spring.key()))).unwrap_or(0.0)
}

fn number(value: Option<Value>) -> Option<f64> {
    if let Some(Value::Number(number)) = value { Some(number) } else { None }
}
