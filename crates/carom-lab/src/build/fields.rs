//! The forms for typing exact values. Each key in the table of keys gets a field, and `typed.rs` reads it back.

use std::collections::BTreeMap;

use carom::Scene;
use carom::scene::keys::{Element, Group, Key, Kind, MATERIALS, Part, Shape};
use carom_draw::Problem;
use carom_draw::Words;
use carom_draw::kit::{field_label, numbered_label};
use carom_draw::numbers::{heading, number_text, to_digits};
use serde::Serialize;
use serde_json::Value;

use super::{advice, door, pivot};
use crate::draft::Draft;

/// The prefix, before a ball's index, of the checkbox field that says whether the ball is in a burst.
pub const MEMBER: &str = "member/";
/// The choice of `color_by` that stands for leaving the key out.
pub const OWN_COLORS: &str = "own";
/// A size or an angle is worked out from components, and shown to this many digits.
pub const POLAR_DIGITS: usize = 6;
/// The most pairs, and the most timed changes, that get a section in the world's form. The rest are edited as text.
const MOST_SECTIONS: usize = 12;

/// Fields that belong together.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Section {
    /// The heading, if there is one. A section with a heading starts folded away.
    pub heading: Option<String>,
    /// Its fields, in their order on the page.
    pub fields: Vec<Field>,
}

/// One value of the scene.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Field {
    /// The path that identifies the field in [`Editor::set`](crate::Editor::set).
    pub path: String,
    /// Its label, with the unit.
    pub label: String,
    /// `signed`, `number`, `slider` (from 0 to 1), `text`, `prose`, `color`, `flag`, `choice`, `button` or `note`.
    pub control: &'static str,
    /// Its value, as someone would type it.
    pub value: String,
    /// What it means when it is empty.
    pub placeholder: String,
    /// Each choice's value and label.
    pub choices: Vec<[String; 2]>,
    /// Whether the field is disabled because the balls are kept on a line.
    pub is_locked: bool,
    /// Why `value` was not taken into the scene.
    pub refusal: Option<String>,
    /// Why `value` has no effect, and what [`Editor::follow_advice`](crate::Editor::follow_advice) would do.
    pub advice: Option<[String; 2]>,
}

/// Text that was typed in a field but is not in the scene.
#[derive(Clone, Debug)]
pub struct Entry {
    pub path: String,
    pub typed: String,
    pub refusal: Option<Problem>,
}

/// Whether the field of `key` may be emptied. A fill's count and radius are optional only where a file gives its balls.
/// A source without a count has no end, but a source or a sink needs its place and its size.
pub fn may_be_empty(key: Key, scene: &Scene) -> bool {
    let is_needed = match (key.part.kind, key.name()) {
        (Kind::Source, "count") => false,
        (Kind::Source | Kind::Sink, "position" | "radius" | "region") => true,
        _ => matches!(key.spec().shape, Shape::Whole | Shape::Interval),
    };
    key.part.kind == Kind::Bath || key.name() == "pivot" || key.is_optional(scene) && !is_needed
}

#[derive(Clone, Copy)]
pub struct Forms<'a> {
    pub draft: &'a Draft,
    pub entries: &'a [Entry],
    pub is_on_line: bool,
    pub words: &'a Words,
}

impl Forms<'_> {
    pub fn of_world(&self) -> Vec<Section> {
        let mut sections = self.sections(&[Kind::Box.at(0), Kind::Bath.at(0), Kind::Scene.at(0)]);
        for kind in [Kind::Pair, Kind::Change] {
            for part in kind.parts(self.scene()).take(MOST_SECTIONS) {
                let heading = numbered_label(part, self.words);
                let fields = self.sections(&[part]).into_iter().flat_map(|section| section.fields).collect();
                sections.push(Section { heading: Some(heading), fields });
            }
        }
        sections.push(self.of_sliders_and_results());
        sections
    }

    pub fn of_part(&self, part: Part) -> Vec<Section> {
        let mut sections = self.sections(&[part]);
        if let Some(side) = part.side()
            && let Ok(position) = Key::within(Kind::Box.at(0), side.name(), self.scene())
        {
            let label = heading(self.words.get("key.position"), position.unit);
            sections[0].fields.insert(0, Field { label, ..self.field(position) });
        }
        if let Some(joint) = self.draft.joint(part) {
            // The angle goes after the other fields, so that each x stays beside its y.
            sections[0].fields.sort_by_key(|field| field.path.ends_with("/angle"));
            sections[0].fields.extend(self.buttons_of_joint(joint));
        }
        sections
    }

    pub(super) fn scene(&self) -> &Scene {
        self.draft.world().scene()
    }

    /// The fields of all keys of `parts`, in the sections that the table of keys gives them.
    fn sections(&self, parts: &[Part]) -> Vec<Section> {
        let mut groups: BTreeMap<Group, Vec<Field>> = BTreeMap::new();
        for key in parts.iter().flat_map(|&part| Key::all_of(part, self.scene())) {
            groups.entry(key.spec().group).or_default().extend(self.fields_of(key));
        }
        let section = |(group, fields): (Group, Vec<Field>)| {
            let entry = format!("build.{group:?}").to_lowercase();
            Section { heading: (group != Group::Main).then(|| self.words.get(&entry).to_owned()), fields }
        };
        groups.into_iter().map(section).collect()
    }

    /// The fields for `key`, usually one. Keys that name balls get lists or checkboxes; `solid` gets the door choice.
    fn fields_of(&self, key: Key) -> Vec<Field> {
        let Key { part, element, .. } = key;
        let is_from_table = part.kind == Kind::Fill && self.scene().fills[part.index].columns.is_some();
        let has_region = !self.draft.entry(part)["region"].is_null();
        match (key.name(), self.draft.joint(part)) {
            ("count" | "radius" | "arrangement", _) if is_from_table => Vec::new(),
            ("position", _) if has_region => Vec::new(),
            ("radius", _) if has_region && part.kind == Kind::Sink => Vec::new(),
            ("spin" | "inertia", _) if self.draft.entry(part)["turns"] == false => Vec::new(),
            ("force", _) if part.kind == Kind::Ball && element == Element::Nth(1) => {
                [self.field(key)].into_iter().chain(self.of_force(part)).collect()
            }
            ("balls", _) => self.members_of_burst(part),
            ("ball" | "to" | "length", Some(joint)) if element == Element::Whole => {
                vec![self.field_of_joint(key, joint)]
            }
            ("solid", _) if part.kind != Kind::Pair => {
                let (label, choice) = (self.words.get("key.door"), door::choice(self.draft, part));
                let field = self.plain(part.path("door"), label.to_owned(), "choice", choice.to_owned());
                vec![Field { choices: self.choices(&door::CHOICES), ..field }]
            }
            _ => vec![self.field(key)],
        }
    }

    pub(super) fn field(&self, key: Key) -> Field {
        let (scene, words, shape) = (self.scene(), self.words, key.spec().shape);
        let (value, path) = (key.get(scene), path_of(key, scene));
        let is_shared_material =
            key.part.kind == Kind::Scene && matches!(key.name(), "restitution" | "friction");
        let control = match shape {
            Shape::Label | Shape::Prose if key.name() == "description" => "prose",
            Shape::Label | Shape::Prose => "text",
            Shape::Names => "note",
            Shape::Color => "color",
            Shape::Choice(_) => "choice",
            _ if shape == Shape::Flag || value.is_boolean() => "flag",
            _ if is_shared_material => "slider",
            _ if key.spec().range.least < 0.0 && key.element != Element::Speed => "signed",
            _ => "number",
        };
        let text = match (&value, shape) {
            (Value::Null, Shape::Flag) => scene.sticky.to_string(),
            (Value::Null, Shape::Choice(_)) => OWN_COLORS.to_owned(),
            (Value::Number(number), _) if key.is_derived() => {
                number_text(to_digits(number.as_f64().unwrap_or(0.0), POLAR_DIGITS), words)
            }
            _ => self.text(&value),
        };
        let label = heading(&field_label(key, scene, words), key.unit);
        let mut field = self.plain(path, label, control, text);
        if let Shape::Choice(choices) = shape {
            field.choices = self.choices(if key.is_optional(scene) { &[OWN_COLORS] } else { &[] });
            field.choices.extend(self.choices(choices));
        } else if let ("pivot", Element::Nth(axis)) = (key.name(), key.element) {
            field.placeholder = number_text(pivot::usual(self.draft, key.part)[axis], words);
        } else if (key.part.kind, key.name()) == (Kind::Source, "count") {
            field.placeholder = words.get("field.no_end").to_owned();
        } else if may_be_empty(key, scene) {
            let is_inherited = MATERIALS.contains(&key.name()) || key.name().ends_with("drag");
            field.placeholder =
                words.get(if is_inherited { "field.as_world" } else { "field.none" }).to_owned();
        }
        let leaves_line = matches!(key.element, Element::Nth(1) | Element::Angle)
            && matches!(key.spec().shape, Shape::Vector | Shape::Velocity);
        field.is_locked = self.is_on_line && leaves_line;
        field.advice = advice::of(self.draft, &field.path, words);
        field
    }

    /// Creates a field with no choices or advice. Text that is being typed in it, or was refused, replaces `value`.
    pub(super) fn plain(&self, path: String, label: String, control: &'static str, value: String) -> Field {
        let entry = self.entries.iter().find(|entry| entry.path == path);
        Field {
            label,
            control,
            value: entry.map_or(value, |entry| entry.typed.clone()),
            placeholder: String::new(),
            choices: Vec::new(),
            is_locked: false,
            refusal: entry.and_then(|entry| Some(entry.refusal.as_ref()?.say(self.words))),
            advice: None,
            path,
        }
    }

    fn choices(&self, values: &[&str]) -> Vec<[String; 2]> {
        let label = |value: &str| self.words.get(&format!("choice.{value}")).to_owned();
        values.iter().map(|&value| [value.to_owned(), label(value)]).collect()
    }

    fn text(&self, value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(items) => items.iter().map(|item| self.text(item)).collect::<Vec<_>>().join(" · "),
            Value::Number(number) if number.is_f64() => {
                number_text(number.as_f64().unwrap_or(0.0), self.words)
            }
            other => other.to_string(),
        }
    }
}

/// The path of a key's field, such as `/ball/0/velocity/1`. With dots for its slashes it is the key's text.
fn path_of(key: Key, scene: &Scene) -> String {
    let tail = key.tail(scene);
    match key.spec().shape {
        Shape::Settings => key.part.path(&tail),
        _ => key.part.path(&tail.replace(".x", ".0").replace(".y", ".1").replace('.', "/")),
    }
}
