//! The things that a quantity can belong to, such as the ball in `A.speed`.

use carom::Scene;
use carom::scene::keys::{Kind, Part};

use crate::key_words::{numbered_label, short_name, which_fill};
use crate::machines::movers;
use crate::text_metrics::shortened;
use crate::words::Words;

/// The most balls, groups and joints whose quantities a list offers or a graph follows.
pub const OFFERED: usize = 6;

/// A kind of [`Subject`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Ball,
    World,
    Centre,
    /// A fill or a species.
    Group,
    Side,
    Joint,
    Obstacle,
    Sink,
    Gate,
}

/// The thing that a quantity belongs to. A ball goes by its [id](carom::World::id), and a species by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Ball(usize),
    World,
    /// The centre of mass of all balls.
    Centre,
    Fill(Part),
    Species(usize),
    Side(Part),
    Joint(Part),
    /// An obstacle, a sink or a gate.
    Machine(Part),
}

impl Subject {
    /// The subject of this kind whose keys start with `prefix`, such as `A.` or `side.left.`.
    pub fn named(scope: Scope, prefix: &str, scene: &Scene) -> Option<Self> {
        let (name, has_prefix) = (prefix.strip_suffix('.'), |part: &Part| part.prefix(scene) == prefix);
        match scope {
            Scope::Ball => listed_ball(name?, scene).map(Self::Ball),
            Scope::World => prefix.is_empty().then_some(Self::World),
            Scope::Centre => (name? == "centre").then_some(Self::Centre),
            Scope::Group => match name?.strip_prefix("species.") {
                Some(name) => scene.species_names().iter().position(|each| each == name).map(Self::Species),
                None => Kind::Fill.parts(scene).find(has_prefix).map(Self::Fill),
            },
            Scope::Side => Kind::Side.parts(scene).find(has_prefix).map(Self::Side),
            Scope::Joint => joints(scene).find(has_prefix).map(Self::Joint),
            Scope::Obstacle | Scope::Sink | Scope::Gate => {
                let (kind, index) = name?.split_once('.')?;
                let part = Kind::named(kind).filter(|&kind| is_machine(kind))?.at(index.parse().ok()?);
                Some(Self::Machine(part))
                    .filter(|it| part.is_in(scene) && has_prefix(&part) && it.scope() == scope)
            }
        }
    }

    /// The reverse of [`Subject::named`].
    pub fn prefix(self, scene: &Scene) -> String {
        match self {
            Self::Ball(index) => Part::ball(index).prefix(scene),
            Self::Fill(part) | Self::Side(part) | Self::Joint(part) | Self::Machine(part) => {
                part.prefix(scene)
            }
            Self::World => String::new(),
            Self::Centre => "centre.".to_owned(),
            Self::Species(index) => format!("species.{}.", species_name(index, scene)),
        }
    }

    /// Lists `balls`, the world, its centre of mass, its first few groups, its sides, and the first few
    /// `joints`, obstacles that move, sinks and gates.
    pub fn list(
        scene: &Scene,
        balls: impl Iterator<Item = usize>,
        joints: impl Iterator<Item = Part>,
    ) -> Vec<Self> {
        let mut subjects: Vec<Self> = balls.map(Self::Ball).chain([Self::World, Self::Centre]).collect();
        // Leave out duplicates: a group that is the whole world, and a species that is just one fill.
        if scene.fills.len() + scene.balls.len() + scene.sources.len() > 1 {
            subjects.extend(Kind::Fill.parts(scene).take(OFFERED).map(Self::Fill));
        }
        let species = scene.species_names();
        let fills_of = |name| scene.fills.iter().filter(|fill| fill.species.as_ref() == Some(name)).count();
        let is_own = |&index: &usize| !species[index].starts_with("fill ") && fills_of(&species[index]) != 1;
        if species.len() > 1 {
            subjects.extend((0..species.len()).filter(is_own).take(OFFERED).map(Self::Species));
        }
        subjects.extend(Kind::Side.parts(scene).map(Self::Side).chain(joints.take(OFFERED).map(Self::Joint)));
        let counters = [Kind::Sink, Kind::Gate].into_iter().flat_map(|kind| kind.parts(scene).take(OFFERED));
        subjects.extend(movers(scene).map(Part::from).take(OFFERED).chain(counters).map(Self::Machine));
        subjects
    }

    /// The obstacle, sink or gate that this is.
    pub fn machine(self) -> Option<Part> {
        if let Self::Machine(part) = self { Some(part) } else { None }
    }

    pub fn scope(self) -> Scope {
        match self {
            Self::Ball(_) => Scope::Ball,
            Self::World => Scope::World,
            Self::Centre => Scope::Centre,
            Self::Fill(_) | Self::Species(_) => Scope::Group,
            Self::Side(_) => Scope::Side,
            Self::Joint(_) => Scope::Joint,
            Self::Machine(Part { kind: Kind::Sink, .. }) => Scope::Sink,
            Self::Machine(Part { kind: Kind::Gate, .. }) => Scope::Gate,
            Self::Machine(_) => Scope::Obstacle,
        }
    }

    /// The subject's name for use in a label. A group's name is in brackets, since it follows the label.
    pub fn name(self, scene: &Scene, words: &Words) -> String {
        match self {
            Self::Ball(index) => short_name(Part::ball(index), scene),
            Self::World | Self::Centre => String::new(),
            Self::Fill(part) => which_fill(part.index, scene, words),
            Self::Species(index) => format!(" ({})", shortened(&species_name(index, scene))),
            Self::Side(part) | Self::Joint(part) | Self::Machine(part) => numbered_label(part, words),
        }
    }
}

impl Scope {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ball => "ball",
            Self::World | Self::Group => "total",
            Self::Centre => "centre",
            Self::Side => "side",
            Self::Joint => "joint",
            Self::Obstacle => "obstacle",
            Self::Sink => "sink",
            Self::Gate => "gate",
        }
    }

    /// The label of the table's `row` for a subject with this name, such as "Speed of A".
    pub fn label(self, row: &str, name: &str, words: &Words) -> String {
        match self {
            Self::Ball => words.say(&format!("value.{row}"), &[("name", name)]),
            Self::World | Self::Group => words.get(&format!("total.{row}")).to_owned() + name,
            Self::Centre => words.get(&format!("centre.{row}")).to_owned(),
            Self::Joint if row == "tension" => words.say("readout.tension", &[("name", name)]),
            Self::Side | Self::Joint | Self::Obstacle | Self::Sink | Self::Gate => {
                words.say(&format!("value.{}.{row}", self.name()), &[("name", name)])
            }
        }
    }
}

/// The index of the listed ball with this name, or with this number after `ball.`.
pub fn listed_ball(name: &str, scene: &Scene) -> Option<usize> {
    let numbered = name.strip_prefix("ball.").and_then(|index| index.parse().ok());
    let named = scene.balls.iter().position(|ball| ball.name.as_deref() == Some(name));
    named.or(numbered).filter(|&index| index < scene.balls.len())
}

/// The scene's strings, its rods and then its springs.
pub fn joints(scene: &Scene) -> impl Iterator<Item = Part> {
    Kind::JOINTS.into_iter().flat_map(|kind| kind.parts(scene))
}

fn is_machine(kind: Kind) -> bool {
    Kind::OBSTACLES.contains(&kind) || matches!(kind, Kind::Sink | Kind::Gate)
}

fn species_name(index: usize, scene: &Scene) -> String {
    scene.species_names().into_iter().nth(index).unwrap_or_default()
}
