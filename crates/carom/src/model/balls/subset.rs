//! Copies some of the balls into a world of their own, for a tile, and copies their new states back.

use glam::DVec2;

use super::{Balls, Motion};
use crate::model::rotation::Rotation;
use crate::model::sides::ActingSide;

/// The part of some balls' state that free flight and impacts can change.
pub struct FreeStates {
    handles: Vec<u32>,
    motions: Vec<Motion>,
    /// The balls' rotations, in the same order. Balls past the end of this list have never turned.
    rotations: Vec<Rotation>,
    /// The whole periods by which balls have been wrapped since the subset was made, by handle in the whole world.
    images: Vec<(usize, DVec2)>,
    pub is_any_moving: bool,
}

impl FreeStates {
    pub fn len(&self) -> usize {
        self.handles.len()
    }
}

impl Balls {
    /// Copies the sides and free-flying balls with these `handles`, in order, into a new store whose sums are zero.
    pub fn subset(&self, handles: &[u32]) -> Self {
        let mut subset = Self::with_capacity(self.gravity, handles.len());
        for ball in handles.iter().map(|&ball| ball as usize) {
            let Motion { start, position, velocity, event_cost, .. } = self.motions[ball];
            let handle = subset.push([self.radius(ball), self.mass(ball)], start, position, velocity);
            subset.set_material(handle, self.material(ball));
            subset.set_event_cost(handle, event_cost);
            if let Some(&rotation) = self.rotations.get(ball) {
                subset.set_rotation(handle, rotation);
            }
            if let Some(&side) = self.side(ball) {
                subset.make_side(ActingSide { handle, ..side }, &self.path(ball));
            }
        }
        subset
    }

    /// Returns the states of `balls`, which are sorted handles of this subset. `handles` maps the subset's handles back
    /// to the handles of the whole world.
    pub fn free_states(&self, balls: &[usize], handles: &[u32]) -> FreeStates {
        let images = self.images.iter().filter(|(ball, _)| balls.binary_search(ball).is_ok());
        FreeStates {
            handles: balls.iter().map(|&ball| handles[ball]).collect(),
            motions: balls.iter().map(|&ball| self.motions[ball]).collect(),
            rotations: balls.iter().map_while(|&ball| self.rotations.get(ball).copied()).collect(),
            images: images.map(|(&ball, &image)| (handles[ball] as usize, image)).collect(),
            is_any_moving: balls
                .iter()
                .any(|&ball| !self.path(ball).is_still() || !self.rotation(ball).is_still()),
        }
    }

    /// Copies the `states` that balls have reached in a subset back into the whole world.
    pub fn take_up(&mut self, states: FreeStates) {
        let handles = states.handles.iter().map(|&ball| ball as usize);
        for (ball, motion) in handles.clone().zip(states.motions) {
            self.relaunch(ball, motion.start, motion.position, motion.velocity);
            self.set_event_cost(ball, motion.event_cost);
        }
        handles.zip(states.rotations).for_each(|(ball, rotation)| self.set_rotation(ball, rotation));
        states.images.into_iter().for_each(|(ball, image)| *self.images.entry(ball).or_default() += image);
    }
}
