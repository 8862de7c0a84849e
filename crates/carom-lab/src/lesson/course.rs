//! Whether the lab shows a lesson to its teacher or to a student, and the attempts that it remembers.

use std::collections::BTreeMap;

use carom_draw::Problem;
use carom_draw::reading::Visibility;

use super::attempt::Attempt;
use super::code::LONGEST_NAME;
use super::editions::with_released_editions;
use super::plan::Lesson;
use super::session::Session;
use crate::build::Editor;
use crate::draft::Draft;

static NOTHING_HIDDEN: Visibility = Visibility::ALL;

/// Who is reading the lesson, and every student's attempts. A course outlasts the opening of another scene, so a
/// student who gives their name again goes on where they were.
#[derive(Clone, Debug, Default)]
pub struct Course {
    is_teaching: bool,
    student: String,
    attempts: BTreeMap<String, Attempt>,
    shown: Shown,
    /// The editor's revision that `shown` was made for.
    made_for: Option<u64>,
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
    /// Updates what is shown to match `editor`. Call this whenever the scene or its reader may have changed.
    pub fn follow(&mut self, editor: &Editor) {
        let scene = editor.draft().world().scene();
        // A user who adds a lesson to a plain scene is its author, so plain scenes switch to the teacher's view.
        self.is_teaching |= scene.lesson.is_none();
        let now = Some(editor.revision());
        if std::mem::replace(&mut self.made_for, now) == now {
            return;
        }
        let is_for_student = scene.lesson.as_ref().is_some_and(|lesson| lesson.handout || !self.is_teaching);
        self.revision += u64::from(is_for_student || self.is_student());
        self.shown = Shown::Scene;
        if is_for_student {
            match Lesson::of(scene).and_then(|lesson| self.session_for(lesson, &self.student)) {
                Ok(session) => self.start_session(session),
                Err(problem) => {
                    let empty = Draft::read("format = 1").expect("an empty scene starts");
                    self.shown = Shown::Mistake(problem, Box::new(empty));
                }
            }
        }
    }

    /// Merges in an attempt that was stored or saved, perhaps by another tab. Call [`Course::follow`] afterwards.
    pub fn merge(&mut self, stored: Attempt) {
        let key = stored.key();
        let own = self.attempts.entry(key.clone()).or_insert_with(|| stored.clone());
        own.merge(stored);
        if let Shown::Session(session) = &self.shown
            && session.attempt.key() == key
            && session.attempt != *own
        {
            self.made_for = None;
        }
    }

    /// The attempt of the present student, once they have given a name.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.session().map(|session| &session.attempt).filter(|attempt| !attempt.name.is_empty())
    }

    /// The name of the present student, which is empty if there is none.
    pub fn student(&self) -> &str {
        &self.student
    }

    /// Sets who reads the next lesson: its author, or else this student. With an empty name, the lesson asks for one.
    pub fn set_reader(&mut self, is_teaching: bool, student: &str) {
        (self.is_teaching, self.student, self.made_for) = (is_teaching, student.to_owned(), None);
    }

    /// Whether lessons are shown in the teacher's view. A handout is shown in the student's view regardless.
    pub fn is_teaching(&self) -> bool {
        self.is_teaching
    }

    /// A number that grows whenever a student's scene changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether a lesson is shown in the student's view.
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

    /// The session of the present student, if there is one.
    pub fn session(&self) -> Option<&Session> {
        if let Shown::Session(session) = &self.shown { Some(session) } else { None }
    }

    /// Whether the run must stay at its start, until a student has begun or has made a prediction.
    pub fn is_waiting(&self) -> bool {
        self.mistake().is_some() || self.session().is_some_and(Session::is_waiting)
    }

    /// What the page may show to the present reader.
    pub fn visibility(&self) -> &Visibility {
        self.session().map_or(&NOTHING_HIDDEN, Session::visibility)
    }

    /// Applies `action` to the present student's session, if there is one, and stores the resulting attempt.
    pub fn with_session<T>(&mut self, action: impl FnOnce(&mut Session) -> T) -> Option<T> {
        let Shown::Session(session) = &mut self.shown else { return None };
        let outcome = action(session);
        if !session.attempt.name.is_empty() {
            self.attempts.insert(session.attempt.key(), session.attempt.clone());
        }
        Some(outcome)
    }

    /// Starts the lesson for the student with this name or number. Returns true if they already have checked answers.
    pub fn begin(&mut self, name: &str) -> Result<bool, Problem> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(Problem::about("student_name", LONGEST_NAME));
        }
        let Some(present) = self.session() else { return Ok(false) };
        let session = self.session_for(present.lesson.clone(), &name)?;
        let has_answered = session.attempt.replies.iter().any(|reply| reply.tries > 0);
        self.start_session(session);
        Ok(has_answered)
    }

    /// Signs the student out, and keeps their answers under their name. Call [`Course::follow`] afterwards.
    pub fn leave(&mut self) {
        self.set_reader(self.is_teaching, "");
    }

    /// Opens the next step, or the one before.
    pub fn turn(&mut self, is_forward: bool) -> Result<(), Problem> {
        if let Some(session) = self.session() {
            self.start_session(session.turned(is_forward)?);
        }
        Ok(())
    }

    /// Sets one of the scene's sliders in the student's own scene, or with `None` puts them all back.
    pub fn slide(&mut self, change: Option<(usize, f64)>) -> Result<(), Problem> {
        self.revision += 1;
        self.with_session(|session| session.slide(change)).unwrap_or(Ok(()))
    }

    /// The session of the student with this name. A student who began in an earlier release goes on with the edition
    /// and the rule for materials that they began with.
    fn session_for(&self, lesson: Lesson, name: &str) -> Result<Session, Problem> {
        let new = |lesson: &Lesson| Attempt {
            format: crate::work::FORMAT,
            lesson: lesson.fingerprint,
            name: name.to_owned(),
            ..Attempt::default()
        };
        for edition in with_released_editions(lesson.clone()) {
            if let Some(begun) = self.attempts.get(&new(&edition).key()) {
                let inherits = edition.inherits_materials() || begun.format == 0;
                return Session::new(edition.with_inherited_materials(inherits), begun.clone());
            }
        }
        Session::new(lesson.clone(), new(&lesson))
    }

    fn start_session(&mut self, session: Session) {
        self.student.clone_from(&session.attempt.name);
        (self.shown, self.revision) = (Shown::Session(Box::new(session)), self.revision + 1);
        self.with_session(Session::close_unanswerable);
    }
}
