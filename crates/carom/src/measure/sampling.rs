//! What the measures of a running world have in common.

use glam::DVec2;

use super::table::{Cell, Column};
use crate::error::Error;
use crate::geometry::Region;
use crate::world::World;

const MOST_BINS: usize = 100_000;
/// The most species that get columns of their own. A scene can have thousands of fills, each a species by default.
const MOST_SPECIES: usize = 64;

/// A table that is computed from samples of one world, in memory that does not grow with their number.
///
/// A measure can be serialised. Once read back, it continues with bit-identical results.
pub trait Measure {
    /// Takes a sample of `world` as it is now. An error leaves the measure unchanged.
    fn sample(&mut self, world: &World) -> Result<(), Error>;

    /// The columns of [`Measure::rows`], which never change. A later version may add some at the end.
    fn columns(&self) -> Vec<Column<'_>>;

    /// The result so far. A number that cannot be given is [`Cell::Empty`].
    fn rows(&self) -> Vec<Vec<Cell<'static>>>;

    /// Whether [`Measure::rows`] has only the latest sample's row, for the caller to collect.
    fn is_series(&self) -> bool {
        false
    }
}

/// A table cell for `value`. It is empty if the value is missing, NaN or infinite.
pub fn number(value: impl Into<Option<f64>>) -> Cell<'static> {
    value.into().filter(|value| value.is_finite()).map_or(Cell::Empty, |value| Cell::Number(value + 0.0))
}

/// A heading such as `temperature.heavy` for each species, if there are from 2 to `MOST_SPECIES`.
pub fn species_headings(world: &World, quantity: &str) -> Vec<String> {
    let names = Some(world.species_names()).filter(|names| (2..=MOST_SPECIES).contains(&names.len()));
    names.into_iter().flatten().map(|name| format!("{quantity}.{name}")).collect()
}

/// The box as it is now, if it has four sides.
pub fn closed_box(world: &World) -> Option<Region> {
    let sides = world.box_now();
    let [low, high] = sides.corners();
    (high - low).is_finite().then_some(Region { low, high, wraps: sides.wrap_mask() })
}

pub fn box_area(world: &World) -> Option<f64> {
    closed_box(world).map(|region| region.extent().element_product())
}

/// The box's width and height, or zero along an axis that does not wrap.
pub fn period(world: &World) -> DVec2 {
    let sides = world.scene().sides;
    DVec2::select(sides.wrap_mask(), sides.corners()[1] - sides.corners()[0], DVec2::ZERO)
}

pub fn empty_bins<T: Clone + Default>(bins: usize) -> Result<Vec<T>, Error> {
    if (1..=MOST_BINS).contains(&bins) {
        Ok(vec![T::default(); bins])
    } else {
        Err(Error::bad_input(format!("cannot count in {bins} bins; choose from 1 to {MOST_BINS}")))
    }
}
