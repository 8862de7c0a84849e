//! What a question asks for, and whether an answer is right.

use carom::Scene;
use carom::scene::{self, Text};
use carom_draw::Problem;
use carom_draw::quantity::Quantity;
use carom_draw::reading::{Amount, Preview, Reading};
use glam::DVec2;

/// By how many percent an answer may miss, unless its question says otherwise.
pub const DEFAULT_TOLERANCE: f64 = 2.0;
/// An answer is kept as an `f32`, and so misses even an exact value by up to this fraction.
const KEPT_PRECISION: f64 = f32::EPSILON as f64;

/// A student's answer, in the precision of the answer code, so that the page and the teacher mark it alike.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Number(f32),
    Vector([f32; 2]),
    Choice(u8),
}

/// The right answer for one student.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Solution {
    Amount(Amount),
    Choice(usize),
}

#[derive(Clone, Debug)]
pub struct Question {
    pub step: usize,
    pub reading: Option<Reading>,
    pub written: scene::Question,
}

impl Question {
    pub fn new(step: usize, written: &scene::Question, scene: &Scene) -> Result<Self, Problem> {
        let reading =
            written.of.as_ref().map(|of| Reading::new(of, written.when.as_ref(), written.comparison, scene));
        let (reading, count) = (reading.transpose()?, written.choices.len());
        let has_bounds = written.bounds.len() + 1 == count && written.bounds.is_sorted_by(|a, b| a < b);
        let is_valid_choice = |right| (1..=count).contains(&(right as usize));
        let fault = match (reading, written.right) {
            (None, _) if count == 0 => Some("asks_nothing"),
            (Some(_), None) if count == 0 && written.bounds.is_empty() => None,
            _ if count < 2 => Some("few_choices"),
            (Some(_), Some(_)) => Some("two_rights"),
            (Some(reading), None) if reading.of.is_vector() => Some("choice_by_vector"),
            (Some(_), None) if !has_bounds => Some("bounds"),
            (None, _) if written.text.is_none() => Some("asks_nothing"),
            (None, right) if !right.is_some_and(is_valid_choice) => Some("no_right"),
            _ => None,
        };
        match fault {
            Some(key) => Err(Problem::new(key)),
            None => Ok(Self { step, reading, written: written.clone() }),
        }
    }

    pub fn unit(&self) -> &'static str {
        self.reading.map_or("", Reading::unit)
    }

    pub fn choices(&self) -> &[Text] {
        &self.written.choices
    }

    /// How many numbers the answer has. A choice has none.
    pub fn numbers(&self) -> usize {
        match self.reading {
            Some(reading) if self.choices().is_empty() => 1 + usize::from(reading.of.is_vector()),
            _ => 0,
        }
    }

    /// Whether `shown` is the quantity that is asked for or a part of it, such as a velocity's x for a speed.
    pub fn is_given_away_by(&self, shown: Quantity) -> bool {
        let Some(asked) = self.reading.map(|reading| reading.of) else { return false };
        asked == shown
            || asked.subject().is_some() && asked.subject() == shown.subject() && asked.unit() == shown.unit()
    }

    pub fn solution(&self, run: &mut Preview) -> Option<Solution> {
        let Some(reading) = self.reading else {
            return Some(Solution::Choice(self.written.right? as usize - 1));
        };
        let amount = run.read(reading).ok()?;
        let choice = self.written.bounds.partition_point(|&bound| bound <= amount.vector().x);
        Some(if self.choices().is_empty() { Solution::Amount(amount) } else { Solution::Choice(choice) })
    }

    pub fn is_right(&self, answer: Answer, solution: Solution) -> bool {
        let (given, solution) = match (answer, solution) {
            (Answer::Choice(given), Solution::Choice(right)) => return usize::from(given) == right,
            (Answer::Number(given), Solution::Amount(right)) => ([given, 0.0], right.vector()),
            (Answer::Vector(given), Solution::Amount(right)) => (given, right.vector()),
            _ => return false,
        };
        let mut miss = DVec2::from(given.map(f64::from)).distance(solution);
        if self.unit() == "°" {
            miss = (miss % 360.0).min(360.0 - miss % 360.0);
        }
        let tolerance = self.written.tolerance.unwrap_or(DEFAULT_TOLERANCE) / 100.0 + KEPT_PRECISION;
        miss <= (tolerance * solution.length()).max(self.written.within.unwrap_or(0.0))
    }
}
