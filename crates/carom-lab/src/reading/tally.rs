//! Quantities that are summed along a run: how far each ball has gone, and a heat engine's account.

use carom::{Goal, Stop, World};
use carom_draw::kit::cleaned;
use glam::DVec2;

/// A path is the sum of its chords, between this many equal times and every impact.
const CHORDS: u32 = 2000;

/// The length of each listed ball's path, from `start` to the time `end`.
pub fn distances(start: &World, end: f64) -> Option<Vec<f64>> {
    let (mut world, count, sides) = (start.clone(), start.scene().balls.len(), start.scene().sides);
    let size = |low: Option<f64>, high: Option<f64>| low.zip(high).map_or(0.0, |(low, high)| high - low);
    let period = DVec2::new(size(sides.left, sides.right), size(sides.floor, sides.ceiling));
    let places = |world: &World| -> Vec<DVec2> {
        let unwrapped = |ball: carom::BallState| {
            DVec2::from(ball.position) + period * DVec2::from(ball.image.map(|image| image as f64))
        };
        world.iter_balls().take(count).map(unwrapped).collect()
    };
    let (mut distances, mut before) = (vec![0.0; count], places(&world));
    for chord in 1..=CHORDS {
        let time = start.time() + (end - start.time()) * f64::from(chord) / f64::from(CHORDS);
        while world.time() < time {
            world.advance(Goal::time(time).or_impact()).ok()?;
            let now = places(&world);
            for ball in 0..count {
                distances[ball] += now[ball].distance(before[ball]);
            }
            before = now;
        }
    }
    Some(distances)
}

/// What a gas has taken in and given out.
#[derive(Clone, Copy, Debug)]
pub struct HeatAccount {
    /// The net heat from each thermal side and from the bath in each stroke, summed where it is positive. A stroke
    /// lasts from one of the scene's changes to the next.
    pub heat_in: f64,
    pub work_out: f64,
    /// The lowest and the highest kT of any side or the bath.
    temperatures: [f64; 2],
    /// Whether the box and the temperatures are as they were at the start.
    pub is_cycle: bool,
}

impl HeatAccount {
    /// From `start` to the time `end`. If `events` are too few to get there, they become zero.
    pub fn of(start: &World, end: f64, events: &mut u64) -> Option<Self> {
        let changes = start.scene().changes.iter().map(|change| change.time);
        let mut stroke_ends: Vec<f64> =
            changes.filter(|&time| start.time() < time && time < end).chain([end]).collect();
        stroke_ends.sort_by(f64::total_cmp);
        stroke_ends.dedup();
        let allowed = *events / stroke_ends.len() as u64;
        let (mut world, mut heat_in, mut temperatures) = (start.clone(), 0.0, [f64::INFINITY, 0.0f64]);
        for time in stroke_ends {
            for temperature in thermostats(&world).into_iter().flatten() {
                temperatures = [temperatures[0].min(temperature), temperatures[1].max(temperature)];
            }
            let before = heats(&world);
            if world.advance(Goal::time(time).or_events(allowed.max(1))).ok()? == Stop::Events {
                *events = 0;
                return None;
            }
            heat_in +=
                heats(&world).iter().zip(before).map(|(now, before)| (now - before).max(0.0)).sum::<f64>();
        }
        let is_back =
            start.sides().iter().zip(world.sides()).all(|(first, last)| {
                cleaned(last.position - first.position, 1.0 + first.position.abs()) == 0.0
            });
        let is_cycle = is_back && thermostats(&world) == thermostats(start);
        Some(Self { heat_in, work_out: start.work() - world.work(), temperatures, is_cycle })
    }

    /// In percent. Only whole cycles have one: a gas that just expands could turn all its heat into work.
    pub fn efficiency(&self) -> Option<f64> {
        (self.is_cycle && self.heat_in > 0.0).then(|| 100.0 * self.work_out / self.heat_in)
    }

    /// Carnot's efficiency in percent, between the lowest and the highest temperature.
    pub fn carnot(&self) -> Option<f64> {
        let [cold, hot] = self.temperatures;
        (hot > 0.0).then(|| 100.0 * (1.0 - cold / hot))
    }
}

/// The kT of each side, and then of the bath.
fn thermostats(world: &World) -> Vec<Option<f64>> {
    let bath = world.settings().bath.filter(|bath| bath.rate > 0.0).map(|bath| bath.temperature);
    world.sides().iter().map(|side| side.temperature).chain([bath]).collect()
}

/// The heat so far from each side, and then from the bath.
fn heats(world: &World) -> Vec<f64> {
    let mut heats: Vec<f64> = world.sides().iter().map(|side| side.heat).collect();
    heats.push(world.heat() - heats.iter().sum::<f64>());
    heats
}
