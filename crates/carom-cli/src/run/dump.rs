//! The text dump of LAMMPS, as OVITO and ASE read it.

use std::io::{self, Write};

use carom::gsd::Bound;
use carom::{BallState, World};

use super::cell::Cell;
use super::xyz::write_numbers;

pub const FORMATS: [&str; 2] = ["dump", "lammpstrj"];

/// Writes the present state as the frame of this time `step`.
pub fn write_frame(out: &mut dyn Write, world: &World, step: u64) -> io::Result<()> {
    let Cell { low, high, depth, slide, bounds } = Cell::of(world);
    let [left, right, floor, ceiling] = bounds.map(|bound| match bound {
        Bound::Open => 's',
        Bound::Wall => 'f',
        Bound::Periodic => 'p',
    });
    writeln!(out, "ITEM: TIME\n{:?}\nITEM: TIMESTEP\n{step}", world.time())?;
    writeln!(out, "ITEM: NUMBER OF ATOMS\n{}", world.ball_count())?;
    // LAMMPS gives a cell that leans by the rectangle round it, and a third number in each line.
    let is_sheared = slide != 0.0 || world.settings().shear != 0.0;
    writeln!(
        out,
        "ITEM: BOX BOUNDS {}{left}{right} {floor}{ceiling} ff",
        if is_sheared { "xy xz yz " } else { "" }
    )?;
    let along_x = [low[0] + slide.min(0.0), high[0] + slide.max(0.0), slide];
    for [from, to, tilt] in [along_x, [low[1], high[1], 0.0], [-0.5 * depth, 0.5 * depth, 0.0]] {
        write!(out, "{from:?} {to:?}")?;
        if is_sheared { writeln!(out, " {tilt:?}")? } else { writeln!(out)? }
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
