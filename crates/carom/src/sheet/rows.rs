//! Splits a table's text into rows and cells, once its separator is known.

use std::borrow::Cow;
use std::io::Cursor;

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use super::numbers::number;

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    /// Exactly one of this character. Two in a row enclose an empty cell.
    Character(u8),
    /// Any run of spaces and tabs, so an empty cell cannot be seen.
    Padding,
}

impl Separator {
    /// Whether a space ends a cell.
    pub fn splits_words(self) -> bool {
        matches!(self, Self::Padding | Self::Character(b' '))
    }
}

/// One row of a table. Its cells are given without the blanks around them.
#[derive(Clone, Debug, Default)]
pub struct Row {
    line: usize,
    record: StringRecord,
}

impl Row {
    /// The line on which the row begins, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The cell in this column, which is empty if the row is shorter.
    pub fn cell(&self, column: usize) -> &str {
        self.record.get(column).map_or("", str::trim)
    }

    /// All cells, including the empty ones.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.record.len()).map(|column| self.cell(column))
    }

    /// The number of cells up to the last that is not empty.
    pub fn width(&self) -> usize {
        (0..self.record.len()).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// How many cells are not empty.
    pub fn filled_count(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    /// How many cells are finite numbers.
    pub fn number_count(&self) -> usize {
        self.cells().filter_map(number).filter(|value| value.is_finite()).count()
    }
}

/// A table's rows in order, without the empty ones.
#[derive(Debug)]
pub struct Rows<'a> {
    reader: Reader<Cursor<Cow<'a, [u8]>>>,
    separator: Separator,
    /// The byte offset and the line number at which the latest row began.
    latest_start: (usize, usize),
    /// The header, if any. It is skipped, as are the rows above it and any repeats of it.
    header: Option<Row>,
    skips_comments: bool,
}

impl<'a> Rows<'a> {
    pub(super) fn new(
        text: &'a str,
        separator: Separator,
        header: Option<Row>,
        skips_comments: bool,
    ) -> Self {
        let (delimiter, bytes) = match separator {
            Separator::Character(character) => (character, Cow::Borrowed(text.as_bytes())),
            Separator::Padding => (b' ', Cow::Owned(without_padding(text).into_bytes())),
        };
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::new(bytes));
        Self { reader, separator, latest_start: (0, 1), header, skips_comments }
    }

    /// Reads the next row into `row`, without the allocation that `next` needs. Returns false at the end.
    pub fn read_into(&mut self, row: &mut Row) -> bool {
        // Reading cannot fail: the text is valid UTF-8 in memory, and rows may have any length.
        while self.reader.read_record(&mut row.record).unwrap_or(false) {
            row.line = self.line_at(row.record.position().map_or(0, Position::byte) as usize);
            if !self.skips(row) {
                return true;
            }
        }
        false
    }

    fn skips(&self, row: &Row) -> bool {
        let first = row.cell(0);
        // In a row of several cells, "#1" could be a name.
        let is_comment = first.starts_with('#')
            && (row.record.len() == 1 || (first == "#" && self.separator.splits_words()));
        let is_header_or_above = |header: &Row| row.line <= header.line || row.record == header.record;
        row.width() == 0
            || (self.skips_comments && is_comment)
            || self.header.as_ref().is_some_and(is_header_or_above)
    }

    /// Returns the line number of the row at offset `byte`. The `csv` crate's count is wrong after CR and empty lines.
    fn line_at(&mut self, byte: usize) -> usize {
        let text = self.reader.get_ref().get_ref();
        let start = byte + text[byte..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        let ends_line =
            |&at: &usize| text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
        let (previous_start, previous_line) = self.latest_start;
        self.latest_start = (start, previous_line + (previous_start..start).filter(ends_line).count());
        self.latest_start.1
    }
}

impl Iterator for Rows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let mut row = Row::default();
        if self.read_into(&mut row) { Some(row) } else { None }
    }
}

/// The lines of `text`, with single spaces between their words.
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
