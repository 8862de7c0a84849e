//! Sorting and ranking, compiled once. Each use of the standard library's own adds 10 kB to the page's script.

use std::cmp::Ordering;

/// A stable sort.
pub fn sort_by_key<T: Copy, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if !items.is_sorted_by_key(&key) {
        let order = sorted_indices(items.len(), &|a, b| key(&items[a]).cmp(&key(&items[b])));
        let sorted: Vec<T> = order.into_iter().map(|index| items[index]).collect();
        items.copy_from_slice(&sorted);
    }
}

#[inline(never)]
fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    indices.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    indices
}

/// The value that would have the index `rank` if `values` were sorted. It reorders them.
#[inline(never)]
pub fn ranked(values: &mut [f64], rank: usize) -> f64 {
    *values.select_nth_unstable_by(rank, f64::total_cmp).1
}
