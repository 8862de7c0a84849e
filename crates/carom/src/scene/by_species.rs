//! A fill's `radius` and `mass` as tables by species, as in `radius = { "1" = 0.5, "2" = 0.7 }`.
//!
//! Reading a scene turns such a table into a column with a value for each ball. So a [`Fill`] never holds one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::columns::Columns;
use super::decode::{DecodeError, decode, is_by_species};
use super::document::{Node, Value};
use super::fill::Fill;
use crate::error::Error;
use crate::error::place::Place;

/// The most species that a message lists.
const MOST_LISTED: usize = 12;

/// The facts about a fill's radii and masses that its text gives but a [`Fill`] cannot hold.
#[derive(Default)]
pub struct BySpecies {
    /// Each key that is a table, with its value for each species.
    tables: Vec<(&'static str, BTreeMap<String, f64>)>,
    /// Whether the fill has the key `mass` at all.
    pub states_mass: bool,
}

impl BySpecies {
    /// Reads the tables by species of each fill of the scene at `root`.
    pub fn of_fills(root: Node) -> Result<Vec<Self>, (DecodeError, Place)> {
        let Some(Value::List(fills)) = root.key("fill").map(Node::value) else { return Ok(Vec::new()) };
        fills.into_iter().enumerate().map(|(index, fill)| Self::of_fill(index, fill)).collect()
    }

    fn of_fill(index: usize, fill: Node) -> Result<Self, (DecodeError, Place)> {
        let mut found = Self::default();
        let Value::Table(entries) = fill.value() else { return Ok(found) };
        for (key, value) in entries {
            found.states_mass |= key == "mass";
            if is_by_species(&key, value) {
                let key = if key == "mass" { "mass" } else { "radius" };
                let outer = Place::entry("fill", index).key(key);
                let table = decode(value).map_err(|(error, place)| (error, outer.then(&place)))?;
                found.tables.push((key, table));
            }
        }
        Ok(found)
    }

    /// Expands the tables by species into the fill's own `columns`. This is for a fill that has no file to read.
    pub fn complete_in_place(&self, index: usize, fill: &mut Fill) -> Result<(), Error> {
        match (fill.columns.take(), self.tables.first()) {
            (Some(mut columns), _) => {
                self.complete(index, fill, Arc::make_mut(&mut columns))?;
                fill.columns = Some(columns);
                Ok(())
            }
            (None, Some(&(key, _))) => {
                let advice = "for a mixture, write one fill for each species";
                Err(refusal(index, key, &format!("which needs a `file` or `columns`; {advice}")))
            }
            (None, None) => Ok(()),
        }
    }

    /// Fills in the radius and mass of each row of `columns`, from the tables by species or the fill's one radius.
    pub fn complete(&self, index: usize, fill: &mut Fill, columns: &mut Columns) -> Result<(), Error> {
        let shared = fill.species.clone().unwrap_or_else(|| format!("fill {index}"));
        let own = |row: usize| columns.species.get(row).filter(|own| !own.is_empty());
        let species = || (0..columns.x.len()).map(|row| own(row).unwrap_or(&shared));
        for (key, table) in &self.tables {
            let column = if *key == "mass" { &mut columns.mass } else { &mut columns.radius };
            if !column.is_empty() {
                let advice = "remove it, or leave that column of a file unread with `skip`";
                return Err(refusal(index, key, &format!("and its rows have their own; {advice}")));
            }
            let present: BTreeSet<&String> = species().collect();
            if let Some(missing) = present.iter().find(|name| !table.contains_key(**name)) {
                let listed: Vec<_> = present.iter().take(MOST_LISTED).collect();
                let cause = format!("and none for {missing:?}; its balls have the species {listed:?}");
                return Err(refusal(index, key, &cause));
            }
            if let Some(unused) = table.keys().find(|name| !present.contains(name)) {
                fill.warnings
                    .push(format!("`{key}` lists the species {unused:?}, which none of its balls has"));
            }
            *column = species().map(|name| table[name]).collect();
        }
        if columns.radius.is_empty()
            && let Some([radius, _]) = fill.radius.take_if(|[smallest, largest]| smallest == largest)
        {
            columns.radius = vec![radius; columns.x.len()];
        }
        Ok(())
    }
}

fn refusal(index: usize, key: &'static str, rest: &str) -> Error {
    Error::bad_input(format!("fill {index} has a `{key}` by species, {rest}"))
        .at(Place::entry("fill", index).key(key))
}
