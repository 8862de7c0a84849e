//! What a user writes. The fields are the keys of a scene file, in SI units with y up.

mod acting_side;
mod apply;
mod attractor;
mod ball;
mod built_in;
mod burst_rules;
mod by_species;
mod change;
mod check;
mod check_balls;
mod check_obstacles;
mod check_sides;
mod check_teaching;
mod columns;
mod decode;
mod definition;
mod document;
mod earlier_materials;
mod entry;
mod fill;
mod import;
mod joint_rules;
mod joints;
#[doc(hidden)]
pub mod keys;
mod lengths;
mod locate;
mod mixed;
mod names;
mod obstacles;
mod pair;
mod pair_rules;
mod placement;
mod populate;
mod ranges;
mod read;
#[cfg(feature = "schema")]
mod schema;
mod sides;
mod slope;
mod species;
mod spelling;
mod spring_rules;
mod swing;
mod teaching;
mod to_model;
mod velocities;
mod view;

pub use self::acting_side::{ActingSide, ActingSides, Bath};
pub(crate) use self::apply::{Assignment, refusal};
pub use self::attractor::Attractor;
pub use self::ball::Ball;
pub use self::change::{Change, Value};
pub use self::columns::Columns;
pub use self::definition::{ColorBy, Scene};
pub use self::earlier_materials::keep_earlier_materials;
pub use self::fill::{Arrangement, Distribution, Fill};
pub use self::joints::{Burst, End, RodJoint, SpringJoint, StringJoint};
pub use self::obstacles::{Arc, Peg, Rail, Ring};
pub use self::pair::Pair;
pub(crate) use self::populate::populate;
pub(crate) use self::ranges::MOST_JOINTS;
pub use self::sides::Sides;
pub(crate) use self::species::{Species, UNNAMED};
pub use self::spelling::suggestion;
pub use self::teaching::{
    Comparison, Lesson, LessonStep, LessonValue, Question, SceneResult, Slider, Text, When,
};
pub(crate) use self::view::{swept_box, view};
pub(crate) use crate::error::place::Place;
pub use crate::model::rules::ImpactLaw;
