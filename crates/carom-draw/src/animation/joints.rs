//! The strings, rods, springs, welds and bursts of an animation.
//!
//! Their shapes are not parabolas in time. So each shape is sampled from the balls' tracks, and then reduced to the key
//! frames that linear interpolation needs (the Ramer–Douglas–Peucker algorithm).

use std::collections::BTreeMap;

use carom::{BallState, Body, Joint, JointKind, World};
use glam::DVec2;

use super::balls::BallTracks;
use super::smil::Smil;
use super::track::{Segment, Track};
use crate::burst::Burst;
use crate::camera::Camera;
use crate::joint_style;
use crate::names::ball_index;
use crate::stage::{JointLayout, Stage};
use crate::svg::{self, pixels, rounded};
use crate::words::Words;

/// How far a shape may be from its true position, in pixels.
const TOLERANCE: f64 = 0.25;
/// A shape is sampled whenever a ball has moved this many pixels.
const SAMPLE_SPACING: f64 = 2.0;
/// The most samples of a shape between two events.
const MOST_SAMPLES: f64 = 128.0;

/// A key frame: a time, and the points of a shape at that time.
type Key = (f64, Vec<DVec2>);

/// Every joint and burst of a run. Their balls go by their indices among the animation's tracks.
#[derive(Debug, Default)]
pub struct JointHistory {
    /// Each joint, with the times at which it appears and disappears.
    joints: Vec<(Joint, [f64; 2])>,
    /// The index in `joints` of each joint that is there now.
    present: BTreeMap<(usize, Body, Option<Body>), usize>,
    bursts: Vec<Burst>,
    /// The counts of impacts and of balls at the last observation. A joint comes or goes only with one, or a burst.
    counts: Option<(u64, usize)>,
}

impl JointHistory {
    pub fn new(world: &World) -> Self {
        Self { bursts: Burst::among(&Burst::to_come(world), world), ..Self::default() }
    }

    /// Records the joints of `world`. `tracks` has the index of each of its balls' tracks.
    pub fn observe(&mut self, world: &World, tracks: &[usize]) {
        let (time, counts) = (world.time(), (world.impact_counts().total(), world.ball_count()));
        if self.counts.replace(counts) == Some(counts) && self.bursts.iter().all(|burst| burst.time != time) {
            return;
        }
        let mut gone = std::mem::take(&mut self.present);
        for mut joint in world.joints() {
            joint.ball = tracks[joint.ball];
            joint.other = ball_index(joint.other).map_or(joint.other, |other| Body::Ball(tracks[other]));
            let key = (joint.ball, joint.other, joint.id);
            let index = gone.remove(&key).unwrap_or_else(|| {
                self.joints.push((joint, [time, f64::INFINITY]));
                self.joints.len() - 1
            });
            self.present.insert(key, index);
        }
        gone.into_values().for_each(|index| self.joints[index].1[1] = time);
    }

    /// Returns two layers of SVG: one to draw under the balls, and one to draw over them.
    pub fn to_svg(
        &self,
        stage: &Stage,
        world: &World,
        tracks: &[BallTracks],
        smil: Smil,
        words: &Words,
    ) -> [String; 2] {
        let (layout, balls) =
            (JointLayout::new(&stage.frame, world), tracks.iter().map(|it| it.first).collect());
        let writer = Writer { tracks, camera: stage.camera(), layout, balls, smil };
        let mut layers = [String::new(), String::new()];
        for (joint, span) in &self.joints {
            layers[usize::from(joint_style::is_rigid(joint))] += &writer.joint(joint, *span);
        }
        let [under, mut over] = layers.map(|layer| writer.clipped(layer));
        let joints: Vec<Joint> = self.joints.iter().map(|entry| entry.0).collect();
        over += &smil.still(|builder| writer.layout.draw_anchors(builder, &joints, &writer.balls));
        over.extend(self.bursts.iter().map(|burst| writer.burst(burst, words)));
        [under, over]
    }
}

struct Writer<'a> {
    tracks: &'a [BallTracks],
    camera: Camera,
    layout: JointLayout<'a>,
    balls: Vec<BallState>,
    smil: Smil,
}

impl Writer<'_> {
    /// Returns the SVG of `joint`. In a periodic box it is drawn twice, once from each end.
    fn joint(&self, joint: &Joint, span: [f64; 2]) -> String {
        let (radii, period) = (self.layout.radii(joint, &self.balls), self.layout.period);
        let balls: Vec<usize> = [joint.ball].into_iter().chain(ball_index(joint.other)).collect();
        let look = (joint.kind == JointKind::Spring).then(|| self.layout.spring_look(joint, &self.balls));
        // The lines of the joint as seen from one of its ends, if its balls are at `points`.
        let strokes = |end: usize, points: &[DVec2]| -> Vec<Vec<DVec2>> {
            let far_end = points.get(1).copied().unwrap_or(period.wrapped(joint.ends[1].into()));
            let mut way = self.layout.way(joint, [points[0], period.nearest(far_end, points[0])]);
            let shift = if end == 0 { DVec2::ZERO } else { period.shift(way[way.len() - 1], far_end) };
            way.iter_mut().for_each(|point| *point += shift);
            let discs = [0, 1].map(|end| (self.camera.pixel(way[end]), radii[end]));
            match look {
                Some(look) => look.strokes(discs),
                None if joint.kind == JointKind::String => self.string_curves(joint, &way),
                None => vec![joint_style::bar(joint.kind, discs).into()],
            }
        };
        let sizes: Vec<usize> = strokes(0, &joint.ends.map(DVec2::from)).iter().map(Vec::len).collect();
        let seen_from = |end: usize| self.follow(&balls, span, |points| strokes(end, points).concat());
        let mut copies: Vec<_> = (0..if period.wraps.any() { 2 } else { 1 }).map(seen_from).collect();
        copies.dedup();
        let command = if joint.kind == JointKind::String { 'C' } else { 'L' };
        let mut markup = String::new();
        for keys in copies {
            let outlines = keys.iter().map(|(time, points)| (*time, outline(points, &sizes, command)));
            let first = outline(&keys[0].1, &sizes, command);
            let moves = self.smil.glides("animate attributeName=\"d\"", outlines);
            for pen in look.map_or_else(|| joint_style::pens(joint.kind, radii), |look| vec![look.pen()]) {
                markup +=
                    &format!("<path{} d=\"{first}\">{moves}</path>\n", svg::paint(pen, self.smil.theme));
            }
        }
        self.smil.during(span, markup)
    }

    /// The control points of a cubic curve for each leg of a string along `way`.
    fn string_curves(&self, joint: &Joint, way: &[DVec2]) -> Vec<Vec<DVec2>> {
        let curve = |([from, to], length): ([DVec2; 2], f64)| {
            let straight = [0.0, 1.0, 2.0, 3.0].map(|third| from.lerp(to, third / 3.0));
            self.layout.slack_curve([from, to], length).unwrap_or(straight).into()
        };
        self.layout.legs(joint, way).into_iter().map(curve).collect()
    }

    /// Returns the SVG of a burst's star, which is translated to follow its balls' centre of mass.
    fn burst(&self, burst: &Burst, words: &Words) -> String {
        let (span, middle) = ([self.smil.start, burst.time], self.smil.size / 2.0);
        // A ball that a sink takes first has no part in the burst.
        let balls: Vec<usize> =
            burst.balls.iter().copied().filter(|&ball| self.tracks[ball].life[1] > burst.time).collect();
        if balls.is_empty() {
            return String::new();
        }
        let members = || balls.iter().map(|&ball| &self.balls[ball]);
        let keys = self.follow(&balls, span, |points| {
            let masses = members().map(|ball| ball.mass);
            vec![self.camera.pixel(self.layout.period.centre_of_mass(masses.zip(points.iter().copied())))]
        });
        let star = self.smil.still(|builder| {
            let radius = self.layout.star_radius(members());
            joint_style::star(builder, middle, radius);
            let height = members().map(|ball| ball.radius * self.camera.scale).fold(radius, f64::max);
            burst.draw_label(builder, middle - DVec2::Y * height, words);
        });
        let shift = |(time, points): &Key| (*time, coordinates(&[points[0] - middle]));
        let element = "animateTransform attributeName=\"transform\" type=\"translate\"";
        let (first, moves) = (shift(&keys[0]).1, self.smil.glides(element, keys.iter().map(shift)));
        self.smil.during(span, format!("<g transform=\"translate({first})\">\n{star}{moves}</g>\n"))
    }

    /// Samples the key frames of a shape during `span`. `shape` computes it from the positions of `balls`, in metres.
    fn follow(&self, balls: &[usize], span: [f64; 2], shape: impl Fn(&[DVec2]) -> Vec<DVec2>) -> Vec<Key> {
        let [from, until] = span.map(|time| time.clamp(self.smil.start, self.smil.end));
        let tracks = || balls.iter().map(|&ball| &self.tracks[ball].axes);
        let events = tracks().flatten().flat_map(Track::times);
        let mut times: Vec<f64> = events.filter(|&time| from < time && time < until).chain([from]).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        let mut keys = Vec::new();
        for (&start, &end) in times.iter().zip(times[1..].iter().chain([&until])) {
            let motions: Vec<_> =
                tracks().map(|axes| axes.each_ref().map(|axis| axis.segment_at(start))).collect();
            let speeds =
                motions.iter().flatten().flat_map(|axis| [start, end].map(|time| axis.at(time).velocity));
            let travel = speeds.map(f64::abs).fold(0.0, f64::max) * (end - start);
            let pieces = (travel / SAMPLE_SPACING).ceil().clamp(1.0, MOST_SAMPLES);
            for piece in 0..=pieces as u32 {
                let time = (start + (end - start) * f64::from(piece) / pieces).min(end);
                let point =
                    |axes: &[Segment; 2]| self.camera.point(axes.map(|axis| axis.at(time).position).into());
                keys.push((time, shape(&motions.iter().map(point).collect::<Vec<_>>())));
            }
        }
        simplified(keys)
    }

    /// Cuts `markup` off at the sides of a periodic box.
    fn clipped(&self, markup: String) -> String {
        let (Some([low, high]), false) = (self.layout.clip(), markup.is_empty()) else { return markup };
        let [x, y, width, height] = [low.x, low.y, high.x - low.x, high.y - low.y].map(pixels);
        format!(
            "<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" viewBox=\"{x} {y} {width} {height}\">\n\
             {markup}</svg>\n"
        )
    }
}

/// The SVG path of strokes that have these `sizes`, in points. `command` is L for straight lines, or C for cubic curves.
fn outline(mut points: &[DVec2], sizes: &[usize], command: char) -> String {
    let mut path = String::new();
    for &size in sizes {
        path += &format!("M{}{command}{}", coordinates(&points[..1]), coordinates(&points[1..size]));
        points = &points[size..];
    }
    path
}

/// Writes `points` to a tenth of a pixel.
fn coordinates(points: &[DVec2]) -> String {
    let numbers = points.iter().flat_map(|point| [point.x, point.y]);
    numbers.map(|number| rounded(number, 10.0).to_string()).collect::<Vec<_>>().join(" ")
}

/// Drops the key frames that linear interpolation between the others reproduces within [`TOLERANCE`].
fn simplified(keys: Vec<Key>) -> Vec<Key> {
    let mut is_kept = vec![false; keys.len()];
    let mut ranges = vec![[0, keys.len() - 1]];
    while let Some([first, last]) = ranges.pop() {
        (is_kept[first], is_kept[last]) = (true, true);
        let ((start, from), (end, to)) = (&keys[first], &keys[last]);
        let miss = |(time, points): &Key| {
            let share = if end > start { (time - start) / (end - start) } else { 0.0 };
            (0..points.len()).map(|at| from[at].lerp(to[at], share).distance(points[at])).fold(0.0, f64::max)
        };
        let worst =
            (first + 1..last).map(|index| (miss(&keys[index]), index)).max_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, index)) = worst.filter(|worst| worst.0 > TOLERANCE) {
            ranges.extend([[first, index], [index, last]]);
        }
    }
    keys.into_iter().zip(is_kept).filter_map(|(key, is_kept)| is_kept.then_some(key)).collect()
}
