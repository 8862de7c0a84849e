//! The hand: grabbing a ball, moving it and letting go.

use glam::DVec2;

use super::World;
use super::room::is_free;
use super::roster::Roster;
use crate::engine::Engine;
use crate::error::Error;
use crate::model::impact::ImpactCounts;

impl World {
    /// Takes `ball` in the hand where it is, and restarts the impact counts.
    pub fn grab(&mut self, ball: usize) -> Result<(), Error> {
        self.require_ball(ball)?;
        if !self.is_grabbable(ball) {
            return Err(Error::bad_input(format!("{} cannot be grabbed", self.roster.list(&[ball]))));
        }
        self.change(|engine| engine.hold(ball, None))?;
        self.engine.tally.impacts = ImpactCounts::default();
        Ok(())
    }

    /// Moves a held ball to `position`, or as near as the box and the view allow. Returns false, and
    /// moves nothing, if it would overlap anything there.
    pub fn move_held(&mut self, ball: usize, position: [f64; 2]) -> Result<bool, Error> {
        self.require_ball(ball)?;
        if !self.engine.balls().is_held(ball) {
            return Err(Error::bad_input(format!(
                "{} is not held; grab it first",
                self.roster.list(&[ball])
            )));
        }
        if !DVec2::from(position).is_finite() {
            return Err(Error::bad_input("the hand's position must be finite"));
        }
        let Some(target) = reachable(&self.engine, &self.roster, ball, position.into()) else {
            return Ok(false);
        };
        self.change(|engine| engine.hold(ball, Some(target))).map(|()| true)
    }

    /// Lets go of every held ball, with zero velocity.
    pub fn release(&mut self) -> Result<(), Error> {
        self.change(Engine::release)
    }
}

/// Where the hand puts `ball` when asked for `wanted`: the nearest place wholly inside the box and the
/// view, unless something is in the way there.
fn reachable(engine: &Engine, roster: &Roster, ball: usize, wanted: DVec2) -> Option<DVec2> {
    let radius = engine.balls().radius(ball);
    let ([view_low, view_high], [box_low, box_high]) =
        (roster.view.map(DVec2::from), roster.scene.sides.corners());
    let (low, high) = (view_low.max(box_low) + radius, view_high.min(box_high) - radius);
    let target = wanted.max(low).min(high);
    (low.cmple(high).all() && is_free(engine, target, radius, Some(ball))).then_some(target)
}
