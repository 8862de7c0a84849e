//! Draws the sides of the box, each with a look that shows whether it moves, slides or heats.

use carom::{Side, SideState, World};
use glam::DVec2;

use super::frame::Frame;
use crate::builder::PictureBuilder;
use crate::camera::flipped;
use crate::drives::{Drives, SIDES};
use crate::ink::Ink;
use crate::picture::{Label, Pen};
use crate::side_style::{self, SideLook, THICKNESS, outward};
use crate::words::Words;

/// The length of the arrow for a piston's force, in pixels.
const ARROW: f64 = 26.0;
/// The distance of arrows and labels from a side's rod, in pixels.
const BESIDE_ROD: f64 = 20.0;

pub struct SideLayout<'a> {
    frame: &'a Frame,
    drives: &'a Drives,
    /// The position of each of [`SIDES`] along its axis, in metres, if the box has that side.
    positions: [Option<f64>; 4],
    /// Whether each side moves at any time of the run.
    moves: [bool; 4],
}

impl<'a> SideLayout<'a> {
    pub fn new(frame: &'a Frame, drives: &'a Drives, world: &World) -> Self {
        let [start, now] =
            [world.scene().sides, world.box_now()].map(|it| [it.left, it.right, it.floor, it.ceiling]);
        let moves =
            [0, 1, 2, 3].map(|side| drives.travels[side] || drives.shakes[side] || start[side] != now[side]);
        Self { frame, drives, positions: now, moves }
    }

    /// The ends of `side` at `position`, in pixels. It extends past a moving neighbour, like a cylinder past its
    /// piston.
    fn ends(&self, side: Side, position: f64) -> [DVec2; 2] {
        let (axis, across, [low, high]) = (side.axis(), 1 - side.axis(), self.frame.view);
        [0, 1].map(|end| {
            let (mut corner, neighbour) = (self.frame.view[end], 2 * across + end);
            if let Some(limit) = self.fixed_position(neighbour) {
                corner[across] = limit.max(low[across]).min(high[across]);
            }
            corner[axis] = position;
            // The line lies just behind the surface, so that a ball touches its edge.
            self.frame.camera.pixel(corner) + outward(side)
        })
    }

    /// The position of the side with this index, if the box has it and it does not move.
    fn fixed_position(&self, side: usize) -> Option<f64> {
        if self.moves[side] { None } else { self.positions[side] }
    }

    fn is_in_view(&self, side: Side, position: f64) -> bool {
        // A side that moves may stand slightly beyond the view that was made for it.
        let slack = if self.moves[side as usize] { 4.0 / self.frame.camera.scale } else { 0.0 };
        let [low, high] = self.frame.view.map(|corner| corner[side.axis()]);
        (low - slack..=high + slack).contains(&position)
    }

    /// How far `pixel` is from the slab and the rod of `side`.
    pub fn distance(&self, side: Side, pixel: DVec2) -> f64 {
        let Some(position) = self.positions[side as usize] else { return f64::INFINITY };
        let ([from, to], out) = (self.ends(side, position), outward(side));
        let gap = |a: DVec2, b: DVec2| pixel.distance(pixel.max(a.min(b)).min(a.max(b)));
        let middle = from.midpoint(to);
        gap(from, to + out * THICKNESS).min(gap(middle, middle + out * self.frame.size.max_element()))
    }

    /// Draws the periodic boundaries as dashed lines.
    pub fn draw_open(&self, builder: &mut PictureBuilder, world: &World) {
        let wraps = world.scene().sides.wraps();
        for (side, position) in SIDES.into_iter().zip(self.positions) {
            if let Some(position) =
                position.filter(|&position| wraps[side.axis()] && self.is_in_view(side, position))
            {
                let [from, to] = self.ends(side, position);
                builder.line(from, to, Pen::line(Ink::Wall, 1.25).dashed());
            }
        }
    }

    /// Tints and labels the box, if a bath with this kT acts.
    pub fn draw_bath(&self, builder: &mut PictureBuilder, temperature: Option<f64>, words: &Words) {
        let Some(temperature) = temperature else { return };
        let [low, high] = self.frame.view;
        let corner = |end: usize| {
            let position = |axis: usize| self.fixed_position(2 * axis + end);
            let corner = DVec2::from([0, 1].map(|axis| position(axis).unwrap_or(self.frame.view[end][axis])));
            self.frame.camera.pixel(corner.max(low).min(high))
        };
        let ([from, to], ink) = ([corner(0), corner(1)], self.drives.heat_ink(temperature));
        builder.rectangle([from, to], Pen::fill(ink).faded(0.07));
        let text =
            words.say_brief(&self.drives.unit.key("picture.bath"), temperature / self.drives.unit.size());
        builder.note_on_plate(Label::note(text, ink), from.with_y(to.y) + 4.0, DVec2::ONE);
    }

    /// Draws a side at `time`, with its numbers. Its rod reaches `overhang` pixels beyond the picture.
    pub fn draw(
        &self,
        builder: &mut PictureBuilder,
        state: &SideState,
        time: f64,
        overhang: f64,
        words: &Words,
    ) {
        let (side, out) = (state.side, outward(state.side));
        if !self.is_in_view(side, state.position) {
            return;
        }
        let [from, to] = self.ends(side, state.position);
        let along = flipped(DVec2::AXES[1 - side.axis()] * state.slide);
        let look = SideLook {
            moves: self.moves[side as usize] || state.mass.is_some() || state.velocity != 0.0,
            heat: state.temperature.map(|temperature| self.drives.heat_ink(temperature)),
            belt: (along.normalize_or_zero(), along.length() * time * self.frame.camera.scale),
        };
        let middle = from.midpoint(to);
        if look.moves {
            let room = (middle + out * self.frame.size).clamp(DVec2::ZERO, self.frame.size).distance(middle);
            side_style::rod(builder, middle, out, room + overhang);
        }
        look.draw(builder, [from, to], out);

        let (axis, foot) = (flipped(DVec2::AXES[side.axis()]), middle + out * THICKNESS);
        let mut note = |key: &str, value: f64, ink: Ink, at: DVec2| {
            builder.note_on_plate(Label::note(words.say_brief(key, value.abs()), ink), at, out);
        };
        if let (Some(temperature), Some(ink)) = (state.temperature, look.heat) {
            let unit = self.drives.unit;
            note(
                &unit.key("picture.temperature"),
                temperature / unit.size(),
                ink,
                from.lerp(to, if look.moves { 0.8 } else { 0.5 }),
            );
        }
        if state.slide != 0.0 {
            note("picture.belt", state.slide, Ink::Text, from.lerp(to, 0.3));
        }
        let beside = foot + out.perp() * BESIDE_ROD;
        if let Some(mass) = state.mass {
            note("picture.piston", mass, Ink::Text, foot - out.perp() * BESIDE_ROD);
        }
        let centre = beside + out * (ARROW / 2.0 + 2.0);
        if state.force != 0.0 {
            note("picture.load", state.force, Ink::Force, centre + out.perp() * 8.0);
            let half = axis * state.force.signum() * ARROW / 2.0;
            builder.arrow(centre - half, centre + half, Pen::line(Ink::Force, 2.5));
        } else if state.amplitude != 0.0 {
            let centre = beside + out * 8.0;
            note("picture.shaking", state.frequency, Ink::Text, centre + out.perp() * 8.0);
            for half in [axis, -axis] {
                builder.arrow(centre, centre + half * 7.5, Pen::line(Ink::Text, 1.0));
            }
        }
    }

    /// Draws a dashed circle on the side that the user holds.
    pub fn draw_held(&self, builder: &mut PictureBuilder, side: Side) {
        if let Some([from, to]) = self.positions[side as usize].map(|position| self.ends(side, position)) {
            let centre = from.midpoint(to) + outward(side) * THICKNESS / 2.0;
            builder.disc(centre, 18.0, Pen::line(Ink::Text, 1.5).dashed());
        }
    }
}
