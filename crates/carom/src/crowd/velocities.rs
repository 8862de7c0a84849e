//! The first stage of a step: the velocities nearest to free flight that leave no gap negative at its end.
//! This is Maury's scheme (2006), with Coulomb friction.

use super::added_mass::AddedMass;
use super::context::{Role, StepContext};
use crate::model::contact::Load;
use crate::model::row::{Part, Row};
use crate::model::rules::Rules;
use crate::model::tolerance::{QUIET_SPEED, RESTING_OVERLAP, step_tolerance};
use crate::model::twist::Twist;
use crate::solve::{GaussSeidel, Solver, SolverError};

/// The sweeps between two looks for more rows.
pub const SWEEPS_A_ROUND: usize = 8;
/// The rounds at the full tolerance: for any crowd, and for each layer of its depth. Then the tolerance eases
/// towards the one that only keeps the overlap within its limit. Friction can make redundant contacts trade their
/// loads for thousands of sweeps with no effect on any velocity. Added mass gets three times as many, since each
/// renewal starts the sweeps' momentum again.
const STRICT_ROUNDS: [f64; 2] = [16.0, 2.5];
const MOST_ROUNDS: usize = 1000;
/// Slow sweeps get help after this many rounds, and again each time that the count has doubled. Up to this
/// many contacts get it from the exact solver, and more from added mass.
const ROUNDS_BEFORE_HELP: usize = 20;
const MOST_EXACT_CONTACTS: usize = 300;
/// Gaps within this share of the typical stride get their rows before they need them.
const LIKELY_CLOSING: f64 = 0.1;
/// A crowd of fewer balls is solved more closely, which costs little and which a ball in a sharp wedge needs.
const SMALL_CROWD: f64 = 300.0;

pub enum Verdict {
    Converged,
    NotConverged,
    /// These balls at rest are pushed, and must be members before the step can be solved.
    Wake(Vec<usize>),
}

pub struct VelocitySolver {
    pub sweeps: GaussSeidel,
    pub rows: Vec<Row>,
    /// The speed that errors are measured against.
    pub typical_speed: f64,
    /// The error allowed in the last solve, in m/s.
    pub tolerance: f64,
    precision: f64,
    /// The typical speed falls no lower, so that a step in which a heap stops dead has a tolerance left.
    least_speed: f64,
    /// The contacts that have no rows yet, and the gap under which they get them.
    waiting: Vec<usize>,
    reach: f64,
    /// The normal rows against a floor that has carried nothing yet, and against balls at rest.
    floor_rows: Vec<usize>,
    waking_rows: Vec<usize>,
    contacts_taken: usize,
    added_mass: Option<AddedMass>,
}

impl VelocitySolver {
    /// `precision` is the share of the usual error that may be left for a given speed.
    pub fn new(context: &mut StepContext, precision: f64, rules: &Rules) -> Self {
        let (set, h) = (&context.set, context.length);
        let is_open = |index: &usize| {
            [set.contacts[*index].a, set.contacts[*index].b]
                .iter()
                .all(|&place| context.roles[place] != Role::Ignored)
        };
        let typical_speed = typical_speed(context, |place| set.velocities[place]);
        let mut solver = Self {
            sweeps: GaussSeidel::new(&context.free_velocities, &set.compounds),
            rows: Vec::with_capacity(set.contacts.len()),
            typical_speed,
            tolerance: 0.0,
            precision,
            least_speed: 0.3 * typical_speed,
            waiting: (0..set.contacts.len()).filter(is_open).collect(),
            reach: context.clearance + LIKELY_CLOSING * h * typical_speed,
            floor_rows: Vec::new(),
            waking_rows: Vec::new(),
            contacts_taken: 0,
            added_mass: None,
        };
        solver.add_rows(context, rules);
        solver
    }

    /// Solves to `strictness` times the usual tolerance, and leaves the impulses in the contacts. It goes on
    /// from where an earlier call stopped.
    pub fn solve(
        &mut self,
        context: &mut StepContext,
        strictness: f64,
        rules: &Rules,
        solver: &mut Solver,
    ) -> Result<Verdict, SolverError> {
        let (h, members) = (context.length, context.stepped().count());
        let loosest = step_tolerance::for_overlap(rules.crowd_overlap * context.smallest, h);
        let strict_rounds = STRICT_ROUNDS[0] + STRICT_ROUNDS[1] * (members as f64).sqrt();
        let quiet_speed = QUIET_SPEED * (context.pull * context.smallest).sqrt();
        let fastest = if context.has_resting_base { quiet_speed } else { f64::INFINITY };
        // A long solve finds few new rows, so it takes several rounds between two looks.
        let rounds_after = |round: usize| 1 << (round / ROUNDS_BEFORE_HELP).min(2);
        let rounds = std::iter::successors(Some((1, 1)), |&(round, _)| {
            Some((round + rounds_after(round), rounds_after(round)))
        });
        for (round, rounds) in rounds.take_while(|&(round, _)| round <= MOST_ROUNDS) {
            let patience = strict_rounds * if self.added_mass.is_some() { 3.0 } else { 1.0 };
            let easing = (round as f64 / patience).max(1.0);
            let wanted = step_tolerance::for_rest(
                self.precision * self.typical_speed.min(fastest),
                members,
                context.pull * h,
            )
            .min(loosest);
            self.tolerance = (strictness * wanted * (easing * easing) * (easing * easing)).min(loosest);
            let mut is_done =
                self.sweeps.relax(rounds * SWEEPS_A_ROUND, self.tolerance, &mut solver.effort)?;
            let needs_help =
                !is_done && round % ROUNDS_BEFORE_HELP == 0 && (round / ROUNDS_BEFORE_HELP).is_power_of_two();
            let is_lagging = |added: &AddedMass| is_done && added.lag(&self.sweeps) > self.tolerance;
            if needs_help && self.contacts_taken <= MOST_EXACT_CONTACTS {
                self.solve_exactly(context, (round * SWEEPS_A_ROUND * self.rows.len()) as u64, solver)?;
            } else if needs_help || self.added_mass.as_ref().is_some_and(is_lagging) {
                is_done &= !self.renew_added_mass(context);
            }
            let pushed = self
                .waking_rows
                .iter()
                .filter(|&&row| self.sweeps.multiplier(row) > 0.0)
                .flat_map(|&row| self.rows[row].bodies);
            let pushed: Vec<usize> = pushed
                .filter(|&place| !context.is_stepped(place))
                .map(|place| context.set.balls[place])
                .collect();
            if !pushed.is_empty() {
                return Ok(Verdict::Wake(pushed));
            }
            if !self.add_rows(context, rules) && is_done {
                self.write_impulses(context);
                return Ok(Verdict::Converged);
            }
            self.typical_speed = typical_speed(context, |place| self.sweeps.get(place)).max(self.least_speed);
        }
        self.write_impulses(context);
        Ok(Verdict::NotConverged)
    }

    fn write_impulses(&mut self, context: &mut StepContext) {
        self.sweeps.read_multipliers(&mut self.rows);
        context.set.contacts.iter_mut().for_each(|contact| contact.impulse = Load::default());
        context.set.add_impulses(&self.rows, 1.0);
    }

    /// Makes rows for the waiting contacts that were loaded or now come within reach, and for the resistance of
    /// a floor that now carries a ball. Returns whether there were any.
    fn add_rows(&mut self, context: &mut StepContext, rules: &Rules) -> bool {
        let (first, h) = (self.rows.len(), context.length);
        let Self { sweeps, rows, waiting, floor_rows, waking_rows, .. } = self;
        let (StepContext { set, roles, clearance, has_resting_base, .. }, x) =
            (&mut *context, sweeps.linear());
        let mut has_joined = true;
        while std::mem::take(&mut has_joined) {
            waiting.retain(|&index| {
                let contact = &set.contacts[index];
                let least_gap = contact.gap + h * contact.normal.dot(x[contact.b] - x[contact.a]).min(0.0);
                if least_gap >= self.reach && !contact.is_loaded() {
                    return true;
                }
                let both = [roles[contact.a], roles[contact.b]];
                if !both.contains(&Role::Stepped)
                    || (both.contains(&Role::StepIfNear) && least_gap >= *clearance)
                {
                    return true;
                }
                for place in [contact.a, contact.b].into_iter().filter(|_| both.contains(&Role::StepIfNear)) {
                    (roles[place], has_joined) = (Role::Stepped, true);
                }
                waking_rows.extend(both.contains(&Role::WakeIfPushed).then_some(rows.len()));
                // Neither a piston nor a ball at rest can slip, and the ball wakes before there is any load.
                let can_slip = !both.contains(&Role::WakeIfPushed)
                    || contact.friction_row(index).inverse_mass(&set.bodies) > 0.0;
                floor_rows.extend((can_slip && rules.resists(set.other(contact))).then_some(rows.len()));
                // An overlap is left to be removed by position. Here it would become speed.
                let radius = set.bodies[contact.a].radius.min(set.bodies[contact.b].radius);
                let (room, guess) =
                    ((contact.gap - 0.25 * RESTING_OVERLAP * radius).max(0.0), contact.force.times(h));
                // Rigid contacts would lose their whole load to a gap that is only the solver's error.
                let is_kept = *has_resting_base && contact.is_loaded() && room < rules.crowd_overlap * radius;
                let room = if contact.is_rod() || is_kept { 0.0 } else { room };
                rows.push(Row { target: -room / h, multiplier: guess.normal, ..contact.normal_row(index) });
                if can_slip && contact.material.friction > 0.0 {
                    rows.push(Row { multiplier: guess.friction, ..contact.friction_row(index) });
                }
                rows.extend(
                    set.rolling_row(index, contact).map(|row| Row { multiplier: guess.rolling, ..row }),
                );
                self.contacts_taken += 1;
                false
            });
        }
        floor_rows.retain(|&row| {
            let is_carried = if row < first { sweeps.multiplier(row) } else { rows[row].multiplier } > 0.0;
            let (index, _) = rows[row].source;
            let contact = &set.contacts[index];
            let limit = rules.floor_resistance_on(set.bodies[contact.a].mass) * h;
            let multiplier = (contact.force.resistance * h).clamp(-limit, limit);
            rows.extend(is_carried.then(|| Row { multiplier, ..contact.resistance_row(index, limit) }));
            !is_carried
        });
        sweeps.add(&rows[first..], self.added_mass.as_ref().map_or(&set.bodies, |added| &added.bodies));
        rows.len() > first
    }

    /// Lets the sweeps go on from the exact solver's answer, if that has one within `work`. They crawl where
    /// a ball carries one a million times as heavy.
    fn solve_exactly(
        &mut self,
        context: &StepContext,
        work: u64,
        solver: &mut Solver,
    ) -> Result<(), SolverError> {
        self.sweeps.read_multipliers(&mut self.rows);
        let (mut x, bodies) =
            (context.free_velocities.clone(), (&context.set.bodies[..], &context.set.compounds));
        match solver.within(Some(work), |solver| solver.solve_rigid(&mut self.rows, bodies, &mut x, 0.0)) {
            Err(SolverError::Interrupted) => return Err(SolverError::Interrupted),
            Ok(()) | Err(SolverError::FrictionCycles) => {
                self.sweeps = GaussSeidel::with_rows(&context.free_velocities, &self.rows, bodies)
            }
            Err(_) => {}
        }
        Ok(())
    }

    /// Returns whether the sweeps have changed.
    fn renew_added_mass(&mut self, context: &StepContext) -> bool {
        let masses = context.stepped().map(|place| context.set.bodies[place].mass);
        if context.pull == 0.0 || !AddedMass::could_help(masses) {
            return false;
        }
        self.sweeps.read_multipliers(&mut self.rows);
        let loads = self.rows.iter().filter(|row| row.source.1 == Part::Normal);
        let added = AddedMass::new(context, loads, &self.sweeps);
        if added.is_none() && self.added_mass.is_none() {
            return false;
        }
        self.sweeps = match &added {
            Some(added) => GaussSeidel::with_rows(
                &added.free_velocities(&context.free_velocities),
                &self.rows,
                (&added.bodies, &context.set.compounds),
            ),
            None => GaussSeidel::with_rows(
                &context.free_velocities,
                &self.rows,
                (&context.set.bodies, &context.set.compounds),
            ),
        };
        self.added_mass = added;
        true
    }
}

/// The members' rms speed, or more while some are much faster.
fn typical_speed(context: &StepContext, velocity: impl Fn(usize) -> Twist) -> f64 {
    let (mut sum, mut top, mut count) = (0.0, 0.0f64, 0.0);
    for square in context.stepped().map(|place| velocity(place).linear.length_squared()) {
        (sum, top, count) = (sum + square, top.max(square), count + 1.0);
    }
    f64::sqrt(sum / count).max(0.1 * top.sqrt()) * f64::min(count / SMALL_CROWD, 1.0)
}
