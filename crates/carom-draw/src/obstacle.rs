//! Pegs, rails, rings and arcs, as the stage and the explanations draw them.

use std::f64::consts::{PI, TAU};

use carom::{Body, Scene};
use glam::DVec2;

use crate::builder::PictureBuilder;
use crate::camera::Camera;
use crate::ink::Ink;
use crate::picture::Pen;

const LINE: Pen = Pen::line(Ink::Wall, 2.0);
const SHUT: Pen = Pen::line(Ink::Door, 4.0);
const OPEN: Pen = Pen::line(Ink::Door, 1.25).dashed();
/// From this radius on, in pixels, a peg has a cross that tells it from a ball.
const CROSSED: f64 = 6.0;
/// The straight pieces in each half of a circle that a panel cuts off, and the most in any arc.
const ARC_PIECES: i32 = 48;
const MOST_PIECES: f64 = 720.0;

/// In metres.
#[derive(Clone, Debug)]
pub enum Obstacle {
    Peg(DVec2, f64),
    Ring(DVec2, f64),
    Rail(Vec<DVec2>),
    /// With the angle at which it starts and the angle that it spans, in radians.
    Arc(DVec2, f64, [f64; 2]),
}

impl Obstacle {
    pub fn bodies(scene: &Scene) -> impl Iterator<Item = Body> + use<> {
        let all = |count: usize, body: fn(usize) -> Body| (0..count).map(body);
        let straight = all(scene.pegs.len(), Body::Peg).chain(all(scene.rails.len(), Body::Rail));
        straight.chain(all(scene.rings.len(), Body::Ring)).chain(all(scene.arcs.len(), Body::Arc))
    }

    /// The obstacle with this index in the scene's `list`.
    pub fn body(list: &str, index: usize) -> Option<Body> {
        let all = [Body::Peg(index), Body::Rail(index), Body::Ring(index), Body::Arc(index)];
        all.into_iter().find(|&body| Self::place(body).0 == list)
    }

    /// The reverse of [`Obstacle::body`].
    pub fn place(body: Body) -> (&'static str, usize) {
        match body {
            Body::Peg(index) => ("peg", index),
            Body::Rail(index) => ("rail", index),
            Body::Ring(index) => ("ring", index),
            Body::Arc(index) => ("arc", index),
            _ => ("", 0),
        }
    }

    pub fn is_solid(scene: &Scene, body: Body) -> bool {
        match body {
            Body::Peg(index) => scene.pegs[index].solid,
            Body::Rail(index) => scene.rails[index].solid,
            Body::Ring(index) => scene.rings[index].solid,
            Body::Arc(index) => scene.arcs[index].solid,
            _ => true,
        }
    }

    /// `body`, if it is an obstacle, measured from `origin`.
    pub fn of(scene: &Scene, body: Body, origin: DVec2) -> Option<Self> {
        let place = |point: &[f64; 2]| DVec2::from(*point) - origin;
        Some(match body {
            Body::Peg(index) => Self::Peg(place(&scene.pegs[index].position), scene.pegs[index].radius),
            Body::Ring(index) => Self::Ring(place(&scene.rings[index].position), scene.rings[index].radius),
            Body::Rail(index) => Self::Rail(scene.rails[index].points.iter().map(place).collect()),
            Body::Arc(index) => {
                let arc = &scene.arcs[index];
                Self::Arc(place(&arc.position), arc.radius, [arc.degrees[0], arc.span()].map(f64::to_radians))
            }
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
            Self::Arc(..) => {
                self.points(camera).windows(2).for_each(|ends| builder.marked_line(ends[0], ends[1], LINE));
            }
        }
    }

    /// A shut door is a bold line, and an open one is dashed. Each has a post at any end.
    pub fn draw_as_door(&self, builder: &mut PictureBuilder, camera: Camera, is_shut: bool) {
        let pen = if is_shut { SHUT } else { OPEN };
        if let Self::Peg(centre, radius) | Self::Ring(centre, radius) = *self {
            let (centre, radius) = (camera.pixel(centre), radius * camera.scale);
            if is_shut && matches!(self, Self::Peg(..)) {
                return builder.disc(centre, radius.max(0.75), Pen::fill(Ink::Door));
            }
            return builder.disc(centre, radius, pen);
        }
        let points = self.points(camera);
        if is_shut || matches!(self, Self::Rail(_)) {
            points.windows(2).for_each(|ends| builder.line(ends[0], ends[1], pen));
        } else {
            // Dashes start anew on each separate piece.
            builder.curve(&points, pen);
        }
        for post in [points[0], points[points.len() - 1]] {
            builder.disc(post, 4.0, Pen::fill(Ink::Door));
        }
    }

    /// How far `pixel` is from its line, or from any of a peg.
    pub fn distance(&self, camera: Camera, pixel: DVec2) -> f64 {
        let to_piece = |ends: &[DVec2]| {
            let (step, offset) = (ends[1] - ends[0], pixel - ends[0]);
            offset.distance(step * (offset.dot(step) / step.length_squared()).clamp(0.0, 1.0))
        };
        match *self {
            Self::Peg(centre, radius) => camera.pixel(centre).distance(pixel) - radius * camera.scale,
            _ => self.points(camera).windows(2).map(to_piece).fold(f64::INFINITY, f64::min),
        }
    }

    /// Its line as straight pieces, in pixels.
    fn points(&self, camera: Camera) -> Vec<DVec2> {
        let (centre, radius, [start, span]) = match *self {
            Self::Rail(ref points) => return points.iter().map(|&point| camera.pixel(point)).collect(),
            Self::Peg(centre, radius) | Self::Ring(centre, radius) => (centre, radius, [0.0, TAU]),
            Self::Arc(centre, radius, angles) => (centre, radius, angles),
        };
        // So many that none strays by more than an eighth of a pixel.
        let pieces = (span * (radius * camera.scale).sqrt()).ceil().clamp(2.0, MOST_PIECES);
        let point = |piece: u32| {
            let (sine, cosine) = libm::sincos(start + span * f64::from(piece) / pieces);
            camera.pixel(centre + DVec2::new(cosine, sine) * radius)
        };
        (0..=pieces as u32).map(point).collect()
    }
}
