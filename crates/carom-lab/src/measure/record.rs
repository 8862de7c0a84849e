//! Follows a run, in bounded memory.

use carom::{Body, Error, Impact, World};
use carom_draw::kit::FEW;
use carom_draw::{Playback, Progress};

use super::sample::Sample;
use super::table::Table;
use crate::bench::typical_speed;
use crate::problem::Problem;

/// The time between samples, in seconds, until this share of the time so far is more.
const SPACING: f64 = 1.0 / 60.0;
const SPACING_SHARE: f64 = 1.0 / 20_000.0;
/// With this many samples, the older half is thinned out. That takes over four minutes, or 8,000 impacts.
const MOST_SAMPLES: usize = 16_384;
/// Among more balls, stopping at every impact would slow the run.
pub const MOST_WATCHED: usize = 500;
/// How many balls are followed unless one is chosen.
const FOLLOWED: usize = 6;

/// What has happened in a run, as far as it has ever been played.
#[derive(Clone, Debug)]
pub struct Record {
    /// In the order of the run, and never empty.
    pub(super) samples: Vec<Sample>,
    pub(super) followed: Vec<usize>,
    /// The hits up to which impacts have been seen.
    hits: u64,
    table: Table,
    typical_speed: f64,
    loudness: f64,
}

impl Record {
    /// For a run that starts with `world`. It follows the first few balls.
    pub fn new(world: &World) -> Self {
        Self::following(world, (0..world.ball_count().min(FOLLOWED)).collect())
    }

    /// Like [`Record::new`], but follows the one ball with this name or number, if `name` is not empty.
    pub fn of_ball(world: &World, name: &str) -> Result<Self, Problem> {
        let (name, count) = (name.trim(), world.ball_count());
        if name.is_empty() {
            return Ok(Self::new(world));
        }
        let named = (0..count).find(|&ball| world.name(Body::Ball(ball)).eq_ignore_ascii_case(name));
        let ball = named.or(name.trim_start_matches('#').parse().ok()).filter(|&ball| ball < count);
        Ok(Self::following(world, vec![ball.ok_or(Problem::about("no_ball", name))?]))
    }

    fn following(world: &World, followed: Vec<usize>) -> Self {
        let samples = vec![Sample::of(world, 0, &followed)];
        Self {
            samples,
            followed,
            hits: 0,
            table: Table::default(),
            typical_speed: typical_speed(world),
            loudness: 0.0,
        }
    }

    /// [`Playback::step`], which also writes down whatever has not been seen before. It has the
    /// impacts watched, so a caller who plays the run must take them.
    pub fn step(&mut self, playback: &mut Playback) -> Result<Progress, Error> {
        let (hits_before, count) = (playback.hits(), playback.world().ball_count());
        let due = self.end() + SPACING.max(self.end() * SPACING_SHARE);
        playback.watch_impacts(count <= MOST_WATCHED);
        let progress = playback.step_until(due.max(playback.world().time().next_up()))?;
        if progress == Progress::NoImpact {
            // The search has gone far ahead and come back.
            self.cut(playback);
            return Ok(progress);
        }
        let (world, hits) = (playback.world(), playback.hits());
        if let Some(impact) = playback.latest_impact().filter(|_| hits > hits_before) {
            self.hear(impact);
            if hits > self.hits && count <= MOST_WATCHED {
                self.table.add(impact, hits);
                // The totals take every ball, which is too much work for each impact of a gas.
                if count <= FEW || impact.balls.iter().any(|ball| self.followed.contains(&ball.ball)) {
                    self.samples.extend(Sample::around(impact, world, [hits_before, hits], &self.followed));
                }
            }
        }
        self.hits = self.hits.max(hits);
        if world.time() >= due && world.time() > self.end() {
            self.samples.push(Sample::of(world, hits, &self.followed));
        }
        if self.samples.len() >= MOST_SAMPLES {
            self.thin_out();
        }
        Ok(progress)
    }

    /// Forgets what came after the present. Call this when the hand has acted, or the run was reset.
    pub fn cut(&mut self, playback: &Playback) {
        let (time, hits) = (playback.world().time(), playback.hits());
        self.samples.retain(|sample| {
            sample.hits <= hits && (sample.time < time || sample.time == time && sample.is_jump)
        });
        self.samples.push(Sample::of(playback.world(), hits, &self.followed));
        self.table.cut(hits);
        self.hits = hits;
    }

    /// The latest time that the run has reached.
    pub fn end(&self) -> f64 {
        self.samples.last().map_or(0.0, |sample| sample.time)
    }

    /// The impacts.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// How hard the hardest impact since the last call was, from 0 to 1.
    pub fn take_loudness(&mut self) -> f64 {
        std::mem::take(&mut self.loudness)
    }

    /// How many samples it holds.
    pub fn sample_count(&self) -> usize {
        self.samples.len()
    }

    fn hear(&mut self, impact: &Impact) {
        let speed = impact.contacts.iter().map(|contact| -contact.normal_speed).fold(0.0, f64::max);
        self.loudness = self.loudness.max(speed / self.typical_speed).min(1.0);
    }

    /// Drops every other instant of the older half. The two sides of a jump stay or go together.
    fn thin_out(&mut self) {
        let newer = self.samples.split_off(MOST_SAMPLES / 2);
        let instants = self.samples.chunk_by(|a, b| a.time == b.time).step_by(2);
        let mut kept: Vec<Sample> =
            instants.flat_map(|all| all[..1].iter().chain(all[1..].last())).cloned().collect();
        kept.extend(newer);
        self.samples = kept;
    }
}
