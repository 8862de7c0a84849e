//! What can be read of the sides, and of the energy that they have given.

use glam::{DVec2, DVec3};

use super::Engine;
use crate::contact::cluster::Cluster;
use crate::model::body::Side;
use crate::model::contact_set::ContactSet;
use crate::model::rules::Rules;
use crate::model::sides::ActingSide;
use crate::solve::Solver;

impl Engine {
    /// The position and the velocity of a side that acts.
    pub fn side_motion(&self, acting: &ActingSide) -> (DVec2, DVec2) {
        let (balls, handle) = (self.balls(), acting.handle);
        let turned =
            self.clusters.of(handle).and_then(|cluster| self.turned(cluster, &mut Solver::default()));
        let solved = turned.and_then(|set| {
            let place = set.balls.iter().position(|&ball| ball == handle)?;
            Some((set.bodies[place].position, set.velocities[place].linear))
        });
        solved.unwrap_or_else(|| (balls.path(handle).at(self.now).0, balls.velocity(handle, self.now).linear))
    }

    pub fn piston_energy(&self) -> f64 {
        let energy = |acting @ &ActingSide { side, .. }: &ActingSide| {
            let (mass, (position, velocity)) =
                (self.rules.law_of(acting.body.id).mass()?, self.side_motion(acting));
            Some(self.rules.piston_energy(side, mass, position[side.axis()], velocity[side.axis()]))
        };
        self.balls().sides.all.iter().filter_map(energy).fold(0.0, |sum, energy| sum + energy)
    }

    /// What a piston's force has done since it was last set, if the piston is at `position`.
    pub(super) fn work_of_force(&self, acting: &ActingSide, position: DVec2) -> f64 {
        self.rules.law_of(acting.body.id).force() * (position[acting.side.axis()] - acting.force_origin)
    }

    /// The energy of these balls and of the pistons, less the work of the pistons' forces, which counts by itself.
    pub(super) fn unforced_energy(&self) -> f64 {
        let forced = self
            .balls()
            .sides
            .all
            .iter()
            .map(|acting| self.work_of_force(acting, self.side_motion(acting).0));
        self.energy_of(self.balls().handles()) + self.piston_energy() - forced.sum::<f64>()
    }

    /// By [`Side`], the work of its drive, its belt and its force so far.
    pub fn side_work(&self) -> [f64; 4] {
        let (mut virials, Self { rules, now, crowd, .. }) = (self.account.virials.total(), self);
        if self.balls().sides.all.is_empty() {
            return virials.side_work;
        }
        let leans = |cluster: &&Cluster| cluster.set.acting_contacts(rules).next().is_some();
        for cluster in self.clusters.iter().filter(leans) {
            let set = self
                .turned(cluster, &mut Solver::default())
                .unwrap_or_else(|| cluster.along_paths(*now, rules));
            virials.add_work(work_up_to(&set, now.since(cluster.start), rules));
        }
        virials.add_share(&crowd.statistics.virials, crowd.steps_in(now.since(crowd.start)));
        for acting in &self.balls().sides.all {
            virials.side_work[acting.side as usize] += self.work_of_force(acting, self.side_motion(acting).0);
        }
        virials.side_work
    }

    /// See [`ActingSides::growth`](crate::model::sides::ActingSides::growth).
    pub fn box_growth(&self) -> DVec3 {
        self.balls().sides.growth_at(self.now, |side| self.balls().path(side))
    }

    pub fn has_acted(&self, side: Side) -> bool {
        self.acting_side(side).is_some()
    }
}

/// By side, the work done on a cluster in the `elapsed` seconds that have led to `set`.
pub(super) fn work_up_to(set: &ContactSet, elapsed: f64, rules: &Rules) -> [f64; 4] {
    let mean = |place: usize| set.velocities[place] + set.accelerations[place] * (-0.5 * elapsed);
    let (lasting, sudden) =
        (set.work_of_sides(rules, |contact| contact.force.times(elapsed), mean), set.work_of_impulses(rules));
    std::array::from_fn(|side| lasting[side] + sudden[side])
}
