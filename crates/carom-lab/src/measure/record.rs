//! Follows a run, for the graphs and the table of impacts.

use carom::{Body, Error, Impact, ImpactBall, ImpactKind, Joint, World};
use carom_draw::Problem;
use carom_draw::kit::{FEW, ball_ink, count_below, id_of};
use carom_draw::quantity::typical_speed;
use carom_draw::quantity::{OFFERED, Observation, Quantity, Subject, Tally};
use carom_draw::{Ink, Playback, Progress};
use glam::DVec2;

use super::sample::Sample;
use super::samples::Samples;
use super::table::{MOST_WATCHED, Table};

/// What has happened in a run, as far as it has ever been played.
#[derive(Clone, Debug)]
pub struct Record {
    samples: Samples,
    /// The sample at the farthest point at which the run has stopped.
    last: Sample,
    /// The ids of the balls that have curves of their own.
    pub(super) balls: Vec<usize>,
    /// Their colours, which the world no longer knows once a sink has taken them.
    inks: Vec<Ink>,
    /// What can be graphed, in the order of a sample's values. The quantities that need forces come last.
    pub(super) quantities: Vec<Quantity>,
    /// How many of the `quantities` are sampled.
    sampled: usize,
    table: Table,
    typical_speed: f64,
    loudness: f64,
    /// The scene's simulated seconds for each second on the screen.
    pub(super) pace: f64,
}

impl Record {
    /// Creates the record of a run that starts with `world`. It follows the first few balls and joints.
    pub fn new(world: &World) -> Self {
        Self::following(world, world.ids().take(OFFERED).collect(), |_| true)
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
        Ok(Self::following(world, vec![id_of(world, ball)], |joint| {
            joint.ball == ball || joint.other == Body::Ball(ball)
        }))
    }

    fn following(world: &World, balls: Vec<usize>, is_followed: impl Fn(&Joint) -> bool) -> Self {
        let joints =
            world.joints().into_iter().filter(is_followed).filter_map(|joint| Some(joint.id?.into()));
        let subjects = Subject::list(world.scene(), balls.iter().copied(), joints).into_iter();
        let all = subjects.flat_map(|subject| Quantity::all_of(subject, world.scene()));
        let mut quantities: Vec<_> = all.filter(|each| !each.is_vector()).collect();
        quantities.sort_by_key(|each| each.needs_forces());
        let sampled = quantities.partition_point(|each| !each.needs_forces());
        Self::sampling(world, balls, quantities, sampled)
    }

    /// A new record of a run that starts with `world`, which follows the same balls and samples their forces and
    /// accelerations too. That costs a solve of all contacts for each sample, so other records leave them out.
    pub fn with_forces(&self, world: &World) -> Self {
        Self::sampling(world, self.balls.clone(), self.quantities.clone(), self.quantities.len())
    }

    /// Whether it samples all that can be graphed.
    pub fn has_forces(&self) -> bool {
        self.sampled == self.quantities.len()
    }

    fn sampling(world: &World, balls: Vec<usize>, quantities: Vec<Quantity>, sampled: usize) -> Self {
        let (tally, rank) = (Tally::new(world, &balls), (world.time(), 0, 0));
        let last = Sample::of(&Observation::of(world, Some(&tally)), rank, &quantities[..sampled]);
        let (samples, typical_speed) = (Samples::new(last.clone(), world.scene().pace), typical_speed(world));
        Self {
            samples,
            last,
            inks: balls.iter().map(|&id| ball_ink(world, count_below(world, id))).collect(),
            balls,
            quantities,
            sampled,
            table: Table::default(),
            typical_speed,
            loudness: 0.0,
            pace: world.scene().pace,
        }
    }

    /// Calls [`Playback::step`], and records any part of the run that is new. It makes the playback keep its impacts,
    /// so a caller who plays the run must take them.
    pub fn step(&mut self, playback: &mut Playback) -> Result<Progress, Error> {
        let (from, count) = (playback.rank(), playback.world().ball_count());
        let plan = self.samples.plan(from, playback.target_time());
        playback.watch_impacts(count <= MOST_WATCHED);
        let progress = playback.step_until(plan.tick_time)?;
        let to = playback.rank();
        let has_hit = to > from && playback.hits() > from.2;
        let mut impact = if has_hit { playback.latest_impact() } else { None };
        if let Some(latest) = impact {
            self.hear(latest);
            if count <= MOST_WATCHED && to > self.samples.reached() {
                self.table.add(playback.world(), latest, playback.hits());
            }
            // A sample passes over every ball, which is too much work for each impact of a gas.
            let has_curve = |part: &ImpactBall| self.balls.contains(&id_of(playback.world(), part.ball));
            let is_followed = count <= FEW || latest.balls.iter().any(has_curve);
            if count > MOST_WATCHED || !is_followed {
                impact = None;
            }
        }
        if to > from {
            let is_due = impact.is_some() || to.0 == plan.tick_time || to.1 > from.1;
            let is_wanted = is_due && self.samples.wants(plan, to);
            let samples = if is_wanted { self.take_samples(playback, impact) } else { Vec::new() };
            self.samples.add(plan, to, samples);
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

    /// Returns a copy of the record that ends at the present time of `playback`.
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

    /// The time at which everything last stopped moving, or else [`Record::end`].
    pub(super) fn end_of_motion(&self) -> f64 {
        let still = self.samples().rev().take_while(|sample| sample.is_still);
        still.last().map_or(self.end(), Sample::time)
    }

    pub(super) fn present(&self, playback: &Playback) -> Sample {
        self.take_samples(playback, None).remove(0)
    }

    /// The sample of the present. If that is just after an `impact`, the sample of the instant before comes first.
    fn take_samples(&self, playback: &Playback, impact: Option<&Impact>) -> Vec<Sample> {
        let (world, rank) = (playback.world(), playback.rank());
        let mut tally = self.samples.tally_at(rank).cloned();
        if let Some(tally) = &mut tally {
            tally.add(world, impact);
        }
        let now = Observation::of(world, tally.as_ref());
        let before = impact.map(|impact| now.before(impact));
        before
            .iter()
            .chain([&now])
            .map(|each| Sample::of(each, rank, &self.quantities[..self.sampled]))
            .collect()
    }

    pub(super) fn samples(&self) -> impl DoubleEndedIterator<Item = &Sample> + Clone {
        let is_beyond = self.samples.iter().next_back().is_none_or(|latest| latest.rank < self.last.rank);
        self.samples.iter().chain(is_beyond.then_some(&self.last))
    }

    /// The colour of the followed ball with this id.
    pub(super) fn ink_of(&self, id: usize) -> Ink {
        self.balls.iter().position(|&each| each == id).map_or(Ink::Ball, |index| self.inks[index])
    }

    /// The table of impacts.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// How hard the hardest impact since the last call was, from 0 to 1.
    pub fn take_loudness(&mut self) -> f64 {
        std::mem::take(&mut self.loudness)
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
