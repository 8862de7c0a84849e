//! The first stage of a step: finds the velocities nearest to free flight that leave no gap negative at the step's end.
//! This is Maury's scheme (2006), with Coulomb friction.

use glam::DVec2;

use super::added_mass::AddedMass;
use super::context::{Role, StepContext};
use super::gap::Gap;
use crate::model::tolerance::{
    LARGE_CROWD, MOST_PASSES, QUIET_SPEED, RESTING_OVERLAP, SPEED_ROUNDING, step_tolerance,
};
use crate::model::{Load, Part, Row, Rules, Twist};
use crate::solve::{GaussSeidel, Solved, Solver, SolverError};

/// The sweeps in a *round*, after which the solver checks whether more contacts need rows.
pub const SWEEPS_A_ROUND: usize = 8;
/// The number of rounds at the full tolerance: a base, and an extra number for each layer of the crowd's depth. After
/// them the tolerance loosens towards one that only keeps the overlap within its limit, because friction can make
/// redundant contacts trade their loads for thousands of sweeps with no effect on any velocity.
const STRICT_ROUNDS: [f64; 2] = [16.0, 2.5];
const MOST_ROUNDS: usize = 1000;
/// The rounds after which slow sweeps get help from the exact solver or added mass. Help recurs at each doubling.
const ROUNDS_BEFORE_HELP: usize = 20;
/// The most contacts for which the help may come from the exact solver.
const MOST_EXACT_CONTACTS: usize = 300;
/// A contact gets its rows early if its gap is within this share of the distance that a typical ball moves in a step.
const LIKELY_CLOSING: f64 = 0.1;
/// With added mass there are this many times as many strict rounds, since each renewal resets the sweeps' momentum.
const PATIENCE_WITH_ADDED_MASS: f64 = 3.0;
/// The typical speed stays above this share of its first value, so the tolerance is not zero if a heap stops dead.
const LEAST_SPEED_SHARE: f64 = 0.3;
/// The typical speed is at least this share of the top speed, so a few fast balls do not get too tight a tolerance.
const TOP_SPEED_SHARE: f64 = 0.1;
/// A gap under this share of a resting heap's deepest overlap counts as closed.
const CLOSED_GAP: f64 = 0.25;

pub enum Verdict {
    Converged,
    NotConverged,
    /// These balls at rest are pushed, and must be members before the step can be solved.
    Wake(Vec<usize>),
}

#[derive(Default)]
pub struct VelocitySolver {
    pub sweeps: GaussSeidel,
    pub rows: Vec<Row>,
    /// The speed that errors are measured against.
    pub typical_speed: f64,
    /// The error allowed in the last solve, in m/s.
    pub tolerance: f64,
    precision: f64,
    /// Each body's velocity at the end of the step, if no contact acted on it.
    pub free: Vec<Twist>,
    least_speed: f64,
    /// The contacts that have no rows yet. A contact gets its rows once its gap could fall under `reach`. The width of
    /// each gap allows for shear and growth, and is −∞ for a contact that is loaded or within reach already.
    waiting: Vec<Gap>,
    reach: f64,

    /// The indices of the normal rows against a floor that has no load yet. `waking_rows` are against balls at rest.
    floor_rows: Vec<usize>,
    waking_rows: Vec<usize>,
    contacts_taken: usize,
    added_mass: Option<AddedMass>,
}

impl VelocitySolver {
    /// Sets up the rows of a step. `precision` is the share of the usual error that may be left for a given speed.
    pub fn new(context: &mut StepContext, precision: f64, rules: &Rules) -> Self {
        let (set, h) = (&context.set, context.length);
        let typical_speed = typical_speed(context, &set.velocities);
        let reach = context.clearance + LIKELY_CLOSING * h * typical_speed;
        let is_open = |&index: &usize| {
            set.contacts[index].ends().map(|end| context.roles[end] != Role::Ignored) == [true; 2]
        };
        let gap = |index: usize| {
            let contact = &set.contacts[index];
            let is_due = contact.is_loaded() || contact.gap < reach;
            let width =
                if is_due { f64::NEG_INFINITY } else { contact.gap + h * contact.opening_by_deformation() };
            Gap::new(index, contact, width)
        };
        let free = free_velocities(context, rules);
        let mut solver = Self {
            sweeps: GaussSeidel::new(&free, &set.compounds),
            rows: Vec::with_capacity(set.contacts.len()),
            typical_speed,
            precision,
            least_speed: LEAST_SPEED_SHARE * typical_speed,
            free,
            waiting: (0..set.contacts.len()).filter(is_open).map(gap).collect(),
            reach,
            ..Self::default()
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
    ) -> Solved<Verdict> {
        let (h, members) = (context.length, context.stepped().count());
        let loosest = step_tolerance::for_overlap(rules.crowd_overlap * context.smallest, h);
        let strict_rounds = STRICT_ROUNDS[0] + STRICT_ROUNDS[1] * (members as f64).sqrt();
        let quiet_speed = QUIET_SPEED * (context.pull * context.smallest).sqrt();
        let fastest = if context.has_resting_base { quiet_speed } else { f64::INFINITY };
        // A long solve finds few new rows, so it takes up to four rounds between two checks.
        let rounds_after = |round: usize| 1 << (round / ROUNDS_BEFORE_HELP).min(2);
        let (mut round, mut rounds) = (1, 1);
        while round <= MOST_ROUNDS {
            let patience =
                strict_rounds * if self.added_mass.is_some() { PATIENCE_WITH_ADDED_MASS } else { 1.0 };
            let easing = (round as f64 / patience).max(1.0);
            let speed = self.precision * self.typical_speed.min(fastest);
            let wanted = step_tolerance::for_rest(speed, members, context.pull * h).min(loosest);
            self.tolerance = (strictness * wanted * (easing * easing) * (easing * easing)).min(loosest);
            let mut is_done =
                self.sweeps.relax_roughly(rounds * SWEEPS_A_ROUND, self.tolerance, &mut solver.effort)?;
            let needs_help =
                !is_done && round % ROUNDS_BEFORE_HELP == 0 && (round / ROUNDS_BEFORE_HELP).is_power_of_two();
            let is_lagging = |added: &AddedMass| is_done && added.lag(&self.sweeps) > self.tolerance;
            if needs_help {
                self.get_help(context, round, solver)?;
            } else if self.added_mass.as_ref().is_some_and(is_lagging) {
                is_done &= !self.renew_added_mass(context);
            }
            let mut pushed = Vec::new();
            for &row in self.waking_rows.iter().filter(|&&row| self.sweeps.multiplier(row) > 0.0) {
                let resting = self.rows[row].bodies.into_iter().filter(|&place| !context.is_stepped(place));
                pushed.extend(resting.map(|place| context.set.balls[place]));
            }
            if !pushed.is_empty() {
                return Ok(Verdict::Wake(pushed));
            }
            if !self.add_rows(context, rules) && is_done && self.sweeps.confirm(self.tolerance) {
                self.write_impulses(context);
                return Ok(Verdict::Converged);
            }
            self.typical_speed = typical_speed(context, self.sweeps.vectors()).max(self.least_speed);
            (round, rounds) = (round + rounds_after(round), rounds_after(round));
        }
        self.sweeps.confirm(self.tolerance);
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
            (&mut *context, sweeps.vectors());
        let mut has_joined = true;
        while std::mem::take(&mut has_joined) {
            let is_due = |gap: &mut Gap| gap.width + h * gap.opening_by(x) < self.reach;
            let mut due: Vec<Gap> = waiting.extract_if(.., is_due).collect();
            due.retain(|gap| {
                let (index, contact) = (gap.index as usize, &set.contacts[gap.index as usize]);
                let least_gap = contact.gap + h * contact.normal_speed(x).min(0.0);
                let both = [roles[contact.a], roles[contact.b]];
                if !both.contains(&Role::Stepped)
                    || (both.contains(&Role::StepIfNear) && least_gap >= *clearance)
                {
                    return true;
                }
                if both.contains(&Role::StepIfNear) {
                    (roles[contact.a], roles[contact.b], has_joined) = (Role::Stepped, Role::Stepped, true);
                } else if both.contains(&Role::WakeIfPushed) {
                    waking_rows.push(rows.len());
                }
                // Nothing can slip between a piston and a ball at rest. The ball wakes before it carries any load.
                let can_slip = !both.contains(&Role::WakeIfPushed)
                    || contact.friction_row(index).inverse_mass(&set.bodies) > 0.0;
                if can_slip && rules.resists(set.other(contact)) {
                    floor_rows.push(rows.len());
                }
                // Treat an overlap as a zero gap, or it would turn into speed. The shifts remove it later.
                let radius = set.bodies[contact.a].radius.min(set.bodies[contact.b].radius);
                let (room, guess) =
                    ((contact.gap - CLOSED_GAP * RESTING_OVERLAP * radius).max(0.0), contact.force * h);
                // On a resting base, keep loaded contacts closed. A gap from the solver's error would unload them.
                let is_kept = *has_resting_base && contact.is_loaded() && room < rules.crowd_overlap * radius;
                let room = if contact.is_rod() || is_kept { 0.0 } else { room };
                let row = contact.normal_row(index);
                rows.push(Row { target: row.target - room / h, multiplier: guess.normal, ..row });
                if can_slip && contact.material.friction > 0.0 {
                    rows.push(Row { multiplier: guess.friction, ..contact.friction_row(index) });
                }
                if let Some(row) = set.rolling_row(index, contact) {
                    rows.push(Row { multiplier: guess.rolling, ..row });
                }
                self.contacts_taken += 1;
                false
            });
            waiting.append(&mut due);
        }
        floor_rows.retain(|&row| {
            let is_carried = if row < first { sweeps.multiplier(row) } else { rows[row].multiplier } > 0.0;
            if is_carried {
                let (index, _) = rows[row].source;
                let row = set.resistance_row(index, &set.contacts[index], rules, h);
                let guess = set.contacts[index].force.resistance * h;
                rows.push(Row { multiplier: guess.clamp(row.range[0], row.range[1]), ..row });
            }
            !is_carried
        });
        sweeps.add(&rows[first..], self.added_mass.as_ref().map_or(&set.bodies, |added| &added.bodies));
        rows.len() > first
    }

    /// Helps sweeps that have not converged by this `round`. A small crowd tries the exact solver first. With friction and
    /// very different masses that often fails, so added mass comes next.
    fn get_help(&mut self, context: &StepContext, round: usize, solver: &mut Solver) -> Solved<()> {
        let may_solve_exactly = self.contacts_taken <= MOST_EXACT_CONTACTS && self.added_mass.is_none();
        let is_first_help = round == ROUNDS_BEFORE_HELP;
        let has_added_mass = !(may_solve_exactly && is_first_help) && self.renew_added_mass(context);
        if may_solve_exactly && !has_added_mass {
            self.solve_exactly(context, (round * SWEEPS_A_ROUND * self.rows.len()) as u64, solver)?;
        }
        Ok(())
    }

    /// Restarts the sweeps from the exact solver's answer, if that finds one within `work`. Sweeps alone converge very
    /// slowly where a ball carries one a million times as heavy.
    fn solve_exactly(&mut self, context: &StepContext, work: u64, solver: &mut Solver) -> Solved<()> {
        self.sweeps.read_multipliers(&mut self.rows);
        let (mut x, bodies) = (self.free.clone(), (&context.set.bodies[..], &context.set.compounds));
        match solver.within(Some(work), |solver| solver.solve_rigid(&mut self.rows, bodies, &mut x, 0.0)) {
            Err(SolverError::Interrupted) => return Err(SolverError::Interrupted),
            Ok(()) | Err(SolverError::FrictionCycles) => {
                self.sweeps = GaussSeidel::with_rows(&self.free, &self.rows, bodies)
            }
            Err(_) => {}
        }
        Ok(())
    }

    /// Gives light balls new [added mass](super::added_mass) where they need it. Returns whether the sweeps were
    /// restarted.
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
        let free =
            added.as_ref().map_or_else(|| self.free.clone(), |added| added.free_velocities(&self.free));
        let bodies = added.as_ref().map_or(&context.set.bodies, |added| &added.bodies);
        self.sweeps = GaussSeidel::with_rows(&free, &self.rows, (bodies, &context.set.compounds));
        self.added_mass = added;
        true
    }
}

/// Each body's velocity at the end of the step, if no contact acted on it.
///
/// A table's resistance must hold a ball against its neighbours as well as against its applied force, or the ball would
/// creep. So the last step's contact forces are used as an estimate, unless a first attempt at this step has failed.
fn free_velocities(context: &StepContext, rules: &Rules) -> Vec<Twist> {
    let (set, h, mut free) = (&context.set, context.length, context.set.velocities.clone());
    let needs_pushes = context.share == 1.0 && set.may_swerve(rules);
    let pushes = if needs_pushes { set.totals(|contact| contact.force) } else { Vec::new() };
    let pushed =
        |place: usize| pushes.get(place).map_or(DVec2::ZERO, |&push| push * (h / set.bodies[place].mass));
    let after = |place: usize, pushed| {
        rules.forces.velocity_after(&set.bodies[place], set.velocities[place], pushed, h)
    };
    for place in (0..set.bodies.len()).filter(|&place| set.bodies[place].is_movable()) {
        free[place] = after(place, pushed(place));
    }
    // A weld pushes too, by as much as it takes to keep its body rigid. That depends on the resistance, so iterate.
    let passes = if needs_pushes && !set.compounds.is_empty() { MOST_PASSES } else { 0 };
    for _ in 0..passes {
        let mut rigid = free.clone();
        set.compounds.members().for_each(|(place, _)| rigid[place].linear += pushed(place));
        set.compounds.expand(&set.compounds.reduce(&rigid), &mut rigid);
        let mut change = 0.0f64;
        for (place, _) in set.compounds.members() {
            let new = after(place, rigid[place].linear - free[place].linear);
            (change, free[place]) = (change.max(new.linear.distance(free[place].linear)), new);
        }
        if change <= SPEED_ROUNDING * context.pull * h {
            break;
        }
    }
    free
}

/// Returns the members' rms speed, for the tolerance. It is raised if a few are much faster, lowered in a small crowd.
fn typical_speed(context: &StepContext, velocities: &[Twist]) -> f64 {
    let (mut sum, mut top, mut count) = (0.0, 0.0f64, 0.0);
    for square in context.stepped().map(|place| velocities[place].linear.length_squared()) {
        (sum, top, count) = (sum + square, top.max(square), count + 1.0);
    }
    f64::sqrt(sum / count).max(TOP_SPEED_SHARE * top.sqrt()) * f64::min(count / LARGE_CROWD, 1.0)
}
