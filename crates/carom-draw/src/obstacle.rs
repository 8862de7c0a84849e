//! Pegs, rails and rings, as the stage and the explanations draw them.

use std::f64::consts::PI;

use carom::{Body, Scene};
use glam::DVec2;

use crate::builder::PictureBuilder;
use crate::camera::Camera;
use crate::ink::Ink;
use crate::picture::Pen;

const LINE: Pen = Pen::line(Ink::Wall, 2.0);
/// From this radius on, in pixels, a peg has a cross that tells it from a ball.
const CROSSED: f64 = 6.0;
/// The straight pieces in each half of an arc.
const ARC_PIECES: i32 = 48;

/// In metres.
#[derive(Clone, Debug)]
pub enum Obstacle {
    Peg(DVec2, f64),
    Ring(DVec2, f64),
    Rail(Vec<DVec2>),
}

impl Obstacle {
    pub fn all(scene: &Scene) -> impl Iterator<Item = Self> {
        let bodies = (0..scene.pegs.len()).map(Body::Peg);
        let bodies = bodies.chain((0..scene.rails.len()).map(Body::Rail));
        bodies
            .chain((0..scene.rings.len()).map(Body::Ring))
            .filter_map(|body| Self::of(scene, body, DVec2::ZERO))
    }

    /// `body`, if it is an obstacle, measured from `origin`.
    pub fn of(scene: &Scene, body: Body, origin: DVec2) -> Option<Self> {
        let place = |point: &[f64; 2]| DVec2::from(*point) - origin;
        Some(match body {
            Body::Peg(index) => Self::Peg(place(&scene.pegs[index].position), scene.pegs[index].radius),
            Body::Ring(index) => Self::Ring(place(&scene.rings[index].position), scene.rings[index].radius),
            Body::Rail(index) => Self::Rail(scene.rails[index].points.iter().map(place).collect()),
            _ => return None,
        })
    }

    /// Like [`Obstacle::draw`], for a panel with nothing to cut a circle off at its frame.
    pub fn draw_within(&self, builder: &mut PictureBuilder, camera: Camera) {
        let (Self::Peg(centre, radius) | Self::Ring(centre, radius)) = *self else {
            return self.draw(builder, camera);
        };
        let (centre, radius, middle) = (camera.pixel(centre), radius * camera.scale, builder.size() / 2.0);
        if ((centre - middle).abs() + radius).cmple(middle).all() {
            return self.draw(builder, camera);
        }
        let (facing, reach) =
            ((middle - centre).normalize_or(DVec2::X), (4.0 * middle.length() / radius).min(PI));
        let point = |piece: i32| {
            let (sine, cosine) = libm::sincos(reach * f64::from(piece) / f64::from(ARC_PIECES));
            centre + facing.rotate(DVec2::new(cosine, sine)) * radius
        };
        (-ARC_PIECES..ARC_PIECES).for_each(|piece| builder.line(point(piece), point(piece + 1), LINE));
    }

    pub fn draw(&self, builder: &mut PictureBuilder, camera: Camera) {
        match *self {
            Self::Peg(centre, radius) => {
                let (centre, radius) = (camera.pixel(centre), radius * camera.scale);
                if radius < CROSSED {
                    return builder.disc(centre, radius.max(0.75), Pen::fill(Ink::Wall));
                }
                builder.disc(centre, radius, Pen::fill(Ink::Wall).faded(0.15));
                // The line lies just inside, so that a ball touches its edge.
                builder.disc(centre, radius - 1.0, LINE);
                for arm in [DVec2::new(2.0, 2.0), DVec2::new(2.0, -2.0)] {
                    builder.line(centre - arm, centre + arm, Pen::line(Ink::Wall, 1.0));
                }
            }
            Self::Ring(centre, radius) => builder.disc(camera.pixel(centre), radius * camera.scale, LINE),
            Self::Rail(ref points) => {
                for ends in points.windows(2) {
                    builder.marked_line(camera.pixel(ends[0]), camera.pixel(ends[1]), LINE);
                }
            }
        }
    }
}
