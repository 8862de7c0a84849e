//! The state of one `<carom-lab>`: a [`Lab`], and the parts that it is made of.

mod ball_table;
mod charts;
mod measured_data;
mod predictor;
mod recorder;
mod status;
mod teacher;
pub mod transfer;
mod trials;
mod whole;

pub use self::ball_table::{BallRow, BallTable};
pub use self::charts::Subject;
pub use self::measured_data::{DataPage, change_data, fit_restitution};
pub use self::predictor::{PredictionPage, Predictor};
pub use self::recorder::Recorder;
pub use self::status::Status;
pub use self::teacher::{MarksPage, Teacher, TeacherPage};
pub use self::trials::{NotebookPage, Trials};
pub use self::whole::Lab;
