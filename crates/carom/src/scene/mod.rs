//! What a user writes. The fields are the keys of a scene file, in SI units with y up.

mod acting_side;
mod ball;
mod built_in;
mod change;
mod check;
mod check_obstacles;
mod columns;
mod decode;
mod definition;
mod document;
mod driving;
mod entry;
mod fill;
mod import;
mod join;
mod joints;
mod locate;
mod mixed;
mod names;
mod obstacles;
mod placement;
mod populate;
mod ranges;
mod read;
#[cfg(feature = "schema")]
mod schema;
mod setting;
mod sides;
mod slider;
mod species;
mod spelling;
mod swing;
#[cfg_attr(not(feature = "teaching"), path = "teaching_unread.rs")]
mod teaching;
mod ties;
mod to_model;
mod velocities;
mod view;

pub use self::acting_side::{ActingSide, ActingSides, Bath};
pub use self::ball::Ball;
pub use self::change::{Change, Value};
pub use self::columns::Columns;
pub use self::definition::{ColorBy, Scene};
pub use self::fill::{Arrangement, Distribution, Fill};
pub use self::joints::{Burst, End, RodJoint, StringJoint};
pub use self::obstacles::{Arc, Peg, Rail, Ring};
pub(crate) use self::populate::populate;
pub(crate) use self::setting::Key;
pub use self::sides::Sides;
pub use self::slider::Slider;
pub(crate) use self::species::Species;
#[cfg(feature = "teaching")]
pub use self::teaching::{Comparison, Lesson, LessonStep, LessonValue, Question, SceneResult, Text, When};
pub(crate) use self::ties::RoundedLength;
pub(crate) use self::view::{swept_box, view};
pub(crate) use crate::error::place::Place;
pub use crate::model::rules::ImpactLaw;
