//! The keys that can change in a run, and the way to their values in a scene.

use super::acting_side::{ActingSide, Bath};
use super::change::Value;
use super::definition::Scene;
use super::obstacles::Finish;
use super::pair::Pair;
use super::read::keys_of;
use super::spelling::suggestion;
use crate::model::body::{Body, Side};

/// The scene's own keys that can change, and then the tables that have some.
#[rustfmt::skip]
const CHANGING: [&str; 15] = [
    "gravity", "restitution", "friction", "rolling_resistance", "rest_speed", "floor_resistance", "table_resistance",
    "spin_resistance", "side", "bath", "peg", "rail", "ring", "arc", "pair",
];
const OF_AN_OBSTACLE: [&str; 4] = ["solid", "restitution", "friction", "rolling_resistance"];
const OF_A_PAIR: [&str; 3] = ["restitution", "friction", "rolling_resistance"];
/// The most characters of a key that a message repeats.
const LONGEST_SHOWN: usize = 60;

/// A key that can change in a run. Each holds the last part of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// The whole vector, or one axis of it.
    Gravity(Option<usize>),
    Scene(&'static str),
    Side(Side, &'static str),
    Bath(&'static str),
    Obstacle(Body, &'static str),
    Pair(usize, &'static str),
}

/// Where a value is kept.
enum Slot<'a> {
    Number(&'a mut f64),
    Optional(&'a mut Option<f64>),
    Vector(&'a mut [f64; 2]),
    Flag(&'a mut bool),
}

impl Slot<'_> {
    fn get(self) -> Value {
        match self {
            Self::Number(number) | Self::Optional(Some(number)) => Value::Number(*number),
            Self::Optional(None) => Value::Flag(false),
            Self::Vector(vector) => Value::Vector(*vector),
            Self::Flag(flag) => Value::Flag(*flag),
        }
    }

    /// An error says what it takes.
    fn set(self, value: Value) -> Result<(), &'static str> {
        match (self, value) {
            (Self::Number(slot), Value::Number(number)) => *slot = number,
            (Self::Optional(slot), Value::Number(number)) => *slot = Some(number),
            (Self::Optional(slot), Value::Flag(false)) => *slot = None,
            (Self::Vector(slot), Value::Vector(vector)) => *slot = vector,
            (Self::Flag(slot), Value::Flag(flag)) => *slot = flag,
            (Self::Number(_), _) => return Err("a number"),
            (Self::Optional(_), _) => return Err("a number, or false for none"),
            (Self::Vector(_), _) => return Err("a pair such as [0, -9.81]"),
            (Self::Flag(_), _) => return Err("true or false"),
        }
        Ok(())
    }
}

impl Key {
    /// An error says why `text` is no key of `scene` that can change.
    pub fn parse(text: &str, scene: &Scene) -> Result<Self, String> {
        let parts: Vec<&str> = text.splitn(4, '.').collect();
        match parts[..] {
            ["gravity"] => Ok(Self::Gravity(None)),
            ["gravity", "x" | "0"] => Ok(Self::Gravity(Some(0))),
            ["gravity", "y" | "1"] => Ok(Self::Gravity(Some(1))),
            ["gravity", ..] => Err("write `gravity`, `gravity.x` or `gravity.y`".to_owned()),
            ["side", side, key] => {
                let side = Side::ALL[place_of(side, &Side::ALL.map(Side::name))?];
                scene.sides.require_wall(side)?;
                Ok(Self::Side(side, one_of(key, keys_of::<ActingSide>())?))
            }
            ["side", ..] => Err("name a side and one of its keys, as in `side.right.velocity`".to_owned()),
            ["bath", key] => one_of(key, keys_of::<Bath>()).map(Self::Bath),
            ["bath", ..] => Err("write `bath.temperature` or `bath.rate`".to_owned()),
            [list @ ("peg" | "rail" | "ring" | "arc"), ..] => Self::of_obstacle(list, &parts[1..], scene),
            ["pair", ..] => Self::of_pair(&parts[1..], scene),
            ["box", ..] => Err(
                "it cannot change in a run; to move a side, set its velocity, as in `side.right.velocity`"
                    .to_owned(),
            ),
            [key] if CHANGING.contains(&key) => one_of(key, &CHANGING).map(Self::Scene),
            _ => {
                let is_ball = scene.balls.iter().any(|ball| ball.name.as_deref() == Some(parts[0]));
                let is_known = is_ball
                    || parts.len() > 1 && CHANGING.contains(&parts[0])
                    || keys_of::<Scene>().contains(&parts[0]);
                let advice = suggestion(if is_known { "" } else { parts[0] }, &CHANGING);
                Err(format!(
                    "{}; {advice}",
                    if is_known { "it cannot change in a run" } else { "there is no such key" }
                ))
            }
        }
    }

    fn of_obstacle(list: &str, rest: &[&str], scene: &Scene) -> Result<Self, String> {
        let (body, count): (fn(usize) -> Body, usize) = match list {
            "peg" => (Body::Peg, scene.pegs.len()),
            "rail" => (Body::Rail, scene.rails.len()),
            "ring" => (Body::Ring, scene.rings.len()),
            _ => (Body::Arc, scene.arcs.len()),
        };
        match (rest.first().and_then(|index| index.parse().ok()).filter(|&index| index < count), rest) {
            _ if count == 0 => Err(format!("the scene has no {list}")),
            (Some(_), [_, "position" | "radius" | "points" | "degrees", ..]) => {
                Err(format!("an obstacle cannot move in a run; use one of {}", OF_AN_OBSTACLE.join(", ")))
            }
            (Some(index), [_, key]) => Ok(Self::Obstacle(body(index), one_of(key, &OF_AN_OBSTACLE)?)),
            _ => Err(format!("give its number, from 0 to {}, and a key, as in `{list}.0.solid`", count - 1)),
        }
    }

    fn of_pair(rest: &[&str], scene: &Scene) -> Result<Self, String> {
        let count = scene.pairs.len();
        match (rest.first().and_then(|index| index.parse().ok()).filter(|&index| index < count), rest) {
            _ if count == 0 => Err("the scene has no pair".to_owned()),
            (Some(_), [_, "solid" | "between"]) => {
                Err(format!("it cannot change in a run; use one of {}", OF_A_PAIR.join(", ")))
            }
            (Some(index), [_, key]) => Ok(Self::Pair(index, one_of(key, &OF_A_PAIR)?)),
            _ => Err(format!("give its number, from 0 to {}, and a key, as in `pair.0.friction`", count - 1)),
        }
    }

    /// An optional number that is not set is `false`.
    pub fn get(self, scene: &Scene) -> Value {
        match self {
            Self::Obstacle(body, key) => obstacle_slot(&mut scene.finish_of(body), key).get(),
            Self::Pair(index, key) => pair_slot(&mut scene.pairs[index].clone(), key).get(),
            _ => self.slot(&mut scene.constants()).get(),
        }
    }

    /// An error says what kind of value the key takes. The scene is not checked.
    pub fn set(self, scene: &mut Scene, value: Value) -> Result<(), &'static str> {
        let Self::Obstacle(body, key) = self else { return self.slot(scene).set(value) };
        let mut finish = scene.finish_of(body);
        obstacle_slot(&mut finish, key).set(value).map(|()| scene.set_finish_of(body, finish))
    }

    /// For any key but an obstacle's.
    fn slot(self, scene: &mut Scene) -> Slot<'_> {
        Slot::Number(match self {
            Self::Gravity(None) => return Slot::Vector(&mut scene.gravity),
            Self::Side(side, key) => return side_slot(scene.side.entry(side), key),
            Self::Pair(index, key) => return pair_slot(&mut scene.pairs[index], key),
            Self::Gravity(Some(axis)) => &mut scene.gravity[axis],
            Self::Bath("rate") => &mut scene.bath.get_or_insert_default().rate,
            Self::Bath(_) => &mut scene.bath.get_or_insert_default().temperature,
            Self::Scene("restitution") => &mut scene.restitution,
            Self::Scene("friction") => &mut scene.friction,
            Self::Scene("rolling_resistance") => &mut scene.rolling_resistance,
            Self::Scene("rest_speed") => &mut scene.rest_speed,
            Self::Scene("floor_resistance") => &mut scene.floor_resistance,
            Self::Scene("table_resistance") => &mut scene.table_resistance,
            Self::Scene(_) | Self::Obstacle(..) => &mut scene.spin_resistance,
        })
    }
}

/// A key as a message repeats it.
pub fn shown(key: &str) -> String {
    key.chars().take(LONGEST_SHOWN).collect::<String>().escape_debug().to_string()
}

fn place_of(word: &str, allowed: &[&str]) -> Result<usize, String> {
    let unknown = || format!("there is no `{}`; {}", shown(word), suggestion(&shown(word), allowed));
    allowed.iter().position(|&known| known == word).ok_or_else(unknown)
}

fn one_of(word: &str, allowed: &[&'static str]) -> Result<&'static str, String> {
    place_of(word, allowed).map(|place| allowed[place])
}

fn side_slot<'a>(side: &'a mut ActingSide, key: &str) -> Slot<'a> {
    match key {
        "restitution" => Slot::Optional(&mut side.restitution),
        "friction" => Slot::Optional(&mut side.friction),
        "rolling_resistance" => Slot::Optional(&mut side.rolling_resistance),
        "mass" => Slot::Optional(&mut side.mass),
        "temperature" => Slot::Optional(&mut side.temperature),
        "velocity" => Slot::Number(&mut side.velocity),
        "amplitude" => Slot::Number(&mut side.amplitude),
        "frequency" => Slot::Number(&mut side.frequency),
        "slide" => Slot::Number(&mut side.slide),
        _ => Slot::Number(&mut side.force),
    }
}

fn obstacle_slot<'a>(finish: &'a mut Finish, key: &str) -> Slot<'a> {
    match key {
        "solid" => Slot::Flag(&mut finish.solid),
        "restitution" => Slot::Optional(&mut finish.restitution),
        "friction" => Slot::Optional(&mut finish.friction),
        _ => Slot::Optional(&mut finish.rolling_resistance),
    }
}

fn pair_slot<'a>(pair: &'a mut Pair, key: &str) -> Slot<'a> {
    Slot::Optional(match key {
        "restitution" => &mut pair.restitution,
        "friction" => &mut pair.friction,
        _ => &mut pair.rolling_resistance,
    })
}
