//! What a user writes. The fields are the keys of a scene file, in SI units with y up.

mod ball;
mod built_in;
mod check;
mod columns;
mod decode;
mod definition;
mod document;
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
mod sides;
mod species;
mod spelling;
mod swing;
mod ties;
mod to_model;
mod velocities;
mod view;

pub use self::ball::Ball;
pub use self::columns::Columns;
pub use self::definition::Scene;
pub use self::fill::{Arrangement, Distribution, Fill};
pub use self::joints::{Burst, End, RodJoint, StringJoint};
pub use self::obstacles::{Peg, Rail, Ring};
pub(crate) use self::populate::populate;
pub use self::sides::Sides;
pub(crate) use self::species::Species;
pub(crate) use self::ties::RoundedLength;
pub(crate) use self::view::view;
pub(crate) use crate::error::place::Place;
pub use crate::model::rules::ImpactLaw;
