//! The balls of an animation.

use carom::{BallState, World};
use glam::DVec2;

use super::smil::Smil;
use super::track::{Segment, Track};
use crate::ball_style::can_turn;
use crate::camera::{Camera, flipped};
use crate::coloring::Coloring;
use crate::picture::Pen;
use crate::stage::Stage;
use crate::svg::pixels;

/// A colour that shows speed is sampled at every event, and also at this many evenly spaced times.
const COLOR_SAMPLES: u32 = 240;

/// One ball's motion so far.
#[derive(Clone, Debug, Default)]
pub struct BallTracks {
    pub axes: [Track; 2],
    /// The angle, clockwise. It stays empty for a ball that cannot turn.
    pub angle: Track,
}

impl BallTracks {
    /// Records the state of `ball`, in an animation that lasts from `start` to `end`.
    pub fn observe(&mut self, world: &World, ball: &BallState, camera: Camera, [start, end]: [f64; 2]) {
        let (time, position) = (world.time(), camera.pixel(ball.position));
        let [velocity, acceleration] =
            [ball.velocity, ball.acceleration].map(|it| flipped(it) * camera.scale);
        for (axis, track) in self.axes.iter_mut().enumerate() {
            let (position, velocity, acceleration) = (position[axis], velocity[axis], acceleration[axis]);
            track.extend(Segment { time, position, velocity, acceleration }, end);
        }
        let has_turned = !self.angle.segments.is_empty();
        if let Some(turn) = self.angle.sample(time, -ball.angle.to_degrees(), -ball.spin.to_degrees(), 0.0)
            && (has_turned || can_turn(world, ball))
        {
            if !has_turned && turn.time > start {
                self.angle.extend(Segment { time: start, velocity: 0.0, acceleration: 0.0, ..turn }, end);
            }
            self.angle.extend(turn, end);
        }
    }

    /// Returns the SVG of one ball. It is drawn in the middle of the picture, and then translated to its position.
    pub fn to_svg(&self, stage: &Stage, world: &World, ball: usize, state: &BallState, smil: Smil) -> String {
        let (painter, middle) = (stage.ball_painter(world), smil.size / 2.0);
        let (ink, radius) =
            (painter.ink(ball, DVec2::from(state.velocity).length()), stage.frame.radius(state.radius));
        let mut markup = String::new();
        if painter.coloring == Coloring::Speed {
            let speed = |time| {
                DVec2::from(self.axes.each_ref().map(|axis| axis.segment_at(time).at(time).velocity)).length()
            };
            let color =
                |time| painter.ink(ball, speed(time) / stage.camera().scale).color(smil.theme).into_owned();
            markup += &self.disc_of_changing_color(radius, color, smil);
        }
        markup += &smil.still(|builder| {
            if painter.coloring != Coloring::Speed {
                builder.disc(middle, radius, Pen::fill(ink));
            }
            painter.draw_marks(builder, ball, state, (middle, radius));
        });
        if let Some(first) = self.angle.segments.first() {
            let angle = -first.position.to_radians();
            let spoke = smil.still(|builder| painter.draw_spoke(builder, ink, (middle, radius), angle));
            markup += &format!("<g>{spoke}{}</g>\n", smil.rotation(&self.angle, middle));
        }
        // The moves add to the first position, which is what a viewer without animation shows.
        let [x, y] = [0, 1].map(|axis| pixels(self.axes[axis].segments[0].position - middle[axis]));
        let [x_moves, y_moves] = [0, 1].map(|axis| smil.translation(&self.axes[axis], axis));
        format!("<g transform=\"translate({x} {y})\">\n{markup}{x_moves}{y_moves}</g>\n")
    }

    fn disc_of_changing_color(&self, radius: f64, color: impl Fn(f64) -> String, smil: Smil) -> String {
        let sample_time =
            |index| smil.start + (smil.end - smil.start) * f64::from(index) / f64::from(COLOR_SAMPLES);
        let mut times: Vec<f64> = self.axes.iter().flat_map(Track::times).collect();
        times.extend((0..COLOR_SAMPLES).map(sample_time));
        times.sort_by(f64::total_cmp);
        let mut keys: Vec<_> = times.into_iter().map(|time| (time, color(time))).collect();
        keys.dedup_by(|next, kept| next.1 == kept.1);
        let [x, y, radius] = [smil.size.x / 2.0, smil.size.y / 2.0, radius].map(pixels);
        let first = keys[0].1.clone();
        let changes = smil.switches("fill", keys.into_iter());
        format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{first}\">{changes}</circle>\n")
    }
}
