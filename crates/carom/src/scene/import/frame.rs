//! What GSD, extended XYZ and the files of LAMMPS share: a series of frames, each with a box and a row for each particle.

use super::table::{FileError, Role, Table, TableBuilder};
use crate::scene::fill::Fill;
use crate::scene::ranges::MOST_BALLS;
use crate::scene::sides::Sides;

/// The largest tilt that counts as none, as a fraction of an edge. Edges computed from angles have this much rounding.
const TILT_ROUNDING: f64 = 1e-14;

/// An iterator over a text's trimmed lines, each with its line number, starting at 1.
#[derive(Clone)]
pub struct Lines<'a>(std::iter::Zip<std::ops::RangeFrom<u32>, std::str::Lines<'a>>);

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self((1..).zip(text.lines()))
    }

    /// The next line, which may be empty.
    pub fn next_raw(&mut self) -> Option<(u32, &'a str)> {
        self.0.next().map(|(number, line)| (number, line.trim()))
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (u32, &'a str);

    /// The next line that is not empty.
    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| self.next_raw()).find(|(_, line)| !line.is_empty())
    }
}

/// Selects the frame that `fill` asks for. A negative number counts from the end, and the default is the last frame.
pub fn choose<T>(mut frames: impl Iterator<Item = T> + Clone, fill: &Fill) -> Result<T, FileError> {
    let (wanted, count) = (fill.frame.unwrap_or(-1), frames.clone().count() as i64);
    if count == 0 {
        return Err("the file ends before the rows of its first frame".into());
    }
    let index = usize::try_from(if wanted < 0 { count + wanted } else { wanted });
    let missing = || format!("there is no frame {wanted}; the file has {count}, numbered from 0").into();
    index.ok().and_then(|index| frames.nth(index)).ok_or_else(missing)
}

/// Parses a line that gives the number of rows in a frame.
pub fn count((number, line): (u32, &str)) -> Result<usize, FileError> {
    match line.parse() {
        Ok(count) if count <= MOST_BALLS => Ok(count),
        Ok(_) => Err(FileError::at(number, format!("a scene holds at most {MOST_BALLS} balls"))),
        Err(_) => Err(FileError::at(number, "this line should give the number of rows in a frame")),
    }
}

/// Parses `text` as exactly `N` numbers separated by whitespace.
pub fn numbers<const N: usize>(text: &str) -> Option<[f64; N]> {
    text.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<f64>>>()?.try_into().ok()
}

/// Reads `count` rows below a header, in the order of their ids if they have any. Programs write many
/// quantities that a ball lacks, so an unknown column is named in a warning, and is no error.
pub fn read_rows<'a>(
    header_line: u32,
    mut roles: Vec<(String, Role)>,
    rows: impl Iterator<Item = (u32, &'a str)>,
    count: usize,
    fill: &Fill,
) -> Result<Table, FileError> {
    roles.iter_mut().filter(|(_, role)| *role == Role::Unknown).for_each(|column| column.1 = Role::Unread);
    let width = roles.len();
    let id_column = roles.iter().position(|(heading, _)| heading == "id" && !fill.skips("id"));
    let mut table = TableBuilder::new(roles, header_line, fill)?;
    let with_id = |(line, row): (u32, &'a str)| {
        let values = row.split_whitespace().count();
        if values != width {
            return Err(FileError::at(line, format!("the row has {values} values and the header {width}")));
        }
        let id = id_column.and_then(|column| row.split_whitespace().nth(column)).map(str::parse::<i64>);
        Ok((id.transpose().map_err(|_| FileError::at(line, "`id` is not a whole number"))?, line, row))
    };
    let mut rows: Vec<_> = rows.take(count).map(with_id).collect::<Result<_, _>>()?;
    if rows.len() < count {
        let cause =
            format!("the frame ends after {} of its {count} rows; choose an earlier `frame`", rows.len());
        return Err(FileError::at(header_line, cause));
    }
    rows.sort_unstable_by_key(|&(id, line, _)| (id, line));
    if let Some([_, (Some(id), line, _)]) =
        rows.windows(2).find(|pair| pair[0].0.is_some() && pair[0].0 == pair[1].0)
    {
        let advice = "to take the rows in their order, add skip = [\"id\"]";
        return Err(FileError::at(*line, format!("an earlier row has the id {id} too; {advice}")));
    }
    rows.into_iter().try_for_each(|(_, line, row)| table.push(row.split_whitespace(), line))?;
    Ok(Table { is_frame: true, ..table.finish(false)? })
}

/// The part of a frame's simulation cell that lies in the plane.
#[derive(Clone, Copy)]
pub struct Cell {
    pub origin: [f64; 2],
    pub far_corner: [f64; 2],
    pub is_tilted: bool,
    pub is_periodic: [bool; 2],
    /// For each axis, whether its lower and upper bounds are open: LAMMPS "shrink-wraps" them around the particles.
    pub is_open: [[bool; 2]; 2],
}

impl Cell {
    /// A closed rectangle, from its bounds along each axis.
    pub fn between([left, right]: [f64; 2], [floor, ceiling]: [f64; 2]) -> Self {
        let (origin, far_corner) = ([left, floor], [right, ceiling]);
        Self { origin, far_corner, is_tilted: false, is_periodic: [false; 2], is_open: [[false; 2]; 2] }
    }

    /// A closed cell, from a corner and the two edges that leave it.
    pub fn spanned_by([left, floor]: [f64; 2], a: [f64; 3], b: [f64; 3]) -> Self {
        let leans =
            |along: f64, across: [f64; 2]| across.iter().any(|x| x.abs() > TILT_ROUNDING * along.abs());
        let is_tilted = leans(a[0], [a[1], a[2]]) || leans(b[1], [b[0], b[2]]);
        Self { is_tilted, ..Self::between([left, left + a[0]], [floor, floor + b[1]]) }
    }
}

/// Converts `cell` to a scene's box if the fill has `box_from_file`. Otherwise returns `None`.
pub fn sides(cell: Option<Cell>, line: u32, fill: &Fill) -> Result<Option<Sides>, FileError> {
    let cause = match cell {
        _ if !fill.box_from_file => return Ok(None),
        None => "the frame gives no box that can be read",
        Some(cell) if cell.is_tilted => "the frame's box is not a rectangle along the axes",
        Some(Cell { origin, far_corner, is_periodic: [x, y], is_open, .. }) => {
            let side = |axis: usize, end: usize| {
                if is_open[axis][end] { None } else { Some([origin, far_corner][end][axis]) }
            };
            let [left, right, floor, ceiling] = [side(0, 0), side(0, 1), side(1, 0), side(1, 1)];
            let [periodic, periodic_x, periodic_y] = [x && y, x && !y, y && !x];
            return Ok(Some(Sides { left, right, floor, ceiling, periodic, periodic_x, periodic_y }));
        }
    };
    Err(FileError::at(line, format!("{cause}; remove `box_from_file`, and write a [box]")))
}
