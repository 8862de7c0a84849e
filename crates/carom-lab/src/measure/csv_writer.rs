//! CSV that a spreadsheet in the reader's language opens as it is.

use carom_draw::Words;
use carom_draw::numbers::number_text;

pub enum Cell {
    /// Text, which a spreadsheet never takes for a formula.
    Text(String),
    /// A number. NaN leaves the cell empty.
    Number(f64),
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

pub struct CsvWriter<'a> {
    writer: csv::Writer<Vec<u8>>,
    words: &'a Words,
}

impl<'a> CsvWriter<'a> {
    /// Starts a table with these headings. Where numbers have a decimal comma, cells are separated by semicolons.
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>, words: &'a Words) -> Self {
        let delimiter = if words.get("number.point") == "," { b';' } else { b',' };
        // The byte-order mark tells a spreadsheet that names are in UTF-8.
        let writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer("\u{feff}".into());
        let mut table = Self { writer, words };
        table.row(headings.into_iter().map(|heading| Cell::Text(heading.into())));
        table
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) {
        let written = cells.into_iter().map(|cell| match cell.into() {
            // A spreadsheet would run such text as a formula, unless an apostrophe comes first.
            Cell::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
            Cell::Text(text) => text,
            Cell::Number(number) if number.is_nan() => String::new(),
            Cell::Number(number) => number_text(number + 0.0, self.words),
        });
        self.writer.write_record(written).expect("rows are equally long, and go to memory");
    }

    pub fn finish(self) -> String {
        String::from_utf8_lossy(&self.writer.into_inner().unwrap_or_default()).into_owned()
    }
}
