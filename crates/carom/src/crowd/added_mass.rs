//! Speeds up the sweeps in a heap of very different masses, where light balls pass a load on slowly.
//!
//! A light ball under a heavy load goes where its neighbours push it, whatever its mass. So the solver adds mass to the
//! ball, moving at the ball's velocity as solved so far, and repeats this until the two velocities agree. This is the
//! proximal point method: at the solution the added mass exerts no force.

use super::context::StepContext;
use crate::model::{RigidBody, Row, Twist};
use crate::solve::GaussSeidel;

/// A ball's mass is raised to this share of the mass that it carries, or of the heaviest ball's mass if that is less.
const SHARE_OF_LOAD: f64 = 0.1;
/// Mass is added only if the total would be over this many times the ball's own.
const LEAST_GAIN: f64 = 10.0;

pub struct AddedMass {
    /// The step's bodies, with the added mass.
    pub bodies: Vec<RigidBody>,
    /// For each ball with added mass: its index, its own share of the total mass, and the added mass's velocity.
    added: Vec<(usize, f64, Twist)>,
}

impl AddedMass {
    pub fn could_help(masses: impl Iterator<Item = f64> + Clone) -> bool {
        SHARE_OF_LOAD * masses.clone().fold(0.0, f64::max) > LEAST_GAIN * masses.fold(f64::INFINITY, f64::min)
    }

    /// Adds mass to the balls that carry heavy loads in these normal `rows`. `None` if no ball needs any.
    pub fn new<'a>(
        context: &StepContext,
        rows: impl Iterator<Item = &'a Row>,
        sweeps: &GaussSeidel,
    ) -> Option<Self> {
        let (mut bodies, mut added) = (context.set.bodies.clone(), Vec::new());
        let (mut carried, fall) = (vec![0.0; bodies.len()], context.pull * context.length);
        for row in rows {
            row.bodies.into_iter().for_each(|place| carried[place] += row.multiplier.abs() / fall);
        }
        let heaviest = context.stepped().map(|place| bodies[place].mass).fold(0.0, f64::max);
        for place in context.stepped().filter(|&place| context.set.compounds.member(place).is_none()) {
            let own_share = bodies[place].mass / (SHARE_OF_LOAD * heaviest.min(carried[place]));
            if own_share * LEAST_GAIN < 1.0 {
                bodies[place].inverse_mass = bodies[place].inverse_mass * own_share;
                added.push((place, own_share, sweeps.vectors()[place]));
            }
        }
        (!added.is_empty()).then_some(Self { bodies, added })
    }

    /// Returns the velocities that the bodies would have without contacts. `own` are those without the added mass.
    pub fn free_velocities(&self, own: &[Twist]) -> Vec<Twist> {
        let mut free = own.to_vec();
        for &(place, own_share, added) in &self.added {
            free[place] = added + (own[place] - added) * own_share;
        }
        free
    }

    /// The largest difference between a ball's velocity and the velocity of its added mass.
    pub fn lag(&self, sweeps: &GaussSeidel) -> f64 {
        let lags =
            self.added.iter().map(|&(place, _, added)| added.linear.distance(sweeps.vectors()[place].linear));
        lags.fold(0.0, f64::max)
    }
}
