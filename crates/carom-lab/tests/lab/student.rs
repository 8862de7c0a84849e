//! Someone who does a lesson.

use carom::Scene;
use carom_lab::{Course, Editor, LessonPage, QuestionPage};

use crate::ENGLISH;

/// What a student gives for one question.
#[derive(Clone, Debug)]
pub enum Reply {
    /// One number, or a vector's two.
    Numbers(Vec<f64>),
    Choice(usize),
}

impl Reply {
    /// One that misses by a quarter and a little more, or the next choice.
    pub fn spoiled(&self) -> Self {
        match self {
            Self::Numbers(numbers) => {
                Self::Numbers(numbers.iter().map(|number| 1.25 * number + 0.1f64.copysign(*number)).collect())
            }
            Self::Choice(index) => Self::Choice((index + 1) % 3),
        }
    }
}

#[derive(Clone)]
pub struct Student {
    pub course: Course,
    pub editor: Editor,
}

impl Student {
    pub fn of_built_in(lesson: &str, name: &str) -> Self {
        Self::begin(carom::Scene::built_in_source(lesson).unwrap(), name)
    }

    pub fn begin(text: &str, name: &str) -> Self {
        let (mut course, editor) = (Course::default(), crate::editor(text));
        course.follow(&editor);
        course.begin(name).unwrap();
        Self { course, editor }
    }

    /// Their own, in the step that is open.
    pub fn scene(&self) -> &Scene {
        self.course.draft().unwrap().world().scene()
    }

    pub fn page(&mut self) -> LessonPage {
        self.course.with_session(|session| session.page(&ENGLISH)).unwrap()
    }

    /// Types `fields` for the question with this index, and checks them.
    pub fn enter(&mut self, question: usize, fields: &[String]) -> QuestionPage {
        self.course.with_session(|session| {
            fields.iter().zip(0..).for_each(|(typed, field)| session.type_answer(question, field, typed));
            session.check(question, &ENGLISH);
        });
        self.page().questions.into_iter().find(|each| each.index == question).unwrap()
    }

    pub fn answer(&mut self, question: usize, reply: &Reply) -> QuestionPage {
        match reply {
            Reply::Numbers(numbers) => self
                .enter(question, &numbers.iter().map(|number| format!("{number:.3e}")).collect::<Vec<_>>()),
            Reply::Choice(index) => self.enter(question, &[index.to_string()]),
        }
    }
}
