use carom::scene::keys::{Kind, Part};

use crate::key_words::part_label;
use crate::words::Words;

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

#[derive(Clone, Debug, PartialEq)]
enum Subject {
    /// A part of the scene, with its name or number.
    Part(Part, String),
    /// A lesson's `step` or `question`, by its number.
    OfLesson(&'static str, usize),
}

impl Problem {
    /// The problem whose wording is `problem.<key>` in the catalogue.
    pub fn new(key: &'static str) -> Self {
        Self::about(key, "")
    }

    /// Like [`Problem::new`], for a wording that has a `{value}`.
    pub fn about(key: &'static str, value: impl ToString) -> Self {
        Self { key: key.to_owned(), value: value.to_string(), line: None, pointer: None, subject: None }
    }

    /// Says which `step` or `question` of a lesson has the problem. `kind` is one of those two words.
    pub fn within(self, kind: &'static str, number: usize) -> Self {
        Self { subject: Some(Box::new(Subject::OfLesson(kind, number))), ..self }
    }

    /// Says which line of the scene's text has the problem.
    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Drops the line, for someone who is not looking at the scene's text.
    pub fn without_line(self) -> Self {
        Self { line: None, ..self }
    }

    /// Rewords an error of the engine, which speaks of the scene's text in English, for someone who uses the forms.
    pub fn for_forms(self, name_of: impl FnOnce(Part) -> String) -> Self {
        if self.key != "engine" {
            return self.without_line();
        }
        let pointer = self.pointer.unwrap_or_default();
        let part = Part::at(&pointer);
        let name = pointer.rsplit('/').find(|step| step.parse::<usize>().is_err()).unwrap_or_default();
        let key = match (part, name) {
            (Some((Part { kind: Kind::Change, .. }, _)), _) => "key.change".to_owned(),
            (Some((Part { kind: Kind::Side, .. }, "")), _) => "key.side".to_owned(),
            (Some((Part { kind: Kind::Side, .. }, _)), _) => format!("key.side.{name}"),
            (Some((Part { kind: Kind::String | Kind::Rod, .. }, "")), _) => "key.length".to_owned(),
            (Some((Part { kind: Kind::Attractor, .. }, _)), _) => "key.attractor".to_owned(),
            (Some((Part { kind: kind @ (Kind::Source | Kind::Sink | Kind::Gate), .. }, _)), _)
                if matches!(name, "position" | "region" | "points") || name == kind.key() =>
            {
                format!("key.{}", kind.key())
            }
            (Some((part, _)), "spin" | "velocity") if Kind::OBSTACLES.contains(&part.kind) => {
                "key.motion".to_owned()
            }
            // The engine blames a whole ball when it cannot move it out of what it overlaps.
            (Some((_, "")), _) => "no_room".to_owned(),
            (None, "key" | "of") => "list_full".to_owned(),
            (None, "step") if pointer == "/lesson/step" => "list_full".to_owned(),
            _ => format!("key.{name}"),
        };
        let subject = part.map(|(part, _)| Box::new(Subject::Part(part, name_of(part))));
        Self { key, subject, ..Self::new("") }
    }

    /// The line of the scene's text that is at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, where, and what to do.
    pub fn say(&self, words: &Words) -> String {
        let entry = format!("problem.{}", self.key);
        // A key without a message of its own gets the general one for a value out of range.
        let is_plain_range = self.key.starts_with("key.") && words.find(&entry).is_none();
        let cause = words
            .say(if is_plain_range { "problem.out_of_range" } else { &entry }, &[("value", &self.value)]);
        let part = match (self.line, self.subject.as_deref()) {
            (Some(line), _) => {
                return words.say("problem.on_line", &[("line", &line.to_string()), ("cause", &cause)]);
            }
            (_, Some(Subject::Part(part, name))) => part_label(*part, name, words),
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
        if !sentence.ends_with('?') {
            sentence.push('.');
        }
        Self { line: error.line(), pointer: error.pointer(), ..Self::about("engine", sentence) }
    }
}
