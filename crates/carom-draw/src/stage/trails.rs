//! The layers of trails, and of the ghosts of earlier runs.

use glam::DVec2;

use super::frame::Frame;
use crate::builder::PictureBuilder;
use crate::ids::index_of;
use crate::ink::Ink;
use crate::period::Period;
use crate::picture::{Label, Pen};
use crate::placement::nearest_on_segment;
use crate::playback::Playback;
use crate::words::Words;

/// A path that strays less than this many pixels from a straight line has its label at its end.
const STRAIGHT: f64 = 8.0;

pub fn draw(builder: &mut PictureBuilder, frame: &Frame, playback: &Playback, inks: &[Ink]) {
    let period = Period::of(playback.world().scene());
    for (trail, &ink) in playback.state().trails.of(playback.world()).zip(inks) {
        path(builder, frame, period, &trail.collect::<Vec<_>>(), Pen::line(ink, 2.0).faded(0.6));
    }
}

/// Draws the paths of earlier runs, each with its slider's value, and the whole path of this run to compare them with.
pub fn draw_ghosts(
    builder: &mut PictureBuilder,
    frame: &Frame,
    playback: &Playback,
    inks: &[Ink],
    words: &Words,
) {
    let (period, ghosts) = (Period::of(playback.world().scene()), playback.ghosts());
    let labelled = ghosts.labelled(playback.start().scene(), words);
    if labelled.is_empty() {
        return;
    }
    for (age, (paths, text)) in labelled.into_iter().rev().enumerate() {
        let pen = Pen::line(Ink::Muted, 1.5).dashed().faded(0.85 - 0.15 * age as f64);
        paths.iter().for_each(|points| path(builder, frame, period, points, pen));
        let pixels = |points: &Vec<[f64; 2]>| -> Vec<DVec2> {
            let all = points.iter().map(|&point| frame.camera.pixel(point));
            all.filter(|pixel| pixel.clamp(DVec2::ZERO, frame.size) == *pixel).collect()
        };
        let longest = paths.iter().map(pixels).max_by(|a, b| length(a).total_cmp(&length(b)));
        if let Some(anchor) = longest.and_then(|points| landmark(&points)) {
            builder.disc(anchor, 2.5, Pen::fill(Ink::Muted));
            builder.note(Label::note(text, Ink::Muted), anchor, DVec2::NEG_Y);
        }
    }
    for (id, points) in playback.paths_so_far() {
        let ink = index_of(playback.world(), id).map_or(Ink::Muted, |ball| inks[ball]);
        path(builder, frame, period, &points, Pen::line(ink, 1.5));
    }
}

fn path(builder: &mut PictureBuilder, frame: &Frame, period: Period, points: &[[f64; 2]], pen: Pen) {
    // In a periodic box, a ball that seems to move over half the box has left by a side and come back in.
    let is_joined = |&a: &[f64; 2], &b: &[f64; 2]| period.shift(a.into(), b.into()) == DVec2::ZERO;
    for piece in points.chunk_by(is_joined) {
        let pixels: Vec<DVec2> = piece.iter().map(|&point| frame.camera.pixel(point)).collect();
        builder.curve(&pixels, pen);
    }
}

fn length(points: &[DVec2]) -> f64 {
    points.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

/// The point of a path that tells it best from others with the same start: the top of its bend, or else its far end.
fn landmark(points: &[DVec2]) -> Option<DVec2> {
    let farthest = |distance: &dyn Fn(DVec2) -> f64| {
        points.iter().copied().max_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    };
    let start = *points.first()?;
    let end = farthest(&|point| point.distance(start)).filter(|&end| end != start)?;
    let stray = |point: DVec2| nearest_on_segment(start, end - start, point).distance(point);
    farthest(&stray).filter(|&bend| stray(bend) >= STRAIGHT).or(Some(end))
}
