//! ψ6, the bond-orientational order parameter.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::sampling::{Measure, number, period};
use super::table::{Cell, Column};
use crate::error::Error;
use crate::geometry::{Nearest, PointTree, Region, Space};
use crate::world::World;

const NEIGHBOURS: usize = 6;

/// Returns each ball's ψ6 as its real and imaginary parts. ψ6 is the mean of exp(6iθ) over the directions θ to the six
/// nearest centres. Its magnitude is 1 on a triangular lattice.
pub fn hexatic_order(world: &World) -> Result<Vec<[f64; 2]>, Error> {
    require_neighbours(world)?;
    let (sides, period) = (world.scene().sides, period(world));
    let space = world.space();
    let [low, high] = [(0, f64::NEG_INFINITY), (1, f64::INFINITY)]
        .map(|(end, open)| DVec2::select(sides.wrap_mask(), sides.corners()[end], DVec2::splat(open)));
    let region = Region { low, high, wraps: sides.wrap_mask() };
    // Only a centre exactly on the upper or right periodic boundary needs wrapping.
    let wrap = |centre: DVec2| DVec2::select(centre.cmpge(high), centre - period, centre).max(low);
    let tree = PointTree::new(world.iter_balls().map(|ball| wrap(ball.position.into())));
    let (mut orders, mut bonds) = (vec![[0.0; 2]; world.ball_count()], Nearest::new());
    for (ball, centre) in tree.points() {
        find_bonds(&tree, region, &space, centre, &mut bonds);
        orders[ball] =
            (bonds.offsets().iter().copied().map(sixth_power).sum::<DVec2>() / NEIGHBOURS as f64).into();
    }
    Ok(orders)
}

/// Returns exp(6iθ) for the direction θ of `bond`. `rotate` is complex multiplication.
fn sixth_power(bond: DVec2) -> DVec2 {
    let second = bond.rotate(bond) / bond.length_squared();
    second.rotate(second).rotate(second)
}

fn require_neighbours(world: &World) -> Result<(), Error> {
    let count = world.ball_count();
    if count <= NEIGHBOURS {
        return Err(Error::bad_input(format!(
            "cannot measure ψ6 of {count} balls; each needs six neighbours"
        )));
    }
    Ok(())
}

/// Fills `bonds` with the offsets from `centre` to its nearest neighbours, including those across periodic boundaries.
fn find_bonds(
    tree: &PointTree,
    region: Region,
    space: &Space,
    centre: DVec2,
    bonds: &mut Nearest<NEIGHBOURS>,
) {
    bonds.clear();
    tree.search(centre, bonds);
    let distance_to_boundary = (centre - region.low).min(region.high - centre).min_element();
    if distance_to_boundary * distance_to_boundary > bonds.reach_squared() {
        return;
    }
    // Under shear, the rows above and below have slid.
    let slid = |shift: DVec2| shift + DVec2::X * (space.count_periods(shift).y * space.least_slide().0);
    for image in space.images(centre).filter(|&shift| shift != DVec2::ZERO).map(|shift| centre - slid(shift))
    {
        if image.distance_squared(image.clamp(region.low, region.high)) < bonds.reach_squared() {
            tree.search(image, bonds);
        }
    }
}

/// Measures [`hexatic_order`], with one row for each sample. `psi6` is the magnitude of the mean over all balls, and
/// `real` and `imaginary` are that mean's parts. `local` is the mean of the magnitudes. All are empty for a sample
/// that has fewer than seven balls.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hexatic {
    latest_row: Option<[Option<f64>; 5]>,
}

impl Hexatic {
    /// An empty measure of `world`, which needs at least seven balls, or a source.
    pub fn new(world: &World) -> Result<Self, Error> {
        if world.scene().sources.is_empty() {
            require_neighbours(world)?;
        }
        Ok(Self { latest_row: None })
    }
}

impl Measure for Hexatic {
    fn sample(&mut self, world: &World) -> Result<(), Error> {
        let Ok(orders) = hexatic_order(world) else {
            self.latest_row = Some([Some(world.time()), None, None, None, None]);
            return Ok(());
        };
        let (count, orders) = (orders.len() as f64, orders.into_iter().map(DVec2::from));
        let global = orders.clone().sum::<DVec2>() / count;
        let local = orders.map(DVec2::length).sum::<f64>() / count;
        self.latest_row = Some([world.time(), global.length(), global.x, global.y, local].map(Some));
        Ok(())
    }

    fn columns(&self) -> Vec<Column<'_>> {
        ["time", "psi6", "real", "imaginary", "local"].map(Column::Number).into()
    }

    fn rows(&self) -> Vec<Vec<Cell<'static>>> {
        self.latest_row.iter().map(|row| row.map(number).into()).collect()
    }

    fn is_series(&self) -> bool {
        true
    }
}
