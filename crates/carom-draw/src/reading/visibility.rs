//! Decides what a student may see in a lesson with hidden values.

use carom::World;
use carom::scene::keys::{Element, Key, Kind, Part};

use crate::ids::{id_of, listed_count};
use crate::playback::Playback;
use crate::quantity::Unit::*;
use crate::quantity::{Quantity, Subject};
use crate::readout::velocity_row;
use crate::stage::Layers;
use crate::words::Words;

/// The most balls whose velocities the readout lists.
const LISTED: usize = 6;

/// What a student may see. While any value is hidden, energies, momenta and forces are hidden too, since they could
/// reveal it. While one velocity is hidden, all velocities are.
#[derive(Clone, Debug)]
pub struct Visibility {
    hidden: Vec<Key>,
    /// Whether energies, momenta, forces and explanations are shown.
    pub shows_dynamics: bool,
    /// Whether speeds and velocities are shown.
    pub shows_velocities: bool,
    /// Whether a label may show its value at a moment that the run has not yet reached.
    pub(crate) looks_ahead: bool,
}

impl Visibility {
    /// The visibility that hides nothing.
    pub const ALL: Self =
        Self { hidden: Vec::new(), shows_dynamics: true, shows_velocities: true, looks_ahead: true };

    pub fn hiding(hidden: Vec<Key>) -> Self {
        let shows_velocities = !hidden.iter().copied().any(is_motion);
        Self { shows_dynamics: hidden.is_empty(), shows_velocities, looks_ahead: false, hidden }
    }

    /// What may be shown until a prediction is made. Most answers are conserved values, which the start would reveal.
    pub fn before_prediction(&self) -> Self {
        Self { shows_dynamics: false, ..self.clone() }
    }

    /// Whether the lesson has a hidden value.
    pub fn hides_values(&self) -> bool {
        !self.hidden.is_empty()
    }

    /// Whether `parameter` can be hidden. The picture reveals positions, sizes, sides, baths, bursts and changes,
    /// and how machines move.
    pub fn can_hide(parameter: Key) -> bool {
        let is_written_out =
            matches!(parameter.part.kind, Kind::Side | Kind::Bath | Kind::Burst | Kind::Change);
        let is_machine = matches!(parameter.name(), "shear" | "growth" | "rate" | "start")
            || Kind::OBSTACLES.contains(&parameter.part.kind)
                && matches!(parameter.name(), "velocity" | "spin");
        let is_shape = parameter.unit == "m" || parameter.element == Element::Tilt;
        !is_written_out && !is_machine && !is_shape && !matches!(parameter.name(), "count" | "degrees")
    }

    /// Whether `parameter` is hidden. A velocity's components, size and direction are hidden together. So are a
    /// material of the scene and those of the bodies, which may inherit it.
    pub fn hides(&self, parameter: Key) -> bool {
        let is_alike = |hidden: &Key| {
            let is_inherited = hidden.part.kind == Kind::Scene
                && hidden.name() == parameter.name()
                && parameter.element == Element::Whole;
            is_inherited || hidden.part == parameter.part && is_motion(*hidden) && is_motion(parameter)
        };
        self.hidden.iter().any(|hidden| *hidden == parameter || is_alike(hidden))
    }

    /// Whether `quantity` may be shown, in a result, a graph or the notebook.
    pub fn allows(&self, quantity: Quantity) -> bool {
        match quantity {
            Quantity::Given(parameter) => !self.hides(parameter),
            // The centre of mass depends on the masses.
            Quantity::Measured(Subject::Centre, _) => self.shows_dynamics,
            Quantity::Measured(_, row) => match row.unit {
                Count | Second | PerSecond | Metre | SquareMetre => true,
                Speed | Degree | Spin => self.shows_velocities,
                Ratio | Percent | Kilogram | Momentum | Impulse | AngularMomentum | Joule | Acceleration
                | Newton | Pressure | Kelvin => self.shows_dynamics,
            },
        }
    }

    /// Whether the mass of the ball with this index is hidden.
    pub fn hides_mass(&self, world: &World, ball: usize) -> bool {
        let (id, is_listed) = (id_of(world, ball), ball < listed_count(world));
        let is_its = |part: Part| {
            part == Part::ball(id) || !is_listed && matches!(part.kind, Kind::Fill | Kind::Source)
        };
        self.hidden.iter().any(|hidden| hidden.name() == "mass" && is_its(hidden.part))
    }

    /// `layers` without the ones that would give something away.
    pub fn filter(&self, mut layers: Layers) -> Layers {
        layers.velocities &= self.shows_velocities;
        let Layers { forces, centre, impacts, masses, free_body, accelerations, momenta, energy, .. } =
            &mut layers;
        for layer in [forces, centre, impacts, masses, free_body, accelerations, momenta, energy] {
            *layer &= self.shows_dynamics;
        }
        layers.omits_applied_forces |= self.hidden.iter().any(|hidden| hidden.name() == "force");
        layers
    }

    /// As much of [`crate::readout::readout`] as may be shown.
    pub fn readout(&self, playback: &Playback, words: &Words) -> Vec<[String; 2]> {
        let (mut rows, world) = (crate::readout::readout(playback, words), playback.world());
        if !self.shows_dynamics {
            // The first row is the time.
            rows.truncate(1);
            if self.shows_velocities && world.ball_count() <= LISTED {
                for (ball, state) in world.iter_balls().enumerate() {
                    rows.push(velocity_row(world, ball, state.velocity.into(), words));
                }
            }
        }
        rows
    }
}

fn is_motion(parameter: Key) -> bool {
    matches!(parameter.name(), "speed" | "angle" | "velocity" | "spin")
}
