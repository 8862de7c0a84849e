//! The balls in and around the crowd at the start of a step, and the contacts that could close in it.

use std::collections::BTreeMap;

use glam::DVec2;

use crate::geometry::{Space, Time};
use crate::model::{Balls, Compounds, Contact, ContactSet, JointId, RigidBody, Rules, SteppedState, Twist};

/// What the step does with a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A member of the crowd.
    Stepped,
    /// A ball in free flight, which becomes a member if a member would come too near it.
    StepIfNear,
    /// A ball at rest, treated as immovable. If it is pushed, it must join the crowd before the step can be solved.
    WakeIfPushed,
    /// A surface, a driven side or a held ball.
    Fixed,
    /// A ball on an exact path of its own. Its impacts with members are predicted as events.
    Ignored,
}

impl Role {
    pub fn may_move(self) -> bool {
        matches!(self, Self::Stepped | Self::StepIfNear)
    }
}

pub struct StepContext {
    pub set: ContactSet,
    pub roles: Vec<Role>,
    /// The state of each of the set's own balls.
    pub states: Vec<SteppedState>,
    /// This attempt's step length, as a share of the usual length.
    pub share: f64,
    /// The step's length in seconds.
    pub length: f64,
    /// How far a ball may move in the step. Every pair with a gap under twice this is a contact of the set.
    pub margin: f64,
    /// The [pull](crate::model::forces::Forces::pull) on the members.
    pub pull: f64,
    /// The smallest radius of a member.
    pub smallest: f64,
    /// The smallest gap that stays open whether a ball follows its parabola or the straight line between its ends.
    pub clearance: f64,
    /// Whether a part of the crowd has long been quiet, as in a heap at rest that a ball has just landed on. The step
    /// is then solved to a tight tolerance: errors that are small beside that ball's speed would shake the heap, and
    /// change its friction forces.
    pub has_resting_base: bool,
    pub space: Space,
    pub now: Time,
    /// The handles of the driven sides that the step is solved for.
    pub sides: Vec<usize>,
    /// The normal of each joint that may be taut in the step, keyed by the indices of its two bodies.
    pub taut_joints: BTreeMap<[usize; 2], DVec2>,
    /// The [lines](StepContext::lines_of) of each string over pulleys.
    pub pulley_lines: BTreeMap<JointId, [DVec2; 2]>,
}

impl StepContext {
    pub fn set_role(&mut self, place: usize, role: Role) {
        self.roles[place] = role;
        if matches!(role, Role::WakeIfPushed | Role::Fixed) {
            (self.set.bodies[place].inverse_mass, self.set.velocities[place]) = (Twist::ZERO, Twist::ZERO);
        }
    }

    /// Finds the springs, attractors and drag that act on the members.
    pub fn find_varying_forces(&mut self, balls: &Balls, rules: &Rules, now: Time) {
        self.set.find_varying_forces(balls, rules, now, |place| self.roles[place] == Role::Stepped);
    }

    /// Finds the welded bodies among the members.
    pub fn form_compounds(&mut self, balls: &Balls, rules: &Rules) {
        let (set, is_stepped) = (&self.set, |place| self.is_stepped(place));
        self.set.compounds = Compounds::among(&set.balls, &set.bodies, (balls, rules), is_stepped);
    }

    pub fn is_stepped(&self, place: usize) -> bool {
        self.roles[place] == Role::Stepped
    }

    /// The indices of the crowd's members in the set.
    pub fn stepped(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.set.len()).filter(|&place| self.is_stepped(place))
    }

    /// Whether `contact` is between a member and something that the step either moves or knows to be still.
    pub fn is_in_step(&self, contact: &Contact) -> bool {
        let roles = [self.roles[contact.a], self.roles[contact.b]];
        roles.contains(&Role::Stepped)
            && !roles.iter().any(|role| matches!(role, Role::StepIfNear | Role::Ignored))
    }

    /// Whether `contact` has had an impulse in this step. A rod counts unless its balls have just left the crowd.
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
        let bounded = gravity - rules.forces.endless_gravity;
        let (mut low, mut high, mut bottom) = (DVec2::INFINITY, DVec2::NEG_INFINITY, f64::INFINITY);
        for &RigidBody { position, .. } in bodies.clone().filter(|body| body.is_ball()) {
            (low, high, bottom) = (low.min(position), high.max(position), bottom.min(-bounded.dot(position)));
        }
        let (mut falling, mut forced) = (0.0, 0.0);
        for body @ &RigidBody { field, position, mass, .. } in bodies {
            if body.is_ball() && field == gravity {
                falling += mass * (-bounded.dot(position) - bottom).max(0.0);
            } else {
                let corner = DVec2::select(field.cmpgt(DVec2::ZERO), high, low);
                forced += mass * (field.dot(corner) - field.dot(position)).max(0.0);
            }
        }
        falling + forced
    }

    /// The vector along each [leg](Contact::legs) of a contact between two centres, at the start of the step.
    pub fn lines_of(&self, contact: &Contact) -> [DVec2; 2] {
        match contact.joint.filter(|_| contact.has_pulleys()) {
            Some(string) => self.pulley_lines[&string],
            None => {
                [self.space.offset(self.set.bodies[contact.a].position, self.set.bodies[contact.b].position);
                    2]
            }
        }
    }

    /// The smaller radius of the two bodies, which is the unit of the contact's overlap limits.
    pub fn smaller_radius(&self, contact: &Contact) -> f64 {
        self.set.bodies[contact.a].radius.min(self.set.bodies[contact.b].radius)
    }

    /// Whether the bodies of `contact` could meet within this many steps, at their present speeds.
    pub fn could_meet(&self, contact: &Contact, steps: f64) -> bool {
        let approach = (-contact.normal_speed(&self.set.velocities)).max(0.0);
        contact.gap < steps * (self.length * approach + 2.0 * self.clearance)
    }

    /// The balls on exact paths of their own that a member is about to meet, or is joined to.
    pub fn balls_in_the_way(&self, balls: &Balls) -> Vec<usize> {
        let mut found = Vec::new();
        for contact @ &Contact { a, b, .. } in &self.set.contacts {
            match [self.roles[a], self.roles[b]] {
                [Role::Stepped, Role::Ignored] if self.could_meet(contact, 1.0) => {
                    found.push(self.set.balls[b])
                }
                [Role::Ignored, Role::Stepped] if self.could_meet(contact, 1.0) => {
                    found.push(self.set.balls[a])
                }
                _ => {}
            }
        }
        if !balls.joints.is_empty() {
            let is_outside = |ball: usize| !balls.is_stepped(ball) && !balls.is_held(ball);
            let partners = self.stepped().flat_map(|place| balls.joints.partners(self.set.balls[place]));
            let partners: Vec<usize> = partners.filter(|&ball| is_outside(ball)).collect();
            found.extend(balls.joints.connected(&partners, is_outside));
        }
        found
    }
}
