//! Where a fill's balls go.

use std::f64::consts::PI;

use glam::DVec2;

use super::{Arrangement, Fill};
use crate::random::Random;

/// Random places tried for one ball.
const MOST_TRIES: usize = 10_000;
/// The share of a region past which random placement is hopeless. Equal discs jam at 0.547.
const DENSEST_RANDOM: f64 = 0.7;
/// The distance between the rows of a triangular lattice of touching unit-diameter balls: √3 / 2.
const ROW_HEIGHT: f64 = 0.8660254037844386;

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub centre: DVec2,
    pub radius: f64,
}

/// The balls of `fill`, clear of each other and of the `earlier` ones. The error is advice.
pub fn sites(
    fill: &Fill,
    region: [DVec2; 2],
    earlier: impl Iterator<Item = Disc>,
    random: &mut Random,
) -> Result<Vec<Disc>, &'static str> {
    const SMALLER: &str = "use fewer or smaller balls, or a larger region";
    const NOT_AT_RANDOM: &str =
        "use fewer or smaller balls, or arrangement = \"lattice\", which packs tighter";
    let [smallest, largest] = fill.radius;
    let extent = region[1] - region[0];
    let mean_area = PI * (smallest * smallest + smallest * largest + largest * largest) / 3.0;
    let coverage = fill.count as f64 * mean_area / extent.element_product();
    if fill.count == 0 {
        return Ok(Vec::new());
    } else if coverage > 1.0 || 2.0 * largest > extent.min_element() {
        return Err(SMALLER);
    }
    let radii: Vec<f64> = (0..fill.count).map(|_| random.between(smallest, largest)).collect();
    let mut taken = Taken::new(region, largest, fill.count);
    earlier.for_each(|disc| taken.add(disc));
    let centres = match fill.arrangement {
        Arrangement::Lattice => lattice(fill.count, largest, region, &taken).ok_or(SMALLER)?,
        Arrangement::Rack => rack(fill.count, largest, region, &taken).ok_or(SMALLER)?,
        Arrangement::Random if coverage > DENSEST_RANDOM => return Err(NOT_AT_RANDOM),
        Arrangement::Random => scatter(&radii, region, &mut taken, random).ok_or(NOT_AT_RANDOM)?,
    };
    Ok(centres.into_iter().zip(radii).map(|(centre, radius)| Disc { centre, radius }).collect())
}

/// The coarsest lattice with enough free sites, filled row by row from the bottom.
fn lattice(count: usize, radius: f64, region: [DVec2; 2], taken: &Taken) -> Option<Vec<DVec2>> {
    [square_lattice, triangular_lattice].into_iter().find_map(|pattern| {
        let mut wanted = count;
        loop {
            let (sites, is_densest) = pattern(wanted, radius, region)?;
            let free: Vec<DVec2> = sites
                .into_iter()
                .filter(|&centre| taken.is_free(Disc { centre, radius }))
                .take(count)
                .collect();
            if free.len() == count {
                return Some(free);
            } else if is_densest || wanted > 64 * count + 10_000 {
                return None;
            }
            wanted += (count - free.len()).max(wanted / 32);
        }
    })
}

/// At least `wanted` sites in the middles of near-square cells, or all that fit, and whether no more do.
fn square_lattice(wanted: usize, radius: f64, [low, high]: [DVec2; 2]) -> Option<(Vec<DVec2>, bool)> {
    let (extent, wanted) = (high - low, wanted as f64);
    let most = (extent / (2.0 * radius)).floor();
    let columns =
        (wanted * extent.x / extent.y).sqrt().ceil().min(wanted).max((wanted / most.y).ceil()).min(most.x);
    let cells = DVec2::new(columns, (wanted / columns).ceil().min(most.y));
    let site = |row: u32, column: u32| low + (DVec2::new(column.into(), row.into()) + 0.5) * extent / cells;
    let sites = (0..cells.y as u32).flat_map(|row| (0..cells.x as u32).map(move |column| site(row, column)));
    Some((sites.collect(), cells == most))
}

/// At least `wanted` sites in staggered rows, as far apart as can be, if that many fit.
fn triangular_lattice(wanted: usize, radius: f64, [low, high]: [DVec2; 2]) -> Option<(Vec<DVec2>, bool)> {
    // The outer balls keep a hair from the region's edges, so that they start as a gas and not as a wall.
    let inner = (high - low - 2.0 * radius) * (1.0 - 1e-6);
    let steps =
        |rows: usize| DVec2::new(inner.x / (wanted.div_ceil(rows) as f64 - 0.5), inner.y / (rows - 1) as f64);
    let spacing = |rows: usize| {
        let step = steps(rows);
        step.x.min(DVec2::new(0.5 * step.x, step.y).length()).min(2.0 * step.y)
    };
    let rows = (2..=wanted)
        .max_by(|&a, &b| spacing(a).total_cmp(&spacing(b)))
        .filter(|&rows| spacing(rows) >= 2.0 * radius)?;
    let (step, corner) = (steps(rows), 0.5 * (low + high - inner));
    let site = |row: usize, column: usize| {
        corner + DVec2::new(column as f64 + 0.5 * (row % 2) as f64, row as f64) * step
    };
    Some((
        (0..rows).flat_map(|row| (0..wanted.div_ceil(rows)).map(move |column| site(row, column))).collect(),
        false,
    ))
}

/// Columns of 1, 2, 3… touching balls.
fn rack(count: usize, radius: f64, [low, high]: [DVec2; 2], taken: &Taken) -> Option<Vec<DVec2>> {
    let places = (0u32..).flat_map(|column| (0..=column).map(move |row| (f64::from(column), f64::from(row))));
    let offsets: Vec<DVec2> =
        places.take(count).map(|(column, row)| DVec2::new(column * ROW_HEIGHT, row - 0.5 * column)).collect();
    let apex = 0.5 * (low + high) - DVec2::X * (offsets.last()?.x * radius);
    let fits = |centre: DVec2| {
        (centre - low).min(high - centre).min_element() >= radius * (1.0 - 1e-12)
            && taken.is_free(Disc { centre, radius })
    };
    offsets
        .into_iter()
        .map(|offset| Some(apex + offset * (2.0 * radius)).filter(|&centre| fits(centre)))
        .collect()
}

/// Random places, for the largest balls first, since the small ones then find gaps.
fn scatter(
    radii: &[f64],
    [low, high]: [DVec2; 2],
    taken: &mut Taken,
    random: &mut Random,
) -> Option<Vec<DVec2>> {
    let mut order: Vec<usize> = (0..radii.len()).collect();
    order.sort_unstable_by(|&a, &b| radii[b].total_cmp(&radii[a]).then(a.cmp(&b)));
    let mut centres = vec![DVec2::ZERO; radii.len()];
    for ball in order {
        let radius = radii[ball];
        let mut coordinate = |axis: usize| random.between(low[axis] + radius, high[axis] - radius);
        let mut tries =
            (0..MOST_TRIES).map(|_| Disc { centre: DVec2::new(coordinate(0), coordinate(1)), radius });
        let disc = tries.find(|&disc| taken.is_free(disc))?;
        taken.add(disc);
        centres[ball] = disc.centre;
    }
    Some(centres)
}

/// The discs in a region, each listed in every cell from which a new ball could overlap it.
struct Taken {
    low: DVec2,
    cell_size: DVec2,
    cells: DVec2,
    largest_newcomer: f64,
    discs: Vec<Disc>,
    /// Empty until the first disc is added.
    listed: Vec<Vec<u32>>,
}

impl Taken {
    fn new([low, high]: [DVec2; 2], largest_newcomer: f64, newcomers: usize) -> Self {
        let (extent, count) = (high - low, newcomers as f64);
        let size = (4.0 * largest_newcomer)
            .max((extent.element_product() / count).sqrt())
            .max(extent.max_element() / count);
        let cells = (extent / size).ceil();
        Self {
            low,
            cell_size: extent / cells,
            cells,
            largest_newcomer,
            discs: Vec::new(),
            listed: Vec::new(),
        }
    }

    fn cell(&self, position: DVec2) -> [usize; 2] {
        ((position - self.low) / self.cell_size)
            .clamp(DVec2::ZERO, self.cells - 1.0)
            .to_array()
            .map(|place| place as usize)
    }

    fn add(&mut self, disc: Disc) {
        let reach = disc.radius + self.largest_newcomer;
        let (from, to) = (disc.centre - reach, disc.centre + reach);
        if to.cmplt(self.low).any() || from.cmpgt(self.low + self.cell_size * self.cells).any() {
            return;
        }
        self.listed.resize(self.cells.element_product() as usize, Vec::new());
        let (from, to) = (self.cell(from), self.cell(to));
        for row in from[1]..=to[1] {
            for column in from[0]..=to[0] {
                self.listed[row * self.cells.x as usize + column].push(self.discs.len() as u32);
            }
        }
        self.discs.push(disc);
    }

    fn is_free(&self, new: Disc) -> bool {
        let [column, row] = self.cell(new.centre);
        let near = self.listed.get(row * self.cells.x as usize + column).into_iter().flatten();
        near.map(|&index| self.discs[index as usize])
            .all(|disc| disc.centre.distance(new.centre) >= disc.radius + new.radius)
    }
}
