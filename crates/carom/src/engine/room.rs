//! Whether the balls have room for a driven side to go on.
//!
//! The side tries a *stride*. If the balls can be pushed straight ahead by that, or can be shifted out of its way, it
//! goes a part of the stride and tries again. Otherwise it tries half, down to the least room, where it stops.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use glam::DVec2;

use super::Engine;
use crate::flight::opposite;
use crate::model::body::{Body, BodyId};
use crate::model::contact::Contact;
use crate::model::contact_set::ContactSet;
use crate::model::rigid_body::RigidBody;
use crate::model::row::Row;
use crate::model::sides::{ActingSide, Room};
use crate::model::tolerance::LEAST_ROOM;
use crate::model::twist::Twist;
use crate::solve::{GaussSeidel, Solver};

/// A ball can get trapped between two looks. Its impacts then pile up, and this many call for another look.
const IMPACTS_BETWEEN_LOOKS: usize = 8;
/// The longest shift that is tried, in radii of the smallest ball, unless the stride is longer.
const LONGEST_SHIFT: f64 = 1.0;
/// In diameters of the smallest ball.
const LONGEST_STRIDE: f64 = 1e6;
/// Elastic balls that a side has made faster than this many times itself keep this much room along its way, in radii.
/// Each halving of the room would double their speed, and make four times as many impacts.
const HOT: f64 = 2.0;
const RATTLING_ROOM: f64 = 0.01;
/// The restitution from which impacts do not take away what the squeezing gives.
const ELASTIC: f64 = 0.99;
/// The share of a crowd's limit by which a side may leave a joint stretched. Joints in line give way only by stretching,
/// and at the limit the crowd could take no more steps.
const MOST_STRETCH: f64 = 0.5;
const MOST_ROUNDS: usize = 400;
const SWEEPS_A_ROUND: usize = 8;

impl Engine {
    /// Has every driven side look at its room again, since something else may now be in the way.
    pub(super) fn doubt_room(&mut self) {
        for acting in self.balls().sides.all.clone() {
            self.flight.side_mut(acting.handle).room.depths = None;
            if self.is_advancing(&acting) {
                self.schedule(acting.handle);
            }
        }
    }

    pub(super) fn count_towards_room(&mut self, handle: usize, impacts: u32) {
        let acting = self.side_at(handle);
        let Some([last, _]) = acting.room.depths.filter(|depths| depths[1].is_finite()) else { return };
        let (count, position) =
            (acting.room.impacts.saturating_add(impacts), self.balls().path(handle).at(self.now).0);
        self.flight.side_mut(handle).room.impacts = count;
        if count as usize > IMPACTS_BETWEEN_LOOKS + self.balls().count() / 4
            && acting.inward(position) - last >= 0.25 * self.least_room(&acting, position)
        {
            self.flight.side_mut(handle).room.depths = None;
            self.schedule(handle);
        }
    }

    fn least_room(&self, acting: &ActingSide, position: DVec2) -> f64 {
        let radius = self.rules.smallest_radius;
        (LEAST_ROOM * radius).max(4.0 * self.rules.scale.limits(acting.inward(position).abs() + radius).touch)
    }

    /// Notes how far a side may go before the next look. Returns false if it has to stop.
    pub(super) fn find_room(&mut self, handle: usize, solver: &mut Solver) -> bool {
        let (acting, position) = (self.side_at(handle), self.balls().path(handle).at(self.now).0);
        let (least, usual, depth) =
            (self.least_room(&acting, position), 2.0 * self.rules.smallest_radius, acting.inward(position));
        let mut stride = if acting.room.stride > 0.0 { acting.room.stride } else { usual }.max(least);
        // The other half is left for the opposite side. Balls that must go round something get a smaller share.
        let (way, next_stride) = loop {
            if !self.can_be_blocked(&acting) {
                break (f64::INFINITY, 0.0);
            }
            let (pushed, is_blocked) = self.pushed_by(&acting, position, stride, true);
            solver.effort.spent += 100 * pushed.len() as u64;
            if !is_blocked {
                let is_cheap = (pushed.len() as f64) < 64.0 + 4.0 * (self.balls().count() as f64).sqrt();
                break (
                    0.5 * stride,
                    (2.0 * stride).min(if is_cheap { LONGEST_STRIDE * usual } else { usual }),
                );
            }
            if stride <= usual.max(least)
                && solver.uninterrupted(|solver| self.can_give_way(&acting, position, stride, solver))
            {
                break (0.25 * stride, 2.0 * stride);
            }
            if stride <= least {
                return false;
            }
            stride = (0.5 * stride).max(least);
        };
        self.flight.side_mut(handle).room =
            Room { stride: next_stride, depths: Some([depth, depth + way]), impacts: 0 };
        true
    }

    /// The room that a ball keeps at each of its elastic contacts, in metres.
    fn rattling_room(&self, acting: &ActingSide, ball: usize) -> f64 {
        let (balls, speed) =
            (self.balls(), |handle: usize| self.balls().path(handle).at(self.now).1.length());
        let is_hot = speed(ball) > HOT * speed(acting.handle) && !balls.is_stepped(ball);
        if is_hot { RATTLING_ROOM * balls.radius(ball) } else { 0.0 }
    }

    fn can_be_blocked(&self, acting: &ActingSide) -> bool {
        let (balls, surfaces) = (self.balls(), &self.rules.fixtures.surfaces);
        let has_wall = opposite(balls, surfaces, acting.side).is_some()
            && self.acting_side(acting.side.opposite()).is_none_or(|other| !other.is_piston());
        let has_anchor = || balls.joints.distance_joints().any(|(_, joint)| joint.far_ball().is_none());
        balls.count() > 0
            && (has_wall || !surfaces.obstacles().is_empty() || balls.is_any_held() || has_anchor())
    }

    /// The balls that have to move for a side to go `stride` on, if each goes straight ahead by what is left of that
    /// after the gaps on the way to it. Also whether anything fixed, or a joint, is in the way of one.
    fn pushed_by(
        &mut self,
        acting: &ActingSide,
        position: DVec2,
        stride: f64,
        ends_if_blocked: bool,
    ) -> (BTreeSet<usize>, bool) {
        let first = self.flight.balls_along(acting.side, position, stride, self.now);
        let (Self { rules, now, .. }, balls) = (&*self, self.balls());
        // Numbers that are not negative are in the order of their bits.
        let entry = |gaps: f64, ball: usize| Reverse(((gaps.max(0.0) + 0.0).to_bits(), ball));
        let room = |ball: usize| {
            let own = balls.material(ball);
            let is_elastic =
                |other, body| rules.materials.of_contact(own, other, || body).restitution >= ELASTIC;
            let may_rattle = is_elastic(own, Body::Ball(ball))
                || is_elastic(acting.body.material, Body::Side(acting.side));
            if may_rattle { self.rattling_room(acting, ball) } else { 0.0 }
        };
        let gap =
            |ball: usize| acting.gap(position, balls.path(ball).at(*now).0, balls.radius(ball)) - room(ball);
        let first = first.into_iter().filter(|&ball| !balls.is_held(ball));
        let mut open: BinaryHeap<_> = first.map(|ball| entry(gap(ball), ball)).collect();
        let (mut pushed, mut is_blocked) = (BTreeSet::new(), false);
        while let Some(Reverse((bits, ball))) = open.pop().filter(|_| !(is_blocked && ends_if_blocked)) {
            if !pushed.insert(ball) {
                continue;
            }
            let (gaps, centre, radius) =
                (f64::from_bits(bits), balls.path(ball).at(*now).0, balls.radius(ball));
            let shift = stride - gaps + room(ball);
            self.bodies().surfaces().half_planes(
                (centre, radius, balls.material(ball).species),
                shift,
                &mut |surface, plane| {
                    let closing = if plane.curvature < 0.0 { 1.0 } else { acting.inward(plane.normal) };
                    is_blocked |= plane.gap.max(0.0) < shift * closing
                        && !self.bodies().get(BodyId::Surface(surface)).is_movable();
                },
            );
            is_blocked |= balls.joints.has_any(ball);
            open.extend(
                balls
                    .joints
                    .partners(ball)
                    .filter(|&other| !balls.is_held(other))
                    .map(|other| entry(gaps, other)),
            );
            for (other, distance) in self.flight.near(centre, radius + shift, *now) {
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

    /// Whether shifts of the balls leave no overlap once a side has gone `stride` on. Distance is convex, so shifts that
    /// meet the linear conditions leave none on the way either.
    fn can_give_way(
        &mut self,
        acting: &ActingSide,
        position: DVec2,
        stride: f64,
        solver: &mut Solver,
    ) -> bool {
        let longest = (LONGEST_SHIFT * self.rules.smallest_radius).max(stride);
        let movers = self.pushed_by(acting, position, longest, false).0;
        let (set, mut rows) = self.conditions(&movers, acting, stride, longest);
        let mut sweeps = GaussSeidel::with_rows(
            &vec![Twist::ZERO; set.bodies.len()],
            &rows,
            (&set.bodies, &set.compounds),
        );
        let tolerance = stride / (16.0 * (set.len() as f64).sqrt());
        // A stretched joint must be relieved however long the stride is.
        let for_stretched = tolerance.min(0.1 * self.rules.crowd_overlap * self.rules.smallest_radius);
        for _ in 0..MOST_ROUNDS {
            if sweeps.relax(SWEEPS_A_ROUND, 0.0, &mut solver.effort).is_err() {
                break;
            }
            let shifts = sweeps.vectors();
            let is_met = |row: &Row| {
                let contact = &set.contacts[row.source.0];
                let allowed =
                    if self.excess_stretch(&set, contact) > 0.0 { for_stretched } else { tolerance };
                contact.violation(-row.shortfall(&shifts)) <= allowed
            };
            if rows.iter().all(is_met) {
                // A taut joint or a ring bends towards a ball that goes along it, and takes back some of the room.
                let keeps_room = |row: &Row| {
                    let contact = &set.contacts[row.source.0];
                    let along = contact.normal.perp_dot(contact.relative(&shifts));
                    row.shortfall(&shifts) - 0.5 * contact.curvature * along * along <= 0.25 * stride
                };
                return shifts.iter().all(|shift| shift.linear.length() <= longest)
                    && rows.iter().all(keeps_room);
            }
            // By weak duality, any shifts that do meet the rows have a norm of at least `worth` over that of these.
            sweeps.read_multipliers(&mut rows);
            let worth: f64 = rows.iter().map(|row| row.multiplier * row.target).sum();
            let square: f64 =
                set.bodies.iter().zip(&shifts).map(|(body, &shift)| body.dot(shift, shift)).sum();
            if worth > longest * (square * set.len() as f64).sqrt() {
                break;
            }
        }
        false
    }

    /// How far a joint is off its length beyond `MOST_STRETCH`, in metres. Zero for any other contact.
    fn excess_stretch(&self, set: &ContactSet, contact: &Contact) -> f64 {
        if contact.joint.is_none() {
            return 0.0;
        }
        let radius = set.bodies[contact.a].radius.min(set.bodies[contact.b].radius);
        (contact.violation(contact.gap) - MOST_STRETCH * self.rules.crowd_overlap * radius).max(0.0)
    }

    /// The `movers` with unit masses, and a row for each gap that shifts of up to `longest` could close.
    fn conditions(
        &self,
        movers: &BTreeSet<usize>,
        acting: &ActingSide,
        stride: f64,
        longest: f64,
    ) -> (ContactSet, Vec<Row>) {
        let (Self { rules, now, .. }, balls, mut moved) = (self, self.balls(), ContactSet::default());
        for &ball in movers {
            let place = moved.add_ball(balls, ball, *now);
            let inverse_mass = Twist { linear: DVec2::ONE, rim: 1.0 };
            moved.bodies[place] = RigidBody { inverse_mass, ..moved.bodies[place].with_unit_mass() };
        }
        moved.form_compounds(balls, rules);
        let set = self.with_surroundings(&moved, 2.0 * longest);
        // A piston gives way.
        let holds =
            |other: BodyId| !matches!(other, BodyId::Surface(_)) || !self.bodies().get(other).is_movable();
        let rows = set.contacts.iter().enumerate().filter(|(_, contact)| holds(set.bodies[contact.b].id));
        let rows = rows.map(|(index, contact)| {
            // A crowd's overlaps add up from layer to layer, and it needs the room to undo them before it can rest.
            let gap = match contact.joint {
                None => contact.gap,
                Some(_) if !contact.is_rod() && contact.gap > 0.0 => contact.gap,
                Some(_) => self.excess_stretch(&set, contact).copysign(contact.gap),
            };
            let advance = if set.other(contact) == acting.body.id { stride } else { 0.0 };
            let is_elastic = contact.joint.is_none() && contact.material.restitution >= ELASTIC;
            let rattling = set
                .members(contact)
                .filter(|_| is_elastic)
                .map(|place| self.rattling_room(acting, set.balls[place]));
            let along = acting.inward(contact.normal);
            Row { target: advance + rattling.sum::<f64>() * along * along - gap, ..contact.normal_row(index) }
        });
        let rows = rows.collect();
        (set, rows)
    }
}
