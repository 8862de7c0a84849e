//! Writes down an impact while it is solved.

use crate::body::Body;
use crate::contact::set::{Contact, ContactSet};
use crate::impact::{Impact, ImpactBall, ImpactContact, Stage, StageKind};
use crate::order::sort_by_key;
use crate::rules::Rules;
use crate::state::exported;
use crate::time::Time;

/// A wave's first reflections are kept, and then only its latest.
const KEPT_REFLECTIONS: u64 = 6;

pub struct Recorder {
    impact: Impact,
    /// The places in the set of the impact's balls, and the indices of its contacts.
    places: Vec<usize>,
    contacts: Vec<usize>,
}

impl Recorder {
    /// Starts from the set as it is just before the impact, whose fastest contact has the normal speed `fastest`.
    pub fn begin(set: &ContactSet, rules: &Rules, now: Time, restitution: f64, fastest: f64) -> Self {
        let mut places: Vec<usize> = (0..set.len()).collect();
        sort_by_key(&mut places, |&place| set.balls[place]);
        let mut contacts: Vec<usize> = (0..set.contacts.len()).collect();
        sort_by_key(&mut contacts, |&index| {
            let (ball, other, _, _) = seen_from_lower_ball(set, rules, &set.contacts[index]);
            (ball, other)
        });
        let ball = |&place: &usize| {
            let (position, before) =
                (exported(rules.space.wrap(set.positions[place])), exported(set.velocities[place]));
            ImpactBall { ball: set.balls[place], position, before, after: before }
        };
        let contact = |&index: &usize| {
            let contact = &set.contacts[index];
            let (ball, other, point, normal) = seen_from_lower_ball(set, rules, contact);
            let (normal_speed, is_approaching) =
                (contact.normal_speed(&set.velocities) + 0.0, set.is_approaching(contact));
            ImpactContact { ball, other, point, normal, normal_speed, impulse: 0.0, is_approaching }
        };
        let impact = Impact {
            time: now.seconds(),
            balls: places.iter().map(ball).collect(),
            contacts: contacts.iter().map(contact).collect(),
            restitution,
            under_rest_speed: -fastest <= rules.rest_speed,
            stages: Vec::new(),
        };
        Self { impact, places, contacts }
    }

    pub fn witness(&mut self, kind: StageKind, set: &ContactSet) {
        // Copying the set at each of a long wave's reflections would cost more than the wave.
        if !matches!(kind, StageKind::Reflection { count } if count > KEPT_REFLECTIONS && has_approach(set)) {
            let velocities = self.places.iter().map(|&place| exported(set.velocities[place])).collect();
            let impulses = self.contacts.iter().map(|&index| set.contacts[index].impulse).collect();
            self.impact.stages.push(Stage { kind, velocities, impulses });
        }
    }

    pub fn finish(mut self, set: &ContactSet) -> Impact {
        for (ball, &place) in self.impact.balls.iter_mut().zip(&self.places) {
            ball.after = exported(set.velocities[place]);
        }
        for (contact, &index) in self.impact.contacts.iter_mut().zip(&self.contacts) {
            contact.impulse = set.contacts[index].impulse;
        }
        self.impact
    }
}

fn has_approach(set: &ContactSet) -> bool {
    set.contacts.iter().any(|contact| set.is_approaching(contact))
}

/// A contact's ball, other body, point and normal, with the lower index first.
pub fn seen_from_lower_ball(
    set: &ContactSet,
    rules: &Rules,
    contact: &Contact,
) -> (usize, Body, [f64; 2], [f64; 2]) {
    let ball = set.balls[contact.a];
    let point = rules.space.wrap(set.positions[contact.a] + contact.normal * set.radii[contact.a]);
    match contact.other {
        Body::Ball(other) if other < ball => {
            (other, Body::Ball(ball), exported(point), exported(-contact.normal))
        }
        other => (ball, other, exported(point), exported(contact.normal)),
    }
}
