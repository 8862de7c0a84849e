//! What never moves: the grid with its metre marks, the box and the obstacles.

use carom::World;
use glam::DVec2;

use super::frame::{Frame, mark_spacing};
use crate::builder::PictureBuilder;
use crate::ink::Ink;
use crate::obstacle::Obstacle;
use crate::picture::{Label, Pen};
use crate::words::Words;

const MARK_SIZE: f64 = 11.0;
/// The least room for a mark, in pixels.
const MARK_ROOM: f64 = 48.0;
/// More than a picture has room for. Far from the origin, rounding could ask for any number.
const MOST_MARKS: i32 = 64;

pub fn grid(builder: &mut PictureBuilder, frame: &Frame, words: &Words) {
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
            builder.line(start, end, Pen::line(Ink::Grid, 1.0));
            let text = words.say("picture.metres", &[("length", &words.rounded(value, 12))]);
            let label = Label::new(text, MARK_SIZE, Ink::Muted);
            let half = label.extent() / 2.0;
            let offset = [DVec2::new(0.0, 16.0), DVec2::new(-half.x - 9.0, 0.0)][axis];
            let middle = (start + offset).min(builder.size() - half).max(half);
            // Long numbers take the room of their neighbours.
            if axis == 1 || middle.x - half.x > free_from {
                free_from = middle.x + half.x + 4.0;
                builder.label(label.centred_on(middle));
            }
        }
    }
}

pub fn obstacles(builder: &mut PictureBuilder, frame: &Frame, world: &World) {
    Obstacle::all(world.scene()).for_each(|obstacle| obstacle.draw(builder, frame.camera));
}

pub fn sides(builder: &mut PictureBuilder, frame: &Frame, world: &World) {
    let (sides, [low, high]) = (world.scene().sides, frame.view);
    let (left, right) =
        (sides.left.map_or(low.x, |x| x.max(low.x)), sides.right.map_or(high.x, |x| x.min(high.x)));
    let (floor, ceiling) =
        (sides.floor.map_or(low.y, |y| y.max(low.y)), sides.ceiling.map_or(high.y, |y| y.min(high.y)));
    let surfaces = [
        (sides.left == Some(left), [left, floor], [left, ceiling], DVec2::NEG_X),
        (sides.right == Some(right), [right, floor], [right, ceiling], DVec2::X),
        (sides.floor == Some(floor), [left, floor], [right, floor], DVec2::Y),
        (sides.ceiling == Some(ceiling), [left, ceiling], [right, ceiling], DVec2::NEG_Y),
    ];
    for (is_in_view, from, to, inward) in surfaces {
        // The line lies just behind the surface, so that a ball touches its edge.
        let [from, to] = [from, to].map(|end| frame.camera.pixel(end) + inward);
        if is_in_view && sides.periodic {
            builder.line(from, to, Pen::line(Ink::Wall, 1.25).dashed());
        } else if is_in_view {
            builder.surface(from, to, inward);
        }
    }
}
