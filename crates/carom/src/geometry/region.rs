//! Finds the pairs of points that lie near each other, in time linear in the number of points.

use glam::{BVec2, DVec2};

/// Returns the smallest rectangle around all `rectangles`. Each is given by its lowest and its highest corner.
pub fn enclosing(rectangles: impl Iterator<Item = [DVec2; 2]>) -> [DVec2; 2] {
    rectangles
        .fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[low, high], [from, to]| [low.min(from), high.max(to)])
}

/// A rectangle that may be periodic along either axis.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub low: DVec2,
    pub high: DVec2,
    /// The axes that are periodic: a point that leaves by one edge comes back in by the other.
    pub wraps: BVec2,
}

impl Region {
    pub fn extent(&self) -> DVec2 {
        self.high - self.low
    }

    /// Returns the shortest vector from one point to another, which may cross a periodic boundary.
    pub fn offset(&self, from: DVec2, to: DVec2) -> DVec2 {
        let (offset, extent) = (to - from, self.extent());
        let is_shorter_around = self.wraps & offset.abs().cmpgt(0.5 * extent);
        DVec2::select(is_shorter_around, offset - extent.copysign(offset), offset)
    }

    /// The corners of the rectangle in which the centre of a ball may lie.
    pub fn inset(&self, radius: f64) -> [DVec2; 2] {
        let margin = DVec2::select(self.wraps, DVec2::ZERO, DVec2::splat(radius));
        [self.low + margin, self.high - margin]
    }

    /// Returns `centre` moved so that its ball lies in the region: wrapped along periodic axes, clamped along others.
    pub fn confine(&self, centre: DVec2, radius: f64) -> DVec2 {
        let [low, high] = self.inset(radius);
        if centre.cmpge(low).all() && centre.cmplt(high).all() {
            return centre;
        }
        let turns = DVec2::select(self.wraps, ((centre - low) / self.extent()).floor(), DVec2::ZERO);
        (centre - turns * self.extent()).max(low).min(high)
    }

    /// Calls `visit` with both indices and the distance, once for each pair closer than `reach`.
    pub fn visit_pairs(&self, points: &[DVec2], reach: f64, mut visit: impl FnMut(u32, u32, f64)) {
        let cells = Cells::over(self.low, self.extent(), reach, points.len());
        let (starts, members) = cells.sort(points);
        let members_of = |cell: usize| &members[starts[cell] as usize..starts[cell + 1] as usize];
        for cell in 0..cells.len() {
            for neighbour in cells.around(cell, self.wraps).filter(|&neighbour| neighbour >= cell) {
                for (rank, &a) in members_of(cell).iter().enumerate() {
                    for &b in &members_of(neighbour)[if neighbour == cell { rank + 1 } else { 0 }..] {
                        let square = self.offset(points[a as usize], points[b as usize]).length_squared();
                        if square < reach * reach {
                            visit(a, b, square.sqrt());
                        }
                    }
                }
            }
        }
    }
}

/// A rectangle cut into equal cells, numbered row by row.
#[derive(Clone)]
pub struct Cells {
    low: DVec2,
    size: DVec2,
    counts: [usize; 2],
}

impl Cells {
    /// Cuts a rectangle into at most `points` cells. Each is at least `smallest` wide, if the rectangle is.
    pub fn over(low: DVec2, extent: DVec2, smallest: f64, points: usize) -> Self {
        let points = points.max(1) as f64;
        let size =
            smallest.max((extent.element_product() / points).sqrt()).max(extent.max_element() / points);
        let counts = (extent / size).floor().max(DVec2::ONE);
        Self { low, size: extent / counts, counts: counts.to_array().map(|count| count as usize) }
    }

    pub fn len(&self) -> usize {
        self.counts[0] * self.counts[1]
    }

    /// The cell that holds `point`, or the nearest one.
    pub fn at(&self, point: DVec2) -> usize {
        let [column, row] = self.column_and_row(point);
        row * self.counts[0] + column
    }

    /// Returns the cells that overlap the rectangle from `low` to `high`.
    pub fn between(&self, low: DVec2, high: DVec2) -> impl Iterator<Item = usize> + use<> {
        let (from, to, columns) = (self.column_and_row(low), self.column_and_row(high), self.counts[0]);
        (from[1]..=to[1]).flat_map(move |row| (from[0]..=to[0]).map(move |column| row * columns + column))
    }

    fn column_and_row(&self, point: DVec2) -> [usize; 2] {
        let along_axis = (point - self.low) / self.size;
        [0, 1].map(|axis| (along_axis[axis] as usize).min(self.counts[axis] - 1))
    }

    /// A cell and its neighbours, each once.
    fn around(&self, cell: usize, wraps: BVec2) -> impl Iterator<Item = usize> + use<> {
        let along = |along_axis: usize, count: usize, wraps: bool| {
            let wraps = wraps && count > 2;
            let before = along_axis.checked_sub(1).or(wraps.then_some(count - 1));
            let after = if along_axis + 1 < count { Some(along_axis + 1) } else { wraps.then_some(0) };
            [before, Some(along_axis), after].into_iter().flatten()
        };
        let [columns, rows] = self.counts;
        along(cell / columns, rows, wraps.y).flat_map(move |row| {
            along(cell % columns, columns, wraps.x).map(move |column| row * columns + column)
        })
    }

    /// Sorts the points by cell. Returns where each cell begins in the sorted list, and that list of indices.
    fn sort(&self, points: &[DVec2]) -> (Vec<u32>, Vec<u32>) {
        let mut starts = vec![0u32; self.len() + 1];
        points.iter().for_each(|&point| starts[self.at(point)] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut members = vec![0; points.len()];
        for (index, &point) in points.iter().enumerate().rev() {
            let start = &mut starts[self.at(point)];
            *start -= 1;
            members[*start as usize] = index as u32;
        }
        (starts, members)
    }
}
