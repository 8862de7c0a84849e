//! The quantities of a world that have names, such as `B.velocity.x` or `kinetic`.

use std::ops::Range;

use carom::{BallState, Body, Scene, Side, World};
use carom_draw::Words;
use carom_draw::kit::{Owner, Parameter, SIDES, box_corners, cleaned_vector, degrees, shortened, which_fill};
use glam::DVec2;

use super::Amount;
use crate::measure::Walls;
use crate::part::Part;

/// A name and its unit.
type Name = (&'static str, &'static str);

const MOMENTUM: &str = "kg m/s";
const OF_BALL: [Name; 16] = [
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
    ("height", "m"),
    ("distance", "m"),
];
const OF_CENTRE: [Name; 8] = [
    ("velocity.x", "m/s"),
    ("velocity.y", "m/s"),
    ("velocity", "m/s"),
    ("speed", "m/s"),
    ("angle", "°"),
    ("position.x", "m"),
    ("position.y", "m"),
    ("position", "m"),
];
const OF_FILL: [Name; 6] = [
    ("temperature", "J"),
    ("height", "m"),
    ("balls.left", ""),
    ("balls.right", ""),
    ("balls.lower", ""),
    ("balls.upper", ""),
];
const TOTALS: [Name; 21] = [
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
    ("balls.left", ""),
    ("balls.right", ""),
    ("balls.lower", ""),
    ("balls.upper", ""),
    ("heat_in", "J"),
    ("work_out", "J"),
    ("efficiency", "%"),
    ("carnot", "%"),
];
/// The most balls, strings, rods, fills and bursts whose values a list offers.
const OFFERED: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Observable {
    /// Of the listed ball with this index.
    Ball(usize, Name),
    Total(Name),
    /// Of the centre of mass of all balls.
    Centre(Name),
    /// Of the balls of the fill with this index.
    Fill(usize, Name),
    /// The mean pressure on one side.
    Pressure(Side),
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
            .or_else(|| Self::of_groups_and_sides(scene, usize::MAX).find(|each| each.key(scene) == key))
    }

    /// The reverse of [`Observable::named`].
    pub fn key(self, scene: &Scene) -> String {
        match self {
            Self::Ball(ball, (name, unit)) => Parameter { owner: Owner::Ball(ball), name, unit }.key(scene),
            Self::Total((name, _)) => name.to_owned(),
            Self::Centre((name, _)) => format!("centre.{name}"),
            Self::Fill(fill, (name, _)) => format!("fill.{fill}.{name}"),
            Self::Pressure(side) => format!("side.{}.pressure", side.name()),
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
        let of_run = of_balls.chain(TOTALS.map(Self::Total)).chain(Self::of_groups_and_sides(scene, OFFERED));
        of_run.chain(joints.map(Self::Tension)).chain(given).collect()
    }

    /// The quantities of the centre of mass, of the first `most_fills` fills and of the sides that the scene has.
    fn of_groups_and_sides(scene: &Scene, most_fills: usize) -> impl Iterator<Item = Self> {
        let of_fills = (0..scene.fills.len().min(most_fills))
            .flat_map(|fill| OF_FILL.map(|name| Self::Fill(fill, name)));
        let places = [scene.sides.left, scene.sides.right, scene.sides.floor, scene.sides.ceiling];
        let sides = SIDES.into_iter().filter(move |&side| places[side as usize].is_some());
        OF_CENTRE.map(Self::Centre).into_iter().chain(of_fills).chain(sides.map(Self::Pressure))
    }

    /// Whether it is summed along the run, and so cannot be read from one instant.
    pub fn is_tallied(self) -> bool {
        matches!(self.name(), "distance" | "heat_in" | "work_out" | "efficiency" | "carnot")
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
            Self::Centre((name, _)) | Self::Fill(_, (name, _)) => name,
            Self::Pressure(_) => "pressure",
            Self::Tension(_) => "tension",
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Ball(_, (_, unit)) | Self::Total((_, unit)) | Self::Given(Parameter { unit, .. }) => unit,
            Self::Centre((_, unit)) | Self::Fill(_, (_, unit)) => unit,
            Self::Pressure(_) => "N/m",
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
            Self::Centre((name, _)) => words.get(&format!("centre.{name}")).to_owned(),
            Self::Fill(fill, (name, _)) => {
                words.get(&format!("total.{name}")).to_owned() + &which_fill(fill, scene, words)
            }
            Self::Pressure(side) => {
                words.say("value.side.pressure", &[("name", words.get(&format!("control.{}", side.name())))])
            }
            Self::Tension(joint) => {
                words.say("readout.tension", &[("name", &Part::name_of(joint, words).unwrap_or_default())])
            }
            Self::Given(parameter) => parameter.label(scene, words),
        }
    }

    /// `None` for the direction of a ball at rest, for a box's area and pressure where there is none, and for what
    /// [is tallied](Self::is_tallied).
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
            Self::Pressure(side) => {
                let (walls, side) = (fixed_walls(world)?, side as usize);
                return Some(Amount::Number(walls.impulses[side] / (walls.length(side) * world.time())));
            }
            Self::Ball(ball, _) => vec![world.iter_balls().nth(ball)?],
            Self::Fill(fill, _) => world.balls().get(balls_of_fill(fill, world.scene()))?.to_vec(),
            Self::Total(_) | Self::Centre(_) => world.balls(),
        };
        let velocity = |ball: &BallState| DVec2::from(ball.velocity);
        let flight = |ball: &BallState| 0.5 * ball.mass * velocity(ball).length_squared();
        let mean =
            |of: &dyn Fn(&BallState) -> f64| balls.iter().map(of).sum::<f64>() / balls.len().max(1) as f64;
        // The mean by mass, which for one ball is its own value.
        let mass: f64 = balls.iter().map(|ball| ball.mass).sum();
        let of_centre = |of: fn(&BallState) -> [f64; 2]| -> DVec2 {
            balls.iter().map(|ball| ball.mass / mass * DVec2::from(of(ball))).sum()
        };
        Some(Amount::Number(match name.split('.').next()? {
            "position" => return Some(vector(of_centre(|ball| ball.position))),
            "velocity" => return Some(vector(of_centre(|ball| ball.velocity))),
            "momentum" => return Some(vector(balls.iter().map(|ball| ball.mass * velocity(ball)).sum())),
            "speed" => of_centre(|ball| ball.velocity).length(),
            "angle" => {
                let moving = cleaned_vector(of_centre(|ball| ball.velocity), fastest(world));
                (moving != DVec2::ZERO).then(|| degrees(moving))?
            }
            "height" => match world.scene().sides.floor {
                Some(floor) => mean(&|ball| ball.position[1] - ball.radius - floor),
                None => mean(&|ball| ball.position[1]),
            },
            "balls" => count_in_half(name, &balls, world) as f64,
            "spin" => balls[0].spin,
            "kinetic" => balls.iter().map(flight).sum(),
            "rotational" => balls.iter().map(|ball| ball.kinetic_energy() - flight(ball)).sum(),
            "energy" => world.energy(),
            "time" => world.time(),
            "impacts" => world.impact_counts().total() as f64,
            "temperature" => mean(&flight),
            "pressure" => mean_pressure(world)?,
            "area" => Walls::of(world)?.area(),
            "work" => world.work(),
            "heat" => world.heat(),
            _ => return None,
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

/// The indices of a fill's balls, which follow the listed balls and those of earlier fills.
fn balls_of_fill(fill: usize, scene: &Scene) -> Range<usize> {
    let size = |fill: &carom::scene::Fill| {
        fill.columns.as_ref().map(|columns| columns.x.len()).or(fill.count).unwrap_or(0)
    };
    let first = scene.balls.len() + scene.fills[..fill].iter().map(size).sum::<usize>();
    first..first + size(&scene.fills[fill])
}

/// How many of `balls` are in the half of the box that `name` ends in. Where it lacks a side, the view stands in.
fn count_in_half(name: &str, balls: &[BallState], world: &World) -> usize {
    let (axis, is_high) = match name {
        "balls.left" => (0, false),
        "balls.right" => (0, true),
        "balls.lower" => (1, false),
        _ => (1, true),
    };
    let end = |end: usize| {
        Some(box_corners(world)[end][axis])
            .filter(|place| place.is_finite())
            .unwrap_or(world.view()[end][axis])
    };
    let middle = end(0).midpoint(end(1));
    balls.iter().filter(|ball| (ball.position[axis] >= middle) == is_high).count()
}

/// The sides of a box that has kept its size, once some time has passed.
fn fixed_walls(world: &World) -> Option<Walls> {
    Walls::of(world).filter(|_| world.box_now() == world.scene().sides && world.time() > 0.0)
}

/// Since the start.
fn mean_pressure(world: &World) -> Option<f64> {
    world
        .pressure()
        .or_else(|| fixed_walls(world).map(|walls| walls.impulse() / (walls.perimeter() * world.time())))
}
