//! The size of each force of a free-body diagram, worked out from its law where it has one.

use carom::{BallState, Body, ForceKind, World};
use glam::DVec2;

use crate::contents::{drags, value_of_spring};
use crate::diagram::{Diagram, DrawnForce};
use crate::names::ball_index;
use crate::words::{Words, cleaned};

/// The text for the size of `force`, such as "m g = 2 × 10 = 20 N". `state` is that of the diagram's ball.
pub fn size_of(
    world: &World,
    diagram: &Diagram,
    state: &BallState,
    force: &DrawnForce,
    words: &Words,
) -> String {
    let size = force.vector.length();
    let worked = match (force.kind, force.source) {
        (ForceKind::Weight, _) => Some(weight(world, state, size, words)),
        (ForceKind::Attraction, Some(Body::Attractor(index))) => attraction(world, index, state, size, words),
        (ForceKind::Friction, Some(_)) => friction(diagram, force, words),
        (ForceKind::Spring, Some(Body::Spring(index))) => spring(world, index, words),
        (ForceKind::Drag, _) => Some(drag(drags(world, diagram.ball), state, size, words)),
        _ => None,
    };
    worked.unwrap_or_else(|| words.say_one("picture.force", &words.number(size)))
}

/// Fills in the wording `key` with the `operands`, and with `result` as the value named "result".
fn filled(key: &str, operands: &[(&str, f64)], result: f64, words: &Words) -> String {
    let mut texts: Vec<_> = operands.iter().map(|&(name, value)| (name, words.operand(value))).collect();
    texts.push(("result", words.number(result)));
    words.say(key, &texts.iter().map(|(name, text)| (*name, &**text)).collect::<Vec<_>>())
}

fn weight(world: &World, state: &BallState, size: f64, words: &Words) -> String {
    let g = DVec2::from(world.settings().gravity).length();
    filled("law.weight", &[("mass", state.mass), ("g", g)], size, words)
}

/// The inverse square law, which holds unless the ball covers the attractor.
fn attraction(world: &World, index: usize, state: &BallState, size: f64, words: &Words) -> Option<String> {
    let attractor = world.settings().attractors.get(index)?;
    let distance = DVec2::from(attractor.position).distance(state.position.into());
    let operands = [("strength", attractor.strength), ("mass", state.mass), ("distance", distance)];
    (distance >= state.radius).then(|| filled("law.attraction", &operands, size, words))
}

/// Friction, as a share of the normal force at the same contact.
fn friction(diagram: &Diagram, force: &DrawnForce, words: &Words) -> Option<String> {
    let is_partner = |other: &&DrawnForce| other.kind == ForceKind::Normal && other.arm == force.arm;
    let (size, normal) = (force.vector.length(), diagram.forces.iter().find(is_partner)?.vector.length());
    Some(filled("law.friction", &[("share", size / normal)], size, words))
}

/// Hooke's law, with the damper's force if there is one. The result is negative if the spring pushes.
fn spring(world: &World, index: usize, words: &Words) -> Option<String> {
    let joint = world.joints().into_iter().find(|joint| joint.id == Some(Body::Spring(index)))?;
    let (balls, line) = (world.balls(), DVec2::from(joint.ends[1]) - DVec2::from(joint.ends[0]));
    let far_velocity = ball_index(joint.other).map_or(DVec2::ZERO, |other| balls[other].velocity.into());
    let velocity = far_velocity - DVec2::from(balls[joint.ball].velocity);
    let damping = value_of_spring(world, index, "damping");
    let operands = [
        ("stiffness", value_of_spring(world, index, "stiffness")),
        ("stretch", cleaned(line.length() - joint.length, joint.length)),
        ("damping", damping),
        ("rate", cleaned(velocity.dot(line.normalize_or_zero()), velocity.length())),
    ];
    let working = filled(
        if damping > 0.0 { "law.damped_spring" } else { "law.spring" },
        &operands,
        joint.tension,
        words,
    );
    Some(words.say_one(if joint.tension < 0.0 { "law.pushes" } else { "law.pulls" }, &working))
}

fn drag([linear, quadratic]: [f64; 2], state: &BallState, size: f64, words: &Words) -> String {
    let key = match (linear > 0.0, quadratic > 0.0) {
        (true, true) => "law.both_drags",
        (true, false) => "law.drag",
        _ => "law.quadratic_drag",
    };
    let speed = DVec2::from(state.velocity).length();
    filled(key, &[("linear", linear), ("quadratic", quadratic), ("speed", speed)], size, words)
}
