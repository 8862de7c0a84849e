//! What can be read of a running engine. Reading changes nothing.

use std::collections::BTreeMap;

use glam::DVec2;

use super::Engine;
use super::record::seen_from_lower_ball;
use crate::contact::cluster::{Cluster, ClusterKind};
use crate::contact::support::solve_forces;
use crate::model::account::Virials;
use crate::model::contact_set::ContactSet;
use crate::model::state::{BallState, Integrals, Support, exported};
use crate::model::twist::Twist;
use crate::solve::Solver;

impl Engine {
    /// Every ball as it is now, in the order of their indices.
    pub fn ball_states(&self) -> impl ExactSizeIterator<Item = BallState> {
        let mut turned = BTreeMap::new();
        for set in self.clusters.iter().filter_map(|cluster| self.turned(cluster, &mut Solver::default())) {
            turned.extend(
                (0..set.len())
                    .map(|place| (set.balls[place], (set.bodies[place].position, set.velocities[place]))),
            );
        }
        let mut handles = self.balls().handles();
        (0..self.balls().count()).map(move |_| {
            let ball = handles.next().expect("each ball has a handle");
            self.ball_state(ball, turned.get(&ball).copied())
        })
    }

    /// `solved` is a position and velocity that are closer to the truth than the ball's path.
    pub(super) fn ball_state(&self, ball: usize, solved: Option<(DVec2, Twist)>) -> BallState {
        let (balls, space) = (self.balls(), self.rules.space);
        let (path, rotation, radius) = (balls.path(ball), balls.rotation(ball), balls.radius(ball));
        let (mut position, (mut velocity, mut spin)) =
            (path.at(self.now).0, balls.velocity_and_spin(ball, self.now));
        if let Some((solved, twist)) = solved {
            (position, velocity) = (solved, twist.linear);
            spin = balls.body(ball, self.now).spin_at(twist.rim, spin);
        }
        BallState {
            position: exported(space.wrap(position)),
            velocity: exported(velocity),
            acceleration: exported(path.acceleration),
            spin: spin + 0.0,
            angle: rotation.at(self.now).angle,
            image: (balls.images.get(&ball).copied().unwrap_or_default() + space.image_of(position))
                .to_array()
                .map(|periods| periods as i64),
            inertia: rotation.inertia,
            radius,
            mass: balls.mass(ball),
            is_sticky: balls.joints.is_sticky(ball),
            is_held: balls.is_held(ball),
            is_stepped: balls.is_stepped(ball),
        }
    }

    pub fn supports(&self) -> Vec<Support> {
        let mut supports = Vec::new();
        self.visit_forces(&mut |set| {
            for contact in
                set.contacts.iter().filter(|contact| contact.joint.is_none() && contact.is_loaded())
            {
                let (ball, other, point, normal) =
                    seen_from_lower_ball(set, contact, self.balls(), &self.rules);
                supports.push(Support {
                    ball,
                    other,
                    point,
                    normal,
                    force: contact.force.normal,
                    traction: contact.force.friction + 0.0,
                });
            }
        });
        supports.sort_by_key(|support| (support.ball, support.other));
        supports
    }

    /// Shows `visit` every force that acts now: each cluster, and each of the crowd's contacts as a set of its own.
    pub(super) fn visit_forces(&self, visit: &mut dyn FnMut(&ContactSet)) {
        let (Self { rules, now, .. }, balls, mut solver) = (self, self.balls(), Solver::default());
        for cluster in self.clusters.iter() {
            let mut set =
                self.turned(cluster, &mut solver).unwrap_or_else(|| cluster.along_paths(*now, rules));
            if cluster.kind == ClusterKind::Turning {
                // An interval's forces are means over it; those of this instant are a little different.
                let mut instant = set.clone();
                set = solve_forces(&mut instant, rules, 0.0, &mut solver).map_or(set, |()| instant);
            }
            visit(&set);
        }
        for warm in &self.crowd.contacts {
            let mut pair = ContactSet::default();
            let a = pair.add_ball(balls, warm.ball, *now);
            pair.link((a, None, warm.other), balls, rules, *now)
                .into_iter()
                .for_each(|contact| contact.force = warm.force);
            visit(&pair);
        }
    }

    /// The account's sums, with the parts that paths, clusters and a step have run up since they began.
    pub fn virials(&self) -> Virials {
        let (mut virials, now) = (self.account.virials.total(), self.now);
        for cluster in self.clusters.iter() {
            let (set, elapsed) = (&cluster.set, now.since(cluster.start));
            virials.add_set(set, &self.rules, |contact| contact.force.times(elapsed));
            let velocity = |place: usize| self.balls().path(set.balls[place]).at(now).1;
            virials.add_welds(set, elapsed, velocity, || set.totals(|contact| contact.force.times(elapsed)));
        }
        virials.add_share(&self.crowd.statistics.virials, self.crowd.steps_in(now.since(self.crowd.start)));
        virials
    }

    pub fn integrals(&self) -> Integrals {
        let (virials, now) = (self.virials(), self.now);
        Integrals {
            since: self.account.since,
            kinetic: (self.balls().closed_kinetic_integral() + self.balls().open_kinetic_integral(now))
                .into(),
            pair_virial: virials.pair.to_cols_array_2d(),
            obstacle_virial: virials.obstacle.to_cols_array_2d(),
            side_impulses: virials.sides,
        }
    }

    /// A turning cluster as an event now would find it. If its interval cannot be solved again, the whole one still
    /// shows it to within `Scale::stray`.
    pub(super) fn turned(&self, cluster: &Cluster, solver: &mut Solver) -> Option<ContactSet> {
        let Self { now, rules, .. } = self;
        (cluster.kind == ClusterKind::Turning).then(|| {
            cluster.state_at(*now, rules, solver).unwrap_or_else(|_| cluster.along_paths(*now, rules))
        })
    }
}
