//! Reads keys that accept several kinds of value. Serde's untagged enums would not report what they found instead.

use std::fmt;

use serde::de::{Deserializer, Error, SeqAccess, Unexpected, Visitor};

pub enum Mixed {
    Number(f64),
    Text(String),
    Pair([f64; 2]),
}

/// Reads a value and passes it to `convert`. `expected` describes the accepted values, for the error message.
pub fn read<'de, D: Deserializer<'de>, T>(
    source: D,
    expected: &'static str,
    convert: fn(Mixed) -> Option<T>,
) -> Result<T, D::Error> {
    source.deserialize_any(Reader { expected, convert })
}

struct Reader<T> {
    expected: &'static str,
    convert: fn(Mixed) -> Option<T>,
}

impl<T> Reader<T> {
    fn take<E: Error>(&self, value: Mixed, found: Unexpected) -> Result<T, E> {
        (self.convert)(value).ok_or_else(|| E::invalid_type(found, self))
    }
}

impl<'de, T> Visitor<'de> for Reader<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        self.take(Mixed::Number(number), Unexpected::Float(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        self.take(Mixed::Text(text.to_owned()), Unexpected::Str(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<T, A::Error> {
        match (list.next_element()?, list.next_element()?, list.next_element::<f64>()?) {
            (Some(x), Some(y), None) => self.take(Mixed::Pair([x, y]), Unexpected::Seq),
            _ => Err(Error::invalid_type(Unexpected::Seq, &self)),
        }
    }
}
