//! Pushes overlapping balls apart until none touches another.

use glam::DVec2;

use super::taken::Taken;
use crate::geometry::region::Region;

/// Balls are pushed apart as if they were this much larger, so that the last true overlap ends early.
const SWELLING: f64 = 1.004;
/// Balls are done when they would be clear at this size, so that they start as a gas.
const CLEAR: f64 = 1.0 + 1e-5;
/// The share of its last move that a ball repeats. It carries room across the region far sooner.
const MOMENTUM: f64 = 0.95;
/// Pairs with a gap under this share of the largest radius are watched.
const SKIN: f64 = 0.6;
/// The balls are jammed if this many sweeps take less than a fifth off their overlap.
const PATIENCE: usize = 150;

/// `None` if the balls jam first. Those in `taken` stay where they are.
pub fn loosen(mut centres: Vec<DVec2>, radii: &[f64], region: Region, taken: &Taken) -> Option<Vec<DVec2>> {
    let largest = radii.iter().copied().fold(0.0, f64::max);
    let skin = SKIN * largest;
    let (mut pairs, mut listed_at) = (Vec::new(), Vec::new());
    let mut previous = centres.clone();
    let mut earlier_overlap = f64::INFINITY;
    for sweep in 0.. {
        for ((centre, previous), &radius) in centres.iter_mut().zip(&mut previous).zip(radii) {
            let last_move = region.offset(std::mem::replace(previous, *centre), *centre);
            *centre = region.confine(*centre + MOMENTUM * last_move, radius * CLEAR);
        }
        let has_strayed = |(&then, &now)| region.offset(then, now).length_squared() > 0.25 * skin * skin;
        if sweep == 0 || listed_at.iter().zip(&centres).any(has_strayed) {
            pairs.clear();
            region.visit_pairs(&centres, 2.0 * largest * SWELLING + skin, |a, b, distance| {
                if distance < (radii[a as usize] + radii[b as usize]) * SWELLING + skin {
                    pairs.push([a, b]);
                }
            });
            listed_at.clone_from(&centres);
        }
        let is_clear = |(&centre, radius): (&DVec2, &f64)| taken.room(centre) >= radius * CLEAR;
        let are_apart = |pair: &[u32; 2]| {
            let [a, b] = pair.map(|ball| ball as usize);
            region.offset(centres[a], centres[b]).length() >= (radii[a] + radii[b]) * CLEAR
        };
        if pairs.iter().all(are_apart) && centres.iter().zip(radii).all(is_clear) {
            break;
        }
        let overlap = push_apart(&mut centres, radii, &pairs, region, taken);
        if sweep % PATIENCE == 0 && overlap >= 0.8 * std::mem::replace(&mut earlier_overlap, overlap) {
            return None;
        }
    }
    Some(centres)
}

/// Removes each overlap in turn, and returns the sum of their depths.
fn push_apart(
    centres: &mut [DVec2],
    radii: &[f64],
    pairs: &[[u32; 2]],
    region: Region,
    taken: &Taken,
) -> f64 {
    let mut overlap = 0.0;
    let mut push = |offset: DVec2, contact: f64| {
        let contact = contact * SWELLING;
        (offset.length_squared() < contact * contact).then(|| {
            let depth = contact - offset.length();
            overlap += depth;
            offset.normalize_or(DVec2::X) * depth
        })
    };
    for [a, b] in pairs.iter().map(|pair| pair.map(|ball| ball as usize)) {
        if let Some(push) = push(region.offset(centres[a], centres[b]), radii[a] + radii[b]) {
            centres[a] -= 0.5 * push;
            centres[b] += 0.5 * push;
        }
    }
    for (centre, &radius) in centres.iter_mut().zip(radii) {
        for disc in taken.near(*centre) {
            *centre += push(*centre - disc.centre, radius + disc.radius).unwrap_or_default();
        }
        *centre = region.confine(*centre, radius * CLEAR);
    }
    overlap
}
