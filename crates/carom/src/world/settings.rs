//! The keys that can change while a world runs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::World;
use super::machines::is_motion;
use crate::error::{Error, ErrorKind};
use crate::model::{Body, Rules, Side};
use crate::scene::keys::{Key, Kind, MATERIALS};
use crate::scene::{Scene, Value};

impl World {
    /// Changes a key now, as a scene's `[[change]]` does at its time. A key is a dotted path into the scene, such
    /// as `gravity.y`, `side.right.velocity` or `spring.0.stiffness`. The value `false` unsets an optional number.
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

    /// Changes several keys that belong together, such as an amplitude and its frequency. If one is refused,
    /// nothing changes.
    pub fn set_all<K: AsRef<str>>(&mut self, set: &[(K, Value)]) -> Result<(), Error> {
        self.prepare_to_edit()?;
        self.assign(set).map_err(|error| match (error.kind(), error.place()) {
            // The mistake is not in a scene's text, so drop the error's place.
            (ErrorKind::BadInput, Some(_)) => Error::bad_input(error.message()),
            (ErrorKind::BadInput, None) => Error::bad_input(format!("the change {}", error.message())),
            _ => error,
        })
    }

    fn assign<K: AsRef<str>>(&mut self, set: &[(K, Value)]) -> Result<(), Error> {
        let set = self.settings.assignments(set, &|name| self.roster.label_of(name))?;
        let (of_balls, others): (Vec<_>, Vec<_>) =
            set.into_iter().partition(|each| each.key.part.kind.has_balls());
        let (of_springs, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|each| each.key.part.kind == Kind::Spring);
        let (balls, springs) = (self.changed_balls(&of_balls)?, self.changed_springs(&of_springs)?);
        let sets_deformation = others.iter().any(|each| matches!(each.key.name(), "shear" | "growth"));
        let may_conflict = !balls.is_empty() || others.iter().any(|each| each.key.part.kind == Kind::Scene);
        let before = (sets_deformation || (may_conflict && self.state().balls().is_deforming()))
            .then(|| self.settings.clone());
        let old = Arc::make_mut(&mut self.settings).apply(&others)?;
        if let Some(before) = before {
            self.check_deformation(balls.values(), sets_deformation)
                .inspect_err(|_| self.settings = before)?;
        }
        self.pass_on_settings(&old)?;
        self.pass_on_springs(&springs)?;
        self.pass_on_balls(&balls)
    }

    /// Brings the engine up to date with the settings. `old` lists the keys that were set, with their previous values.
    fn pass_on_settings(&mut self, old: &[(Key, Value)]) -> Result<(), Error> {
        self.delay_doors(old);
        let (mut fixtures, mut concerns_all) = (BTreeSet::new(), false);
        for &(key, was) in old {
            match key.part.body() {
                _ if is_motion(key) => concerns_all |= self.starts_a_mover(key),
                _ if matches!(key.part.kind, Kind::Bath | Kind::Source)
                    || matches!(key.name(), "shear" | "growth")
                    || key.value_in(key.part.entry(&self.settings)) == was => {}
                Some(Body::Side(side)) if !MATERIALS.contains(&key.name()) => {
                    concerns_all |=
                        self.settings.keys_of_side(side).acts() && self.state().acting_side(side).is_none()
                }
                None | Some(Body::Attractor(_)) => concerns_all = true,
                Some(fixture) => _ = fixtures.insert(fixture),
            }
        }
        if concerns_all {
            self.renew_rules(old)?;
        } else {
            self.renew_fixtures(fixtures)?;
        }
        let bath = self.settings.bath.unwrap_or_default();
        self.edit(|edit| {
            edit.set_bath(bath.temperature, bath.rate);
            Ok(())
        })?;
        self.pass_on_machines(old)?;
        Side::ALL.into_iter().try_for_each(|side| self.change_side(side, old))
    }

    /// Applies the scene's change with this index. The scene's changes were checked in advance, but a program may since
    /// have set a key that conflicts with this change. Then the change is skipped with a warning.
    pub(super) fn make_change(&mut self, index: usize) -> Result<(), Error> {
        self.schedule.pass_change(&mut self.engine);
        match self.set_all(&self.roster.clone().scene.changes[index].set) {
            Err(error) if self.failure.is_none() => {
                let (time, cause) = (self.time(), error.message());
                self.warn(format!("change {index} was left out at t = {time} s: {cause}"));
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// Reopens each door that the settings have just closed on a ball, and makes it wait until it is clear. `old` lists
    /// the keys that were set, with their previous values.
    fn delay_doors(&mut self, old: &[(Key, Value)]) {
        let doors = old.iter().rev().filter(|(key, _)| key.name() == "solid");
        let doors = doors.filter_map(|&(key, was)| Some((key.part.body()?, was == Value::Flag(true))));
        for (door, was_solid) in doors.collect::<BTreeMap<Body, bool>>() {
            self.schedule.stop_waiting(door, &mut self.engine);
            if !was_solid && self.settings.is_solid(door) && !self.schedule.may_close(door, &mut self.engine)
            {
                Arc::make_mut(&mut self.settings).set_solid(door, false);
            }
        }
    }

    /// Closes a waiting door if the balls have left it.
    pub(super) fn check_door(&mut self, door: Body) -> Result<(), Error> {
        self.prepare_to_edit()?;
        if self.schedule.may_close(door, &mut self.engine) {
            Arc::make_mut(&mut self.settings).set_solid(door, true);
            self.renew_fixtures([door].into())?;
        }
        Ok(())
    }

    /// Gives these sides and obstacles the material and the solidity that they have in the settings.
    fn renew_fixtures(&mut self, fixtures: BTreeSet<Body>) -> Result<(), Error> {
        let settings = self.settings.clone();
        self.edit(|edit| {
            fixtures.into_iter().try_for_each(|name| {
                let (values, is_solid) = settings.values_and_solidity(name);
                edit.set_fixture(name, values, is_solid)
            })
        })
    }

    /// The engine's rules for the settings, after the `changed` keys.
    pub(super) fn rules(&self, smallest_radius: f64, changed: &[(Key, Value)]) -> Rules {
        let has_acted = |side: Side| self.state().acting_side(side).is_some();
        self.settings.rules(&self.scene().strings, smallest_radius, &has_acted, &self.travels(changed))
    }

    /// Rebuilds the engine's rules and each ball's material from the settings.
    fn renew_rules(&mut self, changed: &[(Key, Value)]) -> Result<(), Error> {
        let (settings, roster) = (self.settings.clone(), self.roster.clone());
        let rules = self.rules(self.state().rules.smallest_radius, changed);
        let material = roster.materials(&settings);
        self.edit(|edit| edit.change_rules(rules, &|side| settings.sides.place_of(side), &material))
    }

    /// Returns the current value of a key that can change, or `None` if there is no such key. An optional number that
    /// is not set reads as `false`.
    pub fn get(&self, key: &str) -> Option<Value> {
        let is_stopped = |side: Side| self.state().acting_side(side).is_some_and(|acting| acting.is_stopped);
        let key = Key::parse_changing(key, &self.settings, &|name| self.roster.label_of(name)).ok()?;
        Some(match (key.part.body(), key.name()) {
            _ if key.part.kind.has_balls() => self.value_of_ball(key)?,
            (Some(Body::Spring(_)), _) => self.value_of_spring(key)?,
            (Some(door), "solid") if self.schedule.is_waiting(door) => true.into(),
            (Some(Body::Side(side)), "velocity") if is_stopped(side) => 0.0.into(),
            _ => match key.value_in(key.part.entry(&self.settings)) {
                Value::Number(_) if self.has_stopped(key) => 0.0.into(),
                Value::Vector(_) if self.has_stopped(key) => [0.0; 2].into(),
                value => value,
            },
        })
    }

    /// The scene's constants and obstacles as they are now, without its balls, joints and changes. A door that waits
    /// to close is still open here, and the box and the obstacles are where they started.
    pub fn settings(&self) -> &Scene {
        &self.settings
    }

    /// Updates `side` in the engine, if any of the `changed` keys belong to it.
    fn change_side(&mut self, side: Side, changed: &[(Key, Value)]) -> Result<(), Error> {
        let has = |names: &[&str]| {
            changed.iter().any(|(key, _)| key.part.side() == Some(side) && names.contains(&key.name()))
        };
        let keys = self.settings.keys_of_side(side);
        let is_driven_anew = match keys {
            _ if keys.mass.is_some() => has(&["velocity"]),
            _ if keys.amplitude != 0.0 => has(&["amplitude", "frequency", "mass"]),
            _ => has(&["velocity", "amplitude", "mass"]),
        };
        if self.state().acting_side(side).is_some()
            && (is_driven_anew || has(&["slide", "mass", "force", "temperature"]))
        {
            self.edit(|edit| edit.change_side(side, keys.law(), is_driven_anew.then(|| keys.drive())))?;
        }
        Ok(())
    }
}
