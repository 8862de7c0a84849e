//! Draws sources, sinks and gates, and what they have counted.

use carom::scene::Backdrop;
use carom::{Body, Scene, World};
use glam::DVec2;

use crate::builder::PictureBuilder;
use crate::camera::{Camera, flipped};
use crate::ink::Ink;
use crate::picture::{Label, Pen};
use crate::words::Words;

const SOURCE: Pen = Pen::line(Ink::Velocity, 1.25).dashed();
const SINK: Pen = Pen::line(Ink::Muted, 1.25).dashed();
const GATE: Pen = Pen::line(Ink::Momentum, 1.5).dashed();
/// The length of the arrows of a source and a gate, in pixels.
const ARROW: f64 = 18.0;
/// The gap between a source's circle and its largest ball, in pixels.
const SOURCE_GAP: f64 = 4.0;

/// What a sink has taken, or what a gate has counted forward and backward.
pub type Counts = [u64; 2];

/// Draws where the scene's sources, sinks and gates are.
pub fn draw_places(builder: &mut PictureBuilder, camera: Camera, scene: &Scene) {
    for source in &scene.sources {
        let (centre, radius) = match source.region {
            Some(region) => (draw_region(builder, camera, region, SOURCE, 0.08), 0.0),
            None => {
                let centre = camera.pixel(source.position.unwrap_or_default());
                let radius = source.radius.unwrap_or_default()[1] * camera.scale + SOURCE_GAP;
                builder.disc(centre, radius, Pen::fill(SOURCE.ink).faded(0.15));
                builder.disc(centre, radius, SOURCE);
                (centre, radius)
            }
        };
        if let Some(direction) = flipped(source.velocity).try_normalize() {
            let from = centre + direction * radius;
            builder.arrow(from, from + direction * ARROW, Pen::line(SOURCE.ink, 1.5));
        }
    }
    for sink in &scene.sinks {
        if let Some(region) = sink.region {
            draw_region(builder, camera, region, SINK, 0.25);
        } else if let Some((centre, radius)) = sink.position.zip(sink.radius) {
            builder.disc(camera.pixel(centre), radius * camera.scale, Pen::fill(SINK.ink).faded(0.25));
            builder.disc(camera.pixel(centre), radius * camera.scale, SINK);
        }
    }
    for gate in &scene.gates {
        for ends in gate.points.windows(2) {
            builder.marked_line(camera.pixel(ends[0]), camera.pixel(ends[1]), GATE);
        }
        let (end, forward) = end_of_gate(camera, &gate.points);
        builder.disc(camera.pixel(gate.points[0]), 2.5, Pen::fill(GATE.ink));
        builder.disc(end, 2.5, Pen::fill(GATE.ink));
        builder.arrow(end, end + forward * ARROW, Pen::line(GATE.ink, 1.5));
    }
}

/// Tints a rectangle of the world and outlines it. Returns its middle in pixels.
fn draw_region(
    builder: &mut PictureBuilder,
    camera: Camera,
    region: [[f64; 2]; 2],
    pen: Pen,
    tint: f64,
) -> DVec2 {
    let [a, b] = region.map(|corner| camera.pixel(corner));
    let seen = [a, b].map(|corner| corner.clamp(DVec2::ZERO, builder.size()));
    builder.rectangle(seen, Pen::fill(pen.ink).faded(tint));
    for ends in [a, a.with_x(b.x), b, b.with_x(a.x), a].windows(2) {
        builder.line(ends[0], ends[1], pen);
    }
    seen[0].midpoint(seen[1])
}

/// A gate's last point in pixels, and the forward direction there: to the right, as one looks along the gate.
fn end_of_gate(camera: Camera, points: &[[f64; 2]]) -> (DVec2, DVec2) {
    let mut pixels = points.iter().rev().map(|&point| camera.pixel(point));
    let end = pixels.next().unwrap_or_default();
    let along = pixels.find_map(|earlier| (end - earlier).try_normalize()).unwrap_or(DVec2::X);
    (end, along.perp())
}

/// Each sink and then each gate, with its counts.
pub fn counts(world: &World) -> impl Iterator<Item = (Body, Counts)> + use<> {
    let sinks = world.sinks().into_iter().enumerate().map(|(index, it)| (Body::Sink(index), [it.count, 0]));
    let gates = world.gates().into_iter().enumerate();
    sinks.chain(gates.map(|(index, it)| (Body::Gate(index), [it.forward, it.backward])))
}

/// Writes the counts of a sink in its middle, and those of a gate at its arrow.
pub fn draw_counts(
    builder: &mut PictureBuilder,
    camera: Camera,
    scene: &Scene,
    (counter, counts): (Body, Counts),
    words: &Words,
) {
    let [first, second] = counts.map(|count| count.to_string());
    match counter {
        Body::Sink(index) => {
            let sink = scene.sinks[index];
            let corners = sink.region.unwrap_or([sink.position.unwrap_or_default(); 2]).map(DVec2::from);
            let middle = camera.pixel(corners[0].midpoint(corners[1]));
            // On a cloth, a round sink is a black pocket.
            let is_pocket = scene.backdrop == Backdrop::Cloth && sink.region.is_none();
            if is_pocket && counts[0] == 0 {
                return;
            }
            let label = Label::note(first, if is_pocket { Ink::rgb(0xffffff) } else { Ink::Text }).bold();
            let half = label.extent() / 2.0;
            if middle.clamp(DVec2::ZERO, builder.size()) == middle {
                builder.label(label.centred_on(middle.max(half).min(builder.size() - half)));
            }
        }
        Body::Gate(index) => {
            let (end, forward) = end_of_gate(camera, &scene.gates[index].points);
            let text = words.say("picture.gate", &[("forward", &first), ("backward", &second)]);
            let tip = (end + forward * ARROW).clamp(DVec2::ZERO, builder.size());
            if end.clamp(DVec2::ZERO, builder.size()) == end {
                builder.note_on_plate(Label::note(text, GATE.ink), tip, forward);
            }
        }
        _ => {}
    }
}
