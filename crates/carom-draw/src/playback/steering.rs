//! A side in the hand. Its place cannot be set, so it is driven to where it is wanted, and stopped there.

use carom::scene::Value;
use carom::{Error, Side, World};

/// The time that it takes to reach a near place, in seconds. So it keeps up with a pointer, at the pointer's speed.
const LAG: f64 = 0.2;
/// The least time in which it crosses the whole view.
const CROSSING: f64 = 1.0;

#[derive(Clone, Copy, Debug)]
pub struct Steering {
    pub side: Side,
    /// When it gets there, while it is on its way.
    pub arrival: Option<f64>,
    /// Otherwise it is set free when it gets there.
    pub is_held: bool,
    /// The mass and the force that a piston gets back.
    load: Option<(f64, f64)>,
}

impl Steering {
    /// `None` if balls do not meet that side.
    pub fn take(world: &World, side: Side) -> Option<Self> {
        let state = world.sides().into_iter().find(|state| state.side == side)?;
        Some(Self { side, arrival: None, is_held: true, load: state.mass.map(|mass| (mass, state.force)) })
    }

    pub fn aim(&mut self, world: &mut World, target: f64) -> Result<(), Error> {
        let state = world.sides().into_iter().find(|state| state.side == self.side);
        let (way, [low, high]) = (state.map_or(0.0, |state| target - state.position), world.view());
        let seconds = LAG.max(CROSSING * way.abs() / (high[self.side.axis()] - low[self.side.axis()]));
        self.set(world, way / seconds, None)?;
        (self.arrival, self.is_held) = (Some(world.time() + seconds), true);
        Ok(())
    }

    /// Stops it, and unless it is held gives a piston back its mass. Returns whether it is still held.
    pub fn stop(&mut self, world: &mut World) -> Result<bool, Error> {
        self.arrival = None;
        self.set(world, 0.0, self.load.filter(|_| !self.is_held)).map(|()| self.is_held)
    }

    fn set(&self, world: &mut World, velocity: f64, load: Option<(f64, f64)>) -> Result<(), Error> {
        let [velocity_key, mass_key, force_key] =
            ["velocity", "mass", "force"].map(|key| format!("side.{}.{key}", self.side.name()));
        let (mass, force) = load.map_or((Value::Flag(false), 0.0), |(mass, force)| (mass.into(), force));
        world.set_all(&[(&velocity_key, velocity.into()), (&mass_key, mass), (&force_key, force.into())])
    }
}
