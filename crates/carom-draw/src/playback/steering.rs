//! Moves a side that the user holds. A side's position cannot be set, so it is driven to its target and stopped there.

use carom::scene::Value;
use carom::{Error, Side, World};

use crate::drives::side_state;

/// The seconds that a side takes to reach a nearby target. A fixed delay makes it follow at the pointer's own speed.
const LAG: f64 = 0.2;
/// The least number of seconds in which a side crosses the whole view.
const CROSSING: f64 = 1.0;

#[derive(Clone, Copy, Debug)]
pub struct Steering {
    pub side: Side,
    /// When the side reaches its target, while it is on its way.
    pub arrival: Option<f64>,
    /// Whether the hand keeps the side. If not, the side is set free when it reaches its target.
    pub is_held: bool,
    target: f64,
    /// A piston's mass and force, which are restored when it is released.
    load: Option<(f64, f64)>,
    /// The time of the scene's next change to this side.
    next_change: Option<f64>,
    /// Whether the side is released for the instant of one of the scene's timed changes. Such a change assumes the side
    /// as the scene defines it, such as a piston with its mass. The side is held again afterwards.
    is_handed_back: bool,
}

impl Steering {
    /// Starts to hold `side`. Returns `None` if it is not a solid side of the box.
    pub fn take(world: &World, side: Side) -> Option<Self> {
        let state = side_state(world, side)?;
        let prefix = format!("side.{}.", side.name());
        let later = world.scene().changes.iter().filter(|change| change.time > world.time());
        let changes = later.filter(|change| change.set.iter().any(|(key, _)| key.starts_with(&prefix)));
        Some(Self {
            side,
            arrival: None,
            is_held: true,
            target: state.position,
            load: state.mass.map(|mass| (mass, state.force)),
            next_change: changes.map(|change| change.time).reduce(f64::min),
            is_handed_back: false,
        })
    }

    pub fn aim(&mut self, world: &mut World, target: f64) -> Result<(), Error> {
        let distance = side_state(world, self.side).map_or(0.0, |state| target - state.position);
        let [low, high] = world.view();
        let on_screen = LAG.max(CROSSING * distance.abs() / (high[self.side.axis()] - low[self.side.axis()]));
        let seconds = on_screen * world.scene().pace;
        self.set(world, distance / seconds, None)?;
        (self.target, self.arrival, self.is_held) = (target, Some(world.time() + seconds), true);
        Ok(())
    }

    /// The next time at which [`Steering::go_on`] has something to do.
    pub fn due(&self) -> Option<f64> {
        if self.is_handed_back {
            return self.next_change;
        }
        self.arrival.into_iter().chain(self.next_change.map(f64::next_down)).reduce(f64::min)
    }

    /// Stops the side at its target, or releases or retakes it around a timed change. Returns whether steering goes on.
    pub fn go_on(&mut self, world: &mut World) -> Result<bool, Error> {
        if self.is_handed_back {
            let before = *self;
            *self = Self::take(world, self.side).unwrap_or(before);
            match before.arrival {
                Some(_) => self.aim(world, before.target)?,
                None => self.set(world, 0.0, None)?,
            }
            self.is_held = before.is_held;
        } else if self.arrival.is_some_and(|arrival| arrival <= world.time()) {
            return self.stop(world);
        } else {
            self.set(world, 0.0, self.load)?;
            self.is_handed_back = true;
        }
        Ok(true)
    }

    /// Stops the side, and returns whether it is still held. A released piston gets its mass and force back.
    pub fn stop(&mut self, world: &mut World) -> Result<bool, Error> {
        self.arrival = None;
        self.set(world, 0.0, if self.is_held { None } else { self.load }).map(|()| self.is_held)
    }

    fn set(&self, world: &mut World, velocity: f64, load: Option<(f64, f64)>) -> Result<(), Error> {
        let [velocity_key, mass_key, force_key] =
            ["velocity", "mass", "force"].map(|key| format!("side.{}.{key}", self.side.name()));
        let (mass, force) = load.map_or((Value::Flag(false), 0.0), |(mass, force)| (mass.into(), force));
        world.set_all(&[(&velocity_key, velocity.into()), (&mass_key, mass), (&force_key, force.into())])
    }
}
