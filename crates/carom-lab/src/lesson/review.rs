//! Tries a lesson on a made-up class before it is handed out, to find what would make its marks mean little.

use carom_draw::Problem;
use carom_draw::Words;
use carom_draw::quantity::Quantity;
use carom_draw::reading::placeholders;
use carom_draw::reading::{Amount, Reading};
use glam::DVec2;

use super::plan::{Lesson, Values};
use super::question::{Answer, Question, Solution};

/// The number of made-up students.
const CLASS: usize = 100;
/// The number of made-up students for a scene that takes longer to run.
const SMALL_CLASS: usize = 24;
/// The review warns if one fixed guess is right for more than this share of the class.
const GUESSED_SHARE: f64 = 1.0 / 3.0;
/// The review warns if a typical mistake earns the mark for more than this share of the class.
const SLIP_SHARE: f64 = 0.1;
/// The review warns if a number on the page is the answer for more than this share of the class.
const SHOWN_SHARE: f64 = 0.5;

/// Reviews a lesson one student at a time, since each has runs of their own.
#[derive(Clone, Debug)]
pub struct Review {
    lesson: Lesson,
    class: Vec<Values>,
    /// For each student who has been tried, the outcome of each question that has an answer.
    sheets: Vec<Vec<Option<Outcome>>>,
    fault: Option<Problem>,
}

#[derive(Clone, Copy, Debug)]
struct Outcome {
    solution: Solution,
    /// Whether the student could have copied a right answer from the lesson's own words and values.
    is_shown: bool,
}

impl Review {
    /// Prepares the review. [`Review::try_next`] runs the students.
    pub fn new(lesson: Lesson) -> Self {
        let size = match lesson.values_of("1") {
            values if values.is_empty() => 1,
            _ if lesson.is_costly() => SMALL_CLASS,
            _ => CLASS,
        };
        let class = (1..=size).map(|number| lesson.values_of(&number.to_string())).collect();
        Self { fault: lesson.check_for_students().err(), lesson, class, sheets: Vec::new() }
    }

    /// How many students are done, and how many there are. A fault ends the review.
    pub fn progress(&self) -> [usize; 2] {
        [if self.fault.is_some() { self.class.len() } else { self.sheets.len() }, self.class.len()]
    }

    /// Tries one more student. Returns false if none was left.
    pub fn try_next(&mut self) -> bool {
        let Some(values) = self.class.get(self.progress()[0]) else { return false };
        match self.sheet(values) {
            Ok(sheet) => self.sheets.push(sheet),
            Err(fault) => self.fault = Some(fault),
        }
        true
    }

    fn sheet(&self, values: &Values) -> Result<Vec<Option<Outcome>>, Problem> {
        let (lesson, mut sheet) = (&self.lesson, Vec::new());
        // Each number that the student has read so far, with its unit.
        let mut shown: Vec<(Amount, &str)> = Vec::new();
        for (index, step) in lesson.written.steps.iter().enumerate() {
            let draft = lesson.start(values, index)?;
            let (scene, mut run) = (draft.world().scene(), Lesson::run(draft.world()));
            let questions = || lesson.questions.iter().filter(|question| question.step == index);
            let solutions: Vec<Option<Solution>> =
                questions().map(|question| question.solution(&mut run)).collect();
            let mut read = |readings: Vec<Reading>| -> Vec<(Amount, &str)> {
                let allowed = readings.into_iter().filter(|reading| lesson.visibility.allows(reading.of));
                allowed.filter_map(|reading| Some((run.read(reading).ok()?, reading.unit()))).collect()
            };
            let given = |parameter| Reading { of: Quantity::Given(parameter), when: None, comparison: None };
            shown.extend(read(lesson.listed(index).into_iter().map(given).collect()));
            for text in step.text.iter().chain(step.questions.iter().flat_map(|question| &question.text)) {
                shown.extend(read(placeholders::readings(text, scene)));
            }
            for (question, solution) in questions().zip(solutions) {
                let outcome = |solution| Outcome { solution, is_shown: is_among(&shown, question, solution) };
                sheet.push(solution.map(outcome));
            }
            for text in step.questions.iter().flat_map(|question| &question.working) {
                shown.extend(read(placeholders::readings(text, scene)));
            }
        }
        Ok(sheet)
    }

    /// Why the lesson must not be handed out.
    pub fn fault(&self) -> Option<&Problem> {
        self.fault.as_ref()
    }

    /// The weaknesses that the students so far have shown.
    pub fn warnings(&self, words: &Words) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.class.len() == 1 {
            warnings.push(Problem::new("same_values"));
        }
        let watched = self.lesson.watched_predictions();
        warnings.extend(watched.map(|step| Problem::new("watched").within("step", step + 1)));
        for (index, question) in self.lesson.questions.iter().enumerate() {
            let outcomes: Vec<Outcome> = self.sheets.iter().filter_map(|sheet| sheet[index]).collect();
            let mut found = weaknesses(question, &outcomes, words);
            if outcomes.len() < self.sheets.len() {
                let without_answer = percent(self.sheets.len() - outcomes.len(), self.sheets.len());
                found.push(Problem::about("some_void", without_answer));
            }
            warnings.extend(found.into_iter().map(|problem| problem.within("question", index + 1)));
        }
        warnings.iter().map(|warning| warning.say(words)).collect()
    }
}

fn percent(count: usize, all: usize) -> usize {
    (100 * count).div_ceil(all)
}

fn passes(question: &Question, guess: DVec2, solution: Solution) -> bool {
    question.is_right(Answer::Vector([guess.x as f32, guess.y as f32]), solution)
}

fn is_among(shown: &[(Amount, &str)], question: &Question, solution: Solution) -> bool {
    shown.iter().any(|&(amount, unit)| unit == question.unit() && passes(question, amount.vector(), solution))
}

/// Finds ways to get a question right without solving it. Multiple choice is exempt: all may rightly share one answer.
fn weaknesses(question: &Question, outcomes: &[Outcome], words: &Words) -> Vec<Problem> {
    let amount = |outcome: &Outcome| match outcome.solution {
        Solution::Amount(amount) => Some(amount),
        Solution::Choice(_) => None,
    };
    let amounts: Vec<Amount> = outcomes.iter().filter_map(amount).collect();
    let (Some(reading), false) = (question.reading, amounts.is_empty()) else { return Vec::new() };
    let share = |count: usize| count as f64 / amounts.len() as f64;
    // How many students would get the mark for answering `wrong(right answer)`.
    let count = |wrong: &dyn Fn(DVec2) -> DVec2| {
        let earns_mark =
            |amount: &&Amount| passes(question, wrong(amount.vector()), Solution::Amount(**amount));
        amounts.iter().filter(earns_mark).count()
    };
    let mut found = Vec::new();
    if share(outcomes.iter().filter(|outcome| outcome.is_shown).count()) > SHOWN_SHARE {
        found.push(Problem::new("answer_shown"));
    }
    let best_guess =
        amounts.iter().map(|guess| (count(&|_| guess.vector()), *guess)).max_by_key(|guess| guess.0);
    if let Some((passed, guess)) = best_guess
        && amounts.len() > 1
        && share(passed) > GUESSED_SHARE
    {
        let (answer, share) = (guess.say(reading.unit(), words), percent(passed, amounts.len()).to_string());
        let guess = words.say("review.guess", &[("answer", &answer), ("share", &share)]);
        found.push(Problem::about("guessed", guess));
    }
    if swap_can_pass(question, reading, &amounts) {
        found.push(Problem::new("swap_passes"));
    }
    let the_rest = if reading.unit() == "%" { count(&|part| DVec2::new(100.0 - part.x, 0.0)) } else { 0 };
    let slips = [
        ("sign_passes", count(&|right| -right)),
        ("half_passes", count(&|right| 0.5 * right)),
        ("rest_passes", the_rest),
    ];
    for (key, passed) in slips {
        if share(passed) > SLIP_SHARE {
            found.push(Problem::about(key, percent(passed, amounts.len())));
        }
    }
    found
}

/// Whether some student would get a mark for a vector or an angle with x and y swapped.
fn swap_can_pass(question: &Question, reading: Reading, amounts: &[Amount]) -> bool {
    let swapped = |right: DVec2| match reading.unit() {
        "°" => Some(DVec2::new(90.0 - right.x, 0.0)),
        _ if reading.of.is_vector() => Some(DVec2::new(right.y, right.x)),
        _ => None,
    };
    let (mut is_above, mut is_below) = (false, false);
    for &amount in amounts {
        let Some(wrong) = swapped(amount.vector()) else { return false };
        if passes(question, wrong, Solution::Amount(amount)) {
            return true;
        }
        is_above |= wrong.x > amount.vector().x;
        is_below |= wrong.x < amount.vector().x;
    }
    // If x is the larger for one student and y for another, some values in between make them equal.
    is_above && is_below
}
