//! The error of a time average, by the method of block averages.

use serde::{Deserialize, Serialize};

/// The limit on the number of blocks. When this many are full, neighbours are merged in pairs.
const MOST_BLOCKS: usize = 32;
/// The fewest blocks for an error estimate. With fewer, the estimate would be uncertain by more than a quarter.
const FEWEST_BLOCKS: usize = 8;
/// The highest correlation of adjacent blocks for an error estimate. More means a trend, or too short a run.
const MOST_CORRELATION: f64 = 0.6;

/// The ratio Σ amount / Σ weight over consecutive intervals, such as ∫P dt over the time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BlockAverage {
    /// Each block's amount and weight. The last may hold fewer intervals than the others.
    blocks: Vec<[f64; 2]>,
    /// A full block holds 2^`doublings` intervals.
    doublings: u32,
    intervals: u64,
}

impl BlockAverage {
    pub fn add(&mut self, amount: f64, weight: f64) {
        if self.intervals == (MOST_BLOCKS as u64) << self.doublings {
            self.blocks = self.blocks.chunks(2).map(total).collect();
            self.doublings += 1;
        }
        self.blocks.resize((self.intervals >> self.doublings) as usize + 1, [0.0; 2]);
        let last = self.blocks.last_mut().expect("there is room for this interval");
        *last = [last[0] + amount, last[1] + weight];
        self.intervals += 1;
    }

    pub fn mean(&self) -> Option<f64> {
        let [amount, weight] = total(&self.blocks);
        (weight > 0.0).then_some(amount / weight)
    }

    /// Returns the standard error of the mean, or `None` if the blocks are too few or too correlated.
    pub fn error(&self) -> Option<f64> {
        if self.blocks.len() < FEWEST_BLOCKS {
            return None;
        }
        let mean = self.mean()?;
        let residuals: Vec<f64> = self.blocks.iter().map(|[amount, weight]| amount - mean * weight).collect();
        let variance: f64 = residuals.iter().map(|residual| residual * residual).sum();
        let covariance: f64 = residuals.windows(2).map(|pair| pair[0] * pair[1]).sum();
        let count = residuals.len() as f64;
        // The covariance of neighbouring blocks adds to the variance of their sum.
        let of_sum = (variance + 2.0 * covariance.max(0.0)) * count / (count - 1.0);
        (covariance <= MOST_CORRELATION * variance).then(|| of_sum.sqrt() / total(&self.blocks)[1])
    }
}

fn total(blocks: &[[f64; 2]]) -> [f64; 2] {
    blocks.iter().fold([0.0; 2], |sum, block| [sum[0] + block[0], sum[1] + block[1]])
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg64;
    use rand_pcg::rand_core::{Rng, SeedableRng};

    use super::*;

    /// For x' = a x + u, with u uniform of variance 1/12, the mean of n has the variance 1 / (12 n (1 − a)²).
    #[test]
    fn error_is_that_of_an_autoregressive_series() {
        let mut random = Pcg64::seed_from_u64(1);
        for (memory, count) in [(0.0, 10), (0.0, 1000), (0.9, 3000)] {
            let error_of_a_series = |_| {
                let (mut average, mut x) = (BlockAverage::default(), 0.0);
                for _ in 0..count {
                    x = memory * x + random.next_u64() as f64 / u64::MAX as f64 - 0.5;
                    average.add(0.1 * x, 0.1);
                }
                assert!(average.blocks.len() <= MOST_BLOCKS);
                average.error()
            };
            let errors: Vec<f64> = (0..300).filter_map(error_of_a_series).collect();
            let expected = (12.0 * f64::from(count)).sqrt().recip() / (1.0 - memory);
            let ratio = errors.iter().sum::<f64>() / errors.len() as f64 / expected;
            assert!(errors.len() >= 295 && (ratio - 1.0).abs() < 0.1, "{} {ratio}", errors.len());
        }
    }

    #[test]
    fn trend_has_a_mean_but_no_error() {
        let mut average = BlockAverage::default();
        for step in 0..200 {
            average.add(step.into(), 1.0);
            assert_eq!((average.mean(), average.error()), (Some(f64::from(step) / 2.0), None));
        }
    }
}
