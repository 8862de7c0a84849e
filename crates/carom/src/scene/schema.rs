//! The JSON Schema of scenes, derived from their types and doc comments.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use super::Scene;

/// What a fill's `radius` may be in a file.
#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its shape is used")]
pub enum NumberOrRange {
    Number(f64),
    Range([f64; 2]),
}

impl Scene {
    /// A JSON Schema of scene files, in TOML or JSON, for editors to complete and check them with.
    ///
    /// It has every key, with its type, default and meaning. [`Scene::parse`] also checks the values.
    pub fn json_schema() -> Value {
        // TOML's editors read no later draft.
        let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(for_scene_writers));
        let mut schema = settings.into_generator().into_root_schema_for::<Self>().to_value();
        schema["title"] = json!("Carom scene");
        schema["properties"]["$schema"] = json!({ "type": "string", "description": "Where this schema is." });
        schema
    }
}

/// Leaves out the Rust examples, and the defaults that TOML cannot write.
fn for_scene_writers(schema: &mut Schema) {
    if let Some(Value::String(text)) = schema.get_mut("description") {
        text.truncate(text.find("\n\n```").unwrap_or(text.len()));
    }
    if matches!(schema.get("default"), Some(Value::Null | Value::Object(_))) {
        schema.remove("default");
    }
}
