//! A lesson for its student, and for its teacher: the forms, the handout and the marks.

use carom_lab::page::{self, Script};
use carom_lab::{Draft, Lesson, Marking, Problem, Review, link};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::Lab;
use crate::json;

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    /// Shows the lesson as its author has it, or as a student does.
    pub fn teach(&mut self, is_teaching: bool) {
        let student = self.bench.course.student().to_owned();
        self.bench.course.set_reader(is_teaching, &student);
    }

    /// What a student sees, or the lesson's mistake, as JSON.
    #[wasm_bindgen(js_name = studentPage)]
    pub fn student_page(&mut self) -> String {
        let page = self.bench.course.with_session(|session| session.page(&self.words));
        let mistake = self.bench.course.mistake().map(|problem| problem.say(&self.words));
        json(&json!({ "page": page, "mistake": mistake }))
    }

    /// Returns true if the student goes on with earlier answers.
    #[wasm_bindgen(js_name = beginLesson)]
    pub fn begin_lesson(&mut self, name: &str) -> Result<bool, JsError> {
        let outcome = self.bench.course.begin(name);
        self.worded(outcome)
    }

    #[wasm_bindgen(js_name = leaveLesson)]
    pub fn leave_lesson(&mut self) {
        self.bench.course.leave();
    }

    #[wasm_bindgen(js_name = turnStep)]
    pub fn turn_step(&mut self, is_forward: bool) -> Result<(), JsError> {
        let outcome = self.bench.course.turn(is_forward);
        self.worded(outcome)
    }

    #[wasm_bindgen(js_name = resetSliders)]
    pub fn reset_sliders(&mut self) -> Result<(), JsError> {
        let outcome = self.bench.course.slide(None);
        self.worded(outcome)
    }

    #[wasm_bindgen(js_name = typeAnswer)]
    pub fn type_answer(&mut self, question: usize, field: usize, typed: &str) {
        self.bench.course.with_session(|session| session.type_answer(question, field, typed));
    }

    #[wasm_bindgen(js_name = checkAnswer)]
    pub fn check_answer(&mut self, question: usize) {
        self.bench.course.with_session(|session| session.check(question, &self.words));
    }

    /// The key and the JSON of the answers of the student at work, or nothing.
    #[wasm_bindgen(js_name = saveAnswers)]
    pub fn save_answers(&self) -> Vec<String> {
        self.bench.course.attempt().map_or(Vec::new(), |attempt| vec![attempt.key(), json(attempt)])
    }

    /// Takes in the JSON of [`Lab::save_answers`], for any student and lesson.
    #[wasm_bindgen(js_name = mergeAnswers)]
    pub fn merge_answers(&mut self, saved: &str) -> Result<(), JsError> {
        self.bench.course.merge(serde_json::from_str(saved)?);
        self.bench.course.follow(&self.bench.editor);
        Ok(())
    }

    /// The lesson's fields and its mistake, if it has one, as JSON.
    #[wasm_bindgen(js_name = teacherPage)]
    pub fn teacher_page(&mut self) -> String {
        let (lesson, revision) = (self.lesson(), self.bench.editor.revision());
        // Marks for another version of the lesson are no longer right.
        if self.answers.take_if(|answers| answers.0 != revision).is_some() {
            self.marking = None;
        }
        let find =
            || (revision, lesson.as_ref().map_or(Vec::new(), |lesson| lesson.answers("", &self.words)));
        let form = self.bench.editor.lesson_form(&self.answers.get_or_insert_with(find).1, &self.words);
        json(&json!({ "form": form, "mistake": lesson.err().map(|problem| problem.say(&self.words)) }))
    }

    /// The fragment of a link to the students' copy.
    #[wasm_bindgen(js_name = handoutLink)]
    pub fn handout_link(&self) -> Result<String, JsError> {
        self.worded(link::encode(self.handout()?.text()))
    }

    /// The students' copy as one page, which speaks each reader's language.
    #[wasm_bindgen(js_name = handoutPage)]
    pub fn handout_page(&self, script: &str) -> Result<String, JsError> {
        Ok(page::lab(&self.handout()?, None, Script::Inline(script), &self.words, None))
    }

    /// Takes the review of the lesson one student further. Returns false if none was left.
    #[wasm_bindgen(js_name = reviewNext)]
    pub fn review_next(&mut self) -> bool {
        if self.review().is_none() {
            self.review =
                self.lesson().ok().map(|lesson| (self.bench.editor.revision(), Review::new(lesson)));
        }
        self.review.as_mut().is_some_and(|(_, review)| review.try_next())
    }

    /// Whether that review is over, and then its fault and its warnings, as JSON.
    #[wasm_bindgen(js_name = reviewPage)]
    pub fn review_page(&self) -> String {
        let over = self.review().filter(|review| review.progress()[0] == review.progress()[1]);
        json(&json!({
            "isOver": over.is_some(),
            "fault": over.and_then(Review::fault).map(|fault| fault.say(&self.words)),
            "warnings": over.map_or(Vec::new(), |review| review.warnings(&self.words)),
        }))
    }

    /// A code may be from a version of the lesson that Undo leads to, or from one of the `stored` texts.
    #[wasm_bindgen(js_name = startMarking)]
    pub fn start_marking(&mut self, table: &str, stored: Vec<String>) -> Result<(), JsError> {
        let marking = self.worded(self.lesson().and_then(|lesson| Marking::new(lesson, table)))?;
        let texts = self.bench.editor.other_texts().chain(stored.iter().map(String::as_str));
        self.marking = Some(marking.with_earlier_texts(texts));
        Ok(())
    }

    /// What each column of the class's file is called, and the indices of those with the names, as JSON.
    #[wasm_bindgen(js_name = classColumns)]
    pub fn class_columns(&self) -> String {
        json(&self.marking.as_ref().map(|marking| (marking.columns(&self.words), marking.name_columns())))
    }

    #[wasm_bindgen(js_name = setNameColumns)]
    pub fn set_name_columns(&mut self, columns: Vec<usize>) {
        if let Some(marking) = &mut self.marking {
            marking.set_name_columns(columns);
        }
    }

    /// Returns false if no row was left.
    #[wasm_bindgen(js_name = markNext)]
    pub fn mark_next(&mut self) -> bool {
        self.marking.as_mut().is_some_and(Marking::mark_next)
    }

    /// How many rows are marked and how many there are. It is empty while no class is being marked.
    #[wasm_bindgen(js_name = markingProgress)]
    pub fn marking_progress(&self) -> Vec<usize> {
        self.marking.iter().flat_map(Marking::progress).collect()
    }

    /// The rows that are marked, as JSON.
    pub fn marks(&self) -> String {
        json(&self.marking.as_ref().map_or(Vec::new(), |marking| marking.rows(&self.words)))
    }

    #[wasm_bindgen(js_name = marksCsv)]
    pub fn marks_csv(&self) -> String {
        self.marking.as_ref().map_or(String::new(), |marking| marking.csv(&self.words))
    }
}

impl Lab {
    fn lesson(&self) -> Result<Lesson, Problem> {
        Lesson::of(self.written().world().scene())
    }

    pub(super) fn is_handout(&self) -> bool {
        self.written().world().scene().lesson.as_ref().is_some_and(|lesson| lesson.handout)
    }

    /// Whether the answers to the lesson in `text` fit the present one.
    pub(super) fn is_same_lesson(&self, text: &str) -> bool {
        let other = carom::Scene::parse(text).ok().and_then(|scene| Lesson::of(&scene).ok());
        other.zip(self.lesson().ok()).is_some_and(|(other, own)| own.has_same_codes(&other))
    }

    /// That of the lesson as it is now.
    fn review(&self) -> Option<&Review> {
        let current = self.review.as_ref().filter(|(revision, _)| *revision == self.bench.editor.revision());
        current.map(|(_, review)| review)
    }

    fn handout(&self) -> Result<Draft, JsError> {
        self.worded(self.bench.editor.require_valid_text().and_then(|()| self.written().handout()))
    }
}
