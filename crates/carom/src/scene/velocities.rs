//! The random velocities that a fill's balls start with.

use glam::DVec2;

use super::{Distribution, Fill};
use crate::model::random::Random;

/// One for each ball. They sum to zero, but for a lone ball of a given speed.
pub fn velocities(fill: &Fill, random: &mut Random) -> Vec<DVec2> {
    let count = fill.ball_count();
    match fill.distribution {
        Distribution::Maxwell => {
            let drawn: Vec<DVec2> = (0..count).map(|_| normal_vector(random) * fill.speed).collect();
            let mean = drawn.iter().sum::<DVec2>() / count as f64;
            drawn.into_iter().map(|velocity| velocity - mean).collect()
        }
        Distribution::Equal => {
            balanced_directions(count, random).into_iter().map(|direction| direction * fill.speed).collect()
        }
    }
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
    // Fisher–Yates, so that the two of a pair are not neighbours on a lattice.
    for last in (1..count).rev() {
        directions.swap(last, (random.between(0.0, last as f64 + 1.0) as usize).min(last));
    }
    directions
}
