//! Builds an engine from a snapshot. Each part is [checked](super::checks) as it is restored.

use std::sync::Arc;

use glam::{DMat2, DVec2, DVec3};

use super::checks::{LARGEST, bounded, end_time, is_size, require, time, vector};
use super::driving::{restore_account, restore_sides};
use super::format::*;
use super::machines;
use crate::contact::{Cluster, ClusterKind, Clusters, Spin};
use crate::crowd::{Crowd, Settling, StepStatistics, WarmContact};
use crate::engine::{Audit, Bath, Engine, State, readout};
use crate::geometry::{Path, Time};
use crate::model::{
    Account, ActingSide, AppliedForce, Balls, BodyId, BodyMaterial, Burst, ContactSet, Dissipated,
    DistanceJoint, JointEnd, JointId, Load, MotionMode, OrderFreeSum, Rotation, Rules, Spring, SpringLaw,
    SteppedState, Twist, VirialSums, Virials,
};
use crate::scene::MOST_JOINTS;

/// Builds the engine, or returns `None` if `saved` is invalid. `material` maps a ball's index to its material.
pub fn restore(
    saved: &SavedWorld,
    mut rules: Rules,
    material: &dyn Fn(usize) -> BodyMaterial,
) -> Option<Engine> {
    let now = time(saved.time)?;
    let solid: &[usize] = &rules.fixtures.surfaces.solid().collect::<Vec<_>>();
    for &(surface, since) in &saved.solid_since {
        let since = time(since).filter(|&since| since <= now)?;
        Arc::make_mut(&mut rules.fixtures.surfaces).set_solid_since(*solid.get(surface)?, since);
    }
    let (mut balls, mut clusters) = (balls(saved, &rules, now)?, Clusters::default());
    balls.set_materials(material);
    if let Some(machines) = &saved.machines {
        require(machines.travels.iter().all(|(_, travel)| machines::is_sound(travel, now)))?;
        machines::restore_balls(machines, &mut balls, &mut rules, now)?;
    }
    let bursts = joints(&saved.joints, &mut balls, &rules, now)?;
    for saved in &saved.clusters {
        let (mut set, start) = set(saved, &balls, &rules, solid)?;
        set.contacts.iter_mut().for_each(|contact| contact.is_closed = true);
        let kind = kind_of_cluster(saved, &set)?;
        let cluster = Cluster::new(set, start, saved.length.unwrap_or(f64::INFINITY), kind);
        require(cluster.length >= 0.0)?;
        for (ball, path, mode) in cluster.paths(&balls, &rules) {
            require(balls.is_free(ball) || balls.is_free_piston(ball))?;
            balls.constrain(ball, &path, mode);
        }
        clusters.insert(cluster, &balls);
    }
    let may_fly =
        |ball: usize| !balls.joints.has_any(ball) && !balls.feels_varying_force(ball, &rules.forces);
    require(balls.handles().all(|ball| !balls.is_free(ball) || may_fly(ball)))?;
    // A side has no joints and is in no burst. Only a piston can be halted, or be in a cluster or the crowd.
    for side @ &ActingSide { handle, .. } in &balls.sides.all {
        require(!balls.joints.has_any(handle) && bursts.iter().all(|burst| !burst.balls.contains(&handle)))?;
        let is_driven = balls.mode(handle) == Some(&MotionMode::Side);
        require(if side.is_piston() { side.shake.is_none() && !balls.is_held(handle) } else { is_driven })?;
    }
    let unfinished =
        if let Some(saved) = &saved.unfinished { Some(set(saved, &balls, &rules, solid)?.0) } else { None };
    require(unfinished.iter().flat_map(|set| &set.balls).all(|&ball| balls.is_halted(ball)))?;
    let crowd = crowd(&saved.crowd, &balls, solid).filter(|crowd| crowd.next_step() >= now)?;
    let SavedWorld { impacts, ball_seconds_offset, .. } = *saved;
    let mut account = Account { impacts, ball_seconds_offset, ..Account::default() };
    if let Some(saved) = &saved.account {
        (account.work, account.since, account.earlier_pressure) =
            (saved.work, saved.since, saved.earlier_pressure);
        account.virials = VirialSums::of(&virials(saved.virials));
        balls.kinetic_integral = OrderFreeSum::of(DVec3::from(saved.kinetic).extend(0.0).into());
    } else {
        // Format 1 stores only the pressure, so the other sums start now. The current paths and clusters will later add
        // their whole contribution, so subtract the part from before now.
        let energy = |ball: usize| 0.5 * balls.mass(ball) * balls.velocity(ball, now).linear.length_squared();
        account.earlier_pressure = saved.virial + balls.handles().map(energy).sum::<f64>() * now.seconds();
        account.since = now.seconds();
        balls.kinetic_integral = OrderFreeSum::of((-balls.open_kinetic_integral(now)).extend(0.0).into());
        account.virials.add_with(|virials| {
            for Cluster { set, start, .. } in clusters.iter() {
                virials.add_set(set, &rules, |contact| contact.force * start.since(now));
            }
        });
    }
    let sums = saved.account.as_ref().and_then(|account| account.sums.as_ref());
    sums.iter().for_each(|[kinetic, ..]| balls.kinetic_integral = sum(kinetic));
    let mut state = State::new(rules, balls, now);
    (state.clusters, state.unfinished, state.crowd, state.account) = (clusters, unfinished, crowd, account);
    let bath = match &saved.driving {
        Some(driving) => restore_account(driving, &mut state)?,
        None => Bath::default(),
    };
    if let Some([_, pair, obstacle, sides, side_work, side_heat]) = sums.map(|sums| sums.each_ref().map(sum))
    {
        state.account.virials = VirialSums { pair, obstacle, sides, side_work, ..VirialSums::default() };
        state.account.side_heat = side_heat;
    }
    saved.machines.iter().for_each(|machines| machines::restore_account(machines, &mut state));
    let audit = restore_losses(saved, &mut state)?;
    Some(Engine::resume(state, bursts, bath, audit))
}

fn kind_of_cluster(saved: &SavedSet, set: &ContactSet) -> Option<ClusterKind> {
    Some(match (saved.padded, saved.spin) {
        _ if saved.heap => ClusterKind::Asleep,
        (Some(is_padded), Some(rate)) => {
            require(is_size(rate.abs()) && rate.abs() * saved.length? <= 1.0)?;
            require(set.has_joints() && set.bodies.len() == set.len())?;
            ClusterKind::Spinning { spin: Spin { rate }, is_padded }
        }
        (Some(is_padded), None) => {
            require(set.varying.is_some() && saved.length.is_some())?;
            ClusterKind::Integrated { is_padded }
        }
        (None, _) if saved.turning => ClusterKind::Turning,
        (None, _) => ClusterKind::Straight,
    })
}

fn restore_losses(saved: &SavedWorld, state: &mut State) -> Option<Audit> {
    let initial_energy = saved.initial_energy;
    let Some(losses) = &saved.losses else {
        let audit = Audit { initial_energy, ..Audit::open(state) };
        state.account.dissipated = OrderFreeSum::of((readout::dissipated(state) * -1.0).parts());
        return Some(Audit { unexplained: audit.error(state), ..audit });
    };
    let &SavedLosses { unexplained, most_kinetic_energy, unchecked, has_warned, .. } = losses;
    state.account.dissipated = sum(&losses.dissipated);
    state.crowd.statistics.dissipated = losses.in_step.map(Dissipated::from_parts);
    state.unchecked_steps = unchecked;
    require(unchecked < u64::MAX / 2)?;
    Some(Audit { initial_energy, unexplained, most_kinetic_energy, has_warned })
}

pub(super) fn sum(saved: &SavedSum) -> OrderFreeSum {
    let mut sum = OrderFreeSum::default();
    for &(bin, halves) in saved {
        sum.add_to_bin(bin, halves.map(|(upper, lower)| i128::from(upper) << 64 | i128::from(lower)));
    }
    sum
}

fn load(parts: [f64; 4], other: BodyId) -> Option<Load> {
    let [normal, friction, resistance, rolling] = bounded(parts)?;
    require(normal >= 0.0 || matches!(other, BodyId::Joint(JointId::Rod(_))))?;
    Some(Load { normal, friction, resistance, rolling })
}

fn virials([pair, obstacle, sides]: SavedVirials) -> Virials {
    let [pair, obstacle] = [pair, obstacle].each_ref().map(DMat2::from_cols_array);
    Virials { pair, obstacle, sides, ..Virials::default() }
}

/// Checks and converts the saved id of a body that `ball` touches. `solid` lists the solid surfaces' indices.
fn body_at(ball: usize, saved: BodyId, balls: &Balls, solid: &[usize]) -> Option<BodyId> {
    let is_ball = |ball: usize| ball < balls.len() && balls.is_ball(ball);
    require(is_ball(ball))?;
    match saved {
        BodyId::Ball(other) => is_ball(other).then_some(saved),
        BodyId::Surface(surface) => solid.get(surface).copied().map(BodyId::Surface),
        BodyId::Joint(id) => balls.joints.on(ball).contains(&id).then_some(saved),
    }
}

/// Gives the balls their joints, and returns the bursts.
fn joints(saved: &SavedJoints, balls: &mut Balls, rules: &Rules, now: Time) -> Option<Vec<Burst>> {
    let count = balls.len();
    let are_known =
        |list: &[usize]| list.is_sorted_by(|a, b| a < b) && list.last().is_none_or(|&last| last < count);
    require(are_known(&saved.sticky) && saved.welds.iter().all(|pair| are_known(pair)))?;
    saved.sticky.iter().for_each(|&ball| balls.joints.make_sticky(ball));
    balls.set_welds(&saved.welds, true, &rules.space, now);
    let far_end = |ball: usize, far_ball: Option<usize>, anchor| {
        require(ball < count && far_ball.is_none_or(|far| far < count && far != ball))?;
        Some(far_ball.map_or(JointEnd::Anchor(vector(anchor)?), JointEnd::Ball))
    };
    for &SavedJoint { id, ball, far_ball, anchor, pulleys, length, restitution } in &saved.distance_joints {
        require(id.number() < MOST_JOINTS && !balls.joints.contains(id))?;
        require(is_size(length) && (0.0..=1.0).contains(&restitution))?;
        require(pulleys.is_none() || (far_ball.is_some() && !id.is_rod()))?;
        let pulleys =
            if let Some([first, last]) = pulleys { Some([vector(first)?, vector(last)?]) } else { None };
        let far_end = far_end(ball, far_ball, anchor)?;
        balls.joints.insert(id, DistanceJoint { ball, far_end, pulleys, length, restitution });
    }
    require(saved.springs.is_sorted_by(|a, b| a.index < b.index))?;
    for &SavedSpring { index, ball, far_ball, anchor, law } in &saved.springs {
        require(index < MOST_JOINTS && law.iter().all(|value| (0.0..=LARGEST).contains(value)))?;
        let law = SpringLaw { length: law[0], stiffness: law[1], damping: law[2] };
        balls.joints.springs.push(index, Spring { ball, far_end: far_end(ball, far_ball, anchor)?, law });
    }
    require(saved.bursts.is_sorted_by(|a, b| a.1 >= b.1))?;
    let burst = |&(index, time, ref list, energy): &(usize, f64, Vec<usize>, f64)| {
        require(are_known(list) && Time::from_seconds(time) >= now && (0.0..=LARGEST).contains(&energy))?;
        Some(Burst { index, time, balls: list.clone(), energy })
    };
    saved.bursts.iter().map(burst).collect()
}

fn balls(saved: &SavedWorld, rules: &Rules, now: Time) -> Option<Balls> {
    let mut balls = Balls::with_capacity(rules.forces.gravity, saved.balls.len());
    let known = |ball: usize| (ball < saved.balls.len()).then_some(ball);
    for &(SavedSizes(radius, mass, _), start, position, velocity) in &saved.balls {
        require(time(start)? <= now && is_size(radius) && is_size(mass))?;
        balls.push([radius, mass], time(start)?, vector(position)?, vector(velocity)?);
    }
    for (ball, &rotation) in saved.rotations.iter().enumerate() {
        let Rotation { inertia, start, angle, spin, rate } = rotation;
        bounded([inertia, angle, spin, rate])?;
        require((inertia > 0.0 || (inertia == 0.0 && rotation.is_still())) && time(start.parts()).is_some())?;
        balls.set_rotation(known(ball)?, rotation);
    }
    for &(ball, force, origin) in &saved.forces {
        balls.applied.set(known(ball)?, AppliedForce { force: vector(force)?, origin: vector(origin)? });
    }
    for &(ball, drag) in &saved.drags {
        require(drag.iter().flatten().all(|value| (0.0..=LARGEST).contains(value)))?;
        balls.drags.set(known(ball)?, drag);
    }
    restore_sides(saved.driving.as_ref().map_or(&[], |driving| &driving.sides), &mut balls, rules, now)?;
    if let Some((growth, since)) = saved.driving.as_ref().map(|driving| driving.growth) {
        (balls.sides.growth, balls.sides.since) = (growth.into(), time(since)?);
    }
    for (list, mode, end) in
        [(&saved.held, MotionMode::Held, Time::NEVER), (&saved.halted, MotionMode::Halted, now)]
    {
        for &ball in list {
            let path = Path { end, acceleration: DVec2::ZERO, ..balls.path(known(ball)?) };
            balls.constrain(ball, &path, mode.clone());
        }
    }
    for &(ball, end, acceleration, ref vectors, waits) in &saved.members {
        require(end >= saved.crowd.end)?;
        let path =
            Path { end: end_time(end)?, acceleration: vector(acceleration)?, ..balls.path(known(ball)?) };
        let (&[velocity, mean], [idle_steps, quiet_time]) = (vectors.first_chunk()?, bounded(waits)?);
        let state =
            SteppedState { velocity: vector(velocity)?, acceleration: vector(mean)?, idle_steps, quiet_time };
        balls.constrain(ball, &path, MotionMode::Stepped(state));
    }
    for &(ball, cost) in &saved.event_costs {
        balls.set_event_cost(known(ball)?, cost);
    }
    for &(ball, image) in &saved.images {
        balls.images.insert(known(ball)?, vector(image)?);
    }
    balls.ramp = saved.ramp;
    Some(balls)
}

/// Restores a contact set. Also returns the time at which its balls' paths start.
fn set(saved: &SavedSet, balls: &Balls, rules: &Rules, solid: &[usize]) -> Option<(ContactSet, Time)> {
    require(saved.balls.iter().all(|&(ball, ..)| ball < balls.len()))?;
    let (mut set, start) = (ContactSet::default(), balls.path(saved.balls.first()?.0).start);
    for &(ball, acceleration, rims) in &saved.balls {
        let (member, [rim, rim_acceleration]) = (set.add_ball(balls, ball, start), bounded(rims)?);
        set.accelerations[member] = Twist { linear: vector(acceleration)?, rim: rim_acceleration };
        // Up to format 3, a set has no rim speed for a smooth ball that spins.
        if rim != 0.0 {
            set.velocities[member].rim = rim;
        }
    }
    set.top_speed = saved.top_speed;
    for &SavedContact { places: (a, b), other, force, traction, resistance, rolling } in &saved.contacts {
        require(b.unwrap_or(a) < set.len())?;
        let id = body_at(*set.balls.get(a)?, other, balls, solid)?;
        let contact = set.link((a, b, id), balls, rules, start)?;
        (contact.force, contact.is_resisted) =
            (load([force, traction, resistance.unwrap_or(0.0), rolling], other)?, resistance.is_some());
    }
    set.form_compounds(balls, rules);
    set.find_varying_forces(balls, rules, start, |_| true);
    Some((set, start))
}

fn crowd(saved: &SavedCrowd, balls: &Balls, solid: &[usize]) -> Option<Crowd> {
    let contact = |it: &SavedWarmContact| {
        let force = load([it.force, it.traction, it.resistance, it.rolling], it.other)?;
        Some(WarmContact { ball: it.ball, other: body_at(it.ball, it.other, balls, solid)?, force })
    };
    let SavedStatistics { balls: count, impacts, virials: in_step } = saved.statistics;
    Some(Crowd {
        members: saved.members.iter().copied().filter(|&ball| ball < balls.len()).collect(),
        contacts: saved.contacts.iter().map(contact).collect::<Option<_>>()?,
        start: time(saved.start)?,
        end: end_time(saved.end)?,
        length: Some(saved.length).filter(|length| (0.0..=LARGEST).contains(length))?,
        statistics: StepStatistics { balls: count, impacts, virials: virials(in_step), ..Default::default() },
        is_disturbed: saved.is_disturbed,
        ball_seconds: saved.ball_seconds,
        settling: Settling { lift: saved.lift, noisy_steps: saved.noisy_steps.max(0.0) },
    })
}
