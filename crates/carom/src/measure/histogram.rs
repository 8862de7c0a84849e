//! The bars of a histogram that starts at 0.

use super::sampling::number;
use super::table::Cell;

/// One bar of a histogram.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bin {
    /// The bin's lower edge, inclusive.
    pub from: f64,
    /// Its upper edge.
    pub to: f64,
    /// How many values fell in it, over all samples.
    pub count: u64,
    /// The count, normalised.
    pub value: f64,
}

impl Bin {
    /// Returns the table cells for the bin's midpoint, count and value.
    pub(super) fn cells(&self) -> Vec<Cell<'static>> {
        vec![number(0.5 * (self.from + self.to)), Cell::Count(self.count), number(self.value)]
    }
}

/// Turns `counts` into bins. A bin's value is its count divided by `expected(from, to)`.
pub fn normalised(counts: &[u64], width: f64, expected: impl Fn(f64, f64) -> f64) -> Vec<Bin> {
    let bin = |(index, &count): (usize, &u64)| {
        let (from, to) = (index as f64 * width, (index + 1) as f64 * width);
        Bin { from, to, count, value: if count == 0 { 0.0 } else { count as f64 / expected(from, to) } }
    };
    counts.iter().enumerate().map(bin).collect()
}

/// Returns a row for each of the `bins` from 0 to `end`, which hold a count and a sum: its middle, count and mean.
pub fn mean_rows(bins: &[(u64, f64)], end: f64) -> Vec<Vec<Cell<'static>>> {
    let width = end / bins.len() as f64;
    let row = |(index, &(count, sum)): (usize, &(u64, f64))| {
        vec![number((index as f64 + 0.5) * width), Cell::Count(count), number(sum / count as f64)]
    };
    bins.iter().enumerate().map(row).collect()
}
