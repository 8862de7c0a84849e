//! The balls' momenta, tip to tail.

use carom::{Body, World};
use carom_draw::kit::{Camera, ball_ink, body_name, cleaned_vector, shortened, welded_bodies};
use carom_draw::numbers::{named_value, round_step};
use carom_draw::quantity::momentum;
use carom_draw::{Ink, Label, Pen, Words};
use glam::DVec2;

use super::plot::{Chart, ChartBuilder, TEXT_SIZE, marks};

/// The most bodies that have an arrow of their own. All others share one.
const MOST_ARROWS: usize = 5;
/// Arrows that all lie on one line are drawn this many pixels apart.
const STAGGER: f64 = 18.0;
/// The sides that a square of the grid can have, in pixels.
const SQUARES: [f64; 3] = [56.0, 40.0, 28.0];

impl Chart {
    /// Draws the bodies' momenta as arrows from tip to tail, and their sum from the first tail to the last tip.
    pub fn momenta(world: &World, size: DVec2, words: &Words) -> Self {
        let scale = world.iter_balls().map(|ball| momentum(&ball).length()).sum();
        let mut arrows = momenta_of_bodies(world, words);
        let mut corners = vec![DVec2::ZERO];
        arrows.iter().for_each(|arrow| corners.push(corners[corners.len() - 1] + arrow.2));
        let total = corners[arrows.len()];
        arrows.push((words.get("graph.total").to_owned(), Ink::Text, total));

        let pen = |ink| if ink == Ink::Text { Pen::line(ink, 1.75).dashed() } else { Pen::line(ink, 2.5) };
        let entry = |(name, ink, momentum): &(String, Ink, DVec2)| {
            (pen(*ink), named_value(name, &words.pair(cleaned_vector(*momentum, scale), 3), words))
        };
        let legend: Vec<_> = arrows.iter().map(entry).collect();
        let mut chart = ChartBuilder::new(size, words.get("graph.momentum"), &legend);
        let frame = [DVec2::new(8.0, chart.top - 4.0), size - DVec2::new(8.0, 24.0)];
        let (camera, step) = camera(&corners, scale, frame);
        let builder = &mut chart.picture;
        let [a, b] = frame.map(|corner| camera.point(corner));
        for axis in 0..2 {
            for value in marks(a.min(b)[axis], a.max(b)[axis], step) {
                let [from, to] = [a, b].map(|mut corner| {
                    corner[axis] = value;
                    camera.pixel(corner)
                });
                builder.line(from, to, Pen::line(Ink::Grid, 1.0));
            }
        }
        let key = words.say("momentum.square", &[("size", &words.number(step))]);
        let below = DVec2::new(size.x / 2.0, size.y - 11.0);
        builder.label(Label::new(key, TEXT_SIZE, Ink::Muted).centred_on(below));

        let is_flat = |axis: usize| corners.iter().all(|corner| cleaned_vector(*corner, scale)[axis] == 0.0);
        let flat_axis = [1, 0].into_iter().find(|&axis| is_flat(axis));
        let stagger = flat_axis.map_or(DVec2::ZERO, |axis| STAGGER * DVec2::AXES[axis]);
        for (index, (name, ink, momentum)) in arrows.iter().enumerate() {
            let tail = if index + 1 == arrows.len() { DVec2::ZERO } else { corners[index] };
            let offset = stagger * (index as f64 - (arrows.len() - 1) as f64 / 2.0);
            let [from, to] = [tail, tail + momentum].map(|point| camera.pixel(point) + offset);
            builder.layer();
            builder.disc(from, 2.5, Pen::fill(*ink));
            builder.arrow(from, to, pen(*ink));
            if stagger != DVec2::ZERO || from.distance(to) > 4.0 {
                let side = (to - from).perp() * if index + 1 == arrows.len() { 1.0 } else { -1.0 };
                builder.note(Label::new(name, TEXT_SIZE, Ink::Text), from.midpoint(to), side);
            }
        }
        chart.finish()
    }
}

/// The name, colour and momentum of the first few bodies, and of all the others. Welded balls are one body.
fn momenta_of_bodies(world: &World, words: &Words) -> Vec<(String, Ink, DVec2)> {
    let mut untaken: Vec<Option<DVec2>> = world.iter_balls().map(|ball| Some(momentum(&ball))).collect();
    let (welded, mut arrows) = (welded_bodies(world), Vec::new());
    let name = |ball: usize| shortened(&body_name(world, Body::Ball(ball), words));
    for _ in 0..MOST_ARROWS {
        let Some(first) = untaken.iter().position(Option::is_some) else { break };
        let balls =
            welded.iter().find(|body| body[0] == first).map_or(std::slice::from_ref(&first), Vec::as_slice);
        let name = match *balls {
            [ball] => name(ball),
            [a, b] => format!("{} + {}", name(a), name(b)),
            _ => words
                .say("momentum.body", &[("name", &name(first)), ("count", &(balls.len() - 1).to_string())]),
        };
        let sum = balls.iter().filter_map(|&ball| untaken[ball].take()).sum();
        arrows.push((name, ball_ink(world, first), sum));
    }
    let others = untaken.into_iter().flatten().reduce(|sum, momentum| sum + momentum);
    arrows.extend(others.map(|momentum| (words.get("momentum.others").to_owned(), Ink::Muted, momentum)));
    arrows
}

/// Returns a camera that shows `corners` and zooms only in round steps, and the momentum that one grid square spans.
fn camera(corners: &[DVec2], scale: f64, frame: [DVec2; 2]) -> (Camera, f64) {
    let low = corners.iter().fold(DVec2::ZERO, |low, corner| low.min(*corner));
    let high = corners.iter().fold(DVec2::ZERO, |high, corner| high.max(*corner));
    let room = (frame[1] - frame[0]).max(DVec2::splat(60.0));
    let per_pixel = (cleaned_vector(high - low, scale) / (room - 40.0)).max_element();
    let step = if per_pixel > 0.0 { round_step(per_pixel * SQUARES[2]) } else { 1.0 };
    let square = SQUARES.into_iter().find(|square| per_pixel * square <= step).unwrap_or(SQUARES[2]);
    let half = room / 2.0 * step / square;
    (Camera::fitting([low.midpoint(high) - half, low.midpoint(high) + half], frame), step)
}
