//! One moment at which some balls' paths end: finds who touches whom.

use super::side_readout::work_up_to;
use super::{Engine, Failure, event_cost};
use crate::contact::cluster::{Cluster, ClusterKind};
use crate::contact::overlap::{Allowance, close_gaps, separate};
use crate::model::body::BodyId;
use crate::model::contact::Contact;
use crate::model::contact_set::{ContactSet, Link};
use crate::model::impact::Impact;
use crate::model::tolerance::{BALANCE, MOST_PASSES, QUIET_TIME, SMOOTH_JOINT};
use crate::solve::{Solver, SolverError};

/// A ball that this *halts* keeps its state and is due for an event at once. So the world is whole at
/// every point, whether the encounter goes on, is left to the calendar, or fails.
pub struct Encounter<'a, 'b> {
    pub engine: &'a mut Engine,
    solver: &'a mut Solver<'b>,
    /// The balls that it has halted.
    pub halted: Vec<usize>,
    /// Whether the balls are where a scene or a program has just put them, with overlaps of any depth.
    pub is_placing: bool,
    /// Whether a ball of the crowd, or of a heap, takes part.
    pub meets_crowd: bool,
    /// The contacts of the clusters that were ended, as first guesses for the new forces.
    known: Vec<((BodyId, BodyId), Contact)>,
    top_speed: f64,
}

impl Failure {
    pub(super) fn of(error: SolverError, set: &ContactSet) -> Self {
        Self { error, balls: set.balls.clone() }
    }

    pub(super) fn between(error: SolverError, ball: usize, other: BodyId) -> Self {
        Self { error, balls: vec![ball, other.ball().unwrap_or(ball)] }
    }
}

impl<'a, 'b> Encounter<'a, 'b> {
    pub fn new(engine: &'a mut Engine, solver: &'a mut Solver<'b>) -> Self {
        Self {
            engine,
            solver,
            halted: Vec::new(),
            is_placing: false,
            meets_crowd: false,
            known: Vec::new(),
            top_speed: 0.0,
        }
    }

    /// Ends the path of a ball or a piston, and those of its cluster. A held ball or a driven side has none to end, a
    /// heap wakes, and a ball of the crowd ends its step.
    pub fn halt(&mut self, ball: usize) -> Result<(), Failure> {
        let now = self.engine.now;
        if let Some(set) = self.dissolve(ball)? {
            set.balls
                .iter()
                .zip(&set.velocities)
                .for_each(|(&ball, v)| self.age_event_cost(ball, v.linear.length()));
            self.engine.halt_all(&set);
            self.halted.extend(&set.balls);
            self.known.extend(
                set.contacts.iter().map(|contact| (key(set.balls[contact.a], set.other(contact)), *contact)),
            );
            self.top_speed = self.top_speed.max(set.top_speed);
        } else if self.engine.balls().is_free(ball) || self.engine.balls().is_free_piston(ball) {
            let (position, velocity) = self.engine.balls().path(ball).at(now);
            self.age_event_cost(ball, velocity.length());
            self.engine.flight.halt(ball, now, position, velocity);
            self.halted.push(ball);
        } else if self.engine.balls().is_stepped(ball) {
            self.meets_crowd = true;
            self.engine.crowd.cut(now);
        }
        Ok(())
    }

    /// Makes `ball` a member of the crowd, with its cluster.
    pub fn admit_to_crowd(&mut self, ball: usize) -> Result<(), Failure> {
        let mut set = self.dissolve(ball)?.unwrap_or_default();
        if set.balls.is_empty() && !self.engine.balls().is_stepped(ball) {
            set.add_ball(self.engine.balls(), ball, self.engine.now);
        }
        self.engine.hand_over(&set, 0.0);
        Ok(())
    }

    /// Forgets the cluster of `ball`, and returns its state now. A heap goes straight to the crowd.
    fn dissolve(&mut self, ball: usize) -> Result<Option<ContactSet>, Failure> {
        let Engine { clusters, rules, account, now, flight, .. } = self.engine;
        let sliding = Cluster::of_sliding(flight.balls(), ball);
        let Some(cluster) = sliding.as_ref().or(clusters.of(ball)) else { return Ok(None) };
        let (is_asleep, elapsed) = (cluster.kind == ClusterKind::Asleep, now.since(cluster.start));
        let state = if is_asleep {
            Ok(cluster.set.clone())
        } else {
            self.solver.uninterrupted(|solver| cluster.state_at(*now, rules, solver))
        };
        let set = match state {
            Ok(set) => set,
            Err(_) if event_cost::may_be_stepped(&cluster.set, rules) => cluster.along_paths(*now, rules),
            Err(error) => return Err(Failure::of(error, &cluster.set)),
        };
        account.virials.add_with(|virials| {
            virials.add_set(&set, rules, |contact| contact.force.times(elapsed));
            virials.add_set(&set, rules, |contact| contact.impulse);
            virials.add_work(work_up_to(&set, elapsed, rules));
            let impulses = || set.totals(|contact| contact.force.times(elapsed) + contact.impulse);
            virials.add_welds(&cluster.set, elapsed, |place| set.velocities[place].linear, impulses);
        });
        account.dissipated.add(set.dissipated.parts());
        clusters.remove(ball);
        if is_asleep {
            // It may rest again as soon as it is in balance.
            self.engine.hand_over(&set, QUIET_TIME);
        }
        Ok((!is_asleep).then_some(set))
    }

    fn age_event_cost(&mut self, ball: usize, speed: f64) {
        let Engine { flight, rules, now, .. } = self.engine;
        if flight.balls().motions()[ball].event_cost > 0.0 {
            flight.set_event_cost(ball, event_cost::left(flight.balls(), ball, speed, rules, *now) as f32);
        }
    }

    /// The contact set of `seed`, a movable ball, ready to be solved.
    pub fn gather(&mut self, seed: usize) -> Result<ContactSet, Failure> {
        let set = self.gather_without_overlaps(seed)?;
        match self.with_welds_closed(&set) {
            Some(closed) => {
                self.engine.halt_all(&closed);
                self.gather_without_overlaps(seed)
            }
            None => Ok(set),
        }
    }

    /// `set` with no gap left between the balls that are about to be welded, if it has rods and such balls.
    ///
    /// A weld keeps the gap that it was made at. On three parallel rods, a body that is too long by even the touching
    /// gap could not swing.
    fn with_welds_closed(&mut self, set: &ContactSet) -> Option<ContactSet> {
        if self.meets_crowd || !set.contacts.iter().any(Contact::is_rod) {
            return None;
        }
        let is_welded = |&index: &usize| self.engine.welds(set, &set.contacts[index]);
        let closing: Vec<usize> = (0..set.contacts.len()).filter(is_welded).collect();
        if closing.is_empty() {
            return None;
        }
        let (rules, mut closed) = (&self.engine.rules, set.clone());
        let budget = event_cost::exact_budget(set, rules);
        let close = |solver: &mut Solver| close_gaps(&mut closed, &closing, solver);
        self.solver.uninterrupted(|solver| solver.within(budget, close)).ok()?;
        Allowance::of(set, rules).spend(set, &closed).then_some(closed)
    }

    /// The contact set of `seed`, once no overlap in it is too deep.
    fn gather_without_overlaps(&mut self, seed: usize) -> Result<ContactSet, Failure> {
        let (mut set, mut allowance) = (self.gather_as_is(seed)?, None);
        for pass in 1..=MOST_PASSES {
            if self.meets_crowd || !(set.contacts.iter().any(Contact::is_too_deep) || set.has_bent_bar()) {
                return Ok(set);
            }
            // Past the start, an overlap that is hard to remove is one that a crowd has left, or can bear.
            let rules = &self.engine.rules;
            let has_had_crowd = self.engine.crowd.ball_seconds > 0.0;
            let may_leave = !self.is_placing && event_cost::may_be_stepped(&set, rules);
            let crowd_can_bear = has_had_crowd || (may_leave && set.has_joints());
            let budget = event_cost::exact_budget(&set, rules).filter(|_| has_had_crowd);
            let mut parted = set.clone();
            let outcome = self
                .solver
                .uninterrupted(|solver| solver.within(budget, |solver| separate(&mut parted, solver)));
            let is_allowed = allowance.get_or_insert_with(|| Allowance::of(&set, rules)).spend(&set, &parted);
            match outcome {
                Err(error) if !crowd_can_bear => {
                    return Err(Failure::of(error, &set));
                }
                Ok(()) if !may_leave || (is_allowed && pass < MOST_PASSES) => {
                    self.engine.halt_all(&parted);
                    set = self.gather_as_is(seed)?;
                }
                _ => {
                    self.meets_crowd = true;
                    return Ok(set);
                }
            }
        }
        Err(Failure::of(SolverError::Inseparable, &set))
    }

    /// Gives the balls of a gathered set their new paths, or hands them over to the crowd.
    pub fn resolve(self, set: ContactSet, record: bool) -> Result<Option<Impact>, Failure> {
        if self.meets_crowd || self.engine.charge_event(&set) {
            self.engine.hand_over(&set, 0.0);
            return Ok(None);
        }
        self.engine.solve_set(set, record, self.solver)
    }

    fn gather_as_is(&mut self, seed: usize) -> Result<ContactSet, Failure> {
        let mut set = ContactSet::default();
        let pairs = self.spread(&mut set, seed);
        set.balls.iter().for_each(|&ball| self.engine.places[ball] = None);
        set.top_speed = set.top_speed.max(self.top_speed);
        self.known.sort_by_key(|&(bodies, _)| bodies);
        let Engine { flight, rules, now, .. } = &*self.engine;
        for link @ (a, _, other) in pairs? {
            let ball = set.balls[a];
            let contact = set
                .link(link, flight.balls(), rules, *now)
                .ok_or_else(|| Failure::between(SolverError::Coincident, ball, other))?;
            let (wanted, ball) = (key(ball, other), BodyId::Ball(ball));
            match self.known.binary_search_by_key(&wanted, |&(bodies, _)| bodies) {
                Ok(found) => contact.force = self.known[found].1.force,
                Err(_) if matches!(other, BodyId::Surface(surface) if rules.fixtures.surfaces[surface].is_fixed) =>
                {
                    // A ball that has slid on to the next part of a rail stays in contact, and keeps no normal speed.
                    let (normal, first) = (
                        contact.normal,
                        self.known.partition_point(|&(bodies, _)| bodies < (ball, BodyId::Surface(0))),
                    );
                    let least_force = BALANCE * set.pull(rules) * set.bodies[a].mass;
                    let mut left = self.known[first..].iter().take_while(|(bodies, _)| bodies.0 == ball);
                    if left.any(|(_, known)| {
                        known.force.normal > least_force && known.normal.distance(normal) <= SMOOTH_JOINT
                    }) {
                        set.velocities[a].linear = set.velocities[a].linear.reject_from_normalized(normal);
                    }
                }
                Err(_) => {}
            }
        }
        if !self.meets_crowd {
            set.form_compounds(flight.balls(), rules);
        }
        Ok(set)
    }

    /// Adds the movable balls that touch `seed` or that a taut joint links to it, and so on, breadth first.
    fn spread(&mut self, set: &mut ContactSet, seed: usize) -> Result<Vec<Link>, Failure> {
        self.place(set, seed)?;
        let (mut touching, mut pairs, mut joints, mut a) = (Vec::new(), Vec::new(), Vec::new(), 0);
        while let Some(&ball) = set.balls.get(a) {
            self.engine.flight.touching(ball, self.engine.now, &mut touching);
            if self.engine.balls().joints.has_any(ball) {
                let is_kept_apart = |other: usize| self.engine.balls().joints.keeps_apart(ball, other);
                touching.retain(|&other| {
                    !self.engine.is_same_body(ball, other) && !other.ball().is_some_and(is_kept_apart)
                });
                self.follow_joints(set, a, &mut joints)?;
            }
            let piston = Some(set.bodies[a].id).filter(|_| !set.bodies[a].is_ball());
            for &other in &touching {
                let link = self.reach(set, a, self.engine.bodies().movable_handle(other), other)?;
                // A contact's first body is always a ball.
                pairs.extend(
                    piston.map_or(link, |piston| link.and_then(|(_, b, _)| Some((b?, Some(a), piston)))),
                );
            }
            a += 1;
            // Balls that do not overlap have under three contacts each, and a few with surfaces.
            if pairs.len() > 8 * a + 64 {
                return Err(Failure::of(SolverError::Inseparable, set));
            }
        }
        if !joints.is_empty() {
            pairs.append(&mut joints);
            // The exact solver is fastest with the rows of neighbours side by side.
            pairs.sort_by_cached_key(|&(a, ..)| a);
        }
        Ok(pairs)
    }

    fn follow_joints(
        &mut self,
        set: &mut ContactSet,
        a: usize,
        links: &mut Vec<Link>,
    ) -> Result<(), Failure> {
        let ball = set.balls[a];
        for entry in 0..self.engine.balls().joints.welds.neighbours(ball).len() {
            let mate = self.engine.balls().joints.welds.neighbours(ball)[entry];
            self.reach(set, a, Some(mate), BodyId::Ball(mate))?;
        }
        for entry in 0..self.engine.balls().joints.on(ball).len() {
            let Engine { flight, rules, now, .. } = &*self.engine;
            let (balls, id) = (flight.balls(), flight.balls().joints.on(ball)[entry]);
            let partner = balls.joints[id].partner_of(ball);
            let far_end = rules.bodies(balls, *now).get(partner.map_or(BodyId::Joint(id), BodyId::Ball));
            let joint = Contact::along(
                (id, &balls.joints[id]),
                [0, 1],
                [set.bodies[a].position, far_end.position],
                rules,
            );
            let is_taut = joint.is_some_and(|joint| joint.is_rod() || joint.gap <= joint.limits.touch);
            if is_taut && !partner.is_some_and(|other| balls.joints.welds.share_body(ball, other)) {
                links.extend(self.reach(set, a, partner, BodyId::Joint(id))?);
            }
        }
        Ok(())
    }

    /// Takes in `partner`, if that is a movable ball. Returns the link to `other` from the ball at `a`, if it is
    /// to be listed now: one between two balls is listed by the later, when both have been halted.
    fn reach(
        &mut self,
        set: &mut ContactSet,
        a: usize,
        partner: Option<usize>,
        other: BodyId,
    ) -> Result<Option<Link>, Failure> {
        let Some(movable) = partner.filter(|&partner| !self.engine.balls().is_held(partner)) else {
            return Ok(Some((a, None, other)));
        };
        self.halt(movable)?;
        if self.engine.balls().is_stepped(movable) {
            return Ok(None);
        }
        Ok(Some(self.place(set, movable)?).filter(|&b| b < a).map(|b| (a, Some(b), other)))
    }

    fn place(&mut self, set: &mut ContactSet, ball: usize) -> Result<usize, Failure> {
        if self.engine.places.len() <= ball {
            self.engine.places.resize(ball + 1, None);
        }
        if self.engine.places[ball].is_none() {
            self.halt(ball)?;
            self.engine.places[ball] = Some(set.add_ball(self.engine.balls(), ball, self.engine.now) as u32);
        }
        Ok(self.engine.places[ball].unwrap_or_default() as usize)
    }
}

/// The same from either end of a contact.
fn key(ball: usize, other: BodyId) -> (BodyId, BodyId) {
    let ball = if matches!(other, BodyId::Joint(_)) { other } else { BodyId::Ball(ball) };
    (ball.min(other), ball.max(other))
}
