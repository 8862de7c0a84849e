use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::error::Error;

/// New values for some of a scene's keys, from a given time on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with a time and `set`")]
#[non_exhaustive]
pub struct Change {
    /// When it happens, in seconds.
    pub time: f64,
    /// The keys and their new values, such as { "side.right.velocity" = 0, "rail.0.solid" = false }.
    #[serde(serialize_with = "write_table", deserialize_with = "read_table")]
    #[cfg_attr(
        feature = "schema",
        schemars(with = "std::collections::BTreeMap<String, super::schema::Setting>")
    )]
    pub set: Vec<(String, Value)>,
}

impl Change {
    /// A change that sets these keys together at `time`.
    pub fn new(time: f64, set: &[(&str, Value)]) -> Self {
        Self { time, set: set.iter().map(|&(key, value)| (key.to_owned(), value)).collect() }
    }

    /// A change at time 0, from the JSON of its `set`. The bindings to other languages use this.
    #[doc(hidden)]
    pub fn from_json(set: &str) -> Result<Self, Error> {
        let set = serde_json::from_str::<serde_json::Value>(set).and_then(read_table);
        Ok(Self {
            time: 0.0,
            set: set.map_err(|error| Error::bad_input(format!("cannot set that: {error}")))?,
        })
    }
}

/// The value of a key that can change in a run. `false` takes away a number that is optional.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "a number, true or false, or a pair such as [0, -9.81]")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Value {
    Number(f64),
    Flag(bool),
    Vector([f64; 2]),
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<[f64; 2]> for Value {
    fn from(vector: [f64; 2]) -> Self {
        Self::Vector(vector)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Vector(vector) => write!(f, "{vector:?}"),
        }
    }
}

pub(super) fn write_table<S: Serializer>(set: &[(String, Value)], target: S) -> Result<S::Ok, S::Error> {
    target.collect_map(set.iter().map(|(key, value)| (key, value)))
}

pub(super) fn read_table<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<(String, Value)>, D::Error> {
    let mut set = Vec::new();
    source.deserialize_map(Reader { key: None, set: &mut set }).map(|()| set)
}

/// Reads the value at `key` into `set`. TOML parses an unquoted dotted key as nested tables, so this rejoins the key.
struct Reader<'a> {
    key: Option<String>,
    set: &'a mut Vec<(String, Value)>,
}

impl Reader<'_> {
    fn take<E>(self, value: impl Into<Value>) -> Result<(), E> {
        self.set.push((self.key.unwrap_or_default(), value.into()));
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        source.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.key {
            None => "a table such as { \"side.right.velocity\" = 0 }",
            Some(_) => "a number, true or false, or a pair such as [0, -9.81]",
        })
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<(), E> {
        self.take(flag)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        self.take(number)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.take(number as f64)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.take(number as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<(), A::Error> {
        self.take(<[f64; 2]>::deserialize(de::value::SeqAccessDeserializer::new(list))?)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<(), A::Error> {
        /// The most dots in a key whose value is a nested table. Without a limit, JSON could nest without end.
        const MOST_DOTS: usize = 3;
        if self.key.as_ref().is_some_and(|outer| outer.matches('.').count() >= MOST_DOTS) {
            return Err(de::Error::invalid_type(de::Unexpected::Map, &self));
        }
        while let Some(name) = table.next_key::<String>()? {
            let key = Some(self.key.as_ref().map_or(name.clone(), |outer| format!("{outer}.{name}")));
            table.next_value_seed(Reader { key, set: self.set })?;
        }
        Ok(())
    }
}
