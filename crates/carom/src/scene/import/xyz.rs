//! Extended XYZ, as ASE, OVITO and Carom write it. Plain XYZ is the case without `Properties`.

use super::frame::{self, Lines};
use super::momenta::few_digits;
use super::table::{FileError, Role, Table};
use super::xyz_comment::Comment;
use crate::scene::fill::Fill;

/// The `Properties` of plain XYZ.
const PLAIN: &str = "species:S:1:pos:R:3";
/// The names that programs give to the velocity, preferred first.
const VELOCITIES: [&str; 5] = ["velo", "vel", "velocity", "velocities", "v"];
/// The names that programs give to the spin, preferred first.
const SPINS: [&str; 5] = ["spin", "omega", "omegaz", "angular_velocity", "angularvelocity"];
/// The most columns of one property, and the most properties. Real files have far fewer.
const WIDEST_PROPERTY: usize = 1000;

/// Yields each frame's row count, and its lines from the comment line on. An unreadable count is the last item.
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
    let counts_from_end = fill.frame.is_none_or(|frame| frame < 0);
    if counts_from_end && let Some(Err(error)) = frames(Lines::new(text)).last() {
        return Err(error);
    }
    let (count, mut lines) = frame::choose(frames(Lines::new(text)), fill)??;
    let (line, comment) = lines.next_raw().ok_or("the frame ends after its first line")?;
    let comment = Comment::parse(comment);
    let properties = properties(comment.get("properties").unwrap_or(PLAIN))
        .ok_or(FileError::at(line, format!("`Properties` should look like {PLAIN}")))?;
    let mut table = frame::read_rows(line, roles(&properties, fill), lines, count, fill)?;
    let has = |wanted: &str| properties.iter().any(|(name, _)| name == wanted);

    // Carom writes `positions` relative to `Origin`, and ASE saves them as `pos`, so add `Origin` back. A frame came
    // from Carom if it has `positions_from`, or `species_id` (the first release wrote no `positions_from`).
    let began_in_carom = comment.get("positions_from").is_some() || has("species_id");
    if comment.is_from_ase() && began_in_carom && !has("positions") {
        let origin = comment.origin().ok_or(FileError::at(line, "`Origin` should be three numbers"))?;
        for (coordinates, corner) in [&mut table.columns.x, &mut table.columns.y].into_iter().zip(origin) {
            coordinates.iter_mut().for_each(|coordinate| *coordinate += corner);
        }
    }
    table.is_from_ase = comment.is_from_ase();
    choose_masses(&mut table);
    if table.is_from_ase {
        let smallest = |values: &[f64]| values.iter().copied().fold(f64::INFINITY, f64::min);
        table.warnings.extend(few_digits("masses", smallest(&table.columns.mass)));
        table.warnings.extend(few_digits("radii", smallest(&table.columns.radius)));
        // ASE computes its momenta from `masses`, never from `mass`.
        table.are_momenta_from_masses &= has("masses");
    }
    // X is the symbol of a particle that is no chemical element.
    let has_placeholder_species = table.columns.species.iter().all(|symbol| symbol == "X");
    Ok(Table { sides: frame::sides(comment.cell(), line, fill)?, has_placeholder_species, ..table })
}

fn roles(properties: &[(String, usize)], fill: &Fill) -> Vec<(String, Role)> {
    let find = |wanted: &str, widths: &[usize]| {
        properties.iter().any(|(name, width)| name == wanted && widths.contains(width)) && !fill.skips(wanted)
    };
    let velocity = VELOCITIES.into_iter().find(|name| find(name, &[2, 3]));
    let spin = SPINS.into_iter().find(|name| find(name, &[1, 3]));
    let (has_pos, has_mass, has_species_id) =
        (find("pos", &[2, 3]), find("mass", &[1]), find("species_id", &[1]));
    let column = |name: &str, width: usize, component: usize| {
        let known_as = |heading: &str| (heading.to_owned(), Role::of(heading));
        let unread = (name.to_owned(), Role::Unread);
        match (name, width) {
            _ if fill.skips(name) => known_as(""),
            ("pos", 2 | 3) => known_as(["x", "y", "z"][component]),
            ("positions", 2 | 3) if has_pos => known_as(""),
            ("momenta", 2 | 3) if component < 2 => {
                (["vx", "vy"][component].to_owned(), Role::Momentum(component))
            }
            ("momenta", 3) => known_as("vz"),
            _ if Some(name) == velocity && width <= 3 => known_as(["vx", "vy", "vz"][component]),
            _ if Some(name) == spin && component + 1 == width => known_as("spin"),
            ("masses", 1) if has_mass => ("mass".to_owned(), Role::SecondMass),
            ("masses", 1) => known_as("mass"),
            ("species_id", 1) => known_as("species"),
            ("species", 1) if has_species_id => known_as(""),
            // In a file that has `pos`, `Z` is the atomic number and not a coordinate.
            ("z", 1) if has_pos => unread,
            (_, 1) => known_as(name),
            _ => unread,
        }
    };
    properties.iter().flat_map(|(name, width)| (0..*width).map(|part| column(name, *width, part))).collect()
}

/// Decides between `mass` and `masses`. In a file from ASE, only `masses` is up to date.
fn choose_masses(table: &mut Table) {
    let masses = std::mem::take(&mut table.second_masses);
    if masses.is_empty() || masses == table.columns.mass {
        return;
    }
    if table.is_from_ase {
        table.columns.mass = masses;
        table.warnings.push("`mass` is out of date beside ASE's `masses`, which are read instead".to_owned());
    } else {
        table.warnings.push("`masses` does not agree with `mass`, and is not read".to_owned());
    }
}

/// Parses the value of `Properties` into the name and number of columns of each `name:type:width`.
fn properties(text: &str) -> Option<Vec<(String, usize)>> {
    let parts: Vec<&str> = text.split(':').collect();
    let property = |parts: &[&str]| {
        let width = parts.get(2)?.parse().ok().filter(|&width| width <= WIDEST_PROPERTY)?;
        Some((parts[0].to_lowercase(), width))
    };
    parts.chunks(3).take(WIDEST_PROPERTY).map(property).collect()
}
