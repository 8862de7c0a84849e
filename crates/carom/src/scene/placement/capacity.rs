//! How many balls a region holds, and what to tell someone who asks for more.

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
/// The share by which rounding may put the area of such a lattice over that.
const AREA_ROUNDING: f64 = 1e-12;

fn is_too_wide(request: &Request) -> bool {
    2.0 * request.radius_less_rounding() > request.region.extent().min_element()
}

pub fn could_fit(request: &Request, arrangement: Arrangement) -> bool {
    let densest = match arrangement {
        // A few balls can do better than the average that their range of radii promises.
        _ if request.has_mixed_radii() => (1.0 + 2.0 / (request.count as f64).sqrt()) * DENSEST_DISORDER,
        Arrangement::Random => DENSEST_DISORDER,
        _ => DENSEST_LATTICE * (1.0 + AREA_ROUNDING),
    };
    !is_too_wide(request) && request.area_fraction() <= densest
}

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
        let otherwise = match fill.arrangement {
            Arrangement::Random if others == 0.0 && !request.has_mixed_radii() && own < DENSEST_LATTICE => {
                "arrangement = \"lattice\""
            }
            Arrangement::Lattice if others > 0.0 && own + others < DENSEST_DISORDER => {
                "arrangement = \"random\""
            }
            _ => "a larger region",
        };
        format!(
            "they would cover {:.1}% of it{and_others}{beside}, so use fewer or smaller balls, or {otherwise}",
            100.0 * own
        )
    };
    Error::bad_input(format!("fill {index} cannot fit {count} balls in its region; {advice}"))
        .at(Place::entry("fill", index).key("count"))
}
