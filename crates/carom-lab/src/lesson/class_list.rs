//! Who handed in which code, from a course platform's export or a plain list.

use super::code;
use crate::problem::Problem;
use crate::sheet::{self, DELIMITERS, Row};

const MOST_ROWS: usize = 5000;
/// The rows by which the delimiter is told.
const SAMPLE: usize = 200;
/// The headings of the columns that name a student, in lower case and without what is not a letter.
#[rustfmt::skip]
const NAMES: [&str; 22] = [
    "name", "student", "studentname", "fullname", "firstname", "lastname", "surname", "givenname", "familyname", "yourname",
    "nombre", "apellido", "apellidos", "nombrecompleto", "alumno", "estudiante",
    "vorname", "nachname", "familienname", "vollständigername", "schüler", "schülerin",
];
/// The same for a number or an address, the most telling first.
#[rustfmt::skip]
const IDS: [&str; 19] = [
    "studentid", "idnumber", "sisuserid", "sisid", "orgdefinedid", "matrikelnummer", "idnummer", "númerodeid",
    "email", "emailaddress", "emailadresse", "correo", "correoelectrónico", "direccióndecorreo",
    "username", "anmeldename", "nombredeusuario", "identifier", "id",
];

/// One code of the file, or a student without one.
#[derive(Clone, Debug)]
pub struct Entry {
    pub line: usize,
    /// As the file has them.
    pub listed: String,
    pub id: String,
    /// What [`code::find`] gave.
    pub code: Option<Option<Vec<u8>>>,
}

pub fn read(text: &str) -> Result<Vec<Entry>, Problem> {
    let text = sheet::cleaned(text)?;
    let rows: Vec<Row> = sheet::rows(&text, delimiter(&text)).take(MOST_ROWS + 1).collect();
    if rows.len() > MOST_ROWS {
        return Err(Problem::about("too_many_rows", MOST_ROWS));
    }
    let first = rows.iter().position(|row| !codes(row).is_empty()).ok_or(Problem::new("no_codes"))?;
    let is_known = |cell: &String| NAMES.iter().chain(&IDS).any(|known| *known == heading(cell));
    let width = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let header = (rows[..first].iter().rposition(|row| row.cells.iter().any(is_known)))
        .or_else(|| rows[..first].iter().position(|row| width(row) >= width(&rows[first]).max(2)));
    let headings: Vec<String> =
        header.map_or(Vec::new(), |at| rows[at].cells.iter().map(|cell| heading(cell)).collect());
    let names: Vec<usize> =
        (0..headings.len()).filter(|&column| NAMES.contains(&&*headings[column])).collect();
    let ids: Vec<usize> =
        IDS.iter().filter_map(|id| headings.iter().position(|heading| heading == id)).collect();

    let mut entries = Vec::new();
    for row in &rows[header.map_or(first, |header| header + 1)..] {
        let cells = |columns: &[usize]| -> Vec<&str> {
            columns
                .iter()
                .filter_map(|&column| row.cells.get(column))
                .map(String::as_str)
                .filter(|cell| !cell.is_empty())
                .collect()
        };
        let other = row.cells.iter().find(|cell| !cell.is_empty() && code::find(cell).is_empty());
        let listed = if names.is_empty() && ids.is_empty() {
            other.cloned().unwrap_or_default()
        } else {
            cells(&names).join(" ")
        };
        let id = cells(&ids).first().copied().unwrap_or_default();
        let mut codes: Vec<_> = codes(row).into_iter().map(Some).collect();
        codes.dedup();
        codes.extend(codes.is_empty().then_some(None));
        if entries.len() + codes.len() > MOST_ROWS {
            return Err(Problem::about("too_many_rows", MOST_ROWS));
        }
        let brief = |text: &str| text.chars().take(200).collect::<String>();
        entries.extend(codes.into_iter().map(|code| Entry {
            line: row.line,
            listed: brief(&listed),
            id: brief(id),
            code,
        }));
    }
    Ok(entries)
}

fn codes(row: &Row) -> Vec<Option<Vec<u8>>> {
    row.cells.iter().flat_map(|cell| code::find(cell)).collect()
}

fn heading(cell: &str) -> String {
    cell.chars().filter(|letter| letter.is_alphabetic()).collect::<String>().to_lowercase()
}

/// The first that parts most of the rows with a code into several cells.
fn delimiter(text: &str) -> u8 {
    let parts_most = |&delimiter: &u8| {
        let rows: Vec<Row> = sheet::rows(text, delimiter).take(SAMPLE).collect();
        let header_width =
            rows.iter().take_while(|row| codes(row).is_empty()).map(|row| row.cells.len()).max();
        let with_code = rows.iter().filter(|row| !codes(row).is_empty());
        header_width != Some(1)
            && 2 * with_code.clone().filter(|row| row.cells.len() > 1).count() > with_code.count()
    };
    DELIMITERS[..3].iter().copied().find(parts_most).unwrap_or(b',')
}
