//! How a side of the box looks, in every kind of picture. Lengths are in pixels.

use carom::Side;
use glam::DVec2;

use crate::builder::PictureBuilder;
use crate::ink::Ink;
use crate::picture::Pen;
use crate::placement::clipped;

/// The thickness of a side that acts. It fits in the margins around the view.
pub const THICKNESS: f64 = 9.0;
const ROD_WIDTH: f64 = 5.0;
/// The distance between two marks on a belt.
const BELT_PITCH: f64 = 22.0;
/// The distance between two turns of a heater's coil.
const COIL_PITCH: f64 = 5.0;

/// The direction out of the box through `side`, in the picture.
pub fn outward(side: Side) -> DVec2 {
    [DVec2::NEG_X, DVec2::X, DVec2::Y, DVec2::NEG_Y][side as usize]
}

/// How a side is drawn. The default is a plain wall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SideLook {
    /// Whether the side can move along its axis.
    pub moves: bool,
    /// The ink of a thermal side, hot or cold.
    pub heat: Option<Ink>,
    /// The direction in which the surface slides (a unit vector, or zero), and the distance that it has slid.
    pub belt: (DVec2, f64),
}

impl SideLook {
    /// Draws the side whose surface runs between `ends`: hatched if it is plain, and as a slab if it acts.
    pub fn draw(self, builder: &mut PictureBuilder, ends: [DVec2; 2], outward: DVec2) {
        if self == Self::default() {
            return builder.surface(ends[0], ends[1], outward);
        }
        let Some([from, to]) = clipped(ends, [DVec2::ZERO, builder.size()]) else { return };
        let (face, back) = (-outward, outward * (THICKNESS - 1.0));
        builder.rectangle([from + face, to + back], Pen::fill(self.heat.unwrap_or(Ink::Wall)));
        builder.placer.add_line([from, to]);
        builder.placer.add_line([from + back, to + back]);
        builder.layer();
        let (middle, length, pen) = ((face + back) / 2.0, from.distance(to), Pen::line(Ink::Paper, 1.25));
        let (direction, travel) = self.belt;
        if direction != DVec2::ZERO {
            let start = middle + if direction.dot(to - from) > 0.0 { from } else { to };
            let distances = (0..).map(|mark| f64::from(mark) * BELT_PITCH + travel.rem_euclid(BELT_PITCH));
            for distance in distances.take_while(|&distance| distance < length - 4.0) {
                let tail = start + direction * distance;
                for wing in [outward, -outward] {
                    builder.line(tail + wing * 2.75, tail + direction * 4.0, pen);
                }
            }
        } else if let Some(ink) = self.heat {
            // A coil and cooling fins tell hot from cold without colour.
            let along = (to - from).normalize_or_zero() * COIL_PITCH;
            for turn in 1..(length / COIL_PITCH - 1.0) as u32 {
                let at = from + middle + along * f64::from(turn);
                let swing = outward * [2.0, -2.0][turn as usize % 2];
                if ink == Ink::Hot {
                    builder.line(at + swing, at + along - swing, pen);
                } else if turn % 2 == 1 {
                    builder.line(at + along / 2.0, at + along / 2.0 + back - middle, pen.with_width(2.0));
                }
            }
        }
        builder.layer();
    }
}

/// Draws the rod that moves a side, from the middle of its surface to `length` beyond it.
pub fn rod(builder: &mut PictureBuilder, middle: DVec2, outward: DVec2, length: f64) {
    for (reach, width) in [(length, ROD_WIDTH), (length.min(THICKNESS + 4.0), 4.0 * ROD_WIDTH)] {
        let across = outward.perp() * width / 2.0;
        let corners = [middle + outward * (THICKNESS - 1.0) - across, middle + outward * reach + across];
        if reach > THICKNESS {
            builder.rectangle(corners, Pen::fill(Ink::Wall));
        }
    }
    builder.placer.add_line([middle, middle + outward * length]);
}
