//! From a document's tree to a scene's types.
//!
//! Going through one `Deserializer` for both formats keeps the browser build small, and lets a misfit
//! say where it is.

use std::borrow::Cow;
use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Place;
use super::document::{Node, Value};
use crate::error::place::Step;

/// A value that its type cannot take.
#[derive(Debug)]
pub struct Misfit {
    pub cause: Box<Cause>,
    pub place: Place,
}

#[derive(Debug)]
pub enum Cause {
    /// What was written, and what could have been.
    UnknownKey(String, &'static [&'static str]),
    UnknownWord(String, &'static [&'static str]),
    MissingKey(&'static str),
    RepeatedKey,
    /// What was found, and what was wanted.
    Shape(String, String),
    Other(String),
}

impl From<Cause> for Misfit {
    fn from(cause: Cause) -> Self {
        Self { cause: Box::new(cause), place: Place::default() }
    }
}

impl Misfit {
    fn inside(self, step: Step) -> Self {
        Self { place: self.place.inside(step), ..self }
    }

    fn shape(found: &Value, wanted: &dyn de::Expected) -> Self {
        let found = match found {
            Value::Null => "null".to_owned(),
            Value::Flag(flag) => flag.to_string(),
            Value::Number(number, _) => format!("{number:?}"),
            Value::Text(text) => format!("the text {:?}", text.chars().take(40).collect::<String>()),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Table(_) => "a table".to_owned(),
            Value::Other(words) => (*words).to_owned(),
        };
        Cause::Shape(found, wanted.to_string()).into()
    }
}

impl de::Error for Misfit {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Cause::Other(message.to_string()).into()
    }

    fn unknown_field(key: &str, allowed: &'static [&'static str]) -> Self {
        Cause::UnknownKey(key.to_owned(), allowed).into()
    }

    fn unknown_variant(word: &str, allowed: &'static [&'static str]) -> Self {
        Cause::UnknownWord(word.to_owned(), allowed).into()
    }

    fn missing_field(key: &'static str) -> Self {
        Cause::MissingKey(key).into()
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self { place: Place::default().key(key), ..Cause::RepeatedKey.into() }
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value does not fit its key")
    }
}

impl std::error::Error for Misfit {}

impl<'de> Deserializer<'de> for Node<'de> {
    type Error = Misfit;

    /// Serves the types that take any of several shapes.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.open() {
            Value::Number(number, _) => visitor.visit_f64(number),
            Value::List(items) => visitor.visit_seq(Items(items.into_iter().enumerate())),
            other => Err(Misfit::shape(&other, &visitor)),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.open() {
            Value::Flag(flag) => visitor.visit_bool(flag),
            other => Err(Misfit::shape(&other, &"true or false")),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.open() {
            Value::Number(number, _) => visitor.visit_f64(number),
            other => Err(Misfit::shape(&other, &"a number")),
        }
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.open() {
            Value::Number(_, Some(whole)) => visitor.visit_u64(whole),
            Value::Number(number, None) if number == number as u64 as f64 => visitor.visit_u64(number as u64),
            other => Err(Misfit::shape(&other, &"a whole number, 0 or more")),
        }
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        self.deserialize_u64(visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_str(&text(self)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        visitor.visit_enum(StrDeserializer::new(&text(self)?))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.open() {
            Value::List(items) => visitor.visit_seq(Items(items.into_iter().enumerate())),
            other => Err(Misfit::shape(&other, &"a list")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Misfit> {
        match self.open() {
            Value::List(items) if items.len() == length => {
                visitor.visit_seq(Items(items.into_iter().enumerate()))
            }
            other => Err(Misfit::shape(&other, &"a pair such as [0, 1]")),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        match self.open() {
            Value::Table(entries) => visitor.visit_map(Entries { rest: entries.into_iter(), current: None }),
            other => Err(Misfit::shape(&other, &visitor)),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct map
        identifier ignored_any
    }
}

fn text(node: Node<'_>) -> Result<Cow<'_, str>, Misfit> {
    match node.open() {
        Value::Text(text) => Ok(text),
        other => Err(Misfit::shape(&other, &"text in quotes")),
    }
}

struct Items<'a>(std::iter::Enumerate<std::vec::IntoIter<Node<'a>>>);

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = Misfit;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Misfit> {
        let Some((index, node)) = self.0.next() else { return Ok(None) };
        seed.deserialize(node).map(Some).map_err(|misfit| misfit.inside(Step::Index(index)))
    }
}

struct Entries<'a> {
    rest: std::vec::IntoIter<(Cow<'a, str>, Node<'a>)>,
    current: Option<(Cow<'a, str>, Node<'a>)>,
}

impl Entries<'_> {
    fn locate(&self, misfit: Misfit) -> Misfit {
        self.current.iter().fold(misfit, |misfit, (key, _)| misfit.inside(Step::Key(key.to_string().into())))
    }
}

impl<'de> MapAccess<'de> for Entries<'de> {
    type Error = Misfit;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Misfit> {
        // An editor finds a JSON file's schema by this key.
        self.current = self.rest.find(|(key, _)| key != "$schema");
        let Some((key, _)) = &self.current else { return Ok(None) };
        seed.deserialize(StrDeserializer::new(key)).map(Some).map_err(|misfit| self.locate(misfit))
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Misfit> {
        let &(_, node) = self.current.as_ref().expect("serde reads a key before its value");
        seed.deserialize(node).map_err(|misfit| self.locate(misfit))
    }
}
