//! Reads and drives a world's machines: obstacles that move, shear, growth, sources, sinks and gates.

use glam::DVec2;

use super::World;
use crate::engine::{Goal, Stop, readout};
use crate::error::Error;
use crate::geometry::Shape;
use crate::model::passage::{Passage, is_called};
use crate::model::state::{GateState, SinkState, SourceState};
use crate::model::{Body, ObstacleState, Travel, exported};
use crate::scene::keys::{Key, Kind};
use crate::scene::{Attachments, Ball, Source, Tap, Value};

/// The most sources, sinks and gates that a message lists.
const MOST_NAMED: usize = 8;

impl World {
    /// Each obstacle that moves, has moved or is measured: the rails, the arcs, the pegs and then the rings.
    ///
    /// ```
    /// let scene = "ball = [{ position = [3, 0], radius = 0.5 }]\npeg = [{ position = [0, 0], radius = 0.5, velocity = [1, 0] }]";
    /// let mut world = carom::World::from_text(scene)?;
    /// world.advance_to(3.0)?;
    /// let peg = world.obstacles()[0];
    /// assert_eq!((peg.position, peg.impulse, peg.work), ([3.0, 0.0], [2.0, 0.0], 2.0));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn obstacles(&self) -> Vec<ObstacleState> {
        let state = self.state();
        if state.rules.fixtures.measured.is_empty() {
            return Vec::new();
        }
        let ledger = readout::ledger(state);
        let read = |&(obstacle, pivot): &(Body, DVec2)| {
            let still = Travel { pivot: pivot.into(), ..Travel::default() };
            let (travel, given) = (self.travel_of(obstacle).unwrap_or(still), ledger.given_by(obstacle));
            ObstacleState {
                obstacle,
                position: exported(travel.pivot.into()),
                first_position: exported(pivot),
                angle: travel.angle + 0.0,
                velocity: exported(travel.velocity.into()),
                spin: travel.spin + 0.0,
                impulse: exported(given.impulse.into()),
                angular_impulse: given.angular_impulse + 0.0,
                work: given.work + 0.0,
            }
        };
        state.rules.fixtures.measured.iter().map(read).collect()
    }

    /// The number and the mass of the balls that each source has added.
    pub fn sources(&self) -> Vec<SourceState> {
        let taps = self.schedule.taps.iter().zip(&self.settings.sources);
        let read = |(tap, source): (&Tap, &Source)| SourceState {
            count: tap.given,
            mass: tap.given as f64 * source.mass,
            waiting: tap.waiting_since.is_some(),
        };
        taps.map(read).collect()
    }

    /// The number and the mass of the balls that each sink has removed.
    pub fn sinks(&self) -> Vec<SinkState> {
        let tally = |sink: usize| self.state().balls().tallies.sinks.get(&sink).copied().unwrap_or_default();
        (0..self.settings.sinks.len()).map(tally).map(|(count, mass)| SinkState { count, mass }).collect()
    }

    /// The number of balls that have crossed each gate, forward and backward.
    pub fn gates(&self) -> Vec<GateState> {
        let tally = |gate: usize| self.state().balls().tallies.gates.get(&gate).copied().unwrap_or_default();
        (0..self.settings.gates.len())
            .map(tally)
            .map(|[forward, backward]| GateState { forward, backward })
            .collect()
    }

    /// Runs to just after a ball has next come from a source, crossed a gate or gone into a sink, or else to `until`.
    ///
    /// ```
    /// let scene = "ball = [{ position = [0, 0], velocity = [2, 0], radius = 0.5 }]\nsink = [{ region = [[3, -1], [4, 1]] }]";
    /// let mut world = carom::World::from_text(scene)?;
    /// let passage = world.next_passage(10.0)?.expect("it reaches the sink");
    /// assert_eq!((passage.time, passage.at.as_str(), world.ball_count()), (1.5, "sink 0", 0));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn next_passage(&mut self, until: f64) -> Result<Option<Passage>, Error> {
        Ok(match self.advance(Goal::time(until).or_passage())? {
            Stop::Passage(passage) => Some(*passage),
            _ => None,
        })
    }

    /// Checks a name for [`Passage::is_at`], which must fit some source, sink or gate of this world.
    #[doc(hidden)]
    pub fn require_passages_at(&self, at: &str) -> Result<(), Error> {
        let parts =
            [Kind::Source, Kind::Sink, Kind::Gate].into_iter().flat_map(|kind| kind.parts(self.scene()));
        let names: Vec<String> = parts.filter_map(|part| Some(self.name(part.body()?).into())).collect();
        if names.iter().any(|name| is_called(name, at)) {
            return Ok(());
        }
        let mut choices: Vec<&str> = names.iter().take(MOST_NAMED).map(String::as_str).collect();
        choices.extend((names.len() > MOST_NAMED).then_some("and so on"));
        let advice = if names.is_empty() {
            "the scene has no source, sink or gate".to_owned()
        } else {
            format!("the scene has {}", choices.join(", "))
        };
        Err(Error::bad_input(format!("no ball can pass {at:?}; {advice}")))
    }

    /// Under shear, how far along x the periodic copy above the box has slid, less whole widths of the box. It is otherwise 0.
    pub fn slide(&self) -> f64 {
        self.space().least_slide().0
    }

    /// The factor by which every radius has grown since the start.
    pub fn growth_factor(&self) -> f64 {
        self.state().balls().growth_factor(self.state().now)
    }

    /// A mover's motion, counted from now.
    fn travel_of(&self, obstacle: Body) -> Option<Travel> {
        let mut movers = self.state().rules.fixtures.surfaces.movers().iter();
        movers.find(|mover| mover.name == obstacle).map(|mover| mover.travel.at(self.state().now))
    }

    /// An obstacle's shapes where they are now.
    pub(super) fn shapes_now(&self, obstacle: Body) -> Vec<Shape> {
        let (shapes, state) = (self.settings.shapes_of(obstacle), self.state());
        let mut movers = state.rules.fixtures.surfaces.movers().iter();
        let Some(pose) = movers.find(|mover| mover.name == obstacle).map(|mover| mover.pose(state.now))
        else {
            return shapes;
        };
        shapes
            .iter()
            .map(|shape| shape.moved(|it| pose.point_in_world(it), |it| pose.vector_in_world(it)))
            .collect()
    }

    /// Whether a change of `key` is to set going an obstacle that has never moved.
    pub(super) fn starts_a_mover(&self, key: Key) -> bool {
        let is_new = |body: Body| self.travel_of(body).is_none() && !self.settings.travel_of(body).is_still();
        is_motion(key) && key.part.body().is_some_and(is_new)
    }

    /// The motion of each mover, and of each obstacle that the settings are about to set going.
    pub(super) fn travels(&self, changed: &[(Key, Value)]) -> Vec<(Body, Travel)> {
        let mut travels = self.state().rules.fixtures.travels();
        for body in changed
            .iter()
            .filter(|&&(key, _)| self.starts_a_mover(key))
            .filter_map(|(key, _)| key.part.body())
        {
            travels.push((body, Travel { pivot: self.settings.travel_of(body).pivot, ..Travel::default() }));
        }
        travels
    }

    /// Passes on the `changed` keys that drive an obstacle, a source, shear or growth. Each comes with its earlier value.
    pub(super) fn pass_on_machines(&mut self, changed: &[(Key, Value)]) -> Result<(), Error> {
        for &(key, was) in changed {
            match (key.part.body(), was) {
                (Some(Body::Source(index)), Value::Number(rate)) if key.name() == "rate" => {
                    self.retime_source(index, rate)
                }
                (Some(obstacle), _) if is_motion(key) => {
                    let (Some(now), wanted) = (self.travel_of(obstacle), self.settings.travel_of(obstacle))
                    else {
                        continue;
                    };
                    let (velocity, spin) = if key.name() == "spin" {
                        (now.velocity, wanted.spin)
                    } else {
                        (wanted.velocity, now.spin)
                    };
                    if (velocity, spin) != (now.velocity, now.spin) {
                        self.edit(|edit| edit.drive(obstacle, velocity.into(), spin))?;
                    }
                }
                _ => {}
            }
        }
        let (now, is_set) =
            (self.deformation(), |name: &str| changed.iter().any(|(key, _)| key.name() == name));
        let wanted = [
            if is_set("growth") { self.settings.growth } else { now[0] },
            if is_set("shear") { self.settings.shear } else { now[1] },
        ];
        if wanted == now { Ok(()) } else { self.edit(|edit| edit.set_deformation(wanted[0], wanted[1])) }
    }

    /// The present rates of growth and of shear.
    fn deformation(&self) -> [f64; 2] {
        let balls = self.state().balls();
        [
            balls.growth.as_ref().map_or(0.0, |growth| growth.law.rate),
            balls.shear.map_or(0.0, |shear| shear.law.rate),
        ]
    }

    /// Whether the engine has stopped the growth, the shear or the obstacle that `key` drives.
    pub(super) fn has_stopped(&self, key: Key) -> bool {
        let is_still = |body: Body| {
            self.travel_of(body).is_some_and(|now| {
                if key.name() == "spin" { now.spin == 0.0 } else { now.velocity == [0.0; 2] }
            })
        };
        (key.name() == "growth" && self.deformation()[0] == 0.0)
            || (key.name() == "shear" && self.deformation()[1] == 0.0)
            || (is_motion(key) && key.part.body().is_some_and(is_still))
    }

    /// Checks that the settings' shear and growth go with all that the world has, and with these `new` balls.
    pub(super) fn check_deformation<'a>(
        &self,
        new: impl Iterator<Item = &'a Ball>,
        is_whole_world: bool,
    ) -> Result<(), Error> {
        let (balls, mut attachments) = (self.state().balls(), Attachments::default());
        if is_whole_world {
            let has_drag = |ball: usize| balls.drags.stated_by(ball).iter().flatten().any(|&drag| drag > 0.0);
            attachments = Attachments {
                has_strings_or_rods: balls.joints.distance_joints().next().is_some(),
                has_springs_or_bursts: !(balls.joints.springs.is_empty() && self.engine.bursts().is_empty()),
                has_sticky_balls: balls
                    .handles()
                    .any(|ball| balls.joints.is_sticky(ball) || balls.joints.welds.has(ball)),
                has_forces: balls.handles().any(|ball| balls.applied.on(ball).is_some() || has_drag(ball)),
            };
        }
        new.for_each(|ball| attachments.add(ball, &self.settings));
        let checked = self.settings.check_deformation(attachments, balls.shear.is_some());
        checked.map_err(|error| Error::bad_input(format!("cannot be made: then {}", error.message())))
    }
}

/// Whether `key` is the velocity or the spin of an obstacle.
pub(super) fn is_motion(key: Key) -> bool {
    key.part.body().is_some_and(Body::is_obstacle) && matches!(key.name(), "velocity" | "spin")
}
