//! The colours of an animation that show ψ6 or stress. They depend on a ball's neighbours, so they are sampled.

use carom::World;

use super::balls::COLOR_SAMPLES;
use crate::ink::Ink;
use crate::shades::Shades;
use crate::stage::{BallPainter, Stage};

#[derive(Debug)]
pub struct Shading {
    /// The time of each sample, the ids of the balls then, and their shades.
    samples: Vec<(f64, Vec<usize>, Shades)>,
    interval: f64,
    due: f64,
}

impl Shading {
    pub fn new([start, end]: [f64; 2]) -> Self {
        Self { samples: Vec::new(), interval: (end - start) / f64::from(COLOR_SAMPLES), due: start }
    }

    /// The time of the next sample. It is infinite if the colours need none.
    pub fn due(&self) -> f64 {
        self.due
    }

    /// Takes a sample if one is due.
    pub fn observe(&mut self, stage: &Stage, world: &World) {
        let time = world.time();
        if time < self.due {
            return;
        }
        self.due = f64::INFINITY;
        if let Some(shades) = stage.ball_painter(world).shades.filter(Shades::vary) {
            self.samples.push((time, world.ids().collect(), shades));
            self.due = (time + self.interval).max(time.next_up());
        }
    }

    /// Gives the `painter` one scale for all the samples.
    pub fn widen_scale(&self, painter: &mut BallPainter) {
        if let Some(scale) = &mut painter.shades {
            self.samples.iter().for_each(|(.., shades)| scale.cover(shades));
        }
    }

    /// The colour of the ball with this id at each sample that has it, on the `painter`'s scale.
    pub fn inks(&self, painter: &BallPainter, id: usize) -> Vec<(f64, Ink)> {
        let Some(scale) = &painter.shades else { return Vec::new() };
        let ink = |(time, ids, shades): &(f64, Vec<usize>, Shades)| {
            Some((*time, scale.ink_at(shades, ids.binary_search(&id).ok()?)))
        };
        self.samples.iter().filter_map(ink).collect()
    }
}
