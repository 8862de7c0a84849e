//! An encounter ends the paths of some balls, finds who touches whom, and so gathers their contact set.

use glam::DVec2;

use super::crushing;
use super::failure::{Failure, Outcome};
use super::readout::side_work_on;
use super::state::State;
use super::{event_cost, resolve, welding};
use crate::contact::{Allowance, Cluster, ClusterKind, close_gaps, separate};
use crate::model::tolerance::{BALANCE, MOST_PASSES, QUIET_TIME, SMOOTH_JOINT};
use crate::model::{BodyId, Contact, ContactSet, Impact, Link, Load};
use crate::solve::{Solver, SolverError};

/// A set with more contacts per ball than this has balls inside each other. Balls that do not overlap have under three.
const MOST_CONTACTS_PER_BALL: usize = 8;
/// The contacts that a set may have beyond that limit, since a few balls can touch many surfaces.
const SPARE_CONTACTS: usize = 64;

/// Halts balls and gathers their contact set. A halted ball keeps its state and is due for an event at once. So the
/// world is always consistent, whether the encounter goes on, is left to the calendar, or fails.
pub struct Encounter<'a, 'b> {
    state: &'a mut State,
    solver: &'a mut Solver<'b>,
    halted: Vec<usize>,
    /// Whether the balls are where a scene or a program has just put them, with overlaps of any depth.
    is_placing: bool,
    /// Whether the set touches the crowd, or must go to the crowd because its overlaps could not be removed.
    meets_crowd: bool,
    /// The contacts of the clusters that were ended, as first guesses for the new forces.
    known: Vec<KnownContact>,
    top_speed: f64,
}

/// What is kept of a contact of a cluster that has ended.
struct KnownContact {
    /// See [`key`].
    bodies: (BodyId, BodyId),
    normal: DVec2,
    force: Load,
}

impl<'a, 'b> Encounter<'a, 'b> {
    pub fn new(state: &'a mut State, solver: &'a mut Solver<'b>) -> Self {
        let (halted, known) = (Vec::new(), Vec::new());
        Self { state, solver, halted, is_placing: false, meets_crowd: false, known, top_speed: 0.0 }
    }

    pub fn state(&self) -> &State {
        self.state
    }

    pub fn into_halted(self) -> Vec<usize> {
        self.halted
    }

    /// Ends the path of a ball or a piston, and the paths of its cluster. A held ball or a driven side is left alone. A
    /// sleeping heap wakes and joins the crowd. For a member of the crowd, the crowd's step ends.
    pub fn halt(&mut self, ball: usize) -> Outcome {
        let now = self.state.now;
        if self.state.balls().is_halted(ball) {
            return Ok(());
        }
        if let Some(set) = self.dissolve(ball)? {
            for (&ball, velocity) in set.balls.iter().zip(&set.velocities) {
                self.age_event_cost(ball, velocity.linear.length());
            }
            self.state.halt_all(&set);
            self.halted.extend(&set.balls);
            self.known.extend(set.contacts.iter().map(|contact| KnownContact {
                bodies: key(set.balls[contact.a], set.other(contact)),
                normal: contact.normal,
                force: contact.force,
            }));
            self.top_speed = self.top_speed.max(set.top_speed);
        } else if self.state.balls().is_free(ball) || self.state.balls().is_free_piston(ball) {
            let (position, velocity) = self.state.balls().path(ball).at(now);
            self.age_event_cost(ball, velocity.length());
            self.state.flight.halt(ball, now, position, velocity);
            self.halted.push(ball);
        } else if self.state.balls().is_stepped(ball) {
            self.meets_crowd = true;
            self.state.crowd.cut(now);
        }
        Ok(())
    }

    /// Makes these balls members of the crowd, with their clusters.
    pub fn admit_to_crowd(mut self, balls: &[usize]) -> Outcome {
        for &ball in balls {
            let set = match self.dissolve(ball)? {
                Some(set) => set,
                None if self.state.balls().is_stepped(ball) => ContactSet::default(),
                None => self.state.set_of(&[ball]),
            };
            self.state.hand_to_crowd(&set, 0.0);
        }
        Ok(())
    }

    /// Removes the cluster of `ball`, and returns its current state. A sleeping heap goes to the crowd instead.
    fn dissolve(&mut self, ball: usize) -> Outcome<Option<ContactSet>> {
        let State { clusters, rules, account, now, flight, .. } = self.state;
        let sliding = Cluster::of_sliding(flight.balls(), ball);
        let Some(cluster) = sliding.as_ref().or(clusters.of(ball)) else { return Ok(None) };
        let (is_asleep, elapsed) = (cluster.kind == ClusterKind::Asleep, now.since(cluster.start));
        let solved = if is_asleep {
            Ok(cluster.set.clone())
        } else {
            self.solver.uninterrupted(|solver| cluster.state_at(*now, rules, solver))
        };
        let mut set = match solved {
            Ok(set) => set,
            Err(_) if event_cost::may_be_stepped(&cluster.set, rules) => cluster.along_paths(*now, rules),
            Err(error) => return Err(Failure::of(error, &cluster.set)),
        };
        let of_spin = cluster.sums_of_spin(*now);
        if let Some(sums) = &of_spin {
            flight.balls_mut().kinetic_integral.add(sums.kinetic_correction.extend(0.0).into());
        }
        account.virials.add_with(|virials| {
            if let Some(sums) = &of_spin {
                virials.pair = sums.virial;
                return;
            }
            virials.add_set(&set, rules, |contact| contact.force * elapsed);
            virials.add_set(&set, rules, |contact| contact.impulse);
            // The springs' forces are taken at both ends of the interval, for half of it each.
            [&cluster.set, &set].into_iter().for_each(|set| virials.add_springs(set, 0.5 * elapsed));
            virials.add_work(side_work_on(&set, elapsed, rules));
            let impulses = || set.totals(|contact| contact.force * elapsed + contact.impulse);
            virials.add_welds(&cluster.set, elapsed, |member| set.velocities[member].linear, impulses);
        });
        if set.needs_ledger(rules) {
            account.ledger.add_interval(&set, elapsed, rules);
        }
        set.grow(flight.balls(), *now);
        account.dissipated.add(set.dissipated.parts());
        clusters.remove(ball);
        if !is_asleep {
            return Ok(Some(set));
        }
        // The heap may rest again as soon as it is in balance.
        self.state.hand_to_crowd(&set, QUIET_TIME);
        Ok(None)
    }

    /// Reduces a ball's event cost by the steps that a crowd would have taken during the path that now ends.
    fn age_event_cost(&mut self, ball: usize, speed: f64) {
        let State { flight, rules, now, .. } = self.state;
        if flight.balls().motions()[ball].event_cost > 0.0 {
            let cost = event_cost::left(flight.balls(), ball, speed, rules, *now) as f32;
            flight.balls_mut().set_event_cost(ball, cost);
        }
    }

    /// The contact set of `seed`, a movable ball, ready to be solved.
    pub fn gather(&mut self, seed: usize) -> Outcome<ContactSet> {
        let set = self.gather_without_overlaps(seed)?;
        let Some(closed) = self.with_welds_closed(&set) else { return Ok(set) };
        self.state.halt_all(&closed);
        self.gather_without_overlaps(seed)
    }

    /// If `set` has rods and balls that are about to be welded, returns a copy with no gaps between those balls.
    ///
    /// A weld keeps the gap that it was made at. On three parallel rods, a body that is too long by even the touching
    /// gap could not swing.
    fn with_welds_closed(&mut self, set: &ContactSet) -> Option<ContactSet> {
        if self.meets_crowd || !set.contacts.iter().any(Contact::is_rod) {
            return None;
        }
        let is_welded = |&index: &usize| welding::is_due(self.state, set, &set.contacts[index]);
        let closing: Vec<usize> = (0..set.contacts.len()).filter(is_welded).collect();
        if closing.is_empty() {
            return None;
        }
        let (rules, mut closed) = (&self.state.rules, set.clone());
        let budget = event_cost::exact_budget(set, rules);
        let close = |solver: &mut Solver| close_gaps(&mut closed, &closing, solver);
        self.solver.uninterrupted(|solver| solver.within(budget, close)).ok()?;
        Allowance::of(set, rules).spend(set, &closed).then_some(closed)
    }

    /// The contact set of `seed`, once no overlap in it is too deep.
    fn gather_without_overlaps(&mut self, seed: usize) -> Outcome<ContactSet> {
        let (mut set, mut allowance) = (self.gather_as_is(seed)?, None);
        for pass in 1..=MOST_PASSES {
            if self.meets_crowd || !(set.contacts.iter().any(Contact::is_too_deep) || set.has_bent_bar()) {
                return Ok(set);
            }
            // Except at placement, an overlap that is hard to remove was left by a crowd, or a crowd can tolerate it.
            let rules = &self.state.rules;
            let has_had_crowd = self.state.crowd.ball_seconds > 0.0;
            let may_hand_over = !self.is_placing && event_cost::may_be_stepped(&set, rules);
            let crowd_can_bear = has_had_crowd || (may_hand_over && set.has_joints());
            let budget = if has_had_crowd { event_cost::exact_budget(&set, rules) } else { None };
            let mut separated = set.clone();
            let solve =
                |solver: &mut Solver| solver.within(budget, |solver| separate(&mut separated, solver));
            let outcome = self.solver.uninterrupted(solve);
            let is_allowed =
                allowance.get_or_insert_with(|| Allowance::of(&set, rules)).spend(&set, &separated);
            match outcome {
                Err(error) if !crowd_can_bear => return Err(Failure::of(error, &set)),
                Ok(()) if !may_hand_over || (is_allowed && pass < MOST_PASSES) => {
                    self.state.halt_all(&separated);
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
    pub fn resolve(self, set: ContactSet, record: bool) -> Outcome<Option<Impact>> {
        let State { flight, rules, now, .. } = self.state;
        if self.meets_crowd || event_cost::charge(flight, &set, rules, *now) {
            self.state.hand_to_crowd(&set, 0.0);
            return Ok(None);
        }
        if set.has_machines && crushing::is_crushed(self.state, &set, self.solver) {
            return Err(Failure::of(SolverError::Crushed, &set));
        }
        if set.has_springs() && welding::has_blow(self.state, &set) {
            return self.strike_between_springs(&set, record);
        }
        resolve::solve_set(self.state, set, record, self.solver)
    }

    /// Solves one impact in a set that springs hold together. It takes only the balls that touch, since a spring needs
    /// time to pass anything on. The set then gets new paths, unless it has another impact, which is the next event.
    fn strike_between_springs(mut self, set: &ContactSet, record: bool) -> Outcome<Option<Impact>> {
        self.state.halt_all(set);
        let groups = set.touching_groups(self.state.balls(), &self.state.rules);
        let struck = groups.into_iter().find(|group| welding::has_blow(self.state, group));
        let struck = struck.expect("each contact is in one group");
        self.top_speed = self.top_speed.max(struck.top_speed);
        let state = &mut *self.state;
        let impact =
            self.solver.uninterrupted(|solver| resolve::solve_impact(state, struck, record, solver))?;
        if self.state.balls().is_halted(set.balls[0]) {
            let after = self.gather(set.balls[0])?;
            if !self.meets_crowd && !welding::has_blow(self.state, &after) {
                let state = &mut *self.state;
                self.solver.uninterrupted(|solver| resolve::solve_set(state, after, false, solver))?;
            }
        }
        Ok(impact)
    }

    /// Removes the overlaps, of any depth, in the set of a ball that has just been placed.
    pub fn separate_placed(mut self, seed: usize) -> Outcome<ContactSet> {
        self.is_placing = true;
        let set = self.gather(seed)?;
        // The exact solver moves no ball that touches the crowd.
        if self.meets_crowd { Err(Failure::of(SolverError::Inseparable, &set)) } else { Ok(set) }
    }

    /// The contact set of `seed`, with whatever overlaps it has.
    fn gather_as_is(&mut self, seed: usize) -> Outcome<ContactSet> {
        let mut set = ContactSet::with_capacity(self.halted.len());
        let pairs = self.spread(&mut set, seed);
        set.balls.iter().for_each(|&ball| self.state.gathered[ball] = None);
        set.top_speed = set.top_speed.max(self.top_speed);
        self.known.sort_by_key(|known| known.bodies);
        let State { flight, rules, now, .. } = &*self.state;
        let pairs = pairs?;
        set.contacts.reserve_exact(pairs.len());
        for link @ (a, _, other) in pairs {
            let ball = set.balls[a];
            let Some(contact) = set.link(link, flight.balls(), rules, *now) else {
                return Err(Failure::between(SolverError::Coincident, ball, other));
            };
            if let Ok(found) = self.known.binary_search_by_key(&key(ball, other), |known| known.bodies) {
                contact.force = self.known[found].force;
            } else if matches!(other, BodyId::Surface(surface) if rules.fixtures.surfaces[surface].is_fixed) {
                // A ball that has slid on to the next part of a rail stays in contact, and keeps no normal speed.
                let (normal, least_force) = (contact.normal, BALANCE * set.pull(rules) * set.bodies[a].mass);
                if self.was_pressed_along(ball, normal, least_force) {
                    set.velocities[a].linear = set.velocities[a].linear.reject_from_normalized(normal);
                }
            }
        }
        if !self.meets_crowd {
            set.form_compounds(flight.balls(), rules);
        }
        set.find_varying_forces(flight.balls(), rules, *now, |_| true);
        Ok(set)
    }

    /// Whether a fixed surface pushed `ball` along `normal` with more than `least_force`, in the cluster that has just ended.
    fn was_pressed_along(&self, ball: usize, normal: DVec2, least_force: f64) -> bool {
        let ball = BodyId::Ball(ball);
        let first = self.known.partition_point(|known| known.bodies < (ball, BodyId::Surface(0)));
        let mut known = self.known[first..].iter().take_while(|known| known.bodies.0 == ball);
        let surfaces = &self.state.rules.fixtures.surfaces;
        known.any(|contact| {
            matches!(contact.bodies.1, BodyId::Surface(surface) if surfaces[surface].is_fixed)
                && contact.force.normal > least_force
                && contact.normal.distance(normal) <= SMOOTH_JOINT
        })
    }

    /// Adds `seed` to `set`, then breadth first all movable balls linked by contacts, springs or taut joints. Returns the
    /// links of the contacts, strings and rods.
    fn spread(&mut self, set: &mut ContactSet, seed: usize) -> Outcome<Vec<Link>> {
        self.take_in(set, seed)?;
        let (mut touching, mut pairs, mut joints, mut a) = (Vec::new(), Vec::new(), Vec::new(), 0);
        while let Some(&ball) = set.balls.get(a) {
            self.state.flight.touching(ball, self.state.now, &mut touching);
            if self.state.balls().joints.has_any(ball) {
                let is_kept_apart = |other: usize| self.state.balls().joints.keeps_apart(ball, other);
                touching.retain(|&other| {
                    !self.state.is_same_body(ball, other) && !other.ball().is_some_and(is_kept_apart)
                });
                self.follow_joints(set, a, &mut joints)?;
            }
            for &other in &touching {
                let link = self.reach(set, a, self.state.bodies().movable_handle(other), other)?;
                if set.bodies[a].is_ball() {
                    pairs.extend(link);
                } else if let Some((_, Some(b), _)) = link {
                    // A contact's first body is always a ball, so the ends of a piston's link are swapped.
                    pairs.push((b, Some(a), set.bodies[a].id));
                }
            }
            a += 1;
            if pairs.len() > MOST_CONTACTS_PER_BALL * a + SPARE_CONTACTS {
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

    /// Adds to `set` the balls that a weld, a spring or a taut joint joins to the ball at index `a`. Adds its strings and
    /// rods to `links`.
    fn follow_joints(&mut self, set: &mut ContactSet, a: usize, links: &mut Vec<Link>) -> Outcome {
        let ball = set.balls[a];
        for entry in 0..self.state.balls().joints.welds.neighbours(ball).len() {
            let mate = self.state.balls().joints.welds.neighbours(ball)[entry];
            self.reach(set, a, Some(mate), BodyId::Ball(mate))?;
        }
        for entry in 0..self.state.balls().joints.springs.count_on(ball) {
            if let Some(partner) = self.state.balls().joints.springs.partner(ball, entry) {
                self.reach(set, a, Some(partner), BodyId::Ball(partner))?;
            }
        }
        for entry in 0..self.state.balls().joints.on(ball).len() {
            let State { flight, rules, now, .. } = &*self.state;
            let (balls, id) = (flight.balls(), flight.balls().joints.on(ball)[entry]);
            let partner = balls.joints[id].partner_of(ball);
            let far_end = rules.bodies(balls, *now).get(partner.map_or(BodyId::Joint(id), BodyId::Ball));
            let ends = [set.bodies[a].position, far_end.position];
            let joint = Contact::along((id, &balls.joints[id], ball), [0, 1], ends, rules);
            let is_taut = joint.is_some_and(|joint| joint.is_rod() || joint.gap <= joint.limits.touch);
            if is_taut && balls.joints.can_act(id) {
                links.extend(self.reach(set, a, partner, BodyId::Joint(id))?);
            }
        }
        Ok(())
    }

    /// Adds `partner` to `set` if it is movable. Returns the link from the ball at index `a` to `other`, if it is to be
    /// listed now. A link between two balls is listed when the later ball is visited, so that both have been halted.
    fn reach(
        &mut self,
        set: &mut ContactSet,
        a: usize,
        partner: Option<usize>,
        other: BodyId,
    ) -> Outcome<Option<Link>> {
        let Some(movable) = partner.filter(|&partner| !self.state.balls().is_held(partner)) else {
            return Ok(Some((a, None, other)));
        };
        self.halt(movable)?;
        if self.state.balls().is_stepped(movable) {
            return Ok(None);
        }
        let b = self.take_in(set, movable)?;
        Ok(if b < a { Some((a, Some(b), other)) } else { None })
    }

    /// Halts `ball` and adds it to `set`, unless it is there already. Returns its index in the set.
    fn take_in(&mut self, set: &mut ContactSet, ball: usize) -> Outcome<usize> {
        if self.state.gathered.len() <= ball {
            self.state.gathered.resize(ball + 1, None);
        }
        if self.state.gathered[ball].is_none() {
            self.halt(ball)?;
            self.state.gathered[ball] = Some(set.add_ball(self.state.balls(), ball, self.state.now) as u32);
        }
        Ok(self.state.gathered[ball].unwrap_or_default() as usize)
    }
}

/// Returns the two bodies of a contact in sorted order, so that both ends give the same key.
fn key(ball: usize, other: BodyId) -> (BodyId, BodyId) {
    let ball = if matches!(other, BodyId::Joint(_)) { other } else { BodyId::Ball(ball) };
    (ball.min(other), ball.max(other))
}
