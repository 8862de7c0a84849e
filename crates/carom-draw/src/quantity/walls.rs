//! A closed box at one instant, from which a gas's area, pressure and work follow.

use carom::{Side, SideState, World};

/// The four sides of a closed box: the left, the right, the floor and the ceiling.
#[derive(Clone, Copy, Debug)]
pub struct Walls([Wall; 4]);

#[derive(Clone, Copy, Debug)]
struct Wall {
    position: f64,
    /// The size of the total normal impulse that the side has given so far.
    impulse: f64,
    /// The energy that the side has given to the balls: its drive's work, less the energy that it holds as a piston.
    energy_given: f64,
    mass: f64,
}

impl Walls {
    /// The sides of the box in `world`. Returns `None` if a side is missing or periodic.
    pub fn of(world: &World) -> Option<Self> {
        let sides: [SideState; 4] = world.sides().try_into().ok()?;
        Some(Self(sides.map(|SideState { side, position, velocity, impulse, work, mass, .. }| {
            let (mass, potential) = (mass.unwrap_or(0.0), -world.settings().gravity[side.axis()] * position);
            let energy_given = work - mass * (0.5 * velocity * velocity + potential);
            Wall { position, impulse, energy_given, mass }
        })))
    }

    pub fn length(&self, side: Side) -> f64 {
        let [left, right, floor, ceiling] = self.0.map(|wall| wall.position);
        [ceiling - floor, right - left][side.axis()]
    }

    pub fn area(&self) -> f64 {
        self.length(Side::Left) * self.length(Side::Floor)
    }

    pub fn perimeter(&self) -> f64 {
        2.0 * (self.length(Side::Left) + self.length(Side::Floor))
    }

    pub fn impulse(&self) -> f64 {
        self.0.iter().map(|wall| wall.impulse).sum()
    }

    /// The work that the balls have done on sides that moved, in the short `time` since the `earlier` instant.
    pub fn work_since(&self, earlier: &Self, time: f64) -> f64 {
        const OUTWARDS: [f64; 4] = [-1.0, 1.0, -1.0, 1.0];
        let of_side = |side: usize| {
            let (now, then) = (self.0[side], earlier.0[side]);
            if now.position == then.position {
                0.0
            } else if now.mass == then.mass {
                then.energy_given - now.energy_given
            } else {
                // The hand has grabbed or released a piston, which breaks its energy balance. Use force times distance.
                (now.impulse - then.impulse) / time * OUTWARDS[side] * (now.position - then.position)
            }
        };
        (0..4).map(of_side).sum()
    }
}
