//! The random velocities that a fill's balls start with.

use glam::DVec2;

use super::fill::{Distribution, Fill};
use crate::model::Random;

/// Boltzmann's constant k, in J/K. A scene's `temperature` is kT.
pub const BOLTZMANN: f64 = 1.380_649e-23;

/// A velocity for each ball, with no total momentum where the distribution allows that.
pub fn velocities(fill: &Fill, random: &mut Random) -> Vec<DVec2> {
    let masses = fill.columns.as_ref().map_or(&[][..], |columns| &columns.mass);
    let Some(kelvin) = fill.kelvin else { return drawn(fill, fill.speed, masses, random) };
    // The draws are scaled to the stated temperature, which a few hundred balls would otherwise miss by several percent.
    let unscaled = drawn(fill, 1.0, masses, random);
    let mass = |row: usize| masses.get(row).copied().unwrap_or(fill.mass);
    let energy: f64 =
        unscaled.iter().enumerate().map(|(row, it)| 0.5 * mass(row) * it.length_squared()).sum();
    let wanted = unscaled.len() as f64 * BOLTZMANN * kelvin;
    let factor = if energy > 0.0 { (wanted / energy).sqrt() } else { 0.0 };
    unscaled.into_iter().map(|velocity| velocity * factor).collect()
}

/// Draws the velocities for this `speed`. `masses` is empty unless the balls have different ones.
fn drawn(fill: &Fill, speed: f64, masses: &[f64], random: &mut Random) -> Vec<DVec2> {
    let count = fill.ball_count();
    match fill.distribution {
        Distribution::Maxwell if !masses.is_empty() => at_one_temperature(masses, speed, random),
        Distribution::Maxwell => {
            let drawn: Vec<DVec2> = (0..count).map(|_| normal_vector(random) * speed).collect();
            let mean = drawn.iter().sum::<DVec2>() / count as f64;
            drawn.into_iter().map(|velocity| velocity - mean).collect()
        }
        Distribution::Equal => {
            balanced_directions(count, random).into_iter().map(|direction| direction * speed).collect()
        }
    }
}

/// Draws velocities by equipartition: a ball of the mean mass has standard deviation `speed`, scaled by 1/√mass.
fn at_one_temperature(masses: &[f64], speed: f64, random: &mut Random) -> Vec<DVec2> {
    let total: f64 = masses.iter().sum();
    let spread = |mass: f64| speed * (total / masses.len() as f64 / mass).sqrt();
    let drawn: Vec<DVec2> = masses.iter().map(|&mass| normal_vector(random) * spread(mass)).collect();
    let drift = drawn.iter().zip(masses).map(|(velocity, mass)| velocity * mass).sum::<DVec2>() / total;
    drawn.into_iter().map(|velocity| velocity - drift).collect()
}

fn normal_vector(random: &mut Random) -> DVec2 {
    DVec2::new(random.normal(), random.normal())
}

/// Unit vectors in opposite pairs, with one trio at 120° if `count` is odd. Subtracting their mean instead
/// would make their lengths differ.
fn balanced_directions(count: usize, random: &mut Random) -> Vec<DVec2> {
    let third_of_a_turn = DVec2::new(-0.5, 0.75f64.sqrt());
    let mut directions = Vec::with_capacity(count);
    while directions.len() < count {
        let first = normal_vector(random).normalize_or(DVec2::X);
        let turned = third_of_a_turn.rotate(first);
        match count - directions.len() {
            1 => directions.push(first),
            3 => directions.extend([first, turned, -first - turned]),
            _ => directions.extend([first, -first]),
        }
    }
    // Shuffle (Fisher–Yates), so that opposite directions do not go to neighbours on a lattice.
    for last in (1..count).rev() {
        directions.swap(last, (random.between(0.0, last as f64 + 1.0) as usize).min(last));
    }
    directions
}
