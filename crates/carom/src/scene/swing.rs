//! Bounds the region that each pendulum ball can reach, so that the view can include it.

use std::collections::{BTreeMap, VecDeque};

use glam::DVec2;

use super::definition::Scene;
use crate::model::{Balls, JointEnd};

/// A fixed point, and the length of a chain of strings and rods from it to a ball.
#[derive(Clone, Copy)]
struct Tether {
    anchor: DVec2,
    reach: f64,
}

impl Tether {
    fn lowest(self) -> f64 {
        self.anchor.y - self.reach
    }
}

/// Returns a bounding rectangle for each ball that hangs from a fixed point. It holds the ball's swing, and reaches at
/// least the fixed point's height, so that the user can pull the ball level.
pub fn swings(scene: &Scene, balls: &Balls) -> Vec<[DVec2; 2]> {
    let tethers = tethers(balls);
    if tethers.is_empty() {
        return Vec::new();
    }
    let gravity = if scene.gravity[0] == 0.0 { -scene.gravity[1] } else { 0.0 };
    let energy = spare_energy(scene, balls, &tethers, gravity);
    let swing = |(&ball, &tether): (&usize, &Tether)| {
        let Tether { anchor, reach } = tether;
        let rise = if gravity > 0.0 { energy / (balls.mass(ball) * gravity) } else { f64::INFINITY };
        let (top, radius) = ((rise - reach).clamp(0.0, reach), balls.radius(ball));
        [anchor - reach - radius, anchor + DVec2::new(reach, top) + radius]
    };
    tethers.iter().map(swing).collect()
}

/// The ball, the fixed end and the length of each string or rod that has a fixed end.
pub fn anchors(balls: &Balls) -> impl Iterator<Item = (usize, DVec2, f64)> {
    balls.joints.distance_joints().filter_map(|(_, joint)| match joint.far_end {
        JointEnd::Anchor(anchor) => Some((joint.ball, anchor, joint.length)),
        JointEnd::Ball(_) => None,
    })
}

/// Finds each hanging ball's tether, breadth first. Any chain bounds a ball's reach, so it need not be the shortest.
fn tethers(balls: &Balls) -> BTreeMap<usize, Tether> {
    let mut open: VecDeque<_> =
        anchors(balls).map(|(ball, anchor, reach)| (ball, Tether { anchor, reach })).collect();
    let mut found = BTreeMap::new();
    while let Some((ball, tether)) = open.pop_front() {
        if found.contains_key(&ball) {
            continue;
        }
        found.insert(ball, tether);
        for joint in balls.joints.on(ball).iter().map(|&id| balls.joints[id]) {
            let further = Tether { reach: tether.reach + joint.length, ..tether };
            open.extend(joint.partner_of(ball).map(|partner| (partner, further)));
        }
    }
    found
}

/// An upper bound on the energy that one pendulum could get, in joules: all kinetic energy, the bursts, and every
/// ball's fall. A ball without a tether is taken to fall to the lowest point of any swing.
fn spare_energy(scene: &Scene, balls: &Balls, tethers: &BTreeMap<usize, Tether>, gravity: f64) -> f64 {
    let bottom = tethers.values().map(|tether| tether.lowest()).fold(f64::INFINITY, f64::min);
    let of_ball = |ball: usize| {
        let (path, lowest) = (balls.path(ball), tethers.get(&ball).map_or(bottom, |tether| tether.lowest()));
        balls.mass(ball)
            * (path.velocity.length_squared() / 2.0 + gravity * (path.position.y - lowest).max(0.0))
    };
    (0..balls.len()).map(of_ball).chain(scene.bursts.iter().map(|burst| burst.energy)).sum()
}
