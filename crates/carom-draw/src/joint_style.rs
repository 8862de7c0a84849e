//! How strings, rods, welds and bursts look, in every kind of picture. Lengths are in pixels.

use glam::DVec2;

use crate::builder::PictureBuilder;
use crate::ink::Ink;
use crate::picture::{Label, Pen};
use crate::words::Words;

/// Balls of a smaller radius get thin strings, plain rods, and beads for welds.
const DETAILED: f64 = 4.0;
/// A string that would bow out by less looks taut.
const LEAST_BOW: f64 = 0.75;
/// From this radius on a ball may bear its name, and a rod stops at this share of the radius.
const NAMED: f64 = 8.0;
const ROD_INSET: f64 = 0.62;
/// How far a weld reaches into each ball, as a share of the smaller radius.
const WELD_REACH: f64 = 0.28;
pub const STAR_RADIUS: f64 = 11.0;
/// Half the angle between two of the star's eight points.
const STAR_TURN: DVec2 = DVec2::new(0.923_879_532_511_286_7, 0.382_683_432_365_089_8);

/// A ball's centre and radius, or an anchor with the radius 0.
pub type End = (DVec2, f64);

/// The pen of a string on a ball of `radius`.
pub fn string_pen(radius: f64) -> Pen {
    Pen::line(Ink::Wall, if radius < DETAILED { 0.75 } else { 1.5 })
}

/// A string of `length` as a cubic Bézier curve of about that length, or `None` if it is taut.
///
/// It sags as far as the unit vector `down` lies across it, and is otherwise an S. So its shape never jumps.
pub fn slack_curve([from, to]: [DVec2; 2], length: f64, down: DVec2) -> Option<[DVec2; 4]> {
    let (slack, across) =
        (length * length - from.distance_squared(to), (to - from).normalize_or(DVec2::X).perp());
    // A sag p and an S q of the control points give length² − chord² = 3 p² + 1.8 q² if they are small,
    // and three quarters of that if the ends meet.
    let sagging = down.dot(across).clamp(-1.0, 1.0);
    let (sag, wave) = (sagging * (slack / 2.6).sqrt(), ((1.0 - sagging * sagging) * slack / 1.55).sqrt());
    let control = |share: f64, offset: f64| from.lerp(to, share) + across * offset;
    (slack > 2.6 * LEAST_BOW * LEAST_BOW)
        .then(|| [from, control(1.0 / 3.0, sag + wave), control(2.0 / 3.0, sag - wave), to])
}

/// The straight pieces of a cubic Bézier curve.
pub fn pieces([a, b, c, d]: [DVec2; 4]) -> impl Iterator<Item = [DVec2; 2]> {
    let count = (2.0 * (a.distance(b) + b.distance(c) + c.distance(d)).sqrt()).clamp(3.0, 48.0) as u32;
    let point = move |piece: u32| {
        let share = f64::from(piece) / f64::from(count);
        let [ab, bc, cd] = [a.lerp(b, share), b.lerp(c, share), c.lerp(d, share)];
        ab.lerp(bc, share).lerp(bc.lerp(cd, share), share)
    };
    (0..count).map(move |piece| [point(piece), point(piece + 1)])
}

/// Where a rod is drawn from and to. It leaves the middle of a ball to its name.
pub fn rod_ends([(from, from_radius), (to, to_radius)]: [End; 2]) -> [DVec2; 2] {
    let inset =
        |radius: f64| (to - from).normalize_or_zero() * ROD_INSET * radius * f64::from(radius >= NAMED);
    [from + inset(from_radius), to - inset(to_radius)]
}

/// A rod on a ball of `radius` is a hollow bar: its outside, and then its inside if there is room.
pub fn rod_pens(radius: f64) -> impl Iterator<Item = Pen> {
    let width = (radius / 2.0).round().clamp(2.0, 6.0);
    [Pen::line(Ink::Wall, width)]
        .into_iter()
        .chain((width >= 4.0).then_some(Pen::line(Ink::Paper, width - 2.5)))
}

/// A weld is a short bar through the point where its balls touch.
pub fn weld_ends([(from, from_radius), (to, to_radius)]: [End; 2]) -> [DVec2; 2] {
    let point = from.lerp(to, from_radius / (from_radius + to_radius));
    let reach = (to - from).normalize_or_zero() * WELD_REACH * from_radius.min(to_radius).max(DETAILED);
    [point - reach, point + reach]
}

/// The pens of a weld whose smaller ball has `radius`. A rim of paper sets it off from a ball of any colour.
pub fn weld_pens(radius: f64) -> impl Iterator<Item = Pen> {
    let width = (0.4 * radius).round().clamp(2.0, 8.0);
    (width >= 3.0)
        .then_some(Pen::line(Ink::Paper, width + 2.0))
        .into_iter()
        .chain([Pen::line(Ink::Weld, width)])
}

pub fn weld(builder: &mut PictureBuilder, ends: [End; 2]) {
    let (radius, [from, to]) = (ends[0].1.min(ends[1].1), weld_ends(ends));
    if radius < DETAILED {
        // Thousands of discs are painted far faster than as many lines.
        builder.disc(from.midpoint(to), (0.7 * radius).max(0.6), Pen::fill(Ink::Weld));
    } else {
        weld_pens(radius).for_each(|pen| builder.line(from, to, pen));
    }
}

/// The fixed end of a string or a rod on a ball of `radius`: an eye, which tells it from a peg.
pub fn anchor(builder: &mut PictureBuilder, at: DVec2, radius: f64) {
    let size = anchor_radius(radius);
    builder.disc(at, size, Pen::fill(Ink::Wall));
    builder.disc(at, 0.45 * size, Pen::fill(Ink::Paper));
}

pub fn anchor_radius(radius: f64) -> f64 {
    radius.round().clamp(2.0, 5.0)
}

/// The dotted coat of a sticky ball.
pub fn sticky_coat(builder: &mut PictureBuilder, (centre, radius): End) {
    let width = if radius < NAMED { 1.5 } else { 2.5 };
    builder.disc(centre, radius + 0.5, Pen::line(Ink::Weld, width).dashed());
}

/// The star of a burst still to come.
pub fn star(builder: &mut PictureBuilder, centre: DVec2, radius: f64) {
    for (size, ink) in [(radius + 2.5, Ink::Paper), (radius, Ink::Impulse)] {
        let mut arm = DVec2::Y * size;
        for _ in 0..8 {
            let foot = arm.perp() * 0.3;
            builder.triangle([centre + arm, centre + foot, centre - foot], Pen::fill(ink));
            arm = arm.rotate(STAR_TURN).rotate(STAR_TURN);
        }
    }
}

pub fn burst_label(energy: f64, time: f64, words: &Words) -> Label {
    let values = [("energy", &*words.brief(energy)), ("time", &words.number(time))];
    Label::new(words.say("picture.burst", &values), 12.0, Ink::Impulse)
}
