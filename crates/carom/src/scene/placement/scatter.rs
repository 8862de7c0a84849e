//! Random sequential addition.

use glam::DVec2;

use super::disc::Disc;
use super::grid::DiscGrid;
use super::request::Request;
use crate::model::Random;

/// Returns a random centre for each ball. The largest are placed first, since small ones can still find gaps later. A
/// ball that finds no free position in `tries` attempts takes the one with the least overlap. `clearance` takes a
/// ball's centre and radius, and returns the distance from that centre to anything but the balls being scattered.
pub fn scatter(
    radii: &[f64],
    tries: usize,
    request: &Request,
    clearance: impl Fn(DVec2, f64) -> f64,
    random: &mut Random,
) -> Vec<DVec2> {
    let region = request.region;
    let mut scattered = DiscGrid::new(region, request.radii[1], radii.len());
    let mut order: Vec<usize> = (0..radii.len()).collect();
    // Sort by descending radius. Positive floats sort like their bits.
    order.sort_by_cached_key(|&ball| !radii[ball].to_bits());
    let mut centres = vec![DVec2::ZERO; radii.len()];
    for ball in order {
        let radius = radii[ball];
        let [low, high] = region.inset(radius);
        let mut best = f64::NEG_INFINITY;
        for _ in 0..tries {
            let centre = DVec2::new(random.between(low.x, high.x), random.between(low.y, high.y));
            let to_scattered = scattered.near(centre).map(|disc| disc.clearance(centre));
            let clearance = to_scattered.fold(clearance(centre, radius), f64::min);
            if clearance > best {
                (best, centres[ball]) = (clearance, centre);
            }
            if clearance >= radius {
                break;
            }
        }
        Disc { centre: centres[ball], radius }.images(region).for_each(|image| scattered.add(image));
    }
    centres
}
