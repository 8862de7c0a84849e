//! The quantities that can be measured in a run, named by keys such as `B.velocity.x` or `kinetic`.
//!
//! A [`Quantity`] is a row of the table in `table.rs`, applied to a [`Subject`]. Results, graphs, the notebook, lessons
//! and sweeps all read quantities in this one way.

mod observation;
mod pace;
mod subject;
mod table;
mod tallied_run;
mod tally;
mod unit;
mod walls;

use carom::scene::keys::Key;
use carom::{BallState, Scene, World};

pub use self::observation::{Observation, centre_of_mass, momentum};
pub use self::pace::{burst_speed, speed_from_forces, swings, time_scale, typical_speed};
pub use self::subject::{OFFERED, Scope, Subject, listed_ball};
use self::table::Read;
pub use self::table::{Row, TABLE};
pub use self::tallied_run::{SLICE, TalliedRun};
pub use self::tally::Tally;
pub use self::unit::{Scales, Unit};
pub use self::walls::Walls;
use crate::key_words::{key_label, offered_keys};
use crate::temperature::TemperatureUnit;
use crate::words::Words;

/// A number or a vector that can be measured in a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    /// A row of the table, for one subject.
    Measured(Subject, &'static Row),
    /// A value of the scene, which no run changes.
    Given(Key),
}

impl Quantity {
    /// Finds the quantity with this key. If a scene's value has the same key, the measured quantity wins.
    pub fn named(key: &str, scene: &Scene) -> Option<Self> {
        let of_row = |row: &'static Row| {
            let prefix = key.strip_suffix(row.name)?;
            let subject = row.scopes.iter().find_map(|&scope| Subject::named(scope, prefix, scene))?;
            row.applies_to(subject, scene).then_some(Self::Measured(subject, row))
        };
        TABLE.iter().find_map(of_row).or_else(|| Key::numeric(key, scene).map(Self::Given))
    }

    /// The reverse of [`Quantity::named`].
    pub fn key(self, scene: &Scene) -> String {
        match self {
            Self::Measured(subject, row) => subject.prefix(scene) + row.name,
            Self::Given(parameter) => parameter.text(scene),
        }
    }

    pub fn all_of(subject: Subject, scene: &Scene) -> impl Iterator<Item = Self> {
        let rows = TABLE.iter().filter(move |row| row.applies_to(subject, scene));
        // Lists leave out kelvin unless the balls are molecules. A ball of 1 kg would have some 10²² K.
        let is_in_kelvin = TemperatureUnit::of(scene) == TemperatureUnit::Kelvin;
        let rows = rows.filter(move |row| row.unit != Unit::Kelvin || is_in_kelvin);
        rows.map(move |row| Self::Measured(subject, row))
    }

    /// The quantities that a list offers: those of the first few balls, groups and joints, and the scene's values.
    pub fn offered(scene: &Scene) -> Vec<Self> {
        let subjects = Subject::list(scene, 0..scene.balls.len().min(OFFERED), subject::joints(scene));
        let given = offered_keys(scene).into_iter().map(Self::Given);
        let given = given.filter(|&each| Self::named(&each.key(scene), scene) == Some(each));
        subjects.into_iter().flat_map(|subject| Self::all_of(subject, scene)).chain(given).collect()
    }

    /// The quantity's label, such as "Speed of A".
    pub fn label(self, scene: &Scene, words: &Words) -> String {
        match self {
            Self::Measured(subject, row) => {
                subject.scope().label(row.name, &subject.name(scene, words), words)
            }
            Self::Given(parameter) => key_label(parameter, scene, words),
        }
    }

    /// The symbol of its unit, which is empty for a plain number.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Measured(_, row) => row.unit.symbol(),
            Self::Given(parameter) => parameter.unit,
        }
    }

    pub fn subject(self) -> Option<Subject> {
        if let Self::Measured(subject, _) = self { Some(subject) } else { None }
    }

    /// The id of the quantity's ball, if its subject is one ball.
    pub fn ball(self) -> Option<usize> {
        if let Self::Measured(Subject::Ball(ball), _) = self { Some(ball) } else { None }
    }

    /// Whether it is read from the table's row with this name.
    pub fn is(self, name: &str) -> bool {
        matches!(self, Self::Measured(_, row) if row.name == name)
    }

    /// Whether it counts things, and so is a whole number.
    pub fn is_count(self) -> bool {
        matches!(self, Self::Measured(_, Row { unit: Unit::Count, .. }))
    }

    pub fn is_vector(self) -> bool {
        matches!(self, Self::Measured(_, Row { read: Read::Vector, .. }))
    }

    /// Whether it is summed along the run, and so cannot be read from one instant.
    pub fn is_tallied(self) -> bool {
        matches!(self, Self::Measured(_, Row { read: Read::OfJourney(_) | Read::HeatEngine(_), .. }))
    }

    pub fn needs_forces(self) -> bool {
        matches!(self, Self::Measured(_, row) if row.needs_forces())
    }

    /// Whether [`Observation::before`] gives the value that it had before an impact.
    pub fn is_known_before_impact(self) -> bool {
        !self.is_tallied()
            && !self.needs_forces()
            && !matches!(
                self,
                Self::Measured(_, Row { read: Read::Engine(_) | Read::OfJoint(_) | Read::OfObstacle(_), .. })
            )
    }

    /// The x and the y of a vector, or else the quantity itself.
    pub fn components(self) -> Vec<Self> {
        let Self::Measured(subject, row @ Row { read: Read::Vector, .. }) = self else { return vec![self] };
        let component = |axis| Row::named(&format!("{}.{axis}", row.name), subject.scope());
        ["x", "y"].into_iter().filter_map(component).map(|row| Self::Measured(subject, row)).collect()
    }

    /// The quantity's value in `now`, if it has one. A vector has none: read its [components](Self::components).
    pub fn read(self, now: &Observation) -> Option<f64> {
        let (subject, row) = match self {
            Self::Measured(subject, row) => (subject, row),
            Self::Given(parameter) => return parameter.number(now.world.scene()),
        };
        let sum_and_count = |of: fn(&BallState, &Observation) -> f64| {
            let balls = now.balls_of(subject)?;
            Some((balls.iter().fold(0.0, |sum, ball| sum + of(ball, now)), balls.len()))
        };
        let value = match row.read {
            Read::Sum(of) => sum_and_count(of)?.0,
            Read::Mean(of) => sum_and_count(of).map(|(sum, count)| sum / count.max(1) as f64)?,
            Read::OfSide(of) => of(now.side(subject)?, now),
            Read::OfObstacle(of) => of(&now.obstacle(subject)?),
            Read::OfSink(of) => of(now.world.sinks().get(subject.machine()?.index)?),
            Read::OfGate(of) => of(now.world.gates().get(subject.machine()?.index)?, now),
            Read::OfJoint(of) => of(now.joint(subject)?),
            Read::OfSpring(of) => of(now.joint(subject)?, now),
            Read::OfForces(of) => of(now.free_body(self.ball()?)?),
            Read::ToAttractor => pace::attractor_distance(now.world, now.balls_of(subject)?.first()?)?,
            Read::Whole(of) => of(now),
            Read::Engine(of) => of(now.world),
            Read::OfJourney(of) => of(now.tally?.journey(self.ball()?)?),
            Read::HeatEngine(of) => of(&now.tally?.heat),
            Read::Vector => return None,
        };
        value.is_finite().then_some(value)
    }

    /// The typical size of the numbers from which the quantity is computed, which sets its rounding error.
    pub fn scale(self, scales: &Scales) -> f64 {
        if let Self::Measured(_, row) = self { row.unit.scale(scales) } else { 0.0 }
    }

    /// Reads `quantities` in `end`, a world that has run untouched from its scene's start. If any of them is summed
    /// along the run, the whole run is simulated again.
    pub fn read_all(quantities: &[Option<Self>], end: &World) -> Vec<Option<f64>> {
        let tallied: Vec<&Self> =
            quantities.iter().flatten().filter(|quantity| quantity.is_tallied()).collect();
        let run_again = || {
            let mut start = World::new(end.scene()).ok()?;
            start.release().ok()?;
            let balls: Vec<usize> = tallied.iter().filter_map(|quantity| quantity.ball()).collect();
            let mut run = TalliedRun::new(&start, &balls, end.time());
            while !run.go_on(SLICE).ok()? {}
            Some(run.tally)
        };
        let tally = if tallied.is_empty() { None } else { run_again() };
        let now = Observation::of(end, tally.as_ref());
        quantities.iter().map(|quantity| quantity.as_ref()?.read(&now)).collect()
    }
}
