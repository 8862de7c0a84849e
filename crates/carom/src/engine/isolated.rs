//! The common impact: a ball in free flight meets one other such ball, or one surface, and flies on.

use fearless_simd::Simd;
use glam::DVec2;

use super::event_cost::{self, CROWD_THRESHOLD};
use super::record::Recorder;
use crate::flight::Flight;
use crate::geometry::time::Time;
use crate::model::account::Account;
use crate::model::balls::Balls;
use crate::model::body::BodyId;
use crate::model::contact::Contact;
use crate::model::contact_set::ContactSet;
use crate::model::impact::Impact;
use crate::model::law::impulse;
use crate::model::rigid_body::RigidBody;
use crate::model::rules::Rules;
use crate::model::tolerance::SPEED_ROUNDING;

/// An impact that seems to need no contact set, worked out but not yet applied.
#[derive(Clone, Copy)]
pub struct Isolated {
    ball: usize,
    other: BodyId,
    contact: Contact,
    normal_speed: f64,
    restitution: f64,
    positions: [DVec2; 2],
    after: [DVec2; 2],
    event_costs: [f32; 2],
}

impl Isolated {
    /// `None` if anything else takes part: an overlap, a support, friction, sticking, a ball that may be in a crowd, or
    /// a rebound too small.
    #[inline(always)]
    pub fn find(balls: &Balls, rules: &Rules, ball: usize, other: BodyId, now: Time) -> Option<Self> {
        if !balls.is_free(ball)
            || other.ball().is_some_and(|other| !balls.is_free(other) || balls.joints.stick(ball, other))
        {
            return None;
        }
        let (a, b) = (RigidBody::ball(balls, ball, now), RigidBody::of(other, balls, &rules.surfaces, now));
        let mut contact = Contact::between([0, 1], &a, &b, rules)?;
        let (va, vb) = (
            balls.path(ball).at(now).1,
            other.ball().map_or(DVec2::ZERO, |other| balls.path(other).at(now).1),
        );
        let u = contact.normal.dot(vb - va);
        // No less than a contact set's rounding, which decides what is in doubt.
        let rounding = SPEED_ROUNDING * (va.abs() + vb.abs()).element_sum();
        if u >= -rounding
            || contact.gap > contact.limits.touch
            || contact.is_too_deep()
            || contact.material.friction > 0.0
        {
            return None;
        }
        let e = rules.restitution_at(u, contact.material.restitution);
        if let BodyId::Surface(surface) = other {
            let across = contact.normal.perp_dot(va);
            let pull = contact.normal.dot(rules.gravity) - contact.curvature * across * across;
            if e == 0.0
                || (e * u) * (e * u) <= 2.0 * pull * (contact.limits.touch - contact.gap)
                || !rules.surfaces[surface]
                    .shape
                    .faces(rules.surfaces.image_near(surface, a.position), contact.limits.touch)
            {
                return None;
            }
        }
        let event_costs = if e < 1.0 {
            event_costs(balls, rules, [ball, other.ball().unwrap_or(ball)], u, e, now)?
        } else {
            [0.0; 2]
        };
        let (wa, wb) = (a.inverse_mass.linear.x, b.inverse_mass.linear.x);
        contact.impulse.normal = impulse(u, e, wa + wb);
        // J w, with the masses cancelled first: a wall then reverses a speed to the last bit.
        let change = |w: f64| contact.normal * (impulse(u, e, 1.0) * (w / (wa + wb)));
        let (positions, after) = ([a.position, b.position], [va - change(wa), vb + change(wb)]);
        Some(Self { ball, other, contact, normal_speed: u, restitution: e, positions, after, event_costs })
    }

    #[cold]
    pub fn record(self, balls: &Balls, rules: &Rules, now: Time) -> Impact {
        let mut set = ContactSet { contacts: vec![self.contact], ..ContactSet::default() };
        set.add_ball(balls, self.ball, now);
        match self.other {
            BodyId::Ball(other) => set.add_ball(balls, other, now),
            surface => set.add_fixed(surface, balls, rules, now),
        };
        let mut recorder = Recorder::begin(&set, Vec::new(), balls, rules, now);
        recorder.set_law(self.restitution, self.normal_speed, rules);
        set.velocities.iter_mut().zip(self.after).for_each(|(velocity, after)| velocity.linear = after);
        recorder.finish(&set, [0.0; 4])
    }

    /// Returns false, and changes nothing, if a third body touches one of the two.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        flight: &mut Flight,
        rules: &Rules,
        account: &mut Account,
        now: Time,
    ) -> bool {
        let (is_pair, second) = (self.other.ball().is_some(), self.other.ball().unwrap_or(self.ball));
        let launches =
            [(self.ball, self.positions[0], self.after[0]), (second, self.positions[1], self.after[1])];
        let rounding = SPEED_ROUNDING * (self.after[0].abs() + self.after[1].abs()).element_sum();
        let are_parting = is_pair && self.contact.normal.dot(self.after[1] - self.after[0]) > rounding;
        let is_alone = flight.bounce(simd, now, &launches[..1 + usize::from(is_pair)], are_parting);
        if is_alone {
            if self.restitution < 1.0 {
                flight.set_event_cost(self.ball, self.event_costs[0]);
                flight.set_event_cost(second, self.event_costs[1]);
            }
            account.impacts.count(rules.body(self.other));
            account.virials.add(
                &self.contact,
                flight.balls().radius(self.ball),
                self.other,
                self.contact.impulse,
                rules,
            );
        }
        is_alone
    }
}

/// The event costs of two balls after their impact, unless one could then be in a crowd.
#[inline(never)]
fn event_costs(
    balls: &Balls,
    rules: &Rules,
    pair: [usize; 2],
    u: f64,
    e: f64,
    now: Time,
) -> Option<[f32; 2]> {
    let costs =
        pair.map(|ball| (event_cost::left(balls, ball, -u, rules, now) + event_cost::of_impact(e)) as f32);
    (costs[0].max(costs[1]) <= CROWD_THRESHOLD).then_some(costs)
}
