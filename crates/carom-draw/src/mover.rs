//! An obstacle that moves, in its present place, and the marks that show it turning.

use std::f64::consts::TAU;

use carom::{Body, ObstacleState, World};
use glam::DVec2;

use crate::builder::PictureBuilder;
use crate::camera::{Camera, flipped};
use crate::ink::Ink;
use crate::obstacle::Obstacle;
use crate::period::Period;
use crate::picture::Pen;

/// The number of marks around a ring or a peg that turns.
const MARKS: u32 = 12;
/// The length of a mark, in pixels. The first is twice as long, so that whole turns can be counted.
const MARK_LENGTH: f64 = 5.0;

#[derive(Clone, Debug)]
pub struct Mover {
    pub obstacle: Obstacle,
    pub pivot: DVec2,
    /// The angle through which it has turned, in radians.
    pub angle: f64,
    /// Whether it turns or has turned.
    pub turns: bool,
}

impl Mover {
    /// The obstacle of `state`, where that says it is. In a periodic box its pivot is brought into the box.
    pub fn of(world: &World, state: &ObstacleState) -> Option<Self> {
        let obstacle = Obstacle::of(world.scene(), state.obstacle)?;
        let obstacle = obstacle.moved(|point| state.place(point.into()).into(), state.angle);
        let (pivot, turns) = (DVec2::from(state.position), state.spin != 0.0 || state.angle != 0.0);
        let mover = Self { obstacle, pivot, angle: state.angle, turns };
        Some(mover.shifted(Period::of(world.scene()).wrapped(pivot) - pivot))
    }

    /// The obstacles that move or have moved.
    pub fn states(world: &World) -> Vec<ObstacleState> {
        let mut states = world.obstacles();
        states.retain(|it| {
            it.position != it.first_position || [it.velocity, [it.spin, it.angle]] != [[0.0; 2]; 2]
        });
        states
    }

    /// The obstacle `body`, if it moves or has moved.
    pub fn find(world: &World, body: Body) -> Option<Self> {
        Self::of(world, Self::states(world).iter().find(|state| state.obstacle == body)?)
    }

    pub fn shifted(&self, offset: DVec2) -> Self {
        Self { obstacle: self.obstacle.shifted(offset), pivot: self.pivot + offset, ..*self }
    }

    /// The mover, and its copies that reach into a periodic box.
    pub fn copies(&self, period: Period) -> impl Iterator<Item = Self> {
        let bounds = self.obstacle.bounds();
        let is_seen =
            move |offset: &DVec2| *offset == DVec2::ZERO || period.meets(bounds.map(|it| it + offset));
        period.neighbours().filter(is_seen).map(|offset| self.shifted(offset))
    }

    /// Draws the pivot of an obstacle that turns, and marks around it if it is round.
    pub fn draw_marks(&self, builder: &mut PictureBuilder, camera: Camera) {
        if !self.turns {
            return;
        }
        let pen = Pen::line(Ink::Wall, 2.0);
        // The marks are on the side that most balls do not touch: outside a drum, and inside a peg.
        let (centre, radius, length) = match self.obstacle {
            Obstacle::Ring(centre, radius) => (centre, radius, MARK_LENGTH),
            Obstacle::Peg(centre, radius) => (centre, radius, -MARK_LENGTH.min(0.3 * radius * camera.scale)),
            _ => return builder.disc(camera.pixel(self.pivot), 4.0, Pen::fill(Ink::Wall)),
        };
        for mark in 0..MARKS {
            let (sine, cosine) = libm::sincos(self.angle + TAU * f64::from(mark) / f64::from(MARKS));
            let direction = DVec2::new(cosine, sine);
            let foot = camera.pixel(centre + direction * radius);
            builder.line(foot, foot + flipped(direction) * length * if mark == 0 { 2.0 } else { 1.0 }, pen);
        }
        builder.disc(camera.pixel(self.pivot), 2.0, Pen::fill(Ink::Wall));
    }
}
