//! The `--thermo`, `--speeds` and `--pair-correlation` files.

use std::path::Path;

use carom::World;
use carom::statistics::{Bin, PairCorrelation, SpeedHistogram, compressibility, temperature};
use carom::table::Cell;
use carom::table::Column::{Count, Number};

use crate::failure::Failure;
use crate::samples::Recorder;
use crate::table::Table;

/// One row for each sample.
pub struct Thermo {
    table: Table,
    /// The previous row's time, and the integral of the pressure up to it.
    previous: Option<(f64, f64)>,
}

impl Thermo {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let numbers = ["time", "temperature", "energy", "pressure", "compressibility"].map(Number);
        let columns = [&numbers[..], &["pair", "floor", "wall", "obstacle"].map(Count)].concat();
        Ok(Self { table: Table::create("--thermo", path, &columns)?, previous: None })
    }
}

impl Recorder for Thermo {
    fn sample(&mut self, world: &World) -> Result<(), Failure> {
        let time = world.time();
        let now = world.pressure().map(|mean| (time, mean * time));
        let before = std::mem::replace(&mut self.previous, now);
        let pressure = now.zip(before).map(|(now, before)| (now.1 - before.1) / (now.0 - before.0));
        let z = pressure.and_then(|pressure| compressibility(world, pressure));
        let numbers =
            [time, temperature(world), world.energy(), pressure.unwrap_or(f64::NAN), z.unwrap_or(f64::NAN)];
        let impacts = world.impact_counts();
        let counts = [impacts.pair, impacts.floor, impacts.wall, impacts.obstacle];
        self.table.push(numbers.map(Cell::Number).into_iter().chain(counts.map(Cell::Count)))
    }

    fn finish(self: Box<Self>) -> Result<(), Failure> {
        self.table.finish()
    }
}

pub struct Speeds {
    table: Table,
    histogram: SpeedHistogram,
}

impl Speeds {
    pub fn create(path: &Path, histogram: SpeedHistogram) -> Result<Self, Failure> {
        let columns = [Number("speed"), Count("count"), Number("density"), Number("maxwell")];
        Ok(Self { table: Table::create("--speeds", path, &columns)?, histogram })
    }
}

impl Recorder for Speeds {
    fn sample(&mut self, world: &World) -> Result<(), Failure> {
        self.histogram.add(world);
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<(), Failure> {
        for bin in self.histogram.bins() {
            self.table.push(cells(&bin).chain([Cell::Number(self.histogram.maxwell(&bin))]))?;
        }
        self.table.finish()
    }
}

pub struct Pairs {
    table: Table,
    correlation: PairCorrelation,
}

impl Pairs {
    pub fn create(path: &Path, correlation: PairCorrelation) -> Result<Self, Failure> {
        let columns = [Number("r"), Count("count"), Number("g")];
        Ok(Self { table: Table::create("--pair-correlation", path, &columns)?, correlation })
    }
}

impl Recorder for Pairs {
    fn sample(&mut self, world: &World) -> Result<(), Failure> {
        self.correlation.add(world);
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<(), Failure> {
        self.correlation.bins().iter().try_for_each(|bin| self.table.push(cells(bin)))?;
        self.table.finish()
    }
}

fn cells(bin: &Bin) -> impl Iterator<Item = Cell<'static>> + use<> {
    [Cell::Number(0.5 * (bin.from + bin.to)), Cell::Count(bin.count), Cell::Number(bin.value)].into_iter()
}
