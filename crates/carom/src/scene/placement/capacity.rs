//! Estimates whether a fill fits in its region, and writes the error if it does not.

use std::f64::consts::PI;

use super::disc::Disc;
use super::patterns::ROW_HEIGHT;
use super::request::Request;
use crate::error::Error;
use crate::error::place::Place;
use crate::scene::fill::{Arrangement, Fill};

/// The area fraction of random close packing, at which discs without order jam.
const DENSEST_DISORDER: f64 = 0.845;
/// The area fraction of a triangular lattice of touching discs.
const DENSEST_LATTICE: f64 = PI / (4.0 * ROW_HEIGHT);
/// The relative amount by which rounding may put a touching lattice's area fraction over `DENSEST_LATTICE`.
const AREA_ROUNDING: f64 = 1e-12;

fn is_too_wide(request: &Request) -> bool {
    2.0 * request.radius_less_rounding() > request.region.extent().min_element()
}

/// A quick test by area, which refuses only what no arrangement of this kind could hold.
pub fn could_fit(request: &Request, arrangement: Arrangement) -> bool {
    let densest = match arrangement {
        // Allow a margin for small fills: their random radii may cover less area than the average.
        _ if request.has_mixed_radii() => (1.0 + 2.0 / (request.count as f64).sqrt()) * DENSEST_DISORDER,
        Arrangement::Random => DENSEST_DISORDER,
        _ => DENSEST_LATTICE * (1.0 + AREA_ROUNDING),
    };
    !is_too_wide(request) && request.area_fraction() <= densest
}

/// The error for the fill with this index, whose balls do not fit among the `earlier` ones.
pub fn refusal(index: usize, fill: &Fill, request: &Request, earlier: &[Disc]) -> Error {
    let (Request { count, region, .. }, own) = (request, request.area_fraction());
    let inside = earlier.iter().filter(|disc| disc.centre.clamp(region.low, region.high) == disc.centre);
    let others =
        inside.map(|disc| PI * disc.radius * disc.radius).sum::<f64>() / region.extent().element_product();
    let advice = if is_too_wide(request) {
        "a ball is wider than it, so use smaller balls or a larger region".to_owned()
    } else {
        let and_others =
            if others > 0.0 { format!(", and earlier balls {:.1}%", 100.0 * others) } else { String::new() };
        let beside = if request.obstacles.are_any() { ", beside any obstacles there" } else { "" };
        let lattice_could_fit = others == 0.0 && !request.has_mixed_radii() && own < DENSEST_LATTICE;
        let disorder_could_fit = others > 0.0 && own + others < DENSEST_DISORDER;
        let otherwise = match fill.arrangement {
            Arrangement::Random if lattice_could_fit => "arrangement = \"lattice\"",
            Arrangement::Lattice if disorder_could_fit => "arrangement = \"random\"",
            _ => "a larger region",
        };
        let covered = format!("they would cover {:.1}% of it{and_others}{beside}", 100.0 * own);
        format!("{covered}, so use fewer or smaller balls, or {otherwise}")
    };
    Error::bad_input(format!("fill {index} cannot fit {count} balls in its region; {advice}"))
        .at(Place::entry("fill", index).key("count"))
}
