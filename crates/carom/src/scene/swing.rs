//! Bounds the region that a ball on a string, on a spring or in an orbit can reach, so that the view can include it.

use std::collections::{BTreeMap, VecDeque};

use glam::{DVec2, Vec2Swizzles};

use super::definition::Scene;
use crate::geometry::Path;
use crate::model::{Attractor, Balls, JointEnd, Spring};

/// A swing or an orbit is kept in view up to this many times the ball's first distance from its fixed point.
const FURTHEST_SWING: f64 = 5.0;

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

/// Returns a rectangle for each spring with a fixed end. It holds that end, and the swing that its ball would have on that
/// spring alone. And it returns one for each ball of a string over pulleys, which holds the ball's fall.
pub fn spring_swings(balls: &Balls) -> Vec<[DVec2; 2]> {
    let mut rectangles = Vec::new();
    for (_, &Spring { ball, far_end, law }) in balls.joints.springs.iter() {
        let Some(anchor) = far_end.point().filter(|_| law.stiffness > 0.0) else { continue };
        let (path, softness) = (balls.path(ball), balls.mass(ball) / law.stiffness);
        let along = (path.position - anchor).normalize_or_zero();
        let balance = anchor + along * (law.length + softness * along.dot(balls.field(ball)));
        let reach =
            (path.position - balance).abs() + path.velocity.abs() * softness.sqrt() + balls.radius(ball);
        // A soft spring that holds only part of its ball's weight would make the view far too large.
        let reach = reach.min(DVec2::splat(FURTHEST_SWING * path.position.distance(anchor)));
        let balance = balance.clamp(path.position - reach, path.position + reach);
        rectangles.push([(balance - reach).min(anchor), (balance + reach).max(anchor)]);
    }
    for (_, string) in balls.joints.distance_joints() {
        let (Some(far), Some(pulleys)) = (string.far_ball(), string.pulleys) else { continue };
        for (ball, pulley) in [string.ball, far].into_iter().zip(pulleys) {
            let lowest = pulley + balls.field(ball).normalize_or_zero() * string.length;
            rectangles.push([lowest - balls.radius(ball), lowest + balls.radius(ball)]);
        }
    }
    rectangles
}

/// Returns the rectangle around each closed orbit that a ball would have round the attractor that pulls it most.
pub fn orbits(scene: &Scene, balls: &Balls) -> Vec<[DVec2; 2]> {
    let count = if scene.attractors.is_empty() { 0 } else { balls.len() };
    let orbit = |ball: usize| {
        let Path { position, velocity, .. } = balls.path(ball);
        let pull = |attractor: &Attractor| attractor.strength / position.distance_squared(attractor.position);
        let attractor = scene.pulling_attractors().max_by(|a, b| pull(a).total_cmp(&pull(b)))?;
        let (arm, strength) = (position - attractor.position, attractor.strength);
        let major = 1.0 / (2.0 / arm.length() - velocity.length_squared() / strength);
        let eccentricity = -velocity.perp() * (arm.perp_dot(velocity) / strength) - arm.normalize_or_zero();
        // The half width of an ellipse along an axis is a √(1 − e²), with e the eccentricity's part across that axis.
        let half = (1.0 - eccentricity.yx() * eccentricity.yx()).max(DVec2::ZERO).map(f64::sqrt) * major;
        let (middle, reach) = (attractor.position - eccentricity * major, half + balls.radius(ball));
        (major > 0.0 && major <= FURTHEST_SWING * arm.length()).then_some([middle - reach, middle + reach])
    };
    (0..count).filter_map(orbit).collect()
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
        for joint in
            balls.joints.on(ball).iter().map(|&id| balls.joints[id]).filter(|it| it.pulleys.is_none())
        {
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
