//! The forms for typing exact values: which fields there are, and what each accepts.

use carom_draw::Words;
use serde::Serialize;
use serde_json::{Value, json};

use super::part::{Kind, Part};
use crate::draft::Draft;
use crate::problem::Problem;

/// The most points of a rail that have fields. The text has them all.
const MOST_POINTS: usize = 8;

/// Fields that belong together.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// If it has one, it starts folded away.
    pub heading: Option<String>,
    /// In their order on the page.
    pub fields: Vec<Field>,
}

/// One value of the scene.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// What [`Editor::set`](crate::Editor::set) knows it by.
    pub path: String,
    /// With the unit.
    pub label: String,
    /// `signed`, `number`, `slider` (from 0 to 1), `text`, `prose`, `color`, `flag` or `choice`.
    pub control: &'static str,
    /// As someone would type it.
    pub value: String,
    /// What it means when it is empty.
    pub placeholder: String,
    /// Each choice's value and label.
    pub choices: Vec<[String; 2]>,
    /// Whether keeping the balls on a line fixes it.
    pub is_locked: bool,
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

/// The rule for the value at `path`, and if it may be empty, the catalogue's key for what that means.
fn rule(path: &str) -> (Rule, Option<&'static str>) {
    let steps: Vec<&str> = path.split('/').collect();
    let key = steps.iter().rev().find(|step| step.parse::<usize>().is_err()).copied().unwrap_or_default();
    let of_scene = (steps.len() > 2).then_some("field.as_world");
    match key {
        "title" | "description" | "name" => (Rule::Text, Some("field.none")),
        "left" | "right" | "floor" | "ceiling" => (Rule::Any, Some("field.none")),
        "restitution" => (Rule::Share, of_scene),
        "friction" => (Rule::NotNegative, of_scene),
        "radius" | "mass" | "inertia" => (Rule::Positive, None),
        "speed" | "rest_speed" | "floor_resistance" | "table_resistance" => (Rule::NotNegative, None),
        "count" | "seed" => (Rule::Whole, None),
        "color" => (Rule::Color, None),
        "held" | "periodic" => (Rule::Flag, None),
        "impact_law" => (Rule::Choice(&["wave", "shared"]), None),
        "arrangement" => (Rule::Choice(&["random", "lattice", "rack"]), None),
        _ => (Rule::Any, None),
    }
}

/// The value that `typed` stands for in the field at `path`.
pub fn read(path: &str, typed: &str, words: &Words) -> Result<Value, Problem> {
    let ((rule, when_empty), typed) = (rule(path), typed.trim());
    let number = |holds: fn(f64) -> bool, otherwise| {
        let number = read_number(typed, words)?;
        if holds(number) { Ok(json!(number)) } else { Err(Problem::new(otherwise)) }
    };
    match rule {
        _ if typed.is_empty() && when_empty.is_some() => Ok(Value::Null),
        Rule::Any => Ok(json!(read_number(typed, words)?)),
        Rule::Positive => number(|number| number > 0.0, "positive"),
        Rule::NotNegative => number(|number| number >= 0.0, "not_negative"),
        Rule::Share => number(|number| (0.0..=1.0).contains(&number), "share"),
        Rule::Whole => typed.parse::<u32>().map(Value::from).map_err(|_| Problem::new("whole")),
        Rule::Flag => Ok(json!(typed == "true")),
        Rule::Text | Rule::Color | Rule::Choice(_) => Ok(json!(typed)),
    }
}

/// Takes a decimal point or comma. The one that the language does not use might also group thousands.
pub fn read_number(typed: &str, words: &Words) -> Result<f64, Problem> {
    let plain = typed.trim().replace('−', "-");
    let foreign = if words.get("number.point") == "," { '.' } else { ',' };
    let is_grouped = |(before, after): (&str, &str)| {
        let is_group = after.len() == 3 && after.bytes().all(|byte| byte.is_ascii_digit());
        is_group && before.parse::<i32>().is_ok_and(|thousands| (1..1000).contains(&thousands.unsigned_abs()))
    };
    if plain.split_once(foreign).is_some_and(is_grouped) {
        return Err(Problem::about("ambiguous", typed.trim()));
    }
    plain
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or(Problem::new("number"))
}

/// Every digit, so that [`read_number`] gives the same bits.
pub fn number_text(number: f64, words: &Words) -> String {
    let is_everyday = number == 0.0 || (1e-5..1e12).contains(&number.abs());
    if is_everyday { number.to_string() } else { format!("{number:e}") }
        .replace('.', words.get("number.point"))
}

struct Form<'a> {
    draft: &'a Draft,
    /// What the paths of its keys start with.
    prefix: String,
    is_on_line: bool,
    words: &'a Words,
}

impl Form<'_> {
    fn section(&self, heading: Option<&str>, keys: &[&str]) -> Section {
        let label = |key: &str| self.words.get(&format!("field.{}", key.replace('/', "."))).to_owned();
        let fields = keys.iter().map(|key| self.field(key, label(key))).collect();
        Section { heading: heading.map(|key| self.words.get(key).to_owned()), fields }
    }

    fn field(&self, key: &str, label: String) -> Field {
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
        Field {
            control,
            label,
            value: self.text(self.draft.get(&path)),
            placeholder: when_empty.map_or("", |key| self.words.get(key)).to_owned(),
            choices,
            is_locked: self.is_on_line && matches!(key, "position/1" | "velocity/1" | "gravity/1"),
            path,
        }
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

pub fn of_world(draft: &Draft, is_on_line: bool, words: &Words) -> Vec<Section> {
    let form = Form { draft, prefix: "/".to_owned(), is_on_line, words };
    let more = ["rest_speed", "floor_resistance", "table_resistance"];
    vec![
        form.section(None, &["restitution", "friction", "gravity/0", "gravity/1", "impact_law"]),
        form.section(
            Some("build.box"),
            &["box/left", "box/right", "box/floor", "box/ceiling", "box/periodic"],
        ),
        form.section(Some("build.losses"), &more),
        form.section(Some("build.wording"), &["title", "description"]),
    ]
}

pub fn of_part(draft: &Draft, part: Part, is_on_line: bool, words: &Words) -> Vec<Section> {
    let form = Form { draft, prefix: part.path(""), is_on_line, words };
    let more =
        |keys: &[&str]| form.section(Some("build.more"), &[keys, &["restitution", "friction"]].concat());
    match part.kind {
        Kind::Ball => vec![
            form.section(
                None,
                &["mass", "radius", "velocity/0", "velocity/1", "position/0", "position/1", "held"],
            ),
            more(&["name", "color", "spin", "inertia"]),
        ],
        Kind::Peg | Kind::Ring => {
            vec![form.section(None, &["position/0", "position/1", "radius"]), more(&[])]
        }
        Kind::Rail => vec![Section { heading: None, fields: form.points("points") }, more(&[])],
        Kind::Fill if draft.get(&part.path("count")).is_null() => vec![more(&["mass", "color"])],
        Kind::Fill => {
            let [smallest, largest] = draft.point(&part.path("radius")).to_array();
            let radii: &[&str] = if smallest == largest { &["radius"] } else { &["radius/0", "radius/1"] };
            let mut more = more(&["seed", "color"]);
            more.fields.extend(form.points("region"));
            vec![form.section(None, &[&["count", "mass"], radii, &["speed", "arrangement"]].concat()), more]
        }
    }
}
