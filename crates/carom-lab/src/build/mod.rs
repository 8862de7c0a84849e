//! Editing: every tool ends in a change to the scene's text.

mod advice;
mod door;
mod drag;
mod editor;
mod fields;
mod force;
mod free_space;
mod grips;
mod joining;
mod joint_fields;
mod line;
mod new_part;
mod outline;
mod pivot;
mod pulleys;
mod resting;
mod springs;
mod teaching_edits;
mod teaching_fields;
mod typed;

pub(crate) use self::drag::Drag;
pub use self::editor::Editor;
pub use self::fields::{Field, Section};
pub(crate) use self::grips::draw_handles;
