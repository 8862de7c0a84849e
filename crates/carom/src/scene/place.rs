//! From a key of a scene to the line of its text.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::read::read_with;

#[derive(Clone, Debug, PartialEq)]
enum Step {
    Key(&'static str),
    Index(usize),
}

/// The way to a value in a scene, such as the `radius` of the second `ball`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place(Vec<Step>);

impl Place {
    pub fn entry(list: &'static str, index: usize) -> Self {
        Self(vec![Step::Key(list), Step::Index(index)])
    }

    pub fn key(&self, key: &'static str) -> Self {
        Self(self.0.iter().cloned().chain([Step::Key(key)]).collect())
    }

    /// Reads `text` again and fails on purpose at this place, since either format's errors know their
    /// line. A value that was left to its default is found at the table that lacks it.
    pub fn line_in(&self, text: &str) -> Option<usize> {
        (1..=self.0.len()).rev().find_map(|depth| read_with(text, Probe(&self.0[..depth])).err()?.line)
    }
}

struct Probe<'a>(&'a [Step]);

impl<'de> DeserializeSeed<'de> for Probe<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        source.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Probe<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("nothing")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<(), A::Error> {
        let [Step::Key(wanted), rest @ ..] = self.0 else { return Err(de::Error::custom("found")) };
        while let Some(key) = table.next_key::<String>()? {
            if key == *wanted {
                table.next_value_seed(Probe(rest))?;
            } else {
                table.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let [Step::Index(wanted), rest @ ..] = self.0 else { return Err(de::Error::custom("found")) };
        for _ in 0..*wanted {
            list.next_element::<IgnoredAny>()?;
        }
        list.next_element_seed(Probe(rest))?;
        while list.next_element::<IgnoredAny>()?.is_some() {}
        Ok(())
    }
}
