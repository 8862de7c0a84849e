//! Edits of the balls' spins and masses, and a push that sets a ball turning.

use glam::DVec2;

use super::World;
use crate::error::Error;
use crate::model::tolerance::FASTEST;
use crate::scene::{Ball, Scene};

/// The point of a push may lie this share of the radius outside its ball, which allows for rounding.
const ROUNDING_OF_RIM: f64 = 1e-6;

impl World {
    /// Like [`World::push`], but at a `point` on or in the ball, so that its spin changes too. A block does not turn.
    ///
    /// ```
    /// // A solid sphere that is struck 2/5 of its radius above its centre rolls at once.
    /// let mut world = carom::World::from_text("ball = [{ position = [0, 1], radius = 1 }]")?;
    /// world.push_at(0, [2.0, 0.0], [0.0, 1.4])?;
    /// assert!((world.balls()[0].spin + 2.0).abs() < 1e-12);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn push_at(&mut self, ball: usize, impulse: [f64; 2], point: [f64; 2]) -> Result<(), Error> {
        self.handle(ball)?;
        let state = self.iter_balls().nth(ball).expect("it has a handle");
        let arm = self.space().offset(state.position.into(), point.into());
        if !arm.is_finite() || arm.length() > state.radius * (1.0 + ROUNDING_OF_RIM) {
            let rule =
                format!("choose a point within {} m of its centre, {:?}", state.radius, state.position);
            return Err(self.refusal(ball, &format!("cannot be pushed at {point:?}; {rule}")));
        }
        self.push_and_turn(ball, impulse, arm.perp_dot(DVec2::from(impulse)))
    }

    /// Gives each ball a new spin, in rad/s anticlockwise. A ball that is held, welded or a block must keep the spin
    /// that it has. The change of energy counts as work.
    pub fn set_spins(&mut self, spins: &[f64]) -> Result<(), Error> {
        self.require_one_each(spins, "spins")?;
        let (balls, mut changes) = (self.state().balls(), Vec::new());
        for (index, (ball, handle)) in self.iter_balls().zip(balls.handles()).enumerate() {
            let spin = spins[index];
            if spin == ball.spin {
                continue;
            }
            let rule = if ball.is_held {
                "it is held, so release it first"
            } else if !ball.turns {
                "a block never spins"
            } else if balls.joints.welds.has(handle) {
                "it is welded to others and turns with them, so push it instead"
            } else if spin.is_nan() || spin.abs() * ball.radius.max(1.0) > FASTEST {
                "it must be at most 1e20 rad/s, and 1e20 m/s at the rim"
            } else {
                changes.push((handle, spin));
                continue;
            };
            return Err(self.refusal(index, &format!("cannot have the spin {spin:?}; {rule}")));
        }
        if changes.is_empty() { Ok(()) } else { self.edit(|edit| edit.set_spins(&changes)) }
    }

    /// Gives each ball a new mass. Velocities and spins stay as they are, and the change of energy counts as work.
    ///
    /// ```
    /// let mut world = carom::World::from_text("ball = [{ position = [0, 0], velocity = [2, 0], radius = 1 }]")?;
    /// world.set_masses(&[3.0])?;
    /// assert_eq!((world.energy(), world.work()), (6.0, 4.0));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn set_masses(&mut self, masses: &[f64]) -> Result<(), Error> {
        self.require_one_each(masses, "masses")?;
        let (balls, open_space, mut changes) = (self.state().balls(), Scene::default(), Vec::new());
        for (index, (handle, &mass)) in balls.handles().zip(masses).enumerate() {
            if mass != balls.mass(handle) {
                let name = self.roster.given_name(index).map(str::to_owned);
                let ball = Ball { mass, name, ..self.keys_of_ball(handle) };
                open_space.check_newcomer(&ball, self.roster.label(index), 0)?;
                changes.push((handle, mass));
            }
        }
        if changes.is_empty() { Ok(()) } else { self.edit(|edit| edit.set_masses(&changes)) }
    }
}
