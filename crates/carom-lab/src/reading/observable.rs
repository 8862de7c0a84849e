//! The quantities of a world that have names, such as `B.velocity.x` or `kinetic`.

use carom::statistics::temperature;
use carom::{BallState, Body, Scene, World};
use carom_draw::Words;
use carom_draw::kit::{Owner, Parameter, cleaned_vector, degrees, shortened};
use glam::DVec2;

use super::Amount;
use crate::measure::Walls;
use crate::part::Part;

/// A name and its unit.
type Name = (&'static str, &'static str);

const MOMENTUM: &str = "kg m/s";
const OF_BALL: [Name; 14] = [
    ("velocity.x", "m/s"),
    ("velocity.y", "m/s"),
    ("velocity", "m/s"),
    ("speed", "m/s"),
    ("angle", "°"),
    ("position.x", "m"),
    ("position.y", "m"),
    ("position", "m"),
    ("momentum.x", MOMENTUM),
    ("momentum.y", MOMENTUM),
    ("momentum", MOMENTUM),
    ("kinetic", "J"),
    ("rotational", "J"),
    ("spin", "rad/s"),
];
const TOTALS: [Name; 13] = [
    ("momentum.x", MOMENTUM),
    ("momentum.y", MOMENTUM),
    ("momentum", MOMENTUM),
    ("kinetic", "J"),
    ("rotational", "J"),
    ("energy", "J"),
    ("time", "s"),
    ("impacts", ""),
    ("temperature", "J"),
    ("pressure", "N/m"),
    ("area", "m²"),
    ("work", "J"),
    ("heat", "J"),
];
/// The most balls, strings, rods, fills and bursts whose values a list offers.
const OFFERED: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Observable {
    /// Of the listed ball with this index.
    Ball(usize, Name),
    Total(Name),
    Tension(Body),
    /// A value of the scene, which no run changes.
    Given(Parameter),
}

/// The index of the listed ball with this name, or with this number after `ball.`.
pub fn listed_ball(name: &str, scene: &Scene) -> Option<usize> {
    match Parameter::named(&format!("{name}.mass"), scene)?.owner {
        Owner::Ball(ball) => Some(ball),
        _ => None,
    }
}

impl Observable {
    pub fn named(key: &str, scene: &Scene) -> Option<Self> {
        let of_ball = |name: Name| {
            Some(Self::Ball(listed_ball(key.strip_suffix(name.0)?.strip_suffix('.')?, scene)?, name))
        };
        let joint = |list: &str, count: usize| {
            key.strip_prefix(list)?
                .strip_suffix(".tension")?
                .parse()
                .ok()
                .filter(|&index: &usize| index < count)
        };
        (TOTALS.into_iter().find(|name| name.0 == key).map(Self::Total))
            .or_else(|| OF_BALL.into_iter().find_map(of_ball))
            .or(joint("string.", scene.strings.len()).map(Body::String).map(Self::Tension))
            .or(joint("rod.", scene.rods.len()).map(Body::Rod).map(Self::Tension))
            .or_else(|| Parameter::named(key, scene).map(Self::Given))
    }

    /// The reverse of [`Observable::named`].
    pub fn key(self, scene: &Scene) -> String {
        match self {
            Self::Ball(ball, (name, unit)) => Parameter { owner: Owner::Ball(ball), name, unit }.key(scene),
            Self::Total((name, _)) => name.to_owned(),
            Self::Tension(Body::Rod(index)) => format!("rod.{index}.tension"),
            Self::Tension(Body::String(index)) => format!("string.{index}.tension"),
            Self::Tension(_) => String::new(),
            Self::Given(parameter) => parameter.key(scene),
        }
    }

    /// Those to choose from in a list.
    pub fn offered(scene: &Scene) -> Vec<Self> {
        let first = |count: usize| 0..count.min(OFFERED);
        let of_balls = first(scene.balls.len()).flat_map(|ball| OF_BALL.map(|name| Self::Ball(ball, name)));
        let joints =
            first(scene.strings.len()).map(Body::String).chain(first(scene.rods.len()).map(Body::Rod));
        let given = Self::parameters(scene).into_iter().map(Self::Given);
        let given = given.filter(|&each| Self::named(&each.key(scene), scene) == Some(each));
        of_balls.chain(TOTALS.map(Self::Total)).chain(joints.map(Self::Tension)).chain(given).collect()
    }

    /// The scene's values to choose from in a list.
    pub fn parameters(scene: &Scene) -> Vec<Parameter> {
        let first = |count: usize| 0..count.min(OFFERED);
        let owners = (first(scene.balls.len()).map(Owner::Ball))
            .chain(first(scene.fills.len()).map(Owner::Fill))
            .chain(first(scene.bursts.len()).map(Owner::Burst))
            .chain([Owner::Scene, Owner::Bath, Owner::Box])
            .chain(carom_draw::kit::SIDES.map(Owner::Side));
        owners.flat_map(Owner::parameters).filter(|parameter| parameter.get(scene).is_some()).collect()
    }

    /// The end of its key.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ball(_, (name, _)) | Self::Total((name, _)) | Self::Given(Parameter { name, .. }) => name,
            Self::Tension(_) => "tension",
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Ball(_, (_, unit)) | Self::Total((_, unit)) | Self::Given(Parameter { unit, .. }) => unit,
            Self::Tension(_) => "N",
        }
    }

    pub fn is_vector(self) -> bool {
        !matches!(self, Self::Given(_)) && matches!(self.name(), "position" | "velocity" | "momentum")
    }

    pub fn label(self, scene: &Scene, words: &Words) -> String {
        match self {
            Self::Ball(ball, (name, _)) => {
                let own = scene.balls[ball].name.as_deref().map_or(ball.to_string(), shortened);
                words.say(&format!("value.{name}"), &[("name", &own)])
            }
            Self::Total((name, _)) => words.get(&format!("total.{name}")).to_owned(),
            Self::Tension(joint) => {
                words.say("readout.tension", &[("name", &Part::name_of(joint, words).unwrap_or_default())])
            }
            Self::Given(parameter) => parameter.label(scene, words),
        }
    }

    /// `None` for the direction of a ball at rest, and for a box's area and pressure where there is none.
    pub fn value(self, world: &World) -> Option<Amount> {
        let name = self.name();
        let vector = |vector: DVec2| match name.rsplit_once('.') {
            Some((_, axis)) => Amount::Number(if axis == "x" { vector.x } else { vector.y }),
            None => Amount::Vector(vector),
        };
        let balls: Vec<BallState> = match self {
            Self::Given(parameter) => return parameter.get(world.scene()).map(Amount::Number),
            Self::Tension(id) => {
                let joint = world.joints().into_iter().find(|joint| joint.id == Some(id));
                return joint.map(|joint| Amount::Number(joint.tension));
            }
            Self::Ball(ball, _) => vec![world.iter_balls().nth(ball)?],
            Self::Total(_) => world.balls(),
        };
        let velocity = |ball: &BallState| DVec2::from(ball.velocity);
        let flight = |ball: &BallState| 0.5 * ball.mass * velocity(ball).length_squared();
        Some(Amount::Number(match name.split('.').next()? {
            "position" => return Some(vector(balls[0].position.into())),
            "velocity" => return Some(vector(velocity(&balls[0]))),
            "momentum" => return Some(vector(balls.iter().map(|ball| ball.mass * velocity(ball)).sum())),
            "speed" => velocity(&balls[0]).length(),
            "angle" => {
                let moving = cleaned_vector(velocity(&balls[0]), fastest(world));
                (moving != DVec2::ZERO).then(|| degrees(moving))?
            }
            "spin" => balls[0].spin,
            "kinetic" => balls.iter().map(flight).sum(),
            "rotational" => balls.iter().map(|ball| ball.kinetic_energy() - flight(ball)).sum(),
            "energy" => world.energy(),
            "time" => world.time(),
            "impacts" => world.impact_counts().total() as f64,
            "temperature" => temperature(world),
            "pressure" => mean_pressure(world)?,
            "area" => Walls::of(world)?.area(),
            "work" => world.work(),
            _ => world.heat(),
        }))
    }

    /// The size of the numbers that it is made from, which sets its rounding.
    pub fn scale(self, world: &World) -> f64 {
        let energy =
            || world.iter_balls().map(|ball| ball.kinetic_energy()).sum::<f64>() + world.energy().abs();
        let speed = || {
            let [low, high] = world.view().map(DVec2::from);
            fastest(world).max(DVec2::from(world.settings().gravity).abs().dot(high - low).sqrt())
        };
        match self.unit() {
            _ if matches!(self, Self::Given(_)) => 0.0,
            "m" => world.view().as_flattened().iter().fold(0.0, |most, end| end.abs().max(most)),
            // A turning point is found only to the rounding of a velocity.
            "m/s" => 2.0 * speed(),
            MOMENTUM => world.iter_balls().map(|ball| ball.mass * DVec2::from(ball.velocity).length()).sum(),
            "J" => energy(),
            _ => 0.0,
        }
    }
}

fn fastest(world: &World) -> f64 {
    world.iter_balls().map(|ball| DVec2::from(ball.velocity).length()).fold(0.0, f64::max)
}

/// Since the start, in a box that has kept its size.
fn mean_pressure(world: &World) -> Option<f64> {
    let is_fixed = world.box_now() == world.scene().sides && world.time() > 0.0;
    let walls = || Walls::of(world).filter(|_| is_fixed);
    world.pressure().or_else(|| walls().map(|walls| walls.impulse() / (walls.perimeter() * world.time())))
}
