//! One step, from its solved impulses to the paths of its balls.

use glam::DVec2;

use super::field::{Field, Grain, Pair, RESTING_OVERLAP, Role};
use super::{Link, Takings};
use crate::contact::Fault;
use crate::flight::descent_time;
use crate::geometry::path::Path;
use crate::geometry::shape::Shape;
use crate::geometry::time::Time;
use crate::model::balls::Member;
use crate::model::body::Other;
use crate::model::pace::Pace;
use crate::model::rules::Rules;
use crate::solve::gauss_seidel::{Row, SWEEPS_A_ROUND, Sweeper};

/// A step that must be cut to less than this share has failed.
const SHORTEST_SHARE: f64 = 1e-6;
/// The most rounds of sweeps for removing overlap. What is left shortens the step.
const MOST_ROUNDS: usize = 250;

/// By slot.
pub struct Step {
    pub field: Field,
    /// The velocity that carries each ball through the step.
    pub(super) drifts: Vec<DVec2>,
    /// The velocity and the rim speed at its end.
    pub(super) velocities: Vec<DVec2>,
    pub(super) rims: Vec<f64>,
    shifts: Vec<DVec2>,
    /// Whether a ball keeps clear of everything, and so can take its true parabola.
    is_airborne: Vec<bool>,
    /// The share of its length that can be taken.
    pub share: f64,
    pub takings: Takings,
    /// The rows visited.
    pub work: u64,
}

impl Step {
    pub(super) fn from_impulses(mut field: Field, mut sweeper: Sweeper, rules: &Rules) -> Self {
        let (h, count) = (field.length, field.grains.len());
        let mut takings = Takings::default();
        let (mut is_airborne, mut lift) = (vec![true; count], 0.0);
        field.grains.iter_mut().for_each(|grain| grain.state.resistance = DVec2::ZERO);
        for drag in sweeper.drags() {
            let grain = &mut field.grains[drag.slot];
            grain.state.resistance = drag.change * (grain.mass / (grain.own_share * h));
            is_airborne[drag.slot] = false;
        }
        field.grains.iter_mut().for_each(|grain| grain.own_share = 1.0);
        sweeper.visit_impulses(|id, impulse, tangential| {
            let pair = &mut field.pairs[id];
            if impulse > 0.0 || tangential != 0.0 {
                (is_airborne[pair.a], is_airborne[pair.b]) = (false, false);
                lift += impulse * (-pair.gap).max(0.0) / h;
                if pair.b != 0 {
                    (field.grains[pair.a].state.idle, field.grains[pair.b].state.idle) = (0.0, 0.0);
                }
                let approach = pair
                    .normal
                    .dot(field.grains[pair.a].state.velocity - field.grains[pair.b].state.velocity);
                if pair.force == 0.0 && approach > rules.pull() * h {
                    takings.impacts.count(rules.body(pair.other));
                }
            }
            (pair.force, pair.traction) = (impulse / h, tangential / h);
        });
        let (velocities, work) = (std::mem::take(&mut sweeper.x), sweeper.work);
        let rims = if sweeper.rims.is_empty() { vec![0.0; count] } else { sweeper.rims };
        let (drifts, shifts) = (velocities.clone(), vec![DVec2::ZERO; count]);
        let mut step =
            Self { field, drifts, velocities, rims, shifts, is_airborne, share: 1.0, takings, work };
        step.hold_back(lift, rules);
        step
    }

    /// The energy that the balls which are not airborne gain, but for the lift of their shifts.
    pub(super) fn energy_change(&self, rules: &Rules) -> f64 {
        let change = |slot: usize| {
            let (grain, after, rim) = (&self.field.grains[slot], self.velocities[slot], self.rims[slot]);
            let flight = (after - grain.state.velocity).dot(after + grain.state.velocity);
            let spin = grain.inertia * (rim - grain.rim) * (rim + grain.rim);
            grain.mass * (0.5 * (flight + spin) - self.field.length * rules.gravity.dot(self.drifts[slot]))
        };
        self.grounded().map(change).sum()
    }

    fn grounded(&self) -> impl Iterator<Item = usize> {
        (1..self.drifts.len()).filter(|&slot| !self.is_airborne[slot] && self.field.grains[slot].is_member())
    }

    /// Exact impulses do no positive work. Where those found overshoot, and give more energy than the `lift`
    /// out of the present overlaps, they are taken back along their own line, which is nearer to the solution.
    fn hold_back(&mut self, lift: f64, rules: &Rules) {
        let excess = self.energy_change(rules) - lift;
        if excess <= 0.0 {
            return;
        }
        let changes = |step: &Self, slot: usize| {
            let grain = &step.field.grains[slot];
            (step.velocities[slot] - step.field.free_velocity(grain, rules), step.rims[slot] - grain.rim)
        };
        let (mut slope, mut curvature) = (0.0, 0.0);
        for slot in self.grounded() {
            let (grain, (change, turn)) = (&self.field.grains[slot], changes(self, slot));
            slope += grain.mass
                * (change.dot(grain.state.velocity + change) + grain.inertia * turn * self.rims[slot]);
            curvature += grain.mass * (change.length_squared() + grain.inertia * turn * turn);
        }
        let back = descent_time(excess, -slope, curvature).min(1.0);
        for slot in self.grounded().collect::<Vec<usize>>() {
            let (change, turn) = changes(self, slot);
            (self.velocities[slot], self.rims[slot]) =
                (self.velocities[slot] - change * back, self.rims[slot] - turn * back);
            self.drifts[slot] = self.velocities[slot];
        }
        for pair in &mut self.field.pairs {
            (pair.force, pair.traction) = (pair.force * (1.0 - back), pair.traction * (1.0 - back));
        }
    }

    /// No more than the gap at the step's end, before the shifts.
    fn end_gap(&self, pair: &Pair, rules: &Rules) -> f64 {
        if let Other::Surface(surface) = pair.other
            && let ring @ Shape::Ring { .. } = &rules.surfaces[surface].shape
        {
            let Grain { position, radius, .. } = self.field.grains[pair.a];
            let (start, way) =
                (rules.surfaces.image_near(surface, position), self.drifts[pair.a] * self.field.length);
            if ring.contact(start, radius).curvature < 0.0 {
                return ring.room_inside(start + way, radius);
            }
        }
        pair.gap + self.field.length * pair.normal.dot(pair.relative(&self.drifts))
    }

    /// Moves balls apart, by position alone, if an overlap would be deeper than `wanted`. Then shortens the
    /// step until none is past the scene's limit, and no ball is past the field's margin.
    ///
    /// All balls weigh the same here, which a heap of very different masses needs to converge.
    pub(super) fn remove_overlap(&mut self, wanted: f64, rules: &Rules) -> Result<(), Fault> {
        let field = &self.field;
        let wanted = 0.9 * wanted.max(0.8 * RESTING_OVERLAP * field.smallest);
        let is_in = |slot: usize| !matches!(field.grains[slot].role, Role::Guest | Role::Passer);
        let is_solved = |pair: &Pair| is_in(pair.a) && is_in(pair.b) && field.slots(pair) != [0; 2];
        let gaps: Vec<(usize, f64)> = (field.pairs.iter().enumerate())
            .filter(|(_, pair)| is_solved(pair))
            .map(|(id, pair)| (id, self.end_gap(pair, rules)))
            .collect();
        let gap_after = |&(id, gap): &(usize, f64), shifts: &[DVec2]| {
            gap + field.pairs[id].normal.dot(field.pairs[id].relative(shifts))
        };
        let is_deep = |gap: &(usize, f64), shifts: &[DVec2], depth: f64| {
            gap_after(gap, shifts) * field.smallest < -depth * field.pairs[gap.0].radius
        };
        if gaps.iter().any(|gap| is_deep(gap, &self.shifts, wanted)) {
            let (mut sweeper, mut waiting) = (Sweeper::new(self.shifts.clone(), Vec::new()), gaps.clone());
            let aim = 0.6 * wanted;
            for _ in 0..MOST_ROUNDS {
                let near = waiting.extract_if(.., |gap| gap_after(gap, &sweeper.x) < 4.0 * wanted);
                let row = |(id, gap): (usize, f64)| {
                    let row = field.row(id, -gap, rules);
                    Row { weights: row.slots.map(|slot| [f64::from(slot != 0), 0.0]), ..row }
                };
                let rows: Vec<Row> = near.map(row).collect();
                sweeper.add(&rows);
                sweeper.relax(SWEEPS_A_ROUND, 0.25 * aim);
                if !gaps.iter().any(|gap| is_deep(gap, &sweeper.x, aim)) {
                    break;
                }
            }
            (self.shifts, self.work) = (sweeper.x, self.work + sweeper.work);
        }
        for gap in &gaps {
            let (pair, end) = (&field.pairs[gap.0], gap_after(gap, &self.shifts));
            let deepest = (-0.99 * rules.crowd_overlap * pair.radius).min(pair.gap);
            if end < deepest {
                self.share = self.share.min((pair.gap - deepest) / (pair.gap - end));
            }
        }
        for slot in (0..field.grains.len()).filter(|&slot| field.grains[slot].is_member()) {
            let way = (self.drifts[slot] * field.length + self.shifts[slot]).length();
            if way.is_nan() {
                return Err(Fault::Unsolved);
            }
            self.share = self.share.min(field.margin / (way + field.clearance));
        }
        if self.share >= SHORTEST_SHARE { Ok(()) } else { Err(Fault::Unsolved) }
    }

    pub(super) fn find_airborne(&mut self, rules: &Rules) {
        for pair in &self.field.pairs {
            if (self.is_airborne[pair.a] || self.is_airborne[pair.b])
                && self.end_gap(pair, rules) + pair.normal.dot(pair.relative(&self.shifts))
                    < self.field.clearance
            {
                (self.is_airborne[pair.a], self.is_airborne[pair.b]) = (false, false);
            }
        }
    }

    pub(super) fn take_stock(&mut self, rules: &Rules) {
        let grains = &self.field.grains;
        for (grain, after) in grains.iter().zip(&self.velocities).filter(|(grain, _)| grain.is_member()) {
            self.takings.balls += 1;
            self.takings.lost +=
                0.5 * grain.mass * (grain.state.velocity - after).dot(grain.state.velocity + after);
        }
        for pair in self.field.pairs.iter().filter(|pair| pair.b != 0 && rules.space.is_periodic()) {
            self.takings.moment +=
                pair.force * self.field.length * (grains[pair.a].radius + grains[pair.b].radius);
        }
    }

    pub fn pace(&self, rules: &Rules) -> Pace {
        let (mut slope, mut curvature, mut fall) = (0.0, 0.0, 0.0);
        for slot in self.grounded() {
            let grain = &self.field.grains[slot];
            let (change, turn) = (self.velocities[slot] - grain.state.velocity, self.rims[slot] - grain.rim);
            slope += grain.mass * (grain.state.velocity.dot(change) + grain.inertia * grain.rim * turn);
            curvature += 0.5 * grain.mass * (change.length_squared() + grain.inertia * turn * turn);
            fall += grain.mass * rules.gravity.dot(self.drifts[slot]) * self.field.length;
        }
        let has_dip = slope + 2.0 * curvature > fall;
        if has_dip { Pace { length: self.field.length, slope, curvature } } else { Pace::default() }
    }

    /// Each member, with its path, its state along it, and its rim's speed and acceleration.
    pub fn members(&self, now: Time, rules: &Rules) -> impl Iterator<Item = (usize, Path, Member, [f64; 2])> {
        let (h, end) = (self.field.length, now.after(self.field.length * self.share));
        let members = self.field.grains.iter().enumerate().filter(|(_, grain)| grain.is_member());
        members.map(move |(slot, grain)| {
            let (first, position) = (grain.state.velocity, rules.space.wrap(grain.position));
            let (velocity, acceleration) = if self.is_airborne[slot] {
                (first, rules.gravity)
            } else {
                (self.drifts[slot], DVec2::ZERO)
            };
            let path =
                Path { start: now, end, position, velocity: velocity + self.shifts[slot] / h, acceleration };
            let state = Member { acceleration: (self.velocities[slot] - first) / h, ..grain.state };
            (grain.ball, path, state, [grain.rim, (self.rims[slot] - grain.rim) / h])
        })
    }

    pub fn links(&self) -> impl Iterator<Item = Link> {
        let loaded =
            self.field.pairs.iter().filter(|pair| pair.force > 0.0 && self.field.slots(pair) != [0; 2]);
        loaded.map(|&Pair { a, other, force, traction, .. }| Link {
            ball: self.field.grains[a].ball,
            other,
            force,
            traction,
        })
    }
}
