//! What is measured in the present run: the record for the graphs, and the scene's results.

use carom::World;
use carom_draw::Playback;
use carom_draw::Problem;
use carom_draw::reading::Results;

use crate::measure::{Graph, Record};

/// Keeps a [`Record`] and the [`Results`] up to date when the run is restarted, or changed by the hand.
#[derive(Debug)]
pub struct Recorder {
    /// The run so far.
    pub record: Record,
    /// The scene's results. They look only a little way ahead until [`Recorder::finish_results`].
    pub results: Results,
    /// A number that changes whenever the results are started again.
    pub revision: u32,
    /// The name of the ball that graphs follow, or empty for the first few. A new name counts from the next restart.
    pub followed_ball: String,
    /// Whether the graph that is shown needs a record with forces.
    wants_forces: bool,
}

impl Recorder {
    pub(super) fn new(world: &World) -> Self {
        Self {
            record: Record::new(world),
            results: Results::quick(),
            revision: 0,
            followed_ball: String::new(),
            wants_forces: false,
        }
    }

    /// Starts the record again for the ball with this name. `playback` then has to repeat the run.
    pub fn follow(&mut self, name: &str, playback: &mut Playback) -> Result<(), Problem> {
        self.record = self.record_of(playback.start(), name)?;
        self.followed_ball = name.trim().to_owned();
        playback.run_again();
        Ok(())
    }

    /// Makes the record ready for `graph`. Returns true if it had to start again, and `playback` has to repeat the run.
    pub fn prepare(&mut self, graph: Graph, playback: &mut Playback) -> bool {
        self.wants_forces = graph.needs_forces();
        let starts_again = self.wants_forces && !self.record.has_forces();
        if starts_again {
            self.record = self.record.with_forces(playback.start());
            playback.run_again();
        }
        starts_again
    }

    fn record_of(&self, world: &World, ball: &str) -> Result<Record, Problem> {
        let record = Record::of_ball(world, ball)?;
        Ok(if self.wants_forces { record.with_forces(world) } else { record })
    }

    /// Has the results run as far ahead as they need, whenever they are read.
    pub fn finish_results(&mut self) {
        self.results = Results::default();
    }

    pub(super) fn restart(&mut self, world: &World) {
        if let Ok(record) = self.record_of(world, &self.followed_ball) {
            self.record = record;
        } else {
            self.followed_ball.clear();
            return self.restart(world);
        }
        self.renew_results();
    }

    /// Forgets what came after the point where `playback` stands.
    pub(super) fn cut(&mut self, playback: &Playback) {
        self.record.cut(playback);
        self.renew_results();
    }

    fn renew_results(&mut self) {
        (self.results, self.revision) = (Results::quick(), self.revision.wrapping_add(1));
    }
}
