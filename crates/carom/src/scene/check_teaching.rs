//! The rules that a scene's sliders, its results and its lesson must keep.

use super::change::Value;
use super::definition::Scene;
use super::entry::Entry;
use super::keys::{NOT_NEGATIVE, SIGNED};
use super::teaching::{Lesson, Question, When};
use crate::error::Error;
use crate::error::place::Place;

const MOST_SLIDERS: usize = 12;
const MOST_RESULTS: usize = 12;
/// The limit on each of a lesson's values, steps and questions. More questions make a longer answer code.
const MOST_IN_LESSON: usize = 40;
const MOST_CHOICES: usize = 10;
const MOST_TRIES: u32 = 10;

impl Scene {
    /// Checks the values of the sliders, results and lesson. The keys and quantities that they name are resolved only
    /// when shown, so that a program may remove a built-in scene's balls.
    pub(super) fn check_teaching(&self) -> Result<(), Error> {
        for (index, slider) in self.sliders.iter().enumerate() {
            let entry =
                Entry { subject: &|| format!("slider {index}"), place: &|| Place::entry("slider", index) };
            let rule = format_args!("a scene has at most {MOST_SLIDERS} sliders");
            entry.require(index < MOST_SLIDERS, "key", &slider.key, rule)?;
            entry.label("key", Some(&slider.key))?;
            entry.label("label", slider.label.as_deref())?;
            entry.steps(slider.range, slider.step)?;
        }
        for (index, result) in self.results.iter().enumerate() {
            let entry =
                Entry { subject: &|| format!("result {index}"), place: &|| Place::entry("result", index) };
            let rule = format_args!("a scene has at most {MOST_RESULTS} results");
            entry.require(index < MOST_RESULTS, "of", &result.of, rule)?;
            entry.label("label", result.label.as_deref())?;
            check_time(&entry, result.when.as_ref())?;
        }
        self.lesson.as_ref().map_or(Ok(()), Lesson::check)
    }
}

impl Lesson {
    fn check(&self) -> Result<(), Error> {
        let place = Place::default().key("lesson");
        let lesson = Entry { subject: &|| "the lesson".to_owned(), place: &|| place.clone() };
        let tries = self.tries.unwrap_or(1);
        let rule = format_args!("it must be from 1 to {MOST_TRIES}");
        lesson.require((1..=MOST_TRIES).contains(&tries), "tries", &tries, rule)?;
        let questions: usize = self.steps.iter().map(|step| step.questions.len()).sum();
        if self.values.len().max(self.steps.len()).max(questions) > MOST_IN_LESSON {
            let predicate =
                format!("is too long; it may have {MOST_IN_LESSON} each of values, steps and questions");
            return Err(lesson.error(predicate, "step"));
        }
        for (index, value) in self.values.iter().enumerate() {
            let subject = || format!("the lesson's value {:?}", value.key);
            let entry = Entry { subject: &subject, place: &|| place.key("value").index(index) };
            match (value.range, value.step) {
                (Some(range), step) => entry.steps(range, step)?,
                (None, step) => {
                    entry.require(step.is_none(), "step", &step.unwrap_or(0.0), "give it a range too")?
                }
            }
        }
        for (index, step) in self.steps.iter().enumerate() {
            let subject = || format!("step {} of the lesson", index + 1);
            let entry = Entry { subject: &subject, place: &|| place.key("step").index(index) };
            for (key, value) in &step.set {
                let is_number = matches!(value, Value::Number(number) if SIGNED.contains(*number));
                entry.require(is_number, "set", key, "each key takes one number, at most 1e20 in size")?;
            }
            for (number, question) in step.questions.iter().enumerate() {
                let place = || (entry.place)().key("question").index(number);
                let subject = || format!("question {} in {}", number + 1, subject());
                question.check(&Entry { subject: &subject, place: &place })?;
            }
        }
        Ok(())
    }
}

impl Question {
    fn check(&self, entry: &Entry) -> Result<(), Error> {
        check_time(entry, self.when.as_ref())?;
        entry.numbers("tolerance", self.tolerance.as_slice(), &NOT_NEGATIVE)?;
        entry.numbers("within", self.within.as_slice(), &NOT_NEGATIVE)?;
        let rule = format_args!("a question has at most {MOST_CHOICES}");
        entry.require(self.choices.len() <= MOST_CHOICES, "choices", &self.choices.len(), rule)?;
        entry.numbers("bounds", &self.bounds, &SIGNED)
    }
}

fn check_time(entry: &Entry, when: Option<&When>) -> Result<(), Error> {
    match when {
        Some(&When::Seconds(time)) => entry.numbers("when", &[time], &NOT_NEGATIVE),
        _ => Ok(()),
    }
}

impl Entry<'_> {
    /// Checks the `range` and the `step` of a slider, or of a lesson's value.
    fn steps(&self, range: [f64; 2], step: Option<f64>) -> Result<(), Error> {
        self.numbers("range", &range, &SIGNED)?;
        self.require(range[0] < range[1], "range", &range, "write the least value, then a greater one")?;
        let step = step.unwrap_or(range[1] - range[0]);
        let is_sound = (0.999..=1e6).contains(&((range[1] - range[0]) / step));
        self.require(is_sound, "step", &step, "it must go into the range from once to a million times")
    }
}
