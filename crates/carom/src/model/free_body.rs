//! The forces on one ball, as a free-body diagram shows them.

use serde::Serialize;

use super::body::Body;

/// One ball's acceleration at an instant, and the forces that cause it. They add up to its mass times that.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FreeBody {
    /// The ball's mass.
    pub mass: f64,
    /// The acceleration of the ball's centre.
    pub acceleration: [f64; 2],
    /// Every force that is not zero, in the order of their kinds and then of their sources.
    pub forces: Vec<Force>,
}

impl FreeBody {
    /// The sum of the forces.
    pub fn net_force(&self) -> [f64; 2] {
        self.forces.iter().fold([0.0; 2], |[x, y], force| [x + force.vector[0], y + force.vector[1]])
    }
}

/// One force on a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Force {
    /// What sort of force it is.
    pub kind: ForceKind,
    /// The ball, side, obstacle, joint or attractor that exerts it, if there is one.
    pub source: Option<Body>,
    /// The force in newtons.
    pub vector: [f64; 2],
    /// The vector from the ball's centre to where the force acts. It is zero except where the ball touches something.
    pub arm: [f64; 2],
}

/// What a [`Force`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ForceKind {
    /// The ball's mass times gravity.
    Weight,
    /// The pull of an attractor.
    Attraction,
    /// The ball's own `force`.
    Applied,
    /// The push of a body that the ball touches.
    Normal,
    /// Friction at a contact.
    Friction,
    /// The pull of a string, or the pull or push of a rod.
    Tension,
    /// The pull or push of a spring, with that of its damper.
    Spring,
    /// Linear and quadratic drag together.
    Drag,
    /// The resistance of the floor or of a table.
    Resistance,
    /// The sum of the forces in the ball's welds, and of what a straight bar of rods bears across itself.
    Weld,
    /// The force with which the hand keeps a held ball still.
    Hand,
}
