use serde::{Deserialize, Serialize};

/// Balls as a table: one list for each property, all of one length. An optional list may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table with the lists x, y and radius")]
#[non_exhaustive]
pub struct Columns {
    /// The x of each centre.
    pub x: Vec<f64>,
    /// The y of each centre.
    pub y: Vec<f64>,
    /// Each radius. In a scene file, the fill's `radius` may give them instead.
    #[serde(default)]
    pub radius: Vec<f64>,
    /// The x of each velocity. If the list is left out, all are 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub vx: Vec<f64>,
    /// The y of each velocity. If the list is left out, all are 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub vy: Vec<f64>,
    /// Each mass. If the list is left out, all have the fill's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mass: Vec<f64>,
    /// Each turning rate. If the list is left out, all are 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spin: Vec<f64>,
    /// Each name. The list is optional, and a ball whose name is empty goes by its index.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub name: Vec<String>,
    /// Each species. The list is optional, and a ball whose species is empty has the fill's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub species: Vec<String>,
}

impl Columns {
    /// Returns the key and length of the first list that is not as long as `x`. Optional lists may be empty.
    pub(super) fn uneven(&self) -> Option<(&'static str, usize)> {
        let required = [("y", self.y.len()), ("radius", self.radius.len())];
        let optional = [
            ("vx", self.vx.len()),
            ("vy", self.vy.len()),
            ("mass", self.mass.len()),
            ("spin", self.spin.len()),
            ("name", self.name.len()),
            ("species", self.species.len()),
        ];
        let given = optional.into_iter().filter(|&(_, length)| length > 0);
        required.into_iter().chain(given).find(|&(_, length)| length != self.x.len())
    }

    pub(crate) fn name(&self, row: usize) -> Option<&str> {
        self.name.get(row).map(String::as_str).filter(|name| !name.is_empty())
    }

    pub(super) fn has_motion(&self) -> bool {
        self.vx.iter().chain(&self.vy).any(|&component| component != 0.0)
    }
}
