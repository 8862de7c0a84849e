//! Reads the files that fills name: CSV, extended XYZ and LAMMPS dumps, each known by its content.

mod csv;
mod frame;
mod lammps;
mod table;
mod xyz;

use std::sync::Arc;

use self::table::{FileError, Table};
use super::columns::Columns;
use super::definition::Scene;
use super::fill::Fill;
use super::ranges::MOST_BALLS;
use super::sides::Sides;
use crate::error::Error;
use crate::error::place::Place;

/// Gives each fill that names a file its `columns`, and the scene its box if a fill asks for that. Returns, for
/// each fill, the line of each row in its file.
pub fn read_files(
    scene: &mut Scene,
    mut open: impl FnMut(&str) -> Result<String, String>,
) -> Result<Vec<Vec<u32>>, Error> {
    let mut lines = vec![Vec::new(); scene.fills.len()];
    let (mut rows, mut frames) = (0, Vec::new());
    for (index, fill) in scene.fills.iter_mut().enumerate() {
        // Past the limit the check refuses the scene, and more files would only fill the memory.
        let Some(name) = fill.csv.clone().filter(|_| fill.columns.is_none() && rows <= MOST_BALLS) else {
            continue;
        };
        let place = Place::entry("fill", index);
        let table = open(&name).map_err(FileError::from).and_then(|text| read(&text, fill));
        let Table { mut columns, lines: row_lines, sides, is_frame } =
            table.map_err(|FileError { line, cause }| {
                let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
                Error::bad_input(format!("fill {index} cannot read {name:?}{line}: {cause}"))
                    .at(place.key("file"))
            })?;
        if let Some(sides) = sides {
            if ![Sides::default(), sides].contains(&scene.sides) {
                let message = format!(
                    "fill {index} takes the box from {name:?}, and the scene has another; remove one"
                );
                return Err(Error::bad_input(message).at(place.key("box_from_file")));
            }
            scene.sides = sides;
        }
        if columns.radius.is_empty() {
            columns.radius = vec![fill.radius.take().unwrap_or_default()[0]; row_lines.len()];
        }
        rows += row_lines.len();
        frames.extend(is_frame.then_some(index));
        (fill.columns, lines[index]) = (Some(Arc::new(columns)), row_lines);
    }
    for index in frames.into_iter().filter(|_| scene.sides.wrap_mask().any()) {
        scene.fills[index].columns.iter_mut().for_each(|columns| wrap(Arc::make_mut(columns), &scene.sides));
    }
    Ok(lines)
}

fn read(text: &str, fill: &Fill) -> Result<Table, FileError> {
    let text = text.trim_start_matches('\u{feff}');
    if lammps::is_dump(text) {
        lammps::read(text, fill)
    } else if xyz::starts_with_a_count(text) && !csv::has_header(text) {
        xyz::read(text, fill)
    } else if fill.frame.is_some() || fill.box_from_file {
        Err("a plain table has no frames and no box; remove `frame` and `box_from_file`".to_owned().into())
    } else {
        csv::read(text, fill)
    }
}

/// Brings centres into a periodic box. Other programs write them unwrapped, or a little outside.
fn wrap(columns: &mut Columns, sides: &Sides) {
    let [low, high] = sides.corners();
    for (axis, coordinates) in
        [&mut columns.x, &mut columns.y].into_iter().enumerate().filter(|&(axis, _)| sides.wraps()[axis])
    {
        let (low, high) = (low[axis], high[axis]);
        for outside in coordinates.iter_mut().filter(|coordinate| !(low..=high).contains(*coordinate)) {
            *outside = low + (*outside - low).rem_euclid(high - low);
        }
    }
}
