//! Whether the lab shows a lesson to its teacher or to a student, and the attempts that it remembers.

use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::code::LONGEST_NAME;
use super::plan::{Lesson, plain_name};
use super::sitting::Sitting;
use super::veil::Veil;
use crate::build::Editor;
use crate::draft::Draft;
use crate::problem::Problem;

const MOST_ATTEMPTS: usize = 60;
static NOTHING_HIDDEN: Veil = Veil::NONE;

/// It outlasts the opening of another scene, so a student who follows a lesson's link again goes on where they
/// were. Browsers store it as JSON, so its keys are only ever added to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Course {
    /// Whether a lesson is shown as its author has it. A handout never is.
    pub is_teaching: bool,
    /// The latest is the last.
    attempts: Vec<Attempt>,
    #[serde(skip)]
    shown: Shown,
    /// The editor's revision and the `is_teaching` that `shown` was made for.
    #[serde(skip)]
    made_for: Option<(u64, bool)>,
    #[serde(skip)]
    revision: u64,
}

#[derive(Clone, Debug, Default)]
enum Shown {
    /// The scene as it is written.
    #[default]
    Scene,
    Sitting(Box<Sitting>),
    /// A student sees an empty scene in place of a lesson with a mistake.
    Mistake(Problem, Box<Draft>),
}

impl Course {
    /// Call this whenever the scene or [`Course::is_teaching`] may have changed.
    pub fn follow(&mut self, editor: &Editor) {
        let scene = editor.draft().world().scene();
        // Whoever gives a plain scene a lesson is its author.
        self.is_teaching |= scene.lesson.is_none();
        let now = Some((editor.revision(), self.is_teaching));
        if std::mem::replace(&mut self.made_for, now) == now {
            return;
        }
        let is_sat = scene.lesson.as_ref().is_some_and(|lesson| lesson.handout || !self.is_teaching);
        self.revision += u64::from(is_sat || self.is_student());
        self.shown = Shown::Scene;
        if is_sat {
            let sitting = Lesson::of(scene).and_then(|lesson| {
                let latest = self.attempts.iter().rfind(|attempt| attempt.lesson == lesson.fingerprint);
                Sitting::new(lesson, latest.cloned().unwrap_or_default())
            });
            match sitting {
                Ok(sitting) => self.seat(sitting),
                Err(problem) => {
                    let empty = Draft::read("format = 1").expect("an empty scene starts");
                    self.shown = Shown::Mistake(problem, Box::new(empty));
                }
            }
        }
    }

    /// Takes up a stored course. Of two attempts by one student, the one that has come farther stays.
    pub fn restore(&mut self, stored: Self) {
        (self.is_teaching, self.made_for) = (stored.is_teaching, None);
        for attempt in stored.attempts {
            if !self.attempts.iter().any(|own| is_same(own, &attempt) && own.tries() > attempt.tries()) {
                self.keep(attempt);
            }
        }
    }

    /// It grows whenever a student's scene changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether a lesson is shown as a student has it.
    pub fn is_student(&self) -> bool {
        !matches!(self.shown, Shown::Scene)
    }

    /// The student's own scene, which the view shows in place of the written one.
    pub fn draft(&self) -> Option<&Draft> {
        match &self.shown {
            Shown::Scene => None,
            Shown::Sitting(sitting) => Some(sitting.draft()),
            Shown::Mistake(_, empty) => Some(empty),
        }
    }

    /// Why a student cannot do the lesson.
    pub fn mistake(&self) -> Option<&Problem> {
        if let Shown::Mistake(problem, _) = &self.shown { Some(problem) } else { None }
    }

    /// The student at work, if there is one.
    pub fn sitting(&self) -> Option<&Sitting> {
        if let Shown::Sitting(sitting) = &self.shown { Some(sitting) } else { None }
    }

    /// What must not be shown.
    pub fn veil(&self) -> &Veil {
        self.sitting().map_or(&NOTHING_HIDDEN, |sitting| &sitting.lesson.veil)
    }

    /// Lets the student at work do something, and remembers it.
    pub fn with_sitting<T>(&mut self, action: impl FnOnce(&mut Sitting) -> T) -> Option<T> {
        let Shown::Sitting(sitting) = &mut self.shown else { return None };
        let (outcome, attempt) = (action(sitting), sitting.attempt.clone());
        self.keep(attempt);
        Some(outcome)
    }

    /// Starts the lesson for the student with this name or number, or goes on where they were.
    pub fn begin(&mut self, name: &str) -> Result<(), Problem> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(Problem::about("student_name", LONGEST_NAME));
        }
        self.reseat(|sitting, attempts| {
            let new = Attempt { lesson: sitting.attempt.lesson, name, ..Attempt::default() };
            let earlier = attempts.iter().find(|attempt| is_same(attempt, &new)).cloned();
            Sitting::new(sitting.lesson.clone(), earlier.unwrap_or(new))
        })
    }

    /// Makes room for another student. In a lesson that is not a handout, `forgets` lets this one start afresh.
    pub fn leave(&mut self, forgets: bool) -> Result<(), Problem> {
        let own = self.sitting().filter(|sitting| forgets && !sitting.lesson.written.handout);
        if let Some(own) = own.map(|sitting| sitting.attempt.clone()) {
            self.attempts.retain(|attempt| !is_same(attempt, &own));
        }
        self.reseat(|sitting, _| Sitting::new(sitting.lesson.clone(), Attempt::default()))
    }

    /// Opens the next step, or the one before.
    pub fn turn(&mut self, is_forward: bool) -> Result<(), Problem> {
        self.reseat(|sitting, _| sitting.turned(is_forward))
    }

    /// Sets one of the scene's sliders in the student's own scene, or with `None` puts them all back.
    pub fn slide(&mut self, change: Option<(usize, f64)>) -> Result<(), Problem> {
        self.revision += 1;
        self.with_sitting(|sitting| sitting.slide(change)).unwrap_or(Ok(()))
    }

    fn reseat(&mut self, next: impl FnOnce(&Sitting, &[Attempt]) -> Result<Sitting, Problem>) -> Result<(), Problem> {
        if let Some(sitting) = self.sitting() {
            self.seat(next(sitting, &self.attempts)?);
        }
        Ok(())
    }

    fn seat(&mut self, sitting: Sitting) {
        (self.shown, self.revision) = (Shown::Sitting(Box::new(sitting)), self.revision + 1);
        self.with_sitting(Sitting::close_unanswerable);
    }

    fn keep(&mut self, attempt: Attempt) {
        if !attempt.name.is_empty() {
            self.attempts.retain(|other| !is_same(other, &attempt));
            self.attempts.push(attempt);
            self.attempts.drain(..self.attempts.len().saturating_sub(MOST_ATTEMPTS));
        }
    }
}

fn is_same(a: &Attempt, b: &Attempt) -> bool {
    a.lesson == b.lesson && plain_name(&a.name) == plain_name(&b.name)
}
