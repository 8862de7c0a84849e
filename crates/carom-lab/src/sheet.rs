//! The size and the encoding of a table that the lab is given. [`carom::sheet`] reads its rows.

use carom::sheet::{Contents, Sheet};
use carom_draw::Problem;

/// The most bytes of a table.
pub const LONGEST_TABLE: usize = 10_000_000;

/// Returns an error if a table of this many bytes is over the limit.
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

/// Finds the separator and the header of a table that was opened or pasted, unless it is too long, binary or empty.
pub fn open(text: &str, contents: Contents) -> Result<Sheet<'_>, Problem> {
    check_table_size(text.len())?;
    if text.contains('\0') {
        Err(Problem::new("encoding"))
    } else if text.trim_start_matches('\u{feff}').trim().is_empty() {
        Err(Problem::new("empty"))
    } else {
        Ok(Sheet::new(text, contents))
    }
}
