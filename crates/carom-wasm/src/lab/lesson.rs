//! Binds a lesson for its student, and for its teacher.

use carom_lab::page::{self, Script};
use carom_lab::{Draft, Lab, Marking, Problem, link};
use wasm_bindgen::prelude::*;

use super::parts::{Student, Teacher};
use crate::convert::json;

#[wasm_bindgen]
impl Student {
    pub fn page(&self) -> String {
        self.0.json(|lab| lab.bench.course.with_session(|session| session.page(&lab.player.words)))
    }

    /// Why the lesson cannot be done.
    pub fn mistake(&self) -> Option<String> {
        self.0.with(|lab| lab.bench.course.mistake().map(|problem| problem.say(&lab.player.words)))
    }

    /// Starts the lesson for the student `name`. Returns true if that student has earlier answers to continue from.
    pub fn begin(&self, name: &str) -> Result<bool, JsError> {
        self.0.attempt(|lab| lab.bench.course.begin(name))
    }

    pub fn leave(&self) {
        self.0.with(|lab| lab.bench.course.leave());
    }

    pub fn turn(&self, is_forward: bool) -> Result<(), JsError> {
        self.0.attempt(|lab| lab.bench.course.turn(is_forward))
    }

    pub fn resetSliders(&self) -> Result<(), JsError> {
        self.0.attempt(|lab| lab.bench.course.slide(None))
    }

    pub fn answer(&self, question: usize, field: usize, typed: &str) {
        self.0
            .with(|lab| lab.bench.course.with_session(|session| session.type_answer(question, field, typed)));
    }

    pub fn check(&self, question: usize) {
        self.0
            .with(|lab| lab.bench.course.with_session(|session| session.check(question, &lab.player.words)));
    }

    /// The storage key and the JSON of the current student's answers. The list is empty if there is no student.
    pub fn save(&self) -> Vec<String> {
        self.0.with(|lab| lab.bench.course.attempt().map_or(Vec::new(), |own| vec![own.key(), json(own)]))
    }

    /// Merges saved answers, which may be those of any student to any lesson.
    pub fn merge(&self, saved: &str) -> Result<(), JsError> {
        let attempt = serde_json::from_str(saved)?;
        self.0.with(|lab| {
            lab.bench.course.merge(attempt);
            lab.bench.course.follow(&lab.bench.editor);
        });
        Ok(())
    }
}

#[wasm_bindgen]
impl Teacher {
    /// Switches between the teacher's view of the lesson and the student's.
    pub fn teach(&self, is_teaching: bool) {
        let student = self.0.with(|lab| lab.bench.course.student().to_owned());
        self.0.with(|lab| lab.bench.course.set_reader(is_teaching, &student));
    }

    pub fn page(&self) -> String {
        self.0.json(|lab| lab.teacher.page(&lab.bench.editor, &lab.player.words))
    }

    pub fn reviewNext(&self) -> bool {
        self.0.with(|lab| lab.teacher.review_next(&lab.bench.editor))
    }

    /// The fragment of a link to the students' copy.
    pub fn handoutLink(&self) -> Result<String, JsError> {
        self.0.attempt(|lab| link::encode(handout(lab)?.text()))
    }

    /// The students' copy as one HTML page, which is shown in each reader's language.
    pub fn handoutPage(&self, script: &str) -> Result<String, JsError> {
        self.0.attempt(|lab| {
            Ok(page::lab(&handout(lab)?, None, Script::Inline(script), &lab.player.words, None))
        })
    }

    pub fn startMarking(&self, table: &str, stored: Vec<String>) -> Result<(), JsError> {
        self.0.attempt(|lab| lab.teacher.start_marking(&lab.bench.editor, table, &stored))
    }

    /// Marks the next row of the class's table. Returns false if no row was left.
    pub fn markNext(&self) -> bool {
        self.with_marking(Marking::mark_next)
    }

    /// How many rows are marked, and how many there are. The list is empty while no class is being marked.
    pub fn progress(&self) -> Vec<usize> {
        self.with_marking(|marking| marking.progress().into())
    }

    pub fn setNameColumns(&self, columns: Vec<usize>) {
        self.with_marking(|marking| marking.set_name_columns(columns));
    }

    pub fn marks(&self) -> String {
        self.0.json(|lab| lab.teacher.marks(&lab.player.words))
    }

    pub fn csv(&self) -> String {
        self.0.with(|lab| lab.teacher.marking.iter().map(|marking| marking.csv(&lab.player.words)).collect())
    }

    fn with_marking<T: Default>(&self, action: impl FnOnce(&mut Marking) -> T) -> T {
        self.0.with(|lab| lab.teacher.marking.as_mut().map(action).unwrap_or_default())
    }
}

fn handout(lab: &Lab) -> Result<Draft, Problem> {
    lab.bench.editor.require_valid_text()?;
    lab.bench.editor.draft().handout()
}
