//! One step: the velocities nearest to free flight that leave no overlap at its end.

use glam::DVec2;

use super::direct::solve_directly;
use super::field::{Field, Grain, Pair, RESTING_OVERLAP, Role};
use super::sweep::{Drag, Row, Sweeper};
use super::{Link, Takings};
use crate::body::Other;
use crate::contact::Fault;
use crate::flight::{Member, Pace, Path, descent_time};
use crate::rules::Rules;
use crate::surface::Shape;
use crate::time::Time;

/// The sweeps between two looks for more rows.
const SWEEPS_A_ROUND: usize = 8;
/// The rounds after which velocities need only keep the overlap within its limit. After four times as many
/// they are taken as they are, and the overlap that they leave is removed.
const MOST_ROUNDS: usize = 250;
/// A crowd with up to this many rows is solved directly, if this many rounds have not solved it.
const DIRECT_ROWS: usize = 300;
const DIRECT_ROUND: usize = 40;
/// Velocities are solved to this share of the deepest overlap in a step. So that a heap does not tremble
/// at that tolerance, also to a share of its typical speed; but not past a share of what it gains in a step.
const VELOCITY_TOLERANCE: [f64; 3] = [0.7, 0.03, 1e-7];
/// The overlap that is left, as a share of a step's typical stride. It too falls as a heap comes to rest.
const OVERLAP_FOR_A_STRIDE: f64 = 0.1;
/// Gaps within this share of the typical stride get their rows before they need them.
const LIKELY_CLOSING: f64 = 0.1;
const SMALL_CROWD: f64 = 300.0;
/// A step that must be cut to less than this share has failed.
const SHORTEST_SHARE: f64 = 1e-6;

pub enum Outcome {
    Step(Box<Step>),
    /// These balls are pushed, and must be members before the step can be solved.
    Wake(Vec<usize>),
}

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

impl Field {
    pub(super) fn row(&self, id: usize, target: f64, rules: &Rules) -> Row {
        let pair = &self.pairs[id];
        let (slots, friction) = (self.slots(pair), self.material(pair, rules)[1]);
        let weights = [self.grains[pair.a].weights(), self.grains[pair.b].weights()];
        Row { id, slots, weights, normal: pair.normal, target, friction, impulses: [0.0; 2] }
    }

    /// Its slots for the solver, to which all that cannot move is one.
    pub(super) fn slots(&self, pair: &Pair) -> [usize; 2] {
        [pair.a, pair.b].map(|slot| if self.grains[slot].is_member() { slot } else { 0 })
    }

    /// The pairs whose balls are in the step, or may join it.
    fn open_pairs(&self) -> Vec<usize> {
        let is_in = |slot: usize| self.grains[slot].role != Role::Passer;
        (0..self.pairs.len()).filter(|&id| is_in(self.pairs[id].a) && is_in(self.pairs[id].b)).collect()
    }

    /// The speed that errors are measured against: the rms speed, or more while some balls are much faster.
    /// A small crowd gets less, which costs little and which a ball in a sharp wedge needs.
    fn typical_speed(&self, velocities: &[DVec2]) -> f64 {
        let (mut sum, mut top, mut count) = (0.0, 0.0f64, 0.0);
        for (_, velocity) in self.grains.iter().zip(velocities).filter(|(grain, _)| grain.is_member()) {
            (sum, top, count) =
                (sum + velocity.length_squared(), top.max(velocity.length_squared()), count + 1.0);
        }
        f64::sqrt(sum / count).max(0.1 * top.sqrt()) * f64::min(count / SMALL_CROWD, 1.0)
    }

    fn free_velocity(&self, grain: &Grain, rules: &Rules) -> DVec2 {
        let is_falling = matches!(grain.role, Role::Member | Role::Guest);
        if is_falling { grain.state.velocity + rules.gravity * self.length } else { DVec2::ZERO }
    }

    /// Takes from `waiting` the pairs that are loaded, or that `x` brings within `reach`, and makes their rows.
    fn take_rows(&mut self, waiting: &mut Vec<usize>, x: &[DVec2], reach: f64, rules: &Rules) -> Vec<Row> {
        let (mut rows, mut index, mut kept) = (Vec::new(), 0, 0);
        while let Some(&id) = waiting.get(index) {
            let (pair, h) = (self.pairs[id], self.length);
            let least = pair.gap + h * pair.normal.dot(pair.relative(x)).min(0.0);
            let roles = || [pair.a, pair.b].map(|slot| self.grains[slot].role);
            let is_needed = (least < reach || pair.force > 0.0)
                && roles().contains(&Role::Member)
                && (least < self.clearance || !roles().contains(&Role::Guest));
            if is_needed {
                for slot in [pair.a, pair.b] {
                    if self.grains[slot].role == Role::Guest {
                        let listed = self.pairs.len();
                        self.grains[slot].role = Role::Member;
                        self.list_surfaces(slot, rules);
                        waiting.extend(listed..self.pairs.len());
                    }
                }
                // An overlap is left to be removed by position. Here it would become speed.
                let room = (pair.gap - 0.25 * RESTING_OVERLAP * pair.radius).max(0.0);
                rows.push(Row {
                    impulses: [pair.force * h, pair.traction * h],
                    ..self.row(id, -room / h, rules)
                });
            } else {
                (waiting[kept], kept) = (id, kept + 1);
            }
            index += 1;
        }
        waiting.truncate(kept);
        rows
    }

    /// Adds the resistance of the table, or of the floor on the balls that it carries.
    fn add_drags(&self, sweeper: &mut Sweeper, rules: &Rules) {
        let mut add = |slot: usize, axes: DVec2, rate: f64| {
            let (grain, limit) = (&self.grains[slot], rate * self.length);
            let change = (grain.state.resistance * (self.length / grain.mass)).clamp_length_max(limit) * axes;
            sweeper.add_drag(Drag { slot, axes, limit, change });
        };
        if rules.table_resistance > 0.0 {
            (0..self.grains.len())
                .filter(|&slot| self.grains[slot].is_member())
                .for_each(|slot| add(slot, DVec2::ONE, rules.table_resistance));
        } else if rules.floor_resistance > 0.0 {
            let is_floor =
                |other| matches!(other, Other::Surface(surface) if rules.surfaces[surface].is_floor());
            let carried = self
                .pairs
                .iter()
                .filter(|pair| pair.force > 0.0 && is_floor(pair.other) && self.grains[pair.a].is_member());
            carried.for_each(|pair| add(pair.a, DVec2::X, rules.floor_resistance));
        }
    }

    fn pushed_sleepers(&self, sweeper: &Sweeper) -> Vec<usize> {
        let mut pushed = Vec::new();
        sweeper.visit_impulses(|id, impulse, _| {
            let grains = [&self.grains[self.pairs[id].a], &self.grains[self.pairs[id].b]];
            pushed.extend(
                grains
                    .iter()
                    .filter(|grain| impulse > 0.0 && grain.role == Role::Sleeper)
                    .map(|grain| grain.ball),
            );
        });
        pushed
    }

    pub fn solve(mut self, rules: &Rules) -> Result<Outcome, Fault> {
        let (h, deepest) = (self.length, rules.crowd_overlap * self.smallest);
        let has_friction = self.grains.iter().any(|grain| grain.friction > 0.0);
        let has_sleepers = self
            .pairs
            .iter()
            .any(|pair| [pair.a, pair.b].iter().any(|&slot| self.grains[slot].role == Role::Sleeper));
        let x: Vec<DVec2> = self.grains.iter().map(|grain| self.free_velocity(grain, rules)).collect();
        let rims = self.grains.iter().filter(|_| has_friction).map(|grain| grain.rim).collect();
        let first_speed =
            self.typical_speed(&self.grains.iter().map(|grain| grain.state.velocity).collect::<Vec<_>>());
        let free = Sweeper::new(x, rims);
        let (mut sweeper, mut waiting) = (Sweeper::new(free.x.clone(), free.rims.clone()), self.open_pairs());
        let reach = self.clearance + LIKELY_CLOSING * h * first_speed;
        let mut rows = self.take_rows(&mut waiting, &sweeper.x, reach, rules);
        sweeper.add(&rows);
        self.add_drags(&mut sweeper, rules);
        let tolerance = |speed: f64| {
            let wanted = (VELOCITY_TOLERANCE[1] * speed).max(VELOCITY_TOLERANCE[2] * rules.pull() * h);
            wanted.min(VELOCITY_TOLERANCE[0] * deepest / h)
        };
        let (mut speed, mut may_solve_directly) = (first_speed, true);
        for round in 0.. {
            let goal = if round < MOST_ROUNDS { tolerance(speed) } else { tolerance(f64::INFINITY) };
            let mut is_done = sweeper.relax(SWEEPS_A_ROUND, goal) || round >= 4 * MOST_ROUNDS;
            if !is_done && may_solve_directly && round >= DIRECT_ROUND && rows.len() <= DIRECT_ROWS {
                // The second time, friction is bounded by the true normal impulses.
                let solve = |guess: &Sweeper| solve_directly(guess, &rows, &free);
                match solve(&sweeper).and_then(|first| solve(&first)) {
                    Ok(solved) => (sweeper, is_done) = (solved, true),
                    Err(_) => may_solve_directly = false,
                }
            }
            if has_sleepers {
                let pushed = self.pushed_sleepers(&sweeper);
                if !pushed.is_empty() {
                    return Ok(Outcome::Wake(pushed));
                }
            }
            let more = self.take_rows(&mut waiting, &sweeper.x, reach, rules);
            if is_done && more.is_empty() {
                break;
            }
            sweeper.add(&more);
            rows.extend(more);
            speed = self.typical_speed(&sweeper.x);
        }
        let mut step = Step::from_impulses(self, sweeper, rules);
        step.remove_overlap((OVERLAP_FOR_A_STRIDE * speed * h).min(deepest), rules)?;
        step.find_airborne(rules);
        let spare_energy = -step.energy_change(rules);
        step.rebound(spare_energy, tolerance(speed), rules);
        step.take_stock(rules);
        Ok(Outcome::Step(Box::new(step)))
    }
}

impl Step {
    fn from_impulses(mut field: Field, mut sweeper: Sweeper, rules: &Rules) -> Self {
        let (h, count) = (field.length, field.grains.len());
        let mut takings = Takings::default();
        let (mut is_airborne, mut lift) = (vec![true; count], 0.0);
        field.grains.iter_mut().for_each(|grain| grain.state.resistance = DVec2::ZERO);
        for drag in sweeper.drags() {
            let grain = &mut field.grains[drag.slot];
            (grain.state.resistance, is_airborne[drag.slot]) = (drag.change * (grain.mass / h), false);
        }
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
            if ring.stance(start, radius).curvature < 0.0 {
                return ring.room_inside(start + way, radius);
            }
        }
        pair.gap + self.field.length * pair.normal.dot(pair.relative(&self.drifts))
    }

    /// Moves balls apart, by position alone, if an overlap would be deeper than `wanted`. Then shortens the
    /// step until none is past the scene's limit, and no ball is past the field's margin.
    ///
    /// All balls weigh the same here, which a heap of very different masses needs to converge.
    fn remove_overlap(&mut self, wanted: f64, rules: &Rules) -> Result<(), Fault> {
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

    fn find_airborne(&mut self, rules: &Rules) {
        for pair in &self.field.pairs {
            if (self.is_airborne[pair.a] || self.is_airborne[pair.b])
                && self.end_gap(pair, rules) + pair.normal.dot(pair.relative(&self.shifts))
                    < self.field.clearance
            {
                (self.is_airborne[pair.a], self.is_airborne[pair.b]) = (false, false);
            }
        }
    }

    fn take_stock(&mut self, rules: &Rules) {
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
