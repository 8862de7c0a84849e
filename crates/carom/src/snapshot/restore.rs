//! From the format to an engine. The checksum only tells of accidents, so each function here returns `None`
//! for a part that no run could have reached.

use glam::{DMat2, DVec2, DVec3};

use super::driving::{restore_account, restore_sides};
use super::format::*;
use crate::contact::cluster::{Cluster, ClusterKind};
use crate::contact::clusters::Clusters;
use crate::crowd::state::{Crowd, Settling, StepStatistics, WarmContact};
use crate::engine::Engine;
use crate::engine::audit::Audit;
use crate::engine::bath::Bath;
use crate::engine::readout;
use crate::engine::state::State;
use crate::geometry::path::Path;
use crate::geometry::time::Time;
use crate::model::account::{Account, VirialSums, Virials};
use crate::model::applied::AppliedForce;
use crate::model::balls::{Balls, MotionMode, SteppedState};
use crate::model::body::{BodyId, JointId};
use crate::model::burst::Burst;
use crate::model::contact::Load;
use crate::model::contact_set::ContactSet;
use crate::model::dissipation::Dissipated;
use crate::model::impact::ImpactCounts;
use crate::model::joints::{DistanceJoint, JointEnd};
use crate::model::material::BodyMaterial;
use crate::model::order_free_sum::OrderFreeSum;
use crate::model::ramp::VelocityRamp;
use crate::model::rotation::Rotation;
use crate::model::rules::Rules;
use crate::model::sides::ActingSide;
use crate::model::twist::Twist;

/// Far beyond what the limits of a scene let a run reach, in SI units and in seconds.
const LARGEST: f64 = 1e120;
const LATEST: f64 = 1e16;

/// `material` goes by a ball's index.
pub fn restore(
    saved: &SavedWorld,
    mut rules: Rules,
    material: &dyn Fn(usize) -> BodyMaterial,
) -> Option<Engine> {
    let now = time(saved.time)?;
    let solid: &[usize] = &rules.fixtures.surfaces.solid().collect::<Vec<_>>();
    for &(surface, since) in &saved.solid_since {
        let since = time(since).filter(|&since| since <= now)?;
        std::sync::Arc::make_mut(&mut rules.fixtures.surfaces).set_solid_since(*solid.get(surface)?, since);
    }
    let (mut balls, mut clusters) = (balls(saved, &rules, now)?, Clusters::default());
    balls.set_materials(material);
    let bursts = joints(&saved.joints, &mut balls, &rules, now)?;
    for saved in &saved.clusters {
        let (mut set, start) = set(saved, &balls, &rules, solid)?;
        set.contacts.iter_mut().for_each(|contact| contact.is_closed = true);
        let moving = if saved.turning { ClusterKind::Turning } else { ClusterKind::Straight };
        let length = Some(saved.length.unwrap_or(f64::INFINITY)).filter(|&length| length >= 0.0)?;
        let cluster =
            Cluster { set, start, length, kind: if saved.heap { ClusterKind::Asleep } else { moving } };
        for (ball, path, mode) in cluster.paths(&balls, &rules) {
            (balls.is_free(ball) || balls.is_free_piston(ball))
                .then(|| balls.constrain(ball, &path, mode))?;
        }
        clusters.insert(cluster, &balls);
    }
    balls.handles().all(|ball| !balls.is_free(ball) || !balls.joints.has_any(ball)).then_some(())?;
    // A side has no joints, and only a piston takes part in what balls do.
    let is_sound = |side: &ActingSide| {
        let is_used = bursts.iter().any(|burst| burst.balls.contains(&side.handle))
            || balls.joints.has_any(side.handle);
        let may_move = side.is_piston() && side.shake.is_none() && !balls.is_held(side.handle);
        !is_used && (may_move || (!side.is_piston() && balls.mode(side.handle) == Some(&MotionMode::Side)))
    };
    balls.sides.all.iter().all(is_sound).then_some(())?;
    let unfinished = match &saved.unfinished {
        Some(saved) => Some(
            set(saved, &balls, &rules, solid)
                .filter(|(set, _)| set.balls.iter().all(|&ball| balls.is_halted(ball)))?
                .0,
        ),
        None => None,
    };
    let crowd = crowd(&saved.crowd, &balls, solid).filter(|crowd| crowd.next_step() >= now)?;
    let mut account = Account {
        impacts: counts(saved.impacts),
        visitor_seconds: saved.visitor_seconds,
        ..Account::default()
    };
    if let Some(saved) = &saved.account {
        (account.work, account.since, account.earlier_pressure) =
            (saved.work, saved.since, saved.earlier_pressure);
        account.virials = VirialSums::of(&virials(saved.virials));
        balls.kinetic_integral = OrderFreeSum::of(DVec3::from(saved.kinetic).extend(0.0).into());
    } else {
        // Format 1 has only the pressure. The other sums start now, so what is open on paths and clusters is taken off.
        let energy = |ball: usize| 0.5 * balls.mass(ball) * balls.velocity(ball, now).linear.length_squared();
        account.earlier_pressure = saved.virial + balls.handles().map(energy).sum::<f64>() * now.seconds();
        account.since = now.seconds();
        balls.kinetic_integral = OrderFreeSum::of((-balls.open_kinetic_integral(now)).extend(0.0).into());
        account.virials.add_with(|virials| {
            for Cluster { set, start, .. } in clusters.iter() {
                virials.add_set(set, &rules, |contact| contact.force.times(start.since(now)));
            }
        });
    }
    let sums = saved.account.as_ref().and_then(|account| account.sums.as_ref());
    sums.iter().for_each(|[kinetic, ..]| balls.kinetic_integral = sum(kinetic));
    let mut state = State::new(rules, balls, now);
    (state.clusters, state.unfinished, state.crowd, state.account) = (clusters, unfinished, crowd, account);
    let bath = saved
        .driving
        .as_ref()
        .map_or(Some(Bath::default()), |driving| restore_account(driving, &mut state))?;
    if let Some([_, pair, obstacle, sides, side_work, side_heat]) = sums.map(|sums| sums.each_ref().map(sum))
    {
        state.account.virials = VirialSums { pair, obstacle, sides, side_work };
        state.account.side_heat = side_heat;
    }
    let audit = restore_losses(saved, &mut state)?;
    Some(Engine::resume(state, bursts, bath, audit))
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
    (unchecked < u64::MAX / 2).then_some(Audit {
        initial_energy,
        unexplained,
        most_kinetic_energy,
        has_warned,
    })
}

fn sum(saved: &SavedSum) -> OrderFreeSum {
    let mut sum = OrderFreeSum::default();
    for &(bin, halves) in saved {
        sum.add_to_bin(bin, halves.map(|(upper, lower)| i128::from(upper) << 64 | i128::from(lower)));
    }
    sum
}

pub(super) fn bounded<const N: usize>(numbers: [f64; N]) -> Option<[f64; N]> {
    numbers.iter().all(|number| number.abs() <= LARGEST).then_some(numbers)
}

pub(super) fn vector(numbers: [f64; 2]) -> Option<DVec2> {
    bounded(numbers).map(DVec2::from)
}

pub(super) fn time(saved: SavedTime) -> Option<Time> {
    end_time(saved).filter(|time| time.seconds() <= LATEST)
}

/// When a step is planned to end, which a run need never reach.
fn end_time([seconds, rest]: SavedTime) -> Option<Time> {
    ((0.0..=LARGEST).contains(&seconds) && rest.abs() <= seconds * f64::EPSILON)
        .then(|| Time::from_parts([seconds, rest]))
}

fn load(parts: [f64; 4], other: SavedBody) -> Option<Load> {
    bounded(parts)
        .filter(|parts| parts[0] >= 0.0 || matches!(other, SavedBody::Rod(_)))
        .map(|[normal, friction, resistance, rolling]| Load { normal, friction, resistance, rolling })
}

fn counts(SavedCounts { pair, floor, wall, obstacle, joint }: SavedCounts) -> ImpactCounts {
    ImpactCounts { pair, floor, wall, obstacle, joint }
}

fn virials([pair, obstacle, sides]: SavedVirials) -> Virials {
    Virials {
        pair: DMat2::from_cols_array(&pair),
        obstacle: DMat2::from_cols_array(&obstacle),
        sides,
        side_work: [0.0; 4],
    }
}

fn body(saved: SavedBody, balls: &Balls, solid: &[usize]) -> Option<BodyId> {
    match saved {
        SavedBody::Ball(ball) => (ball < balls.len() && balls.is_ball(ball)).then_some(BodyId::Ball(ball)),
        SavedBody::Surface(surface) => solid.get(surface).copied().map(BodyId::Surface),
        joint => joint_id(joint).filter(|&id| balls.joints.contains(id)).map(BodyId::Joint),
    }
}

/// The same, for something that `ball` is in contact with.
fn body_at(ball: usize, saved: SavedBody, balls: &Balls, solid: &[usize]) -> Option<BodyId> {
    let is_on_ball = joint_id(saved).is_none_or(|id| balls.joints.on(ball).contains(&id));
    body(saved, balls, solid).filter(|_| ball < balls.len() && balls.is_ball(ball) && is_on_ball)
}

fn joint_id(saved: SavedBody) -> Option<JointId> {
    match saved {
        SavedBody::String(index) => Some(JointId::String(index)),
        SavedBody::Rod(index) => Some(JointId::Rod(index)),
        _ => None,
    }
}

/// Gives the balls their joints, and returns the bursts.
fn joints(saved: &SavedJoints, balls: &mut Balls, rules: &Rules, now: Time) -> Option<Vec<Burst>> {
    let count = balls.len();
    let are_known =
        |list: &[usize]| list.is_sorted_by(|a, b| a < b) && list.last().is_none_or(|&last| last < count);
    (are_known(&saved.sticky) && saved.welds.iter().all(|pair| are_known(pair))).then_some(())?;
    saved.sticky.iter().for_each(|&ball| balls.joints.make_sticky(ball));
    balls.set_welds(&saved.welds, true, &rules.space, now);
    for &SavedJoint { id, ball, far_ball, anchor, length, restitution } in &saved.distance_joints {
        let id = joint_id(id).filter(|&id| !balls.joints.contains(id))?;
        let is_sound = ball < count && far_ball.is_none_or(|far| far < count && far != ball);
        (is_sound && (1.0 / LARGEST..=LARGEST).contains(&length) && (0.0..=1.0).contains(&restitution))
            .then_some(())?;
        let far_end = far_ball.map_or(JointEnd::Anchor(vector(anchor)?), JointEnd::Ball);
        balls.joints.insert(id, DistanceJoint { ball, far_end, length, restitution });
    }
    saved.bursts.is_sorted_by(|a, b| a.1 >= b.1).then_some(())?;
    let burst = |&(index, time, ref list, energy): &(usize, f64, Vec<usize>, f64)| {
        let is_sound =
            are_known(list) && Time::from_seconds(time) >= now && (0.0..=LARGEST).contains(&energy);
        is_sound.then(|| Burst { index, time, balls: list.clone(), energy })
    };
    saved.bursts.iter().map(burst).collect()
}

fn balls(saved: &SavedWorld, rules: &Rules, now: Time) -> Option<Balls> {
    let mut balls = Balls::with_capacity(rules.forces.gravity, saved.balls.len());
    let (is_size, known) = (
        |number: f64| (1.0 / LARGEST..=LARGEST).contains(&number),
        |ball: usize| (ball < saved.balls.len()).then_some(ball),
    );
    for &(SavedSizes(radius, mass, _), start, position, velocity) in &saved.balls {
        let start = time(start).filter(|&start| start <= now && is_size(radius) && is_size(mass))?;
        balls.push([radius, mass], start, vector(position)?, vector(velocity)?);
    }
    for (ball, &SavedRotation { inertia, start, angle, spin, rate }) in saved.rotations.iter().enumerate() {
        bounded([inertia, angle, spin, rate]).filter(|_| inertia > 0.0)?;
        balls.set_rotation(known(ball)?, Rotation { inertia, start: time(start)?, angle, spin, rate });
    }
    for &(ball, force, origin) in &saved.forces {
        balls.applied.set(known(ball)?, AppliedForce { force: vector(force)?, origin: vector(origin)? });
    }
    restore_sides(saved.driving.as_ref().map_or(&[], |driving| &driving.sides), &mut balls, rules, now)?;
    if let Some((growth, since)) = saved.driving.as_ref().map(|driving| driving.growth) {
        (balls.sides.growth, balls.sides.since) = (growth.into(), time(since)?);
    }
    for (list, mode, end) in
        [(&saved.held, MotionMode::Held, Time::NEVER), (&saved.halted, MotionMode::Halted, now)]
    {
        for &ball in list {
            balls.constrain(
                ball,
                &Path { end, acceleration: DVec2::ZERO, ..balls.path(known(ball)?) },
                mode.clone(),
            );
        }
    }
    for &(ball, end, acceleration, ref vectors, waits) in &saved.members {
        let end = end_time(end).filter(|_| end >= saved.crowd.end)?;
        let path = Path { end, acceleration: vector(acceleration)?, ..balls.path(known(ball)?) };
        let (&[velocity, mean], [idle_steps, quiet_time]) = (vectors.first_chunk()?, bounded(waits)?);
        let state =
            SteppedState { velocity: vector(velocity)?, acceleration: vector(mean)?, idle_steps, quiet_time };
        balls.constrain(ball, &path, MotionMode::Stepped(state));
    }
    saved
        .event_costs
        .iter()
        .try_for_each(|&(ball, cost)| known(ball).map(|ball| balls.set_event_cost(ball, cost)))?;
    let image = |&(ball, image): &(usize, [f64; 2])| known(ball).zip(vector(image));
    let SavedRamp { length, slope, curvature } = saved.ramp;
    (balls.images, balls.ramp) =
        (saved.images.iter().map(image).collect::<Option<_>>()?, VelocityRamp { length, slope, curvature });
    Some(balls)
}

/// The set, and the time at which its balls' paths start.
fn set(saved: &SavedSet, balls: &Balls, rules: &Rules, solid: &[usize]) -> Option<(ContactSet, Time)> {
    let first = saved.balls.first().filter(|_| saved.balls.iter().all(|&(ball, ..)| ball < balls.len()))?;
    let (mut set, start) = (ContactSet::default(), balls.path(first.0).start);
    for &(ball, acceleration, rims) in &saved.balls {
        let (place, [rim, rim_acceleration]) = (set.add_ball(balls, ball, start), bounded(rims)?);
        set.accelerations[place] = Twist { linear: vector(acceleration)?, rim: rim_acceleration };
        // Up to format 3, a set has no rim speed for a smooth ball that spins.
        if rim != 0.0 {
            set.velocities[place].rim = rim;
        }
    }
    set.top_speed = saved.top_speed;
    for &SavedContact { places: (a, b), other, force, traction, resistance, rolling } in &saved.contacts {
        let id = body_at(*set.balls.get(a)?, other, balls, solid).filter(|_| b.unwrap_or(a) < set.len())?;
        let contact = set.link((a, b, id), balls, rules, start)?;
        (contact.force, contact.is_resisted) =
            (load([force, traction, resistance.unwrap_or(0.0), rolling], other)?, resistance.is_some());
    }
    set.form_compounds(balls, rules);
    Some((set, start))
}

fn crowd(saved: &SavedCrowd, balls: &Balls, solid: &[usize]) -> Option<Crowd> {
    let contact =
        |&SavedWarmContact { ball, other, force, traction, resistance, rolling }: &SavedWarmContact| {
            Some(WarmContact {
                ball,
                other: body_at(ball, other, balls, solid)?,
                force: load([force, traction, resistance, rolling], other)?,
            })
        };
    let SavedStatistics { impacts, virials: step_virials, .. } = saved.statistics;
    Some(Crowd {
        members: saved.members.iter().copied().filter(|&ball| ball < balls.len()).collect(),
        contacts: saved.contacts.iter().map(contact).collect::<Option<_>>()?,
        start: time(saved.start)?,
        end: end_time(saved.end)?,
        length: Some(saved.length).filter(|length| (0.0..=LARGEST).contains(length))?,
        statistics: StepStatistics {
            balls: saved.statistics.balls,
            impacts: counts(impacts),
            virials: virials(step_virials),
            ..StepStatistics::default()
        },
        is_disturbed: saved.is_disturbed,
        ball_seconds: saved.ball_seconds,
        settling: Settling { lift: saved.lift, noisy_steps: saved.noisy_steps.max(0.0) },
    })
}
