//! The keys of forces and machines that can be live controls.

use carom::scene::Value;
use carom::scene::keys::{DRAGS, Element, Key, Kind, Part};
use carom::{Scene, World};
use glam::DVec2;

use crate::ball_style::FEW;
use crate::contents::varied_keys;
use crate::machines::movers;
use crate::spacing::mark_spacing;

/// The most controls of one kind. More would crowd the page.
const MOST: usize = 4;

/// A key that a slider changes while the world runs. For a force or a velocity, the slider sets its size along one direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LiveKey {
    pub key: Key,
    /// The direction in which a positive value points, if the key is a vector.
    direction: Option<DVec2>,
    /// A value typical of the scene, which sets the slider's range.
    typical: f64,
}

impl LiveKey {
    pub fn forces(scene: &Scene) -> Vec<Self> {
        Self::used(scene, &[Kind::Ball, Kind::Fill], &["force"])
    }

    pub fn springs(scene: &Scene) -> Vec<Self> {
        Self::used(scene, &[Kind::Spring], &["stiffness"])
    }

    pub fn drags(scene: &Scene) -> Vec<Self> {
        Self::used(scene, &[Kind::Scene, Kind::Ball, Kind::Fill], &DRAGS)
    }

    pub fn attractors(scene: &Scene) -> Vec<Self> {
        Self::used(scene, &[Kind::Attractor], &["strength"])
    }

    /// The velocities and spins of obstacles, the rates of sources, shear and growth.
    pub fn machines(scene: &Scene) -> Vec<Self> {
        let movers = movers(scene).map(Part::from);
        let parts = movers.chain(Kind::Source.parts(scene)).chain([Kind::Scene.at(0)]);
        let names = |part: Part| match part.kind {
            Kind::Scene => &["shear", "growth"][..],
            Kind::Source => &["rate"],
            _ => &["spin", "velocity"],
        };
        Self::used_among(scene, parts.map(|part| (part, names(part))))
    }

    /// The keys with these `names` to which the scene gives a value: at its start, by a change, or with a slider.
    fn used(scene: &Scene, kinds: &[Kind], names: &[&str]) -> Vec<Self> {
        let parts = kinds.iter().flat_map(|kind| kind.parts(scene).take(FEW));
        Self::used_among(scene, parts.map(|part| (part, names)))
    }

    /// Like [`LiveKey::used`], for parts that each come with the names of their keys.
    fn used_among<'a>(scene: &Scene, parts: impl Iterator<Item = (Part, &'a [&'a str])>) -> Vec<Self> {
        let varied: Vec<Key> = varied_keys(scene).map(Key::whole).collect();
        let keys = parts.flat_map(|(part, names)| {
            names.iter().filter_map(move |name| Key::within(part, name, scene).ok())
        });
        let live = |key: Key| {
            let stated = serde_json::from_value(key.get(scene)).ok().map(as_vector);
            let later = if varied.contains(&key) { later_values(key, scene) } else { Vec::new() };
            let typical = stated.into_iter().chain(later).find(|value| *value != DVec2::ZERO)?;
            let direction =
                matches!(key.name(), "force" | "velocity").then(|| typical.normalize_or(DVec2::X));
            Some(Self { key, direction, typical: typical.length() })
        };
        keys.filter_map(live).take(MOST).collect()
    }

    /// The key's text. It names a ball by its index, so it needs no scene.
    pub fn text(self) -> String {
        self.key.part.path(self.key.name())[1..].replace('/', ".")
    }

    /// The slider's least and greatest value. What has a sign or a direction can be turned round.
    pub fn range(self) -> [f64; 2] {
        let highest = mark_spacing(2.0 * self.typical);
        [if self.key.spec().range.least < 0.0 { -highest } else { 0.0 }, highest]
    }

    pub fn present(self, world: &World) -> Option<f64> {
        self.setting_for(world.get(&self.text())?)
    }

    /// Where the slider stands if the key has this `value`.
    pub fn setting_for(self, value: Value) -> Option<f64> {
        match value {
            Value::Number(number) => Some(number),
            Value::Vector(force) => Some(DVec2::from(force).dot(self.direction?)),
            _ => None,
        }
    }

    /// The key's value if the slider stands at `setting`.
    pub fn value_for(self, setting: f64) -> Value {
        self.direction.map_or(setting.into(), |direction| (direction * setting + 0.0).to_array().into())
    }
}

/// A force as it is, or a number as the x of a vector.
fn as_vector(value: Value) -> DVec2 {
    match value {
        Value::Number(number) => DVec2::X * number,
        Value::Vector(vector) => vector.into(),
        _ => DVec2::ZERO,
    }
}

/// The values that the scene's changes give `key`, and then the ends of its sliders.
fn later_values(key: Key, scene: &Scene) -> Vec<DVec2> {
    let changes = scene.changes.iter().flat_map(|change| &change.set).map(|(text, value)| (text, *value));
    let ends =
        scene.sliders.iter().flat_map(|slider| [1, 0].map(|end| (&slider.key, slider.range[end].into())));
    let value = |(text, value): (&String, Value)| {
        let set = Key::parse(text, scene).ok().filter(|set| set.whole() == key)?;
        let is_y = set.element == Element::Nth(1);
        Some(if is_y { as_vector(value).perp() } else { as_vector(value) })
    };
    changes.chain(ends).filter_map(value).collect()
}
