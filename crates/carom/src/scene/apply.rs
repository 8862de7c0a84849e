//! Applies the `set` of a change to a scene's keys.

use serde_json::{Value as Json, json};

use super::change::{Change, Value};
use super::definition::Scene;
use super::keys::{FindBall, Key, Keyed, Kind, Part, Shape, require_part, shown};
use super::names::Names;
use crate::error::Error;
use crate::error::place::Place;

impl Key {
    /// Returns this key's value in `table`, in the form that a change uses: an unset number becomes `false`.
    pub(crate) fn value_in(self, table: &dyn Keyed) -> Value {
        serde_json::from_value(self.get_from(table)).unwrap_or(Value::Flag(false))
    }

    /// Sets this key in `table` to a change's `value`. This is the inverse of [`Key::value_in`].
    pub(crate) fn set_value_in(self, table: &mut dyn Keyed, value: Value) -> Result<(), String> {
        let json = match value {
            Value::Flag(false) if self.spec().shape == Shape::Number => Json::Null,
            Value::Number(number) if !number.is_finite() => {
                return Err(format!("{value} is not a finite number"));
            }
            _ => json!(value),
        };
        self.set_in(table, json).map_err(|expected| format!("it takes {expected}, and not {value}"))
    }
}

/// One key of a change, with its new value.
#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    /// The key as it was written.
    pub text: &'a str,
    pub key: Key,
    pub value: Value,
}

/// Creates the error for a key that cannot be set. The error points at that key within the change's `set`.
pub fn refusal(text: &str, cause: &str) -> Error {
    Error::bad_input(format!("cannot set `{}`: {cause}", shown(text))).at(Place::default().key(text))
}

impl Scene {
    /// Copies the settings that a running world keeps current. Balls, joints, timed events and teaching are left out.
    pub(crate) fn settings(&self) -> Self {
        let mut settings = self.clone();
        (settings.balls, settings.fills) = Default::default();
        (settings.strings, settings.rods, settings.bursts, settings.changes) = Default::default();
        settings.springs = Vec::new();
        (settings.title, settings.description) = Default::default();
        (settings.sliders, settings.results, settings.lesson) = Default::default();
        settings
    }

    /// The indices of the scene's changes, sorted by time.
    pub(crate) fn change_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.changes.len()).collect();
        // Non-negative floats sort like their bits. Adding zero turns -0 into 0.
        order.sort_by_cached_key(|&index| (self.changes[index].time + 0.0).to_bits());
        order
    }

    /// Looks up the keys of a change, and refuses any that cannot change.
    pub(crate) fn assignments<'a, K: AsRef<str>>(
        &self,
        set: &'a [(K, Value)],
        find_ball: FindBall,
    ) -> Result<Vec<Assignment<'a>>, Error> {
        let assignment =
            |(text, value): &'a (K, Value)| match Key::parse_changing(text.as_ref(), self, find_ball) {
                Ok(key) => Ok(Assignment { text: text.as_ref(), key, value: *value }),
                Err(cause) => Err(refusal(text.as_ref(), &cause)),
            };
        set.iter().map(assignment).collect()
    }

    /// Sets all keys in `set` together, and returns each key with its old value. On an error the scene is unchanged.
    pub(crate) fn apply(&mut self, set: &[Assignment]) -> Result<Vec<(Key, Value)>, Error> {
        let (mut old, tables) = (Vec::new(), (self.side, self.bath));
        let outcome = self.apply_and_check(set, &mut old);
        if outcome.is_err() {
            for &(key, value) in old.iter().rev() {
                _ = key.set_value_in(key.part.entry_mut(self), value);
            }
            (self.side, self.bath) = tables;
        }
        outcome.map(|()| old)
    }

    fn apply_and_check(&mut self, set: &[Assignment], old: &mut Vec<(Key, Value)>) -> Result<(), Error> {
        let sides_before = self.side;
        for &Assignment { text, key, value } in set {
            old.push((key, key.value_in(key.part.entry(self))));
            key.set_value_in(key.part.entry_mut(self), value).map_err(|cause| refusal(text, &cause))?;
        }
        let mut parts: Vec<Part> = set.iter().map(|each| each.key.part).collect();
        parts.sort_unstable();
        parts.dedup();
        for side in parts.iter().filter_map(|part| part.side()) {
            // A piston's `velocity` only says how it started. It must not drive the side once the mass is gone.
            let was_piston = sides_before.get(side).is_some_and(|before| before.mass.is_some());
            let gets_velocity =
                set.iter().any(|each| each.key.part.side() == Some(side) && each.key.name() == "velocity");
            if was_piston && !gets_velocity && self.side.entry(side).mass.is_none() {
                self.side.entry(side).velocity = 0.0;
            }
        }
        let checked = parts
            .into_iter()
            .try_for_each(|part| self.check_part(part))
            .and_then(|()| self.check_own_deformation());
        checked.map_err(|error| Error::bad_input(format!("cannot be made: then {}", error.message())))
    }

    /// Applies all changes in time order to a copy of the scene, and returns it. Calls `visit` before each change.
    pub(super) fn after_changes(&self, mut visit: impl FnMut(&Self, &Change)) -> Result<Self, Error> {
        let (mut changed, names) = (self.clone(), Names::of(self));
        let find_ball = |name: &str| names.find(name).ok().filter(|&ball| ball < self.balls.len());
        for index in self.change_order() {
            let change = &self.changes[index];
            visit(&changed, change);
            changed.make(change, &find_ball).map_err(|error| {
                let place = Place::entry("change", index).key("set");
                let place = error.place().map_or(place.clone(), |key| place.then(key));
                Error::bad_input(format!("change {index} {}", error.message())).at(place)
            })?;
        }
        Ok(changed)
    }

    fn make(&mut self, change: &Change, find_ball: FindBall) -> Result<(), Error> {
        let set = self.assignments(&change.set, find_ball)?;
        for each in &set {
            require_part(each.key.part, self).map_err(|cause| refusal(each.text, &cause))?;
        }
        self.apply(&set).map(drop)
    }

    pub(super) fn check_changes(&self) -> Result<(), Error> {
        if let Some(index) = self.changes.iter().position(|change| change.set.is_empty()) {
            let fault = "sets nothing; give `set` a key, or remove the change";
            return self.about(Kind::Change.at(index), |entry| Err(entry.error(fault, "set")));
        }
        if !self.changes.is_empty() {
            self.after_changes(|_, _| {})?;
        }
        Ok(())
    }
}
