//! Reads a table of times and positions as Tracker, a data logger or a spreadsheet exports it.

use carom::sheet::{Contents, DecimalMarks, Row, Sheet, number};
use carom_draw::Problem;

use super::columns::Column;
use super::heading::{Heading, LENGTHS, Role, TIMES, known_unit};
use crate::sheet;

const MOST_ROWS: usize = 10_000;
/// The most rows between the header and the first row of numbers, or above it if there is no header.
const MOST_ROWS_ABOVE: usize = 50;
/// The most columns that are examined.
const MOST_COLUMNS: usize = 200;
/// The most unused columns that are kept, in case someone chooses one.
const MOST_SPARE_COLUMNS: usize = 6;
/// No measurement is larger than this, in seconds or metres.
const LARGEST: f64 = 1e12;
/// The most characters of a cell that are shown.
const LONGEST_QUOTE: usize = 40;

const MEASUREMENTS: Contents = Contents {
    is_heading: |cell| Heading::read(cell).role.is_some_and(|role| role != Role::Unused),
    is_data,
    needs_header: false,
    is_numeric: true,
};

fn is_data(row: &Row) -> bool {
    row.number_count() >= 2 && 2 * row.number_count() >= row.filled_count()
}

/// The columns of numbers in `text`, and the line of each row. A column's role comes from its heading. Where no
/// heading names the time or a position, the first columns of numbers are taken for them.
pub fn read_columns(text: &str) -> Result<(Vec<Column>, Vec<usize>), Problem> {
    let sheet = sheet::open(text, MEASUREMENTS)?;
    let mut rows: Vec<Row> = sheet.rows().take(MOST_ROWS_ABOVE + MOST_ROWS + 1).collect();
    let first_data = rows.iter().take(MOST_ROWS_ABOVE).position(is_data).ok_or(Problem::new("no_header"))?;
    let data_width = rows[first_data].cells().len();
    let headings = whole_headings(&sheet, data_width);
    let (units_line, units) = find_units(&sheet, &rows[..first_data]);
    // Below a header, frames that were not marked may come before the first full row.
    let first_frame = rows.iter().position(|row| row.number_count() > 0).unwrap_or(first_data);
    rows.drain(..if headings.is_empty() { first_data } else { first_frame });
    if rows.len() > MOST_ROWS {
        return Err(Problem::about("too_many_rows", MOST_ROWS));
    }

    let width = if headings.is_empty() { data_width } else { headings.len() };
    let candidate = |index| Candidate::new(index, headings.get(index), units.get(index), &rows);
    let mut candidates: Vec<Candidate> = (0..width.min(MOST_COLUMNS)).map(candidate).collect();
    guess_missing_roles(&mut candidates).ok_or(Problem::new("no_header"))?;
    let (used, unused): (Vec<Candidate>, _) =
        candidates.into_iter().partition(|each| each.column.role != Role::Unused);
    for candidate in &used {
        candidate.column.known_unit().map_err(|problem| problem.on_line(units_line))?;
    }
    let used_width = used.last().map_or(0, |each| each.column.number);
    for row in &rows {
        // Refuse ragged rows. A long one may have numbers split at commas, and with blanks as separators a short one
        // does not show which cell is missing.
        if row.width() > width || (sheet.separator.splits_words() && row.cells().len() < used_width) {
            return Err(Problem::new("ragged").on_line(row.line()));
        }
    }
    check_numbers(&rows, &used)?;

    let spare = unused.into_iter().filter(Candidate::has_numbers).take(MOST_SPARE_COLUMNS);
    let mut columns: Vec<Column> = used.into_iter().chain(spare).map(|each| each.column).collect();
    columns.sort_by_key(|column| column.number);
    Ok((columns, rows.iter().map(Row::line).collect()))
}

/// The heading of each column. Where blanks separate the cells, they also cut a heading such as "Elapsed time (s)"
/// into words, which are joined again here.
fn whole_headings(sheet: &Sheet, data_width: usize) -> Vec<String> {
    let words = &sheet.headings;
    if !sheet.separator.splits_words() || words.len() <= data_width {
        return words.to_vec();
    }
    let line = words.join(" ").replace(" (", "(").replace(" [", "[");
    let with_units: Vec<&str> = line.split(' ').collect();
    let ended_by_units: Vec<&str> = line.split_inclusive([')', ']']).map(str::trim).collect();
    // Use the headings only if there is exactly one for each column. Otherwise they may be misaligned.
    let whole = [with_units, ended_by_units].into_iter().find(|headings| headings.len() == data_width);
    whole.into_iter().flatten().map(str::to_owned).collect()
}

/// The line that gives the units, and each column's unit if those have a row of their own `above` the data.
fn find_units(sheet: &Sheet, above: &[Row]) -> (usize, Vec<String>) {
    let header_line = sheet.header.as_ref().map_or(1, Row::line);
    let unit = |cell: &str| cell.trim_matches(['(', ')', '[', ']']).to_lowercase();
    let mut rows: Vec<(usize, Vec<String>)> =
        above.iter().map(|row| (row.line(), row.cells().map(unit).collect())).collect();
    // A row of units with no header above it has been taken for the header.
    if !sheet.headings.iter().any(|heading| (MEASUREMENTS.is_heading)(heading)) {
        rows.insert(0, (header_line, sheet.headings.iter().map(|cell| unit(cell)).collect()));
    }
    let has_units = |(_, cells): &(usize, Vec<String>)| {
        [TIMES, LENGTHS].iter().all(|units| cells.iter().any(|cell| known_unit(cell, units).is_some()))
    };
    rows.into_iter().rfind(has_units).unwrap_or((header_line, Vec::new()))
}

/// A column that may turn out to be unused.
struct Candidate {
    column: Column,
    /// Whether the heading says what the column holds.
    is_named: bool,
    /// The problem with the first cell that is not a number. The column then has no values.
    bad_cell: Option<Problem>,
}

impl Candidate {
    fn new(index: usize, text: Option<&String>, unit: Option<&String>, rows: &[Row]) -> Self {
        let text = text.map_or("", String::as_str);
        let Heading { role, unit: unit_in_heading } = Heading::read(text);
        let unit = unit.filter(|unit| !unit.is_empty()).cloned().unwrap_or(unit_in_heading);
        let value = |row: &Row| match (row.cell(index), number(row.cell(index))) {
            (_, Some(value)) if value.abs() <= LARGEST => Ok(Some(value)),
            (cell, _) if cell.is_empty() || cell.eq_ignore_ascii_case("nan") => Ok(None),
            (cell, _) => Err(Problem::about("not_a_number", quoted(cell)).on_line(row.line())),
        };
        let values: Result<Vec<_>, Problem> = rows.iter().map(value).collect();
        let (is_named, bad_cell) = (role.is_some(), values.as_ref().err().cloned());
        let (role, values) = (role.unwrap_or_default(), values.unwrap_or_default());
        let column = Column { number: index + 1, heading: quoted(text), role, unit, values };
        Self { column, is_named, bad_cell }
    }

    fn has_numbers(&self) -> bool {
        self.column.values.iter().any(Option::is_some)
    }
}

fn quoted(cell: &str) -> String {
    cell.chars().take(LONGEST_QUOTE).collect()
}

/// Assigns missing roles to the first unnamed columns: the time, and then x and y, or y alone.
fn guess_missing_roles(candidates: &mut [Candidate]) -> Option<()> {
    let has = |role: Role| candidates.iter().any(|each| each.column.role == role);
    let (has_time, has_position) = (has(Role::Time), has(Role::X) || has(Role::Y));
    // A column with no heading at all counts even with a bad cell, so that the cell is reported.
    let is_free = |each: &&mut Candidate| {
        !each.is_named && (each.has_numbers() || (each.column.heading.is_empty() && each.bad_cell.is_some()))
    };
    let mut free_roles = candidates.iter_mut().filter(is_free).map(|each| &mut each.column.role);
    if !has_time {
        *free_roles.next()? = Role::Time;
    }
    if !has_position {
        match (free_roles.next()?, free_roles.next()) {
            (x, Some(y)) => (*x, *y) = (Role::X, Role::Y),
            (y, None) => *y = Role::Y,
        }
    }
    Some(())
}

/// Refuses a cell that is not a number, and points or commas that could be grouping thousands.
fn check_numbers(rows: &[Row], used: &[Candidate]) -> Result<(), Problem> {
    if let Some(problem) = used.iter().find_map(|each| each.bad_cell.clone()) {
        return Err(problem);
    }
    let mut marks = DecimalMarks::default();
    for row in rows {
        used.iter().for_each(|each| marks.add(row.cell(each.column.number - 1), row.line()));
    }
    match (marks.mixed(), marks.ambiguous()) {
        (Some([point, comma]), _) => Err(Problem::new("two_marks").on_line(point.max(comma))),
        (None, Some((line, cell))) => Err(Problem::about("ambiguous", quoted(cell)).on_line(line)),
        (None, None) => Ok(()),
    }
}
