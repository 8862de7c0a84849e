//! The answer code: `CAROM-`, and then these bytes in Crockford's base 32.
//!
//! | Bytes | What |
//! |---|---|
//! | 1 | The format: 2, or 1 if the student's scene had `inherit_materials`, as all did in release 0.1. |
//! | 3 | The lesson's fingerprint. |
//! | 1 + n | The length of the student's name, and that name in UTF-8. |
//! | 1 for 8 questions | A bit for each that was answered. |
//! | | Each of those answers: a choice in one byte, or one or two little-endian `f32`. |
//! | 3 | The start of the big-endian XXH64 of all before. |
//!
//! A code holds no marks. They are computed from the teacher's copy of the lesson.

use std::sync::LazyLock;

use carom_draw::Problem;
use data_encoding::{Encoding, Specification};
use xxhash_rust::xxh64::xxh64;

use super::plan::Lesson;
use super::question::Answer;

const PREFIX: &str = "CAROM-";
const FORMAT: u8 = 2;
const FORMAT_WITH_INHERITED_MATERIALS: u8 = 1;
/// The most characters of a student's name, so that its length in UTF-8 fits in one byte.
pub const LONGEST_NAME: usize = 60;
/// With fewer characters after the prefix, the text only mentions codes, and is not a code that was cut off.
const SHORTEST: usize = 6;
/// The most characters after the prefix that are examined.
const LONGEST: usize = 1000;
/// The most pieces into which line breaks or spaces may have split a code.
const MOST_PIECES: usize = 24;

static BASE32: LazyLock<Encoding> = LazyLock::new(|| {
    let mut specification = Specification::new();
    specification.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    specification.translate.from.push_str("OIL");
    specification.translate.to.push_str("011");
    specification.encoding().expect("these are 32 different symbols")
});

/// The contents of an answer code.
#[derive(Clone, Debug, PartialEq)]
pub struct Submission {
    pub name: String,
    pub answers: Vec<Option<Answer>>,
    /// Whether the student's scene had `inherit_materials`, as all did in release 0.1.
    pub inherits_materials: bool,
}

pub fn write(lesson: &Lesson, Submission { name, answers, inherits_materials }: &Submission) -> String {
    let format = if *inherits_materials { FORMAT_WITH_INHERITED_MATERIALS } else { FORMAT };
    let mut bytes = [&[format][..], &lesson.fingerprint, &[name.len() as u8], name.as_bytes()].concat();
    let bits = |eight: &[Option<Answer>]| {
        eight.iter().rev().fold(0, |bits, each| bits << 1 | u8::from(each.is_some()))
    };
    bytes.extend(answers.chunks(8).map(bits));
    for answer in answers.iter().flatten() {
        match *answer {
            Answer::Choice(index) => bytes.push(index),
            Answer::Number(number) => bytes.extend(number.to_le_bytes()),
            Answer::Vector(vector) => bytes.extend(vector.map(f32::to_le_bytes).as_flattened()),
        }
    }
    bytes.extend(checksum(&bytes));
    format!("{PREFIX}{}", BASE32.encode(&bytes))
}

fn checksum(bytes: &[u8]) -> [u8; 3] {
    let [a, b, c, ..] = xxh64(bytes, 0).to_be_bytes();
    [a, b, c]
}

/// Finds every code in `text`. Returns the bytes of each without the checksum, or `None` for a damaged one.
pub fn find(text: &str) -> Vec<Option<Vec<u8>>> {
    // Editors turn a hyphen into a dash, and put invisible breaks into long words.
    let text =
        text.replace(['‐', '‑', '–', '—', '−'], "-").replace(['\u{ad}', '\u{200b}'], "").to_ascii_uppercase();
    let mut codes = Vec::new();
    for after_prefix in text.split(PREFIX).skip(1) {
        let is_in_code = |letter: &char| letter.is_ascii_alphanumeric() || letter.is_whitespace();
        let run: String = after_prefix.chars().take_while(is_in_code).take(LONGEST).collect();
        let mut joined = String::new();
        let whole = run.split_whitespace().take(MOST_PIECES).find_map(|piece| {
            joined.push_str(piece);
            let bytes = BASE32.decode(joined.as_bytes()).ok()?;
            let (content, sum) = bytes.split_last_chunk::<3>()?;
            if checksum(content) == *sum { Some(content.to_vec()) } else { None }
        });
        // Tell a damaged code from prose: a code starts with a digit, or is longer than a word.
        let first = run.split_whitespace().next().unwrap_or_default();
        let starts_as_code =
            first.starts_with(|letter: char| letter.is_ascii_digit()) && joined.len() >= SHORTEST;
        if whole.is_some() || starts_as_code || first.len() > 2 * SHORTEST {
            codes.push(whole);
        }
    }
    codes
}

/// The fingerprint of the lesson that a code from [`find`] was made in.
pub fn fingerprint(bytes: &[u8]) -> Option<[u8; 3]> {
    bytes.get(1..)?.first_chunk().copied()
}

/// Decodes the bytes that [`find`] gave. A refusal comes with the student's name, if that could be read.
pub fn read(lesson: &Lesson, bytes: Option<&[u8]>) -> Result<Submission, (Problem, String)> {
    let damaged = || (Problem::new("code_damaged"), String::new());
    let (&[format, a, b, c, length], rest) = bytes.and_then(<[u8]>::split_first_chunk).ok_or_else(damaged)?;
    let inherits_materials = format == FORMAT_WITH_INHERITED_MATERIALS;
    if format != FORMAT && !inherits_materials {
        return Err((Problem::new("code_newer"), String::new()));
    }
    let (name, rest) = rest.split_at_checked(length.into()).ok_or_else(damaged)?;
    let name = String::from_utf8_lossy(name).into_owned();
    if [a, b, c] != lesson.fingerprint {
        return Err((Problem::new("code_other_lesson"), name));
    }
    Ok(Submission { name, answers: read_answers(lesson, rest).ok_or_else(damaged)?, inherits_materials })
}

fn read_answers(lesson: &Lesson, bytes: &[u8]) -> Option<Vec<Option<Answer>>> {
    let (bits, mut rest) = bytes.split_at_checked(lesson.questions.len().div_ceil(8))?;
    let number = |rest: &mut &[u8]| {
        Some(f32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?)).filter(|number| number.is_finite())
    };
    let mut answers = Vec::new();
    for (index, question) in lesson.questions.iter().enumerate() {
        answers.push(match question.numbers() {
            _ if bits[index / 8] >> (index % 8) & 1 == 0 => None,
            0 => Some(Answer::Choice(
                *rest.split_off_first().filter(|&&choice| usize::from(choice) < question.choices().len())?,
            )),
            1 => Some(Answer::Number(number(&mut rest)?)),
            _ => Some(Answer::Vector([number(&mut rest)?, number(&mut rest)?])),
        });
    }
    if rest.is_empty() { Some(answers) } else { None }
}
