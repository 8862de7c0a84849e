//! `[[burst]]`: its keys, its rules, and the way to the model's bursts.

use serde::{Deserialize, Serialize};

use super::definition::Scene;
use super::entry::Entry;
use super::joints::names;
use super::keys::Kind;
use super::names::Names;
use super::ranges::LARGEST;
use crate::error::Error;
use crate::model;
use crate::model::balls::Balls;

/// An explosion. The welds and rods among its balls go, and they fly apart from their centre of mass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a time, balls and an energy")]
#[non_exhaustive]
pub struct Burst {
    /// When it happens, in seconds.
    pub time: f64,
    /// Two or more: each ball's name, or its index if it has none.
    #[serde(deserialize_with = "names")]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<super::schema::NameOrIndex>"))]
    pub balls: Vec<String>,
    /// The kinetic energy that it adds, in joules.
    pub energy: f64,
}

impl Burst {
    /// A burst of the balls with these names.
    pub fn new(time: f64, balls: Vec<String>, energy: f64) -> Self {
        Self { time, balls, energy }
    }

    /// The indices of its balls, in rising order.
    pub(super) fn indices(&self, names: &Names, entry: &Entry) -> Result<Vec<usize>, Error> {
        let balls = self.balls.iter().map(|name| Ok((entry.ball("balls", name, names)?, name)));
        let mut balls = balls.collect::<Result<Vec<_>, Error>>()?;
        let rule = "a burst needs two or more, which push each other apart";
        entry.require(balls.len() >= 2, "balls", &self.balls, rule)?;
        balls.sort_by_cached_key(|&(ball, _)| ball);
        match balls.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(entry.error(format!("has ball {:?} twice; remove one", pair[0].1), "balls")),
            None => Ok(balls.into_iter().map(|(ball, _)| ball).collect()),
        }
    }
}

impl Scene {
    /// The model's bursts, for the scene's `balls` as they were placed.
    pub(super) fn bursts_of(&self, balls: &Balls, names: &Names) -> Result<Vec<model::burst::Burst>, Error> {
        let checked = |index: usize, entry: &Entry| {
            let Burst { time, energy, .. } = self.bursts[index];
            let members = self.bursts[index].indices(names, entry)?;
            let lightest = members.iter().map(|&ball| balls.mass(ball)).fold(f64::INFINITY, f64::min);
            let rule = "that could throw its lightest ball at over 1e20 m/s";
            entry.require(2.0 * energy <= lightest * LARGEST * LARGEST, "energy", &energy, rule)?;
            Ok(model::burst::Burst { index, time, balls: members, energy })
        };
        Kind::Burst.parts(self).map(|part| self.about(part, |entry| checked(part.index, entry))).collect()
    }
}
