//! `xtask-schema javascript|python|page` prints a JSON Schema of the data that crosses from Rust to that user.
//!
//! `xtask/src/types.rs` hands it to the generator of the language's types. This is a program of its own so that
//! `cargo xtask` starts without compiling the engine.

mod page;

use carom::statistics::{Packing, Recording};
use carom::summary::{FreeBodySummary, ImpactSummary, Summary};
use carom::{Passage, Scene};
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

/// The schema of each type, by the type's name.
type Definitions = serde_json::Map<String, Value>;

fn main() {
    let parts = match std::env::args().nth(1).as_deref() {
        Some("javascript") => vec![
            adjusted(scene(), &[forbid_null, allow_typed_arrays]),
            adjusted(results("State"), &[forbid_null]),
        ],
        // `load_scene` gives `None` for a key that is not set, so a scene's keys may be null here.
        Some("python") => {
            vec![adjusted(scene(), &[allow_numpy_arrays]), adjusted(results("Summary"), &[forbid_null])]
        }
        Some("page") => vec![adjusted(serialized(page::add_types), &[forbid_null])],
        _ => panic!("usage: xtask-schema javascript|python|page"),
    };
    let mut definitions = Definitions::new();
    for (name, schema) in parts.into_iter().flatten() {
        assert!(!definitions.contains_key(&name), "two types are called {name}; give one `schemars(rename)`");
        definitions.insert(name, schema);
    }
    // A generator writes only the types that the root leads to.
    let all: Vec<_> =
        definitions.keys().map(|name| json!({ "$ref": format!("#/definitions/{name}") })).collect();
    println!("{:#}", json!({ "title": "Data", "anyOf": all, "definitions": definitions }));
}

/// `Scene` and its parts.
fn scene() -> Definitions {
    let mut root = Scene::json_schema();
    let keys = root.as_object_mut().expect("a scene's schema is an object");
    let Some(Value::Object(mut definitions)) = keys.remove("definitions") else {
        panic!("a scene has parts")
    };
    keys.remove("title");
    keys.remove("$schema");
    root["properties"].as_object_mut().expect("a scene has keys").remove("$schema");
    definitions.insert("Scene".into(), root);
    definitions
}

/// What a world reports, and the names of its measures. The package calls a [`Summary`] `summary_name`.
fn results(summary_name: &str) -> Definitions {
    let mut definitions = serialized(|generator| {
        generator.subschema_for::<Summary>();
        generator.subschema_for::<ImpactSummary>();
        generator.subschema_for::<FreeBodySummary>();
        generator.subschema_for::<Packing>();
        generator.subschema_for::<Passage>();
    });
    let summary = definitions.remove("Summary").expect("it was just added");
    definitions.insert(summary_name.into(), summary);
    definitions.insert("MeasureName".into(), json!({ "type": "string", "enum": Recording::NAMES }));
    definitions
}

/// The types that `add_types` names, as Serde writes them.
fn serialized(add_types: fn(&mut SchemaGenerator)) -> Definitions {
    let mut generator = SchemaSettings::draft07().for_serialize().into_generator();
    add_types(&mut generator);
    generator.take_definitions(true)
}

/// Applies [`drop_bounds`] and then each adjustment to every schema in `definitions`, at any depth.
fn adjusted(mut definitions: Definitions, adjustments: &[fn(&mut Schema)]) -> Definitions {
    for definition in definitions.values_mut() {
        let schema: &mut Schema = definition.try_into().expect("a definition is a schema");
        RecursiveTransform(drop_bounds).transform(schema);
        for adjust in adjustments {
            RecursiveTransform(adjust).transform(schema);
        }
    }
    definitions
}

/// Removes what a type cannot express, for which the generators would make up needless types. A list of fixed length
/// keeps that length, and so becomes a tuple in TypeScript.
fn drop_bounds(schema: &mut Schema) {
    for keyword in ["default", "format", "minimum", "maximum", "maxLength", "uniqueItems"] {
        schema.remove(keyword);
    }
    if schema.get("minItems") != schema.get("maxItems") {
        schema.remove("minItems");
        schema.remove("maxItems");
    }
}

/// A key that may be left out is left out when it has no value, so it is never null.
fn forbid_null(object: &mut Schema) {
    let required = object.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let Some(Value::Object(properties)) = object.get_mut("properties") else { return };
    for (_, property) in properties.iter_mut().filter(|(key, _)| !required.contains(&json!(key))) {
        if let Some(Value::Array(choices)) = property.get_mut("anyOf") {
            choices.retain(|choice| choice["type"] != "null");
        }
        if let Some(Value::Array(types)) = property.get("type")
            && types.len() == 2
            && types[1] == "null"
        {
            property["type"] = types[0].clone();
        }
    }
}

/// Lets a typed array stand for a list of numbers, and a constant for a pair.
fn allow_typed_arrays(list: &mut Schema) {
    if is_list_of_numbers(list) {
        let is_pair = list.get("maxItems") == Some(&json!(2));
        list.insert(
            "tsType".into(),
            json!(if is_pair { "Readonly<[number, number]>" } else { "ArrayLike<number>" }),
        );
    }
}

/// Lets a tuple or a NumPy array stand for a list of numbers.
fn allow_numpy_arrays(list: &mut Schema) {
    if is_list_of_numbers(list) {
        let numbers = json_schema!({ "type": "string", "customTypePath": "carom._arrays.Numbers" });
        let is_nullable = list.get("type") != Some(&json!("array"));
        *list = if is_nullable { json_schema!({ "anyOf": [numbers, { "type": "null" }] }) } else { numbers };
    }
}

fn is_list_of_numbers(schema: &Schema) -> bool {
    schema.pointer("/items/type") == Some(&json!("number"))
}
