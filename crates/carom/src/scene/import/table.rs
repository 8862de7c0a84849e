//! Turns a file's headings and cells into columns of balls, whatever its format.

use crate::scene::columns::Columns;
use crate::scene::fill::Fill;
use crate::scene::ranges::MOST_BALLS;
use crate::scene::sides::Sides;
use crate::scene::spelling::{edits_between, nearest, suggestion};
use crate::sheet::{DecimalMarks, number};

/// The headings of the columns that are read into a ball. All but the last hold numbers.
const HEADINGS: [&str; 8] = ["x", "y", "radius", "vx", "vy", "mass", "spin", "name"];
const RADIUS: usize = 2;
/// Columns that are skipped silently: row numbers, and the extra columns of a trajectory.
const SKIPPED: [&str; 9] = ["", "id", "index", "ball", "time", "angle", "ix", "iy", "iz"];
/// The most unread columns that a warning names.
const MOST_NAMED: usize = 40;
/// The most characters of a cell that an error repeats.
const LONGEST_QUOTE: usize = 40;
/// The relative rounding error of a number written to six digits, as is common in LAMMPS dumps.
const SIX_DIGITS: f64 = 1e-5;

pub struct FileError {
    /// The line at fault, from 1.
    pub line: Option<u32>,
    pub cause: String,
}

impl FileError {
    pub fn at(line: u32, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }
}

impl<Text: Into<String>> From<Text> for FileError {
    fn from(cause: Text) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

/// The balls in a file, and what else the file says.
#[derive(Default)]
pub struct Table {
    /// The balls' values. A column that the file lacks is empty, even the radii.
    pub columns: Columns,
    /// The momentum of each row along x and along y, if the file has momenta.
    pub momenta: [Vec<f64>; 2],
    /// Whether the file's momenta were computed from the masses in `columns`.
    pub are_momenta_from_masses: bool,
    /// Whether ASE wrote the file. ASE keeps `momenta` and `masses` up to date, but copies other columns unchanged.
    pub is_from_ase: bool,
    /// The values of ASE's `masses` column, if the file also has a `mass` column.
    pub second_masses: Vec<f64>,
    /// Whether the species are all a placeholder that means none, such as XYZ's `X`.
    pub has_placeholder_species: bool,
    /// The radius that the format stands for where neither the file nor the fill gives one.
    pub usual_radius: Option<f64>,
    pub header_line: u32,
    /// The line of each row, if the file is text.
    pub lines: Vec<u32>,
    /// The file's box, if the fill asked for it.
    pub sides: Option<Sides>,
    /// Whether the rows are a frame of a simulation, and not a plain table.
    pub is_frame: bool,
    /// Warnings about data in the file that was not used.
    pub warnings: Vec<String>,
}

impl Table {
    /// Warns that parts of the file with these `names` are not read. `part` is their kind, such as "column".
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
    /// Read into the column with this index in `HEADINGS`.
    Read(usize),
    Diameter,
    Species,
    /// A component of the momentum, along this axis.
    Momentum(usize),
    SecondMass,
    /// A z coordinate or component. Every cell must have this value, which stands for z = 0.
    OutOfPlane(f64),
    Skipped,
    /// Skipped if it holds only text. A number in it is an error, since the user probably meant it to be read.
    Unknown,
    /// Skipped, with a warning unless it holds only zeros.
    Unread,
}

impl Role {
    /// The usual role of a column with this heading, which is in lower case.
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

pub struct TableBuilder {
    table: Table,
    roles: Vec<(String, Role)>,
    /// The columns of numbers, in the order of `HEADINGS`.
    numbers: [Vec<f64>; 7],
    /// For each column, whether it is unread and holds something other than zeros.
    is_dropped: Vec<bool>,
    marks: DecimalMarks,
}

impl TableBuilder {
    /// Starts a table from each column's heading and role. Columns that the fill's `skip` names are skipped.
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
        // Ignore a diameter column if there is also a radius column.
        for (_, role) in roles.iter_mut().filter(|(_, role)| has_radius && *role == Role::Diameter) {
            *role = Role::Skipped;
        }
        let (table, is_dropped) = (Table { header_line, ..Table::default() }, vec![false; roles.len()]);
        Ok(Self { table, roles, is_dropped, numbers: Default::default(), marks: DecimalMarks::default() })
    }

    /// Adds a row. Missing cells count as empty.
    pub fn push<'a>(&mut self, mut cells: impl Iterator<Item = &'a str>, line: u32) -> Result<(), FileError> {
        if self.table.lines.len() == MOST_BALLS {
            return Err(FileError::at(line, format!("a scene holds at most {MOST_BALLS} balls")));
        }
        for column in 0..self.roles.len() {
            self.push_cell(column, cells.next().unwrap_or(""), line)
                .map_err(|cause| FileError::at(line, cause))?;
        }
        self.table.lines.push(line);
        Ok(())
    }

    fn push_cell(&mut self, column: usize, cell: &str, line: u32) -> Result<(), String> {
        let (heading, role) = &self.roles[column];
        let mut value = || read_number(heading, cell, line, &mut self.marks);
        let is_far_from =
            |zero: f64| number(cell).is_some_and(|z| (z - zero).abs() > SIX_DIGITS * zero.abs());
        match *role {
            Role::Read(index) if index < self.numbers.len() => self.numbers[index].push(value()?),
            Role::Read(_) => self.table.columns.name.push(cell.to_owned()),
            Role::Diameter => self.numbers[RADIUS].push(0.5 * value()?),
            Role::Species => self.table.columns.species.push(cell.to_owned()),
            Role::Momentum(axis) => self.table.momenta[axis].push(value()?),
            Role::SecondMass => self.table.second_masses.push(value()?),
            Role::Unread => self.is_dropped[column] = self.is_dropped[column] || number(cell) != Some(0.0),
            Role::OutOfPlane(zero) if is_far_from(zero) => {
                let cause =
                    format!("but Carom is two-dimensional; to drop it, give the fill skip = [{heading:?}]");
                return Err(bad_cell(heading, cell, &cause));
            }
            Role::Unknown if number(cell).is_some() => return Err(unknown(heading)),
            Role::OutOfPlane(_) | Role::Unknown | Role::Skipped => {}
        }
        Ok(())
    }

    /// Returns the table. `has_decimal_commas` says that the comma in a number such as 1,250 is known to be decimal.
    pub fn finish(self, has_decimal_commas: bool) -> Result<Table, FileError> {
        let mut table = self.table;
        let last_line =
            *table.lines.last().ok_or("there is no row below the header; add one for each ball")?;
        if table.columns.name.last().is_some_and(|name| ["total", "sum"].contains(&&*name.to_lowercase())) {
            let cause = "this looks like a row of totals; remove it, or give the ball another name";
            return Err(FileError::at(last_line, cause));
        }
        if !has_decimal_commas && let Some((line, _)) = self.marks.ambiguous() {
            let cause = "a comma before three digits could mark decimals or thousands; use a decimal point";
            return Err(FileError::at(line as u32, cause));
        }
        let [x, y, radius, vx, vy, mass, spin] = self.numbers;
        table.are_momenta_from_masses = !mass.is_empty();
        table.columns = Columns { x, y, radius, vx, vy, mass, spin, ..table.columns };
        let dropped = self.roles.iter().zip(self.is_dropped).filter(|&(_, is_dropped)| is_dropped);
        let mut dropped: Vec<&str> = dropped.map(|((heading, _), _)| heading.as_str()).collect();
        dropped.dedup();
        table.warn_of_unread("column", &dropped);
        Ok(table)
    }
}

/// Whether `heading` is one edit from a known heading. Allowing two would make `note` and `date` typos for `name`.
fn is_typo(heading: &str) -> bool {
    nearest(heading, &HEADINGS).is_some_and(|nearest| edits_between(heading, nearest) == 1)
}

fn unknown(heading: &str) -> String {
    let advice = suggestion(heading, &HEADINGS);
    format!("the column {heading:?} is unknown (skip = [{heading:?}] in the fill leaves it out); {advice}")
}

fn bad_cell(heading: &str, cell: &str, cause: &str) -> String {
    format!("`{heading}` is {:?}, {cause}", cell.chars().take(LONGEST_QUOTE).collect::<String>())
}

fn read_number(heading: &str, cell: &str, line: u32, marks: &mut DecimalMarks) -> Result<f64, String> {
    if cell.is_empty() {
        return Err(format!("the row has no value for `{heading}`"));
    }
    let value = number(cell).ok_or_else(|| bad_cell(heading, cell, "which is not a plain number"))?;
    marks.add(cell, line as usize);
    let Some([point, comma]) = marks.mixed() else { return Ok(value) };
    let advice = "use one decimal mark, and none for thousands";
    Err(bad_cell(heading, cell, &format!("but line {point} has a point and line {comma} a comma; {advice}")))
}
