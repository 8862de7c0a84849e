//! What a scene drives at some time of its run: which sides move or heat, and which obstacles are doors.

use std::f64::consts::TAU;

use carom::scene::keys::{Key, Kind};
use carom::scene::{ActingSide, Value};
use carom::{Body, Scene, Side, SideState, World};

use crate::ink::Ink;
use crate::machines::machine_speed;
use crate::obstacle::Obstacle;
use crate::temperature::TemperatureUnit;

/// The sides, in the order of their indices.
pub const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Floor, Side::Ceiling];

/// Whether the scene has a side that acts, a bath or a timed change, so that its work and heat are worth showing.
pub fn is_driven(scene: &Scene) -> bool {
    let acts = |side: ActingSide| {
        side.mass.or(side.temperature).is_some() || [side.velocity, side.amplitude, side.slide] != [0.0; 3]
    };
    SIDES.into_iter().filter_map(|side| scene.side.get(side)).any(acts)
        || scene.bath.is_some()
        || !scene.changes.is_empty()
}

/// The kT of the bath, while it acts.
pub fn bath_temperature(world: &World) -> Option<f64> {
    world.settings().bath.filter(|bath| bath.rate > 0.0).map(|bath| bath.temperature)
}

/// A speed typical of what the scene's sides, machines and bath give its balls.
pub fn driven_speed(world: &World) -> f64 {
    let drives = Drives::of(world);
    let lightness =
        world.iter_balls().map(|ball| 1.0 / ball.mass).sum::<f64>() / world.ball_count().max(1) as f64;
    (2.0 * drives.hottest * lightness).sqrt().max(drives.fastest).max(machine_speed(world))
}

/// What a scene drives at any time of its run. It lets a piston or a door be drawn as one even while it is idle.
#[derive(Clone, Debug, Default)]
pub struct Drives {
    /// For each of [`SIDES`], whether it is a piston or is driven along its axis.
    pub travels: [bool; 4],
    /// For each side, whether it vibrates.
    pub shakes: [bool; 4],
    /// For each side, whether it has a temperature.
    pub is_thermal: [bool; 4],
    pub has_bath: bool,
    pub changes_gravity: bool,
    /// The obstacles that start open, or that a change opens or shuts.
    pub doors: Vec<Body>,
    pub unit: TemperatureUnit,
    /// The highest kT of any side or the bath.
    pub hottest: f64,
    /// The highest speed of any side's surface.
    fastest: f64,
    /// The lowest kT at which a side is drawn as hot.
    warm: f64,
}

impl Drives {
    pub fn of(world: &World) -> Self {
        let (scene, mut temperatures) = (world.scene(), Vec::new());
        let doors = Obstacle::bodies(scene).filter(|&body| !scene.is_solid(body)).collect();
        let mut drives = Self { doors, has_bath: scene.bath.is_some(), ..Self::default() };
        temperatures.extend(scene.bath.map(|bath| bath.temperature));
        for (index, side) in SIDES.map(|side| scene.side.get(side).unwrap_or_default()).iter().enumerate() {
            drives.travels[index] = side.mass.is_some() || side.velocity != 0.0;
            (drives.shakes[index], drives.is_thermal[index]) =
                (side.amplitude != 0.0, side.temperature.is_some());
            let speeds = [side.velocity, side.slide, TAU * side.frequency * side.amplitude];
            drives.fastest = speeds.into_iter().map(f64::abs).fold(drives.fastest, f64::max);
            temperatures.extend(side.temperature);
        }
        for (key, value) in scene.changes.iter().flat_map(|change| &change.set) {
            let Ok(key) = Key::parse(key, scene) else { continue };
            let number = if let Value::Number(number) = *value { Some(number) } else { None };
            drives.note_change(key, number);
            if key.name() == "temperature" {
                temperatures.extend(number);
            }
        }
        drives.unit = TemperatureUnit::of(scene);
        drives.hottest = temperatures.iter().copied().fold(0.0, f64::max);
        let coldest = temperatures.into_iter().fold(drives.hottest, f64::min);
        // With several temperatures, the middle of their range divides hot from cold. A single temperature counts as
        // hot, unless the balls start with far more energy, or the user lowers it by a quarter.
        let alone = (0.75 * coldest).max(0.4 * world.initial_energy() / world.ball_count().max(1) as f64);
        drives.warm = if coldest < drives.hottest { coldest.midpoint(drives.hottest) } else { alone };
        drives
    }

    fn note_change(&mut self, key: Key, number: Option<f64>) {
        match (key.part.kind, key.part.side().map(|side| side as usize), key.name()) {
            (_, _, "gravity") => self.changes_gravity = true,
            (Kind::Bath, ..) => self.has_bath = true,
            (_, Some(side), "temperature") => self.is_thermal[side] = true,
            (_, Some(side), "amplitude") => self.shakes[side] = true,
            (_, Some(side), "mass") => self.travels[side] = true,
            (_, Some(side), "velocity" | "slide") => {
                self.travels[side] |= key.name() == "velocity";
                self.fastest = self.fastest.max(number.unwrap_or(0.0).abs());
            }
            (_, _, "solid") => self.doors.extend(key.part.body().filter(|door| !self.doors.contains(door))),
            _ => {}
        }
    }

    pub fn heat_ink(&self, temperature: f64) -> Ink {
        if temperature >= self.warm && temperature > 0.0 { Ink::Hot } else { Ink::Cold }
    }
}

/// The state of `side`, or `None` if it is not a solid side of the box.
pub fn side_state(world: &World, side: Side) -> Option<SideState> {
    world.sides().into_iter().find(|state| state.side == side)
}
