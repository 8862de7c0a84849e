//! The simulation cell that a trajectory's frame gives.

use carom::World;
use carom::gsd::Bound;

/// The box, or the view where a side is missing, as a slab that is as deep as the largest ball.
pub struct Cell {
    pub low: [f64; 2],
    pub high: [f64; 2],
    pub depth: f64,
    /// Under shear, how far along x the top of the cell lies from its bottom.
    pub slide: f64,
    /// What lies at the left, the right, the floor and the ceiling.
    pub bounds: [Bound; 4],
}

impl Cell {
    pub fn of(world: &World) -> Self {
        let (sides, view) = (world.box_now(), world.view());
        let places = [sides.left, sides.right, sides.floor, sides.ceiling];
        let corner = |end: usize| [0, 1].map(|axis| places[2 * axis + end].unwrap_or(view[end][axis]));
        let bound = |side: usize| match places[side] {
            None => Bound::Open,
            Some(_) if sides.wraps()[side / 2] => Bound::Periodic,
            Some(_) => Bound::Wall,
        };
        Self {
            low: corner(0),
            high: corner(1),
            depth: world.iter_balls().map(|ball| 2.0 * ball.radius).reduce(f64::max).unwrap_or(1.0),
            slide: world.slide(),
            bounds: std::array::from_fn(bound),
        }
    }
}
