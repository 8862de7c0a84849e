//! Pegs, rails, rings and arcs, as the stage and the explanations draw them.

use std::f64::consts::{PI, TAU};

use carom::scene::keys::{Kind, Part};
use carom::{Body, Scene, World};
use glam::DVec2;

use crate::builder::PictureBuilder;
use crate::camera::Camera;
use crate::ink::Ink;
use crate::mover::Mover;
use crate::picture::Pen;
use crate::placement::nearest_on_segment;

const LINE: Pen = Pen::line(Ink::Wall, 2.0);
const SHUT: Pen = Pen::line(Ink::Door, 4.0);
const OPEN: Pen = Pen::line(Ink::Door, 1.25).dashed();
/// The smallest radius, in pixels, at which a peg gets a cross to distinguish it from a ball.
const CROSSED: f64 = 6.0;
/// The number of straight pieces in each half of a circle that is clipped to a panel.
const CUT_PIECES: i32 = 48;
/// The number of straight pieces that approximate an arc in [`Obstacle::wall_points`].
const WALL_PIECES: f64 = 16.0;
/// The number of straight pieces that approximate a circle or an arc where its extent is measured.
const FINE_PIECES: f64 = 64.0;
/// The most straight pieces that an arc is drawn with.
const MOST_PIECES: f64 = 720.0;

/// The shape of an obstacle, in metres. A round one has its centre and its radius.
#[derive(Clone, Debug)]
pub enum Obstacle {
    Peg(DVec2, f64),
    Ring(DVec2, f64),
    Rail(Vec<DVec2>),
    /// An arc also has the angle at which it starts and the angle that it spans, in radians.
    Arc(DVec2, f64, [f64; 2]),
}

impl Obstacle {
    /// The scene's obstacles, in the order in which they are drawn and their doors are listed.
    pub fn bodies(scene: &Scene) -> impl Iterator<Item = Body> {
        let kinds = [Kind::Peg, Kind::Rail, Kind::Ring, Kind::Arc];
        kinds.into_iter().flat_map(|kind| kind.parts(scene)).filter_map(Part::body)
    }

    /// The shape of `body` where `scene` starts it, if it is an obstacle.
    pub fn of(scene: &Scene, body: Body) -> Option<Self> {
        Some(match body {
            Body::Peg(index) => Self::Peg(scene.pegs[index].position.into(), scene.pegs[index].radius),
            Body::Ring(index) => Self::Ring(scene.rings[index].position.into(), scene.rings[index].radius),
            Body::Rail(index) => {
                Self::Rail(scene.rails[index].points.iter().copied().map(DVec2::from).collect())
            }
            Body::Arc(index) => {
                let arc = &scene.arcs[index];
                Self::Arc(arc.position.into(), arc.radius, [arc.degrees[0], arc.span()].map(f64::to_radians))
            }
            _ => return None,
        })
    }

    /// The shape of `body` where it is now, if it is an obstacle.
    pub fn now(world: &World, body: Body) -> Option<Self> {
        Mover::find(world, body).map(|mover| mover.obstacle).or_else(|| Self::of(world.scene(), body))
    }

    /// The obstacle after a rigid motion, which takes each point to its `place` and turns by `angle` radians.
    pub fn moved(&self, place: impl Fn(DVec2) -> DVec2, angle: f64) -> Self {
        match *self {
            Self::Peg(centre, radius) => Self::Peg(place(centre), radius),
            Self::Ring(centre, radius) => Self::Ring(place(centre), radius),
            Self::Rail(ref points) => Self::Rail(points.iter().copied().map(place).collect()),
            Self::Arc(centre, radius, [start, span]) => {
                Self::Arc(place(centre), radius, [start + angle, span])
            }
        }
    }

    pub fn shifted(&self, offset: DVec2) -> Self {
        self.moved(|point| point + offset, 0.0)
    }

    /// About the least and the greatest corner of the rectangle around it.
    pub fn bounds(&self) -> [DVec2; 2] {
        let points = self.outline(|_, _| FINE_PIECES).into_iter();
        points.fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[low, high], point| {
            [low.min(point), high.max(point)]
        })
    }

    /// About the distance from `point` to the farthest point of the obstacle, in metres.
    pub fn farthest_from(&self, point: DVec2) -> f64 {
        self.outline(|_, _| FINE_PIECES).into_iter().map(|other| other.distance(point)).fold(0.0, f64::max)
    }

    /// About the distance from `point` to the obstacle's line, in metres.
    pub fn gap(&self, point: DVec2) -> f64 {
        distance_to_line(&self.outline(|_, _| FINE_PIECES), point)
    }

    /// Like [`Obstacle::draw`], but clips a large circle to the frame. On a sheet of panels nothing else would clip it.
    pub fn draw_within(&self, builder: &mut PictureBuilder, camera: Camera) {
        let (Self::Peg(centre, radius) | Self::Ring(centre, radius)) = *self else {
            return self.draw(builder, camera);
        };
        let (centre, radius, middle) = (camera.pixel(centre), radius * camera.scale, builder.size() / 2.0);
        if ((centre - middle).abs() + radius).cmple(middle).all() {
            return self.draw(builder, camera);
        }
        let facing = (middle - centre).normalize_or(DVec2::X);
        let reach = (4.0 * middle.length() / radius).min(PI);
        let point = |piece: i32| {
            let (sine, cosine) = libm::sincos(reach * f64::from(piece) / f64::from(CUT_PIECES));
            centre + facing.rotate(DVec2::new(cosine, sine)) * radius
        };
        (-CUT_PIECES..CUT_PIECES).for_each(|piece| builder.line(point(piece), point(piece + 1), LINE));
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
            Self::Rail(_) | Self::Arc(..) => {
                self.points(camera).windows(2).for_each(|ends| builder.marked_line(ends[0], ends[1], LINE));
            }
        }
    }

    /// Draws the obstacle as a door: bold if it is shut, and dashed if it is open. A rail or arc gets a post at each
    /// end.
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
            // One curve is needed, since the dashes would start again on each separate piece.
            builder.curve(&points, pen);
        }
        for post in [points[0], points[points.len() - 1]] {
            builder.disc(post, 4.0, Pen::fill(Ink::Door));
        }
    }

    /// The distance in pixels from `pixel` to the obstacle's line. It is negative inside a peg.
    pub fn distance(&self, camera: Camera, pixel: DVec2) -> f64 {
        match *self {
            Self::Peg(centre, radius) => camera.pixel(centre).distance(pixel) - radius * camera.scale,
            _ => distance_to_line(&self.points(camera), pixel),
        }
    }

    /// The corners of a rail, or of a few straight pieces along an arc, in metres. Pegs and rings have none.
    pub fn wall_points(&self) -> Vec<DVec2> {
        if matches!(self, Self::Rail(_) | Self::Arc(..)) {
            self.outline(|_, _| WALL_PIECES)
        } else {
            Vec::new()
        }
    }

    /// The obstacle's line in pixels, as straight pieces of which none strays by more than an eighth of a pixel.
    fn points(&self, camera: Camera) -> Vec<DVec2> {
        let pieces =
            |radius: f64, span: f64| (span * (radius * camera.scale).sqrt()).ceil().clamp(2.0, MOST_PIECES);
        self.outline(pieces).into_iter().map(|point| camera.pixel(point)).collect()
    }

    /// The obstacle's line in metres. `pieces` gives the number of straight pieces for a radius and an angle.
    fn outline(&self, pieces: impl Fn(f64, f64) -> f64) -> Vec<DVec2> {
        let (centre, radius, [start, span]) = match *self {
            Self::Rail(ref points) => return points.clone(),
            Self::Peg(centre, radius) | Self::Ring(centre, radius) => (centre, radius, [0.0, TAU]),
            Self::Arc(centre, radius, angles) => (centre, radius, angles),
        };
        let pieces = pieces(radius, span);
        let point = |piece: u32| {
            let (sine, cosine) = libm::sincos(start + span * f64::from(piece) / pieces);
            centre + DVec2::new(cosine, sine) * radius
        };
        (0..=pieces as u32).map(point).collect()
    }
}

/// The distance from `point` to the line through `points`.
fn distance_to_line(points: &[DVec2], point: DVec2) -> f64 {
    let to_piece = |ends: &[DVec2]| nearest_on_segment(ends[0], ends[1] - ends[0], point).distance(point);
    points.windows(2).map(to_piece).fold(f64::INFINITY, f64::min)
}
