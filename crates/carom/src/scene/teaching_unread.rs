//! Stands in for `teaching.rs` where that feature is off: the lab's keys are passed over.

use serde::de::{Deserialize, Deserializer, IgnoredAny};

use super::definition::Scene;
use crate::error::Error;

/// A table that was not read.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Unread {}

pub use self::{Unread as Lesson, Unread as SceneResult};

impl<'de> Deserialize<'de> for Unread {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(source).map(|_| Self {})
    }
}

impl Scene {
    pub(super) fn check_teaching(&self) -> Result<(), Error> {
        Ok(())
    }
}
