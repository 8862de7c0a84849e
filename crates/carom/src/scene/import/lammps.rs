//! The text dumps of LAMMPS, in its `atom` and `custom` styles.

use super::frame::{self, Cell, Lines};
use super::table::{FileError, Role, Table, is_skipped};
use crate::scene::fill::Fill;

/// The endings of a coordinate's heading, best first: wrapped, unwrapped, and both again as shares of the box.
const COORDINATE_STYLES: [&str; 4] = ["", "u", "s", "su"];

pub fn is_dump(text: &str) -> bool {
    text.trim_start().starts_with("ITEM:")
}

/// What stands above a frame's rows.
#[derive(Clone)]
struct Header<'a> {
    count: Option<(u32, &'a str)>,
    /// The rest of the `BOX BOUNDS` line, and the lines below it.
    bounds: Option<(&'a str, Lines<'a>)>,
    line: u32,
    headings: &'a str,
    rows: Lines<'a>,
}

fn headers(mut lines: Lines<'_>) -> impl Iterator<Item = Header<'_>> + Clone {
    std::iter::from_fn(move || {
        let (mut count, mut bounds) = (None, None);
        loop {
            let (line, text) = lines.next()?;
            let item = text.strip_prefix("ITEM:").unwrap_or_default().trim_start();
            if item == "NUMBER OF ATOMS" {
                count = lines.next();
            } else if let Some(flags) = item.strip_prefix("BOX BOUNDS") {
                bounds = Some((flags, lines.clone()));
            } else if let Some(headings) = item.strip_prefix("ATOMS") {
                return Some(Header { count, bounds, line, headings, rows: lines.clone() });
            }
        }
    })
}

pub fn read(text: &str, fill: &Fill) -> Result<Table, FileError> {
    let Header { count, bounds, line, headings, rows } = frame::choose(headers(Lines::new(text)), fill)?;
    let count = frame::count(count.ok_or(FileError::at(line, "the frame has no `ITEM: NUMBER OF ATOMS`"))?)?;
    let (cell, scaled_zero) = bounds.and_then(|(flags, lines)| read_bounds(flags, lines)).unzip();
    let headings: Vec<String> = headings.split_whitespace().map(str::to_lowercase).collect();
    let has = |wanted: &str| headings.iter().any(|heading| heading == wanted) && !is_skipped(wanted, fill);
    let style = COORDINATE_STYLES.into_iter().find(|style| has(&format!("x{style}"))).unwrap_or_default();
    let (is_scaled, species) = (style.starts_with('s'), if has("element") { "element" } else { "type" });
    let role = |heading: &str| match heading.strip_suffix(style) {
        Some("z") if is_scaled => scaled_zero.map_or(Role::Skipped, Role::OutOfPlane),
        Some(axis @ ("x" | "y" | "z")) => Role::of(axis),
        _ if heading == species => Role::Species,
        _ if heading == "omegaz" => Role::of("spin"),
        _ => Role::of(heading),
    };
    let roles = headings.iter().map(|heading| (heading.clone(), role(heading))).collect();
    let mut rows = rows.take_while(|(_, row)| !row.starts_with("ITEM:"));
    let mut table = frame::read_rows(line, roles, rows.by_ref(), count, fill)?;
    if let Some((line, _)) = rows.next() {
        return Err(FileError::at(
            line,
            format!("the frame has more than the {count} rows that it announces"),
        ));
    }
    if is_scaled {
        let unusable =
            FileError::at(line, "scaled coordinates need a rectangular box; dump `x` and `y` instead");
        let Cell { origin, far_corner, .. } = cell.filter(|cell| !cell.is_tilted).ok_or(unusable)?;
        for (axis, shares) in [&mut table.columns.x, &mut table.columns.y].into_iter().enumerate() {
            shares
                .iter_mut()
                .for_each(|share| *share = origin[axis] + *share * (far_corner[axis] - origin[axis]));
        }
    }
    Ok(Table { sides: frame::sides(cell, line, fill)?, ..table })
}

/// The cell, and the scaled coordinate of z = 0. A triclinic box has a tilt after each pair of bounds.
fn read_bounds(flags: &str, mut lines: Lines) -> Option<(Cell, f64)> {
    let mut axis = || {
        let (_, line) = lines.next()?;
        frame::numbers(line).or_else(|| frame::numbers(line).map(|[low, high]| [low, high, 0.0]))
    };
    let [x, y, z] = [axis()?, axis()?, axis()?];
    let mut boundaries = flags.split_whitespace().filter(|flag| !["xy", "xz", "yz"].contains(flag));
    let is_periodic = [boundaries.next()? == "pp", boundaries.next()? == "pp"];
    let is_tilted = [x[2], y[2], z[2]] != [0.0; 3];
    Some((
        Cell { origin: [x[0], y[0]], far_corner: [x[1], y[1]], is_tilted, is_periodic },
        z[0] / (z[0] - z[1]),
    ))
}
