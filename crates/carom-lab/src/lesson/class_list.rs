//! Who handed in which code, from a course platform's export or a plain list.

use std::collections::BTreeSet;

use super::{code, headings};
use crate::problem::Problem;
use crate::sheet::{self, DELIMITERS, Row};

const MOST_ROWS: usize = 5000;
/// The rows by which the delimiter is told.
const SAMPLE: usize = 200;
/// The most columns that are looked at for a name, and the most characters of one.
const MOST_COLUMNS: usize = 200;
const LONGEST_CELL: usize = 200;

/// A class's codes, and which columns say whose they are.
#[derive(Clone, Debug)]
pub struct ClassList {
    rows: Vec<Row>,
    /// One for each column. They are empty if the file has no header.
    pub headings: Vec<String>,
    /// The columns that together give a student's name.
    pub names: Vec<usize>,
    ids: Vec<usize>,
    pub entries: Vec<Entry>,
}

/// One code of the file, or a student without one.
#[derive(Clone, Debug)]
pub struct Entry {
    pub line: usize,
    row: usize,
    /// What [`code::find`] gave.
    pub code: Option<Option<Vec<u8>>>,
}

impl ClassList {
    pub fn read(text: &str) -> Result<Self, Problem> {
        let text = sheet::cleaned(text)?;
        let mut rows: Vec<Row> = sheet::rows(&text, delimiter(&text)).take(MOST_ROWS + 1).collect();
        if rows.len() > MOST_ROWS {
            return Err(Problem::about("too_many_rows", MOST_ROWS));
        }
        let (header, first_student) = find_header(&rows).ok_or(Problem::new("no_codes"))?;
        let mut headings = header.map_or(Vec::new(), |at| rows[at].cells.clone());
        rows.drain(..first_student);
        rows.retain(|row| has_code(row) || !row.cells.iter().any(|cell| headings::is_summary(cell)));
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        headings.resize(width.min(MOST_COLUMNS), String::new());

        let mut ids: Vec<usize> =
            (0..headings.len()).filter(|&at| headings::id_rank(&headings[at]).is_some()).collect();
        ids.sort_by_key(|&at| headings::id_rank(&headings[at]));
        let mut list = Self { rows, headings, names: Vec::new(), ids, entries: Vec::new() };
        list.names = list.likely_names();
        for (index, row) in list.rows.iter().enumerate() {
            let mut codes: Vec<_> = codes(row).into_iter().map(Some).collect();
            codes.dedup();
            // A row with neither a code nor anyone's name is no student's.
            if codes.is_empty()
                && list.names.iter().chain(&list.ids).any(|&column| !cell(row, column).is_empty())
            {
                codes.push(None);
            }
            if list.entries.len() + codes.len() > MOST_ROWS {
                return Err(Problem::about("too_many_rows", MOST_ROWS));
            }
            list.entries.extend(codes.into_iter().map(|code| Entry { line: row.line, row: index, code }));
        }
        Ok(list)
    }

    /// The student as the file names them.
    pub fn name_of(&self, entry: &Entry) -> String {
        brief(&self.cells(entry, &self.names).collect::<Vec<_>>().join(" "))
    }

    /// Their number or address.
    pub fn id_of(&self, entry: &Entry) -> String {
        brief(self.cells(entry, &self.ids).next().unwrap_or_default())
    }

    fn cells<'a>(&'a self, entry: &Entry, columns: &'a [usize]) -> impl Iterator<Item = &'a str> {
        let row = &self.rows[entry.row];
        columns.iter().map(|&column| cell(row, column)).filter(|cell| !cell.is_empty())
    }

    /// By the usual headings, or else by a heading that asks for a name, or else by what the cells look like.
    fn likely_names(&self) -> Vec<usize> {
        let columns = || 0..self.headings.len();
        let named: Vec<usize> = columns().filter(|&at| headings::is_name(&self.headings[at])).collect();
        if !named.is_empty() {
            return named;
        }
        // The name of a quiz is the same in every row, and a student's is not.
        let most_varied = |fits: &dyn Fn(&str) -> bool, candidates: Vec<usize>| {
            let variety = |&column: &usize| {
                let cells = self.rows.iter().map(|row| cell(row, column));
                cells.filter(|cell| fits(cell) && code::find(cell).is_empty()).collect::<BTreeSet<_>>().len()
            };
            candidates.into_iter().rev().filter(|column| variety(column) > 0).max_by_key(variety)
        };
        let has_letters = |cell: &str| cell.contains(char::is_alphabetic) && !is_time(cell);
        let is_number = |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
        let asking = columns().filter(|&at| headings::asks_for_name(&self.headings[at])).collect();
        let without_codes = || {
            columns().filter(|&at| self.rows.iter().all(|row| code::find(cell(row, at)).is_empty())).collect()
        };
        let column = most_varied(&|cell| !cell.is_empty(), asking)
            .or_else(|| most_varied(&has_letters, without_codes()))
            .or(self.ids.first().copied())
            .or_else(|| most_varied(&is_number, without_codes()));
        column.into_iter().collect()
    }
}

/// The index of the row of headings, if there is one, and that of the first student. `None` if no student has a code.
fn find_header(rows: &[Row]) -> Option<(Option<usize>, usize)> {
    let first = rows.iter().position(has_code)?;
    if let Some(header) =
        rows[..first].iter().rposition(|row| row.cells.iter().any(|cell| headings::is_known(cell)))
    {
        return Some((Some(header), header + 1));
    }
    if is_header_with_example(&rows[first]) {
        return rows[first + 1..].iter().any(has_code).then_some((Some(first), first + 1));
    }
    let width = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let header = rows[..first].iter().position(|row| width(row) >= width(&rows[first]).max(2));
    Some((header, header.map_or(first, |header| header + 1)))
}

/// Whether it has a known heading, and a code only within the words of a question.
fn is_header_with_example(row: &Row) -> bool {
    let (with_code, others): (Vec<&String>, _) =
        row.cells.iter().partition(|cell| !code::find(cell).is_empty());
    // "Student 1" is a student.
    let is_heading =
        |cell: &&String| headings::is_known(cell) && !cell.contains(|letter: char| letter.is_ascii_digit());
    others.iter().any(is_heading) && with_code.iter().all(|cell| cell.split_whitespace().count() > 2)
}

/// Such as "2026/01/01 10:00:00 AM" or "1 January 2026 10:00".
fn is_time(cell: &str) -> bool {
    let has_clock = |three: &[u8]| three[0].is_ascii_digit() && three[1] == b':' && three[2].is_ascii_digit();
    cell.as_bytes().windows(3).any(has_clock)
}

fn cell(row: &Row, column: usize) -> &str {
    row.cells.get(column).map_or("", String::as_str)
}

fn brief(text: &str) -> String {
    text.chars().take(LONGEST_CELL).collect()
}

fn codes(row: &Row) -> Vec<Option<Vec<u8>>> {
    row.cells.iter().flat_map(|cell| code::find(cell)).collect()
}

fn has_code(row: &Row) -> bool {
    !codes(row).is_empty()
}

/// The first that parts most of the rows with a code into several cells.
fn delimiter(text: &str) -> u8 {
    let parts_most = |&delimiter: &u8| {
        let rows: Vec<Row> = sheet::rows(text, delimiter).take(SAMPLE).collect();
        let header_width =
            rows.iter().take_while(|row| codes(row).is_empty()).map(|row| row.cells.len()).max();
        let with_code = rows.iter().filter(|row| !codes(row).is_empty());
        header_width != Some(1)
            && 2 * with_code.clone().filter(|row| row.cells.len() > 1).count() > with_code.count()
    };
    DELIMITERS[..3].iter().copied().find(parts_most).unwrap_or(b',')
}
