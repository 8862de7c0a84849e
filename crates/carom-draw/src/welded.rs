//! Which balls have stuck together.

use std::collections::BTreeMap;

use carom::{Body, JointKind, World};

/// The balls of each welded body, in order. The bodies are in the order of their first balls.
pub fn welded_bodies(world: &World) -> Vec<Vec<usize>> {
    let mut neighbours: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for joint in world.joints() {
        if let (JointKind::Weld, Body::Ball(other)) = (joint.kind, joint.other) {
            neighbours.entry(joint.ball).or_default().push(other);
            neighbours.entry(other).or_default().push(joint.ball);
        }
    }
    let mut bodies = Vec::new();
    while let Some((first, mut open)) = neighbours.pop_first() {
        let mut body = vec![first];
        while let Some(ball) = open.pop() {
            if let Some(more) = neighbours.remove(&ball) {
                body.push(ball);
                open.extend(more);
            }
        }
        body.sort_unstable();
        bodies.push(body);
    }
    bodies
}
