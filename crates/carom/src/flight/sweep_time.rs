//! Finds when a ball's path meets a surface of a mover.
//!
//! If the mover's outline does not turn, the path is a parabola in its frame too. If it does, the search goes forward in
//! *safe steps*, each as long as the gap could not close in even at the most acceleration. They converge as Newton's do.

use glam::DVec2;

use super::contact_time::event_gap;
use super::surface_time::surface_time;
use crate::geometry::{Path, Shape, Time, advance, descent_time};
use crate::model::tolerance::{GapLimits, Scale};
use crate::model::{Mover, Size, Surface};

/// A gap counts as closed within this share of the [slack](GapLimits::slack).
const CLOSED: f64 = 0.125;
/// The most safe steps in one search. After them there is an event, which does no harm.
const MOST_STEPS: usize = 10_000;

/// Returns when a ball meets `surface`, with `periods` subtracted from the ball's position. `size` gives the ball's size at
/// any time. A mover that sweeps is searched from its last knot before `now`, and no further than its next knot or `latest`.
pub fn mover_time(
    (path, periods): (&Path, DVec2),
    size: &dyn Fn(Time) -> Size,
    (mover, surface): (&Mover, &Surface),
    [now, latest]: [Time; 2],
    scale: Scale,
) -> Time {
    let [first, last] =
        if mover.sweeps() { mover.travel.knots_around(now) } else { [mover.travel.since, Time::NEVER] };
    let start = path.start.max(first).max(surface.solid_since);
    let ((position, velocity), pose, size) = (path.at(start), mover.pose(start), size(start));
    let limits = surface.limits(scale, size.radius + pose.magnitude + periods.abs().max_element());
    let arm = (position - periods) - pose.pivot;
    let [velocity, acceleration] =
        [velocity - DVec2::from(mover.travel.velocity), path.acceleration].map(|it| pose.vector_in_frame(it));
    if !mover.sweeps() {
        let path = Path { start, end: path.end, position: pose.point_in_frame(arm), velocity, acceleration };
        return surface_time(&path, DVec2::ZERO, size, surface, limits);
    }
    let (spin, span) = (mover.travel.spin, last.min(path.end).since(start).max(0.0));
    let arm = pose.vector_in_frame(arm);
    let sweep = Sweep { arm, velocity, acceleration, spin, home: mover.home, size, span, limits };
    start.after(sweep.time(&surface.shape, span.min(latest.since(start))))
}

/// A ball's motion as seen from a mover's pivot, along the axes that the mover has at the start of the search.
struct Sweep {
    arm: DVec2,
    velocity: DVec2,
    acceleration: DVec2,
    spin: f64,
    home: DVec2,
    size: Size,
    /// The seconds for which the bounds on speed and acceleration must hold.
    span: f64,
    limits: GapLimits,
}

impl Sweep {
    /// The seconds until the ball meets `shape`, or infinity if that takes longer than `horizon`.
    fn time(&self, shape: &Shape, horizon: f64) -> f64 {
        let (spin, pull) = (self.spin.abs(), self.acceleration.length());
        let speed = self.velocity.length() + pull * self.span;
        // In the turning frame the ball also has Coriolis's and the centrifugal acceleration.
        let most = pull + 2.0 * spin * speed + spin * spin * (self.arm.length() + speed * self.span);
        let (mut time, mut top) = (0.0, f64::NEG_INFINITY);
        for _ in 0..MOST_STEPS {
            let (position, velocity) = self.in_frame(time);
            let contact = shape.contact(position, self.size.after(time));
            let to_reach = self.time_to_face(shape, position, velocity, most);
            // Past an end, the ball may lie deep in the line or the ring that continues the shape. That gap must not count.
            top = if to_reach > 0.0 { f64::NEG_INFINITY } else { top.max(contact.gap) };
            let room = contact.gap - if to_reach > 0.0 { 0.0 } else { event_gap(top, self.limits) };
            let rate = -contact.normal.dot(velocity) - self.size.rate;
            let to_close = match shape.centre() {
                _ if room <= CLOSED * self.limits.slack() => 0.0,
                None => descent_time(room, rate, -most),
                Some(centre) => {
                    // Only the distance from the centre counts, and the centre has a motion of its own.
                    let (arm, distance) = (centre.distance(self.home), centre.distance(position));
                    let (speed, pull) = (speed + spin * arm, pull + spin * spin * arm);
                    if contact.curvature > 0.0 {
                        descent_time(room, rate, -pull)
                    } else {
                        self.time_inside(room, distance, rate, [speed, pull])
                    }
                }
            };

            let next = time + if to_close > to_reach { to_close } else { to_reach };
            if next == time {
                break;
            } else if next > horizon {
                return f64::INFINITY;
            }
            time = next;
        }
        time
    }

    /// The ball's position and velocity in the mover's frame.
    fn in_frame(&self, time: f64) -> (DVec2, DVec2) {
        let (arm, velocity) = advance(self.arm, self.velocity, self.acceleration, time);
        let (sine, cosine) = libm::sincos(self.spin * time);
        let [arm, velocity] = [arm, velocity].map(|vector| DVec2::new(cosine, -sine).rotate(vector));
        (self.home + arm, velocity - arm.perp() * self.spin)
    }

    /// A safe step inside a circle. It bounds the squared distance from the centre, which unlike the distance has no kink.
    fn time_inside(&self, room: f64, distance: f64, rate: f64, [speed, pull]: [f64; 2]) -> f64 {
        let (widest, outward) =
            (distance + room, if distance > 0.0 { -(rate + self.size.rate) } else { 0.0 });
        let closing = distance * outward + widest * self.size.rate;
        let farthest = widest + self.size.rate.abs() * self.span;
        descent_time(0.5 * room * (widest + distance), -closing, -(speed * speed + farthest * pull))
    }

    /// A safe step before a ball that is past an end of a face or an arc is over it. It is zero for any other ball or shape.
    fn time_to_face(&self, shape: &Shape, position: DVec2, velocity: DVec2, most: f64) -> f64 {
        let Some(ends) = shape.ends() else { return 0.0 };
        let [first, second] = ends.map(|(end, arm)| {
            let overhang = -arm.dot(position - end);
            if overhang > self.limits.touch { descent_time(overhang, -arm.dot(velocity), -most) } else { 0.0 }
        });
        if matches!(shape, Shape::Arc(arc) if arc.is_wide) { first.min(second) } else { first.max(second) }
    }
}
