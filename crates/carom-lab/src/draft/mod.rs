//! A scene's text together with the world that it starts.

mod comments;
mod joints;
mod pairs;
mod references;
mod upkeep;
mod writing;

use std::collections::BTreeMap;

use carom::scene::keys::{Key, Kind, Part, Shape};
use carom::{Scene, World};
use carom_draw::Problem;
use carom_draw::kit::short_name;
use carom_draw::numbers::{list, pair};
use glam::DVec2;
use serde_json::Value;

pub(crate) use self::joints::{End, Joint};
pub(crate) use self::writing::Change;

/// The most bytes of a scene's text.
pub const LONGEST_TEXT: usize = 2_000_000;
/// The most balls in a scene. Every edit places them all again, while the page waits.
const MOST_BALLS: usize = 100_000;

/// The kinds of part that the view shows and Build adds, in the order in which Build lists them.
const PLACED: [Kind; 14] = [
    Kind::Ball,
    Kind::Peg,
    Kind::Rail,
    Kind::Ring,
    Kind::Arc,
    Kind::Fill,
    Kind::String,
    Kind::Rod,
    Kind::Spring,
    Kind::Attractor,
    Kind::Burst,
    Kind::Source,
    Kind::Sink,
    Kind::Gate,
];

/// The text of a scene that is known to be valid, and the world that it starts.
#[derive(Clone, Debug)]
pub struct Draft {
    text: String,
    world: World,
    /// The scene in the shape of its file. Some keys are left out while they have their default.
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
    /// Returns an error if a scene's text of this many bytes is over the lab's limit.
    pub fn check_size(bytes: usize) -> Result<(), Problem> {
        if bytes <= LONGEST_TEXT { Ok(()) } else { Err(too_long()) }
    }

    /// Creates a draft from TOML or JSON, and keeps the text unchanged.
    pub fn read(text: &str) -> Result<Self, Problem> {
        Self::check_size(text.len())?;
        if World::is_snapshot(text) {
            return Err(Problem::new("snapshot"));
        }
        let scene = Scene::parse(text)?;
        if scene.balls.len() + scene.fills.iter().filter_map(|fill| fill.count).sum::<usize>() > MOST_BALLS {
            return Err(Problem::about("too_many", MOST_BALLS));
        }
        let mut world = World::new(&scene).map_err(|error| error.located_in(text))?;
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

    /// Creates a draft from a parsed scene, by writing a text for it.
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

    /// The edits that give these keys these values, and that move any ball which follows a new length or angle.
    pub(crate) fn assignments(&self, values: &[(Key, Value)]) -> Vec<Change> {
        let (before, mut after) = (self.world.scene(), self.world.scene().clone());
        for (key, value) in values {
            match value.as_f64() {
                Some(number) => key.set_number(&mut after, number),
                None => _ = key.set(&mut after, value.clone()),
            }
        }
        let mut changes = Vec::new();
        for (index, (old, new)) in before.balls.iter().zip(&after.balls).enumerate() {
            if old.position != new.position {
                changes.push(Change::Set(Part::ball(index).path("position"), pair(new.position.into())));
            }
        }
        // A slope takes the fixed ends and the pulleys of its joints along.
        for part in Kind::JOINTS.into_iter().flat_map(|kind| kind.parts(before)) {
            for key in ["to", "over"].into_iter().filter_map(|name| Key::within(part, name, before).ok()) {
                let moved = key.get(&after);
                if moved != key.get(before) && values.iter().all(|(set, _)| set.whole() != key) {
                    let tidied = if key.name() == "to" { pair(point(&moved)) } else { list(&points(&moved)) };
                    changes.push(Change::Set(part.path(key.name()), tidied));
                }
            }
        }
        for (key, _) in values {
            // The text holds a vector as one value, so write the whole vector when one component changes.
            let whole = match key.whole().get(&after) {
                velocity if key.is_polar() => pair(point(&velocity)),
                rail if key.is_derived() && key.part.kind == Kind::Rail => list(&points(&rail)),
                _ if key.spec().shape == Shape::Settings => {
                    writing::values_of(&after.changes[key.part.index])["set"].take()
                }
                whole => whole,
            };
            changes.push(Change::Set(key.part.path(key.spec().name), whole));
        }
        changes
    }

    /// The scene's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The world as it starts.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The engine's warnings about what it had to correct at the start, such as overlaps.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Returns the draft with `changes` applied, and with joints, pairs, timed changes, sliders and the lesson updated
    /// to match. The rest of the text stays as it is, including its comments.
    pub(crate) fn changed(&self, changes: &[Change]) -> Result<Self, Problem> {
        let gone = changes.iter().find_map(Change::removed_part);
        let mut changes = [changes, &upkeep::consequences(self, changes)?].concat();
        if let Some(gone) = gone {
            changes.extend(pairs::without(self, gone));
            if gone.kind == Kind::Side && !self.entry(gone).is_null() {
                changes.push(Change::Set(gone.path("").trim_end_matches('/').to_owned(), Value::Null));
            }
        }
        changes.extend(references::in_timed_changes(self, &changes));
        changes.extend(references::in_teaching(self, &changes));
        let text = writing::rewritten(&self.text, &self.values, &changes)?;
        Self::read(&text).map_err(|problem| problem.for_forms(|part| self.name(part)))
    }

    pub(crate) fn count(&self, kind: Kind) -> usize {
        kind.count(self.world.scene())
    }

    /// The parts that the view shows, except the sides.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Part> {
        self.parts_of(PLACED)
    }

    /// The sides of the box that balls can hit.
    pub(crate) fn sides(&self) -> impl Iterator<Item = Part> + use<> {
        self.world.sides().into_iter().map(|state| Kind::Side.at(state.side as usize))
    }

    pub(crate) fn parts_of<const N: usize>(&self, kinds: [Kind; N]) -> impl Iterator<Item = Part> {
        kinds.into_iter().flat_map(|kind| kind.parts(self.world.scene()))
    }

    /// Whether `part` can be selected.
    pub(crate) fn has(&self, part: Part) -> bool {
        if part.kind == Kind::Side {
            self.sides().any(|side| side == part)
        } else {
            PLACED.contains(&part.kind) && part.is_in(self.world.scene())
        }
    }

    /// The name of `part`, or its index if it has none, as in the view, the readout and the explanations.
    pub(crate) fn name(&self, part: Part) -> String {
        short_name(part, self.world.scene())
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

    /// The items of the list at a JSON pointer. A list that is left out has none.
    pub(crate) fn list(&self, path: &str) -> &[Value] {
        self.get(path).as_array().map_or(&[], Vec::as_slice)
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
        self.world.scene().sides.corners()
    }
}

pub(crate) fn point(value: &Value) -> DVec2 {
    [0, 1].map(|axis| value[axis].as_f64().unwrap_or(0.0)).into()
}

pub(crate) fn points(list: &Value) -> Vec<DVec2> {
    list.as_array().into_iter().flatten().map(point).collect()
}
