//! Finds when a ball's path meets a fixed surface.

use glam::DVec2;

use super::contact_time::{Pair, level_time};
use crate::geometry::{CircularArc, Face, Path, Shape, Time, advance, descent_time};
use crate::model::tolerance::GapLimits;
use crate::model::{Size, Surface};

/// A wait is shortened by this fraction, so that rounding never carries a path through a thin rectangle.
const WAIT_ROUNDING: f64 = 1e-9;

/// Returns the time at which a ball meets `surface`, with `periods` subtracted from the ball's position. `size` is the
/// ball's at the start of its path.
#[inline(always)]
pub fn surface_time(
    path: &Path,
    periods: DVec2,
    mut size: Size,
    surface: &Surface,
    limits: GapLimits,
) -> Time {
    let mut path = *path;
    if surface.solid_since > path.start {
        (path.position, path.velocity) = path.at(surface.solid_since);
        (size.radius, path.start) = (size.after(surface.solid_since.since(path.start)), surface.solid_since);
    }
    let (path, horizon) = (&Path { position: path.position - periods, ..path }, path.end.since(path.start));
    let around = |centre: DVec2, reach: Size| Pair::around(centre, path, reach, limits);
    path.start.after(match surface.shape {
        Shape::Side(wall) => {
            plane_time(path, wall.normal, wall.gap(path.position, size.radius), size.rate, limits)
        }
        Shape::Face(face) => face_time(path, size, &face, limits),
        Shape::Arc(arc) => arc_time(path, size, &arc, limits),
        Shape::Corner { centre, ref arms } => around(centre, size).time(horizon, &|time| {
            // While a ball is over a face, its distance to the corner can only graze the radius. If the ball leaves the
            // face while it still touches the corner, that is an event, since no later root would show it sinking in.
            let (position, velocity) = at(path, time);
            let to_edge = |&arm: &DVec2| {
                let height = arm.dot(position - centre);
                let (speed, pull) = (arm.dot(velocity), arm.dot(path.acceleration));
                if height > 0.0 { descent_time(height + 2.0 * limits.touch, speed, pull) } else { 0.0 }
            };
            let time = time + arms.iter().map(to_edge).fold(0.0, f64::max);
            (at(path, time).0.distance(centre) <= size.after(time) + limits.touch).then_some(time)
        }),
        Shape::Ring { centre, radius: ring } if centre.distance(path.position) <= ring => {
            around(centre, inside(ring, size)).time_inside(horizon, &Some)
        }
        Shape::Peg { centre, radius: other } | Shape::Ring { centre, radius: other } => {
            around(centre, Size::steady(other) + size).time(horizon, &Some)
        }
    })
}

/// How far the centre of a ball of this `size` can be from that of a `ring` around it.
fn inside(ring: f64, size: Size) -> Size {
    Size { radius: ring - size.radius, rate: 0.0 - size.rate }
}

fn at(path: &Path, time: f64) -> (DVec2, DVec2) {
    advance(path.position, path.velocity, path.acceleration, time)
}

fn plane_time(path: &Path, normal: DVec2, gap: f64, growth: f64, limits: GapLimits) -> f64 {
    level_time(gap, -normal.dot(path.velocity) - growth, -normal.dot(path.acceleration), limits)
}

fn face_time(path: &Path, size: Size, face: &Face, limits: GapLimits) -> f64 {
    let is_touching = |time: f64| {
        let position = at(path, time).0;
        face.overhang(position) <= 2.0 * limits.touch
            && face.height(position).abs() <= size.after(time) + limits.touch
    };
    let (height, left) = (face.height(path.position), face.along.perp());
    let sides = [1.0, -1.0].map(|side| {
        let time = plane_time(path, left * -side, side * height - size.radius, size.rate, limits);
        // A ball that leaves one side of the face is not sinking into the other.
        if side * face.height(at(path, time).0) > 0.0 { time } else { f64::INFINITY }
    });
    // At a grazing angle, rounding can put the root over the previous face. So it is also an event when a ball passes
    // an end of this face while it overlaps the face's line.
    let (distance, speed, pull) = [path.position - face.from, path.velocity, path.acceleration]
        .map(|vector| face.along.dot(vector))
        .into();
    let entries =
        [(-distance, -speed, -pull), (distance - face.length, speed, pull)].map(|(outside, speed, pull)| {
            let time =
                if outside > limits.touch { descent_time(outside, speed, pull) } else { f64::INFINITY };
            let is_sunk = face.height(at(path, time).0).abs() < size.after(time) - limits.removal_depth();
            if is_sunk { time } else { f64::INFINITY }
        });
    sides.into_iter().chain(entries).filter(|&time| is_touching(time)).fold(f64::INFINITY, f64::min)
}

/// Returns the seconds until a ball meets an arc. Both sides are checked, since a ball can pass through the opening.
#[inline(never)]
fn arc_time(path: &Path, size: Size, arc: &CircularArc, limits: GapLimits) -> f64 {
    // `side` is 1 outside and −1 inside.
    let touches = |time: f64, side: f64| {
        let position = at(path, time).0;
        let height = side * (position.distance(arc.centre) - arc.radius);
        (arc.overhang(position) <= 2.0 * limits.touch
            && height > 0.0
            && height <= size.after(time) + limits.touch)
            .then_some(time)
    };
    let (horizon, around) =
        (path.end.since(path.start), |reach: Size| Pair::around(arc.centre, path, reach, limits));
    let outside = around(Size::steady(arc.radius) + size).time(horizon, &|time| touches(time, 1.0));
    let time_inside = || around(inside(arc.radius, size)).time_inside(horizon, &|time| touches(time, -1.0));
    let within = if arc.radius > size.radius { time_inside() } else { f64::INFINITY };
    // A ball that enters along the tangent must meet the arc at its end point, and not later when they overlap.
    let entries = arc.ends().into_iter().filter_map(|(end, arm)| {
        let [distance, speed, pull] =
            [path.position - end, path.velocity, path.acceleration].map(|vector| -arm.dot(vector));
        let time = (distance > limits.touch).then(|| descent_time(distance, speed, pull))?;
        touches(time, -1.0).or(touches(time, 1.0))
    });
    entries.fold(outside.min(within), f64::min)
}

/// A lower bound on the time until a path enters a rectangle. It is infinite if the path is found never to enter.
#[inline(always)]
pub fn time_to_enter([low, high]: [DVec2; 2], position: DVec2, velocity: DVec2, acceleration: DVec2) -> f64 {
    let mut time = 0.0;
    // Each pass advances until both axes have come into range. Meanwhile the earlier axis may have left it again.
    for _ in 0..2 {
        let (position, velocity) = advance(position, velocity, acceleration, time);
        let wait = |axis: usize| {
            let (below, above) = (low[axis] - position[axis], position[axis] - high[axis]);
            let (distance, sign) = if below > above { (below, -1.0) } else { (above, 1.0) };
            let (speed, pull) = (sign * velocity[axis], sign * acceleration[axis]);
            if distance > 0.0 { descent_time(distance, speed, pull) } else { 0.0 }
        };
        let wait = wait(0).max(wait(1));
        time += wait * (1.0 - WAIT_ROUNDING);
        if wait == 0.0 || wait == f64::INFINITY {
            break;
        }
    }
    time
}
