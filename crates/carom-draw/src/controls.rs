//! The live controls of a run: which there are, how each stands, and what turning one does.

use std::f64::consts::PI;

use carom::scene::Value;
use carom::{Body, Error, Scene, Side, World};
use glam::DVec2;
use serde::Serialize;

use crate::compartment;
use crate::drives::{Drives, SIDES};
use crate::obstacle::Obstacle;
use crate::playback::{Action, Playback};
use crate::stage::{Stage, mark_spacing};
use crate::words::{Words, cleaned};

const KINDS: [&str; 5] = ["sides", "temperature", "gravity", "doors", "sliders"];
const MOST_DOORS: usize = 6;
/// The hand leaves the balls at most this share of their room. Towards a jam, a gas heats up without bound.
const DENSEST: f64 = 0.6;
/// A slider has about this many steps.
const STEPS: f64 = 100.0;
/// Gravity's slider ends at twice this, in a scene that has none.
const EARTH: f64 = 9.81;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Place(Side),
    /// That of a side, or of the bath.
    Temperature(Option<Side>),
    /// Its strength.
    Gravity,
    Door(Body),
}

impl Subject {
    /// Each that `scene` could have.
    fn all(scene: &Scene) -> Vec<Self> {
        let mut all = vec![Self::Gravity, Self::Temperature(None)];
        all.extend(SIDES.map(|side| Self::Temperature(Some(side))));
        all.extend(SIDES.map(Self::Place));
        all.extend(Obstacle::bodies(scene).map(Self::Door));
        all
    }

    /// The key of the scene's value that it changes.
    fn key(self) -> String {
        match self {
            Self::Place(side) => format!("box.{}", side.name()),
            Self::Temperature(Some(side)) => format!("side.{}.temperature", side.name()),
            Self::Temperature(None) => "bath.temperature".to_owned(),
            Self::Gravity => "gravity".to_owned(),
            Self::Door(body) => {
                let (list, number) = Obstacle::place(body);
                format!("{list}.{number}.solid")
            }
        }
    }

    fn label(self, words: &Words) -> String {
        let of_side = |key: &str, side: Side| {
            words.say(key, &[("name", words.get(&format!("control.{}", side.name())))])
        };
        match self {
            Self::Place(side) => of_side("control.place", side),
            Self::Temperature(Some(side)) => of_side("control.temperature", side),
            Self::Temperature(None) => words.get("control.bath").to_owned(),
            Self::Gravity => words.get("control.gravity").to_owned(),
            Self::Door(body) => {
                let (list, number) = Obstacle::place(body);
                let name = words.say(&format!("name.{list}"), &[("index", &number.to_string())]);
                words.say("control.door", &[("name", &name)])
            }
        }
    }

    fn unit(self) -> &'static str {
        match self {
            Self::Place(_) => "m",
            Self::Temperature(_) => "J",
            Self::Gravity => "m/s²",
            Self::Door(_) => "",
        }
    }

    /// How it stands in `world`. An insulated side has no temperature.
    fn value(self, world: &World) -> Option<f64> {
        let settings = world.settings();
        match self {
            Self::Place(side) => Some(place(world, side)),
            Self::Temperature(Some(side)) => settings.side.get(side)?.temperature,
            Self::Temperature(None) => Some(settings.bath?.temperature),
            Self::Gravity => Some(DVec2::from(settings.gravity).length()),
            Self::Door(body) => {
                Some(f64::from(!Obstacle::is_solid(settings, body) && !is_closing(world, body)))
            }
        }
    }

    /// The value that `action` gives it, if any.
    fn value_from(self, action: &Action) -> Option<f64> {
        match action {
            Action::Steer(side, target) if self == Self::Place(*side) => Some(*target),
            Action::Set(key, value) if *key == self.key() => match *value {
                Value::Number(number) => Some(number),
                Value::Vector(gravity) => Some(DVec2::from(gravity).length()),
                Value::Flag(is_solid) => Some(f64::from(!is_solid)),
                _ => None,
            },
            _ => None,
        }
    }
}

/// How a control was set for a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ControlSetting {
    /// The same in every language.
    pub key: String,
    /// What it sets.
    pub label: String,
    /// It is empty for a door, whose value is 1 if it is open.
    pub unit: &'static str,
    /// The last value that the hand gave it, or else the one that it started with.
    pub value: Option<f64>,
    /// Whether the hand has set it, or it is a temperature or gravity that the scene offers by itself.
    pub matters: bool,
}

/// The controls that a page shows for a scene.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    subjects: Vec<Subject>,
    hottest: f64,
    /// The area that the balls cover, and the largest diameter.
    bulk: (f64, f64),
    /// Whether the scene's own sliders are shown too.
    pub has_sliders: bool,
}

/// One control as it stands.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Control {
    /// What it sets.
    pub label: String,
    /// For a door, 1 if it is open and is not waiting to close.
    pub value: f64,
    /// The value in words, with its unit.
    pub text: String,
    /// Whether it sends a side to a place, and holds it there.
    pub is_side: bool,
    /// A slider's least value, its greatest and its step. A door has a switch instead.
    pub range: Option<[f64; 3]>,
}

impl Controls {
    /// Those of the `kinds` that are named, for a run from `start`. Without any, those of what the scene itself drives.
    pub fn new(start: &World, kinds: Option<&str>) -> Result<Self, String> {
        let (scene, drives) = (start.scene(), Drives::of(start));
        let is_heated = drives.has_bath || drives.is_thermal.contains(&true);
        let gravity_matters = drives.changes_gravity || is_heated && scene.gravity != [0.0; 2];
        let [sides, temperature, gravity, doors, has_sliders] =
            kinds.map_or(Ok([true, true, gravity_matters, true, true]), chosen)?;
        let mut subjects = Vec::new();
        for (index, side) in SIDES.into_iter().enumerate() {
            subjects.extend(
                (sides && drives.travels[index] && !drives.shakes[index]).then_some(Subject::Place(side)),
            );
            subjects.extend(
                (temperature && drives.is_thermal[index]).then_some(Subject::Temperature(Some(side))),
            );
        }
        subjects.extend((temperature && drives.has_bath).then_some(Subject::Temperature(None)));
        // A table is seen from above, and nothing can fall along an axis that wraps.
        let can_fall = scene.table_resistance == 0.0 && scene.spin_resistance == 0.0;
        let wraps = (0..2).any(|axis| scene.sides.wraps()[axis] && down(start)[axis] != 0.0);
        subjects.extend((gravity && can_fall && !wraps).then_some(Subject::Gravity));
        let mut offered = drives.doors;
        if offered.is_empty() && kinds.is_some() {
            offered.extend(Obstacle::bodies(scene).take(MOST_DOORS));
        }
        subjects.extend(offered.into_iter().filter(|_| doors).take(MOST_DOORS).map(Subject::Door));
        let bulk = start.iter_balls().fold((0.0, 0.0), |(area, widest): (f64, f64), ball| {
            (area + PI * ball.radius * ball.radius, widest.max(2.0 * ball.radius))
        });
        Ok(Self { subjects, hottest: drives.hottest, bulk, has_sliders })
    }

    /// Each control that a run can have. With `with_future`, what the hand is still to do counts too.
    pub fn settings(playback: &Playback, with_future: bool, words: &Words) -> Vec<ControlSetting> {
        let start = playback.start();
        let usual = Self::new(start, None).unwrap_or_default().subjects;
        let all = Self::new(start, Some(&KINDS.join(" "))).unwrap_or_default().subjects;
        let setting = |subject: Subject| {
            let by_hand =
                playback.actions(with_future).iter().rev().find_map(|(_, action)| subject.value_from(action));
            let is_condition = matches!(subject, Subject::Temperature(_) | Subject::Gravity);
            ControlSetting {
                key: subject.key(),
                label: subject.label(words),
                unit: subject.unit(),
                value: by_hand.or(subject.value(start)),
                matters: by_hand.is_some() || is_condition && usual.contains(&subject),
            }
        };
        all.into_iter().map(setting).collect()
    }

    /// The label that belongs to a [`ControlSetting::key`].
    pub fn label_of(key: &str, scene: &Scene, words: &Words) -> Option<String> {
        Some(Subject::all(scene).into_iter().find(|subject| subject.key() == key)?.label(words))
    }

    /// Each, in order.
    pub fn list(&self, world: &World, words: &Words) -> Vec<Control> {
        let slider = |subject: Subject, [low, high]: [f64; 2]| {
            let (label, value) = (subject.label(words), subject.value(world));
            let text = value.map_or_else(
                || words.get("control.insulated").to_owned(),
                |value| format!("{} {}", words.brief(cleaned(value, high - low)), subject.unit()),
            );
            let step = mark_spacing((high - low) / STEPS);
            let range = [(low / step - 1e-9).ceil() * step, (high / step + 1e-9).floor() * step, step];
            Control { label, value: value.unwrap_or(low), text, is_side: false, range: Some(range) }
        };
        let doors = self.subjects.iter().filter(|subject| matches!(subject, Subject::Door(_))).count();
        let control = |&subject: &Subject| match subject {
            Subject::Place(side) => Control { is_side: true, ..slider(subject, self.travel(world, side)) },
            Subject::Temperature(_) => {
                let highest = if self.hottest > 0.0 { mark_spacing(2.0 * self.hottest) } else { 1.0 };
                slider(subject, [highest / STEPS, highest])
            }
            Subject::Gravity => {
                let first = DVec2::from(world.scene().gravity).length();
                slider(subject, [0.0, mark_spacing(2.0 * if first > 0.0 { first } else { EARTH })])
            }
            Subject::Door(body) => Control {
                label: if doors == 1 {
                    words.get("control.only_door").to_owned()
                } else {
                    subject.label(words)
                },
                value: subject.value(world).unwrap_or(0.0),
                text: if is_closing(world, body) { words.get("control.closing") } else { "" }.to_owned(),
                is_side: false,
                range: None,
            },
        };
        self.subjects.iter().map(control).collect()
    }

    /// Gives the control with this index a `value`. A side stays in the hand until [`Playback::free_side`].
    pub fn turn(&self, playback: &mut Playback, index: usize, value: f64) -> Result<(), Error> {
        match self.subjects.get(index).copied() {
            Some(Subject::Place(side)) => {
                let ([low, high], now) = (self.travel(playback.world(), side), place(playback.world(), side));
                let [least, most] = compartment::travel(playback.world(), side, DENSEST);
                let (low, high) = (low.max(least), high.min(most));
                playback.steer_side(side, value.max(low.min(now)).min(high.max(now)))
            }
            Some(subject @ Subject::Temperature(_)) => playback.set(&subject.key(), value),
            Some(subject @ Subject::Gravity) => {
                playback.set(&subject.key(), (down(playback.world()) * value + 0.0).to_array())
            }
            Some(subject @ Subject::Door(_)) => playback.set(&subject.key(), value == 0.0),
            None => Ok(()),
        }
    }

    /// The index of the side or door within `reach` pixels of `pixel`, and for a side the axis along which it moves.
    pub fn at(
        &self,
        stage: &Stage,
        world: &World,
        pixel: [f64; 2],
        reach: f64,
    ) -> Option<(usize, Option<usize>)> {
        self.subjects.iter().enumerate().find_map(|(index, subject)| {
            let (distance, axis) = match *subject {
                Subject::Place(side) => {
                    (stage.side_layout(world).distance(side, pixel.into()), Some(side.axis()))
                }
                Subject::Door(body) => (
                    Obstacle::of(world.settings(), body, DVec2::ZERO)?.distance(stage.camera(), pixel.into()),
                    None,
                ),
                _ => return None,
            };
            (distance <= reach).then_some((index, axis))
        })
    }

    /// The least and greatest place for `side`: within the view, and leaving the balls room.
    fn travel(&self, world: &World, side: Side) -> [f64; 2] {
        let (axis, sides) = (side.axis(), world.box_now());
        let pairs = [[sides.left, sides.right], [sides.floor, sides.ceiling]];
        let breadth =
            pairs[1 - axis][0].zip(pairs[1 - axis][1]).map_or(f64::INFINITY, |(low, high)| high - low);
        let room = (self.bulk.0 / (DENSEST * breadth)).max(1.1 * self.bulk.1);
        let [low, high] = world.view().map(|corner| corner[axis]);
        let least = (high - low) / STEPS;
        match (side, pairs[axis]) {
            (Side::Left | Side::Floor, [_, Some(opposite)]) => {
                [low, (opposite - room).min(high).max(low + least)]
            }
            (Side::Right | Side::Ceiling, [Some(opposite), _]) => {
                [(opposite + room).max(low).min(high - least), high]
            }
            _ => [low, high],
        }
    }
}

/// Whether the obstacle is a door that has been told to close, and waits until no ball is in it.
pub(crate) fn is_closing(world: &World, body: Body) -> bool {
    !Obstacle::is_solid(world.settings(), body)
        && world.get(&Subject::Door(body).key()) == Some(Value::Flag(true))
}

/// For each of [`KINDS`], whether it is among `names`.
fn chosen(names: &str) -> Result<[bool; 5], String> {
    let mut is_chosen = [false; 5];
    for name in names.split(|letter: char| letter == ',' || letter.is_whitespace()) {
        match KINDS.iter().position(|kind| kind.eq_ignore_ascii_case(name)) {
            Some(kind) => is_chosen[kind] = true,
            None if name.is_empty() || name == "none" => {}
            None => return Err(format!("there is no control {name:?}; choose from {}", KINDS.join(", "))),
        }
    }
    Ok(is_chosen)
}

fn place(world: &World, side: Side) -> f64 {
    world.sides().into_iter().find(|state| state.side == side).map_or(0.0, |state| state.position)
}

/// The way that gravity pulls now, or did at the start, or else straight down.
fn down(world: &World) -> DVec2 {
    let [now, first] = [world.settings(), world.scene()].map(|scene| DVec2::from(scene.gravity));
    now.normalize_or(first.normalize_or(DVec2::NEG_Y))
}
