//! A look ahead at the largest forces, momenta and energies of a run, so that arrows and bars can keep one scale.

use std::collections::BTreeMap;

use carom::{Goal, Stop, World};
use glam::DVec2;

use super::trails::Trails;
use crate::ball_style::FEW;
use crate::framing::framing;

/// The number of moments that are looked at. It is prime, so that they seldom fall in step with an oscillation.
const SAMPLES: u32 = 97;
/// The most events from one of those moments to the next, which bounds the work.
const EVENTS_PER_SAMPLE: u64 = 30;

#[derive(Clone, Debug, Default)]
pub struct Outlook {
    /// The largest force on each ball, by its id.
    pub forces: BTreeMap<usize, f64>,
    /// The largest acceleration of any ball.
    pub acceleration: f64,
    /// The largest momentum of any ball.
    pub momentum: f64,
    /// The least and the greatest value of any form of energy, and of their total.
    pub energies: [f64; 2],
    /// Some of the places that the first balls pass through.
    pub places: Vec<[f64; 2]>,
}

impl Outlook {
    /// Runs a copy of `world` for as long as a trail lasts, or until no ball is in view. Many balls are not run.
    pub fn of(world: &World) -> Self {
        let mut outlook = Self::default();
        outlook.take_in(world);
        if world.ball_count() > FEW {
            return outlook;
        }
        let (mut world, [low, high]) = (world.clone(), framing(world));
        let interval = Trails::duration(&world) / f64::from(SAMPLES);
        if world.release().is_err() {
            return outlook;
        }
        for _ in 0..SAMPLES {
            let goal = Goal::time(world.time() + interval).or_rest().or_events(EVENTS_PER_SAMPLE);
            // The run itself reports a failure when it gets there.
            let Ok(stop) = world.advance(goal) else { break };
            outlook.take_in(&world);
            let mut positions = world.iter_balls().map(|ball| DVec2::from(ball.position));
            let is_empty = positions.all(|position| position.clamp(low, high) != position);
            if stop == Stop::Rest || is_empty && world.scene().sources.is_empty() || world.ball_count() > FEW
            {
                break;
            }
        }
        outlook
    }

    fn take_in(&mut self, world: &World) {
        let size = |vector: [f64; 2]| DVec2::from(vector).length();
        for (body, id) in world.free_bodies().iter().zip(world.ids()) {
            let largest = self.forces.entry(id).or_default();
            let vectors = body.forces.iter().map(|force| force.vector).chain([body.net_force()]);
            *largest = vectors.map(size).fold(*largest, f64::max);
            self.acceleration = self.acceleration.max(size(body.acceleration));
        }
        self.places.extend(world.iter_balls().take(FEW).map(|ball| ball.position));
        let momenta = world.iter_balls().map(|ball| ball.mass * size(ball.velocity));
        self.momentum = momenta.fold(self.momentum, f64::max);
        let (forms, thermal) = (world.energies(), world.dissipated().total());
        let total = world.energy() + thermal;
        for energy in [forms.kinetic, forms.rotational, forms.gravitational, forms.spring, thermal, total] {
            self.energies = [self.energies[0].min(energy), self.energies[1].max(energy)];
        }
    }
}
