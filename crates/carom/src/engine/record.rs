//! Writes down an impact while it is solved.

use crate::geometry::time::Time;
use crate::model::balls::Balls;
use crate::model::body::{Body, BodyId};
use crate::model::contact::Contact;
use crate::model::contact_set::ContactSet;
use crate::model::impact::{Impact, ImpactBall, ImpactContact, Stage, StageKind};
use crate::model::rotation::Rotation;
use crate::model::rules::Rules;
use crate::model::state::exported;

/// A wave's first reflections are kept, and then only its latest.
const KEPT_REFLECTIONS: u64 = 6;

pub struct Recorder {
    impact: Impact,
    /// For each of the impact's balls, its place in the set and the spin that friction cannot feel.
    places: Vec<(usize, f64)>,
    /// For each of its contacts, the index in the set.
    contacts: Vec<usize>,
}

impl Recorder {
    /// Starts from the set as it is just before the impact, whose fastest contact has the normal speed `fastest`.
    pub fn begin(
        set: &ContactSet,
        balls: &Balls,
        rules: &Rules,
        now: Time,
        restitution: f64,
        fastest: f64,
    ) -> Self {
        let smooth_spin = |rotation: &Rotation| if rotation.friction > 0.0 { 0.0 } else { rotation.spin };
        let mut places: Vec<_> =
            set.balls.iter().map(|&ball| smooth_spin(balls.rotation(ball))).enumerate().collect();
        places.sort_by_key(|&(place, _)| set.balls[place]);
        let ball = |entry: &(usize, f64)| {
            let (position, before) = (
                exported(rules.space.wrap(set.bodies[entry.0].position)),
                exported(set.velocities[entry.0].linear),
            );
            let (ball, spin) = (balls.indices.index_of(set.balls[entry.0]), spin(set, entry));
            ImpactBall { ball, position, before, after: before, spin_before: spin, spin_after: spin }
        };
        let contact = |contact: &Contact| {
            let (ball, other, point, normal) = seen_from_lower_ball(set, contact, balls, rules);
            ImpactContact {
                ball,
                other,
                point,
                normal,
                normal_speed: contact.normal_speed(&set.velocities) + 0.0,
                impulse: 0.0,
                friction: contact.material.friction,
                slip: contact.slip(&set.velocities) + 0.0,
                tangential_impulse: 0.0,
                sticks: false,
                is_approaching: set.is_approaching(contact),
            }
        };
        let mut contacts: Vec<_> = set.contacts.iter().map(contact).enumerate().collect();
        contacts.sort_by_key(|(_, contact)| (contact.ball, contact.other));
        let (indices, contacts) = contacts.into_iter().unzip();
        let (balls, under_rest_speed) = (places.iter().map(ball).collect(), -fastest <= rules.rest_speed);
        let impact = Impact {
            time: now.seconds(),
            balls,
            contacts,
            restitution,
            under_rest_speed,
            stages: Vec::new(),
        };
        Self { impact, places, contacts: indices }
    }

    pub fn observe(&mut self, kind: StageKind, set: &ContactSet) {
        if !matches!(kind, StageKind::Reflection { count } if count > KEPT_REFLECTIONS && set.has_approach())
        {
            let velocities =
                self.places.iter().map(|&(place, _)| exported(set.velocities[place].linear)).collect();
            let spins = self.places.iter().map(|entry| spin(set, entry)).collect();
            let impulses = self.contacts.iter().map(|&index| set.contacts[index].impulse);
            let (impulses, tangential_impulses) =
                impulses.map(|impulse| (impulse.normal, impulse.friction)).unzip();
            self.impact.stages.push(Stage { kind, velocities, impulses, spins, tangential_impulses });
        }
    }

    pub fn finish(mut self, set: &ContactSet) -> Impact {
        for (ball, entry) in self.impact.balls.iter_mut().zip(&self.places) {
            (ball.after, ball.spin_after) = (exported(set.velocities[entry.0].linear), spin(set, entry));
        }
        for (contact, &index) in self.impact.contacts.iter_mut().zip(&self.contacts) {
            let Contact { impulse, sticks, .. } = set.contacts[index];
            (contact.impulse, contact.tangential_impulse, contact.sticks) =
                (impulse.normal, impulse.friction + 0.0, sticks);
        }
        self.impact
    }
}

fn spin(set: &ContactSet, &(place, smooth_spin): &(usize, f64)) -> f64 {
    smooth_spin + set.velocities[place].rim / set.bodies[place].radius
}

/// A contact's ball, other body, point and normal as callers get them: by index, with the lower one first.
pub fn seen_from_lower_ball(
    set: &ContactSet,
    contact: &Contact,
    balls: &Balls,
    rules: &Rules,
) -> (usize, Body, [f64; 2], [f64; 2]) {
    let (body, ball) = (&set.bodies[contact.a], balls.indices.index_of(set.balls[contact.a]));
    let point = exported(rules.space.wrap(body.position + contact.normal * body.radius));
    match set.other(contact).renumbered(|other| balls.indices.index_of(other)) {
        BodyId::Ball(other) if other < ball => (other, Body::Ball(ball), point, exported(-contact.normal)),
        other => (ball, rules.body(other), point, exported(contact.normal)),
    }
}
