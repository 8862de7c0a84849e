//! Extended XYZ, as OVITO and ASE read it.

use std::io::{self, Write};

use carom::gsd::Bound;
use carom::{BallState, World};

use super::cell::Cell;

/// OVITO takes the motion from `velo` and `mass`, and ASE from `momenta` and `masses`.
const PROPERTIES: &str = "species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:spin:R:1:id:I:1\
    :masses:R:1:momenta:R:3:ix:I:1:iy:I:1:species_id:I:1";

pub fn write_frame(out: &mut dyn Write, world: &World) -> io::Result<()> {
    let Cell { low: [left, floor], high: [right, ceiling], depth, slide, bounds } = Cell::of(world);
    let [wraps_x, wraps_y] =
        [bounds[0], bounds[2]].map(|bound| if bound == Bound::Periodic { 'T' } else { 'F' });
    // ASE ignores `Origin` and starts its cell at (0, 0), so add `positions` relative to the corner. ASE prefers them
    // to `pos`, and writes them back as `pos`. It keeps `positions_from`, which tells a fill to add the corner again.
    let is_shifted = [left, floor] != [0.0; 2];
    writeln!(out, "{}", world.ball_count())?;
    writeln!(
        out,
        "Lattice=\"{:?} 0 0 {slide} {:?} 0 0 0 {depth:?}\" Origin=\"{left:?} {floor:?} {:?}\" pbc=\"{wraps_x} {wraps_y} F\" \
         Properties={PROPERTIES}{} Time={:?}",
        right - left,
        ceiling - floor,
        -0.5 * depth,
        if is_shifted { ":positions:R:3 positions_from=Origin" } else { "" },
        world.time()
    )?;
    for (index, (ball, id)) in world.iter_balls().zip(world.ids()).enumerate() {
        let BallState { position: [x, y], velocity: [vx, vy], radius, mass, spin, image: [ix, iy], .. } =
            ball;
        // ASE wants a chemical symbol, and X is its placeholder.
        out.write_all(b"X")?;
        write_numbers(out, &[x, y, 0.0, vx, vy, 0.0, radius, mass, spin])?;
        write!(out, " {id}")?;
        write_numbers(out, &[mass, mass * vx, mass * vy, 0.0])?;
        write!(out, " {ix} {iy} {}", world.species(index).unwrap_or_default())?;
        if is_shifted {
            write_numbers(out, &[x - left, y - floor, 0.0])?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Writes each number after a blank.
pub fn write_numbers(out: &mut dyn Write, numbers: &[f64]) -> io::Result<()> {
    numbers.iter().try_for_each(|&number| write!(out, " {}", zmij::Buffer::new().format(number)))
}
