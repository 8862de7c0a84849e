//! How a scene is drawn. None of this has any effect on a run.

use serde::{Deserialize, Serialize};

use super::definition::Scene;
use super::entry::Entry;
use super::names::Names;
use super::teaching::Text;
use crate::error::Error;
use crate::error::place::Place;

/// The value of `follow` that keeps every ball in sight.
pub const FOLLOW_ALL: &str = "all";
const MOST_LABELS: usize = 32;
/// The most characters in a label's text.
const LONGEST_LABEL: usize = 200;

/// What a ball is drawn as, inside its true outline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Look {
    /// A plain disc.
    #[default]
    Plain,
    /// A car, seen from above.
    Car,
    /// A cart, seen from the side.
    Cart,
    /// A planet with land and sea.
    Planet,
    /// A moon with craters.
    Moon,
    /// A pool ball. Those of a fill have numbers and their colours.
    Pool,
}

/// What an attractor is drawn as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AttractorLook {
    /// A dot in fading rings.
    #[default]
    Plain,
    /// A small planet.
    Planet,
    /// A small sun.
    Sun,
}

/// What is drawn behind the balls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Backdrop {
    /// Only the grid.
    #[default]
    Plain,
    /// The green cloth of a pool table, as large as the box, or else the rails.
    Cloth,
    /// A road along the line on which each listed ball starts.
    Roads,
    /// A level track under the first ball.
    Track,
}

/// Words in the picture, at a fixed place or beside a ball.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a text, and a position or a ball")]
#[non_exhaustive]
pub struct SceneLabel {
    /// One line of text. A quantity in braces, such as {A.speed}, stands for its present value.
    pub text: Text,
    /// The middle of the text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<[f64; 2]>,
    /// The name of the ball that the text stays beside.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ball: Option<String>,
}

impl Scene {
    /// Checks the labels, and the ball that the view follows.
    pub(super) fn check_looks(&self) -> Result<(), Error> {
        let followed = self.follow.as_deref().filter(|&name| name != FOLLOW_ALL);
        if followed.is_none() && self.labels.is_empty() {
            return Ok(());
        }
        let names = Names::of(self);
        if let Some(name) = followed {
            Entry { subject: &|| "the scene".to_owned(), place: &Place::default }
                .ball("follow", name, &names)?;
        }
        for (index, label) in self.labels.iter().enumerate() {
            let entry =
                Entry { subject: &|| format!("label {index}"), place: &|| Place::entry("label", index) };
            if index == MOST_LABELS {
                return Err(entry.error(format_args!("is past the limit of {MOST_LABELS} labels"), "text"));
            }
            label.check(&entry, &names)?;
        }
        Ok(())
    }

    /// The scene without the keys that only say how it is drawn, played and handled.
    #[doc(hidden)]
    pub fn without_looks(mut self) -> Self {
        (self.backdrop, self.follow, self.labels) = Default::default();
        (self.pace, self.throwable) = (1.0, false);
        self.balls.iter_mut().for_each(|ball| (ball.look, ball.cue) = Default::default());
        self.fills.iter_mut().for_each(|fill| fill.look = Look::Plain);
        self.attractors.iter_mut().for_each(|attractor| attractor.look = AttractorLook::Plain);
        self
    }
}

impl SceneLabel {
    fn check(&self, entry: &Entry, names: &Names) -> Result<(), Error> {
        for text in self.text.versions() {
            entry.line("text", text, LONGEST_LABEL)?;
        }
        match (self.position, &self.ball) {
            (Some(position), None) => entry.numbers("position", &position, &super::keys::SIGNED),
            (None, Some(name)) => entry.ball("ball", name, names).map(drop),
            (None, None) => Err(entry.error("has no place; give it a `position` or a `ball`", "text")),
            (Some(_), Some(_)) => Err(entry.error("has both a `position` and a `ball`; remove one", "ball")),
        }
    }
}
