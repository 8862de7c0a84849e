/// The number of spare entries that are added at once, since most rows are short.
const GROWTH: usize = 64;

/// The Cholesky factor of a sparse symmetric matrix, stored row by row from each row's first non-zero.
/// Contacts come in breadth-first order, which keeps those rows short.
#[derive(Clone, Debug, Default)]
pub struct Skyline {
    /// The entries in use, and then zeros.
    values: Vec<f64>,
    entries: usize,
    /// For each row, its first column and the index in `values` at which the row starts.
    rows: Vec<(usize, usize)>,
}

impl Skyline {
    pub fn clear(&mut self) {
        self.values[..std::mem::take(&mut self.entries)].fill(0.0);
        self.rows.clear();
    }

    pub fn entries(&self) -> usize {
        self.entries
    }

    /// Adds the matrix's next row, as so many zeros from its first non-zero to the diagonal. The caller must fill it in, and
    /// then call [`Skyline::factor_last_row`].
    #[inline]
    pub fn add_row(&mut self, width: usize) -> &mut [f64] {
        let start = self.entries;
        self.rows.push((self.rows.len() + 1 - width, start));
        self.entries += width;
        if self.values.len() < self.entries {
            self.values.resize(self.entries + GROWTH, 0.0);
        }
        &mut self.values[start..self.entries]
    }

    /// A squared pivot under `least_pivot` is raised to that value.
    #[inline]
    pub fn factor_last_row(&mut self, least_pivot: f64) {
        let index = self.rows.len() - 1;
        let (first, start) = self.rows[index];
        let (earlier, row) = self.values.split_at_mut(start);
        for column in first..index {
            let (other_first, other_start) = self.rows[column];
            let other = &earlier[other_start..=other_start + column - other_first];
            let shared = column - first.max(other_first);
            let (done, rest) = row.split_at_mut(column - first);
            let (inverse_pivot, other) = (other[other.len() - 1], &other[..other.len() - 1]);
            rest[0] =
                (rest[0] - dot(&done[done.len() - shared..], &other[other.len() - shared..])) * inverse_pivot;
        }
        let (done, diagonal) = row.split_at_mut(index - first);
        diagonal[0] = 1.0 / (diagonal[0] - dot(done, done)).max(least_pivot).sqrt();
    }

    /// Solves the factored system in place: `x` is the right-hand side on entry, and the solution on return.
    pub fn solve(&self, x: &mut [f64]) {
        for index in 0..x.len() {
            let (first, row, inverse_pivot) = self.row(index);
            x[index] = (x[index] - dot(row, &x[first..index])) * inverse_pivot;
        }
        for index in (0..x.len()).rev() {
            let (first, row, inverse_pivot) = self.row(index);
            x[index] *= inverse_pivot;
            let solved = x[index];
            for (x, factor) in x[first..index].iter_mut().zip(row) {
                *x -= factor * solved;
            }
        }
    }

    /// A row's first column, its entries left of the diagonal, and the inverse of its pivot.
    #[inline]
    fn row(&self, index: usize) -> (usize, &[f64], f64) {
        let (first, start) = self.rows[index];
        let diagonal = start + index - first;
        (first, &self.values[start..diagonal], self.values[diagonal])
    }
}

#[inline]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b)
}
