//! The obstacles of an animation that move.

use carom::{ObstacleState, World};
use glam::DVec2;

use super::history::{History, in_turn};
use super::smil::Smil;
use super::track::{Segment, Track};
use crate::camera::{Camera, flipped};
use crate::mover::Mover;
use crate::period::Period;
use crate::svg::pixels;

/// One obstacle's motion so far.
#[derive(Debug)]
pub struct MoverTracks {
    /// The obstacle as it was first seen.
    first: Mover,
    /// The x and the y of its pivot, and its angle clockwise.
    pub tracks: [Track; 3],
}

impl MoverTracks {
    pub fn new(first: Mover) -> Self {
        Self { first, tracks: Default::default() }
    }

    /// Records the motion of `mover`, in an animation that lasts from `start` to `end`.
    pub fn observe(
        &mut self,
        time: f64,
        mover: &Mover,
        state: &ObstacleState,
        camera: Camera,
        [start, end]: [f64; 2],
    ) {
        self.first.turns |= mover.turns;
        let (pivot, velocity) = (camera.pixel(mover.pivot), flipped(state.velocity) * camera.scale);
        let turn = [state.angle, state.spin].map(|radians| -radians.to_degrees());
        let motions = [[pivot.x, velocity.x], [pivot.y, velocity.y], turn];
        for (track, [position, velocity]) in self.tracks.iter_mut().zip(motions) {
            track.wait_at(position, [start, time]);
            track.extend(Segment { time, position, velocity, acceleration: 0.0 }, end);
        }
    }

    /// Returns the SVG of the obstacle. `door` says when it is shut, if it is a door.
    pub fn to_svg(&self, world: &World, camera: Camera, door: Option<&History<bool>>, smil: Smil) -> String {
        // What is outside the picture now may come into it. So the obstacle is drawn in the middle of a larger sheet.
        let reach = self.first.obstacle.farthest_from(self.first.pivot) * camera.scale;
        let middle = DVec2::splat(reach.min(10.0 * smil.size.max_element()) + 20.0).round();
        let (sheet, mover) = (
            Smil { size: 2.0 * middle, ..smil },
            self.first.shifted(camera.point(middle) - self.first.pivot),
        );
        let mut shape = match door {
            None => sheet.still(|builder| mover.obstacle.draw(builder, camera)),
            Some(history) => in_turn(history, sheet, |builder, is_shut| {
                mover.obstacle.draw_as_door(builder, camera, is_shut)
            }),
        };
        shape += &sheet.still(|builder| mover.draw_marks(builder, camera));
        let turning = format!("<g>{shape}{}</g>\n", smil.rotation(&self.tracks[2], middle));
        let [x_moves, y_moves] = [0, 1].map(|axis| smil.translation(&self.tracks[axis], axis));
        let copy = |offset: DVec2| {
            let [x, y] = (camera.pixel(self.first.pivot + offset) - middle).to_array().map(pixels);
            format!("<g transform=\"translate({x} {y})\">\n{turning}{x_moves}{y_moves}</g>\n")
        };
        Period::of(world.scene()).neighbours().map(copy).collect()
    }
}
