//! Runs a copy of a world to a set time, a slice of work at a time, and keeps its [`Tally`].

use carom::{Error, Goal, Stop, World};

use super::pace::time_scale;
use super::tally::Tally;

/// The events in one slice of a search ahead. They take about a hundredth of a second.
pub const SLICE: u64 = 10_000;
/// A run takes at least this many steps, so that it soon notices a force that begins without an impact.
const FEWEST_STEPS: f64 = 2000.0;
/// The longest step of a run, as a share of the [`time_scale`]. A pendulum's path is then right to 1e-4.
const LONGEST_STEP: f64 = 0.005;

#[derive(Clone, Debug)]
pub struct TalliedRun {
    pub tally: Tally,
    world: World,
    /// The ids of the balls whose journeys are tallied.
    balls: Vec<usize>,
    /// The times at which the run starts and ends.
    span: [f64; 2],
    /// The events that the run has been allowed so far, in slices that it has used up.
    pub spent: u64,
}

impl TalliedRun {
    pub fn new(start: &World, balls: &[usize], end: f64) -> Self {
        let (tally, span) = (Tally::new(start, balls), [start.time(), end]);
        Self { tally, world: start.clone(), balls: balls.to_vec(), span, spent: 0 }
    }

    /// Does a slice of about this many `events`. Returns whether the run has reached its end.
    pub fn go_on(&mut self, events: u64) -> Result<bool, Error> {
        // Stopping at an impact and tallying it costs about as much as two events.
        for _ in 0..events.div_ceil(2) {
            let until = self.next_stop();
            let goal = Goal::time(until).or_events(events);
            match self.world.advance(if self.balls.is_empty() { goal } else { goal.or_impact() })? {
                Stop::Events => break,
                Stop::Impact(impact) => self.tally.add(&self.world, Some(&impact)),
                _ => {
                    self.tally.add(&self.world, None);
                    // Without balls to follow, one step goes all the way to a change, and may have taken nearly the whole slice.
                    if until >= self.span[1] || self.balls.is_empty() {
                        return Ok(until >= self.span[1]);
                    }
                }
            }
        }
        self.spent += events;
        Ok(false)
    }

    /// The time of the scene's next change, or of the next point of a ball's path, or else the end.
    fn next_stop(&self) -> f64 {
        let (world, [start, end], now) = (&self.world, self.span, self.world.time());
        let changes = world.scene().changes.iter().map(|change| change.time);
        let mut until = changes.filter(|&time| time > now).fold(end, f64::min);
        if !self.balls.is_empty() && !world.is_at_rest() {
            let steps = self.balls.iter().map(|&ball| LONGEST_STEP * time_scale(world, ball));
            let step = steps.fold((end - start) / FEWEST_STEPS, f64::min);
            until = until.min((now + step).max(now.next_up()));
        }
        until.max(now)
    }
}
