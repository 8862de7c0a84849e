//! Solves a step: the velocities nearest to free flight that leave no overlap at its end.

use glam::DVec2;

use super::direct::solve_directly;
use super::field::{Field, Grain, Pair, RESTING_OVERLAP, Role};
use super::step::Step;
use crate::contact::Fault;
use crate::model::body::Other;
use crate::model::rules::Rules;
use crate::solve::gauss_seidel::{Drag, Row, SWEEPS_A_ROUND, Sweeper};

/// The rounds after which velocities need only keep the overlap within its limit. After four times as many
/// they are taken as they are, and the overlap that they leave is removed.
const MOST_ROUNDS: usize = 250;
/// Each renewal of ballast starts the sweeps' momentum again.
const MOST_ROUNDS_WITH_BALLAST: usize = 3 * MOST_ROUNDS;
/// A crowd with up to this many rows is solved directly, if this many rounds have not solved it.
const DIRECT_ROWS: usize = 300;
const DIRECT_ROUND: usize = 40;
/// A larger one takes on ballast after this many. It is renewed each time that their count has doubled, or
/// the error of those first rounds would stay in it as a force.
const BALLAST_ROUND: usize = 20;
/// Velocities are solved to this share of the deepest overlap in a step. So that a heap does not tremble
/// at that tolerance, also to a share of its typical speed; but not past a share of what it gains in a step.
const VELOCITY_TOLERANCE: [f64; 3] = [0.7, 0.03, 1e-7];
/// Errors add up from layer to layer, so that share of the typical speed is at most this over the heap's depth.
const TOLERANCE_OVER_ALL_LAYERS: f64 = 0.8;
/// The overlap that is left, as a share of a step's typical stride. It too falls as a heap comes to rest.
const OVERLAP_FOR_A_STRIDE: f64 = 0.1;
/// Gaps within this share of the typical stride get their rows before they need them.
const LIKELY_CLOSING: f64 = 0.1;
const SMALL_CROWD: f64 = 300.0;

pub enum Outcome {
    Step(Box<Step>),
    /// These balls are pushed, and must be members before the step can be solved.
    Wake(Vec<usize>),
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

    pub(super) fn free_velocity(&self, grain: &Grain, rules: &Rules) -> DVec2 {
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
        let depth = (self.grains.iter().filter(|grain| grain.is_member()).count() as f64).sqrt();
        let share = VELOCITY_TOLERANCE[1].min(TOLERANCE_OVER_ALL_LAYERS / depth);
        let tolerance = |speed: f64| {
            let wanted = (share * speed).max(VELOCITY_TOLERANCE[2] * rules.pull() * h);
            wanted.min(VELOCITY_TOLERANCE[0] * deepest / h)
        };
        let (mut speed, mut may_solve_directly, mut ballast) = (first_speed, true, Vec::new());
        for round in 0.. {
            let is_early = round < if ballast.is_empty() { MOST_ROUNDS } else { MOST_ROUNDS_WITH_BALLAST };
            let goal = if is_early { tolerance(speed) } else { tolerance(f64::INFINITY) };
            let mut is_done = sweeper.relax(SWEEPS_A_ROUND, goal) || round >= 4 * MOST_ROUNDS;
            if !is_done && may_solve_directly && round >= DIRECT_ROUND && rows.len() <= DIRECT_ROWS {
                // The second time, friction is bounded by the true normal impulses.
                let solve = |guess: &Sweeper| solve_directly(guess, &rows, &free);
                match solve(&sweeper).and_then(|first| solve(&first)) {
                    Ok(solved) => (sweeper, is_done) = (solved, true),
                    Err(_) => may_solve_directly = false,
                }
            }
            let is_lagging = |&(slot, velocity): &(usize, DVec2)| velocity.distance(sweeper.x[slot]) > goal;
            let needs_ballast = if is_done {
                is_early && ballast.iter().any(is_lagging)
            } else {
                let is_due = round % BALLAST_ROUND == 0 && (round / BALLAST_ROUND).is_power_of_two();
                is_due && rows.len() > DIRECT_ROWS && rules.pull() > 0.0
            };
            if needs_ballast {
                (ballast, is_done) = (self.take_on_ballast(&mut sweeper, &rows, rules), false);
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
