//! Reads a table of times and places as Tracker, a data logger or a spreadsheet exports it.

use super::Tracks;
use super::columns::{self, Column, Role};
use super::heading::{Heading, LENGTHS, TIMES, known_unit};
use crate::problem::Problem;
use crate::sheet::{self, DELIMITERS, Row};

const MOST_ROWS: usize = 10_000;
/// The most columns that are kept without being used, in case someone chooses one.
const MOST_SPARE: usize = 6;
/// The most columns that are looked at.
const MOST_COLUMNS: usize = 200;
/// The numbers must start within this many rows.
const PREAMBLE: usize = 50;
/// Beyond this, in seconds or metres, a number is no measurement.
const LARGEST: f64 = 1e12;
const LONGEST_QUOTE: usize = 40;

impl Tracks {
    /// Each column is taken for what its heading says. Where no heading names the time or a place, the first columns
    /// of numbers stand in.
    pub fn read(text: &str) -> Result<Self, Problem> {
        let text = sheet::cleaned(text)?;
        let delimiter = delimiter(&text).ok_or(Problem::new("no_header"))?;
        let mut all: Vec<Row> = sheet::rows(&text, delimiter).take(PREAMBLE + MOST_ROWS + 1).collect();
        let first_data = all.iter().position(is_data).unwrap_or(0);
        let (header, units) = header_and_units(&all[..first_data], &all[first_data], delimiter);
        // Rows of frames that were not marked may stand between the header and the first full row.
        let last_above = units.as_ref().or(header.as_ref()).map(|row| row.line);
        let rows =
            all.split_off(last_above.map_or(first_data, |line| all.partition_point(|row| row.line <= line)));
        if rows.len() > MOST_ROWS {
            return Err(Problem::about("too_many_rows", MOST_ROWS));
        }
        let width = header.as_ref().unwrap_or(&rows[0]).cells.len();
        let cell = |row: &Option<Row>, index: usize| {
            row.as_ref().and_then(|row| row.cells.get(index)).cloned().unwrap_or_default()
        };
        let mut found: Vec<Candidate> = (0..width.min(MOST_COLUMNS))
            .map(|index| Candidate::new(index, &cell(&header, index), &cell(&units, index), &rows))
            .collect();
        guess_missing_roles(&mut found)?;

        let (used, head_line) = (|| found.iter().filter(|each| each.is_used()), last_above.unwrap_or(1));
        used().try_for_each(|each| each.column().known_unit().map(drop)).map_err(|p| p.on_line(head_line))?;
        let last_used = used().map(|each| each.index).max().unwrap_or(0);
        for row in &rows {
            let filled = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
            // Blanks cannot mark an empty cell, and commas may be parting a number from its decimals.
            if filled > width || delimiter == b' ' && filled <= last_used {
                return Err(Problem::new("ragged").on_line(row.line));
            }
        }
        used().try_for_each(|each| each.values.as_ref().map(drop).map_err(Problem::clone))?;
        check_decimal_marks(&rows, &used().map(|each| each.index).collect::<Vec<_>>())?;

        let spare = found.iter().filter(|each| !each.is_used() && each.has_numbers()).take(MOST_SPARE);
        let mut columns: Vec<Column> = used().chain(spare).map(Candidate::column).collect();
        columns.sort_by_key(|column| column.number);
        let lines: Vec<usize> = rows.iter().map(|row| row.line).collect();
        Ok(Self { tracks: columns::tracks(&columns, &lines)?, columns, ..Self::default() })
    }
}

fn decimal(cell: &str) -> Option<f64> {
    cell.replace('−', "-").replacen(',', ".", 1).parse().ok().filter(|number: &f64| number.abs() <= LARGEST)
}

/// How many of its cells are numbers, and how many are not empty.
fn numbers_and_filled(row: &Row) -> [usize; 2] {
    let filled = || row.cells.iter().filter(|cell| !cell.is_empty());
    [filled().filter_map(|cell| decimal(cell)).count(), filled().count()]
}

fn is_data(row: &Row) -> bool {
    let [numbers, filled] = numbers_and_filled(row);
    numbers >= 2 && 2 * numbers >= filled
}

/// The numbers decide what stands between cells, since headings may hold blanks and commas of their own.
fn delimiter(text: &str) -> Option<u8> {
    let count = |delimiter: u8, is_wanted: fn(&Row) -> bool| {
        sheet::rows(text, delimiter).take(PREAMBLE).filter(is_wanted).count()
    };
    let is_all_numbers = |row: &Row| is_data(row) && numbers_and_filled(row)[0] == numbers_and_filled(row)[1];
    let first = DELIMITERS.into_iter().find(|&delimiter| count(delimiter, is_data) > 0)?;
    // Commas may be the decimal marks of numbers that blanks separate.
    Some(if first == b',' && count(b' ', is_all_numbers) > count(b',', is_all_numbers) {
        b' '
    } else {
        first
    })
}

/// The header and any row of units, among the rows `above` the `first` row of numbers.
fn header_and_units(above: &[Row], first: &Row, delimiter: u8) -> (Option<Row>, Option<Row>) {
    let above: Vec<Row> = above.iter().map(|row| with_whole_headings(row, first, delimiter)).collect();
    let is_units = |row: &&Row| {
        let unit = |cell: &String| cell.trim_matches(['(', ')', '[', ']']).to_lowercase();
        [TIMES, LENGTHS]
            .iter()
            .all(|units| row.cells.iter().any(|cell| known_unit(&unit(cell), units).is_some()))
    };
    let is_full = |row: &&Row| numbers_and_filled(row)[1] >= 2 && numbers_and_filled(row)[0] == 0;
    let mut full = above.iter().rev().filter(is_full).peekable();
    let units = full.next_if(is_units).cloned();
    let names = |row: &Row| {
        let roles = row.cells.iter().map(|cell| Heading::read(cell).role);
        roles.filter(|role| matches!(role, Some(Role::Time | Role::X | Role::Y))).count()
    };
    // A title has too few cells to be a header, or with blanks for delimiters any number of them.
    let fits = |row: &&Row| names(row) >= 2 || delimiter != b' ' && row.cells.len() >= first.cells.len();
    (full.find(fits).cloned(), units)
}

/// Where blanks separate the cells, they also cut a heading such as "Elapsed time (s)" in two. Its unit ends it.
fn with_whole_headings(row: &Row, first: &Row, delimiter: u8) -> Row {
    let mut cells = row.cells.clone();
    if delimiter == b' ' && cells.len() > first.cells.len() && cells[0] == "#" {
        cells.remove(0);
    }
    if delimiter == b' ' && cells.len() > first.cells.len() {
        let pieces = cells.split_inclusive(|cell| cell.ends_with([')', ']']));
        let whole: Vec<String> = pieces.map(|words| words.join(" ")).collect();
        // If that does not give one for each column, no heading can be trusted to stand over its own.
        cells = if whole.len() == first.cells.len() { whole } else { Vec::new() };
    }
    Row { cells, ..*row }
}

/// A column that may or may not be used.
struct Candidate {
    index: usize,
    text: String,
    heading: Heading,
    /// Or the first cell that is not a number.
    values: Result<Vec<Option<f64>>, Problem>,
}

impl Candidate {
    fn new(index: usize, text: &str, unit: &str, rows: &[Row]) -> Self {
        let mut heading = Heading::read(text);
        if !unit.is_empty() {
            heading.unit = unit.trim_matches(['(', ')', '[', ']']).to_lowercase();
        }
        let value = |row: &Row| match row.cells.get(index).map_or("", String::as_str) {
            cell if cell.is_empty() || cell.eq_ignore_ascii_case("nan") => Ok(None),
            cell => decimal(cell)
                .map(Some)
                .ok_or_else(|| Problem::about("not_a_number", quoted(cell)).on_line(row.line)),
        };
        Self { index, text: quoted(text), heading, values: rows.iter().map(value).collect() }
    }

    fn is_used(&self) -> bool {
        self.heading.role.is_some_and(|role| role != Role::Unused)
    }

    fn has_numbers(&self) -> bool {
        self.values.as_ref().is_ok_and(|values| values.iter().any(Option::is_some))
    }

    fn column(&self) -> Column {
        Column {
            number: self.index + 1,
            heading: self.text.clone(),
            role: self.heading.role.unwrap_or_default(),
            unit: self.heading.unit.clone(),
            values: self.values.clone().unwrap_or_default(),
        }
    }
}

fn quoted(cell: &str) -> String {
    cell.chars().take(LONGEST_QUOTE).collect()
}

/// Columns whose headings tell nothing stand in for what is missing: the time, and then x and y, or y alone.
fn guess_missing_roles(found: &mut [Candidate]) -> Result<(), Problem> {
    let has = |role: Role| found.iter().any(|each| each.heading.role == Some(role));
    let (has_time, has_place) = (has(Role::Time), has(Role::X) || has(Role::Y));
    // A column with no heading at all counts even with a bad cell, so that the cell is reported.
    let is_open = |each: &&mut Candidate| {
        let has_bad_cell = each.text.is_empty() && each.values.is_err();
        each.heading.role.is_none() && (each.has_numbers() || has_bad_cell)
    };
    let mut open = found.iter_mut().filter(is_open);
    if !has_time {
        open.next().ok_or(Problem::new("no_header"))?.heading.role = Some(Role::Time);
    }
    if !has_place {
        match (open.next().ok_or(Problem::new("no_header"))?, open.next()) {
            (x, Some(y)) => (x.heading.role, y.heading.role) = (Some(Role::X), Some(Role::Y)),
            (y, None) => y.heading.role = Some(Role::Y),
        }
    }
    Ok(())
}

/// Refuses numbers with both points and commas, and commas that could all be marking thousands.
fn check_decimal_marks(rows: &[Row], used: &[usize]) -> Result<(), Problem> {
    let (mut has_point, mut first_comma, mut is_comma_decimal) = (false, None, false);
    for row in rows {
        for cell in used.iter().filter_map(|&index| row.cells.get(index)) {
            has_point |= cell.contains('.');
            if let Some((whole, fraction)) = cell.split_once(',') {
                let whole = whole.trim_start_matches(['-', '+', '−']);
                is_comma_decimal |=
                    fraction.len() != 3 || !(1..=3).contains(&whole.len()) || whole.starts_with('0');
                first_comma.get_or_insert((cell, row.line));
            }
            if has_point && first_comma.is_some() {
                return Err(Problem::new("two_marks").on_line(row.line));
            }
        }
    }
    match first_comma {
        Some((cell, line)) if !is_comma_decimal => {
            Err(Problem::about("ambiguous", quoted(cell)).on_line(line))
        }
        _ => Ok(()),
    }
}
