//! The keys of a scene. `table.rs` lists them once, and the checks, the schema, changes, sweeps, sliders, lessons and
//! the lab's forms all read that list.
//!
//! A [`Part`] is one table of a scene file, such as the second `[[ball]]`. A [`Key`] is one value in a part, such as
//! `B.velocity.x`.

mod field;
mod key;
mod parse;
mod part;
mod shared;
mod spec;
mod table;

pub(crate) use self::field::Keyed;
pub use self::key::{Element, Key, degrees, direction};
pub(crate) use self::parse::{FindBall, require_part, shown};
pub use self::part::Part;
pub use self::spec::{Group, KeySpec, Range, Shape};
pub use self::table::{DRAGS, Kind, MATERIALS};
pub(crate) use self::table::{NOT_NEGATIVE, SIGNED};
