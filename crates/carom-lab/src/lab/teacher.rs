//! The tools of a lesson's author: the right answers, the review on a made-up class, and the marking of a real one.

use carom_draw::Problem;
use carom_draw::Words;
use serde::Serialize;

use crate::build::{Editor, Section};
use crate::lesson::{Lesson, MarkRow, Marking, Review};

/// The teacher's answers, review and marking for one version of a lesson. All are dropped when the lesson changes.
#[derive(Debug, Default)]
pub struct Teacher {
    /// The editor's revision for which the other fields were computed.
    revision: Option<u64>,
    /// The right answers as text. They are cleared when the language changes.
    pub(super) answers: Option<Vec<Option<String>>>,
    review: Option<Review>,
    /// The class that is being marked.
    pub marking: Option<Marking>,
}

/// The lesson as its author sees it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TeacherPage {
    form: Vec<Section>,
    /// Why the lesson cannot be done.
    mistake: Option<String>,
    /// What the review has found, once it is over.
    verdict: Option<Verdict>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Verdict {
    /// Why the lesson may not be handed out.
    fault: Option<String>,
    warnings: Vec<String>,
}

/// The marks of a class.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct MarksPage {
    /// The headings in the class's file.
    columns: Vec<String>,
    /// The indices of the columns that hold the students' names.
    name_columns: Vec<usize>,
    rows: Vec<MarkRow>,
}

impl Teacher {
    /// The page for the lesson that `editor` holds.
    pub fn page(&mut self, editor: &Editor, words: &Words) -> TeacherPage {
        let lesson = self.follow(editor);
        let find_answers = || lesson.as_ref().map_or(Vec::new(), |lesson| lesson.answers("", words));
        let finished = self.review.as_ref().filter(|review| review.progress()[0] == review.progress()[1]);
        TeacherPage {
            form: editor.lesson_form(self.answers.get_or_insert_with(find_answers), words),
            mistake: lesson.err().map(|problem| problem.say(words)),
            verdict: finished.map(|review| Verdict {
                fault: review.fault().map(|fault| fault.say(words)),
                warnings: review.warnings(words),
            }),
        }
    }

    /// Tries the lesson on one more made-up student. Returns false if none was left.
    pub fn review_next(&mut self, editor: &Editor) -> bool {
        if self.review.is_none() || self.revision != Some(editor.revision()) {
            self.review = self.follow(editor).ok().map(Review::new);
        }
        self.review.as_mut().is_some_and(Review::try_next)
    }

    /// Starts to mark the answer codes in `table`. A code may be from a version of the lesson that Undo leads to, or
    /// from one of the `stored` scene texts.
    pub fn start_marking(&mut self, editor: &Editor, table: &str, stored: &[String]) -> Result<(), Problem> {
        let marking = Marking::new(self.follow(editor)?, table)?;
        let texts = editor.other_texts().chain(stored.iter().map(String::as_str));
        self.marking = Some(marking.with_earlier_texts(texts));
        Ok(())
    }

    /// The rows that are marked so far.
    pub fn marks(&self, words: &Words) -> Option<MarksPage> {
        self.marking.as_ref().map(|marking| MarksPage {
            columns: marking.columns(words),
            name_columns: marking.name_columns().to_vec(),
            rows: marking.rows(words),
        })
    }

    /// Returns the editor's lesson, and drops what belongs to another version of it.
    fn follow(&mut self, editor: &Editor) -> Result<Lesson, Problem> {
        if self.revision != Some(editor.revision()) {
            *self = Self { revision: Some(editor.revision()), ..Self::default() };
        }
        Lesson::of(editor.draft().world().scene())
    }
}
