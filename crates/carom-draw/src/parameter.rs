//! The numbers of a scene's start that a slider or a lesson can name, such as `A.mass`.

use carom::scene::Distribution;
use carom::{Scene, Side};
use glam::DVec2;

use crate::drives::SIDES;
use crate::text_metrics::shortened;
use crate::words::Words;

/// Each name with its unit.
type Names = &'static [(&'static str, &'static str)];

const OF_SCENE: Names = &[
    ("restitution", ""),
    ("friction", ""),
    ("gravity.x", "m/s²"),
    ("gravity.y", "m/s²"),
    ("rolling_resistance", ""),
    ("floor_resistance", "m/s²"),
    ("table_resistance", "m/s²"),
];
const OF_BALL: Names = &[
    ("mass", "kg"),
    ("speed", "m/s"),
    ("angle", "°"),
    ("velocity.x", "m/s"),
    ("velocity.y", "m/s"),
    ("position.x", "m"),
    ("position.y", "m"),
    ("radius", "m"),
    ("spin", "rad/s"),
    ("inertia", ""),
];
const OF_FILL: Names = &[("count", ""), ("speed", "m/s"), ("mass", "kg")];
const OF_BURST: Names = &[("energy", "J"), ("time", "s")];
const OF_BATH: Names = &[("temperature", "J")];
const OF_BOX: Names = &[("left", "m"), ("right", "m"), ("floor", "m"), ("ceiling", "m")];
const OF_SIDE: Names = &[
    ("velocity", "m/s"),
    ("temperature", "J"),
    ("mass", "kg"),
    ("force", "N"),
    ("amplitude", "m"),
    ("frequency", "Hz"),
];

/// What a [`Parameter`] belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Owner {
    Scene,
    Ball(usize),
    Fill(usize),
    Burst(usize),
    Bath,
    Box,
    Side(Side),
}

impl Owner {
    fn named(text: &str, scene: &Scene) -> Option<Self> {
        let numbered = |list: &str, count: usize| {
            text.strip_prefix(list)?.parse().ok().filter(|&index: &usize| index < count)
        };
        let side = SIDES.into_iter().find(|side| text.strip_prefix("side.") == Some(side.name()));
        let named = scene.balls.iter().position(|ball| ball.name.as_deref() == Some(text));
        (named.or(numbered("ball.", scene.balls.len())).map(Self::Ball))
            .or(numbered("fill.", scene.fills.len()).map(Self::Fill))
            .or(numbered("burst.", scene.bursts.len()).map(Self::Burst))
            .or(side.map(Self::Side))
    }

    fn names(self) -> Names {
        match self {
            Self::Scene => OF_SCENE,
            Self::Ball(_) => OF_BALL,
            Self::Fill(_) => OF_FILL,
            Self::Burst(_) => OF_BURST,
            Self::Bath => OF_BATH,
            Self::Box => OF_BOX,
            Self::Side(_) => OF_SIDE,
        }
    }

    /// What the keys of its values start with.
    fn prefix(self) -> String {
        match self {
            Self::Scene => String::new(),
            Self::Ball(index) => format!("ball.{index}."),
            Self::Fill(index) => format!("fill.{index}."),
            Self::Burst(index) => format!("burst.{index}."),
            Self::Bath => "bath.".to_owned(),
            Self::Box => "box.".to_owned(),
            Self::Side(side) => format!("side.{}.", side.name()),
        }
    }

    /// Each of its values, whether the scene has it or not.
    pub fn parameters(self) -> impl Iterator<Item = Parameter> {
        self.names().iter().map(move |&(name, unit)| Parameter { owner: self, name, unit })
    }
}

/// One number of a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// What it belongs to.
    pub owner: Owner,
    /// The end of its key, such as `velocity.x`.
    pub name: &'static str,
    /// It is empty for a plain number.
    pub unit: &'static str,
}

impl Parameter {
    /// The value with this key, if `scene` has it. A ball's name may hold dots.
    pub fn named(key: &str, scene: &Scene) -> Option<Self> {
        let plain = [Owner::Scene, Owner::Bath, Owner::Box]
            .map(|owner| Some((owner, key.strip_prefix(&owner.prefix())?)));
        let listed =
            key.match_indices('.').map(|(at, _)| Some((Owner::named(&key[..at], scene)?, &key[at + 1..])));
        let find = |(owner, name): (Owner, &str)| owner.parameters().find(|each| each.name == name);
        plain.into_iter().chain(listed).flatten().find_map(find).filter(|found| found.get(scene).is_some())
    }

    /// The reverse of [`Parameter::named`].
    pub fn key(self, scene: &Scene) -> String {
        let own = if let Owner::Ball(ball) = self.owner { scene.balls[ball].name.as_ref() } else { None };
        own.map_or_else(|| self.owner.prefix(), |name| format!("{name}.")) + self.name
    }

    /// The JSON pointer to what it changes. For a speed and an angle, that is the whole velocity.
    pub fn pointer(self) -> String {
        let name = if self.is_polar() { "velocity" } else { self.name };
        format!("/{}{name}", self.owner.prefix()).replace(".x", ".0").replace(".y", ".1").replace('.', "/")
    }

    /// Whether it is a ball's speed or direction.
    pub fn is_polar(self) -> bool {
        matches!((self.owner, self.name), (Owner::Ball(_), "speed" | "angle"))
    }

    /// `None` if the scene leaves it out, as it may a side.
    pub fn get(self, scene: &Scene) -> Option<f64> {
        let axis = usize::from(self.name.ends_with(".y"));
        let sides = scene.sides;
        let places = [sides.left, sides.right, sides.floor, sides.ceiling];
        Some(match (self.owner, self.name) {
            (Owner::Scene, "restitution") => scene.restitution,
            (Owner::Scene, "friction") => scene.friction,
            (Owner::Scene, "rolling_resistance") => scene.rolling_resistance,
            (Owner::Scene, "floor_resistance") => scene.floor_resistance,
            (Owner::Scene, "table_resistance") => scene.table_resistance,
            (Owner::Scene, _) => scene.gravity[axis],
            (Owner::Ball(index), name) => {
                let ball = scene.balls.get(index)?;
                match name {
                    "mass" => ball.mass,
                    "radius" => ball.radius,
                    "spin" => ball.spin,
                    "inertia" => ball.inertia,
                    "speed" => DVec2::from(ball.velocity).length(),
                    "angle" => degrees(ball.velocity.into()),
                    "position.x" | "position.y" => ball.position[axis],
                    _ => ball.velocity[axis],
                }
            }
            (Owner::Fill(index), "count") => scene.fills.get(index)?.count? as f64,
            (Owner::Fill(index), "speed") => scene.fills.get(index)?.speed,
            (Owner::Fill(index), _) => scene.fills.get(index)?.mass,
            (Owner::Burst(index), "energy") => scene.bursts.get(index)?.energy,
            (Owner::Burst(index), _) => scene.bursts.get(index)?.time,
            (Owner::Bath, _) => scene.bath?.temperature,
            (Owner::Box, name) => places[OF_BOX.iter().position(|each| each.0 == name)?]?,
            (Owner::Side(side), name) => {
                let side = places[side as usize].and(Some(scene.side.get(side).unwrap_or_default()))?;
                match name {
                    "velocity" => side.velocity,
                    "temperature" => side.temperature?,
                    "mass" => side.mass?,
                    "force" => side.force,
                    "amplitude" => side.amplitude,
                    _ => side.frequency,
                }
            }
        })
    }

    /// For a scene that has it. The scene is not checked.
    pub fn set(self, scene: &mut Scene, value: f64) {
        let axis = usize::from(self.name.ends_with(".y"));
        match (self.owner, self.name) {
            (Owner::Scene, "restitution") => scene.restitution = value,
            (Owner::Scene, "friction") => scene.friction = value,
            (Owner::Scene, "rolling_resistance") => scene.rolling_resistance = value,
            (Owner::Scene, "floor_resistance") => scene.floor_resistance = value,
            (Owner::Scene, "table_resistance") => scene.table_resistance = value,
            (Owner::Scene, _) => scene.gravity[axis] = value,
            (Owner::Ball(index), name) => {
                let ball = &mut scene.balls[index];
                let velocity = DVec2::from(ball.velocity);
                match name {
                    "mass" => ball.mass = value,
                    "radius" => ball.radius = value,
                    "spin" => ball.spin = value,
                    "inertia" => ball.inertia = value,
                    "speed" => ball.velocity = (velocity.normalize_or(DVec2::X) * value + 0.0).into(),
                    "angle" => ball.velocity = (direction(value) * velocity.length() + 0.0).into(),
                    "position.x" | "position.y" => ball.position[axis] = value,
                    _ => ball.velocity[axis] = value,
                }
            }
            (Owner::Fill(index), "count") => scene.fills[index].count = Some(value.round() as usize),
            (Owner::Fill(index), "speed") => scene.fills[index].speed = value,
            (Owner::Fill(index), _) => scene.fills[index].mass = value,
            (Owner::Burst(index), "energy") => scene.bursts[index].energy = value,
            (Owner::Burst(index), _) => scene.bursts[index].time = value,
            (Owner::Bath, _) => scene.bath.get_or_insert_default().temperature = value,
            (Owner::Box, "left") => scene.sides.left = Some(value),
            (Owner::Box, "right") => scene.sides.right = Some(value),
            (Owner::Box, "floor") => scene.sides.floor = Some(value),
            (Owner::Box, _) => scene.sides.ceiling = Some(value),
            (Owner::Side(side), "velocity") => scene.side.entry(side).velocity = value,
            (Owner::Side(side), "temperature") => scene.side.entry(side).temperature = Some(value),
            (Owner::Side(side), "mass") => scene.side.entry(side).mass = Some(value),
            (Owner::Side(side), "force") => scene.side.entry(side).force = value,
            (Owner::Side(side), "amplitude") => scene.side.entry(side).amplitude = value,
            (Owner::Side(side), _) => scene.side.entry(side).frequency = value,
        }
    }

    /// Such as "Mass of A".
    pub fn label(self, scene: &Scene, words: &Words) -> String {
        let side_name = |side: &str| words.get(&format!("control.{side}")).to_owned();
        let (table, name) = match self.owner {
            Owner::Scene => ("", String::new()),
            Owner::Ball(ball) => ("", scene.balls[ball].name.as_deref().map_or(ball.to_string(), shortened)),
            // A fill's `speed` is a spread along each axis, unless all its balls have the same.
            Owner::Fill(index)
                if self.name == "speed" && scene.fills[index].distribution == Distribution::Equal =>
            {
                return words.say("value.fill.equal_speed", &[("name", &which_fill(index, scene, words))]);
            }
            Owner::Fill(index) => ("fill.", which_fill(index, scene, words)),
            Owner::Burst(index) if scene.bursts.len() > 1 => {
                ("burst.", format!(" ({})", words.say("name.burst", &[("index", &index.to_string())])))
            }
            Owner::Burst(_) => ("burst.", String::new()),
            Owner::Bath => return words.get("control.bath").to_owned(),
            Owner::Box => return words.say("control.place", &[("name", &side_name(self.name))]),
            Owner::Side(side) => ("side.", side_name(side.name())),
        };
        words.say(&format!("value.{table}{}", self.name), &[("name", &name)])
    }
}

/// What follows a label to say which fill it is about: its species, or its name under Build. The only fill needs none.
pub fn which_fill(index: usize, scene: &Scene, words: &Words) -> String {
    match &scene.fills[index].species {
        _ if scene.fills.len() == 1 => String::new(),
        Some(species) => format!(" ({})", shortened(species)),
        None => format!(" ({})", words.say("name.fill", &[("index", &index.to_string())])),
    }
}

/// The angle of `vector` from the x axis, anticlockwise, from −180° to 180°.
pub fn degrees(vector: DVec2) -> f64 {
    libm::atan2(vector.y + 0.0, vector.x + 0.0).to_degrees()
}

/// The reverse of [`degrees`]. Right angles are exact, so that a ball sent along a line stays on it.
fn direction(degrees: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(degrees.to_radians());
    if degrees % 90.0 == 0.0 { DVec2::new(cosine, sine).round() } else { DVec2::new(cosine, sine) }
}

/// A number with its unit, which may be empty.
pub fn with_unit(number: &str, unit: &str) -> String {
    format!("{number}{}{unit}", if matches!(unit, "" | "°") { "" } else { " " })
}
