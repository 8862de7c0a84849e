//! Where the first few balls have lately been.

use std::collections::VecDeque;

use carom::World;

use crate::ball_style::FEW;

/// The length of a trail, in simulated seconds.
const LENGTH: f64 = 3.0;
/// The time between two points of a trail, in simulated seconds.
const SPACING: f64 = 1.0 / 60.0;
/// The most points in a trail. Each impact adds a point, and there may be very many impacts.
const MOST_POINTS: usize = 600;

#[derive(Clone, Debug)]
pub struct Trails(VecDeque<(f64, Vec<[f64; 2]>)>);

impl Trails {
    pub fn starting_at(world: &World) -> Self {
        Self([(world.time(), positions(world))].into())
    }

    /// The time of the next point. On a long jump to a known `end`, only the last few seconds leave a trail.
    pub fn next_sample(&self, end: f64, is_open_ended: bool) -> f64 {
        if is_open_ended { self.due() } else { self.due().max(end - LENGTH) }
    }

    pub fn sample(&mut self, world: &World) {
        let time = world.time();
        while self.0.len() >= MOST_POINTS || self.0.front().is_some_and(|oldest| oldest.0 < time - LENGTH) {
            self.0.pop_front();
        }
        self.0.push_back((time, positions(world)));
    }

    /// Each ball's points, up to where it is in `world`.
    pub fn of(&self, world: &World) -> impl Iterator<Item = impl Iterator<Item = [f64; 2]>> {
        let trail =
            |(ball, now)| self.0.iter().map(move |sample: &(f64, Vec<_>)| sample.1[ball]).chain([now]);
        positions(world).into_iter().enumerate().map(trail)
    }

    pub fn due(&self) -> f64 {
        self.0.back().map_or(0.0, |latest| latest.0 + SPACING)
    }
}

fn positions(world: &World) -> Vec<[f64; 2]> {
    world.iter_balls().take(FEW).map(|ball| ball.position).collect()
}
