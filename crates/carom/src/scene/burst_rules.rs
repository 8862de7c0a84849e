//! Validates a scene's bursts, and converts them to the model's bursts.

use super::definition::Scene;
use super::entry::Entry;
use super::joints::Burst;
use super::keys::Kind;
use super::names::Names;
use super::ranges::LARGEST;
use crate::error::Error;
use crate::model;
use crate::model::Balls;

impl Burst {
    /// Returns the indices of the burst's balls, in ascending order. Fails on an unknown or repeated ball.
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
    /// Converts the scene's bursts to the model's, and checks their energies against the masses of `balls`.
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
