//! Finds when the gap between two bodies next closes.
//!
//! A contact is the first time that a *shrinking* gap reaches zero, and not just any root. So neither a rounding
//! overlap nor a graze within the overlap limit is mistaken for an impact. Each time depends on the two paths alone,
//! and is measured from the later of their starts. It therefore has the same bits whoever asks, and whenever.

use glam::DVec2;

use crate::geometry::{Path, Time, advance, descent_time, falling_root, quadratic_roots};
use crate::model::Size;
use crate::model::tolerance::{GapLimits, Scale};

/// Returns the gap at which an event occurs, for a gap that shrinks from `top`. The result is zero, or slightly
/// negative if the gap was closed already.
pub fn event_gap(top: f64, limits: GapLimits) -> f64 {
    let slack = limits.slack();
    if top > slack { 0.0 } else { top.min(0.0) - slack }
}

/// Returns the seconds until a gap to a flat surface closes, given the gap's rate of change and acceleration.
pub fn level_time(gap: f64, rate: f64, acceleration: f64, limits: GapLimits) -> f64 {
    if acceleration > 0.0 && rate * rate <= 2.0 * acceleration * (gap + limits.graze()) {
        return f64::INFINITY;
    }
    let rise = if rate > 0.0 && acceleration < 0.0 { rate * rate / (-2.0 * acceleration) } else { 0.0 };
    descent_time(gap - event_gap(gap + rise, limits), rate, acceleration)
}

/// Returns the time at which a ball meets a side that follows the path `side`. `normal` points out of the box.
/// Here and below, a size is that at the later of the paths' starts.
#[inline(always)]
pub fn side_time(ball: &Path, side: &Path, normal: DVec2, size: Size, scale: Scale) -> Time {
    let (start, radius) = (ball.start.max(side.start), size.radius);
    let ((centre, velocity), (position, sides_velocity)) = (ball.at(start), side.at(start));
    let (gap, limits) =
        (-normal.dot(centre - position) - radius, scale.limits(radius + position.abs().element_sum()));
    let (rate, acceleration) = (sides_velocity - velocity, side.acceleration - ball.acceleration);
    start.after(level_time(gap, normal.dot(rate) - size.rate, normal.dot(acceleration), limits))
}

/// Returns when two centres come within `reach`, the sum of the radii. `periods` is subtracted from `b`'s position.
#[inline]
pub fn pair_time(a: &Path, b: &Path, periods: DVec2, reach: Size, scale: Scale) -> Time {
    let (start, pair) = Pair::of(a, b, periods, reach.radius, scale);
    let pair = Pair { growth: reach.rate, ..pair };
    start.after(pair.time(a.end.min(b.end).since(start), &Some))
}

/// The time at which a string of this `length` between two centres comes taut.
pub fn taut_time(a: &Path, b: &Path, periods: DVec2, length: f64, scale: Scale) -> Time {
    let (start, pair) = Pair::of(a, b, periods, length, scale);
    start.after(pair.time_inside(a.end.min(b.end).since(start), &Some))
}

/// Like [`pair_time`], for two balls in free flight. Also returns their distance when the later path starts.
#[inline(always)]
pub fn free_pair_time(a: &Path, b: &Path, periods: DVec2, reach: f64, scale: Scale) -> (Time, f64) {
    let (start, pair) = Pair::of(a, b, periods, reach, scale);
    let distance = pair.offset.length();
    (start.after(pair.straight_time(distance)), distance)
}

/// One ball's motion as seen from another.
pub struct Pair {
    offset: DVec2,
    velocity: DVec2,
    acceleration: DVec2,
    reach: f64,
    /// The rate at which `reach` grows.
    growth: f64,
    limits: GapLimits,
}

impl Pair {
    /// Creates the motion of a ball relative to a fixed `centre`.
    pub fn around(centre: DVec2, path: &Path, reach: Size, limits: GapLimits) -> Self {
        let Path { position, velocity, acceleration, .. } = *path;
        Self {
            offset: position - centre,
            velocity,
            acceleration,
            reach: reach.radius,
            growth: reach.rate,
            limits,
        }
    }

    /// Returns the seconds until the distance falls to `reach`. `accept` may reject a candidate time, or delay it.
    pub fn time(&self, horizon: f64, accept: &dyn Fn(f64) -> Option<f64>) -> f64 {
        if self.acceleration.length_squared() == 0.0 {
            let distance = self.offset.length();
            let time =
                if self.growth == 0.0 { self.straight_time(distance) } else { self.growing_time(distance) };
            if time.is_finite() { accept(time).unwrap_or(f64::INFINITY) } else { f64::INFINITY }
        } else {
            self.curved_time(horizon, 1.0, accept)
        }
    }

    /// Returns the seconds until the distance rises to `reach`, for a ball inside a ring or on a string.
    pub fn time_inside(&self, horizon: f64, accept: &dyn Fn(f64) -> Option<f64>) -> f64 {
        if self.acceleration.length_squared() != 0.0 {
            return self.curved_time(horizon, -1.0, accept);
        }
        if self.growth != 0.0 {
            return accept(self.growing_time_inside()).unwrap_or(f64::INFINITY);
        }
        let (speed, outward) = (self.velocity.length(), self.offset.dot(self.velocity));
        if speed == 0.0 {
            return f64::INFINITY;
        }
        let (distance, miss) = (self.offset.length(), self.offset.perp_dot(self.velocity).abs() / speed);
        let level =
            self.reach - event_gap(self.reach - if outward < 0.0 { miss } else { distance }, self.limits);
        let half_chord = ((level - miss) * (level + miss)).max(0.0).sqrt();
        let time = if outward > 0.0 {
            (level - distance) * (level + distance) / (half_chord * speed + outward)
        } else {
            (half_chord - outward / speed) / speed
        };
        accept(time).unwrap_or(f64::INFINITY)
    }

    #[inline(always)]
    fn of(a: &Path, b: &Path, periods: DVec2, reach: f64, scale: Scale) -> (Time, Self) {
        let start = Time::either(b.start.is_after(a.start), b.start, a.start);
        let ((pa, va), (pb, vb)) = (a.at(start), b.at(start));
        let (offset, velocity, acceleration) =
            ((pb - pa) - periods, vb - va, b.acceleration - a.acceleration);
        (
            start,
            Self { offset, velocity, acceleration, reach, growth: 0.0, limits: scale.limits_between(pa, pb) },
        )
    }

    /// Solves |d + v t| = L. The discriminant is written v²L² − (d × v)², which keeps its precision
    /// for balls that start far apart.
    #[inline(always)]
    fn straight_time(&self, distance: f64) -> f64 {
        let closing = -self.offset.dot(self.velocity);
        if closing <= 0.0 {
            return f64::INFINITY;
        }
        let level = self.reach + event_gap(distance - self.reach, self.limits);
        let miss = self.offset.perp_dot(self.velocity);
        let discriminant = self.velocity.length_squared() * (level * level) - miss * miss;
        let grazing = self.reach - self.limits.graze();
        if discriminant <= 0.0 || miss * miss >= self.velocity.length_squared() * (grazing * grazing) {
            return f64::INFINITY;
        }
        (distance - level) * (distance + level) / (closing + discriminant.sqrt())
    }

    /// Solves |d + v t| = L + ρ t, where ρ is the growth. The discriminant is written |v L − ρ d|² − (d × v)².
    #[inline]
    fn growing_time(&self, distance: f64) -> f64 {
        let level = self.reach + event_gap(distance - self.reach, self.limits);
        let (closing, miss) =
            (level * self.growth - self.offset.dot(self.velocity), self.offset.perp_dot(self.velocity));
        let discriminant = (self.velocity * level - self.offset * self.growth).length_squared() - miss * miss;
        let divisor = closing + discriminant.sqrt();
        // Balls that part more slowly than they grow meet too. For any others that part, the divisor is negative.
        let may_meet = closing > 0.0 || self.growth * self.growth > self.velocity.length_squared();
        if may_meet && divisor > 0.0 {
            (distance - level) * (distance + level) / divisor
        } else {
            f64::INFINITY
        }
    }

    /// [`Pair::growing_time`] for a ball inside the reach.
    fn growing_time_inside(&self) -> f64 {
        let distance = self.offset.length();
        let level = self.reach - event_gap(self.reach - distance, self.limits);
        let rate = level * self.growth - self.offset.dot(self.velocity);
        let bend = self.growth * self.growth - self.velocity.length_squared();
        let time = descent_time(0.5 * (level - distance) * (level + distance), rate, bend);
        // At the very centre the two roots are one, which is when the reach has shrunk to nothing.
        if self.growth < 0.0 { time.min(level / -self.growth) } else { time }
    }

    /// Solves the quartic |d + v t + a t²/2| = L by walking from one turning point of the distance to
    /// the next. It evaluates vectors, since the quartic's coefficients cancel for distant balls.
    /// `side` is 1 for a ball outside the reach, and −1 for one inside.
    fn curved_time(&self, horizon: f64, side: f64, accept: &dyn Fn(f64) -> Option<f64>) -> f64 {
        let (distance, speed, pull) =
            (self.offset.length(), self.velocity.length() + self.growth.abs(), self.acceleration.length());
        let out_of_reach =
            (speed + (speed * speed + 2.0 * pull * (distance + 2.0 * self.reach)).sqrt()) / pull;
        let end = horizon.min(out_of_reach).min(if self.growth < 0.0 {
            self.reach / -self.growth
        } else {
            f64::INFINITY
        });
        if end <= 0.0 || side * (distance - self.reach) > (speed + 0.5 * pull * end) * end {
            return f64::INFINITY;
        }
        let (mut from, mut top) = (0.0, distance);
        for to in self.turning_points(end) {
            let bottom = self.at(to).0.length() - self.growth * to;
            let level = self.reach + side * event_gap(side * (top - self.reach), self.limits);
            let grazes = to < end && side * (bottom - self.reach) >= -self.limits.graze();
            if side * (bottom - level) < 0.0 && !grazes {
                let root = falling_root(from, to, |t| {
                    let ((offset, velocity), level) = (self.at(t), level + self.growth * t);
                    (
                        side * (offset.length_squared() - level * level),
                        side * 2.0 * (offset.dot(velocity) - level * self.growth),
                    )
                });
                if let Some(time) = accept(root) {
                    return time;
                }
            }
            (from, top) = (to, bottom);
        }
        f64::INFINITY
    }

    /// Returns the times in (0, end) at which the distance has a minimum or maximum, in order, and then `end`.
    fn turning_points(&self, end: f64) -> impl Iterator<Item = f64> {
        // Half the first and second derivatives of the squared distance, less the squared reach: a cubic and a quadratic.
        let slope = move |t: f64| {
            let (offset, velocity) = self.at(t);
            let (reach, growth) = (self.reach + self.growth * t, self.growth);
            (
                offset.dot(velocity) - reach * growth,
                velocity.length_squared() + offset.dot(self.acceleration) - growth * growth,
            )
        };
        let bends = quadratic_roots(
            1.5 * self.acceleration.length_squared(),
            3.0 * self.velocity.dot(self.acceleration),
            slope(0.0).1,
        );
        let mut from = 0.0;
        let monotonic_ends = bends.into_iter().filter(move |&t| t > 0.0 && t < end).chain([end]);
        let turns = monotonic_ends.filter_map(move |to| {
            let from = std::mem::replace(&mut from, to);
            let rising = slope(from).0 > 0.0;
            let sign = if rising { 1.0 } else { -1.0 };
            let signed = |t: f64| <(f64, f64)>::from(DVec2::from(slope(t)) * sign);
            if rising == (slope(to).0 > 0.0) { None } else { Some(falling_root(from, to, signed)) }
        });
        turns.chain([end])
    }

    fn at(&self, t: f64) -> (DVec2, DVec2) {
        advance(self.offset, self.velocity, self.acceleration, t)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::random::Random;

    fn path(position: [f64; 2], velocity: [f64; 2], acceleration: [f64; 2]) -> Path {
        Path::endless(Time::ZERO, position.into(), velocity.into(), acceleration.into())
    }

    fn time(a: &Path, b: &Path, reach: f64) -> f64 {
        pair_time(a, b, DVec2::ZERO, Size::steady(reach), Scale::of(0.2)).seconds()
    }

    const STILL: [f64; 2] = [0.0; 2];

    #[test]
    fn a_drop_onto_a_still_ball_takes_the_free_fall_time() {
        let fall: f64 = 2.0 - (0.4f64 * 0.4 - 0.18 * 0.18).sqrt();
        let found = time(&path([1.82, 2.2], STILL, [0.0, -9.81]), &path([2.0, 0.2], STILL, STILL), 0.4);
        assert!((found - (2.0 * fall / 9.81).sqrt()).abs() < 1e-15);
    }

    #[test]
    fn a_drop_from_ten_kilometres_lands_within_rounding() {
        let falling = path([0.1, 1e4], STILL, [0.0, -9.81]);
        let found = time(&falling, &path(STILL, STILL, STILL), 0.4);
        assert!((falling.at(Time::from_seconds(found)).0.length() - 0.4).abs() < 1e-11);
    }

    #[test]
    fn a_parting_pair_with_a_rounding_overlap_has_no_contact() {
        let parting = path([0.4 - 1e-15, 0.0], [1.0, 0.0], STILL);
        assert_eq!(time(&parting, &path(STILL, STILL, STILL), 0.4), f64::INFINITY);
    }

    #[test]
    fn curved_contacts_agree_with_fine_sampling() {
        let mut random = Random::new(1);
        let mut hits = 0;
        for _ in 0..2000 {
            let mut vector = |size: f64| [size * random.normal(), size * random.normal()];
            let moving = path(vector(2.0), vector(2.0), vector(3.0));
            if moving.position.length() < 1.01 {
                continue;
            }
            let found = time(&moving, &path(STILL, STILL, STILL), 1.0);
            let distance = |t: f64| moving.at(Time::from_seconds(t)).0.length();
            let sampled = (0..10_000).map(|i| f64::from(i) * 1e-3).find(|&t| distance(t) < 1.0);
            assert!(sampled.is_none_or(|t| found <= t), "missed a contact at {sampled:?}");
            if found.is_finite() {
                assert!((distance(found) - 1.0).abs() < 1e-12);
                hits += 1;
            }
        }
        assert!(hits > 100);
    }
}
