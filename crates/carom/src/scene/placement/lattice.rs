//! Puts a fill on the coarsest lattice that has enough free sites.

use std::collections::{BTreeMap, VecDeque};

use glam::DVec2;

use super::patterns::{PATTERNS, Pattern, TOUCHING_PATTERNS};
use super::relax::relax_alone;
use super::request::Request;
use super::surroundings::Surroundings;
use crate::scene::definition::Scene;
use crate::scene::fill::Arrangement;

/// For fills of up to this many balls, the free sites of lattices that were too coarse are remembered.
const MOST_KEPT: usize = 1_000;
/// The search gives up on a pattern once it has tried this many sites per ball, plus `MOST_EXTRA_SITES`.
const MOST_SITES_PER_BALL: usize = 16;
/// The extra sites that are tried for a fill of any size, so that a small fill can still find a gap.
const MOST_EXTRA_SITES: usize = 10_000;
/// Each lattice tried has at least 1/32 more sites than the last, so that the search ends soon.
const LEAST_GROWTH: usize = 32;

/// Passes the free lattice sites of one fill on to the next fill with the same region and largest radius.
pub struct Lattices {
    /// For each fill, the index of the next lattice fill with the same region and largest radius.
    next: Vec<Option<usize>>,
    /// The sites that earlier fills left free, by the index of the fill that will use them.
    handed_on: BTreeMap<usize, FreeSites>,
}

impl Lattices {
    pub fn new(scene: &Scene) -> Self {
        let (mut next, mut latest) = (vec![None; scene.fills.len()], BTreeMap::new());
        for (index, fill) in scene.fills.iter().enumerate() {
            let (Arrangement::Lattice, Some([_, largest])) = (fill.arrangement, fill.radius) else {
                continue;
            };
            let corners = scene.region_of(fill).map(|corner| corner.to_array().map(f64::to_bits));
            if fill.ball_count() > 0
                && let Some(last) = latest.insert((corners, largest.to_bits()), index)
            {
                next[last] = Some(index);
            }
        }
        Self { next, handed_on: BTreeMap::new() }
    }

    pub fn place(&mut self, fill: usize, radii: &[f64], surroundings: &Surroundings) -> Option<Vec<DVec2>> {
        let mut free = self.handed_on.remove(&fill).unwrap_or_default();
        let largest = surroundings.request.radii[1];
        let centres = free.take(&PATTERNS, largest, surroundings);
        if let Some(next) = self.next[fill] {
            self.handed_on.insert(next, free);
        }
        centres.or_else(|| relaxed_square_lattice(radii, surroundings)).or_else(|| {
            let radius = surroundings.request.radius_less_rounding();
            FreeSites::default().take(&TOUCHING_PATTERNS, radius, surroundings)
        })
    }
}

/// Puts balls of mixed radii on a square lattice that is too fine for the large ones, and then pushes them apart.
fn relaxed_square_lattice(radii: &[f64], surroundings: &Surroundings) -> Option<Vec<DVec2>> {
    if !surroundings.request.has_mixed_radii() {
        return None;
    }
    let mut centres = FreeSites::default().take(&PATTERNS[..1], 0.0, surroundings)?;
    if relax_alone(&mut centres, radii, surroundings) { Some(centres) } else { None }
}

/// The sites of each lattice tried that may still be free. Balls are only added, so a site never becomes free again.
#[derive(Default)]
struct FreeSites {
    /// The lattices by pattern index and requested number of sites. `None` if the pattern cannot hold that many.
    lattices: BTreeMap<(usize, usize), Option<Lattice>>,
}

/// A lattice's sites, and whether it is the densest lattice of its pattern that fits.
type Lattice = (VecDeque<DVec2>, bool);

impl FreeSites {
    /// Takes free sites from the first pattern that has enough. Every call must pass the same `patterns` and `radius`.
    fn take(&mut self, patterns: &[Pattern], radius: f64, around: &Surroundings) -> Option<Vec<DVec2>> {
        let Request { count, region, .. } = around.request;
        patterns.iter().enumerate().find_map(|(number, pattern)| {
            let mut wanted = count;
            loop {
                let make =
                    || pattern(wanted, radius, region).map(|(sites, is_densest)| (sites.into(), is_densest));
                let (sites, is_densest) =
                    self.lattices.entry((number, wanted)).or_insert_with(make).as_mut()?;
                let candidates = std::iter::from_fn(|| sites.pop_front());
                let free: Vec<DVec2> =
                    candidates.filter(|&site| around.clearance(site) > radius).take(count).collect();
                if free.len() == count {
                    return Some(free);
                }
                let missing = count - free.len();
                let is_last = *is_densest || wanted > MOST_SITES_PER_BALL * count + MOST_EXTRA_SITES;
                // For a large fill, keeping the sites of every lattice tried would take many times its own memory.
                if count <= MOST_KEPT {
                    *sites = free.into();
                } else {
                    self.lattices.remove(&(number, wanted));
                }
                if is_last {
                    return None;
                }
                wanted += missing.max(wanted / LEAST_GROWTH);
            }
        })
    }
}
