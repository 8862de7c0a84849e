//! The joints as callers get them, with the forces that they carry.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use super::Engine;
use crate::model::body::BodyId;
use crate::model::state::{BallState, Joint, JointKind, exported};
use crate::model::twist::Twist;

impl Engine {
    /// The strings, the rods and then the welds.
    pub fn joints(&self) -> Vec<Joint> {
        let (balls, joints) = (self.balls(), &self.balls().joints);
        if joints.is_empty() {
            return Vec::new();
        }
        // What each welded ball gets from its welds is its mass times its acceleration, less every other force.
        let (mut tensions, mut given) = (BTreeMap::new(), vec![DVec2::ZERO; balls.len()]);
        let mut accelerations: Vec<DVec2> =
            (0..balls.len()).map(|ball| balls.acceleration(ball).linear).collect();
        self.visit_forces(&mut |set| {
            tensions.extend(
                set.contacts.iter().filter_map(|contact| Some((contact.joint?, contact.force.normal))),
            );
            for (body, total) in set.bodies.iter().zip(set.totals(|contact| contact.force)) {
                body.id.ball().into_iter().for_each(|ball| given[ball] += total);
            }
            set.compounds
                .members()
                .for_each(|(place, _)| accelerations[set.balls[place]] = set.accelerations[place].linear);
        });
        let states: Vec<BallState> = self.ball_states().collect();
        let state = |ball: usize| &states[balls.indices.index_of(ball)];
        let needed = |ball: usize| {
            let (body, velocity) = (balls.body(ball, self.now), Twist::linear(state(ball).velocity.into()));
            (accelerations[ball] - self.rules.forces.acceleration(&body, velocity).linear) * balls.mass(ball)
                - given[ball]
        };
        let roots: BTreeSet<usize> =
            joints.welds.pairs().filter_map(|[ball, _]| Some(joints.welds.membership(ball)?.root)).collect();
        let is_solved = |&root: &usize| !balls.is_held(root) && !balls.is_halted(root);
        let mut loads = BTreeMap::new();
        roots.into_iter().filter(is_solved).for_each(|root| loads.extend(joints.welds.loads(root, needed)));
        let between = |kind, ball: usize, other: BodyId| {
            let from = DVec2::from(state(ball).position);
            let to = match other {
                BodyId::Ball(other) => state(other).position.into(),
                anchor => self.bodies().get(anchor).position,
            };
            let (to, other) = (
                to - self.rules.space.periods_in(to - from),
                other.renumbered(|other| balls.indices.index_of(other)),
            );
            let (ball, other, ends) =
                (balls.indices.index_of(ball), self.rules.body(other), [from, to].map(exported));
            Joint { kind, id: None, ball, other, ends, length: from.distance(to), tension: 0.0 }
        };
        let tied = joints.distance_joints().map(|(id, joint)| {
            let kind = if id.is_rod() { JointKind::Rod } else { JointKind::String };
            let (other, tension) = (
                joint.far_ball().map_or(BodyId::Joint(id), BodyId::Ball),
                tensions.get(&id).map_or(0.0, |t| t + 0.0),
            );
            Joint { id: Some(id.body()), length: joint.length, tension, ..between(kind, joint.ball, other) }
        });
        let welded = joints.welds.pairs().map(|pair| {
            let weld = between(JointKind::Weld, pair[0], BodyId::Ball(pair[1]));
            let back = (DVec2::from(weld.ends[0]) - DVec2::from(weld.ends[1])) / weld.length;
            Joint { tension: loads.get(&pair).map_or(0.0, |load| load.dot(back) + 0.0), ..weld }
        });
        tied.chain(welded).collect()
    }
}
