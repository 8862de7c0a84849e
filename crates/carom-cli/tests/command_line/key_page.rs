//! Generates `docs/keys.md`, and fails while that page is stale. `cargo xtask keys` rewrites it.
//!
//! The order, the units and the limits come from the table of keys. The meanings come from the fields' doc comments, by
//! way of the JSON Schema. The defaults are read from a scene that states only the required keys.

use std::path::Path;

use carom::Scene;
use carom::scene::keys::{Key, KeySpec, Kind, Shape};
use serde_json::{Value, json};

const INTRODUCTION: &str = "# All keys of a scene

<!-- `cargo xtask keys` generates this page from crates/carom/src/scene. Edit the doc comments there. -->

This page lists every key that a scene file can have. [Scenes](scenes.md) explains the format, with examples.

A key with the mark † can be [changed during a run](driving.md#changes-during-a-run). Where the default is blank, the key
is unset or false unless you give it. The very large [limits](scenes.md#limits) on lengths, masses and speeds are not
repeated here.
";

/// A limit above this only guards against overflow, and would clutter the page.
const LARGEST_LIMIT_SHOWN: f64 = 1e3;

#[test]
fn the_page_of_keys_is_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/keys.md");
    let page = Page { schema: Scene::json_schema() }.text();
    if std::env::var_os("CAROM_REWRITE_KEYS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "docs/keys.md is stale; run `cargo xtask keys`");
}

#[test]
fn the_page_has_defaults_that_the_schema_leaves_out() {
    let page = Page { schema: Scene::json_schema() }.text();
    for row in ["| `turns` | true or false | `true` |", "| `force` † | `[x, y]` in N | `[0, 0]` |"] {
        assert!(page.contains(row), "{row}");
    }
}

struct Page {
    schema: Value,
}

impl Page {
    fn text(&self) -> String {
        let mut text = INTRODUCTION.to_owned();
        for &kind in Kind::ALL {
            text += &self.physical_section(kind);
        }
        text + &self.inner_sections("", &self.schema)
    }

    /// The section of a kind that the table of keys lists.
    fn physical_section(&self, kind: Kind) -> String {
        let table = if kind == Kind::Scene { &self.schema } else { self.definition(kind.type_name()) };
        let heading = match kind {
            Kind::Scene => "The top level".to_owned(),
            Kind::Side => "`[side.NAME]`".to_owned(),
            _ => heading(kind.key(), kind.is_list()),
        };
        let scene = self.least_scene(kind, table);
        let keys = Key::all_of(kind.at(0), &scene);
        let rows = kind.specs().iter().map(|spec| {
            let default = keys.iter().find(|key| key.spec().name == spec.name);
            self.row(table, spec.name, Some(spec), default.map(|key| key.whole().get(&scene)))
        });
        let own = section(&heading, table, rows.collect());
        if matches!(kind, Kind::Scene | Kind::Side) {
            return own;
        }
        own + &self.inner_sections(&format!("{}.", kind.key()), table)
    }

    /// The sections of the tables within `outer` that only the schema knows, such as `[[slider]]`.
    fn inner_sections(&self, prefix: &str, outer: &Value) -> String {
        let mut text = String::new();
        for (name, property) in properties(outer) {
            let path = format!("{prefix}{name}");
            let Some(table) = self.inner_table(property).filter(|_| Kind::named(&path).is_none()) else {
                continue;
            };
            let mut names: Vec<&String> = properties(table).map(|(name, _)| name).collect();
            names.sort_by_key(|name| !is_required(table, name));
            let rows = names.iter().map(|name| self.row(table, name, None, None));
            text += &section(&heading(&path, property["type"] == "array"), table, rows.collect());
            text += &self.inner_sections(&format!("{path}."), table);
        }
        text
    }

    fn row(&self, table: &Value, name: &str, spec: Option<&KeySpec>, default: Option<Value>) -> String {
        let property = &table["properties"][name];
        let mark = if spec.is_some_and(|spec| spec.can_change) { " †" } else { "" };
        let value = spec.and_then(describe_shape).unwrap_or_else(|| self.describe_type(property));
        let default =
            match default.filter(|value| !value.is_null()).unwrap_or_else(|| property["default"].clone()) {
                _ if is_required(table, name) => "required".to_owned(),
                Value::Null => String::new(),
                Value::Array(list) if list.is_empty() => String::new(),
                default => format!("`{}`", as_toml(&default)),
            };
        let mut meaning = description(property);
        for choice in self.choices(property) {
            meaning += &format!("<br>`{}`: {}", choice["const"], description(choice));
        }
        format!("| `{name}`{mark} | {value} | {default} | {meaning} |\n")
    }

    fn definition(&self, name: &str) -> &Value {
        &self.schema["definitions"][name]
    }

    /// The schemas that a value may match, with references followed and without `null`.
    fn alternatives<'a>(&'a self, schema: &'a Value) -> Vec<&'a Value> {
        if let Some(reference) = schema["$ref"].as_str() {
            return self.alternatives(self.definition(reference.trim_start_matches("#/definitions/")));
        }
        match ["anyOf", "allOf", "oneOf"].iter().find_map(|word| schema[word].as_array()) {
            Some(list) => list.iter().flat_map(|inner| self.alternatives(inner)).collect(),
            None if schema["type"] == "null" => Vec::new(),
            None => vec![schema],
        }
    }

    /// The words that a key may be, if it is a choice.
    fn choices<'a>(&'a self, property: &'a Value) -> impl Iterator<Item = &'a Value> {
        self.alternatives(property).into_iter().filter(|choice| choice["const"].is_string())
    }

    /// The table that a key holds, or holds a list of.
    fn inner_table<'a>(&'a self, property: &'a Value) -> Option<&'a Value> {
        let alternatives = self.alternatives(property.get("items").unwrap_or(property));
        alternatives.into_iter().find(|table| table["properties"].is_object())
    }

    fn describe_type(&self, property: &Value) -> String {
        let word = |schema: &Value| match type_of(schema) {
            "boolean" => "true or false",
            "integer" => "whole number",
            "number" => "number",
            "string" => "text",
            "array" if schema["maxItems"] == 2 => "list of two",
            "array" => "list",
            _ => "table",
        };
        let mut words: Vec<&str> = self.alternatives(property).into_iter().map(word).collect();
        words.dedup();
        words.join(" or ")
    }

    /// A scene with one part of this kind, which states only its required keys. It need not be valid.
    fn least_scene(&self, kind: Kind, table: &Value) -> Scene {
        let required = properties(table).filter(|(name, _)| is_required(table, name));
        let part: Value = required.map(|(name, property)| (name, self.any_value(property))).collect();
        let scene = match kind {
            Kind::Scene => part,
            Kind::Side => json!({ "side": { "left": part } }),
            _ if kind.is_list() => json!({ kind.key(): [part] }),
            _ => json!({ kind.key(): part }),
        };
        serde_json::from_value(scene).unwrap()
    }

    fn any_value(&self, property: &Value) -> Value {
        let schema = self.alternatives(property)[0];
        match type_of(schema) {
            "boolean" => json!(true),
            "integer" | "number" => json!(1),
            "string" => schema.get("const").cloned().unwrap_or(json!("A")),
            "array" => {
                let length = schema["minItems"].as_u64().unwrap_or(0);
                (0..length).map(|_| self.any_value(&schema["items"])).collect()
            }
            _ => json!({}),
        }
    }
}

/// Describes a value that has numbers, with its limits and its unit. The schema's type says enough about the others.
fn describe_shape(spec: &KeySpec) -> Option<String> {
    let mut text = match spec.shape {
        Shape::Number => "number",
        Shape::Vector | Shape::Velocity => "`[x, y]`",
        Shape::Ends => "`[from, to]`",
        Shape::Interval => "number or `[least, most]`",
        Shape::Points => "list of `[x, y]`",
        Shape::PointOrBall => "ball, or `[x, y]`",
        _ => return None,
    }
    .to_owned();
    if !spec.range.unit.is_empty() {
        text += &format!(" in {}", spec.range.unit);
    }
    if spec.range.most <= LARGEST_LIMIT_SHOWN {
        text += &format!(", {} to {}", spec.range.least, spec.range.most);
    }
    Some(text)
}

fn section(heading: &str, table: &Value, rows: String) -> String {
    let about = description(table);
    format!("\n## {heading}\n\n{about}\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n{rows}")
}

fn heading(path: &str, is_list: bool) -> String {
    if is_list { format!("`[[{path}]]`") } else { format!("`[{path}]`") }
}

fn properties(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table["properties"].as_object().into_iter().flatten()
}

fn is_required(table: &Value, name: &str) -> bool {
    table["required"].as_array().is_some_and(|names| names.contains(&json!(name)))
}

/// The first JSON type that a schema allows. An optional key lists `null` after it.
fn type_of(schema: &Value) -> &str {
    schema["type"].as_str().or(schema["type"][0].as_str()).unwrap_or("object")
}

/// A doc comment as one line of Markdown, without Rust's links.
fn description(schema: &Value) -> String {
    let text = schema["description"].as_str().unwrap_or_default();
    text.replace('\n', " ").replace('|', "\\|").replace("[`", "`").replace("`]", "`")
}

fn as_toml(value: &Value) -> String {
    match value {
        Value::Array(list) => format!("[{}]", list.iter().map(as_toml).collect::<Vec<_>>().join(", ")),
        _ => value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string()),
    }
}
