//! The forces that contacts and joints carry now.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use super::bodies::{ball_states, cluster_now};
use super::free_bodies::{forces_at_a_distance, pull_of_spring};
use crate::contact::solve_forces;
use crate::engine::record::seen_from_lower_ball;
use crate::engine::state::State;
use crate::model::{
    BallState, Body, BodyId, ContactSet, Joint, JointKind, RigidBody, Support, Twist, exported,
};
use crate::solve::Solver;

/// The contacts that carry a normal force.
pub fn supports(state: &State) -> Vec<Support> {
    let mut supports = Vec::new();
    visit_forces(state, &mut |set| {
        for contact in set.contacts.iter().filter(|contact| contact.joint.is_none() && contact.is_loaded()) {
            let (ball, other, point, normal) = seen_from_lower_ball(state, set, contact);
            let (force, traction) = (contact.force.normal, contact.force.friction + 0.0);
            supports.push(Support { ball, other, point, normal, force, traction });
        }
    });
    supports.sort_by_key(|support| (support.ball, support.other));
    supports
}

/// The strings, the rods, the springs and then the welds, with their tensions.
pub fn joints(state: &State) -> Vec<Joint> {
    let (State { rules, now, .. }, balls, joints) = (state, state.balls(), &state.balls().joints);
    if joints.is_empty() {
        return Vec::new();
    }
    let (mut tensions, mut given) = (BTreeMap::new(), vec![DVec2::ZERO; balls.len()]);
    let mut accelerations: Vec<DVec2> =
        (0..balls.len()).map(|ball| balls.acceleration(ball).linear).collect();
    visit_forces(state, &mut |set| {
        tensions
            .extend(set.contacts.iter().filter_map(|contact| Some((contact.joint?, contact.force.normal))));
        for (body, total) in set.bodies.iter().zip(set.totals(|contact| contact.force)) {
            if let Some(ball) = body.id.ball() {
                given[ball] += total;
            }
        }
        for (member, _) in set.compounds.members() {
            accelerations[set.balls[member]] = set.accelerations[member].linear;
        }
    });
    let states: Vec<BallState> = ball_states(state).collect();
    let index = |ball: usize| balls.indices.index_of(ball);

    // The force of the welds on a ball is its mass times its acceleration, less every other force.
    let from_welds = |ball: usize| {
        let (body, velocity) = (balls.body(ball, *now), Twist::linear(states[index(ball)].velocity.into()));
        let distant: DVec2 =
            forces_at_a_distance(state, ball, &states).iter().map(|it| DVec2::from(it.vector)).sum();
        let resistance =
            rules.forces.resistance(&RigidBody { field: distant / body.mass, ..body }, velocity).linear;
        (accelerations[ball] - resistance) * body.mass - distant - given[ball]
    };
    let roots: BTreeSet<usize> =
        joints.welds.pairs().filter_map(|[ball, _]| Some(joints.welds.membership(ball)?.root)).collect();
    let solved = roots.into_iter().filter(|&root| !balls.is_held(root) && !balls.is_halted(root));
    let loads: BTreeMap<_, _> = solved.flat_map(|root| joints.welds.loads(root, from_welds)).collect();

    let between = |kind, ball: usize, other: BodyId| {
        let from = DVec2::from(states[index(ball)].position);
        let to = match other {
            BodyId::Ball(other) => states[index(other)].position.into(),
            anchor => state.bodies().get(anchor).position,
        };
        let (to, other) = (to - rules.space.periods_in(to - from), rules.body(other.renumbered(index)));
        let (ends, length) = ([from, to].map(exported), from.distance(to));
        Joint { kind, id: None, ball: index(ball), other, ends, length, tension: 0.0 }
    };
    let tied = joints.distance_joints().map(|(id, joint)| {
        let kind = if id.is_rod() { JointKind::Rod } else { JointKind::String };
        let other = joint.far_ball().map_or(BodyId::Joint(id), BodyId::Ball);
        let tension = tensions.get(&id).map_or(0.0, |tension| tension + 0.0);
        Joint { id: Some(id.body()), length: joint.length, tension, ..between(kind, joint.ball, other) }
    });
    let springs = joints.springs.iter().map(|(number, spring)| {
        let (id, ball) = (Body::Spring(number), index(spring.ball));
        let (from, (line, pull)) =
            (DVec2::from(states[ball].position), pull_of_spring(state, spring, &states));
        Joint {
            kind: JointKind::Spring,
            id: Some(id),
            ball,
            other: spring.far_end.ball().map_or(id, |far| Body::Ball(index(far))),
            ends: [from, from + line].map(exported),
            length: spring.law.length,
            tension: pull.dot(line.normalize_or_zero()) + 0.0,
        }
    });
    let welded = joints.welds.pairs().map(|pair| {
        let weld = between(JointKind::Weld, pair[0], BodyId::Ball(pair[1]));
        let back = (DVec2::from(weld.ends[0]) - DVec2::from(weld.ends[1])) / weld.length;
        Joint { tension: loads.get(&pair).map_or(0.0, |load| load.dot(back) + 0.0), ..weld }
    });
    tied.chain(springs).chain(welded).collect()
}

/// Calls `visit` with each cluster and its forces, and with each of the crowd's contacts as a set of its own.
pub(super) fn visit_forces(state: &State, visit: &mut dyn FnMut(&ContactSet)) {
    let (State { rules, now, .. }, mut solver) = (state, Solver::default());
    for cluster in state.clusters.iter() {
        let mut set = cluster_now(state, cluster);
        if cluster.kind.is_curved() {
            // An interval's forces are means over it. The forces of this instant are a little different.
            let mut instant = set.clone();
            instant.renew_fields(0.0);
            set = solve_forces(&mut instant, rules, 0.0, &mut solver).map_or(set, |()| instant);
        }
        visit(&set);
    }
    for warm in &state.crowd.contacts {
        let mut pair = state.set_of(&[warm.ball]);
        if let Some(contact) = pair.link((0, None, warm.other), state.balls(), rules, *now) {
            contact.force = warm.force;
        }
        visit(&pair);
    }
}
