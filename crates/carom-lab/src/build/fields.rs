//! The forms for typing exact values: which fields there are, and what each accepts.

use carom::scene::ActingSide;
use carom_draw::Words;
use carom_draw::kit::SIDES;
use serde::Serialize;
use serde_json::{Value, json};

use super::teaching_edits::polar_parameter;
use super::{advice, door};
use crate::draft::{Change, Draft};
use crate::numbers::{number_text, read_number, to_digits};
use crate::part::{Kind, Part};
use crate::problem::Problem;

/// The most points of a rail that have fields. The text has them all.
const MOST_POINTS: usize = 8;
/// With a ball's index, the key of the field that says whether a burst has that ball.
pub const MEMBER: &str = "member/";

/// A speed and a direction are worked out from the velocity, and shown to this many digits.
const POLAR_DIGITS: usize = 6;

/// The choice of `color_by` that stands for leaving the key out.
const OWN_COLORS: &str = "own";

/// Fields that belong together.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Section {
    /// If it has one, it starts folded away.
    pub heading: Option<String>,
    /// In their order on the page.
    pub fields: Vec<Field>,
}

/// One value of the scene.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Field {
    /// What [`Editor::set`](crate::Editor::set) knows it by.
    pub path: String,
    /// With the unit.
    pub label: String,
    /// `signed`, `number`, `slider` (from 0 to 1), `text`, `prose`, `color`, `flag`, `choice`, `button` or `note`.
    pub control: &'static str,
    /// As someone would type it.
    pub value: String,
    /// What it means when it is empty.
    pub placeholder: String,
    /// Each choice's value and label.
    pub choices: Vec<[String; 2]>,
    /// Whether keeping the balls on a line fixes it.
    pub is_locked: bool,
    /// Why `value` was not taken into the scene.
    pub refusal: Option<String>,
    /// Why `value` has no effect, and what [`Editor::follow_advice`](crate::Editor::follow_advice) would do.
    pub advice: Option<[String; 2]>,
}

/// What someone has typed in a field, while the scene does not have it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub path: String,
    pub typed: String,
    pub refusal: Option<Problem>,
}

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Any,
    Positive,
    NotNegative,
    Share,
    Whole,
    Text,
    Color,
    Flag,
    Choice(&'static [&'static str]),
}

fn key_of(path: &str) -> &str {
    path.rsplit('/').find(|step| step.parse::<usize>().is_err()).unwrap_or_default()
}

fn unit(path: &str) -> &'static str {
    match key_of(path) {
        "mass" => "kg",
        "position" | "radius" | "points" | "region" | "left" | "right" | "floor" | "ceiling" | "to"
        | "length" => "m",
        "time" => "s",
        "energy" | "temperature" => "J",
        "velocity" | "speed" | "rest_speed" | "slide" => "m/s",
        "amplitude" => "m",
        "frequency" | "rate" => "Hz",
        "force" => "N",
        "degrees" | "angle" => "°",
        "spin_resistance" => "rad/s²",
        "gravity" | "floor_resistance" | "table_resistance" => "m/s²",
        "spin" => "rad/s",
        _ => "",
    }
}

/// The rule for the value at `path`, and if it may be empty, the catalogue's key for what that means.
fn rule(path: &str) -> (Rule, Option<&'static str>) {
    let of_scene = Part::at(path).filter(|(part, _)| part.kind.is_solid()).map(|_| "field.as_world");
    match key_of(path) {
        "title" | "description" | "name" => (Rule::Text, Some("field.none")),
        "left" | "right" | "floor" | "ceiling" => (Rule::Any, Some("field.none")),
        "restitution" => (Rule::Share, of_scene),
        "friction" | "rolling_resistance" => (Rule::NotNegative, of_scene),
        "mass" if path.starts_with("/side/") => (Rule::Positive, Some("field.none")),
        "temperature" | "rate" => (Rule::NotNegative, Some("field.none")),
        "color_by" => (Rule::Choice(&[OWN_COLORS, "speed", "species"]), None),
        "length" => (Rule::Positive, Some("field.none")),
        "ball" | "to" if !path.ends_with(['0', '1']) => (Rule::Choice(&[]), None),
        "radius" | "mass" | "inertia" => (Rule::Positive, None),
        "speed" | "rest_speed" | "floor_resistance" | "table_resistance" | "time" | "energy"
        | "frequency" | "spin_resistance" => (Rule::NotNegative, None),
        "count" | "seed" => (Rule::Whole, None),
        "color" => (Rule::Color, None),
        "held" | "periodic" | "periodic_x" | "periodic_y" | "solid" | "sticky" | "member" => {
            (Rule::Flag, None)
        }
        "door" => (Rule::Choice(&door::CHOICES), None),
        "impact_law" => (Rule::Choice(&["wave", "shared"]), None),
        "arrangement" => (Rule::Choice(&["random", "lattice", "rack"]), None),
        "distribution" => (Rule::Choice(&["maxwell", "equal"]), None),
        _ => (Rule::Any, None),
    }
}

/// The value that `typed` stands for in the field at `path`.
pub fn read(path: &str, typed: &str, words: &Words) -> Result<Value, Problem> {
    let ((rule, when_empty), typed) = (rule(path), typed.trim());
    let number = |holds: fn(f64) -> bool, otherwise| {
        let number = read_number(typed, unit(path), words)?;
        if holds(number) { Ok(json!(number)) } else { Err(Problem::new(otherwise)) }
    };
    match rule {
        _ if typed.is_empty() && when_empty.is_some() => Ok(Value::Null),
        Rule::Choice(_) if typed == OWN_COLORS => Ok(Value::Null),
        Rule::Any => Ok(json!(read_number(typed, unit(path), words)?)),
        Rule::Positive => number(|number| number > 0.0, "positive"),
        Rule::NotNegative => number(|number| number >= 0.0, "not_negative"),
        Rule::Share => number(|number| (0.0..=1.0).contains(&number), "share"),
        Rule::Whole => typed.parse::<u32>().map(Value::from).map_err(|_| Problem::new("whole")),
        Rule::Flag => Ok(json!(typed == "true")),
        Rule::Text | Rule::Color | Rule::Choice(_) => Ok(json!(typed)),
    }
}

/// Whether `value` is the default of a key of a side that has no table, which then needs none.
pub fn leaves_side_plain(draft: &Draft, path: &str, value: &Value) -> bool {
    path.rsplit_once('/').is_some_and(|(table, key)| {
        let default = &json!(ActingSide::default())[key];
        table.starts_with("/side/") && draft.get(table).is_null() && default.as_f64() == value.as_f64()
    })
}

/// A side that wraps may have no table. These changes take out the tables that do nothing any more, such as that of
/// a shake whose amplitude is back at 0, from the sides that `value` at `path` makes wrap.
pub fn idle_side_removals(draft: &Draft, path: &str, value: &Value) -> Vec<Change> {
    let sides = match path {
        _ if *value != true => &[],
        "/box/periodic" => &SIDES[..],
        "/box/periodic_x" => &SIDES[..2],
        "/box/periodic_y" => &SIDES[2..],
        _ => &[],
    };
    let is_idle = |mut keys: ActingSide| {
        keys.frequency = 0.0;
        keys == ActingSide::default()
    };
    let idle = sides.iter().filter(|&&side| draft.world().scene().side.get(side).is_some_and(is_idle));
    idle.map(|side| Change::Set(format!("/side/{}", side.name()), Value::Null)).collect()
}

/// A bath needs both its keys. So emptying either takes it away, and giving one brings the other.
pub fn bath_changes(draft: &Draft, path: &str, value: &Value) -> Option<Vec<Change>> {
    path.strip_prefix("/bath/")?;
    if value.is_null() {
        return Some(vec![Change::Set("/bath".to_owned(), Value::Null)]);
    }
    let keys = ["/bath/temperature", "/bath/rate"]
        .into_iter()
        .filter(|&key| key == path || draft.get(key).is_null());
    Some(
        keys.map(|key| Change::Set(key.to_owned(), if key == path { value.clone() } else { json!(1) }))
            .collect(),
    )
}

/// What the forms of a scene are made from.
#[derive(Clone, Copy)]
pub struct Forms<'a> {
    pub draft: &'a Draft,
    pub entries: &'a [Entry],
    pub is_on_line: bool,
    pub words: &'a Words,
}

pub struct Form<'a> {
    pub draft: &'a Draft,
    entries: &'a [Entry],
    /// What the paths of its keys start with.
    prefix: String,
    is_on_line: bool,
    pub words: &'a Words,
}

impl Form<'_> {
    pub fn section(&self, heading: Option<&str>, keys: &[&str]) -> Section {
        let fields = keys.iter().map(|key| self.labelled(key)).collect();
        Section { heading: heading.map(|key| self.words.get(key).to_owned()), fields }
    }

    pub fn labelled(&self, key: &str) -> Field {
        let name = match key {
            "sticky" if self.prefix == "/" => "all_sticky".to_owned(),
            "mass" if self.prefix.starts_with("/side/") => "piston_mass".to_owned(),
            "speed" if self.prefix.starts_with("/ball/") => "ball_speed".to_owned(),
            "speed" if self.draft.get(&format!("{}distribution", self.prefix)) == "equal" => {
                "equal_speed".to_owned()
            }
            _ => key.replace('/', "."),
        };
        self.field(key, self.words.get(&format!("field.{name}")).to_owned())
    }

    pub fn field(&self, key: &str, label: String) -> Field {
        let path = format!("{}{key}", self.prefix);
        let (rule, when_empty) = rule(&path);
        let mut choices = Vec::new();
        let control = match rule {
            Rule::Any => "signed",
            Rule::Text if key == "description" => "prose",
            Rule::Text => "text",
            Rule::Color => "color",
            Rule::Flag => "flag",
            Rule::Choice(values) => {
                let label = |value| self.words.get(&format!("choice.{value}")).to_owned();
                choices.extend(values.iter().map(|&value| [value.to_owned(), label(value)]));
                "choice"
            }
            _ if matches!(&*path, "/restitution" | "/friction") => "slider",
            _ => "number",
        };
        let entry = self.entries.iter().find(|entry| entry.path == path);
        // A scene's values leave out some that have their default. That of a choice is listed first.
        let inherited = match (key, rule) {
            ("sticky", _) => Some(self.draft.world().scene().sticky.to_string()),
            (_, Rule::Any | Rule::NotNegative | Rule::Whole) if when_empty.is_none() => Some("0".to_owned()),
            _ => None,
        };
        let polar =
            polar_parameter(self.draft, &path).and_then(|polar| polar.get(self.draft.world().scene()));
        let polar = polar.map(|value| number_text(to_digits(value, POLAR_DIGITS), self.words));
        let first_choice = choices.first().map(|[value, _]| value.clone());
        let default =
            door::choice(self.draft, &path).map(String::from).or(first_choice).or(polar).or(inherited);
        let default = default.filter(|_| self.draft.get(&path).is_null());
        let value = entry
            .map(|entry| entry.typed.clone())
            .or(default)
            .unwrap_or_else(|| self.text(self.draft.get(&path)));
        Field {
            refusal: entry.and_then(|entry| Some(entry.refusal.as_ref()?.say(self.words))),
            advice: advice::ceiling(self.draft, &path).map(|most| self.advice(&path, most)),
            control,
            label,
            value,
            placeholder: when_empty.map_or("", |key| self.words.get(key)).to_owned(),
            choices,
            is_locked: self.is_on_line && matches!(key, "position/1" | "velocity/1" | "angle" | "gravity/1"),
            path,
        }
    }

    fn advice(&self, path: &str, most: f64) -> [String; 2] {
        let is_ball = Part::at(path).is_some_and(|(part, _)| matches!(part.kind, Kind::Ball | Kind::Fill));
        let key = if is_ball { "advice.ball" } else { "advice.obstacle" };
        let [most, value] = [most, self.draft.number(path)].map(|number| self.words.number(number));
        [key, &format!("{key}.remedy")].map(|key| self.words.say(key, &[("most", &most), ("value", &value)]))
    }

    fn text(&self, value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(range) => self.text(&range[0]),
            Value::Number(number) if number.is_f64() => {
                number_text(number.as_f64().unwrap_or(0.0), self.words)
            }
            other => other.to_string(),
        }
    }

    /// The x and y of each point in the list at `key`.
    fn points(&self, key: &str) -> Vec<Field> {
        let count = self.draft.points(&format!("{}{key}", self.prefix)).len().min(MOST_POINTS);
        let field = |index: usize, axis: usize| {
            let label =
                self.words.say(&format!("field.{key}.{axis}"), &[("number", &(index + 1).to_string())]);
            self.field(&format!("{key}/{index}/{axis}"), label)
        };
        (0..count).flat_map(|index| [field(index, 0), field(index, 1)]).collect()
    }
}

impl<'a> Forms<'a> {
    fn under(self, prefix: String) -> Form<'a> {
        let Self { draft, entries, is_on_line, words } = self;
        Form { draft, entries, prefix, is_on_line, words }
    }

    pub fn of_world(self) -> Vec<Section> {
        let form = self.under("/".to_owned());
        let more =
            ["rest_speed", "rolling_resistance", "floor_resistance", "table_resistance", "spin_resistance"];
        vec![
            form.section(
                None,
                &["restitution", "friction", "gravity/0", "gravity/1", "impact_law", "sticky"],
            ),
            form.section(
                Some("build.box"),
                &[
                    "box/left",
                    "box/right",
                    "box/floor",
                    "box/ceiling",
                    "box/periodic",
                    "box/periodic_x",
                    "box/periodic_y",
                ],
            ),
            form.section(Some("build.losses"), &more),
            form.section(Some("build.heat"), &["bath/temperature", "bath/rate", "seed"]),
            form.section(Some("build.wording"), &["title", "description", "color_by"]),
            self.of_sliders_and_results(),
        ]
    }

    pub fn of_part(self, part: Part) -> Vec<Section> {
        let (form, draft) = (self.under(part.path("")), self.draft);
        let more = |keys: &[&str]| {
            form.section(
                Some("build.more"),
                &[keys, &["restitution", "friction", "rolling_resistance"]].concat(),
            )
        };
        match part.kind {
            Kind::Ball => vec![
                form.section(
                    None,
                    &[
                        "mass",
                        "radius",
                        "velocity/0",
                        "velocity/1",
                        "speed",
                        "angle",
                        "position/0",
                        "position/1",
                        "held",
                        "sticky",
                    ],
                ),
                more(&["name", "color", "spin", "inertia"]),
            ],
            Kind::Peg | Kind::Ring => {
                vec![form.section(None, &["position/0", "position/1", "radius"]), more(&["door"])]
            }
            Kind::Arc => {
                let keys = ["position/0", "position/1", "degrees/0", "degrees/1", "radius"];
                vec![form.section(None, &keys), more(&["door"])]
            }
            Kind::Side => {
                let keys = ["temperature", "velocity", "slide", "mass", "force", "amplitude", "frequency"];
                let (mut main, world) = (form.section(None, &keys), self.under("/".to_owned()));
                let label = self.words.get("field.place").to_owned();
                main.fields
                    .splice(..0, part.side().map(|side| world.field(&format!("box/{}", side.name()), label)));
                vec![main, more(&[])]
            }
            Kind::Rail => vec![Section { heading: None, fields: form.points("points") }, more(&["door"])],
            Kind::String | Kind::Rod => {
                draft.joint(part).map(|joint| form.of_joint(joint)).into_iter().collect()
            }
            Kind::Burst => vec![form.of_burst(part)],
            Kind::Fill if draft.get(&part.path("count")).is_null() => {
                vec![more(&["mass", "color", "sticky"])]
            }
            Kind::Fill => {
                let [smallest, largest] = draft.point(&part.path("radius")).to_array();
                let radii: &[&str] =
                    if smallest == largest { &["radius"] } else { &["radius/0", "radius/1"] };
                let mut more = more(&["seed", "color"]);
                more.fields.extend(form.points("region"));
                vec![
                    form.section(
                        None,
                        &[&["count", "mass"], radii, &["speed", "distribution", "arrangement", "sticky"]]
                            .concat(),
                    ),
                    more,
                ]
            }
        }
    }
}
