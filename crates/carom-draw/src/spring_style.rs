//! How springs, pulleys and attractors look, in every kind of picture. Lengths are in pixels.

use glam::DVec2;

use crate::ball_style::Disc;
use crate::builder::PictureBuilder;
use crate::ink::Ink;
use crate::picture::Pen;

/// The radius of a pulley's wheel.
pub const WHEEL: f64 = 6.0;
/// Up to this many springs are coils at any size.
const ALWAYS_COILED: usize = 64;
/// Among more, a spring is a plain line unless it is at least this long when relaxed.
const SHORTEST_COIL: f64 = 70.0;

/// The parts of a spring's look that stay as it stretches.
#[derive(Clone, Copy, Debug)]
pub struct SpringLook {
    /// The number of turns of the coil, or 0 for a plain line.
    turns: u32,
    /// How far the coil reaches to each side.
    reach: f64,
    /// The distance between the rims of its ends when it is relaxed.
    relaxed_gap: f64,
    pub has_dashpot: bool,
}

impl SpringLook {
    /// The look of one of `count` springs, of this relaxed `length`, between ends with these `radii`.
    pub fn new(count: usize, length: f64, radii: [f64; 2]) -> Self {
        let reach = (0.5 * radii[0].max(radii[1])).clamp(3.0, 8.0);
        let relaxed_gap = (length - radii[0] - radii[1]).max(4.0 * reach);
        let is_coil = count <= ALWAYS_COILED || length >= SHORTEST_COIL;
        let turns = if is_coil { (relaxed_gap / (1.6 * reach)).clamp(4.0, 14.0) as u32 } else { 0 };
        Self { turns, reach, relaxed_gap, has_dashpot: false }
    }

    pub fn is_coil(self) -> bool {
        self.turns > 0
    }

    pub fn pen(self) -> Pen {
        Pen::line(Ink::Muted, if self.is_coil() { 1.5 } else { 1.0 })
    }

    /// The lines that make the spring. Their number and that of their points do not depend on the ends.
    pub fn strokes(self, [(from, from_radius), (to, to_radius)]: [Disc; 2]) -> Vec<Vec<DVec2>> {
        if !self.is_coil() {
            return vec![vec![from, to]];
        }
        let (along, distance) = ((to - from).normalize_or(DVec2::X), from.distance(to));
        let gap = (distance - from_radius - to_radius).max(0.0);
        let lead = (0.1 * gap).min(8.0);
        let start = from + along * (from_radius + lead).min(distance);
        // The point at a share of the way along the coil, and a distance to its side.
        let at = |share: f64, aside: f64| start + along * share * (gap - 2.0 * lead) + along.perp() * aside;

        let corners = 2 * self.turns;
        let mut coil = vec![from, at(0.0, 0.0)];
        for corner in 0..corners {
            let side = if corner % 2 == 0 { 1.0 } else { -1.0 };
            coil.push(at((f64::from(corner) + 0.5) / f64::from(corners), side * self.reach));
        }
        coil.extend([at(1.0, 0.0), to]);
        if !self.has_dashpot {
            return vec![coil];
        }

        // The dashpot lies beside the coil. Its piston is drawn out of the pot as the spring stretches.
        let (axis, half) = (-2.0 * self.reach - 1.0, 0.6 * self.reach);
        let depth = (0.4 * self.relaxed_gap / gap).min(0.6);
        let (bottom, mouth) = (0.2, 0.2 + depth);
        let piston = bottom + depth * gap / (gap + self.relaxed_gap);
        let pot = [(mouth, half), (bottom, half), (bottom, -half), (mouth, -half)];
        vec![
            coil,
            vec![at(0.0, 0.0), at(0.0, axis), at(bottom, axis)],
            pot.map(|(share, aside)| at(share, axis + aside)).into(),
            vec![at(1.0, 0.0), at(1.0, axis), at(piston, axis)],
            vec![at(piston, axis - 0.6 * half), at(piston, axis + 0.6 * half)],
        ]
    }
}

/// The straight legs of a string whose `way` leads from one end over its pulleys to the other. A leg meets a pulley on
/// the outer rim of its wheel.
pub fn legs(way: &[DVec2]) -> Vec<[DVec2; 2]> {
    let direction = |leg: usize| (way[leg + 1] - way[leg]).normalize_or_zero();
    let end = |leg: usize, point: usize| {
        if point == 0 || point == way.len() - 1 {
            return way[point];
        }
        let (before, after) = (direction(point - 1), direction(point));
        // A string that hardly bends passes near the axle, so that it does not jump from one side to the other.
        let bend = (4.0 * before.distance(after)).min(1.0);
        way[point] - direction(leg).perp() * before.perp_dot(after).signum() * bend * WHEEL
    };
    (0..way.len() - 1).map(|leg| [end(leg, leg), end(leg, leg + 1)]).collect()
}

pub fn pulley(builder: &mut PictureBuilder, at: DVec2) {
    builder.disc(at, WHEEL, Pen::fill(Ink::Grid));
    builder.marked_circle(at, WHEEL, Pen::line(Ink::Wall, 1.75));
    builder.disc(at, 2.0, Pen::fill(Ink::Wall));
}

/// Draws an attractor as a dot in fading rings, since it has no surface.
pub fn attractor(builder: &mut PictureBuilder, at: DVec2) {
    builder.disc(at, 4.0, Pen::fill(Ink::Weight));
    builder.marked_circle(at, 8.0, Pen::line(Ink::Weight, 1.25).faded(0.65));
    builder.disc(at, 13.0, Pen::line(Ink::Weight, 1.0).faded(0.35));
}
