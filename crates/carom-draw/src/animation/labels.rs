//! The scene's labels in an animation. Their texts are sampled, and one that belongs to a ball moves with it.

use carom::World;

use super::balls::BallTracks;
use super::history::{History, in_turn};
use super::smil::Smil;
use crate::ids::id_of;
use crate::labels::{ball_of, draw_at, draw_beside};
use crate::playback::Playback;
use crate::stage::Stage;
use crate::words::Words;

/// How often the texts are sampled in a whole animation. They could not be read if they changed much faster.
const SAMPLES: f64 = 80.0;

#[derive(Debug)]
pub struct Labels {
    /// The run from the animation's start, from which values at named moments are found.
    start: Option<Playback>,
    /// The world at each sample.
    samples: Vec<World>,
    interval: f64,
    due: f64,
}

impl Labels {
    pub fn new(world: &World, [start, end]: [f64; 2]) -> Self {
        let has_labels = !world.scene().labels.is_empty();
        Self {
            start: has_labels.then(|| Playback::new(world.clone())),
            samples: Vec::new(),
            interval: (end - start) / SAMPLES,
            due: if has_labels { start } else { f64::INFINITY },
        }
    }

    /// The time of the next sample.
    pub fn due(&self) -> f64 {
        self.due
    }

    /// Takes a sample if one is due.
    pub fn observe(&mut self, world: &World) {
        if world.time() >= self.due {
            self.samples.push(world.clone());
            self.due = (world.time() + self.interval).max(world.time().next_up());
        }
    }

    pub fn to_svg(&self, stage: &Stage, balls: &[BallTracks], smil: Smil, words: &Words) -> String {
        let Some(start) = &self.start else { return String::new() };
        let moments: Vec<Playback> = self.samples.iter().map(|world| start.showing(world.clone())).collect();
        let (first, mut markup) = (start.world(), String::new());
        for label in &first.scene().labels {
            let texts: Vec<String> = moments.iter().map(|now| stage.label_text(label, now, words)).collect();
            let times = self.samples.iter().map(World::time);
            let mut history: History<&str> = times.zip(texts.iter().map(String::as_str)).collect();
            history.dedup_by(|next, kept| next.1 == kept.1);
            let id = ball_of(label, first).map(|ball| id_of(first, ball));
            if let Some(position) = label.position {
                let middle = stage.camera().pixel(position);
                markup += &in_turn(&history, smil, |builder, text| draw_at(builder, text, middle));
            } else if let Some(ball) = balls.iter().find(|ball| Some(ball.id) == id) {
                let disc = (smil.size / 2.0, stage.frame.radius(ball.first.radius));
                markup += &ball.carrying(
                    in_turn(&history, smil, |builder, text| draw_beside(builder, text, disc)),
                    smil,
                );
            }
        }
        markup
    }
}
