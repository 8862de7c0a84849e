//! `[[attractor]]` as a scene file writes it, and its rules.

use serde::{Deserialize, Serialize};

use super::definition::Scene;
use super::entry::Entry;
use super::keys::Kind;
use super::looks::AttractorLook;
use super::ranges::LARGEST;
use crate::error::Error;
use crate::model;

/// A fixed point that pulls every ball, as a planet or a sun does. It has no surface: put a peg there for one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a position and a strength")]
#[non_exhaustive]
pub struct Attractor {
    /// Where it is.
    pub position: [f64; 2],
    /// G M, in m³/s². A ball at the distance r gets the acceleration `strength` / r².
    pub strength: f64,
    /// What it is drawn as.
    #[serde(default, skip_serializing_if = "super::fill::is_default")]
    pub look: AttractorLook,
}

impl Attractor {
    /// An attractor at `position`, whose `strength` is G M.
    pub fn new(position: [f64; 2], strength: f64) -> Self {
        Self { position, strength, look: AttractorLook::Plain }
    }
}

impl Scene {
    pub(super) fn check_attractor(&self, entry: &Entry) -> Result<(), Error> {
        if self.sides.wrap_mask().any() {
            let fault =
                "is in a periodic box, where it would pull from every side; remove it or the wrapping";
            return Err(entry.error(fault, "position"));
        }
        Ok(())
    }

    /// Checks that no attractor would give a ball of this `radius` more than the largest acceleration.
    pub(super) fn check_attraction(&self, radius: f64) -> Result<(), Error> {
        Kind::Attractor.parts(self).try_for_each(|part| {
            let strength = self.attractors[part.index].strength;
            let rule = format_args!("it would pull a ball of radius {radius:?} at over {LARGEST:e} m/s²");
            self.about(part, |entry| {
                entry.require(strength <= LARGEST * radius * radius, "strength", &strength, rule)
            })
        })
    }

    /// The model's attractors. Those without strength are left out, so that they cost nothing.
    pub(super) fn pulling_attractors(&self) -> impl Iterator<Item = model::Attractor> {
        let pulling = self.attractors.iter().enumerate().filter(|(_, attractor)| attractor.strength > 0.0);
        pulling.map(|(index, it)| model::Attractor {
            index,
            position: it.position.into(),
            strength: it.strength,
        })
    }
}
