//! Tables as spreadsheets and other programs save them.

use crate::problem::Problem;

/// The most bytes of a table.
pub const LONGEST_TABLE: usize = 10_000_000;
/// What may stand between cells, the least likely to stand inside one first. A space stands for any run of blanks.
pub const DELIMITERS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];

/// A row that is not empty, with its cells trimmed.
#[derive(Clone, Debug)]
pub struct Row {
    /// From 1.
    pub line: usize,
    pub cells: Vec<String>,
}

/// Whether a table of this many bytes is within the limit.
pub fn check_table_size(bytes: usize) -> Result<(), Problem> {
    if bytes <= LONGEST_TABLE {
        Ok(())
    } else {
        Err(Problem::about("table_too_long", LONGEST_TABLE / 1_000_000))
    }
}

/// The text of a file in UTF-8, or in the encoding that its byte-order mark names.
pub fn decode_table(bytes: &[u8]) -> Result<String, Problem> {
    check_table_size(bytes.len())?;
    // The signatures of .xlsx and .ods, and of .xls.
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Problem::new("workbook"));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed { Err(Problem::new("encoding")) } else { Ok(text.into_owned()) }
}

/// `text` without a byte-order mark, and with one kind of line break.
pub fn cleaned(text: &str) -> Result<String, Problem> {
    check_table_size(text.len())?;
    match text.trim_start_matches('\u{feff}') {
        text if text.contains('\0') => Err(Problem::new("encoding")),
        text if text.trim().is_empty() => Err(Problem::new("empty")),
        text => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
    }
}

/// Of [`cleaned`] text.
pub fn rows(text: &str, delimiter: u8) -> Box<dyn Iterator<Item = Row> + '_> {
    let is_filled = |row: &Row| row.cells.iter().any(|cell| !cell.is_empty());
    if delimiter == b' ' {
        // A unit in brackets belongs to the heading before it.
        let cells = |line: &str| {
            line.replace(" (", "(").replace(" [", "[").split_whitespace().map(String::from).collect()
        };
        return Box::new(
            text.lines().zip(1..).map(move |(text, line)| Row { line, cells: cells(text) }).filter(is_filled),
        );
    }
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let row = move |record: csv::StringRecord| {
        // The reader's position is that of any empty lines before the record.
        let (byte, line) =
            record.position().map_or((0, 1), |place| (place.byte() as usize, place.line() as usize));
        let line = line + text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        Row { line, cells: record.iter().map(|cell| cell.trim().to_owned()).collect() }
    };
    Box::new(reader.into_records().flatten().map(row).filter(is_filled))
}
