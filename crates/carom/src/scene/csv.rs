//! From CSV, as programs and spreadsheets save it, to a table of balls.

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use super::Columns;
use super::check::MOST_BALLS;
use super::read::{nearest, suggestion};

/// The first three are required, and all but the last hold numbers.
const NAMES: [&str; 8] = ["x", "y", "radius", "vx", "vy", "mass", "spin", "name"];
/// The row numbers of pandas and others, and what a trajectory has besides.
const SKIPPED: [&str; 8] = ["", "id", "index", "ball", "time", "angle", "ix", "iy"];
const SEPARATORS: [u8; 5] = *b",;\t| ";
/// The header is looked for in this many bytes, below any title.
const HEAD: usize = 1 << 16;

/// A line of the file, from 1, and what is wrong there.
pub type Fault = (Option<u32>, String);

/// The table, and the line of each row.
pub fn read(text: &str) -> Result<(Columns, Vec<u32>), Fault> {
    let text = text.trim_start_matches('\u{feff}');
    let (separator, header) = find_header(text).ok_or((None, NO_HEADER.to_owned()))?;
    let mut lines = Lines { text: text.as_bytes(), counted: 0, line: 1 };
    let header_line = lines.of(&header);
    let kinds = kinds(&header).map_err(|cause| (Some(header_line), cause))?;
    let mut table = Table { kinds, ..Table::default() };
    let mut rows = reader(text.as_bytes(), separator);
    let mut row = StringRecord::new();
    while rows.read_record(&mut row).map_err(|error| (None, error.to_string()))? {
        if start(&row) > start(&header) && !is_blank(&row) && row != header {
            let line = lines.of(&row);
            table.push(&row, line).map_err(|cause| (Some(line), cause))?;
        }
    }
    table.finish(separator)
}

const NO_HEADER: &str = "no row names the columns; begin with a header such as x,y,radius,vx,vy,mass,name";

fn reader(text: &[u8], separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text)
}

fn start(row: &StringRecord) -> usize {
    row.position().map_or(0, Position::byte) as usize
}

/// Empty, or a comment.
fn is_blank(row: &StringRecord) -> bool {
    row.iter().all(|cell| cell.trim().is_empty()) || (row.len() == 1 && row[0].starts_with('#'))
}

/// NumPy writes its header as a comment.
fn heading(cell: &str) -> String {
    cell.trim().trim_start_matches('#').trim().to_lowercase()
}

/// The separator and the row that give the most known column names; the first, on a tie.
fn find_header(text: &str) -> Option<(u8, StringRecord)> {
    let head = &text.as_bytes()[..text.len().min(HEAD)];
    let rows = SEPARATORS.into_iter().flat_map(|separator| {
        reader(head, separator).into_records().map_while(Result::ok).map(move |row| (separator, row))
    });
    let known = |row: &StringRecord| row.iter().filter(|cell| NAMES.contains(&&*heading(cell))).count();
    rows.min_by_key(|(_, row)| std::cmp::Reverse(known(row))).filter(|(_, row)| known(row) > 0)
}

/// What a column holds.
#[derive(PartialEq)]
enum Kind {
    /// Its place in `NAMES`.
    Known(usize),
    /// Row numbers and the like.
    Skipped,
    /// Skipped while it holds only words. Numbers were probably meant to count for something.
    Unknown(String),
}

fn kinds(header: &StringRecord) -> Result<Vec<Kind>, String> {
    let mut kinds = Vec::new();
    // Between spaces, NumPy's comment sign is a cell of its own.
    for heading in header.iter().skip(usize::from(&header[0] == "#")).map(heading) {
        kinds.push(match NAMES.iter().position(|name| *name == heading).map(Kind::Known) {
            Some(kind) if kinds.contains(&kind) => {
                return Err(format!("the column `{heading}` appears twice; remove one"));
            }
            Some(kind) => kind,
            None if SKIPPED.contains(&&*heading) => Kind::Skipped,
            None if nearest(&heading, &NAMES).is_some() => return Err(unknown(&heading)),
            None => Kind::Unknown(heading),
        });
    }
    while kinds.len() > 1 && kinds.last() == Some(&Kind::Skipped) && header[kinds.len() - 1].trim().is_empty()
    {
        kinds.pop();
    }
    match (0..3).find(|&required| !kinds.contains(&Kind::Known(required))) {
        Some(missing) => Err(format!("the header has no column `{}`; add one", NAMES[missing])),
        None => Ok(kinds),
    }
}

fn unknown(heading: &str) -> String {
    format!("the column {heading:?} is unknown; {}", suggestion(heading, &NAMES))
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

#[derive(Default)]
struct Table {
    kinds: Vec<Kind>,
    numbers: [Vec<f64>; 7],
    names: Vec<String>,
    lines: Vec<u32>,
    marks: DecimalMarks,
}

impl Table {
    fn push(&mut self, row: &StringRecord, line: u32) -> Result<(), String> {
        if self.lines.len() == MOST_BALLS {
            return Err(format!("a scene holds at most {MOST_BALLS} balls"));
        }
        let named = self.kinds.len();
        if row.iter().skip(named).any(|cell| !cell.trim().is_empty()) {
            return Err(format!(
                "the row has more values than the header's {named}; with decimal commas, separate by semicolons"
            ));
        }
        for (column, kind) in self.kinds.iter().enumerate() {
            let cell = row.get(column).unwrap_or_default().trim();
            let kind = match kind {
                &Kind::Known(kind) => kind,
                Kind::Unknown(heading) if decimal(cell).is_some() => return Err(unknown(heading)),
                _ => continue,
            };
            let name = NAMES[kind];
            match self.numbers.get_mut(kind) {
                None => self.names.push(cell.to_owned()),
                Some(_) if cell.is_empty() => return Err(format!("the row has no value for `{name}`")),
                Some(numbers) => numbers.push(self.marks.number(cell, line).map_err(|cause| {
                    format!("`{name}` is {:?}, {cause}", cell.chars().take(40).collect::<String>())
                })?),
            }
        }
        self.lines.push(line);
        Ok(())
    }

    fn finish(self, separator: u8) -> Result<(Columns, Vec<u32>), Fault> {
        if self.lines.is_empty() {
            return Err((None, "there is no row below the header; add one for each ball".to_owned()));
        }
        if self.names.last().is_some_and(|name| ["total", "sum"].contains(&&*name.to_lowercase())) {
            let cause = "this looks like a row of totals; remove it, or give the ball another name";
            return Err((self.lines.last().copied(), cause.to_owned()));
        }
        // Semicolons are what spreadsheets use where the comma is the decimal mark.
        if let Some(line) = self.marks.comma.filter(|_| !self.marks.is_sure && separator != b';') {
            let cause = "a comma before three digits could mark decimals or thousands; use a decimal point";
            return Err((Some(line), cause.to_owned()));
        }
        let [x, y, radius, vx, vy, mass, spin] = self.numbers;
        Ok((Columns { x, y, radius, vx, vy, mass, spin, name: self.names, ..Columns::default() }, self.lines))
    }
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
    /// Whether some comma stands where none between thousands could.
    is_sure: bool,
}

impl DecimalMarks {
    fn number(&mut self, cell: &str, line: u32) -> Result<f64, String> {
        let number = decimal(cell).ok_or("which is not a plain number")?;
        if let Some((whole, fraction)) = cell.split_once(',') {
            let whole = whole.trim_start_matches(['-', '+', '−']);
            self.is_sure |= fraction.len() != 3 || !(1..=3).contains(&whole.len()) || whole.starts_with('0');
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
