//! Extended XYZ, as ASE, OVITO and Carom write it. Plain XYZ is the case without `Properties`.

use super::frame::{self, Cell, Lines};
use super::table::{FileError, Role, Table, is_skipped};
use crate::scene::fill::Fill;

const PLAIN: &str = "species:S:1:pos:R:3";
/// The names that programs give to the velocity, best first.
const VELOCITIES: [&str; 5] = ["velo", "vel", "velocity", "velocities", "momenta"];
/// The most columns of one property.
const WIDEST_PROPERTY: usize = 1000;

pub fn starts_with_a_count(text: &str) -> bool {
    Lines::new(text).next().is_some_and(|(_, line)| line.parse::<u64>().is_ok())
}

/// Each frame's number of rows, and its lines from the comment on. A bad count is the last.
fn frames(lines: Lines<'_>) -> impl Iterator<Item = Result<(usize, Lines<'_>), FileError>> + Clone {
    let mut rest = Some(lines);
    std::iter::from_fn(move || {
        let mut lines = rest.take()?;
        Some(frame::count(lines.next()?).map(|count| {
            let start = lines.clone();
            lines.next_raw();
            lines.by_ref().take(count).for_each(drop);
            rest = Some(lines);
            (count, start)
        }))
    })
}

pub fn read(text: &str, fill: &Fill) -> Result<Table, FileError> {
    // Counting from the end needs every frame's length.
    if let Some(Err(error)) =
        frames(Lines::new(text)).last().filter(|_| fill.frame.is_none_or(|frame| frame < 0))
    {
        return Err(error);
    }
    let (count, mut lines) = frame::choose(frames(Lines::new(text)), fill)??;
    let (line, comment) = lines.next_raw().ok_or("the frame ends after its first line".to_owned())?;
    let properties = properties(value_of("properties", comment).unwrap_or(PLAIN))
        .ok_or(FileError::at(line, format!("`Properties` should look like {PLAIN}")))?;
    let has = |wanted: &str| properties.iter().any(|(name, _)| name == wanted) && !is_skipped(wanted, fill);
    let velocity = VELOCITIES.into_iter().find(|name| has(name));
    let mass = if has("mass") { "mass" } else { "masses" };
    let column = |name: &str, width: usize, component: usize| {
        let heading = match width {
            _ if is_skipped(name, fill) => "",
            2 | 3 if name == "pos" => ["x", "y", "z"][component],
            2 | 3 if Some(name) == velocity => ["vx", "vy", "vz"][component],
            1 if name == mass => "mass",
            1 if name == "species_id" => "species",
            1 if name == "species" && has("species_id") => "",
            1 => name,
            _ => "",
        };
        (heading.to_owned(), Role::of(heading))
    };
    let roles =
        properties.iter().flat_map(|(name, width)| (0..*width).map(move |part| column(name, *width, part)));
    let mut table = frame::read_rows(line, roles.collect(), lines, count, fill)?;
    let columns = &mut table.columns;
    if velocity == Some("momenta") && columns.has_motion() {
        if columns.mass.is_empty() {
            let cause =
                "the frame has momenta and no masses; write the masses too, or add skip = [\"momenta\"]";
            return Err(FileError::at(line, cause));
        }
        for momenta in [&mut columns.vx, &mut columns.vy] {
            momenta.iter_mut().zip(&columns.mass).for_each(|(momentum, mass)| *momentum /= mass);
        }
    }
    // X is the symbol of a particle that is no chemical element.
    if columns.species.iter().all(|symbol| symbol == "X") {
        columns.species = Vec::new();
    }
    Ok(Table { sides: frame::sides(cell(comment), line, fill)?, ..table })
}

/// The name and the number of columns of each `name:type:width`.
fn properties(text: &str) -> Option<Vec<(String, usize)>> {
    let parts: Vec<&str> = text.split(':').collect();
    let property = |parts: &[&str]| {
        let width = parts.get(2)?.parse().ok().filter(|&width| width <= WIDEST_PROPERTY)?;
        Some((parts[0].to_lowercase(), width))
    };
    parts.chunks(3).take(WIDEST_PROPERTY).map(property).collect()
}

fn cell(comment: &str) -> Option<Cell> {
    let [width, a_y, a_z, b_x, height, b_z, ..] = frame::numbers::<9>(value_of("lattice", comment)?)?;
    let [left, floor, _] = value_of("origin", comment).map_or(Some([0.0; 3]), frame::numbers)?;
    let mut flags = value_of("pbc", comment).unwrap_or("T T").split_whitespace();
    let mut is_periodic = || Some(flags.next()?.starts_with(['T', 't', '1']));
    Some(Cell {
        origin: [left, floor],
        far_corner: [left + width, floor + height],
        is_tilted: [a_y, a_z, b_x, b_z] != [0.0; 4],
        is_periodic: [is_periodic()?, is_periodic()?],
    })
}

/// From a comment line such as `pbc="T T F" Time=0.5`. Letter case does not count in a key.
fn value_of<'a>(wanted: &str, mut comment: &'a str) -> Option<&'a str> {
    loop {
        let (before, after) = comment.split_once('=')?;
        let (value, rest) = match after.trim_start().strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => after.trim_start().split_once(char::is_whitespace).unwrap_or((after.trim_start(), "")),
        };
        if before.split_whitespace().next_back().is_some_and(|key| key.eq_ignore_ascii_case(wanted)) {
            return Some(value);
        }
        comment = rest;
    }
}
