use carom_draw::Words;

use crate::part::{Kind, Part};

/// The keys of a scene whose rules the catalogue states, under `problem.key.`.
#[rustfmt::skip]
const WORDED_KEYS: [&str; 27] = [
    "count", "position", "radius", "velocity", "spin", "mass", "inertia", "friction", "name", "region", "points",
    "table_resistance", "periodic", "right", "ceiling", "box", "title", "description",
    "length", "to", "balls", "time", "energy", "degrees", "periodic_x", "periodic_y", "spin_resistance",
];

/// Why the lab refuses something. It is put into words only when the language is known.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    key: String,
    value: String,
    line: Option<usize>,
    /// If the engine refuses a value, the JSON pointer to it.
    pointer: Option<String>,
    subject: Option<Box<Subject>>,
}

/// What a problem is about.
#[derive(Clone, Debug, PartialEq)]
enum Subject {
    /// By its kind, and its name or number.
    Part(Kind, String),
    /// A lesson's `step` or `question`, by its number.
    OfLesson(&'static str, usize),
}

impl Problem {
    /// `key` follows `problem.` in the catalogue.
    pub(crate) fn new(key: &'static str) -> Self {
        Self::about(key, "")
    }

    pub(crate) fn about(key: &'static str, value: impl ToString) -> Self {
        Self { key: key.to_owned(), value: value.to_string(), line: None, pointer: None, subject: None }
    }

    /// `kind` is `step` or `question`.
    pub(crate) fn within(self, kind: &'static str, number: usize) -> Self {
        Self { subject: Some(Box::new(Subject::OfLesson(kind, number))), ..self }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The same problem, for someone who is not looking at the scene's text.
    pub(crate) fn without_line(self) -> Self {
        Self { line: None, ..self }
    }

    /// The same problem in the words of the forms, where the engine speaks of the scene's text, in English.
    pub(crate) fn for_forms(self, name_of: impl FnOnce(Part) -> String) -> Self {
        if self.key != "engine" {
            return self.without_line();
        }
        let pointer = self.pointer.unwrap_or_default();
        let part = Part::at(&pointer);
        let key = match pointer.rsplit('/').find(|step| step.parse::<usize>().is_err()) {
            _ if pointer.starts_with("/change") => "key.change".to_owned(),
            Some("range") => "key.range".to_owned(),
            Some("step") if pointer != "/lesson/step" => "key.step".to_owned(),
            Some("key" | "of" | "step") => "list_full".to_owned(),
            _ if part.is_some_and(|(part, key)| part.kind == Kind::Side && key.is_empty()) => {
                "key.side".to_owned()
            }
            Some(key @ ("force" | "amplitude")) => format!("key.{key}"),
            Some(_) if pointer.starts_with("/side") => "out_of_range".to_owned(),
            Some("string" | "rod") => "key.length".to_owned(),
            // The engine blames a whole ball when it cannot part it from what it overlaps.
            _ if part.is_some_and(|(_, key)| key.is_empty()) => "no_room".to_owned(),
            Some(key) if WORDED_KEYS.contains(&key) => format!("key.{key}"),
            _ => "out_of_range".to_owned(),
        };
        let subject = part.map(|(part, _)| Box::new(Subject::Part(part.kind, name_of(part))));
        Self { key, subject, ..Self::new("") }
    }

    /// The line of the scene's text that is at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, where, and what to do.
    pub fn say(&self, words: &Words) -> String {
        let cause = words.say(&format!("problem.{}", self.key), &[("value", &self.value)]);
        let part = match (self.line, self.subject.as_deref()) {
            (Some(line), _) => {
                return words.say("problem.on_line", &[("line", &line.to_string()), ("cause", &cause)]);
            }
            (_, Some(Subject::Part(kind, name))) => kind.named_part(name, words),
            (_, Some(Subject::OfLesson(kind, number))) => {
                words.say(&format!("lesson.{kind}"), &[("number", &number.to_string())])
            }
            (_, None) => return cause,
        };
        words.say("problem.of_part", &[("part", &part), ("cause", &cause)])
    }
}

impl From<carom::Error> for Problem {
    fn from(error: carom::Error) -> Self {
        let mut sentence = error.message().to_owned();
        sentence.get_mut(..1).map(str::make_ascii_uppercase);
        sentence.extend((!sentence.ends_with('?')).then_some('.'));
        Self { line: error.line(), pointer: error.pointer(), ..Self::about("engine", sentence) }
    }
}
