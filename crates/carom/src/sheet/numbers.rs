//! The numbers in a table's cells, with a decimal point or a decimal comma.

/// The number in a cell. Its decimal mark may be a comma, and its sign a typographic minus.
pub fn number(cell: &str) -> Option<f64> {
    cell.parse().or_else(|_| cell.replacen(',', ".", 1).replace('−', "-").parse()).ok()
}

/// Watches a table's numbers for a point or a comma that might group thousands, which [`number`] would misread.
#[derive(Clone, Debug, Default)]
pub struct DecimalMarks {
    first_point_line: Option<usize>,
    /// The line and the text of the first number with a comma.
    first_comma: Option<(usize, String)>,
    /// Whether some comma stands where a thousands separator could not.
    is_comma_decimal: bool,
}

impl DecimalMarks {
    /// Records which decimal mark `cell` uses. The cell must hold a number.
    pub fn add(&mut self, cell: &str, line: usize) {
        if let Some((whole, fraction)) = cell.split_once(',') {
            let whole = whole.trim_start_matches(['-', '+', '−']);
            self.is_comma_decimal |=
                fraction.len() != 3 || !(1..=3).contains(&whole.len()) || whole.starts_with('0');
            self.first_comma.get_or_insert_with(|| (line, cell.to_owned()));
        } else if cell.contains('.') {
            self.first_point_line.get_or_insert(line);
        }
    }

    /// If both marks appear, the first line with a point and the first with a comma. One of them groups thousands.
    pub fn mixed(&self) -> Option<[usize; 2]> {
        Some([self.first_point_line?, self.first_comma.as_ref()?.0])
    }

    /// If every comma could be grouping thousands, as in 1,250, the line and the text of the first such number.
    pub fn ambiguous(&self) -> Option<(usize, &str)> {
        let (line, cell) = self.first_comma.as_ref()?;
        if self.is_comma_decimal { None } else { Some((*line, cell)) }
    }
}
