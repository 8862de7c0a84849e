//! The rules for sides that act, the bath and changes, and the applying of a change to a scene.

use std::f64::consts::TAU;

use super::acting_side::ActingSide;
use super::change::{Change, Value};
use super::definition::Scene;
use super::entry::{Entry, IN_RANGE};
use super::ranges::{ENERGY, FREQUENCY, LARGEST, MOST_CHANGES, TIME};
use super::setting::{Key, shown};
use crate::error::Error;
use crate::error::place::{Place, Step};
use crate::model::body::Side;

impl Scene {
    /// Its keys that are one value or one table, without any of its lists.
    pub(crate) fn constants(&self) -> Self {
        let Self {
            gravity, restitution, rest_speed, impact_law, friction, crowd_overlap, sticky, seed, ..
        } = *self;
        let Self { floor_resistance, table_resistance, rolling_resistance, spin_resistance, .. } = *self;
        let Self { sides, side, bath, view, color_by, inherit_materials, .. } = *self;
        Self {
            gravity,
            restitution,
            rest_speed,
            impact_law,
            friction,
            crowd_overlap,
            sticky,
            seed,
            floor_resistance,
            table_resistance,
            rolling_resistance,
            spin_resistance,
            sides,
            side,
            bath,
            view,
            color_by,
            inherit_materials,
            ..Self::default()
        }
    }

    /// All that a change can reach: its constants, its obstacles and its pairs.
    pub(crate) fn settings(&self) -> Self {
        let (pegs, rails, rings, arcs) =
            (self.pegs.clone(), self.rails.clone(), self.rings.clone(), self.arcs.clone());
        Self { pegs, rails, rings, arcs, pairs: self.pairs.clone(), ..self.constants() }
    }

    /// The indices of its changes, in the order in which they happen.
    pub(crate) fn change_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.changes.len()).collect();
        // Times that are not negative are in the order of their bits.
        order.sort_by_cached_key(|&index| (self.changes[index].time + 0.0).to_bits());
        order
    }

    /// Sets these keys together, and returns each with the value that it had. After an error nothing has changed.
    /// The error's place is the key at fault.
    pub(crate) fn apply<K: AsRef<str>>(&mut self, set: &[(K, Value)]) -> Result<Vec<(Key, Value)>, Error> {
        let (mut old, tables) = (Vec::new(), (self.side, self.bath));
        let outcome = self.apply_unchecked(set, &mut old).and_then(|()| self.check_changed(&old));
        if outcome.is_err() {
            old.iter().rev().for_each(|&(key, value)| _ = key.set(self, value));
            (self.side, self.bath) = tables;
        }
        outcome.map(|()| old)
    }

    fn apply_unchecked<K: AsRef<str>>(
        &mut self,
        set: &[(K, Value)],
        old: &mut Vec<(Key, Value)>,
    ) -> Result<(), Error> {
        for (text, value) in set {
            let refusal = |cause: String| {
                let place = Place::default().inside(Step::Key(text.as_ref().to_owned().into()));
                Error::bad_input(format!("cannot set `{}`: {cause}", shown(text.as_ref()))).at(place)
            };
            let key = Key::parse(text.as_ref(), self).map_err(refusal)?;
            old.push((key, key.get(self)));
            key.set(self, *value).map_err(|kind| refusal(format!("it takes {kind}, and not {value}")))?;
        }
        // A piston's `velocity` is only how it started.
        for side in Side::ALL {
            let first =
                |name| old.iter().find(|&&(key, _)| key == Key::Side(side, name)).map(|&(_, value)| value);
            let was_piston = matches!(first("mass"), Some(Value::Number(_)));
            if was_piston && first("velocity").is_none() && self.side.entry(side).mass.is_none() {
                self.side.entry(side).velocity = 0.0;
            }
        }
        Ok(())
    }

    fn check_changed(&self, changed: &[(Key, Value)]) -> Result<(), Error> {
        let check = || {
            self.check_constants()?;
            changed.iter().try_for_each(|&(key, _)| match key {
                Key::Obstacle(body, _) => self.check_finish(body),
                Key::Pair(index, _) => self.check_values_of(index),
                _ => Ok(()),
            })
        };
        check().map_err(|error| Error::bad_input(format!("cannot be made: then {}", error.message())))
    }

    pub(super) fn check_changes(&self) -> Result<(), Error> {
        for (index, &Change { time, ref set }) in self.changes.iter().enumerate() {
            let entry =
                Entry { subject: &|| format!("change {index}"), place: &Place::entry("change", index) };
            if index >= MOST_CHANGES {
                return Err(entry.error(format!("is past the limit of {MOST_CHANGES} changes"), "time"));
            }
            entry.require(TIME.contains(&time), "time", &time, "it must be from 0 to 1e15 seconds")?;
            if set.is_empty() {
                return Err(
                    entry.error("sets nothing; give `set` a key, or remove the change".to_owned(), "set")
                );
            }
        }
        if self.changes.is_empty() {
            return Ok(());
        }
        // The balls are there so that a key which names one gets the right answer.
        let mut settings = Self { balls: self.balls.clone(), ..self.settings() };
        self.change_order().into_iter().try_for_each(|index| {
            settings.apply(&self.changes[index].set).map(drop).map_err(|error| {
                let outer = [Step::Key("change".into()), Step::Index(index), Step::Key("set".into())];
                let place =
                    outer.into_iter().rfold(error.place().cloned().unwrap_or_default(), Place::inside);
                Error::bad_input(format!("change {index} {}", error.message())).at(place)
            })
        })
    }

    pub(super) fn check_driving(&self) -> Result<(), Error> {
        for side in Side::ALL {
            let Some(keys) = self.side.get(side) else { continue };
            let place = Place::default().key("side").key(side.name());
            self.sides.require_wall(side).map_err(|cause| {
                Error::bad_input(format!("the scene has [side.{}], but {cause}", side.name()))
                    .at(place.clone())
            })?;
            check_side(&keys, &Entry { subject: &|| format!("side.{}", side.name()), place: &place })?;
        }
        let Some(bath) = self.bath else { return Ok(()) };
        let entry = Entry { subject: &|| "the bath".to_owned(), place: &Place::default().key("bath") };
        check_temperature(bath.temperature, &entry)?;
        entry.require(
            FREQUENCY.contains(&bath.rate),
            "rate",
            &bath.rate,
            "it must be from 0 to 1e12 times a second",
        )
    }
}

fn check_temperature(temperature: f64, entry: &Entry) -> Result<(), Error> {
    let rule = "it is kT in joules, counted from absolute zero, so it cannot be negative";
    entry.require(temperature >= 0.0 || temperature.is_nan(), "temperature", &temperature, rule)?;
    entry.require(
        ENERGY.contains(&temperature),
        "temperature",
        &temperature,
        "it must be from 0 to 1e40 joules",
    )
}

fn check_side(side: &ActingSide, entry: &Entry) -> Result<(), Error> {
    let ActingSide { velocity, amplitude, frequency, slide, mass, force, .. } = *side;
    entry.material(mass.unwrap_or(1.0), side.restitution, None)?;
    entry.friction(side.friction)?;
    entry.rolling_resistance(side.rolling_resistance)?;
    for (key, number) in [("velocity", velocity), ("amplitude", amplitude), ("slide", slide)] {
        entry.require(number.abs() <= LARGEST, key, &number, IN_RANGE)?;
    }
    entry.require(
        FREQUENCY.contains(&frequency),
        "frequency",
        &frequency,
        "it must be from 0 to 1e12 hertz",
    )?;
    side.temperature.map_or(Ok(()), |temperature| check_temperature(temperature, entry))?;

    let rule = "only a piston feels one, so give the side a `mass`, or remove the force";
    entry.require(force == 0.0 || mass.is_some(), "force", &force, rule)?;
    let rule = "that over its mass must be finite, and at most 1e20 m/s²";
    entry.require(force.abs() <= LARGEST * mass.unwrap_or(1.0), "force", &force, rule)?;
    if amplitude != 0.0 {
        let shake = |holds: bool, rule: &str| entry.require(holds, "amplitude", &amplitude, rule);
        shake(mass.is_none(), "a piston cannot be shaken too, so remove it or the `mass`")?;
        shake(velocity == 0.0, "a side cannot shake and have a `velocity` too, so remove one")?;
        shake(frequency > 0.0, "give it a `frequency` to shake at")?;
        let acceleration = amplitude.abs() * (TAU * frequency) * (TAU * frequency);
        shake(acceleration <= LARGEST, "at that frequency it would accelerate at over 1e20 m/s²")?;
    }
    Ok(())
}
