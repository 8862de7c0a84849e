//! How strings, rods, welds and bursts look, in every kind of picture. Lengths are in pixels.

use carom::{Joint, JointKind};
use glam::DVec2;

use crate::ball_style::{Disc, SMALLEST_NAMED};
use crate::builder::PictureBuilder;
use crate::ink::Ink;
use crate::picture::Pen;

/// The smallest ball radius for detailed joints. Smaller balls get thin strings, plain rods, and dots for welds.
const DETAILED: f64 = 4.0;
/// The smallest sideways bulge with which a string is drawn slack. With less it is drawn straight.
const LEAST_BOW: f64 = 0.75;
/// How far a rod stops short of a ball's centre, as a fraction of the radius, to leave room for the ball's name.
const ROD_INSET: f64 = 0.62;
/// How far a weld reaches into each ball, as a share of the smaller radius.
const WELD_REACH: f64 = 0.28;
pub const STAR_RADIUS: f64 = 11.0;
/// The cosine and sine of half the angle between two of the star's eight points.
const STAR_TURN: DVec2 = DVec2::new(0.923_879_532_511_286_7, 0.382_683_432_365_089_8);

/// Whether `joint` is drawn as a bar over its balls. Strings and springs go under them.
pub fn is_rigid(joint: &Joint) -> bool {
    matches!(joint.kind, JointKind::Rod | JointKind::Weld)
}

/// The pens of a joint between ends with these radii, from back to front.
pub fn pens(kind: JointKind, [radius, other_radius]: [f64; 2]) -> Vec<Pen> {
    let rod = (radius / 2.0).round().clamp(2.0, 6.0);
    let weld = (0.4 * radius.min(other_radius)).round().clamp(2.0, 8.0);
    match kind {
        JointKind::String => vec![Pen::line(Ink::Wall, if radius < DETAILED { 0.75 } else { 1.5 })],
        // A rod is a hollow bar, if there is room for its inside.
        JointKind::Rod if rod >= 4.0 => vec![Pen::line(Ink::Wall, rod), Pen::line(Ink::Paper, rod - 2.5)],
        JointKind::Rod => vec![Pen::line(Ink::Wall, rod)],
        // A background-coloured rim makes a weld visible on a ball of any colour.
        _ if weld >= 3.0 => vec![Pen::line(Ink::Paper, weld + 2.0), Pen::line(Ink::Weld, weld)],
        _ => vec![Pen::line(Ink::Weld, weld)],
    }
}

/// A string of `length` as a cubic Bézier curve of about that length, or `None` if it is taut.
///
/// The string sags in proportion to the component of the unit vector `down` across it. The remaining slack forms an S,
/// so the shape changes continuously.
pub fn slack_curve([from, to]: [DVec2; 2], length: f64, down: DVec2) -> Option<[DVec2; 4]> {
    let slack = length * length - from.distance_squared(to);
    let across = (to - from).normalize_or(DVec2::X).perp();
    // A sag p and an S q of the control points give length² − chord² = 3 p² + 1.8 q² if they are small,
    // and three quarters of that if the ends meet.
    let sagging = down.dot(across).clamp(-1.0, 1.0);
    let (sag, wave) = (sagging * (slack / 2.6).sqrt(), ((1.0 - sagging * sagging) * slack / 1.55).sqrt());
    let control = |share: f64, offset: f64| from.lerp(to, share) + across * offset;
    (slack > 2.6 * LEAST_BOW * LEAST_BOW)
        .then(|| [from, control(1.0 / 3.0, sag + wave), control(2.0 / 3.0, sag - wave), to])
}

/// Approximates a cubic Bézier curve by line segments.
pub fn pieces([a, b, c, d]: [DVec2; 4]) -> impl Iterator<Item = [DVec2; 2]> {
    let count = (2.0 * (a.distance(b) + b.distance(c) + c.distance(d)).sqrt()).clamp(3.0, 48.0) as u32;
    let point = move |piece: u32| {
        let share = f64::from(piece) / f64::from(count);
        let [ab, bc, cd] = [a.lerp(b, share), b.lerp(c, share), c.lerp(d, share)];
        ab.lerp(bc, share).lerp(bc.lerp(cd, share), share)
    };
    (0..count).map(move |piece| [point(piece), point(piece + 1)])
}

/// The ends of the bar that stands for a rod or a weld. A weld is a short bar through the point where its balls touch.
pub fn bar(kind: JointKind, [(from, from_radius), (to, to_radius)]: [Disc; 2]) -> [DVec2; 2] {
    let along = (to - from).normalize_or_zero();
    if kind == JointKind::Rod {
        let inset = |radius: f64| along * ROD_INSET * radius * f64::from(radius >= SMALLEST_NAMED);
        return [from + inset(from_radius), to - inset(to_radius)];
    }
    let point = from.lerp(to, from_radius / (from_radius + to_radius));
    let reach = along * WELD_REACH * from_radius.min(to_radius).max(DETAILED);
    [point - reach, point + reach]
}

pub fn weld(builder: &mut PictureBuilder, ends: [Disc; 2]) {
    let (radius, [from, to]) = (ends[0].1.min(ends[1].1), bar(JointKind::Weld, ends));
    if radius < DETAILED {
        // Thousands of discs are painted far faster than as many lines.
        builder.disc(from.midpoint(to), (0.7 * radius).max(0.6), Pen::fill(Ink::Weld));
    } else {
        pens(JointKind::Weld, [radius; 2]).into_iter().for_each(|pen| builder.line(from, to, pen));
    }
}

/// Draws the fixed end of a joint whose ball has `radius`. It is a small ring, so that it differs from a peg.
pub fn anchor(builder: &mut PictureBuilder, at: DVec2, radius: f64) {
    let size = radius.round().clamp(2.0, 5.0);
    builder.disc(at, size, Pen::fill(Ink::Wall));
    builder.disc(at, 0.45 * size, Pen::fill(Ink::Paper));
}

/// Draws the star of a burst still to come.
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
