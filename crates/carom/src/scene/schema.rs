//! The JSON Schema of scenes, from their types, their doc comments and the table of keys.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use super::definition::{FORMAT, Scene};
use super::keys::{KeySpec, Kind, Shape};
use super::ranges::{LONGEST_NAME, MOST_BALLS};

impl Scene {
    /// A JSON Schema of scene files, in TOML or JSON, for editors to complete and check them with.
    ///
    /// It has every key, with its type, range, default and meaning. [`Scene::parse`] also checks that the
    /// values fit together.
    pub fn json_schema() -> Value {
        // Use draft 7, since the TOML editors read no later draft.
        let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(for_scene_writers));
        let mut schema = settings.into_generator().into_root_schema_for::<Self>().to_value();
        schema["title"] = json!("Carom scene");
        schema["properties"]["$schema"] = json!({ "type": "string", "description": "Where this schema is." });
        schema["properties"]["format"]["minimum"] = json!(1);
        schema["properties"]["format"]["maximum"] = json!(FORMAT);
        schema["definitions"]["Rail"]["properties"]["points"]["minItems"] = json!(2);
        let balls = &mut schema["definitions"]["Burst"]["properties"]["balls"];
        (balls["minItems"], balls["uniqueItems"]) = (json!(2), json!(true));
        for &kind in Kind::ALL {
            if kind.is_list() {
                schema["properties"][kind.key()]["maxItems"] = json!(kind.most());
            }
            let table =
                if kind == Kind::Scene { &mut schema } else { &mut schema["definitions"][kind.type_name()] };
            kind.specs().iter().for_each(|spec| add_limits(spec, &mut table["properties"][spec.name]));
        }
        // Each column gets the limits of the ball's key with the same name, or else the limits of `position`.
        let columns = schema["definitions"]["Columns"]["properties"].as_object_mut();
        for (name, column) in columns.into_iter().flatten() {
            let position = Kind::Ball.spec("position").expect("a ball has one");
            add_limits(Kind::Ball.spec(name).unwrap_or(position), column);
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

/// What a source's `radius` may be.
#[derive(JsonSchema)]
#[serde(untagged)]
#[allow(dead_code)]
pub enum SourceRadius {
    One(f64),
    Range([f64; 2]),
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

/// Removes the Rust examples from a schema's description, and removes defaults that TOML cannot write.
fn for_scene_writers(schema: &mut Schema) {
    if let Some(Value::String(text)) = schema.get_mut("description") {
        text.truncate(text.find("\n\n```").unwrap_or(text.len()));
    }
    if matches!(schema.get("default"), Some(Value::Null | Value::Object(_))) {
        schema.remove("default");
    }
}

/// Adds the limits of `spec` to each number and name in `schema`, including nested lists and alternatives.
fn add_limits(spec: &KeySpec, schema: &mut Value) {
    let kinds = schema["type"].as_array().cloned().unwrap_or_else(|| vec![schema["type"].clone()]);
    let allows = |kind: &str| kinds.iter().any(|allowed| allowed == kind);
    let names_balls = matches!(spec.shape, Shape::Names | Shape::PointOrBall);
    if allows("number") {
        (schema["minimum"], schema["maximum"]) = (json!(spec.range.least), json!(spec.range.most));
    }
    if allows("integer") && spec.shape == Shape::Whole {
        schema["maximum"] = json!(spec.range.most as u64);
    }
    if allows("integer") && names_balls {
        schema["maximum"] = json!(MOST_BALLS - 1);
    }
    if allows("string") && (names_balls || spec.shape == Shape::Label) {
        schema["maxLength"] = json!(LONGEST_NAME);
    }
    for inner in ["items", "additionalProperties"] {
        schema.get_mut(inner).into_iter().for_each(|inner| add_limits(spec, inner));
    }
    let alternatives = schema.get_mut("anyOf").and_then(Value::as_array_mut);
    alternatives.into_iter().flatten().for_each(|alternative| add_limits(spec, alternative));
}
