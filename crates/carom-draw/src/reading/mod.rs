//! A quantity at a moment of a run: what a scene's results show, and a lesson's questions ask for.

mod moment;
pub mod placeholders;
mod preview;
mod results;
mod search;
mod turn;
mod visibility;
mod watched;

use carom::scene::{Comparison, SceneResult, Value, When};
use carom::{Scene, World};
use glam::DVec2;

pub use self::moment::{DISTANCE, Moment};
pub use self::preview::{Missing, Preview};
pub use self::results::{Outcome, Results};
pub use self::turn::Turn;
pub use self::visibility::Visibility;
pub use self::watched::Watched;
use crate::key_words::with_unit;
use crate::problem::Problem;
use crate::quantity::{Observation, Quantity, Scales, Tally, speed_from_forces};
use crate::words::{Words, cleaned};

const DIGITS: usize = 4;

/// The value of a [`Reading`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Number(f64),
    Vector(DVec2),
}

impl Amount {
    /// A vector as it is, and a number as the x of a vector.
    pub fn vector(self) -> DVec2 {
        match self {
            Self::Number(number) => DVec2::new(number, 0.0),
            Self::Vector(vector) => vector,
        }
    }

    pub fn say(self, unit: &str, words: &Words) -> String {
        self.say_with_digits(unit, DIGITS, words)
    }

    pub fn say_with_digits(self, unit: &str, digits: usize, words: &Words) -> String {
        match self {
            Self::Number(number) => with_unit(&words.rounded(number, digits), unit),
            Self::Vector(vector) => with_unit(&words.pair(vector, digits), unit),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub of: Quantity,
    /// The moment at which to read the quantity. `None` means the present time of the run.
    pub when: Option<Moment>,
    pub comparison: Option<Comparison>,
}

impl Reading {
    /// Creates a reading from the scene's keys `of`, `when` and `as`.
    pub fn new(
        of: &str,
        when: Option<&When>,
        comparison: Option<Comparison>,
        scene: &Scene,
    ) -> Result<Self, Problem> {
        let of = Quantity::named(of, scene).ok_or(Problem::about("no_quantity", of))?;
        if of.is_vector() && comparison == Some(Comparison::Percent) {
            return Err(Problem::new("percent_of_vector"));
        }
        let first_cycle = of.ball().filter(|_| of.is("period")).map(Moment::Cycle);
        let when = when.map(|when| Moment::named(when, scene)).transpose()?.or(first_cycle);
        if of.is_tallied() && (when.is_none() || comparison.is_some()) {
            return Err(Problem::new("tallied"));
        }
        Ok(Self { of, when, comparison })
    }

    /// The reading that `result` asks for, and its label.
    pub fn of_result(result: &SceneResult, scene: &Scene, words: &Words) -> Result<(Self, String), Problem> {
        let reading = Self::new(&result.of, result.when.as_ref(), result.comparison, scene)?;
        let label = result.label.as_ref().map_or_else(|| reading.label(scene, words), |own| words.label(own));
        Ok((reading, label))
    }

    pub fn unit(self) -> &'static str {
        if self.comparison == Some(Comparison::Percent) { "%" } else { self.of.unit() }
    }

    /// The reading's label, such as "Speed of A after impact 1".
    pub fn label(self, scene: &Scene, words: &Words) -> String {
        let mut what = self.of.label(scene, words);
        if let (Some(when), Quantity::Measured(subject, _)) = (self.when, self.of) {
            let moment = match when {
                Moment::Turn(turn) => turn.label(turn.subject() == subject, scene, words),
                _ => when.label(scene, words),
            };
            what = format!("{what} {moment}").trim_end().to_owned();
        }
        match self.comparison {
            None => what,
            Some(Comparison::Percent) => words.say("reading.percent", &[("what", &what)]),
            Some(_) => words.say("reading.change", &[("what", &what)]),
        }
    }

    /// Its value now. A key that has changed in the run gives its present value, and not that of the scene.
    fn present_value(self, world: &World, start: &World) -> Option<Amount> {
        if let (Quantity::Given(key), None) = (self.of, self.comparison)
            && let Some(Value::Number(number)) = world.get(&key.text(world.scene()))
        {
            return Some(Amount::Number(number));
        }
        self.value(world, start, None)
    }

    /// Its value in `world`, which has run on from `start`. A quantity that is summed along the run needs a `tally`.
    fn value(self, world: &World, start: &World, tally: Option<&Tally>) -> Option<Amount> {
        let (now, start) = (Observation::of(world, tally), Observation::of(start, None));
        // At a turning point a ball on a spring is as still as at its start, and neither tells how fast it can be.
        let at_start = start.scales();
        let at_start = Scales { speed: at_start.speed.max(2.0 * speed_from_forces(start.world)), ..at_start };
        let scale = self.of.scale(&now.scales()).max(self.of.scale(&at_start));
        let number = |of: Quantity| {
            let value = cleaned(of.read(&now)?, scale);
            match self.comparison {
                None => Some(value),
                Some(Comparison::Percent) => {
                    Some(100.0 * (value / cleaned(of.read(&start)?, scale))).filter(|share| share.is_finite())
                }
                Some(_) => Some(cleaned(value - of.read(&start)?, scale)),
            }
        };
        Some(match self.of.components()[..] {
            [x, y] => Amount::Vector(DVec2::new(number(x)?, number(y)?)),
            _ => Amount::Number(number(self.of)?),
        })
    }
}
