//! Methods that read the state of a world. Reading changes nothing.

use std::borrow::Cow;

use super::World;
use crate::engine::readout::{self, Totals};
use crate::model::{
    BallState, Body, Dissipated, Energies, FreeBody, ImpactCounts, Integrals, Joint, Side, SideState, Support,
};
use crate::scene::{End, Scene, Sides};
use glam::DVec2;

impl World {
    /// The scene that the world started from.
    pub fn scene(&self) -> &Scene {
        &self.roster.scene
    }

    /// The lower left and upper right corners of what is shown: the scene's `view`, or one that fits.
    pub fn view(&self) -> [[f64; 2]; 2] {
        self.roster.view
    }

    /// The clock, in seconds.
    pub fn time(&self) -> f64 {
        self.state().now.seconds()
    }

    /// The number of balls.
    pub fn ball_count(&self) -> usize {
        self.state().balls().count()
    }

    /// Returns the state of every ball now, such as its position, velocity and spin, in the order of the indices.
    pub fn balls(&self) -> Vec<BallState> {
        self.iter_balls().collect()
    }

    /// Like [`World::balls`], but without allocating a list.
    pub fn iter_balls(&self) -> impl ExactSizeIterator<Item = BallState> {
        readout::ball_states(self.state())
    }

    /// The id of the ball with this index, or `None` if there is no such ball. An id counts the balls that came before,
    /// whether or not they are still there. So a ball keeps it while others come and go, and no other ever gets it.
    pub fn id(&self, ball: usize) -> Option<usize> {
        (ball < self.ball_count()).then(|| self.roster.label(ball))
    }

    /// Every ball's [id](World::id), in the order of the indices, which is also that of the ids.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = usize> {
        (0..self.ball_count()).map(|ball| self.roster.label(ball))
    }

    /// The name of a ball, side or obstacle. An unnamed ball is called by its [id](World::id).
    pub fn name(&self, body: Body) -> Cow<'_, str> {
        self.roster.name(body)
    }

    /// The colour that the scene gives `ball`, as red, green, blue and opacity.
    pub fn color(&self, ball: usize) -> Option<[u8; 4]> {
        self.roster.color(ball)
    }

    /// What `ball` is drawn as.
    pub fn look(&self, ball: usize) -> crate::scene::Look {
        self.roster.look(ball)
    }

    /// The position of `ball`'s species in [`World::species_names`], or `None` if there is no such ball.
    pub fn species(&self, ball: usize) -> Option<usize> {
        self.roster.species(ball)
    }

    /// The names of the species, in the order of their first balls. A fill without a species gets its own, such as
    /// `fill 0`. Other balls without one share `balls`. A species stays listed when its last ball is removed.
    pub fn species_names(&self) -> &[String] {
        self.roster.species.names()
    }

    /// Whether this ball exists and may be grabbed.
    pub fn is_grabbable(&self, ball: usize) -> bool {
        self.roster.is_grabbable(ball)
    }

    /// The contacts that carry a normal force now.
    pub fn supports(&self) -> Vec<Support> {
        readout::supports(self.state())
    }

    /// The strings, the rods, the springs and then the welds, with their tensions now.
    pub fn joints(&self) -> Vec<Joint> {
        let mut joints = readout::joints(self.state());
        // The engine leaves out the part of a string that runs between fixed points.
        for joint in &mut joints {
            let Some(Body::String(index)) = joint.id else { continue };
            let Some(string) = self.scene().strings.get(index).filter(|string| !string.over.is_empty())
            else {
                continue;
            };
            joint.length += string.fixed_length(&self.state().rules.space);
            if let End::Point(point) = string.to {
                joint.ends[1] = point;
            }
        }
        joints
    }

    /// The acceleration of a ball now, and the forces on it. Returns `None` if there is no such ball.
    ///
    /// ```
    /// let scene = "gravity = [0, -10]\nbox.floor = 0\nball = [{ position = [0, 1], radius = 1, mass = 2, force = [6, 0] }]";
    /// let body = carom::World::from_text(scene)?.free_body(0).expect("there is a ball");
    /// let forces: Vec<_> = body.forces.iter().map(|force| (force.kind, force.vector)).collect();
    /// use carom::ForceKind::{Applied, Normal, Weight};
    /// assert_eq!(forces, [(Weight, [0.0, -20.0]), (Applied, [6.0, 0.0]), (Normal, [0.0, 20.0])]);
    /// assert_eq!(body.acceleration, [3.0, 0.0]);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn free_body(&self, ball: usize) -> Option<FreeBody> {
        readout::free_bodies(self.state(), &[self.handle(ball).ok()?]).pop()
    }

    /// [`World::free_body`] for every ball, in about the time that it takes for one.
    pub fn free_bodies(&self) -> Vec<FreeBody> {
        readout::free_bodies(self.state(), &self.state().balls().handles().collect::<Vec<_>>())
    }

    /// The total angular momentum about the origin, including spins, in kg m²/s. Anticlockwise is positive. A periodic
    /// box does not conserve it, and there each ball counts at its position wrapped into the box.
    pub fn angular_momentum(&self) -> f64 {
        self.iter_balls().fold(0.0, |sum, ball| sum + ball.angular_momentum())
    }

    /// The number of impacts of each kind since the start, or since the last [grab](World::grab).
    pub fn impact_counts(&self) -> ImpactCounts {
        self.state().account.impacts
    }

    /// Whether nothing moves, and nothing will without an edit from outside. It is false if there is a warm bath, or if
    /// a burst, a change or a source's ball is still to come, or while an obstacle, shear or growth is driven.
    pub fn is_at_rest(&self) -> bool {
        self.engine.is_at_rest()
    }

    /// The kinetic plus potential energy of the balls, springs and pistons, in joules. Potential energy is zero for a
    /// ball that touches the floor at the floor's initial position, or is far from an attractor.
    pub fn energy(&self) -> f64 {
        readout::energy(self.state())
    }

    /// Splits [`World::energy`] into kinetic, rotational, gravitational and spring energy.
    pub fn energies(&self) -> Energies {
        readout::energies(self.state())
    }

    /// The work done on the world since [`Integrals::since`], in joules. It may be negative. It comes from driven
    /// sides and obstacles, shear, growth, gravity along an axis that wraps, applied forces, bursts, changes, dragging,
    /// pushes, setting positions, velocities, spins or masses, and adding or removing balls.
    pub fn work(&self) -> f64 {
        readout::work(self.state())
    }

    /// The energy that thermal sides and the bath have put in, in joules. It may be negative.
    pub fn heat(&self) -> f64 {
        readout::heat(self.state())
    }

    /// The energy lost to impacts, friction and resistance, each summed from its own impulses. In a world resumed from
    /// a snapshot of Carom 0.1, the sums start at the time of that snapshot.
    pub fn dissipated(&self) -> Dissipated {
        readout::dissipated(self.state())
    }

    /// The energy lost but not [dissipated](World::dissipated), in joules: the error of intervals and crowd steps. A
    /// run warns once, when this passes 1% of the highest kinetic energy that the world has had.
    pub fn energy_error(&self) -> f64 {
        self.engine.audit().error(self.state())
    }

    /// The sums from which the mean temperature, pressure and stress follow.
    pub fn integrals(&self) -> Integrals {
        self.integrals_with(&self.totals())
    }

    /// [`World::integrals`] for a caller that already has the world's `totals`.
    pub(crate) fn integrals_with(&self, totals: &Totals) -> Integrals {
        readout::integrals(self.state(), totals)
    }

    /// The sums over all balls that most measures need.
    pub(crate) fn totals(&self) -> Totals {
        Totals::of(self.state())
    }

    /// The mean pressure since the start, in N/m, from the virial. At time 0 it is the pressure of an ideal gas.
    /// Returns `None` unless the box is periodic along both axes.
    pub fn pressure(&self) -> Option<f64> {
        let space = Some(self.state().rules.space).filter(|space| space.wraps().all())?;
        let times_area = if self.time() > 0.0 {
            let Integrals { kinetic: [xx, _, yy], pair_virial: pair, obstacle_virial: obstacle, .. } =
                self.integrals();
            let trace = xx + yy + pair[0][0] + pair[1][1] + obstacle[0][0] + obstacle[1][1];
            (self.state().account.earlier_pressure + 0.5 * trace) / self.time()
        } else {
            self.totals().thermal_energy
        };
        Some(times_area / space.period.element_product())
    }

    /// The fraction of all balls' time so far that was spent in crowds, which move in time steps instead of from impact
    /// to impact.
    pub fn stepped(&self) -> f64 {
        let stepped = self.state().crowd.ball_seconds_at(self.state().now);
        let all = self.ball_count() as f64 * self.time() + self.state().account.ball_seconds_offset;
        if stepped > 0.0 { (stepped / all).min(1.0) } else { 0.0 }
    }

    /// The energy at the start of the run.
    pub fn initial_energy(&self) -> f64 {
        self.engine.audit().initial_energy
    }

    /// The ball that covers `point` now, if there is one.
    pub fn ball_at(&self, point: [f64; 2]) -> Option<usize> {
        self.iter_balls().position(|ball| {
            self.state().rules.space.offset(point.into(), ball.position.into()).length() <= ball.radius
        })
    }

    /// The box, with each side where it is now.
    pub fn box_now(&self) -> Sides {
        let mut sides = self.settings.sides;
        for acting in &self.state().balls().sides.all {
            let position = readout::side_motion(self.state(), acting.handle).0;
            sides.place(acting.side, position[acting.side.axis()] + 0.0);
        }
        sides
    }

    /// The state of each solid side, in the order left, right, floor and ceiling.
    pub fn sides(&self) -> Vec<SideState> {
        let state = self.state();
        let (virials, work) = (readout::virials(state), readout::side_work(state));
        let read = |(side, position): (Side, f64)| {
            let (acting, keys) = (state.acting_side(side), self.settings.keys_of_side(side));
            let shake = acting.and_then(|acting| acting.shake);
            SideState {
                side,
                position,
                velocity: acting
                    .map_or(0.0, |acting| readout::side_motion(state, acting.handle).1[side.axis()] + 0.0),
                slide: keys.slide,
                mass: keys.mass,
                force: keys.force,
                temperature: keys.temperature,
                amplitude: shake.map_or(0.0, |shake| shake.amplitude),
                frequency: shake.map_or(0.0, |shake| shake.frequency),
                impulse: virials.sides[side as usize],
                tangential_impulse: virials.sides_along[side as usize] + 0.0,
                work: work[side as usize] + 0.0,
                heat: state.account.side_heat.total()[side as usize],
            }
        };
        self.box_now().solid_sides().map(read).collect()
    }

    /// Returns ∫ w dt, ∫ h dt and ∫ w h dt. Here w and h are the growth of the box's width and height since the start.
    pub(crate) fn box_growth(&self) -> [f64; 3] {
        let balls = self.state().balls();
        balls.sides.growth_at(self.state().now, |side| balls.path(side)).into()
    }

    /// Whether there is gravity, a source or a sink, any ball is held or has a `force`, drag or a spring to a fixed point, or
    /// a bath has ever acted or is going to.
    pub(crate) fn has_forces_from_outside(&self) -> bool {
        let (state, balls) = (self.state(), self.state().balls());
        let has_bath = state.rules.bath_rate > 0.0 || state.account.bath_heat != 0.0;
        let has_drag = balls.may_feel_varying_forces(&state.rules.forces)
            && balls.handles().any(|ball| !balls.drags.on(ball, state.rules.forces.drag).is_zero());
        let is_anchored = balls.joints.springs.iter().any(|(_, spring)| spring.far_end.point().is_some());
        has_bath
            || has_drag
            || is_anchored
            || balls.is_any_held()
            || state.rules.forces.gravity != DVec2::ZERO
            || !self.settings.sources.is_empty()
            || !self.settings.sinks.is_empty()
            || !balls.applied.is_empty()
    }
}
