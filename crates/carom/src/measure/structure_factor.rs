//! S(k), the static structure factor.

use std::f64::consts::TAU;

use fearless_simd::{Level, dispatch};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::histogram::mean_rows;
use super::instant::mean;
use super::sampling::{Measure, closed_box, empty_bins};
use super::table::{Cell, Column};
use crate::error::Error;
use crate::world::World;

/// How far S(k) goes by default, in waves to a mean diameter.
const USUAL_WAVES: f64 = 3.0;
/// The most waves that may fit along the box. The time to list the wave vectors grows with the square of this.
const MOST_WAVES: f64 = 20_000.0;
/// The most wave vectors that a bin uses in one sample. Without a limit, the time would grow as the balls squared.
const MOST_IN_A_BIN: usize = 200;
/// The number of balls whose terms are computed together, with vector instructions. It is a power of two.
const GROUP: usize = 32;

/// S(k): the mean of |Σ exp(i k·r)|² / N over the wave vectors k of one length, in any number of samples of one world.
///
/// Only waves that fit the box are used, and of k and −k only one. Where a bin has more than 200 of them, it uses
/// every second, or every third, and so on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StructureFactor {
    /// The largest wavenumber, in 1/m.
    wavenumber: f64,
    /// Each bin's number of wave vectors, and the sum of their values.
    bins: Vec<(u64, f64)>,
}

/// The box as a lattice of its copies.
struct Lattice {
    size: DVec2,
    /// How far the copy above lies to the right, in widths of the box.
    lean: f64,
}

/// A wave with `n` periods along the box's width, and `m` from the box to its copy above.
struct Wave {
    n: usize,
    m: i32,
    bin: usize,
}

impl StructureFactor {
    /// An empty measure of `world`, up to `wavenumber` in 1/m, or else to three waves in a mean diameter. The box needs
    /// all four sides.
    pub fn new(world: &World, bins: usize, wavenumber: Option<f64>) -> Result<Self, Error> {
        let cannot = |cause: &str| Error::bad_input(format!("cannot measure the structure factor: {cause}"));
        let lattice = Lattice::of(world).ok_or_else(|| cannot("give the box all four sides"))?;
        if wavenumber.is_none() && world.ball_count() == 0 {
            return Err(cannot("there is no ball yet, so give it a wavenumber"));
        }
        let [least, most] = [1.0, MOST_WAVES].map(|waves| waves * TAU / lattice.size.max_element());
        let usual = USUAL_WAVES * TAU / mean(world, |ball| 2.0 * ball.radius);
        let wavenumber = wavenumber.unwrap_or(usual.min(most));
        if !(wavenumber > least && wavenumber <= most) {
            let rule = format!("choose over {least} and up to {most}");
            return Err(cannot(&format!(
                "it cannot go up to a wavenumber of {wavenumber} in this box; {rule}"
            )));
        }
        Ok(Self { wavenumber, bins: empty_bins(bins)? })
    }

    /// Calls `visit` with each wave that fits the `lattice` and falls in a bin.
    fn visit_waves(&self, lattice: &Lattice, mut visit: impl FnMut(Wave)) {
        let most = (self.wavenumber * lattice.size / TAU).min(DVec2::splat(MOST_WAVES));
        for n in 0..=most.x as usize {
            let middle = n as f64 * lattice.lean;
            let first = if n == 0 { 1 } else { (middle - most.y).ceil() as i32 };
            for m in first..=(middle + most.y).floor() as i32 {
                let k = TAU * DVec2::new(n as f64, f64::from(m) - middle) / lattice.size;
                let bin = (k.length() / self.wavenumber * self.bins.len() as f64) as usize;
                if bin < self.bins.len() {
                    visit(Wave { n, m, bin });
                }
            }
        }
    }

    /// The waves for one sample: at most `MOST_IN_A_BIN` of each bin, at even intervals.
    fn chosen_waves(&self, lattice: &Lattice) -> Vec<Wave> {
        let mut counts = vec![0usize; self.bins.len()];
        self.visit_waves(lattice, |wave| counts[wave.bin] += 1);
        let (mut seen, mut chosen) = (vec![0usize; self.bins.len()], Vec::new());
        self.visit_waves(lattice, |wave| {
            let bin = wave.bin;
            if seen[bin].is_multiple_of(counts[bin].div_ceil(MOST_IN_A_BIN)) {
                chosen.push(wave);
            }
            seen[bin] += 1;
        });
        chosen
    }
}

impl Lattice {
    fn of(world: &World) -> Option<Self> {
        let size = closed_box(world)?.extent();
        // The nearest copy of the point one height up lies as far to the left as the copy of the box does to the right.
        let lean = -world.space().offset(DVec2::ZERO, DVec2::new(0.0, size.y)).x / size.x;
        Some(Self { size, lean })
    }
}

/// A complex number for each ball of a group.
#[derive(Clone, Copy, Default)]
struct Phases {
    real: [f64; GROUP],
    imaginary: [f64; GROUP],
}

impl Phases {
    /// exp(2πi turns) for each of the `turns`, and zeros after them.
    fn of(turns: impl Iterator<Item = f64>) -> Self {
        let mut phases = Self::default();
        for (ball, turns) in turns.enumerate() {
            (phases.imaginary[ball], phases.real[ball]) = libm::sincos(TAU * turns);
        }
        phases
    }

    /// The products with `other`, or with its conjugates if `sign` is −1.
    #[inline(always)]
    fn times(&self, other: &Self, sign: f64) -> Self {
        let mut products = Self::default();
        for ball in 0..GROUP {
            let (real, imaginary) = (other.real[ball], sign * other.imaginary[ball]);
            products.real[ball] = self.real[ball] * real - self.imaginary[ball] * imaginary;
            products.imaginary[ball] = self.real[ball] * imaginary + self.imaginary[ball] * real;
        }
        products
    }

    /// Sets `powers` to `first`, then `first` times these, and so on.
    #[inline(always)]
    fn fill_with_powers(&self, mut first: Self, powers: &mut [Self]) {
        for power in powers {
            *power = first;
            first = first.times(self, 1.0);
        }
    }
}

/// Σ exp(i k·r) for each wave. `turns` has each ball's phase in the longest wave along x, and in that along y.
#[inline(always)]
fn amplitudes(waves: &[Wave], turns: &[DVec2]) -> Vec<DVec2> {
    let mut along_x = vec![Phases::default(); 1 + waves.iter().map(|wave| wave.n).max().unwrap_or(0)];
    let mut along_y =
        vec![Phases::default(); 1 + waves.iter().map(|wave| wave.m.abs()).max().unwrap_or(0) as usize];
    let mut amplitudes = vec![DVec2::ZERO; waves.len()];
    for group in turns.chunks(GROUP) {
        let ones = Phases::of(group.iter().map(|_| 0.0));
        Phases::of(group.iter().map(|turns| turns.x)).fill_with_powers(ones, &mut along_x);
        Phases::of(group.iter().map(|turns| turns.y)).fill_with_powers(ones, &mut along_y);
        for (amplitude, wave) in amplitudes.iter_mut().zip(waves) {
            let terms =
                along_x[wave.n].times(&along_y[wave.m.unsigned_abs() as usize], wave.m.signum().into());
            *amplitude += DVec2::new(sum_by_halves(terms.real), sum_by_halves(terms.imaginary));
        }
    }
    amplitudes
}

/// The sum in an order that suits vector instructions.
#[inline(always)]
fn sum_by_halves(mut terms: [f64; GROUP]) -> f64 {
    for level in (0..GROUP.ilog2()).rev() {
        for index in 0..1 << level {
            terms[index] += terms[index + (1 << level)];
        }
    }
    terms[0]
}

impl Measure for StructureFactor {
    /// A sample without balls adds nothing.
    fn sample(&mut self, world: &World) -> Result<(), Error> {
        let Some(lattice) = Lattice::of(world).filter(|_| world.ball_count() > 0) else { return Ok(()) };
        let waves = self.chosen_waves(&lattice);
        let turns = world.iter_balls().map(|ball| DVec2::from(ball.position) / lattice.size);
        let turns: Vec<DVec2> = turns.map(|turns| turns.with_x(turns.x - lattice.lean * turns.y)).collect();
        let amplitudes = dispatch!(Level::new(), _simd => amplitudes(&waves, &turns));
        for (amplitude, wave) in amplitudes.iter().zip(&waves) {
            let (count, sum) = &mut self.bins[wave.bin];
            *count += 1;
            *sum += amplitude.length_squared() / world.ball_count() as f64;
        }
        Ok(())
    }

    fn columns(&self) -> Vec<Column<'_>> {
        vec![Column::Number("k"), Column::Count("count"), Column::Number("s")]
    }

    fn rows(&self) -> Vec<Vec<Cell<'static>>> {
        mean_rows(&self.bins, self.wavenumber)
    }
}
