//! The grid with its metre marks.

use glam::DVec2;

use super::frame::Frame;
use crate::builder::PictureBuilder;
use crate::ink::Ink;
use crate::picture::{Label, Pen};
use crate::spacing::{mark_spacing, small_unit};
use crate::words::Words;

const MARK_SIZE: f64 = 11.0;
/// The least room for a mark, in pixels.
const MARK_ROOM: f64 = 48.0;
/// The most marks on an axis. Far from the origin, rounding could otherwise ask for any number of them.
const MOST_MARKS: i32 = 64;

/// Draws the grid. Its lines are fainter `over_backdrop`.
pub fn draw(builder: &mut PictureBuilder, frame: &Frame, over_backdrop: bool, words: &Words) {
    let pen = Pen::line(Ink::Grid, 1.0).faded(if over_backdrop { 0.45 } else { 1.0 });
    let (camera, [low, high]) = (frame.camera, frame.view);
    let spacing = frame.mark_spacing.max(mark_spacing(MARK_ROOM / camera.scale));
    for axis in 0..2 {
        let first = (low[axis] / spacing - 1e-9).ceil();
        let values = (0..MOST_MARKS).map(|step| (first + f64::from(step)) * spacing);
        let mut free_from = f64::NEG_INFINITY;
        for value in values.take_while(|&value| value <= high[axis] + 1e-9 * spacing) {
            let [start, end] = [low, high].map(|mut corner| {
                corner[axis] = value;
                camera.pixel(corner)
            });
            builder.line(start, end, pen);
            let text = match small_unit(spacing) {
                Some((size, prefix)) => format!("{} {prefix}m", words.rounded(value / size, 12)),
                None => words.say_one("picture.metres", &words.rounded(value, 12)),
            };
            let label = Label::new(text, MARK_SIZE, Ink::Muted);
            let half = label.extent() / 2.0;
            let offset = [DVec2::new(0.0, 16.0), DVec2::new(-half.x - 9.0, 0.0)][axis];
            let middle = (start + offset).min(builder.size() - half).max(half);
            // On the x axis, skip a number that would overlap the previous one.
            if axis == 1 || middle.x - half.x > free_from {
                free_from = middle.x + half.x + 4.0;
                builder.label(label.centred_on(middle));
            }
        }
    }
}
