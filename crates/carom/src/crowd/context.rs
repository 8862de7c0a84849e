//! The balls in and around the crowd at the start of a step, and the contacts that could close in it.

use std::collections::BTreeMap;

use glam::DVec2;

use super::sides::driven_near;
use super::state::{Crowd, WarmContact, idle_steps_on_joining};
use crate::geometry::overlaps::visit_overlaps;
use crate::geometry::space::Space;
use crate::geometry::time::Time;
use crate::model::balls::{Balls, MotionMode, SteppedState};
use crate::model::body::BodyId;
use crate::model::contact::Contact;
use crate::model::contact_set::ContactSet;
use crate::model::fixture_store::half_planes::fixed_half_planes;
use crate::model::rigid_body::RigidBody;
use crate::model::rules::Rules;
use crate::model::tolerance::{CARRIED_FORCE, QUIET_TIME, RESTING_OVERLAP, fall_time, is_quiet};
use crate::model::twist::Twist;

/// How far around the members other balls are looked at, in mean radii.
const SURROUNDINGS: f64 = 8.0;
/// The share of the members that make a resting base.
const RESTING_SHARE: f64 = 0.1;
/// No run is longer, in seconds. Balls that would take a longer step move only by rounding.
const LONGEST_STEP: f64 = 1e15;

/// What the step does with a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A member of the crowd.
    Stepped,
    /// In free flight. It is stepped too if a member would come too near.
    StepIfNear,
    /// At rest, and immovable here. If it is pushed, it must join before the step can be solved.
    WakeIfPushed,
    /// A surface, a driven side or a held ball.
    Fixed,
    /// On an exact path of its own, which the step leaves to its predictions.
    Ignored,
}

pub struct StepContext {
    pub set: ContactSet,
    /// By place in the set.
    pub roles: Vec<Role>,
    /// By place, for the balls.
    pub states: Vec<SteppedState>,
    /// By place, each body's velocity at the end of the step if no contact acted on it.
    pub free_velocities: Vec<Twist>,
    /// The step's length in seconds.
    pub length: f64,
    /// How far a ball may move in it. Every pair within twice this is listed.
    pub margin: f64,
    /// The [pull](crate::model::forces::Forces::pull) on the members.
    pub pull: f64,
    /// The smallest radius of a member.
    pub smallest: f64,
    /// A gap that stays open whether a ball takes its parabola or the step's chord.
    pub clearance: f64,
    /// Whether a part of the crowd has long been quiet, as in a heap at rest that a ball has just landed on. Errors that
    /// are small beside that ball's speed would shake the heap, and with friction change its forces for good.
    pub has_resting_base: bool,
    pub space: Space,
    /// The handles of the driven sides that the step is solved for.
    pub sides: Vec<usize>,
    /// By the places of its ends, the normal of each joint that may be taut in the step.
    pub taut_joints: BTreeMap<[usize; 2], DVec2>,
}

impl StepContext {
    /// For a step that has this `share` of the usual length. `None` if the crowd has no members.
    pub fn around(crowd: &Crowd, balls: &Balls, rules: &Rules, now: Time, share: f64) -> Option<Self> {
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        let (mut count, mut radii, mut smallest, mut top_square) = (0.0, 0.0, f64::INFINITY, 0.0f64);
        let mut strongest = 0.0f64;
        for &ball in crowd.members.iter().filter(|&&ball| balls.is_stepped(ball)) {
            let (position, radius) = (balls.path(ball).at(now).0, balls.radius(ball));
            // A piston reaches right across the box.
            let half = balls.side(ball).map_or(DVec2::splat(radius), |side| {
                DVec2::select(side.side.direction().cmpeq(DVec2::ZERO), DVec2::INFINITY, DVec2::ZERO)
            });
            (low, high) = (low.min(position - half), high.max(position + half));
            (count, radii, smallest) = (count + 1.0, radii + radius, smallest.min(radius));
            strongest = strongest.max(balls.field(ball).length_squared());
            top_square = top_square.max(balls.velocity_and_spin(ball, now).0.length_squared());
        }
        if count == 0.0 {
            return None;
        }
        let (radius, pull) = (radii / count, rules.forces.pull(strongest.sqrt()));
        // Balls that neither move nor are pulled can take a step of any length.
        let length_at = |speed: f64| {
            share
                * Some(1.0 / rules.step_rate(pull, radius, speed))
                    .filter(|&h| h < LONGEST_STEP)
                    .unwrap_or(1.0)
        };
        let (sides, side_speed) =
            driven_near(balls, [low, high], SURROUNDINGS * radius, length_at(top_square.sqrt()), now);
        let top_speed = top_square.sqrt().max(side_speed);
        let length = length_at(top_speed);
        let margin = 1.25 * length * top_speed + 2.0 * pull * length * length + radius / 32.0;
        let clearance = 1.01 * pull * length * length + RESTING_OVERLAP * smallest;
        let (set, roles, states) = (ContactSet::with_capacity(crowd.members.len()), Vec::new(), Vec::new());
        let mut context = Self {
            set,
            roles,
            states,
            free_velocities: Vec::new(),
            length,
            margin,
            pull,
            smallest,
            clearance,
            has_resting_base: false,
            space: rules.space,
            sides: sides.iter().map(|side| side.handle).collect(),
            taut_joints: BTreeMap::new(),
        };

        let middle = DVec2::select(low.is_finite_mask(), 0.5 * (low + high), DVec2::ZERO);
        let half = 0.5 * (high - low) + SURROUNDINGS * radius;
        for ball in balls.handles_with_sides() {
            if let Some(side) = balls.side(ball) {
                if side.is_piston() {
                    context.add_ball(ball, false, (crowd, balls, rules), now);
                }
                continue;
            }
            let beyond = (rules.space.offset(middle, balls.path(ball).at(now).0).abs() - half).max_element();
            if beyond < balls.radius(ball) {
                let has_all_neighbours = beyond + balls.radius(ball) + 2.0 * margin <= 0.0;
                context.add_ball(ball, has_all_neighbours, (crowd, balls, rules), now);
            }
        }
        context.has_resting_base = context.finds_resting_base();
        context.add_contacts(balls, rules, now);
        if !balls.joints.is_empty() {
            context.add_joints(balls, rules, now, share);
        }
        if !sides.is_empty() {
            context.follow_driven_sides(balls, rules, now, share);
        }
        context.aim_at_middles();
        context.align_tied_contacts();
        let length = context.length;
        // Without a pull, forces fall with the square of the speeds, which have made the step longer. A step that
        // is tried again may have failed on them, and does without.
        let slowing = if pull == 0.0 { (crowd.length / length).min(1.0) * share.floor() } else { 1.0 };
        context.warm_start(&crowd.contacts, slowing * slowing);
        // Redundant joints and contacts keep whatever forces they start from, however large.
        if context.set.has_force_over(CARRIED_FORCE, pull) {
            context.set.set_forces(&[], 0.0);
        }
        context.find_free_velocities(rules, share == 1.0);
        Some(context)
    }

    fn add_ball(
        &mut self,
        ball: usize,
        has_all_neighbours: bool,
        (crowd, balls, rules): (&Crowd, &Balls, &Rules),
        now: Time,
    ) {
        let place = self.set.add_ball(balls, ball, now);
        let (path, velocity) = (balls.path(ball), self.set.velocities[place]);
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
                let is_quiet = is_quiet(self.pull, velocity.linear.length_squared(), balls.radius(ball));
                state.quiet_time = if is_quiet { last.quiet_time + elapsed } else { 0.0 };
                state.idle_steps = last.idle_steps + crowd.steps_in(elapsed);
                Role::Stepped
            }
            Some(_) if path.is_still() => Role::WakeIfPushed,
            Some(_) => Role::Ignored,
        };
        self.states.push(state);
        self.roles.push(role);
        self.set_role(place, role);
    }

    pub fn set_role(&mut self, place: usize, role: Role) {
        self.roles[place] = role;
        if matches!(role, Role::WakeIfPushed | Role::Fixed) {
            (self.set.bodies[place].inverse_mass, self.set.velocities[place]) = (Twist::ZERO, Twist::ZERO);
            if let Some(velocity) = self.free_velocities.get_mut(place) {
                *velocity = Twist::ZERO;
            }
        }
    }

    fn add_contacts(&mut self, balls: &Balls, rules: &Rules, now: Time) {
        let Self { set, roles, margin, .. } = self;
        let may_move = |place: usize| matches!(roles[place], Role::Stepped | Role::StepIfNear);
        let places: Vec<usize> = (0..set.len()).filter(|&place| set.bodies[place].is_ball()).collect();
        let (centres, reaches): (Vec<DVec2>, Vec<f64>) = places
            .iter()
            .map(|&place| (set.bodies[place].position, set.bodies[place].radius + *margin))
            .unzip();
        set.contacts.reserve(4 * centres.len());
        visit_overlaps(&centres, &reaches, &rules.space, |first, second| {
            let [first, second] = if may_move(places[first]) { [first, second] } else { [second, first] };
            let (a, b) = (places[first], places[second]);
            let image = || rules.space.count_periods(centres[second] - centres[first]);
            if may_move(a)
                && (balls.joints.welds.is_empty()
                    || !balls.joints.welds.move_as_one(set.balls[a], set.balls[b], image()))
            {
                set.connect(a, b, rules);
            }
        });
        for (&a, &centre) in places.iter().zip(&centres).filter(|&(&a, _)| may_move(a)) {
            let RigidBody { radius, material, .. } = set.bodies[a];
            fixed_half_planes(
                &rules.fixtures.surfaces,
                (centre, radius, material.species),
                *margin,
                &mut |surface, plane| {
                    let b = set.add_fixed(BodyId::Surface(surface), balls, rules, now);
                    let Some(contact) = set.connect(a, b, rules) else { return };
                    (contact.normal, contact.gap, contact.curvature) =
                        (plane.normal, plane.gap, plane.curvature);
                },
            );
        }
        if !balls.sides.all.is_empty() {
            places.into_iter().for_each(|a| self.add_side_contacts(a, balls, rules, now));
        }
        self.roles.resize(self.set.bodies.len(), Role::Fixed);
    }

    /// A ring or a joint bends towards the ball, so its condition is that of the middle of the way.
    fn aim_at_middles(&mut self) {
        for contact in self.set.contacts.iter_mut().filter(|contact| contact.curvature < 0.0) {
            let turn = contact.relative(&self.set.velocities) * (0.5 * self.length * contact.curvature);
            contact.normal = (contact.normal + turn).normalize_or(DVec2::X);
        }
    }

    /// Gives each contact this `share` of the force that it had in the last step.
    fn warm_start(&mut self, last: &[WarmContact], share: f64) {
        let key = |ball: usize, other: BodyId| match other {
            BodyId::Ball(other) if other < ball => (other, BodyId::Ball(ball)),
            _ => (ball, other),
        };
        let ContactSet { balls, bodies, contacts, .. } = &mut self.set;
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
            let (ball, other) =
                key(balls[contact.a], contact.joint.map_or(bodies[contact.b].id, BodyId::Joint));
            let mut list =
                std::iter::successors(lists.get(heads[ball - balls[0]]), |entry| lists.get(entry.2));
            contact.force =
                list.find(|entry| entry.0 == other).map_or(contact.force, |entry| entry.1.times(share));
        }
    }

    pub fn is_stepped(&self, place: usize) -> bool {
        self.roles[place] == Role::Stepped
    }

    /// The places of the members.
    pub fn stepped(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.set.len()).filter(|&place| self.is_stepped(place))
    }

    /// Whether a member and something that the step moves or knows to be still are in `contact`.
    pub fn is_in_step(&self, contact: &Contact) -> bool {
        let roles = [self.roles[contact.a], self.roles[contact.b]];
        roles.contains(&Role::Stepped)
            && !roles.iter().any(|role| matches!(role, Role::StepIfNear | Role::Ignored))
    }

    /// Whether `contact` has an impulse in this step. The rods of balls that have just left are still listed.
    pub fn has_pushed(&self, contact: &Contact) -> bool {
        contact.impulse.normal > 0.0 || (contact.is_rod() && self.is_in_step(contact))
    }

    /// The members' Σ m g R: the energy that lifts them all by their radius. An applied force counts as weight.
    pub fn weight_times_radius(&self, rules: &Rules) -> f64 {
        let (mut falling, mut forced) = (0.0, 0.0);
        for body in self.stepped().map(|place| &self.set.bodies[place]) {
            if body.is_ball() && body.field == rules.forces.gravity {
                falling += body.mass * body.radius;
            } else {
                forced += body.mass * body.field.length() * body.radius;
            }
        }
        rules.forces.gravity.length() * falling + forced
    }

    /// The members' potential energy in their fields, measured from the lowest centre. For a body with an applied
    /// force, it is measured from the corner of the balls' bounding box that lies furthest along its field.
    pub fn weight_times_height(&self, rules: &Rules) -> f64 {
        let (bodies, gravity) = (self.stepped().map(|place| &self.set.bodies[place]), rules.forces.gravity);
        let (mut low, mut high, mut bottom) = (DVec2::INFINITY, DVec2::NEG_INFINITY, f64::INFINITY);
        for &RigidBody { position, .. } in bodies.clone().filter(|body| body.is_ball()) {
            (low, high, bottom) = (low.min(position), high.max(position), bottom.min(-gravity.dot(position)));
        }
        let (mut falling, mut forced) = (0.0, 0.0);
        for body @ &RigidBody { field, position, mass, .. } in bodies {
            if body.is_ball() && field == gravity {
                falling += mass * (-field.dot(position) - bottom).max(0.0);
            } else {
                let corner = DVec2::select(field.cmpgt(DVec2::ZERO), high, low);
                forced += mass * (field.dot(corner) - field.dot(position)).max(0.0);
            }
        }
        falling + forced
    }

    /// A table must hold a ball against its neighbours as well as against its own force, or the ball would creep. So
    /// with `is_warm`, the last step's contact forces stand in for those of this one.
    fn find_free_velocities(&mut self, rules: &Rules, is_warm: bool) {
        let (set, h) = (&self.set, self.length);
        let is_held_back = is_warm && set.has_varying_forces(rules);
        let pushes = if is_held_back { set.totals(|contact| contact.force) } else { Vec::new() };
        self.free_velocities = set.velocities.clone();
        for (place, body) in set.bodies.iter().enumerate().filter(|(_, body)| body.is_movable()) {
            let pushed = pushes.get(place).map_or(DVec2::ZERO, |&push| push * (h / body.mass));
            self.free_velocities[place] = rules.forces.velocity_after(body, set.velocities[place], pushed, h);
        }
    }

    fn finds_resting_base(&self) -> bool {
        let long = QUIET_TIME * fall_time(self.pull, self.smallest);
        let at_rest = self.stepped().filter(|&place| long > 0.0 && self.states[place].quiet_time >= long);
        at_rest.count() as f64 > RESTING_SHARE * self.stepped().count() as f64
    }

    /// The unit of a contact's overlap.
    pub fn smaller_radius(&self, contact: &Contact) -> f64 {
        self.set.bodies[contact.a].radius.min(self.set.bodies[contact.b].radius)
    }

    /// Whether the two could meet within `steps` steps, at their present speeds.
    pub fn could_meet(&self, contact: &Contact, steps: f64) -> bool {
        let approach = (-contact.normal_speed(&self.set.velocities)).max(0.0);
        contact.gap < steps * (self.length * approach + 2.0 * self.clearance)
    }

    /// The balls on exact paths of their own that a member is about to meet, or is joined to.
    pub fn balls_in_the_way(&self, balls: &Balls) -> Vec<usize> {
        let in_the_way = |contact: &Contact| match [self.roles[contact.a], self.roles[contact.b]] {
            [Role::Stepped, Role::Ignored] if self.could_meet(contact, 1.0) => {
                Some(self.set.balls[contact.b])
            }
            [Role::Ignored, Role::Stepped] if self.could_meet(contact, 1.0) => {
                Some(self.set.balls[contact.a])
            }
            _ => None,
        };
        let mut found: Vec<usize> = self.set.contacts.iter().filter_map(in_the_way).collect();
        if !balls.joints.is_empty() {
            let is_outside = |ball: usize| !balls.is_stepped(ball) && !balls.is_held(ball);
            let partners = self.stepped().flat_map(|place| balls.joints.partners(self.set.balls[place]));
            let partners: Vec<usize> = partners.filter(|&ball| is_outside(ball)).collect();
            found.extend(balls.joints.connected(&partners, is_outside));
        }
        found
    }
}
