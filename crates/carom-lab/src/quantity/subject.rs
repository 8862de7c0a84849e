//! What a quantity is read of, such as the ball in `A.speed`.

use carom::{Body, Scene, Side};
use carom_draw::Words;
use carom_draw::kit::{SIDES, numbered_label, shortened, which_fill};

/// The most balls, groups, strings and rods whose quantities a list offers or a graph follows.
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
}

/// A part of a world. Numbers are indices into the scene's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Ball(usize),
    World,
    /// The centre of mass of all balls.
    Centre,
    Fill(usize),
    Species(usize),
    Side(Side),
    String(usize),
    Rod(usize),
}

impl Subject {
    /// The subject of this kind whose keys start with `prefix`, such as `A.` or `side.left.`.
    pub fn named(scope: Scope, prefix: &str, scene: &Scene) -> Option<Self> {
        let inside = |list: &str| prefix.strip_prefix(list)?.strip_suffix('.');
        let numbered = |list, count: usize| inside(list)?.parse().ok().filter(|&index: &usize| index < count);
        match scope {
            Scope::Ball => listed_ball(inside("")?, scene).map(Self::Ball),
            Scope::World => prefix.is_empty().then_some(Self::World),
            Scope::Centre => (prefix == "centre.").then_some(Self::Centre),
            Scope::Group => match inside("species.") {
                Some(name) => scene.species_names().iter().position(|each| each == name).map(Self::Species),
                None => numbered("fill.", scene.fills.len()).map(Self::Fill),
            },
            Scope::Side => sides(scene).find(|side| inside("side.") == Some(side.name())).map(Self::Side),
            Scope::Joint => (numbered("string.", scene.strings.len()).map(Self::String)).or(numbered(
                "rod.",
                scene.rods.len(),
            )
            .map(Self::Rod)),
        }
    }

    /// The reverse of [`Subject::named`].
    pub fn prefix(self, scene: &Scene) -> String {
        match self {
            Self::Ball(ball) => ball_key(ball, scene) + ".",
            Self::World => String::new(),
            Self::Centre => "centre.".to_owned(),
            Self::Fill(index) => format!("fill.{index}."),
            Self::Species(index) => format!("species.{}.", species_name(index, scene)),
            Self::Side(side) => format!("side.{}.", side.name()),
            Self::String(index) => format!("string.{index}."),
            Self::Rod(index) => format!("rod.{index}."),
        }
    }

    /// The world, its centre of mass, its first few groups and its sides. Balls and joints are chosen by the caller.
    pub fn shared(scene: &Scene) -> Vec<Self> {
        let mut subjects = vec![Self::World, Self::Centre];
        // A group that has the same balls as the world, or a species with those of one fill, would repeat its numbers.
        if scene.fills.len() + scene.balls.len() > 1 {
            subjects.extend((0..scene.fills.len().min(OFFERED)).map(Self::Fill));
        }
        let species = scene.species_names();
        let fills_of = |name| scene.fills.iter().filter(|fill| fill.species.as_ref() == Some(name)).count();
        let is_own = |&index: &usize| !species[index].starts_with("fill ") && fills_of(&species[index]) != 1;
        if species.len() > 1 {
            subjects.extend((0..species.len()).filter(is_own).take(OFFERED).map(Self::Species));
        }
        subjects.extend(sides(scene).map(Self::Side));
        subjects
    }

    pub fn scope(self) -> Scope {
        match self {
            Self::Ball(_) => Scope::Ball,
            Self::World => Scope::World,
            Self::Centre => Scope::Centre,
            Self::Fill(_) | Self::Species(_) => Scope::Group,
            Self::Side(_) => Scope::Side,
            Self::String(_) | Self::Rod(_) => Scope::Joint,
        }
    }

    /// The engine's name for a subject that is one body.
    pub fn body(self) -> Option<Body> {
        match self {
            Self::Ball(index) => Some(Body::Ball(index)),
            Self::Side(side) => Some(Body::Side(side)),
            Self::String(index) => Some(Body::String(index)),
            Self::Rod(index) => Some(Body::Rod(index)),
            Self::World | Self::Centre | Self::Fill(_) | Self::Species(_) => None,
        }
    }

    /// What a label calls it. A group's name stands in brackets, to follow the label.
    pub fn name(self, scene: &Scene, words: &Words) -> String {
        match self {
            Self::Ball(ball) => scene.balls[ball].name.as_deref().map_or(ball.to_string(), shortened),
            Self::World | Self::Centre => String::new(),
            Self::Fill(index) => which_fill(index, scene, words),
            Self::Species(index) => format!(" ({})", shortened(&species_name(index, scene))),
            Self::Side(_) | Self::String(_) | Self::Rod(_) => {
                self.body().map_or_else(String::new, |body| numbered_label(body.into(), words))
            }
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
        }
    }

    /// The label of the table's `row` for a subject with this name, such as "Speed of A".
    pub fn label(self, row: &str, name: &str, words: &Words) -> String {
        match self {
            Self::Ball => words.say(&format!("value.{row}"), &[("name", name)]),
            Self::World | Self::Group => words.get(&format!("total.{row}")).to_owned() + name,
            Self::Centre => words.get(&format!("centre.{row}")).to_owned(),
            Self::Side => words.say(&format!("value.side.{row}"), &[("name", name)]),
            Self::Joint => words.say(&format!("readout.{row}"), &[("name", name)]),
        }
    }
}

/// The index of the listed ball with this name, or with this number after `ball.`.
pub fn listed_ball(name: &str, scene: &Scene) -> Option<usize> {
    let numbered = name.strip_prefix("ball.").and_then(|index| index.parse().ok());
    let named = scene.balls.iter().position(|ball| ball.name.as_deref() == Some(name));
    named.or(numbered).filter(|&index| index < scene.balls.len())
}

/// The reverse of [`listed_ball`].
pub fn ball_key(ball: usize, scene: &Scene) -> String {
    scene.balls[ball].name.clone().unwrap_or_else(|| format!("ball.{ball}"))
}

fn species_name(index: usize, scene: &Scene) -> String {
    scene.species_names().into_iter().nth(index).unwrap_or_default()
}

/// The sides that the scene's box has.
fn sides(scene: &Scene) -> impl Iterator<Item = Side> {
    let positions = [scene.sides.left, scene.sides.right, scene.sides.floor, scene.sides.ceiling];
    SIDES.into_iter().filter(move |&side| positions[side as usize].is_some())
}
