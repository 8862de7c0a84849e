//! Follows a run, for the graphs and the table of impacts.

use carom::{Body, Error, Impact, ImpactKind, Joint, World};
use carom_draw::kit::FEW;
use carom_draw::{Playback, Progress};
use glam::DVec2;

use super::sample::{Followed, Sample};
use super::samples::Samples;
use super::table::{MOST_WATCHED, Table};
use crate::arrows::typical_speed;
use crate::problem::Problem;

/// How many balls are followed unless one is chosen, and how many joints.
const FOLLOWED: usize = 6;

/// What has happened in a run, as far as it has ever been played.
#[derive(Clone, Debug)]
pub struct Record {
    samples: Samples,
    /// The farthest place at which the run has stopped.
    last: Sample,
    pub(super) followed: Followed,
    table: Table,
    typical_speed: f64,
    loudness: f64,
}

impl Record {
    /// For a run that starts with `world`. It follows the first few balls, strings and rods.
    pub fn new(world: &World) -> Self {
        Self::following(world, (0..world.ball_count().min(FOLLOWED)).collect(), |_| true)
    }

    /// Like [`Record::new`], but follows the one ball with this name or number and its joints, if `name` is not empty.
    pub fn of_ball(world: &World, name: &str) -> Result<Self, Problem> {
        let (name, count) = (name.trim(), world.ball_count());
        if name.is_empty() {
            return Ok(Self::new(world));
        }
        let named = (0..count).find(|&ball| world.name(Body::Ball(ball)).eq_ignore_ascii_case(name));
        let ball = named.or(name.trim_start_matches('#').parse().ok()).filter(|&ball| ball < count);
        let ball = ball.ok_or(Problem::about("no_ball", name))?;
        Ok(Self::following(world, vec![ball], |joint| joint.ball == ball || joint.other == Body::Ball(ball)))
    }

    fn following(world: &World, balls: Vec<usize>, is_followed: impl Fn(&Joint) -> bool) -> Self {
        let joints =
            world.joints().into_iter().filter(is_followed).filter_map(|joint| joint.id).take(FOLLOWED);
        let followed = Followed { balls, joints: joints.collect() };
        let last = Sample::of(world, (world.time(), 0, 0), &followed);
        let (samples, typical_speed) = (Samples::new(last.clone()), typical_speed(world));
        Self { samples, last, followed, table: Table::default(), typical_speed, loudness: 0.0 }
    }

    /// [`Playback::step`], which also writes down whatever has not been seen before. It has the
    /// impacts watched, so a caller who plays the run must take them.
    pub fn step(&mut self, playback: &mut Playback) -> Result<Progress, Error> {
        let (from, count) = (playback.rank(), playback.world().ball_count());
        let plan = self.samples.plan(from, playback.target_time());
        playback.watch_impacts(count <= MOST_WATCHED);
        let progress = playback.step_until(plan.tick_time)?;
        let (world, to) = (playback.world(), playback.rank());
        let impact = playback.latest_impact().filter(|_| to > from && playback.hits() > from.2);
        impact.inspect(|impact| self.hear(impact));
        let impact = impact.filter(|_| count <= MOST_WATCHED);
        if let Some(impact) = impact.filter(|_| to > self.samples.reached()) {
            self.table.add(impact, playback.hits());
        }
        // The totals take every ball, which is too much work for each impact of a gas.
        let is_followed = |impact: &&Impact| {
            count <= FEW || impact.balls.iter().any(|ball| self.followed.balls.contains(&ball.ball))
        };
        if to > from {
            self.samples.add(plan, to, || match impact.filter(is_followed) {
                Some(impact) => Sample::around(impact, world, to, &self.followed).into(),
                None if to.0 == plan.tick_time || to.1 > from.1 => {
                    vec![Sample::of(world, to, &self.followed)]
                }
                None => Vec::new(),
            });
        }
        if progress != Progress::Working && to > self.last.rank {
            self.last = self.present(playback);
        }
        Ok(progress)
    }

    /// Forgets what came after the present. Call this when the hand has acted, or the run was reset.
    pub fn cut(&mut self, playback: &Playback) {
        self.last = self.present(playback);
        self.samples.cut(playback.rank(), false);
        self.samples.push(self.last.clone());
        self.table.cut(playback.hits());
    }

    /// The record of a run that has gone straight to where `playback` stands.
    pub fn until(&self, playback: &Playback) -> Self {
        let mut record = Self { last: self.present(playback), ..self.clone() };
        record.samples.cut(playback.rank(), true);
        record.table.cut(playback.hits());
        record
    }

    /// The latest time that the run has reached.
    pub fn end(&self) -> f64 {
        self.samples.reached().0
    }

    /// The same, without any stretch at the end in which nothing moves.
    pub(super) fn end_of_motion(&self) -> f64 {
        let still = self.samples().rev().take_while(|sample| sample.kinetic + sample.rotational == 0.0);
        still.last().map_or(self.end(), Sample::time)
    }

    pub(super) fn present(&self, playback: &Playback) -> Sample {
        Sample::of(playback.world(), playback.rank(), &self.followed)
    }

    /// In the order of the run.
    pub(super) fn samples(&self) -> impl DoubleEndedIterator<Item = &Sample> + Clone {
        let is_beyond = self.samples.iter().next_back().is_none_or(|latest| latest.rank < self.last.rank);
        self.samples.iter().chain(is_beyond.then_some(&self.last))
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
        self.samples().count()
    }

    fn hear(&mut self, impact: &Impact) {
        let changes = impact.balls.iter().map(|ball| DVec2::from(ball.after).distance(ball.before.into()));
        let speeds = impact.contacts.iter().map(|contact| match contact.kind() {
            ImpactKind::Burst => changes.clone().fold(0.0, f64::max),
            ImpactKind::Joint => contact.normal_speed.abs(),
            _ => -contact.normal_speed,
        });
        let speed = speeds.fold(0.0, f64::max);
        self.loudness = self.loudness.max(speed / self.typical_speed).min(1.0);
    }
}
