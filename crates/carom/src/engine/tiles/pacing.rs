//! Decides whether a window saves time, how long it is, and how the world is cut. None of this changes a result.

use std::f64::consts::PI;

use glam::DVec2;
use rayon::prelude::*;

use super::plan::{Verdict, Window};
use super::tile::{BAND, MOST_OVERRUN};
use super::tiling::Tiling;
use crate::engine::goal::Goal;
use crate::engine::state::State;
use crate::geometry::Time;
use crate::model::{ActingSide, MotionMode};
use crate::threads::Threads;

/// The most balls in a tile. Larger tiles are slower per event, and running them at once would double the memory.
const MOST_BALLS_IN_A_TILE: f64 = 140_000.0;
const MOST_TILES_ALONG: usize = 32;
/// The number of balls that are sampled to plan a window.
const SAMPLE: usize = 4096;
/// The lengths of window to choose from, in hits on each ball.
const LENGTHS: [f64; 8] = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0];
/// The mean number of events for each hit on a ball, including the crossings of grid cells.
const EVENTS_PER_HIT: f64 = 1.6;
/// Setting up a tile costs as much as this many hits on each of its balls.
const SETTING_UP: f64 = 0.9;
/// The distance that an error spreads in one hit, in units of the mean diameter plus the mean free path.
const SPREAD: f64 = 1.7;
/// The number of hits by which the furthest reach of an error is ahead of that estimate.
const HEAD_START: f64 = 3.0;
/// The halo narrows during a window. Its mean width is the width needed for this share of the window's hits.
const MEAN_HALO: f64 = 0.6;
/// A window is tried only if its estimated time is at most this share of the time on one thread.
const LARGEST_SHARE: f64 = 0.85;

/// Corrections to the planning estimates, learnt from earlier windows.
#[derive(Clone, Debug)]
pub struct Pacing {
    /// The number of consecutive windows that were discarded.
    failures: u32,
    /// The factors by which the rate of hits, and the halo that is needed, exceed their estimates from kinetic theory.
    rate_factor: f64,
    halo_factor: f64,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { failures: 0, rate_factor: 1.0, halo_factor: 1.0 }
    }
}

/// The number of events to run on one thread when no window saves time. It is large enough to make planning negligible.
pub fn wait_after_no_plan(balls: usize) -> u64 {
    (balls / 2).max(16 * SAMPLE) as u64
}

impl Pacing {
    /// Corrects the estimates by how a window has turned out. Returns the events to follow on one thread before the next.
    pub fn learn(&mut self, window: &Window, verdict: &Verdict, balls: usize) -> u64 {
        let mut may_retry = self.failures < 2;
        match *verdict {
            Verdict::Taken { hits } => {
                self.rate_factor *= (hits / window.hits).clamp(0.5, MOST_OVERRUN);
                (self.halo_factor, self.failures) = ((0.99 * self.halo_factor).max(1.0), 0);
                return 0;
            }
            Verdict::SeamsDiffer => self.halo_factor = (1.25 * self.halo_factor).min(8.0),
            Verdict::TooLong => self.rate_factor *= MOST_OVERRUN,
            Verdict::NotLocal | Verdict::Interrupted => may_retry = false,
        }
        self.failures += 1;
        // The wait doubles each time, so a world that cannot be split wastes ever less of its time on windows.
        if may_retry { 0 } else { window.events.max(balls as u64) << self.failures.min(20) }
    }

    /// Plans the next window. Returns `None` if one thread will do as well, or the world cannot be split.
    pub fn plan(&self, state: &State, goal: Goal, threads: &Threads) -> Option<Window> {
        let (count, until) =
            (state.balls().count() as f64, Time::from_seconds(goal.time).min(state.agenda.next_time()));
        let survey = Survey::of(state)?;
        let rate = survey.rate_of_hits(count) * self.rate_factor;
        let (span, affordable) = (until.since(state.now), goal.events as f64 / (EVENTS_PER_HIT * count));
        if !rate.is_finite() || (rate * span).min(affordable) < LENGTHS[0] {
            return None;
        }
        let diameter = threads.pool()?.install(|| diameter_if_splittable(state))?;
        let spread = SPREAD * self.halo_factor * (survey.mean_diameter + survey.speed / rate);
        let halo = |hits: f64| BAND * diameter + spread * (hits + HEAD_START);
        // The time up to `until` is cut into equal windows, so that no short one is left at the end.
        let lengths = LENGTHS.map(|hits| rate * span / (rate * span / hits.min(affordable)).ceil());
        let along = || 1..=MOST_TILES_ALONG;
        let counts = along().flat_map(|columns| along().map(move |rows| [columns, rows]));
        let share_of_time = |hits: f64, counts: [usize; 2]| {
            let tiles = counts[0] * counts[1];
            let widths = (0..2).filter(|&axis| counts[axis] > 1).map(|axis| {
                let seams = counts[axis] - usize::from(!state.rules.space.wraps().test(axis));
                1.0 + 2.0 * seams as f64 * halo(MEAN_HALO * hits) / survey.extent[axis]
            });
            widths.product::<f64>() * (1.0 + SETTING_UP / hits) * tiles.div_ceil(threads.count()) as f64
                / tiles as f64
        };
        let (share, hits, counts) = counts
            .filter(|counts| count <= MOST_BALLS_IN_A_TILE * (counts[0] * counts[1]) as f64)
            .flat_map(|counts| lengths.map(|hits| (share_of_time(hits, counts), hits, counts)))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let tiling = Tiling::new(state.rules.space, &survey.coordinates, counts, halo(hits));
        let end = if 1.5 * hits > rate * span { until } else { state.now.after(hits / rate) };
        let events = (EVENTS_PER_HIT * hits * count) as u64;
        let pays = share <= LARGEST_SHARE && end > state.now && tiling.has_room(2.0 * BAND * diameter);
        pays.then_some(Window { tiling, end, last_halo: halo(0.0), diameter, hits, events })
    }
}

/// Estimates of the world's extent, ball size and speed, from a sample of its balls.
pub(super) struct Survey {
    /// For each axis, the balls' coordinates in order.
    pub coordinates: [Vec<f64>; 2],
    extent: DVec2,
    mean_diameter: f64,
    speed: f64,
}

impl Survey {
    /// Samples the balls. Returns `None` if the world has something that acts beyond a ball's neighbours.
    pub fn of(state: &State) -> Option<Self> {
        let (State { rules, now, .. }, balls) = (state, state.balls());
        let is_still = |side: &ActingSide| {
            !side.is_piston()
                && balls.path(side.handle).is_still()
                && side.room.depths.is_none_or(|[_, next]| next.is_infinite())
        };
        let is_splittable = !rules.forces.has_resistance()
            && rules.bath_rate == 0.0
            && state.crowd.next_step() == Time::NEVER
            && balls.joints.is_empty()
            && !state.has_machines()
            && !balls.may_feel_varying_forces(&rules.forces)
            && balls.sides.all.iter().all(is_still);
        if !is_splittable {
            return None;
        }
        // Step through the balls by the golden ratio, so that the sample cannot line up with a lattice.
        let picks = (0..SAMPLE)
            .map(|pick| ((pick as f64 * 0.618_033_988_749_895).fract() * balls.len() as f64) as usize);
        let (mut coordinates, mut diameters, mut squares) = ([Vec::new(), Vec::new()], 0.0, 0.0);
        for ball in picks.filter(|&ball| balls.is_free(ball)) {
            let (position, velocity) = balls.path(ball).at(*now);
            (0..2).for_each(|axis| coordinates[axis].push(rules.space.wrap(position)[axis]));
            diameters += 2.0 * balls.radius(ball);
            squares += velocity.length_squared();
        }
        coordinates.iter_mut().for_each(|coordinates| coordinates.sort_unstable_by(f64::total_cmp));
        let count = Some(coordinates[0].len()).filter(|&count| count > 0)?;
        // The extent is estimated from the first and the last decile, so that a few stray balls do not count.
        let extent = coordinates.each_ref().map(|x| (x[count * 9 / 10] - x[count / 10]) / 0.8).into();
        let (mean_diameter, speed) = (diameters / count as f64, (squares / count as f64).sqrt());
        Some(Self { coordinates, extent, mean_diameter, speed })
    }

    /// The hits on one ball in a second, by Enskog's theory with Henderson's contact value.
    fn rate_of_hits(&self, balls: f64) -> f64 {
        let (diameter, extent) = (self.mean_diameter, self.extent + self.mean_diameter);
        let density = balls / extent.element_product();
        let fraction = (0.25 * PI * density * diameter * diameter).min(0.8);
        let contact_value = (1.0 - 7.0 / 16.0 * fraction) / ((1.0 - fraction) * (1.0 - fraction));
        (2.0 * PI).sqrt() * density * diameter * self.speed * contact_value
    }
}

/// Returns the value for [`Window::diameter`], or `None` unless every ball is in free flight.
pub fn diameter_if_splittable(state: &State) -> Option<f64> {
    let balls = state.balls();
    let size = |ball: usize| match balls.mode(ball) {
        None => {
            let touch = state.rules.scale.limits(balls.motions()[ball].position.abs().max_element()).touch;
            Some(2.0 * balls.radius(ball) + 16.0 * touch)
        }
        Some(MotionMode::Removed | MotionMode::Side) => Some(0.0),
        Some(_) => None,
    };
    (0..balls.len()).into_par_iter().map(size).try_reduce(|| 0.0, |a, b| Some(a.max(b)))
}
