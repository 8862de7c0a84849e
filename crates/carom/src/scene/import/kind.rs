//! Detects the format of a text from its first lines.

/// How many lines are examined. A LAMMPS data file has the longest header.
const FIRST_LINES: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Empty,
    LammpsDump,
    LammpsData,
    Xyz,
    Json,
    /// JSON that follows a comment, which JSON does not allow.
    CommentedJson,
    JsonList,
    Markup,
    TomlScene,
    Table,
}

impl Kind {
    pub fn of(text: &str) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let lines: Vec<&str> = lines.take(FIRST_LINES).collect();
        let any_line = |test: fn(&str) -> bool| lines.iter().any(|line| test(line));
        let Some(first_line) = lines.first() else { return Some(Self::Empty) };
        if text.starts_with('{') {
            Some(Self::Json)
        } else if after_comments(text).starts_with('{') {
            Some(Self::CommentedJson)
        } else if text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{')) {
            Some(Self::JsonList)
        } else if text.starts_with('<') {
            Some(Self::Markup)
        } else if text.starts_with("ITEM:") || any_line(|line| line == "ITEM: NUMBER OF ATOMS") {
            Some(Self::LammpsDump)
        } else if any_line(|line| counts(line, "atoms")) && any_line(|line| counts(line, "atom types")) {
            Some(Self::LammpsData)
        } else if first_line.parse::<u64>().is_ok() {
            Some(Self::Xyz)
        } else if any_line(|line| ["[[ball]]", "[[fill]]", "[box]"].contains(&line)) {
            Some(Self::TomlScene)
        } else if any_line(names_both_axes) && !any_line(|line| line.contains('=')) {
            Some(Self::Table)
        } else {
            None
        }
    }

    /// Describes the format for an error message, in words that follow "this is".
    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::LammpsDump => "a LAMMPS dump",
            Self::LammpsData => "a LAMMPS data file",
            Self::Xyz => "an XYZ file",
            Self::Json | Self::CommentedJson => "JSON",
            Self::JsonList => "a list in JSON",
            Self::Markup => "a web page or XML",
            Self::TomlScene => "a scene",
            Self::Table => "a table",
        }
    }
}

/// Returns `text` without its leading TOML or JavaScript comments.
fn after_comments(mut text: &str) -> &str {
    loop {
        let rest = if text.starts_with('#') || text.starts_with("//") {
            text.split_once(['\n', '\r'])
        } else if text.starts_with("/*") {
            text.split_once("*/")
        } else {
            return text;
        };
        text = rest.map_or("", |(_, rest)| rest.trim_start());
    }
}

/// Whether `line` is a whole number and then the words `things`, as in "2 atom types".
fn counts(line: &str, things: &str) -> bool {
    let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
    words.next().is_some_and(|count| count.parse::<u64>().is_ok()) && words.eq(things.split(' '))
}

fn names_both_axes(line: &str) -> bool {
    let words = || line.split(|character: char| !character.is_alphanumeric());
    ["x", "y"].iter().all(|axis| words().any(|word| word.eq_ignore_ascii_case(axis)))
}
