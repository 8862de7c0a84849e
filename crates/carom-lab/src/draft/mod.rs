//! A scene's text together with what it means.

mod comments;
mod joints;
mod pairs;
mod references;
mod schedule;
mod upkeep;
mod writing;

use std::collections::BTreeMap;

use carom::{Scene, World};
use carom_draw::kit::{Parameter, shortened};
use glam::DVec2;
use serde_json::Value;

pub(crate) use self::joints::{End, Joint};
pub(crate) use self::writing::Change;
use crate::numbers::pair;
use crate::part::{Kind, Part};
use crate::problem::Problem;

/// The most bytes of a scene's text.
pub const LONGEST_TEXT: usize = 2_000_000;
/// The most balls. Every edit places them all anew, while the page waits.
const MOST_BALLS: usize = 100_000;

/// A scene that is known to start.
#[derive(Clone, Debug)]
pub struct Draft {
    text: String,
    world: World,
    /// The scene in the shape of its file, with every default filled in.
    values: Value,
    /// Where the balls start, once any overlap has been removed.
    centres: Vec<DVec2>,
    radii: Vec<f64>,
    /// The index of each listed ball that has a name.
    listed_names: BTreeMap<String, usize>,
    warnings: Vec<String>,
}

pub(crate) fn too_long() -> Problem {
    Problem::about("too_long", LONGEST_TEXT / 1_000_000)
}

impl Draft {
    /// Whether a text of this many bytes is within the lab's limit.
    pub fn check_size(bytes: usize) -> Result<(), Problem> {
        if bytes <= LONGEST_TEXT { Ok(()) } else { Err(too_long()) }
    }

    /// Takes TOML or JSON as it stands.
    pub fn read(text: &str) -> Result<Self, Problem> {
        Self::check_size(text.len())?;
        if World::is_snapshot(text) {
            return Err(Problem::new("snapshot"));
        }
        let scene = Scene::parse(text)?;
        if scene.balls.len() + scene.fills.iter().filter_map(|fill| fill.count).sum::<usize>() > MOST_BALLS {
            return Err(Problem::about("too_many", MOST_BALLS));
        }
        let mut world = World::from_text(text)?;
        let warnings = world.take_warnings().iter().map(ToString::to_string).collect();
        let (centres, radii) =
            world.iter_balls().map(|ball| (DVec2::from(ball.position), ball.radius)).unzip();
        let names =
            scene.balls.iter().enumerate().filter_map(|(index, ball)| Some((ball.name.clone()?, index)));
        let (listed_names, values) = (names.collect(), writing::values_of(&scene));
        Ok(Self { text: text.to_owned(), world, centres, radii, listed_names, values, warnings })
    }

    /// Like [`Draft::read`], for a scene from outside: JSON becomes TOML, which is kinder to edit.
    pub fn open(text: &str) -> Result<Self, Problem> {
        let draft = Self::read(&text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))?;
        if !writing::is_json(&draft.text) {
            return Ok(draft);
        }
        Ok(draft.changed(&[]).ok().filter(|toml| toml.values == draft.values).unwrap_or(draft))
    }

    /// For a scene that has no text of its own.
    pub fn of(scene: &Scene) -> Result<Self, Problem> {
        Self::open(&writing::values_of(scene).to_string()).map_err(Problem::without_line)
    }

    /// Like [`Draft::of`], for a scene that will not be edited, and so may stay JSON.
    pub(crate) fn exactly(scene: &Scene) -> Result<Self, Problem> {
        Self::read(&writing::values_of(scene).to_string())
    }

    /// The copy of a lesson that students get, which the lab will not edit or mark.
    /// A lesson that would fail for some students is refused.
    pub fn handout(&self) -> Result<Self, Problem> {
        crate::lesson::Lesson::of(self.world.scene())?.check_for_students()?;
        self.changed(&[Change::Put("/lesson/handout".to_owned(), true.into())])
    }

    /// The changes that give these values.
    pub(crate) fn assignments(&self, values: &[(Parameter, f64)]) -> Vec<Change> {
        let mut scene = self.world.scene().clone();
        values.iter().for_each(|&(parameter, value)| parameter.set(&mut scene, value));
        let all = writing::values_of(&scene);
        let change = |&(parameter, _): &(Parameter, f64)| {
            let value = all.pointer(&parameter.pointer()).cloned().unwrap_or(0.into());
            Change::Set(parameter.pointer(), if parameter.is_polar() { pair(point(&value)) } else { value })
        };
        values.iter().map(change).collect()
    }

    /// The scene's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The world as it starts.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What the engine had to mend at the start.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The same text, comments and all, but for `changes` and what they mean for joints, bursts, timed changes, sliders and lessons.
    pub(crate) fn changed(&self, changes: &[Change]) -> Result<Self, Problem> {
        let changes =
            [changes, &upkeep::consequences(self, changes)?, &schedule::consequences(self, changes)].concat();
        let changes = [&changes[..], &references::consequences(self, &changes)].concat();
        let text = writing::rewritten(&self.text, &self.values, &changes)?;
        Self::read(&text).map_err(|problem| problem.for_forms(|part| self.name(part)))
    }

    pub(crate) fn count(&self, kind: Kind) -> usize {
        self.values[kind.key()].as_array().map_or(0, Vec::len)
    }

    /// All that the scene lists.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Part> {
        self.parts_of(Kind::LISTS)
    }

    /// Those that balls meet.
    pub(crate) fn sides(&self) -> impl Iterator<Item = Part> + use<> {
        self.world.sides().into_iter().map(|state| Part { kind: Kind::Side, index: state.side as usize })
    }

    pub(crate) fn parts_of<const N: usize>(&self, kinds: [Kind; N]) -> impl Iterator<Item = Part> {
        kinds.into_iter().flat_map(|kind| (0..self.count(kind)).map(move |index| Part { kind, index }))
    }

    pub(crate) fn has(&self, part: Part) -> bool {
        if part.kind == Kind::Side {
            self.sides().any(|side| side == part)
        } else {
            part.index < self.count(part.kind)
        }
    }

    /// A part without a name has its index, as in the view, the readout and the explanations.
    pub(crate) fn name(&self, part: Part) -> String {
        let plain = || part.side().map_or_else(|| part.index.to_string(), |side| side.name().to_owned());
        self.entry(part)["name"].as_str().map_or_else(plain, shortened)
    }

    /// A part's values, or null.
    pub(crate) fn entry(&self, part: Part) -> &Value {
        let all = &self.values[part.kind.key()];
        part.side().map_or(&all[part.index], |side| &all[side.name()])
    }

    pub(crate) fn ball_centre(&self, ball: usize) -> DVec2 {
        self.centres.get(ball).copied().unwrap_or_default()
    }

    pub(crate) fn ball_radius(&self, ball: usize) -> f64 {
        self.radii.get(ball).copied().unwrap_or_default()
    }

    /// The value at a JSON pointer such as `/ball/0/mass`, or null.
    pub(crate) fn get(&self, path: &str) -> &Value {
        self.values.pointer(path).unwrap_or(&Value::Null)
    }

    pub(crate) fn number(&self, path: &str) -> f64 {
        self.get(path).as_f64().unwrap_or(0.0)
    }

    pub(crate) fn point(&self, path: &str) -> DVec2 {
        point(self.get(path))
    }

    pub(crate) fn points(&self, path: &str) -> Vec<DVec2> {
        points(self.get(path))
    }

    /// The box's lower left and upper right corners, infinite where a side is missing.
    pub(crate) fn box_corners(&self) -> [DVec2; 2] {
        let sides = self.world.scene().sides;
        let low = [sides.left, sides.floor].map(|side| side.unwrap_or(f64::NEG_INFINITY));
        [low.into(), [sides.right, sides.ceiling].map(|side| side.unwrap_or(f64::INFINITY)).into()]
    }
}

pub(crate) fn point(value: &Value) -> DVec2 {
    [0, 1].map(|axis| value[axis].as_f64().unwrap_or(0.0)).into()
}

pub(crate) fn points(list: &Value) -> Vec<DVec2> {
    list.as_array().into_iter().flatten().map(point).collect()
}
