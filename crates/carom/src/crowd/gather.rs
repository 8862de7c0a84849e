//! The start of a step: chooses its length, and gathers the balls and the contacts that can take part in it.

use std::collections::BTreeMap;

use glam::DVec2;

use super::context::{Role, StepContext};
use super::state::{Crowd, WarmContact, idle_steps_on_joining};
use super::{joints, machines, sides, varying};
use crate::geometry::{Time, visit_overlaps};
use crate::model::tolerance::{
    LARGE_CROWD, QUIET_TIME, RESTING_OVERLAP, STEPS_IN_A_RADIAN, fall_time, is_quiet,
};
use crate::model::{
    Balls, BodyId, ContactSet, Leg, MotionMode, RigidBody, Rules, SteppedState, half_planes_in,
};

/// Other balls are gathered out to this distance around the members, in mean radii.
const SURROUNDINGS: f64 = 8.0;
/// The crowd has a resting base if more than this share of its members have long been quiet.
const RESTING_SHARE: f64 = 0.1;
/// The longest step in seconds, which is longer than any run. Balls that would need a longer one move only by rounding.
const LONGEST_STEP: f64 = 1e15;
/// A ball may move this many times as far in a step as the top speed would take it, since a contact can speed it up.
const SPEED_MARGIN: f64 = 1.25;
/// The margin also has four times the fall in a step, and this share of the mean radius for removing overlaps.
const SHIFT_MARGIN: f64 = 1.0 / 32.0;
/// The clearance in units of pull × length², which is the most that two parabolas together stray from their chords.
const CLEARANCE_MARGIN: f64 = 1.01;
/// A crowd creeps while its rms speed is under this share of √(gR). One usual step of free fall takes it past that.
const CREEPING_SPEED: f64 = 0.1;
/// The longest step of a creeping crowd, over the usual one.
const LONGEST_STRETCH: f64 = 2.0;

/// Builds the context of a step that has this `share` of the usual length. Returns `None` if the crowd has no members.
pub fn gather(crowd: &Crowd, balls: &Balls, rules: &Rules, now: Time, share: f64) -> Option<StepContext> {
    let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    let (mut count, mut radii, mut smallest, mut largest) = (0.0, 0.0, f64::INFINITY, 0.0f64);
    let (mut speed_squared, mut sum_of_squares, mut field_squared) = (0.0f64, 0.0f64, 0.0f64);
    for &ball in crowd.members.iter().filter(|&&ball| balls.is_stepped(ball)) {
        let (position, radius) = (balls.path(ball).at(now).0, balls.radius(ball));
        // A piston reaches right across the box.
        let half = balls.side(ball).map_or(DVec2::splat(radius), |side| {
            DVec2::select(side.side.direction().cmpeq(DVec2::ZERO), DVec2::INFINITY, DVec2::ZERO)
        });
        (low, high) = (low.min(position - half), high.max(position + half));
        (count, radii, smallest, largest) =
            (count + 1.0, radii + radius, smallest.min(radius), largest.max(radius));
        field_squared = field_squared.max(balls.field(ball).length_squared());
        let square = balls.velocity_and_spin(ball, now).0.length_squared();
        (speed_squared, sum_of_squares) = (speed_squared.max(square), sum_of_squares + square);
    }
    if count == 0.0 {
        return None;
    }
    let (radius, mut strongest, mut least_rate) = (radii / count, field_squared.sqrt(), 0.0);
    if let Some(scales) = varying::scales_of(&crowd.members, balls, rules, now) {
        // A force can grow during the step, by at most what the fastest ball's way adds to a spring's.
        strongest = strongest.max(scales.pull + scales.rate * speed_squared.sqrt() / STEPS_IN_A_RADIAN);
        least_rate = STEPS_IN_A_RADIAN * scales.rate.max(scales.turning);
    }
    let pull = rules.forces.pull(strongest);
    let middle = DVec2::select(low.is_finite_mask(), 0.5 * (low + high), DVec2::ZERO);
    // Under shear the surroundings have slid across the ceiling and the floor, so they are taken to be the whole box.
    let half =
        if balls.shear.is_some() { DVec2::INFINITY } else { 0.5 * (high - low) + SURROUNDINGS * radius };
    let pace = machines::pace([middle, half], speed_squared.sqrt(), [smallest, largest], (balls, rules, now));
    let least_rate = f64::max(least_rate, pace.least_rate);
    // Balls that have just been let go are slow, but do not creep.
    let has_stepped = now > crowd.start && !crowd.is_disturbed;
    let stretch =
        if has_stepped { stretch(count, (sum_of_squares / count).sqrt(), pull, radius) } else { 1.0 };
    let length_at = |speed: f64| {
        let usual = 1.0 / rules.step_rate(pull / (stretch * stretch), radius, speed).max(least_rate);
        // Balls that neither move nor are pulled can take a step of any length.
        if usual < LONGEST_STEP { share * usual } else { share }
    };
    let (driven, side_speed) =
        sides::driven_near(balls, [low, high], SURROUNDINGS * radius, length_at(speed_squared.sqrt()), now);
    let top_speed = speed_squared.sqrt().max(side_speed).max(pace.pushing) + pace.closing;
    let length = length_at(top_speed);
    let mut context = StepContext {
        set: ContactSet::with_capacity(crowd.members.len()),
        roles: Vec::new(),
        states: Vec::new(),
        share,
        length,
        margin: SPEED_MARGIN * length * top_speed + 2.0 * pull * length * length + SHIFT_MARGIN * radius,
        pull,
        smallest,
        clearance: CLEARANCE_MARGIN * pull * length * length + RESTING_OVERLAP * smallest,
        has_resting_base: false,
        space: rules.space,
        now,
        sides: driven,
        taut_joints: BTreeMap::new(),
        pulley_lines: BTreeMap::new(),
    };

    for ball in balls.handles_with_sides() {
        if let Some(side) = balls.side(ball) {
            if side.is_piston() {
                add_ball(&mut context, ball, false, (crowd, balls, rules), now);
            }
            continue;
        }
        let beyond = (rules.space.offset(middle, balls.path(ball).at(now).0).abs() - half).max_element();
        if beyond < balls.radius(ball) {
            let has_all_neighbours = beyond + balls.radius(ball) + 2.0 * context.margin <= 0.0;
            add_ball(&mut context, ball, has_all_neighbours, (crowd, balls, rules), now);
        }
    }
    let long = QUIET_TIME * fall_time(pull, smallest);
    let at_rest = context.stepped().filter(|&place| long > 0.0 && context.states[place].quiet_time >= long);
    context.has_resting_base = at_rest.count() as f64 > RESTING_SHARE * context.stepped().count() as f64;
    add_contacts(&mut context, balls, rules, now);
    if !balls.joints.is_empty() {
        joints::add_joints(&mut context, balls, rules, now);
    }
    if !context.sides.is_empty() {
        sides::follow_driven_sides(&mut context, balls, rules, now);
    }
    if context.set.has_machines {
        machines::follow_sweeps(&mut context, rules);
    }
    // A ring or a joint curves towards the ball, so its row takes the normal at the middle of the step.
    for contact in context.set.contacts.iter_mut().filter(|contact| contact.curvature < 0.0) {
        *contact = contact.with_legs([&context.set.velocities], |leg, [velocity]| {
            let turn = velocity * (0.5 * context.length * leg.curvature);
            Leg { normal: (leg.normal + turn).normalize_or(DVec2::X), ..leg }
        });
    }
    context.find_varying_forces(balls, rules, now);
    if !balls.joints.is_empty() {
        joints::align_tied_contacts(&mut context);
    }
    // Without a pull, a longer step means slower balls, and forces scale with the square of the speed. A second attempt
    // without a pull starts from zero forces, since the old forces may be why the first attempt failed.
    let slowing = if pull == 0.0 { (crowd.length / context.length).min(1.0) * share.floor() } else { 1.0 };
    warm_start(&mut context.set, &crowd.contacts, slowing * slowing);
    Some(context)
}

/// The factor by which a step is longer than usual, for members of this `rms_speed` and `radius` under this `pull`.
///
/// A heap settles by small slides, which take their own time whatever the step. Each step costs a whole solve.
fn stretch(members: f64, rms_speed: f64, pull: f64, radius: f64) -> f64 {
    let creeping = CREEPING_SPEED * (pull * radius).sqrt();
    if members >= LARGE_CROWD && rms_speed < creeping {
        (creeping / rms_speed).sqrt().min(LONGEST_STRETCH)
    } else {
        1.0
    }
}

/// Adds a ball or a piston, with its role. Only a ball that has all its neighbours in the set can join during the solve.
fn add_ball(
    context: &mut StepContext,
    ball: usize,
    has_all_neighbours: bool,
    (crowd, balls, rules): (&Crowd, &Balls, &Rules),
    now: Time,
) {
    let place = context.set.add_ball(balls, ball, now);
    let (path, velocity) = (balls.path(ball), context.set.velocities[place]);
    let mut state = SteppedState { velocity: velocity.linear, ..SteppedState::default() };
    let role = match balls.mode(ball) {
        None if has_all_neighbours => {
            state.idle_steps = idle_steps_on_joining(ball, balls, rules);
            Role::StepIfNear
        }
        None | Some(MotionMode::Side) => Role::Ignored,
        Some(MotionMode::Held) => Role::Fixed,
        Some(MotionMode::Stepped(last)) => {
            let elapsed = now.since(path.start);
            let is_quiet = is_quiet(context.pull, velocity.linear.length_squared(), balls.radius(ball));
            state.quiet_time = if is_quiet { last.quiet_time + elapsed } else { 0.0 };
            state.idle_steps = last.idle_steps + crowd.steps_in(elapsed);
            Role::Stepped
        }
        Some(_) if path.is_still() => Role::WakeIfPushed,
        Some(_) => Role::Ignored,
    };
    context.states.push(state);
    context.roles.push(role);
    context.set_role(place, role);
}

/// Adds every contact that could close within the step.
fn add_contacts(context: &mut StepContext, balls: &Balls, rules: &Rules, now: Time) {
    let StepContext { set, roles, margin, .. } = context;
    let may_move = |place: usize| roles[place].may_move();
    let places: Vec<usize> = (0..set.len()).filter(|&place| set.bodies[place].is_ball()).collect();
    let (centres, reaches): (Vec<DVec2>, Vec<f64>) =
        places.iter().map(|&place| (set.bodies[place].position, set.bodies[place].radius + *margin)).unzip();
    set.contacts.reserve(4 * centres.len());
    visit_overlaps(&centres, &reaches, &rules.space, |first, second| {
        let [first, second] = if may_move(places[first]) { [first, second] } else { [second, first] };
        let (a, b) = (places[first], places[second]);
        let image = || rules.space.count_periods(centres[second] - centres[first]);
        if may_move(a)
            && (balls.joints.welds.is_empty()
                || !balls.joints.welds.move_as_one(set.balls[a], set.balls[b], image()))
        {
            set.connect([a, b], balls, rules, now);
        }
    });
    for (&a, &centre) in places.iter().zip(&centres).filter(|&(&a, _)| may_move(a)) {
        let RigidBody { radius, material, .. } = set.bodies[a];
        let ball = (centre, radius, material.species);
        half_planes_in(&rules.fixtures.surfaces.fixed_frame(), ball, *margin, &mut |surface, plane| {
            let b = set.add_fixed(BodyId::Surface(surface), balls, rules, now);
            let Some(contact) = set.connect([a, b], balls, rules, now) else { return };
            (contact.normal, contact.gap, contact.curvature) = (plane.normal, plane.gap, plane.curvature);
        });
    }
    machines::add_mover_contacts(context, &places, balls, rules);
    if !balls.sides.all.is_empty() {
        places.into_iter().for_each(|a| sides::add_side_contacts(context, a, balls, rules, now));
    }
    context.roles.resize(context.set.bodies.len(), Role::Fixed);
}

/// Gives each contact this `share` of the force that it had in the last step, as a first guess.
fn warm_start(set: &mut ContactSet, last: &[WarmContact], share: f64) {
    let key = |ball: usize, other: BodyId| match other {
        BodyId::Ball(other) if other < ball => (other, BodyId::Ball(ball)),
        _ => (ball, other),
    };
    let ContactSet { balls, bodies, contacts, .. } = set;
    // A linked list for each ball, of its contacts with later bodies.
    let (mut heads, mut lists) =
        (vec![usize::MAX; balls[balls.len() - 1] + 1 - balls[0]], Vec::with_capacity(last.len()));
    for contact in last {
        let (ball, other) = key(contact.ball, contact.other);
        if let Some(head) = heads.get_mut(ball.wrapping_sub(balls[0])) {
            lists.push((other, &contact.force, std::mem::replace(head, lists.len())));
        }
    }
    for contact in contacts {
        let (ball, other) = key(balls[contact.a], contact.joint.map_or(bodies[contact.b].id, BodyId::Joint));
        let mut list = std::iter::successors(lists.get(heads[ball - balls[0]]), |entry| lists.get(entry.2));
        contact.force = list.find(|entry| entry.0 == other).map_or(contact.force, |entry| *entry.1 * share);
    }
}
