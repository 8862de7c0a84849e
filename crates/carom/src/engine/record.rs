//! Builds the [`Impact`] record of an impact while it is solved.

use std::collections::BTreeMap;

use glam::DVec2;
use smallvec::SmallVec;

use super::state::State;
use crate::contact::heats;
use crate::model::{
    Body, BodyId, Burst, Contact, ContactSet, FixtureLaw, Impact, ImpactBall, ImpactContact, ImpactSide,
    JointId, Load, RigidBody, Rules, Side, Stage, StageKind, SurfaceMotion, Twist, exported,
};

/// An impulse can be reflected to and fro many times. The record keeps this many reflections, and then only the last.
const KEPT_REFLECTIONS: u64 = 6;

pub struct Recorder<'a> {
    state: &'a State,
    impact: Impact,
    /// For each of the impact's balls, its index in the set and its spin before the impact.
    members: SmallVec<[(usize, f64); 2]>,
    /// For each of the impact's contacts, its index in the list of the set's contacts followed by the `welded` ones.
    contacts: SmallVec<[usize; 2]>,
    /// The contacts that have just been welded, and so have left the set.
    welded: Vec<Contact>,
    /// The set's velocities before the impact. They are kept only if there are new welds.
    velocities_before: Vec<Twist>,
}

impl<'a> Recorder<'a> {
    /// Starts a record from `set`, as it is just before the impact.
    pub fn begin(state: &'a State, set: &ContactSet, welded: &[Contact]) -> Self {
        let (balls, rules, now) = (state.balls(), &state.rules, state.now);
        let spins = set.balls.iter().map(|&ball| balls.velocity_and_spin(ball, now).1);
        let mut members: SmallVec<_> = spins.enumerate().filter(|&(i, _)| set.bodies[i].is_ball()).collect();
        members.sort_unstable_by_key(|&(member, _)| set.balls[member]);
        let ball = |entry @ &(member, _): &(usize, f64)| {
            let (ball, spin) = (balls.indices.index_of(set.balls[member]), spin(set, entry));
            let position = exported(rules.space.wrap(set.bodies[member].position));
            let before = exported(set.velocities[member].linear);
            ImpactBall { ball, position, before, after: before, spin_before: spin, spin_after: spin }
        };
        let nth =
            |index: usize| set.contacts.get(index).unwrap_or_else(|| &welded[index - set.contacts.len()]);
        let contact = |&index: &usize| {
            let contact = nth(index);
            let (ball, other, point, normal) = seen_from_lower_ball(state, set, contact);
            let welds = index >= set.contacts.len();
            ImpactContact {
                ball,
                other,
                joint: contact.joint.map(JointId::body),
                welds,
                point,
                normal,
                far_normal: far_normal(set, contact).map_or(normal, exported),
                normal_speed: outward(contact, contact.normal_speed(&set.velocities)) + 0.0,
                surface_velocity: exported(surface_velocity(set, contact)),
                work: 0.0,
                impulse: 0.0,
                friction: contact.material.friction,
                slip: if contact.joint.is_some() { 0.0 } else { contact.slip(&set.velocities) + 0.0 },
                tangential_impulse: 0.0,
                sticks: false,
                is_approaching: if welds {
                    set.collides_in_weld(contact, balls, now)
                } else {
                    set.is_approaching(contact) || heats(set, contact, rules).is_some()
                },
            }
        };
        let mut indices: SmallVec<_> = (0..set.contacts.len() + welded.len()).collect();
        indices.sort_by_cached_key(|&index| {
            let (ball, other, ..) = seen_from_lower_ball(state, set, nth(index));
            (ball, other, nth(index).joint.map(JointId::body))
        });
        let impact = Impact {
            time: now.seconds(),
            balls: members.iter().map(ball).collect(),
            contacts: indices.iter().map(contact).collect(),
            restitution: 0.0,
            under_rest_speed: false,
            stages: Vec::new(),
            sides: acting_sides(set, rules),
        };
        let velocities_before = if welded.is_empty() { Vec::new() } else { set.velocities.clone() };
        Self { state, impact, members, contacts: indices, welded: welded.to_vec(), velocities_before }
    }

    /// Notes the restitution that the law applies, and the normal speed of the contact that decided it.
    pub fn set_law(&mut self, restitution: f64, normal_speed: f64) {
        self.impact.restitution = restitution;
        self.impact.under_rest_speed = -normal_speed <= self.state.rules.rest_speed;
    }

    /// Notes the state of the set at the end of a stage of the impact.
    pub fn observe(&mut self, kind: StageKind, set: &ContactSet) {
        if matches!(kind, StageKind::Reflection { count } if count > KEPT_REFLECTIONS && set.has_approach()) {
            return;
        }
        let velocities = self.members.iter().map(|&(i, _)| exported(set.velocities[i].linear)).collect();
        let spins = self.members.iter().map(|entry| spin(set, entry)).collect();
        let impulses =
            |c: Contact| (outward(&c, c.impulse.normal), c.impulse.friction + c.impulse.resistance);
        let (impulses, tangential_impulses) = self.solved_contacts(set).map(impulses).unzip();
        self.impact.stages.push(Stage { kind, velocities, impulses, spins, tangential_impulses });
    }

    /// Completes the record from `set`, as it is after the impact. `heat` is the heat that each side has given.
    pub fn finish(mut self, set: &ContactSet, heat: [f64; 4]) -> Impact {
        let work = set.work_of_impulses(&self.state.rules);
        for (side, now) in self.impact.sides.iter_mut().zip(acting_sides(set, &self.state.rules)) {
            (side.after, side.work, side.heat) =
                (now.before, work[side.side as usize] + 0.0, heat[side.side as usize] + 0.0);
        }
        for (ball, entry) in self.impact.balls.iter_mut().zip(&self.members) {
            (ball.after, ball.spin_after) = (exported(set.velocities[entry.0].linear), spin(set, entry));
        }
        let mut contacts = std::mem::take(&mut self.impact.contacts);
        for (contact, solved) in contacts.iter_mut().zip(self.solved_contacts(set)) {
            (contact.impulse, contact.sticks) = (outward(&solved, solved.impulse.normal), solved.sticks);
            contact.work = set.work_of_machines_at(&solved, solved.impulse, 0.0) + 0.0;
            contact.tangential_impulse = solved.impulse.friction + solved.impulse.resistance + 0.0;
        }
        Impact { contacts, ..self.impact }
    }

    /// Returns the solved contacts. A weld's impulse is the change of momentum that no other contact explains.
    fn solved_contacts(&self, set: &ContactSet) -> impl Iterator<Item = Contact> {
        let mut loads = BTreeMap::new();
        if !self.welded.is_empty() {
            let (given, welds) = (set.totals(|contact| contact.impulse), &self.state.balls().joints.welds);
            let from_welds = |ball: usize| {
                let i = self.members[self.members.partition_point(|&(i, _)| set.balls[i] < ball)].0;
                (set.velocities[i].linear - self.velocities_before[i].linear) * set.bodies[i].mass - given[i]
            };
            for compound in &set.compounds.list {
                loads.extend(welds.loads(set.balls[compound.first], from_welds));
            }
        }
        let solved = move |&index: &usize| {
            let Some(weld) = index.checked_sub(set.contacts.len()) else { return set.contacts[index] };
            let weld @ Contact { a, b, normal, .. } = self.welded[weld];
            let [a, b] = [set.balls[a], set.balls[b]];
            let load = loads.get(&[a.min(b), a.max(b)]).map_or(DVec2::ZERO, |&l| if a < b { l } else { -l });
            let impulse =
                Load { normal: normal.dot(load), friction: normal.perp_dot(load), ..Load::default() };
            Contact { impulse, sticks: true, ..weld }
        };
        self.contacts.iter().map(solved)
    }
}

/// Records a burst as an impact, in which each ball has a contact with the burst's `centre`. `arms` are the vectors
/// from the centre to the balls. `rate` is the speed that the balls have gained for each metre of arm.
pub fn record_burst(
    state @ State { flight, rules, now, .. }: &State,
    burst: &Burst,
    before: ContactSet,
    after: &ContactSet,
    (centre, arms): (DVec2, &[DVec2]),
    rate: f64,
) -> Impact {
    let (balls, without_rods) = (flight.balls(), ContactSet { contacts: Vec::new(), ..before });
    let impact = Recorder::begin(state, &without_rods, &[]).finish(after, [0.0; 4]);
    let contact = |(&ball, arm): (&usize, &DVec2)| ImpactContact {
        ball: balls.indices.index_of(ball),
        other: Body::Burst(burst.index),
        joint: None,
        welds: false,
        point: exported(rules.space.wrap(centre)),
        normal: exported(-arm.normalize_or(DVec2::X)),
        far_normal: exported(-arm.normalize_or(DVec2::X)),
        normal_speed: arm.normalize_or(DVec2::X).dot(balls.path(ball).at(*now).1) + 0.0,
        surface_velocity: [0.0; 2],
        work: 0.0,
        impulse: rate * balls.mass(ball) * arm.length(),
        friction: 0.0,
        slip: 0.0,
        tangential_impulse: 0.0,
        sticks: false,
        is_approaching: false,
    };
    let movable = burst.balls.iter().zip(arms).filter(|&(&ball, _)| !balls.is_held(ball));
    Impact { contacts: movable.map(contact).collect(), ..impact }
}

/// The acting sides that `set` touches, in order, as they move now.
fn acting_sides(set: &ContactSet, rules: &Rules) -> Vec<ImpactSide> {
    let entry = |side: Side| {
        let (_, contact) = set.acting_contacts(rules).find(|&(found, _)| found == side)?;
        let law @ FixtureLaw { slide, temperature, .. } = rules.law_of(set.other(contact));
        let (mass, before) = (law.mass(), set.velocities[contact.b].linear[side.axis()] + 0.0);
        Some(ImpactSide { side, before, after: before, slide, mass, temperature, work: 0.0, heat: 0.0 })
    };
    if rules.fixtures.are_all_fixed() {
        Vec::new()
    } else {
        Side::ALL.into_iter().filter_map(entry).collect()
    }
}

fn spin(set: &ContactSet, &(member, spin_before): &(usize, f64)) -> f64 {
    set.bodies[member].spin_at(set.velocities[member].rim, spin_before)
}

/// Converts a speed or an impulse along a contact's normal to the public sign convention. A joint's normal points the
/// other way inside the engine, so its value changes sign.
fn outward(contact: &Contact, along_normal: f64) -> f64 {
    if contact.joint.is_some() { 0.0 - along_normal } else { along_normal }
}

/// See [`ImpactContact::surface_velocity`]. It is as the ball with the lower handle sees it.
fn surface_velocity(set: &ContactSet, contact: &Contact) -> DVec2 {
    let Twist { linear, rim } = set.velocities[contact.b];
    let of_mover = if contact.surface == SurfaceMotion::Still {
        DVec2::ZERO
    } else {
        linear - contact.normal.perp() * rim
    };
    let velocity = of_mover + DVec2::X * contact.drift - contact.normal * contact.swelling;
    if set.bodies[contact.b].id < set.bodies[contact.a].id { -velocity } else { velocity }
}

/// For a string over pulleys, the direction from the pulley to the ball at the end whose handle is higher.
fn far_normal(set: &ContactSet, contact: &Contact) -> Option<DVec2> {
    let is_first_lower = set.bodies[contact.a].id < set.bodies[contact.b].id;
    contact.has_pulleys().then(|| if is_first_lower { -contact.far_leg.normal } else { contact.normal })
}

/// Returns a contact's ball, other body, point and normal in public form: balls go by index, with the lower one first.
pub fn seen_from_lower_ball(
    state: &State,
    set: &ContactSet,
    contact: &Contact,
) -> (usize, Body, [f64; 2], [f64; 2]) {
    let (balls, rules) = (state.balls(), &state.rules);
    let (body, far) = (&set.bodies[contact.a], &set.bodies[contact.b]);
    let ball = balls.indices.index_of(set.balls[contact.a]);
    let normal = contact.normal * outward(contact, 1.0);
    let point = |far_end: &RigidBody| {
        let touch = body.position + normal * body.radius;
        exported(rules.space.wrap(if contact.joint.is_some() { far_end.position } else { touch }))
    };
    match far.id.renumbered(|other| balls.indices.index_of(other)) {
        BodyId::Ball(other) if other < ball => {
            let back = if contact.has_pulleys() { contact.far_leg.normal } else { -normal };
            (other, Body::Ball(ball), point(body), exported(back))
        }
        other => (ball, rules.body(other), point(far), exported(normal)),
    }
}
