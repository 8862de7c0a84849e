//! Thermodynamic quantities, as one row for each sample.

use serde::{Deserialize, Serialize};

use super::averages::{Averages, Moment};
use super::blocks::BlockAverage;
use super::instant::{lost_energy_with, species_temperatures, temperature_with};
use super::sampling::{Measure, box_area, number, species_headings};
use super::table::Column::{Count, Number};
use super::table::{Cell, Column};
use crate::engine::readout::Totals;
use crate::error::Error;
use crate::world::World;
use crate::{Side, SideState};

#[rustfmt::skip]
const COLUMNS: [Column; 25] = [
    Number("time"), Number("temperature"), Number("energy"), Number("pressure"), Number("compressibility"),
    Count("pair"), Count("floor"), Count("wall"), Count("obstacle"),
    Number("work"), Number("heat"), Number("lost"),
    Number("mean_pressure"), Number("pressure_error"),
    Number("mean_compressibility"), Number("compressibility_error"),
    Number("stress_xx"), Number("stress_xy"), Number("stress_yx"), Number("stress_yy"),
    Number("pressure_left"), Number("pressure_right"), Number("pressure_floor"), Number("pressure_ceiling"),
    Count("joint"),
];

/// Extra columns for a scene that has a `[side]` or a `[[change]]`. They come after the species' columns.
#[rustfmt::skip]
const SIDE_COLUMNS: [Column; 13] = [
    Number("area"),
    Number("position_left"), Number("position_right"), Number("position_floor"), Number("position_ceiling"),
    Number("work_left"), Number("work_right"), Number("work_floor"), Number("work_ceiling"),
    Number("heat_left"), Number("heat_right"), Number("heat_floor"), Number("heat_ceiling"),
];

/// A mean, with its uncertainty.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean since the first sample.
    pub mean: f64,
    /// The standard error, estimated from 8 to 32 blocks of samples. `None` with fewer blocks, or if adjacent blocks
    /// are strongly correlated, which means that the run has not settled or is too short.
    pub error: Option<f64>,
}

/// The table of `carom run --thermo`. Each row has the state at a sample, the [`Averages`] since the previous sample,
/// and the mean pressure and Z since the first sample, with their errors.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Thermo {
    species_headings: Vec<String>,
    #[serde(default)]
    has_side_columns: bool,
    previous: Option<Moment>,
    pressure: BlockAverage,
    compressibility: BlockAverage,
    #[serde(skip)]
    latest_row: Option<Vec<Cell<'static>>>,
}

impl Thermo {
    /// An empty table for `world`.
    pub fn new(world: &World) -> Self {
        Self {
            species_headings: species_headings(world, "temperature"),
            has_side_columns: !world.scene().changes.is_empty()
                || Side::ALL.iter().any(|&side| world.settings().side.get(side).is_some()),
            previous: None,
            pressure: BlockAverage::default(),
            compressibility: BlockAverage::default(),
            latest_row: None,
        }
    }

    /// The pressure of a periodic box in N/m, from the first sample to the latest.
    pub fn pressure(&self) -> Option<Estimate> {
        estimate(&self.pressure)
    }

    /// The compressibility factor Z, from the first sample to the latest.
    pub fn compressibility(&self) -> Option<Estimate> {
        estimate(&self.compressibility)
    }

    fn row(&self, world: &World, totals: &Totals, averages: Option<Averages>) -> Vec<Cell<'static>> {
        let impacts = world.impact_counts();
        let mut row = Vec::from([world.time(), temperature_with(world, totals), totals.energy].map(number));
        row.extend([averages.and_then(|a| a.pressure), averages.and_then(|a| a.compressibility)].map(number));
        row.extend([impacts.pair, impacts.floor, impacts.wall, impacts.obstacle].map(Cell::Count));
        row.extend([world.work(), world.heat(), lost_energy_with(world, totals)].map(number));
        for average in [&self.pressure, &self.compressibility] {
            row.extend([average.mean(), average.error()].map(number));
        }
        let stress = averages.and_then(|averages| averages.stress);
        row.extend([(0, 0), (0, 1), (1, 0), (1, 1)].map(|(i, j)| number(stress.map(|stress| stress[i][j]))));
        row.extend(averages.map_or([None; 4], |averages| averages.side_pressures).map(number));
        row.push(Cell::Count(impacts.joint));
        if !self.species_headings.is_empty() {
            row.extend(species_temperatures(world).into_iter().take(self.species_headings.len()).map(number));
        }
        if self.has_side_columns {
            row.push(number(box_area(world)));
            let present = world.sides();
            let sides = Side::ALL.map(|which| present.iter().find(|side| side.side == which));
            let quantities: [fn(&SideState) -> f64; 3] =
                [|side| side.position, |side| side.work, |side| side.heat];
            for quantity in quantities {
                row.extend(sides.map(|side| number(side.map(quantity))));
            }
        }
        row
    }
}

fn estimate(average: &BlockAverage) -> Option<Estimate> {
    Some(Estimate { mean: average.mean()?, error: average.error() })
}

impl Measure for Thermo {
    fn sample(&mut self, world: &World) -> Result<(), Error> {
        let totals = world.totals();
        let now = Moment::with_totals(world, &totals);
        if let Some(Moment { time, .. }) = self.previous.filter(|previous| previous.time > now.time) {
            return Err(Error::bad_input(format!(
                "cannot sample t = {} s after t = {time} s; give each run a measure of its own",
                now.time
            )));
        }
        let averages =
            self.previous.replace(now).and_then(|start| Averages::between(&start, &now, world, &totals));
        if let Some(Averages { duration, pressure, compressibility, thermal_energy, .. }) = averages {
            if let Some(pressure) = pressure {
                self.pressure.add(pressure * duration, duration);
            }
            if let Some(z) = compressibility {
                self.compressibility.add(z * thermal_energy * duration, thermal_energy * duration);
            }
        }
        self.latest_row = Some(self.row(world, &totals, averages));
        Ok(())
    }

    fn columns(&self) -> Vec<Column<'_>> {
        let species = self.species_headings.iter().map(|heading| Number(heading));
        let of_sides = if self.has_side_columns { &SIDE_COLUMNS[..] } else { &[] };
        COLUMNS.into_iter().chain(species).chain(of_sides.iter().copied()).collect()
    }

    fn rows(&self) -> Vec<Vec<Cell<'static>>> {
        self.latest_row.iter().cloned().collect()
    }

    fn is_series(&self) -> bool {
        true
    }
}
