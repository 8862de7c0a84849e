//! The text dumps of LAMMPS, in its `atom` and `custom` styles.

use super::frame::{self, Cell, Lines};
use super::table::{FileError, Role, Table};
use crate::scene::fill::Fill;

/// The suffixes of a coordinate's heading, preferred first: wrapped, unwrapped, then both as fractions of the box.
const COORDINATE_STYLES: [&str; 4] = ["", "u", "s", "su"];
/// The lower-case headings that mean spin, preferred first. The second is OVITO's.
const SPINS: [&str; 4] = ["omegaz", "angularvelocityz", "spin", "omega"];

/// The header of one frame, with an iterator that starts at its rows.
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
    let has = |wanted: &str| headings.iter().any(|heading| heading == wanted) && !fill.skips(wanted);
    let style = COORDINATE_STYLES.into_iter().find(|style| has(&format!("x{style}"))).unwrap_or_default();
    let (is_scaled, species) = (style.starts_with('s'), if has("element") { "element" } else { "type" });
    let spin = SPINS.into_iter().find(|name| has(name));
    let is_coordinate = |heading: &str| {
        heading.strip_prefix(['x', 'y', 'z']).is_some_and(|ending| COORDINATE_STYLES.contains(&ending))
    };
    let role = |heading: &str| match heading.strip_suffix(style) {
        Some("z") if is_scaled => scaled_zero.map_or(Role::Skipped, Role::OutOfPlane),
        Some(axis @ ("x" | "y" | "z")) => Role::of(axis),
        _ if heading == species => Role::Species,
        _ if Some(heading) == spin => Role::of("spin"),
        _ if SPINS.contains(&heading) => Role::Unread,
        // Skip the coordinates of other styles, which are duplicates. A plain `z` is still checked to be zero.
        _ if heading == "type" || (is_coordinate(heading) && heading != "z") => Role::Skipped,
        _ => Role::of(heading),
    };
    let roles = headings.iter().map(|heading| (heading.clone(), role(heading))).collect();
    let mut rows = rows.take_while(|(_, row)| !row.starts_with("ITEM:"));
    let mut table = frame::read_rows(line, roles, rows.by_ref(), count, fill)?;
    if let Some((line, _)) = rows.next() {
        let cause = format!("the frame has more than the {count} rows that it announces");
        return Err(FileError::at(line, cause));
    }
    if is_scaled {
        let unusable =
            FileError::at(line, "scaled coordinates need a rectangular box; dump `x` and `y` instead");
        let Cell { origin, far_corner, .. } = cell.filter(|cell| !cell.is_tilted).ok_or(unusable)?;
        for (axis, shares) in [&mut table.columns.x, &mut table.columns.y].into_iter().enumerate() {
            for share in shares {
                *share = origin[axis] + *share * (far_corner[axis] - origin[axis]);
            }
        }
    }
    Ok(Table { sides: frame::sides(cell, line, fill)?, ..table })
}

/// Parses `BOX BOUNDS`. Returns the cell, and the value that z = 0 has in scaled coordinates.
fn read_bounds(flags: &str, mut lines: Lines) -> Option<(Cell, f64)> {
    let mut flags: Vec<&str> = flags.split_whitespace().collect();
    let [x, y, z] = [lines.next()?.1, lines.next()?.1, lines.next()?.1];
    let (mut cell, [bottom, top]) = if flags.contains(&"abc") {
        // Each line has an edge vector, and then one coordinate of the origin.
        let [a, b, c] = [frame::numbers::<4>(x)?, frame::numbers(y)?, frame::numbers(z)?];
        (Cell::spanned_by([a[3], b[3]], [a[0], a[1], a[2]], [b[0], b[1], b[2]]), [c[3], c[3] + c[2]])
    } else {
        // A triclinic box has a tilt after each pair of bounds.
        let axis =
            |line| frame::numbers(line).or_else(|| frame::numbers(line).map(|[low, high]| [low, high, 0.0]));
        let [x, y, z] = [axis(x)?, axis(y)?, axis(z)?];
        let is_tilted = [x[2], y[2], z[2]] != [0.0; 3];
        (Cell { is_tilted, ..Cell::between([x[0], x[1]], [y[0], y[1]]) }, [z[0], z[1]])
    };
    // The remaining flags have a letter for each end of an axis: periodic, fixed, or shrink-wrapped (`s` and `m`).
    flags.retain(|flag| !["xy", "xz", "yz", "abc", "origin"].contains(flag));
    for (axis, flag) in flags.get(..2)?.iter().enumerate() {
        cell.is_periodic[axis] = *flag == "pp";
        cell.is_open[axis] = [flag.starts_with(['s', 'm']), flag.ends_with(['s', 'm'])];
    }
    Some((cell, bottom / (bottom - top)))
}
