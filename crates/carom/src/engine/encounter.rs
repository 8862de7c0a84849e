//! One moment at which some balls' paths end: find who touches whom, and give them new paths.

use glam::DVec2;

use super::record::Recorder;
use super::{Setback, Tally, Workspace};
use crate::contact::Fault;
use crate::contact::cluster::Cluster;
use crate::contact::clusters::Clusters;
use crate::contact::law::{collide, effective_restitution, leading_contact, project};
use crate::contact::overlap::separate;
use crate::contact::set::{Contact, ContactSet};
use crate::contact::support::settle;
use crate::crowd::{Crowd, QUIET_TIME, heat};
use crate::flight::Flight;
use crate::geometry::path::Path;
use crate::geometry::time::Time;
use crate::model::balls::{Hold, Member};
use crate::model::body::Other;
use crate::model::impact::{Impact, StageKind};
use crate::model::rules::Rules;
use crate::model::tolerance::{MOST_PASSES, SMOOTH_JOINT, energy_allowance};

/// A ball that this *halts* keeps its state and is due for an event at once. So the world is whole at
/// every point, whether the encounter goes on, is left to the calendar, or fails.
pub struct Encounter<'a> {
    now: Time,
    rules: &'a Rules,
    flight: &'a mut Flight,
    clusters: &'a mut Clusters,
    crowd: &'a mut Crowd,
    workspace: &'a mut Workspace,
    /// Whether a ball of the crowd, or of a heap, takes part.
    meets_crowd: bool,
    /// The contacts of the clusters that were ended, as first guesses for the new forces.
    known: Vec<((Other, Other), Contact)>,
    top_speed: f64,
}

impl<'a> Encounter<'a> {
    pub fn new(
        now: Time,
        rules: &'a Rules,
        flight: &'a mut Flight,
        clusters: &'a mut Clusters,
        crowd: &'a mut Crowd,
        workspace: &'a mut Workspace,
    ) -> Self {
        Self {
            now,
            rules,
            flight,
            clusters,
            crowd,
            workspace,
            meets_crowd: false,
            known: Vec::new(),
            top_speed: 0.0,
        }
    }

    /// Ends the path of `ball`, and those of its cluster. A held ball has none to end, a heap wakes, and a
    /// ball of the crowd ends its step.
    pub fn halt(&mut self, ball: usize) -> Result<(), Setback> {
        if let Some(set) = self.dissolve(ball)? {
            (0..set.len()).for_each(|place| self.cool(set.balls[place], set.velocities[place]));
            self.halt_all(&set);
            self.known.extend(set.contacts.iter().map(|contact| (bodies(&set, contact), *contact)));
            self.top_speed = self.top_speed.max(set.top_speed);
        } else if self.flight.balls().is_free(ball) {
            let (position, velocity) = self.flight.balls().path(ball).at(self.now);
            self.cool(ball, velocity);
            self.flight.halt(ball, self.now, position, velocity);
        } else if self.flight.balls().is_stepped(ball) {
            self.meets_crowd = true;
            self.crowd.cut(self.now);
        }
        Ok(())
    }

    pub fn is_halted(&self, ball: usize) -> bool {
        self.flight.balls().is_halted(ball)
    }

    /// Makes `ball` a member of the crowd, with its cluster.
    pub fn draw_into_crowd(&mut self, ball: usize) -> Result<(), Setback> {
        if let Some(set) = self.dissolve(ball)? {
            self.hand_over(&set, 0.0);
        } else if !self.flight.balls().is_stepped(ball) {
            let mut set = ContactSet::default();
            set.add(self.flight.balls(), ball, self.now);
            self.hand_over(&set, 0.0);
        }
        Ok(())
    }

    /// Forgets the cluster of `ball`, and returns its state now. A heap goes straight to the crowd.
    fn dissolve(&mut self, ball: usize) -> Result<Option<ContactSet>, Setback> {
        let Some(cluster) = self.clusters.of(ball) else { return Ok(None) };
        if cluster.is_heap {
            let heap = self.clusters.remove(ball);
            // It may rest again as soon as it is in balance.
            self.hand_over(&heap.set, QUIET_TIME);
            return Ok(None);
        }
        let set = match cluster.state_at(self.now, self.rules, &mut self.workspace.solver) {
            Ok(set) => set,
            Err(_) if heat::is_rough(&cluster.set, self.rules) => cluster.along_paths(self.now, self.rules),
            Err(fault) => return Err(Setback::of(fault, &cluster.set)),
        };
        self.clusters.remove(ball);
        Ok(Some(set))
    }

    fn hand_over(&mut self, set: &ContactSet, quiet: f64) {
        let mut resistances = vec![DVec2::ZERO; set.len()];
        set.contacts.iter().for_each(|contact| resistances[contact.a].x -= contact.resistance.unwrap_or(0.0));
        for (place, (&ball, resistance)) in set.balls.iter().zip(resistances).enumerate() {
            let (position, velocity) = (set.positions[place], set.velocities[place]);
            let path = Path { start: self.now, end: self.now, position, velocity, acceleration: DVec2::ZERO };
            // Out of balance, until a step shows otherwise.
            let acceleration = DVec2::NEG_Y * self.rules.pull();
            self.flight.restrain(
                ball,
                &path,
                Hold::Crowd(Member { velocity, acceleration, resistance, idle: 0.0, quiet }),
            );
            self.flight.turn(ball, self.now, set.rims[place], 0.0);
            self.flight.set_heat(ball, 0.0);
        }
        self.crowd.admit(set, self.now);
    }

    /// Takes off the heat that a ball has lost on the path that now ends.
    fn cool(&mut self, ball: usize, velocity: DVec2) {
        let balls = self.flight.balls();
        if balls.heat(ball) > 0.0 {
            let age = self.now.since(balls.path(ball).start);
            let heat = heat::cooled(balls.heat(ball), age, velocity.length(), balls.radius(ball), self.rules);
            self.flight.set_heat(ball, heat as f32);
        }
    }

    /// Heats the balls of a dissipative set, and returns whether they have become a crowd.
    fn heat(&mut self, set: &ContactSet) -> bool {
        let mut hottest = (0.0, set.balls[0]);
        for &ball in &set.balls {
            let heat = self.flight.balls().heat(ball) + heat::of_set(set, self.rules) as f32;
            self.flight.set_heat(ball, heat);
            hottest = if heat > hottest.0 { (heat, ball) } else { hottest };
        }
        for contact in set.contacts.iter().filter(|contact| set.is_approaching(contact)) {
            for ball in contact.members().map(|place| set.balls[place]) {
                self.flight.set_heat(
                    ball,
                    self.flight.balls().heat(ball) + heat::of_impact(contact.restitution) as f32,
                );
            }
        }
        let balls = self.flight.balls().len();
        heat::is_crowd(
            set,
            hottest.0,
            balls,
            || self.flight.count_near(hottest.1, heat::NEAR, self.now),
            self.rules,
        )
    }

    /// The contact set of `seed`, a movable ball, once no overlap in it is too deep.
    pub fn gather(&mut self, seed: usize) -> Result<ContactSet, Setback> {
        let mut set = self.gather_as_is(seed)?;
        for _ in 0..MOST_PASSES {
            if self.meets_crowd || !set.contacts.iter().any(Contact::is_too_deep) {
                return Ok(set);
            }
            if let Err(fault) = separate(&mut set, &mut self.workspace.solver) {
                // Past the start, such overlaps are those that a crowd has left, and it can bear them.
                self.meets_crowd = self.crowd.ball_seconds > 0.0;
                return if self.meets_crowd { Ok(set) } else { Err(Setback::of(fault, &set)) };
            }
            self.halt_all(&set);
            set = self.gather_as_is(seed)?;
        }
        Err(Setback::of(Fault::Inseparable, &set))
    }

    /// Applies the impact law if a contact approaches, then support, and starts the new paths; or hands the
    /// set to the crowd.
    pub fn resolve(
        &mut self,
        mut set: ContactSet,
        tally: &mut Tally,
        record: bool,
    ) -> Result<Option<Impact>, Setback> {
        let is_dissipative = heat::is_dissipative(&set, self.rules);
        if self.meets_crowd || (is_dissipative && self.heat(&set)) {
            self.hand_over(&set, 0.0);
            return Ok(None);
        }
        let untouched = (is_dissipative && heat::may_be_stepped(&set, self.rules)).then(|| set.clone());
        let hit: Vec<Other> =
            set.contacts.iter().filter(|c| set.is_approaching(c)).map(|c| c.other).collect();
        let energy_before = set.flight_energy();
        let (impact, jammed, clusters) = match (self.solve(&mut set, record), untouched) {
            (Ok(solved), _) => solved,
            (Err(_), Some(untouched)) => {
                self.hand_over(&untouched, 0.0);
                return Ok(None);
            }
            (Err(fault), None) => return Err(Setback::of(fault, &set)),
        };
        hit.into_iter().for_each(|body| tally.impacts.count(self.rules.body(body)));
        if self.rules.space.is_periodic() {
            let moments =
                set.contacts.iter().filter(|c| c.other.ball().is_some()).map(|c| c.impulse / c.curvature);
            tally.virial.add(self.now, moments.sum(), energy_before - set.flight_energy());
        }
        if jammed {
            tally.note_jam(self.now, &set.balls);
        }
        tally.events += (set.len() * 8) as u64;
        for (place, &ball) in set.balls.iter().enumerate() {
            self.flight.launch(ball, self.now, set.positions[place], set.velocities[place]);
            self.flight.turn(ball, self.now, set.rims[place], 0.0);
        }
        for cluster in clusters {
            for (place, hold) in cluster.holds(self.rules).into_iter().enumerate() {
                let ContactSet { balls, rims, rim_accelerations, .. } = &cluster.set;
                self.flight.restrain(balls[place], &cluster.path(place), hold);
                self.flight.turn(balls[place], self.now, rims[place], rim_accelerations[place]);
            }
            self.clusters.insert(cluster);
        }
        set.balls.iter().for_each(|&ball| self.flight.forecast(ball, self.now));
        Ok(impact)
    }

    fn solve(
        &mut self,
        set: &mut ContactSet,
        record: bool,
    ) -> Result<(Option<Impact>, bool, Vec<Cluster>), Fault> {
        let (rules, solver) = (self.rules, &mut self.workspace.solver);
        let energy_before = set.kinetic_energy();
        let (mut recorder, mut jammed) = (None, false);
        if let Some(leader) = leading_contact(set) {
            let u = leader.normal_speed(&set.velocities);
            let e = effective_restitution(leader.restitution, u, rules);
            recorder = record.then(|| Recorder::begin(set, self.flight.balls(), rules, self.now, e, u));
            let mut witness = |kind, set: &ContactSet| recorder.iter_mut().for_each(|r| r.witness(kind, set));
            jammed = collide(set, e, rules.law, solver, &mut witness)?;
        } else if set.contacts.iter().any(|contact| contact.normal_speed(&set.velocities) < 0.0) {
            project(set, solver)?;
            set.drop_rounding_speeds();
        }
        if settle(set, rules, solver)? {
            recorder.iter_mut().for_each(|recorder| recorder.witness(StageKind::Rest, set));
        }
        let gain = set.kinetic_energy() - energy_before;
        if gain.is_nan() || gain > energy_allowance(energy_before, energy_before) {
            return Err(Fault::EnergyGain);
        }
        let mut clusters = Vec::new();
        let is_restrained = |set: &ContactSet| {
            set.is_loaded()
                || (rules.table_resistance > 0.0 && set.velocities.iter().any(|&v| v != DVec2::ZERO))
        };
        if is_restrained(set) {
            for group in set.closed_groups() {
                if group.is_coupled_by_friction() {
                    return Err(Fault::Unsolved);
                }
                if is_restrained(&group) {
                    clusters.push(Cluster::plan(group, self.now, rules, solver)?);
                }
            }
        }
        Ok((recorder.map(|recorder| recorder.finish(set)), jammed, clusters))
    }

    fn halt_all(&mut self, set: &ContactSet) {
        for (place, &ball) in set.balls.iter().enumerate() {
            self.flight.halt(ball, self.now, set.positions[place], set.velocities[place]);
            self.flight.turn(ball, self.now, set.rims[place], 0.0);
        }
    }

    fn gather_as_is(&mut self, seed: usize) -> Result<ContactSet, Setback> {
        let mut set = ContactSet::default();
        let linked = self.link(&mut set, seed);
        set.balls.iter().for_each(|&ball| self.workspace.places[ball] = None);
        linked?;
        set.top_speed = set.top_speed.max(self.top_speed);
        self.known.sort_by_key(|&(bodies, _)| bodies);
        for index in 0..set.contacts.len() {
            let key = bodies(&set, &set.contacts[index]);
            if let Ok(found) = self.known.binary_search_by_key(&key, |&(bodies, _)| bodies) {
                let (contact, known) = (&mut set.contacts[index], &self.known[found].1);
                (contact.force, contact.resistance) = (known.force, known.resistance);
                contact.traction = known.traction;
            } else if key.1.ball().is_none() {
                self.cross_joint(&mut set, index);
            }
        }
        Ok(set)
    }

    /// A ball that has slid on to the next part of a rail stays in contact, and keeps no normal speed.
    fn cross_joint(&self, set: &mut ContactSet, index: usize) {
        let Contact { a, normal, .. } = set.contacts[index];
        let ball = Other::Ball(set.balls[a]);
        let first = self.known.partition_point(|&(bodies, _)| bodies < (ball, Other::Surface(0)));
        let mut left = self.known[first..].iter().take_while(|(bodies, _)| bodies.0 == ball);
        if left.any(|(_, known)| known.force > 0.0 && known.normal.distance(normal) <= SMOOTH_JOINT) {
            set.velocities[a] = set.velocities[a].reject_from_normalized(normal);
        }
    }

    /// Spreads from `seed` through touching movable balls, breadth first.
    fn link(&mut self, set: &mut ContactSet, seed: usize) -> Result<(), Setback> {
        self.place(set, seed)?;
        let (mut touching, mut a) = (Vec::new(), 0);
        while let Some(&ball) = set.balls.get(a) {
            self.flight.touching(ball, self.now, &mut touching);
            for &other in &touching {
                if let Other::Ball(other) = other {
                    self.halt(other)?;
                    if self.flight.balls().is_stepped(other) {
                        continue;
                    }
                }
                let b = match other {
                    Other::Ball(other) if !self.flight.balls().is_held(other) => {
                        Some(self.place(set, other)?)
                    }
                    _ => None,
                };
                // A pair is measured from its later ball, when both have been halted.
                if b.is_none_or(|b| b < a) {
                    let contact = Contact::between(self.flight.balls(), self.rules, ball, other, self.now);
                    set.contacts.push(Contact {
                        a,
                        b,
                        ..contact.ok_or_else(|| Setback::coincident(ball, other))?
                    });
                }
            }
            a += 1;
            // Balls that do not overlap have under three contacts each, and a few with surfaces.
            if set.contacts.len() > 8 * a + 64 {
                return Err(Setback::of(Fault::Inseparable, set));
            }
        }
        Ok(())
    }

    fn place(&mut self, set: &mut ContactSet, ball: usize) -> Result<usize, Setback> {
        if self.workspace.places.len() <= ball {
            self.workspace.places.resize(ball + 1, None);
        }
        if let Some(place) = self.workspace.places[ball] {
            return Ok(place as usize);
        }
        self.halt(ball)?;
        let place = set.add(self.flight.balls(), ball, self.now);
        self.workspace.places[ball] = Some(place as u32);
        Ok(place)
    }
}

fn bodies(set: &ContactSet, contact: &Contact) -> (Other, Other) {
    let ball = Other::Ball(set.balls[contact.a]);
    (ball.min(contact.other), ball.max(contact.other))
}
