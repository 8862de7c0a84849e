//! Makes room for a random fill that jammed, by moving the balls of all random fills together.

use std::ops::Range;

use glam::DVec2;

use super::disc::Disc;
use super::placed::Placed;
use super::relax::{Group, relax};
use super::request::Request;
use super::scatter::scatter;
use super::surroundings::Surroundings;
use crate::geometry::Region;
use crate::model::Random;

/// The most times that trapped balls are scattered anew.
const MOST_ROUNDS: usize = 12;
/// How many random positions are tried for each trapped ball.
const TRIES: usize = 256;
/// While more overlaps than this remain, each round must remove a fifth of them, or mixing gives up.
const FEW_OVERLAPS: usize = 40;

/// Moves the balls of `fills`, given as ascending ranges of `discs`. Returns whether all overlaps were removed.
pub fn mix(
    discs: &mut [Disc],
    fills: &[(Range<usize>, Request)],
    space: Region,
    random: &mut Random,
) -> bool {
    let moving: Vec<usize> = fills.iter().flat_map(|(balls, _)| balls.clone()).collect();
    let mut centres: Vec<DVec2> = moving.iter().map(|&ball| discs[ball].centre).collect();
    let radii: Vec<f64> = moving.iter().map(|&ball| discs[ball].radius).collect();
    let others = (0..discs.len()).filter(|ball| moving.binary_search(ball).is_err());
    let mut fixed = Placed::new(others.map(|ball| discs[ball]).collect(), space);
    let are_indexed: Vec<bool> = fills.iter().map(|(balls, _)| fixed.index_for(balls.len())).collect();
    let surroundings: Vec<Surroundings> = (fills.iter().zip(are_indexed))
        .map(|(&(_, request), is_indexed)| Surroundings::new(request, &fixed, is_indexed))
        .collect();
    let groups: Vec<Group> = (surroundings.iter())
        .scan(0, |end, surroundings| {
            let start = std::mem::replace(end, *end + surroundings.request.count);
            Some(Group { balls: start..*end, surroundings })
        })
        .collect();

    let mut earlier_overlaps = usize::MAX;
    for _ in 0..MOST_ROUNDS {
        let Err(overlapping) = relax(&mut centres, &radii, &groups, space) else {
            moving.into_iter().zip(centres).for_each(|(ball, centre)| discs[ball].centre = centre);
            return true;
        };
        if overlapping.len() > FEW_OVERLAPS.max(earlier_overlaps / 5 * 4) {
            break;
        }
        earlier_overlaps = overlapping.len();
        scatter_again(&overlapping, &mut centres, &radii, &groups, &fixed, random);
    }
    false
}

/// Gives the `trapped` balls new random positions. Pushing cannot free a ball from a pocket between fixed things
/// that is too small or too full.
fn scatter_again(
    trapped: &[usize],
    centres: &mut [DVec2],
    radii: &[f64],
    groups: &[Group],
    fixed: &Placed,
    random: &mut Random,
) {
    let mut is_trapped = vec![false; centres.len()];
    trapped.iter().for_each(|&ball| is_trapped[ball] = true);
    let staying = (0..centres.len()).filter(|&ball| !is_trapped[ball]);
    let staying = staying.map(|ball| Disc { centre: centres[ball], radius: radii[ball] });
    let mut placed = Placed::new(fixed.discs.iter().copied().chain(staying).collect(), fixed.space);
    for group in groups {
        let balls: Vec<usize> = group.balls.clone().filter(|&ball| is_trapped[ball]).collect();
        let sizes: Vec<f64> = balls.iter().map(|&ball| radii[ball]).collect();
        let is_indexed = placed.index_for(group.balls.len());
        let all = Surroundings::new(group.surroundings.request, &placed, is_indexed);
        // Avoid fixed things first: an overlap with a movable ball can be pushed apart later, but this kind may not.
        let clearance = |centre, radius| {
            if group.surroundings.clearance(centre) < radius { f64::MIN } else { all.clearance(centre) }
        };
        let new_centres = scatter(&sizes, TRIES, &all.request, clearance, random);
        for (ball, centre) in balls.into_iter().zip(new_centres) {
            centres[ball] = centre;
            placed.discs.push(Disc { centre, radius: radii[ball] });
        }
    }
}
