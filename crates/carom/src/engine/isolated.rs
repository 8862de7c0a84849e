//! The common impact: a ball in free flight meets one other such ball, or one surface, and flies on.

use fearless_simd::Simd;
use glam::DVec2;

use super::Tally;
use super::record::Recorder;
use crate::contact::law::{effective_restitution, impulse};
use crate::contact::set::{Contact, ContactSet};
use crate::crowd::heat;
use crate::flight::Flight;
use crate::geometry::time::Time;
use crate::model::balls::Balls;
use crate::model::body::Other;
use crate::model::impact::Impact;
use crate::model::rules::Rules;
use crate::model::tolerance::SPEED_ROUNDING;

/// An impact that seems to need no contact set, worked out but not yet applied.
#[derive(Clone, Copy)]
pub struct Isolated {
    ball: usize,
    other: Option<usize>,
    contact: Contact,
    normal_speed: f64,
    restitution: f64,
    positions: [DVec2; 2],
    after: [DVec2; 2],
    heats: [f32; 2],
}

impl Isolated {
    /// `None` if anything else takes part: an overlap, a support, friction, a hot ball, or a rebound too small.
    #[inline(always)]
    pub fn find(balls: &Balls, rules: &Rules, ball: usize, body: Other, now: Time) -> Option<Self> {
        let other = body.ball();
        if !balls.is_free(ball) || other.is_some_and(|other| !balls.is_free(other)) {
            return None;
        }
        let mut contact = Contact::between(balls, rules, ball, body, now)?;
        let ((pa, va), wa) = (balls.path(ball).at(now), 1.0 / balls.material(ball).mass);
        let ((pb, vb), wb) = match other {
            Some(other) => (balls.path(other).at(now), 1.0 / balls.material(other).mass),
            None => Default::default(),
        };
        let u = contact.normal.dot(vb - va);
        // No less than a contact set's rounding, which decides what is in doubt.
        let rounding = SPEED_ROUNDING * (va.abs() + vb.abs()).element_sum();
        if u >= -rounding
            || contact.gap > contact.limits.touch
            || contact.is_too_deep()
            || contact.friction > 0.0
        {
            return None;
        }
        let e = effective_restitution(contact.restitution, u, rules);
        if let Other::Surface(surface) = body {
            let across = contact.normal.perp_dot(va);
            let pull = contact.normal.dot(rules.gravity) - contact.curvature * across * across;
            let image = rules.surfaces.image_near(surface, pa);
            if e == 0.0
                || (e * u) * (e * u) <= 2.0 * pull * (contact.limits.touch - contact.gap)
                || !rules.surfaces[surface].shape.faces(image, contact.limits.touch)
            {
                return None;
            }
        }
        let heats =
            if e < 1.0 { heats(balls, rules, [ball, other.unwrap_or(ball)], u, e, now)? } else { [0.0; 2] };
        contact.impulse = impulse(u, e, wa + wb);
        // J w, with the masses cancelled first: a wall then reverses a speed to the last bit.
        let change = |w: f64| contact.normal * (impulse(u, e, 1.0) * (w / (wa + wb)));
        let after = [va - change(wa), vb + change(wb)];
        Some(Self {
            ball,
            other,
            contact,
            normal_speed: u,
            restitution: e,
            positions: [pa, pb],
            after,
            heats,
        })
    }

    #[cold]
    pub fn record(self, balls: &Balls, rules: &Rules, now: Time) -> Impact {
        let mut set = ContactSet::default();
        set.add(balls, self.ball, now);
        let b = self.other.map(|other| set.add(balls, other, now));
        set.contacts.push(Contact { b, ..self.contact });
        let recorder = Recorder::begin(&set, balls, rules, now, self.restitution, self.normal_speed);
        set.velocities.iter_mut().zip(self.after).for_each(|(velocity, after)| *velocity = after);
        recorder.finish(&set)
    }

    /// Returns false, and changes nothing, if a third body touches one of the two.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        flight: &mut Flight,
        rules: &Rules,
        tally: &mut Tally,
        now: Time,
    ) -> bool {
        let launches = [
            (self.ball, self.positions[0], self.after[0]),
            (self.other.unwrap_or(0), self.positions[1], self.after[1]),
        ];
        let rounding = SPEED_ROUNDING * (self.after[0].abs() + self.after[1].abs()).element_sum();
        let are_parting =
            self.other.is_some() && self.contact.normal.dot(self.after[1] - self.after[0]) > rounding;
        let is_alone =
            flight.bounce(simd, now, &launches[..1 + usize::from(self.other.is_some())], are_parting);
        if is_alone {
            if self.restitution < 1.0 {
                flight.set_heat(self.ball, self.heats[0]);
                flight.set_heat(self.other.unwrap_or(self.ball), self.heats[1]);
            }
            tally.impacts.count(rules.body(self.contact.other));
            if rules.space.is_periodic() {
                let lost = -0.5 * (1.0 - self.restitution) * self.normal_speed * self.contact.impulse;
                let moment = self.other.map_or(0.0, |_| self.contact.impulse / self.contact.curvature);
                tally.virial.add(now, moment, lost);
            }
        }
        is_alone
    }
}

/// The heat of two balls after their impact, unless one would be hot.
#[inline(never)]
fn heats(balls: &Balls, rules: &Rules, pair: [usize; 2], u: f64, e: f64, now: Time) -> Option<[f32; 2]> {
    let heats = pair.map(|ball| {
        let age = now.since(balls.path(ball).start);
        (heat::cooled(balls.heat(ball), age, -u, balls.radius(ball), rules) + heat::of_impact(e)) as f32
    });
    (heats[0].max(heats[1]) <= heat::HOT).then_some(heats)
}
