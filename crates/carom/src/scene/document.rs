//! Parses TOML and JSON into one kind of tree, whose nodes know their position in the text.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use crate::error::Error;

/// The longest line that a syntax error quotes, in bytes.
const LONGEST_QUOTE: usize = 80;

/// A text that is valid TOML or JSON.
pub struct Document<'a> {
    text: &'a str,
    root: Root<'a>,
}

enum Root<'a> {
    Toml(DeValue<'a>),
    Json(&'a RawValue),
}

/// A value of the document. JSON is parsed one level at a time, by [`Node::value`].
#[derive(Clone, Copy)]
pub enum Node<'a> {
    /// A TOML value, with the byte offset at which the value or its key starts.
    Toml(&'a DeValue<'a>, usize),
    Json(&'a RawValue),
}

pub enum Value<'a> {
    Null,
    Bool(bool),
    /// A number, with its exact value if it is an integer that is not negative.
    Number(f64, Option<u64>),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Table(Vec<(Cow<'a, str>, Node<'a>)>),
    /// A description of a value that no key of a scene takes.
    Other(&'static str),
}

impl<'a> Document<'a> {
    /// Parses `text` as JSON if it starts with a brace, and as TOML otherwise.
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let root = if text.trim_start().starts_with('{') {
            serde_json::from_str(text).map(Root::Json).map_err(|error| {
                let message = error.to_string();
                let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                syntax_error(text, "JSON", cause, Some(error.line()))
            })
        } else {
            DeTable::parse(text).map(|table| Root::Toml(DeValue::Table(table.into_inner()))).map_err(
                |error| {
                    let line = error.span().map(|span| line_at(text, span.start));
                    syntax_error(text, "TOML", &error.message().trim().replace('\n', "; "), line)
                },
            )
        };
        Ok(Self { text, root: root? })
    }

    pub fn root(&self) -> Node<'_> {
        match &self.root {
            Root::Toml(value) => Node::Toml(value, 0),
            Root::Json(raw) => Node::Json(raw),
        }
    }

    /// The line, from 1, on which one of this document's nodes starts.
    pub fn line_of(&self, node: Node) -> usize {
        match node {
            Node::Toml(_, start) => line_at(self.text, start),
            Node::Json(raw) => line_at(self.text, raw.get().as_ptr().addr() - self.text.as_ptr().addr()),
        }
    }
}

fn line_at(text: &str, byte: usize) -> usize {
    text.bytes().take(byte).filter(|&byte| byte == b'\n').count() + 1
}

fn syntax_error(text: &str, format: &str, cause: &str, line: Option<usize>) -> Error {
    let quote = line.and_then(|line| text.lines().nth(line.checked_sub(1)?)).map(str::trim_ascii);
    let quote = quote.filter(|quote| (1..=LONGEST_QUOTE).contains(&quote.len()));
    let quote = quote.map(|quote| format!(", in {quote:?}")).unwrap_or_default();
    Error::bad_input(format!("this is not a valid scene in {format}: {cause}{quote}")).on_line(line)
}

impl<'a> Node<'a> {
    pub fn value(self) -> Value<'a> {
        match self {
            Self::Toml(value, _) => toml_value(value).unwrap_or(Value::Other("an integer of over 64 bits")),
            Self::Json(raw) => json_value(raw.get()).unwrap_or(Value::Other("text that is not Unicode")),
        }
    }

    pub fn is_null(self) -> bool {
        matches!(self, Self::Json(raw) if raw.get() == "null")
    }

    pub fn key(self, wanted: &str) -> Option<Self> {
        let Value::Table(entries) = self.value() else { return None };
        entries.into_iter().find(|(key, _)| key == wanted).map(|(_, node)| node)
    }

    pub fn index(self, wanted: usize) -> Option<Self> {
        let Value::List(items) = self.value() else { return None };
        items.get(wanted).copied()
    }
}

fn toml_value<'a>(value: &'a DeValue<'a>) -> Option<Value<'a>> {
    Some(match value {
        DeValue::Boolean(flag) => Value::Bool(*flag),
        DeValue::Integer(digits) => match u64::from_str_radix(digits.as_str(), digits.radix()) {
            Ok(whole) => Value::Number(whole as f64, Some(whole)),
            Err(_) if digits.radix() == 10 => Value::Number(digits.as_str().parse().ok()?, None),
            Err(_) => return None,
        },
        DeValue::Float(digits) => Value::Number(digits.as_str().parse().ok()?, None),
        DeValue::String(text) => Value::Text(Cow::Borrowed(text)),
        DeValue::Datetime(_) => Value::Other("a date or a time"),
        DeValue::Array(items) => {
            Value::List(items.iter().map(|item| Node::Toml(item.get_ref(), item.span().start)).collect())
        }
        DeValue::Table(table) => Value::Table(
            table
                .iter()
                .map(|(key, value)| {
                    (Cow::from(&**key.get_ref()), Node::Toml(value.get_ref(), key.span().start))
                })
                .collect(),
        ),
    })
}

fn json_value(raw: &str) -> Option<Value<'_>> {
    Some(match raw.as_bytes().first()? {
        b'n' => Value::Null,
        b't' | b'f' => Value::Bool(raw == "true"),
        b'"' => Value::Text(Cow::Owned(serde_json::from_str(raw).ok()?)),
        b'[' => Value::List(serde_json::from_str::<Vec<_>>(raw).ok()?.into_iter().map(Node::Json).collect()),
        b'{' => serde_json::Deserializer::from_str(raw).deserialize_map(JsonTable).ok()?,
        _ => Value::Number(raw.parse().ok()?, raw.parse().ok()),
    })
}

/// Reads a JSON object as a list of entries. Unlike a map, a list keeps a repeated key, so that it can be refused.
struct JsonTable;

impl<'de> Visitor<'de> for JsonTable {
    type Value = Value<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Value<'de>, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, raw)) = table.next_entry::<String, _>()? {
            entries.push((key.into(), Node::Json(raw)));
        }
        Ok(Value::Table(entries))
    }
}
