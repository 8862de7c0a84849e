//! A scene's sliders, its results and its lesson. They have no effect on a run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::change::{Value, read_table, write_table};
use super::fill::is_default;

/// A value of the scene's start that the lab and a figure let the reader change. It has no effect on a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a key and a range")]
#[non_exhaustive]
pub struct Slider {
    /// The value, such as "A.mass" or "restitution".
    pub key: String,
    /// Its least and its greatest setting.
    pub range: [f64; 2],
    /// The distance between two settings. Without it there are up to a hundred.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<f64>,
    /// The slider's label, in place of the key's usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

/// A number that answers the scene's question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with `of`, and perhaps `when`")]
#[non_exhaustive]
pub struct SceneResult {
    /// The quantity, such as "B.velocity.x" or "kinetic".
    pub of: String,
    /// The moment of the run. The default is the present.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<When>,
    /// How it is compared with its value at the start.
    #[serde(rename = "as", skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    /// What it is called, in place of the usual words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

/// A moment of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "a time in seconds, or words such as \"after 1\"")]
#[non_exhaustive]
pub enum When {
    /// A time in seconds.
    Seconds(f64),
    /// Words for a moment, such as "start", "before 1", "after 1", "top of A", "distance 2 of A" or "rest".
    Named(String),
}

/// How a quantity is set against its value at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Comparison {
    /// The quantity less its value at the start.
    Change,
    /// The quantity in percent of its value at the start.
    Percent,
}

/// Words for students.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "text in quotes, or a table of languages such as { en = \"…\", de = \"…\" }")]
#[non_exhaustive]
pub enum Text {
    /// One text for every language.
    Plain(String),
    /// A text for each language, by the language's code.
    Translated(BTreeMap<String, String>),
}

impl Text {
    /// The text in each language that it has.
    pub fn versions(&self) -> Vec<&str> {
        match self {
            Self::Plain(text) => vec![text],
            Self::Translated(all) => all.values().map(String::as_str).collect(),
        }
    }
}

/// What makes a scene a task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table with steps")]
#[non_exhaustive]
pub struct Lesson {
    /// Whether this is the students' copy, which the lab will not edit or mark.
    #[serde(skip_serializing_if = "is_default")]
    pub handout: bool,
    /// How often a number or a vector may be answered. The default is twice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tries: Option<u32>,
    /// Each `[[lesson.value]]`.
    #[serde(rename = "value", skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<LessonValue>,
    /// Each `[[lesson.step]]`.
    #[serde(rename = "step", skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<LessonStep>,
}

/// A value of the scene that students are given, or are to find.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a key")]
#[non_exhaustive]
pub struct LessonValue {
    /// The value, named as for a slider.
    pub key: String,
    /// The least and the greatest value to draw for a student. Without a range, all students get the scene's value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<[f64; 2]>,
    /// The distance between two values that can be drawn. Without it there are up to a hundred.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<f64>,
    /// Whether students are kept from seeing it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
}

/// One page of a lesson.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table with a text and questions")]
#[non_exhaustive]
pub struct LessonStep {
    /// The instructions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Text>,
    /// Values that the scene has in this step alone, such as { restitution = 0 }.
    #[serde(
        serialize_with = "write_table",
        deserialize_with = "read_table",
        skip_serializing_if = "Vec::is_empty"
    )]
    #[cfg_attr(feature = "schema", schemars(with = "BTreeMap<String, super::schema::Setting>"))]
    pub set: Vec<(String, Value)>,
    /// Whether the run waits until the questions are answered.
    #[serde(skip_serializing_if = "is_default")]
    pub predict: bool,
    /// Each `[[lesson.step.question]]`.
    #[serde(rename = "question", skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<Question>,
}

/// A question for a number, a vector or a choice. It is worth one mark.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table with `of`, or with choices")]
#[non_exhaustive]
pub struct Question {
    /// What is asked. The default is the quantity's usual label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Text>,
    /// The quantity that is the right answer, or that decides the right choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<String>,
    /// The moment of the run. The default is the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<When>,
    /// How it is compared with its value at the start.
    #[serde(rename = "as", skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    /// By how many percent an answer may miss. The default is 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// A miss that is always allowed, in the answer's unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<f64>,
    /// The answers to choose from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Text>,
    /// In rising order, the values of the quantity at which the next choice becomes the right one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bounds: Vec<f64>,
    /// The number of the right choice, from 1, where no quantity decides it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<u32>,
    /// The worked solution, which the student reads after answering.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub working: Option<Text>,
}
