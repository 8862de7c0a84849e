//! Writes down an impact while it is solved.

use std::collections::BTreeMap;

use glam::DVec2;

use super::state::State;
use crate::contact::thermal::heats;
use crate::geometry::time::Time;
use crate::model::balls::Balls;
use crate::model::body::{Body, BodyId, JointId, Side};
use crate::model::burst::Burst;
use crate::model::contact::{Contact, Load};
use crate::model::contact_set::ContactSet;
use crate::model::fixture_store::FixtureLaw;
use crate::model::impact::{Impact, ImpactBall, ImpactContact, ImpactSide, Stage, StageKind};
use crate::model::rigid_body::RigidBody;
use crate::model::rules::Rules;
use crate::model::state::exported;
use crate::model::twist::Twist;

/// A wave's first reflections are kept, and then only its latest.
const KEPT_REFLECTIONS: u64 = 6;

pub struct Recorder<'a> {
    impact: Impact,
    balls: &'a Balls,
    rules: &'a Rules,
    /// For each of the impact's balls, its place in the set and its spin before.
    places: Vec<(usize, f64)>,
    /// For each of its contacts, the index among the set's and then the welded ones.
    contacts: Vec<usize>,
    /// The contacts that have just been welded, and so have left the set, and the velocities before that.
    welded: Vec<Contact>,
    before: Vec<Twist>,
}

impl<'a> Recorder<'a> {
    /// Starts from the set as it is just before the impact.
    pub fn begin(
        set: &ContactSet,
        welded: Vec<Contact>,
        balls: &'a Balls,
        rules: &'a Rules,
        now: Time,
    ) -> Self {
        let spins = set.balls.iter().map(|&ball| balls.velocity_and_spin(ball, now).1);
        let mut places: Vec<(usize, f64)> = spins.enumerate().collect();
        places.retain(|&(place, _)| set.bodies[place].is_ball());
        places.sort_by_cached_key(|&(place, _)| set.balls[place]);
        let ball = |entry: &(usize, f64)| {
            let (position, before) = (
                exported(rules.space.wrap(set.bodies[entry.0].position)),
                exported(set.velocities[entry.0].linear),
            );
            let (ball, spin) = (balls.indices.index_of(set.balls[entry.0]), spin(set, entry));
            ImpactBall { ball, position, before, after: before, spin_before: spin, spin_after: spin }
        };
        let contact = |(index, contact): (usize, &Contact)| {
            let (ball, other, point, normal) = seen_from_lower_ball(set, contact, balls, rules);
            let welds = index >= set.contacts.len();
            let contact = ImpactContact {
                ball,
                other,
                joint: contact.joint.map(JointId::body),
                welds,
                point,
                normal,
                normal_speed: outward(contact, contact.normal_speed(&set.velocities)) + 0.0,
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
            };
            (index, contact)
        };
        let mut contacts: Vec<_> = set.contacts.iter().chain(&welded).enumerate().map(contact).collect();
        contacts.sort_by_key(|(_, contact)| (contact.ball, contact.other, contact.joint));
        let (indices, contacts) = contacts.into_iter().unzip();
        let impact = Impact {
            time: now.seconds(),
            balls: places.iter().map(ball).collect(),
            contacts,
            restitution: 0.0,
            under_rest_speed: false,
            stages: Vec::new(),
            sides: acting_sides(set, rules),
        };
        let before = if welded.is_empty() { Vec::new() } else { set.velocities.clone() };
        Self { impact, balls, rules, places, contacts: indices, welded, before }
    }

    /// Notes the restitution that the law applies, by the contact that has the normal speed `fastest`.
    pub fn set_law(&mut self, restitution: f64, fastest: f64) {
        (self.impact.restitution, self.impact.under_rest_speed) =
            (restitution, -fastest <= self.rules.rest_speed);
    }

    pub fn observe(&mut self, kind: StageKind, set: &ContactSet) {
        if !matches!(kind, StageKind::Reflection { count } if count > KEPT_REFLECTIONS && set.has_approach())
        {
            let velocities =
                self.places.iter().map(|&(place, _)| exported(set.velocities[place].linear)).collect();
            let spins = self.places.iter().map(|entry| spin(set, entry)).collect();
            let (impulses, tangential_impulses) = self
                .solved_contacts(set)
                .map(|c| (outward(&c, c.impulse.normal), c.impulse.friction + c.impulse.resistance))
                .unzip();
            self.impact.stages.push(Stage { kind, velocities, impulses, spins, tangential_impulses });
        }
    }

    /// `heat` goes by side.
    pub fn finish(mut self, set: &ContactSet, heat: [f64; 4]) -> Impact {
        let work = set.work_of_impulses(self.rules);
        for (side, now) in self.impact.sides.iter_mut().zip(acting_sides(set, self.rules)) {
            (side.after, side.work, side.heat) =
                (now.before, work[side.side as usize] + 0.0, heat[side.side as usize] + 0.0);
        }
        for (ball, entry) in self.impact.balls.iter_mut().zip(&self.places) {
            (ball.after, ball.spin_after) = (exported(set.velocities[entry.0].linear), spin(set, entry));
        }
        let solved: Vec<Contact> = self.solved_contacts(set).collect();
        for (contact, solved @ Contact { impulse, sticks, .. }) in self.impact.contacts.iter_mut().zip(solved)
        {
            (contact.impulse, contact.tangential_impulse, contact.sticks) =
                (outward(&solved, impulse.normal), impulse.friction + impulse.resistance + 0.0, sticks);
        }
        self.impact
    }

    /// The impact's contacts as they are now. A weld's impulse is what its balls have gained from no other contact.
    fn solved_contacts(&self, set: &ContactSet) -> impl Iterator<Item = Contact> {
        let mut loads = BTreeMap::new();
        if !self.welded.is_empty() {
            let given = set.totals(|contact| contact.impulse);
            let needed = |ball: usize| {
                let place = self.places[self.places.partition_point(|&(place, _)| set.balls[place] < ball)].0;
                (set.velocities[place].linear - self.before[place].linear) * set.bodies[place].mass
                    - given[place]
            };
            let welds = &self.balls.joints.welds;
            loads.extend(
                set.compounds.list.iter().flat_map(|compound| welds.loads(set.balls[compound.first], needed)),
            );
        }
        self.contacts.iter().map(move |&index| {
            set.contacts.get(index).copied().unwrap_or_else(|| {
                let weld = self.welded[index - set.contacts.len()];
                let [a, b] = [weld.a, weld.b].map(|place| set.balls[place]);
                let load = loads
                    .get(&[a.min(b), a.max(b)])
                    .map_or(DVec2::ZERO, |&load| if a < b { load } else { -load });
                let impulse = Load {
                    normal: weld.normal.dot(load),
                    friction: weld.normal.perp_dot(load),
                    ..Load::default()
                };
                Contact { impulse, sticks: true, ..weld }
            })
        })
    }
}

/// A burst as an impact, in which each ball has a contact with the burst's `centre`, at the end of its arm. `rate` is the
/// speed that the balls have gained for each metre of arm.
pub fn record_burst(
    State { flight, rules, now, .. }: &State,
    burst: &Burst,
    before: ContactSet,
    after: &ContactSet,
    (centre, arms): (DVec2, &[DVec2]),
    rate: f64,
) -> Impact {
    let (balls, without_rods) = (flight.balls(), ContactSet { contacts: Vec::new(), ..before });
    let impact = Recorder::begin(&without_rods, Vec::new(), balls, rules, *now).finish(after, [0.0; 4]);
    let contact = |(&ball, arm): (&usize, &DVec2)| ImpactContact {
        ball: balls.indices.index_of(ball),
        other: Body::Burst(burst.index),
        joint: None,
        welds: false,
        point: exported(rules.space.wrap(centre)),
        normal: exported(-arm.normalize_or(DVec2::X)),
        normal_speed: arm.normalize_or(DVec2::X).dot(balls.path(ball).at(*now).1) + 0.0,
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
    Side::ALL.into_iter().filter_map(entry).collect()
}

fn spin(set: &ContactSet, &(place, spin_before): &(usize, f64)) -> f64 {
    set.bodies[place].spin_at(set.velocities[place].rim, spin_before)
}

/// A speed or an impulse along a contact's normal, as callers get it: for a joint too, along the way to the far end.
fn outward(contact: &Contact, along_normal: f64) -> f64 {
    if contact.joint.is_some() { 0.0 - along_normal } else { along_normal }
}

/// A contact's ball, other body, point and normal as callers get them: by index, with the lower one first.
pub fn seen_from_lower_ball(
    set: &ContactSet,
    contact: &Contact,
    balls: &Balls,
    rules: &Rules,
) -> (usize, Body, [f64; 2], [f64; 2]) {
    let ([body, far], ball) = (
        [contact.a, contact.b].map(|place| &set.bodies[place]),
        balls.indices.index_of(set.balls[contact.a]),
    );
    let normal = contact.normal * outward(contact, 1.0);
    let point = |far_end: &RigidBody| {
        let touch = body.position + normal * body.radius;
        exported(rules.space.wrap(if contact.joint.is_some() { far_end.position } else { touch }))
    };
    match far.id.renumbered(|other| balls.indices.index_of(other)) {
        BodyId::Ball(other) if other < ball => (other, Body::Ball(ball), point(body), exported(-normal)),
        other => (ball, rules.body(other), point(far), exported(normal)),
    }
}
