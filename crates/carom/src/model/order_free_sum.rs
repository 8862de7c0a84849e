//! A sum whose bits do not depend on the order of its terms, so that threads can share it.
//!
//! Each term is four numbers. The largest of them selects a bin, and all four are added exactly as integer multiples of
//! that bin's unit. The largest loses nothing, and the others at most a quarter of the largest's last bit.

/// The number of binary exponents that one bin covers.
const BIN_WIDTH: u64 = 8;
/// The lowest bin for which both the unit and its inverse are normal floats.
const LOWEST_BIN: u8 = 7;

#[derive(Clone, Debug, Default)]
pub struct OrderFreeSum {
    /// The bin number of the first entry in `bins`.
    first: u8,
    bins: Vec<[i128; 4]>,
}

impl OrderFreeSum {
    /// A sum whose total is exactly `values`.
    pub fn of(values: [f64; 4]) -> Self {
        let mut sum = Self::default();
        values.into_iter().enumerate().for_each(|(component, value)| sum.add_at(component, value));
        sum
    }

    #[inline(always)]
    pub fn add(&mut self, term: [f64; 4]) {
        let largest = term.iter().fold(0, |largest, number| number.abs().to_bits().max(largest));
        if largest != 0 {
            let bin = (((largest >> 52) / BIN_WIDTH) as u8).max(LOWEST_BIN);
            let scale = power_of_two(-unit_exponent(bin));
            let units = |component: usize| i128::from((term[component] * scale) as i64);
            self.add_to_bin(bin, [units(0), units(1), units(2), units(3)]);
        }
    }

    pub fn add_at(&mut self, component: usize, number: f64) {
        self.add(std::array::from_fn(|other| if other == component { number } else { 0.0 }));
    }

    pub fn add_sum(&mut self, other: &Self) {
        other.bins().for_each(|(bin, units)| self.add_to_bin(bin, units));
    }

    #[inline(always)]
    pub fn add_to_bin(&mut self, bin: u8, units: [i128; 4]) {
        let sums = match self.bins.get_mut(usize::from(bin).wrapping_sub(self.first.into())) {
            Some(sums) => sums,
            None => self.open(bin),
        };
        (0..4).for_each(|component| sums[component] = sums[component].wrapping_add(units[component]));
    }

    #[cold]
    fn open(&mut self, bin: u8) -> &mut [i128; 4] {
        let first = if self.bins.is_empty() { bin } else { bin.min(self.first) };
        let lower = if self.bins.is_empty() { 0 } else { usize::from(self.first - first) };
        self.bins.splice(..0, std::iter::repeat_n([0; 4], lower));
        self.bins.resize(self.bins.len().max(usize::from(bin - first) + 1), [0; 4]);
        self.first = first;
        &mut self.bins[usize::from(bin - first)]
    }

    /// The bins that are not empty, from the lowest.
    pub fn bins(&self) -> impl Iterator<Item = (u8, [i128; 4])> {
        (self.first..=u8::MAX).zip(self.bins.iter().copied()).filter(|(_, units)| *units != [0; 4])
    }

    pub fn total(&self) -> [f64; 4] {
        self.bins().fold([0.0; 4], |sums, (bin, units)| {
            let unit = power_of_two(unit_exponent(bin.max(LOWEST_BIN)));
            std::array::from_fn(|component| sums[component] + units[component] as f64 * unit)
        })
    }
}

/// The binary exponent of a bin's unit, chosen so that every number in the bin is under 2⁶² units.
#[inline(always)]
fn unit_exponent(bin: u8) -> i64 {
    BIN_WIDTH as i64 * (i64::from(bin) + 1) - 1023 - 62
}

#[inline(always)]
fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::Random;

    fn sum_of<'a>(terms: impl Iterator<Item = &'a [f64; 4]>) -> OrderFreeSum {
        let mut sum = OrderFreeSum::default();
        terms.for_each(|&term| sum.add(term));
        sum
    }

    #[test]
    fn has_the_same_bits_in_any_order_and_in_parts() {
        let mut random = Random::new(3);
        let terms: Vec<[f64; 4]> = (0..5000)
            .map(|_| [0; 4].map(|_| random.normal() * libm::exp2(random.between(-40.0, 40.0))))
            .collect();
        let whole = sum_of(terms.iter());
        let mut parts = sum_of(terms.iter().skip(1).step_by(2).rev());
        parts.add_sum(&sum_of(terms.iter().step_by(2)));
        assert_eq!(parts.total(), whole.total());
        assert!(parts.bins().eq(whole.bins()));
        for component in 0..4 {
            let plain: f64 = terms.iter().map(|term| term[component]).sum();
            assert!((whole.total()[component] - plain).abs() < 1e-13 * plain.abs());
        }
    }

    #[test]
    fn keeps_a_number_of_any_size_and_what_a_plain_sum_would_lose() {
        let values = [0.1, -3e-290, 1.7e308, 7e33];
        assert_eq!(OrderFreeSum::of(values).total(), values);
        let terms = [[1e30, 0.0, 0.0, 0.0], [0.3, 0.0, 0.0, 0.0], [-1e30, 0.0, 0.0, 0.0]];
        assert_eq!(sum_of(terms.iter()).total()[0], 0.3);
    }
}
