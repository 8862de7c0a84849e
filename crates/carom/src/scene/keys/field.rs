//! Reaches the fields of a scene's structs without knowing their types, so that one piece of code serves every key.

use std::sync::{Arc, LazyLock};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::spec::KeySpec;
use crate::model::Side;
use crate::scene::{
    ActingSide, ActingSides, Arrangement, AttractorLook, Backdrop, Bath, ColorBy, Columns, Distribution, End,
    ImpactLaw, Look, Value,
};

/// Reading and writing any field as JSON.
pub trait AsJson {
    fn json(&self) -> Json;
    /// Sets the field from `json`. Fails, and leaves the field unchanged, if `json` has the wrong type.
    fn set_json(&mut self, json: Json) -> serde_json::Result<()>;
}

impl<T: Serialize + DeserializeOwned> AsJson for T {
    fn json(&self) -> Json {
        serde_json::to_value(self).expect("a scene has only lists, numbers and text")
    }

    fn set_json(&mut self, json: Json) -> serde_json::Result<()> {
        *self = serde_json::from_value(json)?;
        Ok(())
    }
}

/// The value of one key. The checks read it directly, since JSON is slow for a million balls and has no NaN.
pub trait Field: AsJson {
    /// The field's floating-point numbers, in the order in which they are written.
    fn numbers(&self) -> &[f64] {
        &[]
    }

    fn text(&self) -> Option<&str> {
        None
    }

    /// Whether the field can have no value at all, not even a default.
    fn is_optional(&self) -> bool {
        false
    }
}

impl Field for f64 {
    fn numbers(&self) -> &[f64] {
        std::slice::from_ref(self)
    }
}

impl Field for [f64; 2] {
    fn numbers(&self) -> &[f64] {
        self
    }
}

impl Field for [[f64; 2]; 2] {
    fn numbers(&self) -> &[f64] {
        self.as_flattened()
    }
}

impl Field for Vec<[f64; 2]> {
    fn numbers(&self) -> &[f64] {
        self.as_flattened()
    }
}

impl Field for End {
    fn numbers(&self) -> &[f64] {
        if let Self::Point(point) = self { point } else { &[] }
    }
}

impl Field for String {
    fn text(&self) -> Option<&str> {
        Some(self)
    }
}

impl<T: Field + Serialize + DeserializeOwned> Field for Option<T> {
    fn numbers(&self) -> &[f64] {
        self.as_ref().map_or(&[], T::numbers)
    }

    fn text(&self) -> Option<&str> {
        self.as_ref()?.text()
    }

    fn is_optional(&self) -> bool {
        true
    }
}

impl Field for bool {}
impl Field for u32 {}
impl Field for u64 {}
impl Field for i64 {}
impl Field for usize {}
impl Field for ImpactLaw {}
impl Field for ColorBy {}
impl Field for Look {}
impl Field for AttractorLook {}
impl Field for Backdrop {}
impl Field for Arrangement {}
impl Field for Distribution {}
impl Field for [String; 2] {}
impl Field for Vec<String> {}
impl Field for Vec<(String, Value)> {}
impl Field for Arc<Columns> {}

/// A struct whose fields are listed in the table of keys. The methods list the fields in the table's order.
pub trait Keyed {
    fn specs(&self) -> &'static [KeySpec];
    fn fields(&self) -> Vec<&dyn Field>;
    fn fields_mut(&mut self) -> Vec<&mut dyn Field>;
    fn field(&self, name: &str) -> Option<&dyn Field>;
}

/// The storage for a scene's parts of one kind, such as its list of balls.
pub trait Entries {
    fn count(&self) -> usize {
        1
    }

    fn entry(&self, index: usize) -> &dyn Keyed;
    /// Returns the part at `index` for changing. A side's table or the bath is added if the scene lacks it.
    fn entry_mut(&mut self, index: usize) -> &mut dyn Keyed;
}

impl<T: Keyed> Entries for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn entry(&self, index: usize) -> &dyn Keyed {
        &self[index]
    }

    fn entry_mut(&mut self, index: usize) -> &mut dyn Keyed {
        &mut self[index]
    }
}

impl Entries for ActingSides {
    fn count(&self) -> usize {
        Side::ALL.len()
    }

    fn entry(&self, index: usize) -> &dyn Keyed {
        static PLAIN: LazyLock<ActingSide> = LazyLock::new(ActingSide::default);
        [&self.left, &self.right, &self.floor, &self.ceiling][index].as_ref().unwrap_or(&PLAIN)
    }

    fn entry_mut(&mut self, index: usize) -> &mut dyn Keyed {
        ActingSides::entry(self, Side::ALL[index])
    }
}

impl Entries for Option<Bath> {
    fn entry(&self, _: usize) -> &dyn Keyed {
        self.as_ref().unwrap_or(&Bath { temperature: 0.0, rate: 0.0 })
    }

    fn entry_mut(&mut self, _: usize) -> &mut dyn Keyed {
        self.get_or_insert_default()
    }
}

/// The scene itself and its box are single tables.
impl<T: Keyed> Entries for T {
    fn entry(&self, _: usize) -> &dyn Keyed {
        self
    }

    fn entry_mut(&mut self, _: usize) -> &mut dyn Keyed {
        self
    }
}
