//! The keys that can change while a world runs.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::World;

use crate::Error;
use crate::model::body::{Body, Side};
use crate::scene::{Key, Scene, Value};

impl World {
    /// Changes a key now, as a scene's `[[change]]` does at its time. The keys are those of `carom sweep --vary` that
    /// can change in a run. `false` takes away a number that is optional.
    ///
    /// ```
    /// let scene = "box.right = 4\nball = [{ position = [0.5, 0], velocity = [2, 0], radius = 0.5 }]";
    /// let mut world = carom::World::from_text(scene)?;
    /// world.set("side.right.velocity", -1.0)?;
    /// world.advance_to(2.0)?;
    /// assert_eq!((world.balls()[0].velocity, world.work()), ([-4.0, 0.0], 6.0));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<(), Error> {
        self.set_all(&[(key, value.into())])
    }

    /// The same for several keys that belong together, such as an amplitude and its frequency. If one is refused,
    /// nothing changes.
    pub fn set_all<K: AsRef<str>>(&mut self, set: &[(K, Value)]) -> Result<(), Error> {
        self.prepare_to_edit()?;
        let old = Arc::make_mut(&mut self.settings).apply(set).map_err(|error| match error.place() {
            Some(_) => Error::bad_input(error.message()),
            None => Error::bad_input(format!("the change {}", error.message())),
        })?;
        let keys: Vec<Key> = old.iter().map(|&(key, _)| key).collect();
        self.delay_doors(&old);
        let (mut fixtures, mut concerns_all) = (BTreeSet::new(), false);
        for &(key, _) in old.iter().filter(|&&(key, was)| key.get(&self.settings) != was) {
            match key {
                Key::Bath(_) => {}
                Key::Obstacle(obstacle, _) => _ = fixtures.insert(obstacle),
                Key::Side(side, "restitution" | "friction" | "rolling_resistance") => {
                    _ = fixtures.insert(Body::Side(side))
                }
                Key::Side(side, _) => {
                    concerns_all |= self.settings.keys_of_side(side).acts() && !self.engine.has_acted(side)
                }
                _ => concerns_all = true,
            }
        }
        if concerns_all {
            self.renew_rules()?;
        } else {
            self.renew_fixtures(fixtures)?;
        }
        let bath = self.settings.bath.unwrap_or_default();
        self.edit(|edit| {
            edit.set_bath(bath.temperature, bath.rate);
            Ok(())
        })?;
        Side::ALL.into_iter().try_for_each(|side| self.change_side(side, &keys))
    }

    /// Gives these sides and obstacles the material and the solidity that they have in the settings.
    pub(super) fn renew_fixtures(&mut self, fixtures: BTreeSet<Body>) -> Result<(), Error> {
        let settings = self.settings.clone();
        self.edit(|edit| {
            fixtures.into_iter().try_for_each(|name| {
                let (values, is_solid) = settings.values_and_solidity(name);
                edit.set_fixture(name, values, is_solid)
            })
        })
    }

    /// Makes the engine's rules, and each ball's material, those of the settings.
    fn renew_rules(&mut self) -> Result<(), Error> {
        let (settings, roster) = (self.settings.clone(), self.roster.clone());
        let rules = settings.rules(self.engine.rules.smallest_radius, &|side| self.engine.has_acted(side));
        let material = roster.materials(&settings);
        self.edit(|edit| edit.change_rules(rules, &|side| settings.sides.place_of(side), &material))
    }

    /// The value that a key which can change has now. An optional number that is not set is `false`. `None` if there
    /// is no such key.
    pub fn get(&self, key: &str) -> Option<Value> {
        let is_closing = |door: Body| self.schedule.closing.iter().any(|closing| closing.door == door);
        let is_stopped = |side: Side| self.engine.acting_side(side).is_some_and(|acting| acting.is_stopped);
        Some(match Key::parse(key, &self.settings).ok()? {
            Key::Obstacle(door, "solid") if is_closing(door) => true.into(),
            Key::Side(side, "velocity") if is_stopped(side) => 0.0.into(),
            key => key.get(&self.settings),
        })
    }

    /// The scene's constants and obstacles as they are now, without its balls, joints and changes. A door that waits
    /// to close is still open here, and the box is where it started.
    pub fn settings(&self) -> &Scene {
        &self.settings
    }

    /// Passes on to a side those of the `changed` keys that are its own.
    fn change_side(&mut self, side: Side, changed: &[Key]) -> Result<(), Error> {
        let has = |names: &[&'static str]| names.iter().any(|&name| changed.contains(&Key::Side(side, name)));
        let keys = self.settings.keys_of_side(side);
        let is_driven_anew = match keys {
            _ if keys.mass.is_some() => has(&["velocity"]),
            _ if keys.amplitude != 0.0 => has(&["amplitude", "frequency", "mass"]),
            _ => has(&["velocity", "amplitude", "mass"]),
        };
        if self.engine.has_acted(side) && (is_driven_anew || has(&["slide", "mass", "force", "temperature"]))
        {
            self.edit(|edit| edit.change_side(side, keys.law(), is_driven_anew.then(|| keys.drive())))?;
        }
        Ok(())
    }
}
