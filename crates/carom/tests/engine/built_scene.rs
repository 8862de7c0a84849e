//! Random scenes as people build them: round numbers, exact touches and exact fits.

use carom::Scene;
use carom::scene::{Arrangement, Ball, Fill, ImpactLaw, Rail};

use crate::random_scene::Dice;

/// Up to 400 balls in a stack, a rack, a row, a chain, a hopper or a heap, whose kind is the title. Every scene
/// has a floor or a table that resists, and so must come to rest.
pub fn built_scene(seed: u64) -> Scene {
    let (mut scene, mut dice) = (Scene::default(), Dice::new(seed));
    scene.gravity = dice.pick(&[[0.0, -9.81], [0.0, -9.81], [0.0, -10.0], [2.0, -9.0]]);
    scene.restitution = dice.pick(&[0.0, 0.0, 0.2, 0.5, 0.5, 0.8]);
    scene.friction = dice.pick(&[0.0, 0.0, 0.0, 0.1, 0.5, 1.0]);
    scene.impact_law = dice.pick(&[ImpactLaw::Wave, ImpactLaw::Wave, ImpactLaw::Shared]);
    (scene.rest_speed, scene.floor_resistance) = (dice.pick(&[0.0, 0.0, 0.0, 0.1]), dice.pick(&[0.5, 3.0]));
    // Each size is about half as common as the one before, and costs about twice as much.
    let count =
        [6, 12, 25, 50, 100, 200, 400][(dice.between(1.0, 127.0) as u32).leading_zeros() as usize - 25];
    let (r, side) = (dice.pick(&[0.05, 0.1, 0.5]), usize::isqrt(count));
    let (kind, width) = (
        dice.pick(&["square", "hexagonal", "pyramid", "rack", "row", "chain", "hopper", "heap"]),
        2.0 * side as f64,
    );
    let (lift, rise) = (dice.pick(&[0.0, 0.0, 2.0]), dice.pick(&[3f64.sqrt(), 3f64.sqrt(), 1.75]));
    let lattice = (0..side).flat_map(|row| (0..side).map(move |column| (row as f64, column as f64)));
    // In radii, as are the right wall and the place of the ball that strikes.
    let (mut right, mut striker, mut aim) =
        (width, [dice.pick(&[3.0, 0.5 * width, 0.45 * width]), width + 8.0], [0.0, -1.0]);
    let centres: Vec<[f64; 2]> = match kind {
        "square" => lattice.map(|(row, column)| [1.0 + 2.0 * column, 1.0 + lift + 2.0 * row]).collect(),
        "hexagonal" => lattice
            .map(|(row, column)| [1.0 + 2.0 * column + row % 2.0, 1.0 + lift + rise * row])
            .filter(|&[x, _]| x < width)
            .collect(),
        "pyramid" => {
            let margin = dice.pick(&[0.0, 4.0]);
            right += 2.0 * margin;
            let below = lattice.filter(|(row, column)| row + column < side as f64);
            below.map(|(row, column)| [margin + 1.0 + 2.0 * column + row, 1.0 + lift + rise * row]).collect()
        }
        "rack" => {
            (scene.gravity, scene.floor_resistance, scene.table_resistance) =
                ([0.0; 2], 0.0, dice.pick(&[0.5, 2.0]));
            scene.sides.ceiling = Some(2.0 * width * r);
            (right, striker, aim) = (2.0 * width + 10.0, [2.0, width + dice.pick(&[0.0, 0.25])], [1.0, 0.0]);
            lattice
                .filter(|(row, column)| column <= row)
                .map(|(row, column)| [10.0 + rise * row, width - row + 2.0 * column])
                .collect()
        }
        "row" => {
            (right, striker, aim) =
                (5.0 + 2.0 * (count - 1) as f64 + dice.pick(&[0.0, 10.0]), [2.0, 1.0], [1.0, 0.0]);
            (0..count - 1).map(|ball| [6.0 + 2.0 * ball as f64, 1.0]).collect()
        }
        "chain" => {
            // Balls that touch on a slope of 3 in 4, which ends on the floor.
            let length = count.min(60) as f64;
            (right, striker) = (1.6 * length + 12.0, [1.6 * length + 8.0, 6.0]);
            scene
                .rails
                .push(Rail::new(vec![[0.0, 1.2 * (length + 2.0) * r], [1.6 * (length + 2.0) * r, 0.0]]));
            (1..count.min(60))
                .map(|ball| [1.6 * ball as f64 + 0.6, 1.2 * (length + 2.0 - ball as f64) + 0.8])
                .collect()
        }
        _ => {
            right = width + 4.0;
            let mut bottom = 0.0;
            if kind == "hopper" {
                let (neck, top) = (dice.pick(&[1.0, 1.5, 3.0]), 1.5 * right);
                let rails = [(0.0, -neck), (right, neck)]
                    .map(|(x, end)| vec![[x * r, top * r], [(0.5 * right + end) * r, right * r]]);
                scene.rails.extend(rails.map(Rail::new));
                bottom = top;
            }
            let (mut fill, top) = (Fill::new(count - 1, r), bottom + 2.0 * width + 4.0);
            (fill.radius, fill.region) =
                (Some([dice.pick(&[r, 0.7 * r]), r]), Some([[0.0, bottom * r], [right * r, top * r]]));
            (fill.arrangement, fill.seed) = (dice.pick(&[Arrangement::Lattice, Arrangement::Random]), seed);
            scene.fills.push(fill);
            striker[1] = top + 4.0;
            Vec::new()
        }
    };
    scene.balls.extend(centres.into_iter().map(|centre| Ball::new(centre.map(|x| x * r), r)));
    let (mut ball, speed) = (Ball::new(striker.map(|x| x * r), r), dice.pick(&[0.0, 2.0, 10.0]));
    (ball.velocity, ball.mass) = (aim.map(|x| x * speed), dice.pick(&[1.0, 1.0, 10.0]));
    scene.balls.push(ball);
    (scene.sides.left, scene.sides.right, scene.sides.floor) = (Some(0.0), Some(right * r), Some(0.0));
    scene.title = Some(kind.to_owned());
    scene
}
