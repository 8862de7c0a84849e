//! How the plane is cut into cells, and in which *slot* of the grid's table each cell is stored.

use glam::{BVec2, DVec2};

use super::sleeping_tree::SleepingTree;
use crate::geometry::{Space, Time};
use crate::model::tolerance::{CLEAR_GAP, Scale};
use crate::model::{Balls, Side};

/// With at most this many balls, the whole grid is a single cell.
const FEW_BALLS: usize = super::neighbour_list::BATCH;
/// The smallest margin, as a fraction of a cell. A ball keeps its cell until it is a margin past the edge, so that it
/// does not cross back and forth.
const LEAST_MARGIN: f64 = 1.0 / 512.0;
/// The largest margin, as a fraction of a cell. Up to this limit, the margin is as wide as the balls' size allows.
const WIDEST_MARGIN: f64 = 0.25;
/// Radii up to this many times the median may set the cell size. Larger balls span several cells.
const ORDINARY_RADIUS: f64 = 3.0;
/// The limit on the number of cells along one axis, so that indices stay well inside 32 bits.
const MOST_CELLS: f64 = 1e9;
/// The mean number of balls in a cell. More would make each prediction slower, and fewer would add cell crossings.
const BALLS_PER_CELL: f64 = 1.0;
/// Where balls are packed unevenly, cells shrink until a ball shares its slot with at most this many on average.
const MOST_CELLMATES: f64 = 1.2;

/// Each try to shrink the cells divides their size by at least this, so that few tries are needed.
const LEAST_SHRINKING: f64 = 1.1;
/// The grid extends beyond the region that holds most balls by this fraction of that region's size.
const BORDER: f64 = 0.02;
/// About this many balls are sampled, to find where most balls are and how large they usually are.
const SAMPLE: usize = 4096;

/// Column and row.
pub type Cell = [u32; 2];

/// The part of space that a grid covers: the whole world, or one tile of it.
#[derive(Clone, Copy, Debug)]
pub struct Chart {
    /// Positions are wrapped into this space's periodic box before their cell is found.
    pub space: Space,
    /// Whether the grid is periodic along each axis. Where it is not, the balls must stay inside the box.
    pub wraps: BVec2,
    /// Whether balls must also be found as neighbours across the [gap that counts as clear](CLEAR_GAP).
    pub has_padding: bool,
}

impl Chart {
    pub fn of_all(space: Space) -> Self {
        Self { space, wraps: space.wraps(), has_padding: false }
    }

    /// The factor by which the grid takes every ball to be larger than it is.
    fn enlargement(&self) -> f64 {
        if self.has_padding { 1.0 + CLEAR_GAP } else { 1.0 }
    }
}

/// The cells of a grid. They cover a periodic box, or else the region where most balls are. In that case the outer
/// cells reach to infinity, so a stray ball costs nothing. If the region is mostly empty, distant cells share a slot.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    space: Space,
    wraps: BVec2,
    origin: DVec2,
    pub size: DVec2,
    /// The numbers of columns and rows. `inner` is the same without the first and last of each.
    counts: Cell,
    inner: Cell,
    /// For each axis, whether its first and last cells reach to infinity.
    is_open: [bool; 2],
    /// How far a ball may be past the edge of its cell, as a share of a cell.
    margin: f64,
    /// The largest radius that does not count as [large](Layout::is_large).
    widest: f64,
    /// See [`Chart::enlargement`].
    enlargement: f64,
    /// One less than the table's length, which is a power of two.
    mask: usize,
}

impl Layout {
    pub fn fit(balls: &Balls, sleepers: &SleepingTree, now: Time, chart: Chart, scale: Scale) -> Self {
        let Chart { space, wraps, .. } = chart;
        let count = balls.count() - sleepers.balls.len();
        if count <= FEW_BALLS {
            return Self::new(chart, DVec2::ZERO, DVec2::splat(1e300), [1, 1], count);
        }
        let position = |ball: usize| space.wrap(balls.path(ball).at(now).0);
        // Pick the sample by multiples of the golden ratio, so that it cannot line up with a lattice of balls.
        let last_pick = (SAMPLE as f64 / count as f64 * f64::from(u32::MAX)) as u32;
        let is_picked = |&ball: &usize| (ball as u32).wrapping_mul(0x9e37_79b9) <= last_pick;
        let sample: Vec<usize> =
            sleepers.others(balls).take(1).chain(sleepers.others(balls).skip(1).filter(is_picked)).collect();
        let [x, y] = [0, 1].map(|axis| {
            if wraps.test(axis) {
                return (space.low[axis], space.period[axis]);
            }
            let (low, high) = bulk_range(sample.iter().map(|&ball| position(ball)[axis]).collect());
            (low, high - low)
        });
        let (low, extent) = (DVec2::new(x.0, y.0), DVec2::new(x.1, y.1));
        let mut radii: Vec<f64> = sample.iter().map(|&ball| balls.outer_radius(ball)).collect();
        let median = *radii.select_nth_unstable_by(sample.len() / 2, f64::total_cmp).1;
        let radii = sleepers.others(balls).map(|ball| balls.outer_radius(ball));
        let ordinary = radii.filter(|&r| r <= ORDINARY_RADIUS * median).fold(0.0, f64::max);
        let smallest = (2.0 * ordinary * chart.enlargement() / (1.0 - 4.0 * LEAST_MARGIN))
            .max(scale.limits_between(low, low + extent).touch / LEAST_MARGIN)
            .max(extent.max_element() / MOST_CELLS);
        let cells = count as f64 / BALLS_PER_CELL;
        let mut size = (extent.element_product() / cells).sqrt().max(extent.max_element() / cells);
        loop {
            let layout = Self::with_size(chart, low, extent, size.max(smallest), count);
            let excess = layout.cellmates(sleepers.others(balls).map(position), count) / MOST_CELLMATES;
            if size <= smallest || excess <= 1.0 {
                return layout.with_margin_for(ordinary);
            }
            size /= excess.sqrt().max(LEAST_SHRINKING);
        }
    }

    fn with_size(chart: Chart, low: DVec2, extent: DVec2, size: f64, balls: usize) -> Self {
        // A non-periodic axis gets a border, for the outliers of `bulk_range` and for balls that spread a little.
        let (whole, border, wraps) = ((extent / size).floor(), (extent * BORDER / size).ceil(), chart.wraps);
        let cells = DVec2::select(wraps, whole.max(DVec2::ONE), whole + 2.0 * border + 1.0);
        let origin = DVec2::select(wraps, low, low - border * size);
        let size = DVec2::select(wraps, extent / cells, DVec2::splat(size));
        Self::new(chart, origin, size, cells.to_array().map(|cells| cells as u32), balls)
    }

    fn new(chart: Chart, origin: DVec2, size: DVec2, counts: Cell, balls: usize) -> Self {
        let (Chart { space, wraps, .. }, enlargement) = (chart, chart.enlargement());
        let slots =
            (u64::from(counts[0]) * u64::from(counts[1])).min(balls as u64 * 3 / 2 + 64).next_power_of_two();
        let (inner, widest) =
            (counts.map(|cells| cells.saturating_sub(2)), size.min_element() * (0.5 - 1.75 * LEAST_MARGIN));
        let is_open = [0, 1].map(|axis| !wraps.test(axis) || counts[axis] == 1);
        let (margin, mask) = (LEAST_MARGIN, slots as usize - 1);
        Self {
            space,
            wraps,
            origin,
            size,
            counts,
            inner,
            is_open,
            margin,
            widest: widest / enlargement,
            enlargement,
            mask,
        }
    }

    /// Widens the margin as far as balls of this radius allow.
    fn with_margin_for(self, radius: f64) -> Self {
        let size = self.size.min_element() / self.enlargement;
        let more = ((self.widest - 1.01 * radius) / size).clamp(0.0, WIDEST_MARGIN - self.margin);
        Self { margin: self.margin + more, widest: self.widest - more * size, ..self }
    }

    /// The mean number of other balls with which a ball shares its slot.
    fn cellmates(&self, positions: impl Iterator<Item = DVec2>, count: usize) -> f64 {
        let (mut occupants, mut pairs) = (vec![0u32; self.slots()], 0);
        for position in positions {
            let occupants = &mut occupants[self.slot(self.cell_at(position))];
            pairs += u64::from(*occupants);
            *occupants += 1;
        }
        2.0 * pairs as f64 / count as f64
    }

    pub fn slots(&self) -> usize {
        (self.counts[0] as usize).saturating_mul(self.counts[1] as usize).min(self.mask + 1)
    }

    #[inline(always)]
    pub fn cell_at(&self, position: DVec2) -> Cell {
        let scaled = (self.space.unslid().wrap(position) - self.origin) / self.size;
        [(scaled.x as u32).min(self.counts[0] - 1), (scaled.y as u32).min(self.counts[1] - 1)]
    }

    #[inline(always)]
    pub fn slot(&self, [column, row]: Cell) -> usize {
        (row as usize).wrapping_mul(self.counts[0] as usize).wrapping_add(column as usize) & self.mask
    }

    #[inline(always)]
    fn is_inner(&self, cell: Cell) -> bool {
        (cell[0].wrapping_sub(1) < self.inner[0]) & (cell[1].wrapping_sub(1) < self.inner[1])
    }

    /// For a move to the next cell in a row or column, returns the three slots that must drop the ball and the three
    /// that must add it. Returns `None` for any other move, or at an edge of the grid.
    #[inline(always)]
    pub fn step(&self, from: Cell, to: Cell) -> Option<[[usize; 3]; 2]> {
        let is_step = from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]) == 1;
        let sideways = if from[0] == to[0] { 1 } else { self.counts[0] as usize };
        let (from_slot, to_slot) = (self.slot(from), self.slot(to));
        let line = |middle: usize| {
            [
                middle.wrapping_sub(sideways) & self.mask,
                middle & self.mask,
                middle.wrapping_add(sideways) & self.mask,
            ]
        };
        (is_step & self.is_inner(from) & self.is_inner(to)).then(|| {
            [line((2 * from_slot).wrapping_sub(to_slot)), line((2 * to_slot).wrapping_sub(from_slot))]
        })
    }

    /// Like [`Layout::step`], for a move at an edge of a periodic box.
    #[inline(never)]
    pub fn step_at_edge(&self, from: Cell, to: Cell) -> Option<[[usize; 3]; 2]> {
        let (axis, across) = if from[1] == to[1] { (0, 1) } else { (1, 0) };
        // A cell's column or row, with the ones before and after it.
        let around = |cell: Cell, axis: usize| {
            let (line, count) = (cell[axis], self.counts[axis]);
            let has_both =
                if self.wraps.test(axis) { count > 3 } else { line.wrapping_sub(1) < self.inner[axis] };
            let next = if line + 1 == count { 0 } else { line + 1 };
            has_both.then(|| [line.checked_sub(1).unwrap_or(count - 1), line, next])
        };
        let (old, new, beside) = (around(from, axis)?, around(to, axis)?, around(from, across)?);
        let slots = |line: u32| {
            let slot = |beside: u32| self.slot(if axis == 0 { [line, beside] } else { [beside, line] });
            [slot(beside[0]), slot(beside[1]), slot(beside[2])]
        };
        match to[axis] {
            _ if from[across] != to[across] => None,
            line if line == old[2] => Some([slots(old[0]), slots(new[2])]),
            line if line == old[0] => Some([slots(old[2]), slots(new[0])]),
            _ => None,
        }
    }

    /// Calls `visit` with the slot of every cell in which an ordinary ball could touch one of this radius.
    #[inline]
    pub fn visit_listing(&self, cell: Cell, radius: f64, mut visit: impl FnMut(usize)) {
        if self.is_inner(cell) && !self.is_large(radius) {
            for row in cell[1] - 1..cell[1] + 2 {
                (cell[0] - 1..cell[0] + 2).for_each(|column| visit(self.slot([column, row])));
            }
            return;
        }
        self.visit(cell, [0, 1].map(|axis| self.reach(radius, axis)), 1, visit);
    }

    /// Calls `visit` with enough slots to find every ball that could touch a large one. A ball is listed in three
    /// columns and three rows, so every third cell will do.
    pub fn visit_cover(&self, cell: Cell, radius: f64, has_large: bool, visit: impl FnMut(usize)) {
        let reach = [0, 1].map(|axis| self.reach(radius, axis));
        self.visit(cell, reach.map(|reach| if has_large { reach + 2 } else { reach - 1 }), 3, visit);
    }

    /// Calls `visit` with enough slots to find every ball that could come within `margin` of a side at `position`, or
    /// reach the side's [`Layout::zone`], before it changes cell.
    pub fn visit_along(&self, side: Side, position: DVec2, margin: f64, mut visit: impl FnMut(usize)) {
        let (axis, mut cell, mut reach) = (side.axis(), self.cell_at(position), self.counts);
        let [from, to] = [cell[axis], self.cell_at(position - side.normal() * margin)[axis]];
        reach[axis] = 0;
        for line in from.min(to)..=from.max(to) {
            cell[axis] = line;
            self.visit(cell, reach, 3, &mut visit);
        }
    }

    /// Calls `visit` with enough slots to find every ball that is listed in a cell of a rectangle. The grid must wrap along
    /// x alone.
    pub fn visit_rectangle(&self, [low, high]: [DVec2; 2], mut visit: impl FnMut(usize)) {
        let (from, to, count) = (self.cell_at(low), self.cell_at(high), self.counts[0]);
        let is_whole_row = high.x - low.x + self.size.x >= self.space.period.x;
        let last = from[0] + if is_whole_row { count - 1 } else { (to[0] + count - from[0]) % count };
        for row in (from[1]..to[1]).step_by(3).chain([to[1]]) {
            (from[0]..last)
                .step_by(3)
                .chain([last])
                .for_each(|column| visit(self.slot([column % count, row])));
        }
    }

    /// Returns the coordinate at which the zone of a side at `position` ends. The side can move that far into the box
    /// and meet only balls that are listed in the cells along it.
    pub fn zone(&self, side: Side, position: DVec2) -> f64 {
        let (axis, outward) = (side.axis(), side.normal().element_sum());
        let line = self.cell_at(position)[axis];
        if line == if outward > 0.0 { 0 } else { self.counts[axis] - 1 } {
            return -outward * f64::INFINITY;
        }
        // A ball that is not listed in the side's cell stays almost half a cell away from that cell.
        self.origin[axis] + (f64::from(line) + 0.5 - 0.75 * outward) * self.size[axis]
    }

    /// Returns the distance, in cells, from which an ordinary ball could touch a ball of this radius.
    fn reach(&self, radius: f64, axis: usize) -> u32 {
        let for_large =
            (radius * self.enlargement / self.size[axis] + 0.5 + self.margin + LEAST_MARGIN).ceil();
        if self.is_large(radius) { (for_large as u32).min(self.counts[axis]) } else { 1 }
    }

    fn visit(&self, cell: Cell, reach: Cell, stride: usize, mut visit: impl FnMut(usize)) {
        let [columns, rows] = [0, 1].map(|axis| {
            let (here, reach, count) = (cell[axis], reach[axis].min(self.counts[axis]), self.counts[axis]);
            let (first, last) = if self.wraps.test(axis) {
                (here + count - reach, here + count - reach + (2 * reach).min(count - 1))
            } else {
                (here.saturating_sub(reach), (here + reach).min(count - 1))
            };
            (first..last).step_by(stride).chain([last]).map(move |line| line % count)
        });
        if columns.size_hint().0 as u64 * rows.size_hint().0 as u64 > self.slots() as u64 {
            return (0..self.slots()).for_each(visit);
        }
        rows.for_each(|row| columns.clone().for_each(|column| visit(self.slot([column, row]))));
    }

    /// Whether two balls of this radius could touch even though their cells are not adjacent.
    #[inline(always)]
    pub fn is_large(&self, radius: f64) -> bool {
        radius > self.widest
    }

    /// Whether each cell has a slot to itself.
    pub fn has_own_slots(&self) -> bool {
        u64::from(self.counts[0]) * u64::from(self.counts[1]) <= self.mask as u64 + 1
    }

    #[inline(always)]
    pub fn middle(&self, cell: Cell) -> DVec2 {
        self.origin + (DVec2::new(cell[0].into(), cell[1].into()) + 0.5) * self.size
    }

    /// Returns the corners of the region in which a ball at `position` keeps its cell.
    #[inline(always)]
    pub fn bounds(&self, cell: Cell, position: DVec2) -> [DVec2; 2] {
        let mut middle = self.middle(cell);
        let half = self.size * (0.5 + self.margin);
        if self.space.is_periodic() {
            middle += self.space.unslid().periods_in(position - middle);
        }
        let [mut low, mut high] = [middle - half, middle + half];
        if (cell[0].wrapping_sub(1) >= self.inner[0]) & self.is_open[0]
            | (cell[1].wrapping_sub(1) >= self.inner[1]) & self.is_open[1]
        {
            for axis in (0..2).filter(|&axis| self.is_open[axis]) {
                low[axis] = if cell[axis] == 0 { f64::NEG_INFINITY } else { low[axis] };
                high[axis] = if cell[axis] + 1 == self.counts[axis] { f64::INFINITY } else { high[axis] };
            }
        }
        [low, high]
    }
}

/// Returns the lowest and highest of `values`, ignoring 1% of them at each end.
fn bulk_range(mut values: Vec<f64>) -> (f64, f64) {
    let (outliers, last) = (values.len() / 100, values.len() - 1);
    (
        *values.select_nth_unstable_by(outliers, f64::total_cmp).1,
        *values.select_nth_unstable_by(last - outliers, f64::total_cmp).1,
    )
}
