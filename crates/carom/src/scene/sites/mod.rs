//! Where a fill's balls go.

mod fixtures;
mod lattice;
mod loosen;
mod taken;

use std::cmp::Reverse;
use std::f64::consts::PI;

use glam::DVec2;

pub use self::fixtures::Fixtures;
use self::lattice::{ROW_HEIGHT, lattice, square_sites};
use self::loosen::loosen;
use self::taken::Taken;
pub use self::taken::images;
use super::Arrangement;
use crate::geometry::region::Region;
use crate::model::random::Random;

/// The random places tried for one ball, before it takes the roomiest and its neighbours make way.
const MOST_TRIES: usize = 16;
/// The share of a region at which discs without order jam.
const DENSEST_DISORDER: f64 = 0.845;
/// The share of a region that a triangular lattice of touching discs covers.
const DENSEST_LATTICE: f64 = PI / (4.0 * ROW_HEIGHT);

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub centre: DVec2,
    pub radius: f64,
}

/// What to place.
pub struct Order {
    pub count: usize,
    pub radius: [f64; 2],
    pub arrangement: Arrangement,
    pub region: Region,
}

/// The centres and radii of an order's balls, clear of each other, the `earlier` ones and the obstacles.
/// The error is advice.
pub fn sites(
    &Order { count, radius: [smallest, largest], arrangement, region }: &Order,
    earlier: impl Iterator<Item = Disc>,
    fixtures: Fixtures,
    random: &mut Random,
) -> Result<(Vec<DVec2>, Vec<f64>), String> {
    if count == 0 {
        return Ok(Default::default());
    }
    let mean_area = PI * (smallest * smallest + smallest * largest + largest * largest) / 3.0;
    let coverage = count as f64 * mean_area / region.extent().element_product();
    let is_mixed = smallest < largest;
    let advice = || {
        let packs_tighter = arrangement == Arrangement::Random && !is_mixed && coverage < DENSEST_LATTICE;
        let otherwise = if packs_tighter { "arrangement = \"lattice\"" } else { "a larger region" };
        let beside = if fixtures.are_any() { ", beside any obstacles there" } else { "" };
        format!(
            "they would cover {:.1}% of it{beside}, so use fewer or smaller balls, or {otherwise}",
            100.0 * coverage
        )
    };
    if 2.0 * largest > region.extent().min_element() {
        return Err("a ball is wider than it, so use smaller balls or a larger region".to_owned());
    }
    let is_ordered = arrangement != Arrangement::Random && !is_mixed;
    // A few balls can do better than the average that their range of radii promises.
    let luck = if is_mixed { 1.0 + 2.0 / (count as f64).sqrt() } else { 1.0 };
    if coverage > luck * if is_ordered { DENSEST_LATTICE } else { DENSEST_DISORDER } {
        return Err(advice());
    }
    let radii: Vec<f64> = (0..count).map(|_| random.between(smallest, largest)).collect();
    let taken = Taken::new(region, largest, count, earlier, fixtures);
    let centres = match arrangement {
        Arrangement::Lattice => lattice(count, largest, region, &taken).or_else(|| {
            // The large balls can borrow room from the small ones.
            let sites = is_mixed.then(|| square_sites(count, region, &taken))??;
            loosen(sites, &radii, region, &taken)
        }),
        Arrangement::Rack => rack(count, largest, region, &taken),
        Arrangement::Random => {
            let centres = scatter(&radii, region, taken.clone(), random);
            loosen(centres, &radii, region, &taken)
        }
    };
    Ok((centres.ok_or_else(advice)?, radii))
}

/// Columns of 1, 2, 3… touching balls.
fn rack(count: usize, radius: f64, Region { low, high, .. }: Region, taken: &Taken) -> Option<Vec<DVec2>> {
    let places = (0u32..).flat_map(|column| (0..=column).map(move |row| (f64::from(column), f64::from(row))));
    let offsets: Vec<DVec2> =
        places.take(count).map(|(column, row)| DVec2::new(column * ROW_HEIGHT, row - 0.5 * column)).collect();
    let apex = 0.5 * (low + high) - DVec2::X * (offsets.last()?.x * radius);
    let fits = |centre: DVec2| {
        (centre - low).min(high - centre).min_element() >= radius * (1.0 - 1e-12)
            && taken.room(centre) >= radius
    };
    offsets
        .into_iter()
        .map(|offset| Some(apex + offset * (2.0 * radius)).filter(|&centre| fits(centre)))
        .collect()
}

/// Random places, for the largest balls first, since the small ones then find gaps. Some may overlap.
fn scatter(radii: &[f64], region: Region, mut taken: Taken, random: &mut Random) -> Vec<DVec2> {
    let mut order: Vec<usize> = (0..radii.len()).collect();
    // Positive numbers are in the order of their bits.
    order.sort_by_key(|&ball| Reverse(radii[ball].to_bits()));
    let mut centres = vec![DVec2::ZERO; radii.len()];
    for ball in order {
        let radius = radii[ball];
        let [low, high] = region.inset(radius);
        let mut most_room = f64::NEG_INFINITY;
        for _ in 0..MOST_TRIES {
            let centre = DVec2::new(random.between(low.x, high.x), random.between(low.y, high.y));
            let room = taken.room(centre);
            if room > most_room {
                (most_room, centres[ball]) = (room, centre);
            }
            if room >= radius {
                break;
            }
        }
        taken.add(Disc { centre: centres[ball], radius });
    }
    centres
}
