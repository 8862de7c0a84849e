//! The particles in a GSD file, as HOOMD-blue and Carom write them.

use super::frame::{self, Cell};
use super::table::{FileError, Table};
use crate::gsd::{BOUNDS, Bound, CENTRE, Chunk, File};
use crate::scene::fill::Fill;
use crate::scene::ranges::{LONGEST_NAME, MOST_BALLS};

/// What GSD takes for a file that gives no diameters and no types.
const USUAL_RADIUS: f64 = 0.5;
const USUAL_TYPE: &str = "A";
/// What a ball has no use for: the name in `skip`, and the chunk that shows that a file has it.
const UNREAD: [(&str, &str); 3] =
    [("charge", "particles/charge"), ("body", "particles/body"), ("bonds", "bonds/group")];

/// One frame. A writer leaves out a chunk that is as in the first frame, or that has GSD's default throughout.
struct Frame<'a> {
    file: File<'a>,
    index: usize,
    fill: &'a Fill,
}

pub fn read(bytes: &[u8], fill: &Fill) -> Result<Table, FileError> {
    let file = File::open(bytes)?;
    let frame = Frame { index: frame::choose(0..file.frame_count()?, fill)?, file, fill };
    let count = frame.numbers::<1>("particles/N")?.map_or(0, |[count]| count as usize);
    if !(1..=MOST_BALLS).contains(&count) {
        return Err(
            format!("the frame has {count} particles; choose a `frame` with 1 to {MOST_BALLS}").into()
        );
    }
    let centre = frame.numbers(CENTRE)?.unwrap_or([0.0; 2]);
    let mut table = Table { is_frame: true, usual_radius: Some(USUAL_RADIUS), ..Table::default() };
    let columns = &mut table.columns;
    // A particle that has no position is at the centre, where there is room for only one.
    let positions = frame.in_plane("position", "z", count)?.or((count == 1).then(|| [vec![0.0], vec![0.0]]));
    let positions = positions.ok_or("the frame has no `particles/position`")?;
    [columns.x, columns.y] = [0, 1].map(|axis| positions[axis].iter().map(|x| x + centre[axis]).collect());
    [columns.vx, columns.vy] = frame.in_plane("velocity", "vz", count)?.unwrap_or_default();
    [columns.mass] = frame.particles("mass", count)?.unwrap_or_default();
    let [diameters] = frame.particles("diameter", count)?.unwrap_or_default();
    columns.radius = diameters.into_iter().map(|diameter| 0.5 * diameter).collect();
    (columns.spin, columns.species) = (frame.spins(count)?, frame.species(count)?);

    let mut unread = Vec::new();
    for (name, chunk) in UNREAD {
        if !fill.skips(name)
            && frame.chunk(chunk)?.is_some_and(|chunk| chunk.bytes.iter().any(|&byte| byte != 0))
        {
            unread.push(name);
        }
    }
    table.warn_of_unread("chunk", &unread);
    table.sides = frame::sides(frame.cell(centre)?, 0, fill).map_err(|error| error.cause)?;
    Ok(table)
}

impl Frame<'_> {
    fn chunk(&self, name: &str) -> Result<Option<Chunk<'_>>, String> {
        match self.file.chunk(self.index, name)? {
            None => self.file.chunk(0, name),
            found => Ok(found),
        }
    }

    /// A chunk that is a list of `N` numbers.
    fn numbers<const N: usize>(&self, name: &str) -> Result<Option<[f64; N]>, String> {
        let read = |chunk: Chunk| {
            chunk.column(0).try_into().map_err(|_| format!("`{name}` should have {N} numbers"))
        };
        self.chunk(name)?.map(read).transpose()
    }

    /// The `N` columns of a chunk that has a row for each of `count` particles, unless the fill skips it.
    fn particles<const N: usize>(&self, name: &str, count: usize) -> Result<Option<[Vec<f64>; N]>, String> {
        let path = format!("particles/{name}");
        let chunk = match self.file.chunk(self.index, &path)? {
            None => self.file.chunk(0, &path)?.filter(|first| first.rows == count),
            own => own,
        };
        let Some(chunk) = chunk.filter(|_| !self.fill.skips(name)) else { return Ok(None) };
        if (chunk.rows, chunk.columns) != (count, N) {
            return Err(format!("`{path}` should have {N} numbers for each of {count} particles"));
        }
        Ok(Some(std::array::from_fn(|column| chunk.column(column))))
    }

    /// The x and y of a vector for each particle. Its z, which `skip` knows as `third`, must be zero.
    fn in_plane(&self, name: &str, third: &str, count: usize) -> Result<Option<[Vec<f64>; 2]>, String> {
        let Some([x, y, z]) = self.particles(name, count)? else { return Ok(None) };
        match z.iter().find(|&&z| z != 0.0 && !self.fill.skips(third)) {
            None => Ok(Some([x, y])),
            Some(z) => Err(format!(
                "a `{name}` has z = {z}, but Carom is two-dimensional; to drop it, give the fill skip = [{third:?}]"
            )),
        }
    }

    /// GSD has the angular momentum L as the quaternion 2 q L, where q is the particle's orientation.
    fn spins(&self, count: usize) -> Result<Vec<f64>, String> {
        let Some(p) = self.particles::<4>("angmom", count)? else { return Ok(Vec::new()) };
        let Some([_, _, inertias]) = self.particles("moment_inertia", count)? else { return Ok(Vec::new()) };
        let orientations = self.particles::<4>("orientation", count)?;
        let spin = |row: usize| {
            let q =
                orientations.as_ref().map_or([1.0, 0.0, 0.0, 0.0], |q| q.each_ref().map(|part| part[row]));
            let momentum = 0.5 * (q[0] * p[3][row] - q[3] * p[0][row] - q[1] * p[2][row] + q[2] * p[1][row]);
            if inertias[row] > 0.0 { momentum / inertias[row] } else { 0.0 }
        };
        Ok((0..count).map(spin).collect())
    }

    fn species(&self, count: usize) -> Result<Vec<String>, String> {
        if self.fill.skips("typeid") {
            return Ok(Vec::new());
        }
        let names =
            self.chunk("particles/types")?.map_or_else(|| vec![USUAL_TYPE.to_owned()], |chunk| chunk.texts());
        if names.iter().any(|name| name.chars().count() > LONGEST_NAME) {
            return Err(format!("a name in `particles/types` has over {LONGEST_NAME} characters"));
        }
        let [places] = self.particles("typeid", count)?.unwrap_or_else(|| [vec![0.0; count]]);
        let name = |place: f64| {
            names.get(place as usize).cloned().ok_or_else(|| format!("`particles/types` has no type {place}"))
        };
        places.into_iter().map(name).collect()
    }

    fn cell(&self, [x, y]: [f64; 2]) -> Result<Option<Cell>, String> {
        let Some([width, height, _, tilt, _, _]) = self.numbers("configuration/box")? else {
            return Ok(None);
        };
        let bounds = self.numbers(BOUNDS)?.unwrap_or([f64::from(Bound::Periodic as u8); 4]);
        let is = |bound: Bound, side: usize| bounds[side] == f64::from(bound as u8);
        Ok(Some(Cell {
            is_tilted: tilt != 0.0,
            is_periodic: [0, 2].map(|side| is(Bound::Periodic, side)),
            is_open: [[0, 1], [2, 3]].map(|ends| ends.map(|side| is(Bound::Open, side))),
            ..Cell::between([x - 0.5 * width, x + 0.5 * width], [y - 0.5 * height, y + 0.5 * height])
        }))
    }
}
