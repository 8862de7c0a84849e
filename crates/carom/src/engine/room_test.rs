//! Tests whether the balls can get out of the way of a driven side that moves a given distance, its *stride*.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use glam::DVec2;

use super::state::State;
use super::surroundings::with_surroundings;
use crate::flight::opposite;
use crate::model::tolerance::{ELASTIC, HOT, RATTLING_ROOM};
use crate::model::{ActingSide, Body, BodyId, Contact, ContactSet, RigidBody, Row, Twist};
use crate::solve::{GaussSeidel, Solver};

/// The longest shift that is tried, in radii of the smallest ball, unless the stride is longer.
const LONGEST_SHIFT: f64 = 1.0;
/// The share of a crowd's overlap limit by which a side may leave a joint stretched. Joints in line give way only by
/// stretching, and at the limit the crowd could take no more steps.
const MOST_STRETCH: f64 = 0.5;
/// A row's tolerance is stride / (`PRECISION` × √(number of balls)), since errors add up along a chain of balls.
const PRECISION: f64 = 16.0;
/// The share of the stride that may be lost because a curved surface or a taut joint bends towards a ball.
const MOST_BENDING: f64 = 0.25;
/// The most rounds of sweeps in the search for shifts. If the rounds run out, the test reports no room.
const MOST_ROUNDS: usize = 400;
const SWEEPS_IN_A_ROUND: usize = 8;

pub struct RoomTest<'a> {
    /// The state is mutable only for the working memory of searches.
    state: &'a mut State,
    acting: ActingSide,
}

impl<'a> RoomTest<'a> {
    pub fn new(state: &'a mut State, acting: ActingSide) -> Self {
        Self { state, acting }
    }

    /// Whether the world has anything that the side could press a ball against.
    pub fn can_be_blocked(&self) -> bool {
        let (balls, surfaces) = (self.state.balls(), &self.state.rules.fixtures.surfaces);
        let has_wall = opposite(balls, surfaces, self.acting.side).is_some()
            && self.state.acting_side(self.acting.side.opposite()).is_none_or(|other| !other.is_piston());
        let has_anchor = || balls.joints.distance_joints().any(|(_, joint)| joint.far_ball().is_none());
        balls.count() > 0
            && (has_wall || !surfaces.obstacles().is_empty() || balls.is_any_held() || has_anchor())
    }

    /// Returns the balls that must move if each is pushed straight ahead, by the stride less the gaps between it and
    /// the side. Also returns whether any of them is blocked by something fixed, or has a joint.
    pub fn push_straight(&mut self, stride: f64, ends_if_blocked: bool) -> (BTreeSet<usize>, bool) {
        let (acting, now) = (self.acting, self.state.now);
        let position = self.state.position(acting.handle);
        let first = self.state.flight.balls_along(acting.side, position, stride, now);
        let (state, rules, balls) = (&*self.state, &self.state.rules, self.state.balls());
        // Dijkstra's search, by the sum of the gaps. Non-negative floats sort as their bit patterns do.
        let entry = |gaps: f64, ball: usize| Reverse(((gaps.max(0.0) + 0.0).to_bits(), ball));
        let room = |ball: usize| {
            let own = balls.material(ball);
            let is_elastic =
                |other, body| rules.materials.of_contact(own, other, || body).restitution >= ELASTIC;
            let may_rattle = is_elastic(own, Body::Ball(ball))
                || is_elastic(acting.body.material, Body::Side(acting.side));
            if may_rattle { self.rattling_room(ball) } else { 0.0 }
        };
        let gap = |ball: usize| acting.gap(position, state.position(ball), balls.radius(ball)) - room(ball);
        let is_movable = |ball: &usize| !balls.is_held(*ball);
        let mut open: BinaryHeap<_> =
            first.into_iter().filter(is_movable).map(|ball| entry(gap(ball), ball)).collect();
        let (mut pushed, mut is_blocked) = (BTreeSet::new(), false);
        while !(is_blocked && ends_if_blocked)
            && let Some(Reverse((bits, ball))) = open.pop()
        {
            if !pushed.insert(ball) {
                continue;
            }
            let (gaps, centre, radius) = (f64::from_bits(bits), state.position(ball), balls.radius(ball));
            let (shift, disc) = (stride - gaps + room(ball), (centre, radius, balls.material(ball).species));
            state.bodies().surfaces().half_planes(disc, shift, &mut |surface, plane| {
                let closing = if plane.curvature < 0.0 { 1.0 } else { acting.inward(plane.normal) };
                is_blocked |=
                    plane.gap.max(0.0) < shift * closing && !self.is_piston(BodyId::Surface(surface));
            });
            is_blocked |= balls.joints.is_tied(ball);
            open.extend(balls.joints.tied_to(ball).filter(is_movable).map(|other| entry(gaps, other)));
            for (other, distance) in state.flight.near(centre, radius + shift, now) {
                let gap = (distance - radius - balls.radius(other) - room(other)).max(0.0);
                if gap < shift && balls.is_held(other) {
                    is_blocked = true;
                } else if gap < shift && !pushed.contains(&other) {
                    open.push(entry(gaps + (gap - room(ball)).max(0.0), other));
                }
            }
        }
        (pushed, is_blocked)
    }

    /// Whether the balls can be shifted so that nothing overlaps once the side has moved by `stride`. Distance is
    /// convex, so shifts that meet the linear conditions cause no overlap on the way either.
    pub fn can_give_way(&mut self, stride: f64, solver: &mut Solver) -> bool {
        let longest = (LONGEST_SHIFT * self.state.rules.smallest_radius).max(stride);
        let movers: Vec<usize> = self.push_straight(longest, false).0.into_iter().collect();
        let (set, mut rows) = self.conditions(&movers, stride, longest);
        let no_shifts = vec![Twist::ZERO; set.bodies.len()];
        let mut sweeps = GaussSeidel::with_rows(&no_shifts, &rows, (&set.bodies, &set.compounds));
        let (rules, tolerance) = (&self.state.rules, stride / (PRECISION * (set.len() as f64).sqrt()));
        // A stretched joint must be relieved however long the stride is.
        let for_stretched = tolerance.min(0.1 * rules.crowd_overlap * rules.smallest_radius);
        for _ in 0..MOST_ROUNDS {
            if sweeps.relax_roughly(SWEEPS_IN_A_ROUND, 0.0, &mut solver.effort).is_err() {
                break;
            }
            let shifts = sweeps.vectors();
            let is_met = |row: &Row| {
                let contact = &set.contacts[row.source.0];
                let allowed =
                    if self.excess_stretch(&set, contact) > 0.0 { for_stretched } else { tolerance };
                contact.violation(-row.shortfall(shifts)) <= allowed
            };
            if rows.iter().all(is_met) {
                // A taut joint or a ring bends towards a ball that moves along it, which leaves less room.
                let keeps_room = |row: &Row| {
                    let contact = &set.contacts[row.source.0];
                    let along = contact.normal.perp_dot(contact.relative(shifts));
                    row.shortfall(shifts) - 0.5 * contact.curvature * along * along <= MOST_BENDING * stride
                };
                return shifts.iter().all(|shift| shift.linear.length() <= longest)
                    && rows.iter().all(keeps_room);
            }
            // By weak duality, any shifts that meet the rows have a norm of at least `dual` / √`square`.
            sweeps.read_multipliers(&mut rows);
            let dual: f64 = rows.iter().map(|row| row.multiplier * row.target).sum();
            let square: f64 =
                set.bodies.iter().zip(shifts).map(|(body, &shift)| body.dot(shift, shift)).sum();
            if dual > longest * (square * set.len() as f64).sqrt() {
                break;
            }
        }
        false
    }

    /// The `movers` with unit masses, and a row for each gap that shifts of up to `longest` could close.
    fn conditions(&self, movers: &[usize], stride: f64, longest: f64) -> (ContactSet, Vec<Row>) {
        let (balls, mut moved) = (self.state.balls(), self.state.set_of(movers));
        let inverse_mass = Twist { linear: DVec2::ONE, rim: 1.0 };
        moved.bodies.iter_mut().for_each(|body| *body = RigidBody { inverse_mass, ..body.with_unit_mass() });
        moved.form_compounds(balls, &self.state.rules);
        let set = with_surroundings(self.state, &moved, 2.0 * longest);
        let row = |(index, contact): (usize, &Contact)| {
            // An overlap counts in full: a crowd's overlaps add up from layer to layer, and it needs the room to undo them
            // before it can rest. A taut joint needs only to lose its excess stretch.
            let is_taut = contact.joint.is_some() && (contact.is_rod() || contact.gap <= 0.0);
            let gap =
                if is_taut { self.excess_stretch(&set, contact).copysign(contact.gap) } else { contact.gap };
            let advance = if set.other(contact) == self.acting.body.id { stride } else { 0.0 };
            let mut rattling = 0.0;
            if contact.joint.is_none() && contact.material.restitution >= ELASTIC {
                rattling = set.members(contact).map(|member| self.rattling_room(set.balls[member])).sum();
            }
            let along = self.acting.inward(contact.normal);
            Row { target: advance + rattling * along * along - gap, ..contact.normal_row(index) }
        };
        // A piston gives way, so it needs no row.
        let rows = set.contacts.iter().enumerate().filter(|(_, c)| !self.is_piston(set.bodies[c.b].id));
        let rows = rows.map(row).collect();
        (set, rows)
    }

    fn is_piston(&self, body: BodyId) -> bool {
        matches!(body, BodyId::Surface(_)) && self.state.bodies().get(body).is_movable()
    }

    /// The room that a ball keeps at each of its elastic contacts, in metres.
    fn rattling_room(&self, ball: usize) -> f64 {
        let balls = self.state.balls();
        let speed = |handle: usize| balls.path(handle).at(self.state.now).1.length();
        let is_hot = speed(ball) > HOT * speed(self.acting.handle) && !balls.is_stepped(ball);
        if is_hot { RATTLING_ROOM * balls.radius(ball) } else { 0.0 }
    }

    /// How far a joint is off its length beyond `MOST_STRETCH`, in metres. Zero for any other contact.
    fn excess_stretch(&self, set: &ContactSet, contact: &Contact) -> f64 {
        if contact.joint.is_none() {
            return 0.0;
        }
        let radius = set.bodies[contact.a].radius.min(set.bodies[contact.b].radius);
        (contact.violation(contact.gap) - MOST_STRETCH * self.state.rules.crowd_overlap * radius).max(0.0)
    }
}
