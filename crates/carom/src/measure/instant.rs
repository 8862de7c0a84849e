//! Quantities of a world at one instant.

use std::f64::consts::PI;

use glam::DVec2;

use super::sampling::box_area;
use crate::engine::readout::Totals;
use crate::model::BallState;
use crate::world::World;

/// kT in joules: the mean translational kinetic energy of a ball, which has two degrees of freedom.
pub fn temperature(world: &World) -> f64 {
    temperature_with(world, &world.totals())
}

pub(super) fn temperature_with(world: &World, totals: &Totals) -> f64 {
    totals.thermal_energy / world.ball_count().max(1) as f64
}

/// The [`temperature`] of each of [`World::species_names`]. `None` for a species that has no balls.
pub fn species_temperatures(world: &World) -> Vec<Option<f64>> {
    let mut sums = vec![(0.0, 0.0); world.species_names().len()];
    for (index, ball) in world.iter_balls().enumerate() {
        let (energy, count) = &mut sums[world.species(index).expect("every ball has one")];
        *energy += flight_energy(ball);
        *count += 1.0;
    }
    sums.into_iter().map(|(energy, count)| (count > 0.0).then_some(energy / count)).collect()
}

/// The energy lost so far, in joules: initial energy + work + heat − current energy. [`World::dissipated`] says where
/// it went.
pub fn lost_energy(world: &World) -> f64 {
    lost_energy_with(world, &world.totals())
}

pub(super) fn lost_energy_with(world: &World, totals: &Totals) -> f64 {
    world.initial_energy() + world.work() + world.heat() - totals.energy
}

/// The fraction of the box's area that the balls cover. `None` unless the box has four sides.
pub fn area_fraction(world: &World) -> Option<f64> {
    let area = mean(world, |ball| PI * ball.radius * ball.radius) * world.ball_count() as f64;
    Some(area / box_area(world).filter(|&area| area > 0.0)?)
}

/// Each ball's centre without periodic wrapping: its position plus its net boundary crossings times the period.
pub fn unwrapped_positions(world: &World) -> Vec<[f64; 2]> {
    let space = world.space().with_slide(world.slide());
    let unwrap = |ball: BallState| {
        (DVec2::from(ball.position) + space.shift_by(ball.image.map(|count| count as f64).into())).into()
    };
    world.iter_balls().map(unwrap).collect()
}

pub fn flight_energy(ball: BallState) -> f64 {
    ball.thermal_energy()
}

pub fn mean(world: &World, quantity: impl Fn(BallState) -> f64) -> f64 {
    world.iter_balls().map(quantity).fold(0.0, |sum, value| sum + value) / world.ball_count().max(1) as f64
}
