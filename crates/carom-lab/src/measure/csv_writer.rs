//! CSV that a spreadsheet in the reader's language opens as it is.

use carom_draw::Words;

use crate::numbers::number_text;

pub enum Cell {
    /// It stays text in a spreadsheet.
    Text(String),
    /// One that is absent leaves its cell empty.
    Number(Option<f64>),
}

pub struct CsvWriter<'a> {
    writer: csv::Writer<Vec<u8>>,
    words: &'a Words,
}

impl<'a> CsvWriter<'a> {
    /// Where numbers have a decimal comma, cells are parted by semicolons.
    pub fn new(words: &'a Words) -> Self {
        let delimiter = if words.get("number.point") == "," { b';' } else { b',' };
        // The byte-order mark tells a spreadsheet that names are in UTF-8.
        Self { writer: csv::WriterBuilder::new().delimiter(delimiter).from_writer("\u{feff}".into()), words }
    }

    pub fn row(&mut self, texts: &[&str], numbers: impl IntoIterator<Item = f64>) {
        self.row_ending_in(texts, numbers.into_iter().map(Some), None);
    }

    /// A number that is absent leaves its cell empty. `last` is of the lab's own wording.
    pub fn row_ending_in(
        &mut self,
        texts: &[&str],
        numbers: impl Iterator<Item = Option<f64>>,
        last: Option<String>,
    ) {
        let texts = texts.iter().map(|&text| Cell::Text(text.to_owned()));
        self.cells(texts.chain(numbers.map(Cell::Number)).chain(last.map(Cell::Text)));
    }

    pub fn cells(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let written = cells.into_iter().map(|cell| match cell {
            // A spreadsheet would run such text as a formula, unless an apostrophe comes first.
            Cell::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
            Cell::Text(text) => text,
            Cell::Number(number) => {
                number.map_or_else(String::new, |number| number_text(number + 0.0, self.words))
            }
        });
        self.writer.write_record(written).expect("rows are equally long, and go to memory");
    }

    pub fn finish(self) -> String {
        String::from_utf8_lossy(&self.writer.into_inner().unwrap_or_default()).into_owned()
    }
}
