//! A *cluster* is a group of balls that support each other, planned for as long as their accelerations stay constant.

use smallvec::SmallVec;

use super::integration::{Passage, plan_passage};
use super::interval::{
    drop_rounding_accelerations, plan_interval, solve_interval, time_to_first_change, time_to_move,
    time_to_swerve,
};
use super::rest::{bring_to_rest, drop_self_stress, is_at_rest};
use super::spinning::{Spin, SpinSums};
use super::support::absorb;
use crate::geometry::{Path, Time, advance};
use crate::model::tolerance::{BALANCE, MOST_PASSES, PADDING, SLIP_LEFT, SPEED_ROUNDING};
use crate::model::{Balls, BodyId, Contact, ContactSet, Dissipated, Leg, Load, MotionMode, Rules, Twist};
use crate::solve::{Solved, Solver};

/// A ball pushed over a table is stopped once its remaining slide is under this fraction of the allowed path error.
const LAST_SLIDE: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClusterKind {
    /// No contact normal turns, so the motion is in closed form.
    Straight,
    /// A contact normal or a welded body turns, or a force varies, so the plan covers one short interval of a curved
    /// motion.
    Turning,
    /// The balls touch nothing, and their motion under varying forces is [integrated](super::integration). Their paths
    /// only serve to find impacts. If they are clear of everything, they are [padded](MotionMode::Padded).
    Integrated { is_padded: bool },
    /// The balls touch nothing, and [spin](super::spinning) as one rigid body. Their paths only serve to find impacts,
    /// and may be padded too.
    Spinning { spin: Spin, is_padded: bool },
    /// The cluster is a heap that the crowd has put to rest, so it is accurate only to the crowd's tolerances.
    Asleep,
}

impl ClusterKind {
    /// Whether the balls' paths only approximate their motion.
    pub fn is_curved(self) -> bool {
        matches!(self, Self::Turning | Self::Integrated { .. } | Self::Spinning { .. })
    }

    /// Whether the balls are padded, or `None` for a kind whose balls never are.
    pub fn padding(self) -> Option<bool> {
        match self {
            Self::Integrated { is_padded } | Self::Spinning { is_padded, .. } => Some(is_padded),
            _ => None,
        }
    }
}

/// Balls that are linked by welds, springs and closed contacts, and are not in free flight.
#[derive(Clone, Debug)]
pub struct Cluster {
    /// The state at `start`, with the accelerations and forces that hold from then on.
    pub set: ContactSet,
    pub start: Time,
    /// How long those accelerations hold, in seconds. It is infinite at rest.
    pub length: f64,
    pub kind: ClusterKind,
    /// The integrated motion over the whole `length`, if it is known. It only saves computing it again.
    passage: Option<Passage>,
}

impl Cluster {
    pub fn new(set: ContactSet, start: Time, length: f64, kind: ClusterKind) -> Self {
        Self { set, start, length, kind, passage: None }
    }

    /// Plans the motion of `set`, whose forces and accelerations are those at `start`. `is_clear` says whether a ball is
    /// [clear of everything](crate::model::tolerance::CLEAR_GAP).
    pub fn plan(
        mut set: ContactSet,
        start: Time,
        is_clear: &dyn Fn(usize) -> bool,
        rules: &Rules,
        solver: &mut Solver,
    ) -> Solved<Self> {
        let pull = set.pull(rules);
        if is_at_rest(&set, pull) || bring_to_rest(&mut set, rules, solver)? {
            drop_self_stress(&mut set, rules, solver)?;
            set.accelerations.fill(Twist::ZERO);
            return Ok(Self::new(set, start, f64::INFINITY, ClusterKind::Straight));
        }
        let forces_vary = forces_vary(&mut set, pull);
        if forces_vary
            && set.contacts.is_empty()
            && set.compounds.is_empty()
            && !rules.forces.has_resistance()
        {
            let is_padded = set.balls.iter().all(|&ball| is_clear(ball));
            let stray = |radius: f64| if is_padded { PADDING * radius } else { rules.scale.stray() };
            let (length, passage) = plan_passage(&mut set, stray);
            return Ok(Self {
                set,
                start,
                length,
                kind: ClusterKind::Integrated { is_padded },
                passage: Some(passage),
            });
        }
        let has_turning_body = drop_rounding_turns(&mut set, pull);
        if let Some(spin) = Spin::of(&set, rules) {
            let is_padded = set.balls.iter().all(|&ball| is_clear(ball));
            let length = spin.plan(&mut set, is_padded, rules);
            return Ok(Self::new(set, start, length, ClusterKind::Spinning { spin, is_padded }));
        }
        // Joints count even without a load, since a string that has just come taut carries no force yet.
        let is_turning = (set.is_loaded() || set.has_joints())
            && set.contacts.iter().filter(|contact| contact.curvature != 0.0).any(|contact| {
                let across = |x: &[Twist]| contact.fastest_across(x);
                across(&set.velocities) > set.speed_rounding() || across(&set.accelerations) > BALANCE * pull
            });
        if is_turning || has_turning_body || forces_vary || time_to_swerve(&set, rules).is_finite() {
            let length = plan_interval(&mut set, rules, solver)?;
            return Ok(Self::new(set, start, length, ClusterKind::Turning));
        }
        drop_rounding_accelerations(&mut set, rules);
        // Rounding could slowly separate two bodies that press on each other, so end the cluster before it can.
        let loaded = set.contacts.iter().filter(|contact| contact.is_loaded() && contact.curvature != 0.0);
        let length = (loaded.map(|contact| time_to_move(&set, contact, contact.limits.touch)))
            .fold(time_to_first_change(&set, rules), f64::min);
        Ok(Self::new(set, start, length, ClusterKind::Straight))
    }

    /// Rebuilds the one-ball cluster of a ball in the mode `Sliding`, since no cluster is stored for such a ball.
    pub fn of_sliding(balls: &Balls, ball: usize) -> Option<Self> {
        let &MotionMode::Sliding { length } = balls.mode(ball)? else { return None };
        let (mut set, start) = (ContactSet::default(), balls.path(ball).start);
        set.add_ball(balls, ball, start);
        Some(Self::new(set, start, length, ClusterKind::Straight))
    }

    /// Whether the cluster is one moving ball that touches nothing. Such a cluster is not stored, since the ball's path
    /// describes it fully.
    pub fn is_sliding(&self, balls: &Balls) -> bool {
        let Self { set, length, kind, .. } = self;
        matches!(set.balls[..], [ball] if set.bodies[0].is_ball() && !balls.joints.has_any(ball))
            && set.contacts.is_empty()
            && set.varying.is_none()
            && (length.is_finite() || set.is_moving() || set.accelerations[0] != Twist::ZERO)
            && *kind == ClusterKind::Straight
    }

    /// Whether friction, resistance or damping could be dissipating energy in the cluster.
    pub fn is_resisted(&self, rules: &Rules) -> bool {
        let rubs = |contact: &Contact| contact.material.is_rough() || contact.is_resisted;
        self.kind != ClusterKind::Asleep
            && (rules.forces.has_resistance() || self.set.is_damped() || self.set.contacts.iter().any(rubs))
    }

    /// Each ball, with its path and its mode.
    pub fn paths(
        &self,
        balls: &Balls,
        rules: &Rules,
    ) -> impl Iterator<Item = (usize, Path, MotionMode)> + use<'_> {
        let (Self { set, start, length, kind, .. }, is_sliding) = (self, self.is_sliding(balls));
        let mut partners = vec![SmallVec::new(); set.len()];
        let is_turning = kind.is_curved();
        let solved_together =
            if is_turning && kind.padding() != Some(true) { &set.contacts[..] } else { &[] };
        for contact in solved_together {
            if contact.curvature != 0.0 {
                partners[contact.a].push(set.other(contact));
            }
            if contact.joint.is_some() && contact.b < set.len() {
                partners[contact.b].push(set.other(contact));
            }
            if let BodyId::Surface(surface) = set.other(contact) {
                let hidden = rules.fixtures.surfaces[surface].hides(contact.curvature);
                partners[contact.a].extend(hidden.iter().map(|&hidden| BodyId::Surface(hidden)));
            }
        }
        partners.into_iter().enumerate().map(move |(place, partners)| {
            let (velocity, acceleration) = (set.velocities[place].linear, set.accelerations[place].linear);
            let (position, end) = (set.bodies[place].position, start.after(*length));
            let mode = match kind {
                ClusterKind::Asleep => MotionMode::Asleep,
                _ if kind.padding() == Some(true) => MotionMode::Padded,
                _ if is_sliding => MotionMode::Sliding { length: *length },
                _ => MotionMode::Supported { partners, is_turning },
            };
            (set.balls[place], Path { start: *start, end, position, velocity, acceleration }, mode)
        })
    }

    /// The cluster's state at `now`, with its contacts closed.
    ///
    /// An interval that is cut short is solved again at its true length. Its paths conserve energy only over the whole
    /// interval: halfway through they have slightly too much, and repeated interruptions would accumulate the excess.
    pub fn state_at(&self, now: Time, rules: &Rules, solver: &mut Solver) -> Solved<ContactSet> {
        let mut set = self.set.clone();
        let is_whole = now >= self.start.after(self.length);
        let elapsed = if is_whole { self.length } else { now.since(self.start) };
        if elapsed <= 0.0 {
            return Ok(set);
        }
        if let ClusterKind::Integrated { .. } = self.kind {
            match &self.passage {
                Some(passage) if is_whole => passage.apply(&mut set, elapsed),
                _ => Passage::of(&self.set, elapsed).apply(&mut set, elapsed),
            }
            set.renew_fields(0.0);
            return Ok(set);
        }
        if let ClusterKind::Spinning { spin, .. } = self.kind {
            spin.advance(&mut set, elapsed);
            return Ok(set);
        }
        if self.kind == ClusterKind::Turning && !is_whole {
            solve_interval(&mut set, elapsed, MOST_PASSES, rules, solver)?;
        }
        advance_set(&mut set, elapsed, rules);
        absorb(&mut set, elapsed, Some(rules), solver)?;
        Ok(set)
    }

    /// If the cluster spins, what it has added to the account by `now`.
    pub fn sums_of_spin(&self, now: Time) -> Option<SpinSums> {
        let ClusterKind::Spinning { spin, .. } = self.kind else { return None };
        Some(spin.sums(&self.set, now.since(self.start)))
    }

    /// The cluster's state at `now`, read from its paths without a solve. This is the fallback when `state_at` fails.
    pub fn along_paths(&self, now: Time, rules: &Rules) -> ContactSet {
        let mut set = self.set.clone();
        advance_set(&mut set, now.since(self.start), rules);
        set
    }
}

/// Whether the set's varying forces are going to change. Drag does not at the terminal velocity, and there what is left of
/// the accelerations is dropped.
fn forces_vary(set: &mut ContactSet, pull: f64) -> bool {
    let Some(varying) = &set.varying else { return false };
    let is_steady = varying.is_only_drag()
        && set.compounds.is_empty()
        && set.accelerations.iter().all(|acceleration| acceleration.linear.length() <= SPEED_ROUNDING * pull);
    if is_steady {
        set.accelerations.iter_mut().for_each(|acceleration| acceleration.linear = glam::DVec2::ZERO);
    }
    !is_steady
}

/// Removes the rotation of each welded body whose turning is only rounding error. Returns whether any body still turns.
fn drop_rounding_turns(set: &mut ContactSet, pull: f64) -> bool {
    let rounding = set.speed_rounding();
    let ContactSet { compounds, velocities, accelerations, .. } = set;
    let [drifts, pulls] = [&*velocities, &*accelerations].map(|x| compounds.centres_and_spins(x));
    let turns = |compound: usize| {
        drifts[compound].rim.abs() > rounding
            || pulls[compound].rim.abs() > BALANCE * (pull + pulls[compound].linear.length())
    };
    for (place, member) in compounds.members().filter(|(_, member)| !turns(member.compound)) {
        velocities[place] = Twist::linear(drifts[member.compound].linear);
        accelerations[place] = Twist::linear(pulls[member.compound].linear);
    }
    (0..compounds.list.len()).any(turns)
}

/// Advances the balls and their contacts by `elapsed` seconds along their paths.
fn advance_set(set: &mut ContactSet, elapsed: f64, rules: &Rules) {
    set.renew_fields(elapsed);
    let (before, first_rounding) = (set.velocities.clone(), set.speed_rounding());
    let dragged = set.contacts.iter().filter(|contact| contact.is_resisted && set.is_dragged(contact));
    let slowed: Vec<usize> = dragged.map(|contact| contact.a).collect();
    set.compounds.follow_arcs(elapsed, &before, &mut set.accelerations);
    for ((body, velocity), &acceleration) in
        set.bodies.iter_mut().zip(&mut set.velocities).zip(&set.accelerations)
    {
        body.position = advance(body.position, velocity.linear, acceleration.linear, elapsed).0;
        *velocity += acceleration * elapsed;
    }
    add_losses(set, &before, elapsed, rules);
    set.top_speed = before.iter().chain(&set.velocities).map(|v| v.size()).fold(0.0, f64::max);
    let rounding = set.speed_rounding();
    if rules.forces.has_resistance() {
        // Skip a tiny last slide, since a ball that a force turns as it stops would need ever shorter intervals.
        let last_slide = if set.may_swerve(rules) { LAST_SLIDE * rules.scale.stray() } else { 0.0 };
        let least_speed = (2.0 * rules.forces.table_resistance * last_slide).sqrt();
        for place in (0..set.balls.len()).filter(|&place| set.bodies[place].is_ball()) {
            let rounding = rounding.max(least_speed.min(before[place].linear.length()));
            rules.forces.finish_stop(&mut set.velocities[place], before[place], rounding);
        }
    }
    for contact in &mut set.contacts {
        let (first_slip, friction) = (contact.slip(&before), contact.material.friction);
        if contact.curvature != 0.0 {
            let mut gap = contact.gap;
            *contact =
                contact.with_legs([&before, &set.velocities], |Leg { normal, curvature }, [first, last]| {
                    let line = normal + (first + last) * (0.5 * elapsed) * curvature;
                    let scale = line.length();
                    gap += (scale - 1.0) / curvature;
                    Leg { normal: line / scale, curvature: curvature / scale }
                });
            contact.gap = gap;
        }
        contact.sticks = if first_slip.abs() <= first_rounding {
            contact.force.friction.abs() < friction * contact.force.normal * (1.0 - BALANCE)
        } else {
            friction > 0.0 && contact.slip(&set.velocities) / first_slip <= SLIP_LEFT
        };
    }
    // Resistance stops a ball, and never reverses it.
    for place in slowed {
        if set.velocities[place].linear.x * before[place].linear.x.signum() <= rounding {
            set.velocities[place].linear.x = 0.0;
        }
    }
    // A welded ball's parabola ends on its arc, but not tangent to it. So take the velocities from the rigid motion.
    let motions = set.compounds.centres_and_spins(&set.velocities);
    set.compounds.measure(&set.bodies);
    set.compounds.expand(&motions, &mut set.velocities);
    set.renew_fields(0.0);
}

/// Records what friction, resistance and damping have dissipated in the `elapsed` seconds since the set had the velocities
/// `before`. The set must still have the normals of that time. A lasting normal force dissipates nothing.
fn add_losses(set: &mut ContactSet, before: &[Twist], elapsed: f64, rules: &Rules) {
    let resists = |contact: &&Contact| contact.force.tangential() != Load::default();
    if !rules.forces.has_resistance()
        && !set.is_damped()
        && !set.contacts.iter().any(|contact| resists(&contact))
    {
        return;
    }
    let (mean, mut taken) = (set.mean_velocities(before), Dissipated::default());
    for contact in set.contacts.iter().filter(resists) {
        let middle = contact.normal + contact.relative(&mean) * (0.5 * elapsed * contact.curvature);
        let turned = Contact { normal: middle / middle.length(), ..*contact };
        taken += set.taken_by(&turned, contact.force.tangential() * elapsed, &mean);
    }
    for place in 0..set.len() {
        taken.resistance += rules.forces.dissipation(&set.bodies[place], before[place], mean[place], elapsed);
    }
    taken.resistance += set.taken_by_damping(|place| mean[place].linear * elapsed);
    set.dissipated += taken;
}
