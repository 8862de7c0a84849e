//! From a file's headings and cells to columns of balls, whatever its format.

use super::momenta::Momenta;
use crate::scene::columns::Columns;
use crate::scene::fill::Fill;
use crate::scene::ranges::MOST_BALLS;
use crate::scene::sides::Sides;
use crate::scene::spelling::{edits_between, nearest, suggestion};

/// The columns that a ball has. All but the last hold numbers.
const HEADINGS: [&str; 8] = ["x", "y", "radius", "vx", "vy", "mass", "spin", "name"];
const RADIUS: usize = 2;
/// The row numbers of pandas and others, and what a trajectory has besides.
const SKIPPED: [&str; 9] = ["", "id", "index", "ball", "time", "angle", "ix", "iy", "iz"];
/// The most unread columns that a warning names.
const MOST_NAMED: usize = 40;

pub struct FileError {
    /// From 1.
    pub line: Option<u32>,
    pub cause: String,
}

impl FileError {
    pub fn at(line: u32, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }
}

impl From<String> for FileError {
    fn from(cause: String) -> Self {
        Self { line: None, cause }
    }
}

/// What a file gave.
pub struct Table {
    /// Only those that the file has, so perhaps without radii.
    pub columns: Columns,
    pub momenta: Option<Momenta>,
    /// ASE's `masses`, where the file has `mass` too.
    pub second_masses: Vec<f64>,
    /// Whether the species only stand in for none, as XYZ's `X` does.
    pub has_placeholder_species: bool,
    pub header_line: u32,
    /// The line of each row.
    pub lines: Vec<u32>,
    /// The file's box, if the fill asked for it.
    pub sides: Option<Sides>,
    /// Whether it is a frame of a simulation, and not a plain table.
    pub is_frame: bool,
    /// What the file holds and the balls did not get.
    pub warnings: Vec<String>,
}

impl Table {
    /// `part` is what each of `names` is, such as "column".
    pub fn warn_of_unread(&mut self, part: &str, names: &[&str]) {
        let names = &names[..names.len().min(MOST_NAMED)];
        let subject = match names {
            [] => return,
            [name] => format!("the {part} {name:?} is"),
            _ => format!("the {part}s {names:?} are"),
        };
        self.warnings.push(format!("{subject} not read; if that is as it should be, add skip = {names:?}"));
    }
}

/// What is done with a column.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Read into the column at this place in `HEADINGS`.
    Read(usize),
    Diameter,
    Species,
    /// A component of the momentum, along this axis.
    Momentum(usize),
    SecondMass,
    /// A third coordinate or component, which must have the value that means zero.
    OutOfPlane(f64),
    Skipped,
    /// Skipped while it holds only words. Numbers were probably meant to count for something.
    Unknown,
    /// Skipped, with a warning unless it holds only zeros.
    Unread,
}

impl Role {
    /// For a heading in lower case.
    pub fn of(heading: &str) -> Self {
        match heading {
            "diameter" => Self::Diameter,
            "species" => Self::Species,
            "z" | "vz" => Self::OutOfPlane(0.0),
            _ if SKIPPED.contains(&heading) => Self::Skipped,
            _ => HEADINGS.iter().position(|name| *name == heading).map_or(Self::Unknown, Self::Read),
        }
    }
}

#[derive(Default)]
pub struct TableBuilder {
    roles: Vec<(String, Role)>,
    header_line: u32,
    numbers: [Vec<f64>; 7],
    momenta: [Vec<f64>; 2],
    second_masses: Vec<f64>,
    /// For each column, whether it is unread and holds something other than zeros.
    is_dropped: Vec<bool>,
    names: Vec<String>,
    species: Vec<String>,
    lines: Vec<u32>,
    marks: DecimalMarks,
}

impl TableBuilder {
    /// `roles` has each column's heading, and its role if the fill's keys change nothing.
    pub fn new(mut roles: Vec<(String, Role)>, header_line: u32, fill: &Fill) -> Result<Self, FileError> {
        let refuse = |cause: String| Err(FileError::at(header_line, cause));
        for (heading, role) in &mut roles {
            if fill.skips(heading) {
                *role = Role::Skipped;
            } else if *role == Role::Unknown && is_typo(heading) {
                return refuse(unknown(heading));
            }
        }
        let having = |wanted: Role| roles.iter().filter(move |(_, role)| *role == wanted);
        let others = [Role::Diameter, Role::Species, Role::Momentum(0), Role::SecondMass];
        let mut single = (0..HEADINGS.len()).map(Role::Read).chain(others);
        if let Some((heading, _)) = single.find_map(|role| having(role).nth(1)) {
            return refuse(format!("the column `{heading}` appears twice; remove one"));
        }
        let has = |role| having(role).next().is_some();
        if let Some(missing) = (0..2).find(|&axis| !has(Role::Read(axis))) {
            return refuse(format!("the header has no column `{}`; add one", HEADINGS[missing]));
        }
        let has_radius = has(Role::Read(RADIUS));
        // Beside a radius, a diameter has nothing to add.
        roles
            .iter_mut()
            .filter(|(_, role)| has_radius && *role == Role::Diameter)
            .for_each(|column| column.1 = Role::Skipped);
        Ok(Self { is_dropped: vec![false; roles.len()], roles, header_line, ..Self::default() })
    }

    /// Missing cells count as empty.
    pub fn push<'a>(&mut self, cells: impl Iterator<Item = &'a str>, line: u32) -> Result<(), FileError> {
        if self.lines.len() == MOST_BALLS {
            return Err(FileError::at(line, format!("a scene holds at most {MOST_BALLS} balls")));
        }
        let cells = cells.map(str::trim).chain(std::iter::repeat(""));
        for (((heading, role), is_dropped), cell) in self.roles.iter().zip(&mut self.is_dropped).zip(cells) {
            let bad_cell = |cause: &str| {
                FileError::at(
                    line,
                    format!("`{heading}` is {:?}, {cause}", cell.chars().take(40).collect::<String>()),
                )
            };
            let mut number = || match cell {
                "" => Err(FileError::at(line, format!("the row has no value for `{heading}`"))),
                _ => self.marks.number(cell, line).map_err(|cause| bad_cell(&cause)),
            };
            match *role {
                Role::Read(column) if column < self.numbers.len() => self.numbers[column].push(number()?),
                Role::Read(_) => self.names.push(cell.to_owned()),
                Role::Diameter => self.numbers[RADIUS].push(0.5 * number()?),
                Role::Species => self.species.push(cell.to_owned()),
                Role::Momentum(axis) => self.momenta[axis].push(number()?),
                Role::SecondMass => self.second_masses.push(number()?),
                Role::Unread => *is_dropped = *is_dropped || decimal(cell) != Some(0.0),
                // Dumps are often written to six digits.
                Role::OutOfPlane(zero)
                    if decimal(cell).is_some_and(|z| (z - zero).abs() > 1e-5 * zero.abs()) =>
                {
                    let advice = format!(
                        "but Carom is two-dimensional; to drop it, give the fill skip = [{heading:?}]"
                    );
                    return Err(bad_cell(&advice));
                }
                Role::Unknown if decimal(cell).is_some() => {
                    return Err(FileError::at(line, unknown(heading)));
                }
                _ => {}
            }
        }
        self.lines.push(line);
        Ok(())
    }

    /// `has_decimal_commas` says that the format settles what a comma before three digits means.
    pub fn finish(self, has_decimal_commas: bool) -> Result<Table, FileError> {
        let Some(&last_line) = self.lines.last() else {
            return Err("there is no row below the header; add one for each ball".to_owned().into());
        };
        if self.names.last().is_some_and(|name| ["total", "sum"].contains(&&*name.to_lowercase())) {
            let cause = "this looks like a row of totals; remove it, or give the ball another name";
            return Err(FileError::at(last_line, cause));
        }
        if let Some(line) = self.marks.comma.filter(|_| !self.marks.is_comma_decimal && !has_decimal_commas) {
            let cause = "a comma before three digits could mark decimals or thousands; use a decimal point";
            return Err(FileError::at(line, cause));
        }
        let [x, y, radius, vx, vy, mass, spin] = self.numbers;
        let columns = Columns { x, y, radius, vx, vy, mass, spin, name: self.names, species: self.species };
        let are_masses_in_file = !columns.mass.is_empty();
        let momenta = Some(self.momenta).filter(|components| components.iter().any(|list| !list.is_empty()));
        let mut table = Table {
            columns,
            momenta: momenta.map(|components| Momenta {
                components,
                are_masses_in_file,
                are_from_ase: false,
            }),
            second_masses: self.second_masses,
            has_placeholder_species: false,
            header_line: self.header_line,
            lines: self.lines,
            sides: None,
            is_frame: false,
            warnings: Vec::new(),
        };
        let dropped = self.roles.iter().zip(self.is_dropped).filter(|&(_, is_dropped)| is_dropped);
        let mut dropped: Vec<&str> = dropped.map(|((heading, _), _)| heading.as_str()).collect();
        dropped.dedup();
        table.warn_of_unread("column", &dropped);
        Ok(table)
    }
}

/// One letter off. With two, `note` and `date` would be typos for `name`.
fn is_typo(heading: &str) -> bool {
    nearest(heading, &HEADINGS).is_some_and(|nearest| edits_between(heading, nearest) == 1)
}

fn unknown(heading: &str) -> String {
    let advice = suggestion(heading, &HEADINGS);
    format!("the column {heading:?} is unknown (skip = [{heading:?}] in the fill leaves it out); {advice}")
}

fn decimal(cell: &str) -> Option<f64> {
    cell.parse().or_else(|_| cell.replacen(',', ".", 1).replace('−', "-").parse()).ok()
}

/// A file has one decimal mark. Where both appear, one of them groups thousands.
#[derive(Default)]
struct DecimalMarks {
    /// The first line with each.
    point: Option<u32>,
    comma: Option<u32>,
    /// Whether some comma stands where a thousands separator could not.
    is_comma_decimal: bool,
}

impl DecimalMarks {
    fn number(&mut self, cell: &str, line: u32) -> Result<f64, String> {
        let number = decimal(cell).ok_or("which is not a plain number")?;
        if let Some((whole, fraction)) = cell.split_once(',') {
            let whole = whole.trim_start_matches(['-', '+', '−']);
            self.is_comma_decimal |=
                fraction.len() != 3 || !(1..=3).contains(&whole.len()) || whole.starts_with('0');
            self.comma.get_or_insert(line);
        } else if cell.contains('.') {
            self.point.get_or_insert(line);
        }
        match (self.point, self.comma) {
            (Some(point), Some(comma)) => Err(format!(
                "but line {point} has a point and line {comma} a comma; use one decimal mark, and none for thousands"
            )),
            _ => Ok(number),
        }
    }
}
