//! Deserializes a document's tree into the scene's types.
//!
//! The deserializers of `toml` and `serde_json` are not used: their errors are fixed sentences about Rust types, they
//! reject `count = 1e6`, and they accept a list where a table is expected.

use std::fmt;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserialize, Deserializer, Expected, IntoDeserializer, Unexpected, Visitor};
use serde_path_to_error::Segment;

use super::document::{Node, Value};
use crate::error::place::Place;

/// Why a value does not fit its type.
#[derive(Debug)]
pub enum DecodeError {
    /// The key that was written, and the keys that the table allows.
    UnknownKey(String, &'static [&'static str]),
    UnknownWord(String, &'static [&'static str]),
    MissingKey(&'static str),
    RepeatedKey(&'static str),
    WrongType {
        found: String,
        expected: String,
    },
    Other(String),
}

pub fn decode<'a, T: Deserialize<'a>>(root: Node<'a>) -> Result<T, (DecodeError, Place)> {
    serde_path_to_error::deserialize(root).map_err(|error| {
        let place = error.path().iter().fold(Place::default(), |place, segment| match segment {
            Segment::Seq { index } => place.index(*index),
            Segment::Map { key } => place.key(key),
            _ => place,
        });
        match error.into_inner() {
            error @ DecodeError::RepeatedKey(key) => (error, place.key(key)),
            error => (error, place),
        }
    })
}

impl de::Error for DecodeError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Float(number) => Value::Number(number, None),
            Unexpected::Str(text) => Value::Text(text.into()),
            Unexpected::Bool(flag) => Value::Bool(flag),
            Unexpected::Map => Value::Other("a table"),
            Unexpected::Seq => Value::Other("a list"),
            _ => Value::Other("another kind of value"),
        };
        wrong_type(found, expected)
    }

    fn unknown_field(key: &str, allowed: &'static [&'static str]) -> Self {
        Self::UnknownKey(key.to_owned(), allowed)
    }

    fn unknown_variant(word: &str, allowed: &'static [&'static str]) -> Self {
        Self::UnknownWord(word.to_owned(), allowed)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::MissingKey(key)
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::RepeatedKey(key)
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value does not fit its key")
    }
}

impl std::error::Error for DecodeError {}

fn wrong_type(found: Value, expected: &dyn Expected) -> DecodeError {
    let found = match found {
        Value::Null => "null".to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number, _) => format!("{number:?}"),
        Value::Text(text) => format!("the text {:?}", text.chars().take(40).collect::<String>()),
        Value::List(items) => format!("a list of {}", items.len()),
        Value::Table(_) => "a table".to_owned(),
        Value::Other(words) => words.to_owned(),
    };
    DecodeError::WrongType { found, expected: expected.to_string() }
}

/// Defines a `Deserializer` method that accepts the given kinds of value. For any other it says what was expected.
macro_rules! accept {
    ($method:ident($($name:tt: $type:ty),*), $visitor:ident, $expected:expr, $($kind:pat $(if $guard:expr)? => $visit:expr),+) => {
        fn $method<V: Visitor<'de>>(self, $($name: $type,)* $visitor: V) -> Result<V::Value, DecodeError> {
            match self.value() {
                $($kind $(if $guard)? => $visit,)+
                other => Err(wrong_type(other, &$expected)),
            }
        }
    };
}

impl<'de> Deserializer<'de> for Node<'de> {
    type Error = DecodeError;

    accept!(deserialize_bool(), visitor, "true or false", Value::Bool(flag) => visitor.visit_bool(flag));
    accept!(deserialize_f64(), visitor, "a number", Value::Number(number, _) => visitor.visit_f64(number));
    accept!(deserialize_i64(), visitor, "a whole number",
        Value::Number(number, _) if number == number as i64 as f64 => visitor.visit_i64(number as i64));
    accept!(deserialize_u64(), visitor, "a whole number, 0 or more",
        Value::Number(_, Some(whole)) => visitor.visit_u64(whole),
        Value::Number(number, None) if number == number as u64 as f64 => visitor.visit_u64(number as u64));
    accept!(deserialize_string(), visitor, "text in quotes", Value::Text(text) => visitor.visit_str(&text));
    accept!(deserialize_enum(_: &str, _: &[&str]), visitor, "text in quotes",
        Value::Text(text) => visitor.visit_enum(text.into_deserializer()));
    accept!(deserialize_seq(), visitor, "a list", Value::List(items) => visit_list(items, visitor));
    accept!(deserialize_tuple(length: usize), visitor, "a pair such as [0, 1]",
        Value::List(items) if items.len() == length => visit_list(items, visitor));
    accept!(deserialize_struct(name: &str, _: &[&str]), visitor, visitor, Value::Table(entries) => {
        let fields = entries.into_iter().filter(|(key, value)| is_field(name, key, *value));
        visitor.visit_map(MapDeserializer::new(fields))
    });
    accept!(deserialize_map(), visitor, visitor,
        Value::Table(entries) => visitor.visit_map(MapDeserializer::new(entries.into_iter())));
    // For the keys that take more than one kind of value.
    accept!(deserialize_any(), visitor, visitor,
        Value::Bool(flag) => visitor.visit_bool(flag),
        Value::Table(entries) => visitor.visit_map(MapDeserializer::new(entries.into_iter())),
    Value::Text(text) => visitor.visit_str(&text),
    Value::Number(number, _) => visitor.visit_f64(number),
    Value::List(items) if items.len() == 2 && items.iter().all(|item| matches!(item.value(), Value::Number(..))) => {
        visit_list(items, visitor)
    });

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        self.deserialize_u64(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct identifier
    }
}

/// Whether an entry is deserialized as a field of the struct `name`. Two kinds are not: `$schema`, which is for
/// editors, and a fill's tables by species, which are read separately.
fn is_field(name: &str, key: &str, value: Node) -> bool {
    key != "$schema" && !(name == "Fill" && is_by_species(key, value))
}

/// Whether this entry of a fill is a table by species.
pub fn is_by_species(key: &str, value: Node) -> bool {
    matches!(key, "radius" | "mass") && matches!(value.value(), Value::Table(_))
}

fn visit_list<'de, V: Visitor<'de>>(items: Vec<Node<'de>>, visitor: V) -> Result<V::Value, DecodeError> {
    visitor.visit_seq(SeqDeserializer::new(items.into_iter()))
}

impl<'de> IntoDeserializer<'de, DecodeError> for Node<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
