//! The quantities that graphs show, and the curves of each.

use carom::{Body, Side, World};
use carom_draw::kit::{Rank, SIDES, ball_ink, body_name, cleaned_vector, degrees, shortened};
use carom_draw::{Ink, Words};

use super::record::Record;
use super::sample::Sample;
use crate::part::Part;

const JOINT_INKS: [Ink; 5] = [Ink::Component, Ink::Axis, Ink::Velocity, Ink::Impulse, Ink::Text];
const SIDE_INKS: [Ink; 4] = [Ink::Axis, Ink::Velocity, Ink::Impulse, Ink::Muted];

/// What a graph shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// Its kinds and their sum.
    Energy,
    /// The total's components.
    Momentum,
    /// Each followed ball's position along the axis with this index.
    Position(usize),
    /// Each followed ball's velocity along the axis with this index.
    Velocity(usize),
    /// Each followed ball's speed.
    Speed,
    /// The total about the origin and about the centre of mass, and that of the balls' spins.
    AngularMomentum,
    /// That of each followed string and rod.
    Tension,
    /// The work and the heat that have been put in, and the change of energy that they and any losses make.
    Work,
    /// kT: the balls' mean kinetic energy of flight.
    Temperature,
    /// Each followed ball's momentum along the axis with this index, and the total.
    BallMomentum(usize),
    /// Each followed ball's kinetic energy of flight, and the total.
    Kinetic,
    /// The angle of each followed ball's velocity. A ball at rest has none.
    Direction,
}

impl Quantity {
    pub(super) const NAMED: [(&str, Self); 15] = [
        ("energy", Self::Energy),
        ("momentum", Self::Momentum),
        ("x", Self::Position(0)),
        ("y", Self::Position(1)),
        ("vx", Self::Velocity(0)),
        ("vy", Self::Velocity(1)),
        ("speed", Self::Speed),
        ("angular_momentum", Self::AngularMomentum),
        ("tension", Self::Tension),
        ("work", Self::Work),
        ("temperature", Self::Temperature),
        ("px", Self::BallMomentum(0)),
        ("py", Self::BallMomentum(1)),
        ("kinetic_energy", Self::Kinetic),
        ("angle", Self::Direction),
    ];

    /// `energy`, `momentum`, `x`, `y`, `vx`, `vy`, `speed`, `angular_momentum`, `tension`, `work`, `temperature`,
    /// `px`, `py`, `kinetic_energy` or `angle`.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    pub(super) fn is_in(self, sample: &Sample) -> bool {
        self != Self::Tension || sample.tensions.is_some()
    }

    pub(super) fn title(self, words: &Words) -> String {
        let name = Self::NAMED.into_iter().find(|entry| entry.1 == self).map_or("x", |entry| entry.0);
        words.get(&format!("graph.{name}")).to_owned()
    }
}

pub struct Series {
    /// It tells the curves of a quantity apart, in any language.
    pub key: String,
    pub name: String,
    pub ink: Ink,
    /// NaN where there is none.
    pub value: Box<dyn Fn(&Sample) -> f64>,
}

impl Record {
    /// The curves of `quantity`, without kinds of energy that have not occurred by `now`.
    pub(super) fn series(&self, quantity: Quantity, world: &World, now: Rank, words: &Words) -> Vec<Series> {
        let total = |key: &str, ink: Ink, value: fn(&Sample) -> f64| Series {
            key: key.trim_start_matches("graph.").to_owned(),
            name: words.get(key).to_owned(),
            ink,
            value: Box::new(value),
        };
        let of_ball = |(index, &ball): (usize, &usize)| {
            let mass = world.iter_balls().nth(ball).map_or(0.0, |ball| ball.mass);
            let value = move |sample: &Sample| {
                let [position, velocity] = sample.balls[index];
                match quantity {
                    Quantity::Position(axis) => position[axis],
                    Quantity::Velocity(axis) => velocity[axis],
                    Quantity::BallMomentum(axis) => mass * velocity[axis],
                    Quantity::Kinetic => 0.5 * mass * velocity.length_squared(),
                    Quantity::Direction if mass * velocity.length() <= 1e-11 * sample.momentum_scales[0] => {
                        f64::NAN
                    }
                    Quantity::Direction => degrees(cleaned_vector(velocity, velocity.length())),
                    _ => velocity.length(),
                }
            };
            let name = shortened(&body_name(world, Body::Ball(ball), words));
            Series { key: ball.to_string(), name, ink: ball_ink(world, ball), value: Box::new(value) }
        };
        let with_total = |value| {
            let balls = self.followed.balls.iter().enumerate().map(of_ball);
            [total("graph.total", Ink::Text, value)].into_iter().chain(balls).collect()
        };
        let of_joint = |(index, &joint): (usize, &Body)| Series {
            key: index.to_string(),
            name: Part::name_of(joint, words).unwrap_or_default(),
            ink: JOINT_INKS[index % JOINT_INKS.len()],
            value: Box::new(move |sample| sample.tensions.as_ref().map_or(0.0, |tensions| tensions[index])),
        };
        match quantity {
            Quantity::Energy => {
                let kinds = [
                    total("graph.kinetic", Ink::Velocity, |sample| sample.kinetic),
                    total("graph.potential", Ink::Component, |sample| sample.potential),
                    total("graph.rotational", Ink::Axis, |sample| sample.rotational),
                ];
                let occur = [
                    true,
                    world.scene().gravity != [0.0; 2]
                        || self
                            .samples()
                            .take_while(|each| each.rank <= now)
                            .any(|each| each.potential != 0.0),
                    self.samples().take_while(|each| each.rank <= now).any(|each| each.rotational > 0.0),
                ];
                let kinds =
                    kinds.into_iter().zip(occur).filter_map(|(series, occurs)| occurs.then_some(series));
                [total("graph.total", Ink::Text, Sample::energy)].into_iter().chain(kinds).collect()
            }
            Quantity::Momentum => vec![
                total("graph.along_x", Ink::Component, |sample| sample.momentum.x),
                total("graph.along_y", Ink::Axis, |sample| sample.momentum.y),
            ],
            Quantity::AngularMomentum => {
                let spins =
                    self.samples().take_while(|each| each.rank <= now).any(|each| each.rotational > 0.0);
                let mut series = vec![
                    total("graph.about_origin", Ink::Text, |sample| sample.angular_momenta[0]),
                    total("graph.about_centre", Ink::Component, |sample| sample.angular_momenta[1]),
                ];
                series.extend(
                    spins.then(|| total("graph.of_spin", Ink::Axis, |sample| sample.angular_momenta[2])),
                );
                series
            }
            Quantity::Work => {
                let initial = world.initial_energy();
                let change = Series {
                    key: "energy_change".to_owned(),
                    name: words.get("graph.energy_change").to_owned(),
                    ink: Ink::Text,
                    value: Box::new(move |sample| sample.energy() - initial),
                };
                let has_heated = |&side: &Side| {
                    self.samples()
                        .take_while(|each| each.rank <= now)
                        .any(|each| each.side_heats[side as usize] != 0.0)
                };
                let heaters: Vec<Side> = SIDES.into_iter().filter(has_heated).collect();
                let of_side = |(&side, ink): (&Side, Ink)| Series {
                    key: side.name().to_owned(),
                    name: words
                        .say("graph.heat_of", &[("name", words.get(&format!("control.{}", side.name())))]),
                    ink,
                    value: Box::new(move |sample| sample.side_heats[side as usize]),
                };
                // One side's heat would only repeat the sum.
                let sides = heaters.iter().zip(SIDE_INKS).map(of_side).filter(|_| heaters.len() > 1);
                let sums = [
                    total("graph.work_in", Ink::Component, |sample| sample.work),
                    total("graph.heat_in", Ink::Hot, |sample| sample.heat),
                ];
                [change].into_iter().chain(sums).chain(sides).collect()
            }
            Quantity::Temperature => vec![total("graph.kt", Ink::Hot, |sample| sample.temperature)],
            Quantity::BallMomentum(0) => with_total(|sample| sample.momentum.x),
            Quantity::BallMomentum(_) => with_total(|sample| sample.momentum.y),
            Quantity::Kinetic => with_total(|sample| sample.kinetic),
            Quantity::Tension => self.followed.joints.iter().enumerate().map(of_joint).collect(),
            _ => self.followed.balls.iter().enumerate().map(of_ball).collect(),
        }
    }
}
