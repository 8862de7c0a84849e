//! Finds a table's separator and header from the start of its text.

use std::cmp::Reverse;

use super::numbers::number;
use super::rows::{Row, Rows, Separator};

/// The separators that are tried besides padding. On a tie the first wins, since it is the least likely to stand
/// inside a cell.
const CHARACTERS: [u8; 4] = *b"\t;|,";
/// The layout is judged by the lines that begin in this many bytes: far more than any title, and quick to split.
const SAMPLE_BYTES: usize = 1 << 16;
/// A row with this many known headings is a header. A single one could be a word of the title.
const CONVINCING_HEADINGS: usize = 2;

/// What a kind of table holds, by which its separator and its header are recognised.
#[derive(Clone, Copy, Debug)]
pub struct Contents {
    /// Whether a cell is a known heading.
    pub is_heading: fn(&str) -> bool,
    /// Whether a row clearly holds data. The header is above the first such row.
    pub is_data: fn(&Row) -> bool,
    /// Whether the table is of no use without known headings. Rows that look like data may then stand above them.
    pub needs_header: bool,
    /// Whether the data are mainly numbers. Programs pad such tables with blanks, and write comments after a `#`.
    pub is_numeric: bool,
}

/// One way to read a table.
#[derive(Clone, Debug)]
pub struct Layout {
    pub separator: Separator,
    pub header: Option<Row>,
    pub headings: Vec<String>,
    skips_comments: bool,
}

/// How well a layout suits the start of a table.
struct Evidence {
    data_rows: usize,
    known_headings: usize,
    misfit_rows: usize,
}

impl Layout {
    /// The best layout splits most rows of data, then shows known headings, and then has the fewest rows that misfit.
    pub fn detect(text: &str, contents: &Contents) -> Self {
        let rest = text.as_bytes().iter().skip(SAMPLE_BYTES).position(|byte| matches!(byte, b'\r' | b'\n'));
        let sample = rest.map_or(text, |rest| &text[..SAMPLE_BYTES + rest]);
        let mut separators = CHARACTERS.map(Separator::Character).to_vec();
        if contents.is_numeric {
            separators.push(Separator::Padding);
        }
        let layouts = separators.into_iter().map(|separator| Self::with(separator, sample, contents));
        let candidates: Vec<_> = layouts.map(|layout| (layout.evidence(sample, contents), layout)).collect();
        let most_data_rows = candidates.iter().map(|(evidence, _)| evidence.data_rows).max().unwrap_or(0);
        let rank = |&Evidence { data_rows, known_headings, misfit_rows }: &Evidence| {
            let is_usable = known_headings > 0 || !contents.needs_header;
            let splits_data = data_rows > 0 && 2 * data_rows >= most_data_rows;
            (is_usable, splits_data, known_headings.min(CONVINCING_HEADINGS), Reverse(misfit_rows))
        };
        let best = candidates.into_iter().min_by_key(|(evidence, _)| Reverse(rank(evidence)));
        let (_, best) = best.expect("several separators were tried");
        if best.separator == Separator::Padding && best.header.is_some() {
            let single_spaces = Self::with(Separator::Character(b' '), sample, contents);
            if single_spaces.has_no_padding(sample) {
                return single_spaces;
            }
        }
        best
    }

    /// The rows of `text` below the header.
    pub fn rows<'a>(&self, text: &'a str) -> Rows<'a> {
        Rows::new(text, self.separator, self.header.clone(), self.skips_comments)
    }

    fn with(separator: Separator, sample: &str, contents: &Contents) -> Self {
        let rows: Vec<Row> = Rows::new(sample, separator, None, false).collect();
        let (above, first_data) = split_at_data(&rows, contents);
        let header = find_header(above, first_data, separator, contents);
        let headings = header.map_or(Vec::new(), |header| {
            // NumPy writes its header as a comment. The sign may also be the heading of a column of row numbers.
            let has_extra_cell = first_data.is_some_and(|row| row.cells().len() < header.width());
            let is_comment = header.cell(0) == "#" && (separator.splits_words() || has_extra_cell);
            header
                .cells()
                .take(header.width())
                .skip(usize::from(is_comment))
                .map(heading)
                .map(str::to_owned)
                .collect()
        });
        Self { separator, header: header.cloned(), headings, skips_comments: contents.is_numeric }
    }

    fn evidence(&self, sample: &str, contents: &Contents) -> Evidence {
        let rows: Vec<Row> = self.rows(sample).collect();
        Evidence {
            data_rows: rows.iter().filter(|row| row.cells().len() > 1 && (contents.is_data)(row)).count(),
            known_headings: self.header.as_ref().map_or(0, |header| known_headings(header, contents)),
            misfit_rows: rows.iter().filter(|row| contents.is_numeric && !self.fits(row)).count(),
        }
    }

    /// Whether `row` has its numbers one to a cell, and each under a heading.
    fn fits(&self, row: &Row) -> bool {
        let holds_several_numbers = |cell: &str| {
            cell.contains(char::is_whitespace) && cell.split_whitespace().all(|word| number(word).is_some())
        };
        if self.header.is_none() {
            // Commas cut "0,5 1,5" in the wrong places. Between other separators, "1 250" is meant as one number.
            return self.separator != Separator::Character(b',') || !row.cells().any(holds_several_numbers);
        }
        if self.separator == Separator::Padding {
            return row.width() == self.headings.len();
        }
        // The first column may number the rows, without a heading.
        let has_heading = |column: usize| {
            column == 0 || self.headings.get(column).is_some_and(|heading| !heading.is_empty())
        };
        row.cells()
            .enumerate()
            .all(|(column, cell)| cell.is_empty() || (has_heading(column) && !holds_several_numbers(cell)))
    }

    /// For a layout with single spaces, whether they line up with the header, as they do in files that pandas writes.
    /// Two spaces in a row then enclose an empty cell.
    fn has_no_padding(&self, sample: &str) -> bool {
        let [first_heading, others @ ..] = &self.headings[..] else { return false };
        let lines_up = |row: Row| {
            let count = row.cells().len();
            let lacks_last_cells =
                count < self.headings.len() && row.filled_count() == count && !first_heading.is_empty();
            count == self.headings.len() || lacks_last_cells
        };
        !sample.contains('\t') && !others.iter().any(String::is_empty) && self.rows(sample).all(lines_up)
    }
}

fn heading(cell: &str) -> &str {
    cell.trim_start_matches('#').trim_start()
}

fn known_headings(row: &Row, contents: &Contents) -> usize {
    row.cells().filter(|cell| (contents.is_heading)(heading(cell))).count()
}

/// The rows above the data, and the first row of data.
fn split_at_data<'a>(rows: &'a [Row], contents: &Contents) -> (&'a [Row], Option<&'a Row>) {
    let is_needed_header =
        |row| contents.needs_header && known_headings(row, contents) >= CONVINCING_HEADINGS;
    let earliest = rows.iter().position(is_needed_header).map_or(0, |header| header + 1);
    let first_data =
        (earliest..rows.len()).find(|&index| (contents.is_data)(&rows[index])).unwrap_or(rows.len());
    (&rows[..first_data], rows.get(first_data))
}

/// The lowest of the rows with the most known headings, or else the highest row of words that is as wide as the data.
fn find_header<'a>(
    above: &'a [Row],
    first_data: Option<&Row>,
    separator: Separator,
    contents: &Contents,
) -> Option<&'a Row> {
    let candidates = || above.iter().filter(|row| row.filled_count() > 1);
    // A title has too few cells to be a header, unless it is split into its words.
    let is_wide = |row: &Row| !separator.splits_words() && row.width() >= first_data.map_or(0, Row::width);
    let is_known = |row: &&Row| match known_headings(row, contents) {
        0 => false,
        count => count >= CONVINCING_HEADINGS || is_wide(row) || !contents.is_numeric,
    };
    let is_unknown_header = |row: &&Row| {
        !contents.needs_header && is_wide(row) && (row.number_count() == 0 || !contents.is_numeric)
    };
    let best = candidates().filter(is_known).max_by_key(|row| known_headings(row, contents));
    best.or_else(|| candidates().find(is_unknown_header))
}
