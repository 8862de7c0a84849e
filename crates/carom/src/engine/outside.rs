//! What is done to a world from outside: the hand, a push, and balls that come and go.

use glam::DVec2;

use super::{Engine, Setback};
use crate::contact::cluster::Cluster;
use crate::flight::Flight;
use crate::geometry::path::Path;
use crate::model::balls::{Balls, Hold};
use crate::model::body::Other;
use crate::scene::Scene;

impl Engine {
    /// Puts `ball` in the hand at `position`. Whatever leaned on it, or touches it there, starts anew.
    pub fn hold(&mut self, ball: usize, position: Option<DVec2>) -> Result<(), Setback> {
        self.halt_around(ball)?;
        let position = position.unwrap_or(self.balls().state(ball, self.now).0);
        self.crowd.unlink(ball);
        self.flight.restrain(ball, &Path::endless(self.now, position, DVec2::ZERO, DVec2::ZERO), Hold::Hand);
        self.flight.stop_spin(ball, self.now);
        self.flight.forecast(ball, self.now);
        self.halt_around(ball)?;
        self.settle_quietly();
        Ok(())
    }

    /// Lets every held ball go, with no velocity.
    pub fn release(&mut self) -> Result<(), Setback> {
        let held: Vec<usize> = (0..self.balls().len()).filter(|&ball| self.balls().is_held(ball)).collect();
        for ball in held {
            self.disturb_crowd();
            self.flight.halt(ball, self.now, self.balls().path(ball).position, DVec2::ZERO);
        }
        self.halt_leaning(&|balls, other| balls.is_halted(other))?;
        self.settle_quietly();
        Ok(())
    }

    /// Changes the momentum of a ball that is not held.
    pub fn push(&mut self, ball: usize, impulse: DVec2) -> Result<(), Setback> {
        self.halt_around(ball)?;
        let ((position, velocity), rim) =
            (self.balls().state(ball, self.now), self.balls().rim_speed(ball, self.now));
        self.flight.turn(ball, self.now, rim, 0.0);
        self.crowd.unlink(ball);
        self.flight.halt(ball, self.now, position, velocity + impulse / self.balls().material(ball).mass);
        self.settle_quietly();
        Ok(())
    }

    /// Takes in the ball that `add` appends.
    pub fn add(&mut self, scene: &Scene, add: impl FnOnce(&mut Balls)) -> Result<(), Setback> {
        self.change_balls(scene, add);
        self.tally.visitor_seconds -= self.now.seconds();
        self.halt_around(self.balls().len() - 1)?;
        self.settle_quietly();
        Ok(())
    }

    /// Takes a ball away. Those after it move down by one.
    pub fn remove(&mut self, scene: &Scene, ball: usize) -> Result<(), Setback> {
        self.halt_around(ball)?;
        let renumber = |other: usize| other - usize::from(other > ball);
        self.clusters.renumber(&renumber);
        self.crowd.renumber(ball, &renumber);
        self.tally.visitor_seconds += self.now.seconds();
        self.change_balls(scene, |balls| balls.remove(ball, &renumber));
        self.settle_quietly();
        Ok(())
    }

    /// The tolerances follow the smallest ball, as they do when a snapshot is resumed.
    fn change_balls(&mut self, scene: &Scene, change: impl FnOnce(&mut Balls)) {
        let mut balls = self.balls().clone();
        change(&mut balls);
        self.rules = scene.rules(balls.smallest_radius());
        self.flight = Flight::new(balls, &self.rules, self.now);
    }

    /// The step was solved around what was fixed or at rest when it began.
    fn disturb_crowd(&mut self) {
        self.crowd.cut(self.now);
        self.crowd.is_disturbed = true;
    }

    /// Halts `ball`, unless it is held, and all that touches it or leans on it.
    fn halt_around(&mut self, ball: usize) -> Result<(), Setback> {
        self.disturb_crowd();
        self.halt_leaning(&|_, other| other == ball)?;
        let mut touching = Vec::new();
        self.flight.touching(ball, self.now, &mut touching);
        let mut encounter = self.encounter().0;
        touching.into_iter().filter_map(Other::ball).chain([ball]).try_for_each(|ball| encounter.halt(ball))
    }

    /// Halts the clusters that lean on a ball that `is_moved`. Inside an interval their paths need not touch it.
    fn halt_leaning(&mut self, is_moved: &dyn Fn(&Balls, usize) -> bool) -> Result<(), Setback> {
        let leans = |cluster: &&Cluster| {
            cluster
                .set
                .contacts
                .iter()
                .filter_map(|c| c.other.ball())
                .any(|other| is_moved(self.balls(), other))
        };
        let leaders: Vec<usize> = self.clusters().filter(leans).map(|cluster| cluster.set.balls[0]).collect();
        let mut encounter = self.encounter().0;
        leaders.into_iter().try_for_each(|leader| encounter.halt(leader))
    }
}
