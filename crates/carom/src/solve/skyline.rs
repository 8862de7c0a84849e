/// The Cholesky factor of a sparse symmetric matrix, stored row by row from each row's first non-zero.
/// Contacts come in breadth-first order, which keeps those rows short.
#[derive(Clone, Debug, Default)]
pub struct Skyline {
    values: Vec<f64>,
    /// For each row, its first column and the index in `values` at which the row starts.
    rows: Vec<(usize, usize)>,
}

impl Skyline {
    pub fn clear(&mut self) {
        self.values.clear();
        self.rows.clear();
    }

    pub fn entries(&self) -> usize {
        self.values.len()
    }

    /// Adds the matrix's next row and factors it. `row` runs from the first non-zero to the diagonal. A squared pivot
    /// under `least_pivot` is raised to that value.
    pub fn push_row(&mut self, row: &[f64], least_pivot: f64) {
        let (index, start) = (self.rows.len(), self.values.len());
        let first = index + 1 - row.len();
        self.rows.push((first, start));
        self.values.extend_from_slice(row);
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
    fn row(&self, index: usize) -> (usize, &[f64], f64) {
        let (first, start) = self.rows[index];
        let diagonal = start + index - first;
        (first, &self.values[start..diagonal], self.values[diagonal])
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b)
}
