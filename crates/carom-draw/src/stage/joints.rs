//! The strings, rods, welds and bursts of a world.

use carom::{BallState, Body, Joint, JointKind, World};
use glam::DVec2;

use super::frame::Frame;
use crate::ball_style::FEW;
use crate::builder::PictureBuilder;
use crate::burst::Burst;
use crate::camera::flipped;
use crate::ink::Ink;
use crate::joint_style::{self, End, STAR_RADIUS};
use crate::period::Period;
use crate::picture::Pen;
use crate::placement::clipped;
use crate::words::Words;

/// Up to this many bursts have their energy and time beside them.
const NUMBERED: usize = 8;

/// Lays joints out in a frame.
pub struct JointLayout<'a> {
    frame: &'a Frame,
    period: Period,
    /// The box's corners in pixels, which are infinite where it is open.
    room: [DVec2; 2],
    down: DVec2,
}

impl<'a> JointLayout<'a> {
    pub fn new(frame: &'a Frame, world: &World) -> Self {
        let (scene, far) = (world.settings(), f64::INFINITY);
        let sides = world.box_now();
        let room = [
            frame.camera.pixel([sides.left.unwrap_or(-far), sides.ceiling.unwrap_or(far)]),
            frame.camera.pixel([sides.right.unwrap_or(far), sides.floor.unwrap_or(-far)]),
        ];
        Self { frame, period: Period::of(scene), room, down: flipped(scene.gravity).normalize_or_zero() }
    }

    /// The corners of a periodic box, beyond which nothing of a joint is drawn.
    pub fn clip(&self) -> Option<[DVec2; 2]> {
        let wraps = self.period.wraps;
        let corner = |end: usize, open: DVec2| DVec2::select(wraps, self.room[end], open);
        wraps.any().then(|| [corner(0, DVec2::ZERO), corner(1, self.frame.size)])
    }

    /// The radii of a joint's ends, in pixels.
    pub fn radii(&self, joint: &Joint, balls: &[BallState]) -> [f64; 2] {
        let radius = |ball: usize| self.frame.radius(balls[ball].radius);
        [radius(joint.ball), if let Body::Ball(other) = joint.other { radius(other) } else { 0.0 }]
    }

    /// A joint's ends, and again from beyond each periodic side that it crosses.
    pub fn images(&self, joint: &Joint, balls: &[BallState]) -> impl Iterator<Item = [End; 2]> {
        let (ends, radii) = (joint.ends.map(DVec2::from), self.radii(joint, balls));
        let image = move |shift| [0, 1].map(|end| (self.frame.camera.pixel(ends[end] + shift), radii[end]));
        self.period.images(ends).map(image)
    }

    /// [`joint_style::slack_curve`] for a string of `length` metres. It does not sag through the floor.
    pub fn slack_curve(&self, ends: [DVec2; 2], length: f64) -> Option<[DVec2; 4]> {
        let curve = joint_style::slack_curve(ends, length * self.frame.camera.scale, self.down)?;
        let [low, high] = [self.room[0].min(ends[0]).min(ends[1]), self.room[1].max(ends[0]).max(ends[1])];
        Some(curve.map(|point| DVec2::select(self.period.wraps, point, point.max(low).min(high))))
    }

    /// The part of a line that is in a periodic box. Labels stay off it.
    pub fn line(&self, builder: &mut PictureBuilder, ends: [DVec2; 2], pen: Pen) {
        if let Some([from, to]) = self.clip().map_or(Some(ends), |room| clipped(ends, room)) {
            builder.marked_line(from, to, pen);
        }
    }

    /// The strings, which go under the balls.
    pub fn draw_strings(&self, builder: &mut PictureBuilder, joints: &[Joint], balls: &[BallState]) {
        for joint in joints.iter().filter(|joint| joint.kind == JointKind::String) {
            for [(from, radius), (to, _)] in self.images(joint, balls) {
                let pen = joint_style::string_pen(radius);
                match self.slack_curve([from, to], joint.length) {
                    Some(curve) => {
                        joint_style::pieces(curve).for_each(|piece| self.line(builder, piece, pen))
                    }
                    None => self.line(builder, [from, to], pen),
                }
            }
        }
    }

    /// The rods and the welds, which go over the balls, since those may touch. Then the anchors.
    pub fn draw_rigid(&self, builder: &mut PictureBuilder, joints: &[Joint], balls: &[BallState]) {
        for joint in joints.iter().filter(|joint| joint.kind != JointKind::String) {
            for ends in self.images(joint, balls) {
                if joint.kind == JointKind::Weld {
                    self.weld(builder, ends);
                } else {
                    let line = joint_style::rod_ends(ends);
                    joint_style::rod_pens(ends[0].1).for_each(|pen| self.line(builder, line, pen));
                }
            }
        }
        builder.layer();
        self.draw_anchors(builder, joints, balls);
    }

    fn weld(&self, builder: &mut PictureBuilder, ends: [End; 2]) {
        let line = joint_style::weld_ends(ends);
        if self.clip().is_none_or(|room| clipped(line, room).is_some()) {
            joint_style::weld(builder, ends);
        }
    }

    pub fn draw_anchors(&self, builder: &mut PictureBuilder, joints: &[Joint], balls: &[BallState]) {
        for joint in joints.iter().filter(|joint| !matches!(joint.other, Body::Ball(_))) {
            let at = self.frame.camera.pixel(self.period.wrapped(joint.ends[1].into()));
            joint_style::anchor(builder, at, self.radii(joint, balls)[0]);
        }
    }

    /// A star at the centre of mass of each burst still to come. Among a few balls, dashes lead to its own.
    pub fn draw_bursts(
        &self,
        builder: &mut PictureBuilder,
        bursts: &[Burst],
        balls: &[BallState],
        words: &Words,
    ) {
        let camera = self.frame.camera;
        for burst in bursts {
            let members = || burst.balls.iter().map(|&ball| &balls[ball]);
            let centre = self.period.centre_of_mass(members().map(|ball| (ball.mass, ball.position.into())));
            let (pixel, size) = (camera.pixel(centre), self.star_radius(members()));
            for ball in members().filter(|_| balls.len() <= FEW) {
                let ends = [centre, self.period.nearest(ball.position.into(), centre)];
                for shift in self.period.images(ends) {
                    let [from, to] = ends.map(|end| camera.pixel(end + shift));
                    let way = (to - from)
                        .clamp_length_max((from.distance(to) - self.frame.radius(ball.radius)).max(0.0));
                    if way.length() > size {
                        self.line(builder, [from, from + way], Pen::line(Ink::Impulse, 1.0).dashed());
                    }
                }
            }
            joint_style::star(builder, pixel, size);
            if bursts.len() <= NUMBERED {
                let reach = |ball: &BallState| {
                    let position = self.period.nearest(ball.position.into(), centre);
                    (position.y - centre.y + ball.radius) * camera.scale
                };
                let height = members().map(reach).fold(size, f64::max).min(pixel.y.max(0.0));
                let label = joint_style::burst_label(burst.energy, burst.time, words);
                builder.note(label, pixel - DVec2::Y * height, DVec2::NEG_Y);
            }
        }
    }

    /// A star does not hide the small balls that it belongs to.
    pub fn star_radius<'b>(&self, members: impl Iterator<Item = &'b BallState>) -> f64 {
        let largest = members.map(|ball| self.frame.radius(ball.radius)).fold(0.0, f64::max);
        (0.6 * largest).clamp(5.0, STAR_RADIUS)
    }
}
