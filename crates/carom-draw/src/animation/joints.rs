//! The strings, rods, welds and bursts of an animation.
//!
//! Their shapes are not parabolas in time. Each is followed through the balls' tracks, and kept at as few key
//! times as straight moves between them allow (Ramer, Douglas and Peucker).

use std::collections::BTreeMap;

use carom::{BallState, Body, Joint, JointKind, World};
use glam::DVec2;

use super::{Animation, rounded};
use crate::builder::PictureBuilder;
use crate::burst::Burst;
use crate::ink::Theme;
use crate::joint_style;
use crate::period::Period;
use crate::picture::Pen;
use crate::stage::JointLayout;
use crate::svg::{self, pixels};
use crate::words::Words;

/// How far a shape may be from its true place, in pixels.
const TOLERANCE: f64 = 0.25;
/// A stretch of a ball's motion is looked at in at most this many pieces.
const MOST_PIECES: f64 = 128.0;

/// The points of a shape at a time.
type Key = (f64, Vec<DVec2>);

/// Every joint and burst of a run, with the times from and until which it is there.
#[derive(Debug, Default)]
pub struct JointHistory {
    joints: Vec<(Joint, [f64; 2])>,
    /// The places in that list of those that are there now.
    present: BTreeMap<(usize, Body, Option<Body>), usize>,
    bursts: Vec<Burst>,
    /// The impacts at the last look. Only with an impact or a burst does a joint come or go.
    impacts: Option<u64>,
}

impl JointHistory {
    pub fn new(world: &World) -> Self {
        Self { bursts: Burst::to_come(world), ..Self::default() }
    }

    pub fn observe(&mut self, world: &World) {
        let (time, impacts) = (world.time(), Some(world.impact_counts().total()));
        if std::mem::replace(&mut self.impacts, impacts) == impacts
            && self.bursts.iter().all(|burst| burst.time != time)
        {
            return;
        }
        let mut gone = std::mem::take(&mut self.present);
        for joint in world.joints() {
            let key = (joint.ball, joint.other, joint.id);
            let place = gone.remove(&key).unwrap_or_else(|| {
                self.joints.push((joint, [time, f64::INFINITY]));
                self.joints.len() - 1
            });
            self.present.insert(key, place);
        }
        gone.into_values().for_each(|place| self.joints[place].1[1] = time);
    }
}

impl Animation {
    /// The markup of what goes under the balls, and of what goes over them.
    pub(super) fn joints_svg(&self, world: &World, seconds: f64, theme: Theme, words: &Words) -> [String; 2] {
        let (layout, balls) = (self.stage.joint_layout(world), world.balls());
        let writer =
            Writer { animation: self, layout, period: Period::of(world.scene()), balls, seconds, theme };
        let mut layers = [String::new(), String::new()];
        for (joint, span) in &self.history.joints {
            layers[usize::from(joint.kind != JointKind::String)] += &writer.joint(joint, *span);
        }
        let [under, mut over] = layers.map(|layer| writer.clipped(layer));
        let mut anchors = PictureBuilder::new(self.stage.size().into());
        let joints: Vec<Joint> = self.history.joints.iter().map(|entry| entry.0).collect();
        writer.layout.draw_anchors(&mut anchors, &joints, &writer.balls);
        over += &svg::elements(&anchors.finish(), theme);
        over.extend(self.history.bursts.iter().map(|burst| writer.burst(burst, words)));
        [under, over]
    }

    /// The keys of `shape`, which follows from where `balls` are in metres, through the part of `span` that is shown.
    fn follow(&self, balls: &[usize], span: [f64; 2], shape: impl Fn(&[DVec2]) -> Vec<DVec2>) -> Vec<Key> {
        let [from, until] = span.map(|time| time.clamp(self.start, self.end));
        let tracks = || balls.iter().map(|&ball| &self.tracks[ball].segments[..2]);
        let changes = tracks().flatten().flatten().map(|segment| segment.time);
        let mut times: Vec<f64> = changes.filter(|&time| from < time && time < until).chain([from]).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        let mut keys = Vec::new();
        for (&start, &end) in times.iter().zip(times[1..].iter().chain([&until])) {
            let current = |axis: &[super::Segment]| axis[axis.partition_point(|each| each.time <= start) - 1];
            let motions: Vec<_> = tracks().map(|axes| [current(&axes[0]), current(&axes[1])]).collect();
            let travel =
                motions.iter().flatten().flat_map(|axis| [start, end].map(|time| axis.at(time).velocity));
            let travel = travel.fold(0.0, |most, speed| speed.abs().max(most)) * (end - start);
            let pieces = (travel / 2.0).ceil().clamp(1.0, MOST_PIECES);
            for piece in 0..=pieces as u32 {
                let time = (start + (end - start) * f64::from(piece) / pieces).min(end);
                let point = |axes: &[super::Segment; 2]| {
                    self.stage.camera().point(axes.map(|axis| axis.at(time).position).into())
                };
                keys.push((time, shape(&motions.iter().map(point).collect::<Vec<_>>())));
            }
        }
        simplified(keys)
    }
}

struct Writer<'a> {
    animation: &'a Animation,
    layout: JointLayout<'a>,
    period: Period,
    balls: Vec<BallState>,
    /// How long the loop lasts.
    seconds: f64,
    theme: Theme,
}

impl Writer<'_> {
    /// In a periodic box a joint is drawn twice, once from each end.
    fn joint(&self, joint: &Joint, span: [f64; 2]) -> String {
        let (camera, radii) = (self.animation.stage.camera(), self.layout.radii(joint, &self.balls));
        let other = if let Body::Ball(other) = joint.other { Some(other) } else { None };
        let balls: Vec<usize> = [joint.ball].into_iter().chain(other).collect();
        let pens: Vec<Pen> = match joint.kind {
            JointKind::String => vec![joint_style::string_pen(radii[0])],
            JointKind::Rod => joint_style::rod_pens(radii[0]).collect(),
            _ => joint_style::weld_pens(radii[0].min(radii[1])).collect(),
        };
        let seen_from = |end: usize| {
            self.animation.follow(&balls, span, |points| {
                let far = points.get(1).copied().unwrap_or(self.period.wrapped(joint.ends[1].into()));
                let ends = [points[0], far];
                let [from, to] = ends.map(|point| camera.pixel(self.period.nearest(point, ends[end])));
                let straight = || [0.0, 1.0, 2.0, 3.0].map(|third| from.lerp(to, third / 3.0));
                let ends = [(from, radii[0]), (to, radii[1])];
                match joint.kind {
                    JointKind::String => {
                        self.layout.slack_curve([from, to], joint.length).unwrap_or_else(straight).into()
                    }
                    JointKind::Rod => joint_style::rod_ends(ends).into(),
                    _ => joint_style::weld_ends(ends).into(),
                }
            })
        };
        let mut copies: Vec<_> = (0..if self.period.wraps.any() { 2 } else { 1 }).map(seen_from).collect();
        copies.dedup();
        let path = |keys: &[Key], pen: Pen| {
            let (paint, moves) =
                (svg::paint(pen, self.theme), self.keyed("animate attributeName=\"d\"", keys, outline));
            format!("<path{paint} d=\"{}\">{moves}</path>\n", outline(&keys[0].1))
        };
        let markup = copies.iter().flat_map(|keys| pens.iter().map(|&pen| path(keys, pen))).collect();
        self.animation.during(span, markup, self.seconds)
    }

    fn burst(&self, burst: &Burst, words: &Words) -> String {
        let (stage, span) = (&self.animation.stage, [self.animation.start, burst.time]);
        let members = || burst.balls.iter().map(|&ball| &self.balls[ball]);
        let keys = self.animation.follow(&burst.balls, span, |points| {
            let masses = members().map(|ball| ball.mass);
            vec![stage.camera().pixel(self.period.centre_of_mass(masses.zip(points.iter().copied())))]
        });
        let (size, star_radius) = (DVec2::from(stage.size()), self.layout.star_radius(members()));
        let (mut builder, middle) = (PictureBuilder::new(size), size / 2.0);
        joint_style::star(&mut builder, middle, star_radius);
        let largest = members().map(|ball| ball.radius * stage.camera().scale).fold(star_radius, f64::max);
        let label = joint_style::burst_label(burst.energy, burst.time, words);
        builder.note(label, middle - DVec2::Y * largest, DVec2::NEG_Y);
        let shift = |points: &[DVec2]| coordinates(&[points[0] - middle]);
        let moves =
            self.keyed("animateTransform attributeName=\"transform\" type=\"translate\"", &keys, shift);
        let star = svg::elements(&builder.finish(), self.theme);
        let markup = format!("<g transform=\"translate({})\">\n{star}{moves}</g>\n", shift(&keys[0].1));
        self.animation.during(span, markup, self.seconds)
    }

    /// An animation `element` that goes straight from key to key, and waits before the first and after the last.
    fn keyed(&self, element: &str, keys: &[Key], value: impl Fn(&[DVec2]) -> String) -> String {
        let (first, last) = (&keys[0], &keys[keys.len() - 1]);
        let before = (first.0 > self.animation.start).then_some((self.animation.start, &first.1));
        let after = (last.0 < self.animation.end).then_some((self.animation.end, &last.1));
        let keys = before.into_iter().chain(keys.iter().map(|key| (key.0, &key.1))).chain(after);
        self.animation.looping(element, keys.map(|(time, points)| (time, value(points))), self.seconds)
    }

    /// `markup`, cut off at the sides of a periodic box.
    fn clipped(&self, markup: String) -> String {
        let Some([low, high]) = self.layout.clip().filter(|_| !markup.is_empty()) else { return markup };
        let [x, y, width, height] = [low.x, low.y, high.x - low.x, high.y - low.y].map(pixels);
        format!(
            "<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" viewBox=\"{x} {y} {width} {height}\">\n\
             {markup}</svg>\n"
        )
    }
}

/// A line through two points, or a cubic curve by four.
fn outline(points: &[DVec2]) -> String {
    let command = if points.len() == 4 { 'C' } else { 'L' };
    format!("M{}{command}{}", coordinates(&points[..1]), coordinates(&points[1..]))
}

/// To a tenth of a pixel.
fn coordinates(points: &[DVec2]) -> String {
    let numbers = points.iter().flat_map(|point| [point.x, point.y]);
    numbers.map(|number| rounded(number, 10.0).to_string()).collect::<Vec<_>>().join(" ")
}

/// The keys that straight moves between them need, to pass all the others within the tolerance.
fn simplified(keys: Vec<Key>) -> Vec<Key> {
    let mut is_kept = vec![false; keys.len()];
    let mut stretches = vec![[0, keys.len() - 1]];
    while let Some([first, last]) = stretches.pop() {
        (is_kept[first], is_kept[last]) = (true, true);
        let ((start, from), (end, to)) = (&keys[first], &keys[last]);
        let miss = |(time, points): &Key| {
            let share = if end > start { (time - start) / (end - start) } else { 0.0 };
            let misses = from
                .iter()
                .zip(to)
                .zip(points)
                .map(|((from, to), point)| from.lerp(*to, share).distance(*point));
            misses.fold(0.0, f64::max)
        };
        let worst =
            (first + 1..last).map(|index| (miss(&keys[index]), index)).max_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, index)) = worst.filter(|worst| worst.0 > TOLERANCE) {
            stretches.extend([[first, index], [index, last]]);
        }
    }
    keys.into_iter().zip(is_kept).filter_map(|(key, is_kept)| is_kept.then_some(key)).collect()
}
