//! The logic of `<carom-lab>`. The page only binds and presents it.
//!
//! A [`Lab`] holds all the parts. An [`Editor`] changes a piece of [`Work`], which is a scene's text with its [`Additions`]. A [`Record`] follows
//! a run for the graphs and the table of impacts, and a [`Bench`] shows both through a [`Viewport`].
//! A [`Course`] puts a student's own scene in place of one with a [`Lesson`], and a [`Marking`] reads their codes.
//!
//! ```
//! use carom_lab::{Draft, Editor, link};
//!
//! let words = carom_lab::english();
//! let mut editor = Editor::new(Draft::read("[[ball]]\nposition = [0, 0]\nradius = 1 # metres")?);
//! editor.set("/ball/0/radius", "0,5", &words)?;
//! let shared = link::decode(&link::encode(editor.draft().text())?)?;
//! assert!(shared.contains("radius = 0.5 # metres"));
//! # Ok::<(), carom_lab::Problem>(())
//! ```

mod arrows;
mod bench;
mod build;
mod draft;
mod gallery;
mod instruments;
mod lab;
mod lesson;
pub mod link;
mod measure;
mod notebook;

pub mod page;
mod predict;

mod sheet;
mod tracks;
mod viewport;
mod work;

use std::collections::BTreeMap;

use carom_draw::Words;

pub use carom::scene::keys::{Kind, Part};
pub use carom_draw::Problem;
pub use carom_draw::quantity::{Quantity, TABLE as QUANTITIES};
pub use carom_draw::reading::{Outcome, Results, Visibility, Watched};

pub use self::bench::{Bench, Mode};
pub use self::build::{Editor, Field, Section};
pub use self::draft::Draft;
pub use self::gallery::{Card, Gallery};
pub use self::instruments::{InstrumentText, Instruments};
pub use self::lab::{
    BallRow, BallTable, DataPage, Lab, MarksPage, NotebookPage, PredictionPage, Predictor, Recorder, Status,
    Subject, Teacher, TeacherPage, Trials, change_data, fit_restitution, transfer,
};
pub use self::lesson::{
    Attempt, Course, Lesson, LessonPage, MarkRow, Marking, QuestionPage, Review, Session,
};
pub use self::measure::{Chart, ForcePulse, Graph, LineFit, Record, Table, TablePage};
pub use self::notebook::{Axis, Deletion, Notebook, Page, PageText, Plot, Trial};
pub use self::predict::{Guess, Prediction};

pub use self::sheet::{LONGEST_TABLE, check_table_size, decode_table};
pub use self::tracks::{ColumnText, RestitutionFit, Tracks};
pub use self::viewport::Viewport;
pub use self::work::{Additions, Saved, Work, WorkSummary};

/// The English catalogue: the figure's wording and the lab's own.
pub fn english() -> Words {
    let own = serde_json::from_str::<BTreeMap<String, String>>(include_str!("../words/en.json"));
    Words::english().with(own.expect("the catalogue is valid"))
}
