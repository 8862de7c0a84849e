//! Reads which student handed in which answer code, from a course platform's export or a plain list.

use std::collections::BTreeSet;

use carom::sheet::{Contents, Row};
use carom_draw::Problem;

use super::{code, headings};
use crate::sheet;

const MOST_ROWS: usize = 5000;
/// The most columns that are searched for a name.
const MOST_COLUMNS: usize = 200;
/// The most characters of a name that are kept.
const LONGEST_NAME: usize = 200;

const STUDENTS: Contents = Contents {
    is_heading: headings::is_known,
    is_data: |row| has_code(row) && !is_header_with_example(row),
    needs_header: false,
    is_numeric: false,
};

/// A class's codes, and which columns say whose they are.
#[derive(Clone, Debug)]
pub struct ClassList {
    rows: Vec<Row>,
    /// Each column's heading, which is empty if the file has no header.
    pub headings: Vec<String>,
    /// The columns that together give a student's name.
    pub names: Vec<usize>,
    /// The columns with a student's ID or email address, the most reliable first.
    ids: Vec<usize>,
    pub entries: Vec<Entry>,
}

/// One code of the file, or a student without one.
#[derive(Clone, Debug)]
pub struct Entry {
    pub line: usize,
    row: usize,
    /// The result of [`code::find`]: `Some(None)` for a damaged code. `None` if the row has no code.
    pub code: Option<Option<Vec<u8>>>,
}

impl ClassList {
    pub fn read(text: &str) -> Result<Self, Problem> {
        let sheet = sheet::open(text, STUDENTS)?;
        let is_title = |row: &Row| sheet.header.is_none() && !has_code(row);
        let mut rows: Vec<Row> = sheet.rows().skip_while(is_title).take(MOST_ROWS + 1).collect();
        if rows.len() > MOST_ROWS {
            return Err(Problem::about("too_many_rows", MOST_ROWS));
        } else if !rows.iter().any(has_code) {
            return Err(Problem::new("no_codes"));
        }
        rows.retain(|row| has_code(row) || !row.cells().any(headings::is_summary));
        let width = rows.iter().map(|row| row.cells().len()).max().unwrap_or(0);
        let mut headings = sheet.headings;
        headings.resize(width.min(MOST_COLUMNS), String::new());

        let mut ids: Vec<usize> =
            (0..headings.len()).filter(|&at| headings::id_rank(&headings[at]).is_some()).collect();
        ids.sort_by_key(|&at| headings::id_rank(&headings[at]));
        let mut list = Self { rows, headings, names: Vec::new(), ids, entries: Vec::new() };
        list.names = list.likely_names();
        for (index, row) in list.rows.iter().enumerate() {
            let mut codes: Vec<_> = codes(row).into_iter().map(Some).collect();
            codes.dedup();
            // A student without a code still gets an entry. A row without a name or an ID gets none.
            if codes.is_empty()
                && list.names.iter().chain(&list.ids).any(|&column| !row.cell(column).is_empty())
            {
                codes.push(None);
            }
            if list.entries.len() + codes.len() > MOST_ROWS {
                return Err(Problem::about("too_many_rows", MOST_ROWS));
            }
            list.entries.extend(codes.into_iter().map(|code| Entry { line: row.line(), row: index, code }));
        }
        Ok(list)
    }

    /// The student as the file names them.
    pub fn name_of(&self, entry: &Entry) -> String {
        shortened(&self.cells(entry, &self.names).collect::<Vec<_>>().join(" "))
    }

    /// The student's ID or email address.
    pub fn id_of(&self, entry: &Entry) -> String {
        shortened(self.cells(entry, &self.ids).next().unwrap_or_default())
    }

    fn cells<'a>(&'a self, entry: &Entry, columns: &'a [usize]) -> impl Iterator<Item = &'a str> {
        let row = &self.rows[entry.row];
        columns.iter().map(|&column| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// Guesses the columns of names: those with the usual headings, else one that asks for a name, else by their cells.
    fn likely_names(&self) -> Vec<usize> {
        let columns = || 0..self.headings.len();
        let named: Vec<usize> = columns().filter(|&at| headings::is_name(&self.headings[at])).collect();
        if !named.is_empty() {
            return named;
        }
        // Prefer the column with the most distinct cells: a quiz's name is the same in every row, a student's is not.
        let most_varied = |fits: &dyn Fn(&str) -> bool, candidates: Vec<usize>| {
            let variety = |&column: &usize| {
                let cells = self.rows.iter().map(|row| row.cell(column));
                cells.filter(|cell| fits(cell) && code::find(cell).is_empty()).collect::<BTreeSet<_>>().len()
            };
            candidates.into_iter().rev().filter(|column| variety(column) > 0).max_by_key(variety)
        };
        let has_letters = |cell: &str| cell.contains(char::is_alphabetic) && !is_time(cell);
        let is_number = |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
        let asking = columns().filter(|&at| headings::asks_for_name(&self.headings[at])).collect();
        let without_codes = || {
            columns().filter(|&at| self.rows.iter().all(|row| code::find(row.cell(at)).is_empty())).collect()
        };
        let column = most_varied(&|cell| !cell.is_empty(), asking)
            .or_else(|| most_varied(&has_letters, without_codes()))
            .or(self.ids.first().copied())
            .or_else(|| most_varied(&is_number, without_codes()));
        column.into_iter().collect()
    }
}

/// Whether `row` has a known heading, and a code only as an example within the words of a question.
fn is_header_with_example(row: &Row) -> bool {
    let (with_code, others): (Vec<&str>, _) = row.cells().partition(|cell| !code::find(cell).is_empty());
    others.into_iter().any(headings::is_known)
        && with_code.iter().all(|cell| cell.split_whitespace().count() > 2)
}

/// Whether `cell` has a time of day, as in "2026/01/01 10:00:00 AM" or "1 January 2026 10:00".
fn is_time(cell: &str) -> bool {
    let has_clock = |three: &[u8]| three[0].is_ascii_digit() && three[1] == b':' && three[2].is_ascii_digit();
    cell.as_bytes().windows(3).any(has_clock)
}

fn shortened(text: &str) -> String {
    text.chars().take(LONGEST_NAME).collect()
}

fn codes(row: &Row) -> Vec<Option<Vec<u8>>> {
    row.cells().flat_map(code::find).collect()
}

fn has_code(row: &Row) -> bool {
    !codes(row).is_empty()
}
