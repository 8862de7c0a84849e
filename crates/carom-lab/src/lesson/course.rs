//! Whether the lab shows a lesson to its teacher or to a student, and the attempts that it remembers.

use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::code::LONGEST_NAME;
use super::plan::{Lesson, plain_name};
use super::session::Session;
use super::visibility::Visibility;
use crate::build::Editor;
use crate::draft::Draft;
use crate::problem::Problem;

const MOST_ATTEMPTS: usize = 60;
static NOTHING_HIDDEN: Visibility = Visibility::ALL;

/// It outlasts the opening of another scene, so a student who gives their name again goes on where they
/// were. Browsers store its attempts as JSON, so their keys are only ever added to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Course {
    #[serde(skip)]
    is_teaching: bool,
    #[serde(skip)]
    student: String,
    /// The latest is the last.
    attempts: Vec<Attempt>,
    #[serde(skip)]
    shown: Shown,
    /// The editor's revision that `shown` was made for.
    #[serde(skip)]
    made_for: Option<u64>,
    #[serde(skip)]
    revision: u64,
}

#[derive(Clone, Debug, Default)]
enum Shown {
    /// The scene as it is written.
    #[default]
    Scene,
    Session(Box<Session>),
    /// A student sees an empty scene in place of a lesson with a mistake.
    Mistake(Problem, Box<Draft>),
}

impl Course {
    /// Call this whenever the scene or its reader may have changed.
    pub fn follow(&mut self, editor: &Editor) {
        let scene = editor.draft().world().scene();
        // Whoever gives a plain scene a lesson is its author.
        self.is_teaching |= scene.lesson.is_none();
        let now = Some(editor.revision());
        if std::mem::replace(&mut self.made_for, now) == now {
            return;
        }
        let is_for_student = scene.lesson.as_ref().is_some_and(|lesson| lesson.handout || !self.is_teaching);
        self.revision += u64::from(is_for_student || self.is_student());
        self.shown = Shown::Scene;
        if is_for_student {
            let session = Lesson::of(scene).and_then(|lesson| {
                let new =
                    Attempt { lesson: lesson.fingerprint, name: self.student.clone(), ..Attempt::default() };
                let begun = self.attempts.iter().find(|attempt| is_same(attempt, &new));
                Session::new(lesson, begun.cloned().unwrap_or_default())
            });
            match session {
                Ok(session) => self.start_session(session),
                Err(problem) => {
                    let empty = Draft::read("format = 1").expect("an empty scene starts");
                    self.shown = Shown::Mistake(problem, Box::new(empty));
                }
            }
        }
    }

    /// Takes in the attempts of a `stored` course, which another tab may have written. Of two by one student, the
    /// one with more checked answers stays. Call [`Course::follow`] afterwards.
    pub fn merge(&mut self, stored: Self) {
        let current = self.session().map(|session| session.attempt.clone());
        let mut unknown = Vec::new();
        for attempt in stored.attempts {
            match self.attempts.iter_mut().find(|own| is_same(own, &attempt)) {
                Some(own) if own.tries() < attempt.tries() => {
                    self.made_for.take_if(|_| current.as_ref().is_some_and(|current| is_same(current, own)));
                    *own = attempt;
                }
                Some(_) => {}
                None => unknown.push(attempt),
            }
        }
        self.attempts.splice(..0, unknown);
    }

    /// The name of the student at work. It is empty if there is none.
    pub fn student(&self) -> &str {
        &self.student
    }

    /// Says who is to be shown the next lesson: its author, or else this student if they have begun it.
    pub fn set_reader(&mut self, is_teaching: bool, student: &str) {
        (self.is_teaching, self.student, self.made_for) = (is_teaching, student.to_owned(), None);
    }

    /// Whether a lesson is to be shown as its author has it. A handout never is.
    pub fn is_teaching(&self) -> bool {
        self.is_teaching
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
            Shown::Session(session) => Some(session.draft()),
            Shown::Mistake(_, empty) => Some(empty),
        }
    }

    /// Why a student cannot do the lesson.
    pub fn mistake(&self) -> Option<&Problem> {
        if let Shown::Mistake(problem, _) = &self.shown { Some(problem) } else { None }
    }

    /// The student at work, if there is one.
    pub fn session(&self) -> Option<&Session> {
        if let Shown::Session(session) = &self.shown { Some(session) } else { None }
    }

    /// Whether the run must stay at its start, until a student has begun or has made a prediction.
    pub fn is_waiting(&self) -> bool {
        self.mistake().is_some() || self.session().is_some_and(Session::is_waiting)
    }

    /// What may be shown.
    pub fn visibility(&self) -> &Visibility {
        self.session().map_or(&NOTHING_HIDDEN, |session| &session.lesson.visibility)
    }

    /// Lets the student at work do something, and remembers it.
    pub fn with_session<T>(&mut self, action: impl FnOnce(&mut Session) -> T) -> Option<T> {
        let Shown::Session(session) = &mut self.shown else { return None };
        let (outcome, attempt) = (action(session), session.attempt.clone());
        self.keep(attempt);
        Some(outcome)
    }

    /// Starts the lesson for the student with this name or number, or goes on where they were.
    pub fn begin(&mut self, name: &str) -> Result<(), Problem> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(Problem::about("student_name", LONGEST_NAME));
        }
        self.replace_session(|session, attempts| {
            let new = Attempt { lesson: session.attempt.lesson, name, ..Attempt::default() };
            let earlier = attempts.iter().find(|attempt| is_same(attempt, &new)).cloned();
            Session::new(session.lesson.clone(), earlier.unwrap_or(new))
        })
    }

    /// Makes room for another student. This one's answers are kept under their name.
    pub fn leave(&mut self) -> Result<(), Problem> {
        self.replace_session(|session, _| Session::new(session.lesson.clone(), Attempt::default()))
    }

    /// Opens the next step, or the one before.
    pub fn turn(&mut self, is_forward: bool) -> Result<(), Problem> {
        self.replace_session(|session, _| session.turned(is_forward))
    }

    /// Sets one of the scene's sliders in the student's own scene, or with `None` puts them all back.
    pub fn slide(&mut self, change: Option<(usize, f64)>) -> Result<(), Problem> {
        self.revision += 1;
        self.with_session(|session| session.slide(change)).unwrap_or(Ok(()))
    }

    fn replace_session(
        &mut self,
        next: impl FnOnce(&Session, &[Attempt]) -> Result<Session, Problem>,
    ) -> Result<(), Problem> {
        if let Some(session) = self.session() {
            self.start_session(next(session, &self.attempts)?);
        }
        Ok(())
    }

    fn start_session(&mut self, session: Session) {
        self.student.clone_from(&session.attempt.name);
        (self.shown, self.revision) = (Shown::Session(Box::new(session)), self.revision + 1);
        self.with_session(Session::close_unanswerable);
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
