//! Before the hand, a push or a burst changes some balls, the paths of all that it reaches must end.

use super::encounter::Encounter;
use super::{Engine, Failure};
use crate::contact::impact_law::rod_rows;
use crate::model::body::{BodyId, JointId};
use crate::model::contact_set::ContactSet;
use crate::model::twist::Twist;
use crate::solve::Solver;

impl Engine {
    /// The movable ones among `balls`, which are in order, and among all that is joined to them, with their rods.
    pub(super) fn joined_set(&self, balls: &[usize]) -> ContactSet {
        let (all, mut set) = (self.balls(), ContactSet::default());
        for ball in all.joints.connected(balls, |other| !all.is_held(other)) {
            if !all.is_held(ball) {
                set.add_ball(all, ball, self.now);
            }
        }
        set.form_compounds(all, &self.rules);
        set.add_joints(all, &self.rules, self.now, |_| true, JointId::is_rod);
        set
    }

    /// [`Engine::halt_around`] these balls and all that is joined to them. Those with joints leave the crowd.
    pub(super) fn halt_joined(&mut self, balls: &[usize]) -> Result<Vec<usize>, Failure> {
        let joined = self.balls().joints.connected(balls, |_| true);
        let halted = self.halt_around(&joined)?;
        let mut stepped = ContactSet::default();
        for &ball in
            joined.iter().filter(|&&ball| self.balls().is_stepped(ball) && self.balls().joints.has_any(ball))
        {
            stepped.add_ball(self.balls(), ball, self.now);
        }
        self.halt_all(&stepped);
        self.crowd.forget_contacts_of(&stepped.balls);
        Ok(halted)
    }

    /// The crowd's step was solved around what was fixed or at rest when it began, and an unfinished set was
    /// gathered from it.
    pub(super) fn disturb<'a, 'b>(&'a mut self, solver: &'a mut Solver<'b>) -> Encounter<'a, 'b> {
        self.crowd.cut(self.now);
        (self.crowd.is_disturbed, self.unfinished) = (true, None);
        Encounter::new(self, solver)
    }

    /// Halts these balls, which are in order, and all that touches them or leans on them. Returns all of those.
    pub(super) fn halt_around(&mut self, balls: &[usize]) -> Result<Vec<usize>, Failure> {
        let (mut around, mut touching) = (Vec::new(), Vec::new());
        // Inside an interval, the paths of a cluster need not touch the held ball that it leans on.
        let has_held = balls.iter().any(|&ball| self.balls().is_held(ball));
        for set in self.clusters.iter().take_while(|_| has_held).map(|cluster| &cluster.set) {
            let leans = set.bodies[set.len()..]
                .iter()
                .filter_map(|body| body.id.ball())
                .any(|held| balls.binary_search(&held).is_ok());
            around.extend(leans.then_some(set.balls[0]));
        }
        for &ball in balls {
            self.flight.touching(ball, self.now, &mut touching);
            around.extend(touching.iter().copied().filter_map(BodyId::ball).chain([ball]));
        }
        let mut solver = Solver::default();
        let mut encounter = self.disturb(&mut solver);
        around.iter().try_for_each(|&ball| encounter.halt(ball))?;
        around.append(&mut encounter.halted);
        Ok(around)
    }
}

/// Makes a `change` of the velocities of `set` the nearest one that its welds and rods allow.
pub(super) fn allow_joints(
    set: &ContactSet,
    change: &mut [Twist],
    solver: &mut Solver,
) -> Result<(), Failure> {
    let outcome = solver.solve_rigid(&mut rod_rows(set), (&set.bodies, &set.compounds), change, 0.0);
    outcome.map_err(|error| Failure::of(error, set))
}
