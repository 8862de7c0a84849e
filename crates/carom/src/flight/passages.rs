//! Finds when the centres of balls cross gates and enter sinks, and counts the crossings.
//!
//! A crossing changes no path. It is counted at its event, or where a path ends on the gate. Both compare the sides on which
//! the ball's computed positions lie, so rounding can neither lose a crossing nor count one twice.

use glam::DVec2;

use super::Flight;
use super::contact_time::pair_time;
use super::event::{Cause, Event};
use super::predict::Predictor;
use crate::geometry::{Face, Path, Time, descent_time};
use crate::model::tolerance::PADDING;
use crate::model::{Balls, Body, Crossing, Detector, Outline, Size};

/// A ball that is moved by more than this many radii at once has been put somewhere else, and has crossed nothing.
const LONGEST_JUMP: f64 = 0.1;
/// A padded ball gets an accurate path this many paddings before it reaches a detector.
const PADDINGS_AHEAD: f64 = 1.5;
/// The most doublings of the delay that takes a root past its rounding.
const MOST_DELAYS: usize = 64;

impl Predictor {
    /// Each detector that may lie in a `rectangle` around `position`, with the shift from that periodic copy to `position`.
    #[inline]
    pub fn detectors_in(
        &self,
        position: DVec2,
        [low, high]: [DVec2; 2],
    ) -> impl Iterator<Item = (&Detector, DVec2)> {
        self.detectors.iter().flat_map(move |detector| {
            let [from, to] = detector.outline.bounds();
            let nearest = self.space.periods_in(position - from.midpoint(to));
            let copies = self.space.shifts().map(move |shift| nearest + shift);
            let cuts =
                move |periods: &DVec2| ((low - periods).cmple(to) & (high - periods).cmpge(from)).all();
            copies.filter(cuts).map(move |periods| (detector, periods))
        })
    }

    /// Replaces `event` by an earlier one at a gate or a sink. `swept` is the rectangle that the ball can sweep.
    pub fn meet_detectors(
        &self,
        balls: &Balls,
        ball: usize,
        swept: [DVec2; 2],
        now: Time,
        event: &mut Event,
    ) {
        let path = balls.path(ball);
        for (detector, periods) in self.detectors_in(path.at(now).0, swept) {
            let path = Path { position: path.position - periods, ..path };
            let (time, cause) = match detector.outline {
                outline if balls.is_padded(ball) => {
                    let ([low, high], margin) =
                        (outline.bounds(), PADDINGS_AHEAD * PADDING * balls.radius_at(ball, path.start));
                    (
                        self.entry_time(&path, Outline::Rectangle([low - margin, high + margin])),
                        Cause::PathEnds,
                    )
                }
                Outline::Line { face, .. } => {
                    (self.crossing_time(&path, counted_until(balls, ball, &path), &face), Cause::Passes)
                }
                sink => (self.entry_time(&path, sink), Cause::Passes),
            };
            if time <= path.end {
                event.bring_forward(Event::new(time.max(now), ball, cause));
            }
        }
    }

    /// When a centre on `path` is first in a sink.
    fn entry_time(&self, path: &Path, sink: Outline) -> Time {
        match sink {
            _ if sink.holds(path.position) => path.start,
            Outline::Disc { centre, radius } => pair_time(
                path,
                &Path::still(path.start, centre),
                DVec2::ZERO,
                Size::steady(radius),
                self.scale,
            ),
            _ => {
                let [low, high] = sink.bounds();
                // The corners go anticlockwise, so the inside is on the left of each edge.
                let corners = [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y), low];
                let entry = |ends: &[DVec2]| {
                    let face = Face::between(ends[0], ends[1]);
                    let [rate, pull] = [path.velocity, path.acceleration].map(|it| -face.along.perp_dot(it));
                    let height = -face.height(path.position);
                    let returns = rate > 0.0 && rate * rate > 2.0 * pull * height;
                    let time = path.start.after(descent_time(height, rate, pull));
                    let is_on_edge = || face.overhang(path.at(time).0) <= self.scale.stray();
                    if (height >= 0.0 || returns) && is_on_edge() { time } else { Time::NEVER }
                };
                corners.windows(2).map(entry).fold(Time::NEVER, Time::min)
            }
        }
    }

    /// The first time after `from` at which the computed centre is on the other side of a piece of a gate.
    fn crossing_time(&self, path: &Path, mut from: Time, face: &Face) -> Time {
        // A parabola crosses the gate's line twice at most.
        for _ in 0..2 {
            let (position, velocity) = path.at(from);
            let side = if is_left(face, position) { 1.0 } else { -1.0 };
            let [rate, pull] = [velocity, path.acceleration].map(|vector| side * face.along.perp_dot(vector));
            let wait = descent_time(face.height(position).abs(), rate, pull);
            if wait == f64::INFINITY {
                break;
            }
            let mut time = from.after(wait);
            let (point, velocity) = path.at(time);
            let extent = point.length() + face.from.length() + face.length;
            let mut delay = f64::EPSILON * (time.since(path.start) + extent / velocity.length()).min(1e15);
            let has_crossed = |time: Time| is_left(face, path.at(time).0) != (side > 0.0);
            for _ in 0..MOST_DELAYS {
                if has_crossed(time) {
                    break;
                }
                (time, delay) = (time.after(delay), 2.0 * delay);
            }
            if !has_crossed(time) {
                break;
            } else if face.overhang(path.at(time).0) <= 2.0 * self.scale.stray() {
                return time;
            }
            from = time;
        }
        Time::NEVER
    }
}

impl Flight {
    /// Carries out a ball's event at a detector. Returns the index of the sink that takes the ball, if one does.
    pub fn pass(&mut self, ball: usize, now: Time) -> Option<usize> {
        let (path, radius) = (self.balls.path(ball), self.balls.radius(ball));
        let position = path.at(now).0;
        self.count_crossings(ball, &path, now, position);
        self.balls.tallies.counted_until.insert(ball, now);
        self.predict(ball, now);
        let mut near = self.predictor.detectors_in(position, [position - radius, position + radius]);
        let sink = near.find_map(|(detector, periods)| {
            let Body::Sink(sink) = detector.name else { return None };
            let path = Path { position: path.position - periods, ..path };
            (self.predictor.entry_time(&path, detector.outline) <= now).then_some(sink)
        });
        drop(near);
        if sink.is_some() {
            // A gate on the sink's edge counts the ball, on whichever side of it rounding has put the centre.
            let beyond = position + path.at(now).1.normalize_or_zero() * self.predictor.scale.stray();
            self.count_crossings(ball, &path, now, beyond);
            self.balls.tallies.counted_until.insert(ball, now);
        }
        sink
    }

    /// Counts the gates that a ball crosses as it leaves `path` at `now`, to go on from `next`.
    #[inline(never)]
    pub(super) fn count_crossings(&mut self, ball: usize, path: &Path, now: Time, next: DVec2) {
        let Self { balls, predictor, .. } = self;
        let (position, from) = (path.at(now).0, counted_until(balls, ball, path));
        balls.tallies.counted_until.remove(&ball);
        let (jump, band) = (predictor.space.offset(position, next), predictor.scale.stray());
        if !balls.is_ball(ball) || jump.length() > LONGEST_JUMP * balls.radius(ball) {
            return;
        }
        let reach = jump.length() + 4.0 * band + predictor.scale.limits_between(position, next).touch;
        for (detector, periods) in predictor.detectors_in(position, [position - reach, position + reach]) {
            let (Body::Gate(gate), Outline::Line { face, is_last }) = (detector.name, detector.outline)
            else {
                continue;
            };
            let path = Path { position: path.position - periods, ..*path };
            let point = path.at(now).0;
            let along = face.along.dot(point - face.from);
            let is_on_gate = face.height(point).abs() <= reach
                && (-band..face.length + if is_last { band } else { -band }).contains(&along);
            // The ball came from the side on which it last turned round, or else was last counted.
            let turn = -face.along.perp_dot(path.velocity) / face.along.perp_dot(path.acceleration);
            let has_turned = turn > from.since(path.start) && turn < now.since(path.start);
            let before = path.at(if has_turned { path.start.after(turn) } else { from }).0;
            let is_forward = is_left(&face, before);
            if is_on_gate && is_forward != is_left(&face, point + jump) {
                balls.tallies.count(Crossing { ball, gate, is_forward });
            }
        }
    }
}

/// The time up to which the crossings on a ball's `path` have been counted.
fn counted_until(balls: &Balls, ball: usize, path: &Path) -> Time {
    balls.tallies.counted_until.get(&ball).map_or(path.start, |&time| time.max(path.start))
}

fn is_left(face: &Face, point: DVec2) -> bool {
    face.height(point) > 0.0
}
