//! Lessons: a scene as a task, a student's way through it, the code that they hand in, and its marks.

mod attempt;
mod class_list;
mod code;
mod course;
mod editions;
mod headings;
mod marks;
mod plan;
mod question;
mod review;
mod session;
mod wording;

pub use self::attempt::Attempt;
pub use self::course::Course;
pub use self::marks::{MarkRow, Marking};
pub use self::plan::Lesson;
pub(crate) use self::question::{DEFAULT_TOLERANCE, Question};
pub use self::review::Review;
pub use self::session::{LessonPage, QuestionPage, Session};
