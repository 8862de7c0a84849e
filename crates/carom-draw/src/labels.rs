//! A scene's own labels, with the run's values in their braces.

use std::sync::{Arc, Mutex, PoisonError};

use carom::scene::SceneLabel;
use carom::{Scene, World};
use glam::DVec2;

use crate::ball_style::Disc;
use crate::builder::PictureBuilder;
use crate::ink::Ink;
use crate::names::named_ball;
use crate::picture::Label;
use crate::playback::Playback;
use crate::problem::Problem;
use crate::reading::{Reading, Results, Visibility, placeholders};
use crate::text_metrics;
use crate::words::Words;

/// The size of a label's letters, in pixels.
const SIZE: f64 = 14.0;
/// The least distance from a label to the edge of the picture, in pixels.
const MARGIN: f64 = 4.0;

/// Works out the texts of labels. It keeps the values at named moments, which take a run ahead to find.
#[derive(Clone, Debug, Default)]
pub struct LabelTexts(Arc<Mutex<Results>>);

impl LabelTexts {
    /// The text of `label` now. A value that may not be shown is a question mark.
    pub fn of(
        &self,
        label: &SceneLabel,
        playback: &Playback,
        visibility: &Visibility,
        words: &Words,
    ) -> String {
        let mut results = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let read = |reading: Reading| {
            let is_due = match reading.when {
                None => true,
                // While a ball is in the hand, each of its moves would need another run ahead.
                Some(_) if playback.is_dragging() => false,
                Some(moment) => visibility.looks_ahead || results.has_come(moment, playback) == Ok(true),
            };
            let is_shown = is_due && visibility.allows(reading.of);
            if is_shown { results.read_at_once(reading, playback).ok() } else { None }
        };
        placeholders::filled(&label.text, playback.start().scene(), read, words)
    }
}

/// Refuses a label whose braces name no quantity of the scene.
pub fn check_labels(scene: &Scene) -> Result<(), Problem> {
    scene.labels.iter().try_for_each(|label| placeholders::check(&label.text, scene))
}

/// The index of the ball that `label` stays beside, while that ball is in the world.
pub fn ball_of(label: &SceneLabel, world: &World) -> Option<usize> {
    named_ball(world, label.ball.as_deref()?)
}

/// Draws `text` centred on `middle`, in as many lines as the picture's width needs. It moves inwards to stay whole.
pub fn draw_at(builder: &mut PictureBuilder, text: &str, middle: DVec2) {
    let size = builder.size();
    if middle.clamp(DVec2::ZERO, size) != middle {
        return;
    }
    let lines = text_metrics::wrap(text, (size.x - 2.0 * MARGIN) / SIZE, false);
    let lines: Vec<Label> = lines.into_iter().map(line).collect();
    let height = lines[0].extent().y;
    let half =
        DVec2::new(lines.iter().map(|line| line.extent().x).fold(0.0, f64::max), height * lines.len() as f64)
            / 2.0;
    let middle = middle.min(size - half - MARGIN).max(half + MARGIN);
    for (index, label) in lines.into_iter().enumerate() {
        builder.label(label.centred_on(middle + DVec2::Y * ((index as f64 + 0.5) * height - half.y)));
    }
}

/// Draws `text` beside a ball, above it if there is room.
pub fn draw_beside(builder: &mut PictureBuilder, text: &str, (centre, radius): Disc) {
    let (label, top) = (line(text), centre - DVec2::Y * radius);
    if label.extent().x > 0.5 * builder.size().x {
        draw_at(builder, text, top - DVec2::Y * label.extent().y);
    } else if centre.clamp(DVec2::ZERO, builder.size()) == centre {
        builder.close_note(label, top.max(DVec2::ZERO), DVec2::NEG_Y);
    }
}

fn line(text: impl Into<String>) -> Label {
    Label { halo: 4.0, ..Label::new(text, SIZE, Ink::Text) }
}
