//! The text dump of LAMMPS, as OVITO and ASE read it.

use std::io::{self, Write};

use carom::gsd::Bound;
use carom::{BallState, World};

use super::cell::Cell;
use super::xyz::write_numbers;

pub const FORMATS: [&str; 2] = ["dump", "lammpstrj"];

/// Writes the present state as the frame of this time `step`.
pub fn write_frame(out: &mut dyn Write, world: &World, step: u64) -> io::Result<()> {
    let Cell { low, high, depth, bounds } = Cell::of(world);
    let [left, right, floor, ceiling] = bounds.map(|bound| match bound {
        Bound::Open => 's',
        Bound::Wall => 'f',
        Bound::Periodic => 'p',
    });
    writeln!(out, "ITEM: TIME\n{:?}\nITEM: TIMESTEP\n{step}", world.time())?;
    writeln!(out, "ITEM: NUMBER OF ATOMS\n{}", world.ball_count())?;
    writeln!(out, "ITEM: BOX BOUNDS {left}{right} {floor}{ceiling} ff")?;
    for [from, to] in [[low[0], high[0]], [low[1], high[1]], [-0.5 * depth, 0.5 * depth]] {
        writeln!(out, "{from:?} {to:?}")?;
    }
    writeln!(out, "ITEM: ATOMS id type x y z vx vy vz radius mass omegaz ix iy")?;
    for (index, (ball, id)) in world.iter_balls().zip(world.ids()).enumerate() {
        let BallState { position: [x, y], velocity: [vx, vy], radius, mass, spin, image: [ix, iy], .. } =
            ball;
        write!(out, "{id} {}", 1 + world.species(index).unwrap_or_default())?;
        write_numbers(out, &[x, y, 0.0, vx, vy, 0.0, radius, mass, spin])?;
        writeln!(out, " {ix} {iy}")?;
    }
    Ok(())
}
