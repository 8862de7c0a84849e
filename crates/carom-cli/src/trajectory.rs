//! The `--trajectory` file.

use std::io::{self, Write};
use std::path::Path;

use carom::table::{BALL_COLUMNS, ball_rows};
use carom::{BallState, World};

use crate::failure::Failure;
use crate::output::{OutputFile, format_of};
use crate::samples::Recorder;
use crate::table::Table;

pub fn create(path: &Path) -> Result<Box<dyn Recorder>, Failure> {
    Ok(match format_of("--trajectory", path, &["csv", "parquet", "xyz", "extxyz"])? {
        "xyz" | "extxyz" => Box::new(Frames(OutputFile::create(path)?)),
        _ => Box::new(Rows(Table::create("--trajectory", path, BALL_COLUMNS)?)),
    })
}

/// One row for each ball at each moment.
struct Rows(Table);

impl Recorder for Rows {
    fn sample(&mut self, world: &World) -> Result<(), Failure> {
        ball_rows(world).try_for_each(|row| self.0.push(row))
    }

    fn finish(self: Box<Self>) -> Result<(), Failure> {
        self.0.finish()
    }
}

/// Extended XYZ, as OVITO and ASE read it.
struct Frames(OutputFile);

impl Recorder for Frames {
    fn sample(&mut self, world: &World) -> Result<(), Failure> {
        self.0.write(|out| write_frame(out, world))
    }

    fn finish(self: Box<Self>) -> Result<(), Failure> {
        self.0.finish()
    }
}

fn write_frame(out: &mut dyn Write, world: &World) -> io::Result<()> {
    let (sides, [view_low, view_high]) = (world.scene().sides, world.view());
    let [left, floor] = [sides.left.unwrap_or(view_low[0]), sides.floor.unwrap_or(view_low[1])];
    let [right, ceiling] = [sides.right.unwrap_or(view_high[0]), sides.ceiling.unwrap_or(view_high[1])];
    let depth = world.iter_balls().map(|ball| 2.0 * ball.radius).reduce(f64::max).unwrap_or(1.0);
    let periodic = if sides.periodic { "T T F" } else { "F F F" };
    writeln!(out, "{}", world.ball_count())?;
    writeln!(
        out,
        "Lattice=\"{:?} 0 0 0 {:?} 0 0 0 {depth:?}\" Origin=\"{left:?} {floor:?} {:?}\" pbc=\"{periodic}\" \
         Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:spin:R:1:id:I:1 Time={:?}",
        right - left,
        ceiling - floor,
        -0.5 * depth,
        world.time()
    )?;
    let mut digits = ryu::Buffer::new();
    for (index, BallState { position: [x, y], velocity: [vx, vy], radius, mass, spin, .. }) in
        world.iter_balls().enumerate()
    {
        // ASE wants a chemical symbol, and X is its placeholder.
        out.write_all(b"X ")?;
        for number in [x, y, 0.0, vx, vy, 0.0, radius, mass, spin] {
            write!(out, "{} ", digits.format(number))?;
        }
        writeln!(out, "{index}")?;
    }
    Ok(())
}
