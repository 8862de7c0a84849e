//! Pushes overlapping balls apart until none touches another: Gauss–Seidel projection with momentum, over
//! Verlet lists.

use std::iter::repeat_n;
use std::ops::Range;

use glam::DVec2;

use super::surroundings::Surroundings;
use crate::geometry::{Region, Space, visit_overlaps};

/// The factor on the radii while balls are pushed apart. Pushing slightly too far ends the true overlaps sooner.
const SWELLING: f64 = 1.004;
/// The factor on the radii in the final test for overlap, so that no ball starts in contact.
const CLEAR: f64 = 1.0 + 1e-5;
/// The fraction of its last move that a ball repeats. This spreads free space across the region much faster.
const MOMENTUM: f64 = 0.95;
/// The skin of the Verlet lists: the largest gap of a listed pair, as a fraction of the fill's largest radius.
const SKIN: f64 = 0.6;
/// The number of sweeps between two checks for a jam.
const SWEEPS_PER_CHECK: usize = 150;
/// The balls are jammed if this fraction of their total overlap remains from one check to the next.
const JAMMED_SHARE: f64 = 0.8;

/// The balls of one fill, as a range of indices into the moving balls.
pub struct Group<'a> {
    pub balls: Range<usize>,
    pub surroundings: &'a Surroundings<'a>,
}

/// Two balls' indices, and the fraction of their overlap by which the first ball is moved.
type Pair = ([u32; 2], f64);

/// Pushes the balls apart. `groups` are consecutive ranges of the balls, and `space` contains all their regions. If the
/// balls jam, the error has the indices of those that still overlap something.
pub fn relax(
    centres: &mut [DVec2],
    radii: &[f64],
    groups: &[Group],
    space: Region,
) -> Result<(), Vec<usize>> {
    let largest = groups.iter().map(|group| radii[group.balls.clone()].iter().copied().fold(0.0, f64::max));
    let mut relaxation =
        Relaxation { largest: largest.collect(), centres, radii, groups, space, pairs: Vec::new() };
    let (mut previous, mut listed_at) = (relaxation.centres.to_vec(), Vec::new());
    let mut earlier_overlap = f64::INFINITY;
    for sweep in 0.. {
        relaxation.repeat_last_move(&mut previous);
        if sweep == 0 || relaxation.are_pairs_stale(&listed_at) {
            relaxation.list_pairs();
            relaxation.centres[..].clone_into(&mut listed_at);
        }
        if relaxation.overlapping().next().is_none() {
            break;
        }
        let overlap = relaxation.push_apart();
        if sweep % SWEEPS_PER_CHECK == 0 {
            if overlap >= JAMMED_SHARE * earlier_overlap {
                relaxation.list_pairs();
                return Err(relaxation.overlapping().collect());
            }
            earlier_overlap = overlap;
        }
    }
    Ok(())
}

/// Pushes the balls of one fill apart, and returns whether all overlaps were removed.
pub fn relax_alone(centres: &mut [DVec2], radii: &[f64], surroundings: &Surroundings) -> bool {
    let group = Group { balls: 0..radii.len(), surroundings };
    relax(centres, radii, &[group], surroundings.request.region).is_ok()
}

struct Relaxation<'a> {
    centres: &'a mut [DVec2],
    radii: &'a [f64],
    groups: &'a [Group<'a>],
    /// Each group's largest radius.
    largest: Vec<f64>,
    space: Region,
    pairs: Vec<Pair>,
}

fn members<'a>(groups: &'a [Group]) -> impl Iterator<Item = (usize, &'a Surroundings<'a>)> {
    groups.iter().flat_map(|group| group.balls.clone().map(|ball| (ball, group.surroundings)))
}

impl Relaxation<'_> {
    fn repeat_last_move(&mut self, previous: &mut [DVec2]) {
        for (ball, surroundings) in members(self.groups) {
            let (region, centre) = (surroundings.request.region, &mut self.centres[ball]);
            let last_move = region.offset(std::mem::replace(&mut previous[ball], *centre), *centre);
            *centre = region.confine(*centre + MOMENTUM * last_move, self.radii[ball] * CLEAR);
        }
    }

    /// Whether some ball has moved so far since `listed_at` that an overlapping pair may be missing from the list.
    fn are_pairs_stale(&self, listed_at: &[DVec2]) -> bool {
        self.groups.iter().zip(&self.largest).any(|(group, largest)| {
            let moved = |ball: usize| self.space.offset(listed_at[ball], self.centres[ball]).length_squared();
            let skin = SKIN * largest;
            group.balls.clone().any(|ball| moved(ball) > 0.25 * skin * skin)
        })
    }

    fn list_pairs(&mut self) {
        self.pairs.clear();
        for (group, largest) in self.groups.iter().zip(&self.largest) {
            let (first, skin) = (group.balls.start as u32, SKIN * largest);
            let (centres, reach) = (&self.centres[group.balls.clone()], 2.0 * largest * SWELLING + skin);
            group.surroundings.request.region.visit_pairs(centres, reach, |a, b, distance| {
                let [a, b] = [first + a, first + b];
                if distance < (self.radii[a as usize] + self.radii[b as usize]) * SWELLING + skin {
                    self.pairs.push(([a, b], 0.5));
                }
            });
        }
        if self.groups.len() > 1 {
            self.list_pairs_between_groups();
        }
    }

    fn list_pairs_between_groups(&mut self) {
        let Self { centres, radii, groups, largest, space, pairs } = self;
        let group_of: Vec<usize> =
            (0..groups.len()).flat_map(|group| repeat_n(group, groups[group].balls.len())).collect();
        let reach = |(radius, &group): (&f64, &usize)| radius * SWELLING + 0.5 * SKIN * largest[group];
        let reaches: Vec<f64> = radii.iter().zip(&group_of).map(reach).collect();
        let space = Space::new([space.low, space.high], space.wraps);
        let first = pairs.len();
        visit_overlaps(centres, &reaches, &space, |a, b| {
            let [a, b] = [a.min(b), a.max(b)];
            // The smaller ball moves further. Otherwise many small neighbours would throw a large ball about.
            if group_of[a] != group_of[b] {
                pairs.push(([a as u32, b as u32], radii[b] / (radii[a] + radii[b])));
            }
        });
        // Sorting keeps the result independent of the order in which the pairs were found.
        pairs[first..].sort_unstable_by_key(|&(balls, _)| balls);
    }

    /// The balls that overlap something, each once for every overlap.
    fn overlapping(&self) -> impl Iterator<Item = usize> {
        let Self { centres, radii, space, .. } = self;
        let pairs = self.pairs.iter().map(|(balls, _)| balls.map(|ball| ball as usize));
        let pairs = pairs
            .filter(|&[a, b]| space.offset(centres[a], centres[b]).length() < (radii[a] + radii[b]) * CLEAR);
        let blocked = members(self.groups)
            .filter(|&(ball, around)| around.clearance(centres[ball]) < radii[ball] * CLEAR);
        pairs.flatten().chain(blocked.map(|(ball, _)| ball))
    }

    /// Removes each overlap in turn, and returns the sum of their depths.
    fn push_apart(&mut self) -> f64 {
        let Self { centres, radii, space, .. } = self;
        let mut overlap = 0.0;
        let mut push = |offset: DVec2, contact: f64| {
            let contact = contact * SWELLING;
            if offset.length_squared() >= contact * contact {
                return None;
            }
            let depth = contact - offset.length();
            overlap += depth;
            Some(offset.normalize_or(DVec2::X) * depth)
        };
        for &(balls, share) in &self.pairs {
            let [a, b] = balls.map(|ball| ball as usize);
            if let Some(push) = push(space.offset(centres[a], centres[b]), radii[a] + radii[b]) {
                centres[a] -= share * push;
                centres[b] += (1.0 - share) * push;
            }
        }
        for (ball, surroundings) in members(self.groups) {
            let (centre, radius) = (&mut centres[ball], radii[ball]);
            for disc in surroundings.near(*centre) {
                *centre += push(*centre - disc.centre, radius + disc.radius).unwrap_or_default();
            }
            *centre = surroundings.request.region.confine(*centre, radius * CLEAR);
        }
        overlap
    }
}
