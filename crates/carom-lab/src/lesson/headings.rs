//! What the headings of a class list say about their columns, in English, Spanish and German.

/// Whole headings of the columns that name a student, in lower case and without what is not a letter.
#[rustfmt::skip]
const NAMES: [&str; 22] = [
    "name", "student", "studentname", "fullname", "firstname", "lastname", "surname", "givenname", "familyname", "yourname",
    "nombre", "apellido", "apellidos", "nombrecompleto", "alumno", "estudiante",
    "vorname", "nachname", "familienname", "vollständigername", "schüler", "schülerin",
];
/// Whole headings of the columns with a student's ID or email address, the most reliable first.
#[rustfmt::skip]
const IDS: [&str; 19] = [
    "studentid", "idnumber", "sisuserid", "sisid", "orgdefinedid", "matrikelnummer", "idnummer", "númerodeid",
    "email", "emailaddress", "emailadresse", "correo", "correoelectrónico", "direccióndecorreo",
    "username", "anmeldename", "nombredeusuario", "identifier", "id",
];
/// Words that show that a longer heading, such as a form's question, asks for a name.
const NAME_WORDS: [&str; 9] =
    ["name", "namen", "surname", "nombre", "apellido", "apellidos", "llamas", "heißt", "heißen"];
/// Words that show that a heading asks for an email address.
const ADDRESS_WORDS: [&str; 3] = ["email", "mail", "correo"];
/// What platforms write in place of a student, in a row that sums up the class.
#[rustfmt::skip]
const SUMMARIES: [&str; 19] = [
    "average", "averages", "overallaverage", "groupaverage", "classaverage", "mean", "median", "total", "pointspossible",
    "promedio", "promediogeneral", "promediodelgrupo", "media", "mediana",
    "durchschnitt", "gesamtdurchschnitt", "gruppendurchschnitt", "mittelwert", "summe",
];

fn letters(cell: &str) -> String {
    cell.chars().filter(|letter| letter.is_alphabetic()).collect::<String>().to_lowercase()
}

fn has_word(cell: &str, words: &[&str]) -> bool {
    // "ana@mail.org" is an address, and does not ask for one.
    !cell.contains('@')
        && cell.to_lowercase().split(|letter: char| !letter.is_alphabetic()).any(|word| words.contains(&word))
}

pub fn is_name(heading: &str) -> bool {
    NAMES.contains(&&*letters(heading))
}

pub fn asks_for_name(heading: &str) -> bool {
    has_word(heading, &NAME_WORDS) && id_rank(heading).is_none()
}

/// If `heading` is for an ID or an email address, returns its rank. The lowest identifies a student best.
pub fn id_rank(heading: &str) -> Option<usize> {
    let whole = letters(heading);
    let rank = IDS.iter().position(|id| *id == whole);
    if rank.is_none() && has_word(heading, &ADDRESS_WORDS) { Some(IDS.len()) } else { rank }
}

/// Whether `cell` is the heading of a name or an id. "Student 1" and "ID 1234" are entries under such headings.
pub fn is_known(cell: &str) -> bool {
    let is_numbered = cell.ends_with(|last: char| last.is_ascii_digit());
    !is_numbered && (is_name(cell) || asks_for_name(cell) || id_rank(cell).is_some())
}

pub fn is_summary(cell: &str) -> bool {
    SUMMARIES.contains(&&*letters(cell))
}
