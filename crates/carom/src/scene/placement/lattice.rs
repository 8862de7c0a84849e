//! Puts a fill on the coarsest lattice that has enough free sites.

use std::collections::{BTreeMap, VecDeque};

use glam::DVec2;

use super::patterns::{PATTERNS, Pattern, TOUCHING_PATTERNS};
use super::relax::relax_alone;
use super::request::Request;
use super::surroundings::Surroundings;
use crate::scene::definition::Scene;
use crate::scene::fill::Arrangement;

/// The largest fill whose failed tries are remembered.
const MOST_KEPT: usize = 1_000;

/// Lets a fill on a lattice go on from where the last one with its region and largest radius left off.
pub struct Lattices {
    /// For each fill, the next of its kind.
    next: Vec<Option<usize>>,
    /// By the fill that will use them.
    handed_on: BTreeMap<usize, FreeSites>,
}

impl Lattices {
    pub fn new(scene: &Scene) -> Self {
        let (mut next, mut latest) = (vec![None; scene.fills.len()], BTreeMap::new());
        for (index, fill) in scene.fills.iter().enumerate() {
            if let (Arrangement::Lattice, Some([_, largest]), 1..) =
                (fill.arrangement, fill.radius, fill.ball_count())
            {
                let corners = scene.region_of(fill).map(|corner| corner.to_array().map(f64::to_bits));
                latest
                    .insert((corners, largest.to_bits()), index)
                    .into_iter()
                    .for_each(|last: usize| next[last] = Some(index));
            }
        }
        Self { next, handed_on: BTreeMap::new() }
    }

    pub fn place(&mut self, fill: usize, radii: &[f64], surroundings: &Surroundings) -> Option<Vec<DVec2>> {
        let mut free = self.handed_on.remove(&fill).unwrap_or_default();
        let largest = surroundings.request.radii[1];
        let centres = free.take_from_first(&PATTERNS, largest, surroundings);
        self.handed_on.extend(self.next[fill].map(|next| (next, free)));
        centres.or_else(|| with_borrowed_room(radii, surroundings)).or_else(|| {
            let radius = surroundings.request.radius_less_rounding();
            FreeSites::default().take_from_first(&TOUCHING_PATTERNS, radius, surroundings)
        })
    }
}

/// On a square lattice that is too fine for them, the large balls can borrow room from the small ones.
fn with_borrowed_room(radii: &[f64], surroundings: &Surroundings) -> Option<Vec<DVec2>> {
    if !surroundings.request.has_mixed_radii() {
        return None;
    }
    let mut centres = FreeSites::default().take_from_first(&PATTERNS[..1], 0.0, surroundings)?;
    relax_alone(&mut centres, radii, surroundings).then_some(centres)
}

/// The sites of each lattice tried that may still be free. Balls are only added, so a site never becomes free again.
#[derive(Default)]
struct FreeSites {
    /// By the pattern's number and the number of sites asked of it. `None` if the pattern cannot hold so many.
    lattices: BTreeMap<(usize, usize), Option<Lattice>>,
}

/// The sites, and whether no finer lattice of their pattern fits.
type Lattice = (VecDeque<DVec2>, bool);

impl FreeSites {
    /// Sites of the first of `patterns` that has enough. Every call must give the same `patterns` and `radius`.
    fn take_from_first(
        &mut self,
        patterns: &[Pattern],
        radius: f64,
        surroundings: &Surroundings,
    ) -> Option<Vec<DVec2>> {
        patterns
            .iter()
            .enumerate()
            .find_map(|(number, &pattern)| self.take((number, pattern), radius, surroundings))
    }

    fn take(
        &mut self,
        (number, pattern): (usize, Pattern),
        radius: f64,
        surroundings: &Surroundings,
    ) -> Option<Vec<DVec2>> {
        let Request { count, region, .. } = surroundings.request;
        let mut wanted = count;
        loop {
            let make =
                || pattern(wanted, radius, region).map(|(sites, is_densest)| (sites.into(), is_densest));
            let (sites, is_densest) = self.lattices.entry((number, wanted)).or_insert_with(make).as_mut()?;
            let candidates = std::iter::from_fn(|| sites.pop_front());
            let free: Vec<DVec2> =
                candidates.filter(|&site| surroundings.clearance(site) > radius).take(count).collect();
            if free.len() == count {
                return Some(free);
            }
            let (missing, is_last) = (count - free.len(), *is_densest || wanted > 16 * count + 10_000);
            // For a large fill, keeping the sites of every lattice tried would take many times its own memory.
            if count <= MOST_KEPT {
                *sites = free.into();
            } else {
                self.lattices.remove(&(number, wanted));
            }
            if is_last {
                return None;
            }
            wanted += missing.max(wanted / 32);
        }
    }
}
