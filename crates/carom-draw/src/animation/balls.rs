//! The balls of an animation.

use carom::scene::keys::degrees;
use carom::{BallState, World};
use glam::DVec2;

use super::fixtures::note;
use super::history::{History, in_turn};
use super::smil::Smil;
use super::track::{Segment, Track};
use crate::ball_style::can_turn;
use crate::block_style::draw_crate;
use crate::builder::PictureBuilder;
use crate::camera::{Camera, flipped};
use crate::coloring::Coloring;
use crate::ids::id_of;
use crate::ink::Ink;
use crate::period::Period;
use crate::picture::{Pen, Picture};
use crate::stage::{BallPainter, Stage, applied_arrow};
use crate::svg::{self, pixels, rounded};
use crate::words::Words;

/// A colour that shows speed is sampled at every event, and also at this many evenly spaced times.
pub const COLOR_SAMPLES: u32 = 240;
/// A sampled path's deviation from uniform motion up to this size, in pixels, counts as rounding.
const NOISE: f64 = 1e-9;
/// How far a radius may be from its line of steady growth, as a share of itself, before a new line is needed.
const STEADY: f64 = 1e-9;

/// One ball's looks, and its motion so far.
#[derive(Clone, Debug)]
pub struct BallTracks {
    pub id: usize,
    /// The ball as it was first seen.
    pub first: BallState,
    /// When the ball appears, and when a sink takes it.
    pub life: [f64; 2],
    /// Its colour, and its outline and name. They are kept because the ball may be gone when the SVG is written.
    ink: Ink,
    marks: Picture,
    /// The opacity of its disc.
    tint: f64,
    /// Its radius at the times between which that grows steadily.
    radii: Vec<(f64, f64)>,
    pub axes: [Track; 2],
    /// The angle, clockwise. It stays empty for a ball that cannot turn.
    pub angle: Track,
    /// The ball's applied force.
    forces: History<DVec2>,
    /// The angle of the ball's support in whole degrees, clockwise. It stays empty unless blocks have crates.
    tilts: History<f64>,
    /// The ball's position at the last sample, in metres, if its path is sampled.
    sampled: Option<DVec2>,
}

impl BallTracks {
    /// Starts to follow the ball with this index, in an animation that has begun at `start`.
    pub fn new(
        (stage, painter): (&Stage, &BallPainter),
        world: &World,
        (ball, state): (usize, BallState),
        start: f64,
    ) -> Self {
        let time = world.time();
        let mut builder = PictureBuilder::new(stage.frame.size);
        painter.draw_marks(
            &mut builder,
            ball,
            &state,
            (stage.frame.size / 2.0, stage.frame.radius(state.radius)),
        );
        let axes = stage.frame.centre(&state).to_array().map(|position| {
            let mut track = Track::default();
            track.wait_at(position, [start, time]);
            track
        });
        Self {
            id: id_of(world, ball),
            first: state,
            life: [time, f64::INFINITY],
            ink: painter.ink(ball, DVec2::from(state.velocity).length()),
            marks: builder.finish(),
            tint: painter.tint(ball, stage.frame.radius(state.radius)),
            radii: vec![(time, state.radius)],
            axes,
            angle: Track::default(),
            forces: History::new(),
            tilts: History::new(),
            sampled: None,
        }
    }

    /// Records the ball's `radius`. It replaces the last record if that lies on the way to it.
    pub fn observe_radius(&mut self, time: f64, radius: f64) {
        if let [.., (start, first), (middle, last)] = self.radii[..] {
            let stray = (last - first) * (time - start) - (radius - first) * (middle - start);
            if stray.abs() <= STEADY * radius * (time - start) {
                self.radii.pop();
            }
        }
        self.radii.push((time, radius));
    }

    /// Records the parabola that `ball` is on, in an animation that lasts until `end`.
    pub fn observe_path(&mut self, time: f64, ball: &BallState, camera: Camera, end: f64) {
        let position = camera.pixel(ball.position);
        let [velocity, acceleration] =
            [ball.velocity, ball.acceleration].map(|it| flipped(it) * camera.scale);
        for (axis, track) in self.axes.iter_mut().enumerate() {
            let (position, velocity, acceleration) = (position[axis], velocity[axis], acceleration[axis]);
            track.extend(Segment { time, position, velocity, acceleration }, end);
        }
    }

    /// Records the parabola from the last sample of `ball` to this one. Returns about how many pixels it strays.
    pub fn sample_path(&mut self, world: &World, ball: &BallState, camera: Camera) -> f64 {
        let (time, position) = (world.time(), DVec2::from(ball.position));
        let earlier = self.sampled.replace(position).unwrap_or(position);
        // A ball that has left a periodic box is followed beyond the side, and then starts afresh inside.
        let [beyond, inside] =
            [Period::of(world.scene()).nearest(position, earlier), position].map(|it| camera.pixel(it));
        let (velocity, mut error) = (flipped(ball.velocity) * camera.scale, 0.0f64);
        for (axis, track) in self.axes.iter_mut().enumerate() {
            if let Some(segment) = track.sample(time, beyond[axis], velocity[axis], NOISE) {
                // A cubic and a parabola that share two points and one slope differ by at most 4/27 of this product.
                let mismatch = (segment.at(time).velocity - velocity[axis]).abs() * (time - segment.time);
                error = error.max(mismatch * 4.0 / 27.0);
                track.extend(segment, time);
            }
            track.sample(time, inside[axis], velocity[axis], NOISE);
        }
        error
    }

    pub fn observe_force(&mut self, time: f64, force: DVec2) {
        note(&mut self.forces, time, force, |&force| force);
    }

    /// Records the `normal` of the ball's support. A crate looks the same after a quarter turn.
    pub fn observe_tilt(&mut self, time: f64, normal: DVec2) {
        note(&mut self.tilts, time, (-degrees(normal)).round().rem_euclid(90.0) + 0.0, |&tilt| tilt);
    }

    /// Records the turning of `ball`, in an animation that lasts from `start` to `end`.
    pub fn observe_angle(&mut self, world: &World, ball: &BallState, [start, end]: [f64; 2]) {
        let time = world.time();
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
    /// `inks` are its sampled colours, if it has any.
    pub fn to_svg(
        &self,
        stage: &Stage,
        (painter, mut inks): (&BallPainter, Vec<(f64, Ink)>),
        smil: Smil,
        words: &Words,
    ) -> String {
        if self.axes.iter().any(|axis| axis.segments.is_empty()) {
            return String::new();
        }
        let middle = smil.size / 2.0;
        let (ink, state, radius) = (self.ink, self.first, stage.frame.radius(self.first.radius));
        let mut markup = String::new();
        if let Some(&(_, first)) = self.tilts.first().filter(|_| !state.turns) {
            let upright = smil.still(|builder| draw_crate(builder, (middle, radius), DVec2::Y, ink, 1.0));
            let turn = |tilt: f64| format!("{tilt} {} {}", middle.x, middle.y);
            let tilts = [(smil.start, first)].into_iter().chain(self.tilts[1..].iter().copied());
            let turns = smil.turns(tilts.map(|(time, tilt)| (time, turn(tilt))));
            markup += &format!("<g transform=\"rotate({})\">{upright}{turns}</g>\n", turn(first));
        }
        if painter.coloring == Coloring::Speed {
            let speed = |time| {
                DVec2::from(self.axes.each_ref().map(|axis| axis.segment_at(time).at(time).velocity)).length()
            };
            // A colour that shows speed is the same for any ball.
            let ink = |time| (time, painter.ink(0, speed(time) / stage.camera().scale));
            inks = self.times_of_speeds(smil).into_iter().map(ink).collect();
        }
        markup += &if inks.is_empty() {
            smil.still(|builder| builder.disc(middle, radius, Pen::fill(ink).faded(self.tint)))
        } else {
            disc_of_changing_color(radius, &inks, smil)
        };
        markup += &svg::elements(&self.marks, smil.theme);
        if let Some(first) = self.angle.segments.first() {
            let angle = -first.position.to_radians();
            let spoke = smil.still(|builder| painter.draw_spoke(builder, ink, (middle, radius), angle));
            markup += &format!("<g>{spoke}{}</g>\n", smil.rotation(&self.angle, middle));
        }
        let mut markup = self.grown(markup, smil);
        if self.forces.iter().any(|&(_, force)| force != DVec2::ZERO) {
            markup += &in_turn(&self.forces, smil, |builder, force| {
                applied_arrow(builder, (middle, radius), force, words)
            });
        }
        self.carrying(markup, smil)
    }

    /// Moves `markup`, which is drawn in the middle of the picture, along with the ball.
    pub fn carrying(&self, markup: String, smil: Smil) -> String {
        let middle = smil.size / 2.0;
        // The moves add to the first position, which is what a viewer without animation shows.
        let [x, y] = [0, 1].map(|axis| pixels(self.axes[axis].segments[0].position - middle[axis]));
        let [x_moves, y_moves] = [0, 1].map(|axis| smil.translation(&self.axes[axis], axis));
        smil.only_during(
            self.life,
            format!("<g transform=\"translate({x} {y})\">\n{markup}{x_moves}{y_moves}</g>\n"),
        )
    }

    /// Scales `markup`, which is in the middle of the picture, as the ball grows.
    fn grown(&self, markup: String, smil: Smil) -> String {
        if self.radii.iter().all(|&(_, radius)| radius == self.first.radius) {
            return markup;
        }
        let scale =
            |&(time, radius): &(f64, f64)| (time, rounded(radius / self.first.radius, 1e4).to_string());
        let grows = smil.glides(
            "animateTransform attributeName=\"transform\" type=\"scale\"",
            self.radii.iter().map(scale),
        );
        let [x, y] = (smil.size / 2.0).to_array();
        format!(
            "<g transform=\"translate({x} {y})\"><g>{grows}<g transform=\"translate(-{x} -{y})\">\n{markup}</g></g></g>\n"
        )
    }

    /// The times at which a colour that shows speed is sampled.
    fn times_of_speeds(&self, smil: Smil) -> Vec<f64> {
        let sample_time =
            |index| smil.start + (smil.end - smil.start) * f64::from(index) / f64::from(COLOR_SAMPLES);
        let mut times: Vec<f64> = self.axes.iter().flat_map(Track::times).collect();
        times.extend((0..COLOR_SAMPLES).map(sample_time));
        times.sort_by(f64::total_cmp);
        times
    }
}

fn disc_of_changing_color(radius: f64, inks: &[(f64, Ink)], smil: Smil) -> String {
    let mut keys: Vec<_> =
        inks.iter().map(|&(time, ink)| (time, ink.color(smil.theme).into_owned())).collect();
    keys.dedup_by(|next, kept| next.1 == kept.1);
    let [x, y, radius] = [smil.size.x / 2.0, smil.size.y / 2.0, radius].map(pixels);
    let first = keys[0].1.clone();
    let changes = smil.switches("fill", keys.into_iter());
    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{first}\">{changes}</circle>\n")
}
