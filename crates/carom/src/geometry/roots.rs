//! Roots of quadratics, and of a function inside a bracket.

/// The limit on iterations in `falling_root`. It is enough for bisection alone to shrink a bracket by 1e96.
const MOST_ITERATIONS: usize = 320;

/// The time at which `height + rate t + acceleration t²/2` falls through zero, or infinity if it never does. `height`
/// may be negative only if `rate` is not.
pub fn descent_time(height: f64, rate: f64, acceleration: f64) -> f64 {
    let discriminant = rate * rate - 2.0 * acceleration * height;
    if rate < 0.0 && discriminant > 0.0 {
        2.0 * height / (discriminant.sqrt() - rate)
    } else if acceleration < 0.0 {
        (rate + discriminant.max(0.0).sqrt()) / -acceleration
    } else {
        f64::INFINITY
    }
}

/// The roots of a t² + b t + c for a > 0, in order; infinite if there are not two.
pub fn quadratic_roots(a: f64, b: f64, c: f64) -> [f64; 2] {
    let discriminant = b * b - 4.0 * a * c;
    if discriminant <= 0.0 {
        return [f64::INFINITY; 2];
    }
    let q = -0.5 * (b + discriminant.sqrt().copysign(b));
    let (one, other) = (q / a, c / q);
    [one.min(other), one.max(other)]
}

/// The root of a function that falls through zero between `low` and `high`: Newton's method, kept in
/// the bracket by bisection. `function` gives the value and the derivative.
pub fn falling_root(mut low: f64, mut high: f64, function: impl Fn(f64) -> (f64, f64)) -> f64 {
    let mut t = low;
    for _ in 0..MOST_ITERATIONS {
        let (value, derivative) = function(t);
        if value == 0.0 {
            return t;
        }
        (low, high) = if value > 0.0 { (t, high) } else { (low, t) };
        let newton = t - value / derivative;
        if (newton - t).abs() <= 2.0 * f64::EPSILON * t {
            return newton.clamp(low, high);
        }
        t = if newton > low && newton < high { newton } else { 0.5 * (low + high) };
        if t <= low || t >= high {
            break;
        }
    }
    high
}
