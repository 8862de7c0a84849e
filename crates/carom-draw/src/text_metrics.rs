//! Estimates the size of text. Layout happens before any font is available, so the widths err on the large side.

/// The fonts of every label, as CSS lists them. The named ones have the same widths.
pub const FONT_FAMILY: &str = "Helvetica, Arial, 'Liberation Sans', Arimo, sans-serif";

/// The most characters of a ball's name that a picture shows.
const LONGEST_NAME: usize = 14;

/// The width of `text`, in units of the font size.
pub fn width(text: &str, bold: bool) -> f64 {
    let letter = |letter: char| match letter {
        ' ' | '.' | ',' | ':' | ';' | '/' | 'f' | 'i' | 'j' | 'l' | 't' | 'I' | '\'' => 0.3,
        '(' | ')' | '-' | 'r' | '·' => 0.35,
        'm' | 'w' | 'M' | '%' => 0.9,
        '0'..='9' | 'a'..='z' => 0.57,
        '=' | '+' | '−' | '×' | '<' | '>' | '²' | '³' | '¹' | '⁰'..='₉' | 'ß'..='ÿ' => 0.62,
        'W' | '@' => 1.05,
        '!'..='~' => 0.78,
        '\u{1f000}'.. => 1.4,
        _ => 1.05,
    };
    text.chars().map(letter).sum::<f64>() * if bold { 1.12 } else { 1.0 }
}

/// Breaks `text` into lines of at most `room` font sizes: at spaces, and inside a word only if need be.
pub fn wrap(text: &str, room: f64, bold: bool) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for letter in text.chars() {
        line.push(letter);
        if letter != ' ' && width(&line, bold) > room {
            let rest = line.split_off(line.rfind(' ').unwrap_or(line.len() - letter.len_utf8()));
            lines.push(std::mem::replace(&mut line, rest.trim_start().to_owned()));
        }
    }
    lines.push(line);
    lines
}

/// Cuts `name` to what a picture has room for.
pub fn shortened(name: &str) -> String {
    if name.chars().count() <= LONGEST_NAME {
        name.to_owned()
    } else {
        name.chars().take(LONGEST_NAME - 1).chain(['…']).collect()
    }
}
