//! The layer of energy bars: each form of energy, their total, and the work and heat that have changed it.

use carom::World;
use carom::scene::{End, SpringJoint};
use glam::DVec2;

use super::frame::{Frame, MARGINS};
use crate::ball_style::{FEW, can_turn};
use crate::builder::PictureBuilder;
use crate::contents::has_applied_force;
use crate::drives::{Drives, is_driven};
use crate::ink::Ink;
use crate::machines::has_machines;
use crate::picture::{Label, Pen};
use crate::playback::Playback;
use crate::words::Words;

const TEXT_SIZE: f64 = 11.0;
/// The distance between two rows, in pixels.
const PITCH: f64 = 14.0;
const PADDING: f64 = 6.0;
/// The chart is about half as wide as a picture of this width, in pixels.
const NARROW: f64 = 450.0;
/// The widest text that a value has room for. The room is fixed, so that the bars stay still as the digits change.
const WIDE_VALUE: &str = "−0.00888 J";
/// A value under this share of the chart's range shows as zero. It is the error of the method, not physics.
const UNSEEN: f64 = 1e-7;

struct Bar {
    /// The catalogue's key for its name.
    name: &'static str,
    ink: Ink,
    /// Where the bar starts, in joules.
    base: f64,
    value: f64,
}

/// The bars of the forms that the scene can have, then the total, and then the work and heat.
///
/// The last two start at the first energy and follow each other, so they end where the total does.
fn bars(world: &World, drives: &Drives) -> Vec<Bar> {
    let (scene, energies, thermal) = (world.scene(), world.energies(), world.dissipated().total());
    let has_gravity = world.settings().gravity != [0.0; 2] || !scene.attractors.is_empty();
    let turns = world.iter_balls().any(|ball| can_turn(world, &ball));
    let is_worked_on = is_driven(scene) || has_applied_force(scene) || has_machines(scene);
    let is_heated = drives.has_bath || drives.is_thermal.contains(&true);
    let (first, work) = (world.initial_energy(), world.work());
    let all = [
        ("energy.kinetic", Ink::Velocity, 0.0, energies.kinetic, true),
        ("energy.rotational", Ink::Momentum, 0.0, energies.rotational, turns),
        ("energy.gravitational", Ink::Weight, 0.0, energies.gravitational, has_gravity),
        ("energy.spring", Ink::Spring, 0.0, energies.spring, !scene.springs.is_empty()),
        ("energy.thermal", Ink::Hot, 0.0, thermal, true),
        ("energy.total", Ink::Text, 0.0, world.energy() + thermal, true),
        ("energy.work", Ink::Applied, first, work, is_worked_on),
        ("energy.heat", Ink::Friction, first + work, world.heat(), is_heated),
    ];
    let shown = all.into_iter().filter(|&(.., value, is_expected)| is_expected || value != 0.0);
    shown.map(|(name, ink, base, value, _)| Bar { name, ink, base, value }).collect()
}

fn chart_height(bars: &[Bar]) -> f64 {
    bars.len() as f64 * PITCH + PADDING
}

/// The pixels to add above the view at the `start`, so that the chart does not cover a large part of a small picture.
pub fn headroom(frame: &Frame, drives: &Drives, start: &World) -> f64 {
    let height = chart_height(&bars(start, drives));
    if frame.size.x < NARROW || frame.size.y < 4.0 * height { height + PADDING } else { 0.0 }
}

/// Draws the chart, and returns its corners.
pub fn draw(
    builder: &mut PictureBuilder,
    frame: &Frame,
    drives: &Drives,
    playback: &Playback,
    words: &Words,
) -> [DVec2; 2] {
    let (world, expected) = (playback.world(), playback.outlook().energies);
    let bars = bars(world, drives);
    let ends = || bars.iter().flat_map(|bar| [bar.base, bar.base + bar.value]).chain(expected);
    let [low, high] = [f64::min, f64::max].map(|extreme| ends().fold(0.0, extreme));

    let label = |text: &str, ink| Label::new(text, TEXT_SIZE, ink);
    let widths = bars.iter().map(|bar| label(words.get(bar.name), Ink::Text).bold().extent().x);
    let (names, room) = (widths.fold(0.0, f64::max), (0.16 * frame.size.x).clamp(44.0, 130.0));
    let width = names + room + label(WIDE_VALUE, Ink::Text).extent().x + 4.0 * PADDING;
    let size = DVec2::new(width, chart_height(&bars));
    let corner = free_corner(frame, playback, size);
    builder.plate([corner, corner + size]);

    let left = corner.x + names + 2.0 * PADDING;
    let x = |energy: f64| left + if high > low { room * (energy - low) / (high - low) } else { 0.0 };
    let mut y = corner.y + 0.5 * (PADDING + PITCH);
    let mut level_from = y;
    for bar in &bars {
        let is_total = bar.name == "energy.total";
        let value = if bar.value.abs() < UNSEEN * (high - low) { 0.0 } else { bar.value };
        let corners = [DVec2::new(x(bar.base), y - 4.5), DVec2::new(x(bar.base + value), y + 4.5)];
        if value != 0.0 {
            builder.rectangle(corners, Pen::fill(bar.ink));
        }
        let texts = [words.get(bar.name).to_owned(), words.say_brief("energy.value", value)];
        for (text, start) in texts.into_iter().zip([corner.x + PADDING, left + room + PADDING]) {
            builder
                .label(Label { bold: is_total, ..label(&text, Ink::Text) }.starting_at(DVec2::new(start, y)));
        }
        if is_total {
            level_from = y - 0.5 * PITCH;
        }
        y += PITCH;
    }
    builder.layer();
    let (top, bottom) = (corner.y + 3.0, corner.y + size.y - 2.0);
    builder.line(DVec2::new(x(0.0), top), DVec2::new(x(0.0), bottom), Pen::line(Ink::Muted, 1.0));
    // This mark is the energy at the start, at which the total stays until work or heat changes it.
    let first = x(world.initial_energy());
    builder.line(DVec2::new(first, level_from), DVec2::new(first, bottom), Pen::line(Ink::Axis, 1.5));
    [corner, corner + size]
}

/// The upper left corner of a chart of this `size`. It goes where it covers the least of the run.
fn free_corner(frame: &Frame, playback: &Playback, size: DVec2) -> DVec2 {
    let (scene, mut points) = (playback.start().scene(), playback.first_outlook().places.clone());
    let fixed_end = |spring: &SpringJoint| if let End::Point(point) = spring.to { Some(point) } else { None };
    points.extend(scene.springs.iter().take(FEW).filter_map(fixed_end));
    points.extend(scene.strings.iter().flat_map(|string| &string.over).take(FEW));
    points.extend(scene.attractors.iter().take(FEW).map(|attractor| attractor.position));
    let covered = |corner: &DVec2| {
        let pixels = points.iter().map(|&point| frame.camera.pixel(point));
        pixels.filter(|pixel| pixel.clamp(*corner - PITCH, *corner + size + PITCH) == *pixel).count()
    };
    let right = (frame.size.x - MARGINS[1].x - size.x).max(0.0);
    let corners = [right, (MARGINS[0].x + PADDING).min(right)].map(|x| DVec2::new(x, MARGINS[0].y + 4.0));
    if covered(&corners[1]) < covered(&corners[0]) { corners[1] } else { corners[0] }
}
