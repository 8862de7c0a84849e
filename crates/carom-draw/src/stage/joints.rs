//! The strings, pulleys, rods, springs, welds and bursts of a world.

use carom::{BallState, Body, Joint, JointKind, World};
use glam::DVec2;

use super::frame::Frame;
use crate::ball_style::{Disc, FEW};
use crate::builder::PictureBuilder;
use crate::burst::Burst;
use crate::camera::flipped;
use crate::contents::{pulleys_of, value_of_spring};
use crate::framing::box_corners;
use crate::ink::Ink;
use crate::joint_style::{self, STAR_RADIUS, is_rigid};
use crate::names::ball_index;
use crate::period::Period;
use crate::picture::Pen;
use crate::placement::clipped;
use crate::spring_style::{self, SpringLook};
use crate::words::Words;

/// Up to this many bursts have their energy and time beside them.
const NUMBERED: usize = 8;

pub struct JointLayout<'a> {
    frame: &'a Frame,
    world: &'a World,
    pub period: Period,
    /// The box's corners in pixels, which are infinite where it is open.
    room: [DVec2; 2],
    down: DVec2,
}

impl<'a> JointLayout<'a> {
    pub fn new(frame: &'a Frame, world: &'a World) -> Self {
        let (scene, [low, high]) = (world.settings(), box_corners(world));
        let room = [[low.x, high.y], [high.x, low.y]].map(|corner| frame.camera.pixel(corner));
        Self {
            frame,
            world,
            period: Period::of(scene),
            room,
            down: flipped(scene.gravity).normalize_or_zero(),
        }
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
        [radius(joint.ball), ball_index(joint.other).map_or(0.0, radius)]
    }

    /// The ends of `joint` in pixels, followed by a shifted copy for each periodic boundary that it crosses.
    pub fn images(&self, joint: &Joint, balls: &[BallState]) -> impl Iterator<Item = [Disc; 2]> {
        let (ends, radii) = (joint.ends.map(DVec2::from), self.radii(joint, balls));
        let image = move |shift| [0, 1].map(|end| (self.frame.camera.pixel(ends[end] + shift), radii[end]));
        self.period.images(ends).map(image)
    }

    /// The way of `joint` in metres, if its ends are at `ends`: from its ball, over any pulleys, to its other end. In a
    /// periodic box, each point is the image that is nearest to the one before.
    pub fn way(&self, joint: &Joint, [from, to]: [DVec2; 2]) -> Vec<DVec2> {
        let over = pulleys_of(self.world, joint.id);
        if over.is_empty() {
            return vec![from, to];
        }
        let mut way = vec![from];
        for point in over.iter().map(|&point| point.into()).chain([to]) {
            way.push(self.period.nearest(point, way[way.len() - 1]));
        }
        way
    }

    /// The legs of a string along `way`, in pixels. Each has its length in metres, with its share of any slack.
    pub fn legs(&self, joint: &Joint, way: &[DVec2]) -> Vec<([DVec2; 2], f64)> {
        let pixels: Vec<DVec2> = way.iter().map(|&point| self.frame.camera.pixel(point)).collect();
        let legs = spring_style::legs(&pixels);
        if let [leg] = legs[..] {
            return vec![(leg, joint.length)];
        }
        // The slack hangs in the legs that end at a ball.
        let slack = joint.length - way.windows(2).map(|ends| ends[0].distance(ends[1])).sum::<f64>();
        let last = ball_index(joint.other).map(|_| legs.len() - 1);
        let share = if last.is_some() { 0.5 * slack } else { slack };
        let with_length = |(index, [from, to]): (usize, [DVec2; 2])| {
            let more = if index == 0 || Some(index) == last { share } else { 0.0 };
            ([from, to], from.distance(to) / self.frame.camera.scale + more)
        };
        legs.into_iter().enumerate().map(with_length).collect()
    }

    /// The [legs](Self::legs) that `joint` has now, with a shifted copy for each periodic boundary that one crosses.
    pub fn leg_images(&self, joint: &Joint) -> Vec<([DVec2; 2], f64)> {
        let (way, mut images) = (self.way(joint, joint.ends.map(DVec2::from)), Vec::new());
        for ((leg, length), ends) in self.legs(joint, &way).into_iter().zip(way.windows(2)) {
            let into_box =
                if ends[0] == way[0] { DVec2::ZERO } else { self.period.wrapped(ends[0]) - ends[0] };
            for shift in self.period.images([ends[0], ends[1]]) {
                let shift = flipped(into_box + shift) * self.frame.camera.scale;
                images.push((leg.map(|end| end + shift), length));
            }
        }
        images
    }

    pub fn spring_look(&self, joint: &Joint, balls: &[BallState]) -> SpringLook {
        let (count, length) = (self.world.scene().springs.len(), joint.length * self.frame.camera.scale);
        let mut look = SpringLook::new(count, length, self.radii(joint, balls));
        if let (true, Some(Body::Spring(index))) = (look.is_coil(), joint.id) {
            look.has_dashpot = value_of_spring(self.world, index, "damping") > 0.0;
        }
        look
    }

    /// The curve of a slack string of `length` metres, kept from sagging through the floor.
    pub fn slack_curve(&self, ends: [DVec2; 2], length: f64) -> Option<[DVec2; 4]> {
        let curve = joint_style::slack_curve(ends, length * self.frame.camera.scale, self.down)?;
        let [low, high] = [self.room[0].min(ends[0]).min(ends[1]), self.room[1].max(ends[0]).max(ends[1])];
        Some(curve.map(|point| DVec2::select(self.period.wraps, point, point.max(low).min(high))))
    }

    /// Draws the part of a line that is inside a periodic box, and keeps labels off it.
    pub fn line(&self, builder: &mut PictureBuilder, ends: [DVec2; 2], pen: Pen) {
        if let Some([from, to]) = self.clip().map_or(Some(ends), |room| clipped(ends, room)) {
            builder.marked_line(from, to, pen);
        }
    }

    /// Draws the strings and the springs, which go under the balls.
    pub fn draw_flexible(&self, builder: &mut PictureBuilder, joints: &[Joint], balls: &[BallState]) {
        for joint in joints {
            match joint.kind {
                JointKind::String => self.draw_string(builder, joint, balls),
                JointKind::Spring => self.draw_spring(builder, joint, balls),
                _ => {}
            }
        }
    }

    fn draw_string(&self, builder: &mut PictureBuilder, joint: &Joint, balls: &[BallState]) {
        let pen = joint_style::pens(JointKind::String, self.radii(joint, balls))[0];
        for (leg, length) in self.leg_images(joint) {
            let mut draw = |piece| self.line(builder, piece, pen);
            match self.slack_curve(leg, length) {
                Some(curve) => joint_style::pieces(curve).for_each(draw),
                None => draw(leg),
            }
        }
    }

    fn draw_spring(&self, builder: &mut PictureBuilder, joint: &Joint, balls: &[BallState]) {
        let (look, room) = (self.spring_look(joint, balls), self.clip());
        for ends in self.images(joint, balls) {
            // Labels avoid the spring's axis, which stands for all its turns.
            builder.placer.add_line(ends.map(|end| end.0));
            for piece in look.strokes(ends).iter().flat_map(|stroke| stroke.windows(2)) {
                let piece = [piece[0], piece[1]];
                if let Some([from, to]) = room.map_or(Some(piece), |room| clipped(piece, room)) {
                    builder.line(from, to, look.pen());
                }
            }
        }
    }

    /// Draws the rods, the welds and the anchors. They go over the balls, which would hide them where they touch.
    pub fn draw_rigid(&self, builder: &mut PictureBuilder, joints: &[Joint], balls: &[BallState]) {
        for joint in joints.iter().filter(|joint| is_rigid(joint)) {
            for ends in self.images(joint, balls) {
                let bar = joint_style::bar(joint.kind, ends);
                if joint.kind == JointKind::Rod {
                    for pen in joint_style::pens(joint.kind, ends.map(|end| end.1)) {
                        self.line(builder, bar, pen);
                    }
                } else if self.clip().is_none_or(|room| clipped(bar, room).is_some()) {
                    joint_style::weld(builder, ends);
                }
            }
        }
        builder.layer();
        self.draw_anchors(builder, joints, balls);
    }

    /// Draws the fixed ends of `joints`, and the scene's pulleys, which stay when their strings go.
    pub fn draw_anchors(&self, builder: &mut PictureBuilder, joints: &[Joint], balls: &[BallState]) {
        for &point in self.world.scene().strings.iter().flat_map(|string| &string.over) {
            spring_style::pulley(builder, self.frame.camera.pixel(self.period.wrapped(point.into())));
        }
        builder.layer();
        for joint in joints.iter().filter(|joint| !matches!(joint.other, Body::Ball(_))) {
            let at = self.frame.camera.pixel(self.period.wrapped(joint.ends[1].into()));
            joint_style::anchor(builder, at, self.radii(joint, balls)[0]);
        }
    }

    /// Draws a star at the centre of mass of each burst. Among a few balls, dashes lead from it to the burst's balls.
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
            for ball in members().take(if balls.len() <= FEW { FEW } else { 0 }) {
                let ends = [centre, self.period.nearest(ball.position.into(), centre)];
                for shift in self.period.images(ends) {
                    let [from, to] = ends.map(|end| camera.pixel(end + shift));
                    let dash = (to - from)
                        .clamp_length_max((from.distance(to) - self.frame.radius(ball.radius)).max(0.0));
                    if dash.length() > size {
                        self.line(builder, [from, from + dash], Pen::line(Ink::Impulse, 1.0).dashed());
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
                burst.draw_label(builder, pixel - DVec2::Y * height, words);
            }
        }
    }

    /// The radius of a burst's star. It is small enough not to hide the burst's balls.
    pub fn star_radius<'b>(&self, members: impl Iterator<Item = &'b BallState>) -> f64 {
        let largest = members.map(|ball| self.frame.radius(ball.radius)).fold(0.0, f64::max);
        (0.6 * largest).clamp(5.0, STAR_RADIUS)
    }
}
