//! Where the balls and the sides are now, and how they move.

use glam::DVec2;

use crate::contact::{Cluster, ClusterKind};
use crate::engine::state::State;
use crate::model::{BallState, ContactSet, Twist, exported};
use crate::solve::Solver;

/// Returns the current state of a cluster, as an event would compute it. If a turning cluster's interval cannot be
/// solved again, the state is read from its paths, which are accurate to within `Scale::stray`.
pub(super) fn cluster_now(state @ State { now, rules, .. }: &State, cluster: &Cluster) -> ContactSet {
    let solved = cluster.kind.is_curved().then(|| cluster.state_at(*now, rules, &mut Solver::default()));
    let mut set = solved.and_then(Result::ok).unwrap_or_else(|| cluster.along_paths(*now, rules));
    set.grow(state.balls(), *now);
    set
}

/// The position and the velocity of each ball whose path only approximates its motion, by handle.
pub(super) fn solved_motions(state: &State) -> Vec<Option<(DVec2, Twist)>> {
    let mut solved = Vec::new();
    for cluster in state.clusters.iter().filter(|cluster| cluster.kind.is_curved()) {
        let set = cluster_now(state, cluster);
        solved.resize(state.balls().len(), None);
        for (place, &ball) in set.balls.iter().enumerate() {
            solved[ball] = Some((set.bodies[place].position, set.velocities[place]));
        }
    }
    solved
}

/// Every ball as it is now, in the order of their indices.
pub fn ball_states(state: &State) -> impl ExactSizeIterator<Item = BallState> {
    let (solved, mut handles) = (solved_motions(state), state.balls().handles());
    (0..state.balls().count()).map(move |_| {
        let ball = handles.next().expect("each ball has a handle");
        ball_state(state, ball, solved.get(ball).copied().flatten())
    })
}

/// Returns one ball's state. `solved`, if given, is a position and a velocity more accurate than the ball's path.
pub fn ball_state(state: &State, ball: usize, solved: Option<(DVec2, Twist)>) -> BallState {
    let earlier_image = state.balls().images.get(&ball).copied().unwrap_or_default();
    state_after_wraps(state, ball, solved, earlier_image)
}

/// [`ball_state`] for a ball that has been wrapped by `earlier_image` periods before its present path. It is inlined, so
/// that a caller pays only for the fields that it reads.
#[inline(always)]
pub(super) fn state_after_wraps(
    state: &State,
    ball: usize,
    solved: Option<(DVec2, Twist)>,
    earlier_image: DVec2,
) -> BallState {
    let (balls, space, now) = (state.balls(), state.rules.space, state.now);
    let (path, rotation) = (balls.path(ball), balls.rotation(ball));
    let (mut position, (mut velocity, mut spin)) = (path.at(now).0, balls.velocity_and_spin(ball, now));
    if let Some((solved, twist)) = solved {
        (position, velocity) = (solved, twist.linear);
        spin = balls.body(ball, now).spin_at(twist.rim, spin);
    }
    let mut image = earlier_image + space.image_of(position);
    let mut flow = 0.0;
    if let Some(shear) = &balls.shear {
        velocity.x -= shear.speed() * space.image_of(position).y;
        flow = shear.flow_at(space.wrap(position).y);
        image.x += image.y * space.least_slide().1;
    }
    BallState {
        position: exported(space.wrap(position)),
        velocity: exported(velocity),
        acceleration: exported(path.acceleration),
        spin: spin + 0.0,
        angle: rotation.at(now).angle,
        image: image.to_array().map(|periods| periods as i64),
        inertia: balls.inertia_at(ball, now),
        turns: rotation.can_turn(),
        radius: balls.radius(ball),
        first_radius: balls.first_radius(ball),
        flow,
        mass: balls.mass(ball),
        is_sticky: balls.joints.is_sticky(ball),
        is_held: balls.is_held(ball),
        is_stepped: balls.is_stepped(ball),
    }
}

pub fn side_motion(state: &State, handle: usize) -> (DVec2, DVec2) {
    if let Some(cluster) = state.clusters.of(handle).filter(|cluster| cluster.kind == ClusterKind::Turning)
        && let Some(member) = cluster.set.balls.iter().position(|&ball| ball == handle)
    {
        let set = cluster_now(state, cluster);
        return (set.bodies[member].position, set.velocities[member].linear);
    }
    (state.position(handle), state.balls().velocity(handle, state.now).linear)
}
