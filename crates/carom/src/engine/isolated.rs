//! The common impact: a ball that flies or slides meets one other such ball, or one surface, and goes on.

use fearless_simd::Simd;
use glam::DVec2;

use super::event_cost::{self, CROWD_THRESHOLD};
use super::readout::taken_from_sliding;
use super::record::Recorder;
use crate::flight::{Flight, Launch, Slide};
use crate::geometry::time::Time;
use crate::model::account::Account;
use crate::model::balls::Balls;
use crate::model::body::BodyId;
use crate::model::contact::{Contact, Load};
use crate::model::contact_set::ContactSet;
use crate::model::dissipation::Dissipated;
use crate::model::impact::{Impact, StageKind};
use crate::model::law::impulse;
use crate::model::rules::Rules;
use crate::model::tolerance::SPEED_ROUNDING;
use crate::model::twist::Twist;

/// An impact that seems to need no contact set, worked out but not yet applied.
#[derive(Clone, Copy)]
pub struct Isolated {
    ball: usize,
    other: BodyId,
    contact: Contact,
    normal_speed: f64,
    /// Before the impact, if friction acts.
    slip: f64,
    restitution: f64,
    positions: [DVec2; 2],
    after: [Twist; 2],
    /// `None` where it loses nothing.
    event_costs: Option<[f32; 2]>,
}

impl Isolated {
    /// `None` if anything else takes part: an overlap, a support, sticking, a ball that may be in a crowd, or
    /// a rebound too small.
    #[inline(always)]
    pub fn find(balls: &Balls, rules: &Rules, ball: usize, other: BodyId, now: Time) -> Option<Self> {
        if !balls.is_loose(ball)
            || other.ball().is_some_and(|other| !balls.is_loose(other) || balls.joints.stick(ball, other))
        {
            return None;
        }
        let (a, va) = balls.loose_body(ball, now);
        let (b, vb) = match other {
            BodyId::Ball(other) => balls.loose_body(other, now),
            _ => (rules.bodies(balls, now).get(other), DVec2::ZERO),
        };
        let mut contact = Contact::between([0, 1], &a, &b, rules)?;
        let u = contact.normal.dot(vb - va);
        // No less than a contact set's rounding, which decides what is in doubt.
        let rounding = SPEED_ROUNDING * (va.abs() + vb.abs()).element_sum();
        if u >= -rounding || contact.gap > contact.limits.touch || contact.is_too_deep() {
            return None;
        }
        let e = rules.restitution_at(u, contact.material.restitution);
        let (wa, wb) = (a.inverse_mass.linear.x, b.inverse_mass.linear.x);
        contact.impulse.normal = impulse(u, e, wa + wb);
        // J w, with the masses cancelled first: a wall then reverses a speed to the last bit.
        let change = |w: f64| contact.normal * (impulse(u, e, 1.0) * (w / (wa + wb)));
        let mut after = [Twist::linear(va - change(wa)), Twist::linear(vb + change(wb))];
        let forces = &rules.forces;
        if forces.vary_along_path(&a) || forces.vary_along_path(&b) {
            return None;
        }
        let is_rough = contact.material.friction > 0.0 || forces.has_table();
        let mut slip = 0.0;
        if is_rough {
            after[0].rim = balls.rim_speed(ball, now);
            after[1].rim = other.ball().map_or(0.0, |other| balls.rim_speed(other, now));
            slip = contact.slip(&after);
            contact.apply_friction(&[a, b], &mut after);
            if other.ball().is_none() {
                after[0] = after[0].without_rounding(SPEED_ROUNDING * va.length());
            }
        }
        let returns =
            |pull: f64| e == 0.0 || (e * u) * (e * u) <= 2.0 * pull * (contact.limits.touch - contact.gap);
        if let BodyId::Surface(surface) = other {
            let across = contact.normal.perp_dot(after[0].linear);
            let pull = contact.normal.dot(a.field) - contact.curvature * across * across;
            if returns(pull + forces.table_resistance)
                || !rules.fixtures.surfaces[surface]
                    .shape
                    .faces(rules.fixtures.surfaces.image_near(surface, a.position), contact.limits.touch)
            {
                return None;
            }
        } else if (is_rough || a.field != b.field)
            && returns(contact.normal.dot(a.field - b.field) + 2.0 * forces.table_resistance)
        {
            return None;
        }
        let event_costs = if e < 1.0 || is_rough {
            let cost = event_cost::of_impact(e)
                + event_cost::OF_ONE_CONTACT * event_cost::roughness(contact.material, rules);
            Some(event_costs(balls, rules, [ball, other.ball().unwrap_or(ball)], u, cost, now)?)
        } else {
            None
        };
        let positions = [a.position, b.position];
        Some(Self {
            ball,
            other,
            contact,
            normal_speed: u,
            slip,
            restitution: e,
            positions,
            after,
            event_costs,
        })
    }

    #[inline(always)]
    fn dissipated(&self) -> Dissipated {
        let Load { normal, friction, .. } = self.contact.impulse;
        Dissipated {
            impacts: -normal * 0.5 * (1.0 - self.restitution) * self.normal_speed,
            friction: -friction * 0.5 * (self.slip + self.contact.slip(&self.after)),
            resistance: 0.0,
        }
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
        recorder.set_law(self.restitution, self.normal_speed);
        set.velocities
            .iter_mut()
            .zip(self.after)
            .for_each(|(velocity, after)| velocity.linear = after.linear);
        if self.contact.material.friction > 0.0 {
            set.velocities.copy_from_slice(&self.after);
            recorder.observe(StageKind::Friction, &set);
        }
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
        let (is_pair, pair) =
            (self.other.ball().is_some(), [self.ball, self.other.ball().unwrap_or(self.ball)]);
        let (va, vb) = (self.after[0].linear, self.after[1].linear);
        let launches = [(pair[0], self.positions[0], va), (pair[1], self.positions[1], vb)];
        let launches = &launches[..1 + usize::from(is_pair)];
        let rounding = SPEED_ROUNDING * (va.abs() + vb.abs()).element_sum();
        // How fast two balls part beyond doubt. That spares a search, which a surface needs all the same.
        let parting_speed = if is_pair { self.contact.normal.dot(vb - va) - rounding } else { 0.0 };
        if rules.forces.has_table() || !pair.iter().all(|&ball| flight.balls().is_free(ball)) {
            if !slide_on(flight, rules, account, now, launches, self.after, parting_speed) {
                return false;
            }
        } else if !flight.bounce(simd, now, launches, parting_speed > 0.0) {
            return false;
        } else if self.contact.material.friction > 0.0 {
            (0..launches.len()).for_each(|place| flight.turn(pair[place], now, self.after[place].rim, 0.0));
        }
        if let Some(costs) = self.event_costs {
            (0..2).for_each(|place| flight.set_event_cost(pair[place], costs[place]));
            account.dissipated.add(self.dissipated().parts());
        }
        let body = rules.body(self.other);
        account.impacts.count(body);
        account.virials.add_impact(&self.contact, flight.balls().radius(self.ball), body);
        true
    }
}

/// [`Flight::bounce`] where a table or an applied force acts on the balls, which leave with the velocities `after`.
#[inline(never)]
fn slide_on(
    flight: &mut Flight,
    rules: &Rules,
    account: &mut Account,
    now: Time,
    launches: &[Launch],
    after: [Twist; 2],
    parting_speed: f64,
) -> bool {
    let (mut slides, mut rim_accelerations): ([Option<Slide>; 2], _) = ([None; 2], [0.0; 2]);
    for (place, &(ball, ..)) in launches.iter().enumerate() {
        let body = flight.balls().loose_body(ball, now).0;
        let Twist { linear, rim } = rules.forces.acceleration(&body, after[place]);
        if !rules.forces.may_fly(&body, after[place].linear != DVec2::ZERO, after[place].rim != 0.0) {
            slides[place] =
                Some((linear, rules.forces.parabola_lifetime(after[place], Twist { linear, rim })));
        }
        rim_accelerations[place] = rim;
    }
    let resistance =
        launches.iter().map(|&(ball, ..)| taken_from_sliding(flight.balls(), rules, ball, now)).sum();
    let is_alone = flight.bounce_on_table(now, launches, slides, parting_speed);
    if is_alone {
        account.dissipated.add(Dissipated { resistance, ..Dissipated::default() }.parts());
    }
    for (place, &(ball, ..)) in launches.iter().enumerate().filter(|_| is_alone) {
        flight.turn(ball, now, after[place].rim, rim_accelerations[place]);
    }
    is_alone
}

/// The event costs of two balls after an impact that has this `cost`, unless one could then be in a crowd.
#[inline(never)]
fn event_costs(
    balls: &Balls,
    rules: &Rules,
    pair: [usize; 2],
    u: f64,
    cost: f64,
    now: Time,
) -> Option<[f32; 2]> {
    let costs = pair.map(|ball| (event_cost::left(balls, ball, -u, rules, now) + cost) as f32);
    (costs[0].max(costs[1]) <= CROWD_THRESHOLD).then_some(costs)
}
