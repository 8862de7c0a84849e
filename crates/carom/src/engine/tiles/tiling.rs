//! Divides the world into rectangular tiles.

use glam::{BVec2, DVec2};

use crate::flight::Chart;
use crate::geometry::Space;

/// A tile's column and row.
pub type TileIndex = [usize; 2];

#[derive(Clone, Debug)]
pub struct Tiling {
    pub space: Space,
    /// For each axis, the boundaries of the cores in order. The outer two are the box's edges if the axis is periodic
    /// and has more than one tile. Otherwise they are infinite.
    cuts: [Vec<f64>; 2],
    pub halo: f64,
}

impl Tiling {
    /// Cuts each axis so that its tiles get equal shares of a sample of balls, whose sorted `coordinates` lie in the box.
    pub fn new(space: Space, coordinates: &[Vec<f64>; 2], counts: [usize; 2], halo: f64) -> Self {
        let cuts = [0, 1].map(|axis| {
            let (coordinates, count) = (&coordinates[axis], counts[axis]);
            let [first, last] = if count > 1 && space.wraps().test(axis) {
                [space.low[axis], space.low[axis] + space.period[axis]]
            } else {
                [f64::NEG_INFINITY, f64::INFINITY]
            };
            let inner = (1..count).map(|cut| coordinates[cut * coordinates.len() / count]);
            [first].into_iter().chain(inner).chain([last]).collect()
        });
        Self { space, cuts, halo }
    }

    pub fn counts(&self) -> [usize; 2] {
        [self.cuts[0].len() - 1, self.cuts[1].len() - 1]
    }

    pub fn tiles(&self) -> Vec<TileIndex> {
        let [columns, rows] = self.counts();
        (0..columns * rows).map(|number| [number % columns, number / columns]).collect()
    }

    /// The index of a tile in the list of [`Tiling::tiles`].
    pub fn number(&self, [column, row]: TileIndex) -> usize {
        row * self.counts()[0] + column
    }

    /// Whether this axis is periodic and has several tiles, so that the last tile borders on the first.
    pub fn is_ring(&self, axis: usize) -> bool {
        self.cuts[axis][0].is_finite()
    }

    #[inline]
    pub fn core(&self, [column, row]: TileIndex) -> [DVec2; 2] {
        let corner = |end: usize| DVec2::new(self.cuts[0][column + end], self.cuts[1][row + end]);
        [corner(0), corner(1)]
    }

    /// Whether each core is wider than `least`, and no halo comes within `least` of itself across a periodic boundary.
    pub fn has_room(&self, least: f64) -> bool {
        (0..2).all(|axis| {
            let most = if self.is_ring(axis) {
                self.space.period[axis] - 2.0 * (self.halo + least)
            } else {
                f64::INFINITY
            };
            self.cuts[axis].windows(2).all(|ends| ends[1] - ends[0] > least && ends[1] - ends[0] <= most)
        })
    }

    /// Whether `position` is in a tile's core. Every position is in exactly one core.
    #[inline(always)]
    pub fn is_in_core(&self, tile: TileIndex, position: DVec2) -> bool {
        let position = self.space.wrap(position);
        let is_between = |axis: usize| {
            let (cuts, index) = (&self.cuts[axis], tile[axis]);
            ((index == 0) | (cuts[index] <= position[axis]))
                & ((index + 2 == cuts.len()) | (position[axis] < cuts[index + 1]))
        };
        is_between(0) & is_between(1)
    }

    /// Calls `visit` with each tile that has `position` in its core or its halo.
    #[inline]
    pub fn visit_tiles_at(&self, position: DVec2, mut visit: impl FnMut(TileIndex)) {
        let position = self.space.wrap(position);
        let along = |axis: usize| {
            let (cuts, x, count) = (&self.cuts[axis], position[axis], self.cuts[axis].len() - 1);
            let period = if self.is_ring(axis) { self.space.period[axis] } else { f64::INFINITY };
            // Tiles are numbered round the ring, starting in the periodic copy of the box that lies before this one.
            let index = |x: f64| {
                let turns = usize::from(x >= cuts[0]) + usize::from(x >= cuts[count]);
                let x = if turns == 1 { x } else { x + (1.0 - turns as f64) * period };
                turns * count + cuts[1..count].partition_point(|&cut| cut <= x)
            };
            let first = index(x - self.halo);
            (first..(index(x + self.halo) + 1).min(first + count)).map(move |index| index % count)
        };
        let columns = along(0);
        along(1).for_each(|row| columns.clone().for_each(|column| visit([column, row])));
    }

    /// Returns coordinates centred on the tile, so that its grid needs no cells for the rest of a periodic box.
    pub fn chart(&self, tile: TileIndex) -> Chart {
        let ([low, high], is_ring) = (self.core(tile), BVec2::new(self.is_ring(0), self.is_ring(1)));
        let mut space = self.space;
        space.low = DVec2::select(is_ring, 0.5 * (low + high - space.period), space.low);
        Chart { space, wraps: space.wraps() & !is_ring, has_padding: false }
    }
}
