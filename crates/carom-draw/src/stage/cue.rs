//! The cue, and the line along which a shot is aimed.

use carom::scene::keys::direction;
use carom::{BallState, World};
use glam::DVec2;

use super::frame::Frame;
use crate::aim::{Aim, cue_ball, has_cue};
use crate::builder::PictureBuilder;
use crate::camera::flipped;
use crate::ids::index_of;
use crate::ink::Ink;
use crate::picture::{Label, Pen};
use crate::readout::speed_and_angle;
use crate::words::Words;

/// The length of the cue, as a share of the picture's width.
const LENGTH: f64 = 0.3;
/// The length of the line of a shot that would meet no ball, in the same unit.
const OPEN_WAY: f64 = 0.25;
/// The pieces of the cue from its tip: where each ends as a share of the length, its width in pixels, and its colour.
const PIECES: [(f64, f64, u32); 3] = [(0.03, 3.0, 0xf4f1e6), (0.6, 4.0, 0xd2a25f), (1.0, 6.0, 0x6b3f1d)];

/// Draws the shot that is being aimed.
pub fn draw_aim(
    builder: &mut PictureBuilder,
    frame: &Frame,
    world: &World,
    balls: &[BallState],
    aim: Aim,
    words: &Words,
) {
    let Some(ball) = index_of(world, aim.ball).map(|ball| &balls[ball]) else { return };
    let (centre, radius, ahead) =
        (frame.centre(ball), frame.radius(ball.radius), flipped(direction(aim.degrees)));
    // Under gravity or any other force the path bends, so the line only shows the direction.
    let way =
        aim.free_way(world, balls).filter(|_| ball.acceleration == [0.0; 2] || has_cue(world, aim.ball));
    let end = centre + ahead * way.map_or(OPEN_WAY * frame.size.x, |way| way * frame.camera.scale);
    builder.marked_line(centre + ahead * radius, end, Pen::line(Ink::Text, 1.25).dashed());
    if way.is_some() {
        builder.marked_circle(end, radius, Pen::line(Ink::Text, 1.25));
    }
    if has_cue(world, aim.ball) {
        draw_cue(builder, centre - ahead * (radius + aim.pull(world) * frame.camera.scale), -ahead);
    }
    let text = speed_and_angle(aim.velocity(), words);
    builder.note_on_plate(Label::note(text, Ink::Text).bold(), centre + ahead.perp() * radius, ahead.perp());
}

/// Draws the cue behind its ball, ready to be taken, while that ball lies still or the run has not begun.
pub fn draw_ready(builder: &mut PictureBuilder, frame: &Frame, world: &World, balls: &[BallState]) {
    let Some(ball) = cue_ball(world).and_then(|id| index_of(world, id)).map(|ball| &balls[ball]) else {
        return;
    };
    if world.time() == 0.0 || ball.velocity == [0.0; 2] {
        let back = -flipped(ball.velocity).normalize_or(DVec2::X);
        draw_cue(builder, frame.centre(ball) + back * (frame.radius(ball.radius) + 5.0), back);
    }
}

fn draw_cue(builder: &mut PictureBuilder, tip: DVec2, back: DVec2) {
    let (length, mut from) = (LENGTH * builder.size().x, tip);
    for (share, width, rgb) in PIECES {
        let to = tip + back * share * length;
        builder.layer();
        builder.marked_line(from, to, Pen::line(Ink::rgb(rgb), width));
        from = to;
    }
}
