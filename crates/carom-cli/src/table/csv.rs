//! Writes CSV. Only text is checked for characters that need quotes, since numbers make up most of a table.

use std::io::{self, Write};

use carom::table::Cell;

pub struct Csv<W> {
    out: W,
    /// The row that is being written. Its memory is reused.
    line: Vec<u8>,
    dialect: csv_core::Writer,
}

impl<W: Write> Csv<W> {
    pub fn new(out: W) -> Self {
        Self { out, line: Vec::new(), dialect: csv_core::Writer::new() }
    }

    pub fn push<'a>(&mut self, row: impl IntoIterator<Item = Cell<'a>>) -> io::Result<()> {
        self.line.clear();
        for cell in row {
            match cell {
                Cell::Empty => {}
                Cell::Number(number) if number.is_nan() => {}
                // Zeros fill a third of a table of impacts, and a constant is copied much faster.
                Cell::Number(number) if number.to_bits() == 0 => self.add("0.0"),
                Cell::Number(number) => self.add(zmij::Buffer::new().format(number)),
                Cell::Count(count) => self.add(itoa::Buffer::new().format(count)),
                Cell::Flag(flag) => self.add(if flag { "true" } else { "false" }),
                Cell::Text(text) if text.is_empty() => {}
                // A spreadsheet would run this as a formula, unless an apostrophe comes first.
                Cell::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                    self.add_quoted_if_needed(&format!("'{text}"))
                }
                Cell::Text(text) => self.add_quoted_if_needed(&text),
            }
            self.line.push(b',');
        }
        self.line.pop();
        if self.line.is_empty() {
            // Readers skip an empty line.
            self.add("\"\"");
        }
        self.line.push(b'\n');
        self.out.write_all(&self.line)
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.out.flush().map(|()| self.out)
    }

    fn add(&mut self, text: &str) {
        self.line.extend_from_slice(text.as_bytes());
    }

    fn add_quoted_if_needed(&mut self, text: &str) {
        if self.dialect.should_quote(text.as_bytes()) {
            self.add(&format!("\"{}\"", text.replace('"', "\"\"")));
        } else {
            self.add(text);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_csv_reader_gets_each_text_back() {
        for row in [&["plain", "a,b", "say \"no\"", "two\nlines", "return\r", "", " ψ "][..], &[""]] {
            let mut writer = Csv::new(Vec::new());
            writer.push(row.iter().map(|&text| Cell::Text(text.into()))).unwrap();
            let bytes = writer.finish().unwrap();
            let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]);
            assert_eq!(reader.records().map(Result::unwrap).collect::<Vec<_>>(), [row.to_vec()]);
        }
    }
}
