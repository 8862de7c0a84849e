//! S(k), the static structure factor.

use std::f64::consts::TAU;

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

/// Sets `powers` to exp(2πi `turns` j), for j from 0 on.
fn fill_with_powers(powers: &mut [DVec2], turns: f64) {
    let (sine, cosine) = libm::sincos(TAU * turns);
    let mut power = DVec2::X;
    for entry in powers {
        *entry = power;
        // `rotate` is complex multiplication.
        power = power.rotate(DVec2::new(cosine, sine));
    }
}

impl Measure for StructureFactor {
    /// A sample without balls adds nothing.
    fn sample(&mut self, world: &World) -> Result<(), Error> {
        let Some(lattice) = Lattice::of(world).filter(|_| world.ball_count() > 0) else { return Ok(()) };
        let waves = self.chosen_waves(&lattice);
        let mut along_x = vec![DVec2::ZERO; 1 + waves.iter().map(|wave| wave.n).max().unwrap_or(0)];
        let mut along_y =
            vec![DVec2::ZERO; 1 + waves.iter().map(|wave| wave.m.abs()).max().unwrap_or(0) as usize];
        let mut amplitudes = vec![DVec2::ZERO; waves.len()];
        for ball in world.iter_balls() {
            let turns = DVec2::from(ball.position) / lattice.size;
            fill_with_powers(&mut along_x, turns.x - lattice.lean * turns.y);
            fill_with_powers(&mut along_y, turns.y);
            for (amplitude, wave) in amplitudes.iter_mut().zip(&waves) {
                let upwards = along_y[wave.m.unsigned_abs() as usize];
                let of_y = if wave.m < 0 { upwards.with_y(-upwards.y) } else { upwards };
                *amplitude += along_x[wave.n].rotate(of_y);
            }
        }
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
