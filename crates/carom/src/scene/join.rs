//! From a scene's strings, rods and bursts to the model's.

use super::definition::Scene;
use super::entry::Entry;
use super::names::Names;
use super::ranges::{ENERGY, LARGEST, MOST_BURSTS, TIME};
use super::ties::RoundedLength;
use crate::error::Error;
use crate::error::place::Place;
use crate::model::balls::Balls;
use crate::model::burst::Burst;
use crate::model::rules::Rules;

impl Scene {
    /// All that can be checked before the balls are placed.
    pub(super) fn check_joints(&self) -> Result<(), Error> {
        let Some(names) = self.names_if_needed() else { return Ok(()) };
        self.check_ties(&names)?;
        self.checked_bursts(&names).map(drop)
    }

    /// Gives the placed balls their strings and rods, and returns the bursts.
    pub(crate) fn join(
        &self,
        balls: &mut Balls,
        rules: &Rules,
        rounded: RoundedLength,
    ) -> Result<Vec<Burst>, Error> {
        let Some(names) = self.names_if_needed() else { return Ok(Vec::new()) };
        for tie in self.ties() {
            let joint = tie.join(&names, balls, rules.space, rounded)?;
            balls.joints.insert(tie.id, joint);
        }
        let bursts = self.checked_bursts(&names)?;
        bursts.iter().try_for_each(|burst| check_speed(burst, balls)).map(|()| bursts)
    }

    fn names_if_needed(&self) -> Option<Names<'_>> {
        (self.ties().next().is_some() || !self.bursts.is_empty()).then(|| Names::of(self))
    }

    fn checked_bursts(&self, names: &Names) -> Result<Vec<Burst>, Error> {
        let checked = |index: usize| {
            let (subject, place) = (|| format!("burst {index}"), Place::entry("burst", index));
            let (entry, burst) = (Entry { subject: &subject, place: &place }, &self.bursts[index]);
            if index >= MOST_BURSTS {
                return Err(entry.error(format!("is past the limit of {MOST_BURSTS} bursts"), "time"));
            }
            let (time, energy) = (burst.time, burst.energy);
            entry.require(TIME.contains(&time), "time", &time, "it must be from 0 to 1e15 seconds")?;
            let rule = "a burst adds energy, so it cannot be negative";
            entry.require(energy >= 0.0 || energy.is_nan(), "energy", &energy, rule)?;
            entry.require(ENERGY.contains(&energy), "energy", &energy, "it must be from 0 to 1e40 joules")?;
            Ok(Burst { index, time, balls: parted_balls(&burst.balls, names, &entry)?, energy })
        };
        (0..self.bursts.len()).map(checked).collect()
    }
}

fn check_speed(burst: &Burst, balls: &Balls) -> Result<(), Error> {
    let Burst { index, energy, .. } = *burst;
    let lightest = burst.balls.iter().map(|&ball| balls.mass(ball)).fold(f64::INFINITY, f64::min);
    let entry = Entry { subject: &|| format!("burst {index}"), place: &Place::entry("burst", index) };
    let rule = "that could throw its lightest ball at over 1e20 m/s";
    entry.require(2.0 * energy <= lightest * LARGEST * LARGEST, "energy", &energy, rule)
}

/// In order.
fn parted_balls(given: &[String], names: &Names, entry: &Entry) -> Result<Vec<usize>, Error> {
    let balls = given.iter().map(|name| Ok((entry.ball("balls", name, names)?, name)));
    let mut balls = balls.collect::<Result<Vec<_>, Error>>()?;
    entry.require(
        balls.len() >= 2,
        "balls",
        &given,
        "a burst needs two or more, which push each other apart",
    )?;
    balls.sort_by_cached_key(|&(ball, _)| ball);
    match balls.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) => Err(entry.error(format!("has ball {:?} twice; remove one", pair[0].1), "balls")),
        None => Ok(balls.into_iter().map(|(ball, _)| ball).collect()),
    }
}
