//! Follows balls that touch nothing under springs, attractors and drag, to about the rounding of their numbers.
//!
//! The method is Gragg, Bulirsch and Stoer's. It crosses one interval with the midpoint rule in 2, 4, 6, … substeps,
//! and extrapolates the results to substeps of no length. One interval can then span a radian of a spring's swing.

use glam::DVec2;

use crate::model::{ContactSet, ForceScales, VaryingField, VaryingForces};

/// The most crossings of one interval. Each raises the order by two, and more would magnify rounding.
const MOST_CROSSINGS: usize = 8;
/// The allowed difference between the last two extrapolations, as a share of the largest change of velocity. The last
/// one is about a hundred times more accurate than that.
const TOLERANCE: f64 = 1e-13;
/// The longest interval, in radians of the fastest swing or in the shortest times of relaxation.
const WIDEST_SWING: f64 = 1.0;
/// The most that a spring, or the line to an attractor, turns in one interval, in radians.
const WIDEST_TURN: f64 = 0.25;
/// The longest interval in seconds, which is longer than any run.
const LONGEST: f64 = 2e15;
/// The most tries at an interval. The last is taken as it is, since it is then too short for its error to matter.
const MOST_TRIES: usize = 40;
/// What the length of an interval is multiplied by if the extrapolation does not converge.
const SHORTENING: f64 = 0.3;
/// The safety factor on the new length of an interval whose paths would stray too far.
const SHRINKING_MARGIN: f64 = 0.85;

/// How a set's balls move in one interval.
#[derive(Clone, Debug)]
pub struct Passage {
    /// For each ball: how far it gets beyond where its first velocity would take it, and its change of velocity. After
    /// those of the balls comes an entry that stays zero, and then one with the energy that damping takes.
    values: Vec<[DVec2; 2]>,
    has_converged: bool,
}

impl Passage {
    /// Follows the balls of `set`, which must have varying forces, for `span` seconds.
    pub fn of(set: &ContactSet, span: f64) -> Self {
        Motion::of(set).pass(span)
    }

    /// Moves `set` from the start of the passage to its end, which is `span` seconds later.
    pub fn apply(&self, set: &mut ContactSet, span: f64) {
        for (place, &[bend, change]) in self.values[..set.len()].iter().enumerate() {
            set.bodies[place].position += set.velocities[place].linear * span + bend;
            set.velocities[place].linear += change;
        }
        set.dissipated.resistance += self.values[set.len() + 1][0].x;
        set.top_speed = set.velocities.iter().map(|velocity| velocity.size()).fold(0.0, f64::max);
    }
}

/// Returns the longest accurate interval for `set`, and its passage. Gives each ball the acceleration of the parabola
/// that ends where the ball does. That parabola keeps within `stray`, a function of the radius, of the true motion.
pub fn plan_passage(set: &mut ContactSet, stray: impl Fn(f64) -> f64) -> (f64, Passage) {
    let mut motion = Motion::of(set);
    let ForceScales { rate, turning, .. } = motion.scales;
    let mut length = (WIDEST_SWING / rate).min(WIDEST_TURN / turning).min(LONGEST);
    // The largest ratio of a ball's stray to its limit. `misfit` is how far the parabola's acceleration is from the
    // first true one, plus how far it is from the mean one.
    let excess = |length: f64, misfit: &dyn Fn(usize) -> f64| {
        let ratios = (0..set.len()).map(|place| misfit(place) / stray(set.bodies[place].radius));
        0.25 * length * length * ratios.fold(0.0, f64::max)
    };
    let mut tries = 0;
    let passage = loop {
        tries += 1;
        let changes = motion.changes_of_acceleration(length);
        length *= shortening(excess(length, &|place| 0.5 * changes[place].length()) / SHRINKING_MARGIN);
        let passage = motion.pass(length);
        let misfit = |place: usize| {
            let [bend, change] = passage.values[place];
            let parabolas = bend * (2.0 / (length * length));
            parabolas.distance(motion.first_slopes[place][1]) + parabolas.distance(change / length)
        };
        let share = if passage.has_converged { shortening(excess(length, &misfit)) } else { SHORTENING };
        if share == 1.0 || tries == MOST_TRIES {
            break passage;
        }
        // No interval converges across a jump of a force, and a shorter one than this would not move the balls at all.
        let shortest = motion.forces.time_to_pass_jumps(&set.velocities, motion.scales.resolution());
        if length <= shortest {
            break passage;
        }
        length = (length * share).max(shortest);
    };
    for (acceleration, [bend, _]) in set.accelerations.iter_mut().zip(&passage.values) {
        acceleration.linear = *bend * (2.0 / (length * length));
    }
    (length, passage)
}

/// The share of an interval's length at which a stray that is `excess` times its limit would be within it.
fn shortening(excess: f64) -> f64 {
    if excess > 1.0 { SHRINKING_MARGIN / libm::cbrt(excess) } else { 1.0 }
}

/// The equations of motion of one set, in the variables of [`Passage::values`].
struct Motion<'a> {
    forces: &'a VaryingForces,
    scales: ForceScales,
    is_damped: bool,
    first_velocities: Vec<DVec2>,
    first_slopes: Vec<[DVec2; 2]>,
    /// Working memory for [`Motion::add_slopes`].
    ways: Vec<DVec2>,
    velocities: Vec<DVec2>,
    fields: Vec<VaryingField>,
}

impl<'a> Motion<'a> {
    fn of(set: &'a ContactSet) -> Self {
        let forces = set.varying.as_deref().expect("only varying forces are integrated");
        let first_velocities = set.for_varying_forces(|place| set.velocities[place].linear);
        let mut motion = Self {
            forces,
            scales: forces.scales(&set.velocities),
            is_damped: forces.is_damped(),
            ways: first_velocities.clone(),
            velocities: first_velocities.clone(),
            fields: vec![VaryingField::default(); forces.places()],
            first_velocities,
            first_slopes: Vec::new(),
        };
        let mut slopes = motion.zeros();
        motion.add_slopes(0.0, &motion.zeros(), 1.0, &mut slopes);
        Self { first_slopes: slopes, ..motion }
    }

    fn zeros(&self) -> Vec<[DVec2; 2]> {
        vec![[DVec2::ZERO; 2]; self.forces.places() + 1]
    }

    /// Adds to `sums` the rates of change of `values`, `time` seconds into the interval, multiplied by `factor`.
    fn add_slopes(&mut self, time: f64, values: &[[DVec2; 2]], factor: f64, sums: &mut [[DVec2; 2]]) {
        let Self { forces, first_velocities, ways, velocities, fields, .. } = self;
        for (place, (&first, &[bend, change])) in first_velocities.iter().zip(values).enumerate() {
            (ways[place], velocities[place]) = (first * time + bend, first + change);
        }
        forces.at_instant(ways, velocities, fields);
        for (place, (field, sum)) in fields.iter().zip(sums.iter_mut()).enumerate() {
            sum[0] += values[place][1] * factor;
            sum[1] += (forces.steady_field(place).unwrap_or_default() + field.conservative + field.damping)
                * factor;
        }
        if self.is_damped {
            sums[forces.places()][0].x -=
                factor * forces.work(|place| fields[place].damping, |place| velocities[place]);
        }
    }

    /// A quick estimate of how much each ball's acceleration changes in `span` seconds.
    fn changes_of_acceleration(&mut self, span: f64) -> Vec<DVec2> {
        let guess = |&[_, first]: &[DVec2; 2]| [first * (0.5 * span * span), first * span];
        let (values, mut slopes) = (self.first_slopes.iter().map(guess).collect::<Vec<_>>(), self.zeros());
        self.add_slopes(span, &values, 1.0, &mut slopes);
        slopes.iter().zip(&self.first_slopes).map(|(last, first)| last[1] - first[1]).collect()
    }

    /// Crosses `span` seconds with the midpoint rule. The last substep is smoothed, so that the forces at the very end
    /// count too, and a kink just before it is noticed.
    fn cross(&mut self, span: f64, substeps: usize, earlier: &mut Vec<[DVec2; 2]>) -> Vec<[DVec2; 2]> {
        let step = span / substeps as f64;
        earlier.fill([DVec2::ZERO; 2]);
        let mut values: Vec<_> =
            self.first_slopes.iter().map(|slopes| slopes.map(|slope| slope * step)).collect();
        for done in 1..substeps {
            self.add_slopes(done as f64 * step, &values, 2.0 * step, earlier);
            std::mem::swap(earlier, &mut values);
        }
        self.add_slopes(span, &values, step, earlier);
        for (value, earlier) in values.as_flattened_mut().iter_mut().zip(earlier.as_flattened()) {
            *value = (*value + *earlier) * 0.5;
        }
        values
    }

    fn pass(&mut self, span: f64) -> Passage {
        // The latest diagonal of Neville's scheme, from the lowest order to the highest.
        let (mut table, mut spare) = (Vec::<Vec<[DVec2; 2]>>::with_capacity(MOST_CROSSINGS), self.zeros());
        for crossing in 1..=MOST_CROSSINGS {
            let mut values = self.cross(span, 2 * crossing, &mut spare);
            for (order, older) in table.iter_mut().enumerate() {
                let ratio = crossing as f64 / (crossing - order - 1) as f64;
                let weight = 1.0 / (ratio * ratio - 1.0);
                for (value, older) in values.as_flattened_mut().iter_mut().zip(older.as_flattened_mut()) {
                    let older = std::mem::replace(older, *value);
                    *value += (*value - older) * weight;
                }
            }
            let has_converged = table.last().is_some_and(|less_exact| self.agree(&values, less_exact, span));
            if has_converged || crossing == MOST_CROSSINGS {
                return Passage { values, has_converged };
            }
            table.push(values);
        }
        unreachable!("the last crossing returns")
    }

    /// Whether two estimates of an interval of `span` seconds agree to within the tolerance.
    fn agree(&self, values: &[[DVec2; 2]], others: &[[DVec2; 2]], span: f64) -> bool {
        let own = self.forces.places();
        let size = |[bend, change]: [DVec2; 2]| (bend / span).abs().max(change.abs()).max_element();
        let largest = values[..own].iter().map(|&value| size(value)).fold(0.0, f64::max);
        let allowed = TOLERANCE * largest + (self.scales.noise() + f64::EPSILON * self.scales.pull) * span;
        values[..own].iter().zip(others).all(|(a, b)| size([a[0] - b[0], a[1] - b[1]]) <= allowed)
    }
}
