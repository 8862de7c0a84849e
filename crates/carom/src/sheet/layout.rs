//! Finds a table's separator and header from the start of its text.

use std::cmp::Reverse;

use super::numbers::number;
use super::rows::{Row, Rows, Separator};

/// The separator characters that are tried, besides padding. On a tie the earlier one wins, since it is less likely to
/// occur inside a cell.
const CHARACTERS: [u8; 4] = *b"\t;|,";
/// The number of leading bytes used to detect the separator: far more than any title, yet quick to split.
const SAMPLE_BYTES: usize = 1 << 16;
/// A row with this many known headings is a header. A single one could be a word of the title.
const CONVINCING_HEADINGS: usize = 2;

/// Describes what one kind of table contains, so that its separator and its header can be recognised.
#[derive(Clone, Copy, Debug)]
pub struct Contents {
    /// Whether a cell is a known heading.
    pub is_heading: fn(&str) -> bool,
    /// Whether a row clearly holds data. The header is above the first such row.
    pub is_data: fn(&Row) -> bool,
    /// Whether a header with known headings is required. If so, rows above it are ignored even if they look like data.
    pub needs_header: bool,
    /// Whether the data are mainly numbers. Programs pad such tables with blanks, and write comments after a `#`.
    pub is_numeric: bool,
}

/// The text of a table, with its separator and its header.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet<'a> {
    /// What stands between the cells.
    pub separator: Separator,
    /// The row of headings, if there is one.
    pub header: Option<Row>,
    /// The heading of each column, up to the last column that has one.
    pub headings: Vec<String>,
    text: &'a str,
    contents: Contents,
}

impl<'a> Sheet<'a> {
    /// Finds the separator and the header from the start of `text`. Separators are ranked by whether they split enough
    /// data rows, then by the known headings that they reveal, and then by whether every row fits the header.
    pub fn new(text: &'a str, contents: Contents) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let rest = text.as_bytes().iter().skip(SAMPLE_BYTES).position(|byte| matches!(byte, b'\r' | b'\n'));
        let sample = rest.map_or(text, |rest| &text[..SAMPLE_BYTES + rest]);
        let mut candidates =
            CHARACTERS.map(|each| Self::with(Separator::Character(each), sample, contents)).to_vec();
        if contents.is_numeric {
            candidates.push(Self::with(Separator::Padding, sample, contents));
        }
        let most_data_rows = candidates.iter().map(Self::data_rows).max().unwrap_or(0);
        let best = candidates.into_iter().min_by_key(|candidate| Reverse(candidate.rank(most_data_rows)));
        let best = best.expect("several separators were tried");
        if best.separator == Separator::Padding {
            let single_spaces = Self::with(Separator::Character(b' '), sample, contents);
            if single_spaces.has_no_padding() {
                return Self { text, ..single_spaces };
            }
        }
        Self { text, ..best }
    }

    /// The rows below the header. Without a header these are all the rows, including any title.
    pub fn rows(&self) -> Rows<'a> {
        Rows::new(self.text, self.separator, self.header.clone(), self.contents.is_numeric)
    }

    fn with(separator: Separator, text: &'a str, contents: Contents) -> Self {
        let rows: Vec<Row> = Rows::new(text, separator, None, false).collect();
        let (above, first_data) = contents.split_at_data(&rows);
        let header = contents.find_header(above, first_data, separator);
        let headings = header.map_or(Vec::new(), |header| {
            // NumPy starts its header with `#`. But a `#` may also be the heading of a column of row numbers.
            let has_extra_cell = first_data.is_some_and(|row| row.cells().len() < header.width());
            let is_comment = header.cell(0) == "#" && (separator.splits_words() || has_extra_cell);
            let columns = usize::from(is_comment)..header.width();
            columns.map(|column| heading(header.cell(column)).to_owned()).collect()
        });
        Self { separator, header: header.cloned(), headings, text, contents }
    }

    /// Counts the data rows that this separator splits into more than one cell.
    fn data_rows(&self) -> usize {
        self.rows().filter(|row| row.cells().len() > 1 && (self.contents.is_data)(row)).count()
    }

    /// Returns a sort key that is greater for a more likely separator.
    fn rank(&self, most_data_rows: usize) -> impl Ord + use<> {
        let known = self.header.as_ref().map_or(0, |header| self.contents.known_headings(header));
        let is_usable = known > 0 || !self.contents.needs_header;
        let splits_data = 2 * self.data_rows() >= most_data_rows.max(1);
        let all_rows_fit = !self.contents.is_numeric || self.rows().all(|row| self.fits(&row));
        (is_usable, splits_data, known.min(CONVINCING_HEADINGS), all_rows_fit)
    }

    /// Whether `row` has its numbers one to a cell, and lines up with the header.
    fn fits(&self, row: &Row) -> bool {
        let holds_several_numbers = |cell: &str| {
            cell.contains(char::is_whitespace) && cell.split_whitespace().all(|word| number(word).is_some())
        };
        if self.header.is_none() {
            // Reject commas that split "0,5 1,5" in the wrong places. With other separators, "1 250" is one number.
            return self.separator != Separator::Character(b',') || !row.cells().any(holds_several_numbers);
        }
        if self.separator == Separator::Padding {
            return row.width() == self.headings.len();
        }
        // A row that ends under the last heading lines up. Otherwise only the first column may lack a heading.
        let is_stray = |column| {
            row.width() != self.headings.len()
                && column > 0
                && self.headings.get(column).is_none_or(String::is_empty)
        };
        let mut filled = row.cells().enumerate().filter(|(_, cell)| !cell.is_empty());
        !filled.any(|(column, cell)| is_stray(column) || holds_several_numbers(cell))
    }

    /// Whether single spaces line the rows up with the header, as they do in files that pandas writes.
    /// Two spaces in a row then enclose an empty cell.
    fn has_no_padding(&self) -> bool {
        let [first_heading, others @ ..] = &self.headings[..] else { return false };
        let lines_up = |row: Row| {
            let count = row.cells().len();
            let lacks_last_cells =
                count < self.headings.len() && row.filled_count() == count && !first_heading.is_empty();
            count == self.headings.len() || lacks_last_cells
        };
        !self.text.contains('\t') && !others.iter().any(String::is_empty) && self.rows().all(lines_up)
    }
}

fn heading(cell: &str) -> &str {
    cell.trim_start_matches('#').trim_start()
}

impl Contents {
    fn known_headings(self, row: &Row) -> usize {
        row.cells().filter(|cell| (self.is_heading)(heading(cell))).count()
    }

    /// The rows above the data, and the first row of data.
    fn split_at_data(self, rows: &[Row]) -> (&[Row], Option<&Row>) {
        let is_needed_header = |row| self.needs_header && self.known_headings(row) >= CONVINCING_HEADINGS;
        let earliest = rows.iter().position(is_needed_header).map_or(0, |header| header + 1);
        let first = (earliest..rows.len()).find(|&index| (self.is_data)(&rows[index])).unwrap_or(rows.len());
        (&rows[..first], rows.get(first))
    }

    /// Finds the header: the last row in `above` with the most known headings, or else the first one as wide as `data`.
    fn find_header<'a>(self, above: &'a [Row], data: Option<&Row>, separator: Separator) -> Option<&'a Row> {
        let candidates = || above.iter().filter(|row| row.filled_count() > 1);
        // Width tells a header from a title, except when spaces separate cells and so split the title into words.
        let is_wide = |row: &Row| !separator.splits_words() && row.width() >= data.map_or(0, Row::width);
        let is_known = |row: &&Row| match self.known_headings(row) {
            0 => false,
            count => count >= CONVINCING_HEADINGS || is_wide(row) || !self.is_numeric,
        };
        let is_unknown = |row: &&Row| is_wide(row) && (row.number_count() == 0 || !self.is_numeric);
        let known = candidates().filter(is_known).max_by_key(|row| self.known_headings(row));
        if self.needs_header { known } else { known.or_else(|| candidates().find(is_unknown)) }
    }
}
