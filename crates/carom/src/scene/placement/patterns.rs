//! The regular patterns of sites: lattices, and the triangle of a rack.

use glam::DVec2;

use super::request::Request;
use crate::geometry::Region;

/// The distance between the rows of a triangular lattice of touching unit-diameter balls: √3 / 2.
pub const ROW_HEIGHT: f64 = 0.8660254037844386;
/// The most sites of a slanted lattice. The search for one is quadratic, and larger boxes need none.
const MOST_SLANTED: usize = 5_000;
/// The fraction of a radius by which a rack may cross its region's edges, to allow for rounding.
const RACK_ROUNDING: f64 = 1e-12;
/// The share of the region that a triangular lattice leaves free, so that no ball starts in contact with a wall.
const EDGE_GAP: f64 = 1e-6;
/// The least gap between the balls of a slanted lattice, in diameters, so that rounding makes none overlap.
const SLANTED_GAP: f64 = 1e-9;

/// A function of a number of sites, a radius and a region. It returns that many sites or more if they fit, row by row
/// from the bottom, and a flag that is true if the pattern can hold no more.
pub type Pattern = fn(usize, f64, Region) -> Option<(Vec<DVec2>, bool)>;

/// The patterns, in the order in which they are tried.
pub const PATTERNS: [Pattern; 3] =
    [square, |wanted, radius, region| triangular(wanted, radius, region, 1.0 - EDGE_GAP), slanted];
/// The patterns that are tried last, for balls that fit only if they touch each other or the region's edges.
pub const TOUCHING_PATTERNS: [Pattern; 2] =
    [square, |wanted, radius, region| triangular(wanted, radius, region, 1.0)];

/// A triangle of touching balls, in columns of 1, 2, 3…
pub fn rack(request: &Request) -> Option<Vec<DVec2>> {
    let Request { count, radii: [_, radius], region: Region { low, high, .. }, .. } = *request;
    let least_room = request.radius_less_rounding().min(radius * (1.0 - RACK_ROUNDING));
    let sites = (0u32..).flat_map(|column| (0..=column).map(move |row| (f64::from(column), f64::from(row))));
    let offsets: Vec<DVec2> =
        sites.take(count).map(|(column, row)| DVec2::new(column * ROW_HEIGHT, row - 0.5 * column)).collect();
    let apex = 0.5 * (low + high) - DVec2::X * (offsets.last()?.x * radius);
    let fits = |centre: &DVec2| (centre - low).min(high - centre).min_element() >= least_room;
    offsets.into_iter().map(|offset| Some(apex + offset * (2.0 * radius)).filter(fits)).collect()
}

/// A lattice of the centres of nearly square cells. If fewer than `wanted` fit, it has all that do.
fn square(wanted: usize, radius: f64, region: Region) -> Option<(Vec<DVec2>, bool)> {
    let (extent, wanted) = (region.extent(), wanted as f64);
    let most = (extent / (2.0 * radius)).floor();
    let columns =
        (wanted * extent.x / extent.y).sqrt().ceil().min(wanted).max((wanted / most.y).ceil()).min(most.x);
    let cells = DVec2::new(columns, (wanted / columns).ceil().min(most.y));
    let site =
        |row: u32, column: u32| region.low + (DVec2::new(column.into(), row.into()) + 0.5) * extent / cells;
    let sites = (0..cells.y as u32).flat_map(|row| (0..cells.x as u32).map(move |column| site(row, column)));
    Some((sites.collect(), cells == most))
}

/// A lattice of staggered rows with the widest possible spacing, like the black squares of a stretched chessboard.
/// Along a periodic axis the board has an even number of lines, so that the pattern joins up across the boundary. Along
/// any other axis it spans the fraction `used` of the available length.
fn triangular(wanted: usize, radius: f64, region: Region, used: f64) -> Option<(Vec<DVec2>, bool)> {
    let [low, high] = region.inset(radius);
    let span = DVec2::select(region.wraps, high - low, (high - low) * used);
    let even_if = |wraps: bool, lines: usize| if wraps { lines.next_multiple_of(2) } else { lines.max(2) };
    let board = |rows: usize| {
        let rows = even_if(region.wraps.y, rows);
        let columns = even_if(region.wraps.x, (2 * wanted - 1).div_ceil(rows));
        let lines = DVec2::new(columns as f64, rows as f64);
        let intervals = DVec2::select(region.wraps, lines, lines - 1.0);
        let step = span / intervals;
        // With only two lines between walls, no two sites are in line along that axis, so it sets no limit.
        let in_line = DVec2::select(intervals.cmpgt(DVec2::ONE), 2.0 * step, DVec2::INFINITY);
        (in_line.min_element().min(step.length()), columns, rows, step)
    };
    let (spacing, columns, rows, step) = (1..=2 * wanted).map(board).max_by(|a, b| a.0.total_cmp(&b.0))?;
    if spacing < 2.0 * radius {
        return None;
    }
    let corner = DVec2::select(region.wraps, low + 0.5 * step, 0.5 * (low + high - span));
    let site = |row: usize, column: usize| corner + DVec2::new(column as f64, row as f64) * step;
    let sites = (0..rows).flat_map(|row| (row % 2..columns).step_by(2).map(move |column| site(row, column)));
    Some((sites.collect(), false))
}

/// A nearly triangular lattice that winds around a periodic box, for when whole rows waste too much space. Site k of n
/// lies k/n of the way up, and k × `stride`/n of the way across.
fn slanted(wanted: usize, radius: f64, region: Region) -> Option<(Vec<DVec2>, bool)> {
    let extent = region.extent();
    let most = (extent.element_product() / (4.0 * radius * radius * ROW_HEIGHT)) as usize;
    if !region.wraps.all() {
        return None;
    }
    let spacing = |sites: usize, stride: usize| {
        shortest_vector(DVec2::new(stride as f64, 1.0) * extent / sites as f64, DVec2::new(extent.x, 0.0))
    };
    let (sites, stride) = (wanted..=most.min(MOST_SLANTED)).find_map(|sites| {
        let stride =
            (0..=sites / 2).find(|&stride| spacing(sites, stride) >= 2.0 * radius * (1.0 + SLANTED_GAP))?;
        Some((sites, stride))
    })?;
    let site = |k: usize| {
        region.low + (DVec2::new((k * stride % sites) as f64, k as f64) + 0.5) * extent / sites as f64
    };
    Some(((0..sites).map(site).collect(), false))
}

/// The length of the shortest vector of the lattice that `a` and `b` span, by Lagrange's reduction.
fn shortest_vector(mut a: DVec2, mut b: DVec2) -> f64 {
    loop {
        b -= a * (a.dot(b) / a.length_squared()).round();
        if b.length_squared() >= a.length_squared() {
            return a.length();
        }
        std::mem::swap(&mut a, &mut b);
    }
}
