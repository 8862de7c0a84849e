//! The live controls of a run: which ones a scene has, their present values, and what changing one does.

use carom::scene::Value;
use carom::scene::keys::Part;
use carom::{Body, Error, Scene, Side, World};
use glam::DVec2;
use serde::Serialize;

use crate::drives::{Drives, SIDES, side_state};
use crate::key_words::{key_label, slider_key};
use crate::live_keys::LiveKey;
use crate::names::numbered_name;
use crate::obstacle::Obstacle;
use crate::playback::{Action, Playback};
use crate::side_travel::{self, Bulk};
use crate::spacing::mark_spacing;
use crate::stage::Stage;
use crate::temperature::TemperatureUnit;
use crate::words::{Words, cleaned};

/// The kinds of control that a page can ask for.
const KINDS: [&str; 11] = [
    "sides",
    "temperature",
    "gravity",
    "doors",
    "forces",
    "springs",
    "drag",
    "attractors",
    "machines",
    "sliders",
    "results",
];
/// The most doors that get a switch. More would crowd the page.
const MOST_DOORS: usize = 6;
/// A slider has about this many steps.
const STEPS: f64 = 100.0;
/// The Earth's gravity, in m/s². In a scene without gravity, the gravity slider ends at about twice this.
const EARTH: f64 = 9.81;

/// What a control sets.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Position(Side),
    /// The temperature of a side, or of the bath for `None`.
    Temperature(Option<Side>),
    /// The strength of gravity.
    Gravity,
    Door(Body),
    /// An applied force, a constant in a law of force, or what drives a machine.
    Key(LiveKey),
}

impl Subject {
    /// Every subject that `scene` could have a control for.
    fn all(scene: &Scene) -> Vec<Self> {
        let mut all = vec![Self::Gravity, Self::Temperature(None)];
        all.extend(SIDES.map(|side| Self::Temperature(Some(side))));
        all.extend(SIDES.map(Self::Position));
        all.extend(Obstacle::bodies(scene).map(Self::Door));
        let keys =
            [LiveKey::forces, LiveKey::springs, LiveKey::drags, LiveKey::attractors, LiveKey::machines];
        all.extend(keys.into_iter().flat_map(|keys| keys(scene)).map(Self::Key));
        all
    }

    /// The key of the scene's value that the control changes.
    fn key(self) -> String {
        match self {
            Self::Position(side) => format!("box.{}", side.name()),
            Self::Temperature(Some(side)) => format!("side.{}.temperature", side.name()),
            Self::Temperature(None) => "bath.temperature".to_owned(),
            Self::Gravity => "gravity".to_owned(),
            Self::Door(body) => format!("{}.{}.solid", Part::from(body).kind.key(), Part::from(body).index),
            Self::Key(live) => live.text(),
        }
    }

    fn label(self, scene: &Scene, words: &Words) -> String {
        let of_side =
            |key: &str, side: Side| words.say_one(key, words.get(&format!("control.{}", side.name())));
        match self {
            Self::Position(side) => of_side("control.place", side),
            Self::Temperature(Some(side)) => {
                of_side(&TemperatureUnit::of(scene).key("control.temperature"), side)
            }
            Self::Temperature(None) => words.get(&TemperatureUnit::of(scene).key("control.bath")).to_owned(),
            Self::Gravity => words.get("control.gravity").to_owned(),
            Self::Door(body) => words.say_one("control.door", &numbered_name(body, words)),
            Self::Key(live) => words.say_one("control.now", &key_label(live.key, scene, words)),
        }
    }

    fn unit(self, scene: &Scene) -> &'static str {
        match self {
            Self::Position(_) => "m",
            Self::Temperature(_) => TemperatureUnit::of(scene).symbol(),
            Self::Gravity => "m/s²",
            Self::Door(_) => "",
            Self::Key(live) => live.key.unit,
        }
    }

    /// The subject's value in `world`. An insulated side has no temperature.
    fn value(self, world: &World) -> Option<f64> {
        let (settings, degree) = (world.settings(), TemperatureUnit::of(world.scene()).size());
        match self {
            Self::Position(side) => Some(side_state(world, side).map_or(0.0, |state| state.position)),
            Self::Temperature(Some(side)) => Some(settings.side.get(side)?.temperature? / degree),
            Self::Temperature(None) => Some(settings.bath?.temperature / degree),
            Self::Gravity => Some(DVec2::from(settings.gravity).length()),
            Self::Door(body) => Some(f64::from(!settings.is_solid(body) && !is_closing(world, body))),
            Self::Key(live) => live.present(world),
        }
    }

    /// The value that `action` gives the subject, if any.
    fn value_from(self, action: &Action, scene: &Scene) -> Option<f64> {
        match action {
            Action::Steer(side, target) if self == Self::Position(*side) => Some(*target),
            Action::Set(key, value) if *key == self.key() => match (self, *value) {
                (Self::Key(live), value) => live.setting_for(value),
                (Self::Temperature(_), Value::Number(energy)) => {
                    Some(energy / TemperatureUnit::of(scene).size())
                }
                (_, Value::Number(number)) => Some(number),
                (_, Value::Vector(gravity)) => Some(DVec2::from(gravity).length()),
                (_, Value::Flag(is_solid)) => Some(f64::from(!is_solid)),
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
    /// The key of the scene's value, which is the same in every language.
    pub key: String,
    /// The control's label.
    pub label: String,
    /// The value's unit. It is empty for a door, whose value is 1 if it is open.
    pub unit: &'static str,
    /// The last value that the user gave the control, or else its starting value.
    pub value: Option<f64>,
    /// Whether the user has changed the control, or it is a temperature or gravity control that is shown by default.
    pub matters: bool,
}

/// The controls that a page shows for a scene.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    subjects: Vec<Subject>,
    hottest: f64,
    bulk: Bulk,
    /// Whether the scene's own sliders are shown too.
    pub has_sliders: bool,
    /// Whether the scene's own results are shown too.
    pub has_results: bool,
}

/// The present state of one control.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Control {
    /// The key of what it sets. For a side's position that is the side in the box.
    pub key: String,
    /// The name of what it sets.
    pub label: String,
    /// The present value. For a door it is 1 if it is open and is not waiting to close.
    pub value: f64,
    /// The value in words, with its unit.
    pub text: String,
    /// Whether the control sends a side to a position, and holds it there.
    pub is_side: bool,
    /// A slider's least value, its greatest and its step. A door has a switch instead.
    pub range: Option<[f64; 3]>,
}

impl Controls {
    /// Creates the controls of the named `kinds` for a run from `start`. `None` chooses those that suit the scene.
    pub fn new(start: &World, kinds: Option<&str>) -> Result<Self, String> {
        let (scene, drives) = (start.scene(), Drives::of(start));
        let is_heated = drives.has_bath || drives.is_thermal.contains(&true);
        let gravity_matters = drives.changes_gravity || is_heated && scene.gravity != [0.0; 2];
        let [
            sides,
            temperature,
            gravity,
            doors,
            forces,
            springs,
            drag,
            attractors,
            machines,
            has_sliders,
            has_results,
        ] = kinds.map_or(
            Ok([true, true, gravity_matters, true, true, false, false, false, true, true, false]),
            chosen,
        )?;
        let mut subjects = Vec::new();
        for (index, side) in SIDES.into_iter().enumerate() {
            if sides && drives.travels[index] && !drives.shakes[index] {
                subjects.push(Subject::Position(side));
            }
            if temperature && drives.is_thermal[index] {
                subjects.push(Subject::Temperature(Some(side)));
            }
        }
        if temperature && drives.has_bath {
            subjects.push(Subject::Temperature(None));
        }
        // A table is seen from above, and a box that wraps is no place to fall in unless the scene makes it one.
        let is_table = scene.table_resistance != 0.0 || scene.spin_resistance != 0.0;
        let wraps = (0..2).any(|axis| scene.sides.wraps()[axis] && down(start)[axis] != 0.0);
        if gravity && !is_table && (!wraps || scene.gravity != [0.0; 2]) {
            subjects.push(Subject::Gravity);
        }
        if doors {
            // If doors are asked for in a scene that has none, any obstacle can be one.
            let offers_any = drives.doors.is_empty() && kinds.is_some();
            let offered = if offers_any { Obstacle::bodies(scene).collect() } else { drives.doors };
            subjects.extend(offered.into_iter().take(MOST_DOORS).map(Subject::Door));
        }
        let keys =
            [LiveKey::forces, LiveKey::springs, LiveKey::drags, LiveKey::attractors, LiveKey::machines];
        for (keys, is_wanted) in keys.into_iter().zip([forces, springs, drag, attractors, machines]) {
            if is_wanted {
                subjects.extend(keys(scene).into_iter().map(Subject::Key));
            }
        }
        if kinds.is_none() {
            // A second slider for a machine would only crowd out the results.
            let slid: Vec<_> =
                (0..scene.sliders.len()).filter_map(|index| slider_key(scene, index)).collect();
            let twins: Vec<_> =
                LiveKey::machines(scene).into_iter().filter(|live| slid.contains(&live.key)).collect();
            subjects.retain(|subject| !twins.iter().any(|&live| *subject == Subject::Key(live)));
        }
        let bulk = Bulk::of(start.iter_balls());
        Ok(Self { subjects, hottest: drives.hottest / drives.unit.size(), bulk, has_sliders, has_results })
    }

    /// The setting of every control that the run can have. `with_future` includes actions still to be replayed.
    pub fn settings(playback: &Playback, with_future: bool, words: &Words) -> Vec<ControlSetting> {
        let start = playback.start();
        let usual = Self::new(start, None).unwrap_or_default().subjects;
        let all = Self::new(start, Some(&KINDS.join(" "))).unwrap_or_default().subjects;
        let setting = |subject: Subject| {
            let by_hand = playback
                .actions(with_future)
                .iter()
                .rev()
                .find_map(|(_, action)| subject.value_from(action, start.scene()));
            let is_condition = matches!(subject, Subject::Temperature(_) | Subject::Gravity);
            ControlSetting {
                key: subject.key(),
                label: subject.label(start.scene(), words),
                unit: subject.unit(start.scene()),
                value: by_hand.or(subject.value(start)),
                matters: by_hand.is_some() || is_condition && usual.contains(&subject),
            }
        };
        all.into_iter().map(setting).collect()
    }

    /// The label that belongs to a [`ControlSetting::key`].
    pub fn label_of(key: &str, scene: &Scene, words: &Words) -> Option<String> {
        Some(Subject::all(scene).into_iter().find(|subject| subject.key() == key)?.label(scene, words))
    }

    /// The state of every control in `world`, in order.
    pub fn list(&self, world: &World, words: &Words) -> Vec<Control> {
        let slider = |subject: Subject, [low, high]: [f64; 2]| {
            let (label, value) = (subject.label(world.scene(), words), subject.value(world));
            let in_words = |value| {
                format!("{} {}", words.brief(cleaned(value, high - low)), subject.unit(world.scene()))
            };
            let text = value.map_or_else(|| words.get("control.insulated").to_owned(), in_words);
            let step = mark_spacing((high - low) / STEPS);
            let range = [(low / step - 1e-9).ceil() * step, (high / step + 1e-9).floor() * step, step];
            Control {
                key: subject.key(),
                label,
                value: value.unwrap_or(low),
                text,
                is_side: false,
                range: Some(range),
            }
        };
        let doors = self.subjects.iter().filter(|subject| matches!(subject, Subject::Door(_))).count();
        let control = |&subject: &Subject| match subject {
            Subject::Position(side) => {
                Control { is_side: true, ..slider(subject, side_travel::within_box(world, side, self.bulk)) }
            }
            Subject::Temperature(_) => {
                let highest = if self.hottest > 0.0 { mark_spacing(2.0 * self.hottest) } else { 1.0 };
                slider(subject, [highest / STEPS, highest])
            }
            Subject::Gravity => {
                let first = DVec2::from(world.scene().gravity).length();
                slider(subject, [0.0, mark_spacing(2.0 * if first > 0.0 { first } else { EARTH })])
            }
            Subject::Key(live) => slider(subject, live.range()),
            Subject::Door(body) => Control {
                key: subject.key(),
                label: if doors > 1 {
                    subject.label(world.scene(), words)
                } else {
                    words.get("control.only_door").into()
                },
                value: subject.value(world).unwrap_or(0.0),
                text: if is_closing(world, body) { words.get("control.closing") } else { "" }.to_owned(),
                is_side: false,
                range: None,
            },
        };
        self.subjects.iter().map(control).collect()
    }

    /// Sets the control at `index` to `value`. A side that it moves stays held until [`Playback::free_side`].
    pub fn turn(&self, playback: &mut Playback, index: usize, value: f64) -> Result<(), Error> {
        match self.subjects.get(index).copied() {
            Some(subject @ Subject::Position(side)) => {
                let [low, high] = side_travel::within_compartment(playback.world(), side, self.bulk);
                let now = subject.value(playback.world()).unwrap_or(0.0);
                playback.steer_side(side, value.max(low.min(now)).min(high.max(now)))
            }
            Some(subject @ Subject::Temperature(_)) => {
                playback.set(&subject.key(), value * TemperatureUnit::of(playback.world().scene()).size())
            }
            Some(subject @ Subject::Gravity) => {
                playback.set(&subject.key(), (down(playback.world()) * value + 0.0).to_array())
            }
            Some(subject @ Subject::Door(_)) => playback.set(&subject.key(), value == 0.0),
            Some(Subject::Key(live)) => playback.set(&live.text(), live.value_for(value)),
            None => Ok(()),
        }
    }

    /// Finds a side or door within `reach` pixels of `pixel`. Returns its control's index, and for a side its axis.
    pub fn at(
        &self,
        stage: &Stage,
        world: &World,
        pixel: [f64; 2],
        reach: f64,
    ) -> Option<(usize, Option<usize>)> {
        let (pixel, camera) = (DVec2::from(pixel), stage.camera());
        self.subjects.iter().enumerate().find_map(|(index, subject)| {
            let door = |body| Obstacle::now(world, body);
            let (distance, axis) = match *subject {
                Subject::Position(side) => {
                    (stage.side_layout(world).distance(side, pixel), Some(side.axis()))
                }
                Subject::Door(body) => (door(body)?.distance(camera, pixel), None),
                _ => return None,
            };
            (distance <= reach).then_some((index, axis))
        })
    }
}

/// Whether the obstacle is a door that has been told to close, and waits until no ball is in it.
pub(crate) fn is_closing(world: &World, body: Body) -> bool {
    !world.settings().is_solid(body) && world.get(&Subject::Door(body).key()) == Some(Value::Flag(true))
}

/// For each of [`KINDS`], whether it is among `names`.
fn chosen(names: &str) -> Result<[bool; KINDS.len()], String> {
    let mut is_chosen = [false; KINDS.len()];
    for name in names.split(|letter: char| letter == ',' || letter.is_whitespace()) {
        match KINDS.iter().position(|kind| kind.eq_ignore_ascii_case(name)) {
            Some(kind) => is_chosen[kind] = true,
            None if name.is_empty() || name == "none" => {}
            None => return Err(format!("there is no control {name:?}; choose from {}", KINDS.join(", "))),
        }
    }
    Ok(is_chosen)
}

/// The direction in which gravity pulls now, or did at the start, or else straight down.
fn down(world: &World) -> DVec2 {
    let [now, first] = [world.settings(), world.scene()].map(|scene| DVec2::from(scene.gravity));
    now.normalize_or(first.normalize_or(DVec2::NEG_Y))
}
