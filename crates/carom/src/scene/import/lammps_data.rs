//! The data files of LAMMPS, as `read_data` takes them and `write_data` writes them.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use super::frame::{self, Cell, Lines};
use super::table::{FileError, Role, Table};
use crate::scene::fill::Fill;

/// The columns of `Atoms` for each atom style. Three image flags may follow them.
const STYLES: [(&str, &str); 7] = [
    ("sphere", "id type diameter density x y z"),
    ("atomic", "id type x y z"),
    ("charge", "id type q x y z"),
    ("molecular", "id mol type x y z"),
    ("bond", "id mol type x y z"),
    ("angle", "id mol type x y z"),
    ("full", "id mol type q x y z"),
];
const IMAGE_FLAGS: [&str; 3] = ["ix", "iy", "iz"];
/// The columns of `Velocities` after the id. Only spheres have the last three.
const VELOCITIES: [&str; 6] = ["vx", "vy", "vz", "omegax", "omegay", "omegaz"];

/// A heading such as `Atoms # sphere`, and the lines below it without their comments.
#[derive(Default)]
struct Section<'a> {
    line: u32,
    name: &'a str,
    comment: &'a str,
    rows: Vec<(u32, &'a str)>,
}

pub fn read(text: &str, fill: &Fill) -> Result<Table, FileError> {
    // The file holds one frame, so a fill that asks for another is refused.
    frame::choose(std::iter::once(()), fill)?;
    let sections = sections(text);
    let find = |name: &str| sections.iter().find(|section| section.name == name);
    let (header, atoms) = (&sections[0], find("Atoms").ok_or("there is no section `Atoms`")?);
    let count = frame::count(header.value("atoms").ok_or("the header has no line `N atoms`")?)?;
    if atoms.rows.len() != count || count == 0 {
        let cause = format!("`Atoms` has {} rows, and the header announces {count} atoms", atoms.rows.len());
        return Err(FileError::at(atoms.line, cause));
    }

    // Append each atom's velocity and mass to its row, so that the rows can be read like those of a dump.
    let mut headings = atom_headings(atoms)?;
    let mut rows: Vec<(u32, String)> = atoms.rows.iter().map(|&(line, row)| (line, row.to_owned())).collect();
    if let Some((line, _)) = rows.iter().find(|(_, row)| row.split_whitespace().count() != headings.len()) {
        return Err(FileError::at(*line, format!("the row should have the values {}", headings.join(" "))));
    }
    let column = |heading: &str| headings.iter().position(|other| *other == heading);
    let (type_column, diameter_column) = (column("type").unwrap_or_default(), column("diameter"));
    if let Some(velocities) = find("Velocities") {
        let added = &VELOCITIES[..if diameter_column.is_some() { 6 } else { 3 }];
        velocities.join_to(&mut rows, 0, added)?;
        headings.extend(added);
    }
    if let Some(diameter_column) = diameter_column {
        for (line, row) in &mut rows {
            let mass = sphere_mass(row, diameter_column)
                .ok_or_else(|| FileError::at(*line, "the diameter and the density must be numbers"))?;
            *row = format!("{row} {mass:?}");
        }
        headings.push("mass");
    } else if let Some(masses) = find("Masses") {
        masses.join_to(&mut rows, type_column, &["mass"])?;
        headings.push("mass");
    }

    let role = |heading: &str| match heading {
        "type" => Role::Species,
        "omegaz" => Role::of("spin"),
        "density" => Role::Skipped,
        _ => Role::of(heading),
    };
    let roles = headings.into_iter().map(|heading| (heading.to_owned(), role(heading))).collect();
    let rows = rows.iter().map(|(line, row)| (*line, row.as_str()));
    let mut table = frame::read_rows(atoms.line, roles, rows, count, fill)?;
    let is_unread = |name: &&str| {
        !["", "Atoms", "Velocities", "Masses"].contains(name) && !fill.skips(&name.to_lowercase())
    };
    let unread: Vec<&str> = sections.iter().map(|section| section.name).filter(is_unread).collect();
    table.warn_of_unread("section", &unread);
    Ok(Table { sides: frame::sides(cell(header), atoms.line, fill)?, ..table })
}

/// The file's sections in order. The header comes first, as a section without a name.
fn sections(text: &str) -> Vec<Section<'_>> {
    let (mut sections, mut current) = (Vec::new(), Section::default());
    for (line, content) in Lines::new(text) {
        let (content, comment) = content.split_once('#').unwrap_or((content, ""));
        let (content, comment) = (content.trim(), comment.trim());
        let is_title = line == 1 || (sections.is_empty() && current.rows.is_empty());
        if content.split_whitespace().any(|word| word.parse::<f64>().is_ok()) {
            current.rows.push((line, content));
        } else if !content.is_empty() && !is_title {
            let next = Section { line, name: content, comment, rows: Vec::new() };
            sections.push(std::mem::replace(&mut current, next));
        }
    }
    sections.push(current);
    sections
}

impl<'a> Section<'a> {
    /// Returns the line number and the text before `keywords` in a line such as `0 10 xlo xhi`. The last matching line
    /// is used, since the file's title may also match.
    fn value(&self, keywords: &str) -> Option<(u32, &'a str)> {
        self.rows.iter().rev().find_map(|&(line, row)| {
            let value =
                keywords.rsplit(' ').try_fold(row, |rest, word| Some(rest.strip_suffix(word)?.trim_end()));
            Some((line, value?))
        })
    }

    /// Appends to each of `rows` the `added` values from this section's row that starts with its `key_column` value.
    fn join_to(
        &self,
        rows: &mut [(u32, String)],
        key_column: usize,
        added: &[&str],
    ) -> Result<(), FileError> {
        let mut by_key = BTreeMap::new();
        for &(line, row) in &self.rows {
            let (key, values) = row.split_once(char::is_whitespace).unwrap_or((row, ""));
            let numbers: Result<Vec<f64>, _> = values.split_whitespace().map(str::parse).collect();
            if !numbers.is_ok_and(|numbers| numbers.len() == added.len()) {
                let cause =
                    format!("after its first value, the row should have the numbers {}", added.join(" "));
                return Err(FileError::at(line, cause));
            }
            if by_key.insert(key, values).is_some() {
                return Err(FileError::at(line, format!("an earlier row starts with {key:?} too")));
            }
        }
        for (line, row) in rows {
            let key = row.split_whitespace().nth(key_column).unwrap_or_default();
            let missing = || FileError::at(*line, format!("`{}` has no row for {key:?}", self.name));
            *row = format!("{row} {}", by_key.get(key).ok_or_else(missing)?);
        }
        Ok(())
    }
}

/// Returns the column headings of `Atoms`. If no comment names the style, only `atomic` is recognised, by row length.
fn atom_headings(atoms: &Section) -> Result<Vec<&'static str>, FileError> {
    let width = atoms.rows[0].1.split_whitespace().count();
    // A suffix such as `/kk` names a faster implementation of the same style.
    let named = atoms.comment.split([' ', '\t', '/']).next().unwrap_or_default();
    let named = if named.is_empty() && [5, 8].contains(&width) { "atomic" } else { named };
    let Some((_, columns)) = STYLES.into_iter().find(|&(style, _)| style == named) else {
        let styles = STYLES.map(|(style, _)| style).join(", ");
        let cause = format!("name the atom style, as in `Atoms # sphere`; Carom reads {styles}");
        return Err(FileError::at(atoms.line, cause));
    };
    let mut headings: Vec<&str> = columns.split(' ').collect();
    if width > headings.len() {
        headings.extend(IMAGE_FLAGS);
    }
    Ok(headings)
}

/// The mass of a row's atom. LAMMPS uses a sphere's volume even in 2D. For diameter 0, the density is the mass.
fn sphere_mass(row: &str, diameter_column: usize) -> Option<f64> {
    let mut numbers = row.split_whitespace().skip(diameter_column).map(|word| word.parse::<f64>().ok());
    let (diameter, density) = (numbers.next()??, numbers.next()??);
    Some(if diameter == 0.0 { density } else { density * PI / 6.0 * diameter * diameter * diameter })
}

/// Reads the cell from the header. A data file has no boundary conditions, so it gets LAMMPS's default: periodic.
fn cell(header: &Section) -> Option<Cell> {
    let vector = |keywords: &str| frame::numbers::<3>(header.value(keywords)?.1);
    let range = |keywords: &str| frame::numbers::<2>(header.value(keywords)?.1);
    let cell = match vector("abc origin") {
        Some([left, floor, _]) => Cell::spanned_by([left, floor], vector("avec")?, vector("bvec")?),
        None => {
            let is_tilted = vector("xy xz yz").is_some_and(|tilts| tilts != [0.0; 3]);
            Cell { is_tilted, ..Cell::between(range("xlo xhi")?, range("ylo yhi")?) }
        }
    };
    Some(Cell { is_periodic: [true; 2], ..cell })
}
