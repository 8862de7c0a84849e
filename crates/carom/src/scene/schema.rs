//! The JSON Schema of scenes, derived from their types and doc comments.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use super::definition::{FORMAT, Scene};
use super::ranges::{
    CROWD_OVERLAP, DEGREES, ENERGY, FREQUENCY, FRICTION, INERTIA, LARGEST, LENGTH, LONGEST_NAME, MASS,
    MOST_BALLS, MOST_BURSTS, MOST_CHANGES, MOST_JOINTS, MOST_PAIRS, RADIUS, RESTITUTION, TIME,
};

impl Scene {
    /// A JSON Schema of scene files, in TOML or JSON, for editors to complete and check them with.
    ///
    /// It has every key, with its type, range, default and meaning. [`Scene::parse`] also checks that the
    /// values fit together.
    pub fn json_schema() -> Value {
        // TOML's editors read no later draft.
        let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(for_scene_writers));
        let mut schema = settings.into_generator().into_root_schema_for::<Self>().to_value();
        schema["title"] = json!("Carom scene");
        schema["properties"]["$schema"] = json!({ "type": "string", "description": "Where this schema is." });
        schema["definitions"]["Rail"]["properties"]["points"]["minItems"] = json!(2);
        let balls = &mut schema["definitions"]["Burst"]["properties"]["balls"];
        (balls["minItems"], balls["uniqueItems"]) = (json!(2), json!(true));
        for (key, most) in [
            ("string", MOST_JOINTS),
            ("rod", MOST_JOINTS),
            ("burst", MOST_BURSTS),
            ("change", MOST_CHANGES),
            ("pair", MOST_PAIRS),
        ] {
            schema["properties"][key]["maxItems"] = json!(most);
        }
        schema
    }
}

/// What a fill's `radius` may be.
#[derive(JsonSchema)]
#[schemars(inline, untagged)]
#[expect(dead_code, reason = "only its schema is used")]
pub enum FillRadius {
    Number(f64),
    Range([f64; 2]),
    BySpecies(std::collections::BTreeMap<String, f64>),
}

/// What a fill's `mass` may be.
#[derive(JsonSchema)]
#[schemars(inline, untagged)]
#[expect(dead_code, reason = "only its schema is used")]
pub enum FillMass {
    Number(f64),
    BySpecies(std::collections::BTreeMap<String, f64>),
}

/// A ball's name, or its index if it has none.
#[derive(JsonSchema)]
#[schemars(inline, untagged)]
#[expect(dead_code, reason = "only its schema is used")]
pub enum NameOrIndex {
    Name(String),
    Index(usize),
}

/// What stands at a key of a change: its value, or the rest of a dotted key.
#[derive(JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
pub enum Setting {
    Value(super::change::Value),
    Table(std::collections::BTreeMap<String, Setting>),
}

/// Adds the ranges, and leaves out the Rust examples and the defaults that TOML cannot write.
fn for_scene_writers(schema: &mut Schema) {
    if let Some(Value::String(text)) = schema.get_mut("description") {
        text.truncate(text.find("\n\n```").unwrap_or(text.len()));
    }
    if matches!(schema.get("default"), Some(Value::Null | Value::Object(_))) {
        schema.remove("default");
    }
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    properties.into_iter().flatten().for_each(|(key, property)| add_range(key, property));
}

/// Bounds each number in a key's value, however deep in lists, and the length of a label.
fn add_range(key: &str, schema: &mut Value) {
    let allows = |schema: &Value, kind: &str| {
        schema["type"] == kind || schema["type"].as_array().is_some_and(|kinds| kinds.contains(&json!(kind)))
    };
    if allows(schema, "number") {
        let range = match key {
            "radius" => RADIUS,
            "length" => LENGTH,
            "time" => TIME,
            "energy" | "temperature" => ENERGY,
            "frequency" | "rate" => FREQUENCY,
            "degrees" => DEGREES,
            "force" => -LARGEST * MASS.end()..=LARGEST * MASS.end(),
            "mass" => MASS,
            "restitution" => RESTITUTION,
            "friction" | "rolling_resistance" => FRICTION,
            "inertia" => INERTIA,
            "crowd_overlap" => CROWD_OVERLAP,
            "speed" | "rest_speed" | "floor_resistance" | "table_resistance" | "spin_resistance" => {
                0.0..=LARGEST
            }
            _ => -LARGEST..=LARGEST,
        };
        (schema["minimum"], schema["maximum"]) = (json!(range.start()), json!(range.end()));
    }
    match key {
        "format" => (schema["minimum"], schema["maximum"]) = (json!(1), json!(FORMAT)),
        "count" => schema["maximum"] = json!(MOST_BALLS),
        "ball" | "balls" | "to" if allows(schema, "integer") => schema["maximum"] = json!(MOST_BALLS - 1),
        "name" | "species" | "between" | "ball" | "balls" | "to" if allows(schema, "string") => {
            schema["maxLength"] = json!(LONGEST_NAME)
        }
        _ => {}
    }
    schema.get_mut("items").into_iter().for_each(|items| add_range(key, items));
    if matches!(key, "radius" | "mass") {
        schema.get_mut("additionalProperties").into_iter().for_each(|values| add_range(key, values));
    }
    let choices = schema.get_mut("anyOf").and_then(Value::as_array_mut);
    choices.into_iter().flatten().for_each(|choice| add_range(key, choice));
}
