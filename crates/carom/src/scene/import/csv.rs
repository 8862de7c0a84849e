//! Tables with a header, as programs and spreadsheets save them: separated by a character, or padded with blanks.

use std::cmp::Reverse;

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use super::table::{FileError, Role, Table, TableBuilder};
use crate::scene::fill::Fill;

const SEPARATORS: [u8; 5] = *b",;\t| ";
/// The header is looked for in this many bytes, below any title.
const HEAD: usize = 1 << 16;
const NO_HEADER: &str = "it is not XYZ or a file of LAMMPS, and no row names the columns of a table; \
    begin with a header such as x,y,radius,vx,vy,mass,name";

/// Whether some row names both coordinates.
pub fn has_header(text: &str) -> bool {
    find_header(text)
        .is_some_and(|(_, row)| ["x", "y"].iter().all(|axis| row.iter().any(|cell| heading(cell) == *axis)))
}

/// Two blanks in a row stand around an empty cell where the file makes sense that way, and are padding otherwise.
pub fn read(text: &str, fill: &Fill) -> Result<Table, FileError> {
    let (separator, header) = find_header(text).ok_or(NO_HEADER.to_owned())?;
    let error = match read_rows(text, separator, &header, false, fill) {
        Err(error) if separator.is_ascii_whitespace() || header.iter().any(|cell| cell.contains('\t')) => {
            error
        }
        result => return result,
    };
    let text = without_padding(text);
    let Some((b' ', header)) = find_header(&text) else { return Err(error) };
    // The reading that got further is the one that was meant.
    let rank = |error: &FileError| error.line.unwrap_or(u32::MAX);
    read_rows(&text, b' ', &header, true, fill).map_err(|padded| {
        if (rank(&padded), separator == b' ') > (rank(&error), false) { padded } else { error }
    })
}

/// The same lines, with single spaces between their words.
fn without_padding(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for line in text.lines().flat_map(|line| line.split('\r')) {
        for (index, word) in line.split_whitespace().enumerate() {
            result.extend([if index == 0 { "" } else { " " }, word]);
        }
        result.push('\n');
    }
    result
}

fn read_rows(
    text: &str,
    separator: u8,
    header: &StringRecord,
    is_padded: bool,
    fill: &Fill,
) -> Result<Table, FileError> {
    let mut lines = Lines { text: text.as_bytes(), counted: 0, line: 1 };
    let headings = headings(header);
    let width = headings.len();
    let roles = headings.into_iter().map(|heading| (heading.clone(), Role::of(&heading))).collect();
    let header_line = lines.of(header);
    let mut table = TableBuilder::new(roles, header_line, fill)?;
    let (mut rows, mut row) = (reader(text.as_bytes(), separator), StringRecord::new());
    while rows.read_record(&mut row).map_err(|error| error.to_string())? {
        let is_comment = row[0].starts_with('#') && (row.len() == 1 || (is_padded && &row[0] == "#"));
        if start(&row) <= start(header) || row == *header || is_comment || row.iter().all(is_blank) {
            continue;
        }
        let line = lines.of(&row);
        // With padding, nothing shows which of a short row's cells is the empty one.
        if is_padded && row.len() != width {
            let advice = "give each column one value, with quotes around text that has blanks";
            return Err(FileError::at(
                line,
                format!("the row has {} values and the header {width}; {advice}", row.len()),
            ));
        } else if !row.iter().skip(width).all(is_blank) {
            let advice = "with decimal commas, separate by semicolons";
            return Err(FileError::at(
                line,
                format!("the row has more values than the header's {width}; {advice}"),
            ));
        }
        table.push(row.iter(), line)?;
    }
    // Semicolons are what spreadsheets use where the comma is the decimal mark.
    table.finish(separator == b';')
}

fn reader(text: &[u8], separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text)
}

fn start(row: &StringRecord) -> usize {
    row.position().map_or(0, Position::byte) as usize
}

fn is_blank(cell: &str) -> bool {
    cell.trim().is_empty()
}

/// NumPy writes its header as a comment.
fn heading(cell: &str) -> String {
    cell.trim().trim_start_matches('#').trim().to_lowercase()
}

/// Without the empty ones at the end, and without a comment sign that blanks made a cell of its own.
fn headings(header: &StringRecord) -> Vec<String> {
    let mut headings: Vec<String> = header.iter().skip(usize::from(&header[0] == "#")).map(heading).collect();
    headings.truncate(headings.iter().rposition(|heading| !heading.is_empty()).map_or(0, |last| last + 1));
    headings
}

/// The separator and the row that give the most known column names; the first, on a tie.
fn find_header(text: &str) -> Option<(u8, StringRecord)> {
    let head = &text.as_bytes()[..text.len().min(HEAD)];
    let rows = SEPARATORS.into_iter().flat_map(|separator| {
        reader(head, separator).into_records().map_while(Result::ok).map(move |row| (separator, row))
    });
    let known = |row: &StringRecord| {
        row.iter().filter(|cell| matches!(Role::of(&heading(cell)), Role::Read(_))).count()
    };
    rows.min_by_key(|(_, row)| Reverse(known(row))).filter(|(_, row)| known(row) > 0)
}

/// Counts lines as an editor does. The `csv` crate's own count is off after CRLF and empty lines.
struct Lines<'a> {
    text: &'a [u8],
    counted: usize,
    line: u32,
}

impl Lines<'_> {
    fn of(&mut self, row: &StringRecord) -> u32 {
        let breaks = self.text[start(row)..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        let end = start(row) + breaks;
        let ends_line = |at: usize| match self.text[at] {
            b'\r' => self.text.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        self.line += (self.counted..end).filter(|&at| ends_line(at)).count() as u32;
        self.counted = end;
        self.line
    }
}
