//! How the plane is cut into cells, and where each cell is stored.

use glam::{BVec2, DVec2};

use super::sleeping_tree::SleepingTree;
use crate::geometry::space::Space;
use crate::geometry::time::Time;
use crate::model::balls::Balls;
use crate::model::body::Side;
use crate::model::tolerance::Scale;

/// Up to this many balls share one cell.
const FEW_BALLS: usize = super::neighbour_list::BATCH;
/// A ball stays in its cell until it is a margin past the edge, so that it does not cross back and forth. That is at
/// least this share of a cell, and at most the second where the balls are small enough.
const LEAST_MARGIN: f64 = 1.0 / 512.0;
const WIDEST_MARGIN: f64 = 0.25;
/// Radii up to this many times the median may set the cell size. Larger balls span several cells.
const ORDINARY_RADIUS: f64 = 3.0;
/// The cells along one axis are at most this many, so that indices stay well inside 32 bits.
const MOST_CELLS: f64 = 1e9;
/// The mean number of balls in a cell. More make each prediction dearer, and fewer add cell crossings.
const BALLS_PER_CELL: f64 = 1.0;
/// Where balls are packed unevenly, cells shrink until a ball has no more than this many others in its own.
const MOST_CELLMATES: f64 = 1.2;

/// About this many balls are looked at to find where most are, and their usual size.
const SAMPLE: usize = 4096;

/// Column and row.
pub type Cell = [u32; 2];

/// How cells are laid over space.
#[derive(Clone, Copy, Debug)]
pub struct Chart {
    /// Its box says which image of a position counts.
    pub space: Space,
    /// Whether the cells go all the way round each axis. Where they do not, the balls must stay inside the box.
    pub wraps: BVec2,
}

impl Chart {
    pub fn of_all(space: Space) -> Self {
        Self { space, wraps: space.wraps() }
    }
}

/// Cells over a periodic box, or over the region where most balls are. There the outer ones reach to
/// infinity, so a stray ball costs nothing. Where the region is mostly empty, distant cells share a slot
/// of the table.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    space: Space,
    wraps: BVec2,
    origin: DVec2,
    pub size: DVec2,
    /// How many columns and rows there are, and how many of them are not at an edge.
    counts: Cell,
    inner: Cell,
    /// For each axis, whether its first and last cells reach to infinity.
    is_open: [bool; 2],
    /// As a share of a cell.
    margin: f64,
    /// The largest radius that is not large.
    widest: f64,
    /// The table's length less one; the length is a power of two.
    mask: usize,
}

impl Layout {
    pub fn fit(balls: &Balls, sleepers: &SleepingTree, now: Time, chart: Chart, scale: Scale) -> Self {
        let Chart { space, wraps } = chart;
        let count = balls.count() - sleepers.balls.len();
        if count <= FEW_BALLS {
            return Self::new(chart, DVec2::ZERO, DVec2::splat(1e300), [1, 1], count);
        }
        let position = |ball: usize| space.wrap(balls.path(ball).at(now).0);
        // By the golden ratio, which no lattice is in step with.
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
        let mut radii: Vec<f64> = sample.iter().map(|&ball| balls.radius(ball)).collect();
        let median = *radii.select_nth_unstable_by(sample.len() / 2, f64::total_cmp).1;
        let radii = sleepers.others(balls).map(|ball| balls.radius(ball));
        let ordinary = radii.filter(|&r| r <= ORDINARY_RADIUS * median).fold(0.0, f64::max);
        let smallest = (2.0 * ordinary / (1.0 - 4.0 * LEAST_MARGIN))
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
            size /= excess.sqrt().max(1.1);
        }
    }

    fn with_size(chart: Chart, low: DVec2, extent: DVec2, size: f64, balls: usize) -> Self {
        // Along an axis that does not wrap: a border for the outliers of `bulk_range`, and for a bulk that spreads a little.
        let (whole, border, wraps) = ((extent / size).floor(), (extent * 0.02 / size).ceil(), chart.wraps);
        let cells = DVec2::select(wraps, whole.max(DVec2::ONE), whole + 2.0 * border + 1.0);
        let origin = DVec2::select(wraps, low, low - border * size);
        let size = DVec2::select(wraps, extent / cells, DVec2::splat(size));
        Self::new(chart, origin, size, cells.to_array().map(|cells| cells as u32), balls)
    }

    fn new(Chart { space, wraps }: Chart, origin: DVec2, size: DVec2, counts: Cell, balls: usize) -> Self {
        let slots =
            (u64::from(counts[0]) * u64::from(counts[1])).min(balls as u64 * 3 / 2 + 64).next_power_of_two();
        let (inner, widest) =
            (counts.map(|cells| cells.saturating_sub(2)), size.min_element() * (0.5 - 1.75 * LEAST_MARGIN));
        let is_open = [0, 1].map(|axis| !wraps.test(axis) || counts[axis] == 1);
        Self {
            space,
            wraps,
            origin,
            size,
            counts,
            inner,
            is_open,
            margin: LEAST_MARGIN,
            widest,
            mask: slots as usize - 1,
        }
    }

    /// Gives the margin the room that balls of this radius leave.
    fn with_margin_for(self, radius: f64) -> Self {
        let size = self.size.min_element();
        let more = ((self.widest - 1.01 * radius) / size).clamp(0.0, WIDEST_MARGIN - self.margin);
        Self { margin: self.margin + more, widest: self.widest - more * size, ..self }
    }

    /// With how many others a ball shares its slot, on average.
    fn cellmates(&self, positions: impl Iterator<Item = DVec2>, count: usize) -> f64 {
        let (mut occupants, mut pairs) = (vec![0u32; self.slots()], 0);
        for position in positions {
            let occupants = &mut occupants[self.slot(self.cell_at(position))];
            pairs += u64::from(*occupants);
            *occupants += 1;
        }
        2.0 * pairs as f64 / count as f64
    }

    /// The slots that cells can have.
    pub fn slots(&self) -> usize {
        (self.counts[0] as usize).saturating_mul(self.counts[1] as usize).min(self.mask + 1)
    }

    #[inline(always)]
    pub fn cell_at(&self, position: DVec2) -> Cell {
        let place = (self.space.wrap(position) - self.origin) / self.size;
        [(place.x as u32).min(self.counts[0] - 1), (place.y as u32).min(self.counts[1] - 1)]
    }

    #[inline(always)]
    pub fn slot(&self, [column, row]: Cell) -> usize {
        (row as usize).wrapping_mul(self.counts[0] as usize).wrapping_add(column as usize) & self.mask
    }

    #[inline(always)]
    fn is_inner(&self, cell: Cell) -> bool {
        (cell[0].wrapping_sub(1) < self.inner[0]) & (cell[1].wrapping_sub(1) < self.inner[1])
    }

    /// For a move to the next cell in a row or column, away from the edges: the three slots that are no
    /// longer around the ball, and the three that newly are.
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

    /// The same at an edge of a periodic box.
    #[inline(never)]
    pub fn step_at_edge(&self, from: Cell, to: Cell) -> Option<[[usize; 3]; 2]> {
        let (axis, across) = if from[1] == to[1] { (0, 1) } else { (1, 0) };
        // Each place along an axis, with those before and after it.
        let around = |cell: Cell, axis: usize| {
            let (place, count) = (cell[axis], self.counts[axis]);
            let has_both =
                if self.wraps.test(axis) { count > 3 } else { place.wrapping_sub(1) < self.inner[axis] };
            let next = if place + 1 == count { 0 } else { place + 1 };
            has_both.then(|| [place.checked_sub(1).unwrap_or(count - 1), place, next])
        };
        let (old, new, beside) = (around(from, axis)?, around(to, axis)?, around(from, across)?);
        let line = |place: u32| {
            let slot = |beside: u32| self.slot(if axis == 0 { [place, beside] } else { [beside, place] });
            [slot(beside[0]), slot(beside[1]), slot(beside[2])]
        };
        match to[axis] {
            _ if from[across] != to[across] => None,
            place if place == old[2] => Some([line(old[0]), line(new[2])]),
            place => (place == old[0]).then(|| [line(old[2]), line(new[0])]),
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

    /// Calls `visit` with enough slots that every ball which could touch a large one is listed in one.
    /// A ball is listed three cells wide, so every third will do.
    pub fn visit_cover(&self, cell: Cell, radius: f64, has_large: bool, visit: impl FnMut(usize)) {
        let reach = [0, 1].map(|axis| self.reach(radius, axis));
        self.visit(cell, reach.map(|reach| if has_large { reach + 2 } else { reach - 1 }), 3, visit);
    }

    /// Calls `visit` with enough slots that every ball is listed in one which could, before it changes cell, come within
    /// `margin` of a side at `position`, or reach its [`Layout::zone`].
    pub fn visit_along(&self, side: Side, position: DVec2, margin: f64, mut visit: impl FnMut(usize)) {
        let (axis, mut cell, mut reach) = (side.axis(), self.cell_at(position), self.counts);
        let [from, to] = [cell[axis], self.cell_at(position - side.normal() * margin)[axis]];
        reach[axis] = 0;
        for line in from.min(to)..=from.max(to) {
            cell[axis] = line;
            self.visit(cell, reach, 3, &mut visit);
        }
    }

    /// How far into the box a side at `position` may go before other balls can meet it, as a place along its axis.
    pub fn zone(&self, side: Side, position: DVec2) -> f64 {
        let (axis, outward) = (side.axis(), side.normal().element_sum());
        let line = self.cell_at(position)[axis];
        if line == if outward > 0.0 { 0 } else { self.counts[axis] - 1 } {
            return -outward * f64::INFINITY;
        }
        // A ball that its cell does not list stays almost half a cell away from it.
        self.origin[axis] + (f64::from(line) + 0.5 - 0.75 * outward) * self.size[axis]
    }

    /// How many cells away an ordinary ball could touch one of this radius.
    fn reach(&self, radius: f64, axis: usize) -> u32 {
        let cells = if self.is_large(radius) {
            (radius / self.size[axis] + 0.5 + self.margin + LEAST_MARGIN).ceil()
        } else {
            1.0
        };
        (cells as u32).min(self.counts[axis])
    }

    fn visit(&self, cell: Cell, reach: Cell, stride: usize, mut visit: impl FnMut(usize)) {
        let [columns, rows] = [0, 1].map(|axis| {
            let (here, reach, count) = (cell[axis], reach[axis].min(self.counts[axis]), self.counts[axis]);
            let (first, last) = if self.wraps.test(axis) {
                (here + count - reach, here + count - reach + (2 * reach).min(count - 1))
            } else {
                (here.saturating_sub(reach), (here + reach).min(count - 1))
            };
            (first..last).step_by(stride).chain([last]).map(move |place| place % count)
        });
        if columns.size_hint().0 as u64 * rows.size_hint().0 as u64 > self.slots() as u64 {
            return (0..self.slots()).for_each(visit);
        }
        rows.for_each(|row| columns.clone().for_each(|column| visit(self.slot([column, row]))));
    }

    /// Whether two balls of this radius could touch from further than adjacent cells.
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

    /// The corners of the region in which a ball at `position` keeps its cell.
    #[inline(always)]
    pub fn bounds(&self, cell: Cell, position: DVec2) -> [DVec2; 2] {
        let mut middle = self.middle(cell);
        let half = self.size * (0.5 + self.margin);
        if self.space.is_periodic() {
            middle += self.space.periods_in(position - middle);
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

/// The range of all but the lowest and highest hundredth.
fn bulk_range(mut values: Vec<f64>) -> (f64, f64) {
    let (outliers, last) = (values.len() / 100, values.len() - 1);
    (
        *values.select_nth_unstable_by(outliers, f64::total_cmp).1,
        *values.select_nth_unstable_by(last - outliers, f64::total_cmp).1,
    )
}
