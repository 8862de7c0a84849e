//! The common impact: a ball in free flight meets one other such ball, or one wall, and flies on.

use glam::DVec2;

use super::record::Recorder;
use crate::body::Body;
use crate::contact::law::{effective_restitution, impulse};
use crate::contact::set::{Contact, ContactSet};
use crate::flight::Flight;
use crate::impact::Impact;
use crate::rules::Rules;
use crate::time::Time;
use crate::tolerance::SPEED_ROUNDING;

/// An impact that needs no contact set, worked out but not yet applied.
pub struct Isolated {
    ball: usize,
    other: Option<usize>,
    contact: Contact,
    restitution: f64,
    under_rest_speed: bool,
    after: [DVec2; 2],
}

impl Isolated {
    /// `None` if anything else takes part: a third body, an overlap, a support, or a rebound too small.
    pub fn find(flight: &mut Flight, rules: &Rules, ball: usize, body: Body, now: Time) -> Option<Self> {
        let balls = flight.balls();
        let other = if let Body::Ball(other) = body { Some(other) } else { None };
        if !balls.is_free(ball) || other.is_some_and(|other| !balls.is_free(other)) {
            return None;
        }
        let mut contact = Contact::between(balls, rules, ball, body, now)?;
        let state = |ball: usize| (balls.path(ball).at(now).1, 1.0 / balls.material(ball).mass);
        let ((va, wa), (vb, wb)) = (state(ball), other.map_or((DVec2::ZERO, 0.0), state));
        let u = contact.normal.dot(vb - va);
        let rounding = SPEED_ROUNDING * va.length_squared().max(vb.length_squared()).sqrt();
        if u >= -rounding || contact.gap > contact.limits.touch || contact.is_too_deep() {
            return None;
        }
        let e = effective_restitution(contact.restitution, u, rules);
        let pull = contact.normal.dot(rules.gravity);
        if other.is_none()
            && (e == 0.0 || (e * u) * (e * u) <= 2.0 * pull * (contact.limits.touch - contact.gap))
        {
            return None;
        }
        if flight.touches_another(ball, body, now)
            || other.is_some_and(|other| flight.touches_another(other, Body::Ball(ball), now))
        {
            return None;
        }
        contact.impulse = impulse(u, e, wa + wb);
        // J w, with the masses cancelled first: a wall then reverses a speed to the last bit.
        let change = |w: f64| contact.normal * impulse(u, e, (wa + wb) / w);
        let after = [va - change(wa), vb + change(wb)];
        Some(Self { ball, other, contact, restitution: e, under_rest_speed: -u <= rules.rest_speed, after })
    }

    pub fn record(&self, flight: &Flight, now: Time) -> Impact {
        let mut set = ContactSet::default();
        set.add(flight.balls(), self.ball, now);
        let b = self.other.map(|other| set.add(flight.balls(), other, now));
        set.contacts.push(Contact { b, ..self.contact });
        let recorder = Recorder::begin(&set, now, self.restitution, self.under_rest_speed);
        set.velocities.iter_mut().zip(self.after).for_each(|(velocity, after)| *velocity = after);
        recorder.finish(&set)
    }

    pub fn apply(&self, flight: &mut Flight, now: Time) {
        let balls = || [self.ball].into_iter().chain(self.other);
        for (ball, velocity) in balls().zip(self.after) {
            flight.launch(ball, now, flight.balls().path(ball).at(now).0, velocity);
        }
        balls().for_each(|ball| flight.forecast(ball, now));
    }
}
