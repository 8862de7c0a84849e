//! Writes down an impact while it is solved.

use glam::DVec2;

use crate::contact::set::{Contact, ContactSet};
use crate::geometry::time::Time;
use crate::model::balls::Balls;
use crate::model::body::{Body, Other};
use crate::model::impact::{Impact, ImpactBall, ImpactContact, Stage, StageKind};
use crate::model::rotor::Rotor;
use crate::model::rules::Rules;
use crate::model::state::exported;

/// A wave's first reflections are kept, and then only its latest.
const KEPT_REFLECTIONS: u64 = 6;

pub struct Recorder {
    impact: Impact,
    /// The places in the set of the impact's balls, and the indices of its contacts.
    places: Vec<usize>,
    contacts: Vec<usize>,
    /// By place, the spin that friction cannot feel.
    smooth_spins: Vec<f64>,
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
        let mut places: Vec<usize> = (0..set.len()).collect();
        places.sort_by_key(|&place| set.balls[place]);
        let mut contacts: Vec<usize> = (0..set.contacts.len()).collect();
        contacts.sort_by_key(|&index| {
            let (ball, other, _, _) = seen_from_lower_ball(set, rules, &set.contacts[index]);
            (ball, other)
        });
        let smooth_spin = |rotor: &Rotor| if rotor.friction > 0.0 { 0.0 } else { rotor.spin };
        let smooth_spins: Vec<f64> = set.balls.iter().map(|&ball| smooth_spin(balls.rotor(ball))).collect();
        let ball = |&place: &usize| {
            let (position, before) =
                (exported(rules.space.wrap(set.positions[place])), exported(set.velocities[place]));
            let spin = spin(set, &smooth_spins, place);
            ImpactBall {
                ball: set.balls[place],
                position,
                before,
                after: before,
                spin_before: spin,
                spin_after: spin,
            }
        };
        let contact = |&index: &usize| {
            let contact = &set.contacts[index];
            let (ball, other, point, normal) = seen_from_lower_ball(set, rules, contact);
            let (normal_speed, is_approaching) =
                (contact.normal_speed(&set.velocities) + 0.0, set.is_approaching(contact));
            ImpactContact {
                ball,
                other,
                point,
                normal,
                normal_speed,
                impulse: 0.0,
                friction: contact.friction,
                slip: set.slip(contact) + 0.0,
                tangential_impulse: 0.0,
                sticks: false,
                is_approaching,
            }
        };
        let impact = Impact {
            time: now.seconds(),
            balls: places.iter().map(ball).collect(),
            contacts: contacts.iter().map(contact).collect(),
            restitution,
            under_rest_speed: -fastest <= rules.rest_speed,
            stages: Vec::new(),
        };
        Self { impact, places, contacts, smooth_spins }
    }

    pub fn witness(&mut self, kind: StageKind, set: &ContactSet) {
        // Copying the set at each of a long wave's reflections would cost more than the wave.
        if !matches!(kind, StageKind::Reflection { count } if count > KEPT_REFLECTIONS && has_approach(set)) {
            let velocities = self.places.iter().map(|&place| exported(set.velocities[place])).collect();
            let impulses = self.contacts.iter().map(|&index| set.contacts[index].impulse).collect();
            let spins = self.places.iter().map(|&place| spin(set, &self.smooth_spins, place)).collect();
            let tangential_impulses =
                self.contacts.iter().map(|&index| set.contacts[index].tangential_impulse).collect();
            self.impact.stages.push(Stage { kind, velocities, impulses, spins, tangential_impulses });
        }
    }

    pub fn finish(mut self, set: &ContactSet) -> Impact {
        for (ball, &place) in self.impact.balls.iter_mut().zip(&self.places) {
            ball.after = exported(set.velocities[place]);
            ball.spin_after = spin(set, &self.smooth_spins, place);
        }
        for (contact, &index) in self.impact.contacts.iter_mut().zip(&self.contacts) {
            let Contact { impulse, tangential_impulse, sticks, .. } = set.contacts[index];
            (contact.impulse, contact.tangential_impulse, contact.sticks) =
                (impulse, tangential_impulse + 0.0, sticks);
        }
        self.impact
    }
}

fn spin(set: &ContactSet, smooth_spins: &[f64], place: usize) -> f64 {
    smooth_spins[place] + set.rims[place] / set.radii[place]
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
    seen_from_lower((set.balls[contact.a], set.positions[contact.a], set.radii[contact.a]), rules, contact)
}

/// The same for the contact of a ball with this index, position and radius.
pub fn seen_from_lower(
    (ball, position, radius): (usize, DVec2, f64),
    rules: &Rules,
    contact: &Contact,
) -> (usize, Body, [f64; 2], [f64; 2]) {
    let point = rules.space.wrap(position + contact.normal * radius);
    match contact.other {
        Other::Ball(other) if other < ball => {
            (other, Body::Ball(ball), exported(point), exported(-contact.normal))
        }
        other => (ball, rules.body(other), exported(point), exported(contact.normal)),
    }
}
