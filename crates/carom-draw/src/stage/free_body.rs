//! The layer of free-body diagrams.

use carom::{BallState, Body, World};
use glam::DVec2;

use super::frame::{Frame, MARGINS};
use crate::builder::PictureBuilder;
use crate::camera::flipped;
use crate::diagram::{Diagram, alongside};
use crate::ids::{ball_with_id, id_of};
use crate::ink::Ink;
use crate::names::body_name;
use crate::picture::{Label, Pen};
use crate::playback::Playback;
use crate::text_metrics::shortened;
use crate::words::Words;

/// The length of the longest arrow, as a share of the picture's shorter side.
const LONGEST: f64 = 0.28;
/// The least and the greatest length of the longest arrow, in pixels.
const LONGEST_LIMITS: [f64; 2] = [36.0, 130.0];
/// The distance between two arrows that point the same way, in pixels.
const SPACING: f64 = 7.0;
/// A sum with a shorter arrow than this, in pixels, is left to the line of numbers.
const SHORTEST_SUM: f64 = 4.0;
/// The room that an arrow leaves at the edge of the picture, in pixels.
const RIM: f64 = 3.0;
/// The distance between two lines of sums, in pixels.
const PITCH: f64 = 16.0;
/// The width of such a line if its numbers are long, in pixels.
const SUMS_WIDTH: f64 = 290.0;

/// Draws the `diagrams` on one scale, which suits the largest force that their balls are expected to meet.
pub fn draw(
    builder: &mut PictureBuilder,
    frame: &Frame,
    playback: &Playback,
    (diagrams, balls): (&[Diagram], &[BallState]),
    words: &Words,
) {
    let id = |diagram: &Diagram| id_of(playback.world(), diagram.ball);
    let foreseen = |diagram: &Diagram| playback.outlook().forces.get(&id(diagram)).copied().unwrap_or(0.0);
    let expected = |diagram: &Diagram| diagram.largest().max(foreseen(diagram));
    let largest = diagrams.iter().map(expected).fold(0.0, f64::max);
    let length = (LONGEST * frame.size.min_element()).clamp(LONGEST_LIMITS[0], LONGEST_LIMITS[1]);
    // A ball that starts on a floor has little room under it for its weight.
    let lowest =
        |diagram: &Diagram| ball_with_id(playback.start(), id(diagram)).map(|ball| frame.centre(&ball).y);
    let room = frame.size.y - RIM - diagrams.iter().filter_map(lowest).fold(0.0, f64::max);
    let length = room.clamp(0.6 * length, length);
    let scale = if largest > 0.0 { length / largest } else { 0.0 };
    for diagram in diagrams {
        let centre = frame.centre(&balls[diagram.ball]);
        if centre.clamp(DVec2::ZERO, frame.size) == centre {
            draw_one(builder, diagram, centre, scale, words);
            // The arrows start where the ball's name would be.
            let name = shortened(&playback.world().name(Body::Ball(diagram.ball)));
            builder.close_note(Label::note(name, Ink::Text).bold(), centre, DVec2::NEG_ONE);
        }
    }
}

fn draw_one(builder: &mut PictureBuilder, diagram: &Diagram, centre: DVec2, scale: f64, words: &Words) {
    let forces = &diagram.forces;
    let arrow = |vector: DVec2, place: f64| {
        let tail = flipped(vector).normalize_or_zero().perp() * SPACING * place;
        [tail, tail + flipped(vector) * scale]
    };
    let of_force =
        |index: usize| arrow(forces[index].vector, alongside(&forces[..index], forces[index].vector));
    let arrows: Vec<[DVec2; 2]> = (0..forces.len()).map(of_force).collect();
    let sum = arrow(diagram.sum, -alongside(forces, diagram.sum).min(1.0));

    // An arrow that is cut off would be out of scale, so near an edge the whole diagram moves inwards.
    let tips = || arrows.iter().chain([&sum]).map(|ends| ends[1]);
    let [low, high] = [DVec2::min, DVec2::max].map(|extreme| tips().fold(DVec2::ZERO, extreme));
    let origin = centre.min(builder.size() - RIM - high).max(RIM - low);
    if origin != centre {
        builder.line(centre, origin, Pen::line(Ink::Muted, 1.0).dashed());
    }

    for (force, [tail, tip]) in forces.iter().zip(arrows) {
        builder.arrow(origin + tail, origin + tip, Pen::line(force.ink(), 2.5));
        builder.name_arrow(Label::note(force.label(words), force.ink()), origin + tip, flipped(force.vector));
    }
    builder.disc(origin, 3.0, Pen::fill(Ink::Text));
    // A single force is its own sum.
    if forces.len() > 1 && sum[0].distance(sum[1]) >= SHORTEST_SUM {
        let tip = builder.arrow(origin + sum[0], origin + sum[1], Pen::line(Ink::Text, 2.0).dashed());
        builder.close_note(
            Label::note(words.get("picture.net"), Ink::Text).bold(),
            tip,
            flipped(diagram.sum),
        );
    }
}

/// Writes the sum of the forces and m a for each diagram in the upper left corner, clear of the corners of any `chart`.
pub fn draw_sums(
    builder: &mut PictureBuilder,
    world: &World,
    diagrams: &[Diagram],
    chart: Option<[DVec2; 2]>,
    words: &Words,
) {
    let mut start = MARGINS[0] + DVec2::new(6.0, 12.0);
    for diagram in diagrams {
        let values = [
            ("name", &*shortened(&body_name(world, Body::Ball(diagram.ball), words))),
            ("sum", &words.brief(diagram.sum.length())),
            ("mass", &words.brief(diagram.mass)),
            ("acceleration", &words.brief(diagram.acceleration.length())),
        ];
        let label = Label { halo: 3.5, ..Label::note(words.say("picture.ma", &values), Ink::Text).bold() };
        // The room is that of the longest numbers, so that the line does not jump as they change.
        let width = label.extent().x.max(SUMS_WIDTH);
        match chart {
            Some([low, high]) if low.x <= start.x + PITCH && high.x + width < builder.size().x => {
                start.x = high.x + 8.0
            }
            Some([low, high]) if low.x < start.x + width && start.x < high.x => {
                start.y = start.y.max(high.y + 10.0)
            }
            _ => {}
        }
        let left = start.x.min(builder.size().x - label.extent().x).max(0.0);
        if start.y + PITCH / 2.0 <= builder.size().y {
            builder.label(label.starting_at(start.with_x(left)));
        }
        start.y += PITCH;
    }
}
