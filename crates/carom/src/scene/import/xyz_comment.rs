//! The second line of a frame of extended XYZ, such as `Lattice="…" pbc=[T, T, F] Time=0.5`.

use super::frame::{self, Cell};

/// The line's keys and values, in order. Quotes and outer brackets are removed from the values.
pub struct Comment<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Comment<'a> {
    pub fn parse(mut line: &'a str) -> Self {
        let mut entries = Vec::new();
        while let Some((before, after)) = line.split_once('=') {
            let (value, rest) = split_value(after.trim_start());
            entries.push((before.split_whitespace().next_back().unwrap_or_default(), value));
            line = rest;
        }
        Self(entries)
    }

    /// The index of the entry with this key, in any letter case.
    fn index_of(&self, wanted: &str) -> Option<usize> {
        self.0.iter().position(|(key, _)| key.eq_ignore_ascii_case(wanted))
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.index_of(key).map(|index| self.0[index].1)
    }

    /// Whether ASE wrote the line. ASE always puts `pbc` after `Properties`, while Carom puts it before.
    pub fn is_from_ase(&self) -> bool {
        let indices = self.index_of("properties").zip(self.index_of("pbc"));
        indices.is_some_and(|(properties, pbc)| properties < pbc)
    }

    /// The lower left corner of the cell. `None` if it cannot be read.
    pub fn origin(&self) -> Option<[f64; 2]> {
        let Some(origin) = self.get("origin") else { return Some([0.0; 2]) };
        frame::numbers(&as_words(origin)).map(|[left, floor, _]| [left, floor])
    }

    pub fn cell(&self) -> Option<Cell> {
        let [a_x, a_y, a_z, b_x, b_y, b_z, ..] = frame::numbers::<9>(&as_words(self.get("lattice")?))?;
        let flags = as_words(self.get("pbc").unwrap_or("T T"));
        let mut flags = flags.split_whitespace().map(|flag| flag.starts_with(['T', 't', '1']));
        let is_periodic = [flags.next()?, flags.next()?];
        Some(Cell { is_periodic, ..Cell::spanned_by(self.origin()?, [a_x, a_y, a_z], [b_x, b_y, b_z]) })
    }
}

/// Splits `text` into the value at its start and the rest.
fn split_value(text: &str) -> (&str, &str) {
    let (opening, closing) = match text.chars().next() {
        Some(quote @ ('"' | '\'')) => (quote, quote),
        Some('[') => ('[', ']'),
        Some('{') => ('{', '}'),
        _ => return text.split_once(char::is_whitespace).unwrap_or((text, "")),
    };
    let (inside, mut depth) = (&text[1..], 0);
    let mut characters = inside.char_indices();
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character == closing && depth == 0 {
            return (&inside[..at], &inside[at + 1..]);
        } else if character == closing {
            depth -= 1;
        } else if character == opening {
            depth += 1;
        }
    }
    (inside, "")
}

/// Replaces a list's brackets and commas by spaces, so that its items can be split at whitespace.
fn as_words(list: &str) -> String {
    list.replace(['[', ']', ','], " ")
}
