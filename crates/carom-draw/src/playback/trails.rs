//! Where the first few balls have lately been.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use carom::World;
use glam::DVec2;

use crate::ball_style::FEW;
use crate::contents::has_wells;

/// The length of a trail, in seconds on the screen, unless an orbit takes longer.
const LENGTH: f64 = 3.0;
/// The number of points in a trail that bends gently.
const POINTS: f64 = 180.0;
/// The most points in a trail. Each impact adds a point, and there may be very many impacts.
const MOST_POINTS: usize = 600;
/// Points come up to this many times as often where springs or attractors bend the paths sharply.
const MOST_REFINEMENT: f64 = 32.0;
/// Points come more often if a velocity turns by more than this between two of them, in radians.
const SHARP_TURN: f64 = 0.15;

/// The id and the position of each of the first few balls, in the order of the ids.
type Positions = Vec<(usize, [f64; 2])>;

#[derive(Clone, Debug)]
pub struct Trails {
    points: VecDeque<(f64, Positions)>,
    /// The length of the trails, in simulated seconds.
    duration: f64,
    /// How many times as often as usual points come now.
    refinement: f64,
    /// The balls' directions at the latest point. It is empty if the refinement is to stay at 1.
    directions: Vec<DVec2>,
}

impl Trails {
    pub fn starting_at(world: &World) -> Self {
        let refines = has_wells(world.scene()) && (1..=FEW).contains(&world.ball_count());
        Self {
            points: [(world.time(), positions(world))].into(),
            duration: Self::duration(world),
            refinement: if refines { MOST_REFINEMENT } else { 1.0 },
            directions: if refines { directions(world) } else { Vec::new() },
        }
    }

    /// How long the trails of `world` last: a few seconds, or one orbit of its first ball if that takes longer.
    pub fn duration(world: &World) -> f64 {
        let length = LENGTH * world.scene().pace;
        let Some(ball) = world.iter_balls().next() else { return length };
        let period = |attractor: &carom::scene::Attractor| {
            let distance = DVec2::from(ball.position).distance(attractor.position.into()).max(ball.radius);
            let speed_squared = DVec2::from(ball.velocity).length_squared();
            // The semi-major axis, by the vis-viva equation. An orbit that is open, or nearly so, gets a long one.
            let axis = 1.0 / (2.0 / distance - speed_squared / attractor.strength).max(0.2 / distance);
            TAU * (axis * axis * axis / attractor.strength).sqrt()
        };
        let pulling = world.settings().attractors.iter().filter(|attractor| attractor.strength > 0.0);
        // Under gravity as well, a weak attractor sets no time scale.
        let periods = pulling.filter(|_| world.settings().gravity == [0.0; 2]).map(period);
        periods.reduce(f64::min).map_or(length, |period| period.max(length))
    }

    /// The time of the next point. On a long jump to a known `end`, only the last few seconds leave a trail.
    pub fn next_sample(&self, end: f64, is_open_ended: bool) -> f64 {
        if is_open_ended { self.due() } else { self.due().max(end - self.duration) }
    }

    pub fn sample(&mut self, world: &World) {
        let (time, points) = (world.time(), &mut self.points);
        while points.len() >= MOST_POINTS
            || points.front().is_some_and(|oldest| oldest.0 < time - self.duration)
        {
            points.pop_front();
        }
        points.push_back((time, positions(world)));
        if !self.directions.is_empty() {
            self.adapt(directions(world));
        }
    }

    /// Makes points come more often if a ball has turned sharply to its new direction, and less often if none has.
    fn adapt(&mut self, directions: Vec<DVec2>) {
        // The sine of the angle leaves out a ball that turns back along a straight line.
        let turns = self.directions.iter().zip(&directions).map(|(old, new)| old.perp_dot(*new).abs());
        let factor = (turns.fold(0.0, f64::max) / SHARP_TURN).clamp(0.7, 4.0);
        self.refinement = (self.refinement * factor).clamp(1.0, MOST_REFINEMENT);
        self.directions = directions;
    }

    /// Each ball's points, up to where it is in `world`.
    pub fn of(&self, world: &World) -> impl Iterator<Item = impl Iterator<Item = [f64; 2]>> {
        positions(world).into_iter().map(|(id, now)| {
            let earlier = self.points.iter().filter_map(move |(_, balls)| {
                Some(balls[balls.binary_search_by_key(&id, |ball| ball.0).ok()?].1)
            });
            earlier.chain([now])
        })
    }

    /// The time of the latest point.
    pub fn latest(&self) -> f64 {
        self.points.back().map_or(0.0, |latest| latest.0)
    }

    pub fn due(&self) -> f64 {
        self.latest() + self.duration / (POINTS * self.refinement)
    }
}

fn positions(world: &World) -> Positions {
    world.ids().zip(world.iter_balls().map(|ball| ball.position)).take(FEW).collect()
}

fn directions(world: &World) -> Vec<DVec2> {
    world.iter_balls().map(|ball| DVec2::from(ball.velocity).normalize_or_zero()).collect()
}
