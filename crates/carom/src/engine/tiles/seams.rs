//! Hashes the paths that a tile has found along each of its seams. The neighbouring tile must get the same hash.

use glam::DVec2;
use xxhash_rust::xxh64::xxh64;

use super::tiling::{TileIndex, Tiling};
use crate::flight::{Chart, EndedPath};
use crate::geometry::{Path, Space, Time};

/// Identifies a seam by the axis that it cuts, and by the tile that follows it along that axis.
pub type SeamName = (usize, TileIndex);

struct Seam {
    name: SeamName,
    /// The corners of the seam's band. `middle` is a finite point in the band.
    band: [DVec2; 2],
    middle: DVec2,
    hash: u64,
}

pub struct Seams {
    all: Vec<Seam>,
    space: Space,
    chart: Chart,
    start: Time,
    /// The corners of a part of the core that is clear of every band.
    pub interior: [DVec2; 2],
    /// The corners of the region in which the tile's grid can follow a ball.
    charted: [DVec2; 2],
}

impl Seams {
    /// Creates the seams of `tile`. Each band reaches `width` to either side of its seam, and as far past its ends.
    pub fn new(tiling: &Tiling, tile: TileIndex, width: f64, start: Time) -> Self {
        let (core, chart, mut all) = (tiling.core(tile), tiling.chart(tile), Vec::new());
        let mut charted = [DVec2::NEG_INFINITY, DVec2::INFINITY];
        for axis in 0..2 {
            for end in (0..2).filter(|&end| core[end][axis].is_finite()) {
                // Both neighbours work the band out from the same tile, so that they agree on it to the last bit.
                let mut after = tile;
                after[axis] = (tile[axis] + end) % tiling.counts()[axis];
                let [low, mut high] = tiling.core(after);
                high[axis] = low[axis];
                let middle = DVec2::select((low + high).is_finite_mask(), 0.5 * (low + high), DVec2::ZERO);
                all.push(Seam { name: (axis, after), band: [low - width, high + width], middle, hash: 0 });
            }
            if tiling.is_ring(axis) {
                let Space { low, period, .. } = chart.space;
                (charted[0][axis], charted[1][axis]) =
                    (low[axis] + 0.5 * width, low[axis] + period[axis] - 0.5 * width);
            }
        }
        let interior = [core[0] + 2.0 * width, core[1] - 2.0 * width];
        Self { all, space: tiling.space, chart, start, interior, charted }
    }

    /// Adds a path that ends `now` to the hash of each band that it may have been in. `name` gives the ball's handle in
    /// the whole world, and the periods that it has crossed. Returns false if it has left the tile's chart.
    #[inline(always)]
    pub fn add(&mut self, ended: &EndedPath, now: Time, name: impl Fn() -> (u32, DVec2)) -> bool {
        ended.path.stays_inside(self.interior, now) || self.add_to_bands(ended, now, name)
    }

    #[inline(never)]
    fn add_to_bands(&mut self, ended: &EndedPath, now: Time, name: impl Fn() -> (u32, DVec2)) -> bool {
        let start = ended.path.start.max(self.start);
        let (position, velocity) = ended.path.at(start);
        let [low, high] = Path { start, position, velocity, ..ended.path }.bounds(now);
        let middle = 0.5 * (low + high);
        for seam in &mut self.all {
            let periods = self.space.periods_in(middle - seam.middle);
            if ((low - periods).cmple(seam.band[1]) & (high - periods).cmpge(seam.band[0])).all() {
                // The hashes are summed, since the two tiles need not have the paths of one instant in the same order.
                seam.hash = seam.hash.wrapping_add(hash(ended, now, name()));
            }
        }
        let periods = self.chart.space.image_of(middle) * self.space.period;
        ((low - periods).cmpgt(self.charted[0]) & (high - periods).cmplt(self.charted[1])).all()
    }

    pub fn hashes(&self) -> Vec<(SeamName, u64)> {
        self.all.iter().map(|seam| (seam.name, seam.hash)).collect()
    }
}

fn hash(
    &EndedPath { path, spin, angle, event_cost, .. }: &EndedPath,
    end: Time,
    (handle, image): (u32, DVec2),
) -> u64 {
    let pairs = [
        path.start.parts(),
        end.parts(),
        path.position.into(),
        path.velocity.into(),
        [spin, angle],
        (image + 0.0).into(),
        [event_cost.into(), handle.into()],
    ];
    xxh64(pairs.map(|pair| pair.map(f64::to_le_bytes)).as_flattened().as_flattened(), 0)
}
