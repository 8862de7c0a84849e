//! Rounds numbers for the plain report. `--json` and the files keep every digit.

/// The significant digits of an ordinary number.
const DIGITS: usize = 6;
/// The significant digits of an error, which only needs to give its size.
const ERROR_DIGITS: usize = 2;
/// A number under this share of the numbers that it was computed from is rounding noise, and is shown as 0.
const NOISE: f64 = 1e-9;

/// Writes `value` to six significant digits, without trailing zeros.
pub fn number(value: f64) -> String {
    to_digits(value, DIGITS)
}

/// Writes the size of an error to two significant digits.
pub fn error(value: f64) -> String {
    to_digits(value, ERROR_DIGITS)
}

/// Writes a share of the whole as a percentage, to three significant digits.
pub fn percent(share: f64) -> String {
    format!("{}%", to_digits(100.0 * share, 3))
}

/// Returns `value`, or 0 if it is only the rounding noise of numbers as large as `scale`.
pub fn without_noise(value: f64, scale: f64) -> f64 {
    if value.abs() < NOISE * scale.abs() { 0.0 } else { value }
}

/// Writes `(x, y)`. A component that is only noise beside the other is shown as 0.
pub fn vector([x, y]: [f64; 2]) -> String {
    format!("({}, {})", number(without_noise(x, y)), number(without_noise(y, x)))
}

/// Writes a mean with its standard error, as in `8.339 ± 0.012`. The mean ends at the error's last digit.
pub fn estimate(mean: f64, error: Option<f64>) -> String {
    let Some(error) = error else { return number(mean) };
    let digits = exponent(mean, DIGITS) - exponent(error, ERROR_DIGITS) + ERROR_DIGITS as i32;
    let digits = if error == 0.0 { DIGITS } else { digits.clamp(1, DIGITS as i32) as usize };
    format!("{} ± {}", to_digits(mean, digits), self::error(error))
}

fn to_digits(value: f64, digits: usize) -> String {
    // Adding zero turns -0 into 0.
    let rounded = format!("{value:.*e}", digits - 1).parse().unwrap_or(value) + 0.0;
    if (-4..DIGITS as i32).contains(&exponent(rounded, digits)) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}

/// The power of ten of the leading digit, once `value` is rounded to `digits`.
fn exponent(value: f64, digits: usize) -> i32 {
    let text = format!("{value:.*e}", digits - 1);
    text.split_once('e').and_then(|(_, exponent)| exponent.parse().ok()).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_have_six_digits_and_a_power_of_ten_only_when_far_from_one() {
        let values = [2.2249999999999996, -0.0, 20.0, 0.000123456789, 123456.7, 999999.7, -1.380649e-23];
        assert_eq!(values.map(number), ["2.225", "0", "20", "0.000123457", "123457", "1e6", "-1.38065e-23"]);
    }

    #[test]
    fn noise_is_hidden_but_a_small_vector_is_not() {
        assert_eq!(vector([-9e-12, 1.8]), "(0, 1.8)");
        assert_eq!(vector([-9e-12, 1.8e-12]), "(-9e-12, 1.8e-12)");
    }

    #[test]
    fn a_mean_ends_at_the_last_digit_of_its_error() {
        assert_eq!(estimate(8.338612, Some(0.01234)), "8.339 ± 0.012");
        assert_eq!(estimate(8338.612, Some(123.4)), "8340 ± 120");
        assert_eq!(estimate(8.338612, Some(0.0)), "8.33861 ± 0");
        assert_eq!(estimate(8.338612, None), "8.33861");
    }
}
