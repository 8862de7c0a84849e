//! Finds the overlapping pairs among discs of any sizes. The order of the pairs depends only on the discs.

use glam::DVec2;

use crate::geometry::space::Space;

/// Calls `visit` with the indices of each overlapping pair.
///
/// The search uses a grid whose cells fit a disc of the mean size. Each pair is found from its larger disc. Where the
/// discs are far apart, distant cells share an entry of the table.
pub fn visit_overlaps(centres: &[DVec2], radii: &[f64], space: &Space, mut visit: impl FnMut(usize, usize)) {
    match space.slid_row() {
        None => visit_in_grid(centres, radii, space, visit),
        Some(row) => visit_under_shear(centres, radii, (space, row), &mut visit),
    }
}

/// Searches the box, with copies of its lowest discs above its ceiling. `row` leads to the copy of the box there.
fn visit_under_shear(
    centres: &[DVec2],
    radii: &[f64],
    (space, row): (&Space, DVec2),
    visit: &mut dyn FnMut(usize, usize),
) {
    let mut centres: Vec<DVec2> = centres.iter().map(|&centre| space.wrap(centre)).collect();
    let (count, widest) = (centres.len(), radii.iter().copied().fold(0.0, f64::max));
    let copied: Vec<usize> =
        (0..count).filter(|&disc| centres[disc].y - space.low.y < radii[disc] + widest).collect();
    centres.extend(copied.iter().map(|&disc| centres[disc] + row).collect::<Vec<_>>());
    let radii: Vec<f64> = radii.iter().copied().chain(copied.iter().map(|&disc| radii[disc])).collect();
    visit_in_grid(&centres, &radii, &space.along_x(), |a, b| {
        let [first, second] = [a, b].map(|disc| if disc < count { disc } else { copied[disc - count] });
        let is_nearest = space.count_periods(centres[b] - centres[a]).y == 0.0;
        if a.min(b) < count && first != second && is_nearest {
            visit(first, second);
        }
    });
}

fn visit_in_grid(centres: &[DVec2], radii: &[f64], space: &Space, mut visit: impl FnMut(usize, usize)) {
    let count = centres.len() as f64;
    let wraps = space.wraps();
    let lowest = centres.iter().fold(DVec2::INFINITY, |low, &centre| low.min(centre));
    let spread = centres.iter().fold(DVec2::ZERO, |extent, &centre| extent.max(centre - lowest));
    let (low, extent) = (DVec2::select(wraps, space.low, lowest), DVec2::select(wraps, space.period, spread));
    // A little over the mean diameter, so that equal discs need only the adjacent cells.
    let width = 2.001 * radii.iter().sum::<f64>() / count;
    let wanted =
        ((extent / width).floor() + DVec2::from(!wraps)).clamp(DVec2::ONE, DVec2::splat(4.0 * count));
    let counts = (wanted * (4.0 * count / wanted.element_product()).sqrt().min(1.0)).floor().max(DVec2::ONE);
    let frequency = DVec2::select(wraps, counts / extent, DVec2::splat(1.0 / width));
    let [columns, rows] = counts.to_array().map(|count| count as usize);
    let cell_of = |centre: DVec2| {
        let scaled = (space.wrap(centre) - low) * frequency;
        [(scaled.x as u64 % columns as u64) as usize, (scaled.y as u64 % rows as u64) as usize]
    };
    let cells: Vec<[usize; 2]> = centres.iter().map(|&centre| cell_of(centre)).collect();

    let mut starts = vec![0; columns * rows + 1];
    cells.iter().for_each(|&[column, row]| starts[row * columns + column] += 1);
    (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
    let mut sorted = vec![(DVec2::ZERO, 0.0, 0); centres.len()];
    for (disc, &[column, row]) in cells.iter().enumerate() {
        starts[row * columns + column] -= 1;
        sorted[starts[row * columns + column]] = (centres[disc], radii[disc], disc);
    }

    let mut found = vec![0; sorted.len() + 1];
    for &(centre, radius, disc) in &sorted {
        let [(first_column, across), (first_row, down)] = [(0, columns), (1, rows)].map(|(axis, count)| {
            let reach = (2.0 * radius * frequency[axis]).min(count as f64) as usize + 1;
            if 2 * reach + 1 >= count {
                (0, count)
            } else {
                (wrapped(cells[disc][axis] + count - reach, count), 2 * reach + 1)
            }
        });
        let (end, mut hits) = (first_column + across, 0);
        for row in (first_row..first_row + down).map(|row| wrapped(row, rows) * columns) {
            for (from, to) in [(first_column, end.min(columns)), (0, end.saturating_sub(columns))] {
                // The loop has no branch, since a processor could not predict which discs overlap.
                let entries = starts[row + from]..starts[row + to];
                for (entry, &(other_centre, other_radius, other)) in entries.clone().zip(&sorted[entries]) {
                    let is_smaller = (other_radius < radius) | ((other_radius == radius) & (other > disc));
                    let reach = radius + other_radius;
                    let offset = if space.is_periodic() {
                        space.offset(centre, other_centre)
                    } else {
                        other_centre - centre
                    };
                    found[hits] = entry;
                    hits += usize::from(is_smaller & (offset.length_squared() < reach * reach));
                }
            }
        }
        found[..hits].iter().for_each(|&entry| visit(disc, sorted[entry].2));
    }
}

fn wrapped(index: usize, count: usize) -> usize {
    if index >= count { index - count } else { index }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::Random;

    #[test]
    fn finds_what_a_search_of_all_pairs_finds() {
        let mut random = Random::new(1);
        for round in 0..60 {
            let size = DVec2::new([3.0, 20.0, 1e3][round % 3], 8.0);
            let periodic = Space::new([DVec2::ZERO, size], glam::BVec2::TRUE);
            let space = [Space::default(), periodic, periodic.with_slide(1.3), periodic][round % 4];
            let count = random.between(1.0, 300.0) as usize;
            let centres: Vec<DVec2> = (0..count)
                .map(|_| DVec2::new(random.between(-1.0, 1.0), random.between(0.0, 1.0)) * size)
                .collect();
            let radii: Vec<f64> =
                (0..count).map(|disc| if disc % 7 == 0 { random.between(0.0, 0.7) } else { 0.1 }).collect();
            let mut found = Vec::new();
            visit_overlaps(&centres, &radii, &space, |a, b| found.push((a.max(b), a.min(b))));
            found.sort_unstable();
            let all = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
            let overlapping =
                all.filter(|&(a, b)| space.offset(centres[a], centres[b]).length() < radii[a] + radii[b]);
            assert_eq!(found, overlapping.collect::<Vec<_>>());
        }
    }
}
