//! The fast path for the common impact: a flying or sliding ball bounces off one other such ball, or off one surface.

use fearless_simd::Simd;
use glam::DVec2;

use super::deformation;
use super::event_cost::{self, CROWD_THRESHOLD};
use super::readout::taken_from_sliding;
use super::record::Recorder;
use super::state::State;
use crate::flight::{Launch, Slide};
use crate::model::tolerance::SPEED_ROUNDING;
use crate::model::{BodyId, Contact, Dissipated, Impact, Load, StageKind, Twist, impulse};

/// An impact that seems to need no contact set, worked out but not yet applied. `DEFORMS` says whether the world
/// has shear or growth.
#[derive(Clone, Copy)]
pub struct Isolated<const DEFORMS: bool> {
    ball: usize,
    other: BodyId,
    contact: Contact,
    normal_speed: f64,
    /// The slip before the impact, or zero if no friction acts.
    slip: f64,
    restitution: f64,
    positions: [DVec2; 2],
    after: [Twist; 2],
    /// Whether `after` has the balls' spins. If not, they go on as they were.
    changes_spins: bool,
    /// The balls' event costs after the impact. `None` if it loses no energy.
    event_costs: Option<[f32; 2]>,
}

impl<const DEFORMS: bool> Isolated<DEFORMS> {
    /// Computes the impact of `ball` with `other`. Returns `None` if it needs a contact set: for an overlap, a support,
    /// sticking, a ball that may belong in the crowd, or a rebound so small that the bodies stay in touch.
    #[inline(always)]
    pub fn find(state: &State, ball: usize, other: BodyId) -> Option<Self> {
        let (balls, rules, now) = (state.balls(), &state.rules, state.now);
        if !balls.is_loose(ball)
            || other.ball().is_some_and(|other| !balls.is_loose(other) || balls.joints.stick(ball, other))
        {
            return None;
        }
        let is_measured =
            matches!(other, BodyId::Surface(surface) if rules.fixtures.owner(surface).pivot.is_some());
        if is_measured || (DEFORMS && deformation::is_check_due(state)) {
            return None;
        }
        let (a, va) = balls.loose_body(ball, now);
        let (b, vb) = match other {
            BodyId::Ball(other) => balls.loose_body(other, now),
            _ => (rules.bodies(balls, now).get(other), DVec2::ZERO),
        };
        let mut contact = if DEFORMS {
            Contact::among_machines([0, 1], &a, &b, rules, (balls, now))
        } else {
            Contact::between([0, 1], &a, &b, rules)
        }?;
        let u = Self::normal_speed(&contact, vb - va);
        // The margin is at least the rounding that a contact set allows for, so a doubtful approach is left to a set.
        let rounding = SPEED_ROUNDING * (va.abs() + vb.abs()).element_sum();
        if u >= -rounding || contact.gap > contact.limits.touch || contact.is_too_deep() {
            return None;
        }
        let e = rules.restitution_at(u, contact.material.restitution);
        let (wa, wb) = (a.inverse_mass.linear.x, b.inverse_mass.linear.x);
        contact.impulse.normal = impulse(u, e, wa + wb);
        // The impulse times the inverse mass. The masses cancel first, so that a wall reverses a speed to the last bit.
        let change = |w: f64| contact.normal * (impulse(u, e, 1.0) * (w / (wa + wb)));
        let mut after = [Twist::linear(va - change(wa)), Twist::linear(vb + change(wb))];
        let forces = &rules.forces;
        if forces.may_swerve(&a) || forces.may_swerve(&b) {
            return None;
        }
        let is_rough = contact.material.friction > 0.0 || forces.has_resistance();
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
        // Whether `pull` brings the bodies back together before they are out of touch.
        let returns =
            |pull: f64| e == 0.0 || (e * u) * (e * u) <= 2.0 * pull * (contact.limits.touch - contact.gap);
        if let BodyId::Surface(surface) = other {
            let across = contact.normal.perp_dot(after[0].linear);
            let pull = contact.normal.dot(a.field) - contact.curvature * across * across;
            let surfaces = &rules.fixtures.surfaces;
            if returns(pull + forces.table_resistance)
                || !surfaces[surface]
                    .shape
                    .faces(surfaces.image_near(surface, a.position), contact.limits.touch)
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
            Some(event_costs(state, [ball, other.ball().unwrap_or(ball)], -u, cost)?)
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
            changes_spins: is_rough,
            event_costs,
        })
    }

    #[inline(always)]
    fn normal_speed(contact: &Contact, relative: DVec2) -> f64 {
        let speed = contact.normal.dot(relative);
        if DEFORMS { speed + contact.opening_by_deformation() } else { speed }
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
    pub fn record(self, state: &mut State) -> Impact {
        let mut set = std::mem::take(&mut state.recorded);
        let (balls, rules, now) = (state.balls(), &state.rules, state.now);
        set.contacts.push(self.contact);
        set.has_machines = DEFORMS;
        set.add_ball(balls, self.ball, now);
        match self.other {
            BodyId::Ball(other) => set.add_ball(balls, other, now),
            surface => set.add_fixed(surface, balls, rules, now),
        };
        let mut recorder = Recorder::begin(state, &set, &[]);
        recorder.set_law(self.restitution, self.normal_speed);
        (0..2).for_each(|i| set.velocities[i].linear = self.after[i].linear);
        if self.contact.material.friction > 0.0 {
            set.velocities.copy_from_slice(&self.after);
            recorder.observe(StageKind::Friction, &set);
        }
        let impact = recorder.finish(&set, [0.0; 4]);
        state.recorded = set.emptied();
        impact
    }

    /// Applies the impact. Returns false, and changes nothing, if a third body touches one of the two.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, state: &mut State) -> bool {
        let (is_pair, now) = (self.other.ball().is_some(), state.now);
        let pair = [self.ball, self.other.ball().unwrap_or(self.ball)];
        let (va, vb) = (self.after[0].linear, self.after[1].linear);
        let launches = [(pair[0], self.positions[0], va), (pair[1], self.positions[1], vb)];
        let launches = &launches[..1 + usize::from(is_pair)];
        let rounding = SPEED_ROUNDING * (va.abs() + vb.abs()).element_sum();
        // Two balls that are clearly separating need no search for their next impact. A surface is always searched.
        let parting_speed = if is_pair { Self::normal_speed(&self.contact, vb - va) - rounding } else { 0.0 };
        if state.rules.forces.has_resistance() || !pair.iter().all(|&ball| state.balls().is_free(ball)) {
            if !slide_on(state, launches, self.after, self.changes_spins, parting_speed) {
                return false;
            }
        } else if !state.flight.bounce(simd, now, launches, parting_speed > 0.0) {
            return false;
        } else if self.contact.material.friction > 0.0 {
            (0..launches.len())
                .for_each(|i| state.flight.balls_mut().turn(pair[i], now, self.after[i].rim, 0.0));
        }
        if let Some(costs) = self.event_costs {
            (0..2).for_each(|i| state.flight.balls_mut().set_event_cost(pair[i], costs[i]));
            state.account.dissipated.add(self.dissipated().parts());
        }
        if DEFORMS {
            state.account.ledger.deformation_work += self.contact.work_of_deformation(self.contact.impulse);
            deformation::count_impacts(state, 1);
        }
        let body = state.rules.body(self.other);
        state.account.impacts.count(body);
        state.account.virials.add_impact(&self.contact, state.balls().radius(self.ball), body);
        true
    }
}

/// Bounces balls under a table's resistance or an applied force. Returns false if a third body touches one of them.
#[inline(never)]
fn slide_on(
    state: &mut State,
    launches: &[Launch],
    after: [Twist; 2],
    changes_spins: bool,
    parting_speed: f64,
) -> bool {
    let (forces, now) = (&state.rules.forces, state.now);
    let (mut slides, mut rim_accelerations): ([Option<Slide>; 2], _) = ([None; 2], [0.0; 2]);
    for (i, &(ball, ..)) in launches.iter().enumerate() {
        let body = state.balls().loose_body(ball, now).0;
        let acceleration = forces.acceleration(&body, after[i]);
        if !forces.may_fly(&body, after[i].linear != DVec2::ZERO, after[i].rim != 0.0) {
            slides[i] = Some((acceleration.linear, forces.parabola_lifetime(after[i], acceleration)));
        }
        rim_accelerations[i] = acceleration.rim;
    }
    let resistance = launches.iter().map(|&(ball, ..)| taken_from_sliding(state, ball)).sum();
    if !state.flight.bounce_on_table(now, launches, slides, parting_speed) {
        return false;
    }
    state.account.dissipated.add(Dissipated { resistance, ..Dissipated::default() }.parts());
    for (i, &(ball, ..)) in launches.iter().enumerate().filter(|_| changes_spins) {
        state.flight.balls_mut().turn(ball, now, after[i].rim, rim_accelerations[i]);
    }
    true
}

/// The event costs of two balls after an impact that has this `cost`. `None` if one could then belong in a crowd.
#[inline(never)]
fn event_costs(state: &State, pair: [usize; 2], speed: f64, cost: f64) -> Option<[f32; 2]> {
    let left = |ball| event_cost::left(state.balls(), ball, speed, &state.rules, state.now);
    let costs = pair.map(|ball| (left(ball) + cost) as f32);
    (costs[0].max(costs[1]) <= CROWD_THRESHOLD).then_some(costs)
}
