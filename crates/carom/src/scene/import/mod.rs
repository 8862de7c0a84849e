//! Reads the files that fills name: tables, extended XYZ, LAMMPS dumps and data files, and GSD. Content decides the format.

mod csv;
mod frame;
mod hoomd;
mod kind;
mod lammps_data;
mod lammps_dump;
mod momenta;
mod table;
mod xyz;
mod xyz_comment;

use std::borrow::Cow;
use std::sync::Arc;

pub use self::kind::Kind;
use self::table::{FileError, Table};
use super::by_species::BySpecies;
use super::columns::Columns;
use super::definition::Scene;
use super::fill::Fill;
use super::ranges::MOST_BALLS;
use super::sides::Sides;
use crate::error::Error;
use crate::error::place::Place;
use crate::gsd;
use crate::sheet::Sheet;

const FORMATS: &str =
    "a table with a header such as x,y,radius, extended XYZ, GSD, or a LAMMPS dump or data file";

/// Reads each fill's file into its `columns`, and sets the scene's box if a fill has `box_from_file`. Returns, for each
/// fill, the line number of each row in its file.
pub fn read_files(
    scene: &mut Scene,
    by_species: &[BySpecies],
    mut open: impl FnMut(&str) -> Result<Vec<u8>, String>,
) -> Result<Vec<Vec<u32>>, Error> {
    let mut lines = vec![Vec::new(); scene.fills.len()];
    let (mut rows, mut fills_from_frames) = (0, Vec::new());
    for (index, fill) in scene.fills.iter_mut().enumerate() {
        // Stop reading: the scene's check will refuse this many balls, and more files would only use up memory.
        if rows > MOST_BALLS {
            break;
        }
        let (Some(name), None) = (fill.file.clone(), &fill.columns) else { continue };
        let place = Place::entry("fill", index);
        let unreadable = |FileError { line, cause }| {
            let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
            Error::bad_input(format!("fill {index} cannot read {name:?}{line}: {cause}"))
                .at(place.key("file"))
        };
        let bytes = open(&name).map_err(FileError::from);
        let mut table = bytes.and_then(|bytes| read(&bytes, fill)).map_err(unreadable)?;
        by_species[index].complete(index, fill, &mut table.columns)?;
        complete(&mut table, fill, by_species[index].states_mass).map_err(unreadable)?;
        if let Some(sides) = table.sides {
            scene.sides = combine(scene.sides, sides).ok_or_else(|| {
                let message = format!(
                    "fill {index} takes the box from {name:?}, and the scene has another; remove one"
                );
                Error::bad_input(message).at(place.key("box_from_file"))
            })?;
        }
        fill.warnings.extend(table.warnings.iter().map(|warning| format!("in {name:?}, {warning}")));
        rows += table.columns.x.len();
        if table.is_frame {
            fills_from_frames.push(index);
        }
        (fill.columns, lines[index]) = (Some(Arc::new(table.columns)), table.lines);
    }
    for index in fills_from_frames {
        if let Some(columns) = &mut scene.fills[index].columns {
            wrap(Arc::make_mut(columns), &scene.sides);
        }
    }
    Ok(lines)
}

fn read(bytes: &[u8], fill: &Fill) -> Result<Table, FileError> {
    if bytes.starts_with(&gsd::MAGIC) {
        return hoomd::read(bytes, fill);
    }
    let text = str::from_utf8(bytes).map_err(|_| "this is neither GSD nor UTF-8 text; save it as UTF-8")?;
    let text = text.trim_start_matches('\u{feff}');
    let text = if text.contains('\n') { Cow::Borrowed(text) } else { Cow::Owned(text.replace('\r', "\n")) };
    let kind = match Kind::of(&text) {
        Some(Kind::LammpsDump) => return lammps_dump::read(&text, fill),
        Some(Kind::LammpsData) => return lammps_data::read(&text, fill),
        other => other.unwrap_or(Kind::Table),
    };
    // Look for a table's header before trusting `kind`: a table's title may look like the start of another format.
    let sheet = Sheet::new(&text, csv::BALLS);
    let has_column = |axis| sheet.headings.iter().any(|heading| heading.eq_ignore_ascii_case(axis));
    let has_header = has_column("x") && has_column("y");
    let asks_for_a_frame = fill.frame.is_some() || fill.box_from_file;
    if !asks_for_a_frame && (has_header || kind == Kind::Table) {
        return csv::read(&sheet, fill);
    }
    match kind {
        _ if has_header => {
            Err("a plain table has no frames and no box; remove `frame` and `box_from_file`".into())
        }
        Kind::Xyz => xyz::read(&text, fill),
        Kind::Table => Err(format!("it is in no format that Carom knows; give {FORMATS}").into()),
        other => Err(format!("it is {}; give {FORMATS}", other.name()).into()),
    }
}

/// Finishes a table once the fill's radii and masses are known: requires radii, and converts momenta to velocities.
fn complete(table: &mut Table, fill: &Fill, states_mass: bool) -> Result<(), FileError> {
    if let Some(radius) =
        table.usual_radius.filter(|_| table.columns.radius.is_empty() && fill.radius.is_none())
    {
        table.columns.radius = vec![radius; table.columns.x.len()];
    }
    if table.columns.radius.is_empty() {
        let cause = "the header has no column `radius` or `diameter`; add one, or give the fill one radius, \
            or one for each species";
        return Err(FileError {
            line: Some(table.header_line).filter(|&line| line > 0),
            cause: cause.into(),
        });
    }
    if table.momenta.iter().any(|components| !components.is_empty()) {
        momenta::give_velocities(table, if states_mass { Some(fill.mass) } else { None })?;
    }
    if fill.species.is_some() || table.has_placeholder_species {
        table.columns.species = Vec::new();
    }
    Ok(())
}

/// Merges a file's box with the scene's `own`, which may supply the sides that the file lacks. `None` if they conflict.
fn combine(own: Sides, from_file: Sides) -> Option<Sides> {
    let mut combined = from_file;
    for (side, coordinate) in own.coordinates() {
        if from_file.coordinates().all(|(given, _)| given != side) {
            combined.place(side, coordinate);
        }
    }
    let are_all_added =
        own.coordinates().count() + from_file.coordinates().count() == combined.coordinates().count();
    if own == combined || (are_all_added && !own.wrap_mask().any()) { Some(combined) } else { None }
}

/// Wraps centres into a periodic box. Other programs write them unwrapped, or slightly outside.
fn wrap(columns: &mut Columns, sides: &Sides) {
    let [low, high] = sides.corners();
    let axes = [&mut columns.x, &mut columns.y].into_iter().enumerate();
    for (axis, coordinates) in axes.filter(|&(axis, _)| sides.wraps()[axis]) {
        let (low, high) = (low[axis], high[axis]);
        for outside in coordinates.iter_mut().filter(|coordinate| !(low..=high).contains(*coordinate)) {
            *outside = low + (*outside - low).rem_euclid(high - low);
        }
    }
}
