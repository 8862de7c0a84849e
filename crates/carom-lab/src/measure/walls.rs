use carom::World;

/// The four sides of a closed box at one instant: the left, the right, the floor and the ceiling.
#[derive(Clone, Copy, Debug)]
pub struct Walls {
    pub places: [f64; 4],
    /// The size of the normal impulse that each has given so far.
    pub impulses: [f64; 4],
    /// The work done on each or by its drive so far, less the energy that a piston has kept for itself.
    passed_on: [f64; 4],
    masses: [f64; 4],
}

impl Walls {
    /// `None` if a side is missing, or wraps.
    pub fn of(world: &World) -> Option<Self> {
        let sides = Some(world.box_now()).filter(|sides| sides.wraps() == [false; 2])?;
        let places = [sides.left?, sides.right?, sides.floor?, sides.ceiling?];
        let mut walls =
            Self { places, impulses: world.integrals().side_impulses, passed_on: [0.0; 4], masses: [0.0; 4] };
        for side in world.sides() {
            let (index, mass) = (side.side as usize, side.mass.unwrap_or(0.0));
            let potential = -world.settings().gravity[side.side.axis()] * side.position;
            walls.passed_on[index] = side.work - mass * (0.5 * side.velocity * side.velocity + potential);
            (walls.impulses[index], walls.masses[index]) = (side.impulse, mass);
        }
        Some(walls)
    }

    /// That of the side with this index.
    pub fn length(&self, side: usize) -> f64 {
        let [left, right, floor, ceiling] = self.places;
        if side < 2 { ceiling - floor } else { right - left }
    }

    pub fn area(&self) -> f64 {
        self.length(0) * self.length(2)
    }

    pub fn perimeter(&self) -> f64 {
        2.0 * (self.length(0) + self.length(2))
    }

    pub fn impulse(&self) -> f64 {
        self.impulses.iter().sum()
    }

    /// The work that the balls have done on sides that moved, since an `earlier` instant that is near. While a piston
    /// is being taken hold of or set free, its mean force stands in for the account of its energy.
    pub fn work_since(&self, earlier: &Self, time: f64) -> f64 {
        let of_side = |side: usize| match self.places[side] - earlier.places[side] {
            0.0 => 0.0,
            _ if self.masses[side] == earlier.masses[side] => earlier.passed_on[side] - self.passed_on[side],
            shift => {
                (self.impulses[side] - earlier.impulses[side]) / time
                    * if side.is_multiple_of(2) { -shift } else { shift }
            }
        };
        (0..4).map(of_side).sum()
    }
}
