//! What lies behind the balls: a cloth, roads or a track.

use carom::World;
use carom::scene::Backdrop;
use glam::DVec2;

use super::frame::Frame;
use crate::ball_style::FEW;
use crate::builder::PictureBuilder;
use crate::camera::flipped;
use crate::framing::box_corners;
use crate::ink::Ink;
use crate::looks::track_depth;
use crate::picture::Pen;
use crate::placement::clipped;

/// The width of a road, in radii of the largest listed ball.
const ROAD_WIDTH: f64 = 3.2;

/// The width of the wooden rim around a cloth, in pixels.
const RIM: f64 = 8.0;
const WOOD: Ink = Ink::rgb(0x8a5a2e);
const POCKET: Ink = Ink::rgb(0x14171c);

pub fn draw(builder: &mut PictureBuilder, frame: &Frame, world: &World) {
    match world.scene().backdrop {
        Backdrop::Cloth => draw_cloth(builder, frame, world),
        Backdrop::Roads => draw_roads(builder, frame, world),
        Backdrop::Track => draw_track(builder, frame, world),
        _ => {}
    }
    builder.layer();
}

/// The cloth ends at the sides of the box. Where there is none, it ends at the rails, or else with the view.
fn draw_cloth(builder: &mut PictureBuilder, frame: &Frame, world: &World) {
    let points = || world.scene().rails.iter().flat_map(|rail| &rail.points).map(|&point| DVec2::from(point));
    let of_rails = [points().reduce(DVec2::min), points().reduce(DVec2::max)];
    let corners = [0, 1].map(|end| {
        let corner = box_corners(world)[end];
        let corner = DVec2::select(corner.is_finite_mask(), corner, of_rails[end].unwrap_or(frame.view[end]));
        frame.camera.pixel(corner).clamp(DVec2::ZERO, frame.size)
    });
    let [low, high] = [corners[0].min(corners[1]), corners[0].max(corners[1])];
    builder.rectangle([(low - RIM).max(DVec2::ZERO), (high + RIM).min(frame.size)], Pen::fill(WOOD));
    builder.layer();
    builder.rectangle(corners, Pen::fill(Ink::Cloth));
    builder.layer();
    for (centre, radius) in world.scene().sinks.iter().filter_map(|sink| sink.position.zip(sink.radius)) {
        builder.disc(frame.camera.pixel(centre), radius * frame.camera.scale, Pen::fill(POCKET));
    }
}

/// The part of a line that lies in the view. The line goes through `point`, in metres, along the unit vector `along`.
fn across_view(frame: &Frame, point: DVec2, along: DVec2) -> Option<[DVec2; 2]> {
    let reach = frame.view[0].distance(frame.view[1]) + point.distance(frame.view[0]);
    let ends = clipped([point - along * reach, point + along * reach], frame.view)?;
    Some(ends.map(|end| frame.camera.pixel(end)))
}

fn draw_roads(builder: &mut PictureBuilder, frame: &Frame, world: &World) {
    let balls = || world.scene().balls.iter().take(FEW);
    let half_width = 0.5 * ROAD_WIDTH * frame.radius(balls().map(|ball| ball.radius).fold(0.0, f64::max));
    let mut roads = Vec::new();
    for ball in balls() {
        let along = DVec2::from(ball.velocity).normalize_or(DVec2::X);
        if let Some([from, to]) = across_view(frame, ball.position.into(), along) {
            let side = flipped(along).perp() * half_width;
            let corners = [from - side, to - side, to + side, from + side];
            builder
                .polygon(&corners.map(|corner| corner.clamp(DVec2::ZERO, frame.size)), Pen::fill(Ink::Road));
            roads.push([from, to]);
        }
    }
    builder.layer();
    for [from, to] in roads {
        builder.line(from, to, Pen { dash: 14.0, ..Pen::line(Ink::Paper, 2.5) });
    }
}

fn draw_track(builder: &mut PictureBuilder, frame: &Frame, world: &World) {
    let Some(first) = world.scene().balls.first() else { return };
    let level = DVec2::from(first.position) - DVec2::Y * track_depth(world, first.radius);
    let Some([from, to]) = across_view(frame, level, DVec2::X) else { return };
    builder.rectangle([from, (to + DVec2::Y * 9.0).min(frame.size)], Pen::fill(Ink::Road));
    builder.line(from, to, Pen::line(Ink::Muted, 1.5));
}
