//! How the plane is cut into cells, and where each cell is stored.

use glam::DVec2;

use crate::tolerance::Scale;

/// Up to this many balls share one cell.
const FEW_BALLS: usize = 12;
/// A ball stays in its cell until it is this share of a cell past the edge, so it cannot flicker there.
const MARGIN: f64 = 1.0 / 512.0;
/// Radii up to this many times the median may set the cell size. Larger balls span several cells.
const ORDINARY_RADIUS: f64 = 3.0;
/// The cells along one axis are at most this many, so that indices stay well inside 32 bits.
const MOST_CELLS: f64 = 1e9;
/// Cells shrink while a ball shares its cell with more than this many on average.
const MOST_CELLMATES: usize = 4;

/// Column and row.
pub type Cell = [u32; 2];

/// Square cells over the region where most balls are. The outer ones reach to infinity, so a stray
/// ball costs nothing. Where the region is mostly empty, distant cells share a slot of the table.
#[derive(Clone, Debug)]
pub struct Layout {
    origin: DVec2,
    size: f64,
    last: Cell,
    /// The table's length less one; the length is a power of two.
    mask: usize,
}

impl Layout {
    pub fn fit(positions: &[DVec2], radii: &[f64], scale: Scale) -> Self {
        if positions.len() <= FEW_BALLS {
            return Self { origin: DVec2::ZERO, size: f64::MAX, last: [0, 0], mask: 15 };
        }
        let [x, y] = [0, 1].map(|axis| bulk_range(positions.iter().map(|p| p[axis]).collect()));
        let (low, high) = (DVec2::new(x.0, y.0), DVec2::new(x.1, y.1));
        let extent = high - low;
        let count = positions.len() as f64;

        let median = ranked(&mut radii.to_vec(), radii.len() / 2);
        let ordinary = radii.iter().copied().filter(|&r| r <= ORDINARY_RADIUS * median).fold(0.0, f64::max);
        let smallest = (2.0 * ordinary / (1.0 - 4.0 * MARGIN))
            .max(scale.limits_between(low, high).touch / MARGIN)
            .max(extent.max_element() / MOST_CELLS);
        let mut size = (extent.x * extent.y / count).sqrt().max(extent.max_element() / count);
        loop {
            let layout = Self::with_size(low, extent, size.max(smallest), positions.len());
            if size <= smallest || !layout.is_crowded(positions) {
                return layout;
            }
            size /= 2.0;
        }
    }

    fn with_size(low: DVec2, extent: DVec2, size: f64, balls: usize) -> Self {
        // A border for the outliers of `bulk_range`, and for a bulk that spreads a little.
        let border = (extent * 0.02 / size).ceil();
        let last = ((extent / size).floor() + 2.0 * border).to_array().map(|cells| cells as u32);
        let cells = (u64::from(last[0]) + 3) * (u64::from(last[1]) + 3);
        let slots = cells.min(2 * balls as u64 + 64).next_power_of_two();
        Self { origin: low - border * size, size, last, mask: slots as usize - 1 }
    }

    fn is_crowded(&self, positions: &[DVec2]) -> bool {
        let mut occupants = vec![0u32; self.slots()];
        let mut pairs = 0;
        for &position in positions {
            let occupants = &mut occupants[self.slot(self.cell_at(position))];
            pairs += u64::from(*occupants);
            *occupants += 1;
        }
        2 * pairs > (MOST_CELLMATES * positions.len()) as u64
    }

    pub fn slots(&self) -> usize {
        self.mask + 1
    }

    pub fn cell_at(&self, position: DVec2) -> Cell {
        let place = (position - self.origin) / self.size;
        [(place.x as u32).min(self.last[0]), (place.y as u32).min(self.last[1])]
    }

    pub fn slot(&self, [column, row]: Cell) -> usize {
        (row as usize).wrapping_mul(self.stride()).wrapping_add(column as usize) & self.mask
    }

    /// The slots of a cell and of the eight around it.
    pub fn slots_around(&self, cell: Cell) -> [usize; 9] {
        let corner = self.slot(cell).wrapping_sub(self.stride() + 1);
        std::array::from_fn(|i| corner.wrapping_add(i / 3 * self.stride() + i % 3) & self.mask)
    }

    /// Calls `visit` with the slot of every cell in which an ordinary ball could touch a large one.
    pub fn visit_span(&self, cell: Cell, radius: f64, mut visit: impl FnMut(usize)) {
        let reach = (radius / self.size + 0.5 + 2.0 * MARGIN).ceil() as u32;
        let [columns, rows] = [0, 1].map(|axis| {
            cell[axis].saturating_sub(reach)..=cell[axis].saturating_add(reach).min(self.last[axis])
        });
        let cells = u64::from(columns.end() - columns.start() + 1) * u64::from(rows.end() - rows.start() + 1);
        if cells > self.slots() as u64 {
            return (0..self.slots()).for_each(visit);
        }
        for row in rows {
            columns.clone().for_each(|column| visit(self.slot([column, row])));
        }
    }

    /// Whether two balls of this radius could touch from further than adjacent cells.
    pub fn is_large(&self, radius: f64) -> bool {
        2.0 * radius > self.size * (1.0 - 3.5 * MARGIN)
    }

    /// The corners of the region in which a ball keeps its cell.
    pub fn bounds(&self, cell: Cell) -> [DVec2; 2] {
        let edges = |axis: usize| {
            let low = self.origin[axis] + (f64::from(cell[axis]) - MARGIN) * self.size;
            let high = self.origin[axis] + (f64::from(cell[axis]) + 1.0 + MARGIN) * self.size;
            (
                if cell[axis] == 0 { f64::NEG_INFINITY } else { low },
                if cell[axis] == self.last[axis] { f64::INFINITY } else { high },
            )
        };
        let (x, y) = (edges(0), edges(1));
        [DVec2::new(x.0, y.0), DVec2::new(x.1, y.1)]
    }

    /// Rows are stored with two spare columns, so that a row's end is no neighbour of the next one's start.
    fn stride(&self) -> usize {
        self.last[0] as usize + 3
    }
}

/// The range of all but the lowest and highest hundredth.
fn bulk_range(mut values: Vec<f64>) -> (f64, f64) {
    let (outliers, last) = (values.len() / 100, values.len() - 1);
    (ranked(&mut values, outliers), ranked(&mut values, last - outliers))
}

fn ranked(values: &mut [f64], rank: usize) -> f64 {
    *values.select_nth_unstable_by(rank, f64::total_cmp).1
}
